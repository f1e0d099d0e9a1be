//! Between the roster and an encounter's copies: newer editions one way, and what a contest did the other.

use std::sync::Arc;

use super::merge::{self, lacking};
use super::{Entry, Kind, Roster};
use crate::encounter::{Encounter, Setup};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::fighter::Id;
use crate::sheet::{Ability, Scale, Severity, Sheet, Wounds};
use crate::words::{counted, listed};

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

    /// Copies their entries afresh. What was decided for this encounter stays: a copy number or a name of its own,
    /// being hidden, the ability in use, relevance, and whatever it was given for rules that its entry is not rated for.
    pub fn bring_up_to_date(&self, setup: &mut Setup, who: &[Id]) {
        let scale = setup.rules.scale();
        for id in who {
            let Some(entrant) = setup.cast.get_mut(id.index()) else { continue };
            let old = &entrant.sheet;
            let Some(entry) = old.origin.and_then(|origin| self.entry(origin.entry)) else { continue };
            let mut new = Sheet { name: name_of_copy(entry, old), hidden: old.hidden, ..entry.copy(scale) };
            if !new.suit(scale) {
                keep_ratings(&mut new, old, scale);
            }
            for (index, ability) in new.abilities.iter_mut().enumerate() {
                let Some(place) = old.abilities.iter().position(|was| was.name == ability.name) else { continue };
                ability.relevance = old.abilities[place].relevance;
                if place == old.in_use {
                    new.in_use = index;
                }
            }
            new.suit(scale);
            entrant.sheet = Arc::new(new);
        }
    }

    /// What the encounter, as it stands, would change in each entry that has exactly one copy in it.
    pub fn to_carry(&self, encounter: &Encounter) -> Vec<Carry> {
        let carry = |who| {
            let (entry, sheet) = self.carried(encounter, who)?;
            let changes = changes(&entry.sheet, &sheet, &encounter.state().rules);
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

/// Gives `new` the numbers that `old` has on `scale`.
fn keep_ratings(new: &mut Sheet, old: &Sheet, scale: Scale) {
    for (was, rating) in old.abilities.iter().filter_map(|was| Some((was, was.rating.on(scale)?))) {
        match new.abilities.iter_mut().find(|ability| ability.name == was.name) {
            Some(ability) => ability.rating.set(rating),
            None => new.abilities.push(Ability { section: String::new(), is_under: false, ..was.clone() }),
        }
    }
    let (new, old) = (&mut new.traits, &old.traits);
    if scale != Scale::Pool {
        (*new.edge.on_mut(scale), *new.armour.on_mut(scale)) = (old.edge.on(scale), old.armour.on(scale));
        *new.handicap.on_mut(scale) = old.handicap.on(scale);
    }
    old.regenerates.on(scale).into_iter().for_each(|rating| new.regenerates.set(rating));
    old.partly_immune.on(scale).into_iter().for_each(|rating| new.partly_immune.set(rating));
}

fn name_of_copy(entry: &Entry, copy: &Sheet) -> String {
    let was_called = |name: &str| entry.sheet.name == name || entry.formerly.iter().any(|former| former == name);
    match copy.kind() {
        _ if was_called(&copy.name) => entry.sheet.name.clone(),
        (kind, Some(number)) if was_called(kind) => format!("{} {number}", entry.sheet.name),
        _ => copy.name.clone(),
    }
}

fn wound_words(wounds: Wounds, rules: &Rules) -> String {
    let rows = Severity::ALL.into_iter().rev().filter(|&row| wounds[row] > 0).map(|row| match wounds[row] {
        1 => rules.words().wound(row).into(),
        count => format!("{} ×{count}", rules.words().wound(row)),
    });
    if wounds == Wounds::NONE { "mended".into() } else { listed(rows, "and") }
}

fn changes(old: &Sheet, new: &Sheet, rules: &Rules) -> Vec<String> {
    let mut changes = Vec::new();
    changes.extend((old.harm != new.harm).then(|| wound_words(new.harm[rules.conflict()], rules)));
    let (unnamed, named): (Vec<_>, Vec<_>) =
        lacking(&old.followers, &new.followers).into_iter().partition(|follower| follower.name.is_empty());
    changes.extend(named.iter().map(|follower| format!("{} lost", follower.name)));
    changes.extend((!unnamed.is_empty()).then(|| format!("{} lost", counted(unnamed.len(), "follower"))));
    let points = if new.points < old.points { "spent" } else { "gained" };
    changes.extend(
        (old.points != new.points).then(|| format!("{} {points}", counted(old.points.abs_diff(new.points), "point"))),
    );
    for (verb, way) in [("ticked", std::cmp::Ordering::Greater), ("cleared", std::cmp::Ordering::Less)] {
        let moved = new.abilities.iter().zip(&old.abilities).filter(|(new, old)| new.ticked.cmp(&old.ticked) == way);
        match moved.map(|(ability, _)| &ability.name).collect::<Vec<_>>() {
            names if names.is_empty() => {}
            names if names.len() > 3 => changes.push(format!("{} abilities {verb}", names.len())),
            names => changes.push(format!("{} {verb}", listed(names, "and"))),
        }
    }
    changes.extend(lacking(&new.downgraded, &old.downgraded).iter().map(|kind| format!("{} downgraded", kind.name())));
    changes.extend(lacking(&old.downgraded, &new.downgraded).iter().map(|kind| format!("{} restored", kind.name())));
    changes.extend(lacking(&new.banes, &old.banes).iter().map(|bane| format!("bane: {bane}")));
    changes.extend(lacking(&old.banes, &new.banes).iter().map(|bane| format!("rid of {bane}")));
    changes.extend(lacking(&new.effects, &old.effects).iter().map(|effect| format!("lasting: {effect}")));
    changes
}
