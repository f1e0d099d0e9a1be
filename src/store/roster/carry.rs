//! Keeps the roster and an encounter's copies of its entries in step. Newer editions of entries go to the encounter. In
//! the other direction, what the encounter did to a copy, such as wounds, is *carried back*, or applied to its entry.

use std::sync::Arc;

use super::{Entry, EntryKind, Roster};
use crate::encounter::{Encounter, Setup};
use crate::ids::EncounterId;
use crate::refusal::Result;
use crate::rules::fighter::Id;
use crate::sheet::{Sheet, SheetChanges};

/// How many encounters an entry remembers having been carried back from.
const REMEMBERED_ENCOUNTERS: usize = 8;

/// What carrying one character back would change in their entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Carry {
    pub who: Id,
    /// The id of the character's roster entry.
    pub entry: u64,
    pub name: String,
    pub changes: SheetChanges,
    /// Whether these changes are usually carried back, which is true for a character. A creature's entry is usually a
    /// template, which one fight should not change.
    pub usual: bool,
}

impl Roster {
    /// The members of a set-up's cast whose roster entries have changed since they were copied.
    pub fn outdated(&self, setup: &Setup) -> Vec<Id> {
        let is_old = |sheet: &Sheet| {
            sheet
                .origin
                .is_some_and(|origin| self.entry(origin.entry).is_some_and(|entry| entry.edition > origin.edition))
        };
        setup.ids().filter(|id| is_old(&setup.cast[id.index()].sheet)).collect()
    }

    /// Replaces the sheets of `who` with fresh copies of their entries, as [`Sheet::in_place_of`] does. A sheet keeps
    /// its copy number, or a name that it was given in the encounter.
    pub fn bring_up_to_date(&self, setup: &mut Setup, who: &[Id]) {
        let scale = setup.rules.scale();
        for id in who {
            let Some(entrant) = setup.cast.get_mut(id.index()) else { continue };
            let old = &entrant.sheet;
            let Some(entry) = old.origin.and_then(|origin| self.entry(origin.entry)) else { continue };
            entrant.sheet =
                Arc::new(Sheet { name: name_of_copy(entry, old), ..entry.copy(scale).in_place_of(old, scale) });
        }
    }

    /// What the encounter, as it stands, would change in each entry that has exactly one copy in it.
    pub fn to_carry(&self, id: EncounterId, encounter: &Encounter) -> Vec<Carry> {
        encounter.state().listed().into_iter().filter_map(|who| self.carry_of(id, encounter, who)).collect()
    }

    /// Applies to these characters' entries what the encounter did to them. If this is called again after a correction
    /// or more play, it applies only what is new.
    pub fn carry(&mut self, id: EncounterId, encounter: &Encounter, who: &[Id]) -> Result<()> {
        for carry in self.to_carry(id, encounter).into_iter().filter(|carry| who.contains(&carry.who)) {
            self.update(carry.entry, |entry| carry.changes.apply(&mut entry.sheet))?;
            self.note_carried(carry.entry, id, encounter, carry.who)?;
        }
        Ok(())
    }

    /// Records that an entry already includes all that the encounter has done to `who` so far, so that none of it is
    /// applied twice.
    pub fn note_carried(&mut self, entry: u64, id: EncounterId, encounter: &Encounter, who: Id) -> Result<()> {
        let remember = |entry: &mut Entry| {
            entry.carried.retain(|(other, _)| *other != id);
            entry.carried.insert(0, (id, encounter.changes_to(who)));
            entry.carried.truncate(REMEMBERED_ENCOUNTERS);
        };
        self.update(entry, remember).map(drop)
    }

    /// What carrying `who` back would change. It is `None` if nothing would change, if they have no entry of the GM's
    /// own, or if the encounter has several copies of their entry.
    fn carry_of(&self, id: EncounterId, encounter: &Encounter, who: Id) -> Option<Carry> {
        let state = encounter.state();
        let entry = self.source(state.sheet(who))?;
        let copies = state.ids().filter(|&id| state.sheet(id).origin.is_some_and(|origin| origin.entry == entry.id));
        if copies.count() > 1 {
            return None;
        }
        let sheet_at_start = encounter.sheet_before(who);
        let all_changes = encounter.changes_to(who);
        let not_yet_carried = match entry.carried.iter().find(|(other, _)| *other == id) {
            Some((_, carried)) => carried.correction_to(&all_changes, &sheet_at_start),
            // The entry already has these changes. They were carried from a copy of this encounter, or by a release
            // that kept no record of doing so.
            None if SheetChanges::between(&entry.sheet, &all_changes.applied_to(&sheet_at_start)).is_empty() => {
                return None;
            }
            None => all_changes,
        };
        let changes = SheetChanges::between(&entry.sheet, &not_yet_carried.applied_to(&entry.sheet));
        let name = entry.sheet.name.clone();
        let usual = entry.kind == EntryKind::Character;
        if changes.is_empty() { None } else { Some(Carry { who, entry: entry.id, name, changes, usual }) }
    }
}

/// The name that a copy should have once it is brought up to date. It follows a renaming of the entry, unless the copy
/// was given a name of its own.
fn name_of_copy(entry: &Entry, copy: &Sheet) -> String {
    let was_called = |name: &str| entry.sheet.name == name || entry.formerly.iter().any(|former| former == name);
    match copy.copy_number() {
        _ if was_called(&copy.name) => entry.sheet.name.clone(),
        Some(number) if was_called(copy.base_name()) => format!("{} {number}", entry.sheet.name),
        _ => copy.name.clone(),
    }
}
