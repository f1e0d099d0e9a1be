//! The open campaign, with this window's changes to it, their saving, and their undo and redo.

use std::time::{Duration, Instant};

use super::change_log::{Change, ChangeLog, Direction, PAUSE, is_due};
use crate::campaign::Campaign;
use crate::encounter::Revision;
use crate::refusal::Result;
use crate::store::campaign::{CampaignFolder, Unsaved};

/// Each step of undo holds two copies of the campaign, so only this many are kept.
const MOST_UNDOS: usize = 100;
/// How soon a save that failed is tried again.
const RETRY: Duration = Duration::from_millis(if cfg!(test) { 50 } else { 2000 });

/// The campaign on each side of a change.
struct Versions {
    before: Campaign,
    after: Campaign,
}

pub struct CampaignEditor {
    folder: CampaignFolder,
    log: ChangeLog<Versions>,
    /// Whether the latest change is still being typed, so that more typing with the same label joins it.
    is_typing: bool,
    /// When to save next, if there is a reason to.
    save_at: Option<Instant>,
    /// Why the latest save failed, if it did.
    unsaved: Option<Unsaved>,
    edition: u64,
}

impl CampaignEditor {
    pub fn new(folder: CampaignFolder) -> Self {
        Self { folder, log: ChangeLog::default(), is_typing: false, save_at: None, unsaved: None, edition: 0 }
    }

    pub fn campaign(&self) -> &Campaign {
        self.folder.campaign()
    }

    pub fn folder(&self) -> &CampaignFolder {
        &self.folder
    }

    /// Gives access to the folder for work that is not a step of undo, such as reading an encounter.
    pub fn folder_mut(&mut self) -> &mut CampaignFolder {
        self.edition += 1;
        &mut self.folder
    }

    /// A number that changes after anything that may have changed the campaign or its encounters.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn unsaved(&self) -> Option<&Unsaved> {
        self.unsaved.as_ref()
    }

    pub fn is_saving(&self) -> bool {
        self.save_at.is_some()
    }

    /// Whether closing the campaign would lose work.
    pub fn is_at_risk(&self) -> bool {
        self.unsaved.as_ref().is_some_and(|unsaved| unsaved.is_at_risk)
    }

    /// Makes a change that is saved once the typing pauses. A run of edits with the same label is one step of undo. An
    /// edit with no label follows from the open encounter, and is undone there.
    pub fn edit(&mut self, label: Option<String>, edit: impl FnOnce(&mut Campaign) -> Result<()>) -> Result<()> {
        let before = self.campaign().clone();
        self.folder_mut().edit(edit)?;
        if *self.campaign() == before {
            return Ok(());
        }
        self.save_at = Some(Instant::now() + PAUSE);
        let earlier = label.as_ref().filter(|_| self.is_typing).and_then(|label| self.log.reopen(label));
        self.is_typing = label.is_some();
        if let Some(label) = label {
            self.record(label, earlier.map_or(before, |earlier| earlier.before));
        }
        Ok(())
    }

    /// Makes a change to the campaign as it is on disk, as one step of undo, and saves it.
    pub fn change<T>(&mut self, label: &str, change: impl FnOnce(&mut Campaign) -> Result<T>) -> Result<T> {
        self.change_folder(label, |folder| folder.edit(change))
    }

    /// Works like `change`, for a change that also writes an encounter's file.
    pub fn change_folder<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut CampaignFolder) -> Result<T>,
    ) -> Result<T> {
        // If the campaign cannot be read, the change is made to the version last read, and saving reports what is
        // wrong.
        let _ = self.folder_mut().reload();
        let before = self.campaign().clone();
        let value = change(&mut self.folder)?;
        self.record(label.into(), before);
        self.save();
        Ok(value)
    }

    fn record(&mut self, label: String, before: Campaign) {
        if before != *self.campaign() {
            self.log.keep_latest(MOST_UNDOS);
            self.log.record(Change { label, reversal: Versions { before, after: self.campaign().clone() }, at: None });
        }
    }

    /// Saves the campaign. A failure loses nothing: [`CampaignEditor::unsaved`] says why, and it is tried again soon.
    pub fn save(&mut self) {
        self.unsaved = self.folder_mut().save().err();
        self.save_at = self.unsaved.is_some().then(|| Instant::now() + RETRY);
        self.is_typing = false;
    }

    /// Saves the campaign if a save is due.
    pub fn poll(&mut self, ctx: &egui::Context) {
        if self.save_at.is_some_and(|due| is_due(due, ctx)) {
            self.save();
            // A save that has failed is due again later.
            ctx.request_repaint();
        }
    }

    /// Notes the encounter's revision on the changes that have none yet.
    pub fn stamp(&mut self, at: Revision) {
        self.log.stamp(at);
    }

    /// Whether the latest change has yet to be stamped, and so was made by the request under way.
    pub fn has_just_changed(&self) -> bool {
        self.log.next(Direction::Undo).is_some_and(|change| change.at.is_none())
    }

    pub fn undoable(&self) -> Option<(String, Revision)> {
        self.log.label(Direction::Undo)
    }

    pub fn redoable(&self) -> Option<(String, Revision)> {
        self.log.label(Direction::Redo)
    }

    /// Undoes or redoes a change, in the campaign as it now is on disk.
    pub fn step(&mut self, direction: Direction) -> Result<()> {
        let _ = self.folder_mut().reload();
        self.log.step(direction, |Change { label, reversal, .. }| {
            let before = self.folder.campaign().clone();
            self.folder.edit(|campaign| {
                campaign.merge(&reversal.after, &reversal.before);
                Ok(())
            })?;
            Ok(Change { label, reversal: Versions { before, after: self.folder.campaign().clone() }, at: None })
        })?;
        self.save();
        Ok(())
    }

    /// Clears undo and redo. This is for when the campaign has been replaced by another version, to which the changes
    /// so far do not apply.
    pub fn forget_undo(&mut self) {
        self.log = ChangeLog::default();
    }
}
