//! The Odds view: who wins and how long it takes, and comparisons with other rules.

mod comparisons;
mod current;
mod length;

use egui::{Color32, Sense, Ui, vec2};

use super::command::Commands;
use super::document::Document;
use super::odds_worker::OddsWorker;
use super::task::KeyedTask;
use super::theme::{self, palette};
use super::widgets;
use crate::odds::{Effort, Odds, Query, Tactic};
use crate::rules::fighter::Side;

/// The most sides that get a drop-down list for their tactics.
const MOST_TACTICS_SHOWN: usize = 3;
/// With less of the view than this left for the tabs, they count as far down the page.
const LEAST_HEIGHT_UNDER_TABS: f32 = 240.0;

/// The data that every part of the Odds view works from.
#[derive(Clone, Copy)]
struct OddsData<'a> {
    doc: &'a Document,
    worker: &'a OddsWorker,
    tactics: &'a [Tactic],
}

/// Identifies what a worker has been asked: the encounter's revision, the tactics, and whatever else the answer depends
/// on.
type Key<T = ()> = (crate::encounter::Revision, Vec<Tactic>, T);

impl OddsData<'_> {
    fn key<T>(&self, more: T) -> Key<T> {
        (self.doc.revision(), self.tactics.into(), more)
    }

    fn query(&self) -> Query {
        Query { tactics: self.tactics.into(), ..Query::full() }
    }
}

#[derive(Default)]
pub struct OddsView {
    /// How each side is assumed to play.
    tactics: Vec<Tactic>,
    /// The tactics that the encounter itself gives. When they change, they replace any that were picked here.
    usual: Vec<Tactic>,
    tab: usize,
    current: current::CurrentOdds,
    comparisons: comparisons::Comparisons,
}

impl OddsView {
    pub fn cancel(&mut self) {
        self.current.cancel();
        self.comparisons.cancel();
    }

    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, worker: &OddsWorker, out: &mut Commands) {
        let encounter = doc.encounter();
        let rules = &doc.state().rules;
        if let Some(cause) = doc.not_ready() {
            return super::not_ready_ui(ui, &cause, out);
        }
        let usual = Query::for_table(encounter.setup(), Effort::Full).tactics_for(doc.state().sides.len());
        if usual != self.usual || self.tactics.iter().any(|tactic| !tactic.suits(rules)) {
            self.tactics.clone_from(&usual);
            self.usual = usual;
        }
        let chart_tab = rules.choices().map(|choices| format!("When to {}", choices.spend.word()));
        let tabs: Vec<&str> = ["Skill and options", "Other rules"].into_iter().chain(chart_tab.as_deref()).collect();
        let tactics = self.tactics.clone();
        let data = OddsData { doc, worker, tactics: &tactics };
        let room = ui.available_height();
        widgets::scroll_area("odds").show(ui, |ui| {
            let top = ui.cursor().top();
            let title = if encounter.has_begun() { "The odds from here" } else { "The odds" };
            let heading = |ui: &mut Ui, _: &mut Self| {
                ui.heading(title);
            };
            widgets::left_and_right(ui, self, heading, |ui, view| view.tactics_ui(ui, doc));
            self.current.ui(ui, data);
            ui.add_space(theme::GAP_XS);
            let is_far_down = ui.cursor().top() - top > room - LEAST_HEIGHT_UNDER_TABS;
            // Tabs that are far down the page get a screenful of their own, so that the page does not jump as a tab
            // fills.
            let least_height = if is_far_down { room - 70.0 } else { 0.0 };
            ui.horizontal(|ui| {
                if let Some(tab) = widgets::segments(ui, &tabs, Some(self.tab)) {
                    self.comparisons.cancel();
                    self.tab = tab;
                }
            });
            widgets::card(ui, |ui| {
                ui.set_min_height(least_height);
                match self.tab.min(tabs.len() - 1) {
                    0 => self.comparisons.grid_ui(ui, data),
                    1 => self.comparisons.variants_ui(ui, data, out),
                    _ => self.current.chart_ui(ui, data),
                }
            });
        });
    }

    fn tactics_ui(&mut self, ui: &mut Ui, doc: &Document) {
        let state = doc.state();
        let mut all = vec![Tactic::Best];
        if state.rules.fight().is_some() {
            all.extend([Tactic::Steady, Tactic::Casual]);
        }
        let thresholds = (0..=6).map(Tactic::CashAt).chain((1..=6).map(Tactic::StrikeAt));
        all.extend(thresholds.filter(|tactic| tactic.suits(&state.rules)));
        if all.len() == 1 {
            return;
        }
        let labels: Vec<String> = all.iter().map(|&tactic| crate::report::odds::tactic(tactic)).collect();
        for (side, tactic) in self.tactics.iter_mut().enumerate().take(MOST_TACTICS_SHOWN).rev() {
            let name = state.side_name(Side(side as u8));
            let chosen = all.iter().position(|candidate| candidate == tactic);
            let picked = widgets::dropdown(ui, &format!("Tactics of {name}"), 160.0, &labels, chosen);
            *tactic = picked.map_or(*tactic, |index| all[index]);
            ui.colored_label(palette(ui).side(Side(side as u8)), name);
        }
    }
}

/// While `task` is working, draws a button that stops it. Once it is stopped, draws a button that starts it again.
/// `name` names the work for screen readers.
pub fn progress_ui<K: PartialEq, T: Send + Sync + 'static>(ui: &mut Ui, name: &str, task: &mut KeyedTask<K, T>) {
    if task.is_working()
        && widgets::quiet(ui, "Working… Stop").accessible_name(format!("PlannedEncounter {name}")).clicked()
    {
        task.stop();
    } else if task.is_stopped()
        && widgets::quiet(ui, "Stopped. Start again").accessible_name(format!("Start {name} again")).clicked()
    {
        task.forget();
        ui.ctx().request_repaint();
    }
}

/// Draws a bar cut into coloured parts. Each part is given as its share of the whole, from 0 to 1, and its colour.
fn shares(ui: &mut Ui, parts: impl Iterator<Item = (f64, Color32)>, height: f32) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, theme::RADIUS_BAR, palette(ui).line);
    let mut left = rect.left();
    for (share, colour) in parts {
        let width = share as f32 * rect.width();
        if width >= 1.5 {
            let part = egui::Rect::from_min_size(egui::pos2(left, rect.top()), vec2(width - 1.0, height));
            ui.painter().rect_filled(part, theme::RADIUS_BAR, colour);
        }
        left += width;
    }
    response
}

/// Draws a bar that is divided among the sides by their chances of winning.
pub fn share_bar(ui: &mut Ui, odds: &Odds, height: f32) {
    let colours = palette(ui);
    shares(ui, odds.win.iter().zip(0..).map(|(&chance, side)| (chance, colours.side(Side(side)))), height);
}

/// Draws how a fight with goals is likely to end, as one bar with a share for each way.
pub fn endings_ui(ui: &mut Ui, state: &crate::encounter::State, odds: &Odds) {
    let endings = crate::report::goals::likely_endings(state, odds);
    if endings.is_empty() {
        return;
    }
    let colours = palette(ui);
    // Each further ending in favour of the same side is a fainter shade of that side's colour.
    let shade = |(place, (side, _, chance)): (usize, &(Side, String, f64))| {
        let earlier = endings[..place].iter().filter(|(other, ..)| other == side).count();
        (*chance, colours.side(*side).gamma_multiply(1.0 - 0.25 * earlier as f32))
    };
    shares(ui, endings.iter().enumerate().map(shade), 8.0);
    ui.horizontal_wrapped(|ui| {
        for (side, words, chance) in &endings {
            let text = egui::RichText::new(format!("{words} {}", crate::words::percent(*chance)))
                .small()
                .color(colours.side(*side));
            ui.add(egui::Label::new(text).extend());
        }
    });
}

/// Whether a cell is outlined, to pick it out from the others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outline {
    Drawn,
    Hidden,
}

/// Draws one cell of a table of figures. The first of `lines` is bold, and the second is small and may be empty.
fn cell(ui: &mut Ui, size: egui::Vec2, fill: Color32, lines: [&str; 2], outline: Outline) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let edge_colour = if outline == Outline::Drawn { palette(ui).text } else { Color32::TRANSPARENT };
    let edge = egui::Stroke::new(theme::MEDIUM, edge_colour);
    ui.painter().rect(rect, theme::RADIUS_CELL, fill, edge, egui::StrokeKind::Inside);
    let apart = if lines[1].is_empty() { 0.0 } else { 7.5 };
    let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
    let fonts = [theme::bold(theme::PROSE), theme::regular(theme::TINY)];
    for ((line, font), offset) in lines.into_iter().zip(fonts).zip([-apart, apart]) {
        painter.text(rect.center() + vec2(0.0, offset), egui::Align2::CENTER_CENTER, line, font, palette(ui).text);
    }
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, lines.join(" ").trim()));
    response
}

fn header_cell(ui: &mut Ui, size: egui::Vec2, text: &str) {
    cell(ui, size, Color32::TRANSPARENT, [text, ""], Outline::Hidden);
}
