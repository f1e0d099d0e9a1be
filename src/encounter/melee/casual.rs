//! What a casual player, who does not look ahead, does with a win. The odds' `casual` tactic plays this way, and so do
//! foes whose dice Riposte rolls.

use super::Melee;
use crate::rules::exchange::{Choice, FollowUp, Win};
use crate::rules::fighter::{Fighter, Id, Presence};
use crate::rules::system::{FightSystem, Layout};
use crate::sheet::Severity;

/// What would come of a choice.
pub struct Preview {
    /// How the loser would go out, if they would.
    pub out: Option<Presence>,
    pub winner: Fighter,
    pub loser: Fighter,
}

impl Melee<'_> {
    /// Tries a choice on copies of the winner and the loser, as if there were no roll to resist.
    pub fn preview(&self, win: Win, choice: Choice) -> Preview {
        let mut pair = [self[win.winner], self[win.loser]];
        pair[1].stats.resists = None;
        let verdict = Win { winner: Id(0), loser: Id(1), ..win }.with(choice);
        let follow_up = self.rules().apply(verdict, &mut pair, &mut ());
        let out = if let FollowUp::Out(_, presence) = follow_up { Some(presence) } else { None };
        Preview { out, winner: pair[0], loser: pair[1] }
    }

    /// Whether a casual player would build up a bonus or a pool with this win, instead of spending it.
    pub fn casually_builds(&self, win: Win) -> bool {
        self.gains_by_building(win) && !self.is_worth_spending(win)
    }

    /// Whether building with this win would make the winner's bonus or pool any larger.
    pub fn gains_by_building(&self, win: Win) -> bool {
        let Some(choices) = self.facts().choices else { return false };
        self.preview(win, choices.build).winner.now.own.held() > self[win.winner].now.own.held()
    }

    /// Whether spending the win would cost the loser some of their pool, a follower or a wound. Where scratches have a
    /// row of their own, a scratch does not count.
    fn is_worth_spending(&self, win: Win) -> bool {
        let Some(choices) = self.facts().choices else { return false };
        let before = &self[win.loser];
        let Preview { out, loser: after, .. } = self.preview(win, choices.spend);
        let old_wounds = before.now.wounds;
        let new_wounds = after.now.wounds;
        let is_scratch = self.rules().track(before).layout == Layout::Rows
            && new_wounds[Severity::Light] != old_wounds[Severity::Light];
        out == Some(Presence::Down)
            || after.now.own.held() < before.now.own.held()
            || after.followers.not_lost() < before.followers.not_lost()
            || (new_wounds != old_wounds && !is_scratch)
    }
}
