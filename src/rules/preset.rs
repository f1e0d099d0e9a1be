//! The rule sets that Riposte ships.

use super::System;
use super::chain::Chain;
use super::challenge::{Attempts, Challenge, Pace, Setback, Shortfall, Stage};
use super::coins::Coins;
use super::fight::Fight;
use super::fudge::{Fudge, Stakes};
use super::options::pick;
use super::pools::Pools;
use super::race::{Goal, Race};
use super::ride::Ride;
use super::track::{Ticks, Track};
use super::vocabulary::Vocabulary;
use crate::refusal::{Refusal, Result};
use crate::sheet::Severity::{Hurt, Light, Severe};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Ride,
    RideClassic,
    Ordeal,
    Pools,
    PoolsHalf,
    Chain,
    Stages,
    Retry,
    Race,
    Chase,
    Coins,
}

const KEYS: [&str; 11] =
    ["ride", "ride-classic", "ordeal", "pools", "pools-half", "chain", "stages", "retry", "race", "chase", "coins"];

impl Preset {
    pub const ALL: [Self; 11] = [
        Self::Ride,
        Self::RideClassic,
        Self::Ordeal,
        Self::Pools,
        Self::PoolsHalf,
        Self::Chain,
        Self::Stages,
        Self::Retry,
        Self::Race,
        Self::Chase,
        Self::Coins,
    ];

    /// Its name in files and on the command line.
    pub fn key(self) -> &'static str {
        KEYS[self as usize]
    }

    pub fn title(self) -> &'static str {
        [
            "Let it ride",
            "Let it ride, classic",
            "Ordeal",
            "Point pools",
            "Point pools, half",
            "Chained contests",
            "Stages",
            "Stages with retries",
            "Race",
            "Chase",
            "Coin contest",
        ][self as usize]
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Ride => "Fudge. Let a win ride for a bonus, or cash it in as a hit.",
            Self::RideClassic => "Fudge. Bonuses add up, and wounds come more slowly.",
            Self::Ordeal => "Fudge. A climb, a storm or a siege, with named boxes for wounds.",
            Self::Pools => "Fudge. Take a win into your pool, or strike at your foe's.",
            Self::PoolsHalf => "Fudge. Point pools that fill half as fast.",
            Self::Chain => "d20. Simple contests one after another, with masteries and augments.",
            Self::Stages => "d6 pools. Each stage is rolled once; spare boons carry on.",
            Self::Retry => "d6 pools. Bank boons until each stage is passed, or time runs out.",
            Self::Race => "d6 pools. Runners add up boons, over a length or to a margin.",
            Self::Chase => "d6 pools. The first side pursues, and the second flees.",
            Self::Coins => "Coins. Tick abilities, toss, and risk a coup de grace.",
        }
    }

    pub fn credit(self) -> &'static str {
        match self {
            Self::Ride | Self::RideClassic | Self::Ordeal | Self::Pools | Self::PoolsHalf => {
                "the design notes at inky.org"
            }
            Self::Chain => "Graham Robinson, for Hero Wars",
            Self::Stages | Self::Retry | Self::Race | Self::Chase => "Hexed Press, DAD6",
            Self::Coins => "Simon Hibbs, HeroQuest Lite",
        }
    }

    pub(super) fn system(self) -> System {
        let fudge = |stakes, track| System::Fight(Fight::Fudge(Fudge::new(stakes, track)));
        let rows = |boxes, [good, great, superb]: [Ticks; 3]| Track::Rows {
            boxes,
            hits: [
                Ticks::Graze,
                Ticks::Boxes(Light, 1),
                Ticks::Boxes(Light, 2),
                Ticks::Boxes(Light, 3),
                good,
                great,
                superb,
            ],
            penalties: [1, 2],
        };
        let line =
            Track::Line { boxes: [3, 2], first: [1, 1, 2, 3, 4, 5, 6], as_far_as: [0, 3, 4, 5, 6, 6, 6], penalty: 1 };
        let challenge = |attempts| {
            let stages = [2, 3, 2].map(|difficulty| Stage { name: String::new(), difficulty }).into();
            System::Challenge(Challenge { stages, attempts, pace: Pace::new(10, "minute") })
        };
        let race = |goal| System::Race(Race { goal, pace: Pace::new(1, "minute") });
        match self {
            Self::Ride => fudge(
                Stakes::Ride(Ride::USUAL),
                rows([3, 1, 1], [Ticks::Boxes(Hurt, 1), Ticks::Boxes(Severe, 1), Ticks::Out]),
            ),
            Self::RideClassic => fudge(
                Stakes::Ride(Ride::CLASSIC),
                rows([3, 2, 2], [Ticks::Boxes(Hurt, 1), Ticks::Boxes(Hurt, 2), Ticks::Boxes(Severe, 1)]),
            ),
            Self::Ordeal => fudge(Stakes::Ride(Ride::USUAL), Track::Ordeal { boxes: 3, ticks_at: 1 }),
            Self::Pools => fudge(Stakes::Pools(Pools::USUAL), line),
            Self::PoolsHalf => fudge(Stakes::Pools(Pools { half: true, ..Pools::USUAL }), line),
            Self::Chain => System::Fight(Fight::Chain(Chain::USUAL)),
            Self::Stages => challenge(Attempts::Once(Shortfall::Ask)),
            Self::Retry => challenge(Attempts::Retry { attempts: 8, setback: Setback::Bane, harder_by: 1 }),
            Self::Race => race(Goal::Race { length: 3, margin: 0 }),
            Self::Chase => race(Goal::Chase { gap: 3, margin: 6 }),
            Self::Coins => System::Coins(Coins::USUAL),
        }
    }

    /// A shipped vocabulary, by its name.
    pub(super) fn vocabulary(self, name: &str) -> Vocabulary {
        match (name, self) {
            ("debate", _) => Vocabulary::debate(),
            ("journey", _) => Vocabulary::journey(),
            (_, Self::Chain) => Vocabulary::fight(["Scratch", "Hurt", "Injured", "Dying"]),
            (_, Self::Pools | Self::PoolsHalf) => Vocabulary::fight(["Scratch", "Injured", "Badly Injured", "out"]),
            _ => Vocabulary::fight(["Scratch", "Hurt", "Very Hurt", "out"]),
        }
    }
}

impl std::str::FromStr for Preset {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        pick(text, &KEYS, &Self::ALL)
    }
}
