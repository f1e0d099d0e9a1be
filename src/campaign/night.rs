//! Nights, and the order of their encounters.

use super::date::Date;
use super::{Campaign, FileName, NightRoll, Record, Status};
use crate::ids::{CharacterId, EncounterId};
use crate::refusal::Result;

/// One session of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Night {
    pub number: u32,
    pub date: Option<Date>,
    /// Only the GM sees these notes.
    pub notes: String,
    /// The GM's own lines for the night's recap, which are for the players.
    pub recap: String,
    /// The heroes who miss this night.
    pub away: Vec<CharacterId>,
    pub encounters: Vec<EncounterId>,
    /// The rolls that were made between its encounters, in order.
    pub rolls: Vec<NightRoll>,
}

impl Night {
    /// A place that is past the end of any night, for putting an encounter last.
    pub const LAST_PLACE: usize = usize::MAX;
    pub fn title(&self) -> String {
        format!("Night {}", self.number)
    }
}

impl Campaign {
    pub fn night(&self, number: u32) -> Option<&Night> {
        self.nights.iter().find(|night| night.number == number)
    }

    pub fn night_mut(&mut self, number: u32) -> Result<&mut Night> {
        self.nights
            .iter_mut()
            .find(|night| night.number == number)
            .ok_or_else(|| refusal!("there is no night {number}"))
    }

    /// A night's encounters in order, with their records.
    pub fn records_of<'a>(&'a self, night: &'a Night) -> impl Iterator<Item = (EncounterId, &'a Record)> {
        night.encounters.iter().filter_map(|id| Some((*id, self.records.get(id)?)))
    }

    /// The encounters of all the nights in order, with their records.
    pub fn listed(&self) -> impl Iterator<Item = (EncounterId, &Record)> {
        self.nights.iter().flat_map(|night| self.records_of(night))
    }

    /// The night that lists an encounter, and its place there.
    pub fn place_of(&self, id: EncounterId) -> Option<(&Night, usize)> {
        self.nights
            .iter()
            .rev()
            .find_map(|night| Some((night, night.encounters.iter().position(|&other| other == id)?)))
    }

    /// The number of the night that lists an encounter, or else tonight's.
    pub fn night_of(&self, id: EncounterId) -> u32 {
        self.place_of(id).map_or_else(|| self.tonight(), |(night, _)| night.number)
    }

    /// The number of the current night. This is the latest night on which anything was played, or the night after it if
    /// nothing is left to play there.
    pub fn tonight(&self) -> u32 {
        let has_begun = |night: &Night| self.records_of(night).any(|(_, record)| record.status != Status::Prepared);
        let is_done = |place: usize| !self.records_of(&self.nights[place]).any(|(_, record)| record.is_to_play());
        let place = match self.nights.iter().rposition(has_begun) {
            Some(latest) if is_done(latest) => latest + 1,
            Some(latest) => latest,
            None => 0,
        };
        self.nights.get(place).or(self.nights.last()).map_or(1, |night| night.number)
    }

    /// The next encounter still to play on the same night as `id`. The search starts after `id`, and wraps round to the
    /// start of the night.
    pub fn next_after(&self, id: EncounterId) -> Option<EncounterId> {
        let (night, place) = self.place_of(id)?;
        let mut others = night.encounters[place + 1..].iter().chain(&night.encounters[..place]).copied();
        others.find(|other| self.records.get(other).is_some_and(Record::is_to_play))
    }

    /// The encounters other than `id` that are under way, and whose results do not yet apply to the party's sheets.
    pub fn unfinished_besides(&self, id: EncounterId) -> Vec<EncounterId> {
        self.listed().filter(|&(other, record)| other != id && record.is_unfinished()).map(|(id, _)| id).collect()
    }

    /// Adds a night after the last one, and returns its number.
    pub fn add_night(&mut self, date: Option<Date>) -> u32 {
        let number = self.nights.last().map_or(1, |last| last.number.saturating_add(1));
        self.nights.push(Night { number, date, ..Night::default() });
        number
    }

    pub fn remove_night(&mut self, number: u32) -> Result<()> {
        require!(self.night_mut(number)?.encounters.is_empty(), "move or remove its encounters first");
        require!(self.night_mut(number)?.rolls.is_empty(), "rolls were made on that night, so it stays");
        self.nights.retain(|night| night.number != number);
        Ok(())
    }

    /// Puts an encounter at a place in a night, as [`Campaign::move_to`] does. If the encounter is new to the campaign,
    /// it first gets a record that names `file`.
    pub fn list(&mut self, id: EncounterId, file: &FileName, night: u32, place: usize) -> Result<()> {
        self.records.entry(id).or_insert_with(|| Record::of_file(file.clone()));
        self.move_to(id, night, place)
    }

    /// Puts an encounter at a place in a night, or last if there is no such place.
    pub fn move_to(&mut self, id: EncounterId, night: u32, place: usize) -> Result<()> {
        self.unlist(id);
        let encounters = &mut self.night_mut(night)?.encounters;
        encounters.insert(place.min(encounters.len()), id);
        Ok(())
    }

    /// Takes an encounter out of its night. Its file stays, and so does what it did to the party.
    pub fn unlist(&mut self, id: EncounterId) {
        for night in &mut self.nights {
            night.encounters.retain(|&other| other != id);
        }
    }

    pub fn set_away(&mut self, night: u32, hero: CharacterId, is_away: bool) -> Result<()> {
        let away = &mut self.night_mut(night)?.away;
        away.retain(|&other| other != hero);
        if is_away {
            away.push(hero);
        }
        Ok(())
    }
}
