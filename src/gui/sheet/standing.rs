//! The part of a sheet that play changes, such as wounds, points and modifiers. A change made here is a ruling, which
//! means that the GM sets the value directly.

use egui::{Sense, Ui, vec2};

use crate::encounter::{Input, Order, Ruling, State};
use crate::gui::action::Action;
use crate::gui::command::{Command, Commands};
use crate::gui::dialogs::Modifier;
use crate::gui::document::Document;
use crate::gui::fight::actions;
use crate::gui::theme;
use crate::gui::widgets::{self, Strip, form_row};
use crate::limits;
use crate::report::card::{BoxRow, Card};
use crate::report::glossary;
use crate::report::phrases::{bonus_word, point_name};
use crate::rules::Shape;
use crate::rules::fighter::Id;
use crate::sheet::Scale;
use crate::sheet::rating::{LADDER, TERRIBLE};
use crate::words::{capitalised, counted, signed};

/// The furthest position in a race, in either direction, that the stepper can show.
const MOST_RACE_BOONS: i16 = 30_000;

pub fn ui(ui: &mut Ui, doc: &Document, id: Id, out: &mut Commands) {
    let state = doc.state();
    let card = Card::of(doc.state(), id);
    // The Note action applies whenever the encounter can take any input, so it serves as the test for that.
    let playable = Action::Note.applies(doc);
    widgets::card(ui, |ui| {
        let headline =
            if card.rating.is_empty() { state.side_name(state.part(id).side) } else { capitalised(&card.rating) };
        let headline = |ui: &mut Ui, _: &mut Commands| {
            ui.label(widgets::strong(headline, theme::NAME));
        };
        widgets::left_and_right(ui, out, headline, |ui, out| {
            if playable {
                let button = widgets::quiet_menu_button(ui, "Actions".into()).accessible_name("Actions from the sheet");
                widgets::menu(&button, |ui| actions::menu_ui(ui, doc, state.leader(id), out));
            }
        });
        if !card.sum.is_empty() {
            ui.add_space(-theme::GAP_M);
            widgets::caption(ui, card.sum.join(" · "));
        }
        ui.spacing_mut().item_spacing.y = theme::GAP_XS;
        track_ui(ui, state, &card, out);
        ui.push_id("numbers", |ui| numbers_ui(ui, doc, id, out));
        modifiers_ui(ui, state, &[id], out);
    });
}

/// Draws the modifiers of the first of `who`. Adding or lifting a modifier applies to all of `who`. Before play begins,
/// modifiers are part of the set-up.
pub fn modifiers_ui(ui: &mut Ui, state: &State, who: &[Id], out: &mut Commands) {
    let Some(&first) = who.first() else { return };
    for (index, modifier) in state.part(first).modifiers.iter().enumerate() {
        let from = state.progress.round.max(modifier.since);
        let left = modifier.expires_in().map(|end| format!("{} left", counted(end.saturating_sub(from), "round")));
        let text = |ui: &mut Ui, _: &mut Commands| {
            ui.label(format!("{} {}", modifier.name, signed(modifier.amount)));
            widgets::caption(ui, left.unwrap_or_else(|| crate::report::lasting(modifier.lasts)));
        };
        let lift = |ui: &mut Ui, out: &mut Commands| {
            let button = widgets::icon(ui, "×", &format!("Lift {}", modifier.name));
            out.on(&button, Order::Arrange(who.iter().map(|&id| Input::Lift(id, modifier.name.clone())).collect()));
        };
        ui.push_id(index, |ui| widgets::left_and_right(ui, out, text, lift));
    }
    if state.rules.scale() != Scale::Unrated && widgets::quiet(ui, "+ Add a modifier").clicked() {
        out.dialog(Modifier::for_all(first, who));
    }
}

/// Draws the wound boxes, with a row for each severity.
fn track_ui(ui: &mut Ui, state: &State, card: &Card, out: &mut Commands) {
    for row in &card.track {
        form_row(ui, &capitalised(&row.name), |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                for index in 0..row.boxes {
                    let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
                    let help = |row: &BoxRow| glossary::explain(state, card.id, card.topic_of(row));
                    if Strip::from_left(ui, rect, rect.center().y).wound_box(rect, card, (row, index), Some(&help)) {
                        out.send(Command::arrange(Input::Set(card.id, card.after_click(row, index))));
                    }
                }
            });
        });
    }
}

/// Draws a stepper for each number that these rules keep for a character, such as points, a held bonus, boons or coins.
fn numbers_ui(ui: &mut Ui, doc: &Document, id: Id, out: &mut Commands) {
    let state = doc.state();
    let part = state.part(id);
    let mut number = |label: &str, value: i16, range, ruling: fn(i16) -> Ruling| {
        let changed = form_row(ui, label, |ui| widgets::stepper(ui, &label.to_lowercase(), value, range));
        if let Some(value) = changed {
            out.send(Command::arrange(Input::Set(id, ruling(value))));
        }
    };
    if !state.rules.has_boons() {
        let label = capitalised(&crate::words::plural(point_name(&state.rules)));
        number(&label, state.points(id).into(), limits::TALLY, |points| Ruling::Points(points as u8));
    }
    match state.rules.shape() {
        _ if !doc.encounter().has_begun() => {}
        Shape::Fight(_) if let Some(held) = part.condition().own.held() => {
            number(&capitalised(bonus_word(state)), held, part.condition().own.held_range(), Ruling::Bonus);
            let Some(risk) = part.condition().own.risk() else { return };
            // A risk is a level on the ladder of Fudge ratings, whose first word stands for the level `TERRIBLE`.
            let risk = form_row(ui, "Risk", |ui| {
                widgets::dropdown(ui, "Own risk", 110.0, &LADDER, Some((i16::from(risk) - TERRIBLE) as usize))
            });
            if let Some(index) = risk {
                let level = (index as i16 + TERRIBLE) as i8;
                out.send(Command::arrange(Input::Set(id, Ruling::Risk(level))));
            }
        }
        Shape::Fight(_) => {}
        Shape::Challenge(_) => number("Boons", state.progress.stages().boons as i16, limits::BOONS, Ruling::Boons),
        Shape::Race(_) => {
            let boons = part.boons().clamp((-MOST_RACE_BOONS).into(), MOST_RACE_BOONS.into()) as i16;
            number("Boons", boons, -MOST_RACE_BOONS..=MOST_RACE_BOONS, Ruling::Boons)
        }
        Shape::Coins(_) => number("Coins", state.progress.coins().left(part.side), 0..=99, Ruling::Coins),
    }
}
