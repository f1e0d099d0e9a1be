//! Reads the list of items on one row. What each item becomes depends on the heading that the row is under.

use super::{Draft, Heading, is_phrase};
use crate::notation::items::lexicon::{ARMOUR, WEAPONS};
use crate::notation::items::values::{Found, Value};
use crate::notation::items::{Item, Named, traits};
use crate::notation::scan;
use crate::notation::statblock::blocks::{self, is_ability_or_rank, is_prose};
use crate::notation::statblock::guess::Ranked;
use crate::notation::statblock::rows::{Place, Row};
use crate::notation::statblock::{Taken, factors, plain};
use crate::sheet::{Follower, Ratings, Scale, SectionKind};

/// The most words in the name of a skill that has no rating.
const MOST_SKILL_WORDS: usize = 5;
/// The most bytes in the name of a thing or a flaw. Anything longer goes into the notes.
const MOST_THING_BYTES: usize = 90;

impl Draft<'_> {
    /// Puts the items of a row on the sheet, and anything that is left over into the notes.
    pub(super) fn read_items(&mut self, row: &Row, Heading { place, title }: &Heading) -> Taken {
        let scale = self.reading.scale;
        let items = self.reader.list(&row.text);
        let named = || items.iter().filter_map(|item| if let Item::Named(named) = item { Some(named) } else { None });
        let rated_count = named().filter(|item| is_ability_or_rank(item)).count();
        let prose_count = named().filter(|item| !is_ability_or_rank(item) && is_prose(&item.text)).count();
        let is_sentence = prose_count > 0 && prose_count >= rated_count;
        let is_only_traits = named().count() == 0;
        // Names with no ratings count as skills only in a list of such names, or under rules with no ratings.
        let is_bare_list = !is_sentence
            && (scale == Scale::Unrated || row.is_listed || items.len() > 1 || self.keyword.is_some())
            && (!row.text.ends_with('.') || items.len() > 2);
        self.reading.find_regained_points(&row.text, row.number);
        self.ranks.extend(factors::find(&mut self.reading.copies.sheet, &items, self.reader.rules, row.number));
        if *place == Place::Description && !named().any(Named::is_sure) {
            let description = &mut self.sheet().description;
            *description = format!("{description}\n{}", row.text).trim().into();
            return Taken::Read;
        }
        if *place == Place::Followers && !is_sentence && !is_only_traits {
            return self.read_followers(row, items.len());
        }
        let kind = if let Place::Section(kind) = place { Some(*kind) } else { None };
        let mut leftovers: Vec<String> = Vec::new();
        for item in &items {
            match (item, kind) {
                (Item::Trait(text), _) if is_only_traits || (kind == Some(SectionKind::Rated) && !is_sentence) => {
                    if traits::apply(&mut self.reading.copies, text, self.reader.rules).is_err() {
                        leftovers.push(text.clone());
                    }
                }
                (Item::Trait(text), _) => leftovers.push(text.clone()),
                (Item::Follower(follower), _) => self.sheet().followers.push(follower.clone()),
                (Item::Named(named), _)
                    if is_ability_or_rank(named) && self.is_rated_here(named, kind, title, is_sentence) =>
                {
                    let section = kind.map_or(("", SectionKind::Rated), |kind| (title.as_str(), kind));
                    leftovers.extend(self.take(named, section));
                }
                (Item::Named(named), Some(SectionKind::Rated)) => {
                    let is_added = is_bare_list && self.add_unrated_skill(named, title);
                    if !is_added {
                        leftovers.push(named.text.clone());
                    }
                }
                (Item::Named(named), Some(kind)) => {
                    // A sentence, or a flaw with its own bullet, is one entry even if it has commas in it.
                    let is_whole_row = is_sentence || (kind == SectionKind::Flaws && row.is_listed);
                    let text = if is_whole_row { &row.text } else { &named.text };
                    leftovers.extend(self.add_thing_or_flaw(named, text, title, kind));
                }
                (Item::Named(named), None) => leftovers.push(named.text.clone()),
            }
        }
        if leftovers.is_empty() {
            return Taken::Read;
        }
        let is_all_left_over = leftovers.len() >= items.len() && rated_count == 0;
        if is_all_left_over || is_sentence {
            return self.note(&row.text);
        }
        // If the line has just one ability, all of it goes into the notes, so that the leftover text keeps its subject.
        self.notes.extend(if rated_count == 1 { vec![row.text.clone()] } else { leftovers });
        Taken::Partly
    }

    /// Reads a row as one follower, or else as a list of followers. If it is neither, it goes into the notes.
    fn read_followers(&mut self, row: &Row, item_count: usize) -> Taken {
        let reader = self.reader;
        let followers: Option<Vec<Follower>> = match reader.follower(&row.text) {
            Some(follower) if !follower.ability.is_empty() || item_count == 1 => Some(vec![follower]),
            _ => scan::pieces(&row.text).into_iter().map(|piece| reader.follower(piece)).collect(),
        };
        match followers {
            Some(followers) if followers.iter().all(|follower| blocks::is_title(&follower.name)) => {
                self.sheet().followers.extend(followers);
                Taken::Read
            }
            _ => self.note(&row.text),
        }
    }

    /// Adds an item as a skill with no rating, in the section with this title. Returns false if the item does not look
    /// like the name of a skill, or cannot be added.
    fn add_unrated_skill(&mut self, named: &Named, title: &str) -> bool {
        let is_skill = named.found.is_none()
            && is_phrase(named, MOST_SKILL_WORDS)
            && !named.name.starts_with(char::is_lowercase)
            && !named.name.contains(|mark: char| mark.is_numeric() || ":[".contains(mark));
        if !is_skill {
            return false;
        }
        let keyword = if self.reading.scale == Scale::D20 && !named.is_quoted { self.keyword } else { None };
        let Some(index) = self.add(&named.name, Ratings::default(), (title, SectionKind::Rated), keyword) else {
            return false;
        };
        named.mark(&mut self.sheet().abilities[index]);
        true
    }

    /// Adds `text` to a section of things or flaws, with no rating. Returns any text that is left over for the notes.
    fn add_thing_or_flaw(&mut self, named: &Named, text: &str, title: &str, kind: SectionKind) -> Option<String> {
        let name = text.trim_end_matches('.').replace('"', "");
        let Some(index) = self.sheet().find_ability(&name) else {
            let is_added =
                name.len() <= MOST_THING_BYTES && self.add(&name, Ratings::default(), (title, kind), None).is_some();
            return if is_added { None } else { Some(named.text.clone()) };
        };
        if self.sheet().abilities[index].rating.is_empty() {
            return None;
        }
        // The sheet has a rated ability of this name, so a thing such as `Spear` is the weapon for that ability.
        if kind == SectionKind::Things && WEAPONS.ends(&name) {
            self.ranks.push(Ranked::plain(&name));
            return None;
        }
        Some(format!("{title}: {name}"))
    }

    /// Whether an item's value counts as a rating here. Outside the sections of abilities, and inside a sentence, it
    /// counts only if it cannot be prose.
    fn is_rated_here(&self, named: &Named, kind: Option<SectionKind>, title: &str, is_sentence: bool) -> bool {
        let is_bonus = matches!(named.found.as_ref().map(|found| found.value), Some(Value::Above(_)));
        match kind {
            _ if named.is_sure() => {
                !is_sentence || named.is_quoted || plain::is_plain_name(&named.name, self.reading.scale)
            }
            _ if is_sentence => false,
            Some(SectionKind::Things) => {
                let is_gear = |name| WEAPONS.is_in(name) || ARMOUR.is_in(name);
                named.found.as_ref().and_then(Found::bonus).is_some() && (is_gear(&named.name) || is_gear(title))
            }
            Some(SectionKind::Flaws) => !is_bonus && self.reading.scale == Scale::D20,
            Some(SectionKind::Rated) => true,
            None => named.has_leader && !is_bonus,
        }
    }
}
