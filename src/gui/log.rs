//! The log, latest first. A click on a line offers to correct it.

use egui::{Sense, Ui, vec2};

use super::command::{Command, Out};
use super::desk::Desk;
use super::dialogs::Mend;
use super::theme::palette;
use super::widgets;
use crate::encounter::Revision;
use crate::report::log::{self, Line};

const PAGE: usize = 16;

/// Only as many lines are put into words as have been scrolled to.
#[derive(Default)]
pub struct LogView {
    of: Option<(Revision, usize)>,
    lines: Vec<Line>,
}

impl LogView {
    /// Shows the log up to the moment after `end` steps.
    pub fn ui(&mut self, ui: &mut Ui, desk: &Desk, end: usize, out: &mut Out) {
        let mut scroll = egui::ScrollArea::vertical().id_salt("log").auto_shrink(false);
        if self.of.replace((desk.revision(), end)) != self.of {
            self.lines.clear();
            scroll = scroll.vertical_scroll_offset(0.0);
        }
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if end == 0 {
                let notes = &desk.encounter().setup().notes;
                widgets::section(ui, if notes.is_empty() { "Log" } else { "Notes" });
                ui.add_space(4.0);
                ui.weak(if notes.is_empty() {
                    "Each roll is written here as it is played. Click a line to correct it."
                } else {
                    notes
                });
            }
            let mut index = 0;
            // A little past the bottom, so that there is always more to scroll to.
            while ui.cursor().top() < ui.clip_rect().bottom() + 60.0 {
                if index == self.lines.len() {
                    let end = self.lines.last().map_or(end, |line| line.steps.start);
                    self.lines.extend(
                        log::lines_before(desk.encounter(), end)
                            .take(PAGE)
                            .map(|steps| log::line(desk.encounter(), steps)),
                    );
                }
                let Some(line) = self.lines.get(index) else { break };
                if index == 0 || self.lines[index - 1].round != line.round {
                    widgets::section(ui, &log::round_title(desk.state(), line.round));
                    ui.add_space(2.0);
                }
                line_ui(ui, desk, line, out);
                index += 1;
            }
        });
    }
}

fn line_ui(ui: &mut Ui, desk: &Desk, line: &Line, out: &mut Out) {
    let galley = ui.painter().layout_job(widgets::log_text(ui, desk.state(), line, 13.0, ui.available_width() - 10.0));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), galley.size().y + 7.0), Sense::hover());
    let response = widgets::hotspot(ui, rect, line.steps.start, || line.text());
    if response.hovered() {
        ui.painter().rect_filled(rect, 4, palette(ui).lit);
    }
    ui.painter().galley(rect.min + vec2(0.0, 4.0), galley, palette(ui).text);
    widgets::menu(&response, |ui| {
        for step in line.steps.clone() {
            let title = log::step_title(desk.state(), &desk.encounter().steps()[step]);
            if ui.button(format!("Correct step {}: {title}…", step + 1)).clicked() {
                out.dialog(Mend::step(step));
            }
        }
        out.on(&ui.button("See the table as it stood"), Command::Scrub(line.steps.end));
    });
}
