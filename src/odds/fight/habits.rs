//! The decisions that tactics make by a fixed rule. Every tactic also finishes off a fallen regenerator when it can.

use super::turns::{self, About, Decision, Phase};
use crate::encounter::Move;
use crate::encounter::melee::{Melee, Wait};
use crate::odds::Tactic;
use crate::rules::exchange::{Bout, Overrides, Victory, Win};
use crate::rules::fighter::{Fighter, Id};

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

    /// A copy of these habits in which every side that weighed its choices plays `casual`.
    pub fn casual(&self) -> Self {
        Self { tactics: self.tactics.iter().map(|tactic| tactic.without_judgement()).collect(), ..*self }
    }

    /// The tactic that `who` plays by.
    pub fn of(&self, melee: &Melee<'_>, who: Id) -> Tactic {
        self.tactics[melee[who].stats.side.index()]
    }

    /// Whether anyone will have a choice to weigh.
    pub fn takes_judgement(&self, melee: &Melee<'_>) -> bool {
        let facts = melee.facts();
        let has_choices = facts.choices.is_some() || facts.declaration.is_some();
        let weighs = |&id: &Id| self.of(melee, id).takes_judgement() && (has_choices || melee[id].points > 0);
        melee.setup.order.iter().any(weighs) || self.chooses_actions(melee)
    }

    /// Whether anyone will choose among foes, or whether to heal.
    pub fn chooses_actions(&self, melee: &Melee<'_>) -> bool {
        let rollers =
            || melee.setup.order.iter().copied().filter(|&id| melee[id].stands() || Melee::may_come_back(&melee[id]));
        let has_several_foes = |id: Id| rollers().filter(|&other| !melee.are_allies(id, other)).nth(1).is_some();
        rollers().any(|id| {
            self.of(melee, id) == Tactic::Best
                && (melee[id].stats.heals.is_some() || (!melee[id].now.roles.keeps_target && has_several_foes(id)))
        })
    }

    /// Whether the winner's tactic has a threshold for spending a win, and the winner has not reached it.
    fn waits_for_more(&self, melee: &Melee<'_>, win: Win) -> bool {
        match self.of(melee, win.winner) {
            Tactic::CashAt(least) => melee[win.winner].now.own.held() < Some(least.into()),
            Tactic::StrikeAt(least) => win.margin() < least.into(),
            Tactic::Best | Tactic::Steady | Tactic::Casual => false,
        }
    }

    /// The option that the deciding fighter's tactic takes by a fixed rule. Returns `None` if the tactic must weigh the
    /// options.
    pub fn dictate(&self, melee: &Melee<'_>, decision: Decision) -> Option<u8> {
        match (self.of(melee, decision.who), decision.about) {
            (Tactic::CashAt(_) | Tactic::StrikeAt(_), About::Win(win)) => {
                Some(if self.waits_for_more(melee, win) { Decision::BUILD } else { Decision::SPEND })
            }
            (Tactic::CashAt(_) | Tactic::StrikeAt(_), _) => Some(decision.usual()),
            (Tactic::Casual, _) => Some(casual(melee, decision)),
            (Tactic::Steady, About::Action) => Some(decision.usual()),
            (Tactic::Best | Tactic::Steady, About::Win(_)) => {
                let is_at_cap = melee[decision.who].now.own.held()? >= melee.facts().choices?.cap;
                if is_at_cap { Some(Decision::SPEND) } else { None }
            }
            (Tactic::Best | Tactic::Steady, _) => None,
        }
    }

    /// Works like [`Melee::advance`], except that a fighter whom nobody attacks finishes a fallen
    /// regenerator, and one who has nobody to attack passes.
    pub fn wait(&self, melee: &mut Melee<'_>) -> Wait {
        loop {
            let wait = melee.advance(&mut ());
            if let Wait::Idle(who) = wait {
                if melee[who].now.is_yet_to_choose {
                    return wait;
                }
                melee.make(who, Move::Pass, &mut ());
                continue;
            }
            let may_finish = self.has_regenerators && melee.pending.is_none() && melee.outcome.is_none();
            if !may_finish {
                return wait;
            }
            match finisher(melee) {
                Some((who, fallen)) => melee.make(who, Move::Finish(fallen), &mut ()),
                None => return wait,
            }
        }
    }

    /// Plays on to the next roll, or the next decision that takes judgement.
    pub fn advance(&self, melee: &mut Melee<'_>, phase: &mut Phase) -> (Wait, Option<Decision>) {
        let mut wait = self.wait(melee);
        loop {
            let Some(decision) = turns::decision(melee, wait, *phase) else { return (wait, None) };
            let Some(option) = self.dictate(melee, decision) else { return (wait, Some(decision)) };
            *phase = turns::decide(melee, decision, option);
            if *phase == Phase::START {
                wait = self.wait(melee);
            }
        }
    }
}

/// Finds a fighter who is free to finish off a fallen regenerator. Returns that fighter, and then the regenerator.
fn finisher(melee: &Melee<'_>) -> Option<(Id, Id)> {
    let order = || melee.setup.order.iter().copied();
    order().filter(|&id| melee[id].is_down() && Melee::may_come_back(&melee[id])).find_map(|fallen| {
        let is_free =
            |&who: &Id| melee.check(who, Move::Finish(fallen)).is_ok() && melee.attackers(who).next().is_none();
        order().find(is_free).map(|who| (who, fallen))
    })
}

/// The option that the `casual` tactic takes. It spends a win when the blow would do real harm, spends points only to
/// stay standing, and declares nothing.
pub fn casual(melee: &Melee<'_>, decision: Decision) -> u8 {
    match decision.about {
        About::Action | About::Declaration { .. } => decision.usual(),
        About::Win(win) => {
            if melee.casually_builds(win) {
                Decision::BUILD
            } else {
                Decision::SPEND
            }
        }
        About::Hit(win) => {
            let stays_standing =
                |&points: &u8| turns::preview(melee, win, points).is_none_or(|preview| preview.out.is_none());
            (0..decision.options).find(stays_standing).unwrap_or(0)
        }
        About::Point { bout, results, first } => {
            let falls_if_spending = |spends: bool| {
                let both_spend = match first {
                    Some(first) => [first, spends],
                    // The first fighter decides as if the second will spend nothing.
                    None => [spends, false],
                };
                falls(melee, bout, decision.who, results.given(both_spend))
            };
            let is_saved_by_a_point = falls_if_spending(false) && !falls_if_spending(true);
            u8::from(is_saved_by_a_point)
        }
    }
}

/// Whether an exchange that came out this way would put `who` out, unless they resisted it.
fn falls(melee: &Melee<'_>, bout: Bout, who: Id, victory: Option<Victory>) -> bool {
    if victory.is_some_and(|victory| victory.winner == who) {
        return false;
    }
    let mut after = melee.clone();
    after[who].stats.resists = None;
    after.settle(bout, victory, Overrides::default(), &mut ());
    !after[who].stands()
}
