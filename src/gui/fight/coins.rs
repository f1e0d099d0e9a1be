//! A coin contest: each side's coins and abilities, the toss, and the coup de grace.

use egui::{Rect, RichText, Sense, Stroke, Ui, pos2, vec2};

use super::Scene;
use super::card::{COMPACT, Seat};
use super::dice::Picks;
use crate::encounter::{Coup, Input, Prompt, Roll, State, Using};
use crate::gui::command::Out;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip};
use crate::report::card::Card;
use crate::report::log::{consequence, halves};
use crate::rules::coins::{Boost, Coins};
use crate::rules::fighter::{Id, Side};
use crate::words::{capitalised, counted, percent};

pub fn ui(ui: &mut Ui, scene: Scene<'_>, rules: &Coins, picks: &mut Picks, out: &mut Out) {
    coup(ui, scene.state, rules, out);
    widgets::columns(ui, 250.0, 2, |ui, side| {
        widgets::card(ui, |ui| side_ui(ui, scene, rules, Side(side as u8), picks, out))
    });
    super::course::roll_ui(ui, scene, picks, out);
}

/// A side's coins, as discs.
pub fn purse(ui: &Ui, strip: &mut Strip<'_>, coins: i16) {
    let (colours, zoom) = (palette(ui), strip.zoom);
    for _ in 0..coins.min(6) {
        let disc = strip.take(22.0 * zoom, 22.0 * zoom, 3.0).center();
        ui.painter().circle_filled(disc, 11.0 * zoom, colours.accent);
        ui.painter().circle_stroke(disc, 7.5 * zoom, Stroke::new(1.0, colours.card));
    }
    strip.take(2.0, 0.0, 0.0);
    strip.text(&counted(coins.max(0), "coin"), theme::regular(theme::BODY * zoom), colours.quiet);
}

fn side_ui(
    ui: &mut Ui,
    Scene { desk, state, board, .. }: Scene<'_>,
    rules: &Coins,
    side: Side,
    picks: &mut Picks,
    out: &mut Out,
) {
    let (wager, colours) = (state.clock.wager, palette(ui));
    ui.label(widgets::strong(state.side_name(side), theme::NAME).color(colours.side(side)));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    let mut right = Strip::from_right(ui, rect, rect.center().y);
    if board.prompt == Prompt::Roll(Roll::Toss) {
        picks.ui(
            ui,
            right.take(52.0, 44.0, 10.0),
            state,
            (Roll::Toss, side.index()),
            &format!("{}: the coin", state.side_name(side)),
            out,
        );
        right.chip(&format!("toss + {}", halves(rules.score(0, wager.boosts[side.index()]))), colours.accent);
    }
    purse(ui, &mut Strip::from_left(ui, right.rest(), rect.center().y), wager.coins[side.index()]);
    if let Some((_, defeat)) = wager.defeat.filter(|(loser, _)| *loser == side) {
        widgets::complaint(ui, &format!("{}: {}.", defeat.name(), consequence(defeat)));
    }
    for id in state.listed().into_iter().filter(|&id| state.part(id).side == side && !state.is_out(id)) {
        ui.separator();
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), COMPACT - 8.0), Sense::hover());
        let role = if state.captain(side) == Some(id) { "leads" } else { "offers" };
        Seat { state, rect, mirrored: false, live: Some((desk, out)) }
            .compact(ui, &Card { rating: role.into(), ..Card::of(state, id) });
        ui.push_id(id, |ui| abilities(ui, state, rules, id, out));
    }
}

fn abilities(ui: &mut Ui, state: &State, rules: &Coins, id: Id, out: &mut Out) {
    let (sheet, colours) = (state.sheet(id), palette(ui));
    let mut irrelevant = Vec::new();
    for (index, ability) in sheet.abilities.iter().enumerate() {
        let relevance = rules.relevance(sheet, ability);
        let Some(boost) = Boost::of(relevance) else {
            irrelevant.push(ability.name.as_str());
            continue;
        };
        let worth = format!("{} +{}", relevance.name(), halves(rules.score(0, [Some(boost), None])));
        let input = Input::Tick(Using(id, ability.name.clone()));
        boost_row(
            ui,
            state,
            (index, &format!("Tick {}'s {}", sheet.name, ability.name)),
            (&ability.name, &worth),
            [ability.ticked, ability.boxes()],
            input,
            out,
        );
    }
    if sheet.points > 0 {
        let worth = format!("+{}", halves(rules.score(0, [Some(Boost::Point), None])));
        let boxes = [sheet.points - state.points(id), sheet.points];
        boost_row(
            ui,
            state,
            (usize::MAX, &format!("Spend {}'s hero point", sheet.name)),
            ("Hero point", &worth),
            boxes,
            Input::Point(id),
            out,
        );
    }
    if !irrelevant.is_empty() {
        ui.label(RichText::new(format!("Irrelevant: {}", irrelevant.join(", "))).small().color(colours.quiet));
    }
}

/// Something to add to the toss, with its boxes: how many are ticked, of how many.
fn boost_row(
    ui: &mut Ui,
    state: &State,
    (salt, name): (usize, &str),
    (label, worth): (&str, &str),
    [ticked, boxes]: [u8; 2],
    input: Input,
    out: &mut Out,
) {
    let colours = palette(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    let button = widgets::hotspot(ui, rect, salt, || name.into());
    if button.hovered() {
        ui.painter().rect_filled(rect.expand2(vec2(6.0, 2.0)), 5, colours.button);
    }
    let mut right = Strip::from_right(ui, rect, rect.center().y);
    right.text(worth, theme::regular(theme::SMALL), colours.quiet);
    let mut left = Strip::from_left(ui, right.rest(), rect.center().y);
    for index in 0..boxes.min(6) {
        let square: Rect = left.take(15.0, 15.0, 4.0);
        ui.painter().rect_stroke(square, 3, Stroke::new(1.0, colours.quiet), egui::StrokeKind::Inside);
        if index < ticked {
            let tick = [pos2(3.0, 8.0), pos2(6.5, 11.5), pos2(12.0, 3.5)].map(|point| square.min + point.to_vec2());
            ui.painter().line(tick.into(), Stroke::new(2.0, colours.accent));
        }
    }
    left.take(2.0, 0.0, 0.0);
    left.text(label, theme::regular(theme::BODY), if ticked < boxes { colours.text } else { colours.quiet });
    out.on(&button, input.clone());
    if let Some(Err(cause)) = button.hovered().then(|| state.play(input)) {
        button.on_hover_text(capitalised(&cause.0));
    }
}

/// The three chances: before the victor decides, and again as each side adds to the toss.
fn coup(ui: &mut Ui, state: &State, rules: &Coins, out: &mut Out) {
    let Some((victor, [wins, draws, loses])) = crate::report::headings::coup_chances(state, rules) else { return };
    let (colours, trying) = (palette(ui), state.clock.wager.coup == Coup::Trying);
    widgets::lit_card(ui, |ui| {
        ui.label(widgets::strong(
            format!("Coup de grace for {}{}", state.side_in_words(victor), if trying { "" } else { "?" }),
            theme::NAME,
        ));
        let results = [
            (wins, "wins: their defeat is Complete", colours.good),
            (draws, "draws: the victor takes a Minor Defeat", colours.text),
            (loses, "loses: the victor takes a Major Defeat", colours.bad),
        ];
        widgets::columns(ui, 150.0, 3, |ui, index| {
            let (chance, result, colour) = results[index];
            ui.label(widgets::strong(percent(chance), theme::TITLE).color(colour));
            widgets::aside(ui, result);
        });
        widgets::aside(
            ui,
            if trying {
                "With what has been added to this toss so far."
            } else {
                "If each side adds all that it can: fully relevant abilities and hero points."
            },
        );
        if !trying {
            out.on(&widgets::primary(ui, "Try the coup"), Input::Coup);
        }
    });
}
