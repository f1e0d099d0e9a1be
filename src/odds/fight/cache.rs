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
use crate::rules::fighter::{Fighter, Id};
use crate::sheet::Wounds;

/// The most solved fights, and the most learned fights, that the cache keeps.
const MOST_FIGHTS: usize = 16;
/// When a fight's states are studied in several groups, the effort for all of them, as a multiple of that for one group
/// of all the states.
const EFFORT_IN_ALL: f64 = 1.5;
/// The most transitions that the cache keeps, besides those of the solution in use.
const MOST_KEPT_TRANSITIONS: usize = 1_500_000;
/// The most transitions that may be added to a cached solution of a larger cast. Beyond that, it is better to solve the
/// smaller cast separately.
const LOOK_UP_BUDGET: usize = 20_000;

/// How far one fighter has been worn down. These are the numbers that most affect how many positions lie ahead.
#[derive(PartialEq)]
struct Wear {
    wounds: Wounds,
    risk: Option<i8>,
    /// The fighter's advantage points, in steps so coarse that a small loss makes no difference.
    rough_advantage: u8,
    followers: u16,
    points: u8,
}

impl Wear {
    fn of(fighter: &Fighter) -> Self {
        Self {
            wounds: fighter.now.ticked(),
            risk: fighter.now.own.risk(),
            rough_advantage: fighter.now.own.summary().store / 8,
            followers: fighter.followers.not_lost(),
            points: fighter.points,
        }
    }
}

/// How far a whole fight has worn down. A fight that was too large to solve is not tried again at the same stage,
/// unless the budget is larger.
type Stage = Vec<Wear>;

/// A fight's exact solution, with the skirmish and the tactics that it was made for.
struct Solved {
    skirmish: Skirmish,
    tactics: Vec<Tactic>,
    solution: Solution<FightGame>,
    /// The stages that were found too large, with the budget that each overran.
    too_large: Vec<(Stage, usize)>,
}

/// A fight's learned value, with the skirmish, the tactics and the seed that it was made for.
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
    /// Extends the solution to cover `skirmish`, and returns whether that fitted in `budget`.
    fn try_to_solve(&mut self, skirmish: &Skirmish, budget: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
        let stage: Stage = skirmish.fighters.iter().map(Wear::of).collect();
        if self.too_large.iter().any(|(known, overran)| *known == stage && *overran >= budget) {
            return Ok(false);
        }
        let detail = false;
        let odds = within_budget(self.solution.odds(&skirmish.melee(), Phase::START, budget, detail, monitor))?;
        let is_solved = odds.is_some();
        if !is_solved && budget > LOOK_UP_BUDGET {
            self.too_large.push((stage, budget));
        }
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
        // A kept solution for exactly the remaining fighters is extended below. One for a larger cast is used only if
        // it needs little more work.
        let mut same_cast = None;
        for (index, kept) in self.solved.iter_mut().enumerate().rev().filter(|(_, kept)| kept.tactics == tactics) {
            match kept.skirmish.later(whole, &remaining.ids) {
                Some(later) if later.ids == remaining.ids => same_cast = same_cast.or(Some((index, later))),
                Some(later)
                    if kept.solution.transitions() > 0 && kept.try_to_solve(&later, LOOK_UP_BUDGET, monitor)? =>
                {
                    // This moves the solution to the end of the list, as the most recently used.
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
        let same_cast = same_cast.map(|(index, later)| (self.solved.remove(index), later));
        let same_cast =
            same_cast.filter(|(kept, _)| kept.solution.transitions() <= Effort::Full.budget() + MOST_KEPT_TRANSITIONS);
        while self.solved.len() >= MOST_FIGHTS
            || self.solved.iter().map(|kept| kept.solution.transitions()).sum::<usize>() > MOST_KEPT_TRANSITIONS
        {
            self.solved.remove(0);
        }
        let (kept, skirmish) = same_cast.unwrap_or_else(|| {
            let solution =
                Solution::new(FightGame::new(remaining, Habits::new(&remaining.fighters, remaining.tactics(tactics))));
            (
                Solved { skirmish: remaining.clone(), tactics: tactics.into(), solution, too_large: Vec::new() },
                remaining.clone(),
            )
        });
        let is_solved = self.solved.push_mut(kept).try_to_solve(&skirmish, budget, monitor)?;
        Ok(if is_solved { Some(skirmish) } else { None })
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
        let matching = |(index, kept): (usize, &Learned)| {
            let later = kept.skirmish.later(whole, &remaining.ids)?;
            if kept.tactics == *tactics && kept.seed == seed { Some((index, later)) } else { None }
        };
        let (kept, skirmish) = match self.learned.iter().enumerate().rev().find_map(matching) {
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
        // The oldest fights make room for this one.
        self.learned.drain(..(self.learned.len() + 1).saturating_sub(MOST_FIGHTS));
        let Learned { learner, skirmish: learned_skirmish, .. } = self.learned.push_mut(kept);
        let knows_enough =
            learner.has_studied(&skirmish.melee(), effort) || (question.may_reuse_learned_value && learner.has_begun());
        if !knows_enough {
            let as_skirmish = |state: &crate::encounter::State| {
                let setup = state.melee_setup().filter(|_| !state.is_over())?;
                let melee = state.melee(&setup);
                learned_skirmish.later(&melee, &needed(&melee))
            };
            let later_skirmishes: Vec<Skirmish> = question.to_come.iter().map_while(as_skirmish).collect();
            let starts: Vec<Melee<'_>> =
                std::iter::once(&skirmish).chain(&later_skirmishes).map(Skirmish::melee).collect();
            // When only some of the states asked about are studied together, they get only their share of the effort.
            let share = (EFFORT_IN_ALL * (starts.len() + 1) as f64 / question.positions_in_all as f64).min(1.0);
            learner.study(&starts, remaining.rollers(), effort, share, question.monitor)?;
        }
        Ok((skirmish, learner))
    }
}
