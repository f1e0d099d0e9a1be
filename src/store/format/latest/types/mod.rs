//! The plain types that every format from 2 on is read into, and that the latest is written from. They only grow: a new
//! format adds fields and variants, and the released files in `tests/fixtures` check that the existing ones stay.
//!
//! They are meant to be read in an editor: fighters go by their keys, sides and followers are numbered from 1, and
//! whatever is at its default is left out.

mod campaign;
mod goals;
mod rolls;
mod sheet;
mod state;
mod step;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::{campaign::*, goals::*, rolls::*, sheet::*, state::*, step::*};
use crate::store::format::convert::is_default;
use crate::store::format::notation::RuleOptions;

/// The name by which a file's steps refer to a member of the cast.
pub type Key = String;
/// Each portrait in a file, as a JPEG in Base64, under the key by which sheets name it.
pub type Portraits = BTreeMap<String, String>;
/// A side, counted from 1.
pub type SideNumber = u16;
/// A stored [`crate::ids::Lineage`]. Each opening of the file has a random number, which maps to how many saves it
/// made.
pub type Revision = BTreeMap<u64, u32>;
/// A ladder word, such as `Great` or `Terrible-1`.
pub type Level = String;

#[derive(Default, Serialize, Deserialize)]
pub enum FileKind {
    #[default]
    Encounter,
    Campaign,
    Roster,
    HouseRules,
    RecentFiles,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EncounterFile {
    pub format: u64,
    pub kind: FileKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub revision: Revision,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub notes: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub recap: String,
    #[serde(default)]
    pub rules: RuleOptions,
    pub sides: Option<Vec<String>>,
    /// The players' side, if it is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<SideNumber>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub foes_play: FoesPlay,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub party: Option<PartyRecord>,
    pub cast: Vec<Entrant>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub portraits: Portraits,
    /// The state just before the first step. It is stored only once play has begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opening: Option<Change>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// What a set-up remembers of the party that a campaign put in it. See [`crate::encounter::PartyRecord`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PartyRecord {
    pub heroes: Vec<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub attempt: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub story_points: u8,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RosterFile {
    pub format: u64,
    pub kind: FileKind,
    pub entries: Vec<Entry>,
    #[serde(default)]
    pub parties: Vec<Party>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub portraits: Portraits,
}

/// House rules, or the paths of recent files.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListFile<T> {
    pub format: u64,
    pub kind: FileKind,
    pub list: Vec<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRules {
    pub name: String,
    pub rules: RuleOptions,
}

/// An entry in the roster.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub id: u64,
    pub edition: u32,
    pub kind: EntryKind,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    pub sheet: Sheet,
    /// The changes that were lately carried back to this entry, by the ids of their encounters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub carried: Vec<(u64, SheetChanges)>,
}

#[derive(Default, Serialize, Deserialize)]
pub enum EntryKind {
    #[default]
    Character,
    Creature,
    Hazard,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    pub members: Vec<u64>,
}

/// A member of the cast, as they were prepared.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Key>,
    #[serde(default = "first_side")]
    pub side: SideNumber,
    /// The round in which they arrive. 0 or 1 means that they are there from the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leader: Option<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Key>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roles: Roles,
    pub sheet: Sheet,
}

fn first_side() -> SideNumber {
    1
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum FoesPlay {
    #[default]
    Casually,
    Well,
    ToWin,
}
