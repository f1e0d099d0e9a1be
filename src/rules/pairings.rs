//! Who is in a pairing with whom, under rules in which each pairing is a contest of its own.
//!
//! Fighters who are linked by their targets, directly or through others, form one pairing. Pairings are not stored.
//! Each fighter has one target, so following the targets from any member leads to the same fighter or the same loop.

use super::fighter::{Fighter, Id};

/// The foe to whom a fighter's target links them. There is no link if either fighter is at range, or if the target is
/// helpless. The foe may have gone out since they were targeted.
pub fn link(fighters: &[Fighter], id: Id) -> Option<Id> {
    let foe = fighters[id].now.target.filter(|_| !fighters[id].now.roles.at_range)?;
    (!fighters[foe].now.roles.at_range && !fighters[foe].now.roles.helpless).then_some(foe)
}

/// An id that identifies the pairing that `id` is in: every member gives the same one. For a fighter who is in no
/// pairing, it is their own id.
pub fn pairing_of(fighters: &[Fighter], id: Id) -> Id {
    let next =
        |current: Id| link(fighters, current).filter(|&foe| fighters[current].stands() && fighters[foe].stands());
    let mut current = id;
    for _ in 0..fighters.len() {
        match next(current) {
            None => return current,
            Some(foe) if next(foe) == Some(current) => return current.min(foe),
            Some(foe) => current = foe,
        }
    }
    // The targets form a loop of three or more, which `current` has reached by now. Its lowest id identifies it.
    let ring = std::iter::successors(next(current), |&other| next(other)).take_while(|&other| other != current);
    ring.fold(current, Id::min)
}

/// Everyone in the same pairing as `id`, including `id`.
pub fn members(fighters: &[Fighter], id: Id) -> impl Iterator<Item = Id> {
    let pairing = pairing_of(fighters, id);
    let is_member =
        move |&other: &Id| other == id || (fighters[other].stands() && pairing_of(fighters, other) == pairing);
    (0..fighters.len() as u16).map(Id).filter(is_member)
}

/// Compares the number of fighters that `id`'s side has in their pairing with the number of its foes there. The result
/// is `Equal` for a fighter who is in no pairing.
pub fn numbers(fighters: &[Fighter], id: Id) -> std::cmp::Ordering {
    let mut allies = 0;
    let mut foes = 0;
    for member in members(fighters, id) {
        if fighters[member].stats.side == fighters[id].stats.side {
            allies += 1;
        } else {
            foes += 1;
        }
    }
    if foes == 0 { std::cmp::Ordering::Equal } else { allies.cmp(&foes) }
}
