//! A challenge: its track of stages, the runner, and the helpers.

use egui::{Rect, Sense, Ui, pos2, vec2};

use super::card::{COMPACT, FULL, Seat};
use super::dice::Picks;
use super::{Scene, choice};
use crate::encounter::{Input, Prompt, Roll, State};
use crate::gui::command::Out;
use crate::gui::dialogs::Phrase;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, Strip, ground};
use crate::report::card::Card;
use crate::rules::challenge::Challenge;
use crate::rules::fighter::Id;
use crate::words::counted;

pub fn ui(ui: &mut Ui, scene: Scene<'_>, challenge: &Challenge, picks: &mut Picks, out: &mut Out) {
    let Scene { desk, state, board, .. } = scene;
    track(ui, state, challenge, 1.0);
    let Some(runner) = state.challenger() else { return };
    let offers = choice::height(ui, &board.offers, ui.available_width() - 28.0);
    let (rect, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), FULL + if offers > 0.0 { offers + 11.0 } else { 0.0 }),
        Sense::hover(),
    );
    let inner = ground(ui, rect, !state.is_over(), false);
    let mut right = Strip::from_right(ui, inner, inner.top() + FULL / 2.0);
    if board.prompt == Prompt::Roll(Roll::Stage) {
        picks.ui(
            ui,
            right.take(52.0, 44.0, 12.0),
            state,
            (Roll::Stage, 0),
            &format!("{}'s boons", state.label(runner)),
            out,
        );
        let needed = challenge.difficulty(&state.clock.progress).saturating_sub(state.clock.progress.boons);
        right.text(&format!("needs {}", counted(needed, "boon")), theme::regular(theme::BODY), palette(ui).accent);
    }
    let seat = Rect::from_x_y_ranges(right.rest().x_range(), inner.y_range());
    Seat { state, rect: seat, mirrored: false, live: Some((desk, out)) }.full(ui, &Card::of(state, runner));
    choice::ui(ui, Rect::from_x_y_ranges(inner.x_range(), inner.top() + FULL..=inner.bottom() - 11.0), scene, out);
    ui.horizontal_wrapped(|ui| {
        roll_ui(ui, scene, picks, out);
        trade_ui(ui, state, runner, out);
    });
    for id in state.listed().into_iter().filter(|&id| id != runner && state.stands(id)) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), COMPACT), Sense::hover());
        if ui.is_rect_visible(rect) {
            Seat { state, rect: ground(ui, rect, false, false), mirrored: false, live: Some((desk, out)) }
                .compact(ui, &Card::of(state, id));
        }
    }
}

pub(super) fn roll_ui(ui: &mut Ui, scene: Scene<'_>, picks: &Picks, out: &mut Out) {
    if let Prompt::Roll(roll) = scene.board.prompt
        && ui.button(if roll == Roll::Toss { "Toss for me" } else { "Roll for me" }).clicked()
    {
        picks.roll_the_rest(scene.state, roll, out);
    }
}

fn trade_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Out) {
    for (label, input) in
        [("Buy off a bane", Input::Buy(who, None)), ("Sell a boon for a bane", Input::Sell(who, None))]
    {
        let refusal = state.play(input.clone()).err();
        let button = ui.add_enabled(refusal.is_none(), egui::Button::new(label));
        out.on(
            &button
                .on_disabled_hover_text(refusal.map(|cause| crate::words::capitalised(&cause.0)).unwrap_or_default()),
            input,
        );
    }
    if ui.button("Give a bane…").clicked() {
        out.dialog(Phrase::bane(who));
    }
}

/// The stages as cards: a ring for each boon of Difficulty, filled where it is met.
pub fn track(ui: &mut Ui, state: &State, challenge: &Challenge, zoom: f32) {
    let (colours, progress) = (palette(ui), state.clock.progress);
    widgets::columns(ui, 150.0 * zoom, challenge.stages.len(), |ui, index| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 104.0 * zoom), Sense::hover());
        let (passed, current) = (index < progress.passed.into(), index == usize::from(progress.passed));
        let inner = ground(ui, rect, current, passed);
        let line = |from_top: f32| Strip::from_left(ui, inner, rect.top() + from_top * zoom);
        line(20.0).text(
            &challenge.stage_name(index),
            theme::bold(theme::NAME * zoom),
            if passed { colours.quiet } else { colours.text },
        );
        let own = challenge.stages[index].difficulty as u16;
        let difficulty = if current { challenge.difficulty(&progress) } else { own };
        let carried = if difficulty > own { format!(" + {} owed", difficulty - own) } else { String::new() };
        line(41.0).text(&format!("Difficulty {own}{carried}"), theme::regular(theme::SMALL * zoom), colours.quiet);
        let met = match (passed, current, progress.short) {
            (true, ..) => difficulty,
            (_, true, 0) => progress.boons,
            (_, true, short) => difficulty.saturating_sub(short),
            _ => 0,
        };
        for boon in 0..difficulty.min((inner.width() / (17.0 * zoom)) as u16) {
            let centre = pos2(inner.left() + (7.0 + f32::from(boon) * 17.0) * zoom, rect.top() + 62.0 * zoom);
            let (fill, edge) =
                if boon < met { (colours.accent, colours.accent) } else { (egui::Color32::TRANSPARENT, colours.quiet) };
            ui.painter().circle(centre, 6.0 * zoom, fill, egui::Stroke::new(1.2, edge));
        }
        let (status, colour) = match (passed, current, progress.short) {
            (true, ..) => ("✓ behind them".into(), colours.good),
            (_, true, 0) => (format!("{} in hand", counted(progress.boons, "boon")), colours.accent),
            (_, true, short) => (format!("{} short", counted(short, "boon")), colours.bad),
            _ => ("ahead".into(), colours.quiet),
        };
        line(85.0).text(&status, theme::regular(theme::SMALL * zoom), colour);
    });
}
