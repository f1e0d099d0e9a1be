//! The quantities that are plotted. Each system's presentation says what they are under it.

use crate::sheet::rating::ladder;
use crate::words::{percent, signed};

/// A quantity that is plotted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gauge {
    Bonus,
    /// Drawn with the bonus: the followers' share in `chain`.
    BesideBonus,
    Risk,
    /// Drawn with the risk: banes in a challenge, coins in a coin contest.
    BesideRisk,
    Wounds,
    Followers,
}

/// One character's gauges at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gauges(pub [f32; 6]);

impl std::ops::Index<Gauge> for Gauges {
    type Output = f32;

    fn index(&self, gauge: Gauge) -> &f32 {
        &self.0[gauge as usize]
    }
}

/// How an axis writes its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Signed,
    Ladder,
    Chance,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Count => format!("{}", value.round() as i64).replace('-', "−"),
            Self::Signed => signed(value.round() as i64),
            Self::Ladder => ladder(value.round() as i32),
            Self::Chance => percent(value),
        }
    }
}

/// One graph, with the system's own labels.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub title: &'static str,
    pub gauge: Gauge,
    pub unit: Unit,
    /// A second, fainter line for each character, and its name.
    pub beside: Option<(Gauge, &'static str)>,
    /// Levels to draw a line across at, and their names.
    pub limits: Vec<(f64, &'static str)>,
    /// The axis shows at least this much.
    pub range: [f64; 2],
}

impl Graph {
    pub fn new(title: &'static str, gauge: Gauge, unit: Unit, range: [f64; 2]) -> Self {
        Self { title, gauge, unit, beside: None, limits: Vec::new(), range }
    }

    pub fn bonus(title: &'static str, unit: Unit) -> Self {
        Self::new(title, Gauge::Bonus, unit, [0.0, 4.0])
    }

    pub fn count(title: &'static str, gauge: Gauge) -> Self {
        Self::new(title, gauge, Unit::Count, [0.0, 2.0])
    }
}
