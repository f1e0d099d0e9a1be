//! This window's changes to the roster, with their undo and redo.

use std::time::Instant;

use super::change_log::{Change, ChangeLog, Direction, PAUSE, is_due};
use crate::encounter::{Journal, Order, Revision};
use crate::refusal::Result;
use crate::sheet::Scale;
use crate::store::DataFolder;
use crate::store::roster::{Entry, Roster, RosterFile, Undo};

/// An edit that is not saved yet.
struct Draft {
    /// The entry as it was shown when the edit began.
    before: Entry,
    after: Entry,
    typed: Instant,
    at: Revision,
}

/// What it takes to reverse a change.
struct Reversal {
    undo: Undo,
    /// If the change also linked the encounter's sheets to their entries, the revision that undoing or redoing the link
    /// leads to.
    linked: Option<Revision>,
}

pub struct RosterEditor {
    pub file: RosterFile,
    draft: Option<Draft>,
    log: ChangeLog<Reversal>,
}

impl RosterEditor {
    pub fn open(home: Option<DataFolder>) -> Self {
        Self { file: RosterFile::open(home), draft: None, log: ChangeLog::default() }
    }

    /// An entry, with whatever is being typed into it.
    pub fn entry(&self, id: u64) -> Option<&Entry> {
        let draft = self.draft.as_ref().map(|draft| &draft.after).filter(|draft| draft.id == id);
        draft.or_else(|| self.file.roster().entry(id))
    }

    /// Takes an edited copy of what [`RosterEditor::entry`] returned, and returns the id of the entry that now holds
    /// it. A ready-made entry is copied first.
    pub fn edit(&mut self, mut after: Entry, at: Revision) -> Result<u64> {
        after.sheet.check(Scale::Unrated)?;
        if let Some(draft) = self.draft.as_mut().filter(|draft| draft.after.id == after.id) {
            draft.after = after;
            draft.typed = Instant::now();
            draft.at = at;
            return Ok(draft.after.id);
        }
        let before = self.entry(after.id).cloned().ok_or_else(|| refusal!("that entry is no longer in the roster"))?;
        self.save_draft()?;
        if after.is_ready_made() {
            after.id = self.change(at, |roster| roster.duplicate(after.id))?;
        }
        Ok(self.draft.insert(Draft { before, after, typed: Instant::now(), at }).after.id)
    }

    /// Saves a draft whose typing has paused.
    pub fn poll(&mut self, ctx: &egui::Context) -> Result<()> {
        if self.draft.as_ref().is_some_and(|draft| is_due(draft.typed + PAUSE, ctx)) {
            self.save_draft()
        } else {
            Ok(())
        }
    }

    pub fn save_draft(&mut self) -> Result<()> {
        let Some(Draft { before, after, at, .. }) = self.draft.take() else { return Ok(()) };
        self.change(at, |roster| roster.apply_edit(after.id, &before, &after)).map(drop)
    }

    pub fn change<T>(&mut self, at: Revision, change: impl FnOnce(&mut Roster) -> Result<T>) -> Result<T> {
        self.save_draft()?;
        let (answer, undo) = self.file.change(change)?;
        self.record(undo, at, None);
        Ok(answer)
    }

    /// Makes a change, and then lets `link` make one edit to the encounter. Undo takes both back together.
    pub fn change_and_link<T>(
        &mut self,
        journal: &mut Journal,
        change: impl FnOnce(&mut Roster) -> Result<T>,
        link: impl FnOnce(&mut Journal, T) -> Result<()>,
    ) -> Result<()> {
        self.save_draft()?;
        let (answer, undo) = self.file.change(change)?;
        let before = journal.revision();
        let linked = link(journal, answer);
        self.record(undo, journal.revision(), Some(before).filter(|&before| before != journal.revision()));
        linked
    }

    fn record(&mut self, undo: Undo, at: Revision, linked: Option<Revision>) {
        if !undo.is_empty() {
            self.log.record(Change { label: undo.label(), reversal: Reversal { undo, linked }, at: Some(at) });
        }
    }

    /// How many changes there are to undo.
    pub fn changes(&self) -> usize {
        self.log.count() + usize::from(self.draft.is_some())
    }

    /// The name of the latest change, and the encounter's revision when it was made.
    pub fn undoable(&self) -> Option<(String, Revision)> {
        let draft = self.draft.as_ref().filter(|draft| draft.before != draft.after);
        let draft = draft.map(|draft| (draft.after.edit_label(), draft.at));
        draft.or_else(|| self.log.label(Direction::Undo))
    }

    pub fn redoable(&self) -> Option<(String, Revision)> {
        self.log.label(Direction::Redo).filter(|_| self.draft.is_none())
    }

    /// Undoes or redoes a change. If it also linked the encounter's sheets, and the encounter is still as that left
    /// it, the link is undone or redone too.
    pub fn step(&mut self, direction: Direction, journal: &mut Journal) -> Result<()> {
        self.save_draft()?;
        self.log.step(direction, |Change { label, reversal: Reversal { undo, linked }, at }| {
            let before = journal.revision();
            let (order, is_next) = match direction {
                Direction::Undo => (Order::Undo, Some(before) == at),
                Direction::Redo => (Order::Redo, journal.revision_after_redo() == linked),
            };
            let undo = self.file.undo(&undo)?;
            let linked = linked.filter(|_| is_next).map(|_| journal.apply(order).map(|_| before)).transpose()?;
            Ok(Change { label, reversal: Reversal { undo, linked }, at: Some(journal.revision()) })
        })
    }
}
