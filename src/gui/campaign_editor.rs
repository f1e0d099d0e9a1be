//! The open campaign, with this window's changes to it and their undo and redo.
//!
//! As with the roster, each change notes the open encounter's revision, and is what Undo takes back while the
//! encounter is at that revision.

use std::time::{Duration, Instant};

use super::roster_editor::PAUSE;
use crate::campaign::Campaign;
use crate::encounter::Revision;
use crate::refusal::Result;
use crate::store::campaign::CampaignFolder;

const MOST_UNDOS: usize = 100;

struct Change {
    /// `None` for one that follows from the open encounter, and is undone there.
    label: Option<String>,
    before: Campaign,
    after: Campaign,
    at: Option<Revision>,
}

pub struct CampaignEditor {
    folder: CampaignFolder,
    /// What is being typed, and when it last was.
    draft: Option<(Change, Instant)>,
    undos: Vec<Change>,
    redos: Vec<Change>,
    edition: u64,
}

impl CampaignEditor {
    pub fn new(folder: CampaignFolder) -> Self {
        Self { folder, draft: None, undos: Vec::new(), redos: Vec::new(), edition: 0 }
    }

    /// With whatever is being typed.
    pub fn campaign(&self) -> &Campaign {
        self.draft.as_ref().map_or(self.folder.campaign(), |(draft, _)| &draft.after)
    }

    pub fn folder(&self) -> &CampaignFolder {
        &self.folder
    }

    /// For reading and writing encounters. A draft is saved first.
    pub fn folder_mut(&mut self) -> Result<&mut CampaignFolder> {
        self.edition += 1;
        self.save_draft().map(|()| &mut self.folder)
    }

    /// It differs after anything that may have changed the campaign or its encounters.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// Makes a change that is saved once the typing pauses. Those with one label are one step of undo.
    pub fn edit(&mut self, label: Option<String>, edit: impl FnOnce(&mut Campaign) -> Result<()>) -> Result<()> {
        if self.draft.as_ref().is_some_and(|(draft, _)| draft.label != label) {
            self.save_draft()?;
        }
        let mut after = self.campaign().clone();
        edit(&mut after)?;
        after.check()?;
        if after != *self.campaign() {
            let before = self.draft.take().map_or_else(|| self.folder.campaign().clone(), |(draft, _)| draft.before);
            self.draft = Some((Change { label, before, after, at: None }, Instant::now()));
            self.edition += 1;
        }
        Ok(())
    }

    pub fn poll(&mut self, ctx: &egui::Context) -> Result<()> {
        match self.draft.as_ref().map(|(_, typed)| PAUSE.saturating_sub(typed.elapsed())) {
            Some(Duration::ZERO) => return self.save_draft(),
            Some(left) => ctx.request_repaint_after(left),
            None => {}
        }
        Ok(())
    }

    pub fn save_draft(&mut self) -> Result<()> {
        let Some((draft, _)) = self.draft.take() else { return Ok(()) };
        let ((), saved) = self.apply(draft.label, |campaign| campaign.merge(&draft.before, &draft.after))?;
        self.record(Change { at: draft.at, ..saved });
        Ok(())
    }

    /// Makes a change to the campaign as it is on disk, and saves it.
    pub fn change<T>(&mut self, label: &str, change: impl FnOnce(&mut Campaign) -> Result<T>) -> Result<T> {
        self.save_draft()?;
        let (value, change) = self.apply(Some(label.into()), change)?;
        self.record(change);
        Ok(value)
    }

    fn apply<T>(
        &mut self,
        label: Option<String>,
        change: impl FnOnce(&mut Campaign) -> Result<T>,
    ) -> Result<(T, Change)> {
        self.edition += 1;
        let (value, before) = self.folder.change(change)?;
        Ok((value, Change { label, before, after: self.folder.campaign().clone(), at: None }))
    }

    fn record(&mut self, change: Change) {
        if change.label.is_some() && change.before != change.after {
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
            self.undos.push(change);
            self.redos.clear();
        }
    }

    /// Notes the encounter's revision on the changes that have none yet.
    pub fn stamp(&mut self, at: Revision) {
        let draft = self.draft.iter_mut().map(|(draft, _)| draft);
        draft.chain(&mut self.undos).chain(&mut self.redos).for_each(|change| _ = change.at.get_or_insert(at));
    }

    /// Whether the latest change has yet to be stamped, and so was made by the request under way.
    pub fn has_just_changed(&self) -> bool {
        self.undos.last().is_some_and(|change| change.at.is_none())
    }

    pub fn undoable(&self) -> Option<(String, Revision)> {
        let named = |change: &Change| change.label.clone().zip(change.at);
        self.draft.as_ref().and_then(|(draft, _)| named(draft)).or_else(|| named(self.undos.last()?))
    }

    pub fn redoable(&self) -> Option<(String, Revision)> {
        self.redos.last().filter(|_| self.draft.is_none()).and_then(|change| change.label.clone().zip(change.at))
    }

    pub fn undo_or_redo(&mut self, is_undo: bool) -> Result<()> {
        self.save_draft()?;
        let Some(done) = (if is_undo { &mut self.undos } else { &mut self.redos }).pop() else { return Ok(()) };
        let ((), reverse) = self.apply(done.label, |campaign| campaign.merge(&done.after, &done.before))?;
        (if is_undo { &mut self.redos } else { &mut self.undos }).push(reverse);
        Ok(())
    }
}
