//! Finds Fudge's damage factors, Scale and shields, wherever on a line they are written.

use std::sync::LazyLock;

use regex::Regex;

use super::blocks::is_ability_or_rank;
use super::guess::Ranked;
use crate::limits;
use crate::notation::items::Item;
use crate::notation::items::gear::Role;
use crate::notation::items::lexicon::{BULK, TALLIES};
use crate::rules::Rules;
use crate::sheet::Sheet;
use crate::words::integer;

/// Matches a label and a number in either order: `ODF +3` fills the groups `label` and `rank`, and `+3 ODF` fills
/// `first` and `last`.
static FORM: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let label =
        r"\b(?<label>[od]df|(?:offensive|defensive) damage factors?|scale|^shield)\s*[:=]?\s*(?<rank>[+-]?[0-9]+)";
    Regex::new(&format!(r"(?i){label}|(?<first>[+-]?[0-9]+)\s*(?<last>[od]df)\b")).ok()
});

/// Finds the damage factors in a line's items. If the rules use factors, one that stands alone goes on the sheet, and
/// one that follows a name is returned as a weapon or armour of that name. Under other rules, each ODF and DDF is
/// returned as a guess that has no effect.
pub(super) fn find(sheet: &mut Sheet, items: &[Item], rules: &Rules, line: usize) -> Vec<Ranked> {
    let mut gear = Vec::new();
    for item in items {
        let (text, ability) = match item {
            Item::Trait(text) => (text, None),
            Item::Named(named) => (&named.text, is_ability_or_rank(named).then_some(named.name.as_str())),
            Item::Follower(_) => continue,
        };
        for parts in FORM.iter().flat_map(|form| form.captures_iter(text)).take(4) {
            let part =
                |group, alternative| parts.name(group).or(parts.name(alternative)).map_or("", |part| part.as_str());
            let within = |rank| limits::within("", rank, limits::SHIFT).ok();
            let Some(rank) = integer(part("rank", "first")).and_then(within) else { continue };
            let label = part("label", "last").to_lowercase();
            let factors = &mut sheet.traits.factors;
            let before = &text[..parts.get_match().start()];
            let name = before.split(|mark: char| mark.is_numeric() || "([:=+".contains(mark)).next().unwrap_or("");
            // The owner is what the number belongs to, such as the Axe in `Axe (ODF +3)`.
            let name = ability.filter(|name| before.contains(name)).unwrap_or(name.trim_matches([' ', '-', '"']));
            let is_name = !name.is_empty() && !TALLIES.covers(name) && limits::name("", name).is_ok();
            let owner = if is_name { Some(name) } else { None };
            let (role, sheet_factor, abbreviation) = match &*label {
                "scale" | "shield" if !rules.has_factors() => continue,
                "scale" if owner.is_some_and(|name| !BULK.is_in(name)) => continue,
                "scale" => {
                    factors.scale = rank;
                    continue;
                }
                "shield" => {
                    factors.shield = rank.abs();
                    continue;
                }
                _ if label.starts_with('o') => (Role::Weapon, &mut factors.odf, "ODF"),
                _ => (Role::Armour, &mut factors.ddf, "DDF"),
            };
            let (name, role, why) = match owner {
                _ if !rules.has_factors() => (
                    format!("{abbreviation} of line {line}"),
                    Role::Neither,
                    "is a damage factor, which is larger than an edge or armour, so it is not counted",
                ),
                Some(name) => (name.into(), role, "was taken for gear with that damage factor"),
                None if sheet_factor.is_none_or(|known| known == rank) => {
                    *sheet_factor = Some(rank);
                    continue;
                }
                None => (
                    format!("{abbreviation} of line {line}"),
                    Role::Neither,
                    "is a second one, and the first was taken",
                ),
            };
            gear.push(Ranked { name, rank, role, guess: Some((line, why)) });
        }
    }
    gear
}
