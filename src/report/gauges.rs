//! The quantities that are plotted. Each rule system's presentation says what they mean under its rules.

use crate::rules::fighter::Side;
use crate::sheet::rating::ladder;
use crate::words::{percent, signed};

/// A quantity that is plotted for each character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gauge {
    /// What the character has in their favour, such as a riding bonus, a pool or boons in hand.
    Bonus,
    /// The part of the bonus that followers give.
    FollowersShare,
    /// The danger that the character is in, such as the level of the next hit or the chance of a wound.
    Risk,
    /// The risk, raised to allow for wounds. It is the level of hit that would harm an unhurt character as much as a
    /// hit at [`Gauge::Risk`] would harm this one.
    RiskWithWounds,
    Banes,
    /// The coins that a side has left. The count goes below 0 if the side loses more than it had.
    Coins,
    /// The number of ticked wound boxes. Going down counts as ticking them all, and one more if the track has no last
    /// box that stands for being down.
    Wounds,
    /// The worst wound, on a scale from 0 (unhurt) to 4 (down).
    WorstWound,
    Followers,
    /// This is 1 while the character is in play, on their own or in a group, and otherwise 0.
    Standing,
}

impl Gauge {
    pub const ALL: [Self; 10] = {
        use Gauge::*;
        [Bonus, FollowersShare, Risk, RiskWithWounds, Banes, Coins, Wounds, WorstWound, Followers, Standing]
    };

    /// The gauge's name in the `measure` field of a JSON export. These names are promised not to change.
    pub fn key(self) -> &'static str {
        [
            "bonus",
            "followers_share",
            "risk",
            "risk_with_wounds",
            "banes",
            "coins",
            "wounds",
            "worst_wound",
            "followers",
            "standing",
        ][self as usize]
    }
}

/// One character's gauges at one moment. A gauge that means nothing for the character has no value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gauges([Option<f32>; Gauge::ALL.len()]);

impl Gauges {
    pub fn with(mut self, gauge: Gauge, value: impl Into<f64>) -> Self {
        self.0[gauge as usize] = Some(value.into() as f32);
        self
    }

    pub fn get(&self, gauge: Gauge) -> Option<f32> {
        self.0[gauge as usize]
    }
}

/// How an axis writes its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Signed,
    /// The names of the Fudge ladder, such as "Fair" and "Great".
    Ladder,
    Chance,
    /// Words for each whole number from `lowest`.
    Words {
        lowest: i32,
        words: Vec<String>,
    },
}

impl Unit {
    pub fn show(&self, value: f64) -> String {
        match self {
            Self::Count => format!("{}", value.round() as i64).replace('-', "−"),
            Self::Signed => signed(value.round() as i64),
            Self::Ladder => ladder(value.round() as i32),
            Self::Chance => percent(value),
            Self::Words { lowest, words } => {
                words.get((value.round() - f64::from(*lowest)) as usize).cloned().unwrap_or_default()
            }
        }
    }
}

/// One graph in a character's lane, which is their strip of the plot. A lane has a graph on each side of its line.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub title: String,
    pub gauge: Gauge,
    pub unit: Unit,
    /// The lowest and highest values that the axis must show. A risk is drawn as its distance above the lowest.
    pub range: [f64; 2],
    /// The words that follow a risk's value where it is written out, as in "31% risk of a wound".
    pub after_value: String,
    /// If this is set, the graph is drawn only for that side.
    pub side: Option<Side>,
}

impl Graph {
    pub fn new(title: impl Into<String>, gauge: Gauge, unit: Unit, range: [f64; 2]) -> Self {
        Self { title: title.into(), gauge, unit, range, after_value: String::new(), side: None }
    }

    pub fn bonus(title: &str, unit: Unit) -> Self {
        Self::new(title, Gauge::Bonus, unit, [0.0, 4.0])
    }

    /// A risk that is a chance of `what`.
    pub fn chance_of(what: &str) -> Self {
        let graph = Self::new(format!("Risk of {what} in the next exchange"), Gauge::Risk, Unit::Chance, [0.0, 0.5]);
        Self { after_value: format!("risk of {what}"), ..graph }
    }

    /// A risk that is a count. `after_value` is the words that follow the number, as in "3 still owed".
    pub fn count(title: &str, after_value: &str) -> Self {
        Self { after_value: after_value.into(), ..Self::new(title, Gauge::Risk, Unit::Count, [0.0, 2.0]) }
    }
}
