//! Keeps the party up to date in an encounter that has not begun. To *muster* a set-up is to put the party in it, with
//! their sheets as they now stand.

use std::sync::Arc;

use super::{Campaign, Character};
use crate::encounter::{Encounter, Entrant, PartyRecord, Setup, SetupEdit};
use crate::ids::{CharacterId, EncounterId};
use crate::refusal::Result;
use crate::rules::fighter::{Id, Side};
use crate::sheet::{Scale, Sheet, SheetChanges};
use crate::words::folded;

/// The character's place in a set-up's cast, if a sheet there is linked to them.
fn place_of(character: CharacterId, setup: &Setup) -> Option<Id> {
    setup.ids().find(|id| setup.cast[id.index()].sheet.character.is_some_and(|link| link.id == character))
}

impl Character {
    /// Whether `sheet` has this character's name, and is not linked to any character.
    pub(super) fn is_namesake(&self, sheet: &Sheet) -> bool {
        sheet.character.is_none()
            && [self.name(), &self.joined_as].iter().any(|name| folded(name) == folded(&sheet.name))
    }

    /// A copy of the character's sheet for an encounter that is about to be played. Any result of an earlier playing of
    /// that encounter is left out.
    fn copy_for(&self, id: EncounterId, scale: Scale) -> Sheet {
        if self.history().result_of(id).is_none_or(|result| !result.applies()) {
            return self.copy(scale);
        }
        let mut before_playing = self.clone();
        before_playing.revise(|history| history.forget(id));
        before_playing.copy(scale)
    }
}

impl Campaign {
    /// The side that the party is on. This is the players' side, unless all the heroes in the cast are on other sides.
    pub fn party_side(&self, setup: &Setup) -> Side {
        // A chase that was made without the party does not say whether they run or pursue, so the heroes are found by
        // name.
        let goes_by_name = setup.party.is_none() && setup.rules.is_chase();
        let is_hero = |sheet: &Sheet| match sheet.character {
            Some(link) => self.character(link.id).map_or(link, Character::link).is_hero,
            None => goes_by_name && self.party().any(|hero| hero.is_namesake(sheet)),
        };
        let sides: Vec<Side> =
            setup.cast.iter().filter(|entrant| is_hero(&entrant.sheet)).map(|entrant| entrant.side).collect();
        if sides.contains(&setup.players) { setup.players } else { sides.first().copied().unwrap_or(setup.players) }
    }

    /// Whether the party's side of a set-up is taken by others: it has at least one fighter, and none is a hero of the
    /// party.
    pub fn is_about_others(&self, setup: &Setup) -> bool {
        let side = self.party_side(setup);
        let mut allies = setup.cast.iter().filter(|entrant| entrant.side == side).peekable();
        let is_hero =
            |sheet: &Sheet| self.party().any(|hero| sheet.character == Some(hero.link()) || hero.is_namesake(sheet));
        allies.peek().is_some() && !allies.any(|entrant| is_hero(&entrant.sheet))
    }

    /// Whether a hero misses the night of the encounter `id`.
    fn is_away(&self, hero: CharacterId, id: EncounterId) -> bool {
        self.night(self.night_of(id)).is_some_and(|night| night.away.contains(&hero))
    }

    /// Returns `setup` with the party as it now stands. Heroes who are away, dead, retired or not of this campaign are
    /// removed, and heroes who are new to the set-up are added. A new hero replaces a namesake on the party's side, who
    /// was typed in before the hero joined.
    pub fn setup_with_current_party(&self, id: EncounterId, setup: &Setup) -> Setup {
        let record = self.records.get(&id);
        let scale = setup.rules.scale();
        let mut party_roll = setup.party.clone().unwrap_or_else(|| PartyRecord {
            heroes: record.map(|record| record.without.clone()).unwrap_or_default(),
            ..PartyRecord::default()
        });
        party_roll.story_points =
            if setup.rules.has_consequences() { self.story_points(self.night_of(id), Some(id)) } else { 0 };
        if let Some(latest) = self.records.values().filter_map(|record| record.attempt).max() {
            party_roll.attempt = latest.wrapping_add(1);
        }
        let mut with_current_party = Setup { players: self.party_side(setup), ..setup.clone() };
        let mut staying = Vec::new();
        for character in &self.characters {
            // A kept foe is never away, so only heroes can be unable to take part.
            let may_take_part =
                !character.link().is_hero || (character.is_in_party() && !self.is_away(character.id, id));
            let is_new = character.is_in_party() && !party_roll.heroes.contains(&character.id);
            let is_namesake = |who: &Id| {
                let entrant = &with_current_party.cast[who.index()];
                entrant.side == with_current_party.players && character.is_namesake(&entrant.sheet)
            };
            let may_replace_namesake = is_new && (may_take_part || setup.party.is_none());
            let namesake = if may_replace_namesake { with_current_party.ids().find(is_namesake) } else { None };
            match place_of(character.id, &with_current_party).or(namesake) {
                Some(place) => {
                    let sheet = &mut with_current_party.cast[place.index()].sheet;
                    *sheet = Arc::new(character.copy_for(id, scale).in_place_of(sheet, scale));
                }
                None if is_new && may_take_part && !with_current_party.sides.is_empty() => {
                    with_current_party
                        .cast
                        .push(Entrant::new(with_current_party.players, character.copy_for(id, scale)));
                }
                None => continue,
            }
            if may_take_part {
                staying.push(character.id);
                if is_new {
                    party_roll.heroes.push(character.id);
                }
            }
        }
        let leaving: Vec<(Id, CharacterId)> = (with_current_party.ids().zip(&with_current_party.cast))
            .filter_map(|(place, entrant)| Some((place, entrant.sheet.character?)))
            .filter(|(_, link)| link.is_hero && !staying.contains(&link.id))
            .map(|(place, link)| (place, link.id))
            .collect();
        // The GM did not take these heroes out, so they join the encounter again when they are back.
        party_roll.heroes.retain(|hero| leaving.iter().all(|(_, other)| other != hero));
        with_current_party.remove(&leaving.into_iter().map(|(place, _)| place).collect::<Vec<_>>());
        Setup { party: Some(party_roll), ..with_current_party }
    }

    /// Brings the party in an encounter's set-up up to date, unless play has begun.
    pub fn with_current_party(&self, id: EncounterId, encounter: Encounter) -> Result<Encounter> {
        if encounter.has_begun() {
            Ok(encounter)
        } else {
            Encounter::new(self.setup_with_current_party(id, encounter.setup()))
        }
    }

    /// Limits a set-up that was made elsewhere to the heroes who are already in it, so that the rest of the party is
    /// not added. The heroes are recognised by their sheets' links or by their names.
    pub fn limit_to_its_heroes(&self, setup: &mut Setup) {
        setup.players = self.party_side(setup);
        for hero in self.party() {
            let is_namesake =
                |entrant: &&mut Entrant| entrant.side == setup.players && hero.is_namesake(&entrant.sheet);
            if place_of(hero.id, setup).is_none()
                && let Some(entrant) = setup.cast.iter_mut().find(is_namesake)
            {
                Arc::make_mut(&mut entrant.sheet).character = Some(hero.link());
            }
        }
        setup.party =
            Some(PartyRecord { heroes: self.party().map(|hero| hero.id).collect(), ..PartyRecord::default() });
    }

    /// The sheets of the characters who could still be brought into an encounter, including those who are away.
    pub fn absent_from(&self, id: EncounterId, encounter: &Encounter) -> Vec<Sheet> {
        let present = self.cast_in(id, encounter);
        let is_absent = |character: &&Character| present.iter().all(|(other, _)| other.id != character.id);
        let characters = self.characters.iter().filter(|character| character.standing == super::Standing::Active);
        characters.filter(is_absent).map(|character| character.copy_for(id, encounter.state().rules.scale())).collect()
    }

    /// Applies to the campaign a change that the GM made to a set-up with the party in it. An edit to a character's
    /// sheet in the set-up is also made to the character. A hero who is added to the cast is no longer marked as away.
    pub fn apply_setup_edit(&mut self, id: EncounterId, SetupEdit { from, to }: &SetupEdit) -> Result<()> {
        let night = self.night_of(id);
        for character in self.characters.iter().map(|character| character.id).collect::<Vec<_>>() {
            let sheet_in =
                |setup: &Setup| place_of(character, setup).map(|place| setup.cast[place.index()].sheet.clone());
            match (sheet_in(from), sheet_in(to)) {
                (Some(before), Some(after)) if before != after => {
                    let changes = SheetChanges::in_encounter(None, &before, Sheet::clone(&after));
                    self.character_mut(character)?.edit(night, |sheet| changes.apply(sheet))?;
                }
                (None, Some(_)) if self.is_away(character, id) => self.set_away(night, character, false)?,
                _ => {}
            }
        }
        Ok(())
    }
}
