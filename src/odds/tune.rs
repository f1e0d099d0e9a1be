//! Finding the settings that come nearest to a wanted chance and length.
//!
//! The true odds of one setting can take seconds, and there are hundreds of settings. So all are screened by a short
//! simulation of casual play, the most promising are given quick odds, and each of those corrects the guesses for the
//! settings like it. The nearest are then worked out in full.

use rayon::prelude::*;

use super::adjustment::{self, Adjustment, Locks};
use super::survey::opening_odds;
use super::{Cancelled, Effort, Monitor, Odds, Query, Tactic};
use crate::encounter::Setup;
use crate::rules::fighter::Side;

const OFFERS: usize = 5;
/// How many settings with a fine adjustment are screened, the smallest changes first.
const MOST_FINE: usize = 300;
const SCREENING_RUNS: usize = 200;
/// This many runs are enough to show whether a fight is so long that more would only waste time.
const PROBING_RUNS: usize = 12;
const TOO_LONG: f64 = 50.0;
/// How many candidates are given quick odds, and how many of those at a time. Both numbers are fixed, so that the
/// offers do not depend on the number of cores.
const MOST_TRIED: usize = 26;
const BATCH: usize = 2;
const MOST_IN_FULL: usize = 7;
/// Missing by this much in the chance, by this share of the rounds, or by this much over the limit is a miss of 1.
const NEAR_CHANCE: f64 = 0.05;
const NEAR_ROUNDS: f64 = 0.15;
const NEAR_LIMIT: f64 = 0.02;
/// The penalty added to a candidate's miss for each adjustment and each step of one, so that of two near offers the
/// simpler comes first.
const COST_OF_CHANGE: f64 = 0.2;

/// What the GM wants. Any of it may be left open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// The heroes' side. Everyone else is a foe, and may be changed.
    pub side: Side,
    pub chance: Option<f64>,
    pub rounds: Option<f64>,
    /// The highest acceptable chance that any hero falls.
    pub most_down: Option<f64>,
    pub locks: Locks,
}

/// What is aimed at, on scales that a correction can be added to: the log-odds of a win and of a hero's falling, and
/// the logarithm of the rounds.
type Figures = [f64; 3];

impl Target {
    fn figures(&self, odds: &Odds) -> Figures {
        let log_odds = |chance: f64| (chance.clamp(0.004, 0.996) / (1.0 - chance.clamp(0.004, 0.996))).ln();
        [log_odds(odds.chance(self.side)), log_odds(self.down(odds)), odds.mean_rounds.max(1.0).ln()]
    }

    fn down(&self, odds: &Odds) -> f64 {
        odds.any_down.get(self.side.index()).copied().unwrap_or(0.0)
    }

    fn miss(&self, [win, down, rounds]: Figures, undecided: f64) -> f64 {
        let chance = |log_odds: f64| 1.0 / (1.0 + (-log_odds).exp());
        let win = self.chance.map_or(0.0, |wanted| (chance(win) - wanted) / NEAR_CHANCE);
        let rounds = self.rounds.map_or(0.0, |wanted| (rounds - wanted.max(1.0).ln()) / NEAR_ROUNDS);
        let over = self.most_down.map_or(0.0, |most| (chance(down) - most).max(0.0) / NEAR_LIMIT);
        win.hypot(rounds) + over + undecided / NEAR_CHANCE
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// Such as "Risk: Poor → Fair · Imps: 4 → 2", or "As it is".
    pub label: String,
    /// The whole set-up, changed, to put in place of the present one.
    pub setup: Setup,
    pub odds: Odds,
    /// How far the offer is from the target. A miss of up to 1 is within five points of the chance and 15% of the
    /// rounds.
    pub miss: f64,
    pub is_over_the_limit: bool,
    /// Whether these odds are final: the same that the set-up will be given once it is applied.
    pub is_settled: bool,
}

struct Candidate {
    adjustments: Vec<Adjustment>,
    change: f64,
    setup: Setup,
    screened: Odds,
    /// The candidate's true odds, once they are worked out, and whether they are final.
    odds: Option<(Odds, bool)>,
}

struct Search<'a> {
    setup: &'a Setup,
    target: Target,
    candidates: Vec<Candidate>,
}

impl Search<'_> {
    /// How good an offer a candidate is, or is guessed to be; the lower the better.
    fn rank(&self, candidate: &Candidate) -> f64 {
        let (figures, undecided) = match &candidate.odds {
            Some((odds, _)) => (self.target.figures(odds), odds.undecided),
            None => (self.guess(candidate), candidate.screened.undecided),
        };
        self.target.miss(figures, undecided) + COST_OF_CHANGE * candidate.change
    }

    /// Guesses a candidate's true figures from its screened ones, using the corrections that similar candidates needed.
    fn guess(&self, candidate: &Candidate) -> Figures {
        let screened = self.target.figures(&candidate.screened);
        let mut sums = [0.0; 3];
        let mut total = 1e-9;
        for (other, (odds, _)) in self.candidates.iter().filter_map(|other| Some((other, other.odds.as_ref()?))) {
            let was = self.target.figures(&other.screened);
            let is = self.target.figures(odds);
            let shared = candidate.adjustments.iter().filter(|one| other.adjustments.contains(one)).count();
            let unlike = (candidate.adjustments.len() + other.adjustments.len() - 2 * shared) as f64;
            let weight = (unlike + (screened[0] - was[0]).abs()).max(0.5).powi(-3);
            (0..3).for_each(|figure| sums[figure] += weight * (is[figure] - was[figure]));
            total += weight;
        }
        std::array::from_fn(|figure| screened[figure] + sums[figure] / total)
    }

    /// The places of the candidates that pass `keep`, with their ranks, the best first.
    fn ranked(&self, keep: impl Fn(&Candidate) -> bool) -> Vec<(usize, f64)> {
        let kept = self.candidates.iter().enumerate().filter(|(_, candidate)| keep(candidate));
        let mut ranked: Vec<(usize, f64)> = kept.map(|(place, candidate)| (place, self.rank(candidate))).collect();
        ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
        ranked
    }

    /// The best candidates that have true odds, as offers, each with its index. If any is within the limit on a hero's
    /// falling, all that are over it are left out.
    fn offers(&self, only_settled: bool) -> Vec<(usize, Offer)> {
        let offer = |(place, _): (usize, f64)| {
            let Candidate { adjustments, setup, odds, .. } = &self.candidates[place];
            let (odds, is_settled) = odds.clone().filter(|(_, is_settled)| *is_settled || !only_settled)?;
            let labels: Vec<String> = adjustments.iter().filter_map(|one| one.label(self.setup)).collect();
            let label = if labels.is_empty() { "As it is".into() } else { labels.join(" · ") };
            let miss = self.target.miss(self.target.figures(&odds), odds.undecided);
            let is_over_the_limit = self.target.most_down.is_some_and(|most| self.target.down(&odds) > most);
            Some((place, Offer { label, setup: setup.clone(), odds, miss, is_over_the_limit, is_settled }))
        };
        let mut offers: Vec<_> =
            self.ranked(|candidate| candidate.odds.is_some()).into_iter().filter_map(offer).collect();
        if offers.iter().any(|(_, offer)| !offer.is_over_the_limit) {
            offers.retain(|(_, offer)| !offer.is_over_the_limit);
        }
        offers.truncate(OFFERS);
        offers
    }
}

/// Finds the few settings nearest to `target`, the best first. `report` is called with the best so far.
pub fn tune(
    setup: &Setup,
    target: Target,
    query: &Query,
    monitor: &Monitor,
    mut report: impl FnMut(&[Offer]),
) -> Result<Vec<Offer>, Cancelled> {
    let full = query.clone().with_detail();
    let quick = Query { effort: Effort::Quick, ..full.clone() };
    let is_final = |odds: &Odds| odds.is_exact() || query.effort == Effort::Quick;
    let mut search = Search { setup, target, candidates: Vec::new() };
    let mut show = |search: &Search<'_>, only_settled| {
        let offers: Vec<Offer> = search.offers(only_settled).into_iter().map(|(_, offer)| offer).collect();
        report(&offers);
        offers
    };
    let try_out = |search: &mut Search<'_>, places: &[usize], query: &Query| {
        let found: Result<Vec<_>, _> =
            places.par_iter().map(|&place| opening_odds(&search.candidates[place].setup, query, monitor)).collect();
        for (&place, odds) in places.iter().zip(found?) {
            let odds = odds.unwrap_or_else(|| search.candidates[place].screened.clone());
            search.candidates[place].odds = Some((odds.clone(), is_final(&odds) || query.effort == Effort::Full));
        }
        Ok(())
    };
    // The unchanged set-up is tried first, so that there is something to show.
    search.candidates.extend(screen(setup, Vec::new(), &quick, monitor)?);
    let present: Vec<usize> = (0..search.candidates.len()).collect();
    try_out(&mut search, &present, &quick)?;
    show(&search, false);
    let screened: Result<Vec<_>, _> =
        settings(setup, target).into_par_iter().map(|one| screen(setup, one, &quick, monitor)).collect();
    search.candidates.extend(screened?.into_iter().flatten());
    // Screening by casual play is worst at predicting what a change of rule does to sharp play, so the best small
    // changes of rule are always tried.
    let is_of_a_rule = |one: &Candidate| matches!(one.adjustments[..], [Adjustment::Rule { steps: ..=2, .. }]);
    let of_rules: Vec<usize> = search.ranked(is_of_a_rule).into_iter().take(2 * BATCH).map(|next| next.0).collect();
    try_out(&mut search, &of_rules, &quick)?;
    for tried in (0..MOST_TRIED).step_by(BATCH) {
        let worst = search.ranked(|candidate| candidate.odds.is_some()).get(OFFERS - 1).map_or(f64::MAX, |last| last.1);
        let hopeful = search.ranked(|candidate| candidate.odds.is_none()).into_iter().take_while(|next| next.1 < worst);
        let places: Vec<usize> = hopeful.take(BATCH).map(|next| next.0).collect();
        if places.is_empty() {
            break;
        }
        try_out(&mut search, &places, &quick)?;
        show(&search, false);
        monitor.report(tried, 2 * MOST_TRIED);
    }
    for done in 0..MOST_IN_FULL {
        let Some((place, _)) = search.offers(false).into_iter().find(|(_, offer)| !offer.is_settled) else { break };
        try_out(&mut search, &[place], &full)?;
        show(&search, false);
        monitor.report(MOST_IN_FULL + done + 1, 2 * MOST_IN_FULL);
    }
    monitor.check()?;
    monitor.report(1, 1);
    Ok(show(&search, true))
}

/// Makes a candidate, with rough odds to screen it by. Returns `None` if these adjustments make a set-up that cannot be
/// played.
fn screen(
    original: &Setup,
    adjustments: Vec<Adjustment>,
    quick: &Query,
    monitor: &Monitor,
) -> Result<Option<Candidate>, Cancelled> {
    let Some(setup) = Adjustment::apply(original, &adjustments) else { return Ok(None) };
    let tactics = quick
        .tactics_for(setup.sides.len())
        .into_iter()
        .map(|tactic| if tactic == Tactic::Best { Tactic::Casual } else { tactic });
    let casual = Query { tactics: tactics.collect(), simulate: Some(PROBING_RUNS), ..quick.clone() };
    let mut screened = opening_odds(&setup, if setup.rules.fight().is_some() { &casual } else { quick }, monitor)?;
    if setup.rules.fight().is_some()
        && screened.as_ref().is_some_and(|odds| odds.undecided == 0.0 && odds.mean_rounds < TOO_LONG)
    {
        screened = opening_odds(&setup, &Query { simulate: Some(SCREENING_RUNS), ..casual }, monitor)?;
    }
    let change = adjustments.iter().map(|one| 1.0 + one.size(original)).sum();
    Ok(screened.map(|screened| Candidate { adjustments, change, setup, screened, odds: None }))
}

/// Every combination of the main adjustments, and the smallest of those with fine ones too.
fn settings(setup: &Setup, Target { side, locks, .. }: Target) -> Vec<Vec<Adjustment>> {
    let combine = |settings: &mut Vec<(f64, Vec<Adjustment>)>, dial: Vec<Adjustment>| {
        for (change, adjustments) in settings.clone().into_iter().filter(|(_, adjustments)| adjustments.len() < 3) {
            let with =
                |one: &Adjustment| (change + one.size(setup), [&adjustments[..], std::slice::from_ref(one)].concat());
            settings.extend(dial.iter().map(with));
        }
    };
    let mut settings = vec![(0.0, Vec::new())];
    adjustment::main_dials(setup, side, locks).into_iter().for_each(|dial| combine(&mut settings, dial));
    let main = settings.len();
    adjustment::fine_dials(setup, side, locks).into_iter().for_each(|dial| combine(&mut settings, dial));
    settings[main..].sort_by(|one, other| one.0.total_cmp(&other.0));
    settings.into_iter().take(main + MOST_FINE).skip(1).map(|(_, adjustments)| adjustments).collect()
}
