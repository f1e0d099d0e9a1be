//! Goals and roles, from the stored types to the engine's and back.

use super::keys::Keys;
use super::sides::{number, side};
use super::types as stored;
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::{Id, Roles, Side};
use crate::rules::goals::{Goal, GoalMet, Goals};

pub fn read_goal(stored::Goal { side: number, hold, break_at }: stored::Goal) -> Result<(Side, Goal)> {
    require!(usize::from(number) <= limits::SIDES, "there is no side {number} to have a goal");
    Ok((side(number)?, Goal { hold, break_at }))
}

pub fn write_goal((side, Goal { hold, break_at }): (Side, Goal)) -> stored::Goal {
    stored::Goal { side: number(side), hold, break_at }
}

pub fn read_goals(list: Vec<stored::Goal>) -> Result<Goals> {
    let mut goals = Goals::default();
    for stored_goal in list {
        let (side, goal) = read_goal(stored_goal)?;
        require!(goals.of(side) == Goal::default(), "side {} has two goals; write both parts in one", number(side));
        goals.set(side, goal);
    }
    Ok(goals)
}

pub fn write_goals(goals: &Goals) -> Vec<stored::Goal> {
    goals.iter().map(write_goal).collect()
}

pub fn read_met(met: stored::GoalMet, keys: &Keys) -> Result<GoalMet> {
    Ok(match met {
        stored::GoalMet::Held { side: number, rounds } => GoalMet::Held { side: side(number)?, rounds },
        stored::GoalMet::Broke { side: number } => GoalMet::Broke(side(number)?),
        stored::GoalMet::VitalLost(who) => GoalMet::VitalLost(keys.id(&who)?),
        stored::GoalMet::OnlyHelpless { side: number } => GoalMet::OnlyHelpless(side(number)?),
    })
}

pub fn write_met(met: GoalMet, keys: &Keys) -> stored::GoalMet {
    match met {
        GoalMet::Held { side, rounds } => stored::GoalMet::Held { side: number(side), rounds },
        GoalMet::Broke(side) => stored::GoalMet::Broke { side: number(side) },
        GoalMet::VitalLost(who) => stored::GoalMet::VitalLost(keys.key(who)),
        GoalMet::OnlyHelpless(side) => stored::GoalMet::OnlyHelpless { side: number(side) },
    }
}

pub fn read_roles(roles: &stored::Roles, keys: &Keys) -> Result<Roles> {
    let stored::Roles { vital, helpless, surprised, at_range, keeps_target, hangs_back, ref guards } = *roles;
    let guards = guards.as_ref().map(|ward| keys.id(ward)).transpose()?;
    Ok(Roles { vital, helpless, surprised, at_range, keeps_target, hangs_back, guards })
}

/// Converts a fighter's roles. `key` gives the key of the ally whom they guard.
pub fn write_roles(roles: Roles, key: impl FnOnce(Id) -> Option<stored::Key>) -> stored::Roles {
    let Roles { vital, helpless, surprised, at_range, keeps_target, hangs_back, guards } = roles;
    stored::Roles { vital, helpless, surprised, at_range, keeps_target, hangs_back, guards: guards.and_then(key) }
}
