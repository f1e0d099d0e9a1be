//! Drawing one row. Values hold until they change, so every line is drawn in steps.
//!
//! Each label is tried in a few places, and is left out if none is free. Pointing at its step still shows the text.

use egui::{Align2, Pos2, Rangef, Rect, Vec2, pos2, vec2};

use super::drawing::{BONUS_FILL, COUNT_FILL, Dash, Drawing, Font, Ink, Label, Measure, RISK_FILL, SHARE_FILL, Shape};
use super::figure::{GraphKind, Pin, Row, Series, Symbol};
use crate::report::gauges::Unit;
use crate::report::marks::MarkKind;

/// Steps narrower than this many pixels are drawn together, as their lowest and highest value.
const NARROWEST: f32 = 2.0;

/// A stretch of a series, in pixels.
#[derive(Clone, Copy)]
struct Run {
    across: Rangef,
    /// The lowest and the highest value in the run. They differ only where steps were drawn together.
    values: [f64; 2],
}

pub struct Painter<'a> {
    drawing: &'a mut Drawing,
    /// The row's part of the round axis.
    area: Rect,
    pixel: &'a dyn Fn(f64) -> f32,
    end: f64,
    small: Font,
    bold: Font,
    measure: Measure<'a>,
    /// The areas that a label must not cover.
    taken: Vec<Rect>,
    /// The areas that lines run through, which a label avoids if it can.
    lines: Vec<Rect>,
}

/// The least of 1, 2, 5, 10, 20… that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let mut steps = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}

/// The levels to name on a row's axis, if it has `height` for them.
pub fn ticks(row: &Row, height: f32, em: f32) -> Vec<(f64, String)> {
    let (GraphKind::Axes { range: [low, high], .. }, Some(Series { unit, .. })) = (&row.kind, row.series.first())
    else {
        return Vec::new();
    };
    let least = (high - low) / f64::from(height / (1.25 * em)).min(8.0);
    let step = match unit {
        Unit::Chance => {
            if least > 0.125 {
                0.5
            } else {
                0.25
            }
        }
        _ => round_step(least),
    };
    let levels = ((low / step).ceil() as i64..=(high / step + 1e-9).floor() as i64).map(|index| index as f64 * step);
    levels.map(|level| (level, unit.show(level))).filter(|(_, name)| !name.is_empty()).collect()
}

fn ink_of(kind: MarkKind) -> Ink {
    match kind {
        MarkKind::Hit | MarkKind::Follower => Ink::Accent,
        MarkKind::Healing => Ink::Good,
        MarkKind::Exit => Ink::Text,
        MarkKind::Arrival | MarkKind::Move | MarkKind::Ruling => Ink::Quiet,
    }
}

/// Each kind of mark has a shape of its own, `size` across.
pub fn symbol(kind: MarkKind, centre: Pos2, size: f32) -> Vec<Shape> {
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

fn circle(radius: f32) -> [[f32; 2]; 24] {
    std::array::from_fn(|corner| (Vec2::angled(corner as f32 * std::f32::consts::TAU / 24.0) * radius).into())
}

impl<'a> Painter<'a> {
    pub fn new(
        drawing: &'a mut Drawing,
        area: Rect,
        pixel: &'a dyn Fn(f64) -> f32,
        end: f64,
        [small, bold]: [Font; 2],
        measure: Measure<'a>,
    ) -> Self {
        Self { drawing, area, pixel, end, small, bold, measure, taken: Vec::new(), lines: Vec::new() }
    }

    /// Draws one row. `title` is the row's title, broken into lines. A folded lane says how to open it only if the
    /// figure `is_interactive`.
    pub fn row(&mut self, row: &Row, title: &[String], is_interactive: bool) {
        let top = self.area.top();
        let words = title.len() as f32 * self.bold.line_height();
        if row.is_lane() || row.opens_side {
            let (ink, width) = if row.opens_side { (Ink::Quiet, 0.7) } else { (Ink::Grid, 0.6) };
            self.line(vec![pos2(0.0, top + 0.5), pos2(self.area.right(), top + 0.5)], ink, Dash::Solid, width);
        }
        let note = match row.kind {
            GraphKind::Count { is_open, .. } if is_interactive => {
                if is_open {
                    "fold ▲"
                } else {
                    "open ▼"
                }
            }
            _ => &row.note,
        };
        let mut at = pos2(0.0, top + 0.35 * self.small.size);
        if row.is_lane() {
            at.y = self.area.center().y - (words + if note.is_empty() { 0.0 } else { self.small.line_height() }) / 2.0;
        }
        for line in title {
            at = self.write(line, self.bold, row.ink, (at, Align2::LEFT_TOP)).left_bottom();
        }
        match &row.kind {
            _ if note.is_empty() => {}
            GraphKind::Axes { .. } => {
                _ = self.write(note, self.bold, Ink::Accent, (pos2(self.area.right(), at.y), Align2::RIGHT_BOTTOM))
            }
            _ => _ = self.write(note, self.small, Ink::Quiet, (at, Align2::LEFT_TOP)),
        }
        match &row.kind {
            GraphKind::Lane { bonus, risk } => self.lane(row, *bonus, *risk),
            GraphKind::Count { most, .. } => self.count(&row.series[0], *most),
            GraphKind::Axes { range, limits } => self.axes(row, at.y, *range, limits),
        }
    }

    fn lane(&mut self, row: &Row, [_, most]: [f64; 2], [floor, worst]: [f64; 2]) {
        let [bonus, share, risk] = &row.series[..] else { return };
        let area = self.area;
        let em = self.small.size;
        let middle = (area.top() + area.height() * 0.6).round();
        let up = middle - area.top() - self.small.line_height() - 1.0;
        let down = area.bottom() - middle - 2.0;
        let above = |value: f64| middle - if value > 0.0 { (up * (value / most) as f32).max(2.0) } else { 0.0 };
        let below = |share: f64| middle + if share > 0.0 { (down * share.min(1.0) as f32).max(2.0) } else { 0.0 };
        let pieces = self.pieces(bonus);
        let risks = self.pieces(risk).concat();
        let depth = |run: &Run| below((run.values[1] - floor) / (worst - floor));
        self.areas(&risks, middle, depth, Ink::Bad, RISK_FILL);
        let bonuses = pieces.concat();
        let solid = self.areas(&bonuses, middle, |run| above(run.values[1]), row.ink, BONUS_FILL);
        self.taken.extend(solid);
        // Wounds can take the bonus below what the followers give, and the share is then only as high as the bonus.
        let mut shares = Vec::new();
        for share in self.pieces(share).concat().into_iter().filter(|share| share.values[1] > 0.0) {
            let during = bonuses[bonuses.partition_point(|run| run.across.max <= share.across.min)..]
                .iter()
                .take_while(|run| run.across.min < share.across.max);
            shares.extend(during.map(|run| Run {
                across: run.across.intersection(share.across),
                values: [run.values[1].min(share.values[1]); 2],
            }));
        }
        self.areas(&shares, middle, |run| above(run.values[1]), row.ink, SHARE_FILL);
        let now = self.area.x_range().clamp((self.pixel)(self.end));
        for (index, piece) in pieces.iter().enumerate() {
            let from = piece[0].across.min;
            let to = piece[piece.len() - 1].across.max;
            self.line(vec![pos2(from, middle), pos2(to, middle)], row.ink, Dash::Solid, em / 8.0);
            let back = pieces.get(index + 1).map_or(now, |next| next[0].across.min);
            self.line(vec![pos2(to, middle), pos2(back, middle)], Ink::Quiet, Dash::Dotted, em / 12.0);
            // A penalty is a dashed line under the lane's own.
            for penalty in piece.split(|run| run.values[0] >= 0.0).filter(|runs| !runs.is_empty()) {
                let points = steps(penalty, |value| below(-value / most));
                self.lines.extend(points.windows(2).map(|ends| Rect::from_two_pos(ends[0], ends[1])));
                self.line(points, row.ink, Dash::Dashed, em / 9.0);
            }
        }
        self.pins(&row.pins, |_| middle, area);
        for run in bonuses.iter().filter(|run| run.values[1] != 0.0 && run.across.span() > 0.3 * em) {
            let at = (pos2(run.across.min + 1.0, above(run.values[1]) - 0.5), Align2::LEFT_BOTTOM);
            self.try_label(&bonus.unit.show(run.values[1]), Font { is_bold: true, ..self.small }, row.ink, &[at], area);
        }
        // Neighbouring risks whose labels would read the same share one label.
        let reads_alike = |one: &Run, next: &Run| {
            one.across.max >= next.across.min && risk.unit.show(one.values[1]) == risk.unit.show(next.values[1])
        };
        let joined =
            |runs: &[Run]| Run { across: (runs[0].across.min..=runs[runs.len() - 1].across.max).into(), ..runs[0] };
        let labelled = risks.chunk_by(reads_alike).map(joined);
        for run in labelled.filter(|run| run.values[1] > floor && run.across.span() > 2.0 * em) {
            let inside = run.across.shrink(0.25 * em);
            let across = [
                (inside.min, Align2::LEFT_TOP),
                (inside.center(), Align2::CENTER_TOP),
                (inside.max - em, Align2::RIGHT_TOP),
            ];
            // The lower positions are used when a penalty's line runs through the upper ones.
            let heights = [middle + 1.0, area.bottom() - self.small.line_height() - 1.0];
            let at = heights.map(|y| across.map(|(x, anchor)| (pos2(x, y.max(middle + 1.0)), anchor))).concat();
            self.try_label(
                &risk.unit.show(run.values[1]),
                self.small,
                Ink::Text,
                &at,
                Rect::from_x_y_ranges(run.across, area.y_range()),
            );
        }
    }

    fn count(&mut self, standing: &Series, most: f64) {
        let area = self.area;
        let runs = self.pieces(standing).concat();
        let foot = area.bottom() - 3.0;
        let room = area.height() - self.small.line_height() - 5.0;
        let top = |run: &Run| foot - room * (run.values[1] / most) as f32;
        let bars = self.areas(&runs, foot, top, standing.ink, COUNT_FILL);
        self.taken.extend(bars);
        // The first and the last count matter most, so they are labelled first.
        let ends = [0, runs.len().saturating_sub(1)].into_iter().take(runs.len());
        for index in ends.chain(1..runs.len().saturating_sub(1)) {
            let run = &runs[index];
            let at = pos2(runs[index].across.min + 2.0, top(&runs[index]) - 0.5);
            let text = match run.values[1] {
                0.0 if index == 0 => continue,
                0.0 => "none".into(),
                count if runs[..index].iter().all(|run| run.values[1] == 0.0) => format!("{count} standing"),
                count => count.to_string(),
            };
            self.try_label(
                &text,
                self.small,
                standing.ink,
                &[(at, Align2::LEFT_BOTTOM), (at, Align2::RIGHT_BOTTOM)],
                area,
            );
        }
    }

    fn axes(&mut self, row: &Row, top: f32, [low, high]: [f64; 2], limits: &[(f64, &str)]) {
        let area = self.area.with_min_y(top);
        let em = self.small.size;
        let head = area.top() + 0.9 * em;
        let foot = area.bottom() - 0.9 * em;
        let y =
            |value: f64| foot - (foot - head) * if high > low { ((value - low) / (high - low)) as f32 } else { 0.5 };
        let level = |value: f64| vec![pos2(area.left(), y(value)), pos2(area.right(), y(value))];
        for (value, name) in ticks(row, foot - head, em) {
            self.line(level(value), Ink::Grid, Dash::Solid, 0.8);
            self.write(&name, self.small, Ink::Quiet, (pos2(area.left() - 0.5 * em, y(value)), Align2::RIGHT_CENTER));
        }
        limits.iter().for_each(|&(value, _)| self.line(level(value), Ink::Quiet, Dash::Solid, 0.8));
        let mut ends = Vec::new();
        let is_pair = row.series.iter().any(|series| series.dash == Dash::Dashed);
        for series in &row.series {
            // Two lines that run together are set a hair apart, so that neither hides the other.
            let nudge = em * if is_pair { [-0.11, 0.11, 0.0][series.dash as usize] } else { 0.0 };
            let width = em / if series.dash == Dash::Dotted { 9.0 } else { 5.5 };
            for piece in self.pieces(series) {
                let points: Vec<Pos2> = steps(&piece, y).into_iter().map(|point| point + Vec2::splat(nudge)).collect();
                self.lines.extend(points.windows(2).map(|ends| Rect::from_two_pos(ends[0], ends[1]).expand(1.0)));
                ends.extend(points.last().map(|&end| (end, series)));
                self.line(points, series.ink, series.dash, width);
            }
        }
        self.pins(&row.pins, |pin| y(pin.value), area);
        for &(value, name) in limits {
            let [left, right] = [area.left() + 3.0, area.right() - 3.0].map(|x| pos2(x, y(value) - 1.0));
            let places =
                [(left, Align2::LEFT_BOTTOM), (right, Align2::RIGHT_BOTTOM), (left + vec2(0.0, 3.0), Align2::LEFT_TOP)];
            self.try_label(name, self.small, Ink::Quiet, &places, area);
        }
        // The key names the lines too, so a name is left out here if it would cover a line.
        self.taken.append(&mut self.lines);
        let is_named = |series: &Series| is_pair && series.dash != Dash::Dotted && series.unit != Unit::Chance;
        for (end, series) in ends.into_iter().filter(|(_, series)| is_named(series)) {
            self.try_label(
                &series.name,
                Font { is_bold: true, ..self.small },
                series.ink,
                &around(end, 0.4 * em),
                area,
            );
        }
    }

    /// Draws the pins' symbols first, so that no label covers one, and then their labels, the most important first.
    fn pins(&mut self, pins: &[Pin], y: impl Fn(&Pin) -> f32, within: Rect) {
        let em = self.small.size;
        let mut drawn = Vec::<(&Pin, Pos2)>::new();
        let mut pins: Vec<&Pin> = pins.iter().filter(|pin| self.area.x_range().contains((self.pixel)(pin.x))).collect();
        pins.sort_by_key(|pin| pin.symbol);
        for pin in pins {
            let mut at = pos2((self.pixel)(pin.x), y(pin));
            let radius = em * if pin.symbol == Symbol::TurningPoint { 0.8 } else { 0.5 };
            let is_free = |at: Pos2, room: f32| drawn.iter().all(|(_, other)| other.distance(at) >= room);
            match pin.symbol {
                Symbol::Mark(kind) if is_free(at, radius) => self.drawing.shapes.extend(symbol(kind, at, 2.0 * radius)),
                Symbol::Mark(_) => continue,
                Symbol::TurningPoint => {
                    // A turning point that would cover another pin moves up or down, on a stalk.
                    let places =
                        [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0].map(|shift| at + vec2(0.0, shift * 2.1 * radius));
                    let fits = |place: &Pos2| {
                        is_free(*place, 2.05 * radius) && within.y_range().shrink(radius * 0.9).contains(place.y)
                    };
                    let Some(place) = places.into_iter().find(fits) else { continue };
                    self.line(vec![std::mem::replace(&mut at, place), place], Ink::Accent, Dash::Solid, 1.0);
                }
            }
            self.taken.push(Rect::from_center_size(at, Vec2::splat(2.0 * radius)));
            drawn.push((pin, at));
        }
        for (pin, at) in drawn {
            match pin.symbol {
                Symbol::Mark(kind) => {
                    let font = Font { is_bold: kind == MarkKind::Exit, ..self.small };
                    self.try_label(&pin.text, font, ink_of(kind), &around(at, 0.55 * em), within);
                }
                Symbol::TurningPoint => {
                    let ring = circle(0.8 * em).map(|corner| at + Vec2::from(corner));
                    self.drawing.shapes.push(Shape::Polygon(ring.into(), Ink::Accent, 0.0));
                    self.write(
                        &pin.text,
                        Font { is_bold: true, ..self.small },
                        Ink::Accent,
                        (at, Align2::CENTER_CENTER),
                    );
                }
            }
        }
    }

    /// The unbroken pieces of a series that are in sight.
    fn pieces(&self, series: &Series) -> Vec<Vec<Run>> {
        let mut pieces = vec![Vec::<Run>::new()];
        let sight = self.area.x_range();
        for (index, point) in series.points.iter().enumerate() {
            let [from, to] = [point.x, series.points.get(index + 1).map_or(self.end, |next| next.x)].map(self.pixel);
            let (Some(value), Some(piece)) = (point.value, pieces.last_mut()) else {
                pieces.push(Vec::new());
                continue;
            };
            let across = Rangef::new(sight.clamp(from), sight.clamp(to));
            match piece.last_mut() {
                _ if to < sight.min || from > sight.max => {}
                Some(last) if last.values == [value; 2] || across.max - last.across.min < NARROWEST => {
                    (last.across.max, last.values) =
                        (across.max, [last.values[0].min(value), last.values[1].max(value)]);
                }
                _ => piece.push(Run { across, values: [value; 2] }),
            }
        }
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    /// Fills from `base` to each run's `edge`, and gives what it filled.
    fn areas(&mut self, runs: &[Run], base: f32, edge: impl Fn(&Run) -> f32, ink: Ink, fill: f32) -> Vec<Rect> {
        let area =
            |run: &Run| Rect::from_two_pos(pos2(run.across.min.round(), base), pos2(run.across.max.round(), edge(run)));
        let areas: Vec<Rect> = runs.iter().map(area).filter(|area| area.area() > 0.0).collect();
        self.drawing.shapes.extend((!areas.is_empty()).then(|| Shape::Areas(areas.clone(), ink, fill)));
        areas
    }

    fn line(&mut self, points: Vec<Pos2>, ink: Ink, dash: Dash, width: f32) {
        if points.iter().any(|&point| point != points[0]) {
            self.drawing.shapes.push(Shape::Line(points, ink, dash, width));
        }
    }

    fn write(&mut self, text: &str, font: Font, ink: Ink, at: (Pos2, Align2)) -> Rect {
        let label = self.drawing.labels.push_mut(Label::new(text, font, ink, at, self.measure));
        *self.taken.push_mut(label.rect)
    }

    /// Writes in the first of `places` that is free and lies over no line or, failing that, the first that is free.
    fn try_label(&mut self, text: &str, font: Font, ink: Ink, places: &[(Pos2, Align2)], within: Rect) {
        let size = vec2((self.measure)(text, font), font.line_height());
        let is_clear = |(at, anchor): (Pos2, Align2), of: &[Rect]| {
            let rect = anchor.anchor_size(at, size);
            within.contains_rect(rect) && !of.iter().any(|other| other.intersects(rect.expand2(vec2(0.3, -0.1))))
        };
        let free: Vec<_> = places.iter().copied().filter(|&place| is_clear(place, &self.taken)).collect();
        // As a fallback a label may cross a line, unless it is level with its point, whose own line would run through
        // it.
        let crossed = free.iter().find(|(_, anchor)| anchor.y() != egui::Align::Center);
        if let Some(&place) = free.iter().find(|&&place| is_clear(place, &self.lines)).or(crossed) {
            let rect = self.write(text, font, ink, place);
            self.taken.push(rect.expand2(vec2(0.3 * font.size, 0.0)));
        }
    }
}

/// The places for a label beside a point, the best first.
fn around(at: Pos2, gap: f32) -> [(Pos2, Align2); 6] {
    use Align2 as A;
    [A::LEFT_TOP, A::LEFT_BOTTOM, A::RIGHT_TOP, A::RIGHT_BOTTOM, A::LEFT_CENTER, A::RIGHT_CENTER]
        .map(|anchor| (at - anchor.to_sign() * vec2(gap + 1.0, 2.0), anchor))
}

/// The corners of a stepped line.
fn steps(runs: &[Run], y: impl Fn(f64) -> f32) -> Vec<Pos2> {
    let corners = |run: &Run| {
        let [low, high] = run.values.map(&y);
        [pos2(run.across.min, low), pos2(run.across.min, high), pos2(run.across.max, high)]
    };
    let mut points: Vec<Pos2> = runs.iter().flat_map(corners).collect();
    points.dedup();
    points
}
