//! One block's rows, gathered into a sheet.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::blocks::{self, Block, Kind};
use super::items::{self, Item};
use super::lexicon::{self, ARMOUR, ASIDES, FIGHTING, RUNNING, WEAPONS};
use super::numbers::{self, Number, Rated};
use super::rows::Row;
use super::{Choice, Guess, Line, Reading, Role, Subject, Taken, Value};
use crate::encounter::Copies;
use crate::limits;
use crate::notation::cast;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Ability, Rating, Ratings, Scale, Sheet};
use crate::words::{excerpt, folded, signed};

/// A sheet with more abilities than this has a few pinned.
const LONG_SHEET: usize = 8;
const PINNED: usize = 5;
/// The regeneration rating for each action point a round.
const PER_ACTION_POINT: i16 = 10;

/// A rank that waits until the ability in use is known.
struct Ranked {
    name: String,
    rank: i16,
    line: usize,
    /// A Fudge damage factor.
    offered: bool,
}

struct Draft<'a> {
    rules: &'a Rules,
    /// Holds the name and the traits; the abilities join it at the end.
    copies: Copies,
    abilities: Vec<Ability>,
    places: HashMap<String, usize>,
    /// A cast line has said which ability is in use.
    in_use: Option<usize>,
    /// The rating that a bare `+2` builds on.
    keyword: Option<Rating>,
    ranks: Vec<Ranked>,
    notes: Vec<String>,
    /// The heading just above, which a note takes along.
    heading: Option<String>,
    in_aside: bool,
    guesses: Vec<Guess>,
}

pub fn read(block: &Block, wanted: &Rules) -> Result<Reading> {
    let mut draft = Draft {
        rules: &block.rules,
        copies: Copies::one(Sheet::default()),
        abilities: Vec::new(),
        places: HashMap::new(),
        in_use: None,
        keyword: None,
        ranks: Vec::new(),
        notes: Vec::new(),
        heading: None,
        in_aside: false,
        guesses: Vec::new(),
    };
    let name_row = draft.name(block);
    let lines: Vec<Line> = block.rows.iter().map(|(row, kind)| draft.row(row, kind, name_row)).collect();
    let first = lines.iter().find(|line| line.taken != Taken::Blank).map_or(1, |line| line.number);
    require!(
        !draft.abilities.is_empty(),
        "line {first}: no ability was found from here on; write each with its rating, as in {}",
        cast::example(wanted.scale())
    );
    let reading = draft.finish(lines, first);
    reading.sheet.check(Scale::Unrated).map_err(|cause| refusal!("line {first}: {cause}"))?;
    Ok(reading)
}

fn rating_label(rating: Ratings) -> String {
    if rating.is_empty() { "no rating".into() } else { rating.into() }
}

impl Draft<'_> {
    fn scale(&self) -> Scale {
        self.rules.scale()
    }

    /// The first of the `choices` is the one taken.
    fn guess(&mut self, about: Subject, line: usize, why: String, choices: impl IntoIterator<Item = (String, Value)>) {
        let choices = choices.into_iter().map(|(label, value)| Choice { label, value }).collect();
        self.guesses.push(Guess { about, line, why, choices, chosen: 0 });
    }

    /// Names the sheet, and gives the number of the line that has the name.
    fn name(&mut self, block: &Block) -> Option<usize> {
        let mut titles = Vec::new();
        for (row, kind) in &block.rows {
            match kind {
                Kind::Whole { .. } => return Some(row.number),
                Kind::Title { name, labelled } => titles.push((*labelled, row, name)),
                _ => {}
            }
        }
        // Of headings, the deepest is nearest to the abilities; of plain lines, the first is the likeliest.
        titles.sort_by_key(|(labelled, row, name)| Reverse((*labelled, row.level, blocks::is_capitalised(name))));
        let Some(&(labelled, row, name)) = titles.first() else {
            self.copies.sheet.name = "Unnamed".into();
            let line = block.rows.first().map_or(1, |(row, _)| row.number);
            self.guess(Subject::Name, line, "No line before the abilities looks like a name.".into(), []);
            return None;
        };
        self.copies.sheet.name = name.trim_matches(['"', '“', '”']).trim().into();
        let is_rival = |row: &Row, other: &str| {
            blocks::is_capitalised(other) && !row.text.contains([':', '.']) && !other.contains(char::is_numeric)
        };
        titles.retain(|(_, row, other)| *other == name || is_rival(row, other));
        if titles.len() > 1 && !labelled && self.scale() != Scale::Unrated {
            let choices = titles.iter().take(4).map(|(_, _, name)| (name.to_string(), Value::Name(name.to_string())));
            self.guess(Subject::Name, row.number, "More than one line could be the name.".into(), choices);
        }
        Some(row.number)
    }

    fn row(&mut self, row: &Row, kind: &Kind, name_row: Option<usize>) -> Line {
        let mut line = Line { number: row.number, text: row.source.into(), taken: Taken::Blank, gave: Vec::new() };
        let text = row.text.replace('\t', " | ");
        let items = match kind {
            Kind::Blank => return line,
            Kind::Heading => {
                self.in_aside = ASIDES.covers(&text);
                let known = lexicon::is_heading(text.trim_end_matches(':')) || row.text.contains('\t');
                self.notes.extend((!known).then(|| text.clone()));
                self.heading = known.then_some(text);
                return Line { taken: Taken::Heading, ..line };
            }
            Kind::Title { name, labelled } if name_row == Some(row.number) => {
                self.notes.extend((!labelled && text.trim_end_matches(':') != name).then_some(text));
                (self.heading, self.in_aside) = (None, false);
                return Line { taken: Taken::Name, gave: vec![self.copies.sheet.name.clone()], ..line };
            }
            Kind::Whole { name, items } => self.whole(name, items, &mut line.gave),
            _ if self.scale() == Scale::Unrated && name_row < Some(row.number) => self.unrated(row),
            Kind::Title { .. } => Vec::new(),
            Kind::Body if self.in_aside => items::aside(&text, items::read(&row.text, self.rules)),
            Kind::Body => items::read(&row.text, self.rules),
        };
        let mut left = Vec::new();
        for item in items {
            match self.take(item, row.number) {
                Ok(gave) => line.gave.push(gave),
                Err(note) => left.push(note),
            }
        }
        if line.gave.is_empty() || left.contains(&text) {
            left = vec![text];
        }
        line.taken = match (line.gave.is_empty(), left.is_empty()) {
            (true, _) => Taken::Note,
            (false, true) => Taken::Read,
            (false, false) => Taken::Partly,
        };
        self.notes
            .extend(self.heading.take().filter(|_| line.taken == Taken::Note || (self.in_aside && !left.is_empty())));
        self.notes.append(&mut left);
        line
    }

    /// A block on one line. A true cast line is read as it is everywhere else; what is looser gives its items.
    fn whole(&mut self, name: &str, list: &str, gave: &mut Vec<String>) -> Vec<Item> {
        (self.heading, self.in_aside) = (None, false);
        let items = items::list(list, self.rules);
        let is_plain = |ability: &Ability| {
            !ability.name.contains(|mark: char| mark.is_ascii_digit() || "^(:;.".contains(mark))
                && !ability.name.ends_with('-')
                && (self.scale() == Scale::Unrated || ability.rating.on(self.scale()).is_some())
                && !ability.name.split(' ').skip(1).any(numbers::is_rating)
        };
        let strict = cast::read(&format!("{name}: {list}"), self.rules, &|_| Ok(None)).ok();
        let doubted = items
            .iter()
            .any(|item| matches!(item, Item::Named { number: Number::Rated(Rated { doubt: Some(_), .. }), .. }));
        if let Some(mut copies) = strict.filter(|copies| copies.sheet.abilities.iter().all(is_plain) && !doubted) {
            let abilities = std::mem::take(&mut copies.sheet.abilities);
            gave.push(copies.sheet.name.clone());
            gave.extend(abilities.iter().map(|one| format!("{} {}", one.name, String::from(one.rating)).trim().into()));
            gave.extend(cast::trait_items(&copies.sheet, self.rules));
            self.in_use = Some(self.abilities.len() + copies.sheet.in_use);
            for ability in abilities {
                self.places.insert(folded(&ability.name), self.abilities.len());
                self.abilities.push(ability);
            }
            self.copies = copies;
            return Vec::new();
        }
        let counted = numbers::digits(name)
            .filter(|(count, rest)| (1..=limits::FIGHTERS as i16).contains(count) && rest.starts_with(' '));
        self.copies.count = counted.map(|(count, _)| count as u16);
        self.copies.sheet.name = counted.map_or(name, |(_, name)| name).trim().into();
        gave.push(self.copies.sheet.name.clone());
        match list.split(',').next().is_some_and(numbers::is_rating) {
            true => items::list(&format!("{} {list}", Sheet::plain("", self.scale()).abilities[0].name), self.rules),
            false => items,
        }
    }

    /// Where nothing is rated, as in a coin contest, every short phrase is an ability.
    fn unrated(&self, row: &Row) -> Vec<Item> {
        let (label, list) = row.text.split_once(':').unwrap_or(("", &row.text));
        if self.in_aside
            || list.ends_with('.')
            || !(label.is_empty() || lexicon::is_heading(label))
            || ASIDES.covers(label)
        {
            return Vec::new();
        }
        let rated = Number::Rated(Rated { rating: Ratings::default(), unmistakable: false, doubt: None });
        let item = |phrase: &str| match items::list(phrase, self.rules).pop() {
            Some(Item::Note(name)) if name.split(' ').count() <= 5 && limits::name("", &name).is_ok() => {
                Some(Item::Named { name, number: rated.clone(), loose: true })
            }
            other => other,
        };
        list.split([',', ';', '\t']).filter_map(item).collect()
    }

    /// What the item gave the sheet, or else its text for the notes.
    fn take(&mut self, item: Item, line: usize) -> Result<String, String> {
        match item {
            Item::Note(note) => Err(note),
            Item::Trait(text) => {
                let mut copies = self.copies.clone();
                let taken = cast::amend(&mut copies, &text, self.rules).is_ok();
                if !taken || copies.sheet.followers.len().max(copies.sheet.banes.len()) > limits::LIST {
                    return Err(text);
                }
                self.copies = copies;
                Ok(text)
            }
            Item::Regains(points) => {
                let rating = Ratings::from(Rating::D20(points * PER_ACTION_POINT));
                self.copies.sheet.traits.regenerates = rating;
                let why =
                    format!("Each action point regained in a round was taken as {PER_ACTION_POINT} of regeneration.");
                let choices = [(rating.into(), rating), ("none".into(), Ratings::default())];
                self.guess(
                    Subject::Regeneration,
                    line,
                    why,
                    choices.map(|(label, to)| (label, Value::Regenerates(to))),
                );
                Ok(format!("regenerates {}", String::from(rating)))
            }
            Item::Factor { name, rank } => {
                let gave = format!("{name} {}", signed(rank));
                self.ranks.push(Ranked { name, rank, line, offered: true });
                Ok(gave)
            }
            Item::Named { name, number: Number::Rank(rank), .. } => {
                let text = format!("{name} ^{rank}");
                if !limits::SHIFT.contains(&rank) || self.ranks.len() >= limits::LIST {
                    return Err(text);
                }
                self.ranks.push(Ranked { name, rank, line, offered: false });
                // The sheet keeps only the number, so the notes say what it is the rank of.
                self.notes.push(text.clone());
                Ok(text)
            }
            Item::Named { name, number: Number::Above(above), .. } => match self.keyword {
                Some(keyword) => self.ability(name, Rated::plain(keyword.shifted(above)), line),
                None => Err(format!("{name} {above:+}")),
            },
            Item::Named { name, number: Number::Rated(rated), .. } => {
                self.keyword = rated.rating.on(Scale::D20);
                self.ability(name, rated, line)
            }
        }
    }

    fn ability(&mut self, name: String, Rated { rating, doubt, .. }: Rated, line: usize) -> Result<String, String> {
        let text = format!("{name} {}", String::from(rating)).trim().to_owned();
        let choices = |index, ratings: Vec<Ratings>| {
            ratings.into_iter().map(move |to| (rating_label(to), Value::Rating(index, to)))
        };
        if let Some(&index) = self.places.get(&folded(&name)) {
            let first = self.abilities[index].rating;
            if first != rating {
                let why = format!("{} is rated twice; the first rating was taken.", excerpt(&name));
                self.guess(Subject::Ability(index), line, why, choices(index, vec![first, rating]));
            }
            return Err(text);
        }
        let index = self.abilities.len();
        if index >= limits::LIST {
            return Err(text);
        }
        if let Some((why, others)) = doubt {
            self.guess(Subject::Ability(index), line, why, choices(index, [vec![rating], others].concat()));
        }
        self.places.insert(folded(&name), index);
        self.abilities.push(Ability::new(name, rating));
        Ok(text)
    }

    /// Puts the best ability for a fight or a race to use, and pins it with the next best on a long sheet.
    fn rank_abilities(&mut self, line: usize) -> usize {
        let scale = self.scale();
        let suits = |ability: &Ability| match scale {
            Scale::Pool => RUNNING.is_in(&ability.name),
            _ => FIGHTING.is_in(&ability.name) || WEAPONS.is_in(&ability.name),
        };
        let mut order: Vec<usize> = (0..self.abilities.len()).collect();
        order.sort_by_key(|&index| Reverse(self.abilities[index].rating.number(scale)));
        let fitting = order.iter().copied().find(|&index| suits(&self.abilities[index]));
        let in_use = self.in_use.or(fitting).or(order.first().copied()).unwrap_or(0);
        if self.in_use.or(fitting).is_none() && order.len() > 1 && scale != Scale::Unrated {
            let choices: Vec<_> = order
                .iter()
                .take(PINNED)
                .map(|&index| (self.abilities[index].name.clone(), Value::InUse(index)))
                .collect();
            let why = "No ability is plainly the one to contest with, so the highest is in use.";
            self.guess(Subject::InUse, line, why.into(), choices);
        }
        if order.len() > LONG_SHEET && !self.abilities.iter().any(|ability| ability.pinned) {
            for index in [in_use].into_iter().chain(order.into_iter().filter(|&index| index != in_use)).take(PINNED) {
                self.abilities[index].pinned = true;
            }
        }
        in_use
    }

    fn finish(mut self, lines: Vec<Line>, first: usize) -> Reading {
        let in_use = self.rank_abilities(first);
        let scale = self.scale();
        let Copies { sheet, count, groups, arrives } = self.copies;
        let sheet = Sheet { abilities: self.abilities, in_use, notes: self.notes.join("\n"), ..sheet };
        let mut reading = Reading { sheet, scale, lines, guesses: self.guesses, copies: (count, groups, arrives) };
        count_ranks(&mut reading, &self.ranks);
        reading.guesses.sort_by_key(|guess| guess.line);
        reading
    }
}

/// Takes each rank for armour or a weapon. Of the weapons, the one named in the ability in use counts, or the best.
fn count_ranks(reading: &mut Reading, ranks: &[Ranked]) {
    let in_use = reading.sheet.ability().map(|ability| ability.name.clone()).unwrap_or_default();
    let is_armour = |one: &Ranked| ARMOUR.is_in(&one.name) && !WEAPONS.is_in(&one.name);
    let weapons = ranks.iter().enumerate().filter(|(_, one)| !one.offered && !is_armour(one));
    let merit = |one: &Ranked| (lexicon::overlap(&one.name, &in_use), WEAPONS.is_in(&one.name), one.rank);
    let stated = reading.sheet.traits.edge.on(reading.scale) != 0;
    let in_hand = weapons.rev().max_by_key(|(_, one)| merit(one)).map(|(index, _)| index).filter(|_| !stated);
    for (index, one) in ranks.iter().enumerate() {
        let text = if one.offered {
            format!("{} {}", one.name, signed(one.rank))
        } else {
            format!("{} ^{}", one.name, one.rank)
        };
        let (role, reason) = match () {
            () if one.offered => {
                (Role::Neither, "is a damage factor, which is larger than an edge or armour, so it is not counted")
            }
            () if is_armour(one) => (Role::Armour, "was taken for armour, by its name"),
            () if in_hand != Some(index) => (Role::Neither, "is not counted, since only one weapon gives the edge"),
            () if WEAPONS.is_in(&one.name) => (Role::Weapon, "was taken for the weapon, by its name"),
            () => (Role::Weapon, "was taken for the weapon, since it names no armour"),
        };
        reading.count_rank(one.rank, role);
        reading.guesses.push(Guess {
            about: if is_armour(one) { Subject::Armour } else { Subject::Edge },
            line: one.line,
            why: format!("{} {reason}.", excerpt(&text)),
            choices: Role::ALL
                .map(|role| Choice { label: role.name().into(), value: Value::Rank(one.rank, role) })
                .into(),
            chosen: role as usize,
        });
    }
}
