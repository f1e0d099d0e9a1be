//! The dialog shown when an encounter is about to begin while others in its campaign are unfinished.

use egui::Ui;

use super::{AppData, Dialog, body, confirm};
use crate::campaign::Counting;
use crate::gui::command::{CampaignRequest, Commands};
use crate::gui::view::View;
use crate::gui::{theme, widgets};

pub struct Unfinished;

impl Dialog for Unfinished {
    fn title(&self, _: AppData<'_>) -> String {
        "Another encounter is unfinished".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some((campaign, open_encounter)) = data.listed() else { return ui.close() };
        let unfinished = campaign.unfinished_besides(open_encounter);
        if unfinished.is_empty() {
            return ui.close();
        }
        ui.label("The party gets an encounter's wounds and losses when it ends, so this one would start without them.");
        body(ui, 60.0, |ui| {
            for id in unfinished {
                let title = campaign.title_of(id);
                ui.add_space(theme::GAP_M);
                ui.label(widgets::strong(title, theme::NAME));
                ui.horizontal_wrapped(|ui| {
                    let mut button = |label: &str, help: &str| {
                        ui.button(label).accessible_name(format!("{label}: {title}")).on_hover_text(help).clicked()
                    };
                    if button(
                        "Count it as it stands",
                        "The party takes what has happened so far, and then starts this.",
                    ) {
                        out.change_campaign_quietly(&format!("stopping {title}"), move |campaign| campaign.stop(id));
                    }
                    if button("Go back and finish it", "This encounter stays as it is prepared.") {
                        out.send(CampaignRequest::Open(id, View::Fight));
                    }
                    if button("Skip it", "Nothing that happened in it counts.") {
                        out.change_campaign_quietly(&format!("skipping {title}"), move |campaign| {
                            campaign.set_counting(id, Counting::Skipped)
                        });
                    }
                });
            }
        });
        confirm(ui, "Leave it for later", None);
    }
}
