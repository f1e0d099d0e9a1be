//! A campaign's folder, which several windows may share.
//!
//! An encounter's file is always written before the campaign's, and the campaign's is written whole. So after a crash
//! the campaign is at worst behind its encounters, and catches up when it next sees them.

mod founding;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub use founding::found;

use super::disk::{self, Overwrite, Stamp};
use super::save::Update;
use super::{Cause, DataFolder, FileError, format};
use crate::campaign::{Campaign, FileName};
use crate::encounter::Encounter;
use crate::refusal::Result;

/// The size of a file, and when it was written.
type Metadata = (u64, Option<SystemTime>);

/// An encounter's file as it was last read.
struct Loaded {
    metadata: Option<Metadata>,
    contents: Result<(Encounter, Stamp), FileError>,
}

pub struct CampaignFolder {
    path: PathBuf,
    home: Option<DataFolder>,
    campaign: Campaign,
    /// Of the campaign's file, unless this window has written it since.
    stamp: Option<Stamp>,
    loaded: BTreeMap<FileName, Loaded>,
    unlisted: Vec<FileName>,
}

pub fn is_campaign(folder: &Path) -> bool {
    folder.join(FileName::CAMPAIGN).symlink_metadata().is_ok()
}

/// The folder that `path` means, if it is one or is a campaign's own file.
pub fn folder_meant(path: &Path) -> Option<PathBuf> {
    let is_own = path.file_name().is_some_and(|name| name == FileName::CAMPAIGN)
        && matches!(
            super::open(path),
            Err(FileError { cause: Cause::WrongKind { found: super::FileKind::Campaign, .. }, .. })
        );
    let path = std::path::absolute(path).ok()?;
    if is_own { path.parent().map(PathBuf::from) } else { path.is_dir().then_some(path) }
}

/// The path of a file in the folder. A save would follow a link to wherever it led, so one is refused.
fn within(folder: &Path, name: &str) -> Result<PathBuf, FileError> {
    let path = folder.join(name);
    if path.is_symlink() { Err(Cause::Link.of(&path)) } else { Ok(path) }
}

fn metadata(folder: &Path, file: &FileName) -> Option<Metadata> {
    folder.join(file.as_str()).symlink_metadata().ok().map(|about| (about.len(), about.modified().ok()))
}

/// The files in a folder whose names an encounter could have, in order.
fn files_in(folder: &Path) -> Vec<FileName> {
    let name = |path: PathBuf| FileName::try_from(path.file_name()?.to_str()?.to_owned()).ok();
    let mut files: Vec<FileName> = disk::files_in(folder).filter_map(name).collect();
    files.sort();
    files
}

/// Only the campaign's own file.
pub fn read(folder: &Path) -> Result<Campaign, FileError> {
    read_stamped(folder).map(|(campaign, _)| campaign)
}

fn read_stamped(folder: &Path) -> Result<(Campaign, Stamp), FileError> {
    match disk::load(&within(folder, FileName::CAMPAIGN)?, format::read_campaign) {
        Err(error) if error.cause.is_missing() && folder.is_dir() => Err(Cause::NoCampaign.of(folder)),
        read => read,
    }
}

impl CampaignFolder {
    /// Reads the campaign, tonight's encounters, and any other that has changed. It writes nothing.
    pub fn open(path: &Path, home: Option<DataFolder>) -> Result<Self, FileError> {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let (campaign, stamp) = read_stamped(&path)?;
        let mut folder =
            Self { campaign, stamp: Some(stamp), path, home, loaded: BTreeMap::new(), unlisted: Vec::new() };
        folder.survey();
        folder.load_night(folder.campaign.tonight());
        Ok(folder)
    }

    /// Reads it again, to see what other windows and programs have done.
    pub fn reload(&mut self) -> Result<(), FileError> {
        let stamp = disk::read(&self.path.join(FileName::CAMPAIGN)).ok().map(|bytes| Stamp::of(&bytes));
        if stamp.is_none() || stamp != self.stamp {
            (self.campaign, self.stamp) = read_stamped(&self.path).map(|(campaign, stamp)| (campaign, Some(stamp)))?;
        }
        self.survey();
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn path_of(&self, file: &FileName) -> Result<PathBuf, FileError> {
        within(&self.path, file.as_str())
    }

    /// The name that `path` has in this folder, if it is in it.
    pub fn name_of(&self, path: &Path) -> Option<FileName> {
        let is_here = same_file::is_same_file(path.parent()?, &self.path).unwrap_or(false);
        FileName::try_from(path.file_name()?.to_str()?.to_owned()).ok().filter(|_| is_here)
    }

    /// `None` for one that has not been read, since nothing suggests that it has changed.
    pub fn encounter(&self, file: &FileName) -> Option<Result<&Encounter, &FileError>> {
        Some(self.loaded.get(file)?.contents.as_ref().map(|(encounter, _)| encounter))
    }

    /// The encounters in the folder that are in no night.
    pub fn unlisted(&self) -> impl Iterator<Item = (&FileName, &Encounter)> {
        let files = self.unlisted.iter().filter(|file| self.campaign.slot(file).is_none());
        files.filter_map(|file| Some((file, self.encounter(file)?.ok()?)))
    }

    fn survey(&mut self) {
        let listed: std::collections::BTreeSet<FileName> =
            self.campaign.slots().map(|slot| slot.file.clone()).collect();
        self.unlisted = files_in(&self.path).into_iter().filter(|file| !listed.contains(file)).collect();
        let is_in_doubt = |file: &FileName| {
            let bytes = self.campaign.records.get(file).map(|record| record.bytes);
            self.loaded.contains_key(file)
                || bytes.is_none()
                || bytes != metadata(&self.path, file).map(|(bytes, _)| bytes)
        };
        let mut wanted: Vec<FileName> = listed.into_iter().filter(is_in_doubt).collect();
        wanted.extend(self.campaign.uncarried().chain(&self.unlisted).cloned());
        wanted.iter().for_each(|file| drop(self.load(file)));
    }

    pub fn load_night(&mut self, number: u32) {
        let slots = self.campaign.night(number).map(|night| night.slots.clone()).unwrap_or_default();
        slots.iter().for_each(|slot| drop(self.load(&slot.file)));
    }

    /// An encounter as its file now is, which the campaign takes note of.
    pub fn load(&mut self, file: &FileName) -> Result<(Encounter, Stamp)> {
        let metadata = metadata(&self.path, file);
        if self.loaded.get(file).is_none_or(|loaded| loaded.metadata != metadata || loaded.contents.is_err()) {
            let contents = self.path_of(file).and_then(|path| super::open(&path));
            self.loaded.insert(file.clone(), Loaded { metadata, contents });
        }
        let loaded = &self.loaded[file];
        loaded.note_in(&mut self.campaign, file);
        loaded.contents.as_ref().cloned().map_err(|error| refusal!("{error}"))
    }

    /// Takes in an encounter that has just been saved. The campaign's file is written only if more than a size is new.
    pub fn saved(&mut self, file: &FileName, encounter: &Encounter, stamp: Stamp) -> Result<()> {
        let loaded = Loaded { metadata: metadata(&self.path, file), contents: Ok((encounter.clone(), stamp)) };
        let gist = |campaign: &Campaign| {
            (campaign.characters.clone(), campaign.status(file), campaign.title_of(file).to_owned())
        };
        let before = gist(&self.campaign);
        loaded.note_in(&mut self.campaign, file);
        self.loaded.insert(file.clone(), loaded);
        if gist(&self.campaign) == before { Ok(()) } else { self.change(|_| Ok(())).map(drop) }
    }

    /// Reads the campaign again, makes the change to that, and saves it: all of the change, or none. Gives the
    /// campaign as it was just before.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Campaign) -> Result<T>) -> Result<(T, Campaign)> {
        let path = within(&self.path, FileName::CAMPAIGN)?;
        require!(path.exists(), "{} is gone, so nothing was changed", path.display());
        let (update, stored) = Update::begin(&path, format::read_campaign)?;
        let stored = stored?;
        require!(!update.is_new(), "{} is gone, so nothing was changed", path.display());
        // Encounters are saved under the same lock, so what is seen of them now holds until this is written.
        (self.campaign, self.stamp) = (stored.clone(), None);
        self.survey();
        let (before, mut after) = (self.campaign.clone(), self.campaign.clone());
        let value = change(&mut after)?;
        self.loaded.iter().for_each(|(file, loaded)| loaded.note_in(&mut after, file));
        after.check()?;
        if after != stored {
            // What only follows the encounters can be worked out again, and is not worth an earlier version.
            update.save(&format::write_campaign(&after), self.home.as_ref().filter(|_| after != before))?;
        }
        self.campaign = after;
        Ok((value, before))
    }

    /// Writes a new encounter's file, under a name that the campaign has never used. It is in no night yet.
    pub fn write_new(&mut self, encounter: &Encounter) -> Result<FileName> {
        let (text, mut number) = (format::write(encounter), self.campaign.records.len());
        loop {
            number += 1;
            let file = FileName::new(number, &encounter.setup().title);
            if self.campaign.records.contains_key(&file) || metadata(&self.path, &file).is_some() {
                continue;
            }
            match super::save_text(&self.path_of(&file)?, &text, Overwrite::Never, None) {
                Err(FileError { cause: Cause::Exists, .. }) => {}
                written => {
                    self.saved(&file, encounter, written?)?;
                    return Ok(file);
                }
            }
        }
    }

    /// Takes the encounter at `path` for a listed one that was lost. One from another folder is copied in.
    pub fn find(&mut self, lost: &FileName, path: &Path) -> Result<()> {
        let (encounter, _) = super::open(path)?;
        let file = match self.name_of(path).filter(|_| !path.is_symlink()) {
            Some(file) => file,
            None => self.write_new(&encounter)?,
        };
        require!(file == *lost || self.campaign.slot(&file).is_none(), "{file} is in the campaign already");
        self.load(&file)?;
        self.change(|campaign| campaign.rename_file(lost, &file)).map(drop)
    }

    /// The encounters that are over and not carried, as they were last read.
    pub fn uncarried(&self) -> Vec<(FileName, Encounter)> {
        let read = |file: &FileName| Some((file.clone(), self.encounter(file)?.ok()?.clone()));
        self.campaign.uncarried().filter_map(read).collect()
    }

    /// Every carried encounter that opens.
    pub fn carried(&mut self) -> Vec<(FileName, Encounter)> {
        let files: Vec<FileName> =
            self.campaign.slots().filter(|slot| slot.is_carried).map(|slot| slot.file.clone()).collect();
        files
            .into_iter()
            .filter_map(|file| Some((self.load(&file).ok()?.0, file)))
            .map(|(encounter, file)| (file, encounter))
            .collect()
    }

    /// The campaign as it will be once all that is over has been carried.
    pub fn with_all_carried(&self) -> Campaign {
        let mut campaign = self.campaign.clone();
        self.uncarried().iter().for_each(|(file, encounter)| drop(campaign.carry(file, encounter)));
        campaign
    }
}

impl Loaded {
    fn note_in(&self, campaign: &mut Campaign, file: &FileName) {
        if let (Ok((encounter, _)), Some((bytes, _))) = (&self.contents, self.metadata)
            && campaign.slot(file).is_some()
        {
            campaign.note(file, encounter, bytes);
        }
    }
}
