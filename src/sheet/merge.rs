//! Three-way merging: an edit made to a sheet as it was, applied to the sheet as it now is.
//!
//! Every function here changes `now` by what turned `before` into `after`. Where two edits set the same value, the
//! later stands. Points add up, and lists and notes keep what each added.

use super::{Ability, Armour, Conflict, Follower, LastingHarm, Ratings, Scale, Section, Sheet, Traits, Weapon};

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
    harm(&mut now.harm, before.harm, after.harm);
    now.gain(
        i32::from(after.experience) - i32::from(before.experience),
        i32::from(after.points) - i32::from(before.points),
    );
    abilities(now, before, after);
    sections(now, before, after);
    let weapon = |now: &mut Weapon, before: &Weapon, after: &Weapon| {
        values!(now, before, after: name, edge.fudge, edge.d20, ability, is_drawn);
    };
    records(&mut now.weapons, &before.weapons, &after.weapons, |weapon| &weapon.name, weapon);
    let piece = |now: &mut Armour, before: &Armour, after: &Armour| {
        values!(now, before, after: name, rank.fudge, rank.d20, is_worn);
    };
    records(&mut now.armour, &before.armour, &after.armour, |piece| &piece.name, piece);
    let follower = |now: &mut Follower, before: &Follower, after: &Follower| {
        values!(now, before, after: name, ability);
        records(&mut now.others, &before.others, &after.others, |other| &other.name, ability);
        ratings(&mut now.rating, before.rating, after.rating);
    };
    records(&mut now.followers, &before.followers, &after.followers, |follower| &follower.name, follower);
    traits(&mut now.traits, &before.traits, &after.traits);
    list(&mut now.banes, &before.banes, &after.banes);
    list(&mut now.downgraded, &before.downgraded, &after.downgraded);
    list(&mut now.effects, &before.effects, &after.effects);
    let [mut notes, before, after] = [&*now, before, after].map(|sheet| sheet.notes.lines().collect::<Vec<_>>());
    if before != after {
        list(&mut notes, &before, &after);
        now.notes = notes.join("\n");
    }
}

pub fn harm(now: &mut LastingHarm, before: LastingHarm, after: LastingHarm) {
    Conflict::ALL.into_iter().for_each(|conflict| value(&mut now[conflict], &before[conflict], &after[conflict]));
}

fn ability(now: &mut Ability, before: &Ability, after: &Ability) {
    values!(now, before, after: name, section, is_under, pinned, nature, category, relevance, extra_boxes, ticked);
    ratings(&mut now.rating, before.rating, after.rating);
}

/// Afterwards every ability has its section, and none is under a keyword that the other edit took away.
fn sections(now: &mut Sheet, before: &Sheet, after: &Sheet) {
    let section = |now: &mut Section, before: &Section, after: &Section| {
        values!(now, before, after: name, kind);
    };
    records(&mut now.sections, &before.sections, &after.sections, |section| &section.name, section);
    let mut seen = std::collections::HashSet::new();
    now.sections.retain(|section| seen.insert(section.name.clone()));
    for index in 0..now.abilities.len() {
        let name = now.abilities[index].section.clone();
        if !name.is_empty() && seen.insert(name.clone()) {
            let kind = before.kind_of(&now.abilities[index]);
            now.sections.push(Section { name: name.clone(), kind });
        }
        now.abilities[index].is_under &= index.checked_sub(1).is_some_and(|above| now.abilities[above].section == name);
    }
}

fn abilities(now: &mut Sheet, before: &Sheet, after: &Sheet) {
    let [used_now, used_before, used_after] = [&*now, before, after].map(|sheet| sheet.ability().cloned());
    let place = pair_up(&before.abilities, &after.abilities, |ability| &ability.name).get(before.in_use).copied();
    let is_switched = place != Some(Some(after.in_use)) || used_now == used_before;
    let wanted = if is_switched { [used_after, used_now] } else { [used_now, used_after] };
    records(&mut now.abilities, &before.abilities, &after.abilities, |ability| &ability.name, ability);
    let find = |wanted: Ability| now.abilities.iter().position(|ability| ability.name == wanted.name);
    now.in_use = wanted.into_iter().flatten().find_map(find).unwrap_or(0);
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

/// What is left of `all` once each of `some` has been taken from it.
pub fn lacking<'a, T: PartialEq>(all: &'a [T], some: &[T]) -> Vec<&'a T> {
    let mut left: Vec<&T> = all.iter().collect();
    for one in some {
        if let Some(place) = left.iter().position(|&other| other == one) {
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
    for removed in lacking(before, after) {
        now.iter().rposition(|one| one == removed).map(|place| now.remove(place));
    }
    now.extend(lacking(after, before).into_iter().cloned());
}

/// Merges a list of named things, each of which may have been edited or renamed.
fn records<T: Clone + PartialEq>(
    now: &mut Vec<T>,
    before: &[T],
    after: &[T],
    name: fn(&T) -> &String,
    merge: impl Fn(&mut T, &T, &T),
) {
    if now == before {
        return after.clone_into(now);
    }
    let (in_now, in_after) = (pair_up(before, now, name), pair_up(before, after, name));
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for (old, places) in before.iter().zip(in_now.iter().zip(&in_after)) {
        match places {
            (&Some(kept), &Some(edited)) => merge(&mut now[kept], old, &after[edited]),
            (&Some(kept), None) => removed.push(kept),
            // An edit brings back what was removed in the meantime.
            (None, &Some(edited)) if after[edited] != *old => added.push(edited),
            (None, _) => {}
        }
    }
    added.extend((0..after.len()).filter(|&place| !in_after.contains(&Some(place))));
    let mut places = 0..;
    now.retain(|_| places.next().is_some_and(|place| !removed.contains(&place)));
    for place in added {
        // One added at the end goes after whatever else was added there.
        let place_now = if place >= before.len() { now.len() } else { place.min(now.len()) };
        now.insert(place_now, after[place].clone());
    }
}

/// For each of `old`, its place in `new`: one that is the same, else one with its name, else one in its place.
fn pair_up<T: PartialEq>(old: &[T], new: &[T], name: fn(&T) -> &String) -> Vec<Option<usize>> {
    let (mut places, mut taken) = (vec![None; old.len()], vec![false; new.len()]);
    let tests: [&dyn Fn(usize, usize) -> bool; 3] =
        [&|from, to| old[from] == new[to], &|from, to| name(&old[from]) == name(&new[to]), &|from, to| from == to];
    for test in tests {
        for (from, place) in places.iter_mut().enumerate().filter(|(_, place)| place.is_none()) {
            *place = (0..new.len()).find(|&to| !taken[to] && test(from, to));
            place.iter().for_each(|&to| taken[to] = true);
        }
    }
    places
}
