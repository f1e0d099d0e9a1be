//! Exact odds for any game of two sides, from the graph of its positions.
//!
//! Positions recur, so the graph has cycles. It is cut into strongly connected components, which in a fight are the
//! positions that share the same wounds. A component is *settled*, meaning that its best choices and its values are
//! worked out, once every component that it leads to has been. The option that is taken at a choice is called its
//! *pick*.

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
    /// Dice decide which position comes next.
    Chance,
    /// This seat picks one of the next positions. Among equally good ones, it picks the earliest.
    Choice(u8),
    /// The game is over. The value is the seat that has won, if either has.
    Over(Option<u8>),
}

pub trait Game {
    type Position: Copy + Eq + Hash;

    /// Whether a round begins at this position. Every cycle must pass through such a position, and the game must not be
    /// over at one.
    fn opens_round(position: Self::Position) -> bool;

    /// Whether a seat counts a draw, or a game without end, as half a win.
    fn halves_draws(&self) -> bool {
        false
    }

    /// Adds the positions that can follow to `next`, each with its chance, and says what kind of turn this is. The
    /// chances are ignored at a choice.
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
    /// Each position's node number in `graph`.
    nodes: FxHashMap<G::Position, u32>,
    /// Each node's position, indexed by node number.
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

    /// Solves every position that can follow `start` and is not solved yet, in at most `budget` more transitions. If
    /// that fails, the positions that were solved before are kept.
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

    /// The node number of `position`, which is given a new number if it has none.
    fn node(&mut self, position: G::Position) -> u32 {
        *self.nodes.entry(position).or_insert_with(|| {
            self.positions.push(position);
            self.positions.len() as u32 - 1
        })
    }

    /// Adds to the graph the positions numbered `from` onwards, and every new position that they lead to.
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
            // Each position that is found but not yet explored is counted as one more transition.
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

    /// The index of the best option at a solved choice. Returns `None` if the position has not been solved.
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
