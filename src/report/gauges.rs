//! The quantities that are plotted. Each rule system's presentation says what they mean under its rules.

use crate::rules::fighter::Side;
use crate::sheet::rating::ladder;
use crate::words::{percent, signed};

/// A quantity that is plotted for each character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gauge {
    Bonus,
    /// The part of the bonus that followers give.
    FollowersShare,
    Risk,
    /// The level of hit that would do to someone unhurt what a hit at [`Gauge::Risk`] would do to them as they are.
    RiskWithWounds,
    Banes,
    /// The coins that a side has left. The count goes below 0 if the side loses more than it had.
    Coins,
    /// Ticked boxes. Going down counts as ticking them all, and one more if the track has no last box for that.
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

/// One character's gauges at one moment. Those that mean nothing for them are left out.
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

/// What is drawn on one side of a lane's line, with the system's own labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub title: String,
    pub gauge: Gauge,
    pub unit: Unit,
    /// The axis shows at least this much. In a lane, a risk is drawn as far as it is past the low end.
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

    /// A risk that is a count, which is written before `after_value`.
    pub fn count(title: &str, after_value: &str) -> Self {
        Self { after_value: after_value.into(), ..Self::new(title, Gauge::Risk, Unit::Count, [0.0, 2.0]) }
    }
}
