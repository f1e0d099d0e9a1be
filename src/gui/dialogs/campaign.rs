//! Dialogs for starting a campaign, naming it, and adding to its party and its nights.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::{AppData, Dialog, Paste, body, confirm, confirm_or_enter};
use crate::encounter::{Encounter, Setup};
use crate::gui::command::{CampaignRequest, Commands};
use crate::gui::rule_controls::pick_rules;
use crate::gui::view::View;
use crate::gui::widgets::{self, Line, form_row};
use crate::notation::cast;
use crate::rules::Rules;
use crate::sheet::Sheet;
use crate::store::campaign;
use crate::store::roster::EntryKind;

/// Makes a folder a campaign, once it has a name and its usual rules.
pub struct NewCampaign {
    path: PathBuf,
    title: String,
    rules: Rules,
    party: Vec<Sheet>,
    /// Whether the folder already has encounter files in it.
    has_encounters: bool,
}

impl NewCampaign {
    /// Opens the dialog for the folder at `path`. `party` is the index of the roster's party to start with, if any.
    pub fn new(path: &Path, party: Option<usize>, data: AppData<'_>) -> Self {
        let roster = data.library.roster();
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let members = party.and_then(|place| roster.parties().get(place)).map(|party| roster.members(party));
        let usual = campaign::usual_rules(&path);
        Self {
            title: path.file_name().unwrap_or_default().to_string_lossy().into(),
            has_encounters: usual.is_some(),
            rules: usual.unwrap_or_else(|| data.rules().clone()),
            party: members.into_iter().flatten().map(|entry| entry.sheet.clone()).collect(),
            path,
        }
    }
}

impl Dialog for NewCampaign {
    fn title(&self, _: AppData<'_>) -> String {
        "A new campaign".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let (title, rules) = name_and_rules_ui(ui, &self.title, &self.rules, data);
        if let Some(title) = title {
            self.title = title;
        }
        if let Some(rules) = rules {
            self.rules = rules;
        }
        widgets::caption(ui, format!("It will be kept in {}", self.path.display()));
        if self.has_encounters {
            ui.label("The encounters there become its nights, and the heroes of the one last played become its party.");
        }
        if confirm(ui, "Start the campaign", None) {
            let path = self.path.clone();
            let title = self.title.clone();
            let party = self.party.clone();
            out.send(CampaignRequest::Create { path, title, rules: Box::new(self.rules.clone()), party });
        }
    }
}

/// Draws the fields for the name and the rules, and returns each one if it has just been changed.
fn name_and_rules_ui(ui: &mut Ui, title: &str, rules: &Rules, data: AppData<'_>) -> (Option<String>, Option<Rules>) {
    let title =
        form_row(ui, "Name", |ui| widgets::field(ui, "The campaign's name", "Name", ui.available_width(), title));
    let has_begun = false;
    let picked = form_row(ui, "Usual rules", |ui| pick_rules(ui, rules, data.library, has_begun));
    widgets::caption(ui, rules.preset().summary());
    widgets::caption(ui, "A new encounter starts with these rules, and the party's sheets are shown for them.");
    (title, picked)
}

/// The dialog for changing the campaign's name and usual rules.
pub struct Settings;

impl Dialog for Settings {
    fn title(&self, _: AppData<'_>) -> String {
        "The campaign".into()
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(editor) = &data.library.campaign else { return ui.close() };
        let (title, rules) = name_and_rules_ui(ui, &editor.campaign().title, &editor.campaign().rules, data);
        if let Some(title) = title {
            out.edit_campaign("the campaign's name", |campaign| {
                campaign.title = title;
                Ok(())
            });
        }
        if let Some(rules) = rules {
            out.change_campaign_quietly("the usual rules", |campaign| {
                campaign.rules = rules;
                Ok(())
            });
        }
        widgets::caption(ui, format!("It is kept in {}", editor.store().path().display()));
        confirm(ui, "Done", None);
    }
}

#[derive(Default)]
pub struct AddHero {
    line: Line,
}

impl Dialog for AddHero {
    fn title(&self, _: AppData<'_>) -> String {
        "Add a hero".into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(campaign) = data.campaign() else { return ui.close() };
        let roster = data.library.roster();
        let rules = data.rules();
        ui.weak("Type a name, or a name with ratings.");
        let entered = self.line.focused_ui(ui, "The hero", cast::example(rules));
        let is_new = |sheet: &Sheet| campaign.party().all(|hero| hero.name() != sheet.name);
        let characters = roster
            .entries()
            .filter(|entry| entry.kind == EntryKind::Character)
            .map(|entry| (&entry.sheet.name, vec![&entry.sheet]));
        let parties = roster
            .parties()
            .iter()
            .map(|party| (&party.name, roster.members(party).map(|entry| &entry.sheet).collect()));
        let offers: Vec<(&String, Vec<&Sheet>)> =
            parties.chain(characters).filter(|(_, sheets)| sheets.iter().any(|sheet| is_new(sheet))).collect();
        if !offers.is_empty() {
            widgets::section(ui, "Or from the roster");
        }
        body(ui, 100.0, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (name, sheets) in offers {
                    if ui.button(name).clicked() {
                        let recruits = sheets.into_iter().filter(|sheet| is_new(sheet)).cloned().collect();
                        out.send(CampaignRequest::Recruit(recruits));
                    }
                }
                if widgets::quiet(ui, "Paste a stat block…").clicked() {
                    out.dialog(Paste::new(String::new()));
                }
            });
        });
        let text = self.line.text.trim();
        // A bare name that the roster does not know gets a blank sheet.
        let read = match roster.blank_sheet_for_new_name(text, rules) {
            Some(copies) => Ok(vec![copies]),
            None => roster.read_line(text, rules),
        };
        let obstacle = match &read {
            // An empty obstacle disables the button without giving a reason.
            _ if text.is_empty() => Some(""),
            Ok(batches) if batches.iter().any(|copies| copies.count > Some(1)) => {
                Some("heroes join one at a time, each with a name")
            }
            read => read.as_ref().err().map(|cause| cause.0.as_str()),
        };
        if confirm_or_enter(ui, "Add to the party", obstacle, entered) {
            out.send(CampaignRequest::Recruit(read.into_iter().flatten().map(|copies| copies.sheet).collect()));
        }
    }
}

/// The dialog for a new encounter in a night. It asks for a title first, since the encounter's file is named after it.
pub struct AddEncounter {
    night: u32,
    title: Line,
}

impl AddEncounter {
    pub fn to(night: u32) -> Self {
        Self { night, title: Line::default() }
    }
}

impl Dialog for AddEncounter {
    fn title(&self, _: AppData<'_>) -> String {
        format!("A new encounter for night {}", self.night)
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let Some(campaign) = data.campaign() else { return ui.close() };
        let entered = form_row(ui, "Title", |ui| self.title.focused_ui(ui, "Its title", "Ambush at the ford"));
        let encounter =
            Encounter::new(Setup { title: self.title.text.trim().into(), ..Setup::new(campaign.rules.clone()) });
        if confirm_or_enter(ui, "Prepare it", encounter.as_ref().err().map(|cause| cause.0.as_str()), entered)
            && let Ok(encounter) = encounter
        {
            let encounter = Box::new(encounter);
            let night = self.night;
            let at_the_end = usize::MAX;
            out.send(CampaignRequest::Add { encounter, night, place: at_the_end, view: Some(View::Prepare) });
        }
    }
}
