//! The window. It knows no rules: it draws what the encounter offers, and returns commands.

mod action;
mod app;
mod app_data;
mod campaign;
mod campaign_action;
mod command;
mod dialogs;
mod document;
mod editor;
mod examples;
mod fight;
mod files;
mod goals;
mod icon;
mod library;
mod log;
mod missing_ratings;
mod odds;
mod odds_worker;
mod players;
mod plot;
mod prepare;
mod review;
mod roster;
mod rule_controls;
mod sheet;
mod start;
mod task;
#[cfg(test)]
mod tests;
mod theme;
mod top_bar;
mod undo;
mod view;
mod widgets;

use std::path::PathBuf;

use action::Action;
pub use app::{App, Host};
use command::Commands;
use view::View;

use crate::refusal::Result;
use crate::store::DataFolder;

/// The smallest size of the window, whatever its zoom.
const LEAST_SIZE: egui::Vec2 = egui::vec2(780.0, 480.0);

/// Opens the window, with `file` in it if one is given, and returns when the window is closed.
pub fn run(file: Option<PathBuf>) -> Result<()> {
    let home = DataFolder::find();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Riposte")
        .with_app_id("riposte")
        .with_icon(icon::data())
        .with_inner_size([1280.0, 700.0]);
    let persistence_path = home.as_ref().map(|home| home.join("window.ron"));
    let options = eframe::NativeOptions { viewport, persistence_path, ..Default::default() };
    let host = Host { home, has_file_dialogs: true };
    let create = |creation: &eframe::CreationContext<'_>| {
        let ctx = &creation.egui_ctx;
        // egui multiplies the size by the remembered zoom, which could make the window larger than the screen.
        ctx.send_viewport_cmd(egui::ViewportCommand::MinInnerSize(LEAST_SIZE / ctx.zoom_factor()));
        Box::new(App::new(ctx, creation.storage, host, file).with_dialogs_over(creation))
    };
    eframe::run_native("riposte", options, Box::new(|creation| Ok(create(creation)))).map_err(|error| {
        let detail = error.to_string();
        let detail = detail.trim_end_matches(['.', ' ']);
        match error {
            // The driver's own message comes last, since it may be as unhelpful as "Success".
            eframe::Error::Glutin(_) | eframe::Error::NoGlutinConfigs(..) | eframe::Error::OpenGL(_) => refusal!(
                "the window could not be opened: it needs OpenGL 2.1 or later, which comes with the graphics card's \
                 driver (detail: {detail})"
            ),
            _ => refusal!(
                "the window could not be opened: {detail}. The subcommands need no display; see riposte --help"
            ),
        }
    })
}

/// Shows a failure in the system's message box, which needs no window of ours, and waits for it to be dismissed.
pub fn alert(failure: &str) {
    let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Riposte has stopped");
    message.set_description(format!("{}.", crate::words::capitalised(failure))).show();
}

/// Draws a view that has nothing to show yet. It says why, and has a button that leads to the view `go_to`.
fn empty_ui(ui: &mut egui::Ui, heading: &str, advice: &str, go_to: View, out: &mut Commands) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.heading(heading);
        ui.weak(advice);
        ui.add_space(theme::GAP_M);
        out.on(&widgets::primary(ui, &format!("Go to {}", Action::Show(go_to).label())), Action::Show(go_to));
    });
}

fn not_ready_ui(ui: &mut egui::Ui, cause: &str, out: &mut Commands) {
    empty_ui(ui, "This encounter is not ready.", &format!("{}.", crate::words::capitalised(cause)), View::Prepare, out);
}
