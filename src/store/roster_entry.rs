//! What a roster holds.

use crate::ids::{self, EncounterId};
use crate::limits;
use crate::refusal::Result;
use crate::sheet::{Origin, Scale, Sheet, SheetChanges};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    #[default]
    Character,
    Creature,
    Hazard,
}

impl EntryKind {
    pub const ALL: [Self; 3] = [Self::Character, Self::Creature, Self::Hazard];

    pub fn name(self) -> &'static str {
        ["character", "creature", "hazard"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: u64,
    /// Rises with each change to the sheet, which tells an encounter that its copy is old.
    pub edition: u32,
    pub kind: EntryKind,
    pub tags: Vec<String>,
    /// Its latest earlier names. A copy that bears none of them was renamed in its encounter.
    pub formerly: Vec<String>,
    pub sheet: Sheet,
    /// What was carried back to it from the latest encounters, so that none is carried twice.
    pub carried: Vec<(EncounterId, SheetChanges)>,
}

impl Entry {
    /// It comes with Riposte, and only a copy of it can be edited.
    pub fn is_ready_made(&self) -> bool {
        self.id < ids::FIRST_FRESH
    }

    /// What undo calls an edit to it.
    pub fn edit_label(&self) -> String {
        format!("{}'s roster entry", self.sheet.name)
    }

    pub fn origin(&self) -> Origin {
        Origin { entry: self.id, edition: self.edition }
    }

    /// Its sheet, for an encounter whose rules read `scale`.
    pub fn copy(&self, scale: Scale) -> Sheet {
        let mut sheet = Sheet { origin: Some(self.origin()), ..self.sheet.clone() };
        sheet.suit(scale);
        sheet
    }

    /// Its sheet, and the parts of sheets in what was carried back to it.
    pub fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        self.carried.iter().flat_map(|(_, changes)| [&changes.before, &changes.after]).chain([&self.sheet])
    }

    pub fn check(&self) -> Result<()> {
        self.sheet.check(Scale::Unrated)?;
        limits::at_most("tags", self.tags.len(), limits::LIST)?;
        self.tags.iter().try_for_each(|tag| limits::name("a tag", tag))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Party {
    pub name: String,
    /// The ids of entries.
    pub members: Vec<u64>,
}
