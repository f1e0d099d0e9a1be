//! Choosing the actions of a whole side at the start of a round.
//!
//! Fighters who each choose alone never find that all of them should attack one foe, since the first to turn only makes
//! things worse. So a menu of plans for the whole side is tried first, and the best is then improved one fighter at a
//! time, and by letting two fighters swap their targets.

use crate::rules::moves::MoveKind;
use arrayvec::ArrayVec;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::features::MOST_SEATS;
use super::network::{Chances, MOST_SIDES};
use super::search::Search;
use crate::dice::Roller;
use crate::encounter::melee::{Action, Melee};
use crate::odds::fight::throws;
use crate::rules::fighter::Id;

/// A plan must gain this much win chance to be preferred to one that changes less.
const WORTH_TURNING: f32 = 0.0005;
/// Valuing a plan costs about as much as valuing this many positions within an exchange.
const WORK: u64 = 6;

/// An action for each fighter of one side who is free to choose, in listed order.
#[derive(Clone, Default, PartialEq)]
pub struct Actions(ArrayVec<(Id, Action), MOST_SEATS>);

impl Actions {
    /// The plan in which each does as `wish` says if they can, for the side of the fighter `first`.
    pub fn of_each(melee: &Melee<'_>, first: Id, mut wish: impl FnMut(Id) -> Action) -> Self {
        let is_choosing = |&id: &Id| melee[id].now.is_free && melee.are_allies(id, first);
        let own = |id: Id| {
            (id, Some(wish(id)).filter(|&one| melee.move_for(id, one).is_some()).unwrap_or(Action::KeepTarget))
        };
        Self(melee.setup.order.iter().copied().filter(is_choosing).map(own).take(MOST_SEATS).collect())
    }

    /// A plan picked at random. Half of the time everyone does the same.
    pub fn at_random(melee: &Melee<'_>, first: Id, roller: &mut Roller) -> Self {
        let menu = menu(melee, first);
        let shared = menu.choose(roller).copied().filter(|_| roller.random_bool(0.5));
        Self::of_each(melee, first, |who| shared.unwrap_or_else(|| any_action(melee, who, roller)))
    }

    pub fn of(&self, who: Id) -> Action {
        self.0.iter().find(|(id, _)| *id == who).map_or(Action::KeepTarget, |&(_, action)| action)
    }

    /// The same plan, with the targets of the fighters at two places in it swapped.
    fn with_swap(&self, melee: &Melee<'_>, places: [usize; 2]) -> Option<Self> {
        let [(one, ones), (other, others)] = places.map(|place| self.0[place]);
        let attack = |who: Id, action| match action {
            Action::KeepTarget => melee[who].now.target.map(Action::attack),
            Action::Make(MoveKind::Target, _) => Some(action),
            Action::Make(..) => None,
        };
        let for_one = attack(other, others)?;
        let for_other = attack(one, ones)?;
        let wish = |who| {
            if who == one {
                for_one
            } else if who == other {
                for_other
            } else {
                self.of(who)
            }
        };
        Some(Self::of_each(melee, one, wish))
    }

    /// Takes out what is planned for `who`, if anything is.
    pub fn take(&mut self, who: Id) -> Option<Action> {
        let place = self.0.iter().position(|&(id, _)| id == who)?;
        self.0.drain(..=place).next_back().map(|(_, action)| action)
    }

    /// Takes the planned actions, until the side has chosen or a healing roll is waiting.
    pub fn play(&self, melee: &mut Melee<'_>) {
        for &(who, action) in &self.0 {
            if melee.pending.is_none() && melee[who].now.is_free {
                melee.take_action(who, action, &mut ());
            }
        }
    }

    /// Gives each fighter an action at random, with this chance.
    pub fn stray(&mut self, chance: f32, melee: &Melee<'_>, roller: &mut Roller) {
        for (who, action) in &mut self.0 {
            if roller.random::<f32>() < chance {
                *action = any_action(melee, *who, roller);
            }
        }
    }
}

fn any_action(melee: &Melee<'_>, who: Id, roller: &mut Roller) -> Action {
    melee.actions(who).nth(roller.random_range(0..melee.actions(who).count())).unwrap_or(Action::KeepTarget)
}

/// The actions that all of the side of the fighter `first` might take together.
fn menu(melee: &Melee<'_>, first: Id) -> ArrayVec<Action, { MOST_SEATS + 1 }> {
    let mut menu = ArrayVec::new();
    for (who, _) in Actions::of_each(melee, first, |_| Action::KeepTarget).0 {
        for action in melee.actions(who) {
            if !menu.contains(&action) && !menu.is_full() {
                menu.push(action);
            }
        }
    }
    menu
}

impl Search<'_> {
    /// The best plan for the side of `first`, who is the fighter that the round is waiting for, and its value.
    pub fn best_actions(&mut self, melee: &Melee<'_>, first: Id) -> (Chances, Actions) {
        let side = melee[first].stats.side.index();
        let mut trial = melee.clone();
        let keep = Actions::of_each(melee, first, |_| Action::KeepTarget);
        let mut best = (self.value_of(&keep, &mut trial), keep);
        let mut consider = |best: &mut (Chances, Actions), plan: Actions| {
            if plan != best.1 {
                trial.clone_from(melee);
                let value = self.value_of(&plan, &mut trial);
                if value[side] > best.0[side] + WORTH_TURNING {
                    *best = (value, plan);
                }
            }
        };
        let choosers = best.1.0.len();
        if choosers > 1 {
            for action in menu(melee, first).into_iter().skip(1) {
                consider(&mut best, Actions::of_each(melee, first, |_| action));
            }
        }
        for place in 0..choosers {
            for action in melee.actions(best.1.0[place].0) {
                let mut plan = best.1.clone();
                plan.0[place].1 = action;
                consider(&mut best, plan);
            }
        }
        for second in 1..choosers {
            for first in 0..second {
                if let Some(plan) = best.1.with_swap(melee, [first, second]) {
                    consider(&mut best, plan);
                }
            }
        }
        best
    }

    /// The value of `melee` once the side has acted on a plan. Only healing needs dice.
    fn value_of(&mut self, plan: &Actions, melee: &mut Melee<'_>) -> Chances {
        self.scratch.work += WORK;
        plan.play(melee);
        let Some(wait) = melee.pending.map(Into::into) else { return self.leaf(melee) };
        let mut mean = [0.0; MOST_SIDES];
        for index in self.scratch.rolls.of(melee, wait) {
            let (throw, chance) = self.scratch.rolls.throws[index];
            let mut after = melee.clone();
            throws::play(&mut after, wait, throw);
            for (mean, value) in mean.iter_mut().zip(self.value_of(plan, &mut after)) {
                *mean += chance as f32 * value;
            }
        }
        mean
    }
}
