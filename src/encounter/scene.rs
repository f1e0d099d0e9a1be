//! From one scene to the next.

use std::sync::Arc;

use super::{Encounter, Entrant, FollowerStatus, Setup, State};
use crate::rules::Rules;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::{Conflict, Severity, Sheet};

impl State {
    /// A sheet as this encounter leaves it: with its wounds, less scratches, and without lost followers or spent
    /// points. One who is out by wounds comes round severely wounded.
    pub fn sheet_after(&self, id: Id) -> Sheet {
        let (mut sheet, part) = (self.sheet(id).clone(), self.part(id));
        if self.rules.has_lasting_wounds() {
            let wounds = &mut sheet.harm[self.rules.conflict()];
            *wounds = part.condition().wounds.after_scene();
            if matches!(part.presence, Presence::Down | Presence::Finished) {
                wounds[Severity::Severe] = wounds[Severity::Severe].max(1);
            }
        }
        let mut statuses = (0..).map(|index| part.follower(index, self.progress.round));
        sheet.followers.retain(|_| statuses.next() != Some(FollowerStatus::Lost));
        sheet.points = self.points(id);
        sheet
    }

    /// Whether they would be expected in a following scene: all but the fallen and the removed.
    pub fn goes_on(&self, id: Id) -> bool {
        !matches!(
            self.presence(self.leader(id)),
            Presence::Down | Presence::Finished | Presence::Removed | Presence::Expected
        )
    }
}

impl Setup {
    /// Makes the harm that the cast took in another kind of conflict count in this one.
    pub fn carry_harm(&mut self, from: Conflict) {
        let to = self.rules.conflict();
        self.cast.iter_mut().for_each(|entrant| Arc::make_mut(&mut entrant.sheet).harm.carry(from, to));
    }
}

impl Encounter {
    /// The set-up of a following scene under `rules`, for the chosen of this cast as they now are. Sides that the
    /// new rules have no room for join the last. Ratings that are lacking show in [`Setup::unrated`].
    pub fn next_scene(&self, rules: Rules, chosen: &[Id]) -> Setup {
        let state = &self.state;
        let entrant = |id| {
            let mut sheet = state.sheet_after(id);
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
            rules: Arc::new(rules.clone()),
            sides: state.sides.to_vec(),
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
        setup.set_rules(rules);
        setup
    }
}
