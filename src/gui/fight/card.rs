//! A fighter's card. It is the same everywhere: the name, the ability and the rating, and then the wounds and chips.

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

/// The width of the button that opens a fighter's menu.
const MENU_WIDTH: f32 = 22.0;
/// The width that a one-line card keeps free for the wounds. The ability's name is left out if it would use this space.
const WOUNDS_WIDTH: f32 = 160.0;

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

    /// A card that is laid out from the left, and can only be looked at.
    pub fn still(rect: Rect) -> Self {
        Self { rect, mirrored: false, zoom: 1.0, live: None }
    }

    /// The state of the encounter, if the card can be acted on.
    fn state(&self) -> Option<&'a State> {
        self.live.as_ref().map(|&(doc, _)| doc.state())
    }

    /// Draws the card in one, two or three lines, as its height allows. Returns the width left free on its last line.
    pub fn show(mut self, ui: &Ui, card: &Card) -> f32 {
        let has_details = !card.track.is_empty() || !card.chips.is_empty() || card.sum.len() > 1;
        let most_lines = if has_details { 3.0 } else { 1.0 };
        let line_count = (self.rect.height() / self.zoom / CARD_LINE).clamp(1.0, most_lines) as usize;
        let Self { rect, mirrored, zoom, .. } = self;
        let line = |index: usize| {
            let middle = rect.center().y + (index as f32 - (line_count - 1) as f32 / 2.0) * CARD_LINE * zoom;
            Strip::new(ui, rect, middle.round(), mirrored).zoomed(zoom)
        };

        let mut strip = line(0);
        self.heading(ui, &mut strip, card, if line_count == 1 && has_details { WOUNDS_WIDTH * zoom } else { 0.0 });
        if line_count > 1 {
            self.needs(ui, &mut strip, card);
            strip = line(1);
        }
        self.wounds(ui, &mut strip, card);
        self.buttons(&mut strip, card);
        if card.out {
            return strip.room();
        }
        let mut chips_shown = self.chips(ui, &mut strip, card, 0);
        if line_count > 2 {
            strip = line(2);
            chips_shown = self.chips(ui, &mut strip, card, chips_shown);
        }
        // The rating's sum starts with the ability. Its other terms are shown if there is room, unless a chip already
        // says the same.
        let terms = card.sum.iter().skip(1).filter(|&term| card.chips.iter().all(|chip| chip.text != *term));
        let terms = terms.map(String::as_str).collect::<Vec<_>>().join(" · ");
        if chips_shown < card.chips.len() && strip.room() > 14.0 {
            let rest =
                || card.chips[chips_shown..].iter().map(|chip| capitalised(&chip.text)).collect::<Vec<_>>().join("\n");
            tooltip(ui, strip.small("…", palette(ui).quiet), (card.id, "chips"), rest);
        } else if !terms.is_empty() && fits(&strip, &terms, 0.0) && (line_count > 2 || card.track.is_empty()) {
            strip.small(&terms, palette(ui).quiet);
        }
        strip.room()
    }

    /// Draws the name, the ability, the rating and the menu, in that order from the left. The ability is left out if it
    /// would leave less than a width of `spare` free.
    fn heading(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card, spare: f32) {
        let colours = palette(ui);
        let font = theme::bold(theme::LARGE * self.zoom);
        let menu = if self.live.is_some() { MENU_WIDTH + theme::GAP_M } else { 0.0 };
        let rating_and_menu_width = strip.rating_width(&card.rating) + (menu + 2.0 * theme::GAP_L) * self.zoom;
        let has_ability = !card.ability.is_empty()
            && fits(strip, &card.ability, rating_and_menu_width + strip.width_of(&card.name, font.clone()) + spare);
        let ability = |strip: &mut Strip<'_>| {
            if has_ability {
                strip.small(&card.ability, colours.quiet);
            }
        };
        if self.mirrored {
            self.menu(ui, strip, card);
            rating(ui, strip, card);
            ability(strip);
        }
        let colour = if card.out { colours.quiet } else { colours.tint(card.tint) };
        let still_to_draw = if self.mirrored { 0.0 } else { rating_and_menu_width };
        let name = strip.shortened_name(&card.name, &font, still_to_draw);
        let (name, _) = strip.text_leaving(&name, font, colour, still_to_draw);
        if card.out {
            ui.painter().hline(name.x_range(), name.center().y + 1.0, Stroke::new(theme::THIN, colour));
        }
        self.link_to_sheet(ui, name, card);
        if !self.mirrored {
            ability(strip);
            rating(ui, strip, card);
            self.menu(ui, strip, card);
        }
    }

    fn link_to_sheet(&mut self, ui: &Ui, name: Rect, card: &Card) {
        let Some((_, out)) = &mut self.live else { return };
        let sheet = widgets::hotspot(ui, name, (card.id, "name"), || format!("{} sheet", possessive(&card.name)));
        // The rating and its parts are only painted, so screen readers are given them as a description.
        ui.ctx().accesskit_node_builder(sheet.id, |node| {
            node.set_description(format!("{}, {}", card.rating, sum_of(card).collect::<Vec<_>>().join(", ")));
        });
        if sheet.hovered() {
            ui.painter().hline(name.x_range(), name.bottom(), Stroke::new(theme::THIN, palette(ui).tint(card.tint)));
        }
        if sheet.clicked() {
            out.open_sheet(card.id);
        }
    }

    /// Says what the die must show, in full if there is room, and otherwise by its target number alone.
    fn needs(&self, ui: &Ui, strip: &mut Strip<'_>, card: &Card) {
        let Some(needs) = card.needs.as_ref().filter(|_| !card.out) else { return };
        let wordings = [needs.words.clone(), format!("≤{}", needs.target)];
        if let Some(text) = wordings.iter().find(|text| fits(strip, text, 0.0)) {
            let help =
                self.state().and_then(|state| state.rules.fight()).map(|fight| systems::of_fight(fight).needs_help());
            let rect = strip.small(text, palette(ui).accent);
            tooltip(ui, rect, (card.id, "needs"), || format!("{}. {}", needs.words, help.unwrap_or_default()));
        }
    }

    fn menu(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card) {
        let Some((doc, out)) = &mut self.live else { return };
        let colours = palette(ui);
        let rect = strip.take(MENU_WIDTH * self.zoom, 20.0 * self.zoom, 6.0);
        let button = widgets::hotspot(ui, rect, (card.id, "actions"), || format!("What {} can do", card.name));
        if button.hovered() {
            ui.painter().rect_filled(rect, theme::RADIUS_SMALL_BUTTON, colours.line);
        }
        for dot in [-5.0, 0.0, 5.0] {
            ui.painter().circle_filled(
                rect.center() + egui::vec2(dot * self.zoom, 0.0),
                1.4 * self.zoom,
                colours.quiet,
            );
        }
        widgets::menu(&button, |ui| actions::menu_ui(ui, doc, card.id, out));
    }

    fn wounds(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card) {
        let state = self.state();
        let help =
            |row: &BoxRow| state.map(|state| glossary::explain(state, card.id, card.topic_of(row))).unwrap_or_default();
        let ruling = strip.boxes(card, self.live.is_some().then_some(&help));
        if let Some(ruling) = ruling
            && let Some((_, out)) = &mut self.live
        {
            out.send(Command::arrange(Input::Set(card.id, ruling)));
        }
        if !card.out
            && !card.track.is_empty()
            && let Some(rect) = strip.harm(card)
            && let Some(row) = card.worst_row()
        {
            self.topic_button(ui, rect, card, &card.harm, card.topic_of(row));
        }
    }

    /// Draws the buttons for the moves that are made often. A foe gets only the Finish button, and their other moves
    /// are in their menu.
    fn buttons(&mut self, strip: &mut Strip<'_>, card: &Card) {
        let Some((doc, out)) = &mut self.live else { return };
        let state = doc.state();
        let id = card.id;
        let is_hero = state.part(id).side == state.players;
        for &action in card.actions.iter().filter(|&&action| is_hero || action == MoveKind::Finish) {
            let label = moves::button_word(state, action);
            let Some(button) = strip.button(label, &format!("{label}: {}", card.name)) else { continue };
            widgets::menu(&button, |ui| actions::button_menu_ui(ui, state, id, action, out));
            if let Some(topic) = Topic::of_move(action) {
                button.on_hover_ui(|ui| {
                    ui.label(glossary::explain(state, id, topic));
                });
            }
        }
    }

    /// Draws as many chips as fit, starting with the one at `first`. Returns the index of the first that did not fit.
    fn chips(&mut self, ui: &Ui, strip: &mut Strip<'_>, card: &Card, first: usize) -> usize {
        for (place, chip) in card.chips.iter().enumerate().skip(first) {
            let Some(rect) = strip.chip(&chip.text, palette(ui).tone(chip.tone)) else { return place };
            self.topic_button(ui, rect, card, &chip.text, chip.topic);
        }
        card.chips.len()
    }

    /// Turns the `words` painted at `rect` into a button, with a tooltip that explains `topic` and a menu for it.
    fn topic_button(&mut self, ui: &Ui, rect: Rect, card: &Card, words: &str, topic: Topic) {
        let Some((doc, out)) = &mut self.live else { return };
        let button = widgets::hotspot(ui, rect, (card.id, topic, words), || format!("{}: {words}", card.name));
        widgets::menu(&button, |ui| chips::menu_ui(ui, doc, card.id, topic, out));
        button.on_hover_ui(|ui| {
            ui.label(glossary::explain(doc.state(), card.id, topic));
        });
    }
}

/// Draws the rating, with a tooltip that shows how it adds up. For a fighter who is out, `card.rating` says why they
/// are out, and is drawn as plain text.
fn rating(ui: &Ui, strip: &mut Strip<'_>, card: &Card) {
    if card.out {
        strip.small(&card.rating, palette(ui).quiet);
    } else if !card.rating.is_empty() {
        let help = || sum_of(card).chain(glossary::masteries(&card.rating)).collect::<Vec<_>>().join("\n");
        tooltip(ui, strip.rating(&card.rating), (card.id, "rating"), help);
    }
}

/// The parts of the rating, and then what the die must show.
fn sum_of(card: &Card) -> impl Iterator<Item = &str> {
    card.sum.iter().chain(card.needs.iter().map(|needs| &needs.words)).map(String::as_str)
}

/// Whether `text` would fit whole in the small font, and leave a width of `spare` free.
fn fits(strip: &Strip<'_>, text: &str, spare: f32) -> bool {
    strip.width_of(text, theme::regular(theme::SMALL * strip.zoom)) + spare < strip.room()
}

/// Gives a painted area a tooltip. The text is worked out only while the pointer is over the area.
fn tooltip(ui: &Ui, rect: Rect, salt: impl std::hash::Hash + std::fmt::Debug, text: impl Fn() -> String) {
    if !ui.rect_contains_pointer(rect) {
        return;
    }
    let text = text();
    if !text.is_empty() {
        ui.interact(rect, ui.make_persistent_id(salt), Sense::hover()).on_hover_text(text);
    }
}
