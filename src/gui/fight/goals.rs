//! The lines around a fight's cards. Above the cards are the state of each goal, the players' best plan and the GM's
//! notes. Under them is a question about any fighter who has nobody to attack.

use egui::{RichText, Ui};

use super::board::FightData;
use crate::encounter::{Exit, Input, Order, Unspent};
use crate::gui::command::Commands;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::card::{Tone, title};
use crate::report::{goals, moves, plans};
use crate::rules::fighter::Side;
use crate::rules::moves::MoveKind;
use crate::words::capitalised;

/// Draws a chip for each goal, the players' best plan if they have one, and as much of the encounter's notes as fits.
/// Room is kept for the plan even while there is none, so that nothing moves when the odds come in.
pub fn standings_ui(
    ui: &mut Ui,
    data @ FightData { doc, state, board, worker, .. }: FightData<'_>,
    out: &mut Commands,
) {
    if state.is_over() && !data.holds_the_ending {
        return;
    }
    let colours = palette(ui);
    let notes = doc.encounter().setup().notes.split_whitespace().collect::<Vec<_>>().join(" ");
    let notes_ui = |ui: &mut Ui| {
        if !notes.is_empty() {
            ui.add(egui::Label::new(RichText::new(&notes).size(theme::SMALL).color(colours.quiet)).truncate());
        }
    };
    if board.standings.is_empty() && (worker.is_none() || state.rules.fight().is_none()) {
        return notes_ui(ui);
    }
    let goals = |ui: &mut Ui, out: &mut Commands| {
        if board.standings.is_empty() {
            return notes_ui(ui);
        }
        let rect = widgets::row(ui, theme::CONTROL_HEIGHT);
        let mut strip = Strip::from_left(ui, rect, rect.center().y);
        for standing in &board.standings {
            strip.chip(standing, colours.tone(Tone::Bonus));
        }
        let used = rect.with_max_x(rect.right() - strip.room());
        let all = widgets::hotspot(ui, used, "goals", || format!("Goals: {}", board.standings.join("; ")));
        widgets::menu(&all, |ui| menu_ui(ui, state, out));
        all.on_hover_text(board.standings.join("\n"));
    };
    widgets::left_and_right(ui, out, goals, |ui, out| {
        if !rout_ui(ui, data, out) {
            plan_ui(ui, data, out);
        }
    });
    if !board.standings.is_empty() {
        notes_ui(ui);
    }
}

/// A submenu for each side's goal.
pub fn menu_ui(ui: &mut Ui, state: &crate::encounter::State, out: &mut Commands) {
    for side in (0..state.sides.len() as u8).map(Side) {
        ui.menu_button(format!("The goal of {}", state.side_in_words(side)), |ui| {
            crate::gui::goals::goal_menu_ui(ui, state, side, out)
        });
    }
}

/// Offers to have the foes flee, if the players have all but won and finishing the fight would take a while. Returns
/// whether the button was drawn.
fn rout_ui(ui: &mut Ui, FightData { doc, state, worker, .. }: FightData<'_>, out: &mut Commands) -> bool {
    let live = worker.and_then(|worker| worker.live_odds(doc.revision()));
    let Some(foes) = live.and_then(|live| goals::foes_who_might_run(state, live.forecast.plain())) else {
        return false;
    };
    let button = ui.button(RichText::new("The foes run").color(palette(ui).accent));
    out.on(
        &button.on_hover_text("They are all but beaten, and it would take some rounds to finish them."),
        Input::Leave(foes, Exit::Flee),
    );
    true
}

/// Names the players' best plan for the round that is starting, and applies it at a click.
fn plan_ui(ui: &mut Ui, FightData { doc, state, worker, .. }: FightData<'_>, out: &mut Commands) {
    let live = worker.and_then(|worker| worker.live_odds(doc.revision()));
    let Some(plan) = live.as_ref().and_then(|live| live.plan.as_ref()) else { return };
    let text = RichText::new(format!("★ {}", capitalised(&plans::with_gain(state, plan)))).color(palette(ui).accent);
    let size = egui::vec2(ui.available_width() * 0.6, theme::CONTROL_HEIGHT);
    let button = ui.allocate_ui(size, |ui| ui.add(egui::Button::new(text).truncate())).inner;
    let help = "The players' chance if they play well from here, with the targets as they are and with this \
        plan. Click to follow it.";
    out.on(&button.on_hover_text(help), Order::Play(state.following(&plan.moves)));
}

/// Asks what a fighter does who has nobody to attack.
pub fn unspent_ui(ui: &mut Ui, unspent: &Unspent, out: &mut Commands) {
    let Unspent { who, state, .. } = unspent;
    let name = title(state, *who);
    let question = match state.part(*who).condition().target {
        Some(_) if unspent.is_late() => {
            format!("{name} had not acted in round {} when their foe went out.", state.progress.round)
        }
        Some(_) => format!("{name} is yet to act, and their foe is out."),
        None => format!("{name} has nobody to attack."),
    };
    let aid = state.rules.facts().map_or(MoveKind::Heal, |facts| facts.aid);
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(question).color(palette(ui).accent));
        for (word, kind) in
            [("Attack", MoveKind::Target), (moves::button_word(state, aid), aid), ("Finish", MoveKind::Finish)]
        {
            let offers = moves::by(state, *who, kind);
            if !offers.is_empty() {
                let button = widgets::menu_button(ui, word.into()).accessible_name(format!("{word}, for {name}"));
                widgets::menu(&button, |ui| {
                    widgets::scrolling(ui, |ui| {
                        for (label, input) in offers {
                            out.on(&ui.button(label), unspent.order(input));
                        }
                    });
                });
            }
        }
        // A fighter whose round is over has in effect passed already, so they need no Pass button.
        if !unspent.is_late() {
            out.on(&ui.button("Pass").accessible_name(format!("{name} passes")), Input::Pass(*who, String::new()));
        }
    });
}
