//! Which encounter each file in a campaign's folder holds, and which file is the latest of each encounter.

use std::collections::BTreeMap;

use super::file_cache::FileCache;
use crate::campaign::{Campaign, FileName, Record, Status};
use crate::encounter::Encounter;
use crate::ids::{self, EncounterId, Identity, Lineage};
use crate::store::{Cause, FileError, FileKind};

/// How a file compares with the revision of its encounter that the campaign follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Same,
    Older,
    /// Each of the two revisions has changes that the other lacks.
    Diverged,
}

/// A file that holds one of the campaign's encounters.
#[derive(Clone, Debug)]
pub struct Version {
    pub file: FileName,
    pub lineage: Lineage,
}

/// A file that holds one of the campaign's encounters, but is not the file that the campaign follows.
pub struct OtherFile {
    pub id: EncounterId,
    pub version: Version,
    pub relation: Relation,
}

/// The files in a campaign's folder, sorted by what they hold. Of the files that hold the same encounter, the campaign
/// *follows* at most one: it takes the encounter's results from that file, and saves to it.
#[derive(Default)]
pub struct Survey {
    /// The file that the campaign follows, for each encounter that has one.
    pub current: BTreeMap<EncounterId, Version>,
    /// The other files that hold the campaign's encounters. They have no effect on the campaign.
    pub others: Vec<OtherFile>,
    /// The encounters that the campaign has never had, with the ids that they would have in it.
    pub strangers: Vec<(EncounterId, FileName)>,
    /// The files that hold a campaign.
    pub campaigns: Vec<FileName>,
}

impl Survey {
    /// Surveys the folder, parsing only the files that are not as the campaign last saw them.
    pub fn of(campaign: &Campaign, file_cache: &mut FileCache) -> Self {
        let unchanged: BTreeMap<(&FileName, u64), EncounterId> =
            campaign.records.iter().filter_map(|(&id, record)| Some(((&record.file, record.digest?), id))).collect();
        let mut survey = Self::default();
        let mut versions = BTreeMap::<EncounterId, Vec<Version>>::new();
        for (file, stamp) in file_cache.stamps().map(|(file, stamp)| (file.clone(), stamp)).collect::<Vec<_>>() {
            if let Some(id) = stamp.and_then(|stamp| unchanged.get(&(&file, stamp.0)).copied()) {
                versions.entry(id).or_default().push(Version { file, lineage: campaign.records[&id].lineage.clone() });
                continue;
            }
            file_cache.parse(&file);
            match file_cache.contents(&file) {
                Some(Ok((encounter, identity))) => match recognise(campaign, file_cache, &file, encounter, identity) {
                    Some(id) => {
                        versions.entry(id).or_default().push(Version { file, lineage: identity.lineage.clone() })
                    }
                    None => survey.strangers.push((id_for_new_encounter(&file, identity), file)),
                },
                Some(Err(FileError { cause: Cause::WrongKind { found: FileKind::Campaign, .. }, .. })) => {
                    survey.campaigns.push(file)
                }
                _ => {}
            }
        }
        for (id, versions) in versions {
            survey.choose_current_version(id, &campaign.records[&id], versions, file_cache);
        }
        survey
    }

    /// Chooses which of an encounter's files to follow, and notes how the others compare. It prefers the file that the
    /// record names, unless another is a later revision.
    fn choose_current_version(
        &mut self,
        id: EncounterId,
        record: &Record,
        mut versions: Vec<Version>,
        file_cache: &mut FileCache,
    ) {
        // The file that the record names goes first.
        versions.sort_by_key(|version| version.file != record.file);
        let mut current: Option<&Version> = None;
        for version in &versions {
            let is_better = match current {
                Some(best) => version.lineage != best.lineage && version.lineage.descends_from(&best.lineage),
                None => is_up_to_date(version, record, file_cache),
            };
            if is_better {
                current = Some(version);
            }
        }
        for other in versions.iter().filter(|other| current.is_none_or(|current| current.file != other.file)) {
            let relation = match current {
                // One of the two may have been edited by hand, which makes no new revision.
                Some(current) if current.lineage == other.lineage => {
                    file_cache.parse(&current.file);
                    file_cache.parse(&other.file);
                    let is_same = file_cache.encounter(&current.file) == file_cache.encounter(&other.file);
                    if is_same { Relation::Same } else { Relation::Diverged }
                }
                Some(current) if current.lineage.descends_from(&other.lineage) => Relation::Older,
                None if !record.has_been_read() || record.lineage.descends_from(&other.lineage) => Relation::Older,
                _ => Relation::Diverged,
            };
            self.others.push(OtherFile { id, version: other.clone(), relation });
        }
        if let Some(current) = current {
            self.current.insert(id, current.clone());
        }
    }

    /// The id of the encounter that a file holds.
    pub fn id_of(&self, file: &FileName) -> Option<EncounterId> {
        let current = self.current.iter().map(|(&id, version)| (id, &version.file));
        let others = self.others.iter().map(|other| (other.id, &other.version.file));
        let strangers = self.strangers.iter().map(|(id, file)| (*id, file));
        current.chain(others).chain(strangers).find(|&(_, name)| name == file).map(|(id, _)| id)
    }
}

/// Whether a version includes everything that the campaign has seen of its encounter.
fn is_up_to_date(version: &Version, record: &Record, file_cache: &FileCache) -> bool {
    if !record.has_been_read() {
        // A campaign from format 2 knows no revisions, but it does know how far each encounter had got.
        return file_cache.encounter(&version.file).is_some_and(|encounter| match record.status {
            Status::Prepared => true,
            Status::UnderWay => encounter.has_begun() || !record.counts(),
            _ => encounter.state().is_over(),
        });
    }
    // With no revisions to compare, a file counts as the later version if it has the name that is on record.
    let is_edited_in_place = version.file == record.file && version.lineage.is_bare() && record.lineage.is_bare();
    is_edited_in_place || version.lineage.descends_from(&record.lineage)
}

/// Finds which of the campaign's encounters a file holds. This is normally the encounter with the file's id. A file
/// whose id the campaign does not know, such as one written without an id, is recognised by its name, by the
/// root of its lineage, or by its title.
fn recognise(
    campaign: &Campaign,
    file_cache: &FileCache,
    file: &FileName,
    encounter: &Encounter,
    Identity { id, lineage }: &Identity,
) -> Option<EncounterId> {
    let shares_root = |record: &Record| lineage.shares_a_root_with(&record.lineage);
    let is_in_recorded_file =
        |record: &Record| record.file == *file && (lineage.is_bare() || !record.has_been_read() || shares_root(record));
    // A played file with no revisions and the same title is either a conflicted copy of the recorded file, or that file
    // under a new name, if the campaign never found it under the old one.
    let is_renamed_or_copied = |record: &Record| {
        let looks_alike = lineage.is_bare() && encounter.has_begun() && record.title == encounter.setup().title;
        let is_named_as_a_copy = file.as_str().starts_with(record.file.stem());
        let was_never_found = !record.has_been_read() && !file_cache.has(&record.file);
        looks_alike && (is_named_as_a_copy || was_never_found)
    };
    if campaign.records.contains_key(id) {
        return Some(*id);
    }
    let find = |matches: &dyn Fn(&Record) -> bool| {
        campaign.records.iter().find(|(_, record)| matches(record)).map(|(id, _)| *id)
    };
    find(&is_in_recorded_file).or_else(|| find(&shares_root)).or_else(|| find(&is_renamed_or_copied))
}

/// The id for an encounter that is new to the campaign. Two files without ids may hold the same text and still be two
/// encounters, so their ids depend on their names too.
fn id_for_new_encounter(file: &FileName, Identity { id, lineage }: &Identity) -> EncounterId {
    if lineage.is_bare() { EncounterId(ids::derived(format!("{} {file}", id.0))) } else { *id }
}
