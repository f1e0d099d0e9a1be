//! Converts between a character's lasting sheet and the copy of it that an encounter holds.

use super::{Ability, Converted, Scale, Sheet};

impl Sheet {
    /// A copy of this sheet without the details that belong only to the encounter that holds it.
    pub fn apart_from_its_encounter(&self) -> Self {
        let mut kept =
            Self { hidden: false, is_revealed_by_acting: false, origin: None, character: None, ..self.clone() };
        for ability in &mut kept.abilities {
            ability.relevance = None;
            ability.converted = Converted::default();
        }
        kept
    }

    /// Prepares this sheet to replace an encounter's `old` copy. What was decided for that encounter stays: being
    /// hidden, the ability in use, relevance and converted masteries. If this sheet has no rating on `scale`, it also
    /// takes the numbers that the old copy has on that scale.
    pub fn in_place_of(mut self, old: &Self, scale: Scale) -> Self {
        self.hidden = old.hidden;
        self.is_revealed_by_acting = old.is_revealed_by_acting;
        if !self.ensure_rated_ability(scale) {
            keep_ratings(&mut self, old, scale);
        }
        if scale == Scale::Unrated {
            for old_ability in &old.abilities {
                let place = self.abilities.iter().position(|ability| ability.name == old_ability.name);
                if let (Some(place), Some(conversion)) = (place, old_ability.converted.conversion()) {
                    self.convert_masteries(place, conversion);
                }
            }
        }
        for (index, ability) in self.abilities.iter_mut().enumerate() {
            let Some(place) = old.abilities.iter().position(|old_ability| old_ability.name == ability.name) else {
                continue;
            };
            ability.relevance = old.abilities[place].relevance;
            if place == old.in_use {
                self.in_use = index;
            }
        }
        self.ensure_rated_ability(scale);
        self
    }
}

/// Gives `new` the numbers that `old` has on `scale`.
fn keep_ratings(new: &mut Sheet, old: &Sheet, scale: Scale) {
    for (old_ability, rating) in
        old.abilities.iter().filter_map(|old_ability| Some((old_ability, old_ability.rating.on(scale)?)))
    {
        match new.abilities.iter_mut().find(|ability| ability.name == old_ability.name) {
            Some(ability) => ability.rating.set(rating),
            None => new.abilities.push(Ability { section: String::new(), is_under: false, ..old_ability.clone() }),
        }
    }
    let new = &mut new.traits;
    let old = &old.traits;
    if scale != Scale::Pool {
        *new.edge.on_mut(scale) = old.edge.on(scale);
        *new.armour.on_mut(scale) = old.armour.on(scale);
        *new.handicap.on_mut(scale) = old.handicap.on(scale);
    }
    if let Some(rating) = old.regenerates.on(scale) {
        new.regenerates.set(rating);
    }
    if let Some(rating) = old.partly_immune.on(scale) {
        new.partly_immune.set(rating);
    }
}
