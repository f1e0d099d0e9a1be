//! The command palette, where the GM finds any action, typed command or sheet by a few of its letters.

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
    /// The index of the highlighted line, which Enter runs.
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

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let pressed = |key| usize::from(ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let down = pressed(Key::ArrowDown);
        let up = pressed(Key::ArrowUp);
        let previous_text = self.line.text.clone();
        let entered = self.line.focused_ui(ui, "Command to find", "save, raise, light theme, a name…");
        let found = search(ui.ctx(), data, &folded(&self.line.text), self.is_in_play);
        self.chosen = if previous_text == self.line.text {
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
            for (index, Found { label, keys, command, .. }) in found.into_iter().enumerate() {
                let rect = widgets::row(ui, 28.0);
                if index == self.chosen && (down + up > 0 || previous_text != self.line.text) {
                    ui.scroll_to_rect(rect, None);
                }
                let row = widgets::hotspot(ui, rect, index, || label.clone());
                if index == self.chosen || row.hovered() {
                    ui.painter().rect_filled(rect, theme::RADIUS_BUTTON, palette(ui).button);
                }
                let mut right = Strip::from_right(ui, rect.shrink2(vec2(10.0, 0.0)), rect.center().y);
                right.small(if command.is_some() { &keys } else { "not now" }, palette(ui).quiet);
                let ink = if command.is_some() { palette(ui).text } else { palette(ui).quiet };
                right.rest_from_left().text(&label, theme::regular(theme::BODY), ink);
                let is_picked = row.clicked() || (entered && index == self.chosen);
                if is_picked && let Some(command) = command {
                    out.send(command);
                    ui.close();
                }
            }
        });
    }
}

/// One line of the palette.
struct Found {
    label: String,
    /// The shortcut, or the verb to type.
    keys: String,
    /// More words by which the line can be found. They are not shown.
    keywords: &'static str,
    is_for_play: bool,
    /// `None` if the command has nothing to act on just now.
    command: Option<Command>,
}

/// Finds the lines that have every word of `wanted`, with the best matches first. Commands that cannot be run now come
/// last, and are left out while nothing is typed.
fn search(ctx: &egui::Context, data: AppData<'_>, wanted: &str, is_in_play: bool) -> Vec<Found> {
    let state = data.doc.state();
    let action = |action: Action| Found {
        label: action.label().into(),
        keys: action.shortcut_text(ctx),
        keywords: action.keywords(),
        is_for_play: action.is_for_play(),
        command: action.is_offered(data).then_some(action.into()),
    };
    // The Note action is offered whenever the encounter can take any input, so it serves as the test for that.
    let is_playable = Action::Note.is_offered(data);
    let verbs = VERBS.iter().filter(|verb| verb.suits(&state.rules)).map(|verb| Found {
        label: verb.help.into(),
        keys: verb.word().into(),
        keywords: "",
        is_for_play: true,
        command: is_playable.then(|| Command::Type(format!("{} ", verb.word()))),
    });
    let sheets = state.ids().map(|id| Found {
        label: format!("{}'s sheet", state.sheet(id).name),
        keys: String::new(),
        keywords: "",
        is_for_play: false,
        command: Some(Command::Sheet(Some(Subject::Member(id)))),
    });
    let actions = Action::all().filter(|&action| action != Action::Palette).map(action);
    let mut found: Vec<Found> = actions.chain(verbs).chain(sheets).collect();
    found.retain(|Found { label, keys, keywords, command, .. }| {
        let words = folded(&format!("{label} {keys} {keywords}"));
        wanted.split(' ').all(|word| words.contains(word)) && (command.is_some() || !wanted.is_empty())
    });
    found.sort_by_key(|line| {
        let label = folded(&line.label);
        let is_prefix = label.starts_with(wanted) || line.keys.starts_with(wanted);
        // False sorts before true, so each of these conditions moves a line down the list.
        (
            line.command.is_none(),
            !is_prefix,
            !label.contains(wanted),
            is_in_play && wanted.is_empty() && !line.is_for_play,
        )
    });
    found
}
