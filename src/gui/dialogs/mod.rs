//! Dialogs, for whatever needs more than a click. None of them asks "are you sure"; undo does that job.

mod advance;
mod augment;
mod campaign;
mod carry;
mod conflicts;
mod consequence;
mod correct;
mod crop;
mod export;
mod files;
mod help;
mod palette;
mod paste;
mod recap;
mod roll;
mod rule_options;
mod rulings;
mod scene;
mod unfinished;

pub use advance::{Advance, Award};
pub use augment::Augment;
pub use campaign::{AddEncounter, AddHero, NewCampaign, Settings};
pub use carry::{CarryBack, Outdated};
pub use conflicts::{CampaignConflict, EncounterConflict};
pub use consequence::NameConsequence;
pub use correct::Correct;
pub use crop::CropPortrait;
use egui::{Key, Modifiers, Ui};
pub use export::Export;
pub use files::{Conflict, EditsAtRisk, LastChance, TypedPath, Versions};
pub use help::{About, RulesPage, Shortcuts};
pub use palette::Palette;
pub use paste::Paste;
pub use recap::Recap;
pub use roll::QuickRoll;
pub use rule_options::RuleOptions;
pub use rulings::{End, Modifier, Phrase};
pub use scene::{NextScene, Reinforce};
pub use unfinished::Unfinished;

use super::app_data::AppData;
use super::command::{Commands, Dialog};
use super::{theme, widgets};
use crate::encounter::{Input, State};
use crate::rules::fighter::{Id, Side};

/// Draws a dialog over the window, and says whether it stays open.
pub fn show(ctx: &egui::Context, dialog: &mut dyn Dialog, data: AppData<'_>, out: &mut Commands) -> bool {
    let title = dialog.title(data);
    let screen = ctx.content_rect();
    let id = egui::Id::unique(("dialog", &title));
    // The dialog hangs from the top, so that it does not jump as its contents grow. It is on a layer below its own
    // menus, because a click on it would otherwise raise it over them.
    let area = egui::Modal::default_area(id)
        .order(egui::Order::Middle)
        .anchor(egui::Align2::CENTER_TOP, [0.0, (screen.height() * 0.06).min(90.0)])
        .accessible_name(&title);
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(18).fill(ctx.global_style().visuals.panel_fill);
    let shown = egui::Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(dialog.width().min(screen.width() - 70.0));
        let close = |ui: &mut Ui, _: &mut ()| {
            if widgets::icon(ui, "×", "Close the dialog").clicked() {
                ui.close();
            }
        };
        let heading = |ui: &mut Ui, _: &mut ()| {
            ui.label(widgets::strong(&title, theme::HEADING));
        };
        widgets::left_and_right(ui, &mut (), heading, close);
        ui.add_space(theme::GAP_S);
        dialog.ui(ui, data, out);
    });
    // A stray click outside the dialog does not close it if that would lose the GM's work.
    !shown.should_close() || (shown.backdrop_response.clicked() && dialog.holds_work())
}

/// Draws the scrolling part of a dialog, and leaves `height_below` free for the controls under it.
pub fn body<R>(ui: &mut Ui, height_below: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let max_height = (ui.ctx().content_rect().bottom() - ui.cursor().top() - height_below - 44.0).max(80.0);
    egui::ScrollArea::vertical()
        .max_height(max_height)
        .min_scrolled_height(max_height)
        .auto_shrink([false, true])
        .show(ui, contents)
        .inner
}

/// Draws the dialog's main button, at the right. When it is pressed, closes the dialog and returns true. Enter presses
/// it too, unless the focus is on another control. An `obstacle` is a reason why the GM cannot go on yet; while there
/// is one, the button is disabled and the reason is shown beside it.
pub fn confirm(ui: &mut Ui, label: &str, obstacle: Option<&str>) -> bool {
    let entered = false;
    confirm_or_enter(ui, label, obstacle, entered)
}

/// Works like [`confirm`], in a dialog with a field. `entered` says whether Enter was pressed in that field.
pub fn confirm_or_enter(ui: &mut Ui, label: &str, obstacle: Option<&str>, entered: bool) -> bool {
    let done = press(ui, label, obstacle, entered);
    if done {
        ui.close();
    }
    done
}

/// Works like [`confirm_or_enter`], but leaves the dialog open.
fn press(ui: &mut Ui, label: &str, obstacle: Option<&str>, entered: bool) -> bool {
    ui.add_space(theme::GAP_L);
    let mut pressed = false;
    let explain = |ui: &mut Ui, _: &mut bool| {
        if let Some(obstacle) = obstacle {
            let text = egui::RichText::new(crate::words::capitalised(obstacle)).size(theme::SMALL).weak();
            ui.add(egui::Label::new(text).wrap());
        }
    };
    widgets::left_and_right(ui, &mut pressed, explain, |ui, pressed| {
        *pressed = ui.add_enabled_ui(obstacle.is_none(), |ui| widgets::primary(ui, label)).inner.clicked();
    });
    let is_focus_free = ui.memory(|memory| memory.focused().is_none())
        && !egui::Popup::is_any_open(ui.ctx())
        && !widgets::just_left_a_field(ui.ctx());
    let is_enter_unclaimed = is_focus_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    obstacle.is_none() && (pressed || entered || is_enter_unclaimed)
}

/// Works like [`confirm`] for an input. If the encounter would refuse the input, its refusal is the obstacle.
fn confirm_input(ui: &mut Ui, label: &str, state: &State, input: Input, out: &mut Commands) {
    let entered = false;
    confirm_input_or_enter(ui, label, state, input, entered, out);
}

fn confirm_input_or_enter(ui: &mut Ui, label: &str, state: &State, input: Input, entered: bool, out: &mut Commands) {
    if confirm_or_enter(ui, label, state.play(input.clone()).err().as_ref().map(|cause| cause.0.as_str()), entered) {
        out.send(input);
    }
}

/// Draws a drop-down list of the cast that sets `who`, and returns whether it changed.
fn pick_member(ui: &mut Ui, name: &str, state: &State, who: &mut Id) -> bool {
    let ids = state.listed();
    let labels: Vec<String> = ids.iter().map(|&id| state.label(id)).collect();
    let picked = widgets::dropdown(ui, name, 150.0, &labels, ids.iter().position(|id| id == who));
    if let Some(index) = picked {
        *who = ids[index];
    }
    picked.is_some()
}

fn pick_side(ui: &mut Ui, state: &State, side: &mut Side) {
    let names: Vec<String> = (0..state.sides.len() as u8).map(|side| state.side_name(Side(side))).collect();
    if let Some(index) = widgets::dropdown(ui, "Side", 180.0, &names, Some(side.index())) {
        *side = Side(index as u8);
    }
}
