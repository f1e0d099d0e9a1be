//! Fitting a figure to a size: the round axis, the names beside it, the key, and the height of each row.

use std::ops::RangeInclusive;

use egui::{Align2, Rangef, Rect, pos2, vec2};

use super::drawing::{Drawing, Font, Ink, Label, Measure, Shape, wrapped};
use super::figure::{Figure, GraphKind, Row, Swatch};
use super::paint::{self, Painter};
use crate::words::capitalised;

// Lengths, in units of the text's size.
const ROUNDS_HEIGHT: f32 = 2.0;
const LANE_HEIGHT: [f32; 2] = [3.5, 7.0];
const AXES_HEIGHT: [f32; 2] = [7.0, 17.0];
/// The least and the greatest height of the graph of the win chance, where it is the last row.
const FOOT_HEIGHT: [f32; 2] = [5.8, 7.5];
const KEY_LINE: f32 = 1.55;
const SWATCH: f32 = 2.0;
/// The share of the width that the names may take before they wrap.
const NAMES_SHARE: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: f32,
    /// The height to aim for. The rows grow and shrink towards it, within limits.
    pub height: f32,
    /// The size of the smallest text, which all lengths follow.
    pub text: f32,
    /// Whether a folded lane can be clicked, in which case its label says so.
    pub is_interactive: bool,
}

pub struct Layout {
    pub figure: Figure,
    pub size: Size,
    /// The horizontal range of pixels over which the figure's span is drawn.
    pub across: Rangef,
    /// The vertical range of pixels that each row takes.
    pub rows: Vec<Rangef>,
    pub height: f32,
    /// Each row's title, in lines.
    titles: Vec<Vec<String>>,
    key: Drawing,
    key_range: Rangef,
}

impl Layout {
    pub fn new(figure: Figure, size: Size, measure: Measure<'_>) -> Self {
        let em = size.text;
        let [small, bold] = fonts(size);
        let widest = |row: &Row| match row.is_lane() {
            true => measure(&row.title, bold).max(measure(&row.note, small)),
            false => paint::ticks(row, f32::MAX, em).iter().map(|(_, tick)| measure(tick, small)).fold(0.0, f32::max),
        };
        let names =
            figure.rows.iter().map(widest).fold(4.0 * em, f32::max).min((size.width * NAMES_SHARE).max(6.5 * em));
        let across = Rangef::new(names + em, (size.width - em * 0.9).max(names + 2.0 * em));
        // A graph's title stands over it, and a lane's beside it.
        let title =
            |row: &Row| wrapped(&row.title, bold, if row.is_lane() { names } else { size.width - 6.0 * em }, measure);
        let titles: Vec<Vec<String>> = figure.rows.iter().map(title).collect();
        let (mut key, key_height) = key(&figure, size, measure);
        let has_foot = figure.rows.len() > 1 && figure.rows.last().is_some_and(|row| !row.is_lane() && row.opens_side);
        let limits = |(index, (row, title)): (usize, (&Row, &Vec<String>))| {
            let words = title.len() as f32 * bold.line_height();
            let is_foot = has_foot && index + 1 == figure.rows.len();
            let note = if row.note.is_empty() && !matches!(row.kind, GraphKind::Count { .. }) {
                0.0
            } else {
                small.line_height()
            };
            match row.is_lane() {
                true => LANE_HEIGHT.map(|height| (height * em).max(words + note + 0.4 * em)),
                false => if is_foot { FOOT_HEIGHT } else { AXES_HEIGHT }.map(|height| (height - 1.0) * em + words),
            }
        };
        let limits: Vec<[f32; 2]> = figure.rows.iter().zip(&titles).enumerate().map(limits).collect();
        let [least, most] = [0, 1].map(|end| limits.iter().map(|limits| limits[end]).sum::<f32>());
        let growth =
            ((size.height - ROUNDS_HEIGHT * em - key_height - least) / (most - least).max(1.0)).clamp(0.0, 1.0);
        // The key comes first, unless the win chance is drawn above lanes. Then the key goes between the two.
        let key_place = figure.rows.iter().position(Row::is_lane).unwrap_or(0);
        let mut y = ROUNDS_HEIGHT * em;
        let mut rows = Vec::new();
        let mut key_range = Rangef::point(0.0);
        for (index, [least, most]) in limits.into_iter().enumerate() {
            if index == key_place {
                key_range =
                    Rangef::new(if index == 0 { 0.0 } else { y }, if index == 0 { 0.0 } else { y } + key_height);
                y += key_height;
            }
            rows.push(Rangef::new(y, (y + least + (most - least) * growth).floor()));
            y = rows[index].max;
        }
        shift(&mut key, key_range.min);
        Self { figure, size, across, rows, height: y, titles, key, key_range }
    }

    pub fn pixel(&self, x: f64) -> f32 {
        let (from, to) = self.figure.span.clone().into_inner();
        self.across.min + self.across.span() * ((x - from) / (to - from)) as f32
    }

    pub fn round(&self, pixel: f32) -> f64 {
        let (from, to) = self.figure.span.clone().into_inner();
        from + (to - from) * f64::from((pixel - self.across.min) / self.across.span())
    }

    /// The heights between which rows may scroll. What is above and below them stays in sight.
    pub fn scrolling(&self) -> Rangef {
        let mut lanes =
            self.figure.rows.iter().zip(&self.rows).filter(|(row, _)| row.is_lane()).map(|(_, place)| place);
        match (lanes.next(), self.rows.first()) {
            (Some(first), _) => Rangef::new(first.min, lanes.next_back().unwrap_or(first).max),
            (None, first) => Rangef::new(first.map_or(self.height, |first| first.min), self.height),
        }
    }

    /// Draws the part of the figure that lies between these heights.
    pub fn draw(&self, within: Rangef, measure: Measure<'_>) -> Drawing {
        let is_in = |place: &Rangef| place.min < within.max && place.max > within.min;
        let mut drawing = if is_in(&self.key_range) { self.key.clone() } else { Drawing::default() };
        let bands = self.bands(measure);
        let top = self.rows.first().map_or(0.0, |first| first.min);
        if within.min < top {
            drawing.labels.extend(bands.iter().filter_map(|(_, _, label)| label.clone()));
        }
        for (index, row) in self.figure.rows.iter().enumerate().filter(|(index, _)| is_in(&self.rows[*index])) {
            let shaded = bands.iter().filter(|(_, is_shaded, _)| *is_shaded);
            let shaded = shaded.map(|(band, ..)| Rect::from_x_y_ranges(*band, self.rows[index])).collect();
            drawing.shapes.push(Shape::Areas(shaded, Ink::Text, 0.035));
            let area = Rect::from_x_y_ranges(self.across, self.rows[index]);
            let pixel = |x| self.pixel(x);
            let mut painter = Painter::new(&mut drawing, area, &pixel, self.figure.end, fonts(self.size), measure);
            painter.row(row, &self.titles[index], self.size.is_interactive);
        }
        drawing
    }

    /// The background bands: one for each round, or for several where rounds are narrow. Each has its place, whether it
    /// is shaded, and its label.
    fn bands(&self, measure: Measure<'_>) -> Vec<(Rangef, bool, Option<Label>)> {
        let ([small, _], span): (_, &RangeInclusive<f64>) = (fonts(self.size), &self.figure.span);
        let word = capitalised(self.figure.round_word);
        let each = self.pixel(1.0) - self.pixel(0.0);
        let last = span.end().ceil() as u32;
        let has_words = measure(&format!("{word} {last}"), small) + small.size < each;
        let rounds = paint::round_step(f64::from((measure(&last.to_string(), small) + small.size) / each)) as u32;
        let y = self.rows.first().map_or(0.0, |first| first.min) - 0.9 * small.size;
        let band = |first: u32| {
            let edges = [first, first + rounds].map(|round| self.across.clamp(self.pixel(round.into())));
            let text = if has_words { format!("{word} {}", first + 1) } else { (first + 1).to_string() };
            let middle = edges[0].midpoint(edges[1]);
            let at = if rounds == 1 {
                (pos2(middle, y), Align2::CENTER_CENTER)
            } else {
                (pos2(edges[0], y), Align2::LEFT_CENTER)
            };
            let label = Label::new(&text, small, Ink::Quiet, at, measure);
            let fits = label.rect.width() < edges[1] - edges[0] && (rounds == 1 || f64::from(first) >= *span.start());
            (Rangef::new(edges[0], edges[1]), (first / rounds).is_multiple_of(2), fits.then_some(label))
        };
        let mut bands: Vec<_> =
            (*span.start() as u32 / rounds * rounds..last).step_by(rounds as usize).map(band).collect();
        if !has_words {
            let label = Label::new(
                &word,
                small,
                Ink::Quiet,
                (pos2(self.across.min - 0.6 * small.size, y), Align2::RIGHT_CENTER),
                measure,
            );
            bands.push((Rangef::point(0.0), false, Some(label)));
        }
        bands
    }
}

fn fonts(size: Size) -> [Font; 2] {
    [Font { size: size.text, is_bold: false }, Font { size: size.text * 1.15, is_bold: true }]
}

/// The key, in as many lines as it takes, and its height.
fn key(figure: &Figure, size: Size, measure: Measure<'_>) -> (Drawing, f32) {
    let em = size.text;
    let [small, _] = fonts(size);
    let mut drawing = Drawing::default();
    let mut at = pos2(0.0, KEY_LINE * em / 2.0 + 0.2 * em);
    for (swatch, text) in &figure.key {
        let room = if matches!(swatch, Swatch::Line(..)) { SWATCH * em } else { 1.3 * em };
        for (index, line) in wrapped(text, small, size.width - room, measure).iter().enumerate() {
            if index > 0 || (at.x > 0.0 && at.x + room + measure(line, small) > size.width) {
                at = pos2(0.0, at.y + KEY_LINE * em);
            }
            let centre = at + vec2((room - 0.4 * em) / 2.0, 0.0);
            match *swatch {
                _ if index > 0 => {}
                Swatch::Area(ink, fill) => drawing.shapes.push(Shape::Areas(
                    vec![Rect::from_center_size(centre, vec2(0.85, 0.85) * em)],
                    ink,
                    fill,
                )),
                Swatch::Line(ink, dash) => {
                    drawing.shapes.push(Shape::Line(vec![at, at + vec2(room - 0.4 * em, 0.0)], ink, dash, em / 6.0))
                }
                Swatch::Symbol(kind) => drawing.shapes.extend(paint::symbol(kind, centre, em * 0.85)),
            }
            let ink = if let Swatch::Line(ink, _) = *swatch { ink } else { Ink::Quiet };
            let label = Label::new(line, small, ink, (at + vec2(room, 0.0), Align2::LEFT_CENTER), measure);
            at.x = label.rect.right() + 1.3 * em;
            drawing.labels.push(label);
        }
    }
    (drawing, (at.y + KEY_LINE * em / 2.0 + 0.2 * em).ceil())
}

fn shift(drawing: &mut Drawing, down: f32) {
    let by = vec2(0.0, down);
    drawing.labels.iter_mut().for_each(|label| label.rect = label.rect.translate(by));
    for shape in &mut drawing.shapes {
        match shape {
            Shape::Areas(rects, ..) => rects.iter_mut().for_each(|rect| *rect = rect.translate(by)),
            Shape::Line(points, ..) | Shape::Polygon(points, ..) => points.iter_mut().for_each(|point| *point += by),
        }
    }
}
