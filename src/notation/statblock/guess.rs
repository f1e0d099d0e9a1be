//! The guesses made while reading a stat block, and how the GM corrects them.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex::Regex;

use super::Reading;
use crate::limits;
use crate::notation::items::gear::{self, Role};
use crate::notation::items::lexicon::{self, ARMOUR, FIGHTING, PEACEABLE, RUNNING, WEAPONS};
use crate::sheet::{Ability, Rating, Ratings, Scale, SectionKind};
use crate::words::excerpt;

/// A sheet with more abilities than this gets a few of them pinned.
const LONG_SHEET: usize = 8;
/// How many abilities are pinned on a long sheet, or offered as the answers to a guess.
const SHORTLIST: usize = 5;
/// The name of the one rating that a QuestWorlds foe may have.
pub(super) const RESISTANCE: &str = "Resistance";
/// The regeneration rating that stands for regaining one action point a round.
const PER_ACTION_POINT: i16 = 10;

/// A decision that was made while reading a stat block, and that the GM may want to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub about: Subject,
    /// The number of the source line that the guess is about.
    pub line: usize,
    /// One sentence that tells the GM why this is a guess.
    pub why: String,
    /// The possible answers, each with its label. The list is empty if the GM can only type the answer.
    pub choices: Vec<(String, Answer)>,
    /// The index in `choices` of the answer that the sheet has now.
    pub chosen: usize,
}

/// The part of the sheet that a guess concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A whole line, which may have been misread.
    Line,
    Name,
    /// A heading that may be another character's name.
    Section,
    /// An ability, given by its index on the sheet, from 0.
    Ability(usize),
    /// Which ability is in use.
    InUse,
    Gear,
    Regeneration,
}

/// One possible answer to a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Name(String),
    Rating(Ratings),
    /// The index of the ability to put in use.
    InUse(usize),
    /// The name of a piece of gear, its rank, and what it counts as.
    Gear(String, i16, Role),
    /// The name of a weapon, and the name of the ability that it is used with. The second is empty for no ability.
    Bind(String, String),
}

/// A weapon or a piece of armour, held back until the sheet's abilities are known.
pub(super) struct Ranked {
    pub name: String,
    pub rank: i16,
    pub role: Role,
    /// The line and the reason, if the role is a guess.
    pub guess: Option<(usize, &'static str)>,
}

impl Ranked {
    /// A weapon that was listed with no rank.
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), rank: 0, role: Role::Weapon, guess: None }
    }

    /// A weapon that is implied by an edge after an ability's rating, as in `Sword 10W ^3`.
    pub fn edge(name: &str, rank: i16, line: usize) -> Self {
        Self { rank, guess: Some((line, "was taken for a weapon, since it follows an ability")), ..Self::plain(name) }
    }

    /// Gear whose role is guessed from its name, or else from the heading that it is under.
    pub fn by_name(name: &str, heading: &str, rank: i16, line: usize) -> Self {
        let role = Role::of(if WEAPONS.is_in(name) || ARMOUR.is_in(name) { name } else { heading });
        let why = if role == Role::Armour {
            "was taken for armour, by its name or its heading"
        } else {
            "was taken for a weapon, since it names no armour"
        };
        Self { name: name.into(), rank, role, guess: Some((line, why)) }
    }
}

fn is_for_fighting(name: &str) -> bool {
    (FIGHTING.is_in(name) || WEAPONS.is_in(name)) && !PEACEABLE.is_in(name)
}

impl Reading {
    /// Records a guess. The first of the `choices` is the one that was taken.
    pub(super) fn guess(
        &mut self,
        about: Subject,
        line: usize,
        why: String,
        choices: impl IntoIterator<Item = (String, Answer)>,
    ) {
        self.guesses.push(Guess { about, line, why, choices: choices.into_iter().collect(), chosen: 0 });
    }

    /// Records a guess about the rating of the ability at index `ability`. The first of `ratings` is the one that was
    /// taken.
    pub(super) fn guess_rating(&mut self, ability: usize, line: usize, why: String, ratings: Vec<Ratings>) {
        let choice = |rating: Ratings| {
            (if rating.is_empty() { "no rating".into() } else { rating.into() }, Answer::Rating(rating))
        };
        self.guess(Subject::Ability(ability), line, why, ratings.into_iter().map(choice));
    }

    /// Records that an ability from `line` was inserted at `index`, and keeps each guess pointing at the same ability.
    pub(super) fn make_room_at(&mut self, index: usize, line: usize) {
        self.sources.insert(index, line);
        for guess in &mut self.guesses {
            if let Subject::Ability(place) = &mut guess.about
                && *place >= index
            {
                *place += 1;
            }
        }
    }

    /// Looks for text about regaining action points each round, and turns it into a regeneration rating.
    pub(super) fn find_regained_points(&mut self, text: &str, line: usize) {
        static FORM: LazyLock<Option<Regex>> = LazyLock::new(|| {
            Regex::new(r"(?i)\b(?:regenerat|regain)[^0-9]{1,20}([0-9]{1,2})\s*(?:aps?|action)\b").ok()
        });
        let Some(regained) = FORM.as_ref() else { return };
        if let Some(points) =
            regained.captures(text).and_then(|parts| parts[1].parse::<i16>().ok()).filter(|&points| points > 0)
        {
            let rating = Ratings::from(Rating::D20(points * PER_ACTION_POINT));
            self.copies.sheet.traits.regenerates = rating;
            let why = format!("Each action point regained in a round was taken as {PER_ACTION_POINT} of regeneration.");
            let choices =
                [(rating.into(), Answer::Rating(rating)), ("none".into(), Answer::Rating(Ratings::default()))];
            self.guess(Subject::Regeneration, line, why, choices);
        }
    }

    /// Chooses the ability in use, unless a cast line has already done so, and then puts the gear in `ranks` on the
    /// sheet. `line` is the number of the block's first line.
    pub(super) fn finish(&mut self, ranks: &[Ranked], is_cast_line: bool, line: usize) {
        if !is_cast_line || self.is_marked(self.sources.first().copied().unwrap_or(0)) {
            self.choose_ability(line);
        }
        let used = self.copies.sheet.ability().map(|ability| ability.name.clone()).unwrap_or_default();
        // If several weapons are for one ability, the first of them is the one in hand.
        let mut ranks: Vec<&Ranked> = ranks.iter().take(limits::LIST).collect();
        // Weapons come first: those whose names match the ability in use, and then those with the highest rank.
        ranks.sort_by_key(|gear| {
            Reverse((gear.role == Role::Weapon).then(|| (lexicon::overlap(&gear.name, &used), gear.rank)))
        });
        ranks.retain(|gear| limits::SHIFT.contains(&gear.rank));
        for Ranked { name, rank, role, guess } in ranks {
            let is_known = self.copies.sheet.weapons.iter().any(|weapon| weapon.name == *name);
            if guess.is_some() || !is_known {
                gear::put(&mut self.copies.sheet, name, *role, *rank, self.scale);
                self.bind(name, guess.map_or(line, |(line, _)| line));
            }
            if let Some((line, why)) = *guess {
                let choices =
                    Role::ALL.map(|role| (role.name().into(), Answer::Gear(name.clone(), *rank, role))).into();
                let why = format!("{}, {rank:+}, {why}.", excerpt(name));
                self.guesses.push(Guess { about: Subject::Gear, line, why, choices, chosen: *role as usize });
            }
        }
        self.guesses.sort_by_key(|guess| guess.line);
    }

    /// Ties a weapon to the ability that its name suggests. If there is no such ability, the weapon is not used until
    /// the GM picks an ability for it.
    fn bind(&mut self, name: &str, line: usize) {
        let sheet = &mut self.copies.sheet;
        let scale = self.scale;
        let Some(place) = sheet.weapons.iter().position(|weapon| weapon.name == name) else { return };
        let named = gear::ability_for(sheet, name, scale);
        let mut rated: Vec<&Ability> = sheet
            .abilities
            .iter()
            .filter(|ability| ability.suits(scale) && sheet.kind_of(ability) != SectionKind::Flaws)
            .collect();
        // A beast with only one rated ability uses its weapons, such as tusks, with that ability.
        let only =
            if let [only] = rated[..] { Some(only.name.clone()).filter(|only| !WEAPONS.is_in(only)) } else { None };
        rated.sort_by_key(|ability| !is_for_fighting(&ability.name));
        let choice = |label: &str, ability: &str| (label.to_owned(), Answer::Bind(name.into(), ability.into()));
        let choices: Vec<_> = [choice("none", "")]
            .into_iter()
            .chain(rated.iter().take(SHORTLIST).map(|ability| choice(&ability.name, &ability.name)))
            .collect();
        sheet.weapons[place].ability = named.or(only).unwrap_or_default();
        if sheet.weapons[place].ability.is_empty() {
            self.guess(
                Subject::Gear,
                line,
                format!("No ability has the name of {}, so it is not used yet. Which is it for?", excerpt(name)),
                choices,
            );
        }
    }

    /// Puts the best ability for a fight or a race in use. On a long sheet, it also pins that ability and the next
    /// best.
    fn choose_ability(&mut self, line: usize) {
        let is_marked: Vec<bool> = self.sources.iter().map(|&line| self.is_marked(line)).collect();
        let scale = self.scale;
        let sheet = &mut self.copies.sheet;
        let suits = |name: &str| match scale {
            Scale::Pool => RUNNING.is_in(name),
            _ => is_for_fighting(name),
        };
        let is_candidate = |&index: &usize| {
            let ability = &sheet.abilities[index];
            let kind = sheet.kind_of(ability);
            let is_weapon = kind == SectionKind::Things && !ability.rating.is_empty() && suits(&ability.name);
            ability.suits(scale) && (kind == SectionKind::Rated || is_weapon)
        };
        let mut candidates: Vec<usize> = (0..sheet.abilities.len()).filter(is_candidate).collect();
        let is_obvious = |name: &str| name.eq_ignore_ascii_case(RESISTANCE) || suits(name);
        // An ability called Resistance is preferred, because it is what the heroes roll against.
        let fitness = |name: &str| (name.eq_ignore_ascii_case(RESISTANCE), suits(name));
        candidates.sort_by_key(|&index| Reverse(sheet.abilities[index].rating.number(scale)));
        // An unmarked ability beats a marked one. After that, fitness decides, and then the rating.
        let best = candidates
            .iter()
            .rev()
            .copied()
            .max_by_key(|&index| (!is_marked[index], fitness(&sheet.abilities[index].name)));
        candidates.sort_by_key(|&index| Some(index) != best);
        sheet.use_first(scale);
        sheet.in_use = best.unwrap_or(sheet.in_use);
        self.lacks_an_ability_to_use = is_marked.get(sheet.in_use) == Some(&true);
        let is_plain_choice = best.is_some_and(|best| is_obvious(&sheet.abilities[best].name));
        let is_long = sheet.abilities.len() > LONG_SHEET && !sheet.abilities.iter().any(|ability| ability.pinned);
        candidates.truncate(SHORTLIST);
        if is_long {
            for &index in &candidates {
                sheet.abilities[index].pinned = true;
            }
        }
        if self.lacks_an_ability_to_use || (!is_plain_choice && candidates.len() > 1 && scale != Scale::Unrated) {
            let choices: Vec<_> =
                candidates.iter().map(|&index| (sheet.abilities[index].name.clone(), Answer::InUse(index))).collect();
            let why = if self.lacks_an_ability_to_use {
                "Every rating is on a marked line, so none is in use yet."
            } else {
                "No unmarked ability is plainly the one to contest with, so the highest is in use."
            };
            let line = match self.sources.get(self.copies.sheet.in_use) {
                Some(&source) if self.lacks_an_ability_to_use => source,
                _ => line,
            };
            self.guess(Subject::InUse, line, why.into(), choices);
        }
    }

    /// Repeats the choices that were made in another reading, wherever this reading has the same guess.
    pub fn answer_as(&mut self, other: &Self) {
        for old in other.guesses.iter().filter(|old| !other.is_open(old)) {
            let is_same =
                |guess: &Guess| (guess.line, &guess.why, &guess.choices) == (old.line, &old.why, &old.choices);
            let Some(place) = self.guesses.iter().position(is_same) else { continue };
            if self.guesses[place].chosen != old.chosen || self.is_open(&self.guesses[place]) {
                self.choose(place, old.chosen);
            }
        }
    }

    /// Whether a guess still awaits an answer. That happens only when no ability could safely be put in use.
    pub fn is_open(&self, guess: &Guess) -> bool {
        guess.about == Subject::InUse && self.lacks_an_ability_to_use
    }

    /// Answers the guess at index `guess` with its choice at index `choice`, and changes the sheet to match. The GM can
    /// undo this by making another choice.
    pub fn choose(&mut self, guess: usize, choice: usize) {
        let Some(guess) = self.guesses.get_mut(guess).filter(|guess| choice < guess.choices.len()) else { return };
        guess.chosen = choice;
        let sheet = &mut self.copies.sheet;
        match (guess.about, guess.choices[choice].1.clone()) {
            (_, Answer::Name(name)) => sheet.name = name,
            (Subject::Ability(index), Answer::Rating(ratings)) => {
                ratings.all().for_each(|rating| sheet.rate(index, rating));
                sheet.abilities[index].rating = ratings;
                sheet.ensure_rated_ability(self.scale);
                if index == sheet.in_use {
                    self.lacks_an_ability_to_use = false;
                }
            }
            (_, Answer::Rating(ratings)) => sheet.traits.regenerates = ratings,
            (_, Answer::InUse(index)) => {
                sheet.in_use = index;
                self.lacks_an_ability_to_use = false;
            }
            (_, Answer::Bind(name, ability)) => {
                for weapon in sheet.weapons.iter_mut().filter(|weapon| weapon.name == name) {
                    weapon.ability.clone_from(&ability);
                }
            }
            (_, Answer::Gear(name, rank, role)) => {
                gear::put(sheet, &name, role, rank, self.scale);
                sheet.weapons.iter_mut().for_each(|weapon| weapon.is_drawn = weapon.name == name);
            }
        }
    }

    /// If the sheet cannot be played on `scale` as it stands, returns a sentence that says why.
    pub fn why_unplayable(&self, scale: Scale) -> Option<String> {
        let sheet = &self.copies.sheet;
        let lack = if sheet.abilities.iter().all(|ability| ability.rating.is_empty()) {
            "has no rating"
        } else {
            "is rated for other rules"
        };
        (scale != Scale::Unrated && sheet.rating(scale).is_none())
            .then(|| format!("{} {lack}; these rules need {}.", sheet.name, scale.hint()))
    }
}
