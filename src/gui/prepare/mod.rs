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
use crate::rules::options::ValueKind;
use crate::sheet::Conversion;
use crate::sheet::Scale;
use crate::words::{counted, listed};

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
    refused: Option<String>,
    /// The scale, the size of the cast, and who lacked a rating on that scale. They stay listed while the GM adjusts
    /// their ratings.
    asked: Option<(Scale, usize, Vec<Id>)>,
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
            Tab::Suggest => drop(widgets::scroll_area("suggest").show(ui, |ui| self.suggest.ui(ui, data, out))),
            Tab::Tune => drop(widgets::scroll_area("tune").show(ui, |ui| self.tune.ui(ui, data.doc, out))),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, worker: &OddsWorker, out: &mut Commands) {
        let encounter = data.doc.encounter();
        let setup = data.doc.encounter().setup();
        widgets::footer("forecast").show(ui, |ui| self.forecast.ui(ui, data.doc, worker, out));
        widgets::scroll_area("prepare").show(ui, |ui| {
            ui.scope(|ui| {
                widgets::as_heading(ui, theme::TITLE, palette(ui).table);
                if let Some(title) =
                    widgets::field(ui, "Title", "Name this encounter", ui.available_width(), &setup.title)
                {
                    out.prepare(encounter, "the title", |setup| setup.title = title);
                }
            });
            ui.push_id("rules", |ui| self.rules_ui(ui, data, out));
            ui.push_id("offers", |ui| self.offers_ui(ui, data, out));
            ui.push_id("sides", |ui| self.sides.ui(ui, data, out));
            widgets::section(ui, "Notes");
            let hint = "The ground, the stakes, what the foes want…";
            if let Some(notes) = widgets::notes(ui, "Notes on the encounter", hint, &setup.notes) {
                out.prepare(encounter, "the notes", |setup| setup.notes = notes);
            }
        });
    }

    fn rules_ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let rules = &*doc.state().rules;
        let mut changed = None;
        widgets::card(ui, |ui| {
            let choose = |ui: &mut Ui, _: &mut Commands| {
                changed = rule_controls::pick_rules(ui, rules, library, doc.encounter().has_begun()).map(Ok);
                widgets::caption(ui, rules.preset().summary());
            };
            widgets::left_and_right(ui, out, choose, |ui, out| {
                out.on(&widgets::icon(ui, "?", "Explain these rules"), Action::Help);
                let changes = rules.changes_from(&Rules::new(rules.preset())).len();
                let label =
                    if changes == 0 { "All options…".into() } else { format!("All options ({changes} changed)…") };
                out.on(&ui.button(label).accessible_name("All rule options"), Action::RuleOptions);
            });
            let settings = rules
                .settings()
                .into_iter()
                .filter(|setting| !matches!(setting.kind, ValueKind::Table(..) | ValueKind::Words(_)));
            let (stages, mut simple): (Vec<_>, Vec<_>) =
                settings.partition(|setting| setting.kind == ValueKind::Stages);
            for setting in &stages {
                changed = rule_controls::control(ui, rules, setting).or(changed.take());
            }
            simple.truncate(if rules.fight().is_some() { 2 } else { 4 });
            let width = if rules.fight().is_some() { 240.0 } else { 300.0 };
            widgets::columns(ui, width, simple.len() + usize::from(rules.fight().is_some()), |ui, index| {
                ui.horizontal(|ui| {
                    let setting = simple.get(index);
                    ui.weak(setting.map_or("Vocabulary", |setting| setting.label))
                        .on_hover_text(setting.map_or("What wounds and deeds are called.", |setting| setting.help));
                    let outcome = match setting {
                        Some(setting) => rule_controls::control(ui, rules, setting),
                        None => rule_controls::pick_vocabulary(ui, rules),
                    };
                    changed = outcome.or(changed.take());
                });
            });
            ui.add_space(-theme::GAP_XL);
            if let Some(cause) = &self.refused {
                widgets::error_label(ui, cause);
            }
        });
        if let Some(outcome) = changed {
            self.refused = outcome.as_ref().err().map(|cause| cause.0.clone());
            out.0.extend(outcome.map(|rules| Command::arrange(Input::Rules(rules.into()))));
        }
    }

    /// Offers help with the cast before play: missing ratings, masteries, and newer sheets in the roster.
    fn offers_ui(&mut self, ui: &mut Ui, AppData { doc, library, .. }: AppData<'_>, out: &mut Commands) {
        let encounter = doc.encounter();
        let setup = doc.encounter().setup();
        if encounter.has_begun() {
            let choices = [(Action::RunAgain.label(), Action::RunAgain.into())];
            return advice_ui(ui, "Play has begun, so changes here are logged as rulings.", choices, out);
        }
        let scale = setup.rules.scale();
        let unrated = setup.unrated();
        self.asked.take_if(|(asked, count, ids)| {
            (*asked, *count) != (scale, setup.cast.len()) || unrated.iter().any(|id| !ids.contains(id))
        });
        let (_, _, asked) = self.asked.get_or_insert((scale, setup.cast.len(), unrated));
        if !asked.is_empty() {
            let rated = widgets::lit_card(ui, |ui| missing_ratings::ui(ui, setup, asked));
            if !rated.is_empty() {
                out.prepare(encounter, "a rating", |setup| {
                    rated.into_iter().for_each(|(id, sheet)| setup.cast[id.index()].sheet = sheet.into())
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
                        (0..sheet.abilities.len()).for_each(|index| sheet.convert_masteries(index, conversion));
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
            let mut names: Vec<&str> = outdated.iter().map(|id| setup.cast[id.index()].sheet.kind().0).collect();
            names.dedup();
            let update =
                edited("updating from the roster", &|setup| library.roster().bring_up_to_date(setup, &outdated));
            let text = format!("The roster has changed for {}.", listed(names, "and"));
            advice_ui(ui, &text, [("Bring up to date", update)], out);
        }
    }
}

/// A line of advice, with what can be done about it.
fn advice_ui<const N: usize>(ui: &mut Ui, text: &str, choices: [(&str, Command); N], out: &mut Commands) {
    widgets::lit_card(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(text);
            choices.into_iter().for_each(|(label, command)| out.on(&ui.button(label), command));
        });
    });
}
