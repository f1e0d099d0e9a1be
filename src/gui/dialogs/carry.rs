//! Carrying a contest's marks back to the roster, which never happens unasked.

use egui::Ui;

use super::{Dialog, Room, body, confirm};
use crate::gui::command::{Command, Out, Request};
use crate::gui::widgets;
use crate::rules::fighter::{Id, Side};

#[derive(Default)]
pub struct CarryBack {
    chosen: Option<Vec<Id>>,
}

impl Dialog for CarryBack {
    fn title(&self, _: Room<'_>) -> String {
        "Carry back to the roster".into()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, Room { desk, shelf }: Room<'_>, out: &mut Out) {
        let (state, carries) = (desk.state(), shelf.roster().to_carry(desk.encounter()));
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
            state.ids().any(|id| state.part(id).side == Side(0) && shelf.roster().source(state.sheet(id)).is_none());
        if unlisted
            && ui
                .button(format!("Keep {} in the roster as a party, as they are now", state.side_in_words(Side(0))))
                .clicked()
        {
            out.send(Command::Shelf(Request::KeepSide(Side(0))));
            ui.close();
        }
        let obstacle = if carries.is_empty() {
            Some("there is nothing here that the roster does not have already")
        } else {
            chosen.is_empty().then_some("tick someone")
        };
        if confirm(ui, "Carry it back", obstacle, false) {
            out.send(Command::Shelf(Request::Carry(chosen.clone())));
        }
    }
}
