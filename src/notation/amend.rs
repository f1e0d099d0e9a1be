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
    // The untouched ability that a new sheet was given makes way for the first real one.
    let blank = Sheet::laid_out("", rules.scale()).abilities;
    let is_rated = copies
        .sheet
        .abilities
        .get(sheet.abilities.len())
        .is_some_and(|first| first.suits(rules.scale()) && !first.is_under);
    if is_rated
        && sheet.abilities.iter().filter(|one| one.section == section).eq(&blank)
        && sheet.ability() == blank.first()
    {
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
    out_of_range(&follower.name).map(|()| follower)
}

struct Amendment<'a> {
    copies: &'a mut Copies,
    rules: &'a Rules,
    /// The section that the GM is adding abilities to, if there is one.
    section: Option<&'a str>,
    /// The names that a new ability's name is checked against, in case it is a typing mistake for one of them.
    known: Vec<String>,
    /// The ability that a bare `+2` builds on.
    keyword: Option<usize>,
    /// The ranks of weapons and armour, by name, held until the abilities are known. The flag is true if the rank is an
    /// ability's own edge.
    ranks: Vec<(String, i16, bool)>,
}

impl<'a> Amendment<'a> {
    fn new(copies: &'a mut Copies, rules: &'a Rules, section: Option<&'a str>) -> Self {
        let abilities = &copies.sheet.abilities;
        let known = abilities.iter().filter(|_| section.is_none()).map(|ability| ability.name.clone()).collect();
        let keyword = abilities.iter().rposition(|one| Some(one.section.as_str()) == section && !one.is_under);
        Self { copies, rules, section, known, keyword, ranks: Vec::new() }
    }

    fn apply(mut self, items: &str) -> Result<()> {
        let scale = self.rules.scale();
        let was = self.copies.sheet.clone();
        for piece in scan::pieces(&half_width(items)) {
            let taken = scan::words(piece).and_then(|_| self.take(piece));
            taken.map_err(|cause| refusal!("{}: in {}, {cause}", was.name, excerpt(piece)))?;
        }
        let sheet = &mut self.copies.sheet;
        if was.abilities.is_empty() {
            sheet.use_first(scale);
        }
        for (name, rank, is_edge) in self.ranks {
            match is_edge {
                true if sheet.abilities.len() == 1 => *sheet.traits.edge.on_mut(scale) = rank,
                true => gear::put(sheet, &name, gear::Role::Weapon, rank, scale),
                false => gear::put(sheet, &name, gear::Role::of(&name), rank, scale),
            }
        }
        gear::check(sheet, &was.weapons).map_err(|cause| refusal!("{}: {cause}", was.name))
    }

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
                    out_of_range(&follower.name)?;
                    self.copies.sheet.followers.push(follower)
                }
                Item::Named(named) => self.take_named(&named)?,
            }
        }
        Ok(())
    }

    /// Takes an item such as `hard` or `Spears hard`, which rates an ability by the name of a resistance. Returns whether
    /// the item was one.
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

    fn take_named(&mut self, named: &Named) -> Result<()> {
        let scale = self.rules.scale();
        let sheet = &mut self.copies.sheet;
        let value = named.found.as_ref().map(|one| one.value);
        if let Some(Value::Rank(rank)) = value {
            self.ranks.push((named.name.clone(), rank, false));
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
            out_of_range(&named.name)?;
        }
        let name = match (named.name.is_empty(), sheet.ability()) {
            (false, _) => named.name.clone(),
            (true, Some(ability)) => ability.name.clone(),
            (true, None) => scale.usual_ability().into(),
        };
        let known = sheet.find_ability(&name);
        let mut keyword = known.map_or(self.keyword, |index| sheet.keyword_of(index));
        let mut children = Vec::new();
        for remark in &named.remarks {
            match remark.strip_prefix("under ") {
                Some(name) => {
                    keyword = Some(
                        sheet.find_ability(name).ok_or_else(|| refusal!("there is no keyword {}", excerpt(name)))?,
                    )
                }
                None if remark.contains(['(', '[']) => refuse!("a bracket cannot hold another"),
                None => children.push(remark),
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
        ratings.all().for_each(|rating| sheet.rate(index, rating));
        named.mark(&mut sheet.abilities[index]);
        self.keyword = Some(sheet.keyword_of(index).unwrap_or(index));
        self.ranks.extend(named.edge.map(|edge| (name, edge, true)));
        children.into_iter().try_for_each(|list| self.take(list))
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
        let is_small = named.found.as_ref().is_some_and(|found| found.is_count());
        let likely = self.known.iter().map(String::as_str).chain(TRAITS.into_iter().filter(|_| is_small));
        match nearest(name, likely).filter(|_| !named.is_quoted) {
            Some(meant) => refuse!("did you mean {meant}? For a new ability, put its name in quotes: \"{name}\""),
            None => Ok(()),
        }
    }
}

/// If a name ends in something shaped like a rating that is not a valid one, refuses it and says why.
fn out_of_range(name: &str) -> Result<()> {
    let last = name.rsplit(' ').next().unwrap_or(name);
    let has_shape = last.split('/').all(|part| Rating::read(part).is_some());
    has_shape.then(|| Ratings::try_from(last.to_owned())).transpose().map(drop)
}
