//! The roster's file in the data folder, which several windows may share.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use super::{Entry, Party, Roster};
use crate::refusal::Result;
use crate::store::disk::{self, Over};
use crate::store::{Cause, FileError, Home, versions};

const FILE: &str = "roster.ron";

/// Holds the roster as it was last read, and saves each change at once.
#[derive(Debug, Default)]
pub struct Keeper {
    home: Option<Home>,
    roster: Roster,
    trouble: Option<FileError>,
}

impl Keeper {
    /// Never fails: with no file, or one in [`Keeper::trouble`], there are still the ready-made entries.
    pub fn open(home: Option<Home>) -> Self {
        let mut keeper = Self { home, ..Self::default() };
        keeper.reload();
        keeper
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Why the file could not be opened. While there is trouble, every change is refused.
    pub fn trouble(&self) -> Option<&FileError> {
        self.trouble.as_ref()
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.home.as_ref().map(|home| home.join(FILE))
    }

    /// Reads the file again, to see what another window has done.
    pub fn reload(&mut self) {
        self.load();
    }

    /// What a write may replace, or `None` if the file is in trouble.
    fn load(&mut self) -> Option<Over> {
        let loaded = match disk::load(&self.path()?, Roster::read_kept) {
            Ok((roster, stamp)) => Ok((roster, Over::Only(stamp))),
            Err(FileError { cause: Cause::Read(error), .. }) if error.kind() == ErrorKind::NotFound => {
                Ok((Roster::default(), Over::Nothing))
            }
            Err(trouble) => Err(trouble),
        };
        self.trouble = None;
        let (roster, over) = loaded.map_err(|trouble| self.trouble = Some(trouble)).ok()?;
        self.roster = roster;
        Some(over)
    }

    /// Reads the file again, makes the change to that, and saves it: all of the change, or none.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Roster) -> Result<T>) -> Result<(T, Undo)> {
        let home =
            self.home.clone().ok_or_else(|| refusal!("there is no data folder for the roster; set RIPOSTE_HOME"))?;
        let path = home.join(FILE);
        let _turn = take_turn(&home).map_err(|error| refusal!("{}", Cause::Write(error).of(&path)))?;
        let Some(over) = self.load() else {
            let trouble = self.trouble.as_ref().map(FileError::to_string).unwrap_or_default();
            refuse!("the roster did not open, so it is left as it is. {trouble}");
        };
        let mut roster = self.roster.clone();
        let value = change(&mut roster)?;
        let undo = Undo::between(&self.roster, &roster);
        if roster != self.roster {
            let text = roster.write();
            versions::keep(&home, &path, text.as_bytes());
            disk::write(&path, text.as_bytes(), over).map_err(|error| refusal!("{error}"))?;
            self.roster = roster;
        }
        Ok((value, undo))
    }

    /// Takes a change back, and gives what would redo it.
    pub fn undo(&mut self, undo: &Undo) -> Result<Undo> {
        self.change(|roster| undo.apply(roster)).map(|((), redo)| redo)
    }

    /// The way out of a damaged file: renames it, and goes back to the latest earlier version that opens, or to an
    /// empty roster. Gives the damaged file's new path.
    pub fn set_aside(&mut self) -> Result<PathBuf> {
        self.reload();
        let (Some(home), Some(FileError { path, cause: Cause::Damaged { .. } })) = (&self.home, &self.trouble) else {
            refuse!("only a damaged roster can be set aside");
        };
        let earlier =
            versions::list(home, path).into_iter().find_map(|old| disk::load(&old.copy, Roster::read_kept).ok());
        let aside = home.join(&format!("roster-damaged-{}.ron", UNIX_EPOCH.elapsed().unwrap_or_default().as_micros()));
        std::fs::rename(path, &aside).map_err(|error| refusal!("{}", Cause::Write(error).of(path)))?;
        self.change(|roster| {
            *roster = earlier.map(|(earlier, _)| earlier).unwrap_or_default();
            Ok(aside)
        })
        .map(|(aside, _)| aside)
    }
}

/// Keeps other windows from reading and writing in between, until it is dropped.
fn take_turn(home: &Home) -> std::io::Result<std::fs::File> {
    std::fs::create_dir_all(home.join(""))?;
    let file = std::fs::File::options().create(true).append(true).open(home.join("roster.lock"))?;
    // Where a file system has no locks, the check before the write still refuses a clash.
    let _ = file.lock();
    Ok(file)
}

/// What one change touched, as it was before. Taking it back leaves later changes to the rest alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undo {
    /// By id; `None` for one that was not there.
    entries: Vec<(u64, Option<Entry>)>,
    parties: Vec<(String, Option<Party>)>,
}

/// The old value, if any, under each key whose value differs.
fn differing<T: Clone + PartialEq, K: Eq + std::hash::Hash>(
    old: &[T],
    new: &[T],
    key: fn(&T) -> K,
) -> Vec<(K, Option<T>)> {
    let mut new: HashMap<K, &T> = new.iter().map(|one| (key(one), one)).collect();
    let mut touched: Vec<_> =
        old.iter().filter(|one| new.remove(&key(one)) != Some(one)).map(|one| (key(one), Some(one.clone()))).collect();
    touched.extend(new.into_keys().map(|key| (key, None)));
    touched
}

impl Undo {
    fn between(old: &Roster, new: &Roster) -> Self {
        Self {
            entries: differing(&old.own, &new.own, |entry| entry.id),
            parties: differing(&old.parties, &new.parties, |party| party.name.clone()),
        }
    }

    /// The change changed nothing.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.parties.is_empty()
    }

    fn apply(&self, roster: &mut Roster) -> Result<()> {
        for (id, old) in &self.entries {
            match (old, roster.place(*id).is_ok()) {
                // As an edit, so that the edition goes on rising.
                (Some(old), true) => drop(roster.update(*id, |entry| entry.clone_from(old))?),
                (Some(old), false) => roster.own.push(old.clone()),
                (None, true) => drop(roster.remove(*id)?),
                (None, false) => {}
            }
        }
        roster.parties.retain(|party| !self.parties.iter().any(|(name, old)| old.is_none() && *name == party.name));
        for party in self.parties.iter().filter_map(|(_, old)| old.as_ref()) {
            let members: Vec<u64> = roster.members(party).map(|entry| entry.id).collect();
            roster.set_party(&party.name, &members)?;
        }
        Ok(())
    }
}
