//! A game's positions as numbered nodes, with the value of each.

use super::Turn;

/// What to expect from a position on, if both sides take the options that are picked for them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// Each seat's chance of winning.
    pub win: [f64; 2],
    pub no_winner: f64,
    /// The mean of the rounds to come, counting 0 for a game that never ends.
    pub rounds: f64,
}

impl Value {
    /// The chance that the game ends.
    pub fn ends(&self) -> f64 {
        self.win[0] + self.win[1] + self.no_winner
    }

    /// Adds `share` times `other` to this value.
    pub(super) fn add(&mut self, share: f64, other: &Self) {
        self.win[0] += share * other.win[0];
        self.win[1] += share * other.win[1];
        self.no_winner += share * other.no_winner;
        self.rounds += share * other.rounds;
    }

    pub(super) fn times(&self, share: f64) -> Self {
        Self { win: self.win.map(|win| share * win), no_winner: share * self.no_winner, rounds: share * self.rounds }
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    /// The index in `Graph::targets` of the first node that can follow this one.
    first: u32,
    /// For a roll, the index in `Graph::chances` at which its chances start. For a choice, the index of the option that
    /// is picked.
    detail: u32,
    /// How many nodes can follow this one.
    count: u16,
    pub turn: Turn,
    pub opens_round: bool,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Each node's value, indexed by node.
    pub value: Vec<Value>,
    /// The node that each transition leads to. Each node's transitions are next to each other.
    targets: Vec<u32>,
    /// The chances of the rolls' transitions. Rolls that have the same chances may share one stretch of this list.
    chances: Vec<f64>,
    /// The share of a win that a draw, or a game without end, is worth to a seat.
    draw_worth: f64,
}

/// How many places back in `Graph::chances` to look for a roll's chances before storing them again. Nearly all of a
/// game's rolls share a few sets of chances.
const RECENT_CHANCES: usize = 64;

impl Graph {
    pub fn new(halves_draws: bool) -> Self {
        Self { draw_worth: if halves_draws { 0.5 } else { 0.0 }, ..Self::default() }
    }

    /// What a node is worth to a seat.
    pub fn worth(&self, node: u32, seat: u8) -> f64 {
        let win = &self.value[node as usize].win;
        win[usize::from(seat)] + self.draw_worth * (1.0 - win[0] - win[1])
    }

    pub fn transitions(&self) -> usize {
        self.targets.len()
    }

    pub fn push(&mut self, turn: Turn, opens_round: bool, targets: &[u32], chances: &[f64]) {
        let detail = if turn == Turn::Chance { self.store_chances(chances) } else { 0 };
        let first = self.targets.len() as u32;
        let count = targets.len() as u16;
        self.nodes.push(Node { first, detail, count, turn, opens_round });
        self.targets.extend_from_slice(targets);
    }

    /// Returns the index in `self.chances` at which these chances start. They are added unless they were stored
    /// recently.
    fn store_chances(&mut self, chances: &[f64]) -> u32 {
        let mut stored = self.chances.windows(chances.len().max(1)).enumerate().rev().take(RECENT_CHANCES);
        let known = stored.find(|(_, stored)| *stored == chances).map(|(start, _)| start);
        known.unwrap_or_else(|| {
            self.chances.extend_from_slice(chances);
            self.chances.len() - chances.len()
        }) as u32
    }

    /// Forgets all but the first `count` nodes, which must lead only to one another.
    pub fn truncate(&mut self, count: usize) {
        self.nodes.truncate(count);
        self.value.truncate(count);
        self.targets.truncate(self.nodes.last().map_or(0, |last| last.first as usize + usize::from(last.count)));
        let rolls = self.nodes.iter().filter(|node| node.turn == Turn::Chance);
        self.chances.truncate(rolls.map(|node| node.detail as usize + usize::from(node.count)).max().unwrap_or(0));
        self.nodes.shrink_to_fit();
        self.value.shrink_to_fit();
        self.targets.shrink_to_fit();
        self.chances.shrink_to_fit();
    }

    pub fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    /// Every node that can follow `node`, whichever option is picked.
    pub fn next(&self, node: u32) -> &[u32] {
        let Node { first, count, .. } = self.node(node);
        &self.targets[first as usize..][..count.into()]
    }

    /// The index of the option that is picked at `node`, or 0 if `node` is not a choice.
    pub fn pick(&self, node: u32) -> usize {
        if let Node { turn: Turn::Choice(_), detail, .. } = self.node(node) { detail as usize } else { 0 }
    }

    /// Sets the option that is picked at `node`, which must be a choice.
    pub fn set_pick(&mut self, node: u32, pick: usize) {
        self.nodes[node as usize].detail = pick as u32;
    }

    /// The nodes that follow `node` with the choices as picked, and the chance of each.
    pub fn played(&self, node: u32) -> impl Iterator<Item = (u32, f64)> {
        let Node { turn, detail, .. } = self.node(node);
        let next = self.next(node);
        let (next, chances) = match turn {
            Turn::Choice(_) => (&next[detail as usize..][..1], &[1.0][..]),
            Turn::Chance | Turn::Over(_) => (next, &self.chances[detail as usize..]),
        };
        next.iter().copied().zip(chances.iter().copied())
    }

    /// Works out a node's value from the values of the nodes that follow it.
    pub fn update_value(&mut self, node: u32) {
        let mut value = Value::default();
        match self.node(node).turn {
            Turn::Over(Some(seat)) => value.win[usize::from(seat)] = 1.0,
            Turn::Over(None) => value.no_winner = 1.0,
            _ => self.played(node).for_each(|(next, chance)| value.add(chance, &self.value[next as usize])),
        }
        if self.node(node).opens_round {
            value.rounds += value.ends();
        }
        self.value[node as usize] = value;
    }

    /// Follows every path of play from `node`, which is reached with `chance`, until `stops` is true of a node. It
    /// calls `reach` with each such node and the chance of that path.
    pub fn follow(&self, node: u32, chance: f64, stops: &impl Fn(u32) -> bool, reach: &mut impl FnMut(u32, f64)) {
        for (next, share) in self.played(node) {
            if stops(next) { reach(next, chance * share) } else { self.follow(next, chance * share, stops, reach) }
        }
    }
}
