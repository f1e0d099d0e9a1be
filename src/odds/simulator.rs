//! Playing a contest many times over, on all cores.
//!
//! Each contest has dice of its own, seeded by its number, and the tallies are whole numbers. So the figures do not
//! depend on how the work is shared out, and two states simulated with one seed meet the same dice.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::SeedableRng;
use rayon::prelude::*;

use super::figures::CONFIDENCE;
use super::{Cancelled, Method, Monitor, Odds, Reason, Tactic};
use crate::dice::Roller;
use crate::encounter::Outcome;
use crate::limits;

/// The totals for the contests that ended with one outcome.
#[derive(Default)]
struct Counts {
    /// How many contests took one round, two rounds and so on.
    rounds: Vec<u64>,
    /// The totals of whatever else the contest counts, such as how each fighter ends.
    sums: Vec<u64>,
}

/// How the contests played so far have ended. There is an entry for each side's wins, and a last one for contests with
/// no winner. A contest that records no ending counts as undecided.
#[derive(Default)]
pub struct Tally([Counts; limits::SIDES + 1]);

impl Tally {
    fn of(&mut self, outcome: Outcome) -> &mut Counts {
        &mut self.0[if let Outcome::Won(side) = outcome { side.index() } else { limits::SIDES }]
    }

    /// Records that a contest ended with `outcome` after `rounds` rounds, which must be at least 1.
    pub fn ended(&mut self, outcome: Outcome, rounds: u32) {
        *grow_to(&mut self.of(outcome).rounds, rounds as usize - 1) += 1;
    }

    /// Adds `count` to the sum at index `place`, among the contests that ended with `outcome`.
    pub fn add(&mut self, outcome: Outcome, place: usize, count: u32) {
        *grow_to(&mut self.of(outcome).sums, place) += u64::from(count);
    }

    fn merged(mut self, other: Self) -> Self {
        for (ours, other) in self.0.iter_mut().zip(other.0) {
            for (sums, counts) in [(&mut ours.rounds, other.rounds), (&mut ours.sums, other.sums)] {
                // The last place comes first, so that the list grows only once.
                for (place, count) in counts.into_iter().enumerate().rev() {
                    *grow_to(sums, place) += count;
                }
            }
        }
        self
    }
}

/// Returns the item at `index`, after padding the list with defaults if it is too short.
fn grow_to<T: Clone + Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize(index + 1, T::default());
    }
    &mut list[index]
}

/// The settings for one simulation.
#[derive(Clone, Copy)]
pub struct Simulation<'a> {
    pub runs: usize,
    pub seed: u64,
    /// A fight that outlasts this is undecided.
    pub most_rounds: u32,
    pub reason: Reason,
    /// Whether sides that were asked to play their best play casually instead. This is only passed on to [`Method`].
    pub is_best_played_casually: bool,
    /// Whether a simulated fight also counts how each fighter ends.
    pub detail: bool,
    /// Each side's win chance, if it is known better than the runs could tell. The runs are weighted to agree with it.
    pub known_win: Option<&'a [f64]>,
    /// Each side's tactic, indexed by side.
    pub tactics: &'a [Tactic],
    pub monitor: &'a Monitor,
}

impl Simulation<'_> {
    /// Runs the simulation. `make_player` is called once for each batch of contests. It sets up whatever they can
    /// share, and returns the function that plays one contest.
    pub fn run<Play: FnMut(&mut Roller, &mut Tally)>(
        &self,
        make_player: impl Fn() -> Play + Sync,
    ) -> Result<Odds, Cancelled> {
        self.run_and_sum(make_player).map(|(odds, _)| odds)
    }

    /// Runs the simulation, and also returns the mean of what was added at each place of the tally.
    pub fn run_and_sum<Play>(&self, make_player: impl Fn() -> Play + Sync) -> Result<(Odds, Vec<f64>), Cancelled>
    where
        Play: FnMut(&mut Roller, &mut Tally),
    {
        let batch = (self.runs / 64).clamp(16, 4096);
        // The seed is multiplied by a large odd number, so that simulations with neighbouring seeds share no contests.
        let first_seed = self.seed.wrapping_mul(0xD134_2543_DE82_EF95);
        let done = AtomicUsize::new(0);
        let play_batch = |index: usize| {
            let mut play = make_player();
            let mut tally = Tally::default();
            let numbers = index * batch..self.runs.min((index + 1).saturating_mul(batch));
            for number in numbers.clone() {
                self.monitor.check()?;
                play(&mut Roller::seed_from_u64(first_seed.wrapping_add(number as u64)), &mut tally);
            }
            self.monitor.report(done.fetch_add(numbers.len(), Relaxed) + numbers.len(), self.runs);
            Ok(tally)
        };
        // Batches are handed out one at a time, so that no thread is left with a long tail while the others wait.
        let batches = (0..self.runs.div_ceil(batch)).into_par_iter().with_max_len(1).map(play_batch);
        let tally = batches.try_reduce(Tally::default, |one, other| Ok(one.merged(other)))?;
        self.monitor.check()?;
        Ok(self.odds(&tally))
    }

    /// Turns a tally into odds, and into the mean of what was added at each place.
    fn odds(&self, Tally(by_outcome): &Tally) -> (Odds, Vec<f64>) {
        let counts = by_outcome.each_ref().map(|counts| counts.rounds.iter().sum::<u64>() as f64);
        let mut shares = counts.map(|count| count / self.runs as f64);
        if let Some(win) = self.known_win {
            // An outcome that no run reached has no figures, so the known chances of the others are scaled up.
            let chance_of_seen_outcomes: f64 =
                win.iter().zip(counts).filter(|(_, count)| *count > 0.0).map(|(chance, _)| chance).sum();
            shares = std::array::from_fn(|outcome| {
                win.get(outcome).map_or(0.0, |chance| chance / chance_of_seen_outcomes.max(1e-9))
            });
        }
        let mean = |list: fn(&Counts) -> &Vec<u64>| {
            let mut means = Vec::new();
            for ((outcome, count), share) in by_outcome.iter().zip(counts).zip(shares) {
                for (place, &sum) in list(outcome).iter().enumerate().rev() {
                    *grow_to(&mut means, place) += sum as f64 / count * share;
                }
            }
            means
        };
        let rounds = mean(|counts| &counts.rounds);
        let ended = counts.iter().sum::<f64>();
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            let each = rounds.iter().zip(1..).map(|(chance, rounds)| chance * measure(rounds.into()));
            each.fold(0.0, |sum, part| sum + part) / rounds.iter().sum::<f64>().max(1e-12)
        };
        let mean_rounds = mean_of(&|rounds| rounds);
        let variance = mean_of(&|rounds| (rounds - mean_rounds).powi(2));
        let odds = Odds {
            method: Method::Simulated {
                runs: self.runs,
                reason: self.reason,
                is_best_played_casually: self.is_best_played_casually,
            },
            win: shares[..self.tactics.len()].into(),
            no_winner: shares[limits::SIDES],
            undecided: if self.known_win.is_some() { 0.0 } else { 1.0 - ended / self.runs as f64 },
            mean_rounds,
            rounds_margin: CONFIDENCE * (variance / ended.max(1.0)).sqrt(),
            rounds: rounds.clone(),
            ..Odds::blank(self.tactics.to_vec())
        };
        (odds, mean(|counts| &counts.sums))
    }
}
