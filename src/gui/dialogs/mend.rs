//! Correcting a past step: what replaces it, what that changes, and what it leaves to be asked.

use std::sync::Arc;

use egui::{RichText, Ui};

use super::{Dialog, Room, body, confirm};
use crate::dice::{self, Face};
use crate::encounter::correction::{Correction, Rework};
use crate::encounter::{Encounter, Input, Prompt, Roll, State, Step};
use crate::gui::command::{Command, Out};
use crate::gui::theme::palette;
use crate::gui::widgets::{self, Line};
use crate::notation::Reader;
use crate::refusal::Result;
use crate::report::board;
use crate::report::log::{self, Audience};
use crate::words::{capitalised, counted};

const CHANGES_SHOWN: usize = 40;

/// One step that comes out otherwise.
struct Difference {
    step: Option<usize>,
    was: String,
    /// The new words, or why it no longer applies.
    now: Result<String>,
}

#[derive(Default)]
pub struct Mend {
    at: usize,
    /// The name of an amendment that came here to be confirmed. Its replacement is settled already.
    amendment: Option<String>,
    correction: Option<Correction>,
    outcome: Option<Result<(Rework, Vec<Difference>)>>,
    line: Line,
    answer: Line,
    faces: Vec<Option<Face>>,
    answer_faces: Vec<Option<Face>>,
}

impl Mend {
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

    /// Gives whether Enter was pressed.
    fn replacement_ui(&mut self, ui: &mut Ui, encounter: &Encounter) -> bool {
        let (before, old) = (encounter.state_after(self.at), &encounter.steps()[self.at]);
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(32.0);
            if let Input::Dice { roll, faces, twist } = &old.input {
                if self.faces.is_empty() {
                    self.faces = faces.iter().copied().map(Some).collect();
                }
                if let Some(faces) = dice_row(ui, "Corrected die", &before, *roll, &mut self.faces) {
                    self.replace(Some(vec![Input::Dice { roll: *roll, faces, twist: *twist }]));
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
            let read = Reader { roller: &mut dice::roller(None), roster: &|_| Ok(None) }.replacement(
                &self.line.text,
                encounter,
                self.at,
            );
            self.line.error = read.as_ref().err().filter(|_| !self.line.text.is_empty()).map(|cause| cause.0.clone());
            self.replace(read.ok());
        }
        entered
    }

    /// Asks for what the new course of events needs. Gives the answer.
    fn question_ui(&mut self, ui: &mut Ui, state: &State) -> Vec<Input> {
        let mut answers = Vec::new();
        widgets::lit_card(ui, |ui| {
            ui.label(format!(
                "{} now needs something that was not played. {}",
                log::round_title(state, state.clock.round),
                board::question(state)
            ));
            ui.horizontal_wrapped(|ui| {
                answers.extend(offer_buttons(ui, state));
                if let Prompt::Roll(roll) = state.prompt() {
                    answers.extend(
                        dice_row(ui, "Needed die", state, roll, &mut self.answer_faces)
                            .map(|faces| Input::dice(roll, faces)),
                    );
                }
            });
            if self.answer.focused_ui(ui, "The answer", "or type it, or roll") {
                let read =
                    Reader { roller: &mut dice::roller(None), roster: &|_| Ok(None) }.entry(&self.answer.text, state);
                let playable = |inputs: Vec<Input>| {
                    inputs.first().map_or(Ok(()), |first| state.play(first.clone()).map(drop)).map(|()| inputs)
                };
                answers.extend(
                    self.answer
                        .settle(read.and_then(|order| order.inputs(state)).and_then(playable))
                        .unwrap_or_default(),
                );
            }
            self.answer.error_ui(ui);
        });
        answers
    }

    fn outcome_ui(
        &mut self,
        ui: &mut Ui,
        encounter: &Encounter,
        (rework, differences): &(Rework, Vec<Difference>),
        entered: bool,
        out: &mut Out,
    ) -> Vec<Input> {
        body(ui, if rework.stopped_at.is_some() { 190.0 } else { 50.0 }, |ui| {
            differences_ui(ui, encounter, rework, differences)
        });
        let answers = rework.stopped_at.as_ref().map(|state| self.question_ui(ui, state)).unwrap_or_default();
        let lost = encounter.steps().len()
            - self.at
            - 1
            - rework.origins.iter().flatten().filter(|&&origin| origin > self.at).count();
        let label = if lost == 0 {
            "Correct it".into()
        } else {
            format!("Correct it, and drop {}", counted(lost, "later step"))
        };
        // With a question open, answering it is the likelier wish, so the way past it is not the dialog's own button.
        let is_taken = match rework.stopped_at {
            Some(_) => widgets::quiet(ui, &format!("Or leave it unanswered, and drop {}", counted(lost, "later step")))
                .clicked(),
            None => confirm(ui, &label, None, entered),
        };
        if is_taken {
            ui.close();
            let name = self.amendment.clone().unwrap_or_else(|| format!("correcting step {}", self.at + 1));
            out.send(Command::Correct(name, Box::new(rework.clone())));
        }
        answers
    }
}

fn offer_buttons(ui: &mut Ui, state: &State) -> Option<Input> {
    let clicked = |offer: &board::Offer| ui.button(offer.title).on_hover_text(&offer.outcome).clicked();
    board::offers(state).into_iter().filter(clicked).collect::<Vec<_>>().pop().map(|offer| offer.input)
}

/// A box for each die of `roll`. Gives them all, when one is changed and none is missing.
fn dice_row(ui: &mut Ui, name: &str, state: &State, roll: Roll, faces: &mut Vec<Option<Face>>) -> Option<Vec<Face>> {
    let hands = state.hands(roll)?;
    faces.resize(hands.len(), None);
    let mut changed = false;
    for (place, (hand, face)) in hands.iter().zip(faces.iter_mut()).enumerate() {
        ui.weak(hand.roller.map_or("against".into(), |id| state.label(id)));
        let picked = widgets::die_field(ui, &format!("{name} {}", place + 1), hand.die, *face);
        (changed, *face) = (changed || picked.is_some(), picked.or(*face));
    }
    faces.iter().copied().collect::<Option<_>>().filter(|_| changed)
}

fn words(state: &State, step: &Arc<Step>) -> String {
    log::tell(state, std::slice::from_ref(step), Audience::Gm).line(0..0, 0).text()
}

fn differences(encounter: &Encounter, rework: &Rework) -> Vec<Difference> {
    let old = |step: usize| words(encounter.state(), &encounter.steps()[step]);
    let replayed = rework.steps.iter().zip(&rework.origins).map(|(step, &origin)| Difference {
        step: origin,
        was: origin.map(old).unwrap_or_default(),
        now: Ok(words(&rework.state, step)),
    });
    let changed = replayed.filter(|difference| difference.now.as_ref() != Ok(&difference.was)).take(CHANGES_SHOWN);
    let dropped = rework.dropped.iter().map(|(step, cause)| Difference {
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

fn differences_ui(ui: &mut Ui, encounter: &Encounter, rework: &Rework, differences: &[Difference]) {
    if !rework.origins.contains(&Some(rework.keep)) {
        ui.label(format!("Step {} is struck out.", rework.keep + 1));
    }
    for Difference { step, was, now } in differences {
        let when = |step: usize| {
            format!("Step {}, {}", step + 1, log::round_title(encounter.state(), encounter.round_of(step)))
        };
        widgets::section(ui, &step.map_or("A new step".into(), when));
        if !was.is_empty() {
            ui.label(RichText::new(was).strikethrough().color(palette(ui).quiet));
        }
        match now {
            Ok(now) => ui.label(now),
            Err(cause) => widgets::complaint(ui, &format!("No longer applies: {cause}.")),
        };
    }
    if rework.stopped_at.is_none() {
        widgets::section(ui, "Then");
        ui.label(format!(
            "{}. {}",
            log::round_title(&rework.state, rework.state.clock.round),
            board::question(&rework.state)
        ));
    }
}

impl Dialog for Mend {
    fn title(&self, _: Room<'_>) -> String {
        self.amendment.as_ref().map_or(format!("Correct step {}", self.at + 1), |label| {
            format!("{} changes later steps", capitalised(label))
        })
    }

    fn holds_work(&self) -> bool {
        self.correction.is_some()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, ui: &mut Ui, room: Room<'_>, out: &mut Out) {
        let encounter = room.desk.encounter();
        let Some(old) = encounter.steps().get(self.at) else { return ui.close() };
        let entered = self.amendment.is_none() && {
            ui.label(words(encounter.state(), old));
            self.replacement_ui(ui, encounter)
        };
        let Some(correction) = &self.correction else {
            confirm(
                ui,
                "Correct it",
                Some(self.line.error.as_deref().unwrap_or("later dice are kept, and you see what changes first")),
                false,
            );
            return;
        };
        let worked = || {
            encounter
                .rework(correction)
                .map(|rework| (differences(encounter, &rework), rework))
                .map(|(differences, rework)| (rework, differences))
        };
        let outcome = self.outcome.take().unwrap_or_else(worked);
        let answers = match &outcome {
            Ok(worked) => self.outcome_ui(ui, encounter, worked, entered, out),
            Err(cause) => {
                confirm(ui, "Correct it", Some(&cause.0), false);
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
