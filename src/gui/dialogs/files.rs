//! Dialogs about files.

use crate::gui::editor::Edited;
use crate::words::capitalised;
use std::path::PathBuf;

use egui::Ui;

use super::{AppData, Dialog, confirm_or_enter};
use crate::gui::action::Action;
use crate::gui::command::{Command, Commands};
use crate::gui::files::FileJob;
use crate::gui::library::ago;
use crate::gui::theme;
use crate::gui::widgets::{self, Line};
use crate::store::versions::{self, Version};

/// A dialog for typing a path by hand, on a desktop with no file dialog.
pub struct TypedPath {
    job: FileJob,
    /// A sentence that says why the path has to be typed.
    because: Option<&'static str>,
    line: Line,
}

impl TypedPath {
    pub fn new(job: FileJob, suggestion: &std::path::Path, because: Option<&'static str>) -> Self {
        Self { job, because, line: Line { text: suggestion.display().to_string(), error: None } }
    }
}

impl Dialog for TypedPath {
    fn title(&self, _: AppData<'_>) -> String {
        self.job.title().into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, _: AppData<'_>, out: &mut Commands) {
        if let Some(because) = self.because {
            ui.label(because);
        }
        let entered = self.line.focused_ui(ui, "Path", "the full path");
        let typed = self.line.text.trim().trim_matches('"');
        let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let label = if self.job.writes() { "Save it" } else { "Open it" };
        if confirm_or_enter(ui, label, typed.is_empty().then_some("type a path"), entered) {
            out.send(Command::File(self.job, self.job.complete(in_home.unwrap_or_else(|| typed.into()))));
        }
    }
}

/// A dialog shown when a write has stopped rather than replace something that Riposte did not put there.
pub struct Conflict {
    pub job: FileJob,
    pub path: PathBuf,
    pub cause: String,
}

impl Dialog for Conflict {
    fn title(&self, _: AppData<'_>) -> String {
        "Not saved yet".into()
    }

    fn ui(&mut self, ui: &mut Ui, _: AppData<'_>, out: &mut Commands) {
        ui.label(format!("{}.", self.cause));
        if self.job == FileJob::Save {
            ui.weak("If you overwrite it, what it holds now is kept under File, Earlier versions.");
        }
        ui.add_space(theme::GAP_L);
        ui.horizontal(|ui| {
            let elsewhere = widgets::primary(ui, "Save elsewhere…");
            let overwrite = ui.button("Overwrite it");
            out.on(&elsewhere, Command::AskForPath(self.job));
            out.on(&overwrite, Command::Overwrite(self.job, self.path.clone()));
            if elsewhere.clicked() || overwrite.clicked() {
                ui.close();
            }
        });
    }
}

/// Sends the command that a dialog was holding back, unless it has been sent already.
fn send_waiting(waiting: &mut Option<Command>, out: &mut Commands) {
    if let Some(command) = waiting.take() {
        out.send(command);
    }
}

/// A dialog shown only when there is unsaved work and no recovery copy of it could be written. It holds the command
/// that is waiting.
pub struct LastChance(pub Option<Command>);

impl Dialog for LastChance {
    fn title(&self, _: AppData<'_>) -> String {
        "This encounter is not kept anywhere".into()
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let cause = data.doc.recovery_error.as_deref().unwrap_or_default();
        ui.label(format!("It is unsaved, and its recovery copy could not be written. {cause}"));
        ui.add_space(theme::GAP_L);
        ui.horizontal(|ui| {
            if widgets::primary(ui, "Save as…").clicked() {
                out.send(Action::SaveAs);
                ui.close();
            }
            if ui.button("Lose it and go on").clicked() {
                out.send(Command::Abandon);
                send_waiting(&mut self.0, out);
                ui.close();
            }
        });
    }
}

/// Like [`LastChance`], but for edits to the campaign or the roster that can be neither saved nor copied. The command
/// is the one that would lose them.
pub struct EditsAtRisk(pub Edited, pub Option<Command>);

impl Dialog for EditsAtRisk {
    fn title(&self, _: AppData<'_>) -> String {
        let what = match self.0 {
            Edited::Campaign => "campaign",
            Edited::Roster => "roster",
        };
        format!("Changes to the {what} are not kept anywhere")
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Self(edited, waiting) = self;
        let cause = match edited {
            Edited::Campaign => (data.library.campaign.as_ref().and_then(|editor| editor.unsaved()))
                .map(|unsaved| format!("{unsaved}. No recovery copy can be written either.")),
            Edited::Roster => data.library.editor.unsaved().map(|cause| format!("{}.", capitalised(&cause.0))),
        };
        let Some(cause) = cause else {
            // The edits have been saved after all, so the waiting command can go ahead.
            send_waiting(waiting, out);
            return ui.close();
        };
        ui.label(cause);
        ui.label("Free some space, or put the folder back, and Riposte will save it and go on.");
        ui.add_space(theme::GAP_L);
        if ui.button("Lose the changes and go on").clicked() {
            out.send(Command::AbandonEdits(*edited));
            send_waiting(waiting, out);
            ui.close();
        }
    }
}

/// The dialog that lists the earlier versions of the open file, each with a button to restore it.
pub struct Versions(pub Vec<Version>);

impl Dialog for Versions {
    fn title(&self, _: AppData<'_>) -> String {
        "Earlier versions".into()
    }

    fn ui(&mut self, ui: &mut Ui, _: AppData<'_>, out: &mut Commands) {
        ui.weak(format!(
            "Each save keeps what the file held before, up to {}. One that you restore is unsaved until you save it.",
            versions::KEPT
        ));
        if self.0.is_empty() {
            ui.label("There are none of this file yet.");
        }
        for (index, version) in self.0.iter().enumerate() {
            let restore = |ui: &mut Ui, out: &mut Commands| {
                if ui.button("Restore").accessible_name(format!("Restore version {}", index + 1)).clicked() {
                    out.send(Command::File(FileJob::Restore, version.copy.clone()));
                    ui.close();
                }
            };
            let label = |ui: &mut Ui, _: &mut Commands| {
                ui.label(format!("{} back: replaced {}", index + 1, ago(version.replaced)));
            };
            widgets::left_and_right(ui, out, label, restore);
        }
    }
}
