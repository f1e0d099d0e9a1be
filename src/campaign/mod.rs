//! A campaign: its characters, and its nights of encounters. A *night* is one session of play. Each encounter is an
//! ordinary encounter file in the campaign's folder.
//!
//! A character's sheet is worked out by applying their history in order (see the `history` module). Until play begins
//! in an encounter, the `setup_with_current_party` module puts fresh copies of those sheets in it. From then on the
//! encounter keeps its own copies, and the `results` module enters what happens to them in the histories.

mod character;
mod current_party;
pub mod date;
mod file_name;
mod history;
mod merge;
mod night;
mod record;
mod results;
mod rolls;
mod status;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub use character::{Character, Role, Standing};
pub use file_name::FileName;
pub use history::{Care, Correction, Cost, FightResult, History, HistoryEntry};
pub use night::Night;
pub use record::{Counting, Record, StandIn};
pub use rolls::{NightRoll, NightRoller};
pub use status::Status;

use crate::ids::{self, CampaignId, CharacterId, EncounterId};
use crate::limits;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Scale, Sheet};
use crate::words::folded;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Campaign {
    pub id: CampaignId,
    pub title: String,
    /// The rules that a new encounter starts with, and for which the party's sheets are shown.
    pub rules: Rules,
    pub characters: Vec<Character>,
    /// The nights, in the order of their numbers. There is always at least one.
    pub nights: Vec<Night>,
    /// Every encounter that is in a night, or ever was.
    pub records: BTreeMap<EncounterId, Record>,
}

impl Campaign {
    /// A campaign with nobody in it, and an empty first night.
    pub fn new(title: String, rules: Rules) -> Self {
        let nights = vec![Night { number: 1, ..Night::default() }];
        Self { id: CampaignId(ids::fresh()), title, rules, characters: Vec::new(), nights, records: BTreeMap::new() }
    }

    pub fn name(&self) -> &str {
        if self.title.is_empty() { "Untitled campaign" } else { &self.title }
    }

    /// The heroes who are neither dead nor retired.
    pub fn party(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter().filter(|character| character.is_in_party())
    }

    pub fn character(&self, id: CharacterId) -> Option<&Character> {
        self.characters.iter().find(|character| character.id == id)
    }

    pub fn character_mut(&mut self, id: CharacterId) -> Result<&mut Character> {
        let found = self.characters.iter_mut().find(|character| character.id == id);
        found.ok_or_else(|| refusal!("that character is no longer in the campaign"))
    }

    /// Adds a character to the campaign, and returns their id. A hero is refused if the party has a hero of the same
    /// name.
    pub fn add_character(&mut self, role: Role, sheet: &Sheet) -> Result<CharacterId> {
        let is_namesake = |hero: &Character| folded(hero.name()) == folded(&sheet.name);
        require!(role == Role::Foe || !self.party().any(is_namesake), "{} is in the party already", sheet.name);
        let id = CharacterId(ids::fresh());
        self.characters.push(Character::joining(id, role, sheet.apart_from_its_encounter()));
        Ok(id)
    }

    /// Gives the whole party a rest or a recovery, and returns the names of the heroes whom it mended.
    pub fn give_care(&mut self, night: u32, care: Care) -> Vec<String> {
        // This care replaces any that was planned before the night's next encounter.
        let next = self.night(night).and_then(|night| self.records_of(night).find(|(_, record)| record.is_to_play()));
        if let Some(record) = next.map(|(id, _)| id).and_then(|id| self.records.get_mut(&id)) {
            record.planned_care = None;
        }
        let mut mended = Vec::new();
        for hero in self.characters.iter_mut().filter(|character| character.is_in_party()) {
            if hero.give_care(night, care) {
                mended.push(hero.name().to_owned());
            }
        }
        mended
    }

    pub fn record_mut(&mut self, id: EncounterId) -> Result<&mut Record> {
        self.records.get_mut(&id).ok_or_else(|| refusal!("that encounter is no longer in the campaign"))
    }

    pub fn status(&self, id: EncounterId) -> Status {
        self.records.get(&id).map(|record| record.status).unwrap_or_default()
    }

    pub fn title_of(&self, id: EncounterId) -> &str {
        self.records.get(&id).map_or("An encounter", Record::name)
    }

    /// Refuses a campaign that is past the limits or contradicts itself.
    pub fn check(&self) -> Result<()> {
        limits::name("a title", &self.title)?;
        limits::at_most("characters in a campaign", self.characters.len(), limits::FIGHTERS)?;
        let mut ids = BTreeSet::new();
        for character in &self.characters {
            character.history().first_sheet.check(Scale::Unrated)?;
            require!(ids.insert(character.id), "{} has the id of another character", character.name());
            let mut fought = BTreeSet::new();
            if let Some(fight) = character.history().fights().find(|fight| !fought.insert(fight.encounter)) {
                refuse!("{} is in {}'s history twice", self.title_of(fight.encounter), character.name());
            }
        }
        require!(!self.nights.is_empty(), "a campaign needs a night");
        limits::at_most("nights", self.nights.len(), limits::NIGHTS)?;
        let is_in_order = self.nights.is_sorted_by(|night, next| night.number < next.number);
        require!(is_in_order, "each night needs a higher number than the one before");
        let mut listed = BTreeSet::new();
        for night in &self.nights {
            limits::text("notes", &night.notes)?;
            limits::text("the recap", &night.recap)?;
            limits::at_most("encounters in a night", night.encounters.len(), limits::LIST)?;
            limits::at_most("rolls in a night", night.rolls.len(), limits::STEPS)?;
            for &id in &night.encounters {
                require!(self.records.contains_key(&id), "{} lists an encounter that has no file", night.title());
                require!(listed.insert(id), "{} is listed twice", self.title_of(id));
            }
        }
        Ok(())
    }
}
