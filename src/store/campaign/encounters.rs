//! Reading, adding and saving the encounters in a campaign's folder.

use std::path::{Path, PathBuf};

use super::file_cache::within;
use super::{CampaignFolder, Relation};
use crate::campaign::{FileName, Night, Record, Status};
use crate::encounter::Encounter;
use crate::ids::{EncounterId, Identity};
use crate::odds::PlannedEncounter;
use crate::refusal::Result;
use crate::store::{EncounterFile, FileError};

/// How an encounter that has been opened by its path is related to a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    /// The encounter is played with the party, and its result applies to their sheets.
    Member,
    /// The file holds one of the campaign's encounters, but not the revision that the campaign follows.
    OtherVersion(Relation),
    /// The file is in the campaign's folder, but the campaign has never had its encounter.
    Stranger,
    /// The file is not in the campaign's folder, or is only a link there.
    Outside,
}

/// An encounter file in the campaign's folder that no night uses.
pub struct LooseFile<'a> {
    pub id: EncounterId,
    pub file: &'a FileName,
    pub encounter: &'a Encounter,
    /// Whether the file is only an extra copy of an encounter that the campaign has.
    pub is_spare: bool,
}

impl CampaignFolder {
    pub(super) fn path_of(&self, file: &FileName) -> Result<PathBuf, FileError> {
        within(&self.path, file.as_str())
    }

    /// The name that `path` has in this folder, if it is in it.
    pub fn name_of(&self, path: &Path) -> Option<FileName> {
        let path = std::path::absolute(path).ok()?;
        let is_here = same_file::is_same_file(path.parent()?, &self.path).unwrap_or(false);
        if !is_here {
            return None;
        }
        FileName::try_from(path.file_name()?.to_str()?.to_owned()).ok()
    }

    /// An encounter as it was last saved, if its file has been loaded.
    pub fn encounter(&self, id: EncounterId) -> Option<&Encounter> {
        self.file_cache.encounter(&self.survey.current.get(&id)?.file)
    }

    /// The encounters that a forecast of the night plays through, in order: those that are ready to play, not begun and
    /// not skipped. Each has the party as it now stands. Encounters that have not been loaded are left out.
    pub fn planned_encounters(&self, night: &Night) -> Vec<PlannedEncounter> {
        let stop = |(id, record): (EncounterId, &Record)| {
            let encounter = self.encounter(id).filter(|encounter| !encounter.has_begun() && !record.is_skipped())?;
            let setup = self.campaign().setup_with_current_party(id, encounter.setup());
            setup.ready().ok()?;
            Some(PlannedEncounter { setup: setup.into(), care: record.planned_care })
        };
        self.campaign().records_of(night).filter_map(stop).collect()
    }

    /// Reads a night's encounters, and those that are in no night.
    pub fn load_night(&mut self, number: u32) {
        let mut wanted: std::collections::BTreeSet<EncounterId> = self.campaign.records.keys().copied().collect();
        for night in self.campaign.nights.iter().filter(|night| night.number != number) {
            wanted.retain(|id| !night.encounters.contains(id));
        }
        self.load_each(wanted);
    }

    /// Whether an encounter has a file that is yet to be loaded.
    pub fn is_unread(&self, id: EncounterId) -> bool {
        self.survey.current.get(&id).is_some_and(|version| self.file_cache.contents(&version.file).is_none())
    }

    pub fn load_all(&mut self) {
        self.load_each(self.campaign.records.keys().copied().collect::<Vec<_>>());
    }

    /// Parses the files of these encounters, unless that has been done, and brings the campaign up to date with them.
    pub fn load_each(&mut self, ids: impl IntoIterator<Item = EncounterId>) {
        let files = ids.into_iter().filter_map(|id| self.survey.current.get(&id)).map(|version| version.file.clone());
        let unread: Vec<FileName> = files.filter(|file| self.file_cache.contents(file).is_none()).collect();
        if !unread.is_empty() {
            for file in &unread {
                self.file_cache.parse(file);
            }
            self.catch_up();
        }
    }

    /// Loads an encounter for play, together with the file to save it to. If it has not begun, it gets the party as it
    /// now stands.
    pub fn load(&mut self, id: EncounterId) -> Result<(Encounter, EncounterFile)> {
        self.load_each([id]);
        let (Some(version), Some(encounter)) = (self.survey.current.get(&id), self.encounter(id)) else {
            let cause = self.trouble_with(id).map(|trouble| trouble.to_string());
            refuse!("{}: {}", self.campaign.title_of(id), cause.as_deref().unwrap_or("it is no longer in the campaign"))
        };
        let identity = Identity { id, lineage: version.lineage.clone() };
        let stamp = self.file_cache.stamp(&version.file);
        let file = EncounterFile::at(&self.path_of(&version.file)?, identity, stamp);
        Ok((self.campaign.with_current_party(id, encounter.clone())?, file))
    }

    /// Finds how an open encounter is related to this campaign, and gives its `file` the id that the campaign knows it
    /// by. An encounter that is in no night is a member too if it is unplayed and has any of the party in it.
    pub fn admit(&self, file: &mut EncounterFile, encounter: &Encounter) -> Membership {
        if file.path.is_symlink() {
            return Membership::Outside;
        }
        let Some(name) = self.name_of(&file.path) else { return Membership::Outside };
        let id = self.survey.id_of(&name).unwrap_or(file.identity.id);
        file.identity.id = id;
        let relation = self.survey.others.iter().find(|other| other.version.file == name).map(|other| other.relation);
        match (self.campaign.records.contains_key(&id), relation) {
            (true, None | Some(Relation::Same)) => Membership::Member,
            (true, Some(relation)) => Membership::OtherVersion(relation),
            _ if !encounter.has_begun() && !self.campaign.cast_in(id, encounter).is_empty() => Membership::Member,
            _ => Membership::Stranger,
        }
    }

    /// Updates the campaign after one of its encounters has been saved. An encounter that is in no night is added to
    /// tonight once play has begun in it. Returns whether a character, or the encounter's status or title, has changed.
    /// If so, the campaign should be saved at once.
    pub fn note_saved(&mut self, file: &EncounterFile, encounter: &Encounter) -> Result<bool> {
        let id = file.identity.id;
        let Some(name) = self.name_of(&file.path) else { return Ok(false) };
        let summary = |folder: &Self| {
            (folder.campaign.characters.clone(), folder.campaign.status(id), folder.campaign.title_of(id).to_owned())
        };
        let before = summary(self);
        let has_just_begun = encounter.has_begun() && self.campaign.status(id) == Status::Prepared;
        self.file_cache.put(name.clone(), file, encounter);
        if has_just_begun && self.campaign.place_of(id).is_none() {
            self.edit(|campaign| campaign.list(id, &name, campaign.tonight(), Night::LAST_PLACE))?;
        }
        self.catch_up();
        self.needs_saving = true;
        Ok(summary(self) != before)
    }

    /// The files that hold an earlier revision of an encounter whose latest is here too.
    pub fn older_copies(&self) -> impl Iterator<Item = (EncounterId, &FileName)> {
        let older = self
            .survey
            .others
            .iter()
            .filter(|other| other.relation == Relation::Older && self.survey.current.contains_key(&other.id));
        older.map(|other| (other.id, &other.version.file))
    }

    /// The encounter files that no night uses: encounters that were taken out of their nights, encounters that the
    /// campaign has never had, and spare copies.
    pub fn loose_files(&self) -> Vec<LooseFile<'_>> {
        let mut unlisted: std::collections::BTreeMap<_, _> = self.survey.current.iter().collect();
        for (id, _) in self.campaign.listed() {
            unlisted.remove(&id);
        }
        let unlisted = unlisted.into_iter().filter_map(|(&id, version)| self.loose_file(id, &version.file));
        let strangers = self.survey.strangers.iter().filter_map(|(id, file)| self.loose_file(*id, file));
        let spares = (self.survey.others.iter())
            .filter(|other| other.relation != Relation::Diverged && self.survey.current.contains_key(&other.id))
            .filter_map(|other| self.loose_file(other.id, &other.version.file))
            .map(|loose| LooseFile { is_spare: true, ..loose });
        unlisted.chain(strangers).chain(spares).collect()
    }

    /// Describes a loose file that is not a spare copy. Returns `None` if the file has not been loaded.
    fn loose_file<'a>(&'a self, id: EncounterId, file: &'a FileName) -> Option<LooseFile<'a>> {
        Some(LooseFile { id, file, encounter: self.file_cache.encounter(file)?, is_spare: false })
    }

    /// Writes a copy of an encounter, with an id of its own, and lists it at a place in a night.
    pub fn add(&mut self, encounter: &Encounter, night: u32, place: usize) -> Result<EncounterId> {
        self.add_as(encounter, Identity::fresh(), night, place)
    }

    fn add_as(&mut self, encounter: &Encounter, identity: Identity, night: u32, place: usize) -> Result<EncounterId> {
        let name = &self.free_name(&encounter.setup().title);
        let mut file = EncounterFile::at(&self.path_of(name)?, identity, None);
        let id = file.identity.id;
        // The addition is tried on a copy of the campaign first, so that no file is written if it is refused.
        let mut trial = self.campaign.clone();
        trial.list(id, name, night, place)?;
        trial.check()?;
        let encounter = trial.with_current_party(id, encounter.clone())?;
        file.save(&encounter, None)?;
        self.file_cache.put(name.clone(), &file, &encounter);
        self.edit(|campaign| campaign.list(id, name, night, place))?;
        Ok(id)
    }

    /// Copies in an encounter from elsewhere. If it is one of the campaign's own encounters that was played elsewhere,
    /// it is not added again, but comes in as a further revision of that encounter.
    pub fn copy_in(&mut self, encounter: &Encounter, identity: &Identity, night: u32) -> Result<EncounterId> {
        let is_same_encounter = |(id, record): &(&EncounterId, &Record)| {
            **id == identity.id || identity.lineage.is_related_to(&record.lineage)
        };
        if !encounter.has_begun() {
            return self.add(encounter, night, Night::LAST_PLACE);
        }
        let Some((&id, record)) = self.campaign.records.iter().find(is_same_encounter) else {
            // The copy keeps the original's lineage, so that the original is recognised if it is offered again.
            let copy = Identity { lineage: identity.lineage.clone(), ..Identity::fresh() };
            return self.add_as(encounter, copy, night, Night::LAST_PLACE);
        };
        require!(
            !record.lineage.descends_from(&identity.lineage),
            "the campaign has all that was played in that copy of {} already",
            record.name()
        );
        let path = self.path_of(&self.free_name(record.name()))?;
        let mut file = EncounterFile::at(&path, Identity { id, lineage: identity.lineage.clone() }, None);
        file.save(encounter, None)?;
        self.note_saved(&file, encounter)?;
        Ok(id)
    }

    /// A name that no file has, and that the campaign does not expect a file to have.
    pub(super) fn free_name(&self, title: &str) -> FileName {
        let is_free = |name: &FileName| {
            self.campaign.records.values().all(|record| record.file != *name) && !self.path.join(name.as_str()).exists()
        };
        let mut number = self.campaign.records.len() + 1;
        while !is_free(&FileName::new(number, title)) {
            number += 1;
        }
        FileName::new(number, title)
    }
}
