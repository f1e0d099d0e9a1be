//! How hard and how long the prepared encounter will be, and the button that starts it.

use egui::{RichText, Ui};

use crate::encounter::{FoesPlay, Revision};
use crate::gui::action::Action;
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::odds::endings_ui;
use crate::gui::odds_worker::{LiveOdds, OddsWorker};
use crate::gui::task::KeyedTask;
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets::{self, Strip};
use crate::odds::{self, Danger, Effort, Forecast, Locks, Offer, Target};
use crate::report::{forecast, odds as words, phrases};
use crate::words::{capitalised, percent};

/// The height of the figures, which is kept free while they are worked out so that nothing jumps.
const FIGURES_HEIGHT: f32 = 98.0;
/// With less width than this, the buttons that change the danger go on a line of their own.
const ONE_LINE: f32 = 800.0;

#[derive(Default)]
pub struct ForecastCard {
    /// The danger that the GM has asked for with Easier or Harder, and the revision that was asked about.
    wanted: Option<(Revision, Danger)>,
    /// The search for changes to the encounter that give the wanted danger.
    offers: KeyedTask<(Revision, Danger), Vec<Offer>>,
}

impl ForecastCard {
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, worker: &OddsWorker, out: &mut Commands) {
        let state = doc.state();
        let not_ready = doc.not_ready();
        let live = worker.live_odds(doc.revision()).filter(|_| not_ready.is_none() && !state.is_over());
        ui.add_space(theme::GAP_M);
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = theme::GAP_S;
            ui.set_min_height(if state.is_over() || not_ready.is_some() { 0.0 } else { FIGURES_HEIGHT });
            let is_wide = ui.available_width() >= ONE_LINE;
            let headline = |ui: &mut Ui, _: &mut Commands| match (&not_ready, state.progress.outcome, &live) {
                (Some(cause), ..) => {
                    ui.weak(format!("Not ready yet: {cause}."));
                }
                (_, Some(outcome), _) => {
                    ui.label(widgets::strong(phrases::ending(state, outcome), theme::NAME));
                }
                (.., None) => {
                    ui.weak("Working out the odds…");
                }
                (.., Some(live)) => {
                    headline_ui(ui, doc, live);
                    if is_wide {
                        self.easier_harder_ui(ui, doc, &live.forecast);
                    }
                }
            };
            widgets::left_and_right(ui, out, headline, |ui, out| {
                let label = if doc.encounter().has_begun() { "Back to the fight" } else { "Start" };
                ui.add_enabled_ui(not_ready.is_none(), |ui| {
                    out.on(&widgets::primary(ui, label), Action::Show(View::Fight))
                });
                if is_wide && not_ready.is_none() {
                    foes_play_ui(ui, doc, out);
                }
            });
            if let Some(live) = live {
                if !is_wide {
                    let buttons = |ui: &mut Ui, _: &mut Commands| self.easier_harder_ui(ui, doc, &live.forecast);
                    widgets::left_and_right(ui, out, buttons, |ui, out| foes_play_ui(ui, doc, out));
                }
                figures_ui(ui, doc, &live);
            }
        });
        self.seek_wanted_danger(ui.ctx(), doc, out);
    }

    fn easier_harder_ui(&mut self, ui: &mut Ui, doc: &Document, forecast: &Forecast) {
        if doc.encounter().has_begun() {
            return;
        }
        if let Some((_, danger)) = self.wanted {
            ui.weak(format!("Looking for {}…", danger.word().to_lowercase()));
            return;
        }
        for (label, danger) in [("Easier", forecast.easier()), ("Harder", forecast.harder())] {
            let button = ui.add_enabled(danger.is_some(), egui::Button::new(label));
            if button.on_hover_text("Makes the smallest change that gives the next danger.").clicked() {
                self.wanted = danger.map(|danger| (doc.revision(), danger));
            }
        }
    }

    /// Searches for a change that gives the danger that the GM has asked for, and applies the best change found. The
    /// search is dropped if the encounter is edited meanwhile.
    fn seek_wanted_danger(&mut self, ctx: &egui::Context, doc: &Document, out: &mut Commands) {
        let Some(key @ (_, danger)) = self.wanted.filter(|(revision, _)| *revision == doc.revision()) else {
            if self.wanted.is_some() {
                self.cancel();
            }
            return;
        };
        self.offers.ask(ctx, key, || {
            let setup = doc.encounter().setup().clone();
            let target = Target { chance: Some(danger.chance()), ..Target::default() };
            move |monitor: &_, post: &dyn Fn(_)| {
                odds::tune(&setup, (target, Locks::default()), Effort::Quick, monitor, |_| ()).map(post)
            }
        });
        if let Some(offers) = self.offers.answer(&key) {
            let changed = offers.iter().find(|offer| offer.setup != **doc.encounter().setup());
            if let Some(offer) = changed {
                out.send(Command::Prepare(offer.label.clone(), Box::new(offer.setup.clone())));
            }
            self.cancel();
        }
    }
}

fn headline_ui(ui: &mut Ui, doc: &Document, live: &LiveOdds) {
    let state = doc.state();
    let colours = palette(ui);
    let ink = if live.is_rough() { colours.quiet } else { colours.accent };
    let chance = forecast::chance(&state.rules, &live.forecast, live.is_rough());
    ui.label(widgets::strong(chance, theme::TITLE).color(ink)).on_hover_text(format!(
        "The chance for {}. {}",
        state.side_in_words(state.players),
        live.basis()
    ));
    widgets::chip(ui, live.forecast.danger().word(), ink)
        .on_hover_text("By the middle of the range: easy is 95%, medium 85%, hard 70% and deadly 50%.");
}

fn foes_play_ui(ui: &mut Ui, doc: &Document, out: &mut Commands) {
    if doc.state().rules.fight().is_none() {
        return;
    }
    let all = [FoesPlay::Casually, FoesPlay::Well, FoesPlay::ToWin];
    let chosen = all.iter().position(|&play| play == doc.encounter().setup().foes_play);
    if let Some(picked) = widgets::dropdown(ui, "How the foes play", 130.0, &all.map(forecast::foes_play), chosen) {
        out.prepare(doc.encounter(), "how the foes play", |setup| setup.foes_play = all[picked]);
    }
    ui.weak("The foes");
}

fn figures_ui(ui: &mut Ui, doc: &Document, live: &LiveOdds) {
    let state = doc.state();
    let forecast = &live.forecast;
    range_ui(ui, forecast, live.is_rough());
    if !crate::report::goals::likely_endings(state, forecast.plain()).is_empty() {
        ui.label(widgets::section_title(ui, "How it ends, with casual play"));
        endings_ui(ui, state, forecast.plain());
    }
    let heroes =
        state.listed().into_iter().filter(|&id| state.part(id).side == state.players && state.leader(id) == id);
    let falls = heroes.filter_map(|id| {
        Some(format!("{} goes down {}", state.label(id), percent(forecast.plain().fates.get(id.index())?.down())))
    });
    let costs = [forecast::length(&state.rules, forecast)].into_iter().chain(words::costs(state, forecast.plain()));
    let help = ["With casual play:".to_owned()].into_iter().chain(falls.take(12)).collect::<Vec<_>>().join("\n");
    widgets::caption(ui, capitalised(&costs.collect::<Vec<_>>().join(" · "))).on_hover_text(help);
    if let Some(warning) = forecast::warning(&state.rules, forecast).filter(|_| !live.is_rough()) {
        ui.label(RichText::new(format!("! {warning}")).small().color(palette(ui).bad));
    }
}

/// Draws the players' range of chances, from casual play to good play, as a stretch of a bar from 0 to 100%. Each end
/// of the range gets a label.
fn range_ui(ui: &mut Ui, forecast: &Forecast, is_rough: bool) {
    let colours = palette(ui);
    let bar = widgets::row(ui, 8.0);
    let [low, high] = forecast.range().map(|chance| egui::lerp(bar.x_range(), chance as f32));
    let stretch = egui::Rect::from_x_y_ranges(low - 4.0..=high + 4.0, bar.y_range()).intersect(bar);
    ui.painter().rect_filled(bar, theme::RADIUS_CELL, colours.line);
    ui.painter().rect_filled(stretch, theme::RADIUS_CELL, if is_rough { colours.quiet } else { colours.accent });
    let [casual, good] = forecast.range().map(percent);
    if casual != good {
        let line = widgets::row(ui, 16.0);
        let ends = [
            (format!("{casual} if the players play casually"), words::CASUAL),
            (format!("{good} if they play well"), words::GOOD),
        ];
        let measure = Strip::from_left(ui, line, line.center().y);
        let [casual_width, good_width] =
            ends.each_ref().map(|(text, _)| measure.width_of(text, theme::regular(theme::SMALL)));
        // Each label stands beside its end of the range, unless that would push it off the bar or into the other.
        let good_x = high.max(line.left() + casual_width + theme::VIEW_PAD).min(line.right() - good_width);
        let casual_x = (low - casual_width).min(good_x - casual_width - theme::VIEW_PAD).max(line.left());
        for ((text, help), x) in ends.into_iter().zip([casual_x, good_x]) {
            let mut place = ui.new_child(egui::UiBuilder::new().max_rect(line.with_min_x(x)));
            place
                .add(egui::Label::new(RichText::new(text).size(theme::SMALL).color(colours.quiet)).extend())
                .on_hover_text(help);
        }
    }
}
