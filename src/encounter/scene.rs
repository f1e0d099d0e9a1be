//! Carrying the cast of one encounter into the next, which is called the next scene.

use std::sync::Arc;

use super::{Encounter, Entrant, Setup};
use crate::rules::Rules;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::Conflict;

impl Setup {
    /// Makes the harm that the cast took in another kind of conflict count in this one.
    pub fn carry_harm(&mut self, from: Conflict) {
        let to = self.rules.conflict();
        for entrant in &mut self.cast {
            Arc::make_mut(&mut entrant.sheet).harm.carry(from, to);
        }
    }
}

impl Encounter {
    /// Whether a character is expected in the next scene. Everyone is, except the fallen, the removed and those yet to
    /// arrive. A promoted follower whose old leader goes on is not, because they go back to being a follower.
    pub fn goes_on(&self, id: Id) -> bool {
        let presence = self.state.presence(self.state.leader(id));
        !matches!(presence, Presence::Down | Presence::Finished | Presence::Removed | Presence::Expected)
            && self.promoted_from(id).is_none_or(|(leader, _)| !self.goes_on(leader))
    }

    /// The set-up of a following scene under `rules`, with the `chosen` characters as they now are. If the new rules
    /// allow fewer sides, the extra sides are merged into the last. [`Setup::unrated`] lists any characters who lack a
    /// rating for the new rules.
    pub fn next_scene(&self, rules: Rules, chosen: &[Id]) -> Setup {
        let state = &self.state;
        let entrant = |id| {
            let mut sheet = self.sheet_after(id);
            // A promoted follower who goes on as a fighter is taken off their old leader's sheet.
            for (old_leader, promoted) in chosen.iter().filter_map(|&other| self.promoted_from(other)) {
                if old_leader == id {
                    sheet.followers.retain(|follower| follower.id != Some(promoted));
                }
            }
            for ability in &mut sheet.abilities {
                ability.relevance = None;
            }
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
        let last_side = Side(*rules.sides().end() as u8 - 1);
        for entrant in &mut setup.cast {
            entrant.side = entrant.side.min(last_side);
        }
        setup.players = setup.players.min(last_side);
        setup.set_rules(rules);
        setup
    }
}
