//! Who is in a pairing with whom, under rules in which each pairing is a contest of its own.
//!
//! Fighters who are linked by their targets, directly or through others, are one pairing. Nothing about it is stored:
//! each fighter has one target, so following the targets from any member leads to the same place.

use super::fighter::{Fighter, Id};

/// The foe to whom a fighter's target links them. A shot, or an attack on one who is helpless or at range, links
/// nobody. The foe may have gone out since.
pub fn link(fighters: &[Fighter], id: Id) -> Option<Id> {
    let foe = fighters[id].now.target.filter(|_| !fighters[id].now.roles.at_range)?;
    (!fighters[foe].now.roles.at_range && !fighters[foe].now.roles.helpless).then_some(foe)
}

/// The one fighter who stands for the whole pairing that `id` is in. It is `id` for a fighter who is in none.
pub fn pairing_of(fighters: &[Fighter], id: Id) -> Id {
    let next = |at: Id| link(fighters, at).filter(|&foe| fighters[at].stands() && fighters[foe].stands());
    let mut at = id;
    for _ in 0..fighters.len() {
        match next(at) {
            None => return at,
            Some(foe) if next(foe) == Some(at) => return at.min(foe),
            Some(foe) => at = foe,
        }
    }
    // The targets go round in a ring, and `at` is on it by now.
    let ring = std::iter::successors(next(at), |&other| next(other)).take_while(|&other| other != at);
    ring.fold(at, Id::min)
}

/// Everyone who is in one pairing with `id`, who is among them.
pub fn members(fighters: &[Fighter], id: Id) -> impl Iterator<Item = Id> {
    let pairing = pairing_of(fighters, id);
    let is_member =
        move |&other: &Id| other == id || (fighters[other].stands() && pairing_of(fighters, other) == pairing);
    (0..fighters.len() as u16).map(Id).filter(is_member)
}

/// How the number of `id`'s side in their pairing compares with that of their foes. One who is in no pairing is level.
pub fn numbers(fighters: &[Fighter], id: Id) -> std::cmp::Ordering {
    let mut own = 0;
    let mut foes = 0;
    for member in members(fighters, id) {
        *(if fighters[member].stats.side == fighters[id].stats.side { &mut own } else { &mut foes }) += 1;
    }
    if foes == 0 { std::cmp::Ordering::Equal } else { own.cmp(&foes) }
}
