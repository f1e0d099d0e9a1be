//! The log, latest first. Pointing at a line shows its arithmetic, and a click offers to edit it.

use egui::{Ui, vec2};
use std::ops::Range;

use super::command::{Command, Commands};
use super::dialogs::Correct;
use super::document::Document;
use super::theme::{self, palette};
use super::widgets;
use crate::encounter::Revision;
use crate::report::log::{self, Audience, Line};
use crate::report::phrases;

/// How many more lines are put into words at a time, as the log is scrolled.
const PAGE: usize = 16;

/// The view of the log. It builds the text of only those lines that have been scrolled to.
#[derive(Default)]
pub struct LogView {
    /// The encounter's revision and the count of steps that `lines` were built for.
    built_for: Option<(Revision, usize)>,
    lines: Vec<Line>,
}

/// What part of the log is shown, and how large.
pub struct Extent {
    /// The count of steps that the log goes up to.
    pub end: usize,
    /// The steps of a line to leave out, because it is already shown elsewhere.
    pub without: Option<Range<usize>>,
    pub zoom: f32,
}

impl Extent {
    pub fn up_to(end: usize) -> Self {
        Self { end, without: None, zoom: 1.0 }
    }
}

impl LogView {
    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, Extent { end, without, zoom }: Extent, out: &mut Commands) {
        let mut scroll = widgets::scroll_area("log");
        let wanted = Some((doc.revision(), end));
        if self.built_for != wanted {
            self.built_for = wanted;
            self.lines.clear();
            scroll = scroll.vertical_scroll_offset(0.0);
        }
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if end == 0 {
                widgets::section(ui, "Log");
                ui.add_space(theme::GAP_S);
                ui.weak("Each roll is written here as it is played. Click a line to edit it.");
            }
            let mut index = 0;
            // Go a little past the bottom of the view, so that there is always more to scroll to.
            while ui.cursor().top() < ui.clip_rect().bottom() + 60.0 {
                if index == self.lines.len() {
                    let end = self.lines.last().map_or(end, |line| line.steps.start);
                    let page = log::lines_before(doc.encounter(), end)
                        .filter(|steps| without.as_ref() != Some(steps))
                        .take(PAGE);
                    self.lines.extend(page.map(|steps| log::line_for(doc.encounter(), steps, Audience::Reader)));
                }
                let Some(line) = self.lines.get(index) else { break };
                if index == 0 || self.lines[index - 1].round != line.round {
                    widgets::section(ui, &phrases::round_title(doc.state(), line.round));
                    ui.add_space(theme::GAP_XS);
                }
                line_ui(ui, doc, line, zoom, out);
                index += 1;
            }
        });
    }
}

fn line_ui(ui: &mut Ui, doc: &Document, line: &Line, zoom: f32, out: &mut Commands) {
    let galley = ui.painter().layout_job(widgets::log_text(ui, line, theme::PROSE * zoom, ui.available_width() - 10.0));
    let rect = widgets::row(ui, galley.size().y + 7.0);
    let response = widgets::hotspot(ui, rect, line.steps.start, || line.text());
    if response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS_CELL, palette(ui).lit);
    }
    ui.painter().galley(rect.min + vec2(0.0, 4.0), galley, palette(ui).text);
    let response = response.on_hover_ui(|ui| {
        ui.label(log::line(doc.encounter(), line.steps.clone()).text());
        widgets::caption(ui, "Click to edit it.");
    });
    widgets::menu(&response, |ui| {
        for step in line.steps.clone() {
            let title = log::step_title(doc.state(), &doc.encounter().steps()[step]);
            if ui.button(format!("Edit step {}: {title}…", step + 1)).clicked() {
                out.dialog(Correct::step(step));
            }
        }
        out.on(&ui.button("See the table as it stood"), Command::ShowMoment(line.steps.end));
    });
}
