//! The parts of a sheet that are shown only for a character who has them, or once the GM has asked for them.

use crate::rules::Rules;
use crate::sheet::{Scale, Sheet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Gear,
    Followers,
    Effects,
    /// How the character appears in play: their colour, a false name, and whether they are hidden.
    AtTheTable,
    /// The offensive and defensive damage factors of the Fudge rules.
    Factors,
    Edge,
    Handicap,
    Armour,
    Regeneration,
    PartialImmunity,
    /// The number of wound boxes, under rules that let a sheet set it.
    Boxes,
    /// The wound at which the character gives up.
    Yielding,
    Minion,
    Relentless,
    Immune,
    /// Whether the character can harm those who are immune.
    RightWeapon,
}

impl Part {
    /// The parts that have a card each.
    pub const CARDS: [Self; 4] = [Self::Gear, Self::Followers, Self::Effects, Self::AtTheTable];
    /// The parts that share the card of traits.
    pub const TRAITS: [Self; 12] = {
        use Part::*;
        [
            Factors,
            Edge,
            Handicap,
            Armour,
            Regeneration,
            PartialImmunity,
            Boxes,
            Yielding,
            Minion,
            Relentless,
            Immune,
            RightWeapon,
        ]
    };

    pub fn label(self) -> &'static str {
        match self {
            Self::Gear => "Weapons and armour",
            Self::Followers => "Followers",
            Self::Effects => "Lasting effects",
            Self::AtTheTable => "A colour, a false name or hiding",
            Self::Factors => "Damage factors",
            Self::Edge => "Edge",
            Self::Handicap => "Handicap",
            Self::Armour => "Armour",
            Self::Regeneration => "Regenerates",
            Self::PartialImmunity => "Partly immune",
            Self::Boxes => "Boxes",
            Self::Yielding => "Yields at",
            Self::Minion => "Minion",
            Self::Relentless => "Relentless",
            Self::Immune => "Immune",
            Self::RightWeapon => "Right weapon",
        }
    }

    /// Whether this part has any meaning under `rules`.
    pub fn suits(self, rules: &Rules) -> bool {
        match self {
            Self::Effects | Self::AtTheTable => true,
            Self::Followers => rules.scale() != Scale::Unrated,
            Self::Factors => rules.has_factors(),
            Self::Boxes => rules.default_box_count().is_some(),
            _ => rules.fight().is_some(),
        }
    }

    /// Whether the sheet has anything in this part.
    pub fn is_on(self, sheet: &Sheet, scale: Scale) -> bool {
        let traits = &sheet.traits;
        match self {
            Self::Gear => !sheet.weapons.is_empty() || !sheet.armour.is_empty(),
            Self::Followers => !sheet.followers.is_empty(),
            Self::Effects => {
                !(sheet.effects.is_empty()
                    && sheet.banes.is_empty()
                    && sheet.consequences.is_empty()
                    && sheet.downgraded.is_empty())
            }
            Self::AtTheTable => sheet.colour.is_some() || sheet.hidden || !sheet.alias.is_empty(),
            Self::Factors => traits.factors != Default::default(),
            Self::Edge => traits.edge.on(scale) != 0,
            Self::Handicap => traits.handicap.on(scale) != 0,
            Self::Armour => traits.armour.on(scale) != 0,
            Self::Regeneration => traits.regenerates.on(scale).is_some(),
            Self::PartialImmunity => traits.partly_immune.on(scale).is_some(),
            Self::Boxes => traits.boxes.is_some() || !traits.boxes_name.is_empty(),
            Self::Yielding => traits.yields_at.is_some(),
            Self::Minion => traits.minion,
            Self::Relentless => traits.relentless,
            Self::Immune => traits.immune,
            Self::RightWeapon => traits.right_weapon,
        }
    }

    /// The sheet's flag for this part, if the part is a trait that is simply on or off.
    pub fn switch(self, sheet: &mut Sheet) -> Option<&mut bool> {
        match self {
            Self::Minion => Some(&mut sheet.traits.minion),
            Self::Relentless => Some(&mut sheet.traits.relentless),
            Self::Immune => Some(&mut sheet.traits.immune),
            Self::RightWeapon => Some(&mut sheet.traits.right_weapon),
            _ => None,
        }
    }
}
