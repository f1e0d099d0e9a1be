//! One character's half of a row.

use egui::{Rect, Ui};

use super::actions;
use crate::encounter::{Input, Ruling, State};
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::theme::{self, ROW_LINES, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::card::{Card, Tone};

/// Where a card is, and what can be done with it.
pub struct CardView<'a> {
    pub state: &'a State,
    pub rect: Rect,
    /// On the right of its row, and so laid out from the right.
    pub mirrored: bool,
    /// `None` for a moment in the past, which can only be looked at.
    pub live: Option<(&'a Document, &'a mut Commands)>,
}

impl<'a> CardView<'a> {
    /// A card that is laid out from the left, and can be acted on.
    pub fn new(doc: &'a Document, rect: Rect, out: &'a mut Commands) -> Self {
        Self { state: doc.state(), rect, mirrored: false, live: Some((doc, out)) }
    }

    fn strip<'u>(&self, ui: &'u Ui, from_top: f32) -> Strip<'u> {
        Strip::new(ui, self.rect, self.rect.top() + from_top, self.mirrored)
    }

    /// The name, which opens the sheet, and the rating. `spare` is kept free after them.
    fn heading(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card, size: f32, spare: f32) {
        let colours = palette(ui);
        let colour = if card.out { colours.quiet } else { colours.of_member(self.state, card.id) };
        let rating = |strip: &mut Strip<'_>| {
            let rect =
                strip.text(&card.rating, theme::regular(size), if card.out { colours.quiet } else { colours.text });
            if ui.rect_contains_pointer(rect) && !card.sum.is_empty() {
                ui.interact(rect, ui.make_persistent_id((card.id, "sum")), egui::Sense::hover())
                    .on_hover_text(card.sum.join("\n"));
            }
        };
        let rating_width = strip.width_of(&card.rating, theme::regular(size)) + 10.0;
        if self.mirrored {
            rating(strip);
        }
        let spare = (spare + if self.mirrored { 0.0 } else { rating_width }).min(strip.room() - 40.0);
        let (name, _) = strip.text_leaving(&card.name, theme::bold(size), colour, spare);
        if !self.mirrored {
            rating(strip);
        }
        if let Some((doc, out)) = &mut self.live {
            let sheet = widgets::hotspot(ui, name, (card.id, "name"), || format!("{}'s sheet", card.name));
            if sheet.hovered() {
                ui.painter().hline(name.x_range(), name.bottom(), egui::Stroke::new(theme::THIN, colour));
            }
            if sheet.clicked() {
                out.open_sheet(card.id);
            }
            let more = strip.take(22.0, 20.0, 6.0);
            let button = widgets::hotspot(ui, more, (card.id, "actions"), || format!("What {} can do", card.name));
            ui.painter().rect_filled(
                more,
                theme::RADIUS_SMALL_BUTTON,
                if button.hovered() { colours.line } else { colours.button },
            );
            for dot in [-5.0, 0.0, 5.0] {
                ui.painter().circle_filled(more.center() + egui::vec2(dot, 0.0), 1.4, colours.quiet);
            }
            widgets::menu(&button, |ui| actions::menu_ui(ui, doc, card.id, out));
        }
    }

    fn condition(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card, size: f32, clickable: bool) {
        let colours = palette(ui);
        if !card.track.is_empty()
            && let (Some(wounds), Some((_, out))) =
                (strip.boxes(card, size, clickable && self.live.is_some()), &mut self.live)
        {
            out.send(Command::arrange(Input::Set(card.id, Ruling::Wounds(wounds))));
        }
        strip.followers(card);
        // One line has room only for what changes as the fight goes on.
        let chips: Vec<_> =
            card.chips.iter().filter(|chip| !card.out && (clickable || chip.tone != Tone::Plain)).collect();
        let shown = chips.iter().take_while(|chip| strip.chip(&chip.text, colours.tone(chip.tone))).count();
        if shown < chips.len() && strip.room() > 16.0 {
            let rect = strip.small("…", colours.quiet);
            let rest: Vec<&str> = chips[shown..].iter().map(|chip| chip.text.as_str()).collect();
            ui.interact(rect, ui.make_persistent_id((card.id, "chips")), egui::Sense::hover())
                .on_hover_text(rest.join(", "));
        }
    }

    /// Three lines: name and rating, the rating's sum, and condition.
    pub fn full(mut self, ui: &Ui, card: &Card) {
        let mut top = self.strip(ui, ROW_LINES[0]);
        self.heading(ui, &mut top, card, theme::NAME, 30.0);
        let mut middle = self.strip(ui, ROW_LINES[1]);
        if let Some(needs) = &card.needs {
            let line =
                if top.width_of(needs, theme::regular(theme::SMALL)) < top.room() { &mut top } else { &mut middle };
            line.small(needs, palette(ui).accent);
        }
        middle.small(&card.sum.join(" · "), palette(ui).quiet);
        self.condition(ui, &mut self.strip(ui, ROW_LINES[2]), card, 14.0, true);
    }

    /// One line, for a crowded fight.
    pub fn compact(mut self, ui: &Ui, card: &Card) {
        let mut strip = self.strip(ui, self.rect.height() / 2.0);
        self.heading(ui, &mut strip, card, theme::BODY, 90.0);
        self.condition(ui, &mut strip, card, 10.0, false);
        if let Some(needs) =
            card.needs.as_ref().filter(|needs| strip.width_of(needs, theme::regular(theme::SMALL)) < strip.room())
        {
            strip.small(needs, palette(ui).quiet);
        }
    }
}
