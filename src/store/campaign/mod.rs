//! A campaign's folder, which several windows may share, and which a sync tool may change at any time.
//!
//! An encounter's file is always written before the campaign's file, and the campaign's file is written whole. So after
//! a crash the campaign is at worst behind its encounters, and catches up when it next reads them. An encounter file
//! that is older than the revision the campaign last saw is recognised by its lineage, and is ignored.

mod conflicts;
mod encounters;
mod file_cache;
mod founding;
mod survey;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use conflicts::{OtherCampaign, SET_ASIDE};
pub use encounters::{LooseFile, Membership};
pub use founding::{found, usual_rules};
pub use survey::Relation;

use self::file_cache::{FileCache, within};
use self::survey::Survey;
use super::disk::{self, LockedFile, Overwrite, Stamp};
use super::recovery::{self, Claim};
use super::{Cause, DataFolder, FileError, FileKind, format, save, text};
use crate::campaign::{Campaign, FileName};
use crate::ids::EncounterId;
use crate::refusal::Result;

/// An open campaign, together with what is known of the files in its folder.
pub struct CampaignFolder {
    path: PathBuf,
    /// The user's data folder, where earlier versions and recovery copies are kept.
    home: Option<DataFolder>,
    campaign: Campaign,
    /// The campaign without the edits that have not been saved yet, if there are any.
    unedited: Option<Campaign>,
    /// Whether there is anything to save: edits, or a new revision of an encounter.
    needs_saving: bool,
    /// The stamp of the campaign's file when it was last read or written.
    stamp: Stamp,
    file_cache: FileCache,
    survey: Survey,
    other_campaigns: Vec<OtherCampaign>,
    /// The recovery copy of the edits, while they cannot be saved.
    rescue: Option<Claim>,
}

/// A save that failed.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Unsaved {
    pub error: FileError,
    /// Whether edits could be lost: there are some, and no recovery copy could be made of them either.
    pub is_at_risk: bool,
}

pub fn is_campaign(folder: &Path) -> bool {
    folder.join(FileName::CAMPAIGN).symlink_metadata().is_ok()
}

/// The folder to open as a campaign when the user gives `path`. This is `path` itself if it is a folder, or its parent
/// if it is a campaign's file or a conflicted copy of one. For any other file, it is `None`.
pub fn folder_to_open(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let holds_campaign = || {
        let is_named_campaign = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("campaign"));
        let is_campaign_error =
            |error: FileError| matches!(error.cause, Cause::WrongKind { found: FileKind::Campaign, .. });
        // Opening a campaign's file as an encounter fails with an error that says what kind of file it is.
        is_named_campaign && super::open(&path).is_err_and(is_campaign_error)
    };
    if path.is_dir() {
        return Some(path);
    }
    let folder = folder_around(&path)?;
    if holds_campaign() { Some(folder) } else { None }
}

/// The campaign's folder that a file is in, if it is in one.
pub fn folder_around(file: &Path) -> Option<PathBuf> {
    std::path::absolute(file).ok()?.parent().filter(|folder| is_campaign(folder)).map(PathBuf::from)
}

/// Reads only the campaign's own file, and none of its encounters.
pub fn read(folder: &Path) -> Result<Campaign, FileError> {
    let bytes = read_bytes(folder)?;
    parse(folder, &bytes)
}

fn read_bytes(folder: &Path) -> Result<Vec<u8>, FileError> {
    match disk::read(&within(folder, FileName::CAMPAIGN)?) {
        Err(error) if error.cause.is_missing() && folder.is_dir() => Err(Cause::NoCampaign.of(folder)),
        read => read,
    }
}

fn parse(folder: &Path, bytes: &[u8]) -> Result<Campaign, FileError> {
    let campaign = text::decode(bytes).and_then(|text| format::read_campaign(&text));
    campaign.map_err(|cause| cause.of(&folder.join(FileName::CAMPAIGN)))
}

/// Brings a campaign up to date with the encounters that have been parsed, in the order of its nights.
fn catch_up(campaign: &mut Campaign, file_cache: &mut FileCache) -> Survey {
    let survey = Survey::of(campaign, file_cache);
    let listed: Vec<EncounterId> = campaign.listed().map(|(id, _)| id).collect();
    let mut unnoted: std::collections::BTreeMap<_, _> = survey.current.iter().collect();
    // The encounters that are in no night come last. Each encounter is noted only once.
    for id in listed.iter().chain(survey.current.keys()) {
        let Some(version) = unnoted.remove(id) else { continue };
        let Some(encounter) = file_cache.encounter(&version.file) else { continue };
        campaign.note(*id, encounter);
        if let Some(record) = campaign.records.get_mut(id) {
            record.file = version.file.clone();
            record.lineage = version.lineage.clone();
            record.digest = file_cache.stamp(&version.file).map(|stamp| stamp.0);
        }
    }
    survey
}

impl CampaignFolder {
    /// Reads the campaign, tonight's encounters, and any other that has changed. It writes nothing.
    pub fn open(path: &Path, home: Option<DataFolder>) -> Result<Self, FileError> {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let bytes = read_bytes(&path)?;
        let mut folder = Self {
            campaign: parse(&path, &bytes)?,
            unedited: None,
            needs_saving: false,
            stamp: Stamp::of(&bytes),
            file_cache: FileCache::of(&path),
            survey: Survey::default(),
            other_campaigns: Vec::new(),
            rescue: None,
            path,
            home,
        };
        folder.catch_up();
        folder.load_night(folder.campaign.tonight());
        folder.find_other_campaigns();
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The campaign, including the edits that have not been saved yet.
    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// Reads the changes that other windows and programs have made. Unsaved edits are applied again on top of them.
    pub fn reload(&mut self) -> Result<(), FileError> {
        let bytes = read_bytes(&self.path)?;
        self.file_cache.refresh();
        if Stamp::of(&bytes) != self.stamp {
            let mut stored = parse(&self.path, &bytes)?;
            catch_up(&mut stored, &mut self.file_cache);
            let edited = std::mem::replace(&mut self.campaign, stored.clone());
            if let Some(unedited) = &mut self.unedited {
                self.campaign.merge(unedited, &edited);
                *unedited = stored;
            }
            self.stamp = Stamp::of(&bytes);
        }
        self.catch_up();
        self.find_other_campaigns();
        Ok(())
    }

    fn catch_up(&mut self) {
        if let Some(unedited) = &mut self.unedited {
            catch_up(unedited, &mut self.file_cache);
        }
        self.survey = catch_up(&mut self.campaign, &mut self.file_cache);
    }

    /// Applies a change to the campaign, or leaves the campaign as it was if the change is refused. The change is only
    /// in memory until the campaign is saved.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Campaign) -> Result<T>) -> Result<T> {
        let mut edited = self.campaign.clone();
        let value = change(&mut edited)?;
        if edited != self.campaign {
            edited.check()?;
            let before = std::mem::replace(&mut self.campaign, edited);
            self.unedited.get_or_insert(before);
            self.needs_saving = true;
            self.catch_up();
        }
        Ok(value)
    }

    /// Saves whatever is new. Edits that cannot be saved stay here for the next try, and go to a recovery copy too.
    pub fn save(&mut self) -> Result<(), Unsaved> {
        if !self.needs_saving {
            return Ok(());
        }
        if let Err(error) = self.write() {
            let has_edits = self.unedited.is_some();
            let is_rescued = has_edits && self.write_rescue();
            return Err(Unsaved { error, is_at_risk: has_edits && !is_rescued });
        }
        self.unedited = None;
        self.needs_saving = false;
        if let Some(rescue) = self.rescue.take() {
            rescue.remove();
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), FileError> {
        let path = within(&self.path, FileName::CAMPAIGN)?;
        // Encounters are saved under the same lock, so they cannot change between being read here and this write.
        let file = LockedFile::lock(&path)?;
        match self.reload() {
            // If someone has deleted the campaign's file, it is simply written again.
            Ok(()) | Err(FileError { cause: Cause::NoCampaign, .. }) => {}
            Err(error) => return Err(error),
        }
        // An earlier version is kept only if there are edits. Changes that merely follow from the encounters can be
        // worked out again.
        let versions_in = if self.unedited.is_some() { self.home.as_ref() } else { None };
        let text = format::write_campaign(&self.campaign);
        self.stamp = save::replace(&file, &text, Overwrite::IfUnchanged(self.stamp), versions_in)?;
        Ok(())
    }

    /// Writes the recovery copy, and returns whether that succeeded.
    fn write_rescue(&mut self) -> bool {
        if self.rescue.is_none() {
            let prefix = recovery::campaign_prefix(self.campaign.id);
            self.rescue = self.home.as_ref().and_then(|home| Claim::fresh(home, &prefix).ok());
        }
        let text = format::write_campaign(&self.campaign);
        self.rescue.as_mut().is_some_and(|rescue| rescue.write(&text, Some(&self.path)).is_ok())
    }
}
