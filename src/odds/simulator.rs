//! Playing a contest many times over, on all cores.
//!
//! Each contest has dice of its own, seeded by its number, and the tallies are whole numbers. So the figures do not
//! depend on how the work is shared out, and two states simulated with one seed meet the same dice.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::SeedableRng;
use rayon::prelude::*;

use super::figures::CONFIDENCE;
use super::{Cancelled, End, Fate, Method, Monitor, Odds, Reason, Tactic};
use crate::dice::Roller;
use crate::encounter::Outcome;
use crate::limits;
use crate::rules::fighter::Id;

/// How the contests played so far have ended. One that tells it nothing is undecided.
#[derive(Default)]
pub struct Tally {
    wins: [u64; limits::SIDES],
    no_winner: u64,
    rounds: Vec<u64>,
    ends: Vec<[u64; End::ALL.len()]>,
}

impl Tally {
    /// `rounds` counts from 1.
    #[inline]
    pub fn ended(&mut self, outcome: Outcome, rounds: u32) {
        match outcome {
            Outcome::Won(side) => self.wins[side.index()] += 1,
            Outcome::Draw | Outcome::Failed => self.no_winner += 1,
        }
        *grown(&mut self.rounds, rounds as usize - 1) += 1;
    }

    #[inline]
    pub fn came_out(&mut self, id: Id, end: End) {
        grown(&mut self.ends, id.index())[end as usize] += 1;
    }

    fn merged(mut self, other: Self) -> Self {
        fn add(sums: &mut [u64], counts: &[u64]) {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        add(&mut self.wins, &other.wins);
        self.no_winner += other.no_winner;
        self.rounds.resize(self.rounds.len().max(other.rounds.len()), 0);
        add(&mut self.rounds, &other.rounds);
        self.ends.resize(self.ends.len().max(other.ends.len()), Default::default());
        self.ends.iter_mut().zip(&other.ends).for_each(|(sums, counts)| add(sums, counts));
        self
    }
}

#[inline]
fn grown<T: Clone + Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize(index + 1, T::default());
    }
    &mut list[index]
}

pub struct Simulation<'a> {
    pub runs: usize,
    pub seed: u64,
    pub reason: Reason,
    /// By side.
    pub tactics: &'a [Tactic],
    pub monitor: &'a Monitor,
}

impl Simulation<'_> {
    /// `table` sets out whatever a batch of contests can share, and gives the function that plays one.
    pub fn run<Play>(&self, by_thumb: bool, table: impl Fn() -> Play + Sync) -> Result<Odds, Cancelled>
    where
        Play: FnMut(&mut Roller, &mut Tally),
    {
        let batch = (self.runs / 64).clamp(1, 4096);
        // Spread out, so that neighbouring seeds share no contests.
        let first_seed = self.seed.wrapping_mul(0xD134_2543_DE82_EF95);
        let done = AtomicUsize::new(0);
        let play_batch = |index: usize| {
            let (mut play, mut tally) = (table(), Tally::default());
            let numbers = index * batch..self.runs.min((index + 1).saturating_mul(batch));
            for number in numbers.clone() {
                self.monitor.check()?;
                play(&mut Roller::seed_from_u64(first_seed.wrapping_add(number as u64)), &mut tally);
            }
            self.monitor.report(done.fetch_add(numbers.len(), Relaxed) + numbers.len(), self.runs);
            Ok(tally)
        };
        // Dealt one at a time, so that no thread is left with a long tail while the others wait.
        let batches = (0..self.runs.div_ceil(batch)).into_par_iter().with_max_len(1).map(play_batch);
        let tally = batches.try_reduce(Tally::default, |one, other| Ok(one.merged(other)))?;
        self.monitor.check()?;
        Ok(self.odds(&tally, by_thumb))
    }

    fn odds(&self, tally: &Tally, by_thumb: bool) -> Odds {
        let share = |count: u64| count as f64 / self.runs as f64;
        let ended: u64 = tally.rounds.iter().sum();
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            let each = tally.rounds.iter().zip(1..).map(|(&count, rounds)| count as f64 * measure(rounds.into()));
            each.fold(0.0, |sum, part| sum + part) / ended.max(1) as f64
        };
        let mean_rounds = mean_of(&|rounds| rounds);
        let variance = mean_of(&|rounds| (rounds - mean_rounds).powi(2));
        Odds {
            method: Method::Simulated { runs: self.runs, reason: self.reason, by_thumb },
            tactics: self.tactics.to_vec(),
            win: tally.wins.iter().take(self.tactics.len()).copied().map(share).collect(),
            no_winner: share(tally.no_winner),
            undecided: share(self.runs as u64 - ended),
            mean_rounds,
            rounds_margin: CONFIDENCE * (variance / ended.max(1) as f64).sqrt(),
            rounds: tally.rounds.iter().copied().map(share).collect(),
            fates: tally.ends.iter().map(|ends| Fate(ends.map(share))).collect(),
        }
    }
}
