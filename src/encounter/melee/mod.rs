//! Rounds, targets, followers and groups, written once for every fight system.
//!
//! A [`Melee`] holds only small numbers. Play, previews, the simulator and the solver all drive one the same way:
//! ask [`Melee::advance`] what is waiting, and answer it.
//!
//! The path of an ordinary exchange is always inlined, and spells out its pairs where `array::map` would be a call.
//! The simulator's speed rests on both; `benches/odds` measures it.

mod blows;
mod peril;
mod rounds;

use super::input::Roll;
use super::state::Outcome;
use crate::limits;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::exchange::{Blow, Footing};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Fighter, Id};

/// Who can do harm in an exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Attack {
    #[default]
    Mutual,
    ByFirst,
    BySecond,
}

/// The two in an exchange, the one on the earlier-listed side first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bout {
    pub pair: [Id; 2],
    pub attack: Attack,
}

impl Bout {
    #[inline]
    pub fn is_mutual(self) -> bool {
        self.attack == Attack::Mutual
    }

    /// Whether the first (0) or the second (1) is attacking.
    #[inline]
    pub fn attacks(self, place: usize) -> bool {
        self.attack != [Attack::BySecond, Attack::ByFirst][place]
    }

    pub fn place_of(self, id: Id) -> Option<usize> {
        self.pair.iter().position(|&one| one == id)
    }

    pub fn roll(self) -> Roll {
        Roll::Exchange(self.pair[0], self.pair[1])
    }
}

/// What one side of an exchange claimed after seeing the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mercy {
    pub points: u8,
    /// The wound is swapped for a setback.
    pub spared: bool,
}

/// Everything that makes an exchange read otherwise than its dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Twist {
    pub mercy: [Mercy; 2],
    pub waived: bool,
}

/// A win that waits for its winner's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    pub winner: Id,
    pub loser: Id,
    pub margin: i16,
    pub mercy: Mercy,
}

/// A blow that has got past the followers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strike {
    pub attacker: Id,
    pub victim: Id,
    pub blow: Blow,
    pub spared: bool,
}

/// A regeneration roll, or with a healer a healing roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mending {
    pub healer: Option<Id>,
    pub patient: Id,
    pub rating: i16,
}

/// Something begun, which must be answered before any other roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pending {
    Choice(Win),
    Resist(Strike),
    Heal(Mending),
}

impl Pending {
    pub fn names(self) -> [Id; 2] {
        match self {
            Self::Choice(win) => [win.winner, win.loser],
            Self::Resist(strike) => [strike.victim, strike.attacker],
            Self::Heal(mending) => [mending.healer.unwrap_or(mending.patient), mending.patient],
        }
    }

    pub(super) fn check(self, rules: &Rules) -> Result<()> {
        let [one, other] = self.names();
        let fits = match self {
            Self::Choice(_) => one != other && rules.fight().is_some_and(|fight| fight.fudge().is_some()),
            Self::Resist(_) => one != other && rules.fight().is_some(),
            Self::Heal(_) => rules.fight().is_some(),
        };
        require!(fits, "what is pending cannot happen under these rules");
        match self {
            Self::Choice(win) => limits::within("a margin", win.margin, 1..=10_000),
            Self::Resist(strike) => limits::within("a hit", strike.blow.level, -3..=4),
            Self::Heal(mending) => limits::within("a healer's rating", mending.rating, -10_000..=10_000),
        }
        .map(drop)
    }
}

/// What a fight waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Exchange(Bout),
    Choice(Win),
    Resist(Strike),
    Mend(Mending),
    Over(Outcome),
}

impl From<Pending> for Wait {
    #[inline(always)]
    fn from(pending: Pending) -> Self {
        match pending {
            Pending::Choice(win) => Self::Choice(win),
            Pending::Resist(strike) => Self::Resist(strike),
            Pending::Heal(mending) => Self::Mend(mending),
        }
    }
}

/// A modifier's end: `amount` comes off `who` when `round` ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expiry {
    pub round: u32,
    pub who: Id,
    pub amount: i16,
}

/// What stays the same while a melee is played out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub rules: Fight,
    /// The cast in listed order.
    pub order: Vec<Id>,
    pub expiries: Vec<Expiry>,
    /// With hordes on, the ratings of each fighter's followers, the last to be lost first. Otherwise empty.
    pub hordes: Vec<Vec<i16>>,
    /// The last round in which an arrival or an expiry is due; after it, one round is like another.
    pub horizon: u32,
    pub play_on: bool,
}

#[derive(Debug)]
pub struct Melee<'a> {
    pub field: &'a Field,
    /// By id.
    pub fighters: Vec<Fighter>,
    pub round: u32,
    pub pending: Option<Pending>,
    /// Kept true by whatever puts a fighter out; after changing `fighters` by hand, call [`Melee::judge`].
    pub outcome: Option<Outcome>,
}

impl Clone for Melee<'_> {
    fn clone(&self) -> Self {
        Self { fighters: self.fighters.clone(), ..*self }
    }

    /// Reuses the list, so that starting another simulated fight allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        self.fighters.clone_from(&source.fighters);
        (self.field, self.round, self.pending, self.outcome) =
            (source.field, source.round, source.pending, source.outcome);
    }
}

impl std::ops::Index<Id> for Melee<'_> {
    type Output = Fighter;

    #[inline]
    fn index(&self, id: Id) -> &Fighter {
        &self.fighters[id.index()]
    }
}

impl std::ops::IndexMut<Id> for Melee<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Fighter {
        &mut self.fighters[id.index()]
    }
}

impl<'a> Melee<'a> {
    #[inline]
    pub fn rules(&self) -> &'a Fight {
        &self.field.rules
    }

    /// The footing of each of the two in an exchange. Hordes are for both or neither.
    #[inline(always)]
    pub fn footings(&self, bout: Bout) -> [Footing; 2] {
        let hordes = &self.field.hordes;
        let many = !hordes.is_empty() && bout.pair.iter().all(|&id| self[id].retinue.present > 0);
        let sum =
            |id: Id| hordes[id.index()].iter().take(self[id].retinue.present.into()).map(|&one| i32::from(one)).sum();
        let footing = |id| Footing { mutual: bout.is_mutual(), horde: many.then(|| sum(id)) };
        [footing(bout.pair[0]), footing(bout.pair[1])]
    }

    #[inline(always)]
    pub fn ratings(&self, bout: Bout) -> [i32; 2] {
        let footings = self.footings(bout);
        let [first, second] = bout.pair;
        [self.rules().rating(&self[first], footings[0]), self.rules().rating(&self[second], footings[1])]
    }
}
