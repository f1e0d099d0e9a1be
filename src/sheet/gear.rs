//! Weapons and armour, and a sheet's total edge and total armour.

use super::{Conflict, Rank, Scale, Sheet};
use crate::limits;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weapon {
    pub name: String,
    pub edge: Rank,
    /// The name of the ability that the weapon is used with. The weapon's edge counts while that ability is in use.
    pub ability: String,
    /// When several weapons are used with the same ability, this marks the one in hand.
    pub is_drawn: bool,
}

/// One piece of armour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Armour {
    pub name: String,
    pub rank: Rank,
    pub is_worn: bool,
}

/// The numbers that Fudge's published combat rules use in place of edge and armour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Factors {
    /// The offensive damage factor (ODF), which is added to the damage dealt. If it is `None`, the edge is used.
    pub odf: Option<i16>,
    /// The defensive damage factor (DDF), which is taken off the damage received. If it is `None`, the armour is used.
    pub ddf: Option<i16>,
    /// Fudge's Scale, which measures size and strength and adds to both factors. It is unrelated to the type [`Scale`].
    pub scale: i16,
    /// The penalty that the fighter's shield puts on an opponent's roll.
    pub shield: i16,
}

/// Adds up ranks, and keeps the sum within the limits for an edge or an armour.
fn total(ranks: impl IntoIterator<Item = i16>) -> i16 {
    ranks.into_iter().fold(0, i16::saturating_add).clamp(*limits::SHIFT.start(), *limits::SHIFT.end())
}

impl Sheet {
    /// The index in `weapons` of the weapon in hand. Among the weapons for the ability in use, that is the drawn
    /// weapon, or else the first.
    pub fn in_hand(&self) -> Option<usize> {
        let ability = self.ability()?;
        let fitting = self.weapons.iter().enumerate().filter(|(_, weapon)| weapon.ability == ability.name);
        fitting.min_by_key(|(_, weapon)| !weapon.is_drawn).map(|(place, _)| place)
    }

    /// Takes a weapon in hand, and puts its ability in use if that is rated on `scale`.
    pub fn draw(&mut self, place: usize, scale: Scale) {
        let name = self.weapons[place].ability.clone();
        for (other, weapon) in self.weapons.iter_mut().enumerate().filter(|(_, weapon)| weapon.ability == name) {
            weapon.is_drawn = other == place;
        }
        let ability =
            self.abilities.iter().position(|ability| ability.name == name && ability.rating.on(scale).is_some());
        self.in_use = ability.unwrap_or(self.in_use);
    }

    /// The fighter's own edge and their weapon's, less any handicap.
    pub fn edge(&self, scale: Scale) -> i16 {
        let weapon = self.in_hand().map_or(0, |place| self.weapons[place].edge.on(scale));
        total([self.traits.edge.on(scale), weapon, self.traits.handicap.on(scale).saturating_neg()])
    }

    /// Returns `[ODF, DDF, shield]`, with Fudge's Scale added to the first two.
    ///
    /// A factor that the sheet does not state is taken from the sheet's edge or armour. A worn piece of armour that is
    /// named as a shield or a buckler then counts as the shield, and not towards the DDF. Outside a fight, the stated
    /// factors and worn armour are ignored.
    pub fn damage_factors(&self, conflict: Conflict) -> [i16; 3] {
        let stated = self.traits.factors;
        let is_fight = conflict == Conflict::Fight;
        let Factors { odf, ddf, scale, shield } = if is_fight { stated } else { Factors::default() };
        let is_shield =
            |piece: &&Armour| piece.name.to_lowercase().split(' ').any(|word| ["shield", "buckler"].contains(&word));
        let carried_shield = total(
            self.armour
                .iter()
                .filter(|piece| piece.is_worn && is_fight)
                .filter(is_shield)
                .map(|piece| piece.rank.fudge),
        );
        let armour = self.total_armour(Scale::Fudge, conflict) - carried_shield;
        [
            odf.unwrap_or(self.edge(Scale::Fudge)) + scale,
            ddf.unwrap_or(armour) + scale,
            if shield == 0 { carried_shield } else { shield },
        ]
    }

    /// The fighter's own armour and, in a fight, all that they wear.
    pub fn total_armour(&self, scale: Scale, conflict: Conflict) -> i16 {
        let worn = self.armour.iter().filter(|piece| piece.is_worn && conflict == Conflict::Fight);
        total(worn.map(|piece| piece.rank.on(scale)).chain([self.traits.armour.on(scale)]))
    }
}

/// Writes an edge as "edge 2", or as "handicap 2" if it is negative.
pub fn edge_in_words(edge: impl Into<i64>) -> String {
    let edge = edge.into();
    format!("{} {}", if edge < 0 { "handicap" } else { "edge" }, edge.unsigned_abs())
}
