//! Builds a lane for each character, with the bonus above its line and the risk below. Copies of one sheet are folded
//! into a single lane.

use crate::report::hits;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::drawing::Ink;
use super::figure::{Fold, Pin, Point, Present, Row, RowKind, Series, Symbol};
use super::source::{Source, View};
use crate::encounter::State;
use crate::report::gauges::{Gauge, Graph, Unit};
use crate::report::log::Audience;
use crate::report::marks::MarkKind;
use crate::report::phrases::{absence, condition, worst_wound};
use crate::rules::fighter::{Fighter, Id};
use crate::sheet::Wounds;
use crate::words::{capitalised, counted, plural};

/// On the players' side, up to this many copies of a sheet are assumed to be heroes, and so are not folded.
const MOST_HEROES_ALIKE: usize = 4;
/// A chance of harm that is at least this high is highlighted.
const ALARMING_CHANCE: f64 = 0.4;

// The indexes of a lane's two series.
const BONUS: usize = 0;
const RISK: usize = 1;

/// Builds all the lanes for the range of `steps` that is in view. `graphs` describes the bonus and the risk.
pub fn rows(source: &Source<'_>, view: &View, graphs: &[Graph; 2], steps: &RangeInclusive<usize>) -> Vec<Row> {
    let state = source.state();
    let mut sets_of_copies: Vec<Vec<Id>> = Vec::new();
    let mut places = BTreeMap::new();
    for id in source.cast() {
        let place = *places.entry((state.part(id).side, state.sheet(id).base_name())).or_insert(sets_of_copies.len());
        if place == sets_of_copies.len() { sets_of_copies.push(vec![id]) } else { sets_of_copies[place].push(id) }
    }
    let mut pins: BTreeMap<Id, Vec<Pin>> = BTreeMap::new();
    // The live plot leaves out moves, such as raises, and has only the marks that change how someone stands.
    for mark in source.marks(steps).filter(|mark| !view.is_live || mark.kind != MarkKind::Move) {
        let text = if view.is_live { String::new() } else { mark.text.clone() };
        let pin = Pin { x: source.timeline.x(mark.steps), value: 0.0, symbol: Symbol::Mark(mark.kind), text };
        pins.entry(mark.who).or_default().push(pin);
    }
    let mut rows = Vec::new();
    let mut last_side = None;
    for copies in sets_of_copies {
        let first = rows.len();
        let side = state.part(copies[0]).side;
        let most_unfolded = if side == state.players { MOST_HEROES_ALIKE } else { 1 };
        let folds = copies.len() > most_unfolded;
        let is_open = !folds || view.opened.contains(&copies[0]);
        if folds {
            let of_all = copies.iter().filter_map(|id| pins.get(id)).flatten();
            let is_major =
                |pin: &&Pin| matches!(pin.symbol, Symbol::Mark(MarkKind::Exit | MarkKind::Hit | MarkKind::Arrival));
            rows.push(Row {
                pins: of_all.filter(is_major).map(|pin| Pin { text: String::new(), ..*pin }).collect(),
                fold: if source.audience == Audience::Players {
                    None
                } else {
                    Some(Fold { first: copies[0], is_open })
                },
                ..lane(source, &copies, graphs, steps)
            });
        }
        if is_open {
            for &id in &copies {
                rows.push(Row { pins: pins.remove(&id).unwrap_or_default(), ..lane(source, &[id], graphs, steps) });
            }
        }
        rows[first].opens_side = last_side != Some(side);
        last_side = Some(side);
    }
    let [bonus, risk] = graphs;
    let highest =
        |place: usize, least: f64| rows.iter().flat_map(|row| row.series[place].values()).fold(least, f64::max);
    let scale = RowKind::Lane {
        most_bonus: highest(BONUS, bonus.range[1]),
        risk: [risk.range[0], highest(RISK, risk.range[1].max(risk.range[0] + 0.5))],
    };
    rows.into_iter().map(|row| Row { kind: scale, ..row }).collect()
}

/// Builds the lane of one character, or of several copies. A lane of copies shows their highest bonus and their worst
/// risk.
fn lane(source: &Source<'_>, who: &[Id], [bonus, risk]: &[Graph; 2], steps: &RangeInclusive<usize>) -> Row {
    let state = source.state();
    let first = who[0];
    let series = |graph: &Graph, ink| {
        // Wounds make a hit worse, so the risk allows for them if the timeline has that gauge for this character.
        let counts_wounds =
            graph.gauge == Gauge::Risk && !source.timeline.samples(first, Gauge::RiskWithWounds).is_empty();
        let mut points = highest(source, who, if counts_wounds { Gauge::RiskWithWounds } else { graph.gauge }, steps);
        let applies = graph.side.is_none_or(|side| side == state.part(first).side);
        if !applies {
            points.iter_mut().for_each(|point| point.value = point.value.map(|_| 0.0));
        }
        let name = if applies { graph.title.clone() } else { String::new() };
        Series { name, unit: graph.unit.clone(), ink, around_value: [String::new(), graph.after_value.clone()], points }
    };
    let mut series = vec![series(bonus, source.ink_of(first)), series(risk, Ink::Bad)];
    if risk.unit == Unit::Ladder {
        name_the_hits(&mut series[RISK], state, first);
    }
    let standing =
        who.iter().filter(|&&id| source.timeline.value(id, Gauge::Standing, *steps.end()) == Some(1.0)).count();
    let present = match standing {
        0 => Present { small: absence(state, state.presence(state.leader(first))).into(), ..Present::default() },
        _ => present(source, who, &series, risk, *steps.end()),
    };
    let (title, note) = match who {
        [only] => (state.label(*only), note(state, *only)),
        _ => (plural(state.sheet(first).base_name()), format!("{standing} of {} standing", who.len())),
    };
    let kind = RowKind::Lane { most_bonus: bonus.range[1], risk: risk.range };
    Row {
        title,
        note,
        ink: source.ink_of(first),
        kind,
        series,
        pins: Vec::new(),
        present,
        fold: None,
        opens_side: false,
    }
}

/// The highest value that a gauge has among those of `who` who are in play, at each moment that any of them changes.
fn highest(source: &Source<'_>, who: &[Id], gauge: Gauge, steps: &RangeInclusive<usize>) -> Vec<Point> {
    if let [only] = who {
        return source.line(*only, gauge, steps);
    }
    // At each moment, a character may give up one value (-1) and take another (+1). Summing those changes counts how
    // many characters have each value. The values are whole thousandths, because a float cannot be a map's key.
    let mut changes: BTreeMap<usize, Vec<(i64, i32)>> = BTreeMap::new();
    for &id in who {
        let mut previous = None;
        for point in source.line(id, gauge, steps) {
            let current = point.value.map(|value| (value * 1000.0).round() as i64);
            let at_this_moment = changes.entry(point.steps).or_default();
            if let Some(value) = previous {
                at_this_moment.push((value, -1));
            }
            if let Some(value) = current {
                at_this_moment.push((value, 1));
            }
            previous = current;
        }
    }
    let mut counts: BTreeMap<i64, i32> = BTreeMap::new();
    let mut points: Vec<Point> = Vec::new();
    for (moment, changes) in changes {
        for (value, change) in changes {
            *counts.entry(value).or_default() += change;
        }
        counts.retain(|_, count| *count > 0);
        let value = counts.last_key_value().map(|(&value, _)| value as f64 / 1000.0);
        if points.last().is_none_or(|last| last.value != value) {
            points.push(source.point(moment, value));
        }
    }
    points
}

/// Changes the unit of a series of hit levels, so that each level is shown as the harm that it would do to `who` if
/// they were unhurt.
fn name_the_hits(risk: &mut Series, state: &State, who: Id) {
    let unhurt = hits::unhurt(state.fighter(who));
    let lowest = risk.values().fold(f64::MAX, f64::min) as i32;
    let highest = risk.values().fold(f64::MIN, f64::max) as i32;
    let words = (lowest..=highest).map(|level| harm_of(state, who, unhurt, level)).collect();
    risk.unit = Unit::Words { lowest, words };
    risk.around_value[0] = "risks".into();
}

/// Words for what a hit of this level would do to the character `who`, if their state were that of `victim`.
fn harm_of(state: &State, who: Id, victim: Fighter, level: i32) -> String {
    let Some(fight) = state.rules.fight() else { return String::new() };
    match hits::wounds_from(fight, victim, level as i16) {
        None => capitalised(state.rules.words().out()),
        Some(Wounds::NONE) => "no harm".into(),
        Some(dealt) => condition(state, who, dealt),
    }
}

/// The values at the end of a lane in which someone is standing.
fn present(source: &Source<'_>, who: &[Id], series: &[Series], graph: &Graph, steps: usize) -> Present {
    let state = source.state();
    let [bonus, risk] = series else { return Present::default() };
    let large = bonus.after(steps).filter(|_| !bonus.name.is_empty()).map(|value| bonus.unit.show(value));
    // Nobody is at risk once the encounter has ended.
    let has_ended = state.is_over() && steps >= source.encounter.steps().len();
    let Some(value) = risk.after(steps).filter(|_| !has_ended) else {
        return Present { large: large.unwrap_or_default(), ..Present::default() };
    };
    let out = capitalised(state.rules.words().out());
    let is_above_usual = value > graph.range[0];
    let (small, is_alarming) = match (&graph.unit, who) {
        (Unit::Ladder, [only]) if steps == source.encounter.steps().len() => {
            let fighter = state.fighter(*only);
            let level = source.value(*only, Gauge::Risk, steps).unwrap_or(value);
            let harm = harm_of(state, *only, fighter, level as i32);
            match fighter.followers.present {
                0 => (format!("if hit: {harm}"), is_above_usual || harm == out),
                _ => (format!("{} are hit first", plural(state.rules.follower_word())), false),
            }
        }
        (Unit::Ladder, _) => {
            let harm = risk.unit.show(value);
            (format!("if hit: {harm}"), is_above_usual || harm == out)
        }
        (Unit::Chance, _) if is_above_usual => (risk.label(value), value >= ALARMING_CHANCE),
        _ => (if is_above_usual { risk.label(value) } else { String::new() }, false),
    };
    Present { large: large.unwrap_or_default(), small, is_alarming }
}

/// The words under a character's name: their worst wound or, if they are unhurt, how many followers they have.
fn note(state: &State, id: Id) -> String {
    match state.followers(id).present {
        _ if state.is_out(id) => String::new(),
        _ if state.part(id).condition().ticked().worst().is_some() => worst_wound(state, id),
        0 => String::new(),
        followers => counted(followers, state.rules.follower_word()),
    }
}
