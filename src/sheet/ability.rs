//! What a character can do.

use serde::{Deserialize, Serialize};

use super::Ratings;
use crate::words::is_default;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub rating: Ratings,
    /// Kept in sight on a long sheet.
    #[serde(skip_serializing_if = "is_default")]
    pub pinned: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub nature: Nature,
    /// Without one, it belongs to whatever contest it is used in.
    #[serde(skip_serializing_if = "is_default")]
    pub category: Option<Category>,
    /// The GM's call for this coin contest; without one, the category decides.
    #[serde(skip_serializing_if = "is_default")]
    pub relevance: Option<Relevance>,
    /// Check boxes beyond the one that every ability has in a coin contest.
    #[serde(skip_serializing_if = "is_default")]
    pub extra_boxes: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub ticked: u8,
}

impl Ability {
    pub fn new(name: impl Into<String>, rating: impl Into<Ratings>) -> Self {
        Self { name: name.into(), rating: rating.into(), ..Self::default() }
    }

    pub fn boxes(&self) -> u8 {
        self.extra_boxes.saturating_add(1)
    }

    pub fn unticked(&self) -> u8 {
        self.boxes().saturating_sub(self.ticked)
    }
}

/// Augments are meant to come one from each nature.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nature {
    #[default]
    Mundane,
    Trait,
    /// Magic of the named affinity.
    Magic(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Category {
    Physical,
    Mental,
    Social,
}

impl Category {
    pub const ALL: [Self; 3] = [Self::Physical, Self::Mental, Self::Social];
    pub const NAMES: [&str; 3] = ["Physical", "Mental", "Social"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relevance {
    Full,
    Marginal,
    Irrelevant,
}

impl Relevance {
    pub const ALL: [Self; 3] = [Self::Full, Self::Marginal, Self::Irrelevant];

    pub fn name(self) -> &'static str {
        ["fully relevant", "marginal", "irrelevant"][self as usize]
    }
}
