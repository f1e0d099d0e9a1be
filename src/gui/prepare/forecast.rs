//! How hard and how long the prepared encounter will be, and the button that starts it.

use egui::{RichText, Ui};

use crate::gui::action::{Action, View};
use crate::gui::command::Commands;
use crate::gui::document::Document;
use crate::gui::odds::share_bar;
use crate::gui::odds_worker::OddsWorker;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::odds::Odds;
use crate::report::{odds as words, phrases};
use crate::rules::fighter::Side;
use crate::words::{capitalised, percent};

pub fn ui(ui: &mut Ui, doc: &Document, worker: &OddsWorker, out: &mut Commands) {
    let (encounter, state) = (doc.encounter(), doc.state());
    let not_ready = doc.not_ready();
    let live_odds = worker.live_odds(doc.revision());
    let odds = live_odds.as_ref().map(|live_odds| &live_odds.odds).filter(|_| not_ready.is_none() && !state.is_over());
    ui.add_space(theme::GAP_M);
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = theme::GAP_S;
        ui.set_min_height(if state.is_over() { 0.0 } else { 64.0 });
        let headline = |ui: &mut Ui, _: &mut Commands| match (&not_ready, state.progress.outcome, odds) {
            (Some(cause), ..) => drop(ui.weak(format!("Not ready yet: {cause}."))),
            (_, Some(outcome), _) => drop(ui.label(widgets::strong(phrases::ending(state, outcome), theme::NAME))),
            (.., None) => drop(ui.weak("Working out the odds…")),
            (.., Some(odds)) => {
                ui.label(widgets::strong(percent(odds.chance(Side(0))), theme::TITLE).color(palette(ui).accent));
                ui.label(format!("for {}, {}", state.side_in_words(Side(0)), words::length(&state.rules, odds)));
                widgets::caption(ui, words::basis(state, odds));
            }
        };
        widgets::left_and_right(ui, out, headline, |ui, out| {
            ui.add_enabled_ui(not_ready.is_none(), |ui| {
                let label = if encounter.has_begun() { "Back to the fight" } else { "Start" };
                out.on(&widgets::primary(ui, label), Action::Show(View::Fight));
                out.on(&ui.button("Tune…"), Action::Show(View::Odds));
            });
        });
        odds.into_iter().for_each(|odds| details(ui, doc, odds));
    });
}

fn details(ui: &mut Ui, doc: &Document, odds: &Odds) {
    let state = doc.state();
    share_bar(ui, odds, 5.0);
    let heroes = state.listed().into_iter().filter(|&id| state.part(id).side == Side(0) && state.leader(id) == id);
    let falls: Vec<String> = heroes
        .filter_map(|id| Some(format!("{} {}", state.label(id), percent(odds.fates.get(id.index())?.down()))))
        .take(12)
        .collect();
    if !falls.is_empty() {
        widgets::caption(ui, format!("Chance of going down:  {}", falls.join("  ·  ")));
    }
    if let Some(warning) = words::warning(&state.rules, odds) {
        ui.label(RichText::new(format!("! {}", capitalised(&warning))).small().color(palette(ui).bad));
    }
}
