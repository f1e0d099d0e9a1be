//! Entering what an encounter did in the histories of those who were in it.
//!
//! A result takes its place in a history when the encounter first ends. From then on it is only ever revised in that
//! place, so an encounter can be noted any number of times, and a correction is noted like anything else.

use std::sync::Arc;

use super::{Campaign, Character, Correction, Counting, FightResult, HistoryEntry, Role, StandIn, Status};
use crate::encounter::Encounter;
use crate::ids::{CharacterId, EncounterId};
use crate::refusal::Result;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::{Sheet, SheetChanges};

impl Campaign {
    /// Takes note of an encounter as it now is. The caller has made sure that this is its latest revision.
    pub fn note(&mut self, id: EncounterId, encounter: &Encounter) {
        let status = Status::of(encounter, self.party_side(encounter.setup()));
        let Some(record) = self.records.get_mut(&id) else { return };
        let is_first_sight = !record.has_been_read();
        (record.title, record.status) = (encounter.setup().title.clone(), status);
        if record.counting == Counting::SoFar && status != Status::UnderWay {
            record.counting = Counting::WhenOver;
        }
        if !encounter.has_begun() {
            return self.recount(id);
        }
        let attempt = encounter.setup().party.as_ref().map(|party| party.attempt);
        let last_attempt = record.attempt.replace(attempt.unwrap_or(0));
        if last_attempt.is_some_and(|last| last != attempt.unwrap_or(0)) {
            record.stand_ins.clear();
            let fighters = self.characters.iter_mut().filter(|one| one.history().result_of(id).is_some());
            fighters.for_each(|one| one.revise(|history| history.forget(id)));
        }
        if attempt.is_none() && (is_first_sight || last_attempt.is_none()) {
            self.find_stand_ins(id, encounter);
        }
        if self.records[&id].counts() {
            self.enter_results(id, encounter, is_first_sight);
        }
        self.recount(id);
    }

    /// The characters who are in an encounter, with their places in its cast.
    pub fn cast_in(&self, id: EncounterId, encounter: &Encounter) -> Vec<(&Character, Id)> {
        let state = encounter.state();
        let stand_ins = self.records.get(&id).filter(|_| encounter.has_begun()).map(|record| &record.stand_ins);
        let place_of = |one: &Character| {
            let linked = state.ids().find(|&who| state.sheet(who).character.is_some_and(|link| link.id == one.id));
            linked.or_else(|| {
                let StandIn { place, name, .. } = stand_ins?.iter().find(|stand_in| stand_in.character == one.id)?;
                (state.has(*place) && encounter.sheet_before(*place).name == *name).then_some(*place)
            })
        };
        self.characters.iter().filter_map(|one| Some((one, place_of(one)?))).collect()
    }

    /// In an encounter that was begun without the party, takes the heroes' namesakes on the players' side for them.
    /// So is anyone's namesake taken, if an earlier release has the encounter in their history. This is done only once.
    fn find_stand_ins(&mut self, id: EncounterId, encounter: &Encounter) {
        let (state, side) = (encounter.state(), self.party_side(encounter.setup()));
        let mut known: Vec<(CharacterId, Id)> =
            self.cast_in(id, encounter).into_iter().map(|(one, place)| (one.id, place)).collect();
        let mut found = Vec::new();
        for one in &self.characters {
            let has_fought = one.history().result_of(id).is_some();
            let is_free = |&who: &Id| known.iter().all(|&(other, place)| other != one.id && place != who);
            let may_be = |&who: &Id| has_fought || (one.is_in_party() && state.part(who).side == side);
            let namesakes = state.ids().filter(is_free).filter(may_be).filter(|&who| one.is_namesake(state.sheet(who)));
            if let Some(place) = namesakes.min_by_key(|&who| (state.part(who).side == side) != (one.role == Role::Hero))
            {
                known.push((one.id, place));
                found.push(StandIn { character: one.id, place, name: encounter.sheet_before(place).name });
            }
        }
        if let Some(record) = self.records.get_mut(&id) {
            record.stand_ins.extend(found);
        }
    }

    fn enter_results(&mut self, id: EncounterId, encounter: &Encounter, is_first_sight: bool) {
        let state = encounter.state();
        let took_part = |&(_, who): &(&Character, Id)| state.presence(who) != Presence::Expected;
        let cast: Vec<(CharacterId, Id)> =
            self.cast_in(id, encounter).into_iter().filter(took_part).map(|(one, who)| (one.id, who)).collect();
        let mut latecomers = Vec::new();
        for one in &mut self.characters {
            let (place, old) = (cast.iter().find(|(character, _)| *character == one.id), one.history().result_of(id));
            let new = match (place, old) {
                (None, None) => continue,
                (None, Some(old)) => FightResult { is_absent: true, ..old.clone() },
                (Some(&(_, who)), _) => {
                    let changes = encounter.changes_to(who);
                    let earlier = old.filter(|_| one.history().is_earlier(id));
                    let correction =
                        earlier.and_then(|old| correction(old, &changes, &encounter.sheet_before(who), is_first_sight));
                    if old.is_none() && who.index() >= encounter.setup().cast.len() {
                        latecomers.push(one.id);
                    }
                    FightResult { encounter: id, changes: changes.into(), counts: true, is_absent: false, correction }
                }
            };
            if old != Some(&new) {
                one.revise(|history| match history.result_mut(id) {
                    Some(old) => *old = new,
                    None => history.entries.push(HistoryEntry::Fought(new)),
                });
            }
        }
        // A hero who was brought in late is here for the rest of the night.
        if let Some(night) = self.nights.iter_mut().find(|night| night.encounters.contains(&id)) {
            night.away.retain(|hero| !latecomers.contains(hero));
        }
    }

    /// Makes an encounter's results count, or not, as its record says.
    pub(super) fn recount(&mut self, id: EncounterId) {
        let counts = self.records.get(&id).is_some_and(|record| record.counts());
        for one in &mut self.characters {
            if one.history().result_of(id).is_some_and(|result| result.counts != counts) {
                one.revise(|history| history.result_mut(id).into_iter().for_each(|result| result.counts = counts));
            }
        }
    }

    /// An encounter that counts for the first time gets its results when it is next noted.
    pub fn set_counting(&mut self, id: EncounterId, counting: Counting) -> Result<()> {
        self.record_mut(id)?.counting = counting;
        self.recount(id);
        Ok(())
    }

    /// Lets the party have what has happened so far in an encounter, if it is unfinished.
    pub fn stop(&mut self, id: EncounterId) -> Result<()> {
        let is_unfinished = self.records.get(&id).is_some_and(|record| record.is_unfinished());
        if is_unfinished { self.set_counting(id, Counting::SoFar) } else { Ok(()) }
    }

    /// Makes a character of one of an encounter's cast: a hero if they are on the players' side, and else a foe. Their
    /// history starts with that encounter. A promoted follower leaves their old leader's sheet.
    pub fn keep(&mut self, id: EncounterId, encounter: &Encounter, who: Id) -> Result<CharacterId> {
        let (state, cast) = (encounter.state(), self.cast_in(id, encounter));
        require!(state.has(who), "they are no longer in that encounter");
        require!(cast.iter().all(|&(_, place)| place != who), "{} is in the campaign already", state.label(who));
        let old_leader = encounter.promoted_from(who).and_then(|(leader, follower)| {
            cast.iter().find(|&&(_, place)| place == leader).map(|(one, _)| (one.id, follower))
        });
        let role = if state.part(who).side == self.party_side(encounter.setup()) { Role::Hero } else { Role::Foe };
        let entered = encounter.sheet_before(who);
        let character = self.enlist(role, &entered)?;
        // A foe whom the players never saw stays hidden.
        let is_hidden = role == Role::Foe && state.sheet(who).hidden;
        self.character_mut(character)?.revise(|history| history.first_sheet.hidden = is_hidden);
        self.record_mut(id)?.stand_ins.push(StandIn { character, place: who, name: entered.name });
        self.note(id, encounter);
        if let Some((leader, follower)) = old_leader {
            let night = self.night_of(id);
            self.character_mut(leader)?.edit(night, |sheet| sheet.followers.retain(|one| one.id != Some(follower)))?;
        }
        Ok(character)
    }
}

/// What an earlier fight needs, now that its changes are `changes`. `entered` is the sheet as it came into that fight.
fn correction(
    old: &FightResult,
    changes: &SheetChanges,
    entered: &Sheet,
    is_first_sight: bool,
) -> Option<Arc<Correction>> {
    let shown = if is_first_sight { with_marks_of(old.shown(), changes, entered) } else { old.shown().clone() };
    let difference = shown.correction_to(changes, entered);
    (!difference.is_empty()).then(|| Correction { shown, difference }.into())
}

/// Format 2 stored only the `marks` that it had carried from a fight. All else that the fight changed is taken to be as
/// its file is first seen, so that it is not applied now.
fn with_marks_of(marks: &SheetChanges, changes: &SheetChanges, entered: &Sheet) -> SheetChanges {
    let Sheet { harm, points, experience, banes, downgraded, effects, .. } = marks.applied_to(entered);
    let left = Sheet { harm, points, experience, banes, downgraded, effects, ..changes.applied_to(entered) };
    SheetChanges::between(entered, &left)
}
