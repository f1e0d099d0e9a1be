//! Simulating a fight of any size.

use super::habits::Habits;
use super::throws;
use super::turns::{self, Decision, Phase};
use crate::dice::Roller;
use crate::encounter::Outcome;
use crate::encounter::melee::{Melee, Wait};
use crate::limits;
use crate::odds::Tactic;
use crate::odds::figures::Endings;
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::{Cancelled, Monitor, Odds, Reason};

/// A function that makes the decisions that the habits leave open. It returns the number of the option to take.
pub type Judgement<'a> = Box<dyn FnMut(&mut Melee<'_>, Wait, Phase, Decision) -> u8 + 'a>;

/// A fight that lasts longer than this on average gets fewer runs, in proportion, so that it takes no longer to answer.
const LONG_FIGHT: f64 = 30.0;
/// This many runs are played first, to see how long the fight is.
const PROBING_RUNS: usize = 8;

/// Simulates the fight from `start` many times. `judgement` is called once for each batch of runs.
pub fn simulate<'a>(
    start: (&Melee<'_>, Phase),
    habits: &Habits,
    judgement: &(dyn Fn() -> Judgement<'a> + Sync),
    simulation: &Simulation<'_>,
) -> Result<Odds, Cancelled> {
    if simulation.reason == Reason::Asked || simulation.runs <= PROBING_RUNS {
        return simulate_every_run(start, habits, judgement, simulation);
    }
    let monitor = &simulation.monitor.part();
    let probing = Simulation { runs: PROBING_RUNS, detail: false, known_win: None, monitor, ..*simulation };
    let probe = simulate_every_run(start, habits, judgement, &probing)?;
    let rounds = probe.mean_rounds * (1.0 - probe.undecided) + f64::from(simulation.most_rounds) * probe.undecided;
    let runs = (simulation.runs as f64 * (LONG_FIGHT / rounds).min(1.0)) as usize;
    simulate_every_run(start, habits, judgement, &Simulation { runs: runs.max(PROBING_RUNS), ..*simulation })
}

/// Works like [`simulate`], but plays every run however long the fights are.
fn simulate_every_run<'a>(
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
            if let Some(outcome) =
                play_fight(&mut melee, phase, habits, &mut judge, simulation.most_rounds, simulation.monitor, roller)
            {
                tally.ended(outcome, melee.round - start.round + 1);
                if simulation.detail {
                    endings.count(&mut melee, |place, count| tally.add(outcome, place, count));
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

/// Plays one fight in which everyone plays casually. Returns `None` if it outlasts `most_rounds`, or is cancelled.
pub fn play_casually(
    melee: &mut Melee<'_>,
    most_rounds: u32,
    monitor: &Monitor,
    roller: &mut Roller,
) -> Option<Outcome> {
    let habits = Habits::new(&melee.fighters, vec![Tactic::Casual; limits::SIDES]);
    play_fight(melee, Phase::START, &habits, &mut no_judgement(), most_rounds, monitor, roller)
}

/// Plays one fight to its end. Returns `None` if it runs out of rounds or is cancelled.
fn play_fight(
    melee: &mut Melee<'_>,
    mut phase: Phase,
    habits: &Habits,
    judge: &mut Judgement<'_>,
    most_rounds: u32,
    monitor: &Monitor,
    roller: &mut Roller,
) -> Option<Outcome> {
    let die = melee.facts().dice.die();
    let too_late = melee.round + most_rounds;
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
