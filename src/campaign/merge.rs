//! Applies a change to a campaign that may have had other changes since. The change is an undo, a redo, or work that is
//! saved late.

use super::{Campaign, Character, History, HistoryEntry, Night};
use crate::sheet::merge;

impl Campaign {
    /// Applies to this campaign the change that turned `before` into `after`. Anything that is worked out from the
    /// encounters' files is left as it is.
    pub fn merge(&mut self, before: &Self, after: &Self) {
        merge::value(&mut self.title, &before.title, &after.title);
        merge::value(&mut self.rules, &before.rules, &after.rules);
        merge_keyed(&mut self.characters, &before.characters, &after.characters, |one| one.id, merge_character);
        // A night that both changes added gets what each put in it.
        let mut nights_before = before.nights.clone();
        let added_twice =
            after.nights.iter().filter(|new| before.night(new.number).is_none() && self.night(new.number).is_some());
        nights_before.extend(added_twice.map(|new| Night { number: new.number, ..Night::default() }));
        merge_keyed(&mut self.nights, &nights_before, &after.nights, |night| night.number, merge_night);
        self.nights.sort_by_key(|night| night.number);
        // Two changes may each have moved one encounter to a different night.
        let mut listed = std::collections::BTreeSet::new();
        self.nights.iter_mut().for_each(|night| night.encounters.retain(|&id| listed.insert(id)));
        for (&id, new) in after.records.iter().filter(|(id, new)| before.records.get(id) != Some(new)) {
            let now = self.records.entry(id).or_insert_with(|| new.clone());
            if let Some(old) = before.records.get(&id) {
                merge::value(&mut now.counting, &old.counting, &new.counting);
                merge::value(&mut now.planned_care, &old.planned_care, &new.planned_care);
                merge::list(&mut now.stand_ins, &old.stand_ins, &new.stand_ins);
            }
            self.recount(id);
        }
        for id in before.records.keys().filter(|id| !after.records.contains_key(id) && !listed.contains(id)) {
            if self.characters.iter().all(|one| one.history().result_of(*id).is_none()) {
                self.records.remove(id);
            }
        }
    }
}

fn merge_character(now: &mut Character, before: &Character, after: &Character) {
    merge::value(&mut now.role, &before.role, &after.role);
    merge::value(&mut now.standing, &before.standing, &after.standing);
    if before.history() != after.history() {
        now.revise(|now| merge_history(now, before.history(), after.history()));
    }
}

/// Merges a history. An added entry takes the place that it has in `after`, so it stays before whatever has happened
/// since.
fn merge_history(now: &mut History, before: &History, after: &History) {
    let is_same = |one: &HistoryEntry, other: &HistoryEntry| {
        one.fight().map_or(one == other, |fight| other.is_of(fight.encounter))
    };
    let shared = before.entries.iter().zip(&after.entries).take_while(|(old, new)| is_same(old, new)).count();
    let mut added: Vec<(usize, &HistoryEntry)> = after.entries.iter().enumerate().skip(shared).collect();
    for old in &before.entries[shared..] {
        if let Some(place) = added.iter().position(|(_, new)| is_same(old, new)) {
            added.remove(place);
        } else if let Some(place) = now.entries.iter().skip(shared).position(|one| is_same(old, one)) {
            now.entries.remove(shared + place);
        } else if let Some(place) = now.entries.iter().rposition(|one| is_same(old, one)) {
            now.entries.remove(place);
        }
    }
    for (place, new) in added {
        if new.fight().is_none_or(|fight| now.result_of(fight.encounter).is_none()) {
            now.entries.insert(place.min(now.entries.len()), new.clone());
        }
    }
}

fn merge_night(now: &mut Night, before: &Night, after: &Night) {
    merge::value(&mut now.date, &before.date, &after.date);
    merge::text(&mut now.notes, &before.notes, &after.notes);
    merge::text(&mut now.recap, &before.recap, &after.recap);
    merge_keyed(&mut now.rolls, &before.rolls, &after.rolls, |roll| roll.id, merge::value);
    merge_keyed(&mut now.away, &before.away, &after.away, |&hero| hero, merge::value);
    merge_keyed(&mut now.encounters, &before.encounters, &after.encounters, |&id| id, merge::value);
}

/// Merges a list of things that each have a key of their own.
fn merge_keyed<T: Clone + PartialEq, K: PartialEq>(
    now: &mut Vec<T>,
    before: &[T],
    after: &[T],
    key: impl Fn(&T) -> K,
    merge: impl Fn(&mut T, &T, &T),
) {
    if now == before {
        return after.clone_into(now);
    }
    let find = |list: &[T], one: &T| list.iter().position(|other| key(other) == key(one));
    now.retain(|one| find(before, one).is_none() || find(after, one).is_some());
    for (place, new) in after.iter().enumerate() {
        match (find(now, new), find(before, new)) {
            (Some(kept), Some(old)) => merge(&mut now[kept], &before[old], new),
            (None, None) => now.insert(place.min(now.len()), new.clone()),
            _ => {}
        }
    }
}
