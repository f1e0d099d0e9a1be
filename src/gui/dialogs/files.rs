//! Dialogs about files.

use std::path::PathBuf;

use egui::Ui;

use super::{Dialog, Room, confirm};
use crate::gui::action::Action;
use crate::gui::command::{Command, Out};
use crate::gui::files::Errand;
use crate::gui::shelf::ago;
use crate::gui::widgets::{self, Line};
use crate::store::versions::{self, Version};

/// A path typed by hand, for a desktop with no file dialog.
pub struct TypedPath {
    errand: Errand,
    because: Option<&'static str>,
    line: Line,
}

impl TypedPath {
    pub fn new(errand: Errand, suggestion: &std::path::Path, because: Option<&'static str>) -> Self {
        Self { errand, because, line: Line { text: suggestion.display().to_string(), error: None } }
    }
}

impl Dialog for TypedPath {
    fn title(&self, _: Room<'_>) -> String {
        self.errand.title().into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, _: Room<'_>, out: &mut Out) {
        if let Some(because) = self.because {
            ui.label(because);
        }
        let entered = self.line.focused_ui(ui, "Path", "the full path");
        let typed = self.line.text.trim().trim_matches('"');
        let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        if confirm(
            ui,
            if self.errand.writes() { "Save it" } else { "Open it" },
            typed.is_empty().then_some("type a path"),
            entered,
        ) {
            out.send(Command::File(self.errand, self.errand.complete(in_home.unwrap_or_else(|| typed.into())), false));
        }
    }
}

/// A write that stopped short of replacing something that Riposte did not put there.
pub struct Conflict {
    pub errand: Errand,
    pub path: PathBuf,
    pub cause: String,
}

impl Dialog for Conflict {
    fn title(&self, _: Room<'_>) -> String {
        "Not saved yet".into()
    }

    fn ui(&mut self, ui: &mut Ui, _: Room<'_>, out: &mut Out) {
        ui.label(format!("{}.", self.cause));
        if self.errand == Errand::Save {
            ui.weak("If you overwrite it, what it holds now is kept under File, Earlier versions.");
        }
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let (elsewhere, overwrite) = (widgets::primary(ui, "Save elsewhere…"), ui.button("Overwrite it"));
            out.on(&elsewhere, Command::Ask(self.errand));
            out.on(&overwrite, Command::File(self.errand, self.path.clone(), true));
            if elsewhere.clicked() || overwrite.clicked() {
                ui.close();
            }
        });
    }
}

/// Shown only when there is unsaved work and no recovery copy of it could be written. It holds what was asked for.
pub struct LastChance(pub Option<Command>);

impl Dialog for LastChance {
    fn title(&self, _: Room<'_>) -> String {
        "This encounter is not kept anywhere".into()
    }

    fn ui(&mut self, ui: &mut Ui, room: Room<'_>, out: &mut Out) {
        ui.label(format!(
            "It is unsaved, and its recovery copy could not be written. {}",
            room.desk.unkept.as_deref().unwrap_or_default()
        ));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if widgets::primary(ui, "Save as…").clicked() {
                out.send(Action::SaveAs);
                ui.close();
            }
            if ui.button("Lose it and go on").clicked() {
                out.send(Command::Abandon);
                out.0.extend(self.0.take());
                ui.close();
            }
        });
    }
}

pub struct Versions(pub Vec<Version>);

impl Dialog for Versions {
    fn title(&self, _: Room<'_>) -> String {
        "Earlier versions".into()
    }

    fn ui(&mut self, ui: &mut Ui, _: Room<'_>, out: &mut Out) {
        ui.weak(format!(
            "Each save keeps what the file held before, up to {}. One that you restore is unsaved until you save it.",
            versions::KEPT
        ));
        if self.0.is_empty() {
            ui.label("There are none of this file yet.");
        }
        for (index, version) in self.0.iter().enumerate() {
            let restore = |ui: &mut Ui, out: &mut Out| {
                if ui.button("Restore").accessible_name(format!("Restore version {}", index + 1)).clicked() {
                    out.send(Command::File(Errand::Restore, version.copy.clone(), false));
                    ui.close();
                }
            };
            widgets::ends(
                ui,
                out,
                |ui, _| drop(ui.label(format!("{} back: replaced {}", index + 1, ago(version.replaced)))),
                restore,
            );
        }
    }
}
