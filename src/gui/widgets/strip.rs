//! Paints text, chips and small buttons one after another along a line. The line can be filled from either end, so that
//! the two sides of a row can mirror each other.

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
/// The padding inside a chip or a button.
const PAD: f32 = 8.0;
/// The gap after a chip or a button.
const GAP: f32 = 5.0;

/// A line that is being painted. Each method that draws something uses up some of the line's free width.
pub struct Strip<'a> {
    ui: &'a Ui,
    /// The range of x that is still free.
    free: Rangef,
    centre_y: f32,
    is_from_right: bool,
    /// The factor by which chips, boxes, buttons and small text are scaled.
    pub zoom: f32,
}

impl<'a> Strip<'a> {
    pub fn new(ui: &'a Ui, within: Rect, centre_y: f32, is_from_right: bool) -> Self {
        Self { ui, free: within.x_range(), centre_y, is_from_right, zoom: 1.0 }
    }

    pub fn from_left(ui: &'a Ui, within: Rect, centre_y: f32) -> Self {
        Self::new(ui, within, centre_y, false)
    }

    pub fn from_right(ui: &'a Ui, within: Rect, centre_y: f32) -> Self {
        Self::new(ui, within, centre_y, true)
    }

    /// The part of the line that is still free, as a rectangle with no height.
    pub fn rest(&self) -> Rect {
        Rect::from_x_y_ranges(self.free, self.centre_y..=self.centre_y)
    }

    pub fn zoomed(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// A new strip that fills this strip's free space from the left.
    pub fn rest_from_left(&self) -> Self {
        Self::from_left(self.ui, self.rest(), self.centre_y)
    }

    /// The width that is still free.
    pub fn room(&self) -> f32 {
        self.free.span()
    }

    /// Reserves the next place on the line, and a gap after it.
    pub fn take(&mut self, width: f32, height: f32, gap: f32) -> Rect {
        let left = if self.is_from_right { self.free.max - width } else { self.free.min };
        let used = (width + gap * self.zoom).min(self.free.span());
        if self.is_from_right {
            self.free.max -= used
        } else {
            self.free.min += used
        }
        Rect::from_min_size(pos2(left, self.centre_y - height / 2.0), vec2(width, height))
    }

    /// Lays out text on one line, cut short with an ellipsis if it is wider than `width`.
    fn truncated(&self, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
        let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(width.max(1.0).floor());
        self.ui.painter().layout_job(job)
    }

    /// Writes text, cut short with an ellipsis if need be so that a width of `spare` stays free. Returns the text's
    /// rectangle, and whether all of the text fitted.
    pub fn text_leaving(&mut self, text: &str, font: FontId, colour: Color32, spare: f32) -> (Rect, bool) {
        let galley = self.truncated(text, font, colour, self.room() - spare);
        let rect = self.take(galley.size().x, galley.size().y, 8.0);
        let is_whole = !galley.elided;
        self.ui.painter().galley(rect.min, galley, colour);
        (rect, is_whole)
    }

    /// Shortens a name so that it leaves a width of `spare` free. The cut is made before a copy's number, since that is
    /// what tells the copies apart.
    pub fn shortened_name(&self, name: &str, font: &FontId, spare: f32) -> String {
        let fits = |text: &str| self.width_of(text, font.clone()) <= self.room() - spare;
        let numbered = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let Some((base, number)) = numbered.filter(|_| !fits(name)) else { return name.into() };
        let cuts = base.char_indices().rev().map(|(end, _)| end).filter(|&end| end > 0);
        let mut shorter = cuts.map(|end| format!("{}…{number}", &base[..end]));
        shorter.find(|text| fits(text)).unwrap_or_else(|| number.into())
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
        let galley = self.truncated(text, theme::regular(theme::SMALL * self.zoom), colour, 200.0 * self.zoom);
        let width = galley.size().x + 2.0 * PAD * self.zoom;
        let fits = width <= self.room();
        if fits && !text.is_empty() { Some((self.take(width, 19.0 * self.zoom, GAP), galley)) } else { None }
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
        let button = hotspot(self.ui, rect.expand(1.0), name, || name.into());
        let rect = rect.expand2(vec2(0.0, 1.0));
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

    /// Draws a card's wound boxes in one line, with a gap between one severity and the next. If `help` is given, it
    /// supplies the tooltips and the boxes can be clicked. Returns the ruling that a click asks for.
    pub fn boxes(&mut self, card: &Card, help: Option<&dyn Fn(&BoxRow) -> String>) -> Option<Ruling> {
        let [size, pitch, gap] = [12.0, 15.0, 5.0].map(|length| length * self.zoom);
        let box_count: u16 = card.track.iter().map(|row| u16::from(row.boxes)).sum();
        let width = f32::from(box_count) * pitch + card.track.len() as f32 * gap - gap - (pitch - size);
        if box_count == 0 || box_count > MOST_BOXES || width > self.room() {
            return None;
        }
        let whole = self.take(width, size, 7.0);
        let mut left = whole.left();
        let mut ruling = None;
        for row in &card.track {
            for index in 0..row.boxes {
                let rect = Rect::from_min_size(pos2(left, whole.top()), vec2(size, size));
                left += pitch;
                if self.wound_box(rect, card, (row, index), help) {
                    ruling = Some(card.after_click(row, index));
                }
            }
            left += gap;
        }
        ruling
    }

    /// Writes the summary of a card's wounds, if there is room, and returns its rectangle.
    pub fn harm(&mut self, card: &Card) -> Option<Rect> {
        let colours = palette(self.ui);
        let ink = if card.worst_row().is_some() { colours.bad } else { colours.quiet };
        let fits = self.width_of(&card.harm, theme::regular(theme::SMALL * self.zoom)) < self.room();
        if fits && !card.harm.is_empty() { Some(self.small(&card.harm, ink)) } else { None }
    }

    /// Draws the wound box at `index` in `row`, and returns whether it was clicked. It can be clicked only if `help` is
    /// given, which supplies its tooltip.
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
        let Some(help) = help else { return false };
        let button = hotspot(self.ui, rect.expand(1.5), ("wound box", card.id, row.severity, index), name);
        let tooltip = |ui: &mut Ui| {
            ui.label(format!("{}. {}", capitalised(&row.name), help(row)));
        };
        button.on_hover_ui(tooltip).clicked()
    }
}
