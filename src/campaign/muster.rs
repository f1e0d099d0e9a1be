//! The party in an encounter that has not begun.

use std::sync::Arc;

use super::{Campaign, Character, FileName, Role};
use crate::encounter::{Encounter, Entrant, Setup, State};
use crate::refusal::Result;
use crate::rules::fighter::{Id, Side};
use crate::sheet::{Sheet, merge};
use crate::words::folded;

impl Campaign {
    /// Which of a cast `one` is: their copy or, in an encounter from before they joined, their namesake.
    fn find<'a>(&self, one: &Character, file: &FileName, cast: impl Iterator<Item = &'a Sheet> + Clone) -> Option<Id> {
        let copied = |sheet: &Sheet| sheet.origin.map(|origin| origin.entry).filter(|&id| self.character(id).is_some());
        let goes_by_name = one.role == Role::Hero || one.has_fought(file);
        let is_namesake = |sheet: &Sheet| {
            [&one.joined_as, &one.sheet.name].into_iter().any(|name| folded(name) == folded(&sheet.name))
        };
        let copy = cast.clone().position(|sheet| copied(sheet) == Some(one.id));
        let place = copy
            .or_else(|| cast.clone().position(|sheet| goes_by_name && copied(sheet).is_none() && is_namesake(sheet)));
        place.map(|place| Id(place as u16))
    }

    fn find_in_setup(&self, one: &Character, file: &FileName, setup: &Setup) -> Option<Id> {
        self.find(one, file, setup.cast.iter().map(|entrant| &*entrant.sheet))
    }

    /// The characters who are in an encounter, with their places in its cast.
    pub fn cast_in(&self, file: &FileName, state: &State) -> Vec<(&Character, Id)> {
        let cast = state.cast.iter().map(|member| &*member.sheet);
        self.characters.iter().filter_map(|one| Some((one, self.find(one, file, cast.clone())?))).collect()
    }

    /// The side that the heroes are on, which in a chase may be the second.
    pub fn party_side(&self, file: &FileName, setup: &Setup) -> Side {
        let first = self.cast_as(Role::Hero).find_map(|hero| self.find_in_setup(hero, file, setup));
        first.map_or(Side(0), |id| setup.cast[id.index()].side)
    }

    fn is_away(&self, hero: u64, file: &FileName) -> bool {
        self.place_of(file).is_some_and(|(night, _)| night.away.contains(&hero))
    }

    /// The heroes who should be in `setup`, and are not.
    pub(super) fn missing_from(&self, file: &FileName, setup: &Setup) -> Vec<&Character> {
        let is_missing =
            |hero: &&Character| !self.is_away(hero.id, file) && self.find_in_setup(hero, file, setup).is_none();
        self.cast_as(Role::Hero).filter(is_missing).collect()
    }

    /// `setup` with the characters as they now stand: those who are away go, and heroes who are new to it join.
    pub fn muster(&self, file: &FileName, setup: &Setup) -> Setup {
        let (mut mustered, scale, mut away) = (setup.clone(), setup.rules.scale(), Vec::new());
        for one in &self.characters {
            let Some(id) = self.find_in_setup(one, file, setup) else { continue };
            let sheet = &mut mustered.cast[id.index()].sheet;
            *sheet = Arc::new(one.copy(scale).in_place_of(sheet, scale));
            away.extend(self.is_away(one.id, file).then_some(id));
        }
        let is_wanted =
            |hero: &&Character| self.records.get(file).is_none_or(|record| !record.without.contains(&hero.id));
        let side = self.party_side(file, setup);
        let joining = self.missing_from(file, setup).into_iter().filter(is_wanted).filter(|_| !setup.sides.is_empty());
        mustered.cast.extend(joining.map(|hero| Entrant::new(side, hero.copy(scale))));
        mustered.remove(&away);
        mustered
    }

    /// The encounter with its set-up mustered, unless play has begun.
    pub fn mustered(&self, file: &FileName, encounter: Encounter) -> Result<Encounter> {
        if encounter.has_begun() { Ok(encounter) } else { Encounter::new(self.muster(file, encounter.setup())) }
    }

    /// Takes in what the GM did in changing a mustered set-up from `before` to `after`. An edit to a character's copy
    /// is an edit to the character, and a hero who was taken out stays out.
    pub fn take_edits(&mut self, file: &FileName, before: &Setup, after: &Setup) {
        for place in 0..self.characters.len() {
            let copy = |setup: &Setup| {
                let id = self.find_in_setup(&self.characters[place], file, setup)?;
                Some(setup.cast[id.index()].sheet.apart_from_its_encounter())
            };
            let (Some(old), Some(new)) = (copy(before), copy(after)) else { continue };
            let sheet = &mut self.characters[place].sheet;
            // Which ability is in use is that encounter's own affair.
            let in_use = sheet.ability().map(|ability| ability.name.clone()).unwrap_or_default();
            merge::sheet(sheet, &old, &new);
            sheet.in_use = sheet.find_ability(&in_use).unwrap_or(sheet.in_use);
        }
        self.leave_out_the_missing(file, after);
    }

    pub fn leave_out_the_missing(&mut self, file: &FileName, setup: &Setup) {
        let mut without: Vec<u64> = self.missing_from(file, setup).into_iter().map(|hero| hero.id).collect();
        // One who is away is missing for that reason, which says nothing of whether they are wanted.
        let earlier = self.records.get(file).into_iter().flat_map(|record| &record.without);
        without.extend(earlier.filter(|&&hero| self.is_away(hero, file)));
        self.records.entry(file.clone()).or_default().without = without;
    }
}
