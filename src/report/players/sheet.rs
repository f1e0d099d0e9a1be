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
        names.meet(sheet);
        let name = |name: &String| names.cover_name(name);
        let ability = |one: &Ability| Ability { name: name(&one.name), section: name(&one.section), ..one.clone() };
        let follower = |one: &Follower| Follower {
            name: name(&one.name),
            ability: name(&one.ability),
            others: one.others.iter().map(ability).collect(),
            ..*one
        };
        let weapon = |one: &Weapon| Weapon { name: name(&one.name), ability: name(&one.ability), ..*one };
        Self(Sheet {
            name: names.name_of(sheet),
            portrait: sheet.portrait.clone().filter(|_| sheet.alias.is_empty()),
            description: sheet.description.lines().filter_map(|line| names.cover(line)).collect::<Vec<_>>().join("\n"),
            sections: sheet.sections.iter().map(|one| Section { name: name(&one.name), kind: one.kind }).collect(),
            abilities: sheet.abilities.iter().map(ability).collect(),
            in_use: sheet.in_use,
            followers: sheet.followers.iter().map(follower).collect(),
            weapons: sheet.weapons.iter().map(weapon).collect(),
            armour: sheet.armour.iter().map(|one| Armour { name: name(&one.name), ..*one }).collect(),
            traits: Traits { boxes_name: name(&sheet.traits.boxes_name), ..sheet.traits.clone() },
            experience: sheet.experience,
            points: sheet.points,
            harm: sheet.harm,
            banes: sheet.banes.iter().filter_map(|bane| names.cover(bane)).collect(),
            effects: sheet.effects.iter().filter_map(|effect| names.cover(effect)).collect(),
            consequences: (sheet.consequences.iter())
                .filter_map(|one| Some(Consequence { name: names.cover(&one.name)?, ..*one }))
                .collect(),
            ..Sheet::default()
        })
    }

    pub fn sheet(&self) -> &Sheet {
        &self.0
    }
}
