//! What can be wrong in a campaign's folder, and how the GM settles it. Nothing here destroys a file.

use std::path::{Path, PathBuf};

use super::{CampaignFolder, Relation, catch_up, parse, read_bytes, within};
use crate::campaign::{Campaign, FileName};
use crate::encounter::Encounter;
use crate::ids::{EncounterId, Identity};
use crate::refusal::Result;
use crate::store::disk::{self, Overwrite};
use crate::store::recovery::{self, Orphan};
use crate::store::{self, Cause, EncounterFile, FileError, format, os};

/// The name of the subfolder of a campaign that holds the versions which the GM did not choose.
pub const SET_ASIDE: &str = "set-aside";

/// What is wrong with one encounter's files.
#[derive(Debug, thiserror::Error)]
pub enum Trouble<'a> {
    #[error("its file, {0}, is missing")]
    Missing(&'a FileName),
    #[error("its file, {file}, is damaged at line {line}: {what}")]
    Damaged { file: &'a FileName, line: usize, what: &'a str },
    #[error("its file does not open. {0}: {1}")]
    Unreadable(&'a FileName, &'a Cause),
    #[error("its file, {0}, is older than the campaign knows it, so the party keeps the later result")]
    Older(&'a FileName),
    #[error("{0} is a conflicting copy of it, with changes that the campaign has not followed")]
    Diverged(&'a FileName),
}

impl Trouble<'_> {
    /// Whether the GM settles this trouble by choosing among files that open.
    pub fn is_a_choice(&self) -> bool {
        matches!(self, Self::Older(_) | Self::Diverged(_))
    }
}

/// Another version of the campaign's own file: a conflicted copy that a sync tool left, or a recovery copy.
pub struct OtherCampaign {
    pub path: PathBuf,
    /// The recovery copy, if this version is one.
    pub recovered: Option<Orphan>,
    /// This version of the campaign, brought up to date with the encounters that are in the folder.
    pub campaign: Result<Campaign, FileError>,
}

impl CampaignFolder {
    /// What is wrong with an encounter's files, if anything is.
    pub fn trouble_with(&self, id: EncounterId) -> Option<Trouble<'_>> {
        let other_file =
            |relation: Relation| self.survey.others.iter().find(|other| other.id == id && other.relation == relation);
        if let Some(diverged) = other_file(Relation::Diverged) {
            return Some(Trouble::Diverged(&diverged.version.file));
        }
        if self.survey.current.contains_key(&id) {
            return None;
        }
        let file = &self.campaign.records.get(&id)?.file;
        Some(match (self.file_cache.contents(file), other_file(Relation::Older)) {
            (Some(Err(FileError { cause: Cause::Damaged { line, what }, .. })), _) => {
                Trouble::Damaged { file, line: *line, what }
            }
            (Some(Err(error)), _) => Trouble::Unreadable(file, &error.cause),
            (_, Some(older)) => Trouble::Older(&older.version.file),
            (_, None) => Trouble::Missing(file),
        })
    }

    /// The encounters whose trouble the GM can settle by choosing a file.
    pub fn in_conflict(&self) -> std::collections::BTreeSet<EncounterId> {
        let with_others = self.survey.others.iter().map(|other| other.id);
        with_others.filter(|&id| self.trouble_with(id).is_some_and(|trouble| trouble.is_a_choice())).collect()
    }

    /// The files that the GM can choose among to settle an encounter. The one that the campaign follows is first.
    pub fn versions_of(&self, id: EncounterId) -> Vec<(&FileName, &Encounter)> {
        let current = self.survey.current.get(&id);
        let is_rival = |relation| relation == Relation::Diverged || current.is_none();
        let rivals = self
            .survey
            .others
            .iter()
            .filter(|other| other.id == id && is_rival(other.relation))
            .map(|other| &other.version);
        current
            .into_iter()
            .chain(rivals)
            .filter_map(|version| Some((&version.file, self.file_cache.encounter(&version.file)?)))
            .collect()
    }

    /// Makes the file at `chosen` the latest revision of the encounter with this id, and saves it under the name that
    /// the campaign knows. That settles a conflict, or restores a file that was lost. The encounter's other files are
    /// set aside.
    pub fn settle(&mut self, id: EncounterId, chosen: &Path) -> Result<()> {
        self.reload()?;
        let (encounter, source) = EncounterFile::open(chosen)?;
        let record = self.campaign.records.get(&id);
        let chosen_name = self.name_of(chosen);
        let record = record.ok_or_else(|| refusal!("that encounter is no longer in the campaign"))?;
        let owner = chosen_name.as_ref().and_then(|name| self.survey.id_of(name)).filter(|&owner| owner != id);
        if let Some(owner) = owner.filter(|owner| self.campaign.records.contains_key(owner)) {
            refuse!("that file is {}, which is in the campaign already", self.campaign.title_of(owner));
        }
        // The new revision descends from every version that is known, so none of them can conflict with it again.
        let mut lineage = record.lineage.clone();
        lineage.absorb(&source.identity.lineage);
        let mut to_set_aside: Vec<FileName> = chosen_name.into_iter().collect();
        for other in self.survey.others.iter().filter(|other| other.id == id) {
            lineage.absorb(&other.version.lineage);
            to_set_aside.push(other.version.file.clone());
        }
        let is_taken = self.survey.id_of(&record.file).is_some_and(|owner| owner != id);
        let name = if is_taken { self.free_name(record.name()) } else { record.file.clone() };
        let path = self.path_of(&name)?;
        if self.file_cache.has(&name) && self.name_of(chosen).as_ref() != Some(&name) {
            self.copy_aside(&path)?;
        }
        let mut file = EncounterFile::at(&path, Identity { id, lineage }, None);
        file.overwrite(&encounter, self.home.as_ref())?;
        to_set_aside.sort();
        to_set_aside.dedup();
        for other in to_set_aside.iter().filter(|&other| *other != name) {
            self.move_aside(&self.path.join(other.as_str()))?;
        }
        self.file_cache.refresh();
        self.note_saved(&file, &encounter)?;
        Ok(())
    }

    /// Moves a file out of the campaign's folder, into its `SET_ASIDE` subfolder.
    pub fn set_aside(&mut self, file: &FileName) -> Result<()> {
        self.move_aside(&self.path_of(file)?)?;
        Ok(self.reload()?)
    }

    pub fn other_campaigns(&self) -> &[OtherCampaign] {
        &self.other_campaigns
    }

    /// Looks for other versions of the campaign's own file, in its folder and among the recovery copies.
    pub(super) fn find_other_campaigns(&mut self) {
        // Some sync tools mark a conflicted copy by adding text after the `.ron` ending.
        let is_marked_copy = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let suffix = name.strip_prefix(FileName::CAMPAIGN).unwrap_or_default();
            !suffix.is_empty() && !suffix.starts_with(".format-") && !suffix.ends_with(".ron")
        };
        let named = self.survey.campaigns.iter().map(|file| self.path.join(file.as_str()));
        let beside = named.chain(disk::files_in(&self.path).filter(is_marked_copy)).map(|path| (path, None));
        let prefix = recovery::campaign_prefix(self.campaign.id);
        let recovered = self.home.iter().flat_map(|home| recovery::orphans_named(home, &prefix));
        let found: Vec<_> = beside.chain(recovered.map(|orphan| (orphan.copy.clone(), Some(orphan)))).collect();
        self.other_campaigns.clear();
        for (path, recovered) in found {
            let mut campaign = disk::load(&path, format::read_campaign).map(|(campaign, _)| campaign);
            if let Ok(campaign) = &mut campaign {
                catch_up(campaign, &mut self.file_cache);
            }
            self.other_campaigns.push(OtherCampaign { path, recovered, campaign });
        }
    }

    /// Settles a conflict with another version of the campaign's file, by switching to that version or by keeping the
    /// present one. The version that is not chosen is set aside.
    pub fn settle_campaign(&mut self, other: &Path, takes_other: bool) -> Result<()> {
        self.save().map_err(|unsaved| unsaved.error)?;
        self.reload()?;
        let other = self.other_campaigns.iter().find(|version| version.path == other);
        let other = other.ok_or_else(|| refusal!("that version is no longer there"))?;
        let claim = other.recovered.as_ref().map(Orphan::claim).transpose()?;
        if takes_other {
            let own_path = within(&self.path, FileName::CAMPAIGN)?;
            let bytes = disk::read(&other.path)?;
            let text = format::write_campaign(&parse(&self.path, &bytes)?);
            let present = disk::Stamp::of(&read_bytes(&self.path)?);
            self.copy_aside(&own_path)?;
            store::save_text(&own_path, &text, Overwrite::IfUnchanged(present), self.home.as_ref())?;
        }
        match claim {
            Some(claim) if takes_other => claim.remove(),
            Some(claim) => {
                self.copy_aside(&other.path)?;
                claim.remove();
            }
            None => self.move_aside(&other.path)?,
        }
        Ok(self.reload()?)
    }

    /// An unused path for a file in the `SET_ASIDE` subfolder.
    fn free_path_aside(&self, path: &Path) -> Result<PathBuf, FileError> {
        let folder = within(&self.path, SET_ASIDE)?;
        std::fs::create_dir_all(&folder).map_err(|error| Cause::Write(error).of(&folder))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut number = 1;
        while folder.join(format!("{number} {name}")).exists() {
            number += 1;
        }
        Ok(folder.join(format!("{number} {name}")))
    }

    fn copy_aside(&self, path: &Path) -> Result<(), FileError> {
        disk::write(&self.free_path_aside(path)?, &disk::read(path)?, Overwrite::Never)?;
        Ok(())
    }

    fn move_aside(&self, path: &Path) -> Result<(), FileError> {
        os::rename(path, &self.free_path_aside(path)?).map_err(|error| Cause::Write(error).of(path))
    }
}
