//! Simulating a fight of any size.

use super::habits::Habits;
use super::throws;
use super::turns::{self, Decision, Phase};
use crate::dice::Roller;
use crate::encounter::Outcome;
use crate::encounter::melee::{Melee, Wait};
use crate::odds::figures::Endings;
use crate::odds::query::MOST_ROUNDS;
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::{Cancelled, Monitor, Odds};

/// Makes the decisions that the habits leave open.
pub type Judgement<'a> = Box<dyn FnMut(&mut Melee<'_>, Wait, Phase, Decision) -> u8 + 'a>;

/// Simulates the fight from `start` many times. `judgement` is called once for each batch of runs.
pub fn simulate<'a>(
    (start, phase): (&Melee<'_>, Phase),
    habits: &Habits,
    judgement: &(dyn Fn() -> Judgement<'a> + Sync),
    simulation: &Simulation<'_>,
) -> Result<Odds, Cancelled> {
    let endings = &Endings::of(start);
    let (mut odds, sums) = simulation.run_and_sum(|| {
        let mut melee = start.clone();
        let mut judge = judgement();
        move |roller: &mut Roller, tally: &mut Tally| {
            melee.clone_from(start);
            if let Some(outcome) = fight(&mut melee, phase, habits, &mut judge, simulation.monitor, roller) {
                tally.ended(outcome, melee.round - start.round + 1);
                if simulation.detail {
                    endings.tell(&mut melee, |place, count| tally.add(outcome, place, count));
                }
            }
        }
    })?;
    if simulation.detail {
        endings.fill(&mut odds, &sums);
    }
    Ok(odds)
}

/// A stand-in judgement that always takes option 0, for habits that leave no decision open.
pub fn no_judgement<'a>() -> Judgement<'a> {
    Box::new(|_, _, _, _| 0)
}

/// Plays one fight to its end. Returns `None` if it runs out of rounds or is cancelled.
fn fight(
    melee: &mut Melee<'_>,
    mut phase: Phase,
    habits: &Habits,
    judge: &mut Judgement<'_>,
    monitor: &Monitor,
    roller: &mut Roller,
) -> Option<Outcome> {
    let die = melee.facts().dice.die();
    let too_late = melee.round + MOST_ROUNDS;
    loop {
        phase = match habits.advance(melee, &mut phase) {
            _ if melee.round >= too_late || monitor.is_cancelled() => return None,
            (Wait::Over(outcome), _) => return Some(outcome),
            (wait, Some(decision)) => {
                let option = judge(melee, wait, phase, decision);
                turns::decide(melee, decision, option)
            }
            (wait, None) => throws::play(melee, wait, throws::read(melee, wait, [die.roll(roller), die.roll(roller)])),
        };
    }
}
