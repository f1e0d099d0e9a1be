//! Short names for the states of a duel. Each side has few states of its own, so a pair of numbers names both.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::encounter::Outcome;
use crate::encounter::melee::{Melee, Pending};
use crate::rules::fighter::{Condition, Fighter, Presence, Retinue};

/// Numbers each value as it is first seen.
struct Register<T> {
    numbers: FxHashMap<T, u32>,
    values: Vec<T>,
}

impl<T> Default for Register<T> {
    fn default() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }
}

impl<T: Clone + Eq + Hash> Register<T> {
    #[inline]
    fn find(&self, value: &T) -> Option<u32> {
        self.numbers.get(value).copied()
    }

    #[inline]
    fn enter(&mut self, value: T) -> u32 {
        self.find(&value).unwrap_or_else(|| {
            self.numbers.insert(value.clone(), self.values.len() as u32);
            self.values.push(value);
            self.values.len() as u32 - 1
        })
    }
}

/// All of a fighter that play can change.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Stance {
    now: Condition,
    retinue: Retinue,
    modifier: i16,
    once: i16,
}

impl Stance {
    /// Of one who is out for good, only how they went is kept.
    #[inline]
    fn of(fighter: &Fighter) -> Self {
        let Fighter { now, retinue, modifier, once, .. } = *fighter;
        if matches!(now.presence, Presence::Standing | Presence::Following(_)) || Melee::may_come_back(fighter) {
            Self { now, retinue, modifier, once }
        } else {
            Self { now: Condition { presence: now.presence, ..Condition::default() }, ..Self::default() }
        }
    }
}

/// Only what changes often is hashed, in two words: this is the solver's busiest line.
impl Hash for Stance {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Condition { wounds, bonus, risk, raised, pushed, shaken, acted, .. } = self.now;
        let ([light, hurt, severe], Retinue { present, benched, .. }) = (wounds.0, self.retinue);
        state.write_u64(u64::from_le_bytes([light, hurt, severe, bonus, risk as u8, raised, pushed, shaken]));
        let rest = [present, benched[0], benched[1] << 1 | u16::from(acted), self.modifier as u16];
        state.write_u64(rest.into_iter().fold(0, |word, part| word << 16 | u64::from(part)));
    }
}

/// A leader, and any others of their group.
type Band = SmallVec<[Stance; 1]>;

#[inline]
fn band(fighters: &[Fighter]) -> Band {
    match fighters {
        [alone] => Band::from_buf([Stance::of(alone)]),
        group => group.iter().map(Stance::of).collect(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    round: u32,
    pending: Option<Pending>,
    outcome: Option<Outcome>,
}

impl Moment {
    /// Past the horizon one round is like another.
    #[inline]
    fn of(melee: &Melee<'_>) -> Self {
        Self { round: melee.round.min(melee.field.horizon), pending: melee.pending, outcome: melee.outcome }
    }
}

/// One state of a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    bands: [u32; 2],
    moment: u32,
}

pub struct Ledger {
    /// How many of the fighters are on the first side.
    split: usize,
    bands: Register<Band>,
    moments: Register<Moment>,
}

impl Ledger {
    pub fn new(split: usize) -> Self {
        Self { split, bands: Register::default(), moments: Register::default() }
    }

    #[inline]
    pub fn enter(&mut self, melee: &Melee<'_>) -> Entry {
        let (first, second) = melee.fighters.split_at(self.split);
        Entry {
            bands: [self.bands.enter(band(first)), self.bands.enter(band(second))],
            moment: self.moments.enter(Moment::of(melee)),
        }
    }

    pub fn find(&self, melee: &Melee<'_>) -> Option<Entry> {
        let (first, second) = melee.fighters.split_at(self.split);
        Some(Entry {
            bands: [self.bands.find(&band(first))?, self.bands.find(&band(second))?],
            moment: self.moments.find(&Moment::of(melee))?,
        })
    }

    /// Puts a melee of the same fighters into this state.
    #[inline]
    pub fn restore(&self, entry: Entry, melee: &mut Melee<'_>) {
        let (first, second) = melee.fighters.split_at_mut(self.split);
        for (fighters, band) in [first, second].into_iter().zip(entry.bands) {
            for (fighter, stance) in fighters.iter_mut().zip(&self.bands.values[band as usize]) {
                Stance { now: fighter.now, retinue: fighter.retinue, modifier: fighter.modifier, once: fighter.once } =
                    *stance;
            }
        }
        Moment { round: melee.round, pending: melee.pending, outcome: melee.outcome } =
            self.moments.values[entry.moment as usize];
    }
}
