//! Playing a fight against oneself, to find what the network should have said along the way.

use rand::RngExt;

use super::features::Features;
use super::network::{Chances, Network};
use super::search::{Scratch, Search, ended};
use crate::dice::Roller;
use crate::encounter::melee::{Melee, Wait};
use crate::odds::fight::habits::Habits;
use crate::odds::fight::throws;
use crate::odds::fight::turns::{self, Phase};

/// A game is broken off after this many rounds, at the network's own value.
pub const MOST_ROUNDS: u32 = 80;
/// The share of decisions made at random.
const EXPLORING: f32 = 0.15;
/// The share of decisions made at random in a game's first exchange. The odds of every option there are asked for, so
/// each needs games of its own.
const EXPLORING_AT_FIRST: f32 = 0.4;
/// The λ of TD(λ). With the luck taken out it can be near 1, which keeps the network's own errors out of its lessons.
const TRACE_DECAY: f32 = 0.95;

/// Positions, each as its features, with the values to learn for them.
#[derive(Default)]
pub struct Lessons {
    features: Vec<u16>,
    /// Where each position's features end, and its value.
    targets: Vec<(usize, Chances)>,
}

impl Lessons {
    pub fn clear(&mut self) {
        self.features.clear();
        self.targets.clear();
    }

    /// Goes through the lessons from the latest back, since the values of earlier positions rest on those of later
    /// ones.
    pub fn iter(&self) -> impl Iterator<Item = (&[u16], Chances)> {
        let start = |index: usize| index.checked_sub(1).map_or(0, |before| self.targets[before].0);
        self.targets
            .iter()
            .enumerate()
            .rev()
            .map(move |(index, &(end, target))| (&self.features[start(index)..end], target))
    }
}

#[derive(Default)]
pub struct Player {
    pub scratch: Scratch,
    pub lessons: Lessons,
    /// For each exchange of the game under way: what was expected of it, and the value of what came of it.
    exchanges: Vec<[Chances; 2]>,
    pub broken_off: u64,
}

impl Player {
    /// Plays one game from `melee`, and adds a lesson for the position after each exchange.
    pub fn play(
        &mut self,
        mut melee: Melee<'_>,
        network: &Network,
        features: &Features,
        habits: &Habits,
        roller: &mut Roller,
    ) {
        let too_late = melee.round + MOST_ROUNDS;
        let first = self.lessons.targets.len();
        self.exchanges.clear();
        loop {
            let wait = habits.wait(&mut melee);
            if let Wait::Over(outcome) = wait {
                self.exchanges.push([ended(outcome, network.sides()); 2]);
                break;
            }
            let mut search = Search::new(network, features, habits, &mut self.scratch, &melee, wait);
            let exploring = if self.exchanges.is_empty() { EXPLORING_AT_FIRST } else { EXPLORING };
            let expected = play_exchange(&mut search, &mut melee, wait, habits, exploring, roller);
            self.exchanges.push([expected, search.leaf(&melee)]);
            if melee.outcome.is_some() || melee.round >= too_late {
                self.broken_off += u64::from(melee.outcome.is_none());
                break;
            }
            let Lessons { features: list, targets } = &mut self.lessons;
            list.push(Features::of_round(&melee));
            for (index, fighter) in melee.fighters.iter().enumerate() {
                features.each(index, features.slots(fighter), |feature| list.push(feature));
            }
            targets.push((list.len(), Chances::default()));
            // Learning a position costs about as much as valuing a few for each fighter.
            self.scratch.work += 8 + 2 * melee.fighters.len().min(12) as u64;
        }
        // TD(λ) with the luck taken out: a position is worth what was expected of the next exchange, corrected by how
        // far the value of the position that came of it proved to be off.
        let mut later: Option<Chances> = None;
        for ((_, target), [expected, got]) in
            self.lessons.targets[first..].iter_mut().zip(self.exchanges.iter().skip(1)).rev()
        {
            let proved = later.unwrap_or(*got);
            *target =
                std::array::from_fn(|side| (expected[side] + TRACE_DECAY * (proved[side] - got[side])).clamp(0.0, 1.0));
            later = Some(*target);
        }
    }
}

/// Plays out one exchange, making the share `exploring` of its decisions at random. Returns the chances that were
/// expected of it with best play.
fn play_exchange(
    search: &mut Search<'_>,
    melee: &mut Melee<'_>,
    mut wait: Wait,
    habits: &Habits,
    exploring: f32,
    roller: &mut Roller,
) -> Chances {
    let mut phase = Phase::START;
    let mut expected = None;
    loop {
        phase = match turns::decision(melee, wait, phase) {
            Some(decision) => {
                let (value, best) = search.best(melee, wait, decision);
                expected.get_or_insert(value);
                let explores = habits.dictate(melee, decision).is_none() && roller.random::<f32>() < exploring;
                let option = if explores { roller.random_range(0..decision.options) } else { best };

                turns::decide(melee, decision, option)
            }
            None => {
                expected.get_or_insert_with(|| search.value(melee, wait, phase));
                let range = search.scratch.rolls.of(melee, wait);
                let all = &search.scratch.rolls.throws[range];
                let mut left = roller.random::<f64>();
                let drawn = all.iter().find(|(_, chance)| {
                    left -= chance;
                    left < 0.0
                });
                drawn.or(all.last()).map_or(Phase::START, |&(throw, _)| throws::play(melee, wait, throw))
            }
        };
        match (phase, melee.pending) {
            (Phase::START, None) => return expected.unwrap_or_default(),
            (_, pending) => wait = pending.map_or(wait, Wait::from),
        }
    }
}
