//! What arrivals and lapsing modifiers will change in the rounds to come, outside a fight.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::encounter::{Lasts, Modifier, State};
use crate::rules::fighter::Presence;

/// Something read from the state, for this round and for each later one in which it may differ.
pub struct Timetable<T>(Vec<(u32, T)>);

impl<T> Timetable<T> {
    pub fn new(state: &State, read: impl Fn(&State) -> T) -> Self {
        let now = state.clock.round;
        let mut rounds = BTreeSet::new();
        for part in state.ids().map(|id| state.part(id)) {
            rounds.extend(part.modifiers.iter().filter_map(|modifier| lapses(modifier, now)));
            rounds.extend((part.now.presence == Presence::Expected).then(|| u32::from(part.arrives).max(now + 1)));
        }
        let later = rounds.split_off(&(now + 1)).into_iter().map(|round| (round, read(&in_round(state, round))));
        Self([(now, read(state))].into_iter().chain(later).collect())
    }

    #[inline]
    pub fn in_round(&self, round: u32) -> &T {
        &self.0[self.0.partition_point(|(from, _)| *from <= round).saturating_sub(1)].1
    }

    /// From this round on, one is like another.
    pub fn horizon(&self) -> u32 {
        self.0.last().map_or(0, |(round, _)| *round)
    }
}

/// The first round without it.
fn lapses(modifier: &Modifier, now: u32) -> Option<u32> {
    if modifier.lasts == Lasts::Exchange { Some(now + 1) } else { modifier.last_round().map(|last| last + 1) }
}

fn in_round(state: &State, round: u32) -> State {
    let mut later = state.clone();
    later.clock.round = round;
    for member in &mut later.cast {
        let part = Arc::make_mut(&mut member.part);
        part.modifiers.retain(|modifier| lapses(modifier, state.clock.round).is_none_or(|lapses| lapses > round));
        if part.now.presence == Presence::Expected && u32::from(part.arrives) <= round {
            part.now.presence = Presence::Standing;
        }
    }
    later
}
