//! Between the roster and an encounter's copies: newer editions one way, and what a contest did the other.

use std::sync::Arc;

use super::{Entry, Kind, Roster};
use crate::encounter::{Encounter, Setup, changes_in_words};
use crate::refusal::Result;
use crate::rules::fighter::Id;
use crate::sheet::Sheet;
use crate::sheet::merge::{self, lacking};

/// What carrying one character back would change in their entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Carry {
    pub who: Id,
    pub entry: u64,
    pub name: String,
    /// Short phrases, such as `Hurt` and `1 follower lost`.
    pub changes: Vec<String>,
    /// True for a character. A creature's entry is usually a pattern, which one fight should not mark.
    pub usual: bool,
}

impl Roster {
    /// Those of a set-up whose entries have changed since they were copied.
    pub fn outdated(&self, setup: &Setup) -> Vec<Id> {
        let is_old = |sheet: &Sheet| {
            sheet
                .origin
                .is_some_and(|origin| self.entry(origin.entry).is_some_and(|entry| entry.edition > origin.edition))
        };
        setup.ids().filter(|id| is_old(&setup.cast[id.index()].sheet)).collect()
    }

    /// Copies their entries afresh, as [`Sheet::in_place_of`] does. A copy number, or a name of its own, stays.
    pub fn bring_up_to_date(&self, setup: &mut Setup, who: &[Id]) {
        let scale = setup.rules.scale();
        for id in who {
            let Some(entrant) = setup.cast.get_mut(id.index()) else { continue };
            let old = &entrant.sheet;
            let Some(entry) = old.origin.and_then(|origin| self.entry(origin.entry)) else { continue };
            entrant.sheet =
                Arc::new(Sheet { name: name_of_copy(entry, old), ..entry.copy(scale).in_place_of(old, scale) });
        }
    }

    /// What the encounter, as it stands, would change in each entry that has exactly one copy in it.
    pub fn to_carry(&self, encounter: &Encounter) -> Vec<Carry> {
        let carry = |who| {
            let (entry, sheet) = self.carried(encounter, who)?;
            let changes = changes_in_words(&entry.sheet, &sheet, &encounter.state().rules);
            let (name, usual) = (entry.sheet.name.clone(), entry.kind == Kind::Character);
            (!changes.is_empty()).then_some(Carry { who, entry: entry.id, name, changes, usual })
        };
        encounter.state().listed().into_iter().filter_map(carry).collect()
    }

    /// Carries these characters back. Doing it twice changes nothing more.
    pub fn carry(&mut self, encounter: &Encounter, who: &[Id]) -> Result<()> {
        for &who in who.iter().filter(|&&who| encounter.state().has(who)) {
            if let Some((id, sheet)) = self.carried(encounter, who).map(|(entry, sheet)| (entry.id, sheet)) {
                self.update(id, |entry| entry.sheet = sheet)?;
            }
        }
        Ok(())
    }

    /// `who`'s entry, and its sheet with the marks of play. Ratings and notes never travel this way.
    fn carried(&self, encounter: &Encounter, who: Id) -> Option<(&Entry, Sheet)> {
        let state = encounter.state();
        let entry = self.source(state.sheet(who))?;
        let copies = state.ids().filter(|&id| state.sheet(id).origin.is_some_and(|origin| origin.entry == entry.id));
        if copies.count() > 1 {
            return None;
        }
        let after = state.sheet_after(who);
        // If the entry has changed since the copy was made, only what this encounter changed may overrule it.
        let before = match encounter.setup().cast.get(who.index()) {
            _ if after.origin == Some(entry.origin()) => &entry.sheet,
            Some(entrant) => &entrant.sheet,
            None => state.sheet(who),
        };
        let mut sheet = entry.sheet.clone();
        merge::harm(&mut sheet.harm, before.harm, after.harm);
        merge::value(&mut sheet.points, &before.points, &after.points);
        merge::value(&mut sheet.banes, &before.banes, &after.banes);
        merge::value(&mut sheet.downgraded, &before.downgraded, &after.downgraded);
        for lost in lacking(&before.followers, &after.followers) {
            let count = |sheet: &Sheet| sheet.followers.iter().filter(|&follower| follower == lost).count();
            if let Some(place) =
                sheet.followers.iter().rposition(|one| one == lost).filter(|_| count(&sheet) > count(&after))
            {
                sheet.followers.remove(place);
            }
        }
        for effect in lacking(&after.effects, &before.effects) {
            sheet.effects.extend((!sheet.effects.contains(effect)).then(|| effect.clone()));
        }
        for ability in &mut sheet.abilities {
            let ticks =
                |sheet: &Sheet| sheet.abilities.iter().find(|one| one.name == ability.name).map(|one| one.ticked);
            if let (was, Some(now)) = (ticks(before), ticks(&after)) {
                merge::value(&mut ability.ticked, &was.unwrap_or(0), &now);
            }
        }
        Some((entry, sheet))
    }
}

fn name_of_copy(entry: &Entry, copy: &Sheet) -> String {
    let was_called = |name: &str| entry.sheet.name == name || entry.formerly.iter().any(|former| former == name);
    match copy.kind() {
        _ if was_called(&copy.name) => entry.sheet.name.clone(),
        (kind, Some(number)) if was_called(kind) => format!("{} {number}", entry.sheet.name),
        _ => copy.name.clone(),
    }
}
