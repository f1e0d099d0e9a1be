//! Draws a coin contest, in which the two sides toss for each other's coins and add abilities to their tosses. The
//! victor may then risk a coup de grace, which is one more toss for a complete victory.

use egui::{Rect, RichText, Stroke, Ui, pos2, vec2};

use super::board::FightData;
use super::card::CardView;
use super::dice::PickedDice;
use crate::encounter::{AbilityRef, Input, Prompt, Roll, State};
use crate::gui::command::Commands;
use crate::gui::theme::{self, COMPACT_ROW, LARGE_DIE, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::card::Card;
use crate::report::systems::{consequence, coup_chances, halves};
use crate::rules::coins::{Boost, Coins, Coup};
use crate::rules::fighter::{Id, Side};
use crate::words::{capitalised, counted, percent};

const MOST_COINS_DRAWN: i16 = 6;
const MOST_BOXES_DRAWN: u8 = 6;

/// Something that can be added to the toss: an ability or a hero point. Each use ticks one of its boxes.
struct BoostRow<'a> {
    /// Tells this row's button apart from the others of the same character.
    id_salt: usize,
    accessible_name: String,
    label: &'a str,
    /// What it adds to the toss, in words.
    worth: String,
    ticked: u8,
    boxes: u8,
    /// The input that a click sends.
    input: Input,
}

pub fn ui(ui: &mut Ui, data: FightData<'_>, rules: &Coins, picks: &mut PickedDice, out: &mut Commands) {
    coup_ui(ui, data.state, rules, out);
    widgets::columns(ui, 220.0, 2, |ui, side| {
        widgets::card(ui, |ui| side_ui(ui, data, rules, Side(side as u8), picks, out))
    });
}

/// Draws a side's coins as discs, and then their number.
pub fn coins_ui(ui: &Ui, strip: &mut Strip<'_>, coins: i16) {
    let colours = palette(ui);
    let zoom = strip.zoom;
    for _ in 0..coins.min(MOST_COINS_DRAWN) {
        let disc = strip.take(22.0 * zoom, 22.0 * zoom, 3.0).center();
        ui.painter().circle_filled(disc, 11.0 * zoom, colours.accent);
        ui.painter().circle_stroke(disc, 7.5 * zoom, Stroke::new(theme::THIN, colours.card));
    }
    strip.take(2.0, 0.0, 0.0);
    strip.text(&counted(coins.max(0), "coin"), theme::regular(theme::BODY * zoom), colours.quiet);
}

fn side_ui(
    ui: &mut Ui,
    FightData { doc, state, board, .. }: FightData<'_>,
    rules: &Coins,
    side: Side,
    picks: &mut PickedDice,
    out: &mut Commands,
) {
    let contest = state.progress.coins();
    let colours = palette(ui);
    let heading = widgets::row(ui, 20.0);
    let rect = widgets::row(ui, LARGE_DIE.y);
    let mut heading = Strip::from_right(ui, heading, heading.center().y);
    let mut right = Strip::from_right(ui, rect, rect.center().y);
    if board.prompt == Prompt::Roll(Roll::Toss) {
        let name = format!("{}: the coin", state.side_name(side));
        picks.ui(ui, right.take(LARGE_DIE.x, LARGE_DIE.y, 10.0), state, (Roll::Toss, side.index()), &name, out);
        heading.chip(&format!("toss + {}", halves(rules.score(0, contest.boosts[side.index()]))), colours.accent);
    }
    heading.rest_from_left().text(&state.side_name(side), theme::bold(theme::NAME), colours.side(side));
    coins_ui(ui, &mut right.rest_from_left(), contest.coins[side.index()]);
    if let Some((_, defeat)) = contest.defeat.filter(|(loser, _)| *loser == side) {
        widgets::error_label(ui, &format!("{}: {}.", defeat.name(), consequence(defeat)));
    }
    for id in state.listed().into_iter().filter(|&id| state.part(id).side == side && !state.is_out(id)) {
        ui.separator();
        let rect = widgets::row(ui, COMPACT_ROW - 8.0);
        let role = if state.side_leader(side) == Some(id) { "leads" } else { "offers" };
        CardView::new(doc, rect, out).show(ui, &Card { rating: role.into(), ..Card::of(state, id) });
        ui.push_id(id, |ui| boosts_ui(ui, state, rules, id, out));
    }
}

fn boosts_ui(ui: &mut Ui, state: &State, rules: &Coins, id: Id, out: &mut Commands) {
    let sheet = state.sheet(id);
    let colours = palette(ui);
    let mut irrelevant = Vec::new();
    for (index, ability) in sheet.abilities.iter().enumerate() {
        let relevance = rules.relevance(sheet, ability);
        let Some(boost) = Boost::of(relevance) else {
            irrelevant.push(ability.name.as_str());
            continue;
        };
        let worth = format!("{} +{}", relevance.name(), halves(rules.score(0, [Some(boost), None])));
        let input = Input::Tick(AbilityRef(id, ability.name.clone()));
        let row = BoostRow {
            id_salt: index,
            accessible_name: format!("Tick {}'s {}", sheet.name, ability.name),
            label: &ability.name,
            worth,
            ticked: ability.ticked,
            boxes: ability.boxes(),
            input,
        };
        boost_row(ui, state, row, out);
    }
    if sheet.points > 0 {
        let worth = format!("+{}", halves(rules.score(0, [Some(Boost::Point), None])));
        let row = BoostRow {
            id_salt: usize::MAX,
            accessible_name: format!("Spend {}'s hero point", sheet.name),
            label: "Hero point",
            worth,
            ticked: sheet.points - state.points(id),
            boxes: sheet.points,
            input: Input::Point(id),
        };
        boost_row(ui, state, row, out);
    }
    if !irrelevant.is_empty() {
        ui.label(RichText::new(format!("Irrelevant: {}", irrelevant.join(", "))).small().color(colours.quiet));
    }
}

fn boost_row(ui: &mut Ui, state: &State, row: BoostRow<'_>, out: &mut Commands) {
    let BoostRow { id_salt, accessible_name, label, worth, ticked, boxes, input } = row;
    let colours = palette(ui);
    let rect = widgets::row(ui, 22.0);
    let button = widgets::hotspot(ui, rect, id_salt, || accessible_name.clone());
    if button.hovered() {
        ui.painter().rect_filled(rect.expand2(vec2(6.0, 2.0)), theme::RADIUS_SMALL_BUTTON, colours.button);
    }
    let mut right = Strip::from_right(ui, rect, rect.center().y);
    right.small(&worth, colours.quiet);
    let mut left = right.rest_from_left();
    for index in 0..boxes.min(MOST_BOXES_DRAWN) {
        let square: Rect = left.take(15.0, 15.0, 4.0);
        ui.painter().rect_stroke(
            square,
            theme::RADIUS_BOX,
            Stroke::new(theme::THIN, colours.quiet),
            egui::StrokeKind::Inside,
        );
        if index < ticked {
            let tick = [pos2(3.0, 8.0), pos2(6.5, 11.5), pos2(12.0, 3.5)].map(|point| square.min + point.to_vec2());
            ui.painter().line(tick.into(), Stroke::new(theme::THICK, colours.accent));
        }
    }
    left.take(2.0, 0.0, 0.0);
    left.text(label, theme::regular(theme::BODY), if ticked < boxes { colours.text } else { colours.quiet });
    out.on(&button, input.clone());
    if button.hovered()
        && let Err(cause) = state.play(input)
    {
        button.on_hover_text(capitalised(&cause.0));
    }
}

/// Shows the chances that a coup de grace wins, draws or loses: before the victor decides, and again as each side adds
/// to the toss.
fn coup_ui(ui: &mut Ui, state: &State, rules: &Coins, out: &mut Commands) {
    let Some((victor, [wins, draws, loses])) = coup_chances(state, rules) else { return };
    let colours = palette(ui);
    let trying = state.progress.coins().coup == Coup::Trying;
    widgets::lit_card(ui, |ui| {
        let title = format!("Coup de grace for {}{}", state.side_in_words(victor), if trying { "" } else { "?" });
        ui.label(widgets::strong(title, theme::NAME));
        let results = [
            (wins, "wins: their defeat is Complete", colours.good),
            (draws, "draws: the victor still wins, with a Minor Defeat", colours.text),
            (loses, "loses: the victor takes a Major Defeat, and nobody wins", colours.bad),
        ];
        widgets::columns(ui, 150.0, 3, |ui, index| {
            let (chance, result, colour) = results[index];
            ui.label(widgets::strong(percent(chance), theme::TITLE).color(colour));
            widgets::caption(ui, result);
        });
        if trying {
            widgets::caption(ui, "With what has been added to this toss so far.");
        } else {
            widgets::caption(ui, "If each side adds what it can: one fully relevant ability, or one hero point.");
            out.on(&widgets::primary(ui, "Try the coup"), Input::Coup);
        }
    });
}
