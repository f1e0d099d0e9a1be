//! Every character's gauges over the encounter, kept up to date a step at a time.
//!
//! The plot's horizontal axis is measured in rounds, so that round 3 runs from 2 to 3. Every step has a place of its
//! own inside its round, fixed when it is played, so that playing on never moves what has been drawn.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::gauges::Gauge;
use super::marks::{self, Mark};
use super::systems;
use crate::encounter::melee::Melee;
use crate::encounter::{Encounter, Event, Setup, State, Step};
use crate::rules::fighter::{Id, Presence};

/// A gauge's value, which holds until the next sample. The value is `None` where the gauge means nothing for the
/// character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// How many steps had been played when the sample was taken.
    pub steps: u32,
    pub value: Option<f32>,
}

/// Where one step is on the round axis.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    x: f64,
    /// How many steps of this round so far were neither dice nor a choice.
    extras: u32,
    /// How many more rolls and choices the round may take after this step.
    to_come: u32,
}

#[derive(Default)]
/// The set-up and the steps that have been followed so far, kept in order to notice an undo or a correction.
pub struct Timeline {
    setup: Option<Arc<Setup>>,
    steps: Vec<Arc<Step>>,
    /// The place of each moment, indexed by the count of steps played, from 0.
    places: Vec<Place>,
    /// The samples, indexed by id and then by gauge. A sample is kept only where the value changes.
    samples: Vec<[Vec<Sample>; Gauge::ALL.len()]>,
    marks: Vec<Mark>,
    /// Each side's coins at the start of a coin contest.
    starting_coins: [i16; 2],
    end: f64,
}

impl Timeline {
    pub fn of(encounter: &Encounter) -> Self {
        let mut timeline = Self::default();
        timeline.follow(encounter);
        timeline
    }

    /// Catches up with the encounter, working only on the steps that are new to it.
    pub fn follow(&mut self, encounter: &Encounter) {
        let same_start = self.setup.as_ref().is_some_and(|setup| Arc::ptr_eq(setup, encounter.setup()));
        let shared = encounter.shared_steps(&self.steps);
        if (shared == 0 && !same_start) || self.places.is_empty() {
            let opening = encounter.state_after(0);
            *self = Self { starting_coins: opening.progress.coins().coins, ..Self::default() };
            self.sample(&opening, opening.ids().collect(), Place::default());
        }
        self.setup = Some(encounter.setup().clone());
        if shared < self.steps.len() {
            self.steps.truncate(shared);
            self.places.truncate(shared + 1);
            self.marks.truncate(self.marks.partition_point(|mark| mark.steps <= shared));
            for samples in self.samples.iter_mut().flatten() {
                samples.truncate(samples.partition_point(|sample| sample.steps as usize <= shared));
            }
        }
        let mut state = encounter.state_after(shared);
        for step in &encounter.steps()[shared..] {
            self.add_step(&mut state, step);
        }
        // The latest values run on, half way to where the next step will be.
        let round = f64::from(state.progress.round);
        let from = self.x(self.steps.len()).max(round - 1.0);
        let is_answer = true;
        let next = self.next_place(state.progress.round, is_answer).x;
        self.end = if state.is_over() { round } else { from.midpoint(next) };
    }

    /// The place for the next step. What is left of the round is shared among the steps that the round may still take.
    /// A step that is not an answer (dice or a choice) is an extra. Each extra takes less room than the one before, so
    /// there is room for any number.
    fn next_place(&self, round: u32, is_answer: bool) -> Place {
        let last = self.places[self.steps.len()];
        let round = f64::from(round);
        let (from, extras) = if last.x > round - 1.0 { (last.x, last.extras) } else { (round - 1.0, 0) };
        let extras = extras + u32::from(!is_answer);
        Place { x: from + (round - from) / f64::from(last.to_come.max(1) + extras + 1), extras, to_come: 0 }
    }

    /// Applies a step to `state`, and records the step's place, samples and marks.
    fn add_step(&mut self, state: &mut State, step: &Arc<Step>) {
        let round = state.progress.round;
        let cast = state.cast.len();
        let mut place = self.next_place(round, step.input.is_answer());
        // A step that brings in arrivals for the next round is moved close to that round's start, where their lines
        // begin.
        let mut next_round = step.events.iter().skip_while(|event| !matches!(event, Event::RoundBegins(_)));
        if next_round.any(|event| matches!(event, Event::Becomes(_, Presence::Standing))) {
            place.x += (f64::from(round) - place.x) * 0.9;
        }
        self.steps.push(step.clone());
        // A character's risk depends on their attackers, so the old and new targets of anyone who changed are sampled
        // too.
        let changed: Vec<Id> =
            step.after.parts.iter().map(|(id, _)| *id).chain(step.after.sheets.iter().map(|(id, _)| *id)).collect();
        let leaders_and_targets = |state: &State| {
            let leaders = changed.iter().filter(|&&id| state.has(id)).map(|&id| state.leader(id));
            leaders.flat_map(|id| [Some(id), state.part(id).condition().target]).flatten().collect::<Vec<_>>()
        };
        let comes_or_goes =
            step.after.parts.iter().any(|(id, part)| !state.has(*id) || state.presence(*id) != part.presence);
        let mut touched = leaders_and_targets(state);
        state.apply(&step.after);
        touched.extend(leaders_and_targets(state).into_iter().chain(changed.iter().copied()));
        // Sometimes everyone must be sampled: benched followers come back with the round, and a horde's rating, a
        // shield or a lead depends on whom a fighter faces.
        let is_local = state.rules.fight().is_some_and(|fight| !systems::of_fight(fight).gauges_depend_on_bystanders());
        if !is_local || comes_or_goes || step.after.rules.is_some() || state.progress.round != round {
            touched = state.ids().collect();
        }
        touched.sort_unstable();
        touched.dedup();
        self.sample(state, touched, place);
        self.marks.extend(marks::of_step(state, step, cast, self.steps.len()));
    }

    /// Notes the moment after the latest step: its place, and each gauge of `who` that has changed.
    fn sample(&mut self, state: &State, who: Vec<Id>, place: Place) {
        self.samples.resize(self.samples.len().max(state.cast.len()), Default::default());
        let setup = state.melee_setup();
        let melee = setup.as_ref().map(|setup| state.melee(setup));
        for id in who {
            let gauges = systems::gauges(state, melee.as_ref(), id, self.starting_coins);
            for (samples, value) in self.samples[id.index()].iter_mut().zip(Gauge::ALL.map(|gauge| gauges.get(gauge))) {
                if samples.last().and_then(|last| last.value) != value {
                    samples.push(Sample { steps: self.steps.len() as u32, value });
                }
            }
        }
        let to_come = melee.map_or(1 + u32::from(state.rules.coins().is_some()), |melee| steps_to_come(state, &melee));
        self.places.push(Place { to_come, ..place });
    }

    /// Forgets one of a character's gauges.
    pub fn withhold(&mut self, who: Id, gauge: Gauge) {
        if let Some(samples) = self.samples.get_mut(who.index()) {
            samples[gauge as usize].clear();
        }
    }

    /// Where the moment after `steps` steps is on the round axis.
    pub fn x(&self, steps: usize) -> f64 {
        self.places.get(steps).map_or(self.end, |place| place.x)
    }

    /// The position on the round axis at which the lines end.
    pub fn end(&self) -> f64 {
        self.end
    }

    /// The count of steps whose values are drawn at `x`.
    pub fn steps_at(&self, x: f64) -> usize {
        self.places.partition_point(|place| place.x <= x).saturating_sub(1)
    }

    /// The count of steps whose own place is nearest to `x`.
    pub fn nearest(&self, x: f64) -> usize {
        let before = self.steps_at(x);
        before + usize::from(before < self.steps.len() && self.x(before + 1) - x < x - self.x(before))
    }

    /// Every change in one of a character's gauges.
    pub fn samples(&self, who: Id, gauge: Gauge) -> &[Sample] {
        self.samples.get(who.index()).map_or(&[], |all| &all[gauge as usize])
    }

    /// The [`Timeline::samples`] whose values hold at some time in a range of step counts.
    pub fn samples_in(&self, who: Id, gauge: Gauge, steps: &RangeInclusive<usize>) -> &[Sample] {
        let all = self.samples(who, gauge);
        let up_to = |steps: usize| all.partition_point(|sample| sample.steps as usize <= steps);
        &all[up_to(*steps.start()).saturating_sub(1)..up_to(*steps.end())]
    }

    /// One gauge of one character after `steps` steps.
    pub fn value(&self, who: Id, gauge: Gauge, steps: usize) -> Option<f64> {
        self.samples_in(who, gauge, &(steps..=steps)).last()?.value.map(f64::from)
    }

    /// The marks in a range of step counts.
    pub fn marks(&self, steps: &RangeInclusive<usize>) -> &[Mark] {
        let from = self.marks.partition_point(|mark| mark.steps < *steps.start());
        &self.marks[from..self.marks.partition_point(|mark| mark.steps <= *steps.end())]
    }

    /// Whether the character has been in play at any time.
    pub fn has_stood(&self, who: Id) -> bool {
        self.samples(who, Gauge::Standing).iter().any(|sample| sample.value == Some(1.0))
    }
}

/// How many more rolls and choices the round of a fight is expected to take.
fn steps_to_come(state: &State, melee: &Melee<'_>) -> u32 {
    let attacks =
        state.ids().filter_map(|id| melee.attack_of(id).filter(|bout| !bout.is_mutual() || bout.pair[0] == id));
    let exchanges = attacks.count() * (1 + usize::from(state.rules.choices().is_some()));
    (exchanges + melee.regenerations().count()) as u32 + u32::from(state.is_mid_roll())
}
