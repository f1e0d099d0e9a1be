//! Draws the middle of an exchange's line: its two dice, who attacks whom, and how it came out. An exchange is one
//! opposed roll between two fighters.

use egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use super::actions;
use super::board::FightData;
use super::dice::PickedDice;
use crate::encounter::State;
use crate::gui::command::Commands;
use crate::gui::dialogs::Correct;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::board::{self, Played, Row};
use crate::report::card::title;
use crate::report::log;
use crate::rules::exchange::Bout;
use crate::words::possessive;

/// The width between the two dice, where the arrow is.
const ARROW_WIDTH: f32 = 22.0;
const CAPTION_HEIGHT: f32 = 17.0;

/// Draws the exchange at `index` among the round's rows. If there is room, words under the dice say who attacks whom,
/// and open the exchange's menu. Otherwise the arrow between the dice opens it.
pub fn ui(ui: &Ui, rect: Rect, data: FightData<'_>, index: usize, picks: &mut PickedDice, out: &mut Commands) {
    let FightData { state, zoom, .. } = data;
    let colours = palette(ui);
    let Row { bout, played } = data.board.rows[index];
    let die = vec2(theme::DIE.x * zoom, (theme::DIE.y * zoom).min(rect.height() - 3.0));
    let has_caption = rect.height() >= die.y + CAPTION_HEIGHT * zoom;
    let centre = rect.center() - vec2(0.0, if has_caption { CAPTION_HEIGHT * zoom / 2.0 } else { 0.0 });
    let arrow = Rect::from_center_size(centre.round(), vec2(ARROW_WIDTH * zoom, die.y));
    let dice = [-1.0, 1.0].map(|direction| {
        Rect::from_center_size(arrow.center() + vec2(direction * (arrow.width() + die.x) / 2.0, 0.0), die)
    });
    let caption = has_caption
        .then(|| Rect::from_x_y_ranges(rect.x_range(), arrow.bottom()..=arrow.bottom() + CAPTION_HEIGHT * zoom));

    let mut ink = colours.quiet;
    if let Some(played) = played {
        played_dice_ui(ui, dice, data, bout, played, out);
        let is_latest_result = data.board.last.as_ref().is_some_and(|last| last.step == played.step);
        // The latest result is written out in full under the card, so it needs no caption.
        if let Some(caption) = caption
            && !is_latest_result
        {
            let wordings =
                [board::result_text(data.doc.encounter(), state, played), board::brief_result(state, played)];
            caption_ui(ui, caption, &wordings, zoom, ink);
        }
    } else {
        waiting_dice_ui(ui, dice, data, index, picks, out);
        let name = || format!("What {} and {} do", title(state, bout.pair[0]), title(state, bout.pair[1]));
        let button = widgets::hotspot(ui, caption.unwrap_or(arrow), "menu", name);
        if button.hovered() {
            ink = colours.accent;
        }
        if let Some(words) = caption.and_then(|caption| {
            caption_ui(ui, caption.with_max_x(caption.right() - theme::GAP_XL), &wordings(state, bout), zoom, ink)
        }) {
            widgets::paint_menu_arrow(ui, words.right_center() + vec2(theme::GAP_L, 0.0));
        }
        widgets::menu(&button, |ui| actions::exchange_menu_ui(ui, state, bout, out));
        button.on_hover_ui(|ui| {
            let [words, _] = wordings(state, bout);
            let caveat = if bout.is_one_way() { " The defender gains nothing by winning." } else { "" };
            ui.label(format!("{}.{caveat} Click for what else they could do.", crate::words::capitalised(&words)));
        });
    }
    let font = theme::regular(theme::BODY * zoom);
    ui.painter().text(arrow.center(), Align2::CENTER_CENTER, board::arrow(bout.attack), font, ink);
}

/// Draws the two boxes for dice that are still to be rolled. In the exchange that is in play, the boxes that the GM
/// must fill are outlined, and an empty box shows its target number.
fn waiting_dice_ui(
    ui: &Ui,
    dice: [Rect; 2],
    data: FightData<'_>,
    index: usize,
    picks: &mut PickedDice,
    out: &mut Commands,
) {
    let FightData { state, board, .. } = data;
    let colours = palette(ui);
    let bout = board.rows[index].bout;
    let names = bout.pair.map(|id| title(state, id));
    for (place, die) in dice.into_iter().enumerate() {
        let name = format!("{} die against {}", possessive(&names[place]), names[1 - place]);
        let is_empty = !picks.ui(ui, die, state, (bout.roll(), place), &name, out);
        if board.active != Some(index) {
            continue;
        }
        if !board.rolls_for_foes || state.part(bout.pair[place]).side == state.players {
            ui.painter().rect_stroke(
                die,
                theme::RADIUS_BUTTON,
                Stroke::new(theme::THIN, colours.accent),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(target) = board.targets[place]
            && is_empty
        {
            let font = theme::regular(theme::SMALL * data.zoom);
            ui.painter().text(die.center(), Align2::CENTER_CENTER, format!("≤{target}"), font, colours.quiet);
        }
    }
}

/// Draws dice that have been rolled. Clicking them lets the GM edit the roll.
fn played_dice_ui(ui: &Ui, dice: [Rect; 2], data: FightData<'_>, bout: Bout, played: Played, out: &mut Commands) {
    let Some(facts) = data.state.rules.facts() else { return };
    for (place, die) in dice.into_iter().enumerate() {
        widgets::paint_die(ui, die, &facts.dice.die().show(played.dice[place]), played.is_won_by(bout.pair[place]));
    }
    let name = || format!("Edit the roll of {} v {}", title(data.state, bout.pair[0]), title(data.state, bout.pair[1]));
    let button = widgets::hotspot(ui, dice[0].union(dice[1]), ("played", played.step), name);
    if button.clicked() {
        out.dialog(Correct::step(played.step));
    }
    button.on_hover_ui(|ui| {
        let encounter = data.doc.encounter();
        ui.label(log::line(encounter, log::steps_around(encounter, played.step)).text());
        widgets::caption(ui, "Click to edit the roll.");
    });
}

/// Writes the first of `wordings` that fits, in the middle of `rect`, and returns the place that it took.
fn caption_ui(ui: &Ui, rect: Rect, wordings: &[String], zoom: f32, ink: egui::Color32) -> Option<Rect> {
    let font = theme::regular(theme::TINY * zoom);
    let strip = Strip::from_left(ui, rect, rect.center().y);
    let text = wordings.iter().find(|text| strip.width_of(text, font.clone()) <= rect.width())?;
    Some(ui.painter().text(pos2(rect.center().x, rect.center().y + 1.0), Align2::CENTER_CENTER, text, font, ink))
}

/// Two ways to say who attacks whom, the longer first.
fn wordings(state: &State, bout: Bout) -> [String; 2] {
    let Some(defender) = (0..2).find(|&place| !bout.attacks(place)) else {
        return ["attack each other".into(), "both attack".into()];
    };
    let attacker = title(state, bout.pair[1 - defender]);
    if bout.is_shot() {
        [format!("{attacker} shoots"), "a shot".into()]
    } else {
        [format!("{attacker} attacks"), "an attack".into()]
    }
}
