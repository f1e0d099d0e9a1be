//! The Odds view: who wins and how long it takes, other rules beside these, and Tune.

mod comparisons;
mod present;
mod tune;

use egui::{Color32, Sense, Ui, vec2};

use super::command::Out;
use super::desk::Desk;
use super::seer::Seer;
use super::task::Inquiry;
use super::theme::{self, palette};
use super::widgets;
use crate::odds::{Odds, Query, Tactic};
use crate::rules::fighter::Side;

/// What every part of the view asks its question of.
#[derive(Clone, Copy)]
struct Asked<'a> {
    desk: &'a Desk,
    seer: &'a Seer,
    tactics: &'a [Tactic],
}

/// A question's identity: the encounter's revision, the tactics, and whatever else it depends on.
type Key<T = ()> = (crate::encounter::Revision, Vec<Tactic>, T);

impl Asked<'_> {
    fn key<T>(&self, more: T) -> Key<T> {
        (self.desk.revision(), self.tactics.into(), more)
    }

    fn query(&self) -> Query {
        Query { tactics: self.tactics.into(), ..Query::full() }
    }
}

#[derive(Default)]
pub struct OddsView {
    tactics: Vec<Tactic>,
    tab: usize,
    present: present::Present,
    comparisons: comparisons::Comparisons,
    tune: tune::Tune,
}

impl OddsView {
    pub fn look_away(&mut self) {
        self.present.look_away();
        self.comparisons.look_away();
        self.tune.look_away();
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &Desk, seer: &Seer, out: &mut Out) {
        let (encounter, rules) = (desk.encounter(), &desk.state().rules);
        if let Some(cause) = encounter.setup().ready().err().filter(|_| !encounter.has_begun()) {
            return super::unready_ui(ui, &cause.0, out);
        }
        self.tactics.resize(desk.state().sides.len().min(2), Tactic::Best);
        self.tactics.iter_mut().filter(|tactic| !tactic.suits(rules)).for_each(|tactic| *tactic = Tactic::Best);
        let spends = crate::notation::choice_words(rules).map(|words| format!("When to {}", words[1]));
        let tabs: Vec<&str> =
            ["Tune", "Skill and options", "Other rules"].into_iter().chain(spends.as_deref()).collect();
        let tactics = self.tactics.clone();
        let asked = Asked { desk, seer, tactics: &tactics };
        egui::ScrollArea::vertical().id_salt("odds").auto_shrink(false).show(ui, |ui| {
            widgets::ends(
                ui,
                self,
                |ui, _| drop(ui.heading(if encounter.has_begun() { "The odds from here" } else { "The odds" })),
                |ui, view| view.tactics_ui(ui, desk),
            );
            self.present.ui(ui, asked);
            ui.add_space(2.0);
            ui.horizontal(|ui| {
                if let Some(tab) = widgets::segments(ui, &tabs, Some(self.tab)) {
                    self.comparisons.look_away();
                    self.tune.look_away();
                    self.tab = tab;
                }
            });
            widgets::card(ui, |ui| match self.tab.min(tabs.len() - 1) {
                0 => self.tune.ui(ui, asked, out),
                1 => self.comparisons.grid_ui(ui, asked),
                2 => self.comparisons.variants_ui(ui, asked, out),
                _ => self.present.chart_ui(ui, asked),
            });
        });
    }

    fn tactics_ui(&mut self, ui: &mut Ui, desk: &Desk) {
        let state = desk.state();
        let fixed = (0..=6)
            .map(Tactic::CashAt)
            .chain((1..=6).map(Tactic::StrikeAt))
            .filter(|tactic| tactic.suits(&state.rules));
        let all: Vec<Tactic> = [Tactic::Best].into_iter().chain(fixed).collect();
        let label = |tactic: &Tactic| match tactic {
            Tactic::Best => "play their best".into(),
            Tactic::CashAt(held) => format!("cash at +{held}"),
            Tactic::StrikeAt(margin) => format!("strike at {margin}"),
        };
        let labels: Vec<String> = all.iter().map(label).collect();
        for (side, tactic) in self.tactics.iter_mut().enumerate().rev().filter(|_| all.len() > 1) {
            let name =
                if side > 0 && state.sides.len() > 2 { "The others".into() } else { state.side_name(Side(side as u8)) };
            let picked = widgets::dropdown(
                ui,
                &format!("Tactics of {name}"),
                140.0,
                &labels,
                all.iter().position(|one| one == tactic),
            );
            *tactic = picked.map_or(*tactic, |index| all[index]);
            ui.colored_label(palette(ui).side(Side(side as u8)), name);
        }
    }
}

/// Says that a worker is busy, with a button to stop it; or that it was stopped, with one to go on.
pub fn progress_ui<K: PartialEq, T: Send + Sync + 'static>(ui: &mut Ui, name: &str, inquiry: &mut Inquiry<K, T>) {
    if inquiry.is_working() && widgets::quiet(ui, "Working… Stop").accessible_name(format!("Stop {name}")).clicked() {
        inquiry.stop();
    } else if inquiry.is_stopped()
        && widgets::quiet(ui, "Stopped. Start again").accessible_name(format!("Start {name} again")).clicked()
    {
        inquiry.forget();
        ui.ctx().request_repaint();
    }
}

/// A bar cut into coloured shares.
fn shares(ui: &mut Ui, parts: impl Iterator<Item = (f64, Color32)>, height: f32) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, 2, palette(ui).line);
    let mut left = rect.left();
    for (share, colour) in parts {
        let width = share as f32 * rect.width();
        if width >= 1.5 {
            ui.painter().rect_filled(
                egui::Rect::from_min_size(egui::pos2(left, rect.top()), vec2(width - 1.0, height)),
                2,
                colour,
            );
        }
        left += width;
    }
    response
}

/// Each side's chance of winning, in listed order.
pub fn share_bar(ui: &mut Ui, odds: &Odds, height: f32) {
    let colours = palette(ui);
    shares(ui, odds.win.iter().zip(0..).map(|(&chance, side)| (chance, colours.side(Side(side)))), height);
}

/// One cell of a table of figures: a headline over a small line, on a tint.
fn cell(ui: &mut Ui, size: egui::Vec2, fill: Color32, lines: [&str; 2], marked: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let edge = egui::Stroke::new(1.5, if marked { palette(ui).text } else { Color32::TRANSPARENT });
    ui.painter().rect(rect, 4, fill, edge, egui::StrokeKind::Inside);
    let apart = if lines[1].is_empty() { 0.0 } else { 7.5 };
    for (line, font, offset) in [(lines[0], theme::bold(13.0), -apart), (lines[1], theme::regular(11.0), apart)] {
        ui.painter().with_clip_rect(rect.intersect(ui.clip_rect())).text(
            rect.center() + vec2(0.0, offset),
            egui::Align2::CENTER_CENTER,
            line,
            font,
            palette(ui).text,
        );
    }
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, lines.join(" ").trim()));
    response
}
