//! What passes between a fight system and the round that it is played in.

use super::fighter::{Id, Presence};

/// How one d20 came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Fumble,
    Failure,
    Success,
    Critical,
}

/// Two dice read against two ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub ratings: [i32; 2],
    /// After bumps; in d20 only.
    pub grades: Option<[Grade; 2]>,
    /// Above 0 if the first wins. Its size is the Fudge margin, the d20 defeat from 1 (marginal) to 4 (complete), or one
    /// more than the degree.
    pub lead: i16,
}

/// An exchange's dice, read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExchangeResult {
    pub plain: Reading,
    /// The second reading that an edge or an armour earns in `chain`.
    pub armed: Option<Reading>,
    /// The lead that stands. Its size is the system's own measure of the win, which is all that the rest hangs on.
    pub lead: i16,
}

/// What, besides the fighter, a rating depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    pub mutual: bool,
    /// The sum of the present followers' ratings, if the exchange is between hordes.
    pub horde: Option<i32>,
    /// Where the rules count them: the standing foes who target the fighter, and the opponent's shield.
    pub foes: u16,
    pub shield: i16,
}

/// One part of a rating's sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Ability,
    Wounds,
    Followers,
    Horde,
    Riding,
    Raised,
    Pushed,
    Shaken,
    Augments,
    Outnumbered,
    Shield,
    Stance,
}

/// What a winner can do with a win: build up a bonus or a pool, or spend it on a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Ride,
    Cash,
    Take,
    Strike,
}

impl Choice {
    pub const ALL: [Self; 4] = [Self::Ride, Self::Cash, Self::Take, Self::Strike];

    /// The entry that makes it.
    pub fn word(self) -> &'static str {
        ["ride", "cash", "take", "strike"][self as usize]
    }

    #[inline]
    pub fn spends(self) -> bool {
        matches!(self, Self::Cash | Self::Strike)
    }
}

/// The choice that follows a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    pub build: Choice,
    pub spend: Choice,
    /// The most that building can bring a bonus or a pool to.
    pub ceiling: i16,
    /// The most that the rules let anyone hold, which may be more.
    pub cap: i16,
}

impl Choices {
    pub fn both(self) -> [Choice; 2] {
        [self.build, self.spend]
    }
}

/// What a fighter can declare, with an amount, before the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    Raise,
    Push,
    /// The amount is a [`Stance`].
    Stance,
    Wager,
}

/// What a win comes to under one system, before followers, immunity and the wound track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    NeedsChoice,
    Blow(Blow),
    NoBlow,
    /// The system has landed it itself, and the loser goes out in this way.
    Out(Presence),
}

/// What a win, or a hit, leaves for the round to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowUp {
    Nothing,
    Choice,
    Resist(Hit),
    /// The loser goes out in this way.
    Out(Presence),
}

/// A hit or a defeat on its way to the loser, with edge and armour worked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    /// A ladder level, or a d20 defeat from 1 to 4.
    pub level: i16,
    /// An expert margin or a complete defeat, which no immunity stops.
    pub pierces_immunity: bool,
}

impl Blow {
    /// As the size of a lead, for a system in which the dice settle the blow.
    #[inline]
    pub fn as_lead(self) -> i16 {
        1 + 2 * self.level + i16::from(self.pierces_immunity)
    }

    #[inline]
    pub fn of_lead(size: i16) -> Self {
        Self { level: (size - 1) / 2, pierces_immunity: size % 2 == 0 }
    }
}

/// Who takes a blow aimed at a leader with followers present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitTarget {
    BenchesFollower,
    LosesFollower,
    Leader,
}

/// What a blow did to a wound track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Nothing,
    /// A marginal defeat's penalty.
    Shaken,
    Wounded,
    Out,
}

/// Who can do harm in an exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Attack {
    #[default]
    Mutual,
    ByFirst,
    BySecond,
    /// It is this one's attack, and either can do harm.
    LedByFirst,
    LedBySecond,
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
        match self.attack {
            Attack::Mutual => true,
            Attack::ByFirst | Attack::LedByFirst => place == 0,
            Attack::BySecond | Attack::LedBySecond => place == 1,
        }
    }

    pub fn is_one_way(self) -> bool {
        matches!(self.attack, Attack::ByFirst | Attack::BySecond)
    }

    pub fn place_of(self, id: Id) -> Option<usize> {
        self.pair.iter().position(|&one| one == id)
    }
}

/// What one side of an exchange claimed after seeing the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mitigation {
    pub points: u8,
    /// The wound is swapped for a setback.
    pub spared: bool,
}

/// Everything that makes an exchange read otherwise than its dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    pub mitigation: [Mitigation; 2],
    pub waived: bool,
}

/// A win that waits for its winner's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    pub winner: Id,
    pub loser: Id,
    pub margin: i16,
    pub mitigation: Mitigation,
}

/// A blow that has got past the followers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hit {
    pub attacker: Id,
    pub victim: Id,
    pub blow: Blow,
    pub spared: bool,
}
