//! The decisions that tactics make by fixed rule, and the one action that all take: finishing a fallen regenerator.

use super::turns::{self, About, Decision, Phase};
use crate::encounter::melee::{Melee, Wait};
use crate::odds::Tactic;
use crate::rules::exchange::{Bout, FollowUp, Overrides, Win};
use crate::rules::fighter::{Fighter, Id};
use crate::rules::system::FightSystem;

/// How each side plays one fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Habits {
    /// Each side's tactic, indexed by side.
    pub tactics: Vec<Tactic>,
    has_regenerators: bool,
}

impl Habits {
    pub fn new(fighters: &[Fighter], tactics: Vec<Tactic>) -> Self {
        Self { tactics, has_regenerators: fighters.iter().any(|fighter| fighter.stats.regenerates.is_some()) }
    }

    /// A copy of these habits in which every side that played `best` plays `casual`.
    pub fn casual(&self) -> Self {
        let tactics = self.tactics.iter().map(|&tactic| if tactic == Tactic::Best { Tactic::Casual } else { tactic });
        Self { tactics: tactics.collect(), ..*self }
    }

    #[inline(always)]
    pub fn of<S>(&self, melee: &Melee<'_, S>, who: Id) -> Tactic {
        self.tactics[melee[who].stats.side.index()]
    }

    /// Whether anyone who plays by `tactic` will have anything to decide.
    pub fn has_decisions_for(&self, tactic: Tactic, melee: &Melee<'_>) -> bool {
        let features = melee.rules().features();
        let has_choices = features.choices.is_some() || (tactic == Tactic::Best && features.declaration.is_some());
        melee.setup.order.iter().any(|&id| self.of(melee, id) == tactic && (has_choices || melee[id].points > 0))
    }

    /// Whether the winner's tactic has a threshold for spending a win, and the winner has not reached it.
    #[inline(always)]
    pub fn waits_for_more<S>(&self, melee: &Melee<'_, S>, win: Win) -> bool {
        match self.of(melee, win.winner) {
            Tactic::CashAt(least) => melee[win.winner].now.system.stake().bonus < least,
            Tactic::StrikeAt(least) => win.margin < least.into(),
            Tactic::Best | Tactic::Casual => false,
        }
    }

    /// The option that the decider's tactic takes; `None` if that takes judgement.
    #[inline(always)]
    pub fn dictate(&self, melee: &Melee<'_>, decision: Decision) -> Option<u8> {
        let held = || melee[decision.who].now.system.stake().bonus;
        match (self.of(melee, decision.who), decision.about) {
            (Tactic::CashAt(_) | Tactic::StrikeAt(_), About::Win(win)) => Some(self.waits_for_more(melee, win).into()),
            (Tactic::CashAt(_) | Tactic::StrikeAt(_), About::Declaration { .. }) => {
                Some(turns::undeclared(melee, decision))
            }
            (Tactic::CashAt(_) | Tactic::StrikeAt(_), _) => Some(0),
            (Tactic::Casual, _) => Some(casual(melee, decision)),
            (Tactic::Best, About::Win(_)) => (i16::from(held()) >= melee.rules().features().choices?.cap).then_some(0),
            (Tactic::Best, _) => None,
        }
    }

    /// Works like [`Melee::advance`], except that a fighter with no attacker to face first finishes a fallen
    /// regenerator.
    #[inline(always)]
    pub fn wait(&self, melee: &mut Melee<'_, impl FightSystem>) -> Wait {
        loop {
            let wait = melee.advance(&mut ());
            let is_free = self.has_regenerators && melee.pending.is_none() && melee.outcome.is_none();
            match is_free.then(|| finisher(melee)).flatten() {
                Some((who, fallen)) => melee.finish(who, fallen, &mut ()),
                None => return wait,
            }
        }
    }

    /// Plays on to the next roll, or the next decision that takes judgement.
    #[inline]
    pub fn advance(&self, melee: &mut Melee<'_>, phase: &mut Phase) -> (Wait, Option<Decision>) {
        let mut wait = self.wait(melee);
        loop {
            let decision = turns::decision(melee, wait, *phase);
            let Some((decision, option)) =
                decision.and_then(|decision| Some((decision, self.dictate(melee, decision)?)))
            else {
                return (wait, decision);
            };
            *phase = turns::decide(melee, decision, option);
            if *phase == Phase::START {
                wait = self.wait(melee);
            }
        }
    }
}

fn finisher(melee: &Melee<'_, impl FightSystem>) -> Option<(Id, Id)> {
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

/// `casual` spends a win when the blow would tell, spends points to stay standing, and declares nothing.
pub fn casual(melee: &Melee<'_>, decision: Decision) -> u8 {
    match decision.about {
        About::Declaration { .. } => turns::undeclared(melee, decision),
        About::Win(win) => melee.casually_builds(win).into(),
        About::Hit(win) => {
            let stays = |&points: &u8| !matches!(turns::preview(melee, win, points).0, FollowUp::Out(_));
            (0..decision.options).find(stays).unwrap_or(0)
        }
        About::Point { bout, leads, first } => {
            let lead = |spends| turns::lead_with(leads, first.map_or([spends, false], |first| [first, spends]));
            (falls(melee, bout, decision.who, lead(false)) && !falls(melee, bout, decision.who, lead(true))).into()
        }
    }
}

/// Whether an exchange read as `lead` would put `who` out, unless they resisted it.
fn falls(melee: &Melee<'_>, bout: Bout, who: Id, lead: i16) -> bool {
    (lead == 0 || bout.pair[usize::from(lead > 0)] == who) && {
        let mut after = melee.clone();
        after[who].stats.resists = None;
        after.settle(bout, lead, Overrides::default(), &mut ());
        !after[who].stands()
    }
}
