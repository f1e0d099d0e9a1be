//! One question about one state, with what every way of answering it needs.

use super::query::MOST_ROUNDS;
use super::simulator::Simulation;
use super::solver::Unsolved;
use super::{Cancelled, Effort, Monitor, Query, Reason, Tactic};
use crate::encounter::State;

/// A [`Query`] about one state, with the limits on the work that may be spent on answering it.
#[derive(Clone)]
pub struct Question<'a> {
    pub state: &'a State,
    pub query: &'a Query,
    /// Each side's tactic, indexed by side.
    pub tactics: Vec<Tactic>,
    /// The most transitions that may be spent on an exact solution.
    pub budget: usize,
    /// The limit that takes the place of `budget` in a fight with more than two rollers.
    pub group_budget: usize,
    /// The effort that decides how many runs a simulation gets.
    pub runs_effort: Effort,
    /// The states that will be asked about next. A single value is learned for `state` and these together.
    pub to_come: &'a [State],
    /// How many states are asked about in all, counting those that came before `state`.
    pub positions_in_all: usize,
    /// Whether a value that was learned for other states of this fight is good enough.
    pub may_reuse_learned_value: bool,
    pub monitor: &'a Monitor,
}

/// Turns a game that was over budget into `None`, so that cancellation is the only error left.
pub fn within_budget<T>(solved: Result<T, Unsolved>) -> Result<Option<T>, Cancelled> {
    match solved {
        Ok(solved) => Ok(Some(solved)),
        Err(Unsolved::OverBudget) => Ok(None),
        Err(Unsolved::Cancelled) => Err(Cancelled),
    }
}

impl<'a> Question<'a> {
    pub fn new(state: &'a State, query: &'a Query, monitor: &'a Monitor) -> Self {
        let tactics = query.tactics_for(state.sides.len());
        let budget = query.effort.budget();
        Self {
            state,
            query,
            tactics,
            budget,
            group_budget: budget,
            runs_effort: query.effort,
            to_come: &[],
            positions_in_all: 1,
            may_reuse_learned_value: false,
            monitor,
        }
    }

    /// Whether any side plays by a tactic that weighs its choices.
    pub fn takes_judgement(&self) -> bool {
        self.tactics.iter().any(|tactic| tactic.takes_judgement())
    }

    /// The same question, asked about another state.
    pub fn about<'b>(&'b self, state: &'b State) -> Question<'b> {
        Question { state, ..self.clone() }
    }

    /// The settings for answering this question by simulation. `reason` is why the contest is not solved, and is
    /// ignored if the query itself asks for a simulation.
    pub fn simulation(&self, reason: Reason) -> Simulation<'_> {
        let Query { simulate, seed, detail, .. } = *self.query;
        let leaders = self.state.ids().filter(|&id| self.state.leader(id) == id).count();
        Simulation {
            runs: simulate.unwrap_or(self.runs_effort.runs(leaders)).max(1),
            seed,
            most_rounds: self.query.most_rounds.unwrap_or(MOST_ROUNDS),
            reason: if simulate.is_some() { Reason::Asked } else { reason },
            is_best_played_casually: false,
            detail,
            known_win: None,
            tactics: &self.tactics,
            monitor: self.monitor,
        }
    }
}
