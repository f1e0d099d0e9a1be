//! The stored form of a campaign. The types of the same names in [`crate::campaign`] explain the fields.
//!
//! Format 2 identified encounters by their file names, and later formats use ids. The fields that only format 2 has are
//! marked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Conflict, FileKind, Portraits, Revision, Sheet, SheetChanges};
use crate::store::format::convert::is_default;
use crate::store::format::notation::{DateText, FileNameText, RatingText, RuleOptions};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignFile {
    pub format: u64,
    pub kind: FileKind,
    #[serde(default)]
    pub id: u64,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub rules: RuleOptions,
    #[serde(default)]
    pub characters: Vec<Character>,
    pub nights: Vec<Night>,
    /// What each encounter's file held when it was last seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seen: Vec<Record>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub portraits: Portraits,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    pub id: u64,
    pub role: Role,
    #[serde(skip_serializing_if = "is_default")]
    pub standing: Standing,
    pub joined_as: String,
    /// Format 2 only: the sheet as it stood.
    #[serde(skip_serializing)]
    pub sheet: Option<Sheet>,
    pub first_sheet: Sheet,
    /// The history entries whose effects the first sheet already includes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_history: Vec<HistoryEntry>,
    pub history: Vec<HistoryEntry>,
}

#[derive(Default, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Hero,
    Foe,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Standing {
    #[default]
    Active,
    Dead,
    Retired,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum HistoryEntry {
    /// The two sheets hold only the parts that the encounter changed.
    Fought {
        #[serde(default)]
        encounter: u64,
        /// Format 2 only.
        #[serde(skip_serializing)]
        file: Option<FileNameText>,
        #[serde(skip_serializing_if = "Option::is_none")]
        before: Option<Box<Sheet>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        after: Option<Box<Sheet>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        also_sets: Option<Conflict>,
        #[serde(default, skip_serializing_if = "is_default")]
        provisional: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        absent: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        correction: Option<Correction>,
    },
    Rested {
        night: u32,
    },
    Recovered {
        night: u32,
    },
    Awarded {
        night: u32,
        experience: i16,
        points: i16,
        reason: String,
    },
    Raised {
        night: u32,
        ability: String,
        from: RatingText,
        to: RatingText,
        cost: u16,
        #[serde(default, skip_serializing_if = "is_default")]
        paid_in_points: bool,
    },
    Rolled {
        night: u32,
        roll: u64,
        #[serde(default, skip_serializing_if = "is_default")]
        points: u8,
    },
    Edited {
        night: u32,
        changes: SheetChanges,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    pub shown: SheetChanges,
    pub difference: SheetChanges,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub number: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<DateText>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub recap: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: Vec<u64>,
    #[serde(default)]
    pub encounters: Vec<Slot>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<super::NightRoll>,
}

/// One encounter in a night's list.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Slot {
    pub id: u64,
    /// Format 2 only: the encounter's file.
    #[serde(skip_serializing)]
    pub file: Option<FileNameText>,
    /// Format 2 only: whether the encounter was skipped.
    #[serde(skip_serializing)]
    pub skipped: bool,
    /// Format 2 only: whether the encounter's result had been applied to the party.
    #[serde(skip_serializing)]
    pub carried: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    #[serde(default)]
    pub id: u64,
    pub file: FileNameText,
    pub title: String,
    pub status: Progression,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counts: Counting,
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision: Revision,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stand_ins: Vec<StandIn>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub without: Vec<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub story_points_spent: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planned_care: Option<Care>,
    /// Format 2 only: the size of the file.
    #[serde(default, skip_serializing, rename = "bytes")]
    pub _bytes: u64,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Counting {
    #[default]
    WhenOver,
    SoFar,
    Skipped,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIn {
    pub character: u64,
    /// The character's index in the encounter's cast, from 0.
    pub place: u16,
    pub name: String,
}

/// The stored form of [`crate::campaign::Status`].
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Progression {
    #[default]
    Prepared,
    UnderWay,
    Won,
    Lost,
    Drawn,
    Passed,
    Failed,
    Escaped,
    Caught,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Care {
    Rest,
    Recovery,
}
