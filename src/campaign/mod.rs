//! A campaign: the party as it stands, and nights of encounters. Each encounter is an ordinary file beside it.
//!
//! Until play begins in an encounter, its copies of the party only mirror the campaign's. From then on they are its
//! own, and what it does to them comes back through the `ledger`.

mod character;
pub mod date;
mod file_name;
mod ledger;
mod muster;
mod night;
mod status;
#[cfg(test)]
mod tests;
mod undo;

use std::collections::{BTreeMap, BTreeSet};

pub use character::{Care, Character, Deed, Role};
pub use file_name::FileName;
pub use night::{Night, Slot};
pub use status::Status;

use crate::limits;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Origin, Scale, Sheet};
use crate::words::folded;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Campaign {
    pub title: String,
    /// What a new encounter starts with, and what the party's sheets are shown for.
    pub rules: Rules,
    pub characters: Vec<Character>,
    /// In the order of their numbers, and never empty.
    pub nights: Vec<Night>,
    pub records: BTreeMap<FileName, Record>,
}

/// What an encounter's file held when it was last seen, so that a long campaign opens without reading them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub title: String,
    pub status: Status,
    /// The file's size. One that has another size now is read again.
    pub bytes: u64,
    /// The heroes that the GM took out of it.
    pub without: Vec<u64>,
}

impl Default for Campaign {
    fn default() -> Self {
        Self {
            title: String::new(),
            rules: Rules::default(),
            characters: Vec::new(),
            nights: vec![Night { number: 1, ..Night::default() }],
            records: BTreeMap::new(),
        }
    }
}

impl Campaign {
    pub fn name(&self) -> &str {
        if self.title.is_empty() { "Untitled campaign" } else { &self.title }
    }

    pub fn cast_as(&self, role: Role) -> impl Iterator<Item = &Character> {
        self.characters.iter().filter(move |one| one.role == role)
    }

    pub fn character(&self, id: u64) -> Option<&Character> {
        self.characters.iter().find(|one| one.id == id)
    }

    pub fn character_mut(&mut self, id: u64) -> Result<&mut Character> {
        let found = self.characters.iter_mut().find(|one| one.id == id);
        found.ok_or_else(|| refusal!("that character is no longer in the campaign"))
    }

    /// Adds a character, and gives their id.
    pub fn enlist(&mut self, role: Role, sheet: &Sheet) -> Result<u64> {
        let is_namesake = |hero: &Character| folded(&hero.sheet.name) == folded(&sheet.name);
        require!(role == Role::Foe || !self.cast_as(role).any(is_namesake), "{} is in the party already", sheet.name);
        let (id, sheet) = (Origin::fresh_id(), sheet.apart_from_its_encounter());
        self.characters.push(Character { id, role, joined_as: sheet.name.clone(), sheet, history: Vec::new() });
        Ok(id)
    }

    pub fn status(&self, file: &FileName) -> Status {
        self.records.get(file).map(|record| record.status).unwrap_or_default()
    }

    /// An encounter's title, or else its file's name.
    pub fn title_of<'a>(&'a self, file: &'a FileName) -> &'a str {
        self.records.get(file).map(|record| &*record.title).filter(|title| !title.is_empty()).unwrap_or(file.as_str())
    }

    /// Refuses what is past the limits or contradicts itself.
    pub fn check(&self) -> Result<()> {
        limits::name("a title", &self.title)?;
        limits::at_most("characters in a campaign", self.characters.len(), limits::FIGHTERS)?;
        let mut ids = BTreeSet::new();
        for one in &self.characters {
            one.sheet.check(Scale::Unrated)?;
            require!(ids.insert(one.id), "{} has the id of another character", one.sheet.name);
            let mut fought = BTreeSet::new();
            if let Some(file) = one.history.iter().filter_map(Deed::file).find(|&file| !fought.insert(file)) {
                refuse!("{} is in {}'s history twice", self.title_of(file), one.sheet.name);
            }
        }
        require!(!self.nights.is_empty(), "a campaign needs a night");
        limits::at_most("nights", self.nights.len(), limits::NIGHTS)?;
        let is_in_order = self.nights.is_sorted_by(|one, next| one.number < next.number);
        require!(is_in_order, "each night needs a higher number than the one before");
        let mut files = BTreeSet::new();
        for night in &self.nights {
            limits::text("notes", &night.notes)?;
            limits::at_most("encounters in a night", night.slots.len(), limits::LIST)?;
            if let Some(slot) = night.slots.iter().find(|slot| !files.insert(slot.file.as_str().to_lowercase())) {
                refuse!("{} is listed twice", slot.file);
            }
        }
        Ok(())
    }
}
