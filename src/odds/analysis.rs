//! The analysis of an encounter: the win chance after each step, and what moved it.
//!
//! A *moment* is the state after some number of steps, and is given as that number. An analysis is *thinned* if it
//! skips some moments to save time.

use super::costly::{CostlyChoice, Decisions, costliest};
use super::question::Question;
use super::{Cancelled, Effort, Forecast, Method, Monitor, OddsEngine, Query, Tactic};
use crate::encounter::{Encounter, Input, State};
use crate::rules::fighter::Side;

/// An encounter with more steps than this is thinned: only every second step is analysed, or every third, and so on.
const MOST_STEPS: usize = 500;
/// A simulated fight that lasts more rounds than this on average is too slow to work out at every moment.
const SLOW_ROUNDS: f64 = 30.0;
/// About how many moments of such a slow fight are analysed. None of its choices is weighed.
const MOST_SLOW_POINTS: usize = 16;
/// When no more than this many moments are asked about, a value learned for other moments of the fight is good enough.
const FEW_MOMENTS: usize = 6;
/// Where the odds are learned, the moments are studied in this many stretches, one after another. A single study of a
/// whole fight misses the best play in its later rounds, by as much as twenty percentage points.
const STRETCHES: usize = 5;
const SHORTEST_STRETCH: usize = 4;
/// The most turning points that are reported.
const TURNING_POINTS: usize = 5;
/// A swing is a turning point only if it is at least this share of the largest swing.
const LEAST_SHARE_OF_LARGEST_SWING: f64 = 0.3;
/// A swing is a turning point only if it moves the win chance by at least this much.
const LEAST_SWING: f64 = 0.05;

/// The odds at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// How many steps had been played; 0 is the opening.
    pub steps: usize,
    /// The round under way, or the last played.
    pub round: u32,
    /// Each side's win chance, indexed by side.
    pub win: Vec<f64>,
    pub method: Method,
}

impl Point {
    /// Whether more effort would give a better figure.
    pub fn is_rough(&self) -> bool {
        matches!(self.method, Method::Learned { effort: Effort::Quick, .. })
    }

    pub fn chance(&self, side: Side) -> f64 {
        self.win.get(side.index()).copied().unwrap_or(0.0)
    }
}

/// A change in one side's win chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Swing {
    /// The range of [`Encounter::steps`] that caused the swing. Unless the analysis is thinned, that is one roll with
    /// its choice, or one ruling.
    pub steps: std::ops::Range<usize>,
    /// The side whose chance changed. This is the players' side, unless another side's chance moved far more.
    pub side: Side,
    pub before: f64,
    pub after: f64,
}

impl Swing {
    pub fn size(&self) -> f64 {
        (self.after - self.before).abs()
    }
}

/// What moved the players' chance from its start to its end. The parts add up to the difference.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Account {
    pub start: f64,
    /// How far the dice moved the players' chance.
    pub luck: f64,
    /// How far each side's choices moved the players' chance, compared with its best options. Indexed by side.
    pub choices: Vec<f64>,
    /// How far the GM's rulings moved the players' chance.
    pub rulings: f64,
    pub end: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// Each side's tactic, indexed by side.
    pub tactics: Vec<Tactic>,
    /// The odds at each moment, in order of play. While the analysis is running, it holds only those found so far.
    pub points: Vec<Point>,
    /// The number of steps between points in the finished analysis. It is 1 unless the encounter is very long, or
    /// very slow to end.
    pub stride: usize,
    /// Whether the analysis is finished. Until it is, the fields below are empty.
    pub is_whole: bool,
    /// The largest swings, in order of play.
    pub turning_points: Vec<Swing>,
    /// What moved the players' chance. A thinned analysis has no account.
    pub account: Option<Account>,
    /// The choices that gave up the most win chance, costliest first. A thinned analysis lists none.
    pub costly_choices: Vec<CostlyChoice>,
    /// The forecast of an encounter that has not begun.
    pub forecast: Option<Forecast>,
}

impl Analysis {
    /// The latest point at or before the state after `steps` steps.
    pub fn at(&self, steps: usize) -> Option<&Point> {
        self.points[..self.points.partition_point(|point| point.steps <= steps)].last()
    }
}

impl OddsEngine {
    /// Works out each side's chance at each of `moments`, which are counts of steps in rising order. `found` is called
    /// with each point as it is ready.
    pub fn chances(
        &mut self,
        encounter: &Encounter,
        moments: &[usize],
        query: &Query,
        monitor: &Monitor,
        mut found: impl FnMut(Point),
    ) -> Result<(), Cancelled> {
        let may_reuse_learned_value = moments.len() <= FEW_MOMENTS;
        self.each_moment(encounter, moments, query, monitor, may_reuse_learned_value, |_, _, point, _| {
            found(point);
            Ok(())
        })
    }

    /// Works like [`OddsEngine::chances`], and also gives `found` the costly choices of the step that follows each
    /// moment.
    pub fn chances_with_costly_choices(
        &mut self,
        encounter: &Encounter,
        moments: &[usize],
        query: &Query,
        monitor: &Monitor,
        mut found: impl FnMut(Point, Vec<CostlyChoice>),
    ) -> Result<(), Cancelled> {
        let may_reuse_learned_value = moments.len() <= FEW_MOMENTS;
        self.each_moment(
            encounter,
            moments,
            query,
            monitor,
            may_reuse_learned_value,
            |engine, question, point, thinning| {
                let mut costly = Vec::new();
                if thinning == 1
                    && let Some(step) = encounter.steps().get(point.steps)
                {
                    costly = Decisions::of(engine, question, &step.input)?.costly(point.steps, &question.tactics, None);
                }
                found(point, costly);
                Ok(())
            },
        )
    }

    /// Calls `each` with the point at each of `moments`, and with how many moments that point stands for. That is 1
    /// unless the fight is slow to work out.
    fn each_moment(
        &mut self,
        encounter: &Encounter,
        moments: &[usize],
        query: &Query,
        monitor: &Monitor,
        may_reuse_learned_value: bool,
        mut each: impl FnMut(&mut Self, &Question<'_>, Point, usize) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let states: Vec<State> = moments.iter().map(|&steps| encounter.state_after(steps)).collect();
        let query = Query { detail: false, ..query.clone() };
        // The solving or learning done for the first moment serves all the others, and can be most of the work.
        let first = monitor.first_half();
        let later = monitor.part();
        let stretch = states.len().div_ceil(STRETCHES).max(SHORTEST_STRETCH);
        let mut thinning = 1;
        for (index, (state, &steps)) in states.iter().zip(moments).enumerate() {
            if index % thinning != 0 && index + 1 < states.len() {
                continue;
            }
            let question = Question {
                // One solution serves all the steps, so it is worth the whole budget. A fight of more than two gets the
                // query's budget only at the first moment.
                budget: Effort::Full.budget(),
                group_budget: if index == 0 { query.effort } else { Effort::Quick }.budget(),
                // Every step of a large fight is simulated, so none gets many runs.
                runs_effort: Effort::Quick,
                to_come: &states[index + 1..states.len().min(index + stretch)],
                positions_in_all: states.len(),
                may_reuse_learned_value,
                ..Question::new(state, &query, if index == 0 { &first } else { &later })
            };
            let odds = self.answer(&question)?;
            let is_long = odds.mean_rounds > SLOW_ROUNDS || odds.undecided > 0.5;
            if index == 0 && is_long && matches!(odds.method, Method::Simulated { .. }) {
                thinning = states.len().div_ceil(MOST_SLOW_POINTS).max(2);
            }
            let point = Point { steps, round: state.progress.round, win: odds.win, method: odds.method };
            each(self, &question, point, thinning)?;
            monitor.report(states.len() + index + 1, 2 * states.len());
        }
        Ok(())
    }

    /// Analyses `encounter` step by step, calling `report` as the points come in.
    pub fn analyse(
        &mut self,
        encounter: &Encounter,
        query: &Query,
        monitor: &Monitor,
        mut report: impl FnMut(&Analysis),
    ) -> Result<Analysis, Cancelled> {
        let count = encounter.steps().len();
        let stride = count.div_ceil(MOST_STEPS).max(1);
        let moments: Vec<usize> = (0..=count.div_ceil(stride)).map(|index| (index * stride).min(count)).collect();
        let mut analysis =
            Analysis { tactics: query.tactics_for(encounter.state().sides.len()), stride, ..Analysis::default() };
        let mut decisions = Vec::new();
        let may_reuse_learned_value = false;
        self.each_moment(
            encounter,
            &moments,
            query,
            monitor,
            may_reuse_learned_value,
            |engine, question, point, thinning| {
                analysis.stride = stride * thinning;
                if analysis.stride == 1
                    && let Some(step) = encounter.steps().get(point.steps)
                {
                    decisions.push(Decisions::of(engine, question, &step.input)?);
                }
                analysis.points.push(point);
                report(&analysis);
                Ok(())
            },
        )?;
        if !encounter.has_begun() {
            analysis.forecast = Some(self.forecast(encounter.state(), query, monitor)?);
        }
        analysis.conclude(encounter, &decisions);
        report(&analysis);
        Ok(analysis)
    }
}

impl Analysis {
    /// Whether more effort would give better figures.
    pub fn is_rough(&self) -> bool {
        self.points.iter().any(Point::is_rough)
    }

    /// Fills in the account, the turning points and the costly choices. `decisions` holds, for each step, the decisions
    /// that it made or passed up.
    fn conclude(&mut self, encounter: &Encounter, decisions: &[Decisions]) {
        let players = encounter.state().players;
        let chance = |point: &Point| point.chance(players);
        let [start, end] = [self.points.first(), self.points.last()].map(|point| point.map_or(0.0, chance));
        let mut account = Account { start, end, choices: vec![0.0; self.tactics.len()], ..Account::default() };
        let mut costly_choices = Vec::new();
        for (step, (pair, decisions)) in self.points.windows(2).zip(decisions).enumerate() {
            // Each decision's effect is taken out of the step's change in win chance, and the rest is credited below.
            let mut unexplained = chance(&pair[1]) - chance(&pair[0]);
            for plan in &decisions.missed_plans {
                let effect = plan.kept.chance(players) - plan.planned.chance(players);
                account.choices[plan.side.index()] += effect;
                unexplained -= effect;
            }
            for (advice, option) in &decisions.choices {
                let best = advice.best();
                let made = option.map(|option| &advice.options[option]);
                let win_after = made.map_or(&pair[1].win, |made| &made.odds.win);
                let cost = best.odds.chance(advice.side) - win_after[advice.side.index()];
                let margin_of_error = best.odds.margin(win_after[advice.side.index()]);
                // A simulated difference within the noise is left to luck.
                if cost > 2.0 * margin_of_error || !matches!(best.odds.method, Method::Simulated { .. }) {
                    let effect = win_after[players.index()] - advice.options[advice.expected].odds.chance(players);
                    account.choices[advice.side.index()] += effect;
                    unexplained -= effect;
                }
            }
            costly_choices.extend(decisions.costly(step, &self.tactics, Some(&pair[1].win)));
            *account.part_for(&encounter.state_after(step), &encounter.steps()[step].input) += unexplained;
        }
        self.account = if self.stride == 1 { Some(account) } else { None };
        self.turning_points = turning_points(encounter, &self.points);
        self.costly_choices = costliest(costly_choices);
        self.is_whole = true;
    }
}

impl Account {
    /// The part of the account (luck, a side's choices or rulings) that is credited with a step's change in win chance,
    /// apart from the decisions in that step that were evaluated.
    fn part_for(&mut self, before: &State, input: &Input) -> &mut f64 {
        use Input::*;
        // This is the side whose choice the input was, or `None` if it was a ruling.
        let side = match input {
            Dice { overrides, .. }
                if overrides.waived || overrides.mitigation.iter().any(|mitigation| mitigation.spared) =>
            {
                None
            }
            Dice { .. } | Choose(..) => return &mut self.luck,
            Shortfall { .. } => Some(Side(0)),
            Coup => before.coup_offer(),
            Declare(..)
            | Augment { .. }
            | Use(_)
            | Heal { .. }
            | Help { .. }
            | Finish { .. }
            | Pass(..)
            | QuickRoll(crate::encounter::QuickRoll { is_action: true, .. }, _)
            | Target { .. }
            | Promote { .. }
            | Lead(_)
            | Buy(..)
            | Tick(_)
            | Point(_) => input.names().first().map(|&who| before.part(who).side),
            _ => None,
        };
        side.and_then(|side| self.choices.get_mut(side.index())).unwrap_or(&mut self.rulings)
    }
}

impl Analysis {
    /// Makes an analysis with no account, out of what [`OddsEngine::chances_with_costly_choices`] has found so far.
    /// Turning points are looked for in the latest run of consecutive moments.
    pub fn so_far(encounter: &Encounter, points: Vec<Point>, costly_choices: Vec<CostlyChoice>) -> Self {
        let consecutive = points.chunk_by(|point, next| next.steps == point.steps + 1).last().unwrap_or_default();
        Self {
            turning_points: turning_points(encounter, consecutive),
            costly_choices: costliest(costly_choices),
            points,
            stride: 1,
            ..Self::default()
        }
    }
}

/// The few largest swings between `points`, in order of play.
fn turning_points(encounter: &Encounter, points: &[Point]) -> Vec<Swing> {
    let steps = encounter.steps();
    // A moment in the middle of an exchange is skipped, so that a roll and its choice make one swing.
    let is_settled = |point: &&Point| {
        if point.steps == steps.len() { !encounter.state().is_mid_roll() } else { !encounter.continues(point.steps) }
    };
    let settled: Vec<&Point> = points.iter().filter(is_settled).collect();
    let mut swings: Vec<Swing> =
        settled.windows(2).filter_map(|pair| swing(pair[0], pair[1], encounter.state().players)).collect();
    swings.sort_by(|one, other| other.size().total_cmp(&one.size()));
    let least = swings.first().map_or(0.0, |largest| largest.size() * LEAST_SHARE_OF_LARGEST_SWING).max(LEAST_SWING);
    swings.retain(|swing| swing.size() >= least);
    swings.truncate(TURNING_POINTS);
    swings.sort_by_key(|swing| swing.steps.start);
    swings
}

/// The most notable change in any side's chance between two points, unless it is within the margin of error.
fn swing(from: &Point, to: &Point, players: Side) -> Option<Swing> {
    let sides = from.win.iter().zip(&to.win).zip(0..);
    let swings =
        sides.map(|((&before, &after), side)| Swing { steps: from.steps..to.steps, side: Side(side), before, after });
    // The graph plots the players' chance, so another side's swing is reported only if it is far larger.
    let weight = |swing: &Swing| swing.size() * if swing.side == players { 2.0 } else { 1.0 };
    let is_real = |swing: &Swing| swing.size() > from.method.margin(swing.before).max(to.method.margin(swing.after));
    swings.max_by(|one, other| weight(one).total_cmp(&weight(other))).filter(is_real)
}
