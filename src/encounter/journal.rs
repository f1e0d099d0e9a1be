//! An encounter being worked on, with undo and redo. Every change to one passes through here.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::correction::{Amendment, Correction, Replay};
use super::{Encounter, Input, Prompt, Setup, State, Step, Timestamp};
use crate::limits;
use crate::refusal::Result;
use crate::rules::exchange::Choice;

/// What the GM asks for with one typed line or one gesture in the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Play(Vec<Input>),
    /// Before play begins, these inputs change the cast or the rules in the set-up. Once it has begun, they are played
    /// as steps.
    Arrange(Vec<Input>),
    /// Plays the dice and then, if they give a winner a choice, makes this choice.
    DiceThen(Input, Choice),
    Amend(Amendment),
    Correct(Correction),
    Undo,
    Redo,
}

impl From<Input> for Order {
    fn from(input: Input) -> Self {
        Self::Play(vec![input])
    }
}

impl Order {
    /// The inputs that this order stands for in `state`. There are none for an undo, a redo or a change to a past step.
    pub fn inputs(self, state: &State) -> Result<Vec<Input>> {
        Ok(match self {
            Self::Play(inputs) => inputs,
            Self::Arrange(inputs) => inputs.into_iter().filter(|input| !state.has_already(input)).collect(),
            Self::DiceThen(dice, choice) => {
                let (_, after_dice) = state.play(dice.clone())?;
                match after_dice.prompt() {
                    Prompt::Choice(win) => vec![dice, Input::Choose(win.winner, choice)],
                    _ => vec![dice],
                }
            }
            Self::Amend(_) | Self::Correct(_) | Self::Undo | Self::Redo => Vec::new(),
        })
    }
}

/// The set-up or the steps that an edit puts in place.
#[derive(Debug)]
enum Swap {
    Setup(SetupEdit),
    /// Replaces the steps from `keep` on with `tail`. `setup` is the set-up that the steps were played from.
    Steps {
        setup: Arc<Setup>,
        keep: usize,
        tail: Vec<Arc<Step>>,
    },
}

/// One change that the GM made to the set-up.
#[derive(Clone, Debug)]
pub struct SetupEdit {
    pub from: Arc<Setup>,
    pub to: Arc<Setup>,
}

/// An entry on the undo or the redo stack.
#[derive(Debug)]
struct Edit {
    /// The edit's name for undo. It is `None` for steps that were simply played, since the steps describe themselves.
    label: Option<String>,
    swap: Swap,
    /// The revision that the journal has once this edit is made.
    revision: Revision,
}

/// Identifies one version of one encounter. Undo restores the earlier revision along with the earlier version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Revision {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What undo or redo would do.
#[derive(Clone, Copy, Debug)]
pub enum EditLabel<'a> {
    Named(&'a str),
    /// The steps that were entered together. There is always at least one.
    Played(&'a [Arc<Step>]),
}

/// An encounter with its undo and redo stacks.
#[derive(Debug)]
pub struct Journal {
    encounter: Encounter,
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    revision: Revision,
    /// The changes made to the set-up before play, including those by undo and redo, that `take_setup_edits` has not
    /// yet collected.
    setup_edits: Vec<SetupEdit>,
    /// Gives the time for each step that is played. Without a clock, steps have no time.
    clock: Option<fn() -> Timestamp>,
}

impl Journal {
    pub fn new(encounter: Encounter) -> Self {
        Self {
            encounter,
            undo: Vec::new(),
            redo: Vec::new(),
            revision: Revision::fresh(),
            setup_edits: Vec::new(),
            clock: None,
        }
    }

    /// A journal that notes when each step is played.
    pub fn with_clock(encounter: Encounter, clock: fn() -> Timestamp) -> Self {
        Self { clock: Some(clock), ..Self::new(encounter) }
    }

    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    pub fn state(&self) -> &State {
        self.encounter.state()
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Carries out an order as one step of undo. A correction that would need more dice or choices is refused. If a
    /// correction drops later steps, returns a message for each that says why.
    pub fn apply(&mut self, order: Order) -> Result<Vec<String>> {
        let Some((label, correction)) = self.correction_for(&order)? else {
            match order {
                Order::Undo => self.undo()?,
                Order::Redo => self.redo()?,
                Order::Arrange(inputs) if !self.encounter.has_begun() => self.arrange(inputs)?,
                order => self.play(order.inputs(self.state())?)?,
            }
            return Ok(Vec::new());
        };
        let replay = self.encounter.replay(&correction)?;
        if let Some(state) = &replay.stopped_at {
            refuse!(
                "that changes what was played since: {}. Undo back to it, or correct it in the window",
                state.awaited()
            );
        }
        let dropped = replay
            .dropped
            .iter()
            .map(|(index, cause)| format!("step {} no longer applies: {cause}", index + 1))
            .collect();
        self.correct(label, replay)?;
        Ok(dropped)
    }

    /// If an order changes a past step, the correction that carries it out and its label for undo.
    pub fn correction_for(&self, order: &Order) -> Result<Option<(String, Correction)>> {
        Ok(match order {
            Order::Amend(amendment) => Some((amendment.label(self.state()), self.encounter.amend(amendment)?)),
            Order::Correct(correction) => Some((format!("correcting step {}", correction.at + 1), correction.clone())),
            _ => None,
        })
    }

    /// Applies the inputs to the set-up or, if any of them can only be played as a step, plays them all.
    fn arrange(&mut self, inputs: Vec<Input>) -> Result<()> {
        let mut arranged = Setup::clone(self.encounter.setup());
        let labels: Option<Vec<String>> = inputs.iter().map(|input| arranged.arrange(input, self.state())).collect();
        match labels {
            Some(labels) => self.prepare(labels.into_iter().next().unwrap_or_default(), |setup| *setup = arranged),
            None => self.play(inputs),
        }
    }

    fn play(&mut self, inputs: Vec<Input>) -> Result<()> {
        if !self.encounter.has_begun() {
            self.encounter.setup().ready()?;
        }
        let mut tail = Vec::new();
        let mut latest = None;
        for input in inputs {
            let (step, after) = latest.as_ref().unwrap_or(self.state()).play(input)?;
            tail.push(Arc::new(Step { joined: !tail.is_empty(), played_at: self.clock.map(|now| now()), ..step }));
            latest = Some(after);
        }
        if tail.is_empty() { Ok(()) } else { self.commit(None, self.steps_from(self.encounter.steps().len(), tail)) }
    }

    /// Puts a replay of this encounter in place. If the replay stopped short, the steps after that point are dropped. A
    /// step that is played again keeps its time, and a new step takes the time of the step before it.
    pub fn correct(&mut self, label: String, replay: Replay) -> Result<()> {
        let time_of = |step: usize| self.encounter.steps().get(step)?.played_at;
        let mut played_at = time_of(replay.keep);
        let mut tail = Vec::new();
        for (step, origin) in replay.steps.into_iter().zip(replay.origins) {
            played_at = origin.map_or(played_at, time_of);
            tail.push(Arc::new(Step { played_at, ..Arc::unwrap_or_clone(step) }));
        }
        self.commit(Some(label), self.steps_from(replay.keep, tail))
    }

    /// Changes the set-up as one step of undo, unless `change` leaves it as it was.
    pub fn prepare(&mut self, label: impl Into<String>, change: impl FnOnce(&mut Setup)) -> Result<()> {
        let old = self.encounter.setup();
        let mut setup = Setup::clone(old);
        change(&mut setup);
        setup.check()?;
        let is_allowed_during_play = setup.cast == old.cast
            && setup.rules == old.rules
            && setup.goals == old.goals
            && setup.sides.len() >= old.sides.len();
        require!(
            is_allowed_during_play || !self.encounter.has_begun(),
            "play has begun, so the prepared cast and rules stay as they were"
        );
        if self.encounter.has_begun() {
            setup.playable()?;
        }
        if setup == **old {
            return Ok(());
        }
        self.commit(Some(label.into()), Swap::Setup(SetupEdit { from: old.clone(), to: Arc::new(setup) }))
    }

    /// Replaces the set-up of an encounter that has not begun, because something outside it has changed. This neither
    /// adds a step of undo nor loses one: a fight that was undone to its start can still be redone as it was played.
    pub fn refresh(&mut self, setup: Setup) -> Result<()> {
        if !self.encounter.has_begun() && setup != **self.encounter.setup() {
            setup.check()?;
            self.encounter.replace_setup(Arc::new(setup));
            self.revision = Revision::fresh();
        }
        Ok(())
    }

    /// The changes that were made to the set-up before play, since this was last called.
    pub fn take_setup_edits(&mut self) -> Vec<SetupEdit> {
        std::mem::take(&mut self.setup_edits)
    }

    /// The swap that replaces the steps from index `keep` onwards with `tail`.
    fn steps_from(&self, keep: usize, tail: Vec<Arc<Step>>) -> Swap {
        Swap::Steps { setup: self.encounter.setup().clone(), keep, tail }
    }

    /// Makes a new edit, which can then be undone. Anything that could have been redone is forgotten.
    fn commit(&mut self, label: Option<String>, swap: Swap) -> Result<()> {
        if let Swap::Steps { keep, tail, .. } = &swap {
            limits::at_most("steps in an encounter", keep + tail.len(), limits::STEPS)?;
        }
        let reverse = self.make(Edit { label, swap, revision: Revision::fresh() });
        self.undo.push(reverse);
        self.redo.clear();
        Ok(())
    }

    /// Makes an edit, and returns the edit that takes it back.
    fn make(&mut self, edit: Edit) -> Edit {
        let (Swap::Setup(SetupEdit { from: expected, .. }) | Swap::Steps { setup: expected, .. }) = &edit.swap;
        // `refresh` may have replaced the set-up since this edit was recorded. If so, the edit's own set-up is put
        // back.
        let was_refreshed = !self.encounter.has_begun() && !Arc::ptr_eq(expected, self.encounter.setup());
        if was_refreshed {
            self.encounter.replace_setup(expected.clone());
            self.revision = Revision::fresh();
        }
        let swap = match edit.swap {
            Swap::Setup(made) => {
                self.encounter.replace_setup(made.to.clone());
                if !self.encounter.has_begun() {
                    self.setup_edits.push(made.clone());
                }
                Swap::Setup(SetupEdit { from: made.to, to: made.from })
            }
            Swap::Steps { setup, keep, tail } => Swap::Steps { setup, keep, tail: self.encounter.splice(keep, tail) },
        };
        Edit { label: edit.label, swap, revision: std::mem::replace(&mut self.revision, edit.revision) }
    }

    /// The index of the first of the steps that were last entered together. Undo can take these back even in a file
    /// that has just been opened.
    fn last_entry(&self) -> Option<usize> {
        if !self.encounter.has_begun() {
            return None;
        }
        Some(self.encounter.steps().iter().rposition(|step| !step.joined).unwrap_or(0))
    }

    fn undo(&mut self) -> Result<()> {
        let edit = match self.undo.pop() {
            Some(edit) => edit,
            None => {
                // Steps that were read from a file are not on the undo stack, so an edit is made up to remove them.
                let keep = self.last_entry().ok_or_else(|| refusal!("there is nothing to undo"))?;
                Edit { label: None, swap: self.steps_from(keep, Vec::new()), revision: Revision::fresh() }
            }
        };
        let reverse = self.make(edit);
        self.redo.push(reverse);
        Ok(())
    }

    fn redo(&mut self) -> Result<()> {
        let edit = self.redo.pop().ok_or_else(|| refusal!("there is nothing to redo"))?;
        let reverse = self.make(edit);
        self.undo.push(reverse);
        Ok(())
    }

    /// What undo would take back, if anything.
    pub fn undoable(&self) -> Option<EditLabel<'_>> {
        match self.undo.last().and_then(|edit| edit.label.as_deref()) {
            Some(label) => Some(EditLabel::Named(label)),
            None => self.last_entry().map(|index| EditLabel::Played(&self.encounter.steps()[index..])),
        }
    }

    /// The revision that redo would bring back.
    pub fn revision_after_redo(&self) -> Option<Revision> {
        self.redo.last().map(|edit| edit.revision)
    }

    /// What redo would bring back, if anything.
    pub fn redoable(&self) -> Option<EditLabel<'_>> {
        match self.redo.last()? {
            Edit { label: Some(label), .. } => Some(EditLabel::Named(label)),
            Edit { swap: Swap::Steps { tail, .. }, .. } if !tail.is_empty() => Some(EditLabel::Played(tail)),
            Edit { .. } => None,
        }
    }
}
