//! The rule sets that Riposte ships.

use super::Shape;
use super::chain::Chain;
use super::challenge::{Attempts, Challenge, Pace, Setback, Shortfall, Stage};
use super::coins::Coins;
use super::combat::Combat;
use super::fight::Fight;
use super::fudge::pools::Pools;
use super::fudge::ride::Ride;
use super::fudge::track::{Ticks, WoundTrack};
use super::fudge::{Fudge, Stakes};
use super::options::pick;
use super::race::{Goal, Race};
use super::scored::Scored;
use super::vocabulary::Vocabulary;
use super::wagered::Wagered;
use crate::refusal::{Refusal, Result};
use crate::sheet::Conflict;
use crate::sheet::Scale;
use crate::sheet::Severity::{Hurt, Light, Severe};

/// A rule system with a name and the usual values of its options. `docs/rules.md` describes each preset.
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
    Fudge,
    Scored,
    Wagered,
}

/// The game that a preset is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Fudge,
    QuestWorlds,
    HeroWars,
    BoonsAndBanes,
}

impl Game {
    pub const ALL: [Self; 4] = [Self::Fudge, Self::QuestWorlds, Self::HeroWars, Self::BoonsAndBanes];

    pub fn title(self) -> &'static str {
        ["Fudge", "QuestWorlds", "House rules for Hero Wars and HeroQuest", "Boons and banes, for any game"]
            [self as usize]
    }
}

/// A preset's key, title and summary.
struct About {
    key: &'static str,
    title: &'static str,
    summary: &'static str,
}

impl Preset {
    pub const ALL: [Self; 14] = {
        use Preset::*;
        [Ride, RideClassic, Ordeal, Pools, PoolsHalf, Chain, Stages, Retry, Race, Chase, Coins, Fudge, Scored, Wagered]
    };
    /// One preset from each family of rules, for the credits.
    pub const FAMILIES: [Self; 8] =
        [Self::Fudge, Self::Ride, Self::Pools, Self::Scored, Self::Wagered, Self::Chain, Self::Stages, Self::Coins];

    fn about(self) -> About {
        let (key, title, summary) = match self {
            Self::Ride => {
                ("ride", "Let it ride", "A Fudge house rule. Let a win ride for a bonus, or cash it in as a hit.")
            }
            Self::RideClassic => (
                "ride-classic",
                "Let it ride, classic",
                "A Fudge house rule. Bonuses add up, and wounds come more slowly.",
            ),
            Self::Ordeal => {
                ("ordeal", "Ordeal", "A Fudge house rule. A climb, a storm or a siege, with named boxes for wounds.")
            }
            Self::Pools => {
                ("pools", "Point pools", "A Fudge house rule. Take a win into your pool, or strike at your foe's.")
            }
            Self::PoolsHalf => {
                ("pools-half", "Point pools, half", "A Fudge house rule. Point pools that fill half as fast.")
            }
            Self::Chain => (
                "chain",
                "Chained contests",
                "d20. A Hero Wars house rule, and not the chained sequence of QuestWorlds.",
            ),
            Self::Stages => ("stages", "Stages", "d6 pools. Each stage is rolled once; spare boons carry on."),
            Self::Retry => {
                ("retry", "Stages with retries", "d6 pools. Bank boons until each stage is passed, or time runs out.")
            }
            Self::Race => ("race", "Race", "d6 pools. Runners add up boons, over a length or to a margin."),
            Self::Chase => ("chase", "Chase", "d6 pools. The first side pursues, and the second flees."),
            Self::Coins => ("coins", "Coin contest", "Coins. Tick abilities, toss, and risk a coup de grace."),
            Self::Fudge => {
                ("fudge", "Fudge combat", "Fudge as published: damage factors, the wound track and all-out attacks.")
            }
            Self::Scored => {
                ("scored", "Scored sequence", "QuestWorlds. Each loss is resolution points, and five end it.")
            }
            Self::Wagered => {
                ("wagered", "Wagered sequence", "QuestWorlds. Stake advantage points until someone has none.")
            }
        };
        About { key, title, summary }
    }

    /// The preset's name in files and on the command line.
    pub fn key(self) -> &'static str {
        self.about().key
    }

    pub fn title(self) -> &'static str {
        self.about().title
    }

    pub fn summary(self) -> &'static str {
        self.about().summary
    }

    /// Whose rules the preset follows.
    pub fn credit(self) -> &'static str {
        match self {
            Self::Ride | Self::RideClassic | Self::Ordeal | Self::Pools | Self::PoolsHalf => {
                "the design notes at inky.org"
            }
            Self::Chain => "Graham Robinson, for Hero Wars",
            Self::Stages | Self::Retry | Self::Race | Self::Chase => "Hexed Press, DAD6",
            Self::Coins => "Simon Hibbs, HeroQuest Lite",
            Self::Fudge => "Steffan O'Sullivan's Fudge, published by Grey Ghost Press",
            Self::Scored | Self::Wagered => {
                "the QuestWorlds SRD 0.97. QuestWorlds © copyright 2019–2023 Moon Design Publications LLC"
            }
        }
    }

    pub fn game(self) -> Game {
        match self {
            Self::Ride | Self::RideClassic | Self::Ordeal | Self::Pools | Self::PoolsHalf | Self::Fudge => Game::Fudge,
            Self::Scored | Self::Wagered => Game::QuestWorlds,
            Self::Chain | Self::Coins => Game::HeroWars,
            Self::Stages | Self::Retry | Self::Race | Self::Chase => Game::BoonsAndBanes,
        }
    }

    /// The usual preset that reads ratings on `scale`.
    pub fn reading(scale: Scale) -> Self {
        match scale {
            Scale::Fudge => Self::Ride,
            Scale::D20 => Self::Chain,
            Scale::Pool => Self::Chase,
            Scale::Unrated => Self::Coins,
        }
    }

    /// The preset to offer first for the scene that follows one played with this preset.
    pub fn usual_sequel(self) -> Self {
        if self == Self::Chase { Self::Ride } else { Self::Chase }
    }

    /// The preset's rules, with every option at its usual value.
    pub(super) fn shape(self) -> Shape {
        let fudge = |stakes, track| Shape::Fight(Fight::Fudge(Fudge::new(stakes, track)));
        // The tracks of the two riding presets differ only in their boxes, and in what the three hardest hits do.
        let rows = |boxes, [good, great, superb]: [Ticks; 3]| WoundTrack::Rows {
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
        let line = WoundTrack::Line {
            boxes: [3, 2],
            first: [1, 1, 2, 3, 4, 5, 6],
            as_far_as: [0, 3, 4, 5, 6, 6, 6],
            penalty: 1,
        };
        let challenge = |attempts| {
            let stages = [2, 3, 2].map(|difficulty| Stage { difficulty, ..Stage::default() }).into();
            Shape::Challenge(Challenge { stages, attempts, pace: Pace::new(10, "minute") })
        };
        let race = |goal| Shape::Race(Race { goal, pace: Pace::new(1, "minute") });
        match self {
            Self::Ride => fudge(
                Stakes::Ride(Ride::USUAL),
                rows([3, 1, 1], [Ticks::Boxes(Hurt, 1), Ticks::Boxes(Severe, 1), Ticks::Out]),
            ),
            Self::RideClassic => fudge(
                Stakes::Ride(Ride::CLASSIC),
                rows([3, 2, 2], [Ticks::Boxes(Hurt, 1), Ticks::Boxes(Hurt, 2), Ticks::Boxes(Severe, 1)]),
            ),
            Self::Ordeal => fudge(Stakes::Ride(Ride::USUAL), WoundTrack::Ordeal { boxes: 3, ticks_at: 1 }),
            Self::Pools => fudge(Stakes::Pools(Pools::USUAL), line),
            Self::PoolsHalf => fudge(Stakes::Pools(Pools { half: true, ..Pools::USUAL }), line),
            Self::Chain => Shape::Fight(Fight::Chain(Chain::USUAL)),
            Self::Stages => challenge(Attempts::Once(Shortfall::Ask)),
            Self::Retry => challenge(Attempts::Retry { attempts: 8, setback: Setback::Bane, harder_by: 1 }),
            Self::Race => race(Goal::Race { length: 3, margin: 0 }),
            Self::Chase => race(Goal::Chase { gap: 3, margin: 6 }),
            Self::Coins => Shape::Coins(Coins::USUAL),
            Self::Fudge => Shape::Fight(Fight::Combat(Combat::USUAL)),
            Self::Scored => Shape::Fight(Fight::Scored(Scored::USUAL)),
            Self::Wagered => Shape::Fight(Fight::Wagered(Wagered::USUAL)),
        }
    }

    pub fn vocabulary(self, conflict: Conflict) -> Vocabulary<&'static str> {
        let wounds = match self {
            Self::Chain => ["Scratch", "Hurt", "Injured", "Dying"],
            Self::Pools | Self::PoolsHalf => ["Scratch", "Injured", "Badly Injured", "out"],
            Self::Fudge => ["Scratch", "Hurt", "Very Hurt", "Incapacitated"],
            Self::Scored => ["resolution point", "Hurt", "Very Hurt", "out"],
            _ => ["Scratch", "Hurt", "Very Hurt", "out"],
        };
        Vocabulary::shipped(conflict, wounds)
    }
}

impl std::str::FromStr for Preset {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        pick(text, &Self::ALL.map(Self::key), &Self::ALL)
    }
}
