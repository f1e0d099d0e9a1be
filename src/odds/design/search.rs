//! Finding which of many set-ups come nearest to a wanted chance and length.
//!
//! The true odds of one set-up can take seconds, and there are hundreds of set-ups. So each is first *screened*, by
//! simulating a few casual fights, and the plausible ones are screened again with more fights. The most promising are
//! then given a quick forecast, and each such forecast corrects the guesses for similar set-ups.
//!
//! A set-up's *miss* is its distance from the target. A miss of up to 1 counts as near.

use rayon::prelude::*;

use crate::encounter::{Encounter, Setup};
use crate::odds::survey::opening_odds;
use crate::odds::{Cancelled, Effort, Forecast, Monitor, OddsEngine, Query, Tactic};

/// How many fights are simulated in the first screening, which every set-up gets.
const GLANCING_RUNS: usize = 16;
/// How many fights are simulated in the second screening.
const SCREENING_RUNS: usize = 200;
/// How many set-ups, besides the first, go on to the second screening.
const MOST_PLAUSIBLE: usize = 80;
/// If the chance that a hero falls is above this, a penalty is added to the miss. It rises to 0.5 when a fall is
/// certain.
const TOO_BLOODY: f64 = 0.75;
/// A screening fight counts as endless after this many rounds. If a length is wanted, the limit is based on that
/// instead.
const TOO_LONG: f64 = 60.0;
/// How much good play usually adds to the log-odds of winning with casual play.
const USUAL_GAIN: f64 = 1.0;
/// A spread of amounts that good play might add to those log-odds.
const POSSIBLE_GAINS: [f64; 5] = [0.0, 0.8, 1.6, 3.0, 5.5];
/// A win chance that is this far from the target is a miss of 1.
const NEAR_CHANCE: f64 = 0.05;
/// A length that is off by about this share of the wanted rounds is a miss of 1.
const NEAR_ROUNDS: f64 = 0.2;
/// A chance of a hero falling that is this far above [`Target::most_chance_of_a_fall`] is a miss of 1.
const NEAR_LIMIT: f64 = 0.02;
/// A miss in the length counts for little more than this, so that it never outweighs a chance that is far off.
const WORST_LENGTH: f64 = 4.0;

/// What the GM wants. Any of it may be left open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// The middle of the players' range.
    pub chance: Option<f64>,
    pub rounds: Option<f64>,
    /// The highest acceptable chance that any hero falls.
    pub most_chance_of_a_fall: Option<f64>,
}

/// A forecast as four numbers, on scales to which a correction can be added. The constants below are its indices.
type Figures = [f64; 4];
/// The log-odds of winning with casual play.
const CASUAL: usize = 0;
/// The log-odds of winning with good play.
const GOOD: usize = 1;
/// The log-odds that a hero falls.
const DOWN: usize = 2;
/// The logarithm of the mean number of rounds.
const ROUNDS: usize = 3;

fn figures(forecast: &Forecast) -> Figures {
    // Chances are kept away from 0 and 1, whose log-odds are infinite.
    let log_odds = |chance: f64| (chance.clamp(0.004, 0.996) / (1.0 - chance.clamp(0.004, 0.996))).ln();
    let [casual, good] = forecast.range().map(log_odds);
    [casual, good, log_odds(forecast.any_down().unwrap_or(0.0)), forecast.rounds().max(1.0).ln()]
}

impl Target {
    /// How far these figures are from the target. `undecided` is the chance that the contest never ends.
    fn miss(&self, [casual, good, down, rounds]: Figures, undecided: f64) -> f64 {
        let chance = |log_odds: f64| 1.0 / (1.0 + (-log_odds).exp());
        let win = self.chance.map_or(0.0, |wanted| ((chance(casual) + chance(good)) / 2.0 - wanted) / NEAR_CHANCE);
        let rounds = self.rounds.map_or(0.0, |wanted| (rounds - wanted.max(1.0).ln()).abs() / NEAR_ROUNDS);
        // Past the cap, a nearer length still counts for a little.
        let rounds = rounds.min(WORST_LENGTH + rounds / 20.0);
        let over = self.most_chance_of_a_fall.map_or(0.0, |most| (chance(down) - most).max(0.0) / NEAR_LIMIT);
        win.hypot(rounds) + over + undecided / NEAR_CHANCE
    }
}

/// A set-up that is offered to the GM, with its forecast.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// A description, such as "Risk: Poor → Fair · Imps: 4 → 2", or "As it is".
    pub label: String,
    /// The whole set-up, changed, to put in place of the present one.
    pub setup: Setup,
    pub forecast: Forecast,
    /// How far the offer is from the target. A miss of up to 1 is within five points of the chance and a fifth of the
    /// rounds.
    pub miss: f64,
    /// Whether the chance that a hero falls is above [`Target::most_chance_of_a_fall`].
    pub is_over_the_limit: bool,
    /// Whether the forecast is final: the same that the set-up will be given once it is applied.
    pub is_settled: bool,
}

/// A set-up that might be offered.
pub struct Draft {
    pub label: String,
    pub setup: Setup,
    /// Labels for what sets this draft apart. Drafts that share most of their marks are expected to play alike.
    pub marks: Vec<String>,
    /// An amount that is added to the draft's miss when drafts are ranked. It is larger the further the draft is from
    /// what the GM started with, so that simpler drafts are tried first.
    pub penalty: f64,
}

/// A draft, with what is known of its odds so far.
struct Candidate {
    /// The draft's place among all that were given.
    place: usize,
    draft: Draft,
    /// The rough forecast from the latest screening.
    screened: Forecast,
    /// The candidate's true forecast once it is worked out, and whether that is final.
    known: Option<(Forecast, bool)>,
}

pub struct Search {
    target: Target,
    seed: u64,
    candidates: Vec<Candidate>,
}

impl Search {
    /// Screens `drafts`, and keeps the first of them and the most plausible of the rest.
    pub fn new(drafts: Vec<Draft>, target: Target, seed: u64, monitor: &Monitor) -> Result<Self, Cancelled> {
        let glance = |(place, draft): (usize, Draft)| {
            let screened = screen(&draft.setup, GLANCING_RUNS, target, seed, monitor)?;
            Ok(screened.map(|screened| Candidate { place, draft, screened, known: None }))
        };
        let glanced: Result<Vec<_>, _> = drafts.into_par_iter().enumerate().map(glance).collect();
        let mut candidates: Vec<Candidate> = glanced?.into_iter().flatten().collect();
        // It is not yet known how much good play adds, so for each possible gain the nearest candidates are kept.
        let mut plausible: Vec<Candidate> = candidates.drain(..candidates.len().min(1)).collect();
        for gain in POSSIBLE_GAINS {
            let miss = |candidate: &Candidate| {
                let mut figures = figures(&candidate.screened);
                figures[GOOD] += gain * candidate.room_for_skill();
                target.miss(figures, candidate.screened.good.undecided) + candidate.penalty()
            };
            candidates.sort_by(|first, second| miss(first).total_cmp(&miss(second)));
            plausible.extend(candidates.drain(..candidates.len().min(MOST_PLAUSIBLE / POSSIBLE_GAINS.len())));
        }
        let mut candidates = plausible;
        candidates.par_iter_mut().filter(|candidate| candidate.draft.setup.rules.fight().is_some()).try_for_each(
            |candidate| {
                candidate.screened = screen(&candidate.draft.setup, SCREENING_RUNS, target, seed, monitor)?
                    .unwrap_or(candidate.screened.clone());
                Ok(())
            },
        )?;
        Ok(Self { target, seed, candidates })
    }

    /// How good an offer a candidate is, or is guessed to be; the lower the better.
    fn rank(&self, candidate: &Candidate) -> f64 {
        let miss = match &candidate.known {
            Some((forecast, _)) => self.miss(forecast),
            None => self.target.miss(self.guess(candidate), candidate.screened.good.undecided),
        };
        miss + candidate.penalty()
    }

    fn miss(&self, forecast: &Forecast) -> f64 {
        self.target.miss(figures(forecast), forecast.plain().undecided)
    }

    /// Guesses a candidate's true figures from its screened ones, using the corrections that similar candidates needed.
    fn guess(&self, candidate: &Candidate) -> Figures {
        let screened = figures(&candidate.screened);
        // The usual gain has a tiny weight, so it matters only until some candidate has a true forecast.
        let mut total_weight = 1e-3;
        let mut sums = [0.0; 4];
        sums[GOOD] = total_weight * USUAL_GAIN * candidate.room_for_skill();
        for (other, (forecast, _)) in self.candidates.iter().filter_map(|other| Some((other, other.known.as_ref()?))) {
            let other_screened = figures(&other.screened);
            let other_true = figures(forecast);
            let shared = candidate.draft.marks.iter().filter(|mark| other.draft.marks.contains(mark)).count();
            let differing_marks = (candidate.draft.marks.len() + other.draft.marks.len() - 2 * shared) as f64;
            // The more alike the two candidates are, the more the other's correction counts.
            let weight = (differing_marks + (screened[CASUAL] - other_screened[CASUAL]).abs()).max(0.5).powi(-3);
            // The screened casual chance is off only by random noise, so it gets no correction. Good play is corrected
            // by what it added to casual play for the other candidate.
            sums[GOOD] += weight * (other_true[GOOD] - other_true[CASUAL]);
            for figure in [DOWN, ROUNDS] {
                sums[figure] += weight * (other_true[figure] - other_screened[figure]);
            }
            total_weight += weight;
        }
        std::array::from_fn(|figure| screened[figure] + sums[figure] / total_weight)
    }

    /// The indices of the candidates that pass `keep`, with their ranks, the best first.
    fn ranked(&self, keep: impl Fn(&Candidate) -> bool) -> Vec<(usize, f64)> {
        let kept = self.candidates.iter().enumerate().filter(|(_, candidate)| keep(candidate));
        let mut ranked: Vec<(usize, f64)> = kept.map(|(index, candidate)| (index, self.rank(candidate))).collect();
        ranked.sort_by(|(_, rank), (_, other_rank)| rank.total_cmp(other_rank));
        ranked
    }

    /// Gives a true forecast to each of the candidates at `indices`.
    fn work_out(&mut self, indices: &[usize], effort: Effort, monitor: &Monitor) -> Result<(), Cancelled> {
        let forecast = |&index: &usize| {
            let setup = &self.candidates[index].draft.setup;
            let query = Query { seed: self.seed, ..Query::for_table(setup, effort) };
            let Ok(encounter) = Encounter::new(setup.clone()) else { return Ok(None) };
            OddsEngine::default().forecast(encounter.state(), &query, &monitor.part()).map(Some)
        };
        let found: Result<Vec<_>, _> = indices.par_iter().map(forecast).collect();
        for (&index, forecast) in indices.iter().zip(found?) {
            self.candidates[index].known = forecast.map(|forecast| {
                let is_final = effort == Effort::Full || forecast.is_exact();
                (forecast, is_final)
            });
        }
        Ok(())
    }

    /// Gives the first draft a quick forecast.
    pub fn try_first(&mut self, monitor: &Monitor) -> Result<(), Cancelled> {
        if self.candidates.is_empty() { Ok(()) } else { self.work_out(&[0], Effort::Quick, monitor) }
    }

    /// Gives a quick forecast to up to `batch` candidates that may be among the best `wanted`. Returns false if there
    /// are no more of those.
    pub fn try_more(&mut self, batch: usize, wanted: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
        let worst =
            self.ranked(|candidate| candidate.known.is_some()).get(wanted - 1).map_or(f64::MAX, |&(_, rank)| rank);
        let hopeful =
            self.ranked(|candidate| candidate.known.is_none()).into_iter().take_while(|&(_, rank)| rank < worst);
        let indices: Vec<usize> = hopeful.take(batch).map(|(index, _)| index).collect();
        self.work_out(&indices, Effort::Quick, monitor)?;
        Ok(!indices.is_empty())
    }

    /// Among the best `wanted` offers, finds the nearest whose forecast is not final, and works it out with full
    /// effort. Returns false if they are all final.
    pub fn settle_one(&mut self, wanted: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
        let unsettled = self.offers(wanted).into_iter().find(|(_, offer)| !offer.is_settled);
        let index =
            unsettled.and_then(|(place, _)| self.candidates.iter().position(|candidate| candidate.place == place));
        let Some(index) = index else { return Ok(false) };
        self.work_out(&[index], Effort::Full, monitor)?;
        Ok(true)
    }

    /// The best `wanted` of the candidates that have a true forecast, the nearest first, each with its index among the
    /// drafts. If any candidate is within [`Target::most_chance_of_a_fall`], all those that are over it are left out.
    pub fn offers(&self, wanted: usize) -> Vec<(usize, Offer)> {
        let offer = |(index, _): (usize, f64)| {
            let Candidate { place, draft, known, .. } = &self.candidates[index];
            let (forecast, is_settled) = known.clone()?;
            let miss = self.miss(&forecast);
            let is_over_the_limit =
                self.target.most_chance_of_a_fall.is_some_and(|most| forecast.any_down() > Some(most));
            let Draft { label, setup, .. } = draft;
            Some((
                *place,
                Offer { label: label.clone(), setup: setup.clone(), forecast, miss, is_over_the_limit, is_settled },
            ))
        };
        let mut offers: Vec<_> =
            self.ranked(|candidate| candidate.known.is_some()).into_iter().filter_map(offer).collect();
        if offers.iter().any(|(_, offer)| !offer.is_over_the_limit) {
            offers.retain(|(_, offer)| !offer.is_over_the_limit);
        }
        offers.truncate(wanted);
        offers.sort_by(|(_, offer), (_, other)| offer.miss.total_cmp(&other.miss));
        offers
    }
}

impl Candidate {
    fn penalty(&self) -> f64 {
        let falls = self.screened.any_down().unwrap_or(0.0);
        self.draft.penalty + 0.5 * (falls - TOO_BLOODY).max(0.0) / (1.0 - TOO_BLOODY)
    }

    /// The factor by which a gain from good play applies. It is 1 for a fight, which was screened with casual play, and
    /// 0 for any other contest, which was screened by its true odds.
    fn room_for_skill(&self) -> f64 {
        if self.draft.setup.rules.fight().is_some() { 1.0 } else { 0.0 }
    }
}

/// A rough forecast, from `runs` fights in which everyone plays casually. `None` if the set-up cannot be played.
fn screen(
    setup: &Setup,
    runs: usize,
    target: Target,
    seed: u64,
    monitor: &Monitor,
) -> Result<Option<Forecast>, Cancelled> {
    let mut query = Query { seed, ..Query::quick().with_detail() };
    if setup.rules.fight().is_some() {
        let most_rounds = Some(target.rounds.map_or(TOO_LONG, |wanted| 4.0 * wanted.max(4.0)) as u32);
        query = Query { tactics: vec![Tactic::Casual], simulate: Some(runs), most_rounds, ..query };
    }
    Ok(opening_odds(setup, &query, monitor)?.map(|good| Forecast { players: setup.players, good, casual: None }))
}
