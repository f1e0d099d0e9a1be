//! The Prepare view: rules, sides and notes, with the forecast under them.

mod forecast;
mod member;
mod newcomer;
mod offer;
mod sides;
mod suggest;
mod tune;

use egui::Ui;

use super::action::Action;
use super::app_data::AppData;
use super::command::{Command, Commands};
use super::odds_worker::OddsWorker;
use super::roster::RosterView;
use super::theme::{self, palette};
use super::{missing_ratings, rule_controls, widgets};
use crate::encounter::{Input, Setup};
use crate::rules::Rules;
use crate::rules::fighter::Id;
use crate::rules::options::{Setting, ValueKind};
use crate::sheet::Conversion;
use crate::sheet::Scale;
use crate::words::{counted, listed};

/// With less width than this, the rules go on a line under the title.
const ONE_LINE: f32 = 720.0;

/// What the panel beside the sides shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Roster,
    Suggest,
    Tune,
}

#[derive(Default)]
pub struct PrepareView {
    pub tab: Tab,
    sides: sides::Sides,
    forecast: forecast::ForecastCard,
    suggest: suggest::Suggest,
    tune: tune::Tune,
    /// Why the last change to the rules was refused.
    refused: Option<String>,
    unrated: Option<UnratedList>,
}

/// The members of the cast who were found to lack a rating. They stay listed while the GM adjusts their new ratings,
/// until the scale or the size of the cast changes.
struct UnratedList {
    scale: Scale,
    cast_size: usize,
    ids: Vec<Id>,
}

impl PrepareView {
    /// Stops any search that is under way, since nobody is looking any more.
    pub fn cancel(&mut self) {
        self.forecast.cancel();
        self.suggest.cancel();
        self.tune.cancel();
    }

    pub fn side_ui(&mut self, ui: &mut Ui, data: AppData<'_>, roster: &mut RosterView, out: &mut Commands) {
        let mut tabs = vec![("Roster", Tab::Roster), ("Suggest foes", Tab::Suggest), ("Tune", Tab::Tune)];
        tabs.retain(|(_, tab)| *tab != Tab::Suggest || data.doc.state().rules.fight().is_some());
        let chosen = tabs.iter().position(|(_, tab)| *tab == self.tab).unwrap_or(0);
        let labels: Vec<&str> = tabs.iter().map(|(label, _)| *label).collect();
        let picked = ui.horizontal(|ui| widgets::segments(ui, &labels, Some(chosen))).inner;
        self.tab = tabs[picked.unwrap_or(chosen)].1;
        if picked.is_some() {
            self.cancel();
        }
        ui.separator();
        match self.tab {
            Tab::Roster => roster.ui(ui, data, out),
            Tab::Suggest => {
                widgets::scroll_area("suggest").show(ui, |ui| self.suggest.ui(ui, data, out));
            }
            Tab::Tune => {
                widgets::scroll_area("tune").show(ui, |ui| self.tune.ui(ui, data.doc, out));
            }
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, worker: &OddsWorker, out: &mut Commands) {
        let encounter = data.doc.encounter();
        let setup = data.doc.encounter().setup();
        widgets::footer("forecast").show(ui, |ui| self.forecast.ui(ui, data.doc, worker, out));
        widgets::scroll_area("prepare").show(ui, |ui| {
            ui.push_id("heading", |ui| self.heading_ui(ui, data, out));
            ui.push_id("offers", |ui| self.offers_ui(ui, data, out));
            ui.push_id("sides", |ui| self.sides.ui(ui, data, out));
            out.on(&widgets::quiet(ui, Action::PasteStatBlock.label()), Action::PasteStatBlock);
            let hint = "Notes: the ground, the stakes, what the foes want…";
            if let Some(notes) = widgets::notes(ui, "Notes on the encounter", hint, &setup.notes) {
                out.prepare(encounter, "the notes", |setup| setup.notes = notes);
            }
        });
    }

    /// Draws the title and the rules. Of a fight's options only the risk is shown, since the others are seldom changed.
    fn heading_ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let rules = &*doc.state().rules;
        let settings = rules.settings();
        let mut changed = None;
        let title = |ui: &mut Ui, out: &mut Commands| {
            widgets::as_heading(ui, theme::TITLE, palette(ui).table);
            let title = &doc.encounter().setup().title;
            if let Some(title) = widgets::field(ui, "Title", "Name this encounter", ui.available_width(), title) {
                out.prepare(doc.encounter(), "the title", |setup| setup.title = title);
            }
        };
        let controls = |ui: &mut Ui, out: &mut Commands| {
            out.on(&widgets::quiet(ui, "Options…").accessible_name("All rule options"), Action::RuleOptions);
            if let Some(risk) = settings.first().filter(|first| first.kind == ValueKind::Level) {
                changed = rule_controls::control(ui, rules, risk);
                ui.weak(risk.label).on_hover_text(risk.help);
            }
            if let Some(picked) = rule_controls::pick_rules(ui, rules, library, doc.encounter().has_begun()) {
                changed = Some(Ok(picked));
            }
            ui.weak("Rules").on_hover_text(rules.preset().summary());
        };
        if ui.available_width() > ONE_LINE {
            widgets::left_and_right(ui, out, title, controls);
        } else {
            ui.scope(|ui| title(ui, out));
            widgets::left_and_right(ui, out, |_, _| {}, controls);
        }
        if rules.fight().is_none() {
            changed = widgets::card(ui, |ui| terms_ui(ui, rules, &settings)).or(changed);
        }
        if let Some(outcome) = changed {
            match outcome {
                Ok(rules) => {
                    self.refused = None;
                    out.send(Command::arrange(Input::Rules(rules.into())));
                }
                Err(cause) => self.refused = Some(cause.0),
            }
        }
        if let Some(cause) = &self.refused {
            widgets::error_label(ui, cause);
        }
    }

    /// Offers help with the cast before play: missing ratings, masteries, and newer sheets in the roster.
    fn offers_ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let encounter = doc.encounter();
        let setup = doc.encounter().setup();
        if encounter.has_begun() {
            widgets::caption(ui, "Play has begun, so changes here are logged as rulings.");
            return;
        }
        let scale = setup.rules.scale();
        let unrated = setup.unrated();
        let cast_size = setup.cast.len();
        self.unrated.take_if(|list| {
            list.scale != scale || list.cast_size != cast_size || unrated.iter().any(|id| !list.ids.contains(id))
        });
        let asked = &self.unrated.get_or_insert(UnratedList { scale, cast_size, ids: unrated }).ids;
        if !asked.is_empty() {
            let rated = widgets::lit_card(ui, |ui| missing_ratings::ui(ui, setup, asked));
            if !rated.is_empty() {
                out.prepare(encounter, "a rating", |setup| {
                    for (id, sheet) in rated {
                        setup.cast[id.index()].sheet = sheet.into();
                    }
                });
            }
        }
        let edited = |label: &str, change: &dyn Fn(&mut Setup)| {
            let mut setup = Setup::clone(setup);
            change(&mut setup);
            Command::Prepare(label.into(), Box::new(setup))
        };
        let abilities = setup.cast.iter().flat_map(|entrant| &entrant.sheet.abilities);
        let masteries: usize = abilities.map(|ability| usize::from(ability.masteries())).sum();
        if setup.rules.coins().is_some() && masteries > 0 {
            let converted = |conversion| {
                edited("converting masteries", &|setup| {
                    for sheet in setup.cast.iter_mut().map(|entrant| std::sync::Arc::make_mut(&mut entrant.sheet)) {
                        for index in 0..sheet.abilities.len() {
                            sheet.convert_masteries(index, conversion);
                        }
                    }
                })
            };
            let choices = [
                ("Extra boxes", converted(Conversion::ExtraBoxes)),
                ("Related abilities", converted(Conversion::RelatedAbilities)),
            ];
            let text = format!("These d20 sheets work as they are. Turn their {} into:", counted(masteries, "mastery"));
            advice_ui(ui, &text, choices, out);
        }
        let outdated = library.roster().outdated(setup);
        if !outdated.is_empty() {
            let mut names: Vec<&str> = outdated.iter().map(|id| setup.cast[id.index()].sheet.base_name()).collect();
            names.dedup();
            let update =
                edited("updating from the roster", &|setup| library.roster().bring_up_to_date(setup, &outdated));
            let text = format!("The roster has changed for {}.", listed(names, "and"));
            advice_ui(ui, &text, [("Bring up to date", update)], out);
        }
    }
}

/// Draws the options that set the terms of a contest which is not a fight, such as its stages. After a change, returns
/// the new rules, or why the change is refused.
fn terms_ui(ui: &mut Ui, rules: &Rules, settings: &[Setting]) -> Option<crate::refusal::Result<Rules>> {
    let mut changed = None;
    let shown = settings.iter().filter(|setting| !matches!(setting.kind, ValueKind::Table(..) | ValueKind::Words(_)));
    let (stages, simple): (Vec<_>, Vec<_>) = shown.partition(|setting| setting.kind == ValueKind::Stages);
    for setting in stages {
        changed = rule_controls::control(ui, rules, setting).or(changed);
    }
    widgets::columns(ui, 300.0, simple.len().min(4), |ui, index| {
        ui.horizontal(|ui| {
            ui.weak(simple[index].label).on_hover_text(simple[index].help);
            changed = rule_controls::control(ui, rules, simple[index]).or(changed.take());
        });
    });
    changed
}

/// Draws a line of advice, with a button for each of `choices`.
fn advice_ui<const N: usize>(ui: &mut Ui, text: &str, choices: [(&str, Command); N], out: &mut Commands) {
    widgets::lit_card(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(text);
            for (label, command) in choices {
                out.on(&ui.button(label), command);
            }
        });
    });
}
