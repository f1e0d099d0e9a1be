//! The entry line, where the GM types dice and commands, with its hints and completions.

use egui::text::{CCursor, CCursorRange};
use egui::{Frame, Id, Key, Margin, Modifiers, RichText, Stroke, TextEdit, Ui};

use super::board::FightData;
use super::choice_key::ChoiceKey;
use crate::gui::action::Action;
use crate::gui::command::{Command, Commands};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Line};
use crate::notation::hints;
use crate::refusal::Result;

#[derive(Default)]
pub struct Entry {
    pub line: Line,
    choice_key: ChoiceKey,
    /// The lines that have been entered, with the latest last.
    history: Vec<String>,
    /// How many lines back the arrow keys have gone in the history. 0 means that no line is recalled.
    recalled: usize,
    /// If set, the focus and the cursor must move to the end of the text, selecting it from this character on.
    select_from: Option<usize>,
}

fn id() -> Id {
    Id::unique("entry line")
}

impl Entry {
    /// Replaces the line's text, and puts the cursor at its end.
    pub fn set(&mut self, text: String) {
        self.select_from = Some(text.chars().count());
        self.line.text = text;
        self.line.error = None;
    }

    /// Clears the line if its entry was accepted. A refused entry stays, selected, so that typing the next one replaces
    /// it.
    pub fn settle(&mut self, outcome: Result<()>) {
        let is_refused = self.line.settle(outcome).is_none();
        self.select_from = if is_refused { Some(0) } else { None };
    }

    /// Adds the line to the history, so that the arrow keys can bring it back.
    pub fn remember(&mut self) {
        self.recalled = 0;
        if self.history.last() != Some(&self.line.text) {
            self.history.push(self.line.text.clone());
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, data: FightData<'_>, out: &mut Commands) {
        let colours = palette(ui);
        let hints = hints::after(&self.line.text, data.state);
        let focused = ui.memory(|memory| memory.has_focus(id()));
        if focused {
            self.keys(ui, data, hints.completions.first(), out);
        }
        ui.add_space(theme::GAP_S);
        self.line.error_ui(ui);
        if self.line.error.is_none() && (hints.form.is_some() || !hints.completions.is_empty()) {
            self.hints_ui(ui, &hints);
        }
        let edge = if self.line.error.is_some() {
            colours.bad
        } else if focused {
            colours.accent
        } else {
            colours.line
        };
        let frame = Frame::new()
            .fill(colours.well)
            .stroke(Stroke::new(theme::THIN, edge))
            .corner_radius(theme::RADIUS_CARD)
            .inner_margin(Margin::symmetric(14, 6));
        widgets::framed(ui, frame, |ui| {
            let is_wide = ui.available_width() > 640.0;
            let palette_button = |ui: &mut Ui, _: &mut Self| {
                let keys = RichText::new(
                    Action::Palette.shortcut_text(ui.ctx()) + if is_wide { " for everything else" } else { "" },
                )
                .small()
                .weak();
                let button = ui.add(egui::Button::new(keys).frame_when_inactive(false));
                out.on(&button.accessible_name("Find a command"), Action::Palette);
            };
            let question = if data.holds_the_ending {
                "Spend the point, or press Enter to let it stand"
            } else {
                &data.board.question
            };
            let has_completions = !hints.completions.is_empty();
            widgets::left_and_right(ui, self, |ui, entry| entry.field(ui, question, has_completions), palette_button);
        });
    }

    fn field(&mut self, ui: &mut Ui, question: &str, has_completions: bool) {
        ui.label(widgets::strong("›", theme::NAME).color(palette(ui).accent));
        if let Some(from) = self.select_from.take() {
            let mut state = TextEdit::load_state(ui.ctx(), id()).unwrap_or_default();
            let [from, to] = [from, self.line.text.chars().count()].map(CCursor::new);
            state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
            state.store(ui.ctx(), id());
            ui.memory_mut(|memory| memory.request_focus(id()));
        }
        // The field keeps these keys, which egui would otherwise use to move the focus.
        let filter = egui::EventFilter {
            tab: has_completions,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: !self.line.text.is_empty(),
        };
        let edit = TextEdit::singleline(&mut self.line.text)
            .id(id())
            .frame(Frame::NONE)
            .min_size(egui::vec2(0.0, theme::CONTROL_HEIGHT))
            .align(egui::Align2::LEFT_CENTER)
            .font(theme::regular(theme::LARGE))
            .return_key(None);
        let edit = edit
            .hint_text(RichText::new(question).size(theme::LARGE))
            .desired_width(ui.available_width())
            .event_filter(filter);
        let response = ui.add(edit).accessible_name("Entry line");
        if response.changed() {
            self.line.error = None;
        }
        let is_focus_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if is_focus_free && !egui::Popup::is_any_open(ui.ctx()) {
            response.request_focus();
            ui.ctx().request_repaint();
        }
    }

    /// Handles the keys that have a special meaning in the entry line, before the text field sees them.
    fn keys(&mut self, ui: &Ui, data: FightData<'_>, completion: Option<&hints::Completion>, out: &mut Commands) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if let Some(letter) = self.choice_key.read(ui, data, &self.line.text, out) {
            self.set(letter + &self.line.text);
        }
        if pressed(Key::Enter) {
            let is_declined = data.holds_the_ending && self.line.text.trim().is_empty();
            out.send(if is_declined { Command::AnnounceEnding } else { Command::Enter });
        }
        if !self.line.text.is_empty() && pressed(Key::Escape) {
            self.set(String::new());
        }
        if let Some(completion) = completion
            && pressed(Key::Tab)
        {
            self.set(completion.line.clone());
        }
        let back = usize::from(pressed(Key::ArrowUp));
        let forward = usize::from(pressed(Key::ArrowDown));
        let recalled = (self.recalled + back).saturating_sub(forward).min(self.history.len());
        if recalled != self.recalled {
            self.recalled = recalled;
            self.set(self.history.get(self.history.len() - recalled).cloned().unwrap_or_default());
        }
    }

    fn hints_ui(&mut self, ui: &mut Ui, hints: &hints::Hints) {
        ui.horizontal(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            let most_shown = if hints.form.is_some() { 3 } else { 6 };
            for (place, completion) in hints.completions.iter().enumerate().take(most_shown) {
                let text = if place == 0 { format!("Tab  {}", completion.word) } else { completion.word.clone() };
                if ui.button(RichText::new(text).small()).clicked() {
                    self.set(completion.line.clone());
                }
            }
            if let Some(verb) = hints.form {
                ui.label(RichText::new(verb.form).small().color(palette(ui).accent));
                widgets::caption(ui, verb.help);
            }
        });
    }
}
