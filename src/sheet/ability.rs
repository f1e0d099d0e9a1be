//! Abilities: the named entries on a sheet, such as skills, gifts and flaws.

use super::{Ratings, Scale};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ability {
    pub name: String,
    /// The ability's full rating. Under a keyword it is still the total, and not the amount above the keyword.
    pub rating: Ratings,
    /// The name of the section that the ability is in.
    pub section: String,
    /// Whether the ability belongs to the keyword above it in the list. A magical keyword is called an *affinity*, and
    /// an unrated ability under an affinity is called a *feat*.
    pub is_under: bool,
    /// Whether the ability is kept in sight on a long sheet.
    pub pinned: bool,
    /// Whether this is the ability, or one of the abilities, that the character uses to heal.
    pub heals: bool,
    /// Whether the ability *augments*, or adds a bonus to, each of its owner's exchanges. This applies only under rules
    /// in which an augment needs no roll.
    pub augments: bool,
    pub nature: Nature,
    /// The kind of coin contest that the ability is relevant to. An ability with no category suits every kind.
    pub category: Option<Category>,
    /// How relevant the GM has ruled the ability to be in this coin contest. With no ruling, the category decides.
    pub relevance: Option<Relevance>,
    /// Check boxes beyond the one that every ability has in a coin contest.
    pub extra_boxes: u8,
    /// How many of the ability's check boxes have been used up in coin contests.
    pub ticked: u8,
    pub converted: Converted,
}

impl Ability {
    pub fn new(name: impl Into<String>, rating: impl Into<Ratings>) -> Self {
        Self { name: name.into(), rating: rating.into(), ..Self::default() }
    }

    /// Whether the ability can be put in use on `scale`.
    pub fn suits(&self, scale: Scale) -> bool {
        scale == Scale::Unrated || self.rating.on(scale).is_some()
    }

    pub fn boxes(&self) -> u8 {
        self.extra_boxes.saturating_add(1)
    }

    pub fn unticked(&self) -> u8 {
        self.boxes().saturating_sub(self.ticked)
    }
}

/// What sort of ability this is. A fighter is meant to take at most one augment from abilities of each nature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Nature {
    #[default]
    Mundane,
    /// A personality trait, such as Brave.
    Trait,
    /// Magic of the named affinity.
    Magic(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// How well an ability applies to a coin contest, which decides how much ticking it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// How many of an ability's masteries this encounter has converted, so that its owner can have them back afterwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Converted {
    pub to_boxes: u8,
    pub to_abilities: u8,
}
