//! How well the players know each of an encounter's cast.

use std::collections::BTreeSet;

use crate::encounter::{Encounter, Event, State};
use crate::report::secret_names::SecretNames;
use crate::rules::fighter::{Id, Presence};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Acquaintance {
    Seen,
    /// The character is hidden, but has rolled against somebody, or has helped or harmed someone who is seen.
    Unseen,
    /// The character has never arrived, or is hidden and has done nothing that shows.
    Unknown,
}

impl Acquaintance {
    /// How well the players know each member of the cast. The answer depends on who is hidden now, and applies to the
    /// whole encounter.
    pub fn of_cast(encounter: &Encounter) -> Vec<Self> {
        let state = encounter.state();
        let arrived = arrivals(encounter);
        let is_seen = |id: Id| arrived[id.index()] && !state.sheet(id).hidden && !state.sheet(state.leader(id)).hidden;
        let mut cast: Vec<Self> = state.ids().map(|id| if is_seen(id) { Self::Seen } else { Self::Unknown }).collect();
        for event in encounter.steps().iter().flat_map(|step| &step.events) {
            let is_noticed = match event {
                Event::Exchange { .. } | Event::Toss { .. } | Event::Attempt { .. } | Event::Runs { .. } => true,
                Event::Healing { .. } | Event::Helps { .. } | Event::Finishes { .. } => event.names().any(is_seen),
                _ => false,
            };
            for id in event.names().filter(|&id| is_noticed && !is_seen(id)) {
                cast[id.index()] = Self::Unseen;
            }
        }
        cast
    }
}

/// Says, for each of the cast, whether they have arrived: either they were present when they were added, or they have
/// been in play at some time since.
fn arrivals(encounter: &Encounter) -> Vec<bool> {
    let mut arrived = Vec::new();
    let mut note_arrivals = |state: &State| {
        for id in state.ids() {
            let presence = state.presence(state.leader(id));
            match arrived.get_mut(id.index()) {
                Some(has_arrived) => *has_arrived |= presence == Presence::Standing,
                None => arrived.push(presence != Presence::Expected),
            }
        }
    };
    let mut state = encounter.state_after(0);
    note_arrivals(&state);
    for step in encounter.steps() {
        state.apply(&step.after);
        note_arrivals(&state);
    }
    arrived
}

/// Adds an encounter's names to `names`. Every name that a character has had in the encounter is a secret, unless the
/// players see that character undisguised.
pub fn add_names(encounter: &Encounter, cast: &[Acquaintance], names: &mut SecretNames) {
    let state = encounter.state();
    let setup = encounter.setup();
    let prepared = setup.ids().zip(setup.cast.iter().map(|entrant| &entrant.sheet));
    let edited = encounter.steps().iter().flat_map(|step| &step.after.sheets).map(|(id, sheet)| (*id, sheet));
    let mut secrets = BTreeSet::new();
    for (id, sheet) in prepared.chain(edited) {
        let alias = state.sheet(id).alias.as_str();
        if cast[id.index()] != Acquaintance::Seen {
            secrets.insert((sheet.base_name(), None));
            secrets.extend(sheet.followers.iter().map(|follower| (follower.name.as_str(), None)));
        } else if !alias.is_empty() {
            secrets.insert((sheet.base_name(), Some(alias)));
        }
    }
    for (name, alias) in secrets {
        names.keep_secret(name, alias);
    }
    for id in state.ids().filter(|id| cast[id.index()] == Acquaintance::Seen) {
        names.note_seen(state.sheet(id));
    }
}
