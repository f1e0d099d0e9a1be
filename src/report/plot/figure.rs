//! Rows of values over one round axis, before any size is given to them.

use std::ops::RangeInclusive;

use super::drawing::Ink;
use crate::report::gauges::Unit;
use crate::report::marks::MarkKind;
use crate::rules::fighter::Id;

/// A value that holds until the next point. A point with no value makes a gap in the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The count of steps that had been played.
    pub steps: usize,
    pub x: f64,
    pub value: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub unit: Unit,
    pub ink: Ink,
    /// The words that go before and after a value where it labels the series.
    pub around_value: [String; 2],
    pub points: Vec<Point>,
}

impl Series {
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.points.iter().filter_map(|point| point.value)
    }

    /// A value in words that say what it is, such as "risks Very Hurt".
    pub fn label(&self, value: f64) -> String {
        let [before, after] = &self.around_value;
        format!("{before} {} {after}", self.unit.show(value)).trim().into()
    }

    /// The value that the first `steps` steps left.
    pub fn after(&self, steps: usize) -> Option<f64> {
        let up_to = &self.points[..self.points.partition_point(|point| point.steps <= steps)];
        up_to
            .iter()
            .rev()
            .take_while(|point| point.steps == steps)
            .find_map(|point| point.value)
            .or(up_to.last()?.value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    /// A turning point, whose number is the pin's text.
    TurningPoint,
    CostlyChoice,
    Mark(MarkKind),
}

/// A symbol and its label, at one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub x: f64,
    /// The win chance at the pin. In a lane, a pin sits on the lane's line instead.
    pub value: f64,
    pub symbol: Symbol,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowKind {
    /// The lane of a character or of some copies, whose series are the bonus and the risk. All lanes share one scale:
    /// the highest bonus, and the range of risk that is drawn.
    Lane { most_bonus: f64, risk: [f64; 2] },
    /// The players' win chance, which is the first series. Below 50% it is filled with the ink of their `foes`.
    Chance { foes: Ink },
}

/// A lane that stands for several copies, and can be opened to show the lane of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fold {
    /// The first of the copies, which identifies the lane.
    pub first: Id,
    pub is_open: bool,
}

/// How a row stands at its end, which is written beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Present {
    pub large: String,
    pub small: String,
    /// Whether the small words tell of more than the usual risk.
    pub is_alarming: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub title: String,
    /// A few words under the title.
    pub note: String,
    pub ink: Ink,
    pub kind: RowKind,
    pub series: Vec<Series>,
    pub pins: Vec<Pin>,
    pub present: Present,
    pub fold: Option<Fold>,
    /// Whether this is the first row of its side.
    pub opens_side: bool,
}

impl Row {
    pub fn is_lane(&self) -> bool {
        matches!(self.kind, RowKind::Lane { .. })
    }

    /// A label such as "Bonus: +2" for each series that has a value after `steps` steps.
    pub fn values_after(&self, steps: usize) -> Vec<(Ink, String)> {
        let shown = |series: &Series| Some(format!("{}: {}", series.name, series.unit.show(series.after(steps)?)));
        let told = self.series.iter().filter(|series| !series.name.is_empty());
        told.filter_map(|series| Some((series.ink, shown(series)?))).collect()
    }
}

/// How something is drawn, for the key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    Bonus(Ink),
    /// A bonus that is below 0.
    Penalty(Ink),
    Risk,
    Symbol(Symbol),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub span: RangeInclusive<f64>,
    /// The position on the round axis at which the lines end.
    pub end: f64,
    pub round_word: &'static str,
    pub rows: Vec<Row>,
    pub key: Vec<(Swatch, String)>,
}
