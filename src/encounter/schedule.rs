//! When fighters arrive and modifiers expire. Play, the solver and the simulator all follow this one schedule.

use super::part::Modifier;
use super::state::State;
use crate::rules::fighter::{Id, Presence};
use crate::rules::goals::Goals;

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
    /// All that is due in later rounds, in the order of the cast.
    pub fn schedule(&self) -> Vec<Scheduled> {
        let mut schedule = Vec::new();
        for (who, part) in self.ids().map(|who| (who, self.part(who))) {
            let expiry = |modifier: &Modifier| Some((modifier.expires_in()?, Due::Expiry(modifier.amount)));
            let arrival = (part.presence == Presence::Expected).then_some((part.arrives.into(), Due::Arrival));
            for (round, due) in part.modifiers.iter().filter_map(expiry).chain(arrival) {
                schedule.push(Scheduled { round: round.max(self.progress.round + 1), who, due });
            }
        }
        schedule
    }
}

/// The last round in which anything is due, counting the end of a hold.
pub fn horizon(schedule: &[Scheduled], goals: &Goals) -> u32 {
    schedule.iter().map(|one| one.round).chain(goals.hold().map(|(_, round)| round)).max().unwrap_or(0)
}
