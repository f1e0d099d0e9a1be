//! Dialogs that copy changes between the roster, which is the GM's library of sheets, and an encounter outside a
//! campaign. Nothing is copied either way without asking.

use egui::Ui;

use super::{AppData, Dialog, body, confirm};
use crate::encounter::Setup;
use crate::gui::command::{Command, Commands, LibraryRequest};
use crate::gui::theme;
use crate::gui::widgets;
use crate::report::changes;
use crate::rules::fighter::Id;

/// The dialog for copying what an encounter did to its characters, such as wounds, back to their sheets in the roster.
#[derive(Default)]
pub struct CarryBack {
    /// The characters who are ticked. It is `None` until the first frame fills in the usual choice.
    chosen: Option<Vec<Id>>,
}

impl Dialog for CarryBack {
    fn title(&self, _: AppData<'_>) -> String {
        "Carry back to the roster".into()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let state = doc.state();
        let carries = library.roster().to_carry(doc.id(), doc.encounter());
        let chosen = self
            .chosen
            .get_or_insert_with(|| carries.iter().filter(|carry| carry.usual).map(|carry| carry.who).collect());
        ui.weak("The next encounter then starts from these. The lightest harm clears by itself.");
        body(ui, 100.0, |ui| {
            for carry in &carries {
                ui.horizontal(|ui| {
                    match widgets::toggle(ui, &carry.name, chosen.contains(&carry.who)) {
                        Some(true) => chosen.push(carry.who),
                        Some(false) => chosen.retain(|&who| who != carry.who),
                        None => {}
                    }
                    ui.add(
                        egui::Label::new(
                            egui::RichText::new(changes::in_words(&carry.changes, &state.rules).join(", ")).weak(),
                        )
                        .wrap(),
                    );
                });
            }
        });
        let has_hero_outside_roster = state.ids().any(|id| {
            state.part(id).side == state.players
                && doc.encounter().promoted_from(id).is_none()
                && library.roster().source(state.sheet(id)).is_none()
        });
        let label = format!("Keep {} in the roster as a party, as they are now", state.side_in_words(state.players));
        if has_hero_outside_roster && ui.button(label).clicked() {
            out.send(LibraryRequest::KeepSide(state.players));
            ui.close();
        }
        let obstacle = if carries.is_empty() && has_hero_outside_roster {
            Some("only those who came from the roster can be carried back")
        } else if carries.is_empty() {
            Some("there is nothing here that the roster does not have already")
        } else if chosen.is_empty() {
            Some("tick someone")
        } else {
            None
        };
        if confirm(ui, "Carry it back", obstacle) {
            out.send(LibraryRequest::Carry(chosen.clone()));
        }
    }
}

/// A dialog shown at the start of an encounter if the roster has newer versions of its sheets.
pub struct Outdated;

impl Outdated {
    pub fn applies(data: AppData<'_>) -> bool {
        let is_starting = !data.doc.encounter().has_begun() && data.doc.not_ready().is_none();
        is_starting && !data.library.roster().outdated(data.doc.encounter().setup()).is_empty()
    }
}

impl Dialog for Outdated {
    fn title(&self, _: AppData<'_>) -> String {
        "The roster has changed since this was prepared".into()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let setup = doc.encounter().setup();
        let outdated = library.roster().outdated(setup);
        let mut newer = Setup::clone(setup);
        library.roster().bring_up_to_date(&mut newer, &outdated);
        body(ui, 60.0, |ui| {
            for id in &outdated {
                let old = &setup.cast[id.index()].sheet;
                let new = &newer.cast[id.index()].sheet;
                let changes = changes::between(old, new, &setup.rules).join(", ");
                ui.horizontal_wrapped(|ui| {
                    ui.label(widgets::strong(&new.name, theme::BODY));
                    ui.weak(if changes.is_empty() { "their sheet was edited" } else { &changes });
                });
            }
        });
        ui.add_space(theme::GAP_L);
        ui.horizontal_wrapped(|ui| {
            let update = widgets::primary(ui, "Bring up to date, and start");
            let keep = ui.button("Start as prepared");
            out.on(&update, Command::Prepare("updating from the roster".into(), Box::new(newer)));
            if update.clicked() || keep.clicked() {
                out.send(Command::Start);
                ui.close();
            }
        });
    }
}
