//! Applies a change to a campaign that may have had other changes since. The change is an undo, a redo, or work that is
//! saved late.
//!
//! This is a three-way merge. In each function, `before` and `after` are a value on either side of the change, and
//! `now` is the present value, to which the change is applied.

use super::{Campaign, Character, History, HistoryEntry, Night};
use crate::sheet::merge;

impl Campaign {
    /// Applies to this campaign the change that turned `before` into `after`. Anything that is worked out from the
    /// encounters' files is left as it is.
    pub fn merge(&mut self, before: &Self, after: &Self) {
        merge::value(&mut self.title, &before.title, &after.title);
        merge::value(&mut self.rules, &before.rules, &after.rules);
        merge_keyed(
            &mut self.characters,
            &before.characters,
            &after.characters,
            |character| character.id,
            merge_character,
        );
        // If this change and another both added the same night, treat it as having been empty before. The merged night
        // then gets what each change put in it.
        let mut nights_before = before.nights.clone();
        let added_twice =
            after.nights.iter().filter(|new| before.night(new.number).is_none() && self.night(new.number).is_some());
        nights_before.extend(added_twice.map(|new| Night { number: new.number, ..Night::default() }));
        merge_keyed(&mut self.nights, &nights_before, &after.nights, |night| night.number, merge_night);
        self.nights.sort_by_key(|night| night.number);
        // Two changes may have moved the same encounter to different nights. It stays in the earlier night.
        let mut listed = std::collections::BTreeSet::new();
        for night in &mut self.nights {
            night.encounters.retain(|&id| listed.insert(id));
        }
        for (&id, new) in after.records.iter().filter(|(id, new)| before.records.get(id) != Some(new)) {
            let now = self.records.entry(id).or_insert_with(|| new.clone());
            if let Some(old) = before.records.get(&id) {
                merge::value(&mut now.counting, &old.counting, &new.counting);
                merge::value(&mut now.planned_care, &old.planned_care, &new.planned_care);
                merge::list(&mut now.stand_ins, &old.stand_ins, &new.stand_ins);
            }
            self.recount(id);
        }
        // A record that the change removed is kept if a night or a history still refers to it.
        for id in before.records.keys().filter(|id| !after.records.contains_key(id) && !listed.contains(id)) {
            if self.characters.iter().all(|character| character.history().result_of(*id).is_none()) {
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
    // Two results of the same encounter are the same entry, even if the encounter was corrected in between.
    let is_same = |entry: &HistoryEntry, other: &HistoryEntry| match entry.fight() {
        Some(fight) => other.is_of(fight.encounter),
        None => entry == other,
    };
    let common_prefix = before.entries.iter().zip(&after.entries).take_while(|(old, new)| is_same(old, new)).count();
    let mut added: Vec<(usize, &HistoryEntry)> = after.entries.iter().enumerate().skip(common_prefix).collect();
    // An old entry that `after` still has was not added by the change. Any other old entry was removed by the change,
    // and so is removed from `now`.
    for old in &before.entries[common_prefix..] {
        if let Some(place) = added.iter().position(|(_, new)| is_same(old, new)) {
            added.remove(place);
        } else if let Some(place) = now.entries.iter().skip(common_prefix).position(|item| is_same(old, item)) {
            now.entries.remove(common_prefix + place);
        } else if let Some(place) = now.entries.iter().rposition(|item| is_same(old, item)) {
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

/// Merges a list whose items are told apart by `key`. An item that is in all three lists is merged with `merge`.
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
    let find = |list: &[T], item: &T| list.iter().position(|other| key(other) == key(item));
    now.retain(|item| find(before, item).is_none() || find(after, item).is_some());
    for (place, new) in after.iter().enumerate() {
        match (find(now, new), find(before, new)) {
            (Some(kept), Some(old)) => merge(&mut now[kept], &before[old], new),
            (None, None) => now.insert(place.min(now.len()), new.clone()),
            _ => {}
        }
    }
}
