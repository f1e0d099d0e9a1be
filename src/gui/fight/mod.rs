//! The Fight view: the contest in the middle, the entry line under it, plots and log beside it.

pub mod actions;
pub mod card;
pub mod challenge;
mod choice;
pub mod coins;
mod dice;
mod entry;
pub mod race;
mod rows;
mod side_panel;

use egui::{RichText, Ui};

pub use self::entry::Entry;
pub use self::side_panel::SidePanel;
use super::action::{Action, View};
use super::command::Commands;
use super::document::Document;
use super::odds_worker::OddsWorker;
use super::theme::{self, palette};
use super::widgets;
use crate::encounter::melee::{Melee, MeleeSetup};
use crate::encounter::{Input, Prompt, Revision, State};
use crate::report::board::{self, Offer, Row};
use crate::report::{card as cards, phrases};
use crate::rules::Shape;
use crate::rules::fighter::{Fighter, Id, Presence};

/// What the encounter offers now, worked out once for each revision.
pub struct Board {
    revision: Revision,
    pub prompt: Prompt,
    pub rows: Vec<Row>,
    pub offers: Vec<Offer>,
    pub question: String,
    outside_the_rows: Vec<(Id, String)>,
    /// Those who are out for good.
    gone: Vec<String>,
    regenerating: String,
    not_ready: Option<String>,
    fight: Option<(MeleeSetup, Vec<Fighter>)>,
}

impl Board {
    fn of(doc: &Document) -> Self {
        let (encounter, state) = (doc.encounter(), doc.state());
        let rows = board::rows(encounter, encounter.steps().len(), state);
        let (gone, outside_the_rows): (Vec<_>, _) = board::outside_the_rows(state, &rows)
            .into_iter()
            .partition(|(id, _)| state.presence(*id) == Presence::Finished);
        Self {
            revision: doc.revision(),
            prompt: state.prompt(),
            offers: board::offers(state),
            question: board::question(state),
            regenerating: crate::report::headings::regenerating(state),
            outside_the_rows,
            gone: gone.into_iter().map(|(id, _)| state.label(id)).collect(),
            not_ready: doc.not_ready(),
            rows,
            fight: state.melee_setup().map(|setup| (setup.clone(), state.melee(&setup).fighters)),
        }
    }

    /// The fighters' numbers, for making cards from.
    fn melee(&self) -> Option<Melee<'_>> {
        let (setup, fighters) = self.fight.as_ref()?;
        Some(Melee { setup, fighters: fighters.clone(), round: 0, pending: None, outcome: None })
    }
}

/// What every part of the view reads.
#[derive(Clone, Copy)]
pub struct FightData<'a> {
    pub doc: &'a Document,
    pub state: &'a State,
    pub board: &'a Board,
    /// `None` while win chances are switched off.
    pub worker: Option<&'a OddsWorker>,
}

#[derive(Default)]
pub struct FightView {
    board: Option<Board>,
    rows: rows::Rows,
    picks: dice::PickedDice,
    pub entry: Entry,
    pub side_panel: SidePanel,
}

impl FightView {
    fn refresh<'a>(board: &'a mut Option<Board>, doc: &Document) -> &'a Board {
        board.take_if(|board| board.revision != doc.revision());
        board.get_or_insert_with(|| Board::of(doc))
    }

    pub fn side_ui(&mut self, ui: &mut Ui, doc: &Document, worker: Option<&OddsWorker>, out: &mut Commands) {
        let data = FightData { doc, state: doc.state(), board: Self::refresh(&mut self.board, doc), worker };
        self.side_panel.ui(ui, data, out);
    }

    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, worker: Option<&OddsWorker>, out: &mut Commands) {
        let data = FightData { doc, state: doc.state(), board: Self::refresh(&mut self.board, doc), worker };
        if let Some(cause) = &data.board.not_ready {
            return super::not_ready_ui(ui, cause, out);
        }
        self.picks.follow(doc.revision());
        widgets::footer("entry").show(ui, |ui| self.entry.ui(ui, data, out));
        header(ui, data, out);
        let height = ui.available_height();
        widgets::scroll_area("contest").show(ui, |ui| {
            ending(ui, data, out);
            match data.state.rules.shape() {
                Shape::Fight(_) => self.rows.ui(ui, data, height, &mut self.picks, out),
                Shape::Challenge(challenge) => challenge::ui(ui, data, challenge, &mut self.picks, out),
                Shape::Race(rules) => race::ui(ui, data, rules, &mut self.picks, out),
                Shape::Coins(rules) => coins::ui(ui, data, rules, &mut self.picks, out),
            }
            outside_the_rows(ui, data, out);
        });
    }
}

fn header(ui: &mut Ui, FightData { doc, state, board, .. }: FightData<'_>, out: &mut Commands) {
    let roomy = ui.available_width() > 700.0;
    let title = |ui: &mut Ui, _: &mut Commands| {
        ui.heading(phrases::round_title(state, state.progress.round));
        widgets::caption(ui, crate::report::headings::progress(doc.encounter(), &board.rows));
    };
    let buttons = |ui: &mut Ui, out: &mut Commands| {
        ui.spacing_mut().item_spacing.x = 0.0;
        widgets::menu(&widgets::menu_button(ui, "More".into(), false).accessible_name("More to do"), |ui| {
            let actions = [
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
        });
        widgets::menu(&widgets::menu_button(ui, "Cast".into(), false).accessible_name("The whole cast"), |ui| {
            for id in state.listed() {
                if ui.button(RichText::new(state.label(id)).color(palette(ui).of_member(state, id))).clicked() {
                    out.open_sheet(id);
                }
            }
        });
        if roomy && Action::QuickRoll.applies(doc) {
            out.on(&widgets::quiet(ui, "Quick roll"), Action::QuickRoll);
        }
        if roomy {
            out.on(&widgets::quiet(ui, "+ Reinforcements"), Action::Reinforce);
        }
    };
    widgets::left_and_right(ui, out, title, buttons);
}

fn ending(ui: &mut Ui, FightData { doc, state, board, .. }: FightData<'_>, out: &mut Commands) {
    let Prompt::Over(outcome) = board.prompt else { return };
    widgets::lit_card(ui, |ui| {
        ui.label(widgets::strong(phrases::ending(state, outcome), theme::TITLE).color(palette(ui).accent));
        ui.horizontal_wrapped(|ui| {
            out.on(&widgets::primary(ui, "Review it"), Action::Show(View::Review));
            if state.may_play_on() {
                let help = "Go on, so that the fallen may regenerate and the late may arrive.";
                out.on(&ui.button("Play on").on_hover_text(help), Input::PlayOn);
            }
            let rescue = Input::Shortfall { in_banes: true };
            if state.play(rescue.clone()).is_ok() {
                out.on(&ui.button("Sell the missing boons for banes"), rescue);
            }
            for action in [Action::CarryBack, Action::NextScene] {
                out.on(&ui.button(action.label()), action);
            }
            if ui.button("Note a lasting effect…").clicked() {
                out.dialog(super::dialogs::Phrase::effect(doc.state().listed().first().copied().unwrap_or_default()));
            }
        });
    });
    ui.add_space(theme::GAP_XS);
}

/// Those in no row, each a button for what can still be done with them.
fn outside_the_rows(ui: &mut Ui, data: FightData<'_>, out: &mut Commands) {
    const SHOWN: usize = 12;
    let (state, outside_the_rows) = (data.state, &data.board.outside_the_rows);
    if state.rules.fight().is_some_and(|_| state.is_over()) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        ui.spacing_mut().button_padding.x = theme::GAP_M;
        for (id, reason) in outside_the_rows.iter().take(SHOWN) {
            let mut text = egui::text::LayoutJob::default();
            let format = |colour| egui::TextFormat::simple(theme::regular(theme::SMALL), colour);
            text.append(&cards::title(state, *id), 0.0, format(palette(ui).of_member(state, *id)));
            text.append(&format!(" {reason}"), 0.0, format(palette(ui).quiet));
            widgets::menu(&ui.add(egui::Button::new(text).frame_when_inactive(false)), |ui| {
                actions::menu_ui(ui, data.doc, *id, out)
            });
        }
        let gone = match &data.board.gone[..] {
            [] => String::new(),
            few if few.len() <= 4 => format!("Out for good: {}", few.join(", ")),
            many => format!("{} are out for good", many.len()),
        };
        for text in [&data.board.regenerating, &gone].into_iter().filter(|text| !text.is_empty()) {
            ui.add_space(theme::GAP_M);
            ui.add(egui::Label::new(RichText::new(text).small().weak()).extend());
            ui.add_space(theme::GAP_M);
        }
        if outside_the_rows.len() > SHOWN {
            widgets::caption(ui, format!("and {} more, under Cast", outside_the_rows.len() - SHOWN));
        }
    });
}
