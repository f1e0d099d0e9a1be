//! The dialog for correcting a past step. It shows what replaces the step, what that changes, and what must then be
//! asked.

use std::sync::Arc;

use egui::{RichText, Ui};

use super::{AppData, Dialog, body, confirm, confirm_or_enter};
use crate::dice::{self, Face};
use crate::encounter::correction::{Correction, Replay};
use crate::encounter::{Encounter, Input, Prompt, Roll, State, Step};
use crate::gui::command::{Command, Commands};
use crate::gui::theme::palette;
use crate::gui::widgets::{self, Line};
use crate::notation::Reader;
use crate::refusal::Result;
use crate::report::log::{self, Audience};
use crate::report::{board, phrases};
use crate::words::{capitalised, counted};

const CHANGES_SHOWN: usize = 40;

/// One step that comes out differently after the correction.
struct Difference {
    step: Option<usize>,
    was: String,
    /// The step's new description, or why the step no longer applies.
    now: Result<String>,
}

#[derive(Default)]
pub struct Correct {
    at: usize,
    /// The name of the amendment, if the dialog was opened to confirm one. Its replacement is then settled already.
    amendment: Option<String>,
    correction: Option<Correction>,
    outcome: Option<Result<(Vec<Difference>, Replay)>>,
    line: Line,
    answer: Line,
    faces: Vec<Option<Face>>,
    answer_faces: Vec<Option<Face>>,
}

impl Correct {
    pub fn step(at: usize) -> Self {
        Self { at, ..Self::default() }
    }

    pub fn amendment(label: String, correction: Correction) -> Self {
        Self { at: correction.at, amendment: Some(label), correction: Some(correction), ..Self::default() }
    }

    fn replace(&mut self, with: Option<Vec<Input>>) {
        self.correction = with.map(|with| Correction { at: self.at, with, ..Correction::default() });
        self.outcome = None;
    }

    /// Draws the controls for the step's replacement, and returns whether Enter was pressed.
    fn replacement_ui(&mut self, ui: &mut Ui, encounter: &Encounter) -> bool {
        let before = encounter.state_after(self.at);
        let old = &encounter.steps()[self.at];
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(32.0);
            if let Input::Dice { roll, faces, overrides } = &old.input {
                if self.faces.is_empty() {
                    self.faces = faces.iter().copied().map(Some).collect();
                }
                if let Some(faces) = dice_row(ui, "Corrected die", &before, *roll, &mut self.faces) {
                    self.replace(Some(vec![Input::Dice { roll: *roll, faces, overrides: *overrides }]));
                }
            } else if let Some(input) = old.input.is_answer().then(|| offer_buttons(ui, &before)).flatten() {
                self.replace(Some(vec![input]));
            }
            if ui.button("Strike it out").clicked() {
                self.replace(Some(Vec::new()));
            }
        });
        let typed = self.line.text.clone();
        let entered = self.line.focused_ui(ui, "The right entry", "or type what it should have been");
        if typed != self.line.text {
            let read =
                Reader::new(&mut dice::roller(None), &|_| Ok(None)).replacement(&self.line.text, encounter, self.at);
            self.line.error = read.as_ref().err().filter(|_| !self.line.text.is_empty()).map(|cause| cause.0.clone());
            self.faces = match read.as_deref() {
                Ok([Input::Dice { faces, .. }, ..]) => faces.iter().copied().map(Some).collect(),
                _ => Vec::new(),
            };
            self.replace(read.ok());
        }
        entered
    }

    /// Asks for whatever the corrected course of events needs, and returns the answer.
    fn question_ui(&mut self, ui: &mut Ui, state: &State) -> Vec<Input> {
        let mut answers = Vec::new();
        widgets::lit_card(ui, |ui| {
            let round = phrases::round_title(state, state.progress.round);
            ui.label(format!("{round} now needs something that was not played. {}", board::question(state)));
            ui.horizontal_wrapped(|ui| {
                answers.extend(offer_buttons(ui, state));
                if let Prompt::Roll(roll) = state.prompt() {
                    let faces = dice_row(ui, "Needed die", state, roll, &mut self.answer_faces);
                    answers.extend(faces.map(|faces| Input::dice(roll, faces)));
                }
            });
            if self.answer.focused_ui(ui, "The answer", "or type it, or roll") {
                let read = Reader::new(&mut dice::roller(None), &|_| Ok(None)).entry(&self.answer.text, state);
                let playable = |inputs: Vec<Input>| {
                    inputs.first().map_or(Ok(()), |first| state.play(first.clone()).map(drop)).map(|()| inputs)
                };
                let inputs = read.and_then(|order| order.inputs(state)).and_then(playable);
                answers.extend(self.answer.settle(inputs).unwrap_or_default());
            }
            self.answer.error_ui(ui);
        });
        answers
    }

    fn outcome_ui(
        &mut self,
        ui: &mut Ui,
        encounter: &Encounter,
        (differences, replay): &(Vec<Difference>, Replay),
        entered: bool,
        out: &mut Commands,
    ) -> Vec<Input> {
        body(ui, if replay.stopped_at.is_some() { 190.0 } else { 50.0 }, |ui| {
            differences_ui(ui, encounter, replay, differences)
        });
        let answers = replay.stopped_at.as_ref().map(|state| self.question_ui(ui, state)).unwrap_or_default();
        let kept = replay.origins.iter().flatten().filter(|&&origin| origin > self.at).count();
        let lost = encounter.steps().len() - self.at - 1 - kept;
        let label =
            if lost == 0 { "Change it".into() } else { format!("Change it, and drop {}", counted(lost, "later step")) };
        // While a question is open the GM more likely wants to answer it, so skipping it is not the main button.
        let is_taken = match replay.stopped_at {
            Some(_) => widgets::quiet(ui, &format!("Or leave it unanswered, and drop {}", counted(lost, "later step")))
                .clicked(),
            None => confirm_or_enter(ui, &label, None, entered),
        };
        if is_taken {
            ui.close();
            let name = self.amendment.clone().unwrap_or_else(|| format!("editing step {}", self.at + 1));
            out.send(Command::Correct(name, Box::new(replay.clone())));
        }
        answers
    }
}

fn offer_buttons(ui: &mut Ui, state: &State) -> Option<Input> {
    let clicked = |offer: &board::Offer| ui.button(offer.title).on_hover_text(&offer.outcome).clicked();
    board::offers(state).into_iter().filter(clicked).collect::<Vec<_>>().pop().map(|offer| offer.input)
}

/// Draws a box for each die of `roll`. Returns all the faces when one has changed and none is missing.
fn dice_row(ui: &mut Ui, name: &str, state: &State, roll: Roll, faces: &mut Vec<Option<Face>>) -> Option<Vec<Face>> {
    let hands = state.dice_for(roll)?;
    faces.resize(hands.len(), None);
    let mut changed = false;
    for (place, (hand, face)) in hands.iter().zip(faces.iter_mut()).enumerate() {
        ui.weak(hand.roller.map_or("against".into(), |id| state.label(id)));
        let picked = widgets::die_field(ui, &format!("{name} {}", place + 1), hand.die, *face);
        changed = changed || picked.is_some();
        *face = picked.or(*face);
    }
    faces.iter().copied().collect::<Option<_>>().filter(|_| changed)
}

fn words(state: &State, step: &Arc<Step>) -> String {
    log::tell(state, std::slice::from_ref(step), Audience::Gm).line(0..0, 0).text()
}

fn differences(encounter: &Encounter, replay: &Replay) -> Vec<Difference> {
    let old = |step: usize| words(encounter.state(), &encounter.steps()[step]);
    let replayed = replay.steps.iter().zip(&replay.origins).map(|(step, &origin)| Difference {
        step: origin,
        was: origin.map(old).unwrap_or_default(),
        now: Ok(words(&replay.state, step)),
    });
    let changed = replayed.filter(|difference| difference.now.as_ref() != Ok(&difference.was)).take(CHANGES_SHOWN);
    let dropped = replay.dropped.iter().map(|(step, cause)| Difference {
        step: Some(*step),
        was: old(*step),
        now: Err(cause.clone()),
    });
    let mut differences: Vec<Difference> = changed.collect();
    for dropped in dropped.take(CHANGES_SHOWN) {
        let place = differences.iter().position(|other| other.step > dropped.step).unwrap_or(differences.len());
        differences.insert(place, dropped);
    }
    differences
}

fn differences_ui(ui: &mut Ui, encounter: &Encounter, replay: &Replay, differences: &[Difference]) {
    if !replay.origins.contains(&Some(replay.keep)) {
        ui.label(format!("Step {} is struck out.", replay.keep + 1));
    }
    for Difference { step, was, now } in differences {
        let when = |step: usize| {
            format!("Step {}, {}", step + 1, phrases::round_title(encounter.state(), encounter.round_of(step)))
        };
        widgets::section(ui, &step.map_or("A new step".into(), when));
        if !was.is_empty() {
            ui.label(RichText::new(was).strikethrough().color(palette(ui).quiet));
        }
        match now {
            Ok(now) => ui.label(now),
            Err(cause) => widgets::error_label(ui, &format!("No longer applies: {cause}.")),
        };
    }
    if replay.stopped_at.is_none() {
        widgets::section(ui, "Then");
        let round = phrases::round_title(&replay.state, replay.state.progress.round);
        ui.label(format!("{round}. {}", board::question(&replay.state)));
    }
}

impl Dialog for Correct {
    fn title(&self, _: AppData<'_>) -> String {
        self.amendment
            .as_ref()
            .map_or(format!("Edit step {}", self.at + 1), |label| format!("{} changes later steps", capitalised(label)))
    }

    fn holds_work(&self) -> bool {
        self.correction.is_some()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let encounter = data.doc.encounter();
        let Some(old) = encounter.steps().get(self.at) else { return ui.close() };
        let entered = self.amendment.is_none() && {
            ui.label(words(encounter.state(), old));
            self.replacement_ui(ui, encounter)
        };
        let Some(correction) = &self.correction else {
            let obstacle = self.line.error.as_deref().unwrap_or("later dice are kept, and you see what changes first");
            confirm(ui, "Change it", Some(obstacle));
            return;
        };
        let worked = || encounter.replay(correction).map(|replay| (differences(encounter, &replay), replay));
        let outcome = self.outcome.take().unwrap_or_else(worked);
        let answers = match &outcome {
            Ok(worked) => self.outcome_ui(ui, encounter, worked, entered, out),
            Err(cause) => {
                confirm(ui, "Change it", Some(&cause.0));
                Vec::new()
            }
        };
        match &mut self.correction {
            Some(correction) if !answers.is_empty() => {
                correction.answers.extend(answers);
                self.answer_faces.clear();
            }
            _ => self.outcome = Some(outcome),
        }
    }
}
