//! The row of the players' win chance, which has one point for each finished exchange.

use std::ops::RangeInclusive;

use super::drawing::Ink;
use super::figure::{Pin, Point, Present, Row, RowKind, Series, Symbol};
use super::source::{Chances, Source, View};
use crate::report::gauges::Unit;
use crate::rules::fighter::Side;
use crate::words::percent;

/// Builds the row for the range of `steps` that is in view. It is `None` if the source has no win chances.
pub fn row(source: &Source<'_>, view: &View, steps: &RangeInclusive<usize>) -> Option<Row> {
    let state = source.state();
    let chances = source.chances?;
    let is_two_sided = state.sides.len() == 2;
    // With more than two sides, the chances of the others can be read by pointing at the row.
    let others = (0..state.sides.len() as u8).map(Side).filter(|&side| side != state.players && !is_two_sided);
    let line = |side: Side| Series {
        name: state.side_name(side),
        unit: Unit::Chance,
        ink: Ink::Side(side),
        around_value: Default::default(),
        points: points(source, chances, side, steps),
    };
    let series: Vec<Series> = [state.players].into_iter().chain(others).map(line).collect();
    let pin = |moment: usize, symbol, text: String| {
        let value = series[0].after(moment).filter(|_| steps.contains(&moment))?;
        Some(Pin { x: source.timeline.x(moment), value, symbol, text })
    };
    let turning_points = chances
        .turning_points
        .iter()
        .zip(1..)
        .filter_map(|(&at, number)| pin(at, Symbol::TurningPoint, format!("{number}")));
    let costly = chances.costly_choices.iter().filter_map(|(at, label)| pin(*at, Symbol::CostlyChoice, label.clone()));
    let latest = chances.points.iter().find(|(moment, _)| moment == steps.end());
    let latest = latest.and_then(|(_, win)| win.get(state.players.index()).copied());
    let large = match state.winner() {
        _ if view.holds_the_ending => "?".into(),
        _ if !state.is_over() || *steps.end() < source.encounter.steps().len() => {
            latest.map(percent).unwrap_or_default()
        }
        Some(winner) if winner == state.players => "won".into(),
        Some(_) => "lost".into(),
        None => "over".into(),
    };
    Some(Row {
        title: format!("Chance for {}", state.side_in_words(state.players)),
        note: state.rules.fight().map_or("", |_| "if they play well").into(),
        ink: Ink::Side(state.players),
        kind: RowKind::Chance { foes: if is_two_sided { Ink::Side(state.foes_side()) } else { Ink::Quiet } },
        pins: turning_points.chain(costly).collect(),
        present: Present { large, ..Present::default() },
        series,
        fold: None,
        opens_side: false,
    })
}

/// One side's chance at each moment that is not in the middle of an exchange. The line has a gap wherever a chance is
/// not yet known.
fn points(source: &Source<'_>, chances: &Chances, side: Side, steps: &RangeInclusive<usize>) -> Vec<Point> {
    let encounter = source.encounter;
    let last = encounter.steps().len();
    let is_between_exchanges = |moment: usize| match moment == last {
        true => !encounter.state().is_mid_roll(),
        false => chances.steps_skipped > 0 || !encounter.continues(moment),
    };
    let known: Vec<_> =
        chances.points.iter().filter(|(moment, _)| *moment <= last && is_between_exchanges(*moment)).collect();
    let count_up_to = |steps: usize| known.partition_point(|(moment, _)| *moment <= steps);
    let mut points = Vec::new();
    for place in count_up_to(*steps.start()).saturating_sub(1)..count_up_to(*steps.end()) {
        let (moment, win) = known[place];
        points.push(source.point(*moment, win.get(side.index()).copied()));
        let next_known = known.get(place + 1).map_or(last + 1, |(next, _)| *next);
        let unknown = (moment + 1 + chances.steps_skipped..next_known).find(|&later| is_between_exchanges(later));
        if let Some(unknown) = unknown {
            points.push(source.point(unknown, None));
        }
    }
    points
}
