//! Notices, which are short messages to the GM. A notice is drawn over the bottom right corner of the window, so that
//! it does not shift the layout. Most stay until they are dismissed or the encounter changes.

use crate::odds::Monitor;
use std::time::{Duration, Instant};

use egui::{Align2, Ui};

use super::App;
use crate::gui::command::{Command, Commands};
use crate::gui::theme::{self, palette};
use crate::gui::widgets;

/// How long a notice from [`App::mention`] stays.
const MENTION_DURATION: Duration = Duration::from_secs(6);

/// A button that a notice may have: its label, and the command that it sends.
type Offer = Option<(&'static str, Command)>;

pub struct Notice {
    pub text: String,
    is_error: bool,
    pub(super) offer: Offer,
    /// When the notice disappears by itself, if it does.
    until: Option<Instant>,
}

impl App {
    /// Shows a notice that stays until it is dismissed or the encounter changes.
    pub(super) fn notify(&mut self, text: impl Into<String>, offer: Offer) {
        self.notice = Some(Notice { text: text.into(), is_error: false, offer, until: None });
    }

    /// Shows a notice that disappears by itself after a few seconds.
    pub(super) fn mention(&mut self, text: &str, offer: Offer) {
        self.notice =
            Some(Notice { text: text.into(), is_error: false, offer, until: Some(Instant::now() + MENTION_DURATION) });
    }

    /// Shows a notice as an error.
    pub(super) fn warn(&mut self, text: impl Into<String>, offer: Offer) {
        self.notice = Some(Notice { text: text.into(), is_error: true, offer, until: None });
    }

    /// Draws the notice, and the progress of an export that is under way.
    pub(super) fn notice_ui(&mut self, ui: &mut Ui, out: &mut Commands) {
        if self.job.is_none() {
            self.exporting = None;
        }
        self.notice.take_if(|notice| notice.until.is_some_and(|until| until <= Instant::now()));
        if self.exporting.is_none() && self.notice.is_none() {
            return;
        }
        let width = (ui.ctx().content_rect().width() * 0.27).clamp(290.0, 500.0) - theme::VIEW_PAD;
        let corner = egui::Area::new(egui::Id::unique("notice")).anchor(Align2::RIGHT_BOTTOM, [-theme::GAP_L; 2]);
        corner.fade_in(false).show(ui.ctx(), |ui| {
            ui.set_width(width);
            if let Some(monitor) = &self.exporting {
                widgets::lit_card(ui, |ui| export_ui(ui, monitor));
            }
            self.notice.take_if(|notice| widgets::lit_card(ui, |ui| notice.ui(ui, out)));
        });
    }
}

impl Notice {
    /// Draws the notice, and returns whether the GM is done with it.
    fn ui(&mut self, ui: &mut Ui, out: &mut Commands) -> bool {
        let colours = palette(ui);
        if let Some(until) = self.until {
            ui.ctx().request_repaint_after(until - Instant::now());
        }
        let mut is_done = false;
        let (sign, ink) = if self.is_error { ("! ", colours.bad) } else { ("", colours.text) };
        let text = |ui: &mut Ui, _: &mut ()| {
            let text = egui::RichText::new(format!("{sign}{}", self.text)).color(ink);
            widgets::announce(&ui.add(egui::Label::new(text).wrap()));
        };
        widgets::left_and_right(ui, &mut (), text, |ui, _| {
            is_done = widgets::icon(ui, "×", "Dismiss").clicked();
            if let Some((_, command)) = self.offer.take_if(|(label, _)| ui.button(*label).clicked()) {
                out.send(command);
                is_done = true;
            }
        });
        is_done
    }
}

fn export_ui(ui: &mut Ui, monitor: &Monitor) {
    ui.ctx().request_repaint_after(Duration::from_millis(200));
    ui.label("Working out the odds for the export");
    let bar = egui::ProgressBar::new(monitor.progress()).desired_height(8.0).fill(palette(ui).accent);
    ui.add(bar).accessible_name("How far the export has got");
    if ui.button("Leave the odds out").clicked() {
        monitor.cancel();
    }
}
