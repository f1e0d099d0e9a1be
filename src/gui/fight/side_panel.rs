//! The live plots and the log, beside the fight.

use egui::Ui;

use super::FightData;
use crate::encounter::{Input, Prompt, Revision, Roll};
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::log::LogView;
use crate::gui::plots::{self, Chart, Stack};
use crate::gui::{theme, widgets};
use crate::rules::Shape;
use crate::rules::fighter::{Id, Side};

/// The live plots show the latest rounds; Review has them all.
const ROUNDS_SHOWN: f64 = 20.0;

#[derive(Default)]
pub struct SidePanel {
    /// The GM's choice of who is plotted.
    chosen: Option<Vec<Id>>,
    drawn: Option<(Revision, Option<Vec<Id>>)>,
    pub charts: Vec<Chart>,
    log: LogView,
}

/// The rounds that a live plot spans.
pub fn span(doc: &Document) -> std::ops::RangeInclusive<f64> {
    let end = f64::from(doc.state().progress.round).max(4.0);
    (end - ROUNDS_SHOWN).max(0.0)..=end
}

/// Whom the live plots follow. In a fight it is the two in the latest exchange, so that its result is seen.
pub fn in_play(doc: &Document) -> Vec<Id> {
    let state = doc.state();
    let rolls = doc.encounter().steps().iter().rev().take(100).filter_map(|step| match step.input {
        Input::Dice { roll, .. } => Some(roll),
        _ => None,
    });
    let waiting = std::iter::once_with(|| if let Prompt::Roll(roll) = state.prompt() { Some(roll) } else { None });
    let pair = rolls
        .chain(waiting.flatten())
        .find_map(|roll| if let Roll::Exchange(a, b) = roll { Some(vec![a, b]) } else { None });
    // A side with nobody left standing keeps the line of whoever led it.
    let led = |side| state.ids().find(|&id| state.part(id).side == side && doc.timeline.has_line(id));
    match state.rules.shape() {
        Shape::Fight(_) => pair.unwrap_or_else(|| doc.timeline.main_characters(state, 2)),
        Shape::Challenge(_) => state.challenger().or_else(|| led(Side(0))).into_iter().collect(),
        Shape::Coins(_) => {
            [Side(0), Side(1)].into_iter().filter_map(|side| state.side_leader(side).or_else(|| led(side))).collect()
        }
        Shape::Race(_) => doc.timeline.main_characters(state, plots::MOST_LINES),
    }
}

impl SidePanel {
    pub fn ui(&mut self, ui: &mut Ui, data: FightData<'_>, out: &mut Commands) {
        let FightData { doc, state, worker, .. } = data;
        if data.board.not_ready.is_some() {
            return;
        }
        if self.drawn.as_ref().is_none_or(|(revision, chosen)| *revision != doc.revision() || *chosen != self.chosen) {
            let mut who = self.chosen.clone().unwrap_or_else(|| in_play(doc));
            who.retain(|&id| state.has(id));
            self.charts = crate::report::systems::of(&state.rules)
                .graphs()
                .iter()
                .map(|graph| Chart::of(graph, &doc.timeline, state, &who, span(doc)))
                .collect();
            self.drawn = Some((doc.revision(), self.chosen.clone()));
        }
        self.charts.truncate(2);
        self.charts.extend(
            worker.map(|worker| Chart::of_chances(&doc.timeline, state, &worker.chances(doc, span(doc)), span(doc))),
        );
        let who = self.charts[0].who.clone();
        let legend = |ui: &mut Ui, _: &mut _| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                plots::legend(ui, state, &who, theme::SMALL);
            });
        };
        let usual = if state.rules.fight().is_some() { "the latest exchange" } else { "the principals" };
        widgets::left_and_right(ui, &mut self.chosen, legend, |ui, chosen| plots::picker(ui, doc, usual, &who, chosen));
        let height = (ui.available_height() * if worker.is_some() { 0.62 } else { 0.54 }).min(640.0);
        if let Some(x) = (Stack { state, doc: Some(doc), cursor: None, text: theme::TINY })
            .ui(ui, &self.charts, height)
            .filter(|_| ui.input(|input| input.pointer.button_double_clicked(egui::PointerButton::Primary)))
        {
            out.send(Command::Scrub(doc.timeline.steps_at(x)));
        }
        if let Some(worker) = worker {
            ui.add(
                egui::Label::new(egui::RichText::new(worker.method(doc.revision())).size(theme::TINY).weak()).wrap(),
            );
        }
        ui.separator();
        self.log.ui(ui, doc, doc.encounter().steps().len(), out);
    }
}
