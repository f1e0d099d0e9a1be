//! One line of painted things, laid from either end, so that the two sides of a row mirror each other.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Rangef, Rect, Response, Stroke, StrokeKind, Ui, pos2, vec2};

use super::hotspot;
use crate::encounter::Ruling;
use crate::gui::theme::{self, palette};
use crate::report::card::{BoxRow, Card};
use crate::words::capitalised;

/// With more wound boxes than this, only the words for the wounds are shown.
const MOST_BOXES: u16 = 12;
/// The padding inside a chip or a button, and then the gap after it.
const PAD: f32 = 8.0;
const GAP: f32 = 5.0;

pub struct Strip<'a> {
    ui: &'a Ui,
    /// The width that is still free.
    free: Rangef,
    middle: f32,
    backwards: bool,
    /// What chips, boxes, buttons and small text are scaled by.
    pub zoom: f32,
}

impl<'a> Strip<'a> {
    pub fn new(ui: &'a Ui, within: Rect, middle: f32, backwards: bool) -> Self {
        Self { ui, free: within.x_range(), middle, backwards, zoom: 1.0 }
    }

    pub fn from_left(ui: &'a Ui, within: Rect, middle: f32) -> Self {
        Self::new(ui, within, middle, false)
    }

    pub fn from_right(ui: &'a Ui, within: Rect, middle: f32) -> Self {
        Self::new(ui, within, middle, true)
    }

    pub fn rest(&self) -> Rect {
        Rect::from_x_y_ranges(self.free, self.middle..=self.middle)
    }

    pub fn zoomed(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// The space that is still free, on the same line, laid from the left.
    pub fn rest_from_left(&self) -> Self {
        Self::from_left(self.ui, self.rest(), self.middle)
    }

    pub fn room(&self) -> f32 {
        self.free.span()
    }

    /// Reserves the next place on the line, and a gap after it.
    pub fn take(&mut self, width: f32, height: f32, gap: f32) -> Rect {
        let left = if self.backwards { self.free.max - width } else { self.free.min };
        let used = (width + gap * self.zoom).min(self.free.span());
        if self.backwards {
            self.free.max -= used
        } else {
            self.free.min += used
        }
        Rect::from_min_size(pos2(left, self.middle - height / 2.0), vec2(width, height))
    }

    fn lay(&self, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
        let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(width.max(1.0).floor());
        self.ui.painter().layout_job(job)
    }

    /// Writes text, cut short with an ellipsis where it must leave `spare` free.
    pub fn text_leaving(&mut self, text: &str, font: FontId, colour: Color32, spare: f32) -> (Rect, bool) {
        let galley = self.lay(text, font, colour, self.room() - spare);
        let rect = self.take(galley.size().x, galley.size().y, 8.0);
        let whole = !galley.elided;
        self.ui.painter().galley(rect.min, galley, colour);
        (rect, whole)
    }

    pub fn text(&mut self, text: &str, font: FontId, colour: Color32) -> Rect {
        self.text_leaving(text, font, colour, 0.0).0
    }

    /// Writes text at [`theme::SMALL`].
    pub fn small(&mut self, text: &str, colour: Color32) -> Rect {
        self.text(text, theme::regular(theme::SMALL * self.zoom), colour)
    }

    /// Like [`Strip::small`], and says whether all of the text fitted.
    pub fn small_whole(&mut self, text: &str, colour: Color32) -> bool {
        self.text_leaving(text, theme::regular(theme::SMALL * self.zoom), colour, 0.0).1
    }

    pub fn width_of(&self, text: &str, font: FontId) -> f32 {
        self.ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER).size().x
    }

    /// Takes a place for small text with a margin on either side, if there is room.
    fn padded(&mut self, text: &str, colour: Color32) -> Option<(Rect, Arc<Galley>)> {
        let galley = self.lay(text, theme::regular(theme::SMALL * self.zoom), colour, 200.0 * self.zoom);
        let width = galley.size().x + 2.0 * PAD * self.zoom;
        (width <= self.room() && !text.is_empty()).then(|| (self.take(width, 19.0 * self.zoom, GAP), galley))
    }

    /// Draws a chip if there is room for it.
    pub fn chip(&mut self, text: &str, colour: Color32) -> Option<Rect> {
        let (rect, galley) = self.padded(text, colour)?;
        let edge = Stroke::new(theme::THIN, colour.gamma_multiply(0.5));
        self.ui.painter().rect_stroke(rect, rect.height() / 2.0, edge, StrokeKind::Inside);
        self.ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
        Some(rect)
    }

    /// Draws a small button if there is room for it. `name` is its accessible name.
    pub fn button(&mut self, text: &str, name: &str) -> Option<Response> {
        let colours = palette(self.ui);
        let (rect, galley) = self.padded(text, colours.text)?;
        let (rect, button) = (rect.expand2(vec2(0.0, 1.0)), hotspot(self.ui, rect.expand(1.0), name, || name.into()));
        let edge = Stroke::new(theme::THIN, if button.hovered() { colours.accent } else { colours.line });
        self.ui.painter().rect(rect, theme::RADIUS_SMALL_BUTTON, colours.button, edge, StrokeKind::Inside);
        self.ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colours.text);
        Some(button)
    }

    /// The width that [`Strip::rating`] takes.
    pub fn rating_width(&self, rating: &str) -> f32 {
        self.width_of(rating, theme::bold(theme::BODY * self.zoom)) + 2.0 * PAD * self.zoom
    }

    /// Draws a rating on a plate of its own, so that it is not read as part of the name before it.
    pub fn rating(&mut self, rating: &str) -> Rect {
        let colours = palette(self.ui);
        let rect = self.take(self.rating_width(rating), 20.0 * self.zoom, GAP);
        let font = theme::bold(theme::BODY * self.zoom);
        self.ui.painter().rect_filled(rect, theme::RADIUS_SMALL_BUTTON, colours.line);
        self.ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, rating, font, colours.text);
        rect
    }

    /// Draws a card's wound boxes, with a gap between its rows. If `help` is given, the boxes can be clicked, and this
    /// returns the ruling that a click asks for.
    pub fn boxes(&mut self, card: &Card, help: Option<&dyn Fn(&BoxRow) -> String>) -> Option<Ruling> {
        let [size, pitch, gap] = [12.0, 15.0, 5.0].map(|length| length * self.zoom);
        let all: u16 = card.track.iter().map(|row| u16::from(row.boxes)).sum();
        let width = f32::from(all) * pitch + card.track.len() as f32 * gap - gap - (pitch - size);
        if all == 0 || all > MOST_BOXES || width > self.room() {
            return None;
        }
        let whole = self.take(width, size, 7.0);
        let mut left = whole.left();
        let mut asked = None;
        for row in &card.track {
            for index in 0..row.boxes {
                let rect = Rect::from_min_size(pos2(left, whole.top()), vec2(size, size));
                left += pitch;
                if self.wound_box(rect, card, (row, index), help) {
                    asked = Some(card.after_click(row, index));
                }
            }
            left += gap;
        }
        asked
    }

    /// Writes what a card's wounds come to, if there is room, and returns where.
    pub fn harm(&mut self, card: &Card) -> Option<Rect> {
        let colours = palette(self.ui);
        let ink = if card.worst_row().is_some() { colours.bad } else { colours.quiet };
        let fits = self.width_of(&card.harm, theme::regular(theme::SMALL * self.zoom)) < self.room();
        (fits && !card.harm.is_empty()).then(|| self.small(&card.harm, ink))
    }

    /// Draws one box, and says whether it was clicked.
    pub fn wound_box(
        &self,
        rect: Rect,
        card: &Card,
        (row, index): (&BoxRow, u8),
        help: Option<&dyn Fn(&BoxRow) -> String>,
    ) -> bool {
        let colours = palette(self.ui);
        if index < row.ticked {
            self.ui.painter().rect_filled(rect, theme::RADIUS_BOX, colours.bad);
        } else {
            let edge = Stroke::new(theme::THIN, colours.quiet.gamma_multiply(0.7));
            self.ui.painter().rect_stroke(rect, theme::RADIUS_BOX, edge, StrokeKind::Inside);
        }
        let name =
            || format!("{}: {} {}{}", card.name, row.name, index + 1, if index < row.ticked { ", ticked" } else { "" });
        help.is_some_and(|help| {
            let button = hotspot(self.ui, rect.expand(1.5), ("wound box", card.id, row.severity, index), name);
            button.on_hover_ui(|ui| drop(ui.label(format!("{}. {}", capitalised(&row.name), help(row))))).clicked()
        })
    }
}
