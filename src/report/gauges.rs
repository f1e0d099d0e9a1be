//! The quantities that are plotted. Each system's presentation says what they are under it.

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
    Banes,
    /// Below 0 once more were lost than were left.
    Coins,
    /// Ticked boxes. Going down counts as ticking them all, and one more if the track has no last box for that.
    Wounds,
    /// From 0, unhurt, to 4, down.
    WorstWound,
    Followers,
    /// 1 while they are in it, on their own or in a group, and otherwise 0.
    Standing,
}

impl Gauge {
    pub const ALL: [Self; 9] = {
        use Gauge::*;
        [Bonus, FollowersShare, Risk, Banes, Coins, Wounds, WorstWound, Followers, Standing]
    };

    /// Its `measure` in an export to JSON, which is promised to stay.
    pub fn key(self) -> &'static str {
        ["bonus", "followers_share", "risk", "banes", "coins", "wounds", "worst_wound", "followers", "standing"]
            [self as usize]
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
    /// A word for each whole number from 0.
    Words(Vec<String>),
}

impl Unit {
    pub fn show(&self, value: f64) -> String {
        match self {
            Self::Count => format!("{}", value.round() as i64).replace('-', "−"),
            Self::Signed => signed(value.round() as i64),
            Self::Ladder => ladder(value.round() as i32),
            Self::Chance => percent(value),
            Self::Words(words) => words.get(value.round() as usize).cloned().unwrap_or_default(),
        }
    }
}

/// One graph, with the system's own labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub title: String,
    pub gauge: Gauge,
    pub unit: Unit,
    /// The axis shows at least this much. In a lane, a risk is drawn as far as it is past the low end.
    pub range: [f64; 2],
    /// Levels to draw a line across at, and their names.
    pub limits: Vec<(f64, &'static str)>,
    /// The only side that it is drawn for.
    pub side: Option<Side>,
}

impl Graph {
    pub fn new(title: impl Into<String>, gauge: Gauge, unit: Unit, range: [f64; 2]) -> Self {
        Self { title: title.into(), gauge, unit, range, limits: Vec::new(), side: None }
    }

    pub fn bonus(title: &str, unit: Unit) -> Self {
        Self::new(title, Gauge::Bonus, unit, [0.0, 4.0])
    }

    pub fn count(title: &str, gauge: Gauge) -> Self {
        Self::new(title, gauge, Unit::Count, [0.0, 2.0])
    }
}
