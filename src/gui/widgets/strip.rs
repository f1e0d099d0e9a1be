//! One line of painted things, laid from either end, so that the two sides of a row mirror each other.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Rangef, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::hotspot;
use crate::encounter::FollowerStatus;
use crate::gui::theme::{self, palette};
use crate::report::card::{BoxRow, Card};
use crate::sheet::{Severity, Wounds};

/// Past these, boxes and followers are written as a count.
const MOST_BOXES: u16 = 12;
const MOST_PIPS: usize = 8;

pub struct Strip<'a> {
    ui: &'a Ui,
    /// The width that is still free.
    free: Rangef,
    middle: f32,
    backwards: bool,
    /// 1 in the GM's window; more in the players'.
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

    /// The space that is still free, on the same line, laid from the left.
    pub fn rest_from_left(&self) -> Self {
        Self::from_left(self.ui, self.rest(), self.middle)
    }

    pub fn room(&self) -> f32 {
        self.free.span()
    }

    /// Takes the next place, and a gap after it.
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

    fn lay(&self, text: &str, font: FontId, colour: Color32, width: f32) -> std::sync::Arc<egui::Galley> {
        let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
        job.wrap = TextWrapping::truncate_at_width(width.max(1.0).floor());
        self.ui.painter().layout_job(job)
    }

    /// Writes text, cut short with an ellipsis where it must leave `spare` free.
    pub fn text_leaving(&mut self, text: &str, font: FontId, colour: Color32, spare: f32) -> (Rect, bool) {
        let galley = self.lay(text, font, colour, self.room() - spare);
        let (rect, whole) = (self.take(galley.size().x, galley.size().y, 8.0), !galley.elided);
        self.ui.painter().galley(rect.min, galley, colour);
        (rect, whole)
    }

    pub fn text(&mut self, text: &str, font: FontId, colour: Color32) -> Rect {
        self.text_leaving(text, font, colour, 0.0).0
    }

    /// Writes text at [`theme::SMALL`].
    pub fn small(&mut self, text: &str, colour: Color32) -> Rect {
        self.text(text, theme::regular(theme::SMALL), colour)
    }

    /// Like [`Strip::small`], and says whether all of the text fitted.
    pub fn small_whole(&mut self, text: &str, colour: Color32) -> bool {
        self.text_leaving(text, theme::regular(theme::SMALL), colour, 0.0).1
    }

    pub fn width_of(&self, text: &str, font: FontId) -> f32 {
        self.ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER).size().x
    }

    /// Draws a chip if there is room for it.
    pub fn chip(&mut self, text: &str, colour: Color32) -> bool {
        let galley = self.lay(text, theme::regular(theme::SMALL * self.zoom), colour, 200.0 * self.zoom);
        let width = galley.size().x + 16.0 * self.zoom;
        let fits = width <= self.room() && !text.is_empty();
        if fits {
            let rect = self.take(width, 19.0 * self.zoom, 6.0);
            let edge = Stroke::new(theme::THIN, colour.gamma_multiply(0.5));
            self.ui.painter().rect_stroke(rect, rect.height() / 2.0, edge, StrokeKind::Inside);
            self.ui.painter().galley(rect.center() - galley.size() / 2.0, galley, colour);
        }
        fits
    }

    /// A card's wound boxes. Where they are `clickable`, gives the wounds that a click asks for.
    pub fn boxes(&mut self, card: &Card, size: f32, clickable: bool) -> Option<Wounds> {
        let (colours, size) = (palette(self.ui), size * self.zoom);
        let (ticked, all) = card
            .track
            .iter()
            .fold((0, 0), |(ticked, all), row| (ticked + u16::from(row.ticked), all + u16::from(row.boxes)));
        let width = f32::from(all) * (size + 3.0) + card.track.len().saturating_sub(1) as f32 * 6.0 - 3.0;
        if all > MOST_BOXES || width > self.room() {
            self.chip(&format!("{ticked} of {all}"), colours.quiet);
            return None;
        }
        let whole = self.take(width.max(0.0), size, 10.0);
        let (mut left, mut asked) = (whole.left(), None);
        for row in &card.track {
            for index in 0..row.boxes {
                let rect = Rect::from_min_size(pos2(left, whole.top()), vec2(size, size));
                left += size + 3.0;
                if self.wound_box(rect, card, row, index, clickable) {
                    asked = Some(wounds_after_click(card, row, index));
                }
            }
            left += 6.0;
        }
        asked
    }

    /// Draws one box, and says whether it was clicked.
    pub fn wound_box(&self, rect: Rect, card: &Card, row: &BoxRow, index: u8, clickable: bool) -> bool {
        let colours = palette(self.ui);
        let ink = [colours.quiet, colours.accent, colours.bad][row.severity as usize];
        if index < row.ticked {
            self.ui.painter().rect_filled(rect, theme::RADIUS_BOX, ink);
        } else {
            let edge = Stroke::new(theme::THIN, colours.quiet.gamma_multiply(0.7));
            self.ui.painter().rect_stroke(rect, theme::RADIUS_BOX, edge, StrokeKind::Inside);
        }
        let name =
            || format!("{}: {} {}{}", card.name, row.name, index + 1, if index < row.ticked { ", ticked" } else { "" });
        clickable
            && hotspot(self.ui, rect.expand(1.5), ("wound box", card.id, row.severity, index), name)
                .on_hover_ui(|ui| drop(ui.label(name())))
                .clicked()
    }

    /// Followers: a dot for one present, a ring for one benched, a cross for one lost.
    pub fn followers(&mut self, card: &Card) {
        let (colours, size) = (palette(self.ui), 13.0 * self.zoom);
        let count =
            |wanted: fn(FollowerStatus) -> bool| card.followers.iter().filter(|(_, status)| wanted(*status)).count();
        let (present, all) = (count(|status| status == FollowerStatus::Present), card.followers.len());
        if all == 0 {
            return;
        }
        if all > MOST_PIPS || all as f32 * size > self.room() {
            self.chip(&format!("● {present} of {all}"), colours.text);
            return;
        }
        let (whole, painter) = (self.take(all as f32 * size, size, 8.0), self.ui.painter());
        for (place, (_, status)) in card.followers.iter().enumerate() {
            let (centre, radius) = (pos2(whole.left() + (place as f32 + 0.5) * size, self.middle), size * 0.38);
            match status {
                FollowerStatus::Present => _ = painter.circle_filled(centre, radius, colours.text),
                FollowerStatus::Benched(_) => {
                    _ = painter.circle_stroke(centre, radius - 0.5, Stroke::new(theme::THIN, colours.text))
                }
                FollowerStatus::Lost => [vec2(0.7, 0.7), vec2(0.7, -0.7)].into_iter().for_each(|arm| {
                    painter
                        .line_segment([centre - arm * radius, centre + arm * radius], Stroke::new(1.2, colours.quiet));
                }),
            }
        }
        if self.ui.rect_contains_pointer(whole) {
            let lost = count(|status| status == FollowerStatus::Lost);
            let text = format!("Followers: {present} present, {} benched, {lost} lost", all - present - lost);
            self.ui
                .interact(whole, self.ui.make_persistent_id((card.id, "followers")), egui::Sense::hover())
                .on_hover_text(text);
        }
    }
}

/// A click ticks up to that box, or clears it if it is the last ticked.
pub fn wounds_after_click(card: &Card, row: &BoxRow, index: u8) -> Wounds {
    let mut wounds = Wounds(
        Severity::ALL
            .map(|severity| card.track.iter().find(|row| row.severity == severity).map_or(0, |row| row.ticked)),
    );
    wounds[row.severity] = if index + 1 == row.ticked { index } else { index + 1 };
    wounds
}
