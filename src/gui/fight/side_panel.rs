//! The live plot and the log, beside the fight.

use egui::Ui;

use super::FightData;
use crate::gui::command::{Command, Commands};
use crate::gui::log::LogView;
use crate::gui::plot::{Placement, PlotView, controls};
use crate::gui::theme::{self, palette};

/// The share of the panel's height that the plot may take, and the most.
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
    pub fn ui(&mut self, ui: &mut Ui, FightData { doc, board, worker, .. }: FightData<'_>, out: &mut Commands) {
        if board.not_ready.is_some() {
            return;
        }
        let source = doc.source(worker.map(|worker| worker.chances()));
        let height = (ui.available_height() * PLOT_SHARE).min(PLOT_HEIGHT);
        if controls::has_choices(&source) {
            ui.horizontal_wrapped(|ui| {
                controls::mode_ui(ui, &source, &mut self.plot.view);
                controls::pair_ui(ui, &source, &mut self.plot.view);
            });
        }
        let placement =
            Placement { revision: doc.revision(), height, text: theme::TINY, ground: palette(ui).panel, cursor: None };
        if let Some((steps, _)) = self.plot.ui(ui, &source, placement).filter(|(_, response)| response.double_clicked())
        {
            out.send(Command::Scrub(steps));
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
