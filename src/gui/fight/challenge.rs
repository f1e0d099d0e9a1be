//! Draws a challenge, which is a series of stages to get past. One character, the runner, rolls for each stage, and the
//! others help. Each stage needs a number of boons, which are successes on the dice.

use egui::{Rect, Ui, pos2};

use super::board::FightData;
use super::card::CardView;
use super::dice::PickedDice;
use crate::encounter::{Input, Prompt, Roll, State};
use crate::gui::command::Commands;
use crate::gui::dialogs::Phrase;
use crate::gui::theme::{self, COMPACT_ROW, FULL_ROW, LARGE_DIE, palette};
use crate::gui::widgets::{self, Strip, row_background};
use crate::report::card::Card;
use crate::report::tracks::{StageCard, StageStanding};
use crate::rules::challenge::Challenge;
use crate::rules::fighter::Id;
use crate::words::{capitalised, counted};

pub fn ui(ui: &mut Ui, data: FightData<'_>, challenge: &Challenge, picks: &mut PickedDice, out: &mut Commands) {
    let FightData { doc, state, board, .. } = data;
    track(ui, &board.stages, 1.0);
    let Some(runner) = state.challenger() else { return };
    let rect = widgets::row(ui, FULL_ROW);
    let inner = row_background(ui, rect, widgets::RowLook::lit_if(!state.is_over()));
    let mut right = Strip::from_right(ui, inner, inner.top() + FULL_ROW / 2.0);
    if board.prompt == Prompt::Roll(Roll::Stage) {
        let name = format!("{}'s boons", state.label(runner));
        picks.ui(ui, right.take(LARGE_DIE.x, LARGE_DIE.y, 12.0), state, (Roll::Stage, 0), &name, out);
        let needed = challenge.difficulty(&state.progress.stages()).saturating_sub(state.progress.stages().boons);
        right.text(&format!("needs {}", counted(needed, "boon")), theme::regular(theme::BODY), palette(ui).accent);
    }
    let card_rect = Rect::from_x_y_ranges(right.rest().x_range(), inner.y_range());
    CardView::new(doc, card_rect, out).show(ui, &Card::of(state, runner));
    ui.horizontal_wrapped(|ui| {
        if let Some(best) = state.best_runner(state.progress.stages().passed)
            && best != runner
            && board.prompt == Prompt::Roll(Roll::Stage)
            && let Some(ability) = state.ability_now(best)
        {
            let label = format!("Let {} roll: {} with {}", state.label(best), state.pool(best), ability.name);
            out.on(&widgets::primary(ui, &label), Input::Lead(best));
        }
        trade_ui(ui, state, runner, out);
    });
    for id in state.listed().into_iter().filter(|&id| id != runner && state.stands(id)) {
        let rect = widgets::row(ui, COMPACT_ROW);
        if ui.is_rect_visible(rect) {
            CardView::new(doc, row_background(ui, rect, widgets::RowLook::default()), out)
                .show(ui, &Card::of(state, id));
        }
    }
}

/// Draws the buttons that trade between boons and banes, which are lasting complications.
fn trade_ui(ui: &mut Ui, state: &State, who: Id, out: &mut Commands) {
    for (label, input) in
        [("Buy off a bane", Input::Buy(who, None)), ("Sell a boon for a bane", Input::Sell(who, None))]
    {
        let refusal = state.play(input.clone()).err();
        let button = ui.add_enabled(refusal.is_none(), egui::Button::new(label));
        let reason = refusal.map(|cause| capitalised(&cause.0)).unwrap_or_default();
        out.on(&button.on_disabled_hover_text(reason), input);
    }
    if ui.button("Give a bane…").clicked() {
        out.dialog(Phrase::bane(who));
    }
}

/// Draws the stages as cards. Each has a ring for every boon that the stage needs, and a ring is filled once that boon
/// has been rolled.
pub fn track(ui: &mut Ui, stages: &[StageCard], zoom: f32) {
    use StageStanding::{Ahead, Failed, FellShort, Passed, Short, UnderWay};
    let colours = palette(ui);
    widgets::columns(ui, 150.0 * zoom, stages.len(), |ui, index| {
        let stage = &stages[index];
        let rect = widgets::row(ui, 104.0 * zoom);
        let is_behind = matches!(stage.standing, Passed | FellShort);
        let inner = row_background(
            ui,
            rect,
            widgets::RowLook { is_lit: matches!(stage.standing, UnderWay | Short), is_done: is_behind },
        );
        if matches!(stage.standing, Failed | FellShort) {
            let edge =
                egui::Stroke::new(if stage.standing == Failed { theme::THICK } else { theme::THIN }, colours.bad);
            ui.painter().rect(
                rect,
                theme::RADIUS_CARD,
                colours.bad.gamma_multiply(0.08),
                edge,
                egui::StrokeKind::Inside,
            );
        }
        let line = |from_top: f32| Strip::from_left(ui, inner, rect.top() + from_top * zoom);
        line(20.0).text(
            &stage.name,
            theme::bold(theme::NAME * zoom),
            if is_behind { colours.quiet } else { colours.text },
        );
        line(41.0).text(&stage.terms, theme::regular(theme::SMALL * zoom), colours.quiet);
        for boon in 0..stage.difficulty.min((inner.width() / (17.0 * zoom)) as u16) {
            let centre = pos2(inner.left() + (7.0 + f32::from(boon) * 17.0) * zoom, rect.top() + 62.0 * zoom);
            let (fill, edge) = if boon < stage.met {
                (colours.accent, colours.accent)
            } else {
                (egui::Color32::TRANSPARENT, colours.quiet)
            };
            ui.painter().circle(centre, 6.0 * zoom, fill, egui::Stroke::new(1.2, edge));
        }
        let colour = match stage.standing {
            Passed => colours.good,
            FellShort | Failed | Short => colours.bad,
            UnderWay => colours.accent,
            Ahead => colours.quiet,
        };
        line(85.0).text(&stage.remark, theme::regular(theme::SMALL * zoom), colour);
    });
}
