//! Migrates sheets and roster entries from format 1.

use crate::rules::Rules;
use crate::sheet::Conflict;
use crate::store::format::convert::{each, same_variants};
use crate::store::format::latest::types as stored;
use crate::store::format::v1::types as v1;

same_variants!(v1::EntryKind => stored::EntryKind: Character, Creature, Hazard);
same_variants!(v1::Category => stored::Category: Physical, Mental, Social);
same_variants!(v1::Relevance => stored::Relevance: Full, Marginal, Irrelevant);
same_variants!(v1::Severity => stored::Severity: Light, Hurt, Severe);
same_variants!(v1::Nature => stored::Nature: Mundane, Trait, Magic(affinity));

/// Migrates a sheet that is in an encounter. Format 1 has only one set of wounds on a sheet, so they are taken to
/// belong to the encounter's kind of conflict. In the roster they are taken to be from a fight.
pub fn in_play(sheet: v1::Sheet, rules: &Rules) -> stored::Sheet {
    let mut sheet = stored::Sheet::from(sheet);
    let wounds = std::mem::take(&mut sheet.wounds);
    match rules.conflict() {
        Conflict::Fight => sheet.wounds = wounds,
        Conflict::Debate => sheet.debate_harm = wounds,
        Conflict::Journey => sheet.journey_harm = wounds,
    }
    sheet
}

impl From<v1::Wounds> for stored::Wounds {
    fn from([light, hurt, severe]: v1::Wounds) -> Self {
        Self { light, hurt, severe }
    }
}

impl From<v1::Entry> for stored::Entry {
    fn from(v1::Entry { id, edition, kind, tags, formerly, sheet }: v1::Entry) -> Self {
        Self { id, edition, kind: kind.into(), tags, former_names: formerly, sheet: sheet.into(), carried: Vec::new() }
    }
}

impl From<v1::Party> for stored::Party {
    fn from(v1::Party { name, members }: v1::Party) -> Self {
        Self { name, members }
    }
}

impl From<v1::Sheet> for stored::Sheet {
    fn from(sheet: v1::Sheet) -> Self {
        let follower = |v1::Follower { name, rating }| stored::Follower { name, rating, ..Default::default() };
        let ability = |(place, ability): (usize, v1::Ability)| stored::Ability {
            name: ability.name,
            rating: ability.rating,
            in_use: place == sheet.in_use,
            pinned: ability.pinned,
            nature: ability.nature.into(),
            category: ability.category.map(Into::into),
            relevance: ability.relevance.map(Into::into),
            extra_boxes: ability.extra_boxes,
            ticked: ability.ticked,
            ..Default::default()
        };
        Self {
            name: sheet.name,
            colour: sheet.colour,
            abilities: sheet.abilities.into_iter().enumerate().map(ability).collect(),
            followers: sheet.followers.into_iter().map(follower).collect(),
            traits: sheet.traits.into(),
            points: sheet.points,
            wounds: sheet.wounds.into(),
            banes: sheet.banes,
            downgraded: each(sheet.downgraded),
            effects: sheet.effects,
            notes: sheet.notes,
            hidden: sheet.hidden,
            origin: sheet.origin.map(|v1::Origin { entry, edition }| stored::Origin { entry, edition }),
            ..Self::default()
        }
    }
}

impl From<v1::Traits> for stored::Traits {
    fn from(traits: v1::Traits) -> Self {
        let rank = |v1::Rank { fudge, d20 }| stored::Rank { fudge, d20 };
        Self {
            edge: rank(traits.edge),
            armour: rank(traits.armour),
            regenerates: traits.regenerates,
            partly_immune: traits.partly_immune,
            immunity_augments: traits.immunity_augments,
            relentless: traits.relentless,
            immune: traits.immune,
            right_weapon: traits.right_weapon,
            minion: traits.minion,
            yields_at: traits.yields_at.map(Into::into),
            boxes: traits.boxes,
            boxes_name: traits.boxes_name,
            ..Self::default()
        }
    }
}
