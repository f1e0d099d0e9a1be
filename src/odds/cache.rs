//! The duels that have been solved, kept so that each later step of one is a look-up.

use super::games::duel::{Duel, Position};
use super::games::pairing::Pairing;
use super::solver::{Solution, Unsolved, Value};
use super::{Effort, Monitor, Tactic};
use crate::encounter::melee::Melee;
use crate::sheet::Wounds;

const MOST_DUELS: usize = 16;
/// The transitions kept besides those of the duel in hand.
const MOST_KEPT: usize = 1_500_000;

/// What shrinks a duel as it goes on: each fighter's wounds, risk and followers.
type Stage = Vec<(Wounds, i8, u16)>;

struct Cached {
    solution: Solution<Duel>,
    /// The stages that were found too large, with the budget that each overran.
    too_large: Vec<(Stage, usize)>,
}

/// The latest used comes last.
#[derive(Default)]
pub struct SolutionCache(Vec<Cached>);

pub struct Solved<'a> {
    pub solution: &'a Solution<Duel>,
    pub start: Position,
    pub value: Value,
}

impl SolutionCache {
    /// Solves `pairing`'s duel from `melee`, which is any state of it.
    pub fn solve(
        &mut self,
        pairing: &Pairing,
        melee: Melee<'_>,
        tactics: [Tactic; 2],
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Solved<'_>, Unsolved> {
        let kept = self.find_or_start(pairing, tactics);
        let stage: Stage = melee
            .fighters
            .iter()
            .map(|one| (one.now.wounds, one.now.system.stake().risk, one.followers.not_lost()))
            .collect();
        let start = kept.solution.game.start(melee);
        if kept.too_large.iter().any(|(known, overran)| *known == stage && *overran >= budget) {
            return Err(Unsolved::OverBudget);
        }
        let solved = kept.solution.solve(start, budget, monitor);
        if solved == Err(Unsolved::OverBudget) {
            kept.too_large.push((stage, budget));
        }
        solved.map(|value| Solved { solution: &kept.solution, start, value })
    }

    fn find_or_start(&mut self, pairing: &Pairing, tactics: [Tactic; 2]) -> &mut Cached {
        let known = self.0.iter().position(|kept| kept.solution.game.is_of(pairing, tactics));
        // Each of the GM's modifiers adds a whole duel's worth of positions, so one solution can outgrow any budget.
        let known = known.map(|index| self.0.remove(index));
        let kept = known.filter(|kept| kept.solution.transitions() <= Effort::Full.budget() + MOST_KEPT);
        let others = |cache: &[Cached]| cache.iter().map(|kept| kept.solution.transitions()).sum::<usize>();
        while self.0.len() >= MOST_DUELS || others(&self.0) > MOST_KEPT {
            self.0.remove(0);
        }
        let fresh = || Cached { solution: Solution::new(Duel::new(pairing, tactics)), too_large: Vec::new() };
        self.0.push_mut(kept.unwrap_or_else(fresh))
    }
}
