//! Carrying a contest's marks back to the roster, which never happens unasked.

use egui::Ui;

use super::{AppData, Dialog, body, confirm};
use crate::gui::command::{Commands, LibraryRequest};
use crate::gui::widgets;
use crate::rules::fighter::{Id, Side};

#[derive(Default)]
pub struct CarryBack {
    chosen: Option<Vec<Id>>,
}

impl Dialog for CarryBack {
    fn title(&self, _: AppData<'_>) -> String {
        "Carry back to the roster".into()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, AppData { doc, library }: AppData<'_>, out: &mut Commands) {
        let (state, carries) = (doc.state(), library.roster().to_carry(doc.encounter()));
        let chosen = self
            .chosen
            .get_or_insert_with(|| carries.iter().filter(|carry| carry.usual).map(|carry| carry.who).collect());
        ui.weak("The next encounter then starts from these. Scratches clear by themselves.");
        body(ui, 100.0, |ui| {
            for carry in &carries {
                ui.horizontal(|ui| {
                    match widgets::toggle(ui, &carry.name, chosen.contains(&carry.who)) {
                        Some(true) => chosen.push(carry.who),
                        Some(false) => chosen.retain(|&who| who != carry.who),
                        None => {}
                    }
                    ui.add(egui::Label::new(egui::RichText::new(carry.changes.join(", ")).weak()).wrap());
                });
            }
        });
        let unlisted =
            state.ids().any(|id| state.part(id).side == Side(0) && library.roster().source(state.sheet(id)).is_none());
        let label = format!("Keep {} in the roster as a party, as they are now", state.side_in_words(Side(0)));
        if unlisted && ui.button(label).clicked() {
            out.send(LibraryRequest::KeepSide(Side(0)));
            ui.close();
        }
        let obstacle = if carries.is_empty() {
            Some("there is nothing here that the roster does not have already")
        } else {
            chosen.is_empty().then_some("tick someone")
        };
        if confirm(ui, "Carry it back", obstacle, false) {
            out.send(LibraryRequest::Carry(chosen.clone()));
        }
    }
}
