//! Finding which of many set-ups come nearest to a wanted chance and length.
//!
//! The true odds of one set-up can take seconds, and there are hundreds. So all are screened by a few fights of casual
//! play, and the plausible ones by more. The most promising are then given a quick forecast, and each of those corrects
//! the guesses for the set-ups that are like it.

use rayon::prelude::*;

use crate::encounter::{Encounter, Setup};
use crate::odds::survey::opening_odds;
use crate::odds::{Cancelled, Effort, Forecast, Monitor, OddsEngine, Query, Tactic};

/// How many fights each set-up is screened by at first, and how many if it is among the [`MOST_PLAUSIBLE`].
const GLANCING_RUNS: usize = 16;
const SCREENING_RUNS: usize = 200;
const MOST_PLAUSIBLE: usize = 80;
/// A fight in which a hero falls more often than this is penalised in proportion, by up to half a miss.
const TOO_BLOODY: f64 = 0.75;
/// A screening fight counts as one that never ends if it outlasts this, or four times the length that is wanted.
const TOO_LONG: f64 = 60.0;
/// How much good play usually adds to the log-odds of casual play, and a spread of what it may add.
const USUAL_GAIN: f64 = 1.0;
const POSSIBLE_GAINS: [f64; 5] = [0.0, 0.8, 1.6, 3.0, 5.5];
/// Missing by this much in the chance, by this share of the rounds, or by this much over the limit is a miss of 1.
const NEAR_CHANCE: f64 = 0.05;
const NEAR_ROUNDS: f64 = 0.2;
const NEAR_LIMIT: f64 = 0.02;
/// No miss in the length counts for more than this, so that it never outweighs a chance that is far off.
const WORST_LENGTH: f64 = 4.0;

/// What the GM wants. Any of it may be left open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// The middle of the players' range.
    pub chance: Option<f64>,
    pub rounds: Option<f64>,
    /// The highest acceptable chance that any hero falls.
    pub most_down: Option<f64>,
}

/// A forecast on scales that a correction can be added to: the log-odds of a win with casual play and with good play,
/// and of a hero's falling, and the logarithm of the rounds.
type Figures = [f64; 4];
const GOOD: usize = 1;

fn figures(forecast: &Forecast) -> Figures {
    let log_odds = |chance: f64| (chance.clamp(0.004, 0.996) / (1.0 - chance.clamp(0.004, 0.996))).ln();
    let [casual, good] = forecast.range().map(log_odds);
    [casual, good, log_odds(forecast.any_down().unwrap_or(0.0)), forecast.rounds().max(1.0).ln()]
}

impl Target {
    fn miss(&self, [casual, good, down, rounds]: Figures, undecided: f64) -> f64 {
        let chance = |log_odds: f64| 1.0 / (1.0 + (-log_odds).exp());
        let win = self.chance.map_or(0.0, |wanted| ((chance(casual) + chance(good)) / 2.0 - wanted) / NEAR_CHANCE);
        let rounds = self.rounds.map_or(0.0, |wanted| (rounds - wanted.max(1.0).ln()).abs() / NEAR_ROUNDS);
        // Past the cap, a nearer length still counts for a little.
        let rounds = rounds.min(WORST_LENGTH + rounds / 20.0);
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
    pub forecast: Forecast,
    /// How far the offer is from the target. A miss of up to 1 is within five points of the chance and a fifth of the
    /// rounds.
    pub miss: f64,
    pub is_over_the_limit: bool,
    /// Whether the forecast is final: the same that the set-up will be given once it is applied.
    pub is_settled: bool,
}

/// A set-up that might be offered.
pub struct Draft {
    pub label: String,
    pub setup: Setup,
    /// Words for what is particular about it. Drafts that share most of them are taken to play alike.
    pub marks: Vec<String>,
    /// What is added to its miss for being far from what the GM started with, so that the simpler is tried first.
    pub penalty: f64,
}

struct Candidate {
    /// The draft's place among all that were given.
    place: usize,
    draft: Draft,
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
        // Nobody knows yet what good play adds, so the nearest are kept for each amount that it might.
        let mut plausible: Vec<Candidate> = candidates.drain(..candidates.len().min(1)).collect();
        for gain in POSSIBLE_GAINS {
            let miss = |one: &Candidate| {
                let mut figures = figures(&one.screened);
                figures[GOOD] += gain * one.room_for_skill();
                target.miss(figures, one.screened.good.undecided) + one.penalty()
            };
            candidates.sort_by(|one, other| miss(one).total_cmp(&miss(other)));
            plausible.extend(candidates.drain(..candidates.len().min(MOST_PLAUSIBLE / POSSIBLE_GAINS.len())));
        }
        let mut candidates = plausible;
        candidates.par_iter_mut().filter(|one| one.draft.setup.rules.fight().is_some()).try_for_each(|one| {
            one.screened =
                screen(&one.draft.setup, SCREENING_RUNS, target, seed, monitor)?.unwrap_or(one.screened.clone());
            Ok(())
        })?;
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
        let mut total = 1e-3;
        let mut sums = [0.0; 4];
        sums[GOOD] = total * USUAL_GAIN * candidate.room_for_skill();
        for (other, (forecast, _)) in self.candidates.iter().filter_map(|other| Some((other, other.known.as_ref()?))) {
            let was = figures(&other.screened);
            let is = figures(forecast);
            let shared = candidate.draft.marks.iter().filter(|mark| other.draft.marks.contains(mark)).count();
            let unlike = (candidate.draft.marks.len() + other.draft.marks.len() - 2 * shared) as f64;
            let weight = (unlike + (screened[0] - was[0]).abs()).max(0.5).powi(-3);
            // The screened chance with casual play is off only by its own noise, which says nothing of another's.
            sums[GOOD] += weight * (is[GOOD] - is[0]);
            (GOOD + 1..4).for_each(|figure| sums[figure] += weight * (is[figure] - was[figure]));
            total += weight;
        }
        std::array::from_fn(|figure| screened[figure] + sums[figure] / total)
    }

    /// The indices of the candidates that pass `keep`, with their ranks, the best first.
    fn ranked(&self, keep: impl Fn(&Candidate) -> bool) -> Vec<(usize, f64)> {
        let kept = self.candidates.iter().enumerate().filter(|(_, candidate)| keep(candidate));
        let mut ranked: Vec<(usize, f64)> = kept.map(|(index, candidate)| (index, self.rank(candidate))).collect();
        ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
        ranked
    }

    fn work_out(&mut self, indices: &[usize], effort: Effort, monitor: &Monitor) -> Result<(), Cancelled> {
        let forecast = |&index: &usize| {
            let setup = &self.candidates[index].draft.setup;
            let query = Query { seed: self.seed, ..Query::for_table(setup, effort) };
            let Ok(encounter) = Encounter::new(setup.clone()) else { return Ok(None) };
            OddsEngine::default().forecast(encounter.state(), &query, &monitor.part()).map(Some)
        };
        let found: Result<Vec<_>, _> = indices.par_iter().map(forecast).collect();
        for (&index, forecast) in indices.iter().zip(found?) {
            self.candidates[index].known = forecast.map(|one| (one.clone(), effort == Effort::Full || one.is_exact()));
        }
        Ok(())
    }

    /// Gives the first draft a quick forecast.
    pub fn try_first(&mut self, monitor: &Monitor) -> Result<(), Cancelled> {
        self.work_out(&[0][..self.candidates.len().min(1)], Effort::Quick, monitor)
    }

    /// Gives a quick forecast to up to `batch` candidates that may be among the best `wanted`. Returns false if there
    /// are no more of those.
    pub fn try_more(&mut self, batch: usize, wanted: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
        let worst = self.ranked(|one| one.known.is_some()).get(wanted - 1).map_or(f64::MAX, |last| last.1);
        let hopeful = self.ranked(|one| one.known.is_none()).into_iter().take_while(|next| next.1 < worst);
        let indices: Vec<usize> = hopeful.take(batch).map(|next| next.0).collect();
        self.work_out(&indices, Effort::Quick, monitor).map(|()| !indices.is_empty())
    }

    /// Works out in full the best of the first `wanted` offers that is not yet final. Returns false if all are.
    pub fn settle_one(&mut self, wanted: usize, monitor: &Monitor) -> Result<bool, Cancelled> {
        let unsettled = self.offers(wanted).into_iter().find(|(_, offer)| !offer.is_settled);
        let index = unsettled.and_then(|(place, _)| self.candidates.iter().position(|one| one.place == place));
        self.work_out(index.as_slice(), Effort::Full, monitor).map(|()| index.is_some())
    }

    /// The best `wanted` of the candidates that have a true forecast, the nearest first, each with its place among the
    /// drafts. If any is within the limit on a hero's falling, all that are over it are left out.
    pub fn offers(&self, wanted: usize) -> Vec<(usize, Offer)> {
        let offer = |(index, _): (usize, f64)| {
            let Candidate { place, draft, known, .. } = &self.candidates[index];
            let (forecast, is_settled) = known.clone()?;
            let miss = self.miss(&forecast);
            let is_over_the_limit = self.target.most_down.is_some_and(|most| forecast.any_down() > Some(most));
            let Draft { label, setup, .. } = draft;
            Some((
                *place,
                Offer { label: label.clone(), setup: setup.clone(), forecast, miss, is_over_the_limit, is_settled },
            ))
        };
        let mut offers: Vec<_> = self.ranked(|one| one.known.is_some()).into_iter().filter_map(offer).collect();
        if offers.iter().any(|(_, offer)| !offer.is_over_the_limit) {
            offers.retain(|(_, offer)| !offer.is_over_the_limit);
        }
        offers.truncate(wanted);
        offers.sort_by(|one, other| one.1.miss.total_cmp(&other.1.miss));
        offers
    }
}

impl Candidate {
    fn penalty(&self) -> f64 {
        let falls = self.screened.any_down().unwrap_or(0.0);
        self.draft.penalty + 0.5 * (falls - TOO_BLOODY).max(0.0) / (1.0 - TOO_BLOODY)
    }

    /// 1 for a fight, which was screened by casual play, and 0 for a contest that was screened by its true odds.
    fn room_for_skill(&self) -> f64 {
        self.draft.setup.rules.fight().map_or(0.0, |_| 1.0)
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
