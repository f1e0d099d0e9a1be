//! Gives each state of a fight between two sides a small id. The id is three numbers: one for the fighters of each
//! side, and one for everything else.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::turns::Phase;
use crate::encounter::melee::Melee;
use crate::encounter::{Outcome, Pending};
use crate::rules::fighter::Roles;
use crate::rules::fighter::{Condition, Fighter, FollowerCounts, Presence};
use crate::rules::goals::GoalMet;

/// Numbers each value as it is first seen.
struct Interner<T> {
    numbers: FxHashMap<T, u32>,
    values: Vec<T>,
}

impl<T: Copy + Eq + Hash> Interner<T> {
    fn new() -> Self {
        Self { numbers: FxHashMap::default(), values: Vec::new() }
    }

    fn find(&self, value: &T) -> Option<u32> {
        self.numbers.get(value).copied()
    }

    /// Returns the number of `value`, and gives it one if it is new.
    fn enter(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() as u32 - 1
        })
    }
}

fn is_out_for_good(fighter: &Fighter) -> bool {
    !matches!(fighter.presence, Presence::Standing | Presence::Following(_)) && !Melee::may_come_back(fighter)
}

/// What play can change about a fighter.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Essentials {
    presence: Presence,
    now: Condition,
    followers: FollowerCounts,
    modifier: i16,
    once: i16,
    points: u8,
    pooled: u8,
}

/// The part of a fighter that matters to the solver. For a fighter who is out for good, that is only how they went out,
/// the points that they had, and whether they were helpless, since a helpless fighter's loss does not count towards
/// their side's breaking.
fn essentials(fighter: &Fighter) -> Essentials {
    let Fighter { stats: _, presence, now, followers, modifier, once, points, pooled } = *fighter;
    if is_out_for_good(fighter) {
        let now =
            Condition { roles: Roles { helpless: now.roles.helpless, ..Roles::default() }, ..Condition::default() };
        Essentials { presence, now, points, pooled, ..Essentials::default() }
    } else {
        let now = Condition { is_newly_paired: false, ..now };
        Essentials { presence, now, followers, modifier, once, points, pooled }
    }
}

/// Everything in a state apart from its fighters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Moment {
    round: u32,
    pending: Option<Pending>,
    outcome: Option<Outcome>,
    decided_by: Option<GoalMet>,
    phase: Phase,
}

impl Moment {
    /// The moment that `melee` has reached. All rounds past the horizon count as the same round.
    fn of(melee: &Melee<'_>, phase: Phase) -> Self {
        Self {
            round: melee.round.min(melee.setup.horizon),
            pending: melee.pending,
            outcome: melee.outcome,
            decided_by: melee.decided_by,
            phase,
        }
    }
}

/// One state of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateId {
    sides: [u32; 2],
    moment: u32,
}

/// Turns the states of one fight into [`StateId`]s and back.
pub struct StateTable {
    /// How many of the fighters are on the first side.
    first_side_size: usize,
    /// Each side's fighters, as a linked list. An entry holds one fighter's state, and the number of the entry for the
    /// previous fighter on that side. The number of the last fighter's entry thus stands for the whole side.
    sides: Interner<(Essentials, u32)>,
    moments: Interner<Moment>,
}

/// The entry number that the first fighter of a side has in place of a predecessor.
const NOBODY: u32 = u32::MAX;

impl StateTable {
    pub fn new(first_side_size: usize) -> Self {
        Self { first_side_size, sides: Interner::new(), moments: Interner::new() }
    }

    /// Returns the id of this state, and gives it one if it is new.
    pub fn enter(&mut self, melee: &Melee<'_>, phase: Phase) -> StateId {
        let mut sides = [NOBODY; 2];
        let moment = Moment::of(melee, phase);
        for (index, fighter) in melee.fighters.iter().enumerate() {
            let side = &mut sides[usize::from(index >= self.first_side_size)];
            *side = self.sides.enter((essentials(fighter), *side));
        }
        StateId { sides, moment: self.moments.enter(moment) }
    }

    /// Returns the id of this state, unless some part of it has never been entered.
    pub fn find(&self, melee: &Melee<'_>, phase: Phase) -> Option<StateId> {
        let side = |fighters: &[Fighter]| {
            fighters.iter().try_fold(NOBODY, |before, fighter| self.sides.find(&(essentials(fighter), before)))
        };
        let (first, second) = melee.fighters.split_at(self.first_side_size);
        Some(StateId { sides: [side(first)?, side(second)?], moment: self.moments.find(&Moment::of(melee, phase))? })
    }

    /// Puts a melee of the same fighters into this state, and returns the state's phase.
    pub fn restore(&self, StateId { mut sides, moment }: StateId, melee: &mut Melee<'_>) -> Phase {
        for (index, fighter) in melee.fighters.iter_mut().enumerate().rev() {
            let side = &mut sides[usize::from(index >= self.first_side_size)];
            let (Essentials { presence, now, followers, modifier, once, points, pooled }, before) =
                self.sides.values[*side as usize];
            *fighter = Fighter { stats: fighter.stats, presence, now, followers, modifier, once, points, pooled };
            *side = before;
        }
        let moment = self.moments.values[moment as usize];
        melee.round = moment.round;
        melee.pending = moment.pending;
        melee.outcome = moment.outcome;
        melee.decided_by = moment.decided_by;
        moment.phase
    }
}
