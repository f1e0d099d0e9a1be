//! What a campaign knows of one of its encounters, without reading that encounter's file.

use super::history::Care;
use super::{FileName, Status};
use crate::ids::{CharacterId, Lineage};
use crate::rules::fighter::Id;

/// A campaign's summary of one encounter, and the GM's choices about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The file in which the encounter was last found. An encounter is known by its id, so its file may be renamed.
    pub file: FileName,
    pub title: String,
    pub status: Status,
    pub counting: Counting,
    /// The latest revision that the campaign has seen. It is empty until the file has been read.
    pub lineage: Lineage,
    /// A digest of that revision's file. A file with the same digest need not be parsed again.
    pub digest: Option<u64>,
    /// The `PartyRecord::attempt` number of the playing whose results are in the histories. It changes if the encounter
    /// is started over. It is `None` until play has begun.
    pub attempt: Option<u32>,
    pub stand_ins: Vec<StandIn>,
    /// The heroes who are left out when the party is first put into the encounter.
    pub without: Vec<CharacterId>,
    /// How many story points the encounter has taken from its night's pool.
    pub story_points_spent: u8,
    /// The rest or recovery that the party is to have before this encounter. It is cleared once they have had it.
    pub planned_care: Option<Care>,
}

/// When an encounter's result applies to the party's sheets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counting {
    /// The result counts once the encounter is over.
    #[default]
    WhenOver,
    /// The GM has stopped the encounter unfinished, and what has happened so far counts.
    SoFar,
    /// The encounter is passed over, and nothing that happened in it counts.
    Skipped,
}

/// Links a member of a played encounter's cast to a character, when their sheet has no such link. This is needed for a
/// foe who was added to the campaign afterwards, and for a hero in a fight that was played without the campaign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandIn {
    pub character: CharacterId,
    pub place: Id,
    /// The name under which they entered the encounter. It is checked because a correction can put somebody else at the
    /// same place in the cast.
    pub name: String,
}

impl Record {
    /// The record of a file that has not been read yet.
    pub fn of_file(file: FileName) -> Self {
        Self {
            file,
            title: String::new(),
            status: Status::default(),
            counting: Counting::default(),
            lineage: Lineage::default(),
            digest: None,
            attempt: None,
            stand_ins: Vec::new(),
            without: Vec::new(),
            story_points_spent: 0,
            planned_care: None,
        }
    }

    /// The encounter's title, or its file's name if it has no title.
    pub fn name(&self) -> &str {
        if self.title.is_empty() { self.file.as_str() } else { &self.title }
    }

    pub fn has_been_read(&self) -> bool {
        !self.lineage.0.is_empty()
    }

    /// Whether the encounter's result applies to the party's sheets.
    pub fn counts(&self) -> bool {
        match self.counting {
            Counting::WhenOver => self.status.is_over(),
            Counting::SoFar => self.status != Status::Prepared,
            Counting::Skipped => false,
        }
    }

    pub fn is_skipped(&self) -> bool {
        self.counting == Counting::Skipped
    }

    /// Whether the encounter is still to be played or finished.
    pub fn is_to_play(&self) -> bool {
        !self.is_skipped() && !self.counts()
    }

    /// Whether the encounter is under way, and its result does not yet apply to the party's sheets.
    pub fn is_unfinished(&self) -> bool {
        self.is_to_play() && self.status == Status::UnderWay
    }
}
