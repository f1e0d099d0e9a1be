//! How hard and how long the prepared encounter will be, and the button that starts it.

use egui::{RichText, Ui};

use crate::gui::action::{Action, View};
use crate::gui::command::Out;
use crate::gui::desk::Desk;
use crate::gui::odds::share_bar;
use crate::gui::seer::Seer;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::odds::Odds;
use crate::report::{log, odds as words};
use crate::rules::fighter::Side;
use crate::words::{capitalised, percent};

pub fn ui(ui: &mut Ui, desk: &Desk, seer: &Seer, out: &mut Out) {
    let (encounter, state) = (desk.encounter(), desk.state());
    let ready = if encounter.has_begun() { Ok(()) } else { encounter.setup().ready() };
    let outlook = seer.outlook(desk.revision());
    let odds = outlook.as_ref().map(|outlook| &outlook.odds).filter(|_| ready.is_ok() && !state.is_over());
    ui.add_space(6.0);
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.set_min_height(if state.is_over() { 0.0 } else { 64.0 });
        let headline = |ui: &mut Ui, _: &mut Out| match (&ready, state.clock.outcome, odds) {
            (Err(cause), ..) => drop(ui.weak(format!("Not ready yet: {cause}."))),
            (_, Some(outcome), _) => drop(ui.label(widgets::strong(log::ending(state, outcome), theme::NAME))),
            (.., None) => drop(ui.weak("Working out the odds…")),
            (.., Some(odds)) => {
                ui.label(widgets::strong(percent(odds.chance(Side(0))), theme::TITLE).color(palette(ui).accent));
                ui.label(format!("for {}, {}", state.side_in_words(Side(0)), words::length(&state.rules, odds)));
                widgets::aside(ui, words::basis(state, odds));
            }
        };
        widgets::ends(ui, out, headline, |ui, out| {
            ui.add_enabled_ui(ready.is_ok(), |ui| {
                out.on(
                    &widgets::primary(ui, if encounter.has_begun() { "Back to the fight" } else { "Start" }),
                    Action::Show(View::Fight),
                );
                out.on(&ui.button("Tune…"), Action::Show(View::Odds));
            });
        });
        odds.into_iter().for_each(|odds| details(ui, desk, odds));
    });
}

fn details(ui: &mut Ui, desk: &Desk, odds: &Odds) {
    let state = desk.state();
    share_bar(ui, odds, 5.0);
    let heroes = state.listed().into_iter().filter(|&id| state.part(id).side == Side(0) && state.leader(id) == id);
    let falls: Vec<String> = heroes
        .filter_map(|id| Some(format!("{} {}", state.label(id), percent(odds.fates.get(id.index())?.down()))))
        .take(12)
        .collect();
    if !falls.is_empty() {
        widgets::aside(ui, format!("Chance of going down:  {}", falls.join("  ·  ")));
    }
    if let Some(warning) = words::warning(&state.rules, odds) {
        ui.label(RichText::new(format!("! {}", capitalised(&warning))).small().color(palette(ui).bad));
    }
}
