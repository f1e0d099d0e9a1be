//! Draws one row. A value holds until it changes, so every line is drawn as a staircase.
//!
//! Each label is tried in a few places, and is left out if none is free. Pointing at its step still shows the text.

use egui::{Align2, Pos2, Rangef, Rect, Vec2, pos2, vec2};

use super::drawing::{BONUS_FILL, CHANCE_FILL, Dash, Drawing, Font, Ink, Label, Measure, RISK_FILL, Shape};
use super::figure::{Pin, Row, RowKind, Series, Symbol};
use super::symbols;
use super::words::RowWords;
use crate::report::marks::MarkKind;

/// Neighbouring runs that together are narrower than this many pixels are merged into one.
const NARROWEST: f32 = 2.0;

/// A stretch of a series over which its value stays the same, or several very narrow stretches that have been merged.
#[derive(Clone, Copy)]
struct Run {
    /// The horizontal range of pixels that the run covers.
    across: Rangef,
    /// The lowest value in the run. It differs from `high` only if stretches were merged.
    low: f64,
    high: f64,
}

/// Adds the shapes and labels of one row to a drawing.
pub struct Painter<'a> {
    drawing: &'a mut Drawing,
    /// The rectangle that the row's graph fills, between its two columns of words.
    area: Rect,
    /// Converts a position on the round axis to a horizontal pixel.
    pixel: &'a dyn Fn(f64) -> f32,
    /// The position on the round axis at which the lines end.
    end: f64,
    /// The smallest font. Its size, which the code calls `em`, is the unit for most lengths.
    small: Font,
    measure: Measure<'a>,
    /// The areas that a label must not cover.
    taken: Vec<Rect>,
    /// The areas that lines run through, which a label avoids if it can.
    lines: Vec<Rect>,
}

/// The smallest of 1, 2, 5, 10, 20… that is at least `least`.
pub fn tidy_step(least: f64) -> f64 {
    let mut steps = (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f64.powi(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}

impl<'a> Painter<'a> {
    pub fn new(
        drawing: &'a mut Drawing,
        area: Rect,
        pixel: &'a dyn Fn(f64) -> f32,
        end: f64,
        small: Font,
        measure: Measure<'a>,
    ) -> Self {
        Self { drawing, area, pixel, end, small, measure, taken: Vec::new(), lines: Vec::new() }
    }

    /// Draws one row, with its words on either side.
    pub fn row(&mut self, row: &Row, words: &RowWords, width: f32) {
        let top = self.area.top();
        if row.is_lane() {
            let (ink, weight) = if row.opens_side { (Ink::Quiet, 0.7) } else { (Ink::Grid, 0.6) };
            self.line(vec![pos2(0.0, top + 0.5), pos2(width, top + 0.5)], ink, Dash::Solid, weight);
        }
        let [left, right] = words.columns(row, self.small);
        for (lines, x, anchor) in [(left, 0.0, Align2::LEFT_TOP), (right, width, Align2::RIGHT_TOP)] {
            let mut y = self.area.center().y - lines.iter().map(|(_, font, _)| font.line_height()).sum::<f32>() / 2.0;
            for (text, font, ink) in lines {
                y = self.write(text, font, ink, (pos2(x, y), anchor)).bottom();
            }
        }
        match row.kind {
            RowKind::Lane { most_bonus, risk } => self.lane(row, most_bonus, risk),
            RowKind::Chance { foes } => self.chance(row, foes),
        }
    }

    /// Draws a lane. A bonus of `most` fills the space above its line, and the risk is scaled from `floor` at the line
    /// to `worst` at the bottom.
    fn lane(&mut self, row: &Row, most: f64, [floor, worst]: [f64; 2]) {
        let [bonus, risk] = &row.series[..] else { return };
        let area = self.area;
        let em = self.small.size;
        let middle = (area.top() + area.height() * 0.56).round();
        let room_above = middle - area.top() - self.small.line_height() - 1.0;
        let room_below = area.bottom() - middle - 2.0;
        // These two give the y of a bonus, and the y of a share of the depth below the line. Anything above 0 is drawn
        // at least 2 pixels from the line, so that it shows.
        let above = |value: f64| middle - if value > 0.0 { (room_above * (value / most) as f32).max(2.0) } else { 0.0 };
        let below = |share: f64| middle + if share > 0.0 { (room_below * share.min(1.0) as f32).max(2.0) } else { 0.0 };
        // Even the least risk is drawn deep enough to hold its label, where the lane has room for that.
        let shallowest = f64::from(((self.small.line_height() + 2.0) / room_below).min(0.8));
        let pieces = self.pieces(bonus);
        let risks = self.pieces(risk).concat();
        let depth = |run: &Run| {
            let share = (run.high - floor) / (worst - floor);
            below(if share > 0.0 { shallowest + (1.0 - shallowest) * share } else { 0.0 })
        };
        self.areas(&risks, middle, depth, Ink::Bad, RISK_FILL);
        // A risk has a faint fill and a dashed outline, so that it is not mistaken for a wound that has been taken.
        let are_joined =
            |run: &Run, next: &Run| run.across.max >= next.across.min && (run.high > floor) == (next.high > floor);
        for runs in risks.chunk_by(are_joined).filter(|runs| runs[0].high > floor) {
            let along = runs.iter().flat_map(|run| [run.across.min, run.across.max].map(|x| pos2(x, depth(run))));
            let [start, end] = [runs[0].across.min, runs[runs.len() - 1].across.max].map(|x| pos2(x, middle));
            self.line([start].into_iter().chain(along).chain([end]).collect(), Ink::Bad, Dash::Dashed, em / 11.0);
        }
        let bonuses = pieces.concat();
        let solid = self.areas(&bonuses, middle, |run| above(run.high), row.ink, BONUS_FILL);
        self.taken.extend(solid);
        let now = self.area.x_range().clamp((self.pixel)(self.end));
        for (index, piece) in pieces.iter().enumerate() {
            let from = piece[0].across.min;
            let to = piece[piece.len() - 1].across.max;
            self.line(vec![pos2(from, middle), pos2(to, middle)], row.ink, Dash::Solid, em / 8.0);
            // The line is dotted while the character is out of play.
            let gap_end = pieces.get(index + 1).map_or(now, |next| next[0].across.min);
            self.line(vec![pos2(to, middle), pos2(gap_end, middle)], Ink::Quiet, Dash::Dotted, em / 12.0);
            // A bonus below 0 is drawn as a dashed line under the middle of the lane.
            for penalty in piece.split(|run| run.low >= 0.0).filter(|runs| !runs.is_empty()) {
                let points = staircase(penalty, |value| below(-value / most));
                self.lines.extend(points.windows(2).map(|ends| Rect::from_two_pos(ends[0], ends[1])));
                self.line(points, row.ink, Dash::Dashed, em / 9.0);
            }
        }
        self.pins(&row.pins, |_| middle, area);
        for run in bonuses.iter().filter(|run| run.high != 0.0 && run.across.span() > 0.3 * em) {
            let at = (pos2(run.across.min + 1.0, above(run.high) - 0.5), Align2::LEFT_BOTTOM);
            self.try_label(&bonus.unit.show(run.high), Font { is_bold: true, ..self.small }, row.ink, &[at], area);
        }
        // Neighbouring risks whose labels would read the same share one label.
        let reads_alike = |run: &Run, next: &Run| {
            run.across.max >= next.across.min && risk.unit.show(run.high) == risk.unit.show(next.high)
        };
        let joined =
            |runs: &[Run]| Run { across: (runs[0].across.min..=runs[runs.len() - 1].across.max).into(), ..runs[0] };
        let labelled = risks.chunk_by(reads_alike).map(joined);
        for run in labelled.filter(|run| run.high > floor && run.across.span() > 2.0 * em) {
            let inside = run.across.shrink(0.3 * em);
            let across = [
                (inside.min, Align2::LEFT_TOP),
                (inside.center(), Align2::CENTER_TOP),
                (inside.max - em, Align2::RIGHT_TOP),
            ];
            let at = across.map(|(x, anchor)| (pos2(x, middle + 1.5), anchor));
            let within = Rect::from_x_y_ranges(run.across, area.y_range());
            // The label gets a background of its own, so that the outline does not strike through it.
            let label = self.try_label(&risk.label(run.high), self.small, Ink::Bad, &at, within);
            if let Some(rect) = label {
                self.drawing.shapes.push(Shape::Areas(vec![rect], Ink::Bad, RISK_FILL));
            }
        }
    }

    /// Draws the win chance. The area between it and 50% is filled in the colour of the side that is ahead.
    fn chance(&mut self, row: &Row, foes: Ink) {
        let area = self.area;
        let em = self.small.size;
        let y = |chance: f64| egui::lerp(area.bottom() - 0.5 * em..=area.top() + 0.5 * em, chance as f32);
        let level = |chance: f64| vec![pos2(area.left(), y(chance)), pos2(area.right(), y(chance))];
        for piece in self.pieces(&row.series[0]) {
            let ahead = self.areas(&piece, y(0.5), |run| y(run.high.max(0.5)), row.ink, CHANCE_FILL);
            let behind = self.areas(&piece, y(0.5), |run| y(run.low.min(0.5)), foes, CHANCE_FILL);
            self.taken.extend(ahead.into_iter().chain(behind));
            for runs in piece.chunk_by(|run, next| (run.high >= 0.5) == (next.high >= 0.5)) {
                let ink = if runs[0].high >= 0.5 { row.ink } else { foes };
                self.line(staircase(runs, y), ink, Dash::Solid, em / 7.0);
            }
        }
        self.line(level(0.5), Ink::Quiet, Dash::Solid, 0.8);
        self.taken.push(Rect::from_x_y_ranges(area.x_range(), y(0.5)..=y(0.5)));
        self.pins(&row.pins, |pin| y(pin.value).clamp(area.top() + 0.8 * em, area.bottom() - 0.8 * em), area);
        let ends = [Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM]
            .map(|anchor| (pos2(area.right() - 2.0, y(0.5) - anchor.y().to_sign()), anchor));
        self.try_label("50%", self.small, Ink::Quiet, &ends, area);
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
            if matches!(pin.symbol, Symbol::Mark(_)) {
                if !is_free(at, radius) {
                    continue;
                }
            } else {
                // A pin on the win chance that would cover another is moved up or down, and joined to its point by a
                // line.
                let places = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0].map(|shift| at + vec2(0.0, shift * 1.7 * em));
                let fits =
                    |place: &Pos2| is_free(*place, 1.65 * em) && within.y_range().shrink(0.7 * em).contains(place.y);
                let Some(place) = places.into_iter().find(fits) else { continue };
                self.line(vec![at, place], Ink::Quiet, Dash::Solid, 1.0);
                at = place;
            }
            self.taken.push(Rect::from_center_size(at, Vec2::splat(2.0 * radius)));
            drawn.push((pin, at));
        }
        for &(pin, at) in &drawn {
            let size = em * if pin.symbol == Symbol::TurningPoint { 1.6 } else { 1.0 };
            self.drawing.shapes.extend(symbols::shapes(pin.symbol, at, size));
            if pin.symbol == Symbol::TurningPoint {
                self.write(&pin.text, Font { is_bold: true, ..self.small }, Ink::Accent, (at, Align2::CENTER_CENTER));
            }
        }
        for (pin, at) in drawn.into_iter().filter(|(pin, _)| !pin.text.is_empty()) {
            let (font, ink) = match pin.symbol {
                Symbol::TurningPoint => continue,
                Symbol::CostlyChoice => (self.small, Ink::Bad),
                Symbol::Mark(kind) => (Font { is_bold: kind == MarkKind::Exit, ..self.small }, symbols::ink_of(kind)),
            };
            let mut places = around(at, 0.55 * em).to_vec();
            if pin.symbol == Symbol::CostlyChoice {
                // The win chance is filled on only one side of 50%, so there may be room at the row's top or bottom.
                for edge in [within.top() + 2.0, within.bottom() - 2.0] {
                    places.extend(
                        around(pos2(at.x, edge), 0.55 * em).map(|(place, anchor)| (pos2(place.x, edge), anchor)),
                    );
                }
            }
            let label = self.try_label(&pin.text, font, ink, &places, within);
            // A label that is far above or below its pin is joined to it by a line.
            if let Some(label) = label.filter(|label| (label.center().y - at.y).abs() > 1.2 * em) {
                let start = at + vec2(0.0, 0.5 * em * (label.center().y - at.y).signum());
                let corner = pos2(at.x, label.center().y);
                self.line(vec![start, corner, label.expand(1.0).clamp(corner)], ink, Dash::Solid, 1.0);
            }
        }
    }

    /// Splits the visible part of a series at its gaps. Each piece is a list of runs.
    fn pieces(&self, series: &Series) -> Vec<Vec<Run>> {
        let mut pieces = vec![Vec::<Run>::new()];
        let visible = self.area.x_range();
        for (index, point) in series.points.iter().enumerate() {
            let [from, to] = [point.x, series.points.get(index + 1).map_or(self.end, |next| next.x)].map(self.pixel);
            let (Some(value), Some(piece)) = (point.value, pieces.last_mut()) else {
                pieces.push(Vec::new());
                continue;
            };
            let across = Rangef::new(visible.clamp(from), visible.clamp(to));
            match piece.last_mut() {
                _ if to < visible.min || from > visible.max => {}
                Some(last) if (last.low == value && last.high == value) || across.max - last.across.min < NARROWEST => {
                    last.across.max = across.max;
                    last.low = last.low.min(value);
                    last.high = last.high.max(value);
                }
                _ => piece.push(Run { across, low: value, high: value }),
            }
        }
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    /// Fills a rectangle for each run, from the height `base` to the height that `edge` gives. Returns the rectangles.
    fn areas(&mut self, runs: &[Run], base: f32, edge: impl Fn(&Run) -> f32, ink: Ink, fill: f32) -> Vec<Rect> {
        let area =
            |run: &Run| Rect::from_two_pos(pos2(run.across.min.round(), base), pos2(run.across.max.round(), edge(run)));
        let areas: Vec<Rect> = runs.iter().map(area).filter(|area| area.area() > 0.0).collect();
        if !areas.is_empty() {
            self.drawing.shapes.push(Shape::Areas(areas.clone(), ink, fill));
        }
        areas
    }

    /// Draws a line, unless it has no length.
    fn line(&mut self, points: Vec<Pos2>, ink: Ink, dash: Dash, width: f32) {
        if points.iter().any(|&point| point != points[0]) {
            self.drawing.shapes.push(Shape::Line(points, ink, dash, width));
        }
    }

    /// Writes a label, and returns its rectangle, which later labels will keep clear of.
    fn write(&mut self, text: &str, font: Font, ink: Ink, at: (Pos2, Align2)) -> Rect {
        let label = Label::new(text, font, ink, at, self.measure);
        let rect = label.rect;
        self.drawing.labels.push(label);
        self.taken.push(rect);
        rect
    }

    /// Writes a label in the first of `places` that is free and lies over no line or, failing that, in the first that
    /// is free. Returns the label's rectangle, or `None` if it found no place.
    fn try_label(&mut self, text: &str, font: Font, ink: Ink, places: &[(Pos2, Align2)], within: Rect) -> Option<Rect> {
        let size = vec2((self.measure)(text, font), font.line_height());
        let is_clear = |(at, anchor): (Pos2, Align2), obstacles: &[Rect]| {
            let rect = anchor.anchor_size(at, size);
            within.contains_rect(rect) && !obstacles.iter().any(|other| other.intersects(rect.expand2(vec2(0.3, -0.1))))
        };
        let free: Vec<_> = places.iter().copied().filter(|&place| is_clear(place, &self.taken)).collect();
        // As a fallback a label may cross a line. It may not do so if it is level with its point, since that line would
        // run through all of it.
        let crossed = free.iter().find(|(_, anchor)| anchor.y() != egui::Align::Center);
        let &place = free.iter().find(|&&place| is_clear(place, &self.lines)).or(crossed)?;
        let rect = self.write(text, font, ink, place);
        self.taken.push(rect.expand2(vec2(0.3 * font.size, 0.0)));
        Some(rect)
    }
}

/// The places for a label beside a point, the best first.
fn around(at: Pos2, gap: f32) -> [(Pos2, Align2); 6] {
    use Align2 as A;
    [A::LEFT_TOP, A::LEFT_BOTTOM, A::RIGHT_TOP, A::RIGHT_BOTTOM, A::LEFT_CENTER, A::RIGHT_CENTER]
        .map(|anchor| (at - anchor.to_sign() * vec2(gap + 1.0, 2.0), anchor))
}

/// The corners of the line that follows these runs. `y` gives the height at which a value is drawn.
fn staircase(runs: &[Run], y: impl Fn(f64) -> f32) -> Vec<Pos2> {
    let corners = |run: &Run| {
        let [low, high] = [run.low, run.high].map(&y);
        [pos2(run.across.min, low), pos2(run.across.min, high), pos2(run.across.max, high)]
    };
    let mut points: Vec<Pos2> = runs.iter().flat_map(corners).collect();
    points.dedup();
    points
}
