//! Dialogs for bringing reinforcements into this scene, and for starting the next.

use std::sync::Arc;

use egui::Ui;

use super::{AppData, Dialog, body, confirm, confirm_or_enter, pick_side};
use crate::encounter::{Copies, Encounter, Setup, SetupEdit, State};
use crate::gui::command::{CampaignRequest, Command, Commands};
use crate::gui::missing_ratings;
use crate::gui::rule_controls::{pick_rules, pick_vocabulary};
use crate::gui::view::View;
use crate::gui::widgets::{self, Line, form_row};
use crate::notation::cast;
use crate::rules::Rules;
use crate::rules::fighter::{Id, Side};
use crate::sheet::{LastingHarm, Sheet, Wounds};

/// The dialog for bringing more characters into an encounter.
pub struct Reinforce {
    side: Side,
    count: i16,
    line: Line,
}

impl Reinforce {
    pub fn new(state: &State) -> Self {
        Self { side: state.foes_side(), count: 1, line: Line::default() }
    }
}

impl Dialog for Reinforce {
    fn title(&self, _: AppData<'_>) -> String {
        "Reinforcements".into()
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn ui(&mut self, ui: &mut Ui, data @ AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let state = doc.state();
        let scale = doc.state().rules.scale();
        form_row(ui, "They join", |ui| pick_side(ui, state, &mut self.side));
        self.count = form_row(ui, "How many", |ui| widgets::stepper(ui, "the number joining", self.count, 1..=100))
            .unwrap_or(self.count);
        // One unhurt sheet for each kind of character on this side, such as "Imp" for Imp 1 and Imp 2.
        let mut kinds: Vec<Sheet> = Vec::new();
        for sheet in state.ids().filter(|&id| state.part(id).side == self.side).map(|id| state.sheet(id)) {
            if kinds.iter().all(|kind| kind.name != sheet.base_name()) {
                kinds.push(Sheet {
                    name: sheet.base_name().into(),
                    harm: LastingHarm::default(),
                    character: None,
                    ..sheet.clone()
                });
            }
        }
        let copies = library.roster().entries().map(|entry| entry.copy(scale));
        let in_roster = copies.filter(|sheet| sheet.check(scale).is_ok()).collect();
        let absent = data.absent();
        let mut chosen = None;
        body(ui, 130.0, |ui| {
            let lists = [("From the campaign", &absent), ("More of the same", &kinds), ("From the roster", &in_roster)];
            for (title, sheets) in lists.into_iter().filter(|(_, sheets)| !sheets.is_empty()) {
                widgets::section(ui, title);
                ui.horizontal_wrapped(|ui| {
                    for sheet in sheets {
                        if ui.button(&sheet.name).accessible_name(format!("{title}: {}", sheet.name)).clicked() {
                            chosen = Some(Copies::one(sheet.clone()));
                        }
                    }
                });
            }
        });
        widgets::section(ui, "Or someone new");
        let entered = self.line.focused_ui(ui, "Name and rating", cast::example(&state.rules));
        let known = |name: &str| match absent.iter().chain(&kinds).find(|kind| kind.name.eq_ignore_ascii_case(name)) {
            Some(kind) => Ok(Some(kind.clone())),
            None => library.roster().sheet(name, scale),
        };
        let counted = cast::with_count_rolled(&self.line.text, &mut crate::dice::roller(None));
        let typed = counted.and_then(|line| cast::read(&line, &state.rules, &known));
        let obstacle = if self.line.text.is_empty() {
            Some("click one above, or type a line")
        } else {
            typed.as_ref().err().map(|cause| cause.0.as_str())
        };
        if confirm_or_enter(ui, "Bring them in", obstacle, entered) {
            chosen = typed.ok();
        }
        if let Some(copies) = chosen {
            let character = copies.sheet.character;
            let numbered = self.count > 1 || state.ids().any(|id| state.sheet(id).base_name() == copies.sheet.name);
            // A count makes numbered copies, so the form's count is not applied to a character of the campaign.
            let default_count = if numbered && character.is_none() { Some(self.count as u16) } else { None };
            let count = copies.count.or(default_count);
            let side = if character.is_some_and(|link| link.is_hero) { state.players } else { self.side };
            out.send(Command::join(state, side, &[Copies { count, ..copies }]));
            ui.close();
        }
    }
}

/// The dialog for starting another encounter with the same cast. It asks only for the ratings that the cast lacks under
/// the new rules.
pub struct NextScene {
    rules: Rules,
    /// The members of the old cast who go on, in the order of their ids.
    chosen: Vec<Id>,
    /// Whether the two sides change places. In a chase, the first side pursues.
    swapped: bool,
    /// Whether harm from this scene counts in the next, even though that is another kind of conflict.
    carries_harm: bool,
    /// The members of the old cast who were given a rating here, each with the sheet that they take into the next
    /// scene.
    rated: Vec<(Id, Arc<Sheet>)>,
}

impl NextScene {
    pub fn new(data: AppData<'_>) -> Self {
        let encounter = data.doc.encounter();
        let state = data.doc.state();
        let characters = data.listed().map(|(campaign, id)| campaign.cast_in(id, encounter)).unwrap_or_default();
        let is_hero = |who| characters.iter().any(|&(character, id)| id == who && character.is_in_party());
        let rules = Rules::new(state.rules.preset().usual_sequel());
        // After a fight, it is the winners who pursue.
        let swapped = rules.is_chase() && state.winner() == Some(Side(1));
        let chosen = state.ids().filter(|&id| encounter.goes_on(id) || (is_hero(id) && !state.is_out(id))).collect();
        Self { rules, chosen, swapped, carries_harm: false, rated: Vec::new() }
    }

    /// The next scene before the GM has adjusted anything. Sheets that belong to the campaign's characters are linked
    /// to them.
    fn unadjusted(&self, data: AppData<'_>) -> Setup {
        let encounter = data.doc.encounter();
        let mut setup = encounter.next_scene(self.rules.clone(), &self.chosen);
        for (character, who) in data.listed().map(|(campaign, id)| campaign.cast_in(id, encounter)).unwrap_or_default()
        {
            if let Some(place) = self.chosen.iter().position(|&id| id == who) {
                Arc::make_mut(&mut setup.cast[place].sheet).character = Some(character.link());
            }
        }
        setup
    }

    /// The next scene with the GM's adjustments: new ratings, carried harm and swapped sides.
    fn setup(&self, data: AppData<'_>) -> Setup {
        let encounter = data.doc.encounter();
        let mut setup = self.unadjusted(data);
        for (entrant, id) in setup.cast.iter_mut().zip(&self.chosen) {
            if let Some((_, sheet)) = self.rated.iter().rfind(|(rated, _)| rated == id) {
                entrant.sheet = sheet.clone();
            }
        }
        if self.carries_harm {
            setup.carry_harm(encounter.state().rules.conflict());
        }
        if self.swapped {
            setup.swap_sides();
        }
        setup
    }
}

impl Dialog for NextScene {
    fn title(&self, _: AppData<'_>) -> String {
        "The next scene".into()
    }

    fn holds_work(&self) -> bool {
        !self.rated.is_empty()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, ui: &mut Ui, data @ AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let encounter = doc.encounter();
        let state = doc.state();
        form_row(ui, "Rules", |ui| {
            let has_begun = false;
            if let Some(rules) = pick_rules(ui, &self.rules, library, has_begun) {
                self.rules = rules;
                self.rated = Vec::new();
            }
            ui.add(egui::Label::new(egui::RichText::new(self.rules.preset().summary()).small().weak()).wrap());
        });
        if self.rules.fight().is_some() {
            let picked = form_row(ui, "Kind", |ui| pick_vocabulary(ui, &self.rules));
            if let Some(Ok(rules)) = picked {
                self.rules = rules;
            }
        }
        let setup = self.setup(data);
        if setup.sides.len() > 1 {
            form_row(ui, if self.rules.is_chase() { "Pursuing" } else { "Listed first" }, |ui| {
                ui.label(&setup.sides[0]);
                if ui.button("Swap the sides").clicked() {
                    self.swapped = !self.swapped;
                }
            });
        }
        body(ui, 60.0, |ui| {
            let lacking = encounter.next_scene(self.rules.clone(), &self.chosen).unrated();
            for (place, sheet) in missing_ratings::ui(ui, &setup, &lacking) {
                self.rated.retain(|(id, _)| *id != self.chosen[place.index()]);
                self.rated.push((self.chosen[place.index()], Arc::new(sheet)));
            }
            widgets::section(ui, "Who goes on");
            let from = state.rules.conflict();
            let to = self.rules.conflict();
            let is_harmed = self.chosen.iter().any(|&id| encounter.sheet_after(id).harm[from] != Wounds::NONE);
            if is_harmed && from != to && self.rules.has_lasting_wounds() {
                let label = format!("Harm from the {} counts in the {}", from.name(), to.name());
                self.carries_harm = widgets::toggle(ui, &label, self.carries_harm).unwrap_or(self.carries_harm);
            } else if is_harmed && !self.rules.has_lasting_wounds() {
                widgets::caption(
                    ui,
                    "Harm stays on their sheets, and costs nothing under these rules unless you rule so.",
                );
            }
            ui.horizontal_wrapped(|ui| {
                for id in state.listed() {
                    match widgets::toggle(ui, &state.label(id), self.chosen.contains(&id)) {
                        Some(true) => self.chosen.insert(self.chosen.partition_point(|&other| other < id), id),
                        Some(false) => self.chosen.retain(|&other| other != id),
                        None => {}
                    }
                }
            });
        });
        let (label, view) =
            if setup.ready().is_ok() { ("Start it", View::Fight) } else { ("Finish preparing it", View::Prepare) };
        let next = Encounter::new(setup);
        if confirm(ui, label, next.as_ref().err().map(|cause| cause.0.as_str())) {
            let Ok(next) = next else { return };
            if data.listed().is_some() {
                let scene = SetupEdit { from: self.unadjusted(data).into(), to: next.setup().clone() };
                out.send(CampaignRequest::AddNextScene { scene, view })
            } else {
                out.send(Command::Begin(Box::new(next), view))
            }
        }
    }
}
