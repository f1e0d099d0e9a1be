//! The Review view. It has graphs on which the GM can pick any moment of the encounter. Beside them are the story, the
//! fighters' cards as they stood at that moment, and the log.

mod story;
mod table;

use std::sync::Arc;

use egui::{Key, Modifiers, Ui};

use super::action::Action;
use super::command::{Command, Commands};
use super::document::Document;
use super::log::{Extent, LogView};
use super::odds::progress_ui;
use super::odds_worker::OddsWorker;
use super::plot::{Placement, PlotView, controls};
use super::task::{KeyedTask, lock};
use super::theme::{self, palette};
use super::view::View;
use super::widgets;
use crate::encounter::Revision;
use crate::odds::Effort;
use crate::odds::{Analysis, Query};
use crate::report::log;
use crate::report::plot::{Chances, Source};

#[derive(Default)]
pub struct ReviewView {
    /// The moment that is shown, as the number of steps played by then. With `None`, the view stays at the latest step.
    pub moment: Option<usize>,
    /// The moment that the graphs were last panned to show.
    followed: Option<usize>,
    pub plot: PlotView,
    /// The odds at every step, both in full and in the form that the graphs need.
    analysis: KeyedTask<Revision, (Analysis, Chances)>,
    tab: usize,
    story: story::StoryView,
    table: table::TableView,
    log: LogView,
}

impl ReviewView {
    pub fn cancel(&mut self) {
        self.analysis.cancel();
    }

    pub fn analysis(&self, doc: &Document) -> Option<Arc<(Analysis, Chances)>> {
        self.analysis.answer(&doc.revision())
    }

    pub fn moment(&self, doc: &Document) -> usize {
        self.moment.unwrap_or(usize::MAX).min(doc.encounter().steps().len())
    }

    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, worker: &OddsWorker, out: &mut Commands) {
        if !doc.encounter().has_begun() {
            let advice = "The graphs and the story appear here as the encounter is played.";
            return super::empty_ui(ui, "Nothing has been played yet.", advice, View::Fight, out);
        }
        self.analysis.ask(ui.ctx(), doc.revision(), || {
            let engine = worker.engine.clone();
            let encounter = doc.encounter().clone();
            move |monitor: &_, post: &dyn Fn(_)| {
                let mut engine = lock(&engine);
                let report = |found: &Analysis| post((found.clone(), Chances::of(found, &encounter)));
                let query = |effort| Query::for_table(encounter.setup(), effort);
                let quick = engine.analyse(&encounter, &query(Effort::Quick), monitor, report)?;
                if quick.is_rough() {
                    // The quick figures stay on show until the full analysis is complete.
                    let full = engine.analyse(&encounter, &query(Effort::Full), monitor, |_| ())?;
                    report(&full);
                }
                Ok(())
            }
        });
        let analysis = self.analysis(doc);
        let none_yet = Chances::default();
        let source = doc.source(Some(analysis.as_deref().map_or(&none_yet, |(_, chances)| chances)));
        widgets::footer("controls").show(ui, |ui| self.controls_ui(ui, doc, &source, out));
        if self.followed != self.moment {
            self.followed = self.moment;
            let x = doc.timeline.x(self.moment(doc));
            controls::follow(&source, &mut self.plot.view, x);
        }
        let height = ui.available_height() - theme::GAP_S;
        let ground = palette(ui).table;
        let placement = Placement { revision: doc.revision(), height, ground, cursor: self.moment };
        if let Some((steps, _)) = self.plot.ui(ui, &source, placement) {
            out.send(Command::ShowMoment(steps));
        }
    }

    fn controls_ui(&mut self, ui: &mut Ui, doc: &Document, source: &Source<'_>, out: &mut Commands) {
        let moment = self.moment(doc);
        ui.add_space(theme::GAP_S);
        let mut wanted = None;
        let left = |ui: &mut Ui, _: &mut Self| wanted = steps_ui(ui, doc, moment);
        widgets::left_and_right(ui, self, left, |ui, review| {
            ui.spacing_mut().item_spacing.x = theme::GAP_S;
            out.on(&ui.button(Action::Export.label()), Action::Export);
            out.on(&ui.button("Recap").on_hover_text("What happened, round by round, for the players."), Action::Recap);
            out.on(
                &ui.button(Action::WhatIf.label()).on_hover_text("Play on from this moment, in a copy."),
                Action::WhatIf,
            );
            controls::zoom_ui(ui, source, &mut review.plot.view, doc.timeline.x(moment));
        });
        if let Some(moment) = wanted {
            out.send(Command::ShowMoment(moment));
        }
    }

    pub fn side_ui(&mut self, ui: &mut Ui, doc: &Document, out: &mut Commands) {
        if !doc.encounter().has_begun() {
            return;
        }
        let names = if ui.available_width() < 270.0 {
            ["Story", "Table", "Log"]
        } else {
            ["The story", "The table then", "Log"]
        };
        let tabs = ui.horizontal(|ui| widgets::segments(ui, &names, Some(self.tab)));
        self.tab = tabs.inner.unwrap_or(self.tab);
        let moment = self.moment(doc);
        let analysis = self.analysis(doc);
        match self.tab {
            0 => {
                widgets::scroll_area("story").show(ui, |ui| {
                    self.story.ui(ui, doc, analysis.as_deref().map(|(analysis, _)| analysis), moment, out);
                    progress_ui(ui, "the analysis", &mut self.analysis);
                });
            }
            1 => {
                self.table.ui(ui, doc, moment);
                ui.separator();
                self.log.ui(ui, doc, Extent::up_to(moment), out);
            }
            _ => self.log.ui(ui, doc, Extent::up_to(moment), out),
        }
    }
}

/// Handles the buttons and keys that step through the encounter, and returns the moment asked for.
fn steps_ui(ui: &mut Ui, doc: &Document, moment: usize) -> Option<usize> {
    let encounter = doc.encounter();
    let last = doc.encounter().steps().len();
    let earlier = moment.checked_sub(1).map_or(0, |step| log::steps_around(encounter, step).start);
    let later = if moment < last { log::steps_around(encounter, moment).end } else { last };
    let moves = [
        ("|←", "To the start", Key::Home, 0),
        ("←", "One step back", Key::ArrowLeft, earlier),
        ("→", "One step on", Key::ArrowRight, later),
        ("→|", "To the end", Key::End, last),
    ];
    let is_focus_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
    let mut wanted = None;
    ui.spacing_mut().item_spacing.x = theme::GAP_S;
    for (sign, name, key, to) in moves {
        let is_pressed = is_focus_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if ui.button(sign).accessible_name(name).on_hover_text(name).clicked() || is_pressed {
            // This stops egui from also using the arrow key to move the focus.
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            wanted = Some(to);
        }
    }
    widgets::caption(
        ui,
        if ui.available_width() < 110.0 { format!("{moment}/{last}") } else { format!("Step {moment} of {last}") },
    );
    wanted
}
