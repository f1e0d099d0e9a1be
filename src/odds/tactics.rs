//! How a side makes its choices in a fight.

use crate::encounter::melee::{Melee, Wait, Win};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::exchange::{Brunt, Harm, Spoils};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Fighter, Id};
use crate::rules::fudge::Fudge;
use crate::rules::track::Track;
use crate::sheet::Severity;
use crate::sheet::rating::TERRIBLE;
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
        let rides = rules.fight().and_then(Fight::fudge).map(|fudge| fudge.ride().is_some());
        match self {
            Self::Best => true,
            Self::CashAt(_) => rides == Some(true),
            Self::StrikeAt(_) => rides == Some(false),
        }
    }

    /// What it does with a win; `None` if that takes judgement.
    #[inline]
    pub(super) fn dictates(self, melee: &Melee<'_>, win: Win) -> Option<Spoils> {
        let held = melee[win.winner].now.bonus;
        let spends = match self {
            Self::CashAt(least) => held >= least,
            Self::StrikeAt(least) => win.margin >= least.into(),
            Self::Best if i16::from(held) >= melee.rules().fudge()?.ceiling() => true,
            Self::Best => return None,
        };
        Some(if spends { Spoils::Spend } else { Spoils::Build })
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

/// What `best` does with a win where there is no solution to follow. It spends if the blow would tell, or if
/// building would gain nothing; against a pool it also strikes whenever the loser has points to lose.
pub(super) fn rule_of_thumb(melee: &Melee<'_>, win: Win) -> Spoils {
    let Some(fudge) = melee.rules().fudge() else { return Spoils::Spend };
    let (mut winner, mut loser) = (melee[win.winner], melee[win.loser]);
    fudge.settle(&mut winner, &mut loser, win.margin, Spoils::Build);
    let gains = winner.now.bonus > melee[win.winner].now.bonus;
    let drains = fudge.ride().is_none() && loser.now.bonus > 0;
    if !gains || drains || would_tell(melee, fudge, win) { Spoils::Spend } else { Spoils::Build }
}

/// Whether spending would cost the loser a follower or more than a scratch. Where nothing is cashed, or a row of
/// boxes is all there is, any box counts.
fn would_tell(melee: &Melee<'_>, fudge: &Fudge, win: Win) -> bool {
    let (mut winner, mut loser) = (melee[win.winner], melee[win.loser]);
    let Some(added) = fudge.settle(&mut winner, &mut loser, win.margin, Spoils::Spend) else { return false };
    let blow = fudge.blow(&winner, &loser, added, win.margin);
    if blow.level < TERRIBLE {
        return false;
    }
    if loser.retinue.present > 0 && fudge.brunt(blow) != Brunt::Leader {
        return fudge.brunt(blow) == Brunt::LosesFollower;
    }
    if melee.is_immune(win, blow) {
        return false;
    }
    let scratches = loser.now.wounds[Severity::Light];
    match melee.rules().wound(&mut loser, blow) {
        Harm::Out => true,
        Harm::Wounded => !matches!(fudge.track, Track::Rows { .. }) || loser.now.wounds[Severity::Light] == scratches,
        Harm::Nothing | Harm::Shaken => false,
    }
}

/// [`Melee::advance`], with the one deed common to all tactics: whoever has no attacker to face finishes a fallen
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
    fighters.iter().any(|fighter| fighter.kit.regenerates.is_some())
}

fn finisher(melee: &Melee<'_>) -> Option<(Id, Id)> {
    let order = || melee.field.order.iter().copied();
    order().filter(|&id| melee[id].is_down() && Melee::may_come_back(&melee[id])).find_map(|fallen| {
        let is_free = |&who: &Id| {
            let one = &melee[who];
            let may_act = one.stands() && !one.now.acted && !one.now.busy;
            may_act && one.kit.side != melee[fallen].kit.side && melee.attackers(who).next().is_none()
        };
        order().find(is_free).map(|who| (who, fallen))
    })
}
