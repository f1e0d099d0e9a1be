//! Simulating a fight of any size.

use crate::dice::{Die, Face, Roller};
use crate::encounter::Outcome;
use crate::encounter::melee::{Bout, Melee, Pending, Twist, Wait, Win};
use crate::odds::figures::MOST_ROUNDS;
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::{Cancelled, End, Odds, Tactic, tactics};
use crate::rules::exchange::Spoils;

/// Makes the choices that `best` leaves open.
pub trait Player: Sync {
    /// Makes any raises or pushes before an exchange.
    fn declare(&self, melee: &mut Melee<'_>, bout: Bout);

    fn judge(&self, melee: &Melee<'_>, win: Win) -> Spoils;
}

/// Plays by [`tactics::rule_of_thumb`], and never raises or pushes.
pub struct Thumb;

impl Player for Thumb {
    #[inline]
    fn declare(&self, _: &mut Melee<'_>, _: Bout) {}

    #[inline]
    fn judge(&self, melee: &Melee<'_>, win: Win) -> Spoils {
        tactics::rule_of_thumb(melee, win)
    }
}

/// Whether any side has choices that its tactic leaves open.
pub fn needs_judgement(melee: &Melee<'_>, tactics: &[Tactic]) -> bool {
    melee.rules().fudge().is_some() && tactics.contains(&Tactic::Best)
}

pub fn simulate(
    start: &Melee<'_>,
    player: &impl Player,
    by_thumb: bool,
    simulation: &Simulation<'_>,
) -> Result<Odds, Cancelled> {
    let regenerators = tactics::has_regenerators(&start.fighters);
    let mut odds = simulation.run(by_thumb, || {
        let mut melee = start.clone();
        move |roller: &mut Roller, tally: &mut Tally| {
            melee.clone_from(start);
            if let Some(outcome) = fight(&mut melee, player, regenerators, simulation, roller) {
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
fn choose(melee: &mut Melee<'_>, win: Win, player: &impl Player, tactics: &[Tactic]) {
    let dictated = tactics[melee[win.winner].kit.side.index()].dictates(melee, win);
    melee.choose(win, dictated.unwrap_or_else(|| player.judge(melee, win)), &mut ());
}

/// Plays to the end; `None` if that does not come.
#[inline]
fn fight(
    melee: &mut Melee<'_>,
    player: &impl Player,
    regenerators: bool,
    simulation: &Simulation<'_>,
    roller: &mut Roller,
) -> Option<Outcome> {
    let (die, too_late) = (melee.rules().die(), melee.round + MOST_ROUNDS);
    loop {
        match tactics::advance(melee, regenerators) {
            _ if melee.round >= too_late || simulation.watch.is_cancelled() => return None,
            Wait::Over(outcome) => return Some(outcome),
            Wait::Exchange(bout) => loop {
                player.declare(melee, bout);
                melee.exchange(bout, roll(die, roller), Twist::default(), &mut ());
                if let Some(Pending::Choice(win)) = melee.pending {
                    choose(melee, win, player, simulation.tactics);
                }
                if !melee.again(bout, &mut ()) || melee.round >= too_late {
                    break;
                }
            },
            Wait::Choice(win) => choose(melee, win, player, simulation.tactics),
            Wait::Resist(strike) => melee.resist(strike, roll(die, roller), &mut ()),
            Wait::Mend(mending) => melee.mend(mending, roll(die, roller), &mut ()),
        }
    }
}
