//! Format 1, as Riposte 0.1 wrote it. These names and shapes are in users' files, so they must never change. The
//! `migrate` module shows what each of them is called now.
//!
//! Fighters and sides are identified by their indices in `cast` and `sides`, from 0. These types are serialised only by
//! the test that checks that every variant appears in a fixture.

mod sheet;
mod state;
mod step;

use serde::{Deserialize, Serialize};

pub use self::{sheet::*, state::*, step::*};
use crate::store::format::notation::RuleOptions;

pub type Id = u16;
pub type Side = u8;
/// The counts of light, hurt and severe wounds.
pub type Wounds = [u8; 3];

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct EncounterFile {
    #[serde(rename = "format")]
    pub _format: u64,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub rules: RuleOptions,
    pub sides: Option<Vec<String>>,
    pub cast: Vec<Entrant>,
    pub opening: Option<Change>,
    #[serde(default)]
    pub steps: Vec<Step>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RosterFile {
    #[serde(rename = "format")]
    pub _format: u64,
    pub entries: Vec<Entry>,
    #[serde(default)]
    pub parties: Vec<Party>,
}

/// House rules, or the paths of recent files.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ListFile<T> {
    #[serde(rename = "format")]
    pub _format: u64,
    pub list: Vec<T>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRules {
    pub name: String,
    pub rules: RuleOptions,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub id: u64,
    pub edition: u32,
    pub kind: EntryKind,
    pub tags: Vec<String>,
    pub formerly: Vec<String>,
    pub sheet: Sheet,
}

#[derive(Default, Deserialize, Serialize)]
pub enum EntryKind {
    #[default]
    Character,
    Creature,
    Hazard,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    pub members: Vec<u64>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    #[serde(default)]
    pub side: Side,
    #[serde(default)]
    pub arrives: u16,
    pub leader: Option<Id>,
    pub target: Option<Id>,
    pub sheet: Sheet,
}
