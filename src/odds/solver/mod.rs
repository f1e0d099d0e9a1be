//! Exact odds for any game of two sides, from the graph of its positions.
//!
//! Positions recur, so the graph has cycles. It is cut into strongly connected components (in a fight a
//! layer of wounds), and each component is settled once all that it leads to has been.

mod components;
mod equations;
mod forecast;
mod graph;

use std::hash::Hash;

pub use forecast::Forecast;
use graph::Graph;
pub use graph::Value;
use rustc_hash::FxHashMap;

use super::{Cancelled, Monitor};

/// What happens at a position. The game's two sides are its seats, 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Chance,
    /// This seat picks one of the next positions. Among equally good ones, it picks the earliest.
    Choice(u8),
    /// The game is over. The value is the seat that has won, if either has.
    Over(Option<u8>),
}

pub trait Game {
    type Position: Copy + Eq + Hash;

    /// Whether a round begins here. Every cycle must pass such a position, and none of them is over.
    fn opens_round(position: Self::Position) -> bool;

    /// Whether a seat counts a draw, or a game without end, as half a win.
    fn halves_draws(&self) -> bool {
        false
    }

    /// Adds the positions that can follow to `next`, with their chances if it is a matter of chance.
    fn turn(&mut self, position: Self::Position, next: &mut Vec<(Self::Position, f64)>) -> Turn;
}

/// Why a game was left unsolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    Cancelled,
    OverBudget,
}

impl From<Cancelled> for Unsolved {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// A game, with every position that can follow from those solved so far.
pub struct Solution<G: Game> {
    pub game: G,
    nodes: FxHashMap<G::Position, u32>,
    positions: Vec<G::Position>,
    graph: Graph,
}

impl<G: Game> Solution<G> {
    pub fn new(game: G) -> Self {
        Self { graph: Graph::new(game.halves_draws()), game, nodes: FxHashMap::default(), positions: Vec::new() }
    }

    pub fn transitions(&self) -> usize {
        self.graph.transitions()
    }

    /// Solves whatever is new from `start` on, in at most `budget` more transitions. A failure keeps what was known.
    pub fn solve(&mut self, start: G::Position, budget: usize, monitor: &Monitor) -> Result<Value, Unsolved> {
        let known = self.positions.len();
        let root = self.node(start);
        let solved =
            self.explore(known, budget, monitor).and_then(|()| components::settle(&mut self.graph, known, monitor));
        if solved.is_err() {
            self.nodes.retain(|_, node| (*node as usize) < known);
            self.nodes.shrink_to_fit();
            self.positions.truncate(known);
            self.positions.shrink_to_fit();
            self.graph.truncate(known);
        }
        solved.map(|()| self.graph.value[root as usize])
    }

    fn node(&mut self, position: G::Position) -> u32 {
        *self.nodes.entry(position).or_insert_with(|| {
            self.positions.push(position);
            self.positions.len() as u32 - 1
        })
    }

    fn explore(&mut self, from: usize, budget: usize, monitor: &Monitor) -> Result<(), Unsolved> {
        let before = self.transitions();
        let mut next = Vec::new();
        let mut targets = Vec::new();
        let mut chances = Vec::new();
        let mut index = from;
        while let Some(&position) = self.positions.get(index) {
            next.clear();
            targets.clear();
            chances.clear();
            let turn = self.game.turn(position, &mut next);
            for &(position, chance) in &next {
                targets.push(self.node(position));
                chances.push(chance);
            }
            self.graph.push(turn, G::opens_round(position), &targets, &chances);
            // Each position found and not yet explored is a transition to come.
            let spent = self.transitions() - before + self.positions.len() - index;
            if spent > budget {
                return Err(Unsolved::OverBudget);
            }
            if index.is_multiple_of(1024) {
                monitor.check()?;
                monitor.report(spent, budget);
            }
            index += 1;
        }
        Ok(())
    }

    /// Which of a solved choice's options is the best.
    pub fn pick(&self, position: G::Position) -> Option<usize> {
        self.nodes.get(&position).map(|&node| self.graph.pick(node))
    }

    /// What can follow a solved position, in the game's order, and the value of each.
    pub fn options(&self, position: G::Position) -> Vec<(G::Position, Value)> {
        let next = self.nodes.get(&position).map_or(&[][..], |&node| self.graph.next(node));
        next.iter().map(|&node| (self.positions[node as usize], self.graph.value[node as usize])).collect()
    }

    /// When and where the game ends, from a solved position that opens a round.
    pub fn forecast(&self, start: G::Position, monitor: &Monitor) -> Result<Forecast<G::Position>, Cancelled> {
        let Some(&root) = self.nodes.get(&start) else { return Ok(Forecast { rounds: vec![], endings: vec![] }) };
        let Forecast { rounds, endings } = forecast::from(&self.graph, root, monitor)?;
        let endings = endings.into_iter().map(|(node, chance)| (self.positions[node as usize], chance)).collect();
        Ok(Forecast { rounds, endings })
    }
}
