//! A character's sheet as its player may be given it.

use crate::report::secret_names::SecretNames;
use crate::sheet::{Ability, Armour, Consequence, Follower, Section, Sheet, Traits, Weapon};

/// A copy of a sheet with no notes and no secret name. A character who goes under a false name has that name on it, and
/// no portrait.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayersSheet(Sheet);

impl PlayersSheet {
    pub fn of(sheet: &Sheet, names: &SecretNames) -> Self {
        let mut names = names.clone();
        names.note_seen(sheet);
        let name = |name: &String| names.cover_name(name);
        let ability = |ability: &Ability| Ability {
            name: name(&ability.name),
            section: name(&ability.section),
            ..ability.clone()
        };
        let follower = |follower: &Follower| Follower {
            name: name(&follower.name),
            ability: name(&follower.ability),
            others: follower.others.iter().map(ability).collect(),
            ..*follower
        };
        let weapon = |weapon: &Weapon| Weapon { name: name(&weapon.name), ability: name(&weapon.ability), ..*weapon };
        Self(Sheet {
            name: names.name_of(sheet),
            portrait: sheet.portrait.clone().filter(|_| sheet.alias.is_empty()),
            description: sheet.description.lines().filter_map(|line| names.cover(line)).collect::<Vec<_>>().join("\n"),
            sections: sheet
                .sections
                .iter()
                .map(|section| Section { name: name(&section.name), kind: section.kind })
                .collect(),
            abilities: sheet.abilities.iter().map(ability).collect(),
            in_use: sheet.in_use,
            followers: sheet.followers.iter().map(follower).collect(),
            weapons: sheet.weapons.iter().map(weapon).collect(),
            armour: sheet.armour.iter().map(|armour| Armour { name: name(&armour.name), ..*armour }).collect(),
            traits: Traits { boxes_name: name(&sheet.traits.boxes_name), ..sheet.traits.clone() },
            experience: sheet.experience,
            points: sheet.points,
            harm: sheet.harm,
            banes: sheet.banes.iter().filter_map(|bane| names.cover(bane)).collect(),
            effects: sheet.effects.iter().filter_map(|effect| names.cover(effect)).collect(),
            consequences: (sheet.consequences.iter())
                .filter_map(|consequence| Some(Consequence { name: names.cover(&consequence.name)?, ..*consequence }))
                .collect(),
            ..Sheet::default()
        })
    }

    pub fn sheet(&self) -> &Sheet {
        &self.0
    }
}
