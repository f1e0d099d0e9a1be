//! The changes that a fight, or an edit by hand, made to a sheet. They can be applied to any later version of the
//! sheet.

use super::{Conflict, Sheet, Wounds, merge};

/// A sheet before and after some changes, with every part that stayed the same left blank in both.
///
/// When the changes are applied to a sheet, its points and experience move by the difference between `before` and
/// `after`. Each of its lists gains the items that `after` gained, and loses the items that `after` lost. A wound
/// track, like any other single value, is set to its value in `after`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetChanges {
    pub before: Sheet,
    pub after: Sheet,
    /// A wound track that is set to its value in `after` even though it is the same in `before`. For example, a hero
    /// may enter a fight badly wounded, and leave it with the same wounds.
    pub also_sets: Option<Conflict>,
}

/// Blanks each of the named fields in both sheets, if it is the same in both.
macro_rules! blank_if_same {
    ($before:ident, $after:ident: $($field:ident),+) => {
        $(if $before.$field == $after.$field {
            ($before.$field, $after.$field) = Default::default();
        })+
    };
}

impl SheetChanges {
    /// The changes from `before` to `after`. Whatever belongs to one encounter alone, such as being hidden, is left
    /// out.
    pub fn between(before: &Sheet, after: &Sheet) -> Self {
        Self::compare(None, before, after)
    }

    /// The changes that an encounter made to a character. Switching the ability in use and converting masteries last
    /// only for the encounter, so they are left out. The wound track of `conflict` is set whether or not it differs.
    pub fn in_encounter(conflict: Option<Conflict>, before: &Sheet, mut after: Sheet) -> Self {
        let mut before = before.clone();
        before.restore_masteries();
        after.restore_masteries();
        let same_ability =
            before.ability().and_then(|used| after.abilities.iter().position(|ability| ability.name == used.name));
        after.in_use = same_ability.unwrap_or(before.in_use.min(after.abilities.len().saturating_sub(1)));
        Self::compare(conflict, &before, &after)
    }

    /// Finds the changes from `before` to `after`. The wound track of `conflict` is set whether or not it differs.
    fn compare(conflict: Option<Conflict>, before: &Sheet, after: &Sheet) -> Self {
        let [mut before, mut after] = [before, after].map(Sheet::apart_from_its_encounter);
        before.identify_followers();
        after.identify_followers();
        let also_sets = conflict.filter(|&conflict| before.harm[conflict] == after.harm[conflict]);
        for conflict in Conflict::ALL {
            if before.harm[conflict] == after.harm[conflict] && also_sets != Some(conflict) {
                before.harm[conflict] = Wounds::NONE;
                after.harm[conflict] = Wounds::NONE;
            }
        }
        // These three are compared together, since abilities name their sections and `in_use` is an index among them.
        if (&before.abilities, &before.sections, before.in_use) == (&after.abilities, &after.sections, after.in_use) {
            blank_if_same!(before, after: abilities, sections, in_use);
        }
        blank_if_same!(before, after: name, colour, portrait, description, notes, alias);
        blank_if_same!(before, after: followers, weapons, armour, traits, experience, points);
        blank_if_same!(before, after: banes, downgraded, effects, consequences);
        Self { before, after, also_sets }
    }

    pub fn is_empty(&self) -> bool {
        self.before == self.after && self.also_sets.is_none()
    }

    /// Whether applying these changes sets the wound track for this kind of conflict.
    pub fn sets(&self, conflict: Conflict) -> bool {
        self.before.harm[conflict] != self.after.harm[conflict] || self.also_sets == Some(conflict)
    }

    pub fn apply(&self, sheet: &mut Sheet) {
        if self.before != self.after {
            sheet.identify_followers();
            merge::sheet(sheet, &self.before, &self.after);
            sheet.identify_followers();
        }
        if let Some(conflict) = self.also_sets {
            sheet.harm[conflict] = self.after.harm[conflict];
        }
    }

    pub fn applied_to(&self, sheet: &Sheet) -> Sheet {
        let mut changed = sheet.clone();
        self.apply(&mut changed);
        changed
    }

    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), also_sets: None }
    }

    /// Suppose that these changes have been applied to a sheet, and the fight is then corrected so that its changes are
    /// `corrected`. This returns the further changes that bring the sheet up to date. `entered` is the sheet as it came
    /// into the fight.
    pub fn correction_to(&self, corrected: &Self, entered: &Sheet) -> Self {
        Self::between(&self.applied_to(entered), &corrected.applied_to(entered))
    }
}
