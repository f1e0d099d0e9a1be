//! Plain shapes and labels, in pixels from a figure's top left corner, and the inks that they are drawn in.

use egui::{Align2, Color32, Pos2, Rect, vec2};

use crate::report::palette::Palette;
use crate::report::tint::Tint;
use crate::rules::fighter::Side;

// How strongly each kind of area is filled with its ink, from 0 for the background colour to 1 for the ink itself.
pub const BONUS_FILL: f32 = 0.78;
pub const CHANCE_FILL: f32 = 0.55;
pub const RISK_FILL: f32 = 0.08;

/// A colour that is named by its purpose, so that a drawing can be painted in either theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The colour of one member of the cast.
    Member(Tint),
    Side(Side),
    Text,
    Quiet,
    Grid,
    Accent,
    Good,
    Bad,
}

impl Ink {
    pub fn colour(self, palette: &Palette) -> Color32 {
        match self {
            Self::Member(tint) => palette.tint(tint),
            Self::Side(side) => palette.side(side),
            Self::Text => palette.text,
            Self::Quiet => palette.quiet,
            Self::Grid => palette.line,
            Self::Accent => palette.accent,
            Self::Good => palette.good,
            Self::Bad => palette.bad,
        }
    }

    /// The ink blended into the background colour `ground`, with a `strength` from 0 to 1. The result is opaque, so
    /// that areas which meet show no seam.
    pub fn fill(self, strength: f32, ground: Color32, palette: &Palette) -> Color32 {
        ground.lerp_to_gamma(self.colour(palette), strength)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Filled rectangles. The last field is the strength of the fill, as in [`Ink::fill`].
    Areas(Vec<Rect>, Ink, f32),
    /// A line through these points. The last field is its width.
    Line(Vec<Pos2>, Ink, Dash, f32),
    /// A convex polygon that is outlined in the ink. The last field is the strength of its fill.
    Polygon(Vec<Pos2>, Ink, f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f32,
    pub is_bold: bool,
}

impl Font {
    pub fn line_height(self) -> f32 {
        self.size * 1.2
    }
}

/// A function that gives the width of some text in a font.
pub type Measure<'a> = &'a dyn Fn(&str, Font) -> f32;

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The space that the label takes up.
    pub rect: Rect,
    /// How the text is aligned in `rect`, if it turns out narrower than was measured.
    pub align: egui::Align,
    pub text: String,
    pub font: Font,
    pub ink: Ink,
}

impl Label {
    pub fn new(text: &str, font: Font, ink: Ink, (at, anchor): (Pos2, Align2), measure: Measure<'_>) -> Self {
        let rect = anchor.anchor_size(at, vec2(measure(text, font), font.line_height()));
        Self { rect, align: anchor.x(), text: text.into(), font, ink }
    }
}

/// The shapes are drawn in order, and the labels over them. No two labels overlap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    pub labels: Vec<Label>,
}

/// Breaks `text` into lines that are at most `width` wide, between words where that can be done.
pub fn wrapped(text: &str, font: Font, width: f32, measure: Measure<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let mut end = rest.len();
        if measure(rest, font) > width {
            let ends: Vec<usize> = rest.char_indices().map(|(at, letter)| at + letter.len_utf8()).collect();
            end = ends[ends.partition_point(|&end| measure(&rest[..end], font) <= width).saturating_sub(1)];
            if !rest[end..].starts_with(' ') {
                end = rest[..end].rfind([' ', '-']).map_or(end, |at| at + 1);
            }
        }
        lines.push(rest[..end].trim_end().into());
        rest = rest[end..].trim_start();
    }
    lines
}
