//! What happened in a step, as data. The log puts it into words.

use crate::dice::Face;
use crate::rules::exchange::{Bout, Grade, Reading};
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::Wounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won(Side),
    Draw,
    /// Of a challenge.
    Failed,
}

/// Of a side in a coin contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Defeat {
    Minor,
    Major,
    Complete,
}

impl Defeat {
    pub fn name(self) -> &'static str {
        ["Minor Defeat", "Major Defeat", "Complete Defeat"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    RoundBegins(u32),
    Ends(Outcome),
    /// Arrived, went out, left or was caught.
    Becomes(Id, Presence),
    Expires {
        who: Id,
        name: String,
    },

    Exchange {
        bout: Bout,
        dice: [Face; 2],
        plain: Reading,
        armed: Option<Reading>,
        lead: i16,
    },
    Waived,
    /// Won as a defender, or while augmenting, to no effect.
    Holds(Id),
    LosesBonus {
        who: Id,
        was: u8,
    },
    /// Rode, or took.
    Builds {
        who: Id,
        from: u8,
        to: u8,
    },
    /// Cashed, or struck: `was` and `left` are the bonus cashed or the pool struck at.
    Spends {
        who: Id,
        was: u8,
        left: u8,
    },
    /// A Fudge hit.
    Hit {
        on: Id,
        level: i16,
    },
    SpendsPoint(Id),
    FollowerBenched {
        leader: Id,
        name: String,
    },
    FollowerLost {
        leader: Id,
        name: String,
    },
    Immune(Id),
    Resists {
        who: Id,
        dice: [Face; 2],
        reading: Reading,
    },
    /// The wound was swapped for a setback.
    Spared(Id),
    Unharmed(Id),
    Shaken(Id),
    Wounded {
        who: Id,
        from: Wounds,
        to: Wounds,
    },
    TakesOver {
        heir: Id,
        from: Id,
    },
    Healing {
        healer: Option<Id>,
        patient: Id,
        dice: [Face; 2],
        reading: Reading,
        /// The wounds left, if the roll succeeded.
        mended: Option<Wounds>,
    },
    Finishes {
        who: Id,
        fallen: Id,
    },
    Augments {
        who: Id,
        ability: String,
        bonus: i16,
        reading: Option<Reading>,
    },
    /// A second augment of the same nature.
    Overreaches(Id),
    /// A Fudge test's total, or a d20 test's rating and grade.
    Tested {
        total: i32,
        grade: Option<Grade>,
    },
    Contested(Reading),
    /// How a win in Fudge's own combat comes to a wound, from 0 for none to 5 for Near Death, before any point.
    Damage {
        on: Id,
        factor: i16,
        stances: i16,
        level: i16,
    },
    /// Resolution points that a follower took, and lived.
    FollowerTakes {
        leader: Id,
        points: u8,
    },
    /// Resolution points came off.
    Eased {
        who: Id,
        left: u8,
    },
    Advantage {
        who: Id,
        from: i16,
        to: i16,
    },
    /// Advantage points came back at a round's end.
    Regains {
        who: Id,
        from: i16,
        to: i16,
    },
    /// The degree of the outcome for one who is about to go out, or 1 for Near Death.
    Beaten {
        who: Id,
        degree: u8,
    },
    /// The roll of an assist or of lending.
    Helps {
        who: Id,
        ally: Id,
        dice: [Face; 2],
        reading: Reading,
    },

    Attempt {
        who: Id,
        stage: String,
        boons: Face,
        had: u16,
        difficulty: u16,
    },
    Passes {
        stage: String,
    },
    Short(u16),
    Harder(u16),
    Banes {
        who: Id,
        count: u16,
    },
    Runs {
        who: Id,
        boons: Face,
        banes: u16,
        total: i32,
    },
    Gap {
        quarry: Id,
        gap: i32,
    },

    /// Scores are in half points.
    Toss {
        leaders: [Id; 2],
        coins: [Face; 2],
        scores: [i16; 2],
    },
    LosesCoins {
        who: Id,
        points: i16,
        left: i16,
    },
    Defeated {
        who: Id,
        defeat: Defeat,
    },
}

impl Event {
    /// Everyone that it names.
    pub fn names(&self) -> impl Iterator<Item = Id> + use<> {
        let (one, other) = match *self {
            Self::Exchange { bout: Bout { pair: [a, b], .. }, .. }
            | Self::Toss { leaders: [a, b], .. }
            | Self::TakesOver { heir: a, from: b }
            | Self::Helps { who: a, ally: b, .. }
            | Self::Finishes { who: a, fallen: b } => (Some(a), Some(b)),
            Self::Healing { healer, patient, .. } => (Some(patient), healer),
            Self::Becomes(who, _)
            | Self::Expires { who, .. }
            | Self::Holds(who)
            | Self::Damage { on: who, .. }
            | Self::FollowerTakes { leader: who, .. }
            | Self::Eased { who, .. }
            | Self::Advantage { who, .. }
            | Self::Regains { who, .. }
            | Self::Beaten { who, .. }
            | Self::LosesBonus { who, .. }
            | Self::Builds { who, .. }
            | Self::Spends { who, .. }
            | Self::Hit { on: who, .. }
            | Self::SpendsPoint(who)
            | Self::FollowerBenched { leader: who, .. }
            | Self::FollowerLost { leader: who, .. }
            | Self::Immune(who)
            | Self::Resists { who, .. }
            | Self::Spared(who)
            | Self::Unharmed(who)
            | Self::Shaken(who)
            | Self::Wounded { who, .. }
            | Self::Augments { who, .. }
            | Self::Overreaches(who)
            | Self::Attempt { who, .. }
            | Self::Banes { who, .. }
            | Self::Runs { who, .. }
            | Self::Gap { quarry: who, .. }
            | Self::LosesCoins { who, .. }
            | Self::Defeated { who, .. } => (Some(who), None),
            Self::RoundBegins(_)
            | Self::Ends(_)
            | Self::Waived
            | Self::Tested { .. }
            | Self::Contested(_)
            | Self::Passes { .. }
            | Self::Short(_)
            | Self::Harder(_) => (None, None),
        };
        one.into_iter().chain(other)
    }
}

/// Where a rule records what happened. The solver and the simulator pass `()`, and so pay nothing for it.
pub trait EventLog {
    fn record(&mut self, event: impl FnOnce() -> Event);
}

impl EventLog for () {
    #[inline]
    fn record(&mut self, _: impl FnOnce() -> Event) {}
}

impl EventLog for Vec<Event> {
    fn record(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}
