//! Shows the result of the latest roll, the ways to change that result, and any choice or further roll that it calls
//! for.

use egui::Ui;

use super::board::FightData;
use super::dice::PickedDice;
use super::tiles::{self, Tag, Tile};
use crate::encounter::correction::Amendment;
use crate::encounter::{Order, Prompt, Roll};
use crate::gui::command::{Command, Commands};
use crate::gui::dialogs::{Correct, Modifier, NameConsequence};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::remedies::LastResult;
use crate::report::{consequences, headings, phrases};
use crate::words::percent_about;

/// Draws the last result, with what can be done about it. It goes inside the card of its exchange.
pub fn ui(ui: &mut Ui, data: FightData<'_>, out: &mut Commands) {
    if let Some(last) = &data.board.last {
        result_ui(ui, data, last, out);
    }
    choices_ui(ui, data, out);
    remedies_ui(ui, data, out);
}

/// Draws the same as [`ui`] in a card of its own, for a roll that belongs to none of the round's cards.
pub fn card_ui(ui: &mut Ui, data: FightData<'_>, out: &mut Commands) {
    let contents = |ui: &mut Ui| self::ui(ui, data, out);
    let is_waiting = data.holds_the_ending || !data.board.offers.is_empty();
    if is_waiting { widgets::lit_card(ui, contents) } else { widgets::card(ui, contents) }
}

fn result_ui(ui: &mut Ui, FightData { doc, state, zoom, .. }: FightData<'_>, last: &LastResult, out: &mut Commands) {
    let words = |ui: &mut Ui, _: &mut Commands| {
        if last.line.round != state.progress.round {
            widgets::caption(ui, phrases::round_title(state, last.line.round));
        }
        let text = widgets::log_text(ui, &last.line, theme::BODY * zoom, ui.available_width());
        widgets::announce(&ui.add(egui::Label::new(text).wrap()));
    };
    widgets::left_and_right(ui, out, words, |ui, out| {
        ui.spacing_mut().button_padding.x = theme::GAP_M;
        let help = "Change what was rolled. You see what that changes first, and later dice are kept.";
        if widgets::quiet(ui, "Edit roll").on_hover_text(help).clicked() {
            out.dialog(Correct::step(last.step));
        }
        let offers = consequences::after_contest(state, &doc.encounter().steps()[last.step]);
        if !offers.is_empty() && ui.button("Consequence…").on_hover_text("Name a benefit or a consequence.").clicked()
        {
            out.dialog(NameConsequence::new(offers));
        }
    });
}

/// Draws a tile for each answer to the waiting choice, with the chance of winning after it once that is known.
fn choices_ui(ui: &mut Ui, FightData { doc, state, board, worker, zoom, .. }: FightData<'_>, out: &mut Commands) {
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
            let (verdict, colour) = match chances.best {
                Some(best) if best == place => (" ★", colours.accent),
                None if chances.is_settled && state.rules.fight().is_some() => (", about equal", colours.quiet),
                _ => ("", colours.quiet),
            };
            let whose = if chances.side == state.players { "win" } else { "their side wins" };
            let chance = percent_about(chances.win[place], !chances.is_settled);
            tile.tag = Some(Tag { words: whose, figure: format!("{chance}{verdict}"), colour });
            tile.help += &format!(
                "\nThe figure is the chance for {} afterwards, if the players play well. {}",
                state.side_in_words(chances.side),
                chances.method
            );
        }
        tile
    };
    if let Some(place) = tiles::ui(ui, &board.offers.iter().enumerate().map(tile).collect::<Vec<_>>(), zoom) {
        out.send(board.offers[place].input.clone());
    }
}

/// Draws a tile for each way to change the latest roll, by spending a point or by taking a setback. If the ending is
/// being held back for a point, one more tile lets the ending stand.
fn remedies_ui(ui: &mut Ui, FightData { board, zoom, holds_the_ending, .. }: FightData<'_>, out: &mut Commands) {
    let tile = |title: &str, outcome: &str| Tile { title: title.into(), outcome: outcome.into(), ..Tile::default() };
    let mut all: Vec<Tile> = board.remedies.iter().map(|remedy| tile(&remedy.title, &remedy.outcome)).collect();
    if holds_the_ending {
        all.push(tile("Let it stand", "That ends the encounter"));
    }
    let Some(clicked) = tiles::ui(ui, &all, zoom) else { return };
    match board.remedies.get(clicked) {
        Some(remedy) if remedy.is_setback => out.dialog(Modifier::setback(remedy.who)),
        Some(remedy) => out.send(Order::Amend(Amendment::Point(remedy.who))),
        None => out.send(Command::AnnounceEnding),
    }
}

/// Draws the roll that is waiting, if it is not an exchange: regeneration, healing, an augment or a roll to resist.
/// With `follows_play`, the view scrolls to it.
pub fn side_roll_ui(ui: &mut Ui, data: FightData<'_>, follows_play: bool, picks: &mut PickedDice, out: &mut Commands) {
    let FightData { state, board, .. } = data;
    let Prompt::Roll(roll @ (Roll::Resist(_) | Roll::Regenerate(_) | Roll::Aid(_) | Roll::Augment(_))) = board.prompt
    else {
        return;
    };
    let colours = palette(ui);
    let rect = widgets::row(ui, 48.0);
    if follows_play {
        ui.scroll_to_rect_animation(rect, None, egui::style::ScrollAnimation::none());
    }
    let roll_dice = state.dice_for(roll).unwrap_or_default();
    let mut strip =
        Strip::from_left(ui, widgets::row_background(ui, rect, widgets::RowLook::lit_if(true)), rect.center().y);
    let (title, terms) = headings::waiting_roll_heading(state, roll);
    for place in 0..roll_dice.len() {
        let die = strip.take(theme::DIE.x + 2.0, theme::DIE.y + 6.0, theme::GAP_S);
        picks.ui(ui, die, state, (roll, place), &format!("{title}: die {}", place + 1), out);
    }
    strip.take(0.0, 0.0, theme::GAP_S);
    strip.text(&title, theme::bold(theme::LABEL), colours.good);
    let person_aided = match state.progress.pending() {
        Some(aid) if matches!(roll, Roll::Aid(_)) => Some(aid.names()[1]),
        _ => None,
    };
    if let Some(id) = person_aided.or(roll_dice.first().and_then(|die| die.roller)) {
        strip.text(&format!("for {}", state.label(id)), theme::bold(theme::LABEL), colours.of_member(state, id));
    }
    strip.small(&terms, colours.quiet);
}
