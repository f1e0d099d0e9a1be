//! The marks on a plot: their shapes, and the key that names them.

use egui::{Pos2, Vec2};

use super::drawing::{Dash, Ink, Shape};
use super::figure::{Row, Swatch, Symbol};
use super::source::Source;
use crate::report::gauges::Graph;
use crate::report::marks::MarkKind;

/// The entries of the key: what is drawn above and below each lane's line, and the symbols that these rows use.
pub fn key(source: &Source<'_>, [bonus, risk]: &[Graph; 2], rows: &[Row]) -> Vec<(Swatch, String)> {
    let rules = &source.state().rules;
    let words = rules.words();
    let marks = [
        (MarkKind::Hit, if rules.fight().is_some() { format!("{} taken", words.hit()) } else { "setback".into() }),
        (MarkKind::Follower, format!("{} on a follower", words.hit())),
        (MarkKind::Healing, words.healing().into()),
        (MarkKind::Arrival, "arrives".into()),
        (MarkKind::Exit, "out".into()),
        (MarkKind::Ruling, "ruling".into()),
    ];
    let of_chance = [(Symbol::TurningPoint, "turning point".into()), (Symbol::CostlyChoice, "costly choice".into())];
    let symbols = marks.map(|(kind, name)| (Symbol::Mark(kind), name)).into_iter().chain(of_chance);
    let is_used =
        |(symbol, _): &(Symbol, String)| rows.iter().flat_map(|row| &row.pins).any(|pin| pin.symbol == *symbol);
    let has_penalty = rows.iter().any(|row| row.is_lane() && row.series[0].values().any(|value| value < 0.0));
    let players_ink = Ink::Side(source.state().players);
    let mut key = vec![(Swatch::Bonus(players_ink), bonus.title.clone())];
    if has_penalty {
        key.push((Swatch::Penalty(players_ink), "below 0".into()));
    }
    key.push((Swatch::Risk, risk.title.clone()));
    key.extend(symbols.filter(is_used).map(|(symbol, name)| (Swatch::Symbol(symbol), name)));
    key
}

/// The shapes that draw a symbol, `size` pixels across.
pub fn shapes(symbol: Symbol, centre: Pos2, size: f32) -> Vec<Shape> {
    let placed =
        |corners: &[[f32; 2]]| corners.iter().map(|&corner| centre + Vec2::from(corner) * size / 2.0).collect();
    match symbol {
        Symbol::TurningPoint => vec![Shape::Polygon(placed(&circle(1.0)), Ink::Accent, 0.0)],
        Symbol::CostlyChoice => vec![Shape::Polygon(placed(&[[-1.0, -0.8], [1.0, -0.8], [0.0, 1.0]]), Ink::Bad, 1.0)],
        Symbol::Mark(kind) => mark(kind, centre, size),
    }
}

pub fn ink_of(kind: MarkKind) -> Ink {
    match kind {
        MarkKind::Hit | MarkKind::Follower => Ink::Accent,
        MarkKind::Healing => Ink::Good,
        MarkKind::Exit => Ink::Text,
        MarkKind::Arrival | MarkKind::Move | MarkKind::Ruling => Ink::Quiet,
    }
}

/// The shapes that draw a mark, `size` pixels across. The corners below are on a scale from -1 to 1.
fn mark(kind: MarkKind, centre: Pos2, size: f32) -> Vec<Shape> {
    let corners =
        |corners: &[[f32; 2]]| corners.iter().map(|&corner| centre + Vec2::from(corner) * size / 2.0).collect();
    let polygon = |points: &[[f32; 2]], fill| vec![Shape::Polygon(corners(points), ink_of(kind), fill)];
    let strokes = |ends: [[[f32; 2]; 2]; 2]| {
        ends.map(|ends| Shape::Line(corners(&ends), ink_of(kind), Dash::Solid, size / 4.5)).into()
    };
    let diamond = [[0.0, -1.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0]];
    match kind {
        MarkKind::Hit => polygon(&diamond, 1.0),
        MarkKind::Follower => polygon(&diamond, 0.0),
        MarkKind::Healing => strokes([[[-1.0, 0.0], [1.0, 0.0]], [[0.0, -1.0], [0.0, 1.0]]]),
        MarkKind::Exit => strokes([[[-0.85, -0.85], [0.85, 0.85]], [[-0.85, 0.85], [0.85, -0.85]]]),
        MarkKind::Arrival => polygon(&[[-0.6, -0.8], [0.8, 0.0], [-0.6, 0.8]], 1.0),
        MarkKind::Move => polygon(&circle(0.5), 1.0),
        MarkKind::Ruling => polygon(&[[-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [-0.6, 0.6]], 0.0),
    }
}

/// The corners of a polygon that looks like a circle.
fn circle(radius: f32) -> [[f32; 2]; 24] {
    std::array::from_fn(|corner| (Vec2::angled(corner as f32 * std::f32::consts::TAU / 24.0) * radius).into())
}
