//! From one scene to the next.

use std::sync::Arc;

use super::{Encounter, Entrant, Setup};
use crate::rules::Rules;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::Conflict;

impl Setup {
    /// Makes the harm that the cast took in another kind of conflict count in this one.
    pub fn carry_harm(&mut self, from: Conflict) {
        let to = self.rules.conflict();
        self.cast.iter_mut().for_each(|entrant| Arc::make_mut(&mut entrant.sheet).harm.carry(from, to));
    }
}

impl Encounter {
    /// Whether a character would be expected in the next scene, as everyone is but the fallen, the removed and those
    /// yet to arrive. A promoted follower goes on as a follower again, if their leader goes on.
    pub fn goes_on(&self, id: Id) -> bool {
        let presence = self.state.presence(self.state.leader(id));
        !matches!(presence, Presence::Down | Presence::Finished | Presence::Removed | Presence::Expected)
            && self.promoted_from(id).is_none_or(|(leader, _)| !self.goes_on(leader))
    }

    /// The set-up of a following scene under `rules`, for the chosen of this cast as they now are. Sides that the
    /// new rules have no room for join the last. Ratings that are lacking show in [`Setup::unrated`].
    pub fn next_scene(&self, rules: Rules, chosen: &[Id]) -> Setup {
        let state = &self.state;
        let entrant = |id| {
            let mut sheet = self.sheet_after(id);
            // A promoted follower who goes on as a fighter is taken off their old leader's sheet.
            for (_, promoted) in chosen.iter().filter_map(|&one| self.promoted_from(one)).filter(|from| from.0 == id) {
                sheet.followers.retain(|follower| follower.id != Some(promoted));
            }
            sheet.abilities.iter_mut().for_each(|ability| ability.relevance = None);
            let leader = Some(state.leader(id)).filter(|&leader| leader != id);
            Entrant { leader, ..Entrant::new(state.part(id).side, sheet) }
        };
        let title = format!(
            "{} after {}",
            rules.preset().title(),
            if self.setup.title.is_empty() { "the last scene" } else { &self.setup.title }
        );
        let mut setup = Setup {
            title: title.chars().take(crate::limits::NAME_CHARS).collect(),
            notes: String::new(),
            recap: String::new(),
            rules: Arc::new(rules.clone()),
            sides: state.sides.to_vec(),
            players: self.setup.players,
            foes_play: self.setup.foes_play,
            party: None,
            goals: Default::default(),
            cast: state.ids().map(entrant).collect(),
        };
        setup.rearrange(&state.ids().filter(|id| chosen.contains(id)).collect::<Vec<_>>());
        for side in (0..setup.sides.len() as u8).rev().map(Side) {
            if setup.cast.iter().all(|entrant| entrant.side != side) {
                setup.remove_side(side);
            }
        }
        let most = *rules.sides().end();
        setup.cast.iter_mut().for_each(|entrant| entrant.side = entrant.side.min(Side(most as u8 - 1)));
        setup.players = setup.players.min(Side(most as u8 - 1));
        setup.set_rules(rules);
        setup
    }
}
