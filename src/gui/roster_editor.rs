//! This window's changes to the roster, with their undo and redo.
//!
//! Each change notes the open encounter's revision. While the encounter is at that revision, the change is the
//! latest thing that the GM did, and so the one that Undo takes back.

use std::time::{Duration, Instant};

use crate::encounter::{Journal, Order, Revision};
use crate::refusal::Result;
use crate::sheet::Scale;
use crate::store::DataFolder;
use crate::store::roster::{Entry, Roster, RosterFile, Undo};

/// An entry that is being typed in is saved once the typing pauses for this long.
pub const PAUSE: Duration = Duration::from_millis(700);

/// An edit that is not saved yet.
struct Draft {
    /// The entry as it was shown when the edit began.
    before: Entry,
    after: Entry,
    typed: Instant,
    at: Revision,
}

/// A change that can be undone, or redone.
struct Done {
    label: String,
    undo: Undo,
    at: Revision,
    /// If the change also linked the encounter's sheets to their entries, the revision that undoing or redoing the link
    /// leads to.
    linked: Option<Revision>,
}

pub struct RosterEditor {
    pub file: RosterFile,
    draft: Option<Draft>,
    undos: Vec<Done>,
    redos: Vec<Done>,
}

impl RosterEditor {
    pub fn open(home: Option<DataFolder>) -> Self {
        Self { file: RosterFile::open(home), draft: None, undos: Vec::new(), redos: Vec::new() }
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
            (draft.after, draft.typed, draft.at) = (after, Instant::now(), at);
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
        match self.draft.as_ref().map(|draft| PAUSE.saturating_sub(draft.typed.elapsed())) {
            Some(Duration::ZERO) => return self.save_draft(),
            Some(left) => ctx.request_repaint_after(left),
            None => {}
        }
        Ok(())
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
        let ((answer, undo), before) = (self.file.change(change)?, journal.revision());
        let linked = link(journal, answer);
        self.record(undo, journal.revision(), Some(before).filter(|&before| before != journal.revision()));
        linked
    }

    fn record(&mut self, undo: Undo, at: Revision, linked: Option<Revision>) {
        if !undo.is_empty() {
            self.undos.push(Done { label: undo.label(), undo, at, linked });
            self.redos.clear();
        }
    }

    /// How many changes there are to undo.
    pub fn changes(&self) -> usize {
        self.undos.len() + usize::from(self.draft.is_some())
    }

    /// The name of the latest change, and the encounter's revision when it was made.
    pub fn undoable(&self) -> Option<(String, Revision)> {
        let draft = self.draft.as_ref().filter(|draft| draft.before != draft.after);
        let draft = draft.map(|draft| (draft.after.edit_label(), draft.at));
        draft.or_else(|| self.undos.last().map(|done| (done.label.clone(), done.at)))
    }

    pub fn redoable(&self) -> Option<(String, Revision)> {
        self.redos.last().filter(|_| self.draft.is_none()).map(|done| (done.label.clone(), done.at))
    }

    pub fn undo(&mut self, journal: &mut Journal) -> Result<()> {
        self.save_draft()?;
        let done = self.undos.pop().ok_or_else(|| refusal!("there is no change to the roster to undo"))?;
        let unlinks = done.linked.is_some() && journal.revision() == done.at;
        let redo = self.reverse(done, journal, unlinks.then_some(Order::Undo))?;
        self.redos.push(redo);
        Ok(())
    }

    pub fn redo(&mut self, journal: &mut Journal) -> Result<()> {
        let done = self.redos.pop().ok_or_else(|| refusal!("there is no change to the roster to redo"))?;
        let relinks = done.linked.is_some() && journal.revision_after_redo() == done.linked;
        let undo = self.reverse(done, journal, relinks.then_some(Order::Redo))?;
        self.undos.push(undo);
        Ok(())
    }

    fn reverse(&mut self, done: Done, journal: &mut Journal, order: Option<Order>) -> Result<Done> {
        let (undo, before) = (self.file.undo(&done.undo)?, journal.revision());
        let linked = order.map(|order| journal.apply(order)).transpose()?.map(|_| before);
        Ok(Done { label: done.label, undo, at: journal.revision(), linked })
    }
}
