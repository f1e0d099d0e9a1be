//! What arrivals and lapsing modifiers will change in the rounds to come, outside a fight.

use std::collections::BTreeSet;

use crate::encounter::{Lasts, State};

/// A value that is read from the state, for this round and for each later round in which it may differ. Each entry
/// holds a round, and the value from that round on.
pub struct ByRound<T>(Vec<(u32, T)>);

impl<T> ByRound<T> {
    pub fn new(state: &State, read: impl Fn(&State) -> T) -> Self {
        let now = state.progress.round;
        let mut rounds: BTreeSet<u32> = state.schedule().iter().map(|scheduled| scheduled.round).collect();
        let mut modifiers = state.cast.iter().flat_map(|member| &member.part.modifiers);
        if modifiers.any(|modifier| modifier.lasts == Lasts::Exchange) {
            rounds.insert(now + 1);
        }
        let mut later = state.clone();
        let mut values = vec![(now, read(state))];
        for round in rounds {
            later.progress.round = round - 1;
            later = later.in_next_round();
            values.push((round, read(&later)));
        }
        Self(values)
    }

    pub fn in_round(&self, round: u32) -> &T {
        let entries_begun = self.0.partition_point(|(from, _)| *from <= round);
        let (_, value) = &self.0[entries_begun.saturating_sub(1)];
        value
    }

    /// The round from which the value no longer changes.
    pub fn horizon(&self) -> u32 {
        self.0.last().map_or(0, |(round, _)| *round)
    }
}
