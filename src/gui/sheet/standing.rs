//! The part of a sheet that play changes. Setting any of it is a ruling.

use egui::{Sense, Ui, vec2};

use crate::encounter::{Input, Ruling};
use crate::gui::action::Action;
use crate::gui::change::Change;
use crate::gui::command::Out;
use crate::gui::desk::Desk;
use crate::gui::dialogs::Modifier;
use crate::gui::fight::actions;
use crate::gui::theme;
use crate::gui::widgets::{self, Strip, form_row, wounds_after_click};
use crate::limits;
use crate::report::card::{Card, bonus_word};
use crate::rules::System;
use crate::rules::fighter::Id;
use crate::sheet::Scale;
use crate::sheet::rating::{LADDER, TERRIBLE};
use crate::words::{capitalised, counted, signed};

pub fn ui(ui: &mut Ui, desk: &Desk, id: Id, out: &mut Out) {
    let (state, card) = (desk.state(), Card::of(desk.state(), id));
    let playable = Action::Note.applies(desk);
    widgets::card(ui, |ui| {
        let headline =
            if card.rating.is_empty() { state.side_name(state.part(id).side) } else { capitalised(&card.rating) };
        widgets::ends(
            ui,
            out,
            |ui, _| drop(ui.label(widgets::strong(headline, theme::NAME))),
            |ui, out| {
                if playable {
                    let button = widgets::opener(ui, "Actions".into(), false).accessible_name("Actions from the sheet");
                    widgets::menu(&button, |ui| actions::menu_ui(ui, desk, state.leader(id), out));
                }
            },
        );
        if !card.sum.is_empty() {
            ui.add_space(-6.0);
            widgets::aside(ui, card.sum.join(" · "));
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        track_ui(ui, &card, out);
        widgets::steady(ui, "numbers", |ui| numbers_ui(ui, desk, id, out));
        for (index, modifier) in state.part(id).modifiers.iter().enumerate() {
            let left = modifier
                .last_round()
                .map(|last| format!("{} left", counted((last + 1).saturating_sub(state.clock.round), "round")));
            let text = |ui: &mut Ui, _: &mut Out| {
                ui.label(format!("{} {}", modifier.name, signed(modifier.amount)));
                widgets::aside(ui, left.unwrap_or_else(|| crate::report::lasting(modifier.lasts)));
            };
            let lift = |ui: &mut Ui, out: &mut Out| {
                out.on(
                    &widgets::icon(ui, "×", &format!("Lift {}", modifier.name)),
                    Input::Lift(id, modifier.name.clone()),
                )
            };
            ui.push_id(index, |ui| widgets::ends(ui, out, text, lift));
        }
        if desk.encounter().has_begun()
            && state.rules.scale() != Scale::Unrated
            && widgets::quiet(ui, "+ Add a modifier").clicked()
        {
            out.dialog(Modifier::new(id));
        }
    });
}

fn track_ui(ui: &mut Ui, card: &Card, out: &mut Out) {
    for row in &card.track {
        form_row(ui, &capitalised(&row.name), |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                for index in 0..row.boxes {
                    let (rect, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
                    if Strip::from_left(ui, rect, rect.center().y).wound_box(rect, card, row, index, true) {
                        out.send(Change::Set(card.id, Ruling::Wounds(wounds_after_click(card, row, index))));
                    }
                }
            });
        });
    }
}

fn numbers_ui(ui: &mut Ui, desk: &Desk, id: Id, out: &mut Out) {
    let state = desk.state();
    let (part, scale) = (state.part(id), state.rules.scale());
    let mut number = |label: &str, value: i16, range, ruling: fn(i16) -> Ruling| {
        let changed = form_row(ui, label, |ui| widgets::stepper(ui, &label.to_lowercase(), value, range));
        out.0.extend(changed.map(|value| Change::Set(id, ruling(value)).into()));
    };
    if scale != Scale::Pool {
        number(
            if scale == Scale::Fudge { "Fudge points" } else { "Hero points" },
            state.points(id).into(),
            limits::TALLY,
            |points| Ruling::Points(points as u8),
        );
    }
    match state.rules.system() {
        _ if !desk.encounter().has_begun() => {}
        System::Fight(_) if scale == Scale::Fudge => {
            number(&capitalised(bonus_word(state)), part.now.bonus.into(), limits::TALLY, |bonus| {
                Ruling::Bonus(bonus as u8)
            });
            let risk = form_row(ui, "Risk", |ui| {
                widgets::dropdown(ui, "Own risk", 110.0, &LADDER, Some((i16::from(part.now.risk) - TERRIBLE) as usize))
            });
            out.0.extend(risk.map(|index| Change::Set(id, Ruling::Risk((index as i16 + TERRIBLE) as i8)).into()));
        }
        System::Fight(_) => {}
        System::Challenge(_) => number("Boons", state.clock.progress.boons as i16, limits::BOONS, Ruling::Boons),
        System::Race(_) => number("Boons", part.boons.clamp(-30_000, 30_000) as i16, -30_000..=30_000, Ruling::Boons),
        System::Coins(_) => {
            number("Coins", state.clock.wager.coins[part.side.index().min(1)].max(0), 0..=99, Ruling::Coins)
        }
    }
}
