//! The entries and parties that a roster holds.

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

/// One sheet in the roster, with what the roster knows about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub id: u64,
    /// The edition rises with each change to the sheet, which tells an encounter that its copy is old.
    pub edition: u32,
    pub kind: EntryKind,
    pub tags: Vec<String>,
    /// The entry's most recent former names. If a copy of the entry has none of these names, nor the present name, it
    /// must have been renamed in its encounter.
    pub formerly: Vec<String>,
    pub sheet: Sheet,
    /// The changes that were carried back to this entry from the latest encounters, kept so that none is carried twice.
    pub carried: Vec<(EncounterId, SheetChanges)>,
}

impl Entry {
    /// Whether the entry comes with Riposte, in which case only a copy of it can be edited.
    pub fn is_ready_made(&self) -> bool {
        self.id < ids::FIRST_FRESH
    }

    /// The label that Undo shows for an edit to this entry.
    pub fn edit_label(&self) -> String {
        format!("{}'s roster entry", self.sheet.name)
    }

    /// The id and edition that a copy of this entry records, so that it can be matched to the entry later.
    pub fn origin(&self) -> Origin {
        Origin { entry: self.id, edition: self.edition }
    }

    /// A copy of the entry's sheet, for an encounter whose rules read `scale`.
    pub fn copy(&self, scale: Scale) -> Sheet {
        let mut sheet = Sheet { origin: Some(self.origin()), ..self.sheet.clone() };
        sheet.ensure_rated_ability(scale);
        sheet
    }

    /// The entry's sheet, and the partial sheets in the changes that were carried back to it.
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
    /// The ids of the members' roster entries.
    pub members: Vec<u64>,
}
