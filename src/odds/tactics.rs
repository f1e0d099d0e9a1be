//! How a side makes its choices in a fight.

use crate::encounter::melee::{Melee, Wait};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::exchange::{Choice, FollowUp, Mitigation, Win};
use crate::rules::fighter::{Fighter, Id, Presence};
use crate::rules::system::{FightSystem, Layout};
use crate::sheet::Severity;
use crate::words::{excerpt, folded, integer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tactic {
    /// The choices that give the best chance of winning.
    #[default]
    Best,
    /// Cash whenever allowed while holding this much or more; never raise.
    CashAt(u8),
    /// Strike at this margin or more, else take; never push.
    StrikeAt(u8),
}

impl Tactic {
    /// Whether these rules have the choice that it speaks of.
    pub fn suits(self, rules: &Rules) -> bool {
        let spend = rules.choices().map(|choices| choices.spend);
        match self {
            Self::Best => true,
            Self::CashAt(_) => spend == Some(Choice::Cash),
            Self::StrikeAt(_) => spend == Some(Choice::Strike),
        }
    }

    /// What it does with a win; `None` if that takes judgement.
    #[inline(always)]
    pub(super) fn dictates(self, melee: &Melee<'_>, win: Win) -> Option<Choice> {
        let (held, choices) = (melee[win.winner].now.system.stake().bonus, melee.rules().features().choices?);
        let spends = match self {
            Self::CashAt(least) => held >= least,
            Self::StrikeAt(least) => win.margin >= least.into(),
            Self::Best if i16::from(held) >= choices.ceiling => true,
            Self::Best => return None,
        };
        Some(if spends { choices.spend } else { choices.build })
    }
}

impl std::fmt::Display for Tactic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Best => f.write_str("best"),
            Self::CashAt(least) => write!(f, "cash-at:{least}"),
            Self::StrikeAt(least) => write!(f, "strike-at:{least}"),
        }
    }
}

impl std::str::FromStr for Tactic {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let words = folded(text).replace(' ', "");
        let least = |number| limits::within("a tactic's number", number, limits::TALLY).map(|least| least as u8);
        match words.split_once(':').and_then(|(name, number)| Some((name, integer(number)?))) {
            None if words == "best" => Ok(Self::Best),
            Some(("cash-at", number)) => least(number).map(Self::CashAt),
            Some(("strike-at", number)) => least(number).map(Self::StrikeAt),
            _ => refuse!("{} is not a tactic: best, cash-at:N or strike-at:N", excerpt(text)),
        }
    }
}

/// What `best` does with a win where there is no solution to follow. It spends if building would gain nothing, or if
/// spending would cost the loser points, a follower, or a wound. Where scratches have a row of their own, they are
/// not worth it.
pub(super) fn rule_of_thumb(melee: &Melee<'_>, win: Win) -> Option<Choice> {
    let (rules, choices) = (melee.rules(), melee.rules().features().choices?);
    let (winner, mut loser) = (melee[win.winner], melee[win.loser]);
    // It reckons with nothing that the loser may yet do.
    loser.stats.resists = None;
    let after = |choice| {
        let mut pair = [winner, loser];
        (rules.play_win(Win { mitigation: Mitigation::default(), ..win }, Some(choice), pair.each_mut(), &mut ()), pair)
    };
    let held = |fighter: Fighter| fighter.now.system.stake().bonus;
    if held(after(choices.build).1[0]) <= held(winner) {
        return Some(choices.spend);
    }
    let (follow_up, [_, hit]) = after(choices.spend);
    let (was, is) = (loser.now.wounds, hit.now.wounds);
    let is_scratch = rules.layout(&loser.stats) == Layout::Rows && is[Severity::Light] != was[Severity::Light];
    let costs = follow_up == FollowUp::Out(Presence::Down)
        || held(hit) < held(loser)
        || hit.followers.not_lost() < loser.followers.not_lost()
        || (is != was && !is_scratch);
    Some(if costs { choices.spend } else { choices.build })
}

/// [`Melee::advance`], with the one action common to all tactics: whoever has no attacker to face finishes a fallen
/// regenerator. `regenerators` says whether the cast has any.
#[inline(always)]
pub(super) fn advance(melee: &mut Melee<'_>, regenerators: bool) -> Wait {
    loop {
        let wait = melee.advance(&mut ());
        let free = regenerators && melee.pending.is_none() && melee.outcome.is_none();
        match free.then(|| finisher(melee)).flatten() {
            Some((who, fallen)) => melee.finish(who, fallen, &mut ()),
            None => return wait,
        }
    }
}

pub(super) fn has_regenerators(fighters: &[Fighter]) -> bool {
    fighters.iter().any(|fighter| fighter.stats.regenerates.is_some())
}

fn finisher(melee: &Melee<'_>) -> Option<(Id, Id)> {
    let order = || melee.setup.order.iter().copied();
    order().filter(|&id| melee[id].is_down() && Melee::may_come_back(&melee[id])).find_map(|fallen| {
        let is_free = |&who: &Id| {
            let one = &melee[who];
            let may_act = one.stands() && !one.now.acted && !one.now.busy;
            may_act && one.stats.side != melee[fallen].stats.side && melee.attackers(who).next().is_none()
        };
        order().find(is_free).map(|who| (who, fallen))
    })
}
