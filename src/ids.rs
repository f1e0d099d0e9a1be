//! The ids by which encounters, campaigns, characters and followers are known, whatever they are called.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::xxh3_64;

/// Every id is below this limit, so that a program that reads numbers as 64-bit floats, as many JSON readers do, still
/// gets the exact id.
const LIMIT: u64 = 1 << 53;

/// The lowest id that is drawn at random. Lower numbers are the ids of the creatures that come with Riposte.
pub const FIRST_FRESH: u64 = 1000;

/// Draws a new id at random, so that things made on different computers do not get the same id.
pub fn fresh() -> u64 {
    rand::random_range(FIRST_FRESH..LIMIT)
}

/// An id that is the same for the same bytes on every computer. Files hold these ids, so no release may change how they
/// are worked out.
pub fn derived(bytes: impl AsRef<[u8]>) -> u64 {
    xxh3_64(bytes.as_ref()) % LIMIT
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CampaignId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EncounterId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CharacterId(pub u64);

/// Names one of the rolls that were made between a campaign's encounters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RollId(pub u64);

/// Tells a follower from the others on the same sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FollowerId(pub u64);

/// Identifies one saved revision of an encounter, and all the revisions that led to it.
///
/// The saves that are made between opening a file and closing it form a *run*, which has a random id. A lineage maps
/// the id of every run that led to the revision to the number of saves in that run. It therefore gains one entry for
/// each time that the file is opened and saved, however many steps are played.
///
/// A file that was written by hand, or by a release without revisions, has a *root* in place of any run. A root is an
/// entry with 0 saves, whose id is derived from the file's text. It stays in the lineage when the file is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineage(pub BTreeMap<u64, u32>);

impl Lineage {
    /// The lineage of a file that has this text and states no lineage of its own.
    pub fn root(text: &str) -> Self {
        Self([(derived(text), 0)].into())
    }

    /// Whether this is `other` itself, or was made from it by further saves.
    pub fn descends_from(&self, other: &Self) -> bool {
        other.0.iter().all(|(run, saves)| self.0.get(run).is_some_and(|own_saves| own_saves >= saves))
    }

    /// Whether the two lineages have any revision in common.
    pub fn is_related_to(&self, other: &Self) -> bool {
        self.0.keys().any(|run| other.0.contains_key(run))
    }

    pub fn shares_a_root_with(&self, other: &Self) -> bool {
        self.0.iter().any(|(run, &saves)| saves == 0 && other.0.contains_key(run))
    }

    /// Whether the lineage has no saves, and at most a root.
    pub fn is_bare(&self) -> bool {
        self.0.values().all(|&saves| saves == 0)
    }

    /// Makes this lineage descend from `other` too, and so from every revision that led to `other`.
    pub fn absorb(&mut self, other: &Self) {
        for (&run, &saves) in &other.0 {
            let own_saves = self.0.entry(run).or_default();
            *own_saves = saves.max(*own_saves);
        }
    }

    pub fn count_save(&mut self, run: u64) {
        let saves = self.0.entry(run).or_default();
        *saves = saves.saturating_add(1);
    }
}

/// Which encounter a file holds, and which revision of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub id: EncounterId,
    pub lineage: Lineage,
}

impl Identity {
    /// The identity of an encounter that has never been saved.
    pub fn fresh() -> Self {
        Self { id: EncounterId(fresh()), lineage: Lineage::default() }
    }

    /// The identity of a file that states no identity of its own. It is derived from the file's text.
    pub fn of_text(text: &str) -> Self {
        Self { id: EncounterId(derived(text)), lineage: Lineage::root(text) }
    }
}
