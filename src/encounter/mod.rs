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
pub use entrant::{Copies, Entrant, even_group_sizes};
pub use input::{AbilityRef, Augment, Exit, Input, Lender, Roll, Ruling};
pub use journal::{EditLabel, Journal, Order, Revision, SetupEdit};
pub use moves::{Move, PointUse};
pub use numbers::FollowerRef;
pub use part::{FollowerStatus, Lasts, Modifier, Part, ShapePart};
pub use progress::{FightProgress, HealingRoll, Pending, Progress, ShapeProgress};
pub use prompt::{Prompt, RollDie};
pub use quick_rating::{RatingPart, follower_abilities};
pub use quick_roll::{QuickRoll, QuickRoller};
pub use setup::{FoesPlay, PartyRecord, Setup, SetupPlace, usual_side_name};
pub use state::{Change, Member, State};
pub use unspent::Unspent;

use crate::limits;
use crate::refusal::Result;
pub use crate::rules::event::{Event, Outcome};
use crate::rules::goals::GoalMet;

/// One input, the events that came of it, and the change that it made to the state. Opening a file applies `after` and
/// runs no rule, so a saved fight always shows what happened when it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub input: Input,
    pub events: Vec<Event>,
    pub after: Change,
    /// Whether this step was entered together with the step before, and so is undone with it.
    pub joined: bool,
    /// When the step was played. Steps have a time only if they were played in the window.
    pub played_at: Option<Timestamp>,
}

/// The number of steps between snapshots of the state. The snapshots make any other state quick to rebuild.
const SNAPSHOT_INTERVAL: usize = 64;

/// A set-up, the steps played from it, and the state that they have led to. It is cheap to clone, because everything
/// large in it is shared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encounter {
    setup: Arc<Setup>,
    steps: Vec<Arc<Step>>,
    /// The state before step 0, before step `SNAPSHOT_INTERVAL`, and so on.
    snapshots: Vec<Arc<State>>,
    state: State,
}

impl Default for Encounter {
    fn default() -> Self {
        let setup = Setup::default();
        Self::starting_from(State::opening(&setup), Arc::new(setup))
    }
}

impl Encounter {
    pub fn new(setup: Setup) -> Result<Self> {
        setup.check()?;
        Ok(Self::starting_from(State::opening(&setup), Arc::new(setup)))
    }

    /// A new encounter from a set-up that has been played before. The GM's recap of the earlier playing is dropped.
    pub fn again(setup: Setup) -> Result<Self> {
        Self::new(Setup { recap: String::new(), ..setup })
    }

    /// An encounter with a stored opening state and no steps yet. Its stored steps are added with
    /// [`Encounter::restore`].
    pub fn resume(setup: Setup, opening: &Change) -> Result<Self> {
        setup.check()?;
        let mut state = State::bare(&setup);
        state.apply(opening);
        require!(opening.sheets.is_empty() && opening.rules.is_none(), "an opening changes no sheet and no rule");
        state.check(opening)?;
        Ok(Self::starting_from(state, Arc::new(setup)))
    }

    fn starting_from(opening: State, setup: Arc<Setup>) -> Self {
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
        let expected_cast_size = self.state.cast.len() + step.input.newcomers();
        let step = Arc::new(step);
        self.append(step.clone());
        require!(self.state.cast.len() == expected_cast_size, "it was played with a cast of another size");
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
        let mut state = State::clone(&self.snapshots[steps / SNAPSHOT_INTERVAL]);
        for step in &self.steps[steps - steps % SNAPSHOT_INTERVAL..steps] {
            state.apply(&step.after);
        }
        state
    }

    /// The state to use when putting step `index` into words. It has the cast as they are now, but the rules that were
    /// in force at that step.
    pub fn state_for_describing(&self, index: usize) -> Cow<'_, State> {
        let index = index.min(self.steps.len());
        let changed = self.steps[index - index % SNAPSHOT_INTERVAL..index]
            .iter()
            .rev()
            .find_map(|step| step.after.rules.as_ref());
        match changed.unwrap_or(&self.snapshots[index / SNAPSHOT_INTERVAL].rules) {
            rules if *rules == self.state.rules => Cow::Borrowed(&self.state),
            rules => Cow::Owned(State { rules: rules.clone(), ..self.state.clone() }),
        }
    }

    /// The round in which step `index` was played.
    pub fn round_of(&self, index: usize) -> u32 {
        index.checked_sub(1).map_or(self.snapshots[0].progress.round, |before| self.steps[before].after.progress.round)
    }

    /// How many rounds the encounter has taken. If it ended in a round before any die was rolled, that round does not
    /// count, unless it completed a hold.
    pub fn rounds_played(&self) -> u32 {
        if !self.has_begun() {
            return 0;
        }
        let was_won_by_holding = matches!(self.state.progress.decided_by(), Some(GoalMet::Held { .. }));
        if was_won_by_holding || !self.state.is_over() {
            return self.state.progress.round;
        }
        let last_answer = self.steps.iter().rposition(|step| step.input.is_answer());
        self.round_of(last_answer.unwrap_or(0))
    }

    /// Whether step `index` finishes what the step before it began. For example, a winner's choice finishes an
    /// exchange.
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
    pub fn for_display(setup: Setup, opening: State, steps: impl IntoIterator<Item = Step>) -> Self {
        let mut encounter = Self::starting_from(opening, Arc::new(setup));
        for step in steps {
            encounter.append(Arc::new(step));
        }
        encounter
    }

    /// How many of the steps that a cache has `seen`, from the first, are still in this encounter. A correction
    /// allocates the changed step and every later step afresh, so it is enough to find the last pointer that matches.
    pub fn shared_steps(&self, seen: &[Arc<Step>]) -> usize {
        let common = seen.len().min(self.steps.len());
        (0..common).rfind(|&index| Arc::ptr_eq(&seen[index], &self.steps[index])).map_or(0, |index| index + 1)
    }

    fn append(&mut self, step: Arc<Step>) {
        self.state.apply(&step.after);
        self.steps.push(step);
        if self.steps.len().is_multiple_of(SNAPSHOT_INTERVAL) {
            self.snapshots.push(Arc::new(self.state.clone()));
        }
    }

    /// Replaces the steps from index `keep` onwards with `tail`, and returns the steps that were replaced.
    fn splice(&mut self, keep: usize, tail: Vec<Arc<Step>>) -> Vec<Arc<Step>> {
        if keep < self.steps.len() {
            self.state = self.state_after(keep);
            self.snapshots.truncate(keep / SNAPSHOT_INTERVAL + 1);
        }
        let old = self.steps.split_off(keep);
        for step in tail {
            self.append(step);
        }
        old
    }

    /// Replaces the set-up. Once play has begun, the caller must not change the cast, the rules or the goals, and only
    /// the sides and the players' side are copied into the states.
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
