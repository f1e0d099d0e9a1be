//! What passes between a fight system and the round that it is played in.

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
    /// Above 0 if the first wins. Its size is the Fudge margin, or the d20 defeat from 1 (marginal) to 4 (complete).
    pub lead: i16,
}

/// An exchange's dice, read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub plain: Reading,
    /// The second reading that an edge or an armour earns in `chain`.
    pub armed: Option<Reading>,
    /// The lead that stands.
    pub lead: i16,
}

/// What, besides the fighter, a rating depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    pub mutual: bool,
    /// The sum of the present followers' ratings, if the exchange is between hordes.
    pub horde: Option<i32>,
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
    Modifiers,
}

/// What the winner of a Fudge exchange does with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spoils {
    /// Ride, or take.
    Build,
    /// Cash, or strike.
    Spend,
}

/// A hit or a defeat on its way to the loser, with edge and armour worked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blow {
    /// A ladder level, or a d20 defeat from 1 to 4.
    pub level: i16,
    /// An expert margin or a complete defeat, which no immunity stops.
    pub telling: bool,
}

/// Who takes a blow aimed at a leader with followers present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brunt {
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
