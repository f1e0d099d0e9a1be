//! Numbers for the states of a fight between two sides. Each side has few states of its own, so a pair of numbers names both.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::encounter::melee::Melee;
use crate::encounter::{Outcome, Pending};
use crate::rules::fighter::{Condition, Fighter, FollowerCounts, Presence};
use crate::sheet::Wounds;

/// Numbers each key as it is first seen, and keeps a value for it.
struct Interner<K, V> {
    numbers: FxHashMap<K, u32>,
    values: Vec<V>,
}

impl<K: Eq + Hash, V> Interner<K, V> {
    fn new() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }

    #[inline(always)]
    fn find(&self, key: &K) -> Option<u32> {
        self.numbers.get(key).copied()
    }

    #[inline(always)]
    fn enter(&mut self, key: K, value: impl FnOnce() -> V) -> u32 {
        self.find(&key).unwrap_or_else(|| {
            self.numbers.insert(key, self.values.len() as u32);
            self.values.push(value());
            self.values.len() as u32 - 1
        })
    }
}

type Key = ((std::mem::Discriminant<Presence>, u16), u64, u64, u64, u64);

#[inline(always)]
fn is_out_for_good(fighter: &Fighter) -> bool {
    !matches!(fighter.presence, Presence::Standing | Presence::Following(_)) && !Melee::may_come_back(fighter)
}

/// The part of a fighter that matters to the solver. For a fighter who is out for good, that is only how they went out
/// and the points that they had.
fn essentials(fighter: &Fighter) -> Fighter {
    if is_out_for_good(fighter) {
        Fighter { presence: fighter.presence, points: fighter.points, ..Fighter::default() }
    } else {
        *fighter
    }
}

/// The [`essentials`] of a fighter, and the number of the state of those `before` them on their side. It is packed,
/// since looking it up is the solver's busiest work.
#[inline(always)]
fn key(fighter: &Fighter, before: u32) -> Key {
    let Fighter { stats: _, presence, now, followers, modifier, once, points } = *fighter;
    let Condition { target, wounds: Wounds([light, hurt, severe]), system, acted, busy, regenerated } = now;
    let FollowerCounts { present, benched: [sooner, later], heirs, benched_heirs } = followers;
    let kind = std::mem::discriminant(&presence);
    let place = u64::from(before) << 32
        | u64::from(points) << 24
        | match presence {
            Presence::Following(leader) => u64::from(leader.0) + 1,
            _ => 0,
        };
    if is_out_for_good(fighter) {
        return ((kind, 0), place, 0, 0, 0);
    }
    let flags = u8::from(acted) | u8::from(busy) << 1 | u8::from(regenerated) << 2;
    let own = u64::from(u32::from_le_bytes([light, hurt, severe, flags])) | system.bits() << 32;
    let word = |[a, b, c, d]: [u16; 4]| u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48;
    let target = target.map_or(u16::MAX, |target| target.0);
    (
        (kind, (system.bits() >> 32) as u16),
        place,
        own,
        word([present, sooner, later, heirs]),
        word([modifier as u16, once as u16, target, u16::from_le_bytes(benched_heirs)]),
    )
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    round: u32,
    pending: Option<Pending>,
    outcome: Option<Outcome>,
}

impl Moment {
    /// The moment that `melee` has reached. All rounds past the horizon count as the same round.
    #[inline]
    fn of(melee: &Melee<'_>) -> Self {
        Self { round: melee.round.min(melee.setup.horizon), pending: melee.pending, outcome: melee.outcome }
    }
}

/// One state of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId {
    sides: [u32; 2],
    moment: u32,
}

pub struct StateTable {
    /// How many of the fighters are on the first side.
    split: usize,
    /// Each entry holds one fighter's state, and the number of the entry for the fighters before them on their side.
    sides: Interner<Key, (Fighter, u32)>,
    moments: Interner<Moment, Moment>,
}

/// The entry number that the first fighter of a side has in place of a predecessor.
const NOBODY: u32 = u32::MAX;

impl StateTable {
    pub fn new(split: usize) -> Self {
        Self { split, sides: Interner::new(), moments: Interner::new() }
    }

    #[inline]
    pub fn enter(&mut self, melee: &Melee<'_>) -> StateId {
        let (mut sides, moment) = ([NOBODY; 2], Moment::of(melee));
        for (index, fighter) in melee.fighters.iter().enumerate() {
            let side = &mut sides[usize::from(index >= self.split)];
            *side = self.sides.enter(key(fighter, *side), || (essentials(fighter), *side));
        }
        StateId { sides, moment: self.moments.enter(moment, || moment) }
    }

    pub fn find(&self, melee: &Melee<'_>) -> Option<StateId> {
        let side =
            |fighters: &[Fighter]| fighters.iter().try_fold(NOBODY, |before, one| self.sides.find(&key(one, before)));
        let (first, second) = melee.fighters.split_at(self.split);
        Some(StateId { sides: [side(first)?, side(second)?], moment: self.moments.find(&Moment::of(melee))? })
    }

    /// Puts a melee of the same fighters into this state.
    #[inline]
    pub fn restore(&self, StateId { mut sides, moment }: StateId, melee: &mut Melee<'_>) {
        for (index, fighter) in melee.fighters.iter_mut().enumerate().rev() {
            let side = &mut sides[usize::from(index >= self.split)];
            let (state, before) = self.sides.values[*side as usize];
            (*fighter, *side) = (Fighter { stats: fighter.stats, ..state }, before);
        }
        Moment { round: melee.round, pending: melee.pending, outcome: melee.outcome } =
            self.moments.values[moment as usize];
    }
}
