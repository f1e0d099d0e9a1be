//! Three-way merging: an edit made to a sheet as it was, applied to the sheet as it now is.
//!
//! Every function here applies to `now` the edit that turned `before` into `after`. Where two edits set the same value,
//! the later one wins. Points add up, and lists and notes keep what each edit added.

use super::{Ability, Armour, Conflict, Consequence, Follower, Ratings, Scale, Section, Sheet, Traits, Weapon};
use crate::ids::FollowerId;

/// Merges a single value: if the edit changed it, `now` takes the new value.
pub fn value<T: Clone + PartialEq>(now: &mut T, before: &T, after: &T) {
    if before != after {
        now.clone_from(after);
    }
}

/// Merges the named fields with [`value`].
macro_rules! values {
    ($now:ident, $before:ident, $after:ident: $($($field:ident).+),+) => {
        $(value(&mut $now.$($field).+, &$before.$($field).+, &$after.$($field).+);)+
    };
}

pub fn sheet(now: &mut Sheet, before: &Sheet, after: &Sheet) {
    if now == before {
        return now.clone_from(after);
    }
    values!(now, before, after: name, colour, portrait, description, hidden, is_revealed_by_acting, alias);
    for conflict in Conflict::ALL {
        value(&mut now.harm[conflict], &before.harm[conflict], &after.harm[conflict]);
    }
    now.gain(
        i32::from(after.experience) - i32::from(before.experience),
        i32::from(after.points) - i32::from(before.points),
    );
    abilities(now, before, after);
    sections(now, before, after);
    items(&mut now.weapons, &before.weapons, &after.weapons);
    items(&mut now.armour, &before.armour, &after.armour);
    items(&mut now.followers, &before.followers, &after.followers);
    traits(&mut now.traits, &before.traits, &after.traits);
    list(&mut now.banes, &before.banes, &after.banes);
    list(&mut now.downgraded, &before.downgraded, &after.downgraded);
    items(&mut now.consequences, &before.consequences, &after.consequences);
    list(&mut now.effects, &before.effects, &after.effects);
    text(&mut now.notes, &before.notes, &after.notes);
}

/// Merges a text line by line.
pub fn text(now: &mut String, before: &str, after: &str) {
    if now == before {
        after.clone_into(now);
    } else if before != after && now != after {
        let [mut lines, before, after] = [now.as_str(), before, after].map(|text| text.lines().collect::<Vec<_>>());
        list(&mut lines, &before, &after);
        *now = lines.join("\n");
    }
}

/// A named entry in one of a sheet's lists, such as a weapon or a follower.
trait Item: Clone + PartialEq {
    fn name(&self) -> &str;

    /// A copy of the item with another name.
    fn with_name(&self, name: &str) -> Self;

    /// Two items that both have ids are the same item only if their ids are the same.
    fn id(&self) -> Option<FollowerId> {
        None
    }

    /// Whether an edit that leaves the item in this state brings it back, if the item has been removed in the meantime.
    fn returns_when_edited(&self) -> bool {
        true
    }

    fn merge(now: &mut Self, before: &Self, after: &Self);
}

impl Item for Weapon {
    fn name(&self) -> &str {
        &self.name
    }

    fn with_name(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    fn merge(now: &mut Self, before: &Self, after: &Self) {
        values!(now, before, after: name, edge.fudge, edge.d20, ability, is_drawn);
    }
}

impl Item for Armour {
    fn name(&self) -> &str {
        &self.name
    }

    fn with_name(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    fn merge(now: &mut Self, before: &Self, after: &Self) {
        values!(now, before, after: name, rank.fudge, rank.d20, is_worn);
    }
}

impl Item for Consequence {
    fn name(&self) -> &str {
        &self.name
    }

    fn with_name(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    fn merge(now: &mut Self, before: &Self, after: &Self) {
        values!(now, before, after: name, amount);
    }
}

impl Item for Section {
    fn name(&self) -> &str {
        &self.name
    }

    fn with_name(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    fn merge(now: &mut Self, before: &Self, after: &Self) {
        values!(now, before, after: name, kind);
    }
}

impl Item for Follower {
    fn name(&self) -> &str {
        &self.name
    }

    fn with_name(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    fn id(&self) -> Option<FollowerId> {
        self.id
    }

    /// A follower who has been removed does not come back through an edit that leaves them lost.
    fn returns_when_edited(&self) -> bool {
        self.lost_in.is_none()
    }

    fn merge(now: &mut Self, before: &Self, after: &Self) {
        values!(now, before, after: name, ability, lost_in);
        items(&mut now.others, &before.others, &after.others);
        ratings(&mut now.rating, before.rating, after.rating);
    }
}

impl Item for Ability {
    fn name(&self) -> &str {
        &self.name
    }

    fn with_name(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    fn merge(now: &mut Self, before: &Self, after: &Self) {
        values!(now, before, after: name, section, is_under, pinned, heals, augments);
        values!(now, before, after: nature, category, relevance, extra_boxes, ticked);
        ratings(&mut now.rating, before.rating, after.rating);
    }
}

/// Merges the sections. Afterwards every ability's section exists, and no ability is under a keyword that the other
/// edit took away.
fn sections(now: &mut Sheet, before: &Sheet, after: &Sheet) {
    items(&mut now.sections, &before.sections, &after.sections);
    let mut seen = std::collections::HashSet::new();
    now.sections.retain(|section| seen.insert(section.name.clone()));
    for index in 0..now.abilities.len() {
        let name = now.abilities[index].section.clone();
        if !name.is_empty() && seen.insert(name.clone()) {
            let kind = before.kind_of(&now.abilities[index]);
            now.sections.push(Section { name: name.clone(), kind });
        }
        let follows_in_same_section = index > 0 && now.abilities[index - 1].section == name;
        if !follows_in_same_section {
            now.abilities[index].is_under = false;
        }
    }
}

/// Merges the abilities. The ability in use stays in use, even if it was renamed, unless the edit put another to use.
fn abilities(now: &mut Sheet, before: &Sheet, after: &Sheet) {
    if (&now.abilities, now.in_use) == (&before.abilities, before.in_use) {
        now.abilities = after.abilities.clone();
        now.in_use = after.in_use;
        return;
    }
    let places_in_after = pair_up(&before.abilities, &after.abilities);
    let name_in_use = now.ability().map(|ability| ability.name.clone());
    let place_in_before = before.abilities.iter().position(|ability| Some(&ability.name) == name_in_use.as_ref());
    let edit_switched_ability = places_in_after.get(before.in_use).is_some_and(|&place| place != Some(after.in_use));
    let wanted_place = if edit_switched_ability {
        Some(after.in_use)
    } else {
        place_in_before.and_then(|place| places_in_after[place])
    };
    let wanted_name = wanted_place.and_then(|place| after.abilities.get(place)).map(|ability| &ability.name);
    let mut merged = now.abilities.clone();
    items(&mut merged, &before.abilities, &after.abilities);
    // Between them, the two edits may have removed every ability. A sheet needs an ability, so it then keeps its own.
    if !merged.is_empty() {
        let find = |name: &String| merged.iter().position(|ability| ability.name == *name);
        now.in_use = wanted_name.into_iter().chain(&name_in_use).find_map(find).unwrap_or(0);
        now.abilities = merged;
    }
}

fn traits(now: &mut Traits, before: &Traits, after: &Traits) {
    values!(now, before, after: edge.fudge, edge.d20, handicap.fudge, handicap.d20, armour.fudge, armour.d20);
    values!(now, before, after: immunity_augments, relentless, immune);
    values!(now, before, after: right_weapon, minion, yields_at, boxes, boxes_name);
    values!(now, before, after: factors.odf, factors.ddf, factors.scale, factors.shield);
    ratings(&mut now.regenerates, before.regenerates, after.regenerates);
    ratings(&mut now.partly_immune, before.partly_immune, after.partly_immune);
}

fn ratings(now: &mut Ratings, before: Ratings, after: Ratings) {
    for scale in Scale::ALL.into_iter().filter(|&scale| before.on(scale) != after.on(scale)) {
        now.put(scale, after.on(scale));
    }
}

/// Returns the items of `all` that `some` lacks. Each item of `some` cancels only one equal item of `all`.
pub fn difference<'a, T: PartialEq>(all: &'a [T], some: &[T]) -> Vec<&'a T> {
    let mut left: Vec<&T> = all.iter().collect();
    for item in some {
        if let Some(place) = left.iter().position(|&other| other == item) {
            left.remove(place);
        }
    }
    left
}

/// Merges a list of plain values.
pub fn list<T: Clone + PartialEq>(now: &mut Vec<T>, before: &[T], after: &[T]) {
    if now == before {
        return after.clone_into(now);
    }
    for removed in difference(before, after) {
        if let Some(place) = now.iter().rposition(|item| item == removed) {
            now.remove(place);
        }
    }
    now.extend(difference(after, before).into_iter().cloned());
}

/// Merges a list of named things, each of which may have been edited or renamed.
fn items<T: Item>(now: &mut Vec<T>, before: &[T], after: &[T]) {
    if now == before {
        return after.clone_into(now);
    }
    // For each item of `before`, these give its index in `now` and its index in `after`.
    let mut in_now = pair_up(before, now);
    let in_after = pair_up(before, after);
    // An item that is merely at the same index as an old one is a different item, unless only the name differs.
    for (old, place) in before.iter().zip(&mut in_now) {
        *place = place.filter(|&place| {
            old.id().is_some() || old.name() == now[place].name() || old.with_name(now[place].name()) == now[place]
        });
    }
    let mut removed: Vec<usize> = Vec::new();
    let mut added = Vec::new();
    for (old, places) in before.iter().zip(in_now.iter().zip(&in_after)) {
        match places {
            (&Some(kept), &Some(edited)) => T::merge(&mut now[kept], old, &after[edited]),
            (&Some(kept), None) => removed.push(kept),
            // The item is no longer in `now`, but the edit changed it, so it comes back.
            (None, &Some(edited)) if after[edited] != *old && after[edited].returns_when_edited() => added.push(edited),
            (None, _) => {}
        }
    }
    for place in (0..after.len()).filter(|&place| !in_after.contains(&Some(place))) {
        // If both edits added an item with the same name, the list gets it only once.
        let is_twin = |&other: &usize| !in_now.contains(&Some(other)) && now[other].name() == after[place].name();
        match (0..now.len()).find(is_twin).filter(|_| !after[place].name().is_empty()) {
            Some(twin) => now[twin] = after[place].clone(),
            None => added.push(place),
        }
    }
    removed.sort_unstable();
    for &place in removed.iter().rev() {
        now.remove(place);
    }
    for place in added {
        // An item that was added at the end goes after anything that the other edit added there.
        let place_now = if place >= before.len() { now.len() } else { place.min(now.len()) };
        now.insert(place_now, after[place].clone());
    }
}

/// Finds the index in `new` of each item of `old`. The match is the item with the same id, or else an equal item, or
/// else one with the same name, or else the one at the same index.
fn pair_up<T: Item>(old: &[T], new: &[T]) -> Vec<Option<usize>> {
    let mut places = vec![None; old.len()];
    let mut taken = vec![false; new.len()];
    let have_same_id =
        |from: usize, to: usize| old[from].id().zip(new[to].id()).map(|(old_id, new_id)| old_id == new_id);
    let tests: [&dyn Fn(usize, usize) -> bool; 4] = [
        &|from, to| have_same_id(from, to) == Some(true),
        &|from, to| old[from] == new[to],
        &|from, to| old[from].name() == new[to].name(),
        &|from, to| from == to,
    ];
    for test in tests {
        for (from, place) in places.iter_mut().enumerate().filter(|(_, place)| place.is_none()) {
            *place = (0..new.len()).find(|&to| !taken[to] && have_same_id(from, to) != Some(false) && test(from, to));
            if let Some(to) = *place {
                taken[to] = true;
            }
        }
    }
    places
}
