//! What happened in a step, as data. The log puts it into words.

use crate::dice::Face;
use crate::rules::exchange::{Bout, Reading, Victory};
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::goals::GoalMet;
use crate::rules::quick_roll::QuickResult;
use crate::sheet::Wounds;

/// How an encounter ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won(Side),
    Draw,
    /// The runner failed a challenge.
    Failed,
}

/// How badly a side lost a coin contest.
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

/// The follower on whom a hit fell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum StruckFollower {
    /// A follower whose name is missing or is not to be shown. The rules only count followers, so they always log this,
    /// and `encounter::play` then fills in who it was.
    #[default]
    Unnamed,
    /// One of the followers on the leader's sheet, by the name that they had then.
    Named(String),
    /// A member of the leader's group.
    Member(Id),
}

/// One thing that happened during a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    RoundBegins(u32),
    Ends(Outcome),
    /// A side has held out, or is beaten. If it is beaten, the next events are those in which its members flee.
    GoalMet(GoalMet),
    /// A fighter reached a foe who was at range, in place of an attack.
    Closes {
        who: Id,
        shooter: Id,
    },
    /// Someone arrived, went out, left or was caught.
    Becomes(Id, Presence),
    /// The modifier called `name` ran out.
    Expires {
        who: Id,
        name: String,
    },

    /// The dice of an exchange were read. `plain` and `armed` are as in
    /// [`ExchangeResult`](super::exchange::ExchangeResult).
    Exchange {
        bout: Bout,
        dice: [Face; 2],
        plain: Reading,
        armed: Option<Reading>,
        /// The victory, or `None` for a tie.
        victory: Option<Victory>,
    },
    /// The GM ruled that the exchange has no result.
    Waived,
    /// A fighter won while defending or augmenting, so the win had no effect.
    Holds(Id),
    /// The loser of an exchange lost their riding bonus.
    LosesBonus {
        who: Id,
        was: u8,
    },
    /// The winner let the win ride for a bonus, or took it into their pool.
    Builds {
        who: Id,
        from: u8,
        to: u8,
    },
    /// The winner cashed a bonus or struck at the loser's pool. `was` and `left` are that bonus or pool before and
    /// after.
    Spends {
        who: Id,
        was: u8,
        left: u8,
    },
    /// A hit was dealt under the Fudge house rules. `level` is on the Fudge ladder.
    Hit {
        on: Id,
        level: i16,
    },
    SpendsPoint(Id),
    FollowerBenched {
        leader: Id,
        follower: StruckFollower,
    },
    FollowerLost {
        leader: Id,
        follower: StruckFollower,
    },
    /// The fighter's immunity stopped a hit.
    Immune(Id),
    /// The fighter rolled their partial immunity against a hit. The hit is stopped if they won.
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
    /// A group's leader, `from`, went out, and `heir` now leads the group.
    TakesOver {
        heir: Id,
        from: Id,
    },
    /// A roll to heal was made or, if there is no healer, a roll to regenerate.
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
    /// An ability lent a bonus to `who`. There is a `reading` if the augment was rolled for.
    Augments {
        who: Id,
        ability: String,
        bonus: i16,
        reading: Option<Reading>,
    },
    /// A fighter took a second augment from an ability of the same nature. That is allowed, but the GM is warned.
    AugmentsTwiceAlike(Id),
    /// One roller's result in a quick roll. A group roll logs this event for each roller, in order.
    QuickRoll(QuickResult),
    /// How a win in Fudge's own combat became a wound. `level` runs from 0 for none to 5 for Near Death, before any
    /// point is spent to lower it.
    Damage {
        on: Id,
        factor: i16,
        stances: i16,
        level: i16,
    },
    /// A follower took resolution points for the leader, and was not lost.
    FollowerTakes {
        leader: Id,
        points: u8,
    },
    /// Some of a fighter's resolution points were removed.
    Eased {
        who: Id,
        left: u8,
    },
    /// A fighter's advantage points changed.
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
    /// A fighter is about to go out. `degree` is the degree of the outcome or, in Fudge's own combat, 1 for Near Death.
    Beaten {
        who: Id,
        degree: u8,
    },
    /// A fighter rolled to assist an ally, or to lend them advantage points.
    Helps {
        who: Id,
        ally: Id,
        dice: [Face; 2],
        reading: Reading,
    },

    /// The runner of a challenge rolled `boons` for a stage, and `had` more in hand from earlier rolls.
    Attempt {
        who: Id,
        stage: String,
        boons: Face,
        had: u16,
        difficulty: u16,
    },
    /// The runner passed a stage of a challenge.
    Passes {
        stage: String,
    },
    /// The runner was this many boons short of the stage's Difficulty.
    Short(u16),
    /// The next roll's Difficulty is higher by this much.
    Harder(u16),
    /// A runner took `count` banes.
    Banes {
        who: Id,
        count: u16,
    },
    /// A runner in a race or a chase rolled `boons`, lost one for each of their `banes`, and now has `total`.
    Runs {
        who: Id,
        boons: Face,
        banes: u16,
        total: i32,
    },
    /// After a stage of a chase, the quarry leads the nearest pursuer by `gap`.
    Gap {
        quarry: Id,
        gap: i32,
    },

    /// Both sides tossed their coins. The scores are in half points.
    Toss {
        leaders: [Id; 2],
        coins: [Face; 2],
        scores: [i16; 2],
    },
    /// A side's leader lost a toss by `points`, and the side has `left` coins.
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
    /// Everyone whom the event names.
    pub fn names(&self) -> impl Iterator<Item = Id> + use<> {
        let (first, second) = match *self {
            Self::Exchange { bout: Bout { pair: [a, b], .. }, .. }
            | Self::Toss { leaders: [a, b], .. }
            | Self::TakesOver { heir: a, from: b }
            | Self::Helps { who: a, ally: b, .. }
            | Self::Closes { who: a, shooter: b }
            | Self::Finishes { who: a, fallen: b } => (Some(a), Some(b)),
            Self::Healing { healer, patient, .. } => (Some(patient), healer),
            Self::Becomes(who, _)
            | Self::Expires { who, .. }
            | Self::GoalMet(GoalMet::VitalLost(who))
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
            | Self::AugmentsTwiceAlike(who)
            | Self::Attempt { who, .. }
            | Self::Banes { who, .. }
            | Self::Runs { who, .. }
            | Self::Gap { quarry: who, .. }
            | Self::LosesCoins { who, .. }
            | Self::Defeated { who, .. } => (Some(who), None),
            Self::RoundBegins(_)
            | Self::Ends(_)
            | Self::GoalMet(_)
            | Self::Waived
            | Self::QuickRoll(_)
            | Self::Passes { .. }
            | Self::Short(_)
            | Self::Harder(_) => (None, None),
        };
        first.into_iter().chain(second)
    }
}

/// Where a rule records what happened. The solver and the simulator pass `()`, and so pay nothing for it.
pub trait EventLog {
    fn record(&mut self, event: impl FnOnce() -> Event);
}

impl EventLog for () {
    fn record(&mut self, _: impl FnOnce() -> Event) {}
}

impl EventLog for Vec<Event> {
    fn record(&mut self, event: impl FnOnce() -> Event) {
        self.push(event());
    }
}
