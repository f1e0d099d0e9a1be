//! The last result, what can be done about it, and whatever it has left waiting.

use egui::{Ui, vec2};

use super::board::FightData;
use super::dice::PickedDice;
use super::tiles::{self, Tile};
use crate::encounter::correction::Amendment;
use crate::encounter::{Order, Prompt, Roll};
use crate::gui::command::Commands;
use crate::gui::dialogs::{Correct, Modifier, NameConsequence};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::remedies::LastResult;
use crate::report::{consequences, headings, phrases};
use crate::words::percent_about;

/// Draws the last result, with what can be done about it. Nothing is drawn before the first step.
pub fn ui(ui: &mut Ui, data: FightData<'_>, picks: &mut PickedDice, out: &mut Commands) {
    let Some(last) = &data.board.last else { return };
    let side_roll = match data.board.prompt {
        Prompt::Roll(roll @ (Roll::Resist(_) | Roll::Regenerate(_) | Roll::Aid(_) | Roll::Augment(_))) => Some(roll),
        _ => None,
    };
    let is_waiting = side_roll.is_some() || !data.board.offers.is_empty();
    let contents = |ui: &mut Ui| {
        result_ui(ui, data, last, out);
        choices_ui(ui, data, out);
        remedies_ui(ui, data, out);
        if let Some(roll) = side_roll {
            side_roll_ui(ui, data, roll, picks, out);
        }
    };
    if is_waiting { widgets::lit_card(ui, contents) } else { widgets::card(ui, contents) }
}

fn result_ui(ui: &mut Ui, FightData { doc, state, .. }: FightData<'_>, last: &LastResult, out: &mut Commands) {
    let words = |ui: &mut Ui, _: &mut Commands| {
        ui.spacing_mut().item_spacing.x = theme::GAP_S;
        for (face, has_won) in &last.dice {
            let (rect, _) = ui.allocate_exact_size(theme::DIE + vec2(2.0, 6.0), egui::Sense::hover());
            widgets::paint_die(ui, rect, face, *has_won);
        }
        ui.add_space(if last.dice.is_empty() { 0.0 } else { theme::GAP_L });
        ui.vertical(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            ui.spacing_mut().item_spacing.y = theme::GAP_XS;
            let is_past = last.line.round != state.progress.round;
            let when =
                if is_past { format!(" · {}", phrases::round_title(state, last.line.round)) } else { String::new() };
            ui.label(widgets::section_title(ui, &format!("Just now{when}")));
            widgets::announce(&ui.label(widgets::log_text(ui, &last.line, theme::LABEL, ui.available_width())));
            last.since
                .iter()
                .for_each(|line| drop(ui.label(widgets::log_text(ui, line, theme::SMALL, ui.available_width()))));
        });
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 36.0;
        widgets::left_and_right(ui, out, words, |ui, out| {
            ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT;
            let help = "Change what was rolled. You see what that changes first, and later dice are kept.";
            if ui.button("Edit roll").accessible_name("Correct the last result").on_hover_text(help).clicked() {
                out.dialog(Correct::step(last.step));
            }
            let offers = consequences::after_contest(state, &doc.encounter().steps()[last.step]);
            if !offers.is_empty()
                && ui.button("Consequence…").on_hover_text("Name a benefit or a consequence.").clicked()
            {
                out.dialog(NameConsequence::new(offers));
            }
        });
    });
}

fn choices_ui(ui: &mut Ui, FightData { doc, state, board, worker, .. }: FightData<'_>, out: &mut Commands) {
    let colours = palette(ui);
    let chances = worker.and_then(|worker| worker.choices(doc.revision(), &board.offers));
    let tile = |(place, offer): (usize, &crate::report::board::Offer)| {
        let mut tile = Tile {
            key: offer.word.chars().next(),
            title: offer.title.into(),
            outcome: offer.outcome.clone(),
            tag: None,
            help: offer.help.into(),
        };
        if let Some(chances) = &chances {
            let (star, colour) = match chances.best {
                Some(best) if best == place => (" ★", colours.accent),
                None if chances.is_settled && state.rules.fight().is_some() => (", about equal", colours.quiet),
                _ => ("", colours.quiet),
            };
            let whose = if chances.side == state.players { "win" } else { "their side wins" };
            let chance = percent_about(chances.win[place], !chances.is_settled);
            tile.tag = Some((whose, format!("{chance}{star}"), colour));
            tile.help += &format!(
                "\nThe figure is the chance for {} afterwards, if the players play well. {}",
                state.side_in_words(chances.side),
                chances.method
            );
        }
        tile
    };
    if let Some(place) = tiles::ui(ui, &board.offers.iter().enumerate().map(tile).collect::<Vec<_>>()) {
        out.send(board.offers[place].input.clone());
    }
}

fn remedies_ui(ui: &mut Ui, FightData { board, .. }: FightData<'_>, out: &mut Commands) {
    let tiles = board.remedies.iter().map(|one| Tile {
        title: one.title.clone(),
        outcome: one.outcome.clone(),
        ..Tile::default()
    });
    match tiles::ui(ui, &tiles.collect::<Vec<_>>()).map(|place| &board.remedies[place]) {
        Some(remedy) if remedy.is_setback => out.dialog(Modifier::setback(remedy.who)),
        Some(remedy) => out.send(Order::Amend(Amendment::Point(remedy.who))),
        None => {}
    }
}

/// Draws a roll that is not an exchange: regeneration, healing, an augment or a roll to resist.
fn side_roll_ui(
    ui: &mut Ui,
    FightData { state, .. }: FightData<'_>,
    roll: Roll,
    picks: &mut PickedDice,
    out: &mut Commands,
) {
    let colours = palette(ui);
    let rect = widgets::row(ui, 44.0);
    let hands = state.dice_for(roll).unwrap_or_default();
    ui.painter().rect_filled(rect, theme::RADIUS_BUTTON, colours.active_line());
    let mut strip = Strip::from_left(ui, rect.shrink2(vec2(theme::GAP_L, 0.0)), rect.center().y);
    let (title, terms) = headings::side_roll(state, roll);
    for place in 0..hands.len() {
        let die = strip.take(theme::DIE.x + 2.0, theme::DIE.y + 6.0, theme::GAP_S);
        picks.ui(ui, die, state, (roll, place), &format!("{title}: die {}", place + 1), out);
    }
    picks.roll_button(&mut strip, state, roll, out);
    strip.take(0.0, 0.0, theme::GAP_S);
    strip.text(&title, theme::bold(theme::LABEL), colours.good);
    let pending = state.progress.pending().filter(|_| matches!(roll, Roll::Aid(_))).map(|healing| healing.names()[1]);
    if let Some(id) = pending.or(hands.first().and_then(|hand| hand.roller)) {
        strip.text(&format!("for {}", state.label(id)), theme::bold(theme::LABEL), colours.of_member(state, id));
    }
    strip.small(&terms, colours.quiet);
}
