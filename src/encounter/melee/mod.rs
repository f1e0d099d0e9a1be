//! Rounds, targets, followers and groups, written once for every fight system.
//!
//! A [`Melee`] holds only small numbers. Play, previews, the simulator and the solver all drive one the same way:
//! ask [`Melee::advance`] what is waiting, and answer it.
//!
//! The path of an ordinary exchange is always inlined, and spells out its pairs where `array::map` would be a call.
//! The simulator's speed rests on both; `benches/odds` measures it.

mod casual;
mod chances;
mod exchanges;
mod rounds;

use super::progress::{HealingRoll, Pending};
use super::schedule::Scheduled;
use crate::rules::common::CommonRules;
use crate::rules::event::Outcome;
use crate::rules::exchange::{Bout, Hit, Situation, Win};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Fighter, Id};
use crate::rules::system::FightSystem;

/// What a fight waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Exchange(Bout),
    Choice(Win),
    Resist(Hit),
    Heal(HealingRoll),
    Over(Outcome),
}

impl From<Pending> for Wait {
    #[inline(always)]
    fn from(pending: Pending) -> Self {
        match pending {
            Pending::Choice(win) => Self::Choice(win),
            Pending::Resist(hit) => Self::Resist(hit),
            Pending::Heal(healing) => Self::Heal(healing),
        }
    }
}

/// What stays the same while a melee is played out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeleeSetup<S = Fight> {
    pub rules: S,
    /// The cast in listed order.
    pub order: Vec<Id>,
    pub schedule: Vec<Scheduled>,
    /// With hordes on, the ratings of each fighter's followers, the last to be lost first. Otherwise empty.
    pub hordes: Vec<Vec<i16>>,
    /// The last round in which an arrival or an expiry is due; after it, one round is like another.
    pub horizon: u32,
    pub play_on: bool,
}

impl MeleeSetup {
    /// The same set-up for one concrete system, to pass to [`Melee::play_under`]. `rules` must be the system that this
    /// set-up's own rules hold.
    pub fn under<S>(&self, rules: S) -> MeleeSetup<S> {
        let Self { order, schedule, hordes, horizon, play_on, .. } = self.clone();
        MeleeSetup { rules, order, schedule, hordes, horizon, play_on }
    }
}

#[derive(Debug)]
pub struct Melee<'a, S = Fight> {
    pub setup: &'a MeleeSetup<S>,
    /// The fighters, indexed by id.
    pub fighters: Vec<Fighter>,
    pub round: u32,
    pub pending: Option<Pending>,
    /// Any method that puts a fighter out keeps this up to date. After changing `fighters` directly, call
    /// [`Melee::judge`].
    pub outcome: Option<Outcome>,
}

impl Clone for Melee<'_> {
    fn clone(&self) -> Self {
        Self { fighters: self.fighters.clone(), ..*self }
    }

    /// Reuses the list, so that starting another simulated fight allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        self.fighters.clone_from(&source.fighters);
        (self.setup, self.round, self.pending, self.outcome) =
            (source.setup, source.round, source.pending, source.outcome);
    }
}

impl<S> std::ops::Index<Id> for Melee<'_, S> {
    type Output = Fighter;

    #[inline]
    fn index(&self, id: Id) -> &Fighter {
        &self.fighters[id.index()]
    }
}

impl<S> std::ops::IndexMut<Id> for Melee<'_, S> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Fighter {
        &mut self.fighters[id.index()]
    }
}

impl Melee<'_> {
    /// Plays with code that is compiled for one system, and so never has to ask which is in use.
    #[inline]
    pub fn play_under<S, T>(&mut self, setup: &MeleeSetup<S>, play: impl FnOnce(&mut Melee<'_, S>) -> T) -> T {
        let Self { round, pending, outcome, .. } = *self;
        let mut melee = Melee { setup, fighters: std::mem::take(&mut self.fighters), round, pending, outcome };
        let result = play(&mut melee);
        (self.fighters, self.round, self.pending, self.outcome) =
            (melee.fighters, melee.round, melee.pending, melee.outcome);
        result
    }
}

impl<'a, S: FightSystem> Melee<'a, S> {
    #[inline]
    pub fn rules(&self) -> &'a S {
        &self.setup.rules
    }

    /// Two different fighters, to be changed together.
    #[inline(always)]
    pub fn pair_mut(&mut self, one: Id, other: Id) -> Option<[&mut Fighter; 2]> {
        self.fighters.get_disjoint_mut([one.index(), other.index()]).ok()
    }

    /// The situation of each of the two fighters in an exchange. Either both count as hordes or neither does.
    #[inline(always)]
    pub fn situations(&self, bout: Bout) -> [Situation; 2] {
        let hordes = &self.setup.hordes;
        let is_horde = |&id: &Id| Some(self[id].followers.present) >= self.rules().features().horde_size;
        let many = !hordes.is_empty() && bout.pair.iter().all(is_horde);
        let [first, second] = bout.pair;
        [self.situation(bout, first, second, many), self.situation(bout, second, first, many)]
    }

    #[inline(always)]
    fn situation(&self, bout: Bout, id: Id, foe: Id, is_horde: bool) -> Situation {
        let horde = || {
            self.setup.hordes[id.index()]
                .iter()
                .take(self[id].followers.present.into())
                .map(|&one| i32::from(one))
                .sum()
        };
        Situation {
            mutual: bout.is_mutual(),
            horde: is_horde.then(horde),
            foes: self.foes_on(id),
            shield: self[foe].stats.shield,
        }
    }

    /// How many standing foes target `id`, or 0 where the rules do not count them.
    #[inline(always)]
    fn foes_on(&self, id: Id) -> u16 {
        if self.rules().features().counts_foes { self.attackers(id).count() as u16 } else { 0 }
    }

    /// The next exchange that `id` is in this round: their own attack, if they are yet to make it.
    pub fn next_bout_of(&self, id: Id) -> Option<Bout> {
        self.attack_of(id).or_else(|| self.attackers(id).find_map(|attacker| self.attack_of(attacker)))
    }

    /// The situation of `id` in their next exchange.
    pub fn next_situation(&self, id: Id) -> Situation {
        let coming = self.next_bout_of(id).and_then(|bout| Some(self.situations(bout)[bout.place_of(id)?]));
        coming.unwrap_or(Situation { foes: self.foes_on(id), ..Situation::default() })
    }

    #[inline(always)]
    pub fn ratings(&self, bout: Bout) -> [i32; 2] {
        let situations = self.situations(bout);
        let [first, second] = bout.pair;
        [self.rules().rating(&self[first], situations[0]), self.rules().rating(&self[second], situations[1])]
    }
}
