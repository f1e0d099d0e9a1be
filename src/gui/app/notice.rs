//! A notice is a line at the foot of the window, where it moves nothing above it. It stays until it is dismissed or
//! play moves on.

use std::time::{Duration, Instant};

use egui::{Frame, Margin, Ui};

use super::App;
use crate::gui::command::{Command, Commands};
use crate::gui::theme::{self, palette};
use crate::gui::widgets;

/// How long a passing remark stays.
const BRIEFLY: Duration = Duration::from_secs(6);

type Offer = Option<(&'static str, Command)>;

pub struct Notice {
    pub text: String,
    is_error: bool,
    pub(super) offer: Offer,
    until: Option<Instant>,
}

impl App {
    pub(super) fn notify(&mut self, text: impl Into<String>, offer: Offer) {
        self.notice = Some(Notice { text: text.into(), is_error: false, offer, until: None });
    }

    /// Shows a notice that disappears by itself after a few seconds.
    pub(super) fn mention(&mut self, text: &str, offer: Offer) {
        self.notice = Some(Notice { text: text.into(), is_error: false, offer, until: Some(Instant::now() + BRIEFLY) });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>, offer: Offer) {
        self.notice = Some(Notice { text: text.into(), is_error: true, offer, until: None });
    }

    pub(super) fn notice_ui(&mut self, ui: &mut Ui, out: &mut Commands) {
        let colours = palette(ui);
        let frame = Frame::new().fill(colours.lit).inner_margin(Margin::symmetric(theme::VIEW_PAD as i8, 4));
        self.exporting.take_if(|_| self.job.is_none());
        if let Some(monitor) = &self.exporting {
            ui.ctx().request_repaint_after(Duration::from_millis(200));
            egui::Panel::bottom("exporting").frame(frame).resizable(false).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label("Working out the odds for the export");
                    ui.add(
                        egui::ProgressBar::new(monitor.progress())
                            .desired_width(200.0)
                            .desired_height(8.0)
                            .fill(colours.accent),
                    )
                    .accessible_name("How far the export has got");
                    if ui.button("Leave the odds out").clicked() {
                        monitor.cancel();
                    }
                });
            });
        }
        self.notice.take_if(|notice| notice.until.is_some_and(|until| until <= Instant::now()));
        let Some(notice) = &mut self.notice else { return };
        if let Some(until) = notice.until {
            ui.ctx().request_repaint_after(until - Instant::now());
        }
        let (sign, ink) = if notice.is_error { ("!", colours.bad) } else { ("›", colours.accent) };
        let mut done = false;
        egui::Panel::bottom("notice").frame(frame).resizable(false).show(ui, |ui| {
            let text = |ui: &mut Ui, _: &mut Commands| {
                ui.label(widgets::strong(sign, theme::NAME).color(ink));
                let colour = if notice.is_error { ink } else { colours.text };
                widgets::announce(&ui.add(egui::Label::new(egui::RichText::new(&notice.text).color(colour)).wrap()));
            };
            widgets::left_and_right(ui, out, text, |ui, out| {
                done = widgets::icon(ui, "×", "Dismiss").clicked();
                if let Some((_, command)) = notice.offer.take_if(|(label, _)| ui.button(*label).clicked()) {
                    out.send(command);
                    done = true;
                }
            });
        });
        self.notice.take_if(|_| done);
    }
}
