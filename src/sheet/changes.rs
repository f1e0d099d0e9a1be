//! What a fight, or an edit by hand, changed on a sheet. It can be applied to the sheet as it stands at any time.

use super::{Conflict, Sheet, Wounds, merge};

/// A sheet before and after, with every part that stayed the same left blank in both.
///
/// When the changes are applied, points and experience move by the difference between the two sheets, and each list
/// gains and loses the same items as it did here. A wound track, like any other single value, is set to its value in
/// `after`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SheetChanges {
    pub before: Sheet,
    pub after: Sheet,
    /// A wound track that is set even though it ended as it began, such as the track of a hero who was put out again.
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
        Self::setting(None, before, after)
    }

    /// The changes made in an encounter, where neither putting another ability to use nor converting masteries is a
    /// change to the character. The wound track of `conflict` is set whether or not it differs.
    pub fn in_encounter(conflict: Option<Conflict>, before: &Sheet, mut after: Sheet) -> Self {
        let mut before = before.clone();
        before.restore_masteries();
        after.restore_masteries();
        let same = before.ability().and_then(|used| after.abilities.iter().position(|one| one.name == used.name));
        after.in_use = same.unwrap_or(before.in_use.min(after.abilities.len().saturating_sub(1)));
        Self::setting(conflict, &before, &after)
    }

    fn setting(conflict: Option<Conflict>, before: &Sheet, after: &Sheet) -> Self {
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
        blank_if_same!(before, after: followers, weapons, armour, traits, experience, points, banes, downgraded, effects);
        blank_if_same!(before, after: consequences);
        Self { before, after, also_sets }
    }

    pub fn is_empty(&self) -> bool {
        self.before == self.after && self.also_sets.is_none()
    }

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

    /// The further changes needed by a sheet that has already had these, if the fight turns out to have made
    /// `corrected` instead. `entered` is the sheet as it came into that fight.
    pub fn correction_to(&self, corrected: &Self, entered: &Sheet) -> Self {
        Self::between(&self.applied_to(entered), &corrected.applied_to(entered))
    }
}
