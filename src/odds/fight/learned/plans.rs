//! Choosing the actions of a whole side at the start of a round.
//!
//! If fighters chose one at a time, they would never find that all of them should attack one foe, because the first to
//! change target only makes things worse. So plans in which the whole side does the same thing are tried first. The
//! best of those is then improved one fighter at a time, and by letting two fighters swap their targets.

use arrayvec::ArrayVec;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::features::MOST_SEATS;
use super::network::{Chances, MOST_SIDES};
use super::search::Search;
use crate::dice::Roller;
use crate::encounter::melee::{Action, CHOSEN_EACH_ROUND, Melee};
use crate::odds::fight::throws;
use crate::rules::fighter::Id;
use crate::rules::moves::MoveKind;

/// A plan must gain this much win chance to be preferred to one that changes less.
const LEAST_GAIN: f32 = 0.0005;
/// The work that is counted for playing out one plan, besides that of valuing the position that it leads to.
const PLAN_WORK: u64 = 6;

/// An action for each fighter of one side who is free to choose, in listed order.
#[derive(Clone, Default, PartialEq)]
pub struct Actions(ArrayVec<(Id, Action), MOST_SEATS>);

impl Actions {
    /// A plan for the side of the fighter `first`. Each fighter takes the action that `wish` gives for them if that is
    /// legal, and otherwise keeps their target.
    pub fn of_each(melee: &Melee<'_>, first: Id, mut wish: impl FnMut(Id) -> Action) -> Self {
        let is_choosing = |&id: &Id| melee[id].now.is_yet_to_choose && melee.are_allies(id, first);
        let with_action = |id: Id| {
            let wished = wish(id);
            let is_legal = melee.move_for(id, wished).is_some();
            (id, if is_legal { wished } else { Action::KeepTarget })
        };
        Self(melee.setup.order.iter().copied().filter(is_choosing).map(with_action).take(MOST_SEATS).collect())
    }

    /// A plan picked at random. Half of the time everyone does the same.
    pub fn at_random(melee: &Melee<'_>, first: Id, roller: &mut Roller) -> Self {
        let menu = menu(melee, first);
        let shared = menu.choose(roller).copied().filter(|_| roller.random_bool(0.5));
        Self::of_each(melee, first, |who| shared.unwrap_or_else(|| any_action(melee, who, roller)))
    }

    /// The action that is planned for `who`.
    pub fn of(&self, who: Id) -> Action {
        self.0.iter().find(|(id, _)| *id == who).map_or(Action::KeepTarget, |&(_, action)| action)
    }

    /// The same plan, with the targets of the fighters at two places in it swapped. Returns `None` unless both attack.
    fn with_swap(&self, melee: &Melee<'_>, places: [usize; 2]) -> Option<Self> {
        let [(one, action_of_one), (other, action_of_other)] = places.map(|place| self.0[place]);
        let attack = |who: Id, action| match action {
            Action::KeepTarget => melee[who].now.target.map(Action::attack),
            Action::Make(MoveKind::Target, _) => Some(action),
            Action::Make(..) => None,
        };
        let for_one = attack(other, action_of_other)?;
        let for_other = attack(one, action_of_one)?;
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

    /// Returns the action that is planned for `who`, if any. It removes that action from the plan, with all those
    /// before it.
    pub fn take(&mut self, who: Id) -> Option<Action> {
        let place = self.0.iter().position(|&(id, _)| id == who)?;
        self.0.drain(..=place).next_back().map(|(_, action)| action)
    }

    /// Takes the planned actions, until the side has chosen or a healing roll is waiting.
    pub fn play(&self, melee: &mut Melee<'_>) {
        for &(who, action) in &self.0 {
            if melee.pending.is_none() && melee[who].now.is_yet_to_choose {
                melee.take_action(who, action, &mut ());
            }
        }
    }

    /// Replaces each fighter's action with a random one, with probability `chance`.
    pub fn randomise_some(&mut self, chance: f32, melee: &Melee<'_>, roller: &mut Roller) {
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

/// Every action that some fighter on the side of `first` could take, starting with keeping the target.
fn menu(melee: &Melee<'_>, first: Id) -> ArrayVec<Action, { MOST_SEATS * CHOSEN_EACH_ROUND.len() + 1 }> {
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

struct ValuedPlan {
    value: Chances,
    plan: Actions,
}

impl Search<'_> {
    /// Returns the value of the best plan for the side of `first`, and that plan. `first` is the fighter whom the round
    /// is waiting for.
    pub fn best_actions(&mut self, melee: &Melee<'_>, first: Id) -> (Chances, Actions) {
        let side = melee[first].stats.side.index();
        let mut trial = melee.clone();
        let keep = Actions::of_each(melee, first, |_| Action::KeepTarget);
        let mut best = ValuedPlan { value: self.value_of(&keep, &mut trial), plan: keep };
        let mut consider = |best: &mut ValuedPlan, plan: Actions| {
            if plan != best.plan {
                trial.clone_from(melee);
                let value = self.value_of(&plan, &mut trial);
                if value[side] > best.value[side] + LEAST_GAIN {
                    *best = ValuedPlan { value, plan };
                }
            }
        };
        // Try having everyone do the same thing. The first action on the menu is `keep`, which has been tried.
        let choosers = best.plan.0.len();
        if choosers > 1 {
            for action in menu(melee, first).into_iter().skip(1) {
                consider(&mut best, Actions::of_each(melee, first, |_| action));
            }
        }
        // Try changing one fighter's action.
        for place in 0..choosers {
            let (who, _) = best.plan.0[place];
            for action in melee.actions(who) {
                let mut plan = best.plan.clone();
                plan.0[place] = (who, action);
                consider(&mut best, plan);
            }
        }
        // Try swapping two fighters' targets.
        for later in 1..choosers {
            for earlier in 0..later {
                if let Some(plan) = best.plan.with_swap(melee, [earlier, later]) {
                    consider(&mut best, plan);
                }
            }
        }
        (best.value, best.plan)
    }

    /// The value of `melee` once the side has acted on a plan. If the plan has someone heal, this is the mean over the
    /// results of their roll.
    fn value_of(&mut self, plan: &Actions, melee: &mut Melee<'_>) -> Chances {
        self.scratch.work += PLAN_WORK;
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
