//! An encounter's own file. Every save to it is a new revision of the same encounter.

use std::path::{Path, PathBuf};

use super::disk::{self, Overwrite, Stamp};
use super::format::{self, Writer};
use super::save::save_text;
use super::{DataFolder, FileError};
use crate::encounter::Encounter;
use crate::ids::{self, Identity};

#[derive(Clone, Debug)]
pub struct EncounterFile {
    pub path: PathBuf,
    /// The revision that was last read or written.
    pub identity: Identity,
    /// The stamp of what the file held when it was last read or written. Without a stamp, `save` never replaces an
    /// existing file.
    pub stamp: Option<Stamp>,
    /// The random number under which the lineage counts the saves that are made while this file stays open.
    run: u64,
}

impl EncounterFile {
    pub fn at(path: &Path, identity: Identity, stamp: Option<Stamp>) -> Self {
        Self { path: path.into(), identity, stamp, run: ids::fresh() }
    }

    pub fn open(path: &Path) -> Result<(Encounter, Self), FileError> {
        let ((encounter, identity), stamp) = disk::load(path, format::read_identified)?;
        Ok((encounter, Self::at(path, identity, Some(stamp))))
    }

    /// Saves the next revision, unless another program has changed the file.
    pub fn save(&mut self, encounter: &Encounter, home: Option<&DataFolder>) -> Result<(), FileError> {
        self.write(encounter, self.stamp.map_or(Overwrite::Never, Overwrite::IfUnchanged), home)
    }

    /// Saves over whatever is at the path. If that is a revision of the same encounter, the new revision descends from
    /// it.
    pub fn overwrite(&mut self, encounter: &Encounter, home: Option<&DataFolder>) -> Result<(), FileError> {
        if let Ok((_, existing)) = Self::open(&self.path)
            && existing.identity.id == self.identity.id
        {
            self.identity.lineage.absorb(&existing.identity.lineage);
        }
        self.write(encounter, Overwrite::Always, home)
    }

    fn write(
        &mut self,
        encounter: &Encounter,
        overwrite: Overwrite,
        home: Option<&DataFolder>,
    ) -> Result<(), FileError> {
        let mut writer = Writer::default();
        let mut next = self.identity.clone();
        let mut text = writer.write(encounter, Some(&next));
        // If the file already holds this text, the save is not counted as a new revision. The text then stays the same,
        // so no earlier version is kept for it either.
        if self.stamp != Some(Stamp::of(text.as_bytes())) {
            next.lineage.count_save(self.run);
            text = writer.write(encounter, Some(&next));
        }
        self.stamp = Some(save_text(&self.path, &text, overwrite, home)?);
        self.identity = next;
        Ok(())
    }
}

/// Reads an encounter that is not going to be saved.
pub fn open(path: &Path) -> Result<(Encounter, Stamp), FileError> {
    disk::load(path, format::read)
}

/// Saves an encounter as a new one, with an id of its own.
pub fn save(
    path: &Path,
    encounter: &Encounter,
    overwrite: Overwrite,
    home: Option<&DataFolder>,
) -> Result<EncounterFile, FileError> {
    let mut file = EncounterFile::at(path, Identity::fresh(), None);
    file.write(encounter, overwrite, home)?;
    Ok(file)
}
