//! The roster: the characters, creatures and parties that a GM keeps between encounters.
//!
//! An encounter holds copies of entries, so a change here reaches an encounter only when the GM asks, and a fight does
//! not change the roster by itself. A [`Roster`] is a plain value, and [`RosterFile::change`] saves a change to it.

mod carry;
mod file;
mod search;
#[cfg(test)]
mod tests;
mod text;
mod undo;

pub use super::roster_entry::{Entry, EntryKind, Party};
pub use file::RosterFile;
pub use undo::Undo;

use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::sheet::{Origin, Sheet, merge};
use crate::words::{excerpt, folded};

const MOST_ENTRIES: usize = 10_000;
const MOST_FORMER_NAMES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Roster {
    /// The GM's own entries, as opposed to the ready-made ones that come with Riposte.
    own: Vec<Entry>,
    parties: Vec<Party>,
    /// Why the roster's file did not open, if it did not. The GM's own entries may then be missing.
    unopened: Option<Refusal>,
}

impl Roster {
    /// The GM's own entries, followed by the ready-made ones.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.own.iter().chain(text::ready_made())
    }

    pub fn entry(&self, id: u64) -> Option<&Entry> {
        self.entries().find(|entry| entry.id == id)
    }

    pub fn parties(&self) -> &[Party] {
        &self.parties
    }

    pub fn members<'a>(&'a self, party: &'a Party) -> impl Iterator<Item = &'a Entry> {
        party.members.iter().filter_map(|&id| self.entry(id))
    }

    /// The index of an entry among the GM's own. A ready-made entry is refused, because it cannot be changed.
    fn place(&self, id: u64) -> Result<usize> {
        self.own.iter().position(|entry| entry.id == id).ok_or_else(|| match self.entry(id) {
            Some(ready) => refusal!("{} comes with Riposte; make a copy of it to change", ready.sheet.name),
            None => refusal!("that entry is no longer in the roster"),
        })
    }

    /// Adds an entry, and gives its id.
    pub fn add(&mut self, kind: EntryKind, tags: &[String], sheet: Sheet) -> Result<u64> {
        limits::at_most("entries in the roster", self.own.len() + 1, MOST_ENTRIES)?;
        let sheet = Sheet { origin: None, character: None, ..sheet };
        let entry =
            Entry { id: crate::ids::fresh(), edition: 1, kind, tags: tidy_tags(tags), sheet, ..Entry::default() };
        entry.check()?;
        let id = entry.id;
        self.own.push(entry);
        Ok(id)
    }

    /// Adds a copy of an entry. A copy of a ready-made entry keeps its name, and from then on is found before the
    /// original.
    pub fn duplicate(&mut self, id: u64) -> Result<u64> {
        let mut entry = self.entry(id).cloned().ok_or_else(|| refusal!("that entry is no longer in the roster"))?;
        while self.own.iter().any(|own| own.sheet.name == entry.sheet.name) {
            entry.sheet.name += " (copy)";
        }
        self.add(entry.kind, &entry.tags, entry.sheet)
    }

    /// Edits the kind, the tags or the sheet of one of the GM's own entries. Returns the entry's id and edition after
    /// the edit.
    pub fn update(&mut self, id: u64, edit: impl FnOnce(&mut Entry)) -> Result<Origin> {
        let place = self.place(id)?;
        let old = &self.own[place];
        let mut new = old.clone();
        edit(&mut new);
        new.sheet.origin = None;
        let edition = if new.sheet == old.sheet { old.edition } else { old.edition.saturating_add(1) };
        let mut formerly = old.formerly.clone();
        if new.sheet.name != old.sheet.name {
            formerly.insert(0, old.sheet.name.clone());
            formerly.truncate(MOST_FORMER_NAMES);
        }
        let new = Entry { id, edition, formerly, tags: tidy_tags(&new.tags), ..new };
        new.check()?;
        self.own[place] = new;
        Ok(self.own[place].origin())
    }

    /// Applies the edit that turned `before` into `after` to the entry as it now is.
    pub fn apply_edit(&mut self, id: u64, before: &Entry, after: &Entry) -> Result<Origin> {
        self.update(id, |entry| {
            merge::value(&mut entry.kind, &before.kind, &after.kind);
            merge::list(&mut entry.tags, &before.tags, &after.tags);
            merge::list(&mut entry.carried, &before.carried, &after.carried);
            merge::sheet(&mut entry.sheet, &before.sheet, &after.sheet);
        })
    }

    /// Stores the kind, tags and sheet of a draft, which is an entry that is still being typed into. The entry's
    /// edition and former names stay as they are until the draft is saved, so that a half-typed name never counts as a
    /// former one.
    pub fn put_draft(&mut self, draft: Entry) -> Result<()> {
        let place = self.place(draft.id)?;
        let entry =
            Entry { kind: draft.kind, tags: tidy_tags(&draft.tags), sheet: draft.sheet, ..self.own[place].clone() };
        entry.check()?;
        self.own[place] = entry;
        Ok(())
    }

    /// Applies the drafts that turned the roster `unedited` into `edited`. A draft that cannot be merged with its entry
    /// as it now is, because another window has removed it for example, is kept whole.
    fn apply_drafts(&mut self, unedited: &Self, edited: &Self) {
        for (before, draft) in unedited.own.iter().zip(&edited.own).filter(|(before, draft)| before != draft) {
            if self.apply_edit(draft.id, before, draft).is_err() {
                self.own.retain(|entry| entry.id != draft.id);
                self.own.push(draft.clone());
            }
        }
    }

    /// Removes an entry from the roster, and from every party that it is in.
    pub fn remove(&mut self, id: u64) -> Result<Entry> {
        let place = self.place(id)?;
        self.parties.iter_mut().for_each(|party| party.members.retain(|&member| member != id));
        Ok(self.own.remove(place))
    }

    /// The GM's own entry that `sheet` was copied from.
    pub fn source(&self, sheet: &Sheet) -> Option<&Entry> {
        self.entry(sheet.origin?.entry).filter(|entry| !entry.is_ready_made())
    }

    /// An encounter's sheet without what belongs only to that encounter, such as a copy's number.
    fn as_kept(&self, sheet: &Sheet, kind: EntryKind) -> Sheet {
        let model = sheet.origin.and_then(|origin| self.entry(origin.entry));
        let is_copy = model.map_or(kind != EntryKind::Character, |model| model.sheet.name == sheet.base_name());
        let name = if is_copy { sheet.base_name() } else { &sheet.name };
        Sheet { name: name.into(), ..sheet.apart_from_its_encounter() }
    }

    /// Saves a sheet from an encounter: over its [`Roster::source`] if `over_source`, and otherwise as a new entry of
    /// `kind`. Returns the origin that the sheet should now have.
    pub fn save(&mut self, sheet: &Sheet, kind: EntryKind, over_source: bool) -> Result<Origin> {
        let model = sheet.origin.and_then(|origin| self.entry(origin.entry));
        let source = self.source(sheet).filter(|_| over_source);
        let kept = self.as_kept(sheet, kind);
        match source.map(|source| source.id) {
            Some(id) => self.update(id, |entry| entry.sheet = kept),
            None => {
                let tags = model.map(|model| model.tags.clone()).unwrap_or_default();
                self.add(kind, &tags, kept).map(|entry| Origin { entry, edition: 1 })
            }
        }
    }

    /// Makes a party of these sheets, and returns their origins. A sheet gets a new entry unless it was copied from one
    /// of the GM's own, or is identical to one.
    pub fn keep_party(&mut self, name: &str, sheets: &[Sheet], kind: EntryKind) -> Result<Vec<Origin>> {
        let mut origins: Vec<Origin> = Vec::new();
        for sheet in sheets {
            let kept = self.as_kept(sheet, kind);
            let is_identical =
                |entry: &&Entry| entry.sheet == kept && origins.iter().all(|other| other.entry != entry.id);
            let known = if self.source(sheet).is_some() {
                sheet.origin
            } else {
                self.own.iter().find(is_identical).map(Entry::origin)
            };
            let over_source = false;
            let origin = match known {
                Some(origin) => origin,
                None => self.save(sheet, kind, over_source)?,
            };
            origins.push(origin);
        }
        self.set_party(name, &origins.iter().map(|origin| origin.entry).collect::<Vec<_>>()).map(|()| origins)
    }

    /// Puts one entry into a party, or takes it out.
    pub fn set_member(&mut self, party: &str, id: u64, is_member: bool) -> Result<()> {
        let mut members = self.parties[self.party_place(party)?].members.clone();
        members.retain(|&member| member != id);
        if is_member {
            members.push(id);
        }
        self.set_party(party, &members)
    }

    /// Makes a party, or replaces the members of the one with this name.
    pub fn set_party(&mut self, name: &str, members: &[u64]) -> Result<()> {
        let mut party = Party { name: name.trim().into(), members: Vec::new() };
        limits::at_most("members in a party", members.len(), limits::FIGHTERS)?;
        for &id in members {
            require!(self.entry(id).is_some(), "one of {}'s members is not in the roster", excerpt(name));
            if !party.members.contains(&id) {
                party.members.push(id);
            }
        }
        check_party_name(&party.name)?;
        match self.party_place(name) {
            Ok(place) => self.parties[place] = party,
            Err(_) => {
                limits::at_most("parties", self.parties.len() + 1, limits::LIST)?;
                self.parties.push(party);
            }
        }
        Ok(())
    }

    pub fn rename_party(&mut self, name: &str, to: &str) -> Result<()> {
        let place = self.party_place(name)?;
        check_party_name(to)?;
        require!(self.party_place(to).unwrap_or(place) == place, "there is a party called {} already", excerpt(to));
        self.parties[place].name = to.trim().into();
        Ok(())
    }

    /// Removes a party. Its members stay in the roster.
    pub fn remove_party(&mut self, name: &str) -> Result<Party> {
        let place = self.party_place(name)?;
        Ok(self.parties.remove(place))
    }

    /// The index of the party with this name, in any letter case.
    fn party_place(&self, name: &str) -> Result<usize> {
        let place = self.parties.iter().position(|party| folded(&party.name) == folded(name));
        place.ok_or_else(|| refusal!("there is no party called {}", excerpt(name)))
    }

    /// Gives one rest to these entries, such as a party's members. Returns how many of them changed.
    pub fn rest(&mut self, ids: &[u64]) -> Result<usize> {
        self.give_care(ids, Sheet::rest)
    }

    /// Gives these entries a full recovery, as between game nights. Returns how many of them changed.
    pub fn recover(&mut self, ids: &[u64]) -> Result<usize> {
        self.give_care(ids, Sheet::recover)
    }

    /// Applies `care` to the sheets of those entries in `ids` that are the GM's own. Returns how many of them changed.
    fn give_care(&mut self, ids: &[u64], care: fn(&mut Sheet)) -> Result<usize> {
        let own: Vec<Origin> = self.own.iter().filter(|entry| ids.contains(&entry.id)).map(Entry::origin).collect();
        let mut changed = 0;
        for before in own {
            let after = self.update(before.entry, |entry| care(&mut entry.sheet))?;
            if after != before {
                changed += 1;
            }
        }
        Ok(changed)
    }
}

fn check_party_name(name: &str) -> Result<()> {
    require!(!name.trim().is_empty(), "a party needs a name");
    limits::name("a party's name", name)
}

/// Puts tags in lower case, sorts them, and removes duplicates.
fn tidy_tags(tags: &[String]) -> Vec<String> {
    let mut tags: Vec<String> = tags.iter().map(|tag| folded(tag.trim().trim_start_matches('#'))).collect();
    tags.retain(|tag| !tag.is_empty());
    tags.sort();
    tags.dedup();
    tags
}
