//! What has been solved or learned of fights, kept so that each later step of one is quick.

use super::exact::FightGame;
use super::habits::Habits;
use super::learned::Learner;
use super::skirmish::Skirmish;
use super::turns::Phase;
use crate::encounter::melee::Melee;
use crate::odds::question::{Question, within_budget};
use crate::odds::solver::Solution;
use crate::odds::{Cancelled, Effort, Monitor, Tactic};
use crate::rules::fighter::Id;
use crate::sheet::Wounds;

const MOST_FIGHTS: usize = 16;
/// The most transitions that the cache keeps, besides those of the solution in use.
const MOST_KEPT: usize = 1_500_000;
/// The most transitions that may be added to a cached solution of a larger cast. Beyond that, it is better to solve the
/// smaller cast separately.
const LOOK_UP: usize = 20_000;

/// How far a fight has worn down, as each fighter's wounds, risk, advantage, followers and points.
type Stage = Vec<(Wounds, Option<i8>, u8, u16, u8)>;

struct Solved {
    skirmish: Skirmish,
    tactics: Vec<Tactic>,
    solution: Solution<FightGame>,
    /// The stages that were found too large, with the budget that each overran.
    too_large: Vec<(Stage, usize)>,
}

struct Learned {
    skirmish: Skirmish,
    tactics: Vec<Tactic>,
    seed: u64,
    learner: Learner,
}

/// The fights that have been solved or learned. In each list, the most recently used comes last.
#[derive(Default)]
pub struct FightCache {
    solved: Vec<Solved>,
    learned: Vec<Learned>,
}

impl Solved {
    fn solves(&mut self, skirmish: &Skirmish, budget: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
        let shrinking = skirmish.fighters.iter().map(|one| {
            (
                one.now.ticked(),
                one.now.own.risk(),
                one.now.own.summary().store / 8,
                one.followers.not_lost(),
                one.points,
            )
        });
        let stage: Stage = shrinking.collect();
        if self.too_large.iter().any(|(known, overran)| *known == stage && *overran >= budget) {
            return Ok(false);
        }
        let is_solved =
            within_budget(self.solution.odds(&skirmish.melee(), Phase::START, budget, false, monitor))?.is_some();
        self.too_large.extend((!is_solved && budget > LOOK_UP).then_some((stage, budget)));
        Ok(is_solved)
    }
}

impl FightCache {
    /// Solves the fight that `remaining` was taken from, if that needs no more than `budget` transitions. Returns the
    /// skirmish that [`FightCache::solution`] then covers, which may include fighters who are out by now.
    pub fn solve(
        &mut self,
        whole: &Melee<'_>,
        remaining: &Skirmish,
        tactics: &[Tactic],
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Option<Skirmish>, Cancelled> {
        let mut own = None;
        for (index, kept) in self.solved.iter_mut().enumerate().rev().filter(|(_, kept)| kept.tactics == tactics) {
            match kept.skirmish.later(whole, &remaining.ids) {
                Some(later) if later.ids == remaining.ids => own = own.or(Some((index, later))),
                Some(later) if kept.solution.transitions() > 0 && kept.solves(&later, LOOK_UP, monitor)? => {
                    self.solved[index..].rotate_left(1);
                    return Ok(Some(later));
                }
                _ => {}
            }
        }
        if budget == 0 {
            return Ok(None);
        }
        // Each of the GM's rulings may add a whole fight's worth of positions, so one solution can outgrow any budget.
        let own = own.map(|(index, later)| (self.solved.remove(index), later));
        let own = own.filter(|(kept, _)| kept.solution.transitions() <= Effort::Full.budget() + MOST_KEPT);
        while self.solved.len() >= MOST_FIGHTS
            || self.solved.iter().map(|kept| kept.solution.transitions()).sum::<usize>() > MOST_KEPT
        {
            self.solved.remove(0);
        }
        let (kept, skirmish) = own.unwrap_or_else(|| {
            let solution =
                Solution::new(FightGame::new(remaining, Habits::new(&remaining.fighters, remaining.tactics(tactics))));
            (
                Solved { skirmish: remaining.clone(), tactics: tactics.into(), solution, too_large: Vec::new() },
                remaining.clone(),
            )
        });
        Ok(self.solved.push_mut(kept).solves(&skirmish, budget, monitor)?.then_some(skirmish))
    }

    /// The solution that was used most recently.
    pub fn solution(&mut self) -> Option<&mut Solution<FightGame>> {
        self.solved.last_mut().map(|kept| &mut kept.solution)
    }

    /// Returns a learner that has studied `whole`, and the skirmish that stands for `whole` in that learner. `needed`
    /// lists the fighters who take part in a melee.
    pub fn learn(
        &mut self,
        whole: &Melee<'_>,
        remaining: &Skirmish,
        question: &Question<'_>,
        needed: impl Fn(&Melee<'_>) -> Vec<Id>,
    ) -> Result<(Skirmish, &mut Learner), Cancelled> {
        let tactics = &question.tactics;
        let seed = question.query.seed;
        let effort = question.query.effort;
        let later = |(index, kept): (usize, &Learned)| {
            Some((
                index,
                kept.skirmish.later(whole, &remaining.ids).filter(|_| kept.tactics == *tactics && kept.seed == seed)?,
            ))
        };
        let (kept, skirmish) = match self.learned.iter().enumerate().rev().find_map(later) {
            Some((index, later)) => (self.learned.remove(index), later),
            None => {
                let learner = Learner::new(
                    &remaining.melee(),
                    Habits::new(&remaining.fighters, remaining.tactics(tactics)),
                    seed,
                );
                (Learned { skirmish: remaining.clone(), tactics: tactics.clone(), seed, learner }, remaining.clone())
            }
        };
        self.learned.drain(..(self.learned.len() + 1).saturating_sub(MOST_FIGHTS));
        let Learned { learner, skirmish: first, .. } = self.learned.push_mut(kept);
        if !(learner.has_studied(&skirmish.melee(), effort) || question.may_reuse_learned_value && learner.has_begun())
        {
            let lifted = |state: &crate::encounter::State| {
                let setup = state.melee_setup().filter(|_| !state.is_over())?;
                let melee = state.melee(&setup);
                first.later(&melee, &needed(&melee))
            };
            let course: Vec<Skirmish> = question.to_come.iter().map_while(lifted).collect();
            let starts: Vec<Melee<'_>> = std::iter::once(&skirmish).chain(&course).map(Skirmish::melee).collect();
            let share = ((starts.len() + 1) as f64 / question.positions_in_all as f64).min(1.0);
            learner.study(&starts, remaining.rollers(), effort, share, question.monitor)?;
        }
        Ok((skirmish, learner))
    }
}
