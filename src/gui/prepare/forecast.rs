//! How hard and how long the prepared encounter will be, and the button that starts it.

use egui::{RichText, Ui};

use crate::gui::action::Action;
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::odds::{endings_ui, share_bar};
use crate::gui::odds_worker::{LiveOdds, OddsWorker};
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::odds::Odds;
use crate::report::{odds as words, phrases};
use crate::words::{capitalised, percent, percent_about};

/// The height of the figures, which is kept free while they are worked out so that nothing jumps.
const HEIGHT: f32 = 104.0;

pub fn ui(ui: &mut Ui, doc: &Document, worker: &OddsWorker, out: &mut Commands) {
    let encounter = doc.encounter();
    let state = doc.state();
    let not_ready = doc.not_ready();
    let live = worker.live_odds(doc.revision()).filter(|_| not_ready.is_none() && !state.is_over());
    ui.add_space(theme::GAP_M);
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = theme::GAP_S;
        ui.set_min_height(if state.is_over() || not_ready.is_some() { 0.0 } else { HEIGHT });
        let headline = |ui: &mut Ui, _: &mut Commands| match (&not_ready, state.progress.outcome, &live) {
            (Some(cause), ..) => drop(ui.weak(format!("Not ready yet: {cause}."))),
            (_, Some(outcome), _) => drop(ui.label(widgets::strong(phrases::ending(state, outcome), theme::NAME))),
            (.., None) => drop(ui.weak("Working out the odds…")),
            (.., Some(live)) => {
                ui.label(widgets::strong(
                    format!("The chance for {}", state.side_in_words(state.players)),
                    theme::BODY,
                ));
                if ui.available_width() > 200.0 && !live.is_rough() {
                    widgets::caption(ui, live.basis());
                }
            }
        };
        widgets::left_and_right(ui, out, headline, |ui, out| {
            ui.add_enabled_ui(not_ready.is_none(), |ui| {
                let label = if encounter.has_begun() { "Back to the fight" } else { "Start" };
                out.on(&widgets::primary(ui, label), Action::Show(View::Fight));
                out.on(&ui.button("Tune…"), Command::Tune);
            });
        });
        if let Some(live) = live {
            figures_ui(ui, doc, &live);
        }
    });
}

fn figures_ui(ui: &mut Ui, doc: &Document, live: &LiveOdds) {
    let columns = match &live.casual {
        Some(casual) => {
            vec![(&live.odds, "with sharp play", words::SHARP), (casual, "with casual play", words::CASUAL)]
        }
        None => vec![(&live.odds, "", "")],
    };
    ui.columns(columns.len(), |uis| {
        for (index, (ui, (odds, name, help))) in uis.iter_mut().zip(&columns).enumerate() {
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                play_ui(ui, doc, odds, [name, help], index == 0 && live.is_rough())
            });
        }
    });
    let warning = columns.iter().find_map(|(odds, name, _)| Some((name, words::warning(&doc.state().rules, odds)?)));
    if let Some((name, warning)) = warning.filter(|_| !live.is_rough()) {
        let text = capitalised(&if name.is_empty() { warning } else { format!("{name}, {warning}") });
        ui.label(RichText::new(format!("! {text}")).small().color(palette(ui).bad));
    }
}

/// Draws a win chance and the encounter's length. A chance that `is_rough` is grey and marked, and has no length yet.
fn play_ui(ui: &mut Ui, doc: &Document, odds: &Odds, [name, help]: [&str; 2], is_rough: bool) {
    let state = doc.state();
    let colours = palette(ui);
    let chance = percent_about(odds.chance(doc.state().players), is_rough);
    let length = if is_rough { "still settling…".into() } else { words::length(&state.rules, odds) };
    let is_length_below = !name.is_empty() && ui.available_width() < 320.0;
    ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.label(widgets::strong(chance, theme::TITLE).color(if is_rough { colours.quiet } else { colours.accent }));
        let label = ui.label(match name {
            "" => length.clone(),
            _ if is_length_below => name.into(),
            _ => format!("{name}, {length}"),
        });
        if !help.is_empty() {
            label.on_hover_text(help);
        }
    });
    if is_rough || crate::report::goals::likely_endings(state, odds).is_empty() {
        share_bar(ui, odds, 5.0);
    } else {
        endings_ui(ui, state, odds);
    }
    let heroes =
        state.listed().into_iter().filter(|&id| state.part(id).side == state.players && state.leader(id) == id);
    let falls = heroes.filter_map(|id| {
        Some(format!("{} goes down {}", state.label(id), percent(odds.fates.get(id.index())?.down())))
    });
    let costs = if is_rough { Vec::new() } else { words::costs(state, odds) };
    let costs: Vec<String> = is_length_below.then_some(length).into_iter().chain(costs).collect();
    if !costs.is_empty() {
        widgets::caption(ui, capitalised(&costs.join(" · ")))
            .on_hover_text(falls.take(12).collect::<Vec<_>>().join("\n"));
    }
}
