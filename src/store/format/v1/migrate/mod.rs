//! From format 1's types to the latest format's.

mod sheet;
mod state;
mod step;

use super::types as v1;
use crate::rules::Rules;
use crate::store::format::convert::each;
use crate::store::format::latest::keys::Keys;
use crate::store::format::latest::types::{self as stored, Key, SideNumber};

pub fn encounter(file: v1::EncounterFile) -> stored::EncounterFile {
    let v1::EncounterFile { title, notes, rules, sides, cast, opening, steps, .. } = file;
    let migration = Migration::new(&cast, &rules.0);
    stored::EncounterFile {
        format: 1,
        title,
        notes,
        sides,
        cast: migration.entrants(cast),
        opening: opening.map(|opening| migration.change(opening)),
        steps: steps.into_iter().map(|step| migration.step(step)).collect(),
        rules,
        ..stored::EncounterFile::default()
    }
}

pub fn roster(v1::RosterFile { entries, parties, .. }: v1::RosterFile) -> stored::RosterFile {
    stored::RosterFile { entries: each(entries), parties: each(parties), ..stored::RosterFile::default() }
}

impl From<v1::HouseRules> for stored::HouseRules {
    fn from(v1::HouseRules { name, rules }: v1::HouseRules) -> Self {
        Self { name, rules }
    }
}

/// The context that is needed to migrate the parts of one encounter.
struct Migration<'a> {
    rules: &'a Rules,
    /// Format 1 knows fighters by their places in the cast. These are the keys of the fighters in the prepared cast.
    prepared: Keys,
}

impl<'a> Migration<'a> {
    fn new(cast: &[v1::Entrant], rules: &'a Rules) -> Self {
        let mut prepared = Keys::default();
        for entrant in cast.iter().take(crate::limits::FIGHTERS) {
            prepared.add_for(&entrant.sheet.name);
        }
        Self { rules, prepared }
    }

    /// The key for a fighter. A fighter who joined later gets a key with brackets, so that it cannot clash with any key
    /// that is made from a name.
    fn key(&self, id: v1::Id) -> Key {
        self.prepared.all().get(usize::from(id)).cloned().unwrap_or_else(|| format!("fighter ({id})"))
    }

    fn keys(&self, ids: Vec<v1::Id>) -> Vec<Key> {
        ids.into_iter().map(|id| self.key(id)).collect()
    }

    /// Migrates a cast, or a group who join together. Their leaders and targets are indices into this same list.
    fn entrants(&self, entrants: Vec<v1::Entrant>) -> Vec<stored::Entrant> {
        let among_entrants = Self::new(&entrants, self.rules);
        let entrant = |(v1::Entrant { side, arrives, leader, target, sheet }, place)| stored::Entrant {
            roles: Default::default(),
            key: Some(among_entrants.key(place)),
            side: side_number(side),
            arrives,
            leader: leader.map(|id| among_entrants.key(id)),
            target: target.map(|id| among_entrants.key(id)),
            modifiers: Vec::new(),
            sheet: sheet::in_play(sheet, self.rules),
        };
        entrants.into_iter().zip(0..=v1::Id::MAX).map(entrant).collect()
    }
}

/// Format 1 counts sides from 0.
fn side_number(side: v1::Side) -> SideNumber {
    SideNumber::from(side) + 1
}
