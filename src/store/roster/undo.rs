//! Taking back one change to the roster, and leaving every later one alone.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Entry, Party, Roster};
use crate::refusal::Result;
use crate::sheet::merge;
use crate::words::counted;

/// An entry or a party as it was before a change and after it. `None` means that it did not exist.
type Difference<T> = (Option<T>, Option<T>);

/// The entries and parties that one change touched.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undo {
    entries: Vec<Difference<Entry>>,
    parties: Vec<Difference<Party>>,
}

/// The items that were changed, removed or added between two lists. `key` tells which items are the same one.
fn differences<T: Clone + PartialEq, K: Eq + Hash>(old: &[T], new: &[T], key: fn(&T) -> K) -> Vec<Difference<T>> {
    let mut unmatched: HashMap<K, &T> = new.iter().map(|item| (key(item), item)).collect();
    let pairs = old.iter().map(|item| (item, unmatched.remove(&key(item)))).filter(|&(old, new)| new != Some(old));
    let mut differences: Vec<_> = pairs.map(|(old, new)| (Some(old.clone()), new.cloned())).collect();
    differences
        .extend(new.iter().filter(|item| unmatched.contains_key(&key(item))).map(|item| (None, Some(item.clone()))));
    differences
}

impl Undo {
    /// Finds what differs between two versions of the roster.
    pub fn between(old: &Roster, new: &Roster) -> Self {
        Self {
            entries: differences(&old.own, &new.own, |entry| entry.id),
            parties: differences(&old.parties, &new.parties, |party| party.name.clone()),
        }
    }

    /// Whether the change left the roster as it was.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.parties.is_empty()
    }

    /// A few words that describe the change.
    pub fn label(&self) -> String {
        match (&self.entries[..], self.parties.last()) {
            ([(Some(removed), None)], _) => format!("removing {} from the roster", removed.sheet.name),
            (_, Some((_, Some(party)) | (Some(party), None))) => format!("the party {}", party.name),
            ([(None, Some(added))], _) => format!("adding {} to the roster", added.sheet.name),
            ([(_, Some(edited))], _) => edited.edit_label(),
            (entries, _) => format!("{} in the roster", counted(entries.len(), "entry")),
        }
    }

    /// Reverses the change in `roster`, which may have had other changes since.
    pub(super) fn apply(&self, roster: &mut Roster) -> Result<()> {
        for difference in &self.entries {
            match difference {
                // The undo is made as a new edit, so that the entry's edition goes on rising.
                (Some(old), Some(new)) => {
                    roster.apply_edit(old.id, new, old)?;
                }
                (Some(old), None) if roster.entry(old.id).is_none() => roster.own.push(old.clone()),
                (None, Some(new)) => {
                    let Some(now) = roster.entry(new.id) else { continue };
                    let is_untouched = (now.kind, &now.tags, &now.sheet) == (new.kind, &new.tags, &new.sheet);
                    require!(is_untouched, "{} has been changed since, and so stays in the roster", now.sheet.name);
                    roster.remove(new.id)?;
                }
                _ => {}
            }
        }
        // The parties that the change added come last in the list, and are undone first. A rename is a removal and an
        // addition, and the two names count as the same if they differ only in letter case.
        for (old, new) in self.parties.iter().rev() {
            let Some(name) = old.as_ref().or(new.as_ref()).map(|party| &party.name) else { continue };
            let members = |party: Option<&Party>| party.map(|party| party.members.clone()).unwrap_or_default();
            let place = roster.party_place(name).ok();
            let mut now = members(place.map(|place| &roster.parties[place]));
            merge::list(&mut now, &members(new.as_ref()), &members(old.as_ref()));
            now.retain(|&id| roster.entry(id).is_some());
            match place {
                Some(place) if old.is_none() && now.is_empty() => {
                    roster.parties.remove(place);
                }
                None if old.is_none() => {}
                _ => roster.set_party(name, &now)?,
            }
        }
        Ok(())
    }
}
