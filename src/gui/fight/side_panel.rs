//! The live plot and the log, beside the fight.

use egui::{Color32, Ui};

use super::board::FightData;
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::log::LogView;
use crate::gui::odds::share_bar;
use crate::gui::odds_worker::OddsWorker;
use crate::gui::plot::{Placement, PlotView, controls};
use crate::gui::theme::{self, palette};
use crate::gui::widgets;

use crate::words::percent_about;

/// The share of the panel's height that the plot may take, and then the greatest height that it may have.
const PLOT_SHARE: f32 = 0.66;
const PLOT_HEIGHT: f32 = 700.0;

pub struct SidePanel {
    pub plot: PlotView,
    log: LogView,
}

impl Default for SidePanel {
    fn default() -> Self {
        Self { plot: PlotView::live(), log: LogView::default() }
    }
}

impl SidePanel {
    pub fn ui(&mut self, ui: &mut Ui, data @ FightData { doc, board, worker, .. }: FightData<'_>, out: &mut Commands) {
        if board.not_ready.is_some() {
            return;
        }
        if board.has_plot_below(ui) {
            if let Some(worker) = worker {
                chance_ui(ui, doc, worker);
            }
        } else {
            self.plot_ui(ui, data, (ui.available_height() * PLOT_SHARE).min(PLOT_HEIGHT), palette(ui).panel, out);
        }
        if let Some(worker) = worker {
            ui.add(
                egui::Label::new(egui::RichText::new(worker.method(doc.revision())).size(theme::TINY).weak()).wrap(),
            );
        }
        if worker.is_some() || !board.has_plot_below(ui) {
            ui.separator();
        }
        self.log.ui(ui, doc, doc.encounter().steps().len(), out);
    }

    pub fn plot_ui(
        &mut self,
        ui: &mut Ui,
        FightData { doc, worker, .. }: FightData<'_>,
        height: f32,
        ground: Color32,
        out: &mut Commands,
    ) {
        let source = doc.source(worker.map(|worker| worker.chances()));
        let top = ui.cursor().top();
        if controls::has_choices(&source) {
            ui.horizontal_wrapped(|ui| {
                controls::mode_ui(ui, &source, &mut self.plot.view);
                controls::pair_ui(ui, &source, &mut self.plot.view);
            });
        }
        let height = height - (ui.cursor().top() - top);
        let placement = Placement { revision: doc.revision(), height, ground, cursor: None };
        if let Some((steps, _)) = self.plot.ui(ui, &source, placement).filter(|(_, response)| response.double_clicked())
        {
            out.send(Command::Scrub(steps));
        }
    }
}

fn chance_ui(ui: &mut Ui, doc: &Document, worker: &OddsWorker) {
    let state = doc.state();
    let live = worker.live_odds(doc.revision());
    let who = match state.ids().filter(|&id| state.part(id).side == state.players).collect::<Vec<_>>()[..] {
        [only] => state.label(only),
        _ => state.side_in_words(state.players),
    };
    let words = |ui: &mut Ui, _: &mut ()| drop(ui.label(widgets::strong(format!("The chance for {who}"), theme::BODY)));
    widgets::left_and_right(ui, &mut (), words, |ui, _| {
        let figure = live.as_ref().map(|live| percent_about(live.forecast.good.chance(state.players), live.is_rough()));
        ui.label(widgets::strong(figure.unwrap_or_default(), theme::TITLE).color(palette(ui).accent));
    });
    match live {
        Some(live) => share_bar(ui, &live.forecast.good, 6.0),
        None => _ = widgets::row(ui, 6.0),
    }
}
