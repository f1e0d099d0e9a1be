//! The stored form of a sheet. The types of the same names in [`crate::sheet`] explain the fields.

use serde::{Deserialize, Serialize};

use crate::store::format::convert::is_default;
use crate::store::format::notation::RatingText;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub colour: Option<[u8; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Section>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub armour: Vec<Armour>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub followers: Vec<Follower>,
    #[serde(skip_serializing_if = "is_default")]
    pub traits: Traits,
    #[serde(skip_serializing_if = "is_default")]
    pub experience: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub points: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: Wounds,
    #[serde(skip_serializing_if = "is_default")]
    pub debate_harm: Wounds,
    #[serde(skip_serializing_if = "is_default")]
    pub journey_harm: Wounds,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub banes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub downgraded: Vec<Category>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<String>,
    /// Benefits and consequences, each a name and an amount.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub consequences: Vec<(String, i16)>,
    #[serde(skip_serializing_if = "is_default")]
    pub notes: String,
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub revealed_by_acting: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub known_as: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// The id of the campaign's hero whose sheet this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hero: Option<u64>,
    /// The id of the campaign's kept foe whose sheet this is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept_foe: Option<u64>,
}

/// Two sheets that hold only the parts that changed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SheetChanges {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Box<Sheet>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Box<Sheet>>,
    /// A wound track that is set even though it ended as it began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also_sets: Option<Conflict>,
}

#[derive(Serialize, Deserialize)]
pub enum Conflict {
    Fight,
    Debate,
    Journey,
}

/// The roster entry that a sheet was copied from, and which edition of it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub entry: u64,
    pub edition: u32,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rating: RatingText,
    #[serde(skip_serializing_if = "is_default")]
    pub section: String,
    /// Whether the ability is under a keyword, which is the nearest ability above it that is not marked in this way.
    #[serde(skip_serializing_if = "is_default")]
    pub under_keyword: bool,
    /// Whether this is the ability in use. If no ability is marked, the first is in use.
    #[serde(skip_serializing_if = "is_default")]
    pub in_use: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub pinned: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub heals: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub augments: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub nature: Nature,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<Category>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relevance: Option<Relevance>,
    #[serde(skip_serializing_if = "is_default")]
    pub extra_boxes: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub ticked: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub masteries_as_boxes: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub masteries_as_abilities: u8,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Nature {
    #[default]
    Mundane,
    Trait,
    Magic(String),
}

#[derive(Serialize, Deserialize)]
pub enum Category {
    Physical,
    Mental,
    Social,
}

#[derive(Serialize, Deserialize)]
pub enum Relevance {
    Full,
    Marginal,
    Irrelevant,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    pub name: String,
    pub holds: SectionKind,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum SectionKind {
    #[default]
    Rated,
    Things,
    Flaws,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub edge: Rank,
    /// The name of the ability that the weapon is used with.
    pub with: String,
    #[serde(skip_serializing_if = "is_default")]
    pub drawn: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Armour {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rank: Rank,
    pub worn: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Follower {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub ability: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rating: RatingText,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_abilities: Vec<Ability>,
    /// The kind of conflict in which the follower was lost, if they were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_in: Option<Conflict>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    #[serde(skip_serializing_if = "is_default")]
    pub edge: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub handicap: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub armour: Rank,
    #[serde(skip_serializing_if = "is_default")]
    pub regenerates: RatingText,
    #[serde(skip_serializing_if = "is_default")]
    pub partly_immune: RatingText,
    #[serde(skip_serializing_if = "is_default")]
    pub immunity_augments: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub relentless: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub immune: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub right_weapon: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub minion: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yields_at: Option<Severity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boxes: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub boxes_name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub factors: Factors,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Factors {
    /// The offensive damage factor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odf: Option<i16>,
    /// The defensive damage factor.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ddf: Option<i16>,
    #[serde(skip_serializing_if = "is_default")]
    pub scale: i16,
    #[serde(skip_serializing_if = "is_default")]
    pub shield: i16,
}

/// An amount, such as an edge or armour, on each of the two rating scales.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rank {
    #[serde(skip_serializing_if = "is_default")]
    pub fudge: i16,
    #[serde(skip_serializing_if = "is_default")]
    pub d20: i16,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Severity {
    Light,
    Hurt,
    Severe,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wounds {
    #[serde(skip_serializing_if = "is_default")]
    pub light: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub hurt: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub severe: u8,
}
