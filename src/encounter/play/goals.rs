//! The GM's changes to goals and roles, once play has begun.

use super::Play;
use crate::encounter::roles::{RoleHolder, check_guards, is_all_helpless};
use crate::refusal::Result;
use crate::rules::fighter::{Id, Roles, Side};
use crate::rules::goals::{Goal, GoalMet};

impl Play {
    pub(super) fn set_goal(&mut self, side: Side, goal: Goal) -> Result<()> {
        require!(side.index() < self.state.sides.len(), "there is no side {}", side.index() + 1);
        let round = self.state.progress.round;
        require!(
            goal.hold.is_none_or(|last| u32::from(last) >= round),
            "it is round {round} already, so that hold is past"
        );
        self.state.progress.change_fight(|fight| {
            fight.goals.set(side, goal);
            // A side that has held is judged again by its new goal.
            fight.decided_by.take_if(|met| matches!(met, GoalMet::Held { .. }));
        });
        self.state.progress.goals().check(self.state.sides.len())
    }

    pub(super) fn set_roles(&mut self, who: Id, roles: Roles) -> Result<()> {
        let leader = self.state.leader(who);
        let changes_vital = self.state.roles(leader).vital != roles.vital;
        for id in self.state.group(leader).chain([leader]).collect::<Vec<_>>() {
            self.state.part_mut(id).change_condition(|now| {
                now.roles = now.roles.following(roles);
                if changes_vital {
                    now.roles.vital = roles.vital;
                    now.vital_group = roles.vital.then_some(leader);
                }
            });
        }
        let side = self.state.part(leader).side;
        let holders = self.role_holders();
        check_guards(&holders)?;
        require!(
            !is_all_helpless(&holders, side),
            "that would leave only the helpless among {}",
            self.state.side_in_words(side)
        );
        self.find_targets(&[leader]);
        Ok(())
    }

    fn role_holders(&self) -> Vec<RoleHolder<'_>> {
        let state = &self.state;
        state
            .ids()
            .map(|id| RoleHolder { name: &state.sheet(id).name, side: state.part(id).side, roles: state.roles(id) })
            .collect()
    }

    /// Gives each of `who` the roles of their group's leader. A guard whose ward is also a guard stops guarding, which
    /// covers a group that would guard one of its own members.
    pub(super) fn share_roles(&mut self, who: &[Id]) {
        for &id in who {
            let mut roles = self.state.roles(id);
            roles.guards.take_if(|ward| self.state.roles(*ward).guards.is_some());
            if roles != self.state.part(id).condition().roles {
                self.state.part_mut(id).change_condition(|now| now.roles = roles);
            }
        }
    }

    /// Drops whatever has beaten a side that the GM is bringing back: a breaking point that it has reached, and the
    /// vital role of any fighters that it has lost.
    pub(super) fn rally(&mut self, side: Side) {
        let Some(setup) = self.state.melee_setup() else { return };
        let melee = self.state.melee(&setup);
        let mut goal = setup.goals.of(side);
        goal.break_at.take_if(|limit| melee.losses(side) >= *limit);
        self.state.progress.change_fight(|fight| fight.goals.set(side, goal));
        for id in self.state.ids().filter(|&id| melee[id].stats.side == side && melee.has_lost_vital_group(id)) {
            self.state.part_mut(id).change_condition(|now| {
                now.roles.vital = false;
                now.vital_group = None;
            });
        }
    }

    /// Lets the fight go on past a hold that is complete.
    pub(super) fn drop_completed_hold(&mut self) {
        if let Some(GoalMet::Held { side, .. }) = self.state.progress.decided_by() {
            self.state.progress.change_fight(|fight| {
                fight.goals.set(side, Goal { hold: None, ..fight.goals.of(side) });
                fight.decided_by = None;
            });
        }
    }
}
