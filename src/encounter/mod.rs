//! An encounter: the prepared set-up, and the steps played from it.

mod aftermath;
mod arrange;
mod autoplay;
mod clock;
pub mod correction;
mod entrant;
mod input;
mod journal;
pub mod melee;
mod moves;
mod numbers;
mod part;
mod play;
mod progress;
mod prompt;
mod quick_rating;
mod quick_roll;
mod roles;
mod scene;
pub mod schedule;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod unspent;

use std::borrow::Cow;
use std::sync::Arc;

pub use clock::Timestamp;
pub use entrant::{Copies, Entrant, deal};
pub use input::{AbilityRef, Augment, Exit, Input, Lender, Roll, Ruling};
pub use journal::{EditLabel, Journal, Order, Revision, SetupEdit};
pub use moves::Move;
pub use numbers::FollowerRef;
pub use part::{FollowerStatus, Lasts, Modifier, Part, ShapePart};
pub use progress::{FightProgress, HealingRoll, Pending, Progress, ShapeProgress};
pub use prompt::{Prompt, RollDie};
pub use quick_rating::{RatingPart, follower_abilities};
pub use quick_roll::{QuickRoll, QuickRoller};
pub use setup::{FoesPlay, PartyRoll, Setup, SetupPlace, usual_side_name};
pub use state::{Change, Member, State};
pub use unspent::Unspent;

use crate::limits;
use crate::refusal::Result;
pub use crate::rules::event::{Event, Outcome};
use crate::rules::goals::GoalMet;

/// One input, what came of it, and the state that it left. Opening a file applies `after` and runs no rule, so a saved
/// fight always shows what happened when it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub input: Input,
    pub events: Vec<Event>,
    pub after: Change,
    /// Whether this step was entered together with the step before, and so is undone with it.
    pub joined: bool,
    /// When the step was played. Only the window notes that.
    pub played_at: Option<Timestamp>,
}

/// A snapshot of the state is kept after every this many steps, so that any other state is quick to rebuild.
const STRIDE: usize = 64;

/// Cheap to clone: everything large in it is shared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encounter {
    setup: Arc<Setup>,
    steps: Vec<Arc<Step>>,
    /// The state before step 0, before step `STRIDE`, and so on.
    snapshots: Vec<Arc<State>>,
    state: State,
}

impl Default for Encounter {
    fn default() -> Self {
        let setup = Setup::default();
        Self::at(State::opening(&setup), Arc::new(setup))
    }
}

impl Encounter {
    pub fn new(setup: Setup) -> Result<Self> {
        setup.check()?;
        Ok(Self::at(State::opening(&setup), Arc::new(setup)))
    }

    /// A new playing of a set-up that has been played before. The GM's recap of that playing is left behind.
    pub fn again(setup: Setup) -> Result<Self> {
        Self::new(Setup { recap: String::new(), ..setup })
    }

    /// An encounter whose opening was stored, ready for [`Encounter::restore`].
    pub fn resume(setup: Setup, opening: &Change) -> Result<Self> {
        setup.check()?;
        let mut state = State::bare(&setup);
        state.apply(opening);
        require!(opening.sheets.is_empty() && opening.rules.is_none(), "an opening changes no sheet and no rule");
        state.check(opening)?;
        Ok(Self::at(state, Arc::new(setup)))
    }

    fn at(opening: State, setup: Arc<Setup>) -> Self {
        Self { setup, steps: Vec::new(), snapshots: vec![Arc::new(opening.clone())], state: opening }
    }

    /// Checks and appends a stored step. After a refusal the encounter must be thrown away.
    pub fn restore(&mut self, step: Step) -> Result<()> {
        limits::at_most("steps", self.steps.len() + 1, limits::STEPS)?;
        require!(
            step.input.names().into_iter().all(|id| self.state.has(id)),
            "it names someone who is not in the cast"
        );
        require!(
            step.after.rules.as_ref().is_none_or(|rules| rules.preset() == self.state.rules.preset()),
            "it changes the preset"
        );
        require!(step.after.progress.round >= self.state.progress.round, "it goes back to an earlier round");
        let cast = self.state.cast.len() + step.input.newcomers();
        let step = Arc::new(step);
        self.append(step.clone());
        require!(self.state.cast.len() == cast, "it was played with a cast of another size");
        require!(
            step.events.iter().flat_map(Event::names).all(|id| self.state.has(id)),
            "it tells of someone who is not in the cast"
        );
        self.state.check(&step.after)
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// The set-up for a fresh run from the start, under the rules as they now stand.
    pub fn setup_with_present_rules(&self) -> Setup {
        let mut setup = Setup::clone(&self.setup);
        if setup.rules != self.state.rules {
            setup.set_rules((*self.state.rules).clone());
        }
        setup
    }

    pub fn steps(&self) -> &[Arc<Step>] {
        &self.steps
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn has_begun(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The opening state of the prepared cast, as the rules first placed them.
    pub fn opening(&self) -> Change {
        let state = &self.snapshots[0];
        let parts = state.ids().zip(&state.cast).map(|(id, member)| (id, member.part.clone())).collect();
        Change { progress: state.progress.clone(), parts, sheets: Vec::new(), rules: None }
    }

    /// The state after the first `steps` steps.
    pub fn state_after(&self, steps: usize) -> State {
        let steps = steps.min(self.steps.len());
        let mut state = State::clone(&self.snapshots[steps / STRIDE]);
        self.steps[steps - steps % STRIDE..steps].iter().for_each(|step| state.apply(&step.after));
        state
    }

    /// The cast as they now are, under the rules that step `index` was played by.
    pub fn state_to_tell(&self, index: usize) -> Cow<'_, State> {
        let index = index.min(self.steps.len());
        let changed = self.steps[index - index % STRIDE..index].iter().rev().find_map(|step| step.after.rules.as_ref());
        match changed.unwrap_or(&self.snapshots[index / STRIDE].rules) {
            rules if *rules == self.state.rules => Cow::Borrowed(&self.state),
            rules => Cow::Owned(State { rules: rules.clone(), ..self.state.clone() }),
        }
    }

    /// The round in which step `index` was played.
    pub fn round_of(&self, index: usize) -> u32 {
        index.checked_sub(1).map_or(self.snapshots[0].progress.round, |before| self.steps[before].after.progress.round)
    }

    /// How many rounds it has taken. A round does not count if the encounter ended before any die was rolled in it.
    pub fn rounds_played(&self) -> u32 {
        match self.steps.iter().rposition(|step| step.input.is_answer()) {
            _ if !self.has_begun() => 0,
            _ if let Some(GoalMet::Held { .. }) = self.state.progress.decided_by() => self.state.progress.round,
            last if self.state.is_over() => self.round_of(last.unwrap_or(0)),
            _ => self.state.progress.round,
        }
    }

    /// Whether step `index` finishes what the step before it began, as a choice does a roll.
    pub fn continues(&self, index: usize) -> bool {
        let steps = &self.steps;
        let left_open = |step: &Step| {
            step.after.progress.pending().is_some()
                || step.after.progress.augment_roll().is_some()
                || step.after.progress.stages().short > 0
        };
        index > 0 && steps.get(index).is_some_and(|step| step.input.is_answer()) && left_open(&steps[index - 1])
    }

    /// A copy that stops after the first `steps` steps.
    pub fn cut(&self, steps: usize) -> Self {
        let mut copy = self.clone();
        copy.splice(steps.min(self.steps.len()), Vec::new());
        copy
    }

    /// Builds an encounter that is only for display, from changed copies of another's set-up, opening and steps.
    /// Nothing in it is checked.
    pub fn retold(setup: Setup, opening: State, steps: impl IntoIterator<Item = Step>) -> Self {
        let mut encounter = Self::at(opening, Arc::new(setup));
        steps.into_iter().for_each(|step| encounter.append(Arc::new(step)));
        encounter
    }

    /// How many of the steps that a cache has `seen` are still this encounter's. A replayed step is always a new
    /// one, as is every step after it, so only the end needs looking at.
    pub fn shared_steps(&self, seen: &[Arc<Step>]) -> usize {
        let common = seen.len().min(self.steps.len());
        (0..common).rfind(|&index| Arc::ptr_eq(&seen[index], &self.steps[index])).map_or(0, |index| index + 1)
    }

    fn append(&mut self, step: Arc<Step>) {
        self.state.apply(&step.after);
        self.steps.push(step);
        if self.steps.len().is_multiple_of(STRIDE) {
            self.snapshots.push(Arc::new(self.state.clone()));
        }
    }

    /// Replaces the steps from `keep` on, and gives back those that were there.
    fn splice(&mut self, keep: usize, tail: Vec<Arc<Step>>) -> Vec<Arc<Step>> {
        if keep < self.steps.len() {
            self.state = self.state_after(keep);
            self.snapshots.truncate(keep / STRIDE + 1);
        }
        let old = self.steps.split_off(keep);
        tail.into_iter().for_each(|step| self.append(step));
        old
    }

    /// Replaces the set-up. Once play has begun, only its title, its notes, the sides' names and which is the players' may differ.
    fn replace_setup(&mut self, setup: Arc<Setup>) {
        if self.has_begun() {
            for state in self.snapshots.iter_mut().map(Arc::make_mut).chain([&mut self.state]) {
                state.sides = setup.sides.as_slice().into();
                state.players = setup.players;
            }
        } else {
            self.state = State::opening(&setup);
            self.snapshots = vec![Arc::new(self.state.clone())];
        }
        self.setup = setup;
    }
}
