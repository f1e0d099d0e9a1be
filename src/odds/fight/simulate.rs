//! Simulating a fight of any size.

use super::habits::Habits;
use super::turns::{self, Decision, Phase};
use crate::dice::{Die, Face, Roller};
use crate::encounter::melee::{Melee, MeleeSetup, Wait};
use crate::encounter::{Outcome, Pending};
use crate::odds::figures::Endings;
use crate::odds::query::MOST_ROUNDS;
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::{Cancelled, Monitor, Odds, Tactic};
use crate::rules::exchange::Overrides;
use crate::rules::fight::SystemVisitor;
use crate::rules::system::FightSystem;

/// Makes the decisions that the habits leave open.
pub type Judgement<'a> = Box<dyn FnMut(&mut Melee<'_>, Wait, Phase, Decision) -> u8 + 'a>;

/// Simulates the fight from `start` many times. `judgement` is called once for each batch of runs.
pub fn simulate<'a>(
    (start, phase): (&Melee<'_>, Phase),
    habits: &Habits,
    judgement: &(dyn Fn() -> Judgement<'a> + Sync),
    simulation: &Simulation<'_>,
) -> Result<Odds, Cancelled> {
    let is_plain = phase == Phase::START
        && !habits.has_decisions_for(Tactic::Best, start)
        && !habits.has_decisions_for(Tactic::Casual, start);
    let plain =
        is_plain.then(|| start.rules().accept(Plain { setup: start.setup, habits, monitor: simulation.monitor }));
    let (plain, endings) = (&plain, &Endings::of(start));
    let (mut odds, sums) = simulation.run_and_sum(|| {
        let (mut melee, mut judge) = (start.clone(), judgement());
        move |roller: &mut Roller, tally: &mut Tally| {
            melee.clone_from(start);
            let outcome = match plain {
                Some(play) => play(&mut melee, roller),
                None => fight(&mut melee, phase, habits, &mut judge, simulation.monitor, roller),
            };
            if let Some(outcome) = outcome {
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

#[inline(always)]
fn dice(die: Die, roller: &mut Roller) -> [Face; 2] {
    [die.roll(roller), die.roll(roller)]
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
    let (die, too_late) = (melee.rules().features().die, melee.round + MOST_ROUNDS);
    loop {
        phase = match habits.advance(melee, &mut phase) {
            _ if melee.round >= too_late || monitor.is_cancelled() => return None,
            (Wait::Over(outcome), _) => return Some(outcome),
            (wait, Some(decision)) => {
                let option = judge(melee, wait, phase, decision);
                turns::decide(melee, decision, option)
            }
            (wait, None) => turns::roll(melee, wait, turns::read(melee, wait, dice(die, roller))),
        };
    }
}

/// Makes a [`plain_fight`] for one system.
struct Plain<'a> {
    setup: &'a MeleeSetup,
    habits: &'a Habits,
    monitor: &'a Monitor,
}

impl<'a> SystemVisitor for Plain<'a> {
    type Output = Box<dyn Fn(&mut Melee<'_>, &mut Roller) -> Option<Outcome> + Sync + 'a>;

    fn visit<S: FightSystem + Clone + Sync + 'static>(self, system: &S) -> Self::Output {
        let setup = self.setup.under(system.clone());
        Box::new(move |melee, roller| {
            melee.play_under(&setup, |melee| plain_fight(melee, self.habits, self.monitor, roller))
        })
    }
}

/// A faster [`fight`], for when nobody will declare anything or spend a point, and every choice follows a threshold.
fn plain_fight(
    melee: &mut Melee<'_, impl FightSystem>,
    habits: &Habits,
    monitor: &Monitor,
    roller: &mut Roller,
) -> Option<Outcome> {
    let (die, too_late) = (melee.rules().features().die, melee.round + MOST_ROUNDS);
    loop {
        match habits.wait(melee) {
            _ if melee.round >= too_late || monitor.is_cancelled() => return None,
            Wait::Over(outcome) => return Some(outcome),
            Wait::Exchange(bout) => loop {
                melee.exchange(bout, dice(die, roller), Overrides::default(), &mut ());
                if let Some(Pending::Choice(win)) = melee.pending {
                    turns::choose(melee, win, habits.waits_for_more(melee, win).into());
                }
                if !melee.repeat_duel_round(bout, &mut ()) || melee.round >= too_late {
                    break;
                }
            },
            Wait::Choice(win) => _ = turns::choose(melee, win, habits.waits_for_more(melee, win).into()),
            Wait::Resist(hit) => melee.resist(hit, dice(die, roller), &mut ()),
            Wait::Heal(healing) => melee.heal(healing, dice(die, roller), &mut ()),
        }
    }
}
