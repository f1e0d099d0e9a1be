//! Rounds, targets, followers and groups, written once for every fight system.
//!
//! A [`Melee`] holds only small numbers. Play, previews, the simulator and the solver all drive one the same way:
//! ask [`Melee::advance`] what is waiting, and answer it.

mod actions;
mod casual;
mod chances;
mod exchanges;
mod goals;
mod legal;
mod pairings;
mod rounds;
mod targets;

pub use self::actions::{Action, CHOSEN_EACH_ROUND};
pub use self::casual::Preview;
pub use self::chances::sum_alike;
pub use self::legal::MOST_RAISE;
use super::progress::{HealingRoll, Pending};
use super::schedule::Scheduled;
use crate::rules::common::CommonRules;
use crate::rules::event::Outcome;
use crate::rules::exchange::{Bout, HelpRoll, Hit, Situation, Win};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Fighter, Id, Side};
use crate::rules::goals::{GoalMet, Goals};
use crate::rules::system::Facts;

/// What a fight waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Exchange(Bout),
    Choice(Win),
    Resist(Hit),
    Heal(HealingRoll),
    Help(HelpRoll),
    /// This fighter must say what they do. Either they are the [`Melee::chooser`], or they have nobody to attack.
    Idle(Id),
    Over(Outcome),
}

impl From<Pending> for Wait {
    fn from(pending: Pending) -> Self {
        match pending {
            Pending::Choice(win) => Self::Choice(win),
            Pending::Resist(hit) => Self::Resist(hit),
            Pending::Heal(healing) => Self::Heal(healing),
            Pending::Help(roll) => Self::Help(roll),
        }
    }
}

/// What stays the same while a melee is played out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeleeSetup {
    pub rules: Fight,
    /// The facts of `rules`, kept here because the odds read them so often.
    pub facts: Facts,
    /// The cast in listed order.
    pub order: Vec<Id>,
    pub schedule: Vec<Scheduled>,
    /// With hordes on, the ratings of each fighter's followers, indexed by id. Followers are lost from the end of a
    /// list. With hordes off, this is empty.
    pub hordes: Vec<Vec<i16>>,
    /// The last round in which an arrival, an expiry or the end of a hold is due. After it, one round is like another.
    pub horizon: u32,
    /// Whether the fight goes on while a side with nobody standing may yet regenerate or arrive.
    pub play_on: bool,
    pub goals: Goals,
    /// Whether any side has a goal or any fighter has a role. Most fights have neither, and can skip those checks.
    pub has_goals_or_roles: bool,
    /// Whether a rolled augment is waiting for its dice. That roll is made outside the melee.
    pub awaits_augment: bool,
    /// The sides whose fighters are asked for an [`Action`] at the start of each round.
    pub choosers: Vec<Side>,
}

/// A fight in progress, reduced to the numbers that the rules need.
#[derive(Debug)]
pub struct Melee<'a> {
    pub setup: &'a MeleeSetup,
    /// The fighters, indexed by id.
    pub fighters: Vec<Fighter>,
    pub round: u32,
    pub pending: Option<Pending>,
    /// Any method that puts a fighter out keeps this up to date. After changing `fighters` directly, call
    /// [`Melee::judge`].
    pub outcome: Option<Outcome>,
    /// The goal that ended the fight, if one did.
    pub decided_by: Option<GoalMet>,
}

impl Clone for Melee<'_> {
    fn clone(&self) -> Self {
        Self { fighters: self.fighters.clone(), ..*self }
    }

    /// Reuses the list, so that starting another simulated fight allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        self.fighters.clone_from(&source.fighters);
        self.setup = source.setup;
        self.round = source.round;
        self.pending = source.pending;
        self.outcome = source.outcome;
        self.decided_by = source.decided_by;
    }
}

impl std::ops::Index<Id> for Melee<'_> {
    type Output = Fighter;

    fn index(&self, id: Id) -> &Fighter {
        &self.fighters[id.index()]
    }
}

impl std::ops::IndexMut<Id> for Melee<'_> {
    fn index_mut(&mut self, id: Id) -> &mut Fighter {
        &mut self.fighters[id.index()]
    }
}

impl<'a> Melee<'a> {
    pub fn rules(&self) -> &'a Fight {
        &self.setup.rules
    }

    pub fn facts(&self) -> &'a Facts {
        &self.setup.facts
    }

    pub fn are_allies(&self, one: Id, other: Id) -> bool {
        self[one].stats.side == self[other].stats.side
    }

    /// The situation of the fighter at `place` in an exchange. The fighters count as hordes only if both have enough
    /// followers present.
    pub fn situation(&self, bout: Bout, place: usize) -> Situation<'_> {
        let who = bout.pair[place];
        let are_hordes = |size| bout.pair.iter().all(|&id| self[id].followers.present >= size);
        let horde = self.facts().horde_size.is_some_and(are_hordes).then(|| {
            let present = self.setup.hordes[who.index()].iter().take(self[who].followers.present.into());
            present.map(|&rating| i32::from(rating)).sum()
        });
        let opponent = Some(&self[bout.pair[1 - place]]);
        Situation { who, fighters: &self.fighters, opponent, mutual: bout.is_mutual(), horde }
    }

    /// The next exchange that `id` is in this round. It is their own attack if they are yet to make it, and otherwise
    /// the first attack on them.
    pub fn next_bout_of(&self, id: Id) -> Option<Bout> {
        self.attack_of(id).or_else(|| self.attackers(id).find_map(|attacker| self.attack_of(attacker)))
    }

    /// The situation of `who` in their next exchange.
    pub fn next_situation(&self, who: Id) -> Situation<'_> {
        let coming = self.next_bout_of(who).and_then(|bout| Some(self.situation(bout, bout.place_of(who)?)));
        coming.unwrap_or(Situation { who, fighters: &self.fighters, ..Situation::default() })
    }

    /// The ratings with which the two fighters roll in an exchange.
    pub fn ratings(&self, bout: Bout) -> [i32; 2] {
        let rating = |place: usize| self.rules().rating(&self[bout.pair[place]], self.situation(bout, place));
        [rating(0), rating(1)]
    }
}
