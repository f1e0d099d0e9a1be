//! Playing a fight against oneself, to find what the network should have said along the way.

use rand::RngExt;

use super::features::Features;
use super::network::{Chances, MOST_SIDES, Network};
use super::plans::Actions;
use super::search::{Scratch, Search, ended};
use crate::dice::Roller;
use crate::encounter::melee::{Melee, Wait};
use crate::odds::fight::habits::Habits;
use crate::odds::fight::throws;
use crate::odds::fight::turns::{self, Phase};
use crate::rules::fighter::Id;

/// A game is broken off after this many rounds, at the network's own value.
pub const MOST_ROUNDS: u32 = 80;
/// The share of decisions made at random.
const EXPLORING: f32 = 0.15;
/// The share of decisions made at random in a game's first exchange. The odds of every option there are asked for, so
/// each needs games of its own.
const EXPLORING_AT_FIRST: f32 = 0.4;
/// The share of games in which a side starts by following one plan, picked at random, for up to [`LONGEST_WHIM`] rounds.
/// Some plans pay only if they are kept to.
const WHIMSICAL: f32 = 0.3;
const LONGEST_WHIM: u8 = 6;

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
    /// Plays one game from `melee`, and adds a lesson for the position after each exchange, and after each side has
    /// chosen its actions. `trace_decay` is the λ of TD(λ): how far a lesson rests on the rest of the game, and not on
    /// the network's own value of the next position.
    pub fn play(
        &mut self,
        mut melee: Melee<'_>,
        network: &Network,
        features: &Features,
        habits: &Habits,
        trace_decay: f32,
        roller: &mut Roller,
    ) {
        let too_late = melee.round + MOST_ROUNDS;
        let first = self.lessons.targets.len();
        self.exchanges.clear();
        let mut exploring = EXPLORING_AT_FIRST;
        let mut whims: [Whim; MOST_SIDES] = Default::default();
        for side in &melee.setup.choosers {
            if roller.random::<f32>() < WHIMSICAL {
                whims[side.index()].rounds_left = roller.random_range(1..=LONGEST_WHIM);
            }
        }
        loop {
            let wait = habits.wait(&mut melee);
            if let Wait::Over(outcome) = wait {
                self.exchanges.push([ended(outcome, network.sides()); 2]);
                break;
            }
            let mut search = Search::new(network, features, habits, &mut self.scratch, &melee, wait);
            let expected = if let Wait::Idle(first) = wait {
                let whim = &mut whims[melee[first].stats.side.index()];
                choose_actions(&mut search, &mut melee, first, whim, roller)
            } else {
                let share = std::mem::replace(&mut exploring, EXPLORING);
                play_exchange(&mut search, &mut melee, wait, habits, share, roller)
            };
            self.exchanges.push([expected, search.leaf(&melee)]);
            if melee.outcome.is_some() || melee.round >= too_late {
                self.broken_off += u64::from(melee.outcome.is_none());
                break;
            }
            let Lessons { features: list, targets } = &mut self.lessons;
            features.all(&melee, &mut self.scratch.later_links, |feature| list.push(feature));
            targets.push((list.len(), Chances::default()));
            // Learning a position costs about as much as valuing a few for each fighter.
            self.scratch.work += 16 + 5 * melee.fighters.len().min(12) as u64;
        }
        // TD(λ) with the luck taken out: a position is worth what was expected of the next exchange, corrected by how
        // far the value of the position that came of it proved to be off.
        let mut later: Option<Chances> = None;
        for ((_, target), [expected, got]) in
            self.lessons.targets[first..].iter_mut().zip(self.exchanges.iter().skip(1)).rev()
        {
            let proved = later.unwrap_or(*got);
            *target =
                std::array::from_fn(|side| (expected[side] + trace_decay * (proved[side] - got[side])).clamp(0.0, 1.0));
            later = Some(*target);
        }
    }
}

/// A plan that a side follows for some rounds, whatever the network thinks of it.
#[derive(Default)]
struct Whim {
    rounds_left: u8,
    plan: Option<Actions>,
}

/// Has the side of the fighter `first` choose its actions, partly at random. Returns the chances that were expected of
/// its best plan.
fn choose_actions(
    search: &mut Search<'_>,
    melee: &mut Melee<'_>,
    first: Id,
    whim: &mut Whim,
    roller: &mut Roller,
) -> Chances {
    let (expected, mut plan) = search.best_actions(melee, first);
    if whim.rounds_left > 0 {
        whim.rounds_left -= 1;
        let fixed = whim.plan.get_or_insert_with(|| Actions::at_random(melee, first, roller));
        plan = Actions::of_each(melee, first, |who| fixed.of(who));
    } else {
        plan.stray(EXPLORING, melee, roller);
    }
    plan.play(melee);
    while let Some(healing) = melee.pending {
        roll(search, melee, healing.into(), roller);
        plan.play(melee);
    }
    expected
}

/// Plays a random throw of the roll that `wait` is for.
fn roll(search: &mut Search<'_>, melee: &mut Melee<'_>, wait: Wait, roller: &mut Roller) -> Phase {
    let range = search.scratch.rolls.of(melee, wait);
    let all = &search.scratch.rolls.throws[range];
    let mut left = roller.random::<f64>();
    let drawn = all.iter().find(|(_, chance)| {
        left -= chance;
        left < 0.0
    });
    drawn.or(all.last()).map_or(Phase::START, |&(throw, _)| throws::play(melee, wait, throw))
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
                roll(search, melee, wait, roller)
            }
        };
        match (phase, melee.pending) {
            (Phase::START, None) => return expected.unwrap_or_default(),
            (_, pending) => wait = pending.map_or(wait, Wait::from),
        }
    }
}
