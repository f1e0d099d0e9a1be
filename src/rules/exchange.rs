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
    /// Each die's grade after bumps. Only d20 systems have grades.
    pub grades: Option<[Grade; 2]>,
    /// The lead is above 0 if the first side wins. Its size is the margin in Fudge, the defeat from 1 (marginal) to 4
    /// (complete) in `chain`, or one more than the degree in QuestWorlds.
    pub lead: i16,
}

/// The result of reading an exchange's dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExchangeResult {
    pub plain: Reading,
    /// The second reading that an edge or an armour earns in `chain`.
    pub armed: Option<Reading>,
    /// The final lead. Its size is the system's own measure of the win, and the rest of the exchange depends on nothing
    /// else in the reading.
    pub lead: i16,
}

/// What, besides the fighter, a rating depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    pub mutual: bool,
    /// The sum of the present followers' ratings, if the exchange is between hordes.
    pub horde: Option<i32>,
    /// How many standing foes target the fighter. This and the opponent's shield are set only where the rules count
    /// them.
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

    /// The word that the GM enters to make this choice.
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
    /// The largest bonus or pool that the rules let anyone hold, which may be above the ceiling.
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

/// The result of a win under one system, before followers, immunity and the wound track are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    NeedsChoice,
    Blow(Blow),
    NoBlow,
    /// The system has dealt the harm itself, and the loser goes out with this presence.
    Out(Presence),
}

/// What a win, or a hit, leaves for the round to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowUp {
    Nothing,
    Choice,
    Resist(Hit),
    /// The loser goes out with this presence, such as down or yielded.
    Out(Presence),
}

/// A hit or a defeat on its way to the loser, with edge and armour worked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    /// A ladder level, or a d20 defeat from 1 to 4.
    pub level: i16,
    /// Whether the win was by an expert margin or was a complete defeat, which no immunity stops.
    pub pierces_immunity: bool,
}

impl Blow {
    /// Encodes the blow as the size of a lead, for a system in which the dice alone settle the blow.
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
    /// The victim takes the short-lived penalty for a marginal defeat.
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
    /// The first fighter makes the attack, but either can do harm.
    LedByFirst,
    LedBySecond,
}

/// The two fighters in an exchange. The one whose side is listed earlier comes first.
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

/// Everything that changes an exchange's result from what the dice alone would give.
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
