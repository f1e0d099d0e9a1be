//! Ordinary labelled axes: for one or two characters compared, and for the win chance.

use std::ops::RangeInclusive;

use super::drawing::{Dash, Ink};
use super::figure::{GraphKind, Pin, Row, Series, Swatch, Symbol};
use super::source::{Source, View};
use crate::report::gauges::{Gauge, Graph, Unit};
use crate::report::marks::{Mark, MarkKind};
use crate::rules::fighter::{Id, Side};
use crate::rules::system::FightSystem;
use crate::sheet::Conflict;
use crate::sheet::Severity;
use crate::words::{capitalised, percent};

pub fn rows(
    source: &Source<'_>,
    view: &View,
    who: &[Id],
    graphs: Vec<Graph>,
    steps: &RangeInclusive<usize>,
) -> (Vec<Row>, Vec<(Swatch, String)>) {
    let state = source.state();
    // The second character's line is dashed, and gets a spare colour if their own is the same as the first's.
    let colour = |id: Id| state.sheet(id).colour.ok_or(state.part(id).side);
    let pen = |id: Id| match id == who[0] {
        true => (source.ink_of(id), Dash::Solid),
        false => (if colour(id) == colour(who[0]) { Ink::Spare } else { source.ink_of(id) }, Dash::Dashed),
    };
    let is_for = |graph: &Graph, id: Id| graph.side.is_none_or(|side| side == state.part(id).side);
    let mut graphs: Vec<(Graph, Vec<Id>)> = graphs
        .into_iter()
        .map(|graph| (graph.clone(), who.iter().copied().filter(|&id| is_for(&graph, id)).collect()))
        .collect();
    if !view.is_live {
        graphs.extend(condition_graphs(source, who));
    }
    // Whether a line is flat is judged over the whole encounter, so that panning leaves the same graphs in place.
    let varies =
        |gauge, id| source.timeline.samples(id, gauge).iter().filter(|sample| sample.value.is_some()).nth(1).is_some();
    let has_hits =
        |who: &[Id]| source.marks(&(0..=usize::MAX)).any(|mark| mark.level.is_some() && who.contains(&mark.who));
    let tells = |(graph, who): &(Graph, Vec<Id>)| {
        who.iter().any(|&id| varies(graph.gauge, id)) || (graph.gauge == Gauge::Risk && has_hits(who))
    };
    if graphs.iter().any(tells) {
        graphs.retain(tells)
    } else {
        graphs.truncate(2)
    }

    let mut rows = Vec::new();
    for (graph, who) in &graphs {
        let line = |id: Id, gauge, name, dash| Series {
            name,
            unit: graph.unit.clone(),
            ink: pen(id).0,
            dash,
            points: source.line(id, gauge, steps),
        };
        let mut series: Vec<Series> = who.iter().map(|&id| line(id, graph.gauge, state.label(id), pen(id).1)).collect();
        let shares = who
            .iter()
            .map(|&id| line(id, Gauge::FollowersShare, format!("{}'s followers", state.label(id)), Dash::Dotted));
        series.extend(shares.filter(|share| graph.gauge == Gauge::Bonus && share.values().any(|value| value != 0.0)));
        let kind = GraphKind::Axes { range: graph.range, limits: graph.limits.clone() };
        rows.push(Row {
            title: graph.title.clone(),
            note: String::new(),
            ink: Ink::Text,
            kind,
            series,
            pins: Vec::new(),
            opens_side: false,
        });
    }
    for mark in source.marks(steps).filter(|mark| who.contains(&mark.who)) {
        let Some((place, value)) = pin_place(source, &graphs, mark) else { continue };
        let text = if who.len() > 1 { format!("{}: {}", state.label(mark.who), mark.text) } else { mark.text.clone() };
        rows[place].pins.push(Pin { x: source.timeline.x(mark.steps), value, symbol: Symbol::Mark(mark.kind), text });
    }
    for Row { kind, series, pins, .. } in &mut rows {
        if let GraphKind::Axes { range, .. } = kind {
            let values = series.iter().flat_map(Series::values).chain(pins.iter().map(|pin| pin.value));
            *range = values.fold(*range, |[low, high], value| [low.min(value), high.max(value)]);
        }
    }
    rows.retain(|row| !row.series.is_empty());
    let mut key: Vec<_> = who.iter().map(|&id| (Swatch::Line(pen(id).0, pen(id).1), state.label(id))).collect();
    let has_shares = rows.iter().flat_map(|row| &row.series).any(|series| series.dash == Dash::Dotted);
    key.extend(has_shares.then(|| (Swatch::Line(Ink::Quiet, Dash::Dotted), "from followers".into())));
    key.extend(super::lanes::symbols(source, &rows).filter(|_| !view.is_live));
    (rows, key)
}

/// Which graph a mark goes on, and at what height.
fn pin_place(source: &Source<'_>, graphs: &[(Graph, Vec<Id>)], mark: &Mark) -> Option<(usize, f64)> {
    use Gauge::{Banes, Bonus, Coins, Risk, WorstWound, Wounds};
    let wanted: &[Gauge] = match mark.kind {
        _ if mark.level.is_some() => &[Risk],
        MarkKind::Hit | MarkKind::Exit | MarkKind::Healing => &[WorstWound, Wounds, Coins, Risk, Banes, Bonus],
        MarkKind::Move if source.state().rules.has_boons() => &[Risk, Bonus],
        _ => &[Bonus, Risk, Coins],
    };
    // Where a graph has limits, an exit is the reaching of one.
    let with_limits = graphs.iter().filter(|(graph, _)| mark.kind == MarkKind::Exit && !graph.limits.is_empty());
    let mut gauges = with_limits.map(|(graph, _)| graph.gauge).chain(wanted.iter().copied());
    let place = gauges
        .find_map(|gauge| graphs.iter().position(|(graph, who)| graph.gauge == gauge && who.contains(&mark.who)))?;
    Some((place, mark.level.map(f64::from).or_else(|| source.value(mark.who, graphs[place].0.gauge, mark.steps))?))
}

/// The graphs of a fight's wounds, in the encounter's own words, and of its followers. Each graph comes with the
/// characters that it is drawn for.
fn condition_graphs(source: &Source<'_>, who: &[Id]) -> Vec<(Graph, Vec<Id>)> {
    let state = source.state();
    let words = source.state().rules.words();
    let Some(fight) = state.rules.fight() else { return Vec::new() };
    let mut graphs: Vec<(Graph, Vec<Id>)> = Vec::new();
    if state.rules.own_boxes().is_some() {
        for &id in who {
            let title = match state.sheet(id).traits.boxes_name.as_str() {
                _ if !state.rules.has_named_boxes() => capitalised(&crate::words::plural(words.wound(Severity::Light))),
                "" => "Boxes ticked".into(),
                name => capitalised(name),
            };
            let boxes = f64::from(fight.track(&state.fighter(id)).boxes.total());
            match graphs.iter_mut().find(|(graph, _)| graph.title == title && graph.range[1] == boxes) {
                Some((_, who)) => who.push(id),
                None => {
                    let graph = Graph::new(title, Gauge::Wounds, Unit::Count, [0.0, boxes]);
                    graphs.push((Graph { limits: vec![(boxes, "all ticked")], ..graph }, vec![id]));
                }
            }
        }
    } else if state.rules.has_lasting_wounds() {
        let is_fight = state.rules.shipped_words() == Some(Conflict::Fight);
        let has_row = |row| who.iter().any(|&id| fight.track(&state.fighter(id)).boxes[row] > 0);
        let rows = Severity::ALL.map(|row| if has_row(row) { words.wound(row) } else { "" });
        let levels = [if is_fight { "unhurt" } else { "fresh" }].into_iter().chain(rows).chain([words.out()]);
        let unit = Unit::Words(levels.map(String::from).collect());
        graphs.push((
            Graph::new(if is_fight { "Worst wound" } else { "Condition" }, Gauge::WorstWound, unit, [0.0, 4.0]),
            who.into(),
        ));
    }
    let leaders = who
        .iter()
        .copied()
        .filter(|&id| source.timeline.samples(id, Gauge::Followers).iter().any(|sample| sample.value > Some(0.0)));
    graphs.push((Graph::count("Followers present", Gauge::Followers), leaders.collect()));
    graphs
}

/// The graph of the players' win chance or, with more than two sides, of every side's.
pub fn chance_row(source: &Source<'_>, steps: &RangeInclusive<usize>) -> Option<Row> {
    let state = source.state();
    let chances = source.chances?;
    let up_to = |steps: usize| chances.points.partition_point(|(moment, _)| *moment <= steps);
    let known = &chances.points[up_to(*steps.start()).saturating_sub(1)..up_to(*steps.end())];
    let others = (0..state.sides.len() as u8).map(Side).filter(|&side| side != state.players && state.sides.len() > 2);
    let line = |(place, side): (usize, Side)| Series {
        name: state.side_name(side),
        unit: Unit::Chance,
        ink: source.side_ink(side),
        dash: [Dash::Solid, Dash::Dashed, Dash::Dotted][place % 3],
        points: known.iter().map(|(moment, win)| source.point(*moment, win.get(side.index()).copied())).collect(),
    };
    let series: Vec<Series> = [state.players].into_iter().chain(others).enumerate().map(line).collect();
    let sides = series.len();
    let pin = |(&moment, number): (&usize, u32)| {
        let value = series[0].after(moment).filter(|_| steps.contains(&moment))?;
        Some(Pin { x: source.timeline.x(moment), value, symbol: Symbol::TurningPoint, text: number.to_string() })
    };
    let latest = chances.points.last().filter(|(moment, _)| *moment == source.encounter.steps().len() && sides == 1);
    Some(Row {
        title: if sides > 1 {
            "Each side's chance".into()
        } else {
            format!("Chance for {}", state.side_in_words(state.players))
        },
        note: latest
            .filter(|_| !state.is_over())
            .and_then(|(_, win)| win.get(state.players.index()))
            .map(|&win| format!("now {}", percent(win)))
            .unwrap_or_default(),
        ink: Ink::Text,
        kind: GraphKind::Axes { range: [0.0, 1.0], limits: Vec::new() },
        pins: chances.turning_points.iter().zip(1..).filter_map(pin).collect(),
        series,
        opens_side: true,
    })
}

/// The key to the graph of the win chance. It is empty unless the graph has more than one line.
pub fn chance_key(row: &Row) -> impl Iterator<Item = (Swatch, String)> {
    let entry = |series: &Series| (Swatch::Line(series.ink, series.dash), format!("{} to win", series.name));
    row.series.iter().filter(|_| row.series.len() > 1).map(entry)
}
