//! The live plots and the log, beside the fight.

use egui::Ui;

use super::Scene;
use crate::encounter::{Input, Prompt, Revision, Roll};
use crate::gui::command::{Command, Out};
use crate::gui::desk::Desk;
use crate::gui::log::LogView;
use crate::gui::plots::{self, Chart, Stack};
use crate::gui::widgets;
use crate::report::gauges;
use crate::rules::System;
use crate::rules::fighter::{Id, Side};

/// The live plots show the latest rounds; Review has them all.
const ROUNDS_SHOWN: f64 = 20.0;

#[derive(Default)]
pub struct Beside {
    /// The GM's choice of who is plotted.
    chosen: Option<Vec<Id>>,
    drawn: Option<(Revision, Option<Vec<Id>>)>,
    pub charts: Vec<Chart>,
    log: LogView,
}

/// The rounds that a live plot spans.
pub fn span(desk: &Desk) -> std::ops::RangeInclusive<f64> {
    let end = f64::from(desk.state().clock.round).max(4.0);
    (end - ROUNDS_SHOWN).max(0.0)..=end
}

/// Whom the live plots follow. In a fight it is the two in the latest exchange, so that its result is seen.
pub fn in_play(desk: &Desk) -> Vec<Id> {
    let state = desk.state();
    let rolls = desk.encounter().steps().iter().rev().take(100).filter_map(|step| match step.input {
        Input::Dice { roll, .. } => Some(roll),
        _ => None,
    });
    let waiting = std::iter::once_with(|| if let Prompt::Roll(roll) = state.prompt() { Some(roll) } else { None });
    let pair = rolls
        .chain(waiting.flatten())
        .find_map(|roll| if let Roll::Exchange(a, b) = roll { Some(vec![a, b]) } else { None });
    // A side with nobody left standing keeps the line of whoever led it.
    let led = |side| state.ids().find(|&id| state.part(id).side == side && desk.timeline.has_line(id));
    match state.rules.system() {
        System::Fight(_) => pair.unwrap_or_else(|| desk.timeline.principals(state, 2)),
        System::Challenge(_) => state.challenger().or_else(|| led(Side(0))).into_iter().collect(),
        System::Coins(_) => {
            [Side(0), Side(1)].into_iter().filter_map(|side| state.captain(side).or_else(|| led(side))).collect()
        }
        System::Race(_) => desk.timeline.principals(state, plots::MOST_LINES),
    }
}

impl Beside {
    pub fn ui(&mut self, ui: &mut Ui, scene: Scene<'_>, out: &mut Out) {
        let Scene { desk, state, seer, .. } = scene;
        if scene.board.unready.is_some() {
            return;
        }
        if self.drawn.as_ref().is_none_or(|(revision, chosen)| *revision != desk.revision() || *chosen != self.chosen) {
            let mut who = self.chosen.clone().unwrap_or_else(|| in_play(desk));
            who.retain(|&id| state.has(id));
            self.charts = gauges::bonus_and_risk(&state.rules)
                .iter()
                .map(|graph| Chart::of(graph, &desk.timeline, state, &who, span(desk)))
                .collect();
            self.drawn = Some((desk.revision(), self.chosen.clone()));
        }
        self.charts.truncate(2);
        self.charts.extend(
            seer.map(|seer| Chart::of_chances(&desk.timeline, state, &seer.chances(desk, span(desk)), span(desk))),
        );
        let who = self.charts[0].who.clone();
        let legend = |ui: &mut Ui, _: &mut _| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                plots::legend(ui, state, &who, 12.0);
            });
        };
        let usual = if state.rules.fight().is_some() { "the latest exchange" } else { "the principals" };
        widgets::ends(ui, &mut self.chosen, legend, |ui, chosen| plots::picker(ui, desk, usual, &who, chosen));
        let height = (ui.available_height() * if seer.is_some() { 0.62 } else { 0.54 }).min(640.0);
        if let Some(x) = (Stack { state, desk: Some(desk), cursor: None, text: 11.0 })
            .ui(ui, &self.charts, height)
            .filter(|_| ui.input(|input| input.pointer.button_double_clicked(egui::PointerButton::Primary)))
        {
            out.send(Command::Scrub(desk.timeline.steps_at(x)));
        }
        if let Some(seer) = seer {
            ui.add(egui::Label::new(egui::RichText::new(seer.method(desk.revision())).size(11.0).weak()).wrap());
        }
        ui.separator();
        self.log.ui(ui, desk, desk.encounter().steps().len(), out);
    }
}
