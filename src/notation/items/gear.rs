//! Puts a named weapon or piece of armour on a sheet.

use super::lexicon::{self, ARMOUR, WEAPONS};
use crate::limits;
use crate::notation::scan;
use crate::refusal::Result;
use crate::sheet::{Armour, Rank, Scale, SectionKind, Sheet, Weapon};
use crate::words::{excerpt, folded, integer};

/// What a piece of gear counts as, and so whether its *rank*, such as the 3 in `Axe ^3`, is an edge or armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Weapon,
    Armour,
    Neither,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Weapon, Self::Armour, Self::Neither];

    pub fn name(self) -> &'static str {
        ["weapon", "armour", "neither"][self as usize]
    }

    /// Guesses the role of a piece of gear from its name. Anything that is not clearly armour is taken for a weapon.
    pub fn of(name: &str) -> Self {
        if ARMOUR.is_in(name) && !WEAPONS.is_in(name) { Self::Armour } else { Self::Weapon }
    }
}

/// Finds the ability that a weapon is used with: one that has the weapon's name, shares a word with it, or matches its
/// ending, as Sword matches Broadsword.
pub fn ability_for(sheet: &Sheet, weapon: &str, scale: Scale) -> Option<String> {
    // The ability in use comes first, so that it wins any tie.
    let usable = || {
        let all = sheet.ability().into_iter().chain(&sheet.abilities);
        all.filter(|ability| ability.suits(scale) && sheet.kind_of(ability) != SectionKind::Flaws)
    };
    let ends_weapon_name = |word: &str| WEAPONS.has(word) && folded(weapon).ends_with(&folded(word));
    let is_similar = |name: &str| lexicon::overlap(name, weapon) || lexicon::words(name).any(ends_weapon_name);
    let same_name = usable().find(|ability| folded(&ability.name) == folded(weapon));
    let ability = same_name.or_else(|| usable().find(|ability| is_similar(&ability.name)))?;
    Some(ability.name.clone())
}

/// Sets the role and the rank of the gear with this name, adding it if it is new. A new weapon is used with the ability
/// that its name suggests, or else with the ability in use.
pub fn put(sheet: &mut Sheet, name: &str, role: Role, rank: i16, scale: Scale) {
    let is_named = |other: &str| folded(other) == folded(name);
    sheet.weapons.retain(|weapon| role == Role::Weapon || !is_named(&weapon.name));
    sheet.armour.retain(|piece| role == Role::Armour || !is_named(&piece.name));
    if let Some(weapon) = sheet.weapons.iter_mut().find(|weapon| is_named(&weapon.name)) {
        *weapon.edge.on_mut(scale) = rank;
    } else if let Some(piece) = sheet.armour.iter_mut().find(|piece| is_named(&piece.name)) {
        *piece.rank.on_mut(scale) = rank;
    } else if role == Role::Armour {
        sheet.armour.push(Armour { name: name.into(), rank: Rank::new(scale, rank), is_worn: true });
    } else if role == Role::Weapon {
        let ability =
            ability_for(sheet, name, scale).or_else(|| Some(sheet.ability()?.name.clone())).unwrap_or_default();
        sheet.weapons.push(Weapon { name: name.into(), edge: Rank::new(scale, rank), ability, is_drawn: false });
    }
}

/// Adds the gear that a line such as `Pistol edge 2 with Shoot` or `Leather coat 1` describes.
pub fn add(sheet: &mut Sheet, line: &str, scale: Scale) -> Result<()> {
    read(sheet, &scan::words(line)?, None, scale)
}

/// Reads `NAME [edge|armour] [RANK] [with ABILITY]`, and puts that gear on the sheet. If `role` is `None`, the role is
/// worked out from the words.
pub(super) fn read(sheet: &mut Sheet, words: &[&str], role: Option<Role>, scale: Scale) -> Result<()> {
    let number = |word: &&str| integer(word.trim_start_matches('^'));
    let at = words.iter().rposition(|word| number(word).is_some()).filter(|&at| at > 0);
    let (named, rest) = words.split_at(at.unwrap_or(words.len()));
    let rank = limits::within("an edge or an armour", rest.first().and_then(number).unwrap_or(0), limits::SHIFT)?;
    let (name, stated_role) = match named.split_last().map(|(last, name)| (folded(last), name)) {
        Some((last, name)) if last == "edge" && !name.is_empty() => (name, Some(Role::Weapon)),
        Some((last, name)) if last.starts_with("armo") && (name.len() > 1 || role.is_some()) => {
            (name, Some(Role::Armour))
        }
        _ => (named, None),
    };
    let name = name.join(" ").trim_end_matches([':', ',']).to_owned();
    require!(!name.is_empty(), "it needs a name, as in Cutlass edge 1");
    let ability = match rest {
        [_, with, ability @ ..] if folded(with) == "with" => Some(ability.join(" ")),
        [_, more, ..] => refuse!("{} was not expected after the number", excerpt(more)),
        _ => None,
    };
    let likely_role = if ability.is_some() { Role::Weapon } else { Role::of(&name) };
    put(sheet, &name, role.or(stated_role).unwrap_or(likely_role), rank, scale);
    if let Some(typed) = ability {
        let as_on_sheet = sheet.find_ability(&typed).map(|index| sheet.abilities[index].name.clone());
        if let Some(weapon) = sheet.weapons.iter_mut().find(|weapon| folded(&weapon.name) == folded(&name)) {
            weapon.ability = as_on_sheet.unwrap_or(typed);
        }
    }
    Ok(())
}

/// Refuses a weapon whose ability is not on the sheet. Every other weapon gets its ability's name as the sheet spells
/// it, or the ability in use if it names none. The weapons in `except`, which the sheet had before, are left alone.
pub fn check(sheet: &mut Sheet, except: &[Weapon]) -> Result<()> {
    for place in (0..sheet.weapons.len()).filter(|&place| !except.contains(&sheet.weapons[place])).collect::<Vec<_>>() {
        let Weapon { name, ability, .. } = &sheet.weapons[place];
        let index =
            if ability.is_empty() { sheet.ability().map(|_| sheet.in_use) } else { sheet.find_ability(ability) };
        match index {
            Some(index) => sheet.weapons[place].ability = sheet.abilities[index].name.clone(),
            None => require!(sheet.abilities.is_empty(), "there is no ability {} to use {name} with", excerpt(ability)),
        }
    }
    Ok(())
}
