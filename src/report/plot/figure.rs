//! Rows of values over one round axis, before any size is given to them.

use std::ops::RangeInclusive;

use super::drawing::{Dash, Ink};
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
    pub dash: Dash,
    pub points: Vec<Point>,
}

impl Series {
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.points.iter().filter_map(|point| point.value)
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
    Mark(MarkKind),
}

/// A symbol and its label, at one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub x: f64,
    /// The pin's height in a graph with axes. In a lane, a pin sits on the lane's line instead.
    pub value: f64,
    pub symbol: Symbol,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GraphKind {
    /// One character's lane, whose series are the bonus, the followers' share and the risk. Each is drawn over a range
    /// that all lanes share.
    Lane {
        bonus: [f64; 2],
        risk: [f64; 2],
    },
    /// A lane for folded copies, whose one series is how many of them are standing.
    Count {
        most: f64,
        /// The first of the copies, which identifies the lane when it is opened. The players cannot open it.
        first: Option<Id>,
        is_open: bool,
    },
    Axes {
        range: [f64; 2],
        limits: Vec<(f64, &'static str)>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub title: String,
    /// A few words under the title.
    pub note: String,
    pub ink: Ink,
    pub kind: GraphKind,
    pub series: Vec<Series>,
    pub pins: Vec<Pin>,
    /// Whether this is the first row of its side.
    pub opens_side: bool,
}

impl Row {
    pub fn is_lane(&self) -> bool {
        !matches!(self.kind, GraphKind::Axes { .. })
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
    Area(Ink, f32),
    Line(Ink, Dash),
    Symbol(MarkKind),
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
