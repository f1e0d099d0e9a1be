//! A roster as RON: the same form serves the data folder, exports and the ready-made creatures.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::{Entry, MOST_ENTRIES, Party, Roster, check_party_name};
use crate::limits;
use crate::refusal::Result;
use crate::store::Cause;
use crate::store::format::{self, Place, damage_at};
use crate::words::counted;

pub(super) const CREATURES: &str = include_str!("../../../assets/creatures.ron");

/// The entries that come with Riposte.
pub(super) fn ready_made() -> &'static [Entry] {
    // A test checks that this text parses, so the list is never empty.
    static READY: LazyLock<Vec<Entry>> = LazyLock::new(|| Roster::read(CREATURES).unwrap_or_default().own);
    &READY
}

/// What an import did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// How many entries were added.
    pub added: usize,
    /// How many entries were skipped because the roster already had identical ones.
    pub known: usize,
    /// How many parties were added.
    pub parties: usize,
}

impl std::fmt::Display for Imported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parties = if self.parties == 1 { "party" } else { "parties" };
        write!(f, "Added {} and {} {parties}", counted(self.added, "entry"), self.parties)?;
        if self.known > 0 { write!(f, "; the roster had {} already.", self.known) } else { f.write_str(".") }
    }
}

impl Roster {
    /// Reads the text of a roster, such as one to [`Roster::import`]. One bad entry makes the whole text fail. An entry
    /// that was written by hand needs no id, and is then read with the id 0.
    pub fn read(text: &str) -> Result<Self, Cause> {
        let (own, parties) = format::read_roster(text)?;
        let mut ids = HashSet::new();
        for (place, entry) in own.iter().enumerate() {
            let mut check = || {
                limits::at_most("entries in the roster", place + 1, MOST_ENTRIES)?;
                require!(entry.id == 0 || ids.insert(entry.id), "{} has the id of another entry", entry.sheet.name);
                entry.check()
            };
            check().map_err(|cause| damage_at(text, Place::Entry(place), cause))?;
        }
        for (place, party) in parties.iter().enumerate() {
            limits::at_most("parties", place + 1, limits::LIST)
                .and(limits::at_most("members in a party", party.members.len(), limits::FIGHTERS))
                .and(check_party_name(&party.name))
                .map_err(|cause| damage_at(text, Place::Party(place), cause))?;
        }
        Ok(Self { own, parties, unopened: None })
    }

    /// Reads the roster in the data folder, where every entry must have an id of its own.
    pub(super) fn read_stored(text: &str) -> Result<Self, Cause> {
        let roster = Self::read(text)?;
        let Some(place) = roster.own.iter().position(Entry::is_ready_made) else { return Ok(roster) };
        let cause = refusal!("{} needs an id of {} or more", roster.own[place].sheet.name, crate::ids::FIRST_FRESH);
        Err(damage_at(text, Place::Entry(place), cause))
    }

    /// Writes all the GM's own entries and parties as RON.
    pub fn write(&self) -> String {
        format::write_roster(&self.own, &self.parties)
    }

    /// Writes these entries as RON, with the parties whose members are all among them.
    pub fn export(&self, ids: &[u64]) -> String {
        let is_whole = |party: &&Party| !party.members.is_empty() && party.members.iter().all(|id| ids.contains(id));
        let own: Vec<Entry> = self.entries().filter(|entry| ids.contains(&entry.id)).cloned().collect();
        format::write_roster(&own, &self.parties.iter().filter(is_whole).cloned().collect::<Vec<_>>())
    }

    /// Adds what `other` has and this roster lacks. Nothing is replaced: an entry that has the id of one here but
    /// differs from it is added beside it, and a party whose name is already here gains members.
    pub fn import(&mut self, other: &Self) -> Result<Imported> {
        let mut merged = self.clone();
        let mut imported = Imported::default();
        let mut new_ids = HashMap::new();
        for entry in &other.own {
            let identical_id =
                merged.entries().find(|ours| ours.kind == entry.kind && ours.sheet == entry.sheet).map(|ours| ours.id);
            let id = match identical_id {
                Some(id) => id,
                // The entry keeps its id and edition, so that encounters that were made from it still recognise it.
                None if !entry.is_ready_made() && merged.entry(entry.id).is_none() => {
                    merged.own.push(entry.clone());
                    entry.id
                }
                None => merged.add(entry.kind, &entry.tags, entry.sheet.clone())?,
            };
            if identical_id.is_some() {
                imported.known += 1;
            } else {
                imported.added += 1;
            }
            new_ids.insert(entry.id, id);
        }
        limits::at_most("entries in the roster", merged.own.len(), MOST_ENTRIES)?;
        for party in &other.parties {
            let known = merged.party_place(&party.name).ok().map(|place| merged.parties[place].members.clone());
            if known.is_none() {
                imported.parties += 1;
            }
            let mut members = known.unwrap_or_default();
            for id in party.members.iter().map(|id| *new_ids.get(id).unwrap_or(id)) {
                if merged.entry(id).is_some() && !members.contains(&id) {
                    members.push(id);
                }
            }
            merged.set_party(&party.name, &members)?;
        }
        *self = merged;
        Ok(imported)
    }
}
