//! Nights, and the order of their encounters.

use super::date::Date;
use super::{Campaign, FileName, Status};
use crate::refusal::Result;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Night {
    pub number: u32,
    pub date: Option<Date>,
    /// Only the GM sees them.
    pub notes: String,
    /// The heroes who miss it.
    pub away: Vec<u64>,
    pub slots: Vec<Slot>,
}

/// An encounter's place in a night.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub file: FileName,
    /// It is passed over, and nothing that happened in it counts.
    pub is_skipped: bool,
    /// Its toll has gone to the party, which follows every later change to it.
    pub is_carried: bool,
}

impl Night {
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

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.nights.iter().flat_map(|night| &night.slots)
    }

    /// The night that lists `file`, and its place there.
    pub fn place_of(&self, file: &FileName) -> Option<(&Night, usize)> {
        self.nights.iter().find_map(|night| Some((night, night.slots.iter().position(|slot| slot.file == *file)?)))
    }

    pub fn slot(&self, file: &FileName) -> Option<&Slot> {
        self.slots().find(|slot| slot.file == *file)
    }

    pub(super) fn slot_mut(&mut self, file: &FileName) -> Result<&mut Slot> {
        let mut slots = self.nights.iter_mut().flat_map(|night| &mut night.slots);
        slots.find(|slot| slot.file == *file).ok_or_else(|| refusal!("{file} is no longer in the campaign"))
    }

    pub fn is_to_play(&self, slot: &Slot) -> bool {
        !slot.is_skipped && !self.status(&slot.file).is_over()
    }

    /// The latest night on which anything was played or, if that is all done, the one after it.
    pub fn tonight(&self) -> u32 {
        let has_begun = |night: &Night| night.slots.iter().any(|slot| self.status(&slot.file) != Status::Prepared);
        let latest = self.nights.iter().rposition(has_begun);
        let is_done = |&place: &usize| {
            self.nights[place].slots.iter().all(|slot| slot.is_skipped || (slot.is_carried && !self.is_to_play(slot)))
        };
        let place = latest.map_or(0, |place| place + usize::from(is_done(&place)));
        self.nights.get(place).or(self.nights.last()).map_or(1, |night| night.number)
    }

    /// What is still to play on the night of `file`: the next after it, or else one that was passed by.
    pub fn next_after(&self, file: &FileName) -> Option<&FileName> {
        let (night, place) = self.place_of(file)?;
        let mut others = night.slots[place + 1..].iter().chain(&night.slots[..place]);
        others.find(|slot| self.is_to_play(slot)).map(|slot| &slot.file)
    }

    /// Gives its number.
    pub fn add_night(&mut self, date: Option<Date>) -> u32 {
        let number = self.nights.last().map_or(1, |last| last.number.saturating_add(1));
        self.nights.push(Night { number, date, ..Night::default() });
        number
    }

    pub fn remove_night(&mut self, number: u32) -> Result<()> {
        require!(self.night_mut(number)?.slots.is_empty(), "move or remove its encounters first");
        self.nights.retain(|night| night.number != number);
        Ok(())
    }

    /// Puts `file` at a place in a night, or last if there is no such place. One that is listed already is moved.
    pub fn list(&mut self, file: &FileName, night: u32, place: usize) -> Result<()> {
        let is_carried = self.characters.iter().any(|one| one.has_fought(file));
        let slot = self.slot(file).cloned().unwrap_or(Slot { file: file.clone(), is_skipped: false, is_carried });
        self.unlist(file);
        let slots = &mut self.night_mut(night)?.slots;
        slots.insert(place.min(slots.len()), slot);
        Ok(())
    }

    /// Its file stays, and so does what it did to the party.
    pub fn unlist(&mut self, file: &FileName) {
        self.nights.iter_mut().for_each(|night| night.slots.retain(|slot| slot.file != *file));
    }

    pub fn set_away(&mut self, night: u32, hero: u64, is_away: bool) -> Result<()> {
        let away = &mut self.night_mut(night)?.away;
        away.retain(|&other| other != hero);
        away.extend(is_away.then_some(hero));
        Ok(())
    }
}
