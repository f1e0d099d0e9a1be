//! Applies typed items to a sheet, and refuses any item whose meaning is in doubt.

use super::items::values::{Shape, Value};
use super::items::{Item, Manner, Named, Reader, gear, traits};
use super::scan;
use crate::encounter::Copies;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Ability, Follower, Rating, Ratings, Scale, SectionKind, Sheet};
use crate::words::{excerpt, half_width, nearest};

/// Applies a list of items to some copies. An ability that is on the sheet already is changed, not added again.
pub fn amend(copies: &mut Copies, items: &str, rules: &Rules) -> Result<()> {
    Amendment::new(copies, rules, None).apply(items)
}

/// Adds a list of abilities, which need no ratings, to one section of a sheet.
pub fn add_to_section(sheet: &Sheet, section: &str, items: &str, rules: &Rules) -> Result<Sheet> {
    scan::check_length(items)?;
    let mut copies = Copies::one(sheet.clone());
    Amendment::new(&mut copies, rules, Some(section)).apply(items)?;
    // A new sheet has a placeholder ability. If that is still unchanged, the first real ability replaces it.
    let placeholder = Sheet::laid_out("", rules.scale()).abilities;
    let first_added = copies.sheet.abilities.get(sheet.abilities.len());
    let has_real_ability = first_added.is_some_and(|ability| ability.suits(rules.scale()) && !ability.is_under);
    let had_only_placeholder = sheet.abilities.iter().filter(|ability| ability.section == section).eq(&placeholder);
    if has_real_ability && had_only_placeholder && sheet.ability() == placeholder.first() {
        copies.sheet.remove_ability(sheet.in_use);
        copies.sheet.in_use = sheet.abilities.len() - 1;
    }
    copies.sheet.check(Scale::Unrated).map(|()| copies.sheet)
}

/// Reads `Gus`, `Gus 14` or `Gus: Club 14, Cook 17`.
pub fn follower(text: &str, rules: &Rules) -> Result<Follower> {
    scan::check_length(text)?;
    let follower = Reader { rules, manner: Manner::Typed }
        .follower(&half_width(text))
        .filter(|follower| !follower.name.contains(':'));
    let follower = follower.ok_or_else(|| refusal!("each of a follower's abilities needs {}", rules.scale().hint()))?;
    refuse_invalid_rating(&follower.name).map(|()| follower)
}

/// The rank of a weapon or a piece of armour, which is held back until all the sheet's abilities are known.
struct PendingRank {
    name: String,
    rank: i16,
    /// Whether `name` is an ability, and the rank is the edge that was written after its rating.
    is_edge_of_ability: bool,
}

/// Applies one list of items to a sheet, and remembers what earlier items mean for later ones.
struct Amendment<'a> {
    copies: &'a mut Copies,
    rules: &'a Rules,
    /// The section that the GM is adding abilities to, if there is one.
    section: Option<&'a str>,
    /// The names that a new ability's name is checked against, in case it is a typing mistake for one of them.
    known: Vec<String>,
    /// The ability that a bare `+2` builds on.
    keyword: Option<usize>,
    ranks: Vec<PendingRank>,
}

impl<'a> Amendment<'a> {
    fn new(copies: &'a mut Copies, rules: &'a Rules, section: Option<&'a str>) -> Self {
        let abilities = &copies.sheet.abilities;
        let known = match section {
            Some(_) => Vec::new(),
            None => abilities.iter().map(|ability| ability.name.clone()).collect(),
        };
        let keyword =
            abilities.iter().rposition(|ability| Some(ability.section.as_str()) == section && !ability.is_under);
        Self { copies, rules, section, known, keyword, ranks: Vec::new() }
    }

    fn apply(mut self, items: &str) -> Result<()> {
        let scale = self.rules.scale();
        let original = self.copies.sheet.clone();
        for piece in scan::pieces(&half_width(items)) {
            // The piece is split into words only to refuse a quotation that is never closed.
            let taken = scan::words(piece).and_then(|_| self.take(piece));
            taken.map_err(|cause| refusal!("{}: in {}, {cause}", original.name, excerpt(piece)))?;
        }
        let sheet = &mut self.copies.sheet;
        if original.abilities.is_empty() {
            sheet.use_first(scale);
        }
        for PendingRank { name, rank, is_edge_of_ability } in self.ranks {
            if !is_edge_of_ability {
                gear::put(sheet, &name, gear::Role::of(&name), rank, scale);
            } else if sheet.abilities.len() == 1 {
                *sheet.traits.edge.on_mut(scale) = rank;
            } else {
                gear::put(sheet, &name, gear::Role::Weapon, rank, scale);
            }
        }
        gear::check(sheet, &original.weapons).map_err(|cause| refusal!("{}: {cause}", original.name))
    }

    /// Applies one piece of the list, which is the text between two commas.
    fn take(&mut self, piece: &str) -> Result<()> {
        if self.section.is_none() && self.rules.fight().is_some() && super::goals::role(self.copies, piece) {
            return Ok(());
        }
        if self.section.is_none() && self.take_resistance(piece) {
            return Ok(());
        }
        for item in (Reader { rules: self.rules, manner: Manner::Typed }).list(piece) {
            match item {
                Item::Trait(text) => _ = traits::apply(self.copies, &text, self.rules)?,
                Item::Follower(follower) => {
                    refuse_invalid_rating(&follower.name)?;
                    self.copies.sheet.followers.push(follower)
                }
                Item::Named(named) => self.take_named(&named)?,
            }
        }
        Ok(())
    }

    /// Applies an item such as `hard` or `Spears hard`, which rates an ability by the name of a resistance. Returns
    /// false, and changes nothing, for any other item.
    fn take_resistance(&mut self, piece: &str) -> bool {
        let piece = piece.trim();
        let (name, word) = piece.rsplit_once(' ').unwrap_or(("", piece));
        let Some(number) = self.rules.facts().and_then(|facts| facts.dice.resistance_named(word)) else { return false };
        if name.split(' ').any(|word| Rating::read(word).is_some()) || name.contains(['(', ':']) {
            return false;
        }
        let sheet = &mut self.copies.sheet;
        let in_use = sheet.ability().map_or(self.rules.scale().usual_ability(), |ability| &ability.name);
        let name = if name.is_empty() { in_use.to_owned() } else { scan::tidy(name) };
        let index = sheet.find_ability(&name);
        let index = index.unwrap_or_else(|| sheet.add_ability(Ability::new(name, Ratings::default()), None));
        sheet.rate(index, Rating::D20(number));
        true
    }

    /// Applies an item that is an ability or a rank.
    fn take_named(&mut self, named: &Named) -> Result<()> {
        let scale = self.rules.scale();
        let sheet = &mut self.copies.sheet;
        let value = named.found.as_ref().map(|found| found.value);
        if let Some(Value::Rank(rank)) = value {
            self.ranks.push(PendingRank { name: named.name.clone(), rank, is_edge_of_ability: false });
            return Ok(());
        }
        require!(
            named.found.as_ref().is_none_or(|found| found.doubt.is_none()),
            "it can be read in two ways; put a comma between abilities, and quotes round a name"
        );
        require!(
            named.tail.is_empty(),
            "{} is neither a trait nor an ability with {}",
            excerpt(&named.tail),
            scale.hint()
        );
        if value.is_none() && !named.is_quoted {
            refuse_invalid_rating(&named.name)?;
        }
        let name = match (named.name.is_empty(), sheet.ability()) {
            (false, _) => named.name.clone(),
            (true, Some(ability)) => ability.name.clone(),
            (true, None) => scale.usual_ability().into(),
        };
        let known = sheet.find_ability(&name);
        let mut keyword = known.map_or(self.keyword, |index| sheet.keyword_of(index));
        let mut nested_lists = Vec::new();
        for remark in &named.remarks {
            match remark.strip_prefix("under ") {
                Some(name) => {
                    keyword = Some(
                        sheet.find_ability(name).ok_or_else(|| refusal!("there is no keyword {}", excerpt(name)))?,
                    )
                }
                None if remark.contains(['(', '[']) => refuse!("a bracket cannot hold another"),
                None => nested_lists.push(remark),
            }
        }
        let base = keyword.map(|index| sheet.abilities[index].rating).unwrap_or_default();
        let ratings = value.map_or(Some(Ratings::default()), |value| value.under(base));
        let ratings =
            ratings.ok_or_else(|| refusal!("a bonus needs a keyword before it, as in Warrior 5W, Greatsword +7"))?;
        let index = match known {
            Some(index) => index,
            None => {
                self.check_new(named, &name, ratings)?;
                let sheet = &mut self.copies.sheet;
                let section = if named.is_flaw() {
                    sheet.section("Flaws", SectionKind::Flaws)
                } else {
                    self.section.unwrap_or_default().into()
                };
                let is_under = matches!(value, Some(Value::Above(_))) || keyword != self.keyword;
                sheet.add_ability(
                    Ability { section, ..Ability::new(&name, Ratings::default()) },
                    keyword.filter(|_| is_under),
                )
            }
        };
        let sheet = &mut self.copies.sheet;
        for rating in ratings.all() {
            sheet.rate(index, rating);
        }
        named.mark(&mut sheet.abilities[index]);
        self.keyword = Some(sheet.keyword_of(index).unwrap_or(index));
        if let Some(rank) = named.edge {
            self.ranks.push(PendingRank { name, rank, is_edge_of_ability: true });
        }
        nested_lists.into_iter().try_for_each(|list| self.take(list))
    }

    /// Refuses a new ability that is more likely to be a typing mistake.
    fn check_new(&self, named: &Named, name: &str, ratings: Ratings) -> Result<()> {
        const TRAITS: [&str; 6] = ["edge", "armour", "handicap", "followers", "hero points", "regenerates"];
        let scale = self.rules.scale();
        let is_number = named.found.as_ref().is_some_and(|found| found.shape == Shape::Number);
        // A bare number is a d20 rating only where d20 is played; elsewhere it is a slip such as `amour 1`.
        let is_rated =
            if is_number { ratings.on(scale).is_some() } else { !ratings.is_empty() || self.section.is_some() };
        require!(is_rated || scale == Scale::Unrated, "that is neither a trait nor an ability with {}", scale.hint());
        if named.is_quoted {
            return Ok(());
        }
        let mut likely: Vec<&str> = self.known.iter().map(String::as_str).collect();
        // A name with a small number, as in `amour 1`, may also be a misspelt trait.
        if named.found.as_ref().is_some_and(|found| found.is_count()) {
            likely.extend(TRAITS);
        }
        match nearest(name, likely) {
            Some(meant) => refuse!("did you mean {meant}? For a new ability, put its name in quotes: \"{name}\""),
            None => Ok(()),
        }
    }
}

/// Refuses a name whose last word has the shape of a rating but is not a valid rating, such as `21W`.
fn refuse_invalid_rating(name: &str) -> Result<()> {
    let last = name.rsplit(' ').next().unwrap_or(name);
    let has_shape = last.split('/').all(|part| Rating::read(part).is_some());
    if has_shape {
        Ratings::try_from(last.to_owned())?;
    }
    Ok(())
}
