//! Lists the files in the campaign's folder that need a decision from the GM: files that conflict, and files that are
//! in no night.

use egui::{RichText, Ui};

use super::AT_THE_END;
use crate::gui::command::{CampaignRequest, Commands, Dialog};
use crate::gui::dialogs::{CampaignConflict, EncounterConflict};
use crate::gui::theme::palette;
use crate::gui::widgets;
use crate::report::{conflicts, summary};
use crate::store::campaign::{CampaignFolder, LooseFile};

pub fn conflicts_ui(ui: &mut Ui, folder: &CampaignFolder, out: &mut Commands) {
    for other in folder.other_campaigns() {
        conflict_ui(ui, &conflicts::other_version(other), CampaignConflict(other.path.clone()), out);
    }
    for id in folder.in_conflict() {
        let Some(trouble) = folder.trouble_with(id) else { continue };
        conflict_ui(ui, &format!("{}: {trouble}.", folder.campaign().title_of(id)), EncounterConflict(id), out);
    }
}

/// Draws a warning about one conflict, with a button that opens `dialog` to resolve it.
fn conflict_ui(ui: &mut Ui, text: &str, dialog: impl Dialog + 'static, out: &mut Commands) {
    let bad = palette(ui).bad;
    let frame = widgets::card_frame(ui).stroke(egui::Stroke::new(crate::gui::theme::THIN, bad));
    ui.push_id(text, |ui| {
        widgets::framed(ui, frame, |ui| {
            let cause = |ui: &mut Ui, _: &mut Commands| {
                ui.add(egui::Label::new(RichText::new(text).color(bad)).wrap());
            };
            widgets::left_and_right(ui, out, cause, |ui, out| {
                if ui.button("Compare…").clicked() {
                    out.dialog(dialog);
                }
            });
        })
    });
}

/// Lists the encounter files that are in the campaign's folder but in no night, with buttons to add them to `night`.
pub fn loose_ui(ui: &mut Ui, folder: &CampaignFolder, night: u32, out: &mut Commands) {
    for (place, LooseFile { id, file, encounter, is_spare }) in folder.loose_files().into_iter().enumerate() {
        if place == 0 {
            widgets::section(ui, "In the folder, and in no night");
        }
        let name = |ui: &mut Ui, _: &mut Commands| {
            ui.label(summary::title(encounter));
            let status =
                if is_spare { "a spare copy, which changes nothing".into() } else { summary::status(encounter) };
            ui.add(egui::Label::new(RichText::new(format!("{status} · {file}")).small().weak()).truncate());
        };
        widgets::left_and_right(ui, out, name, |ui, out| {
            let mut button = |label: &str| ui.button(label).accessible_name(format!("{label}: {file}")).clicked();
            if is_spare && button("Set it aside") {
                out.send(CampaignRequest::SetAside(file.clone()));
            }
            if is_spare && !encounter.has_begun() && button("Add as a new encounter") {
                let encounter = Box::new(encounter.clone());
                out.send(CampaignRequest::Add { encounter, night, place: AT_THE_END, view: None });
                out.send(CampaignRequest::SetAside(file.clone()));
            }
            if !is_spare && button("Add to this night") {
                let file = file.clone();
                out.change_campaign_quietly("adding an encounter", move |campaign| {
                    campaign.list(id, &file, night, AT_THE_END)
                });
            }
        });
    }
}
