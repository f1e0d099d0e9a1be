//! A campaign.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FileKind, Portraits, Sheet};
use crate::store::format::convert::is_default;
use crate::store::format::notation::{DateText, FileNameText, RatingText, RuleOptions};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignFile {
    pub format: u64,
    pub kind: FileKind,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub rules: RuleOptions,
    #[serde(default)]
    pub characters: Vec<Character>,
    pub nights: Vec<Night>,
    /// What each encounter's file held when it was last seen.
    #[serde(default)]
    pub seen: Vec<Record>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub portraits: Portraits,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    pub id: u64,
    pub role: Role,
    pub joined_as: String,
    pub sheet: Sheet,
    pub history: Vec<Deed>,
}

#[derive(Default, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Hero,
    Foe,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Deed {
    /// The two sheets hold only the marks of play that the encounter changed.
    Fought {
        file: FileNameText,
        #[serde(skip_serializing_if = "Option::is_none")]
        before: Option<Box<Sheet>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        after: Option<Box<Sheet>>,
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
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub number: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<DateText>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub away: Vec<u64>,
    #[serde(default)]
    pub encounters: Vec<Slot>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slot {
    pub file: FileNameText,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skipped: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub carried: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub file: FileNameText,
    pub title: String,
    pub status: Progression,
    pub bytes: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub without: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Progression {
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
