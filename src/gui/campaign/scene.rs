//! The card for one encounter in a night, which says how the encounter went or how it is likely to go.

use std::sync::Arc;

use egui::{Rect, Stroke, StrokeKind, Ui, vec2};

use super::AT_THE_END;
use super::forecasts::{Forecasts, FoundForecast};
use crate::campaign::{Campaign, Care, Counting, Night, Record, Status};
use crate::encounter::{Encounter, Setup};
use crate::gui::command::{CampaignRequest, Command, Commands};
use crate::gui::files::FileJob;
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, Strip};
use crate::ids::EncounterId;
use crate::report::log::Audience;
use crate::report::{forecast, history, summary};
use crate::rules::HouseRules;
use crate::rules::fighter::Id;
use crate::store::campaign::CampaignFolder;
use crate::words::{capitalised, counted, percent};

/// A change to the campaign that is about one of its encounters.
type Change = Box<dyn FnOnce(&mut Campaign, EncounterId) -> crate::refusal::Result<()>>;

/// What the card of one encounter shows, worked out ahead of drawing.
pub struct Scene {
    id: EncounterId,
    record: Record,
    title: String,
    /// The name of the encounter's rules.
    rules: String,
    /// A line that says who is met in the encounter or how it went. The error says why its file does not open.
    line: Result<String, String>,
    setup: Option<Arc<Setup>>,
    /// If the encounter is ready to start, two set-ups to forecast: one with the party as it stands, and one with the
    /// party fully recovered.
    setups_to_forecast: Option<[Arc<Setup>; 2]>,
}

impl Scene {
    /// Works out the card for the encounter `id`. `rested` is the campaign as it would be after a full recovery.
    pub fn of(
        id: EncounterId,
        record: &Record,
        folder: &CampaignFolder,
        rested: &Campaign,
        house_rules: &[HouseRules],
    ) -> Self {
        let campaign = folder.campaign();
        let with_line_only = |line| Self {
            id,
            record: record.clone(),
            title: record.name().into(),
            rules: String::new(),
            line,
            setup: None,
            setups_to_forecast: None,
        };
        let encounter = match folder.encounter(id).map(|encounter| campaign.with_current_party(id, encounter.clone())) {
            Some(Ok(encounter)) => encounter,
            Some(Err(cause)) => return with_line_only(Err(cause.0)),
            None => {
                return with_line_only(match folder.trouble_with(id) {
                    Some(trouble) => Err(capitalised(&trouble.to_string())),
                    None => Ok(String::new()),
                });
            }
        };
        let setup = encounter.setup();
        let state = encounter.state();
        let party = campaign.party_side(setup);
        let ready = setup.ready();
        let line = match (record.status, &ready) {
            (Status::Prepared, Err(cause)) => format!("Not ready: {cause}"),
            (Status::Prepared, Ok(())) => {
                let foes: Vec<Id> = state.listed().into_iter().filter(|&id| state.part(id).side != party).collect();
                Audience::Gm.names(state, &foes)
            }
            (status, _) => {
                let mut sentences = vec![match status {
                    Status::UnderWay if record.counts() => format!("Stopped {}.", summary::status(&encounter)),
                    Status::UnderWay => format!("Under way, {}.", summary::status(&encounter)),
                    _ => format!(
                        "{} in {}.",
                        capitalised(status.word()),
                        counted(encounter.rounds_played(), state.rules.round_word())
                    ),
                }];
                if record.counts() {
                    sentences.extend(history::results(campaign, id, &encounter));
                }
                sentences.join(" ")
            }
        };
        let can_start = !encounter.has_begun() && ready.is_ok() && !record.is_skipped();
        let setups_to_forecast =
            if can_start { Some([setup.clone(), Arc::new(rested.setup_with_current_party(id, setup))]) } else { None };
        let title = summary::title(&encounter).into();
        let rules = summary::rules_name(&encounter, house_rules);
        Self { title, rules, setup: Some(setup.clone()), setups_to_forecast, ..with_line_only(Ok(line)) }
    }

    pub fn setups_to_forecast(&self) -> impl Iterator<Item = Arc<Setup>> {
        self.setups_to_forecast.iter().flatten().cloned()
    }

    /// Whether this encounter is waiting to be played.
    pub fn is_due(&self) -> bool {
        self.line.is_ok() && self.record.is_to_play()
    }

    fn open(&self, view: View) -> CampaignRequest {
        CampaignRequest::Open(self.id, view)
    }

    pub fn ui(&self, ui: &mut Ui, place: Place<'_>, forecasts: &Forecasts, out: &mut Commands) {
        let colours = palette(ui);
        let rect = widgets::row(ui, 70.0);
        let whole = widgets::hotspot(ui, rect, "card", || format!("Open {}", self.title));
        let edge = if place.is_next { colours.accent } else { colours.line };
        let fill = if place.is_next || whole.hovered() { colours.lit } else { colours.card };
        ui.painter().rect(rect, theme::RADIUS_CARD, fill, Stroke::new(theme::THIN, edge), StrokeKind::Inside);
        if self.line.is_ok() {
            out.on(&whole, self.open(View::Prepare));
        }
        let mut buttons = widgets::overlay(ui, rect.shrink2(vec2(theme::GAP_XL, 0.0)));
        widgets::menu(&widgets::icon(&mut buttons, "•••", &format!("More for {}", self.title)), |ui| {
            self.menu_ui(ui, place, out)
        });
        self.button_ui(&mut buttons, place, out);
        let (mark, inner) = rect
            .with_max_x(buttons.available_rect_before_wrap().right() - theme::GAP_S)
            .split_left_right_at_x(rect.left() + 42.0);
        let (sign, ink) = if self.line.is_err() {
            ("!".to_owned(), colours.bad)
        } else if self.record.is_skipped() {
            ("–".to_owned(), colours.quiet)
        } else if self.record.counts() {
            ("✓".to_owned(), colours.quiet)
        } else {
            ((place.index + 1).to_string(), colours.quiet)
        };
        ui.painter().text(mark.center(), egui::Align2::CENTER_CENTER, sign, theme::bold(theme::NAME), ink);
        let [mut top, mut under] = [24.0, 48.0].map(|y| Strip::from_right(ui, inner, rect.top() + y));
        let length = self.forecast_ui(ui, [&mut top, &mut under], inner, forecasts);
        let mut top = top.rest_from_left();
        top.text(
            &self.title,
            theme::bold(theme::NAME),
            if self.record.is_skipped() { colours.quiet } else { colours.text },
        );
        top.chip(if self.record.is_skipped() { "skipped" } else { &self.rules }, colours.quiet);
        if let Some(care) = self.record.planned_care
            && self.setups_to_forecast.is_some()
        {
            top.chip(&format!("after {}", care_words(care)), colours.good);
        }
        let (line, ink) = match &self.line {
            Ok(line) => (
                [line.as_str(), &length].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
                colours.quiet,
            ),
            Err(cause) => (cause.clone(), colours.bad),
        };
        let (rect, is_whole) = under.rest_from_left().text_leaving(&line, theme::regular(theme::PROSE), ink, 0.0);
        describe_painted_text(ui, rect, "line", &line, if is_whole { "" } else { &line });
    }

    /// Draws the forecast at the right of the card's two lines. Returns the encounter's likely length in words, which
    /// is empty until the full forecast is in.
    fn forecast_ui(&self, ui: &Ui, [top, under]: [&mut Strip<'_>; 2], inner: Rect, forecasts: &Forecasts) -> String {
        let Some([setup, rested]) = &self.setups_to_forecast else { return String::new() };
        let colours = palette(ui);
        let Some(now) = forecasts.of(setup) else {
            top.small("Working out the odds…", colours.quiet);
            return String::new();
        };
        let chance = |found: &FoundForecast| forecast::chance(&setup.rules, &found.forecast, found.is_rough);
        let headline = format!("{} · {}", now.forecast.danger().word(), chance(&now));
        let rect =
            top.text(&headline, theme::bold(theme::NAME), if now.is_rough { colours.quiet } else { colours.text });
        let mut parts: Vec<String> = Vec::new();
        let mut is_grim = false;
        if let Some(fall_chance) = now.forecast.any_down()
            && !now.is_rough
        {
            is_grim = fall_chance > 0.5;
            parts.push(format!("a hero falls {}", percent(fall_chance)));
        }
        if rested != setup
            && let Some(if_rested) = forecasts.of(rested)
            && chance(&if_rested) != chance(&now)
        {
            parts.push(format!("{} if rested", forecast::range(&if_rested.forecast)));
        }
        if parts.is_empty() {
            parts.push("as the party stands".into());
        }
        let detail = parts.join(" · ");
        under.text_leaving(
            &detail,
            theme::regular(theme::SMALL),
            if is_grim { colours.bad } else { colours.quiet },
            inner.width() * 0.3,
        );
        let help = forecast::in_full(setup, &now.forecast) + " “Rested” is after a full recovery.";
        describe_painted_text(ui, rect, "forecast", &format!("{headline}; {detail}"), &help);
        if now.is_rough { String::new() } else { forecast::length(&setup.rules, &now.forecast) }
    }

    fn button_ui(&self, ui: &mut Ui, place: Place<'_>, out: &mut Commands) {
        let (label, command): (_, Command) = match self.record.status {
            _ if self.line.is_err() => ("Find it…", Command::AskForPath(FileJob::Find(self.id))),
            _ if self.record.is_skipped() => return,
            Status::Prepared if place.is_next && self.setups_to_forecast.is_some() => {
                ("Start", self.open(View::Fight).into())
            }
            Status::Prepared => ("Prepare", self.open(View::Prepare).into()),
            Status::UnderWay if !self.record.counts() => ("Resume", self.open(View::Fight).into()),
            _ => ("Review", self.open(View::Review).into()),
        };
        let button = if place.is_next { widgets::primary(ui, label) } else { ui.button(label) };
        out.on(&button.accessible_name(format!("{label}: {}", self.title)), command);
        if let Some(care) = self.record.planned_care
            && place.is_next
            && self.setups_to_forecast.is_some()
            && ui.button("Take the rest").clicked()
        {
            let night = place.night.number;
            out.change_campaign_quietly(care_words(care), move |campaign| {
                campaign.give_care(night, care);
                Ok(())
            });
        }
    }

    fn menu_ui(&self, ui: &mut Ui, Place { campaign, night, index, .. }: Place<'_>, out: &mut Commands) {
        let number = night.number;
        let id = self.id;
        // Draws a menu item that makes `change`. Undo names the change by `undo_verb` and the encounter's title.
        let mut arrange = |ui: &mut Ui, label: &str, undo_verb: &str, change: Change| {
            if ui.button(label).clicked() {
                out.change_campaign_quietly(&format!("{undo_verb} {}", self.title), move |campaign| {
                    change(campaign, id)
                });
            }
        };
        if let Some(above) = index.checked_sub(1) {
            arrange(ui, "Move up", "moving", Box::new(move |campaign, id| campaign.move_to(id, number, above)));
        }
        let below = index + 1;
        if below < night.encounters.len() {
            arrange(ui, "Move down", "moving", Box::new(move |campaign, id| campaign.move_to(id, number, below)));
        }
        ui.menu_button("Move to another night", |ui| {
            widgets::scrolling(ui, |ui| {
                arrange(
                    ui,
                    "A new night",
                    "moving",
                    Box::new(|campaign, id| {
                        let night = campaign.add_night(None);
                        campaign.move_to(id, night, 0)
                    }),
                );
                for to in campaign.nights.iter().rev().filter(|other| other.number != number) {
                    let other = to.number;
                    arrange(
                        ui,
                        &to.title(),
                        "moving",
                        Box::new(move |campaign, id| campaign.move_to(id, other, AT_THE_END)),
                    );
                }
            })
        });
        if self.setups_to_forecast.is_some() {
            ui.menu_button("Plan a rest before it", |ui| {
                for care in [Some(Care::Rest), Some(Care::Recovery), None] {
                    let plan = move |campaign: &mut Campaign, id| {
                        campaign.record_mut(id).map(|record| record.planned_care = care)
                    };
                    arrange(
                        ui,
                        &capitalised(care.map_or("no rest", care_words)),
                        "planning the rest before",
                        Box::new(plan),
                    );
                }
            });
        }
        let (label, undo_verb, counting) = if self.record.is_skipped() {
            ("Count it after all", "bringing back", Counting::WhenOver)
        } else if self.record.counts() {
            ("Skip it, and take its result back", "skipping", Counting::Skipped)
        } else {
            ("Skip it", "skipping", Counting::Skipped)
        };
        arrange(ui, label, undo_verb, Box::new(move |campaign, id| campaign.set_counting(id, counting)));
        if self.record.is_unfinished() {
            arrange(ui, "Count it as it stands", "stopping", Box::new(Campaign::stop));
        }
        arrange(
            ui,
            "Take it out of the night",
            "taking out",
            Box::new(|campaign, id| {
                campaign.unlist(id);
                Ok(())
            }),
        );
        if let Some(setup) = &self.setup
            && ui.button("Make a copy to play").clicked()
            && let Ok(copy) = Encounter::again(Setup::clone(setup))
        {
            let copy = crate::gui::document::retitled(copy, |_| format!("{} (copy)", self.title));
            out.send(CampaignRequest::Add { encounter: Box::new(copy), night: number, place: index + 1, view: None });
        }
    }
}

fn care_words(care: Care) -> &'static str {
    match care {
        Care::Rest => "a rest",
        Care::Recovery => "a full recovery",
    }
}

/// Where a scene stands in its night.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub campaign: &'a Campaign,
    pub night: &'a Night,
    pub index: usize,
    /// Whether this is the first scene that is waiting to be played.
    pub is_next: bool,
}

/// Makes painted text available to screen readers, and shows `help` as its tooltip.
fn describe_painted_text(ui: &Ui, rect: Rect, salt: &str, text: &str, help: &str) {
    let response = ui.interact(rect, ui.make_persistent_id(salt), egui::Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    if !help.is_empty() {
        response.on_hover_text(help);
    }
}
