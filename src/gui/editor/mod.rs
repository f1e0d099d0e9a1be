//! The editor for what the window changes outside the open encounter: the roster, and the campaign. It saves what is
//! typed once the typing pauses, tries again if saving fails, and keeps the changes for Undo and Redo.
//!
//! Each change notes the open encounter's revision. While the encounter is at that revision, the change is the latest
//! thing that the GM did, and so the one that Undo takes back.

mod campaign;
mod roster;

use std::time::{Duration, Instant};

pub use self::campaign::CampaignEditor;
pub use self::roster::RosterEditor;
use crate::encounter::{Journal, Order, Revision};
use crate::refusal::Result;

/// What is being typed is saved once the typing pauses for this long.
pub const PAUSE: Duration = Duration::from_millis(700);
/// How soon a save that failed is tried again.
const RETRY: Duration = Duration::from_millis(if cfg!(test) { 50 } else { 2000 });
/// A step of undo can hold two copies of a campaign, so only this many steps are kept.
const MOST_UNDOS: usize = 100;

/// A file or folder that an [`Editor`] changes. Other windows may change it too.
pub trait Store {
    type Contents: Clone + PartialEq;
    /// The data that is needed to reverse one change while leaving any later changes alone.
    type Reversal;
    /// The error of a save that failed.
    type Unsaved;

    /// The contents, including the edits that have not been saved yet.
    fn contents(&self) -> &Self::Contents;
    /// Makes an edit in memory only.
    fn edit(&mut self, edit: impl FnOnce(&mut Self::Contents) -> Result<()>) -> Result<()>;
    /// Saves the edits. If that fails, they stay in memory.
    fn save(&mut self) -> Result<(), Self::Unsaved>;
    /// Works out how to reverse the change that turned `before` into the present contents.
    fn reversal_since(&self, before: &Self::Contents) -> Self::Reversal;
    /// Reverses a change in the contents as they now are on disk, and returns what would make that change again.
    fn reverse(&mut self, reversal: &Self::Reversal) -> Result<Self::Reversal>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// Which of the window's two editors is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edited {
    Campaign,
    Roster,
}

/// Something that the GM should be told about saving.
pub enum SaveNews<'a, Unsaved> {
    HasBegunToFail(&'a Unsaved),
    WorksAgain,
}

/// A change that can be undone or redone.
struct Change<Reversal> {
    label: String,
    reversal: Reversal,
    /// The encounter's revision when the change was made. It is `None` until [`Editor::stamp`] is next called.
    at: Option<Revision>,
    /// If the change came with an edit to the encounter, the revision that reversing that edit leads to.
    linked: Option<Revision>,
}

/// Wraps a [`Store`], and adds undo, redo and automatic saving to it.
pub struct Editor<S: Store> {
    store: S,
    undos: Vec<Change<S::Reversal>>,
    redos: Vec<Change<S::Reversal>>,
    /// While the latest change is still being typed, the contents as they were before it.
    before_typing: Option<S::Contents>,
    /// When to save next, if there is a reason to.
    save_at: Option<Instant>,
    /// Why the latest save failed, if it did.
    unsaved: Option<S::Unsaved>,
    has_reported_failure: bool,
    /// See [`Editor::edition`].
    edition: u64,
}

/// Whether the time `due` has come. If it has not, the window is woken when it does.
pub fn is_due(due: Instant, ctx: &egui::Context) -> bool {
    let left = due.saturating_duration_since(Instant::now());
    if !left.is_zero() {
        ctx.request_repaint_after(left);
    }
    left.is_zero()
}

impl<S: Store> Editor<S> {
    pub fn new(store: S) -> Self {
        Self {
            store,
            undos: Vec::new(),
            redos: Vec::new(),
            before_typing: None,
            save_at: None,
            unsaved: None,
            has_reported_failure: false,
            edition: 0,
        }
    }

    pub fn store(&self) -> &S {
        &self.store
    }

    /// Gives access to the store for work that is not a step of undo, such as reading it again.
    pub fn store_mut(&mut self) -> &mut S {
        self.edition += 1;
        &mut self.store
    }

    /// A number that changes after anything that may have changed the store.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn unsaved(&self) -> Option<&S::Unsaved> {
        self.unsaved.as_ref()
    }

    /// Whether a save is waiting to be made or tried again.
    pub fn is_saving(&self) -> bool {
        self.save_at.is_some()
    }

    /// Makes a change that is saved once the typing pauses. A run of edits with the same label is one step of undo. An
    /// edit with no label is the result of an edit to the open encounter, so it is undone by undoing that edit, and is
    /// not recorded here.
    pub fn edit(&mut self, label: Option<String>, edit: impl FnOnce(&mut S::Contents) -> Result<()>) -> Result<()> {
        let mut before = self.store.contents().clone();
        self.store_mut().edit(edit)?;
        if *self.store.contents() == before {
            return Ok(());
        }
        self.save_at = Some(Instant::now() + PAUSE);
        let before_typing = self.before_typing.take();
        let Some(label) = label else { return Ok(()) };
        if let Some(before_typing) = before_typing
            && self.undos.pop_if(|latest| latest.label == label).is_some()
        {
            before = before_typing;
        }
        if *self.store.contents() != before {
            self.record(label, self.store.reversal_since(&before));
            self.before_typing = Some(before);
        }
        Ok(())
    }

    /// Adds a change that has just been made to those that can be undone.
    fn record(&mut self, label: String, reversal: S::Reversal) -> &mut Change<S::Reversal> {
        self.redos.clear();
        self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS - 1));
        self.undos.push_mut(Change { label, reversal, at: None, linked: None })
    }

    /// Saves the store. After a failure, [`Editor::unsaved`] says why, and the save is tried again soon.
    pub fn save(&mut self) {
        self.unsaved = self.store_mut().save().err();
        self.save_at = if self.unsaved.is_some() { Some(Instant::now() + RETRY) } else { None };
        self.before_typing = None;
    }

    /// Saves the store if a save is due. Returns news if saving has begun to fail, or works again.
    pub fn poll(&mut self, ctx: &egui::Context) -> Option<SaveNews<'_, S::Unsaved>> {
        if self.save_at.is_some_and(|due| is_due(due, ctx)) {
            self.save();
            // If the save failed, another frame is needed to schedule the next try.
            ctx.request_repaint();
        }
        if self.has_reported_failure == self.unsaved.is_some() {
            return None;
        }
        self.has_reported_failure = self.unsaved.is_some();
        Some(self.unsaved.as_ref().map_or(SaveNews::WorksAgain, SaveNews::HasBegunToFail))
    }

    /// Notes the encounter's revision on the changes that have none yet.
    pub fn stamp(&mut self, at: Revision) {
        for change in self.undos.iter_mut().chain(&mut self.redos) {
            change.at.get_or_insert(at);
        }
    }

    /// Whether the latest change has yet to be stamped, and so was made by the request under way.
    pub fn has_just_changed(&self) -> bool {
        self.undos.last().is_some_and(|change| change.at.is_none())
    }

    /// The label of the change that Undo or Redo would reverse, and the encounter's revision when it was made.
    pub fn next(&self, direction: Direction) -> Option<(String, Revision)> {
        let change = if direction == Direction::Undo { self.undos.last() } else { self.redos.last() }?;
        Some((change.label.clone(), change.at?))
    }

    /// Undoes or redoes a change. If the change came with an edit to the encounter, and the encounter is still as that
    /// edit left it, the edit is undone or redone too.
    pub fn step(&mut self, direction: Direction, journal: &mut Journal) -> Result<()> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undos, &mut self.redos),
            Direction::Redo => (&mut self.redos, &mut self.undos),
        };
        let Some(change) = from.pop() else { return Ok(()) };
        let revision = journal.revision();
        let (order, is_linked_edit_next) = match direction {
            Direction::Undo => (Order::Undo, change.at == Some(revision)),
            Direction::Redo => (Order::Redo, change.linked == journal.revision_after_redo()),
        };
        let reversal = match self.store.reverse(&change.reversal) {
            Ok(reversal) => reversal,
            Err(refusal) => {
                // A change that can never be reversed is dropped, so that it does not block the earlier ones. One that
                // fails only because nothing can be saved stays, to be tried again.
                if self.unsaved.is_some() {
                    from.push(change);
                }
                return Err(refusal);
            }
        };
        let mut linked = None;
        if change.linked.is_some() && is_linked_edit_next {
            journal.apply(order)?;
            linked = Some(revision);
        }
        to.push(Change { label: change.label, reversal, at: None, linked });
        self.save();
        Ok(())
    }

    /// Clears undo and redo. This is for when the contents have been replaced by another version, to which the changes
    /// so far do not apply.
    pub fn forget_undo(&mut self) {
        self.undos.clear();
        self.redos.clear();
    }
}
