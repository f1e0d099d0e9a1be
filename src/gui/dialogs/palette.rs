//! The command palette: every action, entry and sheet, found by a few letters.

use egui::{Key, Modifiers, Ui, vec2};

use super::{AppData, Dialog};
use crate::gui::action::Action;
use crate::gui::command::{Command, Commands, Subject};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Line, Strip};
use crate::notation::verbs::VERBS;
use crate::words::folded;

pub struct Palette {
    line: Line,
    chosen: usize,
    /// Whether play is under way, in which case the actions for play are listed first.
    is_in_play: bool,
}

impl Palette {
    pub fn new(is_in_play: bool) -> Self {
        Self { line: Line::default(), chosen: 0, is_in_play }
    }
}

impl Dialog for Palette {
    fn title(&self, _: AppData<'_>) -> String {
        "Find a command".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn ui(&mut self, ui: &mut Ui, data @ AppData { doc, .. }: AppData<'_>, out: &mut Commands) {
        let pressed = |key| usize::from(ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let down = pressed(Key::ArrowDown);
        let up = pressed(Key::ArrowUp);
        let typed = self.line.text.clone();
        let entered = self.line.focused_ui(ui, "Command to find", "save, raise, light theme, a name…");
        let state = doc.state();
        let playable = Action::Note.applies(doc);
        let actions = Action::all().filter(|action| action.is_offered(data) && *action != Action::Palette);
        let actions =
            actions.map(|action| (action.label().to_owned(), action.shortcut_text(ui.ctx()), Command::Do(action)));
        let entries = VERBS.iter().filter(|verb| playable && verb.suits(&state.rules));
        let entries = entries
            .map(|verb| (verb.help.to_owned(), verb.word().to_owned(), Command::Type(format!("{} ", verb.word()))));
        let sheets = state.ids().map(|id| {
            (format!("{}'s sheet", state.sheet(id).name), String::new(), Command::Sheet(Some(Subject::Member(id))))
        });
        let wanted = folded(&self.line.text);
        let mut found: Vec<_> = actions.chain(entries).chain(sheets).collect();
        found
            .retain(|(label, keys, _)| wanted.split(' ').all(|word| folded(&format!("{label} {keys}")).contains(word)));
        found.sort_by_key(|(label, keys, command)| {
            let is_for_play = if let Command::Do(action) = command {
                action.is_for_play()
            } else {
                matches!(command, Command::Type(_))
            };
            (
                !(folded(label).starts_with(&wanted) || keys.starts_with(&wanted)),
                self.is_in_play && wanted.is_empty() && !is_for_play,
            )
        });
        self.chosen = if typed == self.line.text {
            (self.chosen + down).saturating_sub(up).min(found.len().saturating_sub(1))
        } else {
            0
        };
        if found.is_empty() {
            ui.weak("Nothing matches. Try one word.");
        }
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(90.0, 372.0);
        ui.spacing_mut().item_spacing.y = theme::GAP_XS;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (index, (label, keys, command)) in found.into_iter().enumerate() {
                let rect = widgets::row(ui, 28.0);
                if index == self.chosen && (down + up > 0 || typed != self.line.text) {
                    ui.scroll_to_rect(rect, None);
                }
                let row = widgets::hotspot(ui, rect, index, || label.clone());
                if index == self.chosen || row.hovered() {
                    ui.painter().rect_filled(rect, theme::RADIUS_BUTTON, palette(ui).button);
                }
                let mut right = Strip::from_right(ui, rect.shrink2(vec2(10.0, 0.0)), rect.center().y);
                right.small(&keys, palette(ui).quiet);
                right.rest_from_left().text(&label, theme::regular(theme::BODY), palette(ui).text);
                if row.clicked() || (entered && index == self.chosen) {
                    out.send(command);
                    ui.close();
                }
            }
        });
    }
}
