//! The Review view: stacked graphs to scrub through, the table as it stood, and the story in figures.

use std::sync::Arc;

use egui::{Key, Modifiers, RichText, Sense, Ui, vec2};

use super::action::{Action, View};
use super::command::{Command, Commands};
use super::document::Document;
use super::fight::card::CardView;
use super::fight::side_panel;
use super::log::LogView;
use super::odds::progress_ui;
use super::odds_worker::OddsWorker;
use super::plots::{self, Chart, Stack};
use super::task::{KeyedTask, lock};
use super::theme::{self, COMPACT_ROW, palette};
use super::widgets;
use super::widgets::row_background;
use crate::encounter::{Encounter, Revision, Setup, State};
use crate::odds::{Analysis, Query};
use crate::report::card::Card;
use crate::report::export::Format;
use crate::report::story::Story;
use crate::report::tally::{Record, Tally};
use crate::report::{gauges, log, odds as words, summary};
use crate::rules::fighter::{Id, Presence, Side};
use crate::words::percent;

#[derive(Default)]
pub struct ReviewView {
    /// The count of steps at the moment shown; `None` follows the end.
    pub moment: Option<usize>,
    chosen: Option<Vec<Id>>,
    drawn: Option<(Revision, Option<Vec<Id>>)>,
    pub charts: Vec<Chart>,
    analysis: KeyedTask<Revision, Analysis>,
    /// With whether it had the whole analysis.
    story: Option<(Revision, bool, Tally, Story)>,
    table: Option<(Revision, usize, State, Vec<Card>)>,
    pub shows_story: bool,
    log: LogView,
}

impl ReviewView {
    pub fn cancel(&mut self) {
        self.analysis.cancel();
    }

    pub fn analysis(&self, doc: &Document) -> Option<Arc<Analysis>> {
        self.analysis.answer(&doc.revision())
    }

    fn moment(&self, doc: &Document) -> usize {
        self.moment.unwrap_or(usize::MAX).min(doc.encounter().steps().len())
    }

    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, worker: &OddsWorker, out: &mut Commands) {
        let (encounter, state) = (doc.encounter(), doc.state());
        if !encounter.has_begun() {
            let advice = "The graphs and the story appear here as the encounter is played.";
            return super::empty_ui(ui, "Nothing has been played yet.", advice, View::Fight, out);
        }
        self.analysis.ask(ui.ctx(), doc.revision(), || {
            let (engine, encounter) = (worker.engine.clone(), encounter.clone());
            move |monitor: &_, post: &dyn Fn(_)| {
                lock(&engine).analyse(&encounter, &Query::quick(), monitor, |found| post(found.clone())).map(post)
            }
        });
        let span = 0.0..=doc.timeline.end().ceil().max(1.0);
        // The last is the win chance, which is made afresh as the analysis comes in.
        self.charts.pop();
        if self.drawn.as_ref().is_none_or(|(revision, chosen)| *revision != doc.revision() || *chosen != self.chosen) {
            let mut who = self.chosen.clone().unwrap_or_else(|| match state.rules.fight() {
                Some(_) => doc.timeline.main_characters(state, 6),
                None => side_panel::in_play(doc),
            });
            who.retain(|&id| state.has(id));
            let chart = |graph: &gauges::Graph| {
                let chart = Chart::of(graph, &doc.timeline, state, &who, span.clone());
                (graph.gauge != gauges::Gauge::Followers || !chart.traces.iter().all(plots::Trace::is_flat))
                    .then_some(chart)
            };
            self.charts = crate::report::systems::all_graphs(&state.rules).iter().filter_map(chart).collect();
            self.drawn = Some((doc.revision(), self.chosen.clone()));
        }
        let analysis = self.analysis(doc);
        let points = analysis.iter().flat_map(|analysis| &analysis.points);
        let chances: Vec<_> = points.map(|point| (point.steps, point.win.clone())).collect();
        self.charts.push(Chart::of_chances(&doc.timeline, state, &chances, span));

        widgets::footer("scrubber").show(ui, |ui| self.scrubber_ui(ui, doc, analysis.as_deref(), out));
        let who = self.charts[0].who.clone();
        ui.horizontal_wrapped(|ui| {
            plots::picker(ui, doc, "the principals", &who, &mut self.chosen);
            plots::legend(ui, state, &who, theme::SMALL);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            widgets::caption(ui, "◆ hit   ▲ arrival   × exit   * ruling");
        });
        let height = ui.available_height().max(self.charts.len() as f32 * 78.0);
        widgets::scroll_area("graphs")
            .scroll_source(egui::scroll_area::ScrollSource::MOUSE_WHEEL | egui::scroll_area::ScrollSource::SCROLL_BAR)
            .show(ui, |ui| {
                let stack =
                    Stack { state, doc: Some(doc), cursor: Some(doc.timeline.x(self.moment(doc))), text: theme::TINY };
                if let Some(x) = stack.ui(ui, &self.charts, height - 2.0) {
                    out.send(Command::Scrub(doc.timeline.steps_at(x)));
                }
            });
    }

    fn scrubber_ui(&mut self, ui: &mut Ui, doc: &Document, analysis: Option<&Analysis>, out: &mut Commands) {
        let (encounter, was) = (doc.encounter(), self.moment(doc));
        let (last, mut moment) = (encounter.steps().len(), was);
        let earlier = was.checked_sub(1).map_or(0, |step| log::steps_around(encounter, step).start);
        let later = if was < last { log::steps_around(encounter, was).end } else { last };
        let moves = [
            ("|←", "To the start", Key::Home, 0),
            ("←", "One step back", Key::ArrowLeft, earlier),
            ("→", "One step on", Key::ArrowRight, later),
            ("→|", "To the end", Key::End, last),
        ];
        let has_keys = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        ui.add_space(theme::GAP_S);
        let scrub = |ui: &mut Ui, _: &mut Commands| {
            ui.spacing_mut().item_spacing.x = theme::GAP_XS;
            for (sign, name, key, to) in moves {
                if widgets::icon(ui, sign, name).clicked()
                    || (has_keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)))
                {
                    ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                    moment = to;
                }
            }
            ui.add_space(theme::GAP_M);
            ui.spacing_mut().slider_width = (ui.available_width() - 10.0).max(20.0);
            ui.visuals_mut().selection.bg_fill = palette(ui).accent;
            ui.add(egui::Slider::new(&mut moment, 0..=last).show_value(false).trailing_fill(true))
                .accessible_name("The step shown");
        };
        widgets::left_and_right(ui, out, scrub, |ui, out| {
            widgets::menu(&widgets::menu_button(ui, "Export".into(), true).accessible_name("Export"), |ui| {
                for action in Format::ALL.map(Action::Export).into_iter().chain([Action::CopyRecap]) {
                    out.on(&ui.button(action.label()), action);
                }
            });
            if ui.button("What if…").on_hover_text("Play on from this moment, in a copy.").clicked() {
                out.send(Command::Begin(Box::new(what_if(encounter, was)), View::Fight));
            }
        });
        let basis = analysis.and_then(|analysis| Some((analysis, analysis.at(was)?))).map(|(analysis, point)| {
            let (state, chance) = (doc.state(), percent(point.win.first().copied().unwrap_or(0.0)));
            format!(
                " · {chance} for {} ({}; {})",
                state.side_in_words(Side(0)),
                words::method(point.method),
                words::tactics(state, &analysis.tactics, point.method)
            )
        });
        let caption = |ui: &mut Ui, _: &mut _| {
            drop(widgets::caption(ui, format!("Step {was} of {last}{}", basis.unwrap_or_default())))
        };
        widgets::left_and_right(ui, &mut self.analysis, caption, |ui, analysis| {
            progress_ui(ui, "the analysis", analysis)
        });
        if moment != was {
            out.send(Command::Scrub(moment));
        }
    }

    pub fn side_ui(&mut self, ui: &mut Ui, doc: &Document, out: &mut Commands) {
        if !doc.encounter().has_begun() {
            return;
        }
        let is_narrow = ui.available_width() < 310.0;
        let tabs =
            if is_narrow { ["The table", "The story"] } else { ["The table as it stood", "The story in figures"] };
        let tab = ui.horizontal(|ui| widgets::segments(ui, &tabs, Some(self.shows_story.into()))).inner;
        self.shows_story = tab.map_or(self.shows_story, |tab| tab == 1);
        if self.shows_story {
            widgets::scroll_area("story").show(ui, |ui| self.story_ui(ui, doc, out));
        } else {
            self.table_ui(ui, doc);
            ui.separator();
            self.log.ui(ui, doc, self.moment(doc), out);
        }
    }

    fn table_ui(&mut self, ui: &mut Ui, doc: &Document) {
        let moment = self.moment(doc);
        self.table.take_if(|(revision, shown, ..)| (*revision, *shown) != (doc.revision(), moment));
        let (_, _, state, cards) = self.table.get_or_insert_with(|| {
            let state = doc.encounter().state_after(moment);
            let (field, listed) = (state.melee_setup(), state.listed());
            let melee = field.as_ref().map(|field| state.melee(field));
            let card = |id| match (&melee, summary::score(&state, id)) {
                (Some(melee), _) => Card::in_melee(&state, melee, id, None),
                (None, Some(rating)) => Card { rating, ..Card::of(&state, id) },
                (None, None) => Card::of(&state, id),
            };
            let is_shown = |&id: &Id| !matches!(state.presence(id), Presence::Following(_) | Presence::Expected);
            let cards = listed.into_iter().filter(is_shown).map(card).collect();
            (doc.revision(), moment, state, cards)
        });
        ui.spacing_mut().item_spacing.y = 3.0;
        let rows = egui::ScrollArea::vertical()
            .id_salt("table")
            .max_height(ui.available_height() * 0.52)
            .auto_shrink([false, true]);
        rows.show_rows(ui, COMPACT_ROW - 6.0, cards.len(), |ui, shown| {
            for card in &cards[shown] {
                let rect = widgets::row(ui, COMPACT_ROW - 6.0);
                let rect = row_background(ui, rect, false, card.out).expand2(vec2(5.0, 0.0));
                CardView { state, rect, mirrored: false, live: None }.compact(ui, card);
            }
        });
    }

    fn story_ui(&mut self, ui: &mut Ui, doc: &Document, out: &mut Commands) {
        let (analysis, state) = (self.analysis(doc).filter(|analysis| analysis.is_whole), doc.state());
        self.story.take_if(|(revision, whole, ..)| (*revision, *whole) != (doc.revision(), analysis.is_some()));
        let (.., tally, story) = self.story.get_or_insert_with(|| {
            let tally = Tally::of(doc.encounter());
            let story = Story::of(doc.encounter(), &tally, analysis.as_deref());
            (doc.revision(), analysis.is_some(), tally, story)
        });
        ui.set_width(ui.available_width() - 8.0);
        ui.label(&story.outline);
        if analysis.is_none() {
            widgets::caption(ui, "Turning points and costly choices follow once every step is weighed.");
        }
        for (title, remarks) in story.chapters() {
            widgets::section(ui, title);
            for remark in remarks {
                let mut text = egui::text::LayoutJob::default();
                let head = egui::TextFormat::simple(theme::bold(theme::PROSE), palette(ui).accent);
                text.append(&format!("{}  ", remark.head), 0.0, head);
                text.append(
                    &remark.text,
                    0.0,
                    egui::TextFormat::simple(theme::regular(theme::PROSE), palette(ui).text),
                );
                let sense = if remark.step.is_some() { Sense::click() } else { Sense::hover() };
                let label = ui.add(egui::Label::new(text).sense(sense));
                if let Some(step) = remark.step {
                    widgets::focus_ring(ui, &label);
                    out.on(&label.on_hover_cursor(egui::CursorIcon::PointingHand), Command::Scrub(step + 1));
                }
            }
        }
        widgets::section(ui, "The cast's record");
        let heads = Record::heads(&state.rules);
        let row = |ui: &mut Ui, name: RichText, figures: [RichText; 5]| {
            let name = |ui: &mut Ui, _: &mut ()| drop(ui.label(name));
            widgets::left_and_right(ui, &mut (), name, |ui, _| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (figure, _) in figures.into_iter().zip(heads).rev().filter(|(_, head)| !head.is_empty()) {
                    ui.allocate_ui_with_layout(vec2(48.0, 18.0), egui::Layout::top_down(egui::Align::Center), |ui| {
                        ui.set_width(48.0);
                        ui.add(egui::Label::new(figure).wrap());
                    });
                }
            });
        };
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 18.0);
        row(ui, RichText::new(""), heads.map(|head| RichText::new(head).size(theme::TINY).weak()));
        for id in tally.contestants(state) {
            let name = RichText::new(state.label(id)).color(palette(ui).of_member(state, id));
            row(ui, name, tally.record(id).figures().map(|figure| figure.to_string().into()));
        }
    }
}

/// A copy that stops at `moment`, under a title that says so.
fn what_if(encounter: &Encounter, moment: usize) -> Encounter {
    super::document::retitled(encounter.cut(moment), |setup: &Setup| format!("{}: what if", setup.title))
}
