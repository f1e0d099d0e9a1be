//! Simulating a fight of any size.

use crate::dice::{Die, Face, Roller};
use crate::encounter::melee::{Melee, Wait};
use crate::encounter::{Outcome, Pending};
use crate::odds::figures::MOST_ROUNDS;
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::{Cancelled, End, Odds, Tactic, tactics};
use crate::rules::exchange::{Bout, Choice, Overrides, Win};
use crate::rules::system::FightSystem;

/// Makes the choices that `best` leaves open.
pub trait Policy: Sync {
    /// Makes any raises or pushes before an exchange.
    fn declare(&self, melee: &mut Melee<'_>, bout: Bout);

    /// `None` under rules with no choice after a win.
    fn judge(&self, melee: &Melee<'_>, win: Win) -> Option<Choice>;
}

/// Plays by [`tactics::rule_of_thumb`], and never raises or pushes.
pub struct RuleOfThumb;

impl Policy for RuleOfThumb {
    #[inline]
    fn declare(&self, _: &mut Melee<'_>, _: Bout) {}

    #[inline]
    fn judge(&self, melee: &Melee<'_>, win: Win) -> Option<Choice> {
        tactics::rule_of_thumb(melee, win)
    }
}

/// Whether any side has choices that its tactic leaves open.
pub fn needs_judgement(melee: &Melee<'_>, tactics: &[Tactic]) -> bool {
    melee.rules().features().choices.is_some() && tactics.contains(&Tactic::Best)
}

pub fn simulate(
    start: &Melee<'_>,
    policy: &impl Policy,
    by_thumb: bool,
    simulation: &Simulation<'_>,
) -> Result<Odds, Cancelled> {
    let regenerators = tactics::has_regenerators(&start.fighters);
    let mut odds = simulation.run(by_thumb, || {
        let mut melee = start.clone();
        move |roller: &mut Roller, tally: &mut Tally| {
            melee.clone_from(start);
            if let Some(outcome) = fight(&mut melee, policy, regenerators, simulation, roller) {
                tally.ended(outcome, melee.round - start.round + 1);
                End::of_each(&mut melee, |id, end| tally.came_out(id, end));
            }
        }
    })?;
    odds.fates.resize(start.fighters.len(), Default::default());
    Ok(odds)
}

#[inline(always)]
fn roll(die: Die, roller: &mut Roller) -> [Face; 2] {
    [die.roll(roller), die.roll(roller)]
}

#[inline(always)]
fn choose(melee: &mut Melee<'_>, win: Win, policy: &impl Policy, tactics: &[Tactic]) {
    let dictated = tactics[melee[win.winner].stats.side.index()].dictates(melee, win);
    match dictated.or_else(|| policy.judge(melee, win)) {
        Some(choice) => melee.choose(win, choice, &mut ()),
        None => melee.pending = None,
    }
}

/// Plays to the end; `None` if that does not come.
#[inline]
fn fight(
    melee: &mut Melee<'_>,
    policy: &impl Policy,
    regenerators: bool,
    simulation: &Simulation<'_>,
    roller: &mut Roller,
) -> Option<Outcome> {
    let (die, too_late) = (melee.rules().features().die, melee.round + MOST_ROUNDS);
    loop {
        match tactics::advance(melee, regenerators) {
            _ if melee.round >= too_late || simulation.monitor.is_cancelled() => return None,
            Wait::Over(outcome) => return Some(outcome),
            Wait::Exchange(bout) => loop {
                policy.declare(melee, bout);
                melee.exchange(bout, roll(die, roller), Overrides::default(), &mut ());
                if let Some(Pending::Choice(win)) = melee.pending {
                    choose(melee, win, policy, simulation.tactics);
                }
                if !melee.repeat_duel_round(bout, &mut ()) || melee.round >= too_late {
                    break;
                }
            },
            Wait::Choice(win) => choose(melee, win, policy, simulation.tactics),
            Wait::Resist(hit) => melee.resist(hit, roll(die, roller), &mut ()),
            Wait::Heal(healing) => melee.heal(healing, roll(die, roller), &mut ()),
        }
    }
}
