//! When fighters arrive and modifiers expire. Play, the solver and the simulator all follow this one schedule.

use super::state::State;
use crate::rules::fighter::{Id, Presence};
use crate::rules::goals::Goals;

/// What is scheduled to happen to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Arrival,
    /// A modifier of this amount expires.
    Expiry(i16),
}

/// Something that happens as `round` begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheduled {
    pub round: u32,
    pub who: Id,
    pub due: Due,
}

impl State {
    /// Every arrival and expiry that is due in a later round, in the order of the cast.
    pub fn schedule(&self) -> Vec<Scheduled> {
        let mut schedule = Vec::new();
        for (who, part) in self.ids().map(|who| (who, self.part(who))) {
            let mut add =
                |round: u32, due: Due| schedule.push(Scheduled { round: round.max(self.progress.round + 1), who, due });
            for modifier in &part.modifiers {
                if let Some(round) = modifier.expires_in() {
                    add(round, Due::Expiry(modifier.amount));
                }
            }
            if part.presence == Presence::Expected {
                add(part.arrives.into(), Due::Arrival);
            }
        }
        schedule
    }
}

/// The last round in which anything is due, counting the end of a hold.
pub fn horizon(schedule: &[Scheduled], goals: &Goals) -> u32 {
    schedule.iter().map(|scheduled| scheduled.round).chain(goals.hold().map(|(_, round)| round)).max().unwrap_or(0)
}
