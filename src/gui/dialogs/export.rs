//! Asks what to export, and whom it is for.

use egui::Ui;

use super::{AppData, Dialog};
use crate::gui::command::{Command, Commands};
use crate::gui::files::{FileJob, Scope};
use crate::gui::widgets::{self, form_row};
use crate::report::export::Format;
use crate::report::log::Audience;

pub struct Export {
    scope: Scope,
    /// If the dialog was opened for a night, that night's number. The GM can then choose between it and the whole
    /// campaign.
    night: Option<u32>,
    format: Format,
}

impl Export {
    pub fn new(scope: Scope) -> Self {
        Self { scope, night: if let Scope::Night(number) = scope { Some(number) } else { None }, format: Format::Html }
    }

    /// Starts with the whole campaign chosen.
    pub fn of_the_campaign(self) -> Self {
        Self { scope: Scope::Campaign, ..self }
    }
}

impl Dialog for Export {
    fn title(&self, _: AppData<'_>) -> String {
        "Export".into()
    }

    fn ui(&mut self, ui: &mut Ui, _: AppData<'_>, out: &mut Commands) {
        if let Some(night) = self.night {
            let labels = [&format!("Night {night}"), "The whole campaign"];
            let chosen = usize::from(self.scope == Scope::Campaign);
            let picked = form_row(ui, "What", |ui| widgets::segments(ui, &labels, Some(chosen)));
            self.scope = picked.map_or(self.scope, |place| [Scope::Night(night), Scope::Campaign][place]);
        }
        let names = Format::ALL.map(Format::name);
        let picked =
            form_row(ui, "As", |ui| widgets::dropdown(ui, "Format", 200.0, &names, Some(self.format as usize)));
        self.format = picked.map_or(self.format, |place| Format::ALL[place]);
        widgets::section(ui, "Who is it for?");
        for (audience, title, note) in [
            (Audience::Players, "For the players", "No notes, odds or ratings, and nobody who is hidden."),
            (Audience::Gm, "For the GM", "Everything, secrets too."),
        ] {
            if widgets::tile(ui, ui.available_width(), title, note, "").clicked() {
                out.send(Command::AskForPath(FileJob::Export(self.format, audience, self.scope)));
                ui.close();
            }
        }
    }
}
