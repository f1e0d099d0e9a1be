//! What a casual player does with a win. The `casual` tactic does the same, and so do foes whose dice Riposte rolls.

use super::Melee;
use crate::rules::common::CommonRules;
use crate::rules::exchange::{Choice, FollowUp, Win};
use crate::rules::fighter::{Fighter, Presence};
use crate::rules::system::{FightSystem, Layout};
use crate::sheet::Severity;

impl Melee<'_> {
    /// What would follow a choice, and the state in which it would leave the winner and the loser. The preview assumes
    /// that there is no roll to resist.
    #[inline]
    pub fn preview(&self, win: Win, choice: Option<Choice>) -> (FollowUp, [Fighter; 2]) {
        let mut pair = [self[win.winner], self[win.loser]];
        pair[1].stats.resists = None;
        (self.rules().play_win(win, choice, pair.each_mut(), &mut ()), pair)
    }

    pub fn casually_builds(&self, win: Win) -> bool {
        self.gains_by_building(win) && !self.is_worth_spending(win)
    }

    pub fn gains_by_building(&self, win: Win) -> bool {
        let held = |fighter: &Fighter| fighter.now.system.stake().bonus;
        let build = self.rules().features().choices.map(|choices| choices.build);
        held(&self.preview(win, build).1[0]) > held(&self[win.winner])
    }

    /// Whether spending the win would cost the loser some of their pool, a follower or a wound. Where scratches have a
    /// row of their own, a scratch does not count.
    fn is_worth_spending(&self, win: Win) -> bool {
        let spend = self.rules().features().choices.map(|choices| choices.spend);
        let (loser, (follow_up, [_, hit])) = (&self[win.loser], self.preview(win, spend));
        let (was, is) = (loser.now.wounds, hit.now.wounds);
        let is_scratch =
            self.rules().layout(&loser.stats) == Layout::Rows && is[Severity::Light] != was[Severity::Light];
        follow_up == FollowUp::Out(Presence::Down)
            || hit.now.system.stake().bonus < loser.now.system.stake().bonus
            || hit.followers.not_lost() < loser.followers.not_lost()
            || (is != was && !is_scratch)
    }
}
