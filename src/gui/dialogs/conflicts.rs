//! Dialogs for choosing between conflicting versions of a campaign, or of one of its encounters.

use std::path::PathBuf;

use egui::{RichText, Ui};

use super::{AppData, Dialog, body};
use crate::encounter::Encounter;
use crate::gui::command::{CampaignRequest, Commands};
use crate::gui::{theme, widgets};
use crate::ids::EncounterId;
use crate::report::{conflicts, history};
use crate::store::campaign::SET_ASIDE;
use crate::words::capitalised;

fn nothing_is_lost_ui(ui: &mut Ui) {
    widgets::caption(
        ui,
        format!("Nothing is deleted. What you do not keep goes to the campaign's folder “{SET_ASIDE}”."),
    );
}

/// A dialog for choosing between two versions of the campaign. It holds the path of the other version.
pub struct CampaignConflict(pub PathBuf);

impl Dialog for CampaignConflict {
    fn title(&self, _: AppData<'_>) -> String {
        "Two versions of the campaign".into()
    }

    fn width(&self) -> f32 {
        760.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(editor) = &data.library.campaign else { return ui.close() };
        let Some(other) = editor.store().other_campaigns().iter().find(|other| other.path == self.0) else {
            return ui.close();
        };
        ui.label(conflicts::other_version(other));
        let differences = other.campaign.as_ref().map(|other| conflicts::differences(editor.campaign(), other));
        body(ui, 90.0, |ui| match &differences {
            Err(error) => {
                widgets::error_label(ui, &format!("It does not open: {}.", error.cause));
            }
            Ok(differences) if differences.is_empty() => {
                ui.label("Nothing differs.");
            }
            Ok(differences) => {
                let heads = ["", "The one that is open", "The copy"].map(|head| widgets::section_title(ui, head));
                row_ui(ui, heads);
                for difference in differences {
                    ui.separator();
                    row_ui(
                        ui,
                        [
                            widgets::strong(&difference.topic, theme::BODY),
                            (&difference.here).into(),
                            (&difference.there).into(),
                        ],
                    );
                }
            }
        });
        ui.add_space(theme::GAP_M);
        nothing_is_lost_ui(ui);
        ui.horizontal_wrapped(|ui| {
            let keeps = ui.button("Keep the one that is open").clicked();
            let takes_other = differences.is_ok() && ui.button("Use the copy").clicked();
            if keeps || takes_other {
                out.send(CampaignRequest::SettleCampaign { other: self.0.clone(), takes_other });
                ui.close();
            }
        });
    }
}

/// Draws one row of the comparison: a topic, and what each version says about it.
fn row_ui(ui: &mut Ui, cells: [RichText; 3]) {
    let width = ui.available_width() - 3.0 * ui.spacing().item_spacing.x;
    ui.horizontal_top(|ui| {
        for (cell, share) in cells.into_iter().zip([0.22, 0.39, 0.39]) {
            ui.vertical(|ui| {
                ui.set_width(width * share);
                ui.add(egui::Label::new(cell).wrap());
            });
        }
    });
}

/// A dialog for choosing among the files that hold different versions of one encounter.
pub struct EncounterConflict(pub EncounterId);

impl Dialog for EncounterConflict {
    fn title(&self, data: AppData<'_>) -> String {
        format!("Which version of {}?", data.campaign().map_or("", |campaign| campaign.title_of(self.0)))
    }

    fn width(&self) -> f32 {
        680.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(folder) = data.library.campaign.as_ref().map(|editor| editor.store()) else { return ui.close() };
        let id = self.0;
        let Some(trouble) = folder.trouble_with(id) else { return ui.close() };
        ui.label(format!("{}.", capitalised(&trouble.to_string())));
        let versions = folder.versions_of(id);
        // This is the version whose results the party has now, if there is one.
        let followed = folder.encounter(id);
        if followed.is_none() {
            ui.label("If a later file is still on its way from another computer, you need only wait for it.");
        }
        let mut is_chosen = false;
        body(ui, 40.0, |ui| {
            for (place, &(file, encounter)) in versions.iter().enumerate() {
                let others: Vec<&Encounter> =
                    versions.iter().filter(|&&(other_file, _)| other_file != file).map(|&(_, other)| other).collect();
                widgets::card(ui, |ui| {
                    let name = |ui: &mut Ui, _: &mut Commands| {
                        ui.add(egui::Label::new(widgets::strong(file.as_str(), theme::BODY)).wrap());
                    };
                    widgets::left_and_right(ui, out, name, |ui, out| {
                        if ui.button("Keep this one").accessible_name(format!("Keep {file}")).clicked() {
                            out.send(CampaignRequest::Settle(id, file.clone()));
                            is_chosen = true;
                        }
                    });
                    if place == 0 && followed.is_some() {
                        widgets::caption(ui, "The party follows this one now.");
                    }
                    for line in conflicts::version_in_words(encounter, &others) {
                        ui.label(line);
                    }
                    if encounter.state().is_over() {
                        ui.weak(history::result_in_full(folder.campaign(), id, encounter));
                    }
                });
            }
        });
        nothing_is_lost_ui(ui);
        if is_chosen {
            ui.close();
        }
    }
}
