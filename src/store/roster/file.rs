//! The roster's file in the data folder, which several windows may share.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use super::{Roster, Undo};
use crate::refusal::{Refusal, Result};
use crate::store::save::{Update, load_or_default};
use crate::store::{Cause, DataFolder, FileError, disk, os, versions};

const FILE: &str = "roster.ron";

/// Holds the roster as it was last read, with any edits that have not been saved yet.
#[derive(Debug, Default)]
pub struct RosterFile {
    home: Option<DataFolder>,
    roster: Roster,
    /// While there are unsaved edits, the roster as it was without them.
    unedited: Option<Roster>,
}

impl RosterFile {
    /// Opens the roster, and never fails. If the file is missing or does not open, the roster has only the ready-made
    /// entries, which come with Riposte.
    pub fn open(home: Option<DataFolder>) -> Self {
        let mut file = Self { home, ..Self::default() };
        file.reload();
        file
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Why the file did not open. Until it does open, every change is refused.
    pub fn error(&self) -> Option<&Refusal> {
        self.roster.unopened.as_ref()
    }

    pub fn path(&self) -> Result<PathBuf> {
        let path = self.home.as_ref().map(|home| home.join(FILE));
        path.ok_or_else(|| refusal!("there is no data folder for the roster; set RIPOSTE_HOME"))
    }

    /// Reads the file again, to see what another window has done.
    pub fn reload(&mut self) {
        if let Ok(path) = self.path() {
            self.accept_contents(load_or_default(&path, Roster::read_stored).map(|(roster, _)| roster));
        }
    }

    /// Replaces the roster with what was read from the file. Unsaved edits are applied again on top of it.
    fn accept_contents(&mut self, contents: Result<Roster, FileError>) {
        let stored = match contents {
            Ok(stored) => stored,
            Err(error) => {
                self.roster.unopened = Some(error.into());
                return;
            }
        };
        let edited = std::mem::replace(&mut self.roster, stored);
        if let Some(unedited) = self.unedited.take() {
            self.unedited = Some(self.roster.clone());
            self.roster.apply_drafts(&unedited, &edited);
        }
    }

    fn require_opened(&self) -> Result<()> {
        match self.error() {
            Some(error) => refuse!("the roster did not open, so it is left as it is. {error}"),
            None => Ok(()),
        }
    }

    /// Edits entries, in memory only, until the roster is next saved.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Roster) -> Result<()>) -> Result<()> {
        self.require_opened()?;
        let mut edited = self.roster.clone();
        edit(&mut edited)?;
        let before = std::mem::replace(&mut self.roster, edited);
        self.unedited.get_or_insert(before);
        Ok(())
    }

    /// Saves the edits, if there are any. Edits that cannot be saved stay here for the next try.
    pub fn save(&mut self) -> Result<()> {
        if self.unedited.is_some() {
            self.change(|_| Ok(()))?;
        }
        Ok(())
    }

    /// Reads the file again, makes the change to what it read, and saves the result along with any edits. Either all of
    /// the change is made or none.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Roster) -> Result<T>) -> Result<(T, Undo)> {
        let path = self.path()?;
        let (update, contents) = Update::begin(&path, Roster::read_stored)?;
        self.accept_contents(contents);
        self.require_opened()?;
        let mut roster = self.roster.clone();
        let value = change(&mut roster)?;
        let undo = Undo::between(&self.roster, &roster);
        if roster != *self.unedited.as_ref().unwrap_or(&self.roster) {
            update.save(&roster.write(), self.home.as_ref())?;
        }
        self.roster = roster;
        self.unedited = None;
        Ok((value, undo))
    }

    /// Undoes a change, and returns the `Undo` that would redo it.
    pub fn undo(&mut self, undo: &Undo) -> Result<Undo> {
        self.change(|roster| undo.apply(roster)).map(|((), redo)| redo)
    }

    /// Recovers from a damaged file by renaming it, and going back to the latest earlier version that opens, or to an
    /// empty roster. Returns the damaged file's new path.
    pub fn set_aside(&mut self) -> Result<PathBuf> {
        let path = self.path()?;
        let (update, contents) = Update::begin(&path, Roster::read_stored)?;
        let is_damaged = contents.as_ref().is_err_and(|error| error.cause.is_bad_content());
        self.accept_contents(contents);
        require!(is_damaged, "only a damaged roster can be set aside");
        let mut earlier_versions = self.home.iter().flat_map(|home| versions::list(home, &path));
        let earlier =
            earlier_versions.find_map(|old| disk::load(&old.copy, Roster::read_stored).ok()).map(|(roster, _)| roster);
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let aside = path.with_file_name(format!("roster-damaged-{now}.ron"));
        os::rename(&path, &aside).map_err(|error| Cause::Write(error).of(&path))?;
        let roster = earlier.unwrap_or_default();
        update.save(&roster.write(), None)?;
        self.accept_contents(Ok(roster));
        Ok(aside)
    }
}
