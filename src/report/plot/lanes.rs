//! A lane for each character, with the bonus above its line and the risk below. Copies fold into one.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::drawing::{BONUS_FILL, Dash, Ink, RISK_FILL, SHARE_FILL};
use super::figure::{GraphKind, Pin, Row, Series, Swatch, Symbol};
use super::source::{Source, View};
use crate::encounter::FollowerStatus;
use crate::report::gauges::{Gauge, Graph, Unit};
use crate::report::log::Audience;
use crate::report::marks::MarkKind;
use crate::report::phrases::absence;
use crate::rules::fighter::Id;
use crate::words::{counted, plural};

/// Up to this many copies on the players' side are taken for heroes, and are not folded.
const MOST_HEROES_ALIKE: usize = 4;

pub fn rows(
    source: &Source<'_>,
    view: &View,
    graphs: &[Graph],
    steps: &RangeInclusive<usize>,
) -> (Vec<Row>, Vec<(Swatch, String)>) {
    let (state, [bonus, risk, ..]) = (source.state(), graphs) else { return Default::default() };
    let mut kinds: Vec<Vec<Id>> = Vec::new();
    let mut places = BTreeMap::new();
    for id in source.cast() {
        let place = *places.entry((state.part(id).side, state.sheet(id).kind().0)).or_insert(kinds.len());
        if place == kinds.len() { kinds.push(vec![id]) } else { kinds[place].push(id) }
    }
    let mut pins: BTreeMap<Id, Vec<Pin>> = BTreeMap::new();
    for mark in source.marks(steps) {
        let pin = Pin {
            x: source.timeline.x(mark.steps),
            value: 0.0,
            symbol: Symbol::Mark(mark.kind),
            text: mark.text.clone(),
        };
        pins.entry(mark.who).or_default().push(pin);
    }
    let mut rows = Vec::new();
    let mut last_side = None;
    for copies in kinds {
        let first = rows.len();
        let side = state.part(copies[0]).side;
        let folds = copies.len() > if side == state.players { MOST_HEROES_ALIKE } else { 1 };
        let is_open = !folds || view.opened.contains(&copies[0]);
        rows.extend(folds.then(|| count(source, &copies, is_open, steps)));
        for &id in copies.iter().filter(|_| is_open) {
            rows.push(Row { pins: pins.remove(&id).unwrap_or_default(), ..lane(source, id, [bonus, risk], steps) });
        }
        rows[first].opens_side = last_side.replace(side) != Some(side);
    }
    let lanes = || rows.iter().filter(|row| matches!(row.kind, GraphKind::Lane { .. }));
    let highest = |place: usize, least: f64| lanes().flat_map(|row| row.series[place].values()).fold(least, f64::max);
    let scale = GraphKind::Lane {
        bonus: [0.0, highest(0, bonus.range[1])],
        risk: [risk.range[0], highest(2, risk.range[1].max(risk.range[0] + 0.5))],
    };
    let mut key =
        vec![(Swatch::Area(Ink::Side(state.players), BONUS_FILL), format!("{}, above the line", bonus.title))];
    key.extend(
        (highest(1, 0.0) > 0.0).then(|| (Swatch::Area(Ink::Side(state.players), SHARE_FILL), "from followers".into())),
    );
    let floor =
        if risk.unit == Unit::Ladder { format!(" beyond {}", risk.unit.show(risk.range[0])) } else { String::new() };
    key.push((Swatch::Area(Ink::Bad, RISK_FILL), format!("{}{floor}, below it", risk.title)));
    key.extend(symbols(source, &rows).filter(|_| !view.is_live));
    rows.iter_mut().filter(|row| matches!(row.kind, GraphKind::Lane { .. })).for_each(|row| row.kind = scale.clone());
    (rows, key)
}

/// The key to the symbols that these rows have.
pub fn symbols(source: &Source<'_>, rows: &[Row]) -> impl Iterator<Item = (Swatch, String)> {
    let rules = &source.state().rules;
    let words = source.state().rules.words();
    let names = [
        (MarkKind::Hit, if rules.fight().is_some() { format!("{} taken", words.hit()) } else { "setback".into() }),
        (MarkKind::Follower, format!("{} on a follower", words.hit())),
        (MarkKind::Healing, format!("{} or {}", words.regeneration(), words.healing())),
        (MarkKind::Arrival, "arrival".into()),
        (MarkKind::Exit, "exit".into()),
        (MarkKind::Ruling, "ruling".into()),
    ];
    let is_used = |kind| rows.iter().flat_map(|row| &row.pins).any(|pin| pin.symbol == Symbol::Mark(kind));
    names.into_iter().filter(move |(kind, _)| is_used(*kind)).map(|(kind, name)| (Swatch::Symbol(kind), name))
}

fn lane(source: &Source<'_>, id: Id, [bonus, risk]: [&Graph; 2], steps: &RangeInclusive<usize>) -> Row {
    let state = source.state();
    let sheet = source.state().sheet(id);
    let series = |name: &str, graph: &Graph, gauge, ink| {
        let mut points = source.line(id, gauge, steps);
        let applies = graph.side.is_none_or(|side| side == state.part(id).side);
        if !applies {
            points.iter_mut().for_each(|point| point.value = point.value.map(|_| 0.0));
        }
        let is_told = applies && (gauge != Gauge::FollowersShare || points.iter().any(|point| point.value > Some(0.0)));
        Series {
            name: if is_told { name.into() } else { String::new() },
            unit: graph.unit.clone(),
            ink,
            dash: Dash::Solid,
            points,
        }
    };
    let regenerates = source.audience != Audience::Players
        && state.rules.fight().is_some()
        && sheet.traits.regenerates.on(state.rules.scale()).is_some();
    let is_left = |&index: &usize| state.part(id).follower(index, state.progress.round) != FollowerStatus::Lost;
    let followers = (0..sheet.followers.len()).filter(is_left).count();
    Row {
        title: state.label(id),
        note: match followers {
            _ if state.is_out(id) => absence(state, state.presence(state.leader(id))).into(),
            0 => if regenerates { "regenerates" } else { "" }.into(),
            followers => counted(followers, state.rules.follower_word()),
        },
        ink: source.ink_of(id),
        kind: GraphKind::Lane { bonus: bonus.range, risk: risk.range },
        series: vec![
            series(&bonus.title, bonus, bonus.gauge, source.ink_of(id)),
            series("From followers", bonus, Gauge::FollowersShare, source.ink_of(id)),
            series(&risk.title, risk, risk.gauge, Ink::Bad),
        ],
        pins: Vec::new(),
        opens_side: false,
    }
}

fn count(source: &Source<'_>, copies: &[Id], is_open: bool, steps: &RangeInclusive<usize>) -> Row {
    let mut changes = BTreeMap::from([(*steps.start(), 0.0)]);
    for &id in copies {
        let mut was = 0.0;
        for sample in source.timeline.samples_in(id, Gauge::Standing, steps) {
            let is = f64::from(sample.value.unwrap_or(0.0));
            *changes.entry((sample.steps as usize).max(*steps.start())).or_default() +=
                is - std::mem::replace(&mut was, is);
        }
    }
    let mut points = Vec::new();
    let mut standing = 0.0;
    for (moment, change) in changes {
        standing += change;
        points.extend((change != 0.0 || points.is_empty()).then(|| source.point(moment, Some(standing))));
    }
    let ink = source.ink_of(copies[0]);
    Row {
        title: format!("{} {}", copies.len(), plural(source.state().sheet(copies[0]).kind().0)),
        note: String::new(),
        ink,
        kind: GraphKind::Count {
            most: copies.len() as f64,
            first: Some(copies[0]).filter(|_| source.audience != Audience::Players),
            is_open,
        },
        series: vec![Series { name: "Standing".into(), unit: Unit::Count, ink, dash: Dash::Solid, points }],
        pins: Vec::new(),
        opens_side: false,
    }
}
