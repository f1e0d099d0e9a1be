//! A sheet, in format 1.

use serde::{Deserialize, Serialize};

use super::Wounds;
use crate::store::format::notation::RatingText;

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub name: String,
    pub colour: Option<[u8; 3]>,
    pub abilities: Vec<Ability>,
    pub in_use: usize,
    pub followers: Vec<Follower>,
    pub traits: Traits,
    pub points: u8,
    pub wounds: Wounds,
    pub banes: Vec<String>,
    pub downgraded: Vec<Category>,
    pub effects: Vec<String>,
    pub notes: String,
    pub hidden: bool,
    pub origin: Option<Origin>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub entry: u64,
    pub edition: u32,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub rating: RatingText,
    pub pinned: bool,
    pub nature: Nature,
    pub category: Option<Category>,
    pub relevance: Option<Relevance>,
    pub extra_boxes: u8,
    pub ticked: u8,
}

#[derive(Default, Deserialize, Serialize)]
pub enum Nature {
    #[default]
    Mundane,
    Trait,
    Magic(String),
}

#[derive(Deserialize, Serialize)]
pub enum Category {
    Physical,
    Mental,
    Social,
}

#[derive(Deserialize, Serialize)]
pub enum Relevance {
    Full,
    Marginal,
    Irrelevant,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Follower {
    pub name: String,
    pub rating: RatingText,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    pub edge: Rank,
    pub armour: Rank,
    pub regenerates: RatingText,
    pub partly_immune: RatingText,
    pub immunity_augments: bool,
    pub relentless: bool,
    pub immune: bool,
    pub right_weapon: bool,
    pub minion: bool,
    pub yields_at: Option<Severity>,
    pub boxes: Option<u8>,
    pub boxes_name: String,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rank {
    pub fudge: i16,
    pub d20: i16,
}

#[derive(Deserialize, Serialize)]
pub enum Severity {
    Light,
    Hurt,
    Severe,
}
