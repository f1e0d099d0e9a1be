//! Changing the roster's file through an [`Editor`].

use super::{Editor, Store};
use crate::encounter::Journal;
use crate::refusal::{Refusal, Result};
use crate::sheet::Scale;
use crate::store::roster::{Entry, Roster, RosterFile, Undo};

pub type RosterEditor = Editor<RosterFile>;

impl Store for RosterFile {
    type Contents = Roster;
    type Reversal = Undo;
    type Unsaved = Refusal;

    fn contents(&self) -> &Roster {
        self.roster()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Roster) -> Result<()>) -> Result<()> {
        RosterFile::edit(self, edit)
    }

    fn save(&mut self) -> Result<()> {
        RosterFile::save(self)
    }

    fn reversal_since(&self, before: &Roster) -> Undo {
        Undo::between(before, self.roster())
    }

    fn reverse(&mut self, undo: &Undo) -> Result<Undo> {
        self.undo(undo)
    }
}

impl RosterEditor {
    /// Takes an entry that the GM is typing into, and returns the id of the entry that now holds it. A ready-made entry
    /// is copied first.
    pub fn edit_entry(&mut self, mut entry: Entry) -> Result<u64> {
        entry.sheet.check(Scale::Unrated)?;
        if entry.is_ready_made() {
            entry.id = self.change(|roster| roster.duplicate(entry.id))?;
        }
        let id = entry.id;
        // The label has the name from before the typing began, so that typing a new name is one step of undo.
        let roster = self.before_typing.as_ref().unwrap_or(self.store.roster());
        let label = roster.entry(id).unwrap_or(&entry).edit_label();
        self.edit(Some(label), |roster| roster.put_draft(entry))?;
        Ok(id)
    }

    /// Makes a change to the roster as it is on disk, as one step of undo. If it cannot be saved, it is not made.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Roster) -> Result<T>) -> Result<T> {
        let (answer, undo) = self.store_mut().change(change)?;
        if !undo.is_empty() {
            self.record(undo.label(), undo);
        }
        self.save();
        Ok(answer)
    }

    /// Makes a change to the roster, and then lets `link` make one edit to the encounter, given the change's result.
    /// Undo takes both back together.
    pub fn change_and_link<T>(
        &mut self,
        journal: &mut Journal,
        change: impl FnOnce(&mut Roster) -> Result<T>,
        link: impl FnOnce(&mut Journal, T) -> Result<()>,
    ) -> Result<()> {
        let answer = self.change(change)?;
        let before = journal.revision();
        link(journal, answer)?;
        if self.has_just_changed()
            && journal.revision() != before
            && let Some(change) = self.undos.last_mut()
        {
            change.linked = Some(before);
        }
        Ok(())
    }
}
