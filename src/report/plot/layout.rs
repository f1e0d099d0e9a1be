//! Fitting a figure to a size: the round axis, the names beside it, the key, and the height of each row.

use egui::{Align2, Rangef, Rect, pos2, vec2};

use super::drawing::{BONUS_FILL, Dash, Drawing, Font, Ink, Label, Measure, Shape, wrapped};
use super::figure::{Figure, Row, Swatch};
use super::paint::{self, Painter};
use super::symbols;
use super::words::{RowWords, title_font};
use crate::words::capitalised;

// These lengths are in units of the text's size, which the code calls `em`. Each pair is a least and a greatest length.

/// The height of the line of round numbers.
const ROUNDS_HEIGHT: f32 = 2.0;
const LANE_HEIGHT: [f32; 2] = [3.8, 18.0];
const CHANCE_HEIGHT: [f32; 2] = [5.0, 18.0];
/// The height of one line of the key.
const KEY_LINE: f32 = 1.55;
/// The width of the column of names, on the left.
const NAMES_WIDTH: [f32; 2] = [6.5, 11.0];
/// The width of the column of latest values, on the right.
const VALUES_WIDTH: [f32; 2] = [5.5, 9.0];

/// The share of the figure's width that each of those two columns may take before its words wrap.
const COLUMN_SHARE: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: f32,
    /// The height to aim for. The rows grow and shrink towards it, within limits.
    pub height: f32,
    /// The size of the smallest text. All other lengths are in proportion to it.
    pub text: f32,
    /// Whether a folded lane can be clicked, in which case its label says so.
    pub is_interactive: bool,
}

impl Size {
    fn font(self) -> Font {
        Font { size: self.text, is_bold: false }
    }
}

/// A vertical stripe behind the rows, which stands for one round or for several.
struct Band {
    across: Rangef,
    is_shaded: bool,
    label: Option<Label>,
}

/// A figure that has been fitted to a size.
pub struct Layout {
    pub figure: Figure,
    pub size: Size,
    /// The horizontal range of pixels over which the figure's span is drawn.
    pub across: Rangef,
    /// The vertical range of pixels that each row takes.
    pub rows: Vec<Rangef>,
    pub height: f32,
    words: Vec<RowWords>,
    key: Drawing,
}

impl Layout {
    pub fn new(figure: Figure, size: Size, measure: Measure<'_>) -> Self {
        let em = size.text;
        let small = size.font();
        let share = size.width * COLUMN_SHARE;
        // A folded lane's title has an arrow after it.
        let widest = |row: &Row| {
            (measure(&row.title, title_font(small)) + row.fold.map_or(0.0, |_| 1.6 * em)).max(measure(&row.note, small))
        };
        // The title of the win chance is long, and may wrap.
        let width = |row: &Row| if row.is_lane() { widest(row) } else { measure(&row.note, small) };
        let wanted = figure.rows.iter().map(width).fold(8.0 * em, f32::max);
        let names = wanted.min(share).clamp(NAMES_WIDTH[0] * em, NAMES_WIDTH[1] * em);
        // This width does not depend on the values, so that the lanes stay where they are as those change.
        let values = share.clamp(VALUES_WIDTH[0] * em, VALUES_WIDTH[1] * em);
        let across = Rangef::new(names + 0.7 * em, (size.width - values - 0.7 * em).max(names + 2.0 * em));
        let words: Vec<RowWords> = figure
            .rows
            .iter()
            .map(|row| RowWords::of(row, [names, values], small, size.is_interactive, measure))
            .collect();
        let (key, key_height) = key(&figure, size, measure);
        let limits = |(row, words): (&Row, &RowWords)| {
            let usual = if row.is_lane() { LANE_HEIGHT } else { CHANCE_HEIGHT };
            usual.map(|height| (height * em).max(words.height(row, small) + 0.4 * em + 1.0))
        };
        let limits: Vec<[f32; 2]> = figure.rows.iter().zip(&words).map(limits).collect();
        let [least, most] = [0, 1].map(|end| limits.iter().map(|limits| limits[end]).sum::<f32>());
        let mut y = key_height + ROUNDS_HEIGHT * em;
        // Every row grows by the same share of the way from its least height to its greatest.
        let growth = ((size.height - y - least) / (most - least).max(1.0)).clamp(0.0, 1.0);
        let mut rows = Vec::new();
        for [least, most] in limits {
            let bottom = (y + least + (most - least) * growth).floor();
            rows.push(Rangef::new(y, bottom));
            y = bottom;
        }
        Self { figure, size, across, rows, height: y, words, key }
    }

    /// The horizontal pixel at which the position `x` on the round axis is drawn.
    pub fn pixel_at(&self, x: f64) -> f32 {
        let (from, to) = self.figure.span.clone().into_inner();
        self.across.min + self.across.span() * ((x - from) / (to - from)) as f32
    }

    /// The position on the round axis that is drawn at this horizontal pixel.
    pub fn round_at(&self, pixel: f32) -> f64 {
        let (from, to) = self.figure.span.clone().into_inner();
        from + (to - from) * f64::from((pixel - self.across.min) / self.across.span())
    }

    /// The vertical range of the lanes, which may scroll. What is above it stays in sight.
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
        let mut drawing = Drawing::default();
        let bands = self.bands(measure);
        let top = self.rows.first().map_or(0.0, |first| first.min);
        if within.min < top {
            drawing = self.key.clone();
            drawing.labels.extend(bands.iter().filter_map(|band| band.label.clone()));
            let corner = (pos2(self.size.width, top - 0.9 * self.size.text), Align2::RIGHT_CENTER);
            drawing.labels.push(Label::new("Latest", self.size.font(), Ink::Quiet, corner, measure));
        }
        for (index, row) in self.figure.rows.iter().enumerate().filter(|(index, _)| is_in(&self.rows[*index])) {
            let shaded = bands.iter().filter(|band| band.is_shaded);
            let shaded = shaded.map(|band| Rect::from_x_y_ranges(band.across, self.rows[index])).collect();
            drawing.shapes.push(Shape::Areas(shaded, Ink::Text, 0.035));
            let area = Rect::from_x_y_ranges(self.across, self.rows[index]);
            let pixel = |x| self.pixel_at(x);
            let mut painter = Painter::new(&mut drawing, area, &pixel, self.figure.end, self.size.font(), measure);
            painter.row(row, &self.words[index], self.size.width);
        }
        drawing
    }

    /// The background bands: one for each round, or for several where rounds are narrow.
    fn bands(&self, measure: Measure<'_>) -> Vec<Band> {
        let small = self.size.font();
        let span = &self.figure.span;
        let word = capitalised(self.figure.round_word);
        let round_width = self.pixel_at(1.0) - self.pixel_at(0.0);
        let last = span.end().ceil() as u32;
        let has_room_for_word = measure(&format!("{word} {last}"), small) + small.size < round_width;
        let rounds_per_band =
            paint::tidy_step(f64::from((measure(&last.to_string(), small) + small.size) / round_width)) as u32;
        let y = self.rows.first().map_or(0.0, |first| first.min) - 0.9 * small.size;
        let band = |first: u32| {
            let edges = [first, first + rounds_per_band].map(|round| self.across.clamp(self.pixel_at(round.into())));
            let text = if has_room_for_word { format!("{word} {}", first + 1) } else { (first + 1).to_string() };
            let middle = edges[0].midpoint(edges[1]);
            let at = if rounds_per_band == 1 {
                (pos2(middle, y), Align2::CENTER_CENTER)
            } else {
                (pos2(edges[0], y), Align2::LEFT_CENTER)
            };
            let label = Label::new(&text, small, Ink::Quiet, at, measure);
            let fits =
                label.rect.width() < edges[1] - edges[0] && (rounds_per_band == 1 || f64::from(first) >= *span.start());
            Band {
                across: Rangef::new(edges[0], edges[1]),
                is_shaded: (first / rounds_per_band).is_multiple_of(2),
                label: if fits { Some(label) } else { None },
            }
        };
        let mut bands: Vec<_> = (*span.start() as u32 / rounds_per_band * rounds_per_band..last)
            .step_by(rounds_per_band as usize)
            .map(band)
            .collect();
        // The bands have only numbers, so the word for a round is written once, to their left.
        if !has_room_for_word {
            let label = Label::new(
                &word,
                small,
                Ink::Quiet,
                (pos2(self.across.min - 0.6 * small.size, y), Align2::RIGHT_CENTER),
                measure,
            );
            bands.push(Band { across: Rangef::point(0.0), is_shaded: false, label: Some(label) });
        }
        bands
    }
}

/// Draws the key, in as many lines as it takes. Returns the drawing and its height.
fn key(figure: &Figure, size: Size, measure: Measure<'_>) -> (Drawing, f32) {
    let em = size.text;
    let small = size.font();
    let mut drawing = Drawing::default();
    let mut at = pos2(0.0, KEY_LINE * em / 2.0 + 0.2 * em);
    for (swatch, text) in &figure.key {
        let swatch_width = 1.3 * em;
        for (index, line) in wrapped(text, small, size.width - swatch_width, measure).iter().enumerate() {
            if index > 0 || (at.x > 0.0 && at.x + swatch_width + measure(line, small) > size.width) {
                at = pos2(0.0, at.y + KEY_LINE * em);
            }
            let centre = at + vec2((swatch_width - 0.4 * em) / 2.0, 0.0);
            let square = Rect::from_center_size(centre, vec2(0.85, 0.85) * em);
            match *swatch {
                _ if index > 0 => {}
                Swatch::Bonus(ink) => drawing.shapes.push(Shape::Areas(vec![square], ink, BONUS_FILL)),
                Swatch::Penalty(ink) => {
                    let ends = vec![square.left_center(), square.right_center()];
                    drawing.shapes.push(Shape::Line(ends, ink, Dash::Dashed, em / 9.0));
                }
                Swatch::Risk => {
                    let outline = vec![
                        square.left_top(),
                        square.left_bottom(),
                        square.right_bottom(),
                        square.right_top(),
                        square.left_top(),
                    ];
                    drawing.shapes.push(Shape::Line(outline, Ink::Bad, Dash::Dashed, em / 11.0));
                }
                Swatch::Symbol(symbol) => drawing.shapes.extend(symbols::shapes(symbol, centre, em * 0.85)),
            }
            let label =
                Label::new(line, small, Ink::Quiet, (at + vec2(swatch_width, 0.0), Align2::LEFT_CENTER), measure);
            at.x = label.rect.right() + 1.3 * em;
            drawing.labels.push(label);
        }
    }
    (drawing, (at.y + KEY_LINE * em / 2.0 + 0.2 * em).ceil())
}
