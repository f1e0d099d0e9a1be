//! The modifiers that a fighter brings into a sequence: their benefits and consequences, and what any modifier does to
//! the advantage points that they start with.

use super::Play;
use crate::encounter::part::{Lasts, Modifier};
use crate::rules::fighter::{Id, Presence};
use crate::sheet::merge::difference;
use crate::sheet::{Consequence, Sheet};

impl Play {
    /// Brings a fighter's modifiers into line with the benefits and consequences on their sheet. Each that the
    /// `earlier` sheet lacked becomes a modifier, and each that has gone loses its modifier. The GM can remove any of
    /// these modifiers that does not apply to this sequence.
    pub(super) fn apply_consequences(&mut self, who: Id, earlier: &Sheet) {
        let now = self.state.sheet(who).consequences.clone();
        if !self.state.rules.has_consequences() || now == earlier.consequences {
            return;
        }
        let since = self.state.progress.round;
        let modifiers = &mut self.state.part_mut(who).modifiers;
        for gone in difference(&earlier.consequences, &now) {
            modifiers.retain(|modifier| (&modifier.name, modifier.amount) != (&gone.name, gone.amount));
        }
        for Consequence { name, amount } in difference(&now, &earlier.consequences).into_iter().cloned() {
            modifiers.push(Modifier { name, amount, lasts: Lasts::Fight, since, augment: false });
        }
    }

    pub(super) fn modifier_total(&self, who: Id) -> i32 {
        self.state.part(who).modifiers.iter().map(|modifier| i32::from(modifier.amount)).sum()
    }

    /// Adjusts a fighter's starting advantage points for a change in their modifiers, which came to `total_before`.
    /// This happens only if the fighter is yet to arrive, or if it is their first round and nobody has acted in it.
    pub(super) fn count_on_entering(&mut self, who: Id, total_before: i32) {
        let state = &self.state;
        let holder = state.leader(who);
        let is_first_round = state.progress.round == u32::from(state.part(holder).arrives.max(1));
        let has_begun = !is_first_round || state.ids().any(|id| state.part(id).condition().acted);
        let change = self.modifier_total(who) - total_before;
        if change != 0 && !state.is_over() && (state.presence(holder) == Presence::Expected || !has_begun) {
            self.state.part_mut(holder).change_condition(|now| now.own.shift_opening(change));
        }
    }
}
