//! Every character's gauges over the encounter, kept up to date a step at a time.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::gauges::{Gauge, Gauges};
use super::phrases::{absence, row_name};
use super::systems;
use crate::encounter::{Encounter, Event, Input, Roll, Setup, State, Step};
use crate::rules::fighter::{Id, Presence};
use crate::words::capitalised;

/// A place on the round axis: after so many of a round's exchanges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Beat {
    round: u32,
    exchanges: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    /// Taken after this many steps.
    steps: usize,
    gauges: Gauges,
    /// False for the last sample before they go out or leave.
    stays: bool,
}

/// A point of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub steps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Hit,
    Arrival,
    Exit,
    Ruling,
}

/// Something to mark on a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// It had happened after this many steps.
    pub steps: usize,
    pub kind: MarkKind,
    pub who: Option<Id>,
    /// The level of a Fudge hit, which is where it goes on the risk graph.
    pub level: Option<i16>,
    pub text: String,
}

#[derive(Default)]
pub struct Timeline {
    setup: Option<Arc<Setup>>,
    steps: Vec<Arc<Step>>,
    /// The beat after each count of steps, from none.
    beats: Vec<Beat>,
    /// The exchanges in each round, played or waiting, from round 1.
    rounds: Vec<u32>,
    /// By id.
    samples: Vec<Vec<Sample>>,
    marks: Vec<Mark>,
    starting_coins: [i16; 2],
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
        if shared == 0 && !same_start || self.beats.is_empty() {
            let opening = encounter.state_after(0);
            *self = Self {
                beats: vec![Beat { round: 0, exchanges: 0 }],
                starting_coins: opening.progress.coins().coins,
                ..Self::default()
            };
            self.sample(&opening, opening.ids().collect(), &[]);
        }
        self.setup = Some(encounter.setup().clone());
        if shared < self.steps.len() {
            self.steps.truncate(shared);
            self.beats.truncate(shared + 1);
            self.marks.truncate(self.marks.partition_point(|mark| mark.steps <= shared));
            self.samples
                .iter_mut()
                .for_each(|samples| samples.truncate(samples.partition_point(|sample| sample.steps <= shared)));
        }
        let mut state = encounter.state_after(shared);
        for step in &encounter.steps()[shared..] {
            self.take(&mut state, step);
        }
        let (last, round) = (self.beats[self.steps.len()], state.progress.round);
        self.rounds.truncate(round as usize);
        self.set_round(last.round, last.exchanges);
        let waiting = if state.rules.fight().is_some() { state.bouts().len() as u32 } else { 0 };
        self.set_round(round, waiting + if last.round == round { last.exchanges } else { 0 });
    }

    fn set_round(&mut self, round: u32, exchanges: u32) {
        if let Some(index) = (round as usize).checked_sub(1) {
            self.rounds.resize(self.rounds.len().max(index + 1), 0);
            self.rounds[index] = exchanges;
        }
    }

    fn take(&mut self, state: &mut State, step: &Arc<Step>) {
        let (last, round) = (self.beats[self.steps.len()], state.progress.round);
        let is_exchange = matches!(step.input, Input::Dice { roll: Roll::Exchange(..) | Roll::Stage | Roll::Toss, .. });
        let exchanges = u32::from(is_exchange) + if last.round == round { last.exchanges } else { 0 };
        self.beats.push(Beat { round, exchanges });
        self.set_round(round, exchanges);
        self.steps.push(step.clone());
        // Someone's risk changes with their attackers, so those they turn from and to are looked at too.
        let changed: Vec<Id> =
            step.after.parts.iter().map(|(id, _)| *id).chain(step.after.sheets.iter().map(|(id, _)| *id)).collect();
        let near = |state: &State| {
            let known = changed.iter().filter(|&&id| state.has(id));
            let leaders = known.map(|&id| state.leader(id));
            leaders.flat_map(|id| [Some(id), state.part(id).condition().target]).flatten().collect::<Vec<_>>()
        };
        let (mut touched, cast) = (near(state), state.cast.len());
        state.apply(&step.after);
        touched.extend(near(state).into_iter().chain(changed.iter().copied()));
        let mut rolled = if is_exchange { step.input.names() } else { Vec::new() };
        // Benched followers come back with the round, and a horde's rating hangs on whom it faces.
        let hordes = state.rules.features().is_some_and(|features| features.hordes);
        if state.rules.fight().is_none() || step.after.rules.is_some() || state.progress.round != round || hordes {
            touched = state.ids().collect();
        }
        if is_exchange && state.rules.fight().is_none() {
            rolled.clone_from(&touched);
        }
        touched.extend(&rolled);
        touched.sort_unstable();
        touched.dedup();
        self.sample(state, touched, &rolled);
        self.mark(state, step, cast);
    }

    /// Adds a sample for each of `who` whose gauges have changed, or who `rolled`.
    fn sample(&mut self, state: &State, who: Vec<Id>, rolled: &[Id]) {
        self.samples.resize(self.samples.len().max(state.cast.len()), Vec::new());
        let setup = state.melee_setup();
        let melee = setup.as_ref().map(|setup| state.melee(setup));
        for id in who {
            let (samples, stays) = (&mut self.samples[id.index()], state.stands(id));
            let last = samples.last().filter(|last| last.stays);
            if stays || last.is_some() {
                let gauges = systems::gauges(state, melee.as_ref(), id, self.starting_coins);
                if rolled.contains(&id) || last.is_none_or(|last| last.gauges != gauges || !stays) {
                    samples.push(Sample { steps: self.steps.len(), gauges, stays });
                }
            }
        }
    }

    fn mark(&mut self, state: &State, step: &Step, cast_before: usize) {
        let steps = self.steps.len();
        let mut add =
            |kind, who, level, text: &str| self.marks.push(Mark { steps, kind, who, level, text: text.into() });
        let mut level = None;
        for event in &step.events {
            match *event {
                Event::Hit { level: hit, .. } => level = Some(hit),
                Event::Wounded { who, from, to } => {
                    let row = crate::sheet::Severity::ALL.into_iter().rfind(|&row| to[row] > from[row]);
                    add(MarkKind::Hit, Some(who), level, &row.map(|row| row_name(state, who, row)).unwrap_or_default());
                }
                Event::FollowerLost { leader, .. } => add(MarkKind::Hit, Some(leader), level, "follower lost"),
                Event::FollowerBenched { leader, .. } => add(MarkKind::Hit, Some(leader), level, "follower benched"),
                Event::Unharmed(who) | Event::Immune(who) | Event::Spared(who) => {
                    add(MarkKind::Hit, Some(who), level, "no wound")
                }
                Event::Shaken(who) => add(MarkKind::Hit, Some(who), None, "shaken"),
                Event::LosesCoins { who, .. } => add(MarkKind::Hit, Some(who), None, "coins lost"),
                Event::Becomes(who, Presence::Standing) | Event::TakesOver { heir: who, .. } => {
                    add(MarkKind::Arrival, Some(who), None, "joins in")
                }
                Event::Becomes(who, presence) => {
                    let by_a_hit = presence == Presence::Down && step.input.is_answer();
                    if by_a_hit {
                        add(MarkKind::Hit, Some(who), level, absence(state, presence));
                    }
                    add(MarkKind::Exit, Some(who), None, absence(state, presence));
                }
                Event::Waived => add(MarkKind::Ruling, None, None, "Waived"),
                _ => {}
            }
        }
        state
            .ids()
            .skip(cast_before)
            .filter(|&id| state.stands(id))
            .for_each(|id| add(MarkKind::Arrival, Some(id), None, "joins in"));
        use Input::{Edit, End, Lift, Modify, PlayOn, Rules, Set, Setback};
        if matches!(
            step.input,
            Modify { .. } | Lift(..) | Set(..) | Setback { .. } | Edit(..) | Rules(_) | End(_) | PlayOn
        ) {
            add(MarkKind::Ruling, None, None, &capitalised(&super::log::step_title(state, step)));
        }
    }

    /// Where the moment after `steps` steps is on the round axis: round 3 runs from 2 to 3.
    pub fn x(&self, steps: usize) -> f64 {
        let Some(Beat { round: round @ 1.., exchanges }) = self.beats.get(steps).copied() else { return 0.0 };
        let all = self.rounds.get(round as usize - 1).copied().unwrap_or(0).max(exchanges).max(1);
        f64::from(round - 1) + f64::from(exchanges) / f64::from(all)
    }

    /// The end of the axis so far.
    pub fn end(&self) -> f64 {
        self.x(self.steps.len())
    }

    /// The count of steps after which the table stood as it is plotted nearest to `x`.
    pub fn steps_at(&self, x: f64) -> usize {
        let first_past = |x: f64| {
            let (mut low, mut high) = (0, self.beats.len());
            while low < high {
                let middle = (low + high) / 2;
                (low, high) = if self.x(middle) <= x { (middle + 1, high) } else { (low, middle) };
            }
            low
        };
        let after = first_past(x).min(self.steps.len());
        let before = after.saturating_sub(1);
        let nearest = if (self.x(after) - x).abs() < (x - self.x(before)).abs() { after } else { before };
        first_past(self.x(nearest)).saturating_sub(1)
    }

    /// The pieces of one character's line over `span`: one for each stretch that they were in. A point stands for
    /// each exchange, and past `most` points only the highs and lows of each stretch of the axis are kept.
    pub fn line(&self, who: Id, gauge: Gauge, span: RangeInclusive<f64>, most: usize) -> Vec<Vec<Point>> {
        let all = self.samples.get(who.index()).map_or(&[][..], Vec::as_slice);
        let from = all.partition_point(|sample| self.x(sample.steps) < *span.start()).saturating_sub(1);
        let to = (all.partition_point(|sample| self.x(sample.steps) <= *span.end()) + 1).min(all.len());
        let mut pieces = Vec::new();
        for stretch in all[from..to].split_inclusive(|sample| !sample.stays) {
            let mut points: Vec<Point> = Vec::new();
            for sample in stretch {
                let point = Point { x: self.x(sample.steps), y: sample.gauges[gauge].into(), steps: sample.steps };
                points.pop_if(|last| last.x == point.x);
                points.push(point);
            }
            pieces.push(thinned(points, most));
        }
        pieces
    }

    /// The marks over `span`.
    pub fn marks(&self, span: RangeInclusive<f64>) -> &[Mark] {
        let from = self.marks.partition_point(|mark| self.x(mark.steps) < *span.start());
        &self.marks[from..self.marks.partition_point(|mark| self.x(mark.steps) <= *span.end()).max(from)]
    }

    /// One gauge of one character after `steps` steps.
    pub fn value(&self, who: Id, gauge: Gauge, steps: usize) -> Option<f64> {
        let samples = self.samples.get(who.index())?;
        samples[..samples.partition_point(|sample| sample.steps <= steps)]
            .last()
            .map(|sample| sample.gauges[gauge].into())
    }

    /// Whether they have been in it at all.
    pub fn has_line(&self, who: Id) -> bool {
        self.samples.get(who.index()).is_some_and(|samples| !samples.is_empty())
    }

    /// Up to `most` characters worth plotting: the first side's, and those of the rest who had most to do.
    pub fn main_characters(&self, state: &State, most: usize) -> Vec<Id> {
        let (mut heroes, mut foes): (Vec<Id>, Vec<Id>) =
            state.ids().filter(|&id| self.has_line(id)).partition(|&id| state.part(id).side.0 == 0);
        foes.sort_by_key(|&id| (state.sheet(id).traits.minion, std::cmp::Reverse(self.samples[id.index()].len())));
        heroes.truncate(most - foes.len().min(most / 3));
        // In the order of the cast, so that each keeps their colour as the encounter goes on.
        foes.truncate(most - heroes.len());
        foes.sort_unstable();
        heroes.into_iter().chain(foes).collect()
    }
}

fn thinned(points: Vec<Point>, most: usize) -> Vec<Point> {
    if points.len() <= most {
        return points;
    }
    let mut kept = vec![points[0]];
    for bucket in points[1..points.len() - 1].chunks(points.len().div_ceil((most / 2).max(1))) {
        let by_height = |a: &&Point, b: &&Point| a.y.total_cmp(&b.y);
        let mut ends: Vec<Point> =
            bucket.iter().min_by(by_height).into_iter().chain(bucket.iter().max_by(by_height)).copied().collect();
        ends.sort_by_key(|point| point.steps);
        ends.dedup();
        kept.extend(ends);
    }
    kept.extend(points.last());
    kept
}
