//! One character at a glance, in as many lines as there is room for.

use std::ops::Range;

use egui::{Rect, Sense, Stroke, Ui};

use super::{actions, chips};
use crate::encounter::{Input, State};
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::theme::{self, CARD_LINE, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::card::{BoxRow, Card, Topic};
use crate::report::{glossary, moves, systems};
use crate::rules::moves::MoveKind;
use crate::words::{capitalised, possessive};

/// Text that would be cut narrower than this says nothing useful, so it is left out.
pub const LEAST_CUT: f32 = 80.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Piece {
    Heading,
    /// What the die must show.
    Needs,
    Sum,
    Boxes,
    Buttons,
    Chips,
}

/// Which pieces go on each line, for cards of one to five lines.
const LAYOUTS: [&[&[Piece]]; 5] = {
    use Piece::*;
    [
        &[&[Heading, Boxes, Buttons, Chips, Needs, Sum]],
        &[&[Heading, Needs, Sum], &[Boxes, Buttons, Chips]],
        &[&[Heading, Needs, Sum], &[Boxes, Buttons], &[Chips]],
        &[&[Heading, Needs], &[Sum], &[Boxes, Buttons], &[Chips]],
        &[&[Heading, Needs], &[Sum], &[Boxes], &[Chips], &[Buttons]],
    ]
};

/// The layout for three lines when the number that the die must show leaves no room for the sum beside the name.
const WITH_NEEDS: &[&[Piece]] =
    &[&[Piece::Heading, Piece::Needs], &[Piece::Boxes, Piece::Buttons, Piece::Sum], &[Piece::Chips]];

/// Where a card is, and what can be done with it.
pub struct CardView<'a> {
    pub rect: Rect,
    /// Whether the card is on the right of its row, and so is laid out from the right.
    pub mirrored: bool,
    pub zoom: f32,
    /// What the card needs in order to be acted on, or `None` for a card that can only be looked at.
    pub live: Option<(&'a Document, &'a mut Commands)>,
}

impl<'a> CardView<'a> {
    /// A card that is laid out from the left, and can be acted on.
    pub fn new(doc: &'a Document, rect: Rect, out: &'a mut Commands) -> Self {
        Self { live: Some((doc, out)), ..Self::still(rect) }
    }

    pub fn still(rect: Rect) -> Self {
        Self { rect, mirrored: false, zoom: 1.0, live: None }
    }

    /// The state of the encounter, if the card can be acted on.
    fn state(&self) -> Option<&'a State> {
        self.live.as_ref().map(|&(doc, _)| doc.state())
    }

    /// Draws the card, and returns the width that it left free.
    pub fn show(mut self, ui: &Ui, card: &Card) -> f32 {
        let count = ((self.rect.height() / self.zoom - 6.0) / CARD_LINE).clamp(1.0, LAYOUTS.len() as f32) as usize;
        let actions = self.actions(card, count);
        // On a card with no wound boxes, the points held are shown in their place.
        let held = usize::from(
            card.track.is_empty() && !card.out && card.chips.first().is_some_and(|chip| chip.topic == Topic::Held),
        );
        let has = |piece: &Piece| match piece {
            Piece::Heading => true,
            Piece::Needs => !card.out && card.needs.is_some(),
            Piece::Sum => !card.out && card.sum.len() > usize::from(count == 1),
            Piece::Boxes => !card.track.is_empty() || held > 0,
            Piece::Buttons => !actions.is_empty(),
            Piece::Chips => !card.out && card.chips.len() > held,
        };
        let layout = if count == 3 && card.needs.is_some() { WITH_NEEDS } else { LAYOUTS[count - 1] };
        let lines: Vec<&[Piece]> = layout.iter().copied().filter(|line| line.iter().any(has)).collect();
        let pitch = ((self.rect.height() - 10.0) / count as f32)
            .clamp((CARD_LINE - 1.0) * self.zoom, (CARD_LINE + 2.0) * self.zoom);
        let mut free = self.rect.width();
        for (index, line) in lines.iter().enumerate() {
            let middle = self.rect.center().y + (index as f32 - (lines.len() - 1) as f32 / 2.0) * pitch;
            let mut strip = Strip::new(ui, self.rect, middle.round(), self.mirrored).zoomed(self.zoom);
            for piece in line.iter().filter(|piece| has(piece)) {
                match piece {
                    Piece::Heading => self.heading(
                        ui,
                        &mut strip,
                        card,
                        [theme::BODY, theme::NAME, theme::NAME, theme::NAME, theme::TITLE][count - 1],
                    ),
                    Piece::Needs => {
                        let help = self
                            .state()
                            .and_then(|state| state.rules.fight())
                            .map_or("", |fight| systems::of_fight(fight).needs_help());
                        remark(
                            ui,
                            &mut strip,
                            card,
                            [card.needs.as_deref().unwrap_or(""), help],
                            palette(ui).accent,
                            count == 1,
                        )
                    }
                    Piece::Sum => {
                        remark(ui, &mut strip, card, [card.sum.join(" · ").as_str(); 2], palette(ui).quiet, count == 1)
                    }
                    Piece::Boxes if held > 0 => self.chips(ui, &mut strip, card, 0..held),
                    Piece::Boxes => {
                        let chips = card.chips.iter().take(3).map(|chip| chip.text.as_str());
                        let buttons =
                            actions.iter().filter_map(|&action| Some(moves::button_word(self.state()?, action)));
                        let rest = chips
                            .filter(|_| line.contains(&Piece::Chips) && !card.out)
                            .chain(buttons.filter(|_| line.contains(&Piece::Buttons)));
                        let spare = rest.map(|text| strip.padded_width(text)).sum();
                        self.boxes(&mut strip, card, spare)
                    }
                    Piece::Buttons => self.buttons(&mut strip, card, &actions),
                    Piece::Chips => self.chips(ui, &mut strip, card, held..card.chips.len()),
                }
            }
            free = free.min(strip.room());
        }
        free
    }

    /// The actions that get a button on the card. A foe's card with few lines leaves the rest to its menu.
    fn actions(&self, card: &Card, lines: usize) -> Vec<MoveKind> {
        let Some(state) = self.state() else { return Vec::new() };
        let is_hero = state.part(card.id).side == state.players;
        let is_shown = |action: &&MoveKind| match action {
            MoveKind::Finish => true,
            _ if state.rules.declaration() == Some(**action) => is_hero || lines >= 3,
            _ => is_hero || (lines == LAYOUTS.len() && !card.out),
        };
        card.actions.iter().filter(is_shown).copied().collect()
    }

    /// Draws the name, which opens the sheet, then the rating and the menu of all that the character can do.
    fn heading(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card, size: f32) {
        let colours = palette(ui);
        let size = size * self.zoom;
        let [colour, ink] = if card.out { [colours.quiet; 2] } else { [colours.tint(card.tint), colours.text] };
        let rating = |strip: &mut Strip<'_>| {
            let rect = strip.text(&card.rating, theme::regular(size), ink);
            hover(ui, rect, (card.id, "rating"), || {
                let lines = card.sum.iter().chain(&card.needs).map(String::as_str);
                lines.chain(glossary::masteries(&card.rating)).collect::<Vec<_>>().join("\n")
            });
        };
        let rating_width = strip.width_of(&card.rating, theme::regular(size)) + 10.0;
        if self.mirrored {
            self.menu(ui, strip, card);
            rating(strip);
        }
        let spare = if self.mirrored { 0.0 } else { rating_width + 30.0 * self.zoom }.min(strip.room() - 40.0);
        let (name, _) = strip.text_leaving(&card.name, theme::bold(size), colour, spare);
        if card.out {
            ui.painter().hline(name.x_range(), name.center().y + 1.0, Stroke::new(theme::THIN, colour));
        }
        if let Some((_, out)) = &mut self.live {
            let sheet = widgets::hotspot(ui, name, (card.id, "name"), || format!("{} sheet", possessive(&card.name)));
            // The rating and its parts are only painted, so screen readers are given them as a description.
            ui.ctx().accesskit_node_builder(sheet.id, |node| {
                let parts = [&card.rating].into_iter().chain(&card.sum).chain(&card.needs).map(String::as_str);
                node.set_description(parts.collect::<Vec<_>>().join(", "));
            });
            if sheet.hovered() {
                ui.painter().hline(name.x_range(), name.bottom(), Stroke::new(theme::THIN, colour));
            }
            if sheet.clicked() {
                out.open_sheet(card.id);
            }
        }
        if !self.mirrored {
            rating(strip);
            self.menu(ui, strip, card);
        }
    }

    fn menu(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card) {
        let Some((doc, out)) = &mut self.live else { return };
        let colours = palette(ui);
        let rect = strip.take(22.0 * self.zoom, 20.0 * self.zoom, 6.0);
        let button = widgets::hotspot(ui, rect, (card.id, "actions"), || format!("What {} can do", card.name));
        let fill = if button.hovered() { colours.line } else { colours.button };
        ui.painter().rect_filled(rect, theme::RADIUS_SMALL_BUTTON, fill);
        for dot in [-5.0, 0.0, 5.0] {
            ui.painter().circle_filled(
                rect.center() + egui::vec2(dot * self.zoom, 0.0),
                1.4 * self.zoom,
                colours.quiet,
            );
        }
        widgets::menu(&button, |ui| actions::menu_ui(ui, doc, card.id, out));
    }

    fn boxes(&mut self, strip: &mut Strip<'_>, card: &Card, spare: f32) {
        let state = self.state();
        let help =
            |row: &BoxRow| state.map(|state| glossary::explain(state, card.id, card.topic_of(row))).unwrap_or_default();
        let ruling = strip.boxes(card, spare, self.live.is_some().then_some(&help));
        if let Some((ruling, (_, out))) = ruling.zip(self.live.as_mut()) {
            out.send(Command::arrange(Input::Set(card.id, ruling)));
        }
    }

    fn buttons(&mut self, strip: &mut Strip<'_>, card: &Card, all: &[MoveKind]) {
        let Some((doc, out)) = &mut self.live else { return };
        let state = doc.state();
        let id = card.id;
        for &action in all {
            let label = moves::button_word(state, action);
            let Some(button) = strip.button(label, &format!("{label}: {}", card.name)) else { continue };
            widgets::menu(&button, |ui| actions::button_menu_ui(ui, state, id, action, out));
            if let Some(topic) = Topic::of_move(action) {
                button.on_hover_ui(|ui| drop(ui.label(glossary::explain(state, id, topic))));
            }
        }
    }

    fn chips(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card, places: Range<usize>) {
        let colours = palette(ui);
        for (chip, place) in card.chips[places.clone()].iter().zip(places) {
            let Some(rect) = strip.chip(&chip.text, colours.tone(chip.tone)) else {
                if strip.room() > 14.0 {
                    let rest = || {
                        card.chips[place..].iter().map(|chip| capitalised(&chip.text)).collect::<Vec<_>>().join("\n")
                    };
                    hover(ui, strip.small("…", colours.quiet), (card.id, "chips"), rest);
                }
                return;
            };
            let Some((doc, out)) = &mut self.live else { continue };
            let button =
                widgets::hotspot(ui, rect, (card.id, "chip", place), || format!("{}: {}", card.name, chip.text));
            widgets::menu(&button, |ui| chips::menu_ui(ui, doc, card.id, chip.topic, out));
            button.on_hover_ui(|ui| drop(ui.label(glossary::explain(doc.state(), card.id, chip.topic))));
        }
    }
}

/// Small text, with `help` for when it is pointed at. If it `is_optional`, it is left out unless all of it fits.
fn remark(
    ui: &Ui,
    strip: &mut Strip<'_>,
    card: &Card,
    [text, help]: [&str; 2],
    colour: egui::Color32,
    is_optional: bool,
) {
    let width = strip.width_of(text, theme::regular(theme::SMALL * strip.zoom));
    if width < strip.room() || (!is_optional && strip.room() > LEAST_CUT) {
        hover(ui, strip.small(text, colour), (card.id, "remark", text), || help.into());
    }
}

fn hover(ui: &Ui, rect: Rect, salt: impl std::hash::Hash + std::fmt::Debug, text: impl Fn() -> String) {
    if let Some(text) = ui.rect_contains_pointer(rect).then(text).filter(|text| !text.is_empty()) {
        ui.interact(rect, ui.make_persistent_id(salt), Sense::hover()).on_hover_text(text);
    }
}
