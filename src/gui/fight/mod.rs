//! The Fight view: the contest in the middle, the entry line under it, plots and log beside it.

pub mod actions;
pub mod beside;
pub mod card;
mod choice;
pub mod coins;
pub mod course;
mod dice;
mod entry;
pub mod race;
mod rows;

use egui::{RichText, Ui};

pub use self::beside::Beside;
pub use self::entry::Entry;
use super::action::{Action, View};
use super::command::Out;
use super::desk::Desk;
use super::seer::Seer;
use super::theme::{self, palette};
use super::widgets;
use crate::encounter::melee::{Field, Melee};
use crate::encounter::{Input, Prompt, Revision, State};
use crate::report::board::{self, Offer, Row};
use crate::report::{card as cards, log};
use crate::rules::System;
use crate::rules::fighter::{Fighter, Id, Presence};

/// What the encounter offers now, worked out once for each revision.
pub struct Board {
    revision: Revision,
    pub prompt: Prompt,
    pub rows: Vec<Row>,
    pub offers: Vec<Offer>,
    pub question: String,
    offstage: Vec<(Id, String)>,
    /// Those who are out for good.
    gone: Vec<String>,
    regenerating: String,
    unready: Option<String>,
    fight: Option<(Field, Vec<Fighter>)>,
}

impl Board {
    fn of(desk: &Desk) -> Self {
        let (encounter, state) = (desk.encounter(), desk.state());
        let rows = board::rows(encounter, encounter.steps().len(), state);
        let (gone, offstage): (Vec<_>, _) =
            board::offstage(state, &rows).into_iter().partition(|(id, _)| state.presence(*id) == Presence::Finished);
        Self {
            revision: desk.revision(),
            prompt: state.prompt(),
            offers: board::offers(state),
            question: board::question(state),
            regenerating: crate::report::headings::regenerating(state),
            offstage,
            gone: gone.into_iter().map(|(id, _)| state.label(id)).collect(),
            unready: if encounter.has_begun() { None } else { encounter.setup().ready().err().map(|cause| cause.0) },
            rows,
            fight: state.field().map(|field| (field.clone(), state.melee(&field).fighters)),
        }
    }

    /// The fighters' numbers, for making cards from.
    fn melee(&self) -> Option<Melee<'_>> {
        let (field, fighters) = self.fight.as_ref()?;
        Some(Melee { field, fighters: fighters.clone(), round: 0, pending: None, outcome: None })
    }
}

/// What every part of the view reads.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub desk: &'a Desk,
    pub state: &'a State,
    pub board: &'a Board,
    /// `None` while win chances are switched off.
    pub seer: Option<&'a Seer>,
}

#[derive(Default)]
pub struct FightView {
    board: Option<Board>,
    rows: rows::Rows,
    picks: dice::Picks,
    pub entry: Entry,
    pub beside: Beside,
}

impl FightView {
    fn refresh<'a>(board: &'a mut Option<Board>, desk: &Desk) -> &'a Board {
        board.take_if(|board| board.revision != desk.revision());
        board.get_or_insert_with(|| Board::of(desk))
    }

    pub fn beside_ui(&mut self, ui: &mut Ui, desk: &Desk, seer: Option<&Seer>, out: &mut Out) {
        let scene = Scene { desk, state: desk.state(), board: Self::refresh(&mut self.board, desk), seer };
        self.beside.ui(ui, scene, out);
    }

    pub fn ui(&mut self, ui: &mut Ui, desk: &Desk, seer: Option<&Seer>, out: &mut Out) {
        let scene = Scene { desk, state: desk.state(), board: Self::refresh(&mut self.board, desk), seer };
        if let Some(cause) = &scene.board.unready {
            return super::unready_ui(ui, cause, out);
        }
        self.picks.follow(desk.revision());
        let bottom = egui::Panel::bottom("entry").frame(egui::Frame::NONE).show_separator_line(false).resizable(false);
        bottom.show(ui, |ui| self.entry.ui(ui, scene, out));
        header(ui, scene, out);
        let height = ui.available_height();
        egui::ScrollArea::vertical().id_salt("contest").auto_shrink(false).show(ui, |ui| {
            ending(ui, scene, out);
            match scene.state.rules.system() {
                System::Fight(_) => self.rows.ui(ui, scene, height, &mut self.picks, out),
                System::Challenge(challenge) => course::ui(ui, scene, challenge, &mut self.picks, out),
                System::Race(rules) => race::ui(ui, scene, rules, &mut self.picks, out),
                System::Coins(rules) => coins::ui(ui, scene, rules, &mut self.picks, out),
            }
            offstage(ui, scene, out);
        });
    }
}

fn header(ui: &mut Ui, Scene { desk, state, board, .. }: Scene<'_>, out: &mut Out) {
    let roomy = ui.available_width() > 700.0;
    let title = |ui: &mut Ui, _: &mut Out| {
        ui.heading(log::round_title(state, state.clock.round));
        widgets::aside(ui, crate::report::headings::progress(desk.encounter(), &board.rows));
    };
    let buttons = |ui: &mut Ui, out: &mut Out| {
        ui.spacing_mut().item_spacing.x = 0.0;
        widgets::menu(&widgets::opener(ui, "More".into(), false).accessible_name("More to do"), |ui| {
            let actions = [
                Action::Reinforce,
                Action::QuickRoll,
                Action::Note,
                Action::Waive,
                Action::RuleOptions,
                Action::NextScene,
                Action::End,
            ];
            for action in actions.into_iter().filter(|action| action.applies(desk)) {
                out.on(&ui.button(action.label()), action);
            }
        });
        widgets::menu(&widgets::opener(ui, "Cast".into(), false).accessible_name("The whole cast"), |ui| {
            for id in state.listed() {
                if ui.button(RichText::new(state.label(id)).color(palette(ui).of_member(state, id))).clicked() {
                    out.open_sheet(id);
                }
            }
        });
        if roomy && Action::QuickRoll.applies(desk) {
            out.on(&widgets::quiet(ui, "Quick roll"), Action::QuickRoll);
        }
        if roomy {
            out.on(&widgets::quiet(ui, "+ Reinforcements"), Action::Reinforce);
        }
    };
    widgets::ends(ui, out, title, buttons);
}

fn ending(ui: &mut Ui, Scene { desk, state, board, .. }: Scene<'_>, out: &mut Out) {
    let Prompt::Over(outcome) = board.prompt else { return };
    widgets::lit_card(ui, |ui| {
        ui.label(widgets::strong(log::ending(state, outcome), theme::TITLE).color(palette(ui).accent));
        ui.horizontal_wrapped(|ui| {
            out.on(&widgets::primary(ui, "Review it"), Action::Show(View::Review));
            if state.may_play_on() {
                out.on(
                    &ui.button("Play on")
                        .on_hover_text("Go on, so that the fallen may regenerate and the late may arrive."),
                    Input::PlayOn,
                );
            }
            let rescue = Input::Shortfall { in_banes: true };
            if state.play(rescue.clone()).is_ok() {
                out.on(&ui.button("Sell the missing boons for banes"), rescue);
            }
            for action in [Action::CarryBack, Action::NextScene] {
                out.on(&ui.button(action.label()), action);
            }
            if ui.button("Note a lasting effect…").clicked() {
                out.dialog(super::dialogs::Phrase::effect(desk.state().listed().first().copied().unwrap_or_default()));
            }
        });
    });
    ui.add_space(2.0);
}

/// Those in no row, each a button for what can still be done with them.
fn offstage(ui: &mut Ui, scene: Scene<'_>, out: &mut Out) {
    const SHOWN: usize = 12;
    let (state, offstage) = (scene.state, &scene.board.offstage);
    if state.rules.fight().is_some_and(|_| state.is_over()) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 0.0);
        ui.spacing_mut().button_padding.x = 6.0;
        for (id, reason) in offstage.iter().take(SHOWN) {
            let mut text = egui::text::LayoutJob::default();
            let format = |colour| egui::TextFormat::simple(theme::regular(theme::SMALL), colour);
            text.append(&cards::title(state, *id), 0.0, format(palette(ui).of_member(state, *id)));
            text.append(&format!(" {reason}"), 0.0, format(palette(ui).quiet));
            widgets::menu(&ui.add(egui::Button::new(text).frame_when_inactive(false)), |ui| {
                actions::menu_ui(ui, scene.desk, *id, out)
            });
        }
        let gone = match &scene.board.gone[..] {
            [] => String::new(),
            few if few.len() <= 4 => format!("Out for good: {}", few.join(", ")),
            many => format!("{} are out for good", many.len()),
        };
        for text in [&scene.board.regenerating, &gone].into_iter().filter(|text| !text.is_empty()) {
            ui.add_space(6.0);
            ui.add(egui::Label::new(RichText::new(text).small().weak()).extend());
            ui.add_space(6.0);
        }
        if offstage.len() > SHOWN {
            widgets::aside(ui, format!("and {} more, under Cast", offstage.len() - SHOWN));
        }
    });
}
