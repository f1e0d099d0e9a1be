//! Sheets and roster entries, to and from their stored types.

use std::collections::BTreeMap;

use super::types as stored;
use crate::ids::{CharacterId, EncounterId, FollowerId};
use crate::refusal::Result;
use crate::sheet::{
    Ability, Armour, Category, CharacterLink, Conflict, Consequence, Follower, LastingHarm, Nature, Origin, Portrait,
    Rank, Relevance, Section, SectionKind, Severity, Sheet, SheetChanges, Traits, Weapon, Wounds,
};
use crate::store::format::convert::{each, same_variants};
use crate::store::format::notation::RatingText;
use crate::store::roster_entry::{Entry, EntryKind, Party};
use crate::words::excerpt;

same_variants!([stored::EntryKind] <=> EntryKind: Character, Creature, Hazard);
same_variants!([stored::Conflict] <=> Conflict: Fight, Debate, Journey);
same_variants!([stored::Category] <=> Category: Physical, Mental, Social);
same_variants!([stored::Relevance] <=> Relevance: Full, Marginal, Irrelevant);
same_variants!([stored::Severity] <=> Severity: Light, Hurt, Severe);
same_variants!([stored::Nature] <=> Nature: Mundane, Trait, Magic(affinity));
same_variants!([stored::SectionKind] <=> SectionKind: Rated, Things, Flaws);

/// A file's portraits by their keys. Whatever holds a sheet is converted by a method of this type, since a stored sheet
/// names its portrait by key. A damaged portrait is refused only where a sheet names it, so that the error has that
/// sheet's line number.
#[derive(Clone, Default)]
pub struct Gallery(BTreeMap<String, Result<Portrait>>);

impl Gallery {
    pub fn read(stored: stored::Portraits) -> Self {
        Self(stored.into_iter().map(|(key, text)| (key, Portrait::of_base64(&text))).collect())
    }

    /// Collects the portraits of these sheets for storing, each of them once.
    pub fn write<'a>(sheets: impl Iterator<Item = &'a Sheet>) -> stored::Portraits {
        let mut stored = stored::Portraits::new();
        for portrait in sheets.filter_map(|sheet| sheet.portrait.as_ref()) {
            stored.entry(portrait.id()).or_insert_with(|| portrait.base64());
        }
        stored
    }

    fn portrait(&self, key: &str) -> Result<Portrait> {
        self.0.get(key).cloned().ok_or_else(|| refusal!("the portrait {} is not in the file", excerpt(key)))?
    }

    pub fn entry(&self, entry: stored::Entry) -> Result<Entry> {
        let stored::Entry { id, edition, kind, tags, former_names, sheet, carried } = entry;
        let carried =
            carried.into_iter().map(|(encounter, changes)| Ok((EncounterId(encounter), self.changes(changes)?)));
        let carried = carried.collect::<Result<_>>()?;
        Ok(Entry { id, edition, kind: kind.into(), tags, formerly: former_names, sheet: self.sheet(sheet)?, carried })
    }

    pub fn changes(
        &self,
        stored::SheetChanges { before, after, also_sets }: stored::SheetChanges,
    ) -> Result<SheetChanges> {
        let part =
            |sheet: Option<Box<stored::Sheet>>| sheet.map_or_else(|| Ok(Sheet::default()), |sheet| self.sheet(*sheet));
        Ok(SheetChanges { before: part(before)?, after: part(after)?, also_sets: convert_option(also_sets) })
    }

    pub fn sheet(&self, sheet: stored::Sheet) -> Result<Sheet> {
        let in_use = sheet.abilities.iter().position(|ability| ability.in_use);
        require!(
            in_use == sheet.abilities.iter().rposition(|ability| ability.in_use),
            "{}: only one ability can be in use",
            sheet.name
        );
        let portrait = sheet.portrait.map(|key| self.portrait(&key)).transpose();
        let section = |stored::Section { name, holds }| Section { name, kind: holds.into() };
        let weapon = |stored::Weapon { name, edge, with, drawn }| Weapon {
            name,
            edge: edge.into(),
            ability: with,
            is_drawn: drawn,
        };
        let armour_piece = |stored::Armour { name, rank, worn }| Armour { name, rank: rank.into(), is_worn: worn };
        let follower = |stored::Follower { id, name, ability, rating, other_abilities, lost_in }| {
            let others = other_abilities.into_iter().map(|other| Ability::new(other.name, other.rating.0)).collect();
            Follower {
                id: id.map(FollowerId),
                name,
                ability,
                rating: rating.0,
                others,
                lost_in: convert_option(lost_in),
            }
        };
        let hero = sheet.hero.map(|id| CharacterLink { id: CharacterId(id), is_hero: true });
        let kept_foe = sheet.kept_foe.map(|id| CharacterLink { id: CharacterId(id), is_hero: false });
        Ok(Sheet {
            portrait: portrait.map_err(|cause| refusal!("{}: {cause}", sheet.name))?,
            name: sheet.name,
            colour: sheet.colour,
            description: sheet.description,
            sections: sheet.sections.into_iter().map(section).collect(),
            abilities: each(sheet.abilities),
            in_use: in_use.unwrap_or(0),
            followers: sheet.followers.into_iter().map(follower).collect(),
            weapons: sheet.weapons.into_iter().map(weapon).collect(),
            armour: sheet.armour.into_iter().map(armour_piece).collect(),
            traits: sheet.traits.into(),
            experience: sheet.experience,
            points: sheet.points,
            harm: LastingHarm([sheet.wounds, sheet.debate_harm, sheet.journey_harm].map(Into::into)),
            banes: sheet.banes,
            downgraded: each(sheet.downgraded),
            effects: sheet.effects,
            consequences: sheet.consequences.into_iter().map(|(name, amount)| Consequence { name, amount }).collect(),
            notes: sheet.notes,
            hidden: sheet.hidden,
            is_revealed_by_acting: sheet.revealed_by_acting,
            alias: sheet.known_as,
            origin: sheet.origin.map(|stored::Origin { entry, edition }| Origin { entry, edition }),
            character: hero.or(kept_foe),
        })
    }
}

impl From<&Sheet> for stored::Sheet {
    fn from(sheet: &Sheet) -> Self {
        let Sheet {
            name,
            colour,
            portrait,
            description,
            sections,
            abilities,
            in_use,
            followers,
            weapons,
            armour,
            traits,
            experience,
            points,
            harm,
            banes,
            downgraded,
            effects,
            consequences,
            notes,
            hidden,
            is_revealed_by_acting,
            alias,
            origin,
            character,
        } = sheet.clone();
        let [wounds, debate_harm, journey_harm] = harm.0.map(Into::into);
        let section = |Section { name, kind }| stored::Section { name, holds: kind.into() };
        // The first ability is in use by default, so it is never marked.
        let ability =
            |(index, ability)| stored::Ability { in_use: index > 0 && index == in_use, ..From::from(ability) };
        let weapon = |Weapon { name, edge, ability, is_drawn }| stored::Weapon {
            name,
            edge: edge.into(),
            with: ability,
            drawn: is_drawn,
        };
        let armour_piece = |Armour { name, rank, is_worn }| stored::Armour { name, rank: rank.into(), worn: is_worn };
        let follower = |Follower { id, name, ability, rating, others, lost_in }| stored::Follower {
            id: id.map(|id| id.0),
            lost_in: convert_option(lost_in),
            name,
            ability,
            rating: RatingText(rating),
            other_abilities: each(others),
        };
        Self {
            name,
            colour,
            portrait: portrait.map(|portrait| portrait.id()),
            description,
            sections: sections.into_iter().map(section).collect(),
            abilities: abilities.into_iter().enumerate().map(ability).collect(),
            weapons: weapons.into_iter().map(weapon).collect(),
            armour: armour.into_iter().map(armour_piece).collect(),
            followers: followers.into_iter().map(follower).collect(),
            traits: traits.into(),
            experience,
            points,
            wounds,
            debate_harm,
            journey_harm,
            banes,
            downgraded: each(downgraded),
            effects,
            consequences: consequences.into_iter().map(|Consequence { name, amount }| (name, amount)).collect(),
            notes,
            hidden,
            revealed_by_acting: is_revealed_by_acting,
            known_as: alias,
            origin: origin.map(|Origin { entry, edition }| stored::Origin { entry, edition }),
            hero: character.filter(|link| link.is_hero).map(|link| link.id.0),
            kept_foe: character.filter(|link| !link.is_hero).map(|link| link.id.0),
        }
    }
}

impl From<stored::Ability> for Ability {
    fn from(ability: stored::Ability) -> Self {
        Self {
            name: ability.name,
            rating: ability.rating.0,
            section: ability.section,
            is_under: ability.under_keyword,
            pinned: ability.pinned,
            heals: ability.heals,
            augments: ability.augments,
            nature: ability.nature.into(),
            category: ability.category.map(Into::into),
            relevance: ability.relevance.map(Into::into),
            extra_boxes: ability.extra_boxes,
            converted: crate::sheet::Converted {
                to_boxes: ability.masteries_as_boxes,
                to_abilities: ability.masteries_as_abilities,
            },
            ticked: ability.ticked,
        }
    }
}

impl From<Ability> for stored::Ability {
    fn from(ability: Ability) -> Self {
        let Ability {
            name,
            rating,
            section,
            is_under,
            pinned,
            heals,
            augments,
            nature,
            category,
            relevance,
            extra_boxes,
            ticked,
            converted,
        } = ability;
        let nature = nature.into();
        let category = category.map(Into::into);
        let relevance = relevance.map(Into::into);
        Self {
            name,
            rating: RatingText(rating),
            section,
            under_keyword: is_under,
            in_use: false,
            pinned,
            heals,
            augments,
            nature,
            category,
            relevance,
            extra_boxes,
            masteries_as_boxes: converted.to_boxes,
            masteries_as_abilities: converted.to_abilities,
            ticked,
        }
    }
}

/// Implements `From` both ways between two structs with the same fields. A field that is written as `name by function`
/// is converted with that function.
macro_rules! same_fields {
    ($one:ty, $other:ty: $($field:ident $(by $convert:path)?),+) => {
        impl From<$one> for $other {
            fn from(from: $one) -> Self {
                Self { $($field: $($convert)?(from.$field)),+ }
            }
        }

        impl From<$other> for $one {
            fn from(from: $other) -> Self {
                Self { $($field: $($convert)?(from.$field)),+ }
            }
        }
    };
}

fn convert_option<A, B: From<A>>(value: Option<A>) -> Option<B> {
    value.map(B::from)
}

same_fields!(stored::Rank, Rank: fudge, d20);
same_fields!(stored::Party, Party: name, members);
same_fields!(stored::Traits, Traits: edge by Into::into, handicap by Into::into, armour by Into::into,
    regenerates by Into::into, partly_immune by Into::into, immunity_augments, relentless, immune, right_weapon, minion,
    yields_at by convert_option, boxes, boxes_name, factors by Into::into);
same_fields!(stored::Factors, crate::sheet::Factors: odf, ddf, scale, shield);

impl From<stored::Wounds> for Wounds {
    fn from(stored::Wounds { light, hurt, severe }: stored::Wounds) -> Self {
        Self([light, hurt, severe])
    }
}

impl From<Wounds> for stored::Wounds {
    fn from(Wounds([light, hurt, severe]): Wounds) -> Self {
        Self { light, hurt, severe }
    }
}

impl From<&SheetChanges> for stored::SheetChanges {
    fn from(SheetChanges { before, after, also_sets }: &SheetChanges) -> Self {
        let part = |sheet: &Sheet| (*sheet != Sheet::default()).then(|| Box::new(sheet.into()));
        Self { before: part(before), after: part(after), also_sets: convert_option(*also_sets) }
    }
}

impl From<&Entry> for stored::Entry {
    fn from(Entry { id, edition, kind, tags, formerly, sheet, carried }: &Entry) -> Self {
        let tags = tags.clone();
        let former_names = formerly.clone();
        let carried = carried.iter().map(|(encounter, changes)| (encounter.0, changes.into())).collect();
        Self { id: *id, edition: *edition, kind: (*kind).into(), tags, former_names, sheet: sheet.into(), carried }
    }
}
