//! Enters an encounter's results in the histories of the characters who were in it.
//!
//! While an encounter is under way, its result has no effect, and moves to the end of a history whenever it changes.
//! This puts the result where it really happened, among the rests and the other fights. Once the encounter has counted,
//! the result stays in that place, and is only revised there. So [`Campaign::note`] can be called any number of times
//! for the same encounter, and a correction needs no special handling.

use std::sync::Arc;

use super::{Campaign, Character, Correction, Counting, FightResult, HistoryEntry, Role, StandIn, Status};
use crate::encounter::Encounter;
use crate::ids::{CharacterId, EncounterId};
use crate::refusal::Result;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::{Sheet, SheetChanges};

/// How much of an encounter the campaign had seen before it was noted this time.
#[derive(Clone, Copy)]
struct PreviouslySeen {
    /// The encounter's file had never been read.
    is_first: bool,
    /// The encounter was not known to have begun, or has been started over.
    is_new_playing: bool,
}

impl Campaign {
    /// Updates an encounter's record, and its results in the characters' histories. The caller has made sure that this
    /// is the encounter's latest revision.
    pub fn note(&mut self, id: EncounterId, encounter: &Encounter) {
        let status = Status::of(encounter, self.party_side(encounter.setup()));
        let Some(record) = self.records.get_mut(&id) else { return };
        let is_first_sight = !record.has_been_read();
        record.title = encounter.setup().title.clone();
        record.status = status;
        record.story_points_spent =
            encounter.setup().story_points().saturating_sub(encounter.state().progress.story_points());
        if record.counting == Counting::SoFar && status != Status::UnderWay {
            record.counting = Counting::WhenOver;
        }
        if !encounter.has_begun() {
            return self.recount(id);
        }
        let attempt = encounter.setup().party.as_ref().map(|party| party.attempt);
        let is_without_party = attempt.is_none();
        let attempt = attempt.unwrap_or(0);
        let last_attempt = record.attempt.replace(attempt);
        let was_started_over = last_attempt.is_some_and(|last| last != attempt);
        if was_started_over {
            record.stand_ins.clear();
            for character in &mut self.characters {
                if character.history().result_of(id).is_some() {
                    character.revise(|history| history.forget(id));
                }
            }
        }
        if is_without_party && (is_first_sight || last_attempt.is_none()) {
            self.find_stand_ins(id, encounter);
        }
        let is_new_playing = last_attempt != Some(attempt);
        self.enter_results(id, encounter, PreviouslySeen { is_first: is_first_sight, is_new_playing });
        self.recount(id);
    }

    /// The characters who are in an encounter, with their places in its cast.
    pub fn cast_in(&self, id: EncounterId, encounter: &Encounter) -> Vec<(&Character, Id)> {
        let state = encounter.state();
        let stand_ins = self.records.get(&id).filter(|_| encounter.has_begun()).map(|record| &record.stand_ins);
        let place_of = |character: &Character| {
            let linked =
                state.ids().find(|&who| state.sheet(who).character.is_some_and(|link| link.id == character.id));
            linked.or_else(|| {
                let StandIn { place, name, .. } =
                    stand_ins?.iter().find(|stand_in| stand_in.character == character.id)?;
                (state.has(*place) && encounter.sheet_before(*place).name == *name).then_some(*place)
            })
        };
        self.characters.iter().filter_map(|character| Some((character, place_of(character)?))).collect()
    }

    /// Matches characters by name to the cast of an encounter that was begun without the party, and records the matches
    /// as stand-ins. A hero is matched to a namesake on the party's side. A character whose history already has the
    /// encounter, because an earlier release put it there, is matched to a namesake on any side.
    fn find_stand_ins(&mut self, id: EncounterId, encounter: &Encounter) {
        let state = encounter.state();
        let side = self.party_side(encounter.setup());
        let mut known: Vec<(CharacterId, Id)> =
            self.cast_in(id, encounter).into_iter().map(|(character, place)| (character.id, place)).collect();
        let mut found = Vec::new();
        for character in &self.characters {
            let has_fought = character.history().result_of(id).is_some();
            let is_free = |&who: &Id| known.iter().all(|&(other, place)| other != character.id && place != who);
            let is_candidate = |&who: &Id| has_fought || (character.is_in_party() && state.part(who).side == side);
            let namesakes =
                state.ids().filter(is_free).filter(is_candidate).filter(|&who| character.is_namesake(state.sheet(who)));
            // A hero is looked for on the party's side first, and a foe on the other sides.
            let is_on_unlikely_side = |&who: &Id| (state.part(who).side == side) != (character.role == Role::Hero);
            if let Some(place) = namesakes.min_by_key(is_on_unlikely_side) {
                known.push((character.id, place));
                found.push(StandIn { character: character.id, place, name: encounter.sheet_before(place).name });
            }
        }
        if let Some(record) = self.records.get_mut(&id) {
            record.stand_ins.extend(found);
        }
    }

    /// Adds or revises the encounter's result in the history of each character who is in it, or used to be.
    fn enter_results(&mut self, id: EncounterId, encounter: &Encounter, seen: PreviouslySeen) {
        let state = encounter.state();
        let took_part = |&(_, who): &(&Character, Id)| state.presence(who) != Presence::Expected;
        let cast: Vec<(CharacterId, Id)> = self
            .cast_in(id, encounter)
            .into_iter()
            .filter(took_part)
            .map(|(character, who)| (character.id, who))
            .collect();
        let counts = self.records[&id].counts();
        let mut latecomers = Vec::new();
        let attempt = encounter.setup().party.as_ref().map(|party| party.attempt);
        let began_later = |entry: &HistoryEntry| {
            let other = entry.fight().and_then(|fight| self.records.get(&fight.encounter)?.attempt);
            attempt.zip(other).is_some_and(|(this, other)| other > this)
        };
        for character in &mut self.characters {
            let place = cast.iter().find(|(member, _)| *member == character.id);
            let old = character.history().result_of(id);
            let new = match (place, old) {
                (None, None) => continue,
                (None, Some(old)) => FightResult { is_absent: true, ..old.clone() },
                (Some(&(_, who)), _) => {
                    let changes = encounter.changes_to(who);
                    let earlier = old.filter(|_| character.history().is_earlier(id));
                    let correction =
                        earlier.and_then(|old| correction(old, &changes, &encounter.sheet_before(who), seen.is_first));
                    let was_provisional = old.is_none_or(|old| old.is_provisional);
                    let joined_during_play = who.index() >= encounter.setup().cast.len();
                    if counts && was_provisional && joined_during_play {
                        latecomers.push(character.id);
                    }
                    let is_provisional = was_provisional && !counts;
                    FightResult {
                        encounter: id,
                        changes: changes.into(),
                        counts,
                        is_provisional,
                        is_absent: false,
                        correction,
                    }
                }
            };
            let entries = &character.history().entries;
            match old {
                Some(old) if *old == new => {}
                Some(old) if old.is_provisional && old.changes != new.changes => character.revise(|history| {
                    history.forget(id);
                    history.entries.push(HistoryEntry::Fought(new));
                }),
                Some(_) => character.revise(|history| {
                    if let Some(old) = history.result_mut(id) {
                        *old = new;
                    }
                }),
                None => {
                    // If an encounter's file arrives late, as from a sync tool, its result goes before those of the
                    // fights that were played after it.
                    let first_later = if seen.is_new_playing { entries.iter().position(began_later) } else { None };
                    let place = first_later.unwrap_or(entries.len());
                    character.revise(|history| history.entries.insert(place, HistoryEntry::Fought(new)));
                }
            }
        }
        // A hero who joined during play is no longer away for the rest of the night.
        if let Some(night) = self.nights.iter_mut().find(|night| night.encounters.contains(&id)) {
            night.away.retain(|hero| !latecomers.contains(hero));
        }
    }

    /// Copies whether an encounter counts from its record to its results in the characters' histories.
    pub(super) fn recount(&mut self, id: EncounterId) {
        let counts = self.records.get(&id).is_some_and(|record| record.counts());
        for character in &mut self.characters {
            if character.history().result_of(id).is_some_and(|result| result.counts != counts) {
                character.revise(|history| {
                    if let Some(result) = history.result_mut(id) {
                        result.counts = counts;
                        result.is_provisional = false;
                    }
                });
            }
        }
    }

    pub fn set_counting(&mut self, id: EncounterId, counting: Counting) -> Result<()> {
        self.record_mut(id)?.counting = counting;
        self.recount(id);
        Ok(())
    }

    /// Makes what has happened so far in an encounter count for the party, if the encounter is unfinished.
    pub fn stop(&mut self, id: EncounterId) -> Result<()> {
        let is_unfinished = self.records.get(&id).is_some_and(|record| record.is_unfinished());
        if is_unfinished { self.set_counting(id, Counting::SoFar) } else { Ok(()) }
    }

    /// Adds a member of an encounter's cast to the campaign: as a hero if they are on the players' side, and otherwise
    /// as a foe. Their history starts with that encounter. A promoted follower leaves their old leader's sheet.
    pub fn keep(&mut self, id: EncounterId, encounter: &Encounter, who: Id) -> Result<CharacterId> {
        let state = encounter.state();
        let cast = self.cast_in(id, encounter);
        require!(state.has(who), "they are no longer in that encounter");
        require!(cast.iter().all(|&(_, place)| place != who), "{} is in the campaign already", state.label(who));
        let old_leader = encounter.promoted_from(who).and_then(|(leader, follower)| {
            cast.iter().find(|&&(_, place)| place == leader).map(|(character, _)| (character.id, follower))
        });
        let role = if state.part(who).side == self.party_side(encounter.setup()) { Role::Hero } else { Role::Foe };
        let entered = encounter.sheet_before(who);
        let character = self.add_character(role, &entered)?;
        // A foe whom the players never saw stays hidden.
        let is_hidden = role == Role::Foe && state.sheet(who).hidden;
        self.character_mut(character)?.revise(|history| history.first_sheet.hidden = is_hidden);
        self.record_mut(id)?.stand_ins.push(StandIn { character, place: who, name: entered.name });
        self.note(id, encounter);
        if let Some((leader, follower)) = old_leader {
            let night = self.night_of(id);
            self.character_mut(leader)?
                .edit(night, |sheet| sheet.followers.retain(|other| other.id != Some(follower)))?;
        }
        Ok(character)
    }
}

/// The correction that a fight in `History::earlier` needs, if any, now that its changes are `changes`. `entered` is
/// the sheet as it came into that fight.
fn correction(
    old: &FightResult,
    changes: &SheetChanges,
    entered: &Sheet,
    is_first_sight: bool,
) -> Option<Arc<Correction>> {
    let shown =
        if is_first_sight { changes_applied_by_format_2(old.shown(), changes, entered) } else { old.shown().clone() };
    let difference = shown.correction_to(changes, entered);
    if difference.is_empty() { None } else { Some(Arc::new(Correction { shown, difference })) }
}

/// Works out which of a fight's changes a sheet from format 2 already includes.
///
/// That format recorded only some kinds of change, such as wounds and points, and `carried` holds those. Changes of any
/// other kind are taken from `changes`, the fight as it is first read. They are treated as included, so that migrating
/// a campaign does not alter its sheets.
fn changes_applied_by_format_2(carried: &SheetChanges, changes: &SheetChanges, entered: &Sheet) -> SheetChanges {
    let Sheet { harm, points, experience, banes, downgraded, effects, .. } = carried.applied_to(entered);
    let mut after_fight = Sheet { harm, points, experience, banes, downgraded, effects, ..changes.applied_to(entered) };
    // `carried` names the followers whose loss the sheet includes. Any other follower whom the fight now loses fell in
    // a later correction, which the sheet does not include.
    let mut lost: Vec<&str> = carried.before.followers.iter().map(|follower| follower.name.as_str()).collect();
    for follower in &mut after_fight.followers {
        let Some(original) = entered
            .followers
            .iter()
            .find(|original| original.id == follower.id && original.lost_in != follower.lost_in)
        else {
            continue;
        };
        match lost.iter().position(|name| *name == original.name) {
            Some(place) => {
                lost.remove(place);
            }
            None => follower.lost_in = original.lost_in,
        }
    }
    SheetChanges::between(entered, &after_fight)
}
