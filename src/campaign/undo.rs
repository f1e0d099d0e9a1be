//! Making one change to a campaign that may have had others since: a draft that is saved, an undo or a redo.

use super::{Campaign, Character, Night};
use crate::refusal::Result;
use crate::sheet::merge;

impl Campaign {
    /// Changes this by what turned `before` into `after`. It is refused if it touches a history that has moved on,
    /// since the sheet could then no longer be told from its history.
    pub fn merge(&mut self, before: &Self, after: &Self) -> Result<()> {
        merge::value(&mut self.title, &before.title, &after.title);
        merge::value(&mut self.rules, &before.rules, &after.rules);
        for old in &before.characters {
            let (now, new) = (self.character(old.id), after.character(old.id));
            let is_touched = new.is_none_or(|new| new.history != old.history);
            require!(
                !is_touched || now.is_none_or(|now| now.history == old.history),
                "{}'s history has changed since, so that is left as it is. To take a toll back, skip its encounter",
                old.sheet.name
            );
        }
        let character = |now: &mut Character, before: &Character, after: &Character| {
            merge::value(&mut now.role, &before.role, &after.role);
            merge::value(&mut now.history, &before.history, &after.history);
            merge::sheet(&mut now.sheet, &before.sheet, &after.sheet);
        };
        keyed(&mut self.characters, &before.characters, &after.characters, |one| one.id, character);
        let night = |now: &mut Night, before: &Night, after: &Night| {
            merge::value(&mut now.date, &before.date, &after.date);
            merge::value(&mut now.notes, &before.notes, &after.notes);
            merge::list(&mut now.away, &before.away, &after.away);
            keyed(&mut now.slots, &before.slots, &after.slots, |slot| slot.file.clone(), merge::value);
        };
        keyed(&mut self.nights, &before.nights, &after.nights, |night| night.number, night);
        self.nights.sort_by_key(|night| night.number);
        for (file, record) in &after.records {
            if before.records.get(file).is_none_or(|old| old.without != record.without) {
                self.records.entry(file.clone()).or_insert_with(|| record.clone()).without = record.without.clone();
            }
        }
        Ok(())
    }
}

/// Merges a list of things that each have a key of their own.
fn keyed<T: Clone + PartialEq, K: PartialEq>(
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
