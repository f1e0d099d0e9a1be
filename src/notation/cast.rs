//! Reads and writes cast lines, which have the form `[COUNT] NAME: ITEM, ITEM…`.

use std::sync::LazyLock;

use rand::RngExt;
use regex::Regex;

use super::amend::amend;
use super::strength::Party;
use super::{goals, scan};
use crate::dice::{self, Roller};
use crate::encounter::{Copies, Setup, State};
use crate::limits;
use crate::refusal::Result;
use crate::rules::{Rules, Shape};
use crate::sheet::{Ability, Factors, Rating, Scale, Sheet, Weapon};
use crate::words::{counted, folded, half_width, integer, singular_if_plural, spelt_number};

/// A function that finds the sheet that a name means. It refuses if it cannot tell which sheet is meant.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Result<Option<Sheet>>;

/// Reads a cast line. If the line gives no ability, its items are applied to the sheet that `known` finds for the name.
pub fn read(line: &str, rules: &Rules, known: Lookup<'_>) -> Result<Copies> {
    scan::check_length(line)?;
    let line = &half_width(line);
    let (head, items) = scan::at_colon(line).unwrap_or((line.trim(), ""));
    let (count, name) = count_and_name(head)?;
    require!(!name.is_empty(), "a fighter's line starts with a name, as in {}", example(rules));
    let with_items = |sheet| {
        let mut copies = Copies { count, ..Copies::one(sheet) };
        amend(&mut copies, items, rules).map(|()| copies)
    };
    let mut copies = with_items(Sheet { name: name.clone(), ..Sheet::default() })?;
    if copies.sheet.abilities.is_empty() {
        let sheet = known(&name)?.ok_or_else(|| refusal!("{name} needs an ability, as in {}", example(rules)))?;
        copies = with_items(sheet)?;
    }
    let number_of_copies = copies.count.unwrap_or(1);
    require!(
        copies.groups <= number_of_copies,
        "{name}: {number_of_copies} cannot be dealt into {} groups",
        copies.groups
    );
    copies.sheet.ensure_rated_ability(rules.scale());
    copies.sheet.check(rules.scale()).map(|()| copies)
}

/// Reads `3 Imp`, `3 Imps`, `three Imps`, `3x Imp`, `3 × Imp`, `Imp x3` or `Imp (x3)`. After a count, a plural name is
/// made singular, unless the name is in quotes and the count is in digits.
pub(super) fn count_and_name(head: &str) -> Result<(Option<u16>, String)> {
    // The regex has three alternatives: `3 Imp` or `3x Imp`, then `3×Imp`, and then `Imp x3`.
    const COUNT_GROUPS: [usize; 3] = [1, 3, 6];
    const NAME_GROUPS: [usize; 3] = [2, 4, 5];
    static FORMS: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(
            r"(?is)^(?:([+−-]?[0-9]+)(?:\s*[x×*])?\s+(.+)|([0-9]+)×(.+)|(.+?)\s+\(?(?:x|[×*]\s*|x\s+)([0-9]+)\)?)$",
        )
        .ok()
    });
    let Some(parts) = FORMS.as_ref().and_then(|forms| forms.captures(head)) else {
        let spelt = head
            .split_once(' ')
            .and_then(|(word, name)| Some((spelt_number(word)? as u16, singular_if_plural(&scan::tidy(name))?)));
        return Ok(spelt.map_or_else(|| (None, scan::tidy(head)), |(count, name)| (Some(count), name)));
    };
    let part =
        |places: [usize; 3]| places.into_iter().find_map(|place| parts.get(place)).map_or("", |part| part.as_str());
    let count = limits::within("a count", integer(part(COUNT_GROUPS)).unwrap_or(0), 1..=limits::FIGHTERS as i16)?;
    let typed = part(NAME_GROUPS);
    let name = scan::tidy(typed);
    let is_quoted = typed.trim_start().starts_with(['"', '“']);
    let name = if is_quoted { name } else { singular_if_plural(&name).unwrap_or(name) };
    Ok((Some(count as u16), name))
}

/// Returns a blank sheet to fill in, if `line` is only a name.
pub fn bare_name(line: &str, scale: Scale) -> Option<Copies> {
    let line = half_width(line);
    if line.contains([':', ';', ',']) {
        return None;
    }
    let (count, name) = count_and_name(line.trim()).ok()?;
    // A line that ends in a rating is not a bare name, but a cast line that lacks its colon.
    let ends_in_rating = name.rsplit(' ').next().is_some_and(|last| Rating::read(last).is_some());
    let sheet = Sheet::laid_out(name, scale);
    (!ends_in_rating && sheet.check(scale).is_ok()).then(|| Copies { count, ..Copies::one(sheet) })
}

/// Rolls a count such as `1d6` or `2d4+1` at the start of a line, and returns the line with the result, which is at
/// least one. A die with no number before it is a count only before a plural: `d6 wolves` are some wolves, and `D4
/// Droid` is one droid.
pub fn with_count_rolled(line: &str, roller: &mut Roller) -> Result<String> {
    let (typed, rest) = line.trim().split_once(char::is_whitespace).unwrap_or_default();
    let first = folded(typed);
    let (dice, plus) = first.split_at(first.find(['+', '-']).unwrap_or(first.len()));
    let number = |text: &str, default| if text.is_empty() { Some(default) } else { integer(text) };
    let parts =
        dice.split_once('d').and_then(|(count, sides)| Some((number(count, 1)?, integer(sides)?, number(plus, 0)?)));
    let Some((count, sides, plus)) = parts.filter(|_| !rest.trim_start().starts_with(':')) else {
        return Ok(line.into());
    };
    let name = scan::tidy(scan::at_colon(&half_width(rest)).map_or(rest, |(name, _)| name));
    let singular = singular_if_plural(&name).unwrap_or_else(|| name.clone());
    if first.starts_with('d') && singular == name {
        require!(
            typed.starts_with('D'),
            "{typed} {name} could be a count or a name; write 1{typed} {name}, or \"{typed} {name}\" in quotes"
        );
        return Ok(line.into());
    }
    let count = limits::within("the dice for a count", count, 1..=100)?;
    let sides = limits::within("a die's sides", sides, 1..=100)?;
    let total: i64 = (0..count).map(|_| i64::from(roller.random_range(1..=sides))).sum();
    Ok(format!("{} {rest}", total.saturating_add(plus).max(1)))
}

/// A cast line that suits these rules, to show in hints and refusals.
pub fn example(rules: &Rules) -> &'static str {
    match rules.scale() {
        Scale::Fudge if rules.has_factors() => "Ulf: Sword Great, odf 4, ddf 2, shield 1",
        Scale::Fudge => "Meg: Cutlass Great, 2 followers",
        Scale::D20 if rules.has_consequences() => "Asta: Spear 5M, 1 follower",
        Scale::D20 => "Asta: Sword 10W, edge 3",
        // This example is strong enough to have a fair chance at the preset's stages.
        Scale::Pool if matches!(rules.shape(), Shape::Challenge(_)) => "Ana: Climb 6d+1, 2 helpers",
        Scale::Pool => "Ana: Run 4d+1",
        Scale::Unrated => "Meg: Charm social, Wit marginal",
    }
}

/// Writes what a sheet has besides its abilities as the items of a cast line, leaving out what these rules ignore.
pub fn trait_items(sheet: &Sheet, rules: &Rules) -> Vec<String> {
    let scale = rules.scale();
    let mut items: Vec<String> = Vec::new();
    let followers = sheet.followers_in(rules.conflict()).count();
    if followers > 0 && scale != Scale::Unrated {
        items.push(counted(followers, rules.follower_word()));
    }
    if rules.fight().is_some() {
        items.extend(fight_items(sheet, rules));
    }
    if sheet.points > 0 && scale != Scale::Pool {
        items.push(counted(sheet.points, "point"));
    }
    if sheet.hidden {
        items.push(if sheet.is_revealed_by_acting { "hidden until it acts" } else { "hidden" }.into());
    }
    if !sheet.alias.is_empty() {
        items.push(format!("known as {}", sheet.alias));
    }
    items
}

/// The part of [`trait_items`] that matters only in a fight.
fn fight_items(sheet: &Sheet, rules: &Rules) -> Vec<String> {
    let scale = rules.scale();
    let traits = &sheet.traits;
    let mut items: Vec<String> = Vec::new();
    for (name, rank) in [("edge", traits.edge), ("armour", traits.armour), ("handicap", traits.handicap)] {
        if rank.on(scale) != 0 {
            items.push(format!("{name} {}", rank.on(scale)));
        }
    }
    if rules.has_factors() {
        let Factors { odf, ddf, scale: size, shield } = traits.factors;
        for (name, factor) in [("odf", odf), ("ddf", ddf)] {
            if let Some(number) = factor {
                items.push(format!("{name} {number}"));
            }
        }
        for (name, number) in [("scale", size), ("shield", shield)] {
            if number != 0 {
                items.push(format!("{name} {number}"));
            }
        }
    }
    for Weapon { name, edge, ability, .. } in &sheet.weapons {
        let with = if ability == name || ability.is_empty() { String::new() } else { format!(" with {ability}") };
        items.push(format!("weapon {name} edge {}{with}", edge.on(scale)));
    }
    for piece in sheet.armour.iter().filter(|piece| piece.is_worn) {
        items.push(format!("wears {} armour {}", piece.name, piece.rank.on(scale)));
    }
    for (name, rating) in [("regenerates", traits.regenerates), ("partly immune", traits.partly_immune)] {
        if let Some(rating) = rating.on(scale) {
            items.push(format!("{name} {}", rules.written(rating)));
        }
    }
    let flags = [
        ("relentless", traits.relentless),
        ("immune", traits.immune),
        ("right weapon", traits.right_weapon),
        ("minion", traits.minion),
    ];
    for (name, is_set) in flags {
        if is_set {
            items.push(name.into());
        }
    }
    if let Some(row) = traits.yields_at {
        items.push(format!("yields at {}", rules.words().wound(row)));
    }
    if let Some(boxes) = traits.boxes
        && rules.default_box_count().is_some()
    {
        items.push(format!("{} {}", counted(boxes, "box"), traits.boxes_name).trim().into());
    }
    items
}

/// Writes copies as a cast line that can be read without a roster. The line has everything that affects a fight, but
/// not the whole sheet.
pub fn write(copies: &Copies, rules: &Rules) -> String {
    let sheet = &copies.sheet;
    let count = copies.count.map(|count| format!("{count} ")).unwrap_or_default();
    let plain = format!("{count}{}", sheet.name);
    let reads_back = count_and_name(&plain).is_ok_and(|read| read == (copies.count, sheet.name.clone()));
    let head = if reads_back && !plain.contains(':') { plain } else { format!("{count}\"{}\"", sheet.name) };
    let in_use = sheet.ability().zip(sheet.rating(rules.scale()));
    let marked = sheet
        .rollable(rules.scale())
        .filter(|&(ability, _)| (ability.heals || ability.augments) && Some(ability) != sheet.ability());
    let ability = |(ability, rating): (&Ability, Rating)| {
        let is_plain = ability.name.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
        let name = if is_plain { ability.name.clone() } else { format!("\"{}\"", ability.name) };
        let heals = if ability.heals { " heals" } else { "" };
        let augments = if ability.augments { " augments" } else { "" };
        format!("{name} {}{heals}{augments}", rules.written(rating))
    };
    let mut items: Vec<String> =
        in_use.into_iter().chain(marked).map(ability).chain(trait_items(sheet, rules)).collect();
    if copies.roles.vital {
        items.push("vital".into());
    }
    if copies.arrives > 1 {
        items.push(format!("arrives round {}", copies.arrives));
    }
    format!("{head}: {}", items.join(", "))
}

/// Reads cast lines, with the word `vs` between the sides, into a set-up that is ready to play.
pub fn read_sides(lines: &[impl AsRef<str>], rules: Rules) -> Result<Setup> {
    let setup = read_sides_with(lines, rules, &|_| Ok(None))?;
    setup.ready().map(|()| setup)
}

/// Works like [`read_sides`], but a line may be only a name that `known` can find, and a side may be left empty.
pub fn read_sides_with(lines: &[impl AsRef<str>], rules: Rules, known: Lookup<'_>) -> Result<Setup> {
    let mut setup = Setup { sides: Vec::new(), ..Setup::new(rules) };
    let mut guards = Vec::new();
    for lines in lines.split(|line| matches!(folded(line.as_ref()).as_str(), "vs" | "vs.")) {
        limits::at_most("sides", setup.sides.len() + 1, limits::SIDES)?;
        let side = setup.add_side();
        for line in lines {
            let line = Party::in_setup(&setup).write_out_strength(line.as_ref())?;
            let copies = read(&with_count_rolled(&line, &mut dice::roller(None))?, &setup.rules, known)?;
            let first = setup.cast.len();
            setup.add(side, &copies);
            if copies.ward.is_some() {
                guards.push((first..setup.cast.len(), copies));
            }
            limits::at_most("fighters", setup.cast.len(), limits::FIGHTERS)?;
        }
    }
    // A guard may be listed before the ally whom they guard.
    for (places, mut copies) in guards {
        goals::find_ward(&mut copies, &State::opening(&setup))?;
        for entrant in &mut setup.cast[places] {
            entrant.roles = copies.roles;
        }
    }
    Ok(setup)
}
