//! The dialog for correcting a past step. The GM gives a replacement for the step, and the later steps are replayed
//! after it. The dialog shows which of them come out differently, and asks for any dice or choices that the replay
//! lacks.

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
    /// The index of the step before the correction, or `None` for a step that the correction adds.
    step: Option<usize>,
    /// The step's old description.
    was: String,
    /// The step's new description, or why the step no longer applies.
    now: Result<String>,
}

#[derive(Default)]
pub struct Correct {
    /// The index of the step that is being corrected.
    at: usize,
    /// The name of the amendment, if the dialog was opened to confirm one. An amendment is a ready-made correction,
    /// such as spending a point on the last roll, so the GM is not asked for a replacement.
    amendment: Option<String>,
    correction: Option<Correction>,
    /// The cached result of replaying the encounter with `correction`.
    outcome: Option<Result<(Vec<Difference>, Replay)>>,
    /// The replacement, if it is typed.
    line: Line,
    /// The typed answer to whatever the replay stopped for.
    answer: Line,
    /// The faces in the replacement's dice boxes.
    faces: Vec<Option<Face>>,
    /// The faces in the answer's dice boxes.
    answer_faces: Vec<Option<Face>>,
}

impl Correct {
    pub fn step(at: usize) -> Self {
        Self { at, ..Self::default() }
    }

    pub fn amendment(label: String, correction: Correction) -> Self {
        Self { at: correction.at, amendment: Some(label), correction: Some(correction), ..Self::default() }
    }

    /// Sets the inputs that replace the step. An empty list strikes the step out, and `None` means that there is no
    /// valid replacement yet.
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
            } else if old.input.is_answer()
                && let Some(input) = offer_buttons(ui, &before)
            {
                self.replace(Some(vec![input]));
            }
            if ui.button("Strike it out").clicked() {
                self.replace(Some(Vec::new()));
            }
        });
        let previous_text = self.line.text.clone();
        let entered = self.line.focused_ui(ui, "The right entry", "or type what it should have been");
        if previous_text != self.line.text {
            let read =
                Reader::new(&mut dice::roller(None), &|_| Ok(None)).replacement(&self.line.text, encounter, self.at);
            self.line.error = match &read {
                Err(cause) if !self.line.text.is_empty() => Some(cause.0.clone()),
                _ => None,
            };
            self.faces = match read.as_deref() {
                Ok([Input::Dice { faces, .. }, ..]) => faces.iter().copied().map(Some).collect(),
                _ => Vec::new(),
            };
            self.replace(read.ok());
        }
        entered
    }

    /// Asks for the dice or the choice that the replay stopped for in `state`. Returns the inputs that answer it, which
    /// are none until the GM has answered.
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
                let playable = |inputs: Vec<Input>| -> Result<Vec<Input>> {
                    if let Some(first) = inputs.first() {
                        state.play(first.clone())?;
                    }
                    Ok(inputs)
                };
                let inputs = read.and_then(|order| order.inputs(state)).and_then(playable);
                answers.extend(self.answer.settle(inputs).unwrap_or_default());
            }
            self.answer.error_ui(ui);
        });
        answers
    }

    /// Draws what the correction changes, any question that it raises, and the button that applies it. Returns the
    /// inputs with which the GM has just answered the question.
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
        let is_confirmed = match replay.stopped_at {
            Some(_) => widgets::quiet(ui, &format!("Or leave it unanswered, and drop {}", counted(lost, "later step")))
                .clicked(),
            None => confirm_or_enter(ui, &label, None, entered),
        };
        if is_confirmed {
            ui.close();
            let name = self.amendment.clone().unwrap_or_else(|| format!("editing step {}", self.at + 1));
            out.send(Command::Correct(name, Box::new(replay.clone())));
        }
        answers
    }
}

/// Draws a button for each answer to the choice that is waiting in `state`, and returns the input of the one clicked.
fn offer_buttons(ui: &mut Ui, state: &State) -> Option<Input> {
    let mut clicked = None;
    for offer in board::offers(state) {
        if ui.button(offer.title).on_hover_text(&offer.outcome).clicked() {
            clicked = Some(offer.input);
        }
    }
    clicked
}

/// Draws a box for each die of `roll`. Returns all the faces when one has changed and none is missing.
fn dice_row(ui: &mut Ui, name: &str, state: &State, roll: Roll, faces: &mut Vec<Option<Face>>) -> Option<Vec<Face>> {
    let roll_dice = state.dice_for(roll)?;
    faces.resize(roll_dice.len(), None);
    let mut changed = false;
    for (place, (roll_die, face)) in roll_dice.iter().zip(faces.iter_mut()).enumerate() {
        ui.weak(roll_die.roller.map_or("against".into(), |id| state.label(id)));
        let picked = widgets::die_field(ui, &format!("{name} {}", place + 1), roll_die.die, *face);
        changed = changed || picked.is_some();
        *face = picked.or(*face);
    }
    if changed { faces.iter().copied().collect() } else { None }
}

fn describe_step(state: &State, step: &Arc<Step>) -> String {
    log::tell(state, std::slice::from_ref(step), Audience::Gm).line(0..0, 0).text()
}

/// Lists the steps that the replay changes, adds or drops, in the order of play.
fn differences(encounter: &Encounter, replay: &Replay) -> Vec<Difference> {
    let old = |step: usize| describe_step(encounter.state(), &encounter.steps()[step]);
    let replayed = replay.steps.iter().zip(&replay.origins).map(|(step, &origin)| Difference {
        step: origin,
        was: origin.map(old).unwrap_or_default(),
        now: Ok(describe_step(&replay.state, step)),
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
        let mut entered = false;
        if self.amendment.is_none() {
            ui.label(describe_step(encounter.state(), old));
            entered = self.replacement_ui(ui, encounter);
        }
        let Some(correction) = &self.correction else {
            let obstacle = self.line.error.as_deref().unwrap_or("later dice are kept, and you see what changes first");
            confirm(ui, "Change it", Some(obstacle));
            return;
        };
        let replayed = || encounter.replay(correction).map(|replay| (differences(encounter, &replay), replay));
        let outcome = self.outcome.take().unwrap_or_else(replayed);
        let answers = match &outcome {
            Ok(replayed) => self.outcome_ui(ui, encounter, replayed, entered, out),
            Err(cause) => {
                confirm(ui, "Change it", Some(&cause.0));
                Vec::new()
            }
        };
        // A new answer makes the outcome stale, so the outcome is put back in the cache only if there is no new answer.
        match &mut self.correction {
            Some(correction) if !answers.is_empty() => {
                correction.answers.extend(answers);
                self.answer_faces.clear();
            }
            _ => self.outcome = Some(outcome),
        }
    }
}
