//! What one encounter did to a sheet, as a difference. Differences add up in any order, and can be taken back.

use super::merge::{self, lacking};
use super::{Ability, Conflict, Follower, Severity, Sheet};
use crate::limits;

/// Two sheets that hold only the marks of play that differ: harm, points, experience, followers, banes, downgrades,
/// lasting effects and ticks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Toll {
    pub before: Sheet,
    pub after: Sheet,
}

fn ticks(sheet: &Sheet, name: &str) -> u8 {
    sheet.abilities.iter().find(|ability| ability.name == name).map_or(0, |ability| ability.ticked)
}

fn only_in<T: Clone + PartialEq>(all: &[T], other: &[T]) -> Vec<T> {
    lacking(all, other).into_iter().cloned().collect()
}

/// Takes out the follower most like `one`, who may have been given a new rating since.
fn remove(followers: &mut Vec<Follower>, one: &Follower) {
    let same = followers.iter().rposition(|other| other == one);
    same.or_else(|| followers.iter().rposition(|other| other.name == one.name)).map(|place| followers.remove(place));
}

fn followers_only_in(all: &[Follower], other: &[Follower]) -> Vec<Follower> {
    let mut left = only_in(all, other);
    lacking(other, all).into_iter().for_each(|one| remove(&mut left, one));
    left
}

impl Toll {
    pub fn between(before: &Sheet, after: &Sheet) -> Self {
        let ticked =
            || after.abilities.iter().map(|one| &one.name).filter(|name| ticks(before, name) != ticks(after, name));
        let marks = |own: &Sheet, other: &Sheet| Sheet {
            harm: if own.harm == other.harm { Default::default() } else { own.harm },
            points: own.points.saturating_sub(other.points),
            experience: own.experience.saturating_sub(other.experience),
            followers: followers_only_in(&own.followers, &other.followers),
            banes: only_in(&own.banes, &other.banes),
            downgraded: only_in(&own.downgraded, &other.downgraded),
            effects: only_in(&own.effects, &other.effects),
            abilities: ticked()
                .map(|name| Ability { name: name.clone(), ticked: ticks(own, name), ..Ability::default() })
                .collect(),
            ..Sheet::default()
        };
        Self { before: marks(before, after), after: marks(after, before) }
    }

    /// What is left of it after some `care`, such as a rest.
    pub fn tend(&mut self, care: fn(&mut Sheet)) {
        care(&mut self.before);
        care(&mut self.after);
    }

    /// Puts this toll on a sheet in place of `old`, which the sheet bears already. What the two share is left alone.
    pub fn replace(&self, old: &Self, sheet: &mut Sheet) {
        let (given, taken) = ([&self.after, &old.before], [&self.before, &old.after]);
        let change = |number: &dyn Fn(&Sheet) -> i32| {
            given.map(number).iter().sum::<i32>() - taken.map(number).iter().sum::<i32>()
        };
        let moved = |now: u8, number: &dyn Fn(&Sheet) -> u8| {
            (i32::from(now) + change(&|marks| number(marks).into())).clamp(0, (*limits::TALLY.end()).into()) as u8
        };
        for (conflict, row) in Conflict::ALL.into_iter().flat_map(|conflict| Severity::ALL.map(|row| (conflict, row))) {
            sheet.harm[conflict][row] = moved(sheet.harm[conflict][row], &|marks| marks.harm[conflict][row]);
        }
        for ability in &mut sheet.abilities {
            ability.ticked = moved(ability.ticked, &|marks| ticks(marks, &ability.name));
        }
        sheet.gain(change(&|marks| marks.experience.into()), change(&|marks| marks.points.into()));
        fn both<T: Clone>(sheets: [&Sheet; 2], list: fn(&Sheet) -> &[T]) -> Vec<T> {
            sheets.map(list).concat()
        }
        merge::list(&mut sheet.banes, &both(taken, |one| &one.banes), &both(given, |one| &one.banes));
        merge::list(&mut sheet.effects, &both(taken, |one| &one.effects), &both(given, |one| &one.effects));
        merge::list(&mut sheet.downgraded, &both(taken, |one| &one.downgraded), &both(given, |one| &one.downgraded));
        let [come, gone] = [given, taken].map(|sheets| both(sheets, |one| &one.followers));
        followers_only_in(&gone, &come).iter().for_each(|one| remove(&mut sheet.followers, one));
        sheet.followers.extend(followers_only_in(&come, &gone));
    }
}
