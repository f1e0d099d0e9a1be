//! Finding the settings that come nearest to a wanted chance and length.
//!
//! Combinations of adjustments are evaluated quickly, the smallest changes first. The nearest are then evaluated in
//! full, until those on offer all have been.

use rayon::prelude::*;

use super::adjustment::{self, Adjustment};
use super::survey::opening_odds;
use super::{Cancelled, Effort, Monitor, Odds, Query};
use crate::encounter::Setup;
use crate::rules::fighter::Side;
use crate::words::{capitalised, listed};

const OFFERS: usize = 5;
/// How many are evaluated side by side between reports. It is fixed, so that the offers do not depend on the cores.
const BATCH: usize = 8;
const MOST_WEIGHED_IN_FULL: usize = 10;
/// Missing by this much in the chance, or by this share of the rounds, is a miss of 1.
const NEAR_CHANCE: f64 = 0.05;
const NEAR_ROUNDS: f64 = 0.15;
/// The miss that one step of change is worth, so that of two near offers the plainer comes first.
const COST_OF_CHANGE: f64 = 0.25;

/// What the GM wants. Either half may be left open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// The heroes. Everyone else is a foe, and may be changed.
    pub side: Side,
    pub chance: Option<f64>,
    pub rounds: Option<f64>,
}

impl Target {
    fn miss(&self, odds: &Odds) -> f64 {
        let chance = self.chance.map_or(0.0, |chance| (odds.chance(self.side) - chance) / NEAR_CHANCE);
        let rounds = self.rounds.map_or(0.0, |rounds| (odds.mean_rounds.max(1.0) / rounds.max(1.0)).ln() / NEAR_ROUNDS);
        chance.hypot(rounds) + odds.undecided / NEAR_CHANCE
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// Such as "Fair risk and 6 Imps", or "As it is".
    pub label: String,
    /// The whole set-up, changed, to put in place of the present one.
    pub setup: Setup,
    pub odds: Odds,
    /// How far it is from the target: up to 1 is within five points of the chance and 15% of the rounds.
    pub miss: f64,
}

struct Candidate {
    offer: Offer,
    change: f64,
    in_full: bool,
}

impl Candidate {
    fn rank(&self) -> f64 {
        self.offer.miss + COST_OF_CHANGE * self.change
    }
}

/// The few settings nearest to `target`, the best first. `report` has the best so far.
pub fn tune(
    setup: &Setup,
    target: Target,
    query: &Query,
    monitor: &Monitor,
    mut report: impl FnMut(&[Offer]),
) -> Result<Vec<Offer>, Cancelled> {
    let quick = Query { effort: Effort::Quick, ..query.clone() };
    let weigh = |(change, adjustments): &(f64, Vec<Adjustment>)| {
        let Some(turned) = Adjustment::apply(setup, adjustments) else { return Ok(None) };
        Ok(opening_odds(&turned, &quick, monitor)?.map(|odds| {
            let offer = Offer { label: label(setup, adjustments), setup: turned, miss: target.miss(&odds), odds };
            Candidate { change: *change, in_full: offer.odds.is_exact() || query.effort == Effort::Quick, offer }
        }))
    };
    let settings = settings(setup, target.side);
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut evaluated = 0;
    for batch in settings.chunks(BATCH) {
        // The changes only grow from here, so once this one costs more than the last offer, none can beat that.
        if candidates.get(OFFERS - 1).is_some_and(|last| last.rank() <= COST_OF_CHANGE * batch[0].0) {
            break;
        }
        let found: Result<Vec<_>, Cancelled> = batch.par_iter().map(weigh).collect();
        candidates.extend(found?.into_iter().flatten());
        report(&nearest(&mut candidates));
        evaluated += batch.len();
        monitor.report(evaluated, 2 * settings.len());
    }
    for done in 0..MOST_WEIGHED_IN_FULL {
        let Some(rough) = candidates.iter_mut().take(OFFERS).find(|candidate| !candidate.in_full) else { break };
        if let Some(odds) = opening_odds(&rough.offer.setup, query, monitor)? {
            (rough.offer.miss, rough.offer.odds) = (target.miss(&odds), odds);
        }
        rough.in_full = true;
        report(&nearest(&mut candidates));
        monitor.report(MOST_WEIGHED_IN_FULL + done + 1, 2 * MOST_WEIGHED_IN_FULL);
    }
    monitor.check()?;
    monitor.report(1, 1);
    Ok(nearest(&mut candidates))
}

/// Every combination of adjustments, with the size of that change, the smallest first.
fn settings(setup: &Setup, side: Side) -> Vec<(f64, Vec<Adjustment>)> {
    let mut settings = vec![(0.0, Vec::new())];
    for dial in adjustment::adjustment_lists(setup, side) {
        for (change, adjustments) in settings.clone() {
            let with = |adjustment: &Adjustment| {
                (change + adjustment.size(setup), [&adjustments[..], std::slice::from_ref(adjustment)].concat())
            };
            settings.extend(dial.iter().map(with));
        }
    }
    settings.sort_by(|one, other| one.0.total_cmp(&other.0));
    settings
}

fn nearest(candidates: &mut [Candidate]) -> Vec<Offer> {
    candidates.sort_by(|one, other| one.rank().total_cmp(&other.rank()));
    candidates.iter().take(OFFERS).map(|candidate| candidate.offer.clone()).collect()
}

fn label(setup: &Setup, adjustments: &[Adjustment]) -> String {
    if adjustments.is_empty() {
        "As it is".into()
    } else {
        capitalised(&listed(adjustments.iter().map(|adjustment| adjustment.label(setup)), "and"))
    }
}
