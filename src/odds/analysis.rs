//! The story of an encounter in figures: the win chance after each step, and what moved it.

use std::cmp::Reverse;

use super::engine::Question;
use super::{Advice, Cancelled, Effort, Method, Monitor, Move, OddsEngine, Query, Tactic};
use crate::encounter::{Encounter, Input, State};
use crate::rules::fighter::{Id, Side};

/// An encounter with more steps than this is analysed only every so many.
const MOST_STEPS: usize = 500;
const TURNING_POINTS: usize = 5;
const COSTLY_CHOICES: usize = 5;
/// A swing is no turning point if it is less than this share of the largest.
const LEAST_TURN: f64 = 0.3;
/// Smaller swings and costs than this are not worth telling.
const NOTABLE: f64 = 0.005;

/// The odds at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// How many steps had been played; 0 is the opening.
    pub steps: usize,
    /// The round under way, or the last played.
    pub round: u32,
    /// By side.
    pub win: Vec<f64>,
    pub method: Method,
}

/// A change in one side's win chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    /// The places in [`Encounter::steps`] of what made it: a roll with its choice, or a ruling, unless the analysis is thinned.
    pub steps: std::ops::Range<usize>,
    /// The first side, unless another's chance moved far more.
    pub side: Side,
    pub before: f64,
    pub after: f64,
}

impl Swing {
    pub fn size(&self) -> f64 {
        (self.after - self.before).abs()
    }
}

/// A choice that gave up some of its maker's win chance.
#[derive(Clone, Debug, PartialEq)]
pub struct CostlyChoice {
    /// The place in [`Encounter::steps`] of the choice or, for one that was passed up, of the step that closed it.
    pub step: usize,
    pub who: Id,
    pub side: Side,
    /// True if they did not raise, push or add to a toss at all.
    pub passed: bool,
    pub best: Move,
    pub cost: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// By side.
    pub tactics: Vec<Tactic>,
    /// In order of play. While the work goes on, only those found so far.
    pub points: Vec<Point>,
    /// The steps from one point to the next when all are in: 1, unless the encounter is very long.
    pub stride: usize,
    /// Until this is true, the lists below are empty.
    pub is_whole: bool,
    /// The largest swings, in order of play.
    pub turning_points: Vec<Swing>,
    /// By side: the win chance that the dice gave, beyond what was to be expected of them. In a thinned analysis
    /// it takes in the choices and rulings too.
    pub luck: Vec<f64>,
    /// By side: the win chance that all of its choices gave up. In a simulation, only what is beyond doubt counts.
    pub given_up: Vec<f64>,
    /// The costliest first; none in a thinned analysis.
    pub costly_choices: Vec<CostlyChoice>,
}

impl Analysis {
    /// The latest point at or before the state after `steps` steps.
    pub fn at(&self, steps: usize) -> Option<&Point> {
        self.points[..self.points.partition_point(|point| point.steps <= steps)].last()
    }
}

impl OddsEngine {
    /// Analyses `encounter` step by step, calling `report` as the points come in, from far apart to close together.
    /// The query's effort sets the runs for each simulated point, for which quick is enough; a duel is always
    /// solved with the full budget, since one solution serves all of its steps.
    pub fn analyse(
        &mut self,
        encounter: &Encounter,
        query: &Query,
        monitor: &Monitor,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, Cancelled> {
        let (query, part) = (Query { detail: false, ..query.clone() }, monitor.part());
        let question = Question { budget: Effort::Full.budget(), ..Question::new(encounter.state(), &query, &part) };
        let count = encounter.steps().len();
        let stride = count.div_ceil(MOST_STEPS).max(1);
        let last = count.div_ceil(stride);
        let mut analysis = Analysis { tactics: question.tactics.clone(), stride, ..Analysis::default() };
        let mut order: Vec<usize> = (0..=last).collect();
        order.sort_by_key(|&index| Reverse(if index == last { u32::MAX } else { index.trailing_zeros() }));
        let mut advice = vec![Vec::new(); last + 1];
        for (done, &index) in order.iter().enumerate() {
            let steps = (index * stride).min(count);
            let state = encounter.state_after(steps);
            let odds = self.answer(&question.about(&state))?;
            let point = Point { steps, round: state.progress.round, win: odds.win, method: odds.method };
            analysis.points.insert(analysis.points.partition_point(|point| point.steps < steps), point);
            report(&analysis);
            if stride == 1 && encounter.steps().get(steps).is_some_and(|step| closes_choices(&step.input)) {
                advice[index] = self.advise(&question.about(&state))?;
            }
            monitor.report(done + 1, order.len());
        }
        analysis.conclude(encounter, &advice);
        report(&analysis);
        Ok(analysis)
    }
}

/// Who makes the choice that an input is. Paying a shortfall is left out: banes cost nothing that the odds can see.
fn chooser(input: &Input) -> Option<Id> {
    match input {
        Input::Choose(who, _) | Input::Declare(who, ..) | Input::Point(who) => Some(*who),
        Input::Tick(with) => Some(with.0),
        _ => None,
    }
}

fn closes_choices(input: &Input) -> bool {
    matches!(input, Input::Dice { .. }) || chooser(input).is_some()
}

impl Analysis {
    /// `advice` has the choices that were open at each point.
    fn conclude(&mut self, encounter: &Encounter, advice: &[Vec<Advice>]) {
        (self.luck, self.given_up) = (vec![0.0; self.tactics.len()], vec![0.0; self.tactics.len()]);
        for (pair, advice) in self.points.windows(2).zip(advice) {
            let (before, after) = (&pair[0], &pair[1]);
            let input = &encounter.steps()[before.steps].input;
            for mistake in costly_choices(encounter.state(), input, advice, before.steps, after) {
                self.given_up[mistake.side.index()] += mistake.cost;
                self.costly_choices.extend((mistake.cost >= NOTABLE).then_some(mistake));
            }
            if self.stride > 1 || matches!(input, Input::Dice { .. }) {
                // The dice were rolled with every open choice passed up.
                let expected = advice.last().map_or(&before.win, |advice| &advice.options[0].odds.win);
                for ((luck, got), expected) in self.luck.iter_mut().zip(&after.win).zip(expected) {
                    *luck += got - expected;
                }
            }
        }
        self.turning_points = turning_points(encounter, &self.points);
        self.costly_choices.sort_by(|one, other| other.cost.total_cmp(&one.cost));
        self.costly_choices.truncate(COSTLY_CHOICES);
        self.is_whole = true;
    }
}

fn turning_points(encounter: &Encounter, points: &[Point]) -> Vec<Swing> {
    let steps = encounter.steps();
    let is_settled = |point: &&Point| !encounter.continues(point.steps) || point.steps == steps.len();
    let settled: Vec<&Point> = points.iter().filter(is_settled).collect();
    let mut swings: Vec<Swing> = settled.windows(2).filter_map(|pair| swing(pair[0], pair[1])).collect();
    swings.sort_by(|one, other| other.size().total_cmp(&one.size()));
    let least = swings.first().map_or(0.0, |largest| largest.size() * LEAST_TURN).max(NOTABLE);
    swings.retain(|swing| swing.size() >= least);
    swings.truncate(TURNING_POINTS);
    swings.sort_by_key(|swing| swing.steps.start);
    swings
}

fn swing(from: &Point, to: &Point) -> Option<Swing> {
    let sides = from.win.iter().zip(&to.win).zip(0..);
    let swings =
        sides.map(|((&before, &after), side)| Swing { steps: from.steps..to.steps, side: Side(side), before, after });
    // The first side's is the chance that is plotted, so another's is told only if it moved far more.
    let weight = |swing: &Swing| swing.size() * if swing.side == Side(0) { 2.0 } else { 1.0 };
    swings.max_by(|one, other| weight(one).total_cmp(&weight(other)))
}

/// What one step cost each who had a choice: the one who made it, and any before them who passed theirs up.
fn costly_choices(cast: &State, input: &Input, advice: &[Advice], step: usize, after: &Point) -> Vec<CostlyChoice> {
    let maker = chooser(input).map(|who| cast.part(who).side);
    let open = advice.iter().filter(|advice| maker.is_none_or(|side| advice.side <= side));
    let mistake = |advice: &Advice| {
        let (side, best) = (advice.side, advice.best());
        let passed = maker != Some(side);
        let got = if passed { advice.options[0].odds.chance(side) } else { after.win[side.index()] };
        let cost = best.odds.chance(side) - got;
        let doubt = best.odds.margin(best.odds.chance(side)) + best.odds.margin(got);
        (cost > doubt + 1e-9).then_some(CostlyChoice { step, who: advice.who, side, passed, best: best.choice, cost })
    };
    open.filter_map(mistake).collect()
}
