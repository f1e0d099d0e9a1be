//! Undo and redo for what the window changes outside the open encounter: the roster and the campaign.
//!
//! Each change notes the open encounter's revision. While the encounter is at that revision, the change is the latest
//! thing that the GM did, and so the one that Undo takes back.

use std::time::{Duration, Instant};

use crate::encounter::Revision;
use crate::refusal::Result;

/// What is being typed is saved once the typing pauses for this long.
pub const PAUSE: Duration = Duration::from_millis(700);

/// Whether the time `due` has come. If it has not, the window is woken when it does.
pub fn is_due(due: Instant, ctx: &egui::Context) -> bool {
    let left = due.saturating_duration_since(Instant::now());
    if !left.is_zero() {
        ctx.request_repaint_after(left);
    }
    left.is_zero()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Undo,
    Redo,
}

/// A change that can be undone or redone. `T` is whatever is needed to reverse it.
pub struct Change<T> {
    pub label: String,
    pub reversal: T,
    /// The encounter's revision, which is `None` until [`ChangeLog::stamp`] is next called.
    pub at: Option<Revision>,
}

pub struct ChangeLog<T> {
    undos: Vec<Change<T>>,
    redos: Vec<Change<T>>,
}

impl<T> Default for ChangeLog<T> {
    fn default() -> Self {
        Self { undos: Vec::new(), redos: Vec::new() }
    }
}

impl<T> ChangeLog<T> {
    pub fn record(&mut self, change: Change<T>) {
        self.undos.push(change);
        self.redos.clear();
    }

    /// Forgets all but the latest `count` changes.
    pub fn keep_latest(&mut self, count: usize) {
        self.undos.drain(..self.undos.len().saturating_sub(count));
    }

    /// How many changes there are to undo.
    pub fn count(&self) -> usize {
        self.undos.len()
    }

    /// Takes out the latest change if it has this label, so that a further edit can be joined to it.
    pub fn reopen(&mut self, label: &str) -> Option<T> {
        self.undos.pop_if(|last| last.label == label).map(|last| last.reversal)
    }

    /// Notes the encounter's revision on the changes that have none yet.
    pub fn stamp(&mut self, at: Revision) {
        for change in self.undos.iter_mut().chain(&mut self.redos) {
            change.at.get_or_insert(at);
        }
    }

    /// The change that Undo or Redo would reverse.
    pub fn next(&self, direction: Direction) -> Option<&Change<T>> {
        if direction == Direction::Undo { self.undos.last() } else { self.redos.last() }
    }

    /// The label of the change that Undo or Redo would reverse, and the revision at which it was made.
    pub fn label(&self, direction: Direction) -> Option<(String, Revision)> {
        self.next(direction).and_then(|change| Some((change.label.clone(), change.at?)))
    }

    /// Undoes or redoes the next change. `reverse` carries that out, and returns the change that would reverse it in
    /// turn.
    pub fn step(&mut self, direction: Direction, reverse: impl FnOnce(Change<T>) -> Result<Change<T>>) -> Result<()> {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.undos, &mut self.redos),
            Direction::Redo => (&mut self.redos, &mut self.undos),
        };
        if let Some(change) = from.pop() {
            to.push(reverse(change)?);
        }
        Ok(())
    }
}
