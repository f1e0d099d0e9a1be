//! The window. It knows no rules: it draws what the encounter offers, and returns commands.

mod action;
mod app;
mod change;
mod command;
mod desk;
mod dialogs;
mod examples;
mod fight;
mod files;
mod icon;
mod log;
mod missing_ratings;
mod odds;
mod players;
mod plots;
mod prepare;
mod review;
mod room;
mod roster;
mod roster_editor;
mod rule_controls;
mod seer;
mod sheet;
mod shelf;
mod start;
mod task;
#[cfg(test)]
mod tests;
mod theme;
mod top_bar;
mod undo;
mod widgets;

use std::path::PathBuf;

use action::{Action, View};
pub use app::{App, Host};
use command::Out;

use crate::refusal::Result;
use crate::store::Home;

pub fn run(file: Option<PathBuf>) -> Result<()> {
    let home = Home::find();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Riposte")
        .with_app_id("riposte")
        .with_icon(icon::data())
        .with_inner_size([1280.0, 700.0])
        .with_min_inner_size([860.0, 480.0]);
    let persistence_path = home.as_ref().map(|home| home.join("window.ron"));
    let options = eframe::NativeOptions { viewport, persistence_path, ..Default::default() };
    let host = Host { home, has_file_dialogs: true };
    eframe::run_native(
        "riposte",
        options,
        Box::new(|creation| Ok(Box::new(App::new(&creation.egui_ctx, creation.storage, host, file)))),
    )
    .map_err(|error| {
        refusal!("the window could not be opened: {error}. The subcommands need no display; see riposte --help")
    })
}

/// A view with nothing to show yet says why, and where to go.
fn empty_ui(ui: &mut egui::Ui, heading: &str, advice: &str, go_to: View, out: &mut Out) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.heading(heading);
        ui.weak(advice);
        ui.add_space(6.0);
        out.on(&widgets::primary(ui, &format!("Go to {}", Action::Show(go_to).label())), Action::Show(go_to));
    });
}

fn unready_ui(ui: &mut egui::Ui, cause: &str, out: &mut Out) {
    empty_ui(ui, "This encounter is not ready.", &format!("{}.", crate::words::capitalised(cause)), View::Prepare, out);
}
