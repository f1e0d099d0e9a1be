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
mod goals;
mod just_now;
pub mod race;
mod rows;
mod tiles;

use egui::{RichText, Ui};

use self::board::{Board, FightData};
pub use self::entry::Entry;
use super::action::Action;
use super::app_data::AppData;
use super::command::{Command, Commands};
use super::document::Document;
use super::log::LogView;
use super::odds_worker::OddsWorker;
use super::plot::{Placement, PlotView};
use super::theme::{self, palette};
use super::widgets;
use crate::report::card::Topic;
use crate::report::{glossary, lesson, phrases};
use crate::rules::Shape;

/// The log takes the room that the cards leave. If that is less than this, it is reached by scrolling.
const LEAST_LOG: f32 = 70.0;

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
    pub rolls_for_foes: bool,
}

impl FightView {
    fn refresh<'a>(board: &'a mut Option<Board>, doc: &Document, rolls_for_foes: bool) -> &'a Board {
        board.take_if(|board| (board.revision, board.rolls_for_foes) != (doc.revision(), rolls_for_foes));
        board.get_or_insert_with(|| Board::of(doc, rolls_for_foes))
    }

    pub fn side_ui(&mut self, ui: &mut Ui, doc: &Document, worker: Option<&OddsWorker>, out: &mut Commands) {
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
        if let Some((steps, _)) = self.plot.ui(ui, &source, placement).filter(|(_, response)| response.double_clicked())
        {
            out.send(Command::Scrub(steps));
        }
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        app @ AppData { doc, .. }: AppData<'_>,
        worker: Option<&OddsWorker>,
        out: &mut Commands,
    ) {
        let board = Self::refresh(&mut self.board, doc, self.rolls_for_foes);
        let data = FightData { doc, state: doc.state(), board, worker };
        if let Some(cause) = &board.not_ready {
            return super::not_ready_ui(ui, cause, out);
        }
        self.picks.follow(doc.revision(), self.rolls_for_foes);
        let is_new = self.rows.follow(doc.revision());
        widgets::footer("entry").show(ui, |ui| self.entry.ui(ui, data, out));
        header(ui, data, &self.picks, out);
        goals::standings_ui(ui, data, out);
        goals::plan_ui(ui, data, out);
        self.is_teaching = self.is_teaching && lesson_ui(ui, doc);
        // Room is kept for a row of choices, so that the cards do not change size when one comes.
        let room = ui.available_height() - theme::DOCK - aside::height(data);
        if board.last.is_some() {
            widgets::footer("just now").show(ui, |ui| {
                ui.add_space(theme::GAP_S);
                just_now::ui(ui, data, &mut self.picks, out)
            });
        }
        let bottom = ui.available_rect_before_wrap().height();
        widgets::scroll_area("contest").show(ui, |ui| {
            let top = ui.cursor().top();
            ending::ui(ui, app, out);
            match data.state.rules.shape() {
                Shape::Fight(_) if data.state.is_over() => return self.rows.survivors_ui(ui, data, out),
                Shape::Fight(_) if board.is_duel => self.rows.duel_ui(ui, data, &mut self.picks, out),
                Shape::Fight(_) => self.rows.ui(ui, data, room, is_new, &mut self.picks, out),
                Shape::Challenge(challenge) => challenge::ui(ui, data, challenge, &mut self.picks, out),
                Shape::Race(rules) => race::ui(ui, data, rules, &mut self.picks, out),
                Shape::Coins(rules) => coins::ui(ui, data, rules, &mut self.picks, out),
            }
            if let Some(unspent) = &board.unspent {
                goals::unspent_ui(ui, unspent, out);
            }
            aside::ui(ui, data, &mut self.rows, out);
            let left = (bottom - (ui.cursor().top() - top) - theme::GAP_L).max(LEAST_LOG);
            ui.allocate_ui(egui::vec2(ui.available_width(), left), |ui| {
                self.log.ui(ui, doc, doc.encounter().steps().len(), out)
            });
        });
    }
}

/// Draws the current tip, and returns whether tips are still wanted.
fn lesson_ui(ui: &mut Ui, doc: &Document) -> bool {
    let (Some(text), colours, mut is_wanted) = (lesson::lesson(doc.encounter()), palette(ui), true) else {
        return false;
    };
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
    data @ FightData { doc, state, board, .. }: FightData<'_>,
    picks: &dice::PickedDice,
    out: &mut Commands,
) {
    let width = ui.available_width();
    let title = |ui: &mut Ui, _: &mut Commands| {
        let last = state.progress.goals().hold().map(|(_, round)| format!(" of {round}")).unwrap_or_default();
        ui.heading(phrases::round_title(state, state.progress.round) + &last);
        let progress = widgets::caption(ui, crate::report::headings::progress(doc.encounter(), &board.rows));
        if let Some(&first) = state.listed().first().filter(|_| state.rules.risk().is_some()) {
            progress.on_hover_ui(|ui| drop(ui.label(glossary::explain(state, first, Topic::Risk))));
        }
    };
    let buttons = |ui: &mut Ui, out: &mut Commands| {
        ui.spacing_mut().item_spacing.x = theme::GAP_XS;
        widgets::menu(&widgets::quiet_menu_button(ui, "More".into()).accessible_name("More to do"), |ui| {
            let actions = [
                Action::RollRound,
                Action::Pair,
                Action::Reinforce,
                Action::QuickRoll,
                Action::Note,
                Action::Waive,
                Action::RuleOptions,
                Action::NextScene,
                Action::End,
            ];
            for action in actions.into_iter().filter(|action| action.applies(doc)) {
                out.on(&ui.button(action.label()), action);
            }
            if state.rules.fight().is_some() && !state.is_over() {
                goals::menu_ui(ui, state, out);
            }
            if widgets::toggle(ui, Action::RollForFoes.label(), board.rolls_for_foes).is_some() {
                out.send(Action::RollForFoes);
            }
        });
        widgets::menu(&widgets::quiet_menu_button(ui, "Cast".into()).accessible_name("The whole cast"), |ui| {
            for id in state.listed() {
                if ui.button(RichText::new(state.label(id)).color(palette(ui).of_member(state, id))).clicked() {
                    out.open_sheet(id);
                }
            }
        });
        if width > 640.0 && Action::QuickRoll.applies(doc) {
            out.on(&widgets::quiet(ui, "Quick roll"), Action::QuickRoll);
        }
        if matches!(state.rules.shape(), Shape::Race(_) | Shape::Coins(_)) {
            challenge::roll_ui(ui, data, picks, out);
        }
        if board.rows.len() > 1 && !state.is_over() {
            let label = if width > 900.0 { Action::RollRound.label() } else { "Roll the rest" };
            let button = ui
                .add_enabled(Action::RollRound.applies(doc), egui::Button::new(label))
                .accessible_name(Action::RollRound.label());
            out.on(
                &button.on_hover_text("Riposte rolls, and chooses for the foes. It stops at a choice of the players'."),
                Action::RollRound,
            );
        }
        goals::rout_ui(ui, data, out);
    };
    widgets::left_and_right(ui, out, title, buttons);
}
