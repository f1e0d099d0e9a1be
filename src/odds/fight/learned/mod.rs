//! A value for the positions of one fight, learned by self-play in the manner of TD-Gammon (Tesauro, 2002).
//!
//! Games are played in batches on all cores, with a fixed copy of the network. Meanwhile the network learns from the
//! *lessons* of the previous batch: positions, each with the value that it should be given. Each player has its own
//! dice, and the lessons are learned in a fixed order, so the result does not depend on the number of threads.
//!
//! Effort is measured in *work*, and not in time, so that it is the same on every machine. One unit of work is roughly
//! the cost of a small step in valuing a position.

mod features;
mod network;
mod plans;
mod search;
mod self_play;

use std::hash::BuildHasher;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use self::features::Features;
pub use self::features::MOST_SEATS;
pub use self::network::MOST_SIDES;
use self::network::{Chances, Network, Trainer};
use self::plans::Actions;
use self::search::{Scratch, Search, final_chances, is_better};
use self::self_play::{Lessons, Player};
use super::habits::{self, Habits};
use super::simulate::Judgement;
use super::throws;
use super::turns::{self, About, Decision, Phase};
use crate::dice::Roller;
use crate::encounter::melee::{Melee, Wait};
use crate::odds::{Cancelled, Effort, Monitor};

/// How many [`Player`]s play games in each batch. This does not depend on the number of cores.
const PLAYERS: usize = 4;
/// The work that each player does in a batch.
const BATCH_WORK: u64 = 8_000;
/// The work that is counted for setting up one game.
const GAME_SETUP_WORK: u64 = 40;
/// A fight counts as endless if more than one game in this many has to be broken off.
const ENDLESS_ONE_IN: u64 = 50;
/// After this many rounds of a simulated fight, a win is always spent if building on it would gain nothing. The advice
/// to the GM follows the same rule after twice as many rounds.
const PATIENT_ROUNDS: u32 = 15;
const LEARNING_RATE: f32 = 0.1;
/// The λ of TD(λ) in most training. It is near 1, so that lessons rest mostly on how games turned out, and little on
/// the network's own errors.
const TRACE_DECAY: f32 = 0.95;
/// The λ in the second, longer stage of training, if only one side weighs its choices. By then the network's values are
/// less noisy than the results of games, in which some choices are random. It is not used when several sides weigh
/// their choices, because with a low λ they can settle on a poor value.
const LATE_TRACE_DECAY: f32 = 0.2;
/// After each batch, the network that plays moves this share of the way towards the network that learns. If one network
/// did both, each side would keep adapting to the other's latest play, and the value of a lopsided fight would swing by
/// ten percentage points.
const FOLLOWING_RATE: f32 = 0.04;
/// The rate that replaces [`FOLLOWING_RATE`] when only one side weighs its choices. It can be higher, since the other
/// sides' play never changes.
const FOLLOWING_RATE_ALONE: f32 = 0.15;

/// The work that one answer may take.
struct Budget {
    /// The work for training the network.
    learning: u64,
    /// The work for simulating fights with the trained network, to find their length and the fighters' fates.
    playing: u64,
}

impl Budget {
    /// The budget for a fight with this many rollers. A fight with fewer than eight has less to learn, and gets less.
    fn of(effort: Effort, rollers: usize) -> Self {
        let share = |whole: u64| whole * (rollers as u64 + 1).clamp(4, 9) / 9;
        match effort {
            Effort::Quick => Self { learning: share(7_500_000), playing: 800_000 },
            Effort::Full => Self { learning: share(110_000_000), playing: 14_000_000 },
        }
    }
}

/// Learns the value of one fight's positions, and then gives chances and makes decisions by that value.
pub struct Learner {
    habits: Habits,
    features: Features,
    trainer: Trainer,
    /// The network that answers questions. Its weights are the mean of the trainer's over the second half of the latest
    /// training, which is steadier than the trainer's final weights.
    network: Network,
    players: Vec<Player>,
    roller: Roller,
    /// The [`position_key`] of each position that the latest training started its games from.
    studied_positions: Vec<u64>,
    /// How thoroughly those positions were studied.
    studied_effort: Effort,
    /// The work of all training so far.
    work: u64,
    /// The mean work of one game in the latest training.
    work_for_a_game: u64,
    /// Whether so many training games never ended that the learned value cannot be trusted.
    pub is_endless: bool,
}

/// A hash by which a position is recognised again.
fn position_key(melee: &Melee<'_>) -> u64 {
    rustc_hash::FxBuildHasher.hash_one((&melee.fighters, melee.round.min(melee.setup.horizon), melee.pending))
}

impl Learner {
    pub fn new(melee: &Melee<'_>, habits: Habits, seed: u64) -> Self {
        let features = Features::new(melee);
        let mut roller = Roller::seed_from_u64(seed);
        let network = Network::new(features.count, habits.tactics.len(), &mut roller);
        Self {
            habits,
            features,
            trainer: Trainer::new(network.clone()),
            network,
            players: (0..PLAYERS).map(|_| Player::default()).collect(),
            roller,
            studied_positions: Vec::new(),
            studied_effort: Effort::Quick,
            work: 0,
            work_for_a_game: 1,
            is_endless: false,
        }
    }

    /// Whether the latest training started from `melee`, with at least this much effort.
    pub fn has_studied(&self, melee: &Melee<'_>, effort: Effort) -> bool {
        self.studied_positions.contains(&position_key(melee))
            && (effort == Effort::Quick || self.studied_effort == Effort::Full)
    }

    /// Whether any position has been studied yet.
    pub fn has_begun(&self) -> bool {
        !self.studied_positions.is_empty()
    }

    /// Learns from games that begin at `starts`. A full effort is a quick training followed by a longer one, so the
    /// result is the same whether or not a quick effort was asked for first. The longer training is scaled by `share`.
    pub fn study(
        &mut self,
        starts: &[Melee<'_>],
        rollers: usize,
        effort: Effort,
        share: f64,
        monitor: &Monitor,
    ) -> Result<(), Cancelled> {
        // Choosing targets gives a small fight as much to learn as one with three more fighters.
        let chooses_targets = rollers > 2 && starts.iter().any(|start| !start.setup.choosers.is_empty());
        let size = if chooses_targets { rollers + 3 } else { rollers };
        let [quick, full] = [Effort::Quick, Effort::Full].map(|effort| Budget::of(effort, size).learning);
        if !starts.iter().all(|start| self.has_studied(start, Effort::Quick)) {
            // Under a full effort, the longer training that follows is the one that shows progress.
            let monitor = if effort == Effort::Quick { monitor } else { &monitor.part() };
            // A network that has studied an earlier position of the fight has less to learn.
            let work = if self.has_begun() { quick * 3 / 5 } else { quick };
            self.all_or_nothing(|learner| {
                learner.trainer.loosen();
                learner.train(starts, work, TRACE_DECAY, monitor)
            })?;
            self.studied_positions = starts.iter().map(position_key).collect();
            self.studied_effort = Effort::Quick;
        }
        if effort == Effort::Full && self.studied_effort == Effort::Quick {
            // What was learned from earlier positions mostly still holds, so the work done on those counts too.
            let more = full.saturating_sub(self.work).max(if starts.len() > 1 { full / 2 } else { full / 5 });
            let work = (more as f64 * share) as u64;
            let trace_decay = if self.several_sides_take_judgement() { TRACE_DECAY } else { LATE_TRACE_DECAY };
            self.all_or_nothing(|learner| learner.train(starts, work, trace_decay, monitor))?;
            self.studied_effort = Effort::Full;
        }
        Ok(())
    }

    /// Whether more than one side weighs its choices.
    fn several_sides_take_judgement(&self) -> bool {
        self.habits.tactics.iter().filter(|tactic| tactic.takes_judgement()).count() > 1
    }

    /// Runs `train`, and undoes it if it is cancelled, so that no figure depends on the moment at which it was stopped.
    fn all_or_nothing(&mut self, train: impl FnOnce(&mut Self) -> Result<(), Cancelled>) -> Result<(), Cancelled> {
        let trainer_before = self.trainer.clone();
        let roller_before = self.roller.clone();
        let result = train(self);
        if result.is_err() {
            self.trainer = trainer_before;
            self.roller = roller_before;
        }
        result
    }

    /// Plays and learns from batches of games until `work` has been done. The first sixth of that work uses
    /// [`TRACE_DECAY`], and the rest `late_trace_decay`.
    fn train(
        &mut self,
        starts: &[Melee<'_>],
        work: u64,
        late_trace_decay: f32,
        monitor: &Monitor,
    ) -> Result<(), Cancelled> {
        let following = if self.several_sides_take_judgement() { FOLLOWING_RATE } else { FOLLOWING_RATE_ALONE };
        let Self { habits, features, trainer, players, roller, .. } = self;
        let mut lessons: Vec<Lessons> = (0..PLAYERS).map(|_| Lessons::default()).collect();
        let mut playing = trainer.network.clone();
        let mut mean = trainer.network.clone();
        let mut done = 0;
        let mut games = 0;
        let mut batches_in_mean = 0.0;
        for player in players.iter_mut() {
            player.broken_off = 0;
        }
        while done < work.max(1) {
            monitor.check()?;
            let trace_decay = if 6 * done < work { TRACE_DECAY } else { late_trace_decay };
            let seeds: [u64; PLAYERS] = std::array::from_fn(|_| roller.random());
            let play = |(player, seed): (&mut Player, u64)| {
                let roller = &mut Roller::seed_from_u64(seed);
                let mut games = 0;
                player.lessons.clear();
                player.scratch.work = 0;
                while player.scratch.work < BATCH_WORK {
                    // The first position is the furthest from the end and the hardest to learn, so it gets extra games.
                    let start =
                        &starts[if roller.random_ratio(1, 3) { 0 } else { roller.random_range(0..starts.len()) }];
                    player.play(start.clone(), &playing, features, habits, trace_decay, roller);
                    player.scratch.work += GAME_SETUP_WORK;
                    games += 1;
                }
                games
            };
            let learn = || {
                for (position, target) in lessons.iter().flat_map(Lessons::iter) {
                    trainer.learn(position, target, LEARNING_RATE);
                }
            };
            let ((), games_in_batch) = rayon::join(learn, || players.par_iter_mut().zip(seeds).map(play).sum::<u64>());
            games += games_in_batch;
            for (player, lessons) in players.iter_mut().zip(&mut lessons) {
                std::mem::swap(&mut player.lessons, lessons);
                done += player.scratch.work;
            }
            playing.approach(&trainer.network, following);
            if 2 * done >= work {
                batches_in_mean += 1.0;
                mean.approach(&trainer.network, 1.0 / batches_in_mean);
            }
            monitor.report(done as usize, work as usize);
        }
        let broken_off: u64 = players.iter().map(|player| player.broken_off).sum();
        self.is_endless = broken_off * ENDLESS_ONE_IN > games;
        self.network = mean;
        self.work += done;
        self.work_for_a_game = done / games.max(1);
        Ok(())
    }

    /// How many fights to simulate with the learned value, to find their length and the fighters' fates.
    pub fn runs(&self, effort: Effort) -> usize {
        ((Budget::of(effort, 0).playing / self.work_for_a_game.max(1)) as usize).clamp(50, effort.runs(0))
    }

    /// Each side's win chance. Every option of each decision before the next roll is tried, so the result equals the
    /// chance that [`Learner::best`] gives for the best option.
    pub fn chances(&mut self, mut melee: Melee<'_>, mut phase: Phase) -> Chances {
        match self.habits.advance(&mut melee, &mut phase) {
            (Wait::Over(outcome), _) => final_chances(outcome, self.habits.tactics.len()),
            (wait @ Wait::Idle(first), _) => {
                let scratch = &mut self.players[0].scratch;
                let mut search = Search::new(&self.network, &self.features, &self.habits, scratch, &melee, wait);
                let (_, plan) = search.best_actions(&melee, first);
                plan.play(&mut melee);
                self.chances(melee, Phase::START)
            }
            (wait @ Wait::Heal(_), _) if melee.pending.is_some() => self.chances_before_healing(&melee, wait),
            (_, Some(decision)) => {
                let (chances, _) = self.best(&melee, decision);
                chances
            }
            (wait, None) => {
                let scratch = &mut self.players[0].scratch;
                Search::new(&self.network, &self.features, &self.habits, scratch, &melee, wait)
                    .value(&mut melee, wait, phase)
            }
        }
    }

    /// Each side's chance before a healer's roll, after which others may still have actions to choose.
    fn chances_before_healing(&mut self, melee: &Melee<'_>, wait: Wait) -> Chances {
        let mut mean = Chances::default();
        for (throw, chance) in throws::throws(melee, wait) {
            let mut after = melee.clone();
            throws::play(&mut after, wait, throw);
            for (mean, value) in mean.iter_mut().zip(self.chances(after, Phase::START)) {
                *mean += chance as f32 * value;
            }
        }
        mean
    }

    /// The value of a decision, and the option that gives it.
    pub fn best(&mut self, melee: &Melee<'_>, decision: Decision) -> (Chances, u8) {
        let side = melee[decision.who].stats.side.index();
        let mut value = |option| {
            let mut after = melee.clone();
            let phase = turns::decide(&mut after, decision, option);
            (self.chances(after, phase), option)
        };
        let first = value(0);
        if melee.round > 2 * PATIENT_ROUNDS && decision.has_nothing_to_build(melee) {
            return first;
        }
        let (mut best_chances, mut best_option) = first;
        for (chances, option) in (1..decision.options).map(value) {
            if is_better(melee, decision, chances[side] - best_chances[side]) {
                best_chances = chances;
                best_option = option;
            }
        }
        (best_chances, best_option)
    }

    /// A judgement that plays by the learned value, in a fight that is now in `round`. The value is least reliable in
    /// long fights, where it may have both sides wait for ever. So the longer a fight lasts, the more of its decisions
    /// are made by fixed rules.
    pub fn judgement(&self, round: u32) -> Judgement<'_> {
        let mut scratch = Scratch::default();
        let mut planned = Actions::default();
        Box::new(move |melee, wait, _, decision| {
            let Self { network, features, habits, .. } = self;
            match melee.round - round {
                self_play::MOST_ROUNDS.. => habits::casual(melee, decision),
                PATIENT_ROUNDS.. if decision.has_nothing_to_build(melee) => Decision::SPEND,
                _ if decision.about == About::Action => {
                    // A plan is made for the whole side when its first fighter is asked, and the others then follow it.
                    let action = planned.take(decision.who).or_else(|| {
                        let mut search = Search::new(network, features, habits, &mut scratch, melee, wait);
                        planned = search.best_actions(melee, decision.who).1;
                        planned.take(decision.who)
                    });
                    melee.actions(decision.who).position(|option| Some(option) == action).unwrap_or(0) as u8
                }
                _ => Search::new(network, features, habits, &mut scratch, melee, wait).best(melee, wait, decision).1,
            }
        })
    }
}
