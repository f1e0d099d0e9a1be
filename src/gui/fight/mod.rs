//! The Fight view: the contest with the log and the entry line under it, and the plot beside it.

pub mod actions;
mod aside;
mod board;
pub mod card;
pub mod challenge;
mod chips;
mod choice_key;
pub mod coins;
mod dice;
mod ending;
mod entry;
mod exchange;
mod goals;
mod just_now;
pub mod race;
mod rows;
mod tiles;

use super::view::View;
use crate::encounter::{Prompt, Roll, Step};
use egui::{RichText, Ui};
use std::sync::Arc;

use self::board::{Board, FightData};
pub use self::entry::Entry;
use super::action::Action;
use super::app_data::AppData;
use super::command::{Command, Commands};
use super::document::Document;
use super::log::{Extent, LogView};
use super::odds_worker::OddsWorker;
use super::plot::{Placement, PlotView};
use super::theme::{self, palette};
use super::widgets;
use crate::report::card::Topic;
use crate::report::{glossary, lesson, phrases};
use crate::rules::Shape;

/// The log takes the height that the cards leave, but never less than this. The view scrolls if need be.
const LEAST_LOG_HEIGHT: f32 = 70.0;

/// The actions in the heading's menu.
const MORE_MENU_ACTIONS: [Action; 6] =
    [Action::Pair, Action::Reinforce, Action::Note, Action::Waive, Action::NextScene, Action::End];

#[derive(Default)]
pub struct FightView {
    board: Option<Board>,
    rows: rows::Rows,
    picks: dice::PickedDice,
    pub entry: Entry,
    pub plot: PlotView,
    log: LogView,
    /// Whether the view shows tips on what to do next, as it does for the first example.
    pub is_teaching: bool,
    /// Whether the program rolls the foes' dice.
    pub rolls_for_foes: bool,
    /// The step that was the latest when the GM last let an ending stand, or opened the encounter.
    settled: Option<Arc<Step>>,
}

impl FightView {
    /// Returns the cached board, after rebuilding it if it is out of date.
    fn refresh<'a>(board: &'a mut Option<Board>, doc: &Document, rolls_for_foes: bool) -> &'a Board {
        board.take_if(|board| (board.revision, board.rolls_for_foes) != (doc.revision(), rolls_for_foes));
        board.get_or_insert_with(|| Board::of(doc, rolls_for_foes))
    }

    /// Whether the encounter has ended, but that is not announced yet because a player could still spend a point to
    /// improve the last roll, and so reverse the ending.
    pub fn holds_the_ending(&mut self, doc: &Document, view: View) -> bool {
        if view != View::Fight || !doc.state().is_over() {
            return false;
        }
        let board = Self::refresh(&mut self.board, doc, self.rolls_for_foes);
        let Some(last) = &board.last else { return false };
        let since = &doc.encounter().steps()[last.step..];
        let is_settled =
            self.settled.as_ref().is_some_and(|settled| since.iter().any(|step| Arc::ptr_eq(step, settled)));
        !is_settled && board.remedies.iter().any(|remedy| remedy.reverses_the_ending)
    }

    /// Accepts the encounter as it stands, so that its ending is no longer held back for a point.
    pub fn let_it_stand(&mut self, doc: &Document) {
        self.settled = doc.encounter().steps().last().cloned();
    }

    /// Draws the side panel, which has the plot. A double click on the plot opens that moment in Review.
    pub fn side_ui(&mut self, ui: &mut Ui, doc: &Document, worker: Option<&OddsWorker>, out: &mut Commands) {
        self.plot.view.holds_the_ending = self.holds_the_ending(doc, View::Fight);
        let board = Self::refresh(&mut self.board, doc, self.rolls_for_foes);
        if board.not_ready.is_some() {
            return;
        }
        if let Some(worker) = worker {
            let method = RichText::new(worker.method(doc.revision())).size(theme::TINY).weak();
            widgets::footer("method").show(ui, |ui| ui.add(egui::Label::new(method).truncate()));
        }
        self.plot.view.is_live = true;
        let source = doc.source(worker.map(|worker| worker.chances()));
        let height = ui.available_height();
        let placement = Placement { revision: doc.revision(), height, ground: palette(ui).panel, cursor: None };
        if let Some((steps, response)) = self.plot.ui(ui, &source, placement)
            && response.double_clicked()
        {
            out.send(Command::ShowMoment(steps));
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        app @ AppData { doc, .. }: AppData<'_>,
        worker: Option<&OddsWorker>,
        out: &mut Commands,
    ) {
        let holds_the_ending = self.holds_the_ending(doc, View::Fight);
        let board = Self::refresh(&mut self.board, doc, self.rolls_for_foes);
        let zoom = (ui.available_size() / theme::FIGHT_SIZE).min_elem().clamp(1.0, theme::MOST_ZOOM);
        let data = FightData { doc, state: doc.state(), board, worker, zoom, holds_the_ending };
        if let Some(cause) = &board.not_ready {
            return super::not_ready_ui(ui, cause, out);
        }
        self.picks.follow(doc.revision(), self.rolls_for_foes);
        let is_new_revision = self.rows.follow(doc.revision());
        widgets::footer("entry").show(ui, |ui| self.entry.ui(ui, data, out));
        header(ui, data, &self.picks, out);
        goals::standings_ui(ui, data, out);
        let view_height = ui.available_height();
        // Room is kept for a result with its choices, so that the cards do not change size when a result appears.
        let room = view_height - theme::RESULT_HEIGHT * zoom - aside::height(data);
        widgets::scroll_area("contest").show(ui, |ui| {
            let top = ui.cursor().top();
            let has_ended = data.state.is_over() && !holds_the_ending;
            if has_ended {
                if is_new_revision {
                    rows::scroll_to(ui, ui.cursor().with_max_y(top + 1.0));
                }
                ending::ui(ui, app, out);
            }
            let picks = &mut self.picks;
            let mut is_result_drawn = !board.has_result();
            match data.state.rules.shape() {
                Shape::Fight(_) if has_ended => {}
                Shape::Fight(_) => {
                    self.rows.ui(ui, data, room, is_new_revision, picks, out);
                    is_result_drawn |= board.cluster_of_last.is_some();
                }
                Shape::Challenge(challenge) => challenge::ui(ui, data, challenge, picks, out),
                Shape::Race(rules) => race::ui(ui, data, rules, picks, out),
                Shape::Coins(rules) => coins::ui(ui, data, rules, picks, out),
            }
            if !is_result_drawn {
                let card = ui.push_id("result", |ui| just_now::card_ui(ui, data, out)).response.rect;
                if is_new_revision && (holds_the_ending || !board.offers.is_empty()) {
                    rows::scroll_to(ui, card);
                }
            }
            just_now::side_roll_ui(ui, data, is_new_revision, picks, out);
            if let Some(unspent) = &board.unspent {
                goals::unspent_ui(ui, unspent, out);
            }
            if self.is_teaching && !holds_the_ending {
                self.is_teaching = lesson_ui(ui, doc);
            }
            match data.state.rules.shape() {
                Shape::Fight(_) if has_ended => self.rows.survivors_ui(ui, data, out),
                _ => aside::ui(ui, data, &mut self.rows, out),
            }
            // The last result is shown above, so the log leaves it out.
            let steps_shown_above = board.last.as_ref().map(|last| last.line.steps.clone());
            let log_height = (view_height - (ui.cursor().top() - top) - theme::GAP_L).max(LEAST_LOG_HEIGHT);
            ui.allocate_ui(egui::vec2(ui.available_width(), log_height), |ui| {
                let extent = Extent { end: doc.encounter().steps().len(), without: steps_shown_above, zoom };
                self.log.ui(ui, doc, extent, out)
            });
        });
    }
}

/// Draws the current tip, and returns whether tips are still wanted.
fn lesson_ui(ui: &mut Ui, doc: &Document) -> bool {
    let Some(text) = lesson::lesson(doc.encounter()) else { return false };
    let colours = palette(ui);
    let mut is_wanted = true;
    let frame = widgets::card_frame(ui).fill(colours.active_line()).inner_margin(egui::Margin::symmetric(14, 4));
    widgets::framed(ui, frame, |ui| {
        ui.spacing_mut().interact_size.y = 38.0;
        let words = |ui: &mut Ui, _: &mut bool| {
            ui.label(widgets::strong("Tip", theme::BODY).color(colours.accent));
            ui.add(egui::Label::new(RichText::new(text).size(theme::PROSE)).wrap());
        };
        widgets::left_and_right(ui, &mut is_wanted, words, |ui, is_wanted| {
            *is_wanted = !widgets::icon(ui, "×", "Stop the tips").clicked()
        });
    });
    is_wanted
}

fn header(
    ui: &mut Ui,
    FightData { doc, state, board, .. }: FightData<'_>,
    picks: &dice::PickedDice,
    out: &mut Commands,
) {
    let width = ui.available_width();
    let title = |ui: &mut Ui, _: &mut Commands| {
        // If a side's goal is to hold out, the heading also names the round that it must last until.
        let of_last_round = state.progress.goals().hold().map(|(_, round)| format!(" of {round}")).unwrap_or_default();
        ui.heading(phrases::round_title(state, state.progress.round) + &of_last_round);
        let progress = widgets::caption(ui, crate::report::headings::progress(doc.encounter(), &board.rows));
        if let Some(&first) = state.listed().first()
            && state.rules.risk().is_some()
        {
            progress.on_hover_ui(|ui| {
                ui.label(glossary::explain(state, first, Topic::Risk));
            });
        }
    };
    let has_room_for_quick_roll = width > 640.0;
    let buttons = |ui: &mut Ui, out: &mut Commands| {
        ui.spacing_mut().item_spacing.x = theme::GAP_S;
        widgets::menu(&widgets::menu_button(ui, "More".into()).accessible_name("More to do"), |ui| {
            let mut actions = MORE_MENU_ACTIONS.to_vec();
            if !has_room_for_quick_roll {
                actions.insert(0, Action::QuickRoll);
            }
            for action in actions.into_iter().filter(|action| action.applies(doc)) {
                out.on(&ui.button(action.label()), action);
            }
            if state.rules.fight().is_some() && !state.is_over() {
                goals::menu_ui(ui, state, out);
            }
            ui.menu_button("Sheets", |ui| widgets::scrolling(ui, |ui| sheets_ui(ui, doc, out)));
            if widgets::toggle(ui, Action::RollForFoes.label(), board.rolls_for_foes).is_some() {
                out.send(Action::RollForFoes);
            }
        });
        if board.rows.len() > 1 && !state.is_over() {
            let button = ui.add_enabled(Action::RollRound.applies(doc), egui::Button::new("Roll the rest"));
            let help =
                "Riposte rolls the rest of the round, and chooses for the foes. It stops at a choice of the players'.";
            out.on(&button.accessible_name(Action::RollRound.label()).on_hover_text(help), Action::RollRound);
        }
        if !state.is_over() {
            let waiting = if let Prompt::Roll(roll) = board.prompt { Some(roll) } else { None };
            let label = if waiting == Some(Roll::Toss) { "Toss for me" } else { "Roll for me" };
            let button = ui.add_enabled(waiting.is_some(), egui::Button::new(label));
            if let Some(roll) = waiting
                && button.on_hover_text("Riposte rolls the dice that are waiting.").clicked()
            {
                picks.roll_the_rest(state, roll, out);
            }
        }
        if has_room_for_quick_roll && Action::QuickRoll.applies(doc) {
            let help = "Any roll that is not an exchange: a skill, a contest, or the whole party at once.";
            out.on(&widgets::quiet(ui, "Quick roll").on_hover_text(help), Action::QuickRoll);
        }
    };
    widgets::left_and_right(ui, out, title, buttons);
}

fn sheets_ui(ui: &mut Ui, doc: &Document, out: &mut Commands) {
    let state = doc.state();
    for id in state.listed() {
        if ui.button(RichText::new(state.label(id)).color(palette(ui).of_member(state, id))).clicked() {
            out.open_sheet(id);
        }
    }
}
