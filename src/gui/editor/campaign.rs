//! Changing a campaign's folder through an [`Editor`].

use super::{Editor, Store};
use crate::campaign::Campaign;
use crate::refusal::Result;
use crate::store::campaign::{CampaignFolder, Unsaved};

pub type CampaignEditor = Editor<CampaignFolder>;

/// The campaign as it was before a change and after it.
pub struct Versions {
    before: Campaign,
    after: Campaign,
}

impl Store for CampaignFolder {
    type Contents = Campaign;
    type Reversal = Versions;
    type Unsaved = Unsaved;

    fn contents(&self) -> &Campaign {
        self.campaign()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Campaign) -> Result<()>) -> Result<()> {
        CampaignFolder::edit(self, edit)
    }

    fn save(&mut self) -> Result<(), Unsaved> {
        CampaignFolder::save(self)
    }

    fn reversal_since(&self, before: &Campaign) -> Versions {
        Versions { before: before.clone(), after: self.campaign().clone() }
    }

    fn reverse(&mut self, versions: &Versions) -> Result<Versions> {
        let before = latest_readable(self);
        self.edit(|campaign| {
            campaign.merge(&versions.after, &versions.before);
            Ok(())
        })?;
        Ok(self.reversal_since(&before))
    }
}

/// Reads the campaign again and returns it. If it cannot be read, this is the version last read, and the next save
/// reports what is wrong.
fn latest_readable(folder: &mut CampaignFolder) -> Campaign {
    let _ = folder.reload();
    folder.campaign().clone()
}

impl CampaignEditor {
    pub fn campaign(&self) -> &Campaign {
        self.store.campaign()
    }

    /// Whether closing the campaign would lose work.
    pub fn is_at_risk(&self) -> bool {
        self.unsaved().is_some_and(|unsaved| unsaved.is_at_risk)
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
        let before = latest_readable(self.store_mut());
        let value = change(&mut self.store)?;
        if before != *self.campaign() {
            self.record(label.into(), self.store.reversal_since(&before));
        }
        self.save();
        Ok(value)
    }
}
