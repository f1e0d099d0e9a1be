//! The contents of a plot, before it is given a size: rows of values over one round axis.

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
    /// The position on the round axis.
    pub x: f64,
    pub value: Option<f64>,
}

/// One quantity over the course of the encounter, such as a character's bonus.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// The name is empty if the quantity does not apply to the character, in which case its values are not shown.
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

    /// The value after the first `steps` steps. If that moment has both a value and the start of a gap, this is the
    /// value.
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
    /// A turning point, where the win chance moved sharply. The pin's text is its number.
    TurningPoint,
    /// A choice for which another option would have given a clearly better win chance.
    CostlyChoice,
    Mark(MarkKind),
}

/// A symbol and its label, at one step.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// The position on the round axis.
    pub x: f64,
    /// The win chance at the pin. In a lane, a pin sits on the lane's line instead.
    pub value: f64,
    pub symbol: Symbol,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowKind {
    /// The lane of a character or of some copies. Its two series are the bonus and the risk, in that order. All lanes
    /// share one scale, which is given by the highest bonus and by the lowest and highest risk that are drawn.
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

/// A row's latest values, which are written on its right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Present {
    /// The bonus or the win chance, which is written in large type.
    pub large: String,
    /// The risk, which is written in small type under `large`.
    pub small: String,
    /// Whether the risk is unusually high, in which case it is highlighted.
    pub is_alarming: bool,
}

/// One horizontal strip of a figure.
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
        let named = self.series.iter().filter(|series| !series.name.is_empty());
        named.filter_map(|series| Some((series.ink, shown(series)?))).collect()
    }
}

/// A small sample that the key draws beside a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    Bonus(Ink),
    /// A bonus that is below 0.
    Penalty(Ink),
    Risk,
    Symbol(Symbol),
}

/// Everything that a plot shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The part of the round axis that is shown.
    pub span: RangeInclusive<f64>,
    /// The position on the round axis at which the lines end.
    pub end: f64,
    /// What the rules call a round.
    pub round_word: &'static str,
    pub rows: Vec<Row>,
    pub key: Vec<(Swatch, String)>,
}
