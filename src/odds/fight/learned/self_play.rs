//! Playing training games, in which the network chooses for every side that weighs its choices. Each game gives
//! lessons: the positions that it passed through, with the values that the network should have given them.

use rand::RngExt;

use super::features::Features;
use super::network::{Chances, MOST_SIDES, Network};
use super::plans::Actions;
use super::search::{Scratch, Search, final_chances};
use crate::dice::Roller;
use crate::encounter::melee::{Melee, Wait};
use crate::odds::fight::habits::Habits;
use crate::odds::fight::throws;
use crate::odds::fight::turns::{self, Phase};
use crate::rules::fighter::Id;

/// A game is broken off after this many rounds, and the network's value of its last position is taken as its result.
pub const MOST_ROUNDS: u32 = 80;
/// The share of decisions made at random.
const EXPLORING: f32 = 0.15;
/// The share of decisions made at random in a game's first exchange. The odds of every option there are asked for, so
/// each needs games of its own.
const EXPLORING_AT_FIRST: f32 = 0.4;
/// The share of games in which a side starts by following one random plan, for up to [`MOST_FIXED_PLAN_ROUNDS`] rounds.
/// Some plans pay off only if they are followed for several rounds.
const FIXED_PLAN_SHARE: f32 = 0.3;
const MOST_FIXED_PLAN_ROUNDS: u8 = 6;

/// Positions, each as its features, with the values to learn for them.
#[derive(Default)]
pub struct Lessons {
    /// The features of all the positions, one position after another.
    features: Vec<u16>,
    /// For each position, the index in `features` at which its features end, and the value to learn.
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

/// One worker that plays training games, with its own buffers.
#[derive(Default)]
pub struct Player {
    pub scratch: Scratch,
    pub lessons: Lessons,
    /// For each exchange of the game under way: the value that was expected before it, and the value of the position
    /// after it.
    exchanges: Vec<[Chances; 2]>,
    /// How many games reached [`MOST_ROUNDS`] without ending.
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
        let first_lesson = self.lessons.targets.len();
        self.exchanges.clear();
        let mut exploring = EXPLORING_AT_FIRST;
        let mut fixed_plans: [FixedPlan; MOST_SIDES] = Default::default();
        for side in &melee.setup.choosers {
            if roller.random::<f32>() < FIXED_PLAN_SHARE {
                fixed_plans[side.index()].rounds_left = roller.random_range(1..=MOST_FIXED_PLAN_ROUNDS);
            }
        }
        loop {
            let wait = habits.wait(&mut melee);
            if let Wait::Over(outcome) = wait {
                self.exchanges.push([final_chances(outcome, network.sides()); 2]);
                break;
            }
            let mut search = Search::new(network, features, habits, &mut self.scratch, &melee, wait);
            let expected = if let Wait::Idle(first) = wait {
                let fixed_plan = &mut fixed_plans[melee[first].stats.side.index()];
                choose_actions(&mut search, &mut melee, first, fixed_plan, roller)
            } else {
                let expected = play_exchange(&mut search, &mut melee, wait, habits, exploring, roller);
                exploring = EXPLORING;
                expected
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
        // The lessons' values are filled in from the last to the first, by TD(λ) with the luck of the dice taken out. A
        // position is worth what was expected of the next exchange, plus a correction: how far the value learned for
        // the position after that exchange differs from the network's value of it.
        let mut next_target: Option<Chances> = None;
        for ((_, target), [expected, estimated]) in
            self.lessons.targets[first_lesson..].iter_mut().zip(self.exchanges.iter().skip(1)).rev()
        {
            let learned = next_target.unwrap_or(*estimated);
            *target = std::array::from_fn(|side| {
                (expected[side] + trace_decay * (learned[side] - estimated[side])).clamp(0.0, 1.0)
            });
            next_target = Some(*target);
        }
    }
}

/// A plan that a side follows for some rounds, whatever the network thinks of it.
#[derive(Default)]
struct FixedPlan {
    rounds_left: u8,
    plan: Option<Actions>,
}

/// Has the side of the fighter `first` choose its actions, partly at random. Returns the chances that were expected of
/// its best plan.
fn choose_actions(
    search: &mut Search<'_>,
    melee: &mut Melee<'_>,
    first: Id,
    fixed_plan: &mut FixedPlan,
    roller: &mut Roller,
) -> Chances {
    let (expected, mut plan) = search.best_actions(melee, first);
    if fixed_plan.rounds_left > 0 {
        fixed_plan.rounds_left -= 1;
        let fixed = fixed_plan.plan.get_or_insert_with(|| Actions::at_random(melee, first, roller));
        plan = Actions::of_each(melee, first, |who| fixed.of(who));
    } else {
        plan.randomise_some(EXPLORING, melee, roller);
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
    // Walk through the throws until their chances add up to more than a random number from 0 to 1.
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
