//! A value for the positions of one fight, learned by self-play in the manner of TD-Gammon (Tesauro, 2002).
//!
//! Games are played in batches on all cores with the network as it stood, while the batch before is learned from. Each
//! has dice of its own and the lessons are taken in order, so the result does not depend on the number of threads.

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
use self::search::{Scratch, Search, ended, is_better};
use self::self_play::{Lessons, Player};
use super::habits::{self, Habits};
use super::simulate::Judgement;
use super::throws;
use super::turns::{self, About, Decision, Phase};
use crate::dice::Roller;
use crate::encounter::melee::{Melee, Wait};
use crate::odds::{Cancelled, Effort, Monitor};

/// How many play each batch, whatever the cores.
const PLAYERS: usize = 4;
/// The work that each does in a batch. All work is counted in positions valued.
const BATCH_WORK: u64 = 8_000;
/// In the fights played to see how it ends, nobody builds idly after this many rounds. Advice waits twice as long.
const PATIENCE: u32 = 15;
const LEARNING_RATE: f32 = 0.1;
/// The usual λ of TD(λ). It is near 1, which keeps the network's own errors out of its lessons.
const TRACE_DECAY: f32 = 0.95;
/// The λ in the longer training, when only one side weighs its choices. By then the network's values are steadier than
/// the rest of a game is, with its random choices. Two sides that both learn can settle on a poor value this way.
const LATE_TRACE_DECAY: f32 = 0.2;
/// After each batch, the network that plays moves this share of the way to the one that learns. Were they the same,
/// each side would chase the other's latest habit, and the value of a lopsided fight would swing by ten points.
const FOLLOWING: f32 = 0.04;
/// The share when only one side weighs its choices, so that there is nothing to chase.
const FOLLOWING_ALONE: f32 = 0.15;

/// How much is learned for an answer, and how much is played to see how the fight ends.
struct Budget {
    learning: u64,
    playing: u64,
}

impl Budget {
    /// Fewer fighters have less to learn.
    fn of(effort: Effort, rollers: usize) -> Self {
        let share = |whole: u64| whole * (rollers as u64 + 1).clamp(4, 9) / 9;
        match effort {
            Effort::Quick => Self { learning: share(7_500_000), playing: 800_000 },
            Effort::Full => Self { learning: share(95_000_000), playing: 14_000_000 },
        }
    }
}

pub struct Learner {
    habits: Habits,
    features: Features,
    trainer: Trainer,
    /// The mean of the trainer's later weights, which is steadier than its last.
    network: Network,
    players: Vec<Player>,
    roller: Roller,
    /// The positions that it last learned from, and how thoroughly.
    studied: (Vec<u64>, Effort),
    work: u64,
    work_for_a_game: u64,
    /// So many of its games do not end that its value says little.
    pub is_endless: bool,
}

fn key(melee: &Melee<'_>) -> u64 {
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
            studied: (Vec::new(), Effort::Quick),
            work: 0,
            work_for_a_game: 1,
            is_endless: false,
        }
    }

    pub fn has_studied(&self, melee: &Melee<'_>, effort: Effort) -> bool {
        self.studied.0.contains(&key(melee)) && (effort == Effort::Quick || self.studied.1 == Effort::Full)
    }

    pub fn has_begun(&self) -> bool {
        !self.studied.0.is_empty()
    }

    /// Learns from games that begin at `starts`, which take this `share` of the effort. A full effort is a quick one
    /// and then the rest, so it comes to the same whether or not the quick one was asked for first.
    pub fn study(
        &mut self,
        starts: &[Melee<'_>],
        rollers: usize,
        effort: Effort,
        share: f64,
        monitor: &Monitor,
    ) -> Result<(), Cancelled> {
        // Choosing targets gives a small fight as much to learn as one with three more fighters.
        let size =
            rollers + if starts.iter().any(|start| !start.setup.choosers.is_empty()) && rollers > 2 { 3 } else { 0 };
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
            self.studied = (starts.iter().map(key).collect(), Effort::Quick);
        }
        if effort == Effort::Full && self.studied.1 == Effort::Quick {
            // What it has learned of earlier positions mostly still holds.
            let more = full.saturating_sub(self.work).max(if starts.len() > 1 { full / 2 } else { full / 5 });
            let work = (more as f64 * share) as u64;
            let trace_decay = if self.has_rival_judges() { TRACE_DECAY } else { LATE_TRACE_DECAY };
            self.all_or_nothing(|learner| learner.train(starts, work, trace_decay, monitor))?;
            self.studied.1 = Effort::Full;
        }
        Ok(())
    }

    /// Whether more than one side weighs its choices.
    fn has_rival_judges(&self) -> bool {
        self.habits.tactics.iter().filter(|tactic| tactic.takes_judgement()).count() > 1
    }

    /// Training that is cancelled leaves no trace, so that no figure hangs on the moment at which it was stopped.
    fn all_or_nothing(&mut self, train: impl FnOnce(&mut Self) -> Result<(), Cancelled>) -> Result<(), Cancelled> {
        let before = (self.trainer.clone(), self.roller.clone());
        train(self).inspect_err(|_| (self.trainer, self.roller) = before)
    }

    fn train(&mut self, starts: &[Melee<'_>], work: u64, trace_decay: f32, monitor: &Monitor) -> Result<(), Cancelled> {
        let following = if self.has_rival_judges() { FOLLOWING } else { FOLLOWING_ALONE };
        let Self { habits, features, trainer, players, roller, .. } = self;
        let mut lessons: Vec<Lessons> = (0..PLAYERS).map(|_| Lessons::default()).collect();
        let mut playing = trainer.network.clone();
        let mut mean = trainer.network.clone();
        let mut done = 0;
        let mut games = 0;
        let mut means = 0.0;
        players.iter_mut().for_each(|player| player.broken_off = 0);
        while done < work.max(1) {
            monitor.check()?;
            let seeds: [u64; PLAYERS] = std::array::from_fn(|_| roller.random());
            let play = |(player, seed): (&mut Player, u64)| {
                let roller = &mut Roller::seed_from_u64(seed);
                let mut games = 0;
                player.lessons.clear();
                player.scratch.work = 0;
                while player.scratch.work < BATCH_WORK {
                    // The first position is the furthest from the end, and so the hardest to know.
                    let start =
                        &starts[if roller.random_ratio(1, 3) { 0 } else { roller.random_range(0..starts.len()) }];
                    player.play(start.clone(), &playing, features, habits, trace_decay, roller);
                    player.scratch.work += 40;
                    games += 1;
                }
                games
            };
            let learn = || {
                lessons
                    .iter()
                    .flat_map(Lessons::iter)
                    .for_each(|(position, target)| trainer.learn(position, target, LEARNING_RATE))
            };
            games += rayon::join(learn, || players.par_iter_mut().zip(seeds).map(play).sum::<u64>()).1;
            for (player, lessons) in players.iter_mut().zip(&mut lessons) {
                std::mem::swap(&mut player.lessons, lessons);
                done += player.scratch.work;
            }
            playing.approach(&trainer.network, following);
            if 2 * done >= work {
                means += 1.0;
                mean.approach(&trainer.network, 1.0 / means);
            }
            monitor.report(done as usize, work as usize);
        }
        self.is_endless = players.iter().map(|player| player.broken_off).sum::<u64>() * 50 > games;
        (self.network, self.work, self.work_for_a_game) = (mean, self.work + done, done / games.max(1));
        Ok(())
    }

    /// How many games to play, to see how the fight ends.
    pub fn runs(&self, effort: Effort) -> usize {
        ((Budget::of(effort, 0).playing / self.work_for_a_game.max(1)) as usize).clamp(50, effort.runs(0))
    }

    /// Each side's chance. Decisions before the next roll are tried in full, so that it is that of the option taken.
    pub fn chances(&mut self, mut melee: Melee<'_>, mut phase: Phase) -> Chances {
        match self.habits.advance(&mut melee, &mut phase) {
            (Wait::Over(outcome), _) => ended(outcome, self.habits.tactics.len()),
            (wait @ Wait::Idle(first), _) => {
                let scratch = &mut self.players[0].scratch;
                let mut search = Search::new(&self.network, &self.features, &self.habits, scratch, &melee, wait);
                search.best_actions(&melee, first).1.play(&mut melee);
                self.chances(melee, Phase::START)
            }
            (wait @ Wait::Heal(_), _) if melee.pending.is_some() => self.chances_before_healing(&melee, wait),
            (_, Some(decision)) => self.best(&melee, decision).0,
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
        if melee.round > 2 * PATIENCE && decision.is_idle(melee) {
            return first;
        }
        (1..decision.options)
            .map(value)
            .fold(first, |best, next| if is_better(melee, decision, next.0[side] - best.0[side]) { next } else { best })
    }

    /// Plays by the learned value from `round` on. The value knows least of long fights, where it may have both sides
    /// wait for ever, so these are played more and more by habit.
    pub fn judgement(&self, round: u32) -> Judgement<'_> {
        let mut scratch = Scratch::default();
        let mut planned = Actions::default();
        Box::new(move |melee, wait, _, decision| {
            let Self { network, features, habits, .. } = self;
            match melee.round - round {
                self_play::MOST_ROUNDS.. => habits::casual(melee, decision),
                PATIENCE.. if decision.is_idle(melee) => 0,
                _ if decision.about == About::Action => {
                    let action = planned.take(decision.who).or_else(|| {
                        let mut search = Search::new(network, features, habits, &mut scratch, melee, wait);
                        planned = search.best_actions(melee, decision.who).1;
                        planned.take(decision.who)
                    });
                    melee.actions(decision.who).position(|one| Some(one) == action).unwrap_or(0) as u8
                }
                _ => Search::new(network, features, habits, &mut scratch, melee, wait).best(melee, wait, decision).1,
            }
        })
    }
}
