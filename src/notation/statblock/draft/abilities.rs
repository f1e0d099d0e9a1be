//! Puts one named item on the sheet, under its keyword and in its section, and records any doubt about its rating.

use super::{Draft, is_phrase};
use crate::limits;
use crate::notation::items::lexicon::AFFINITIES;
use crate::notation::items::values::Value;
use crate::notation::items::{Item, Named};
use crate::notation::statblock::blocks::is_ability_or_rank;
use crate::notation::statblock::guess::Ranked;
use crate::sheet::{Ability, Nature, Ratings, SectionKind};
use crate::words::{capitalised, excerpt, folded};

impl Draft<'_> {
    /// Adds an ability to the section with this title and kind, or else under `keyword`, and returns its index. Returns
    /// `None` if the sheet has that ability already, the sheet is full, or the name is not valid.
    pub(super) fn add(
        &mut self,
        name: &str,
        ratings: Ratings,
        (title, kind): (&str, SectionKind),
        keyword: Option<usize>,
    ) -> Option<usize> {
        let sheet = &mut self.reading.copies.sheet;
        let is_full = sheet.abilities.len() >= limits::LIST || sheet.sections.len() >= limits::SECTIONS;
        if is_full || sheet.find_ability(name).is_some() || limits::name("", name).is_err() {
            return None;
        }
        // A heading in capitals, such as `SKILLS`, becomes `Skills`.
        let title = if title.contains(char::is_lowercase) { title.into() } else { capitalised(&title.to_lowercase()) };
        let section = if title.is_empty() || keyword.is_some() { String::new() } else { sheet.section(&title, kind) };
        let index = sheet.add_ability(Ability { section, ..Ability::new(name, ratings) }, keyword);
        self.reading.make_room_at(index, self.number);
        Some(index)
    }

    /// Puts an ability or a rank on the sheet, and returns any text that is left over for the notes.
    pub(super) fn take(&mut self, named: &Named, (title, kind): (&str, SectionKind)) -> Option<String> {
        let found = named.found.as_ref()?;
        let name = &named.name;
        let line = self.number;
        let stated_keyword = named
            .remarks
            .iter()
            .find_map(|remark| self.reading.copies.sheet.find_ability(remark.strip_prefix("under ")?));
        let keyword = match found.value {
            Value::Rank(rank) => {
                self.hold_rank(name, rank, title);
                return None;
            }
            _ if let Some(rank) = found.bonus().filter(|_| kind == SectionKind::Things) => {
                self.hold_rank(name, rank, title);
                return None;
            }
            Value::Above(_) => stated_keyword.or(self.keyword),
            Value::Rated(_) => stated_keyword,
        };
        let base = keyword.map(|index| self.sheet().abilities[index].rating).unwrap_or_default();
        let Some(ratings) = found.value.under(base) else { return Some(named.text.clone()) };
        let (title, kind) = if named.is_flaw() { ("Flaws", SectionKind::Flaws) } else { (title, kind) };
        let mut doubt = found.doubt.clone();
        let index = match self.add(name, ratings, (title, kind), keyword) {
            Some(index) => index,
            None => {
                let Some(index) = self.sheet().find_ability(name) else { return Some(named.text.clone()) };
                let first = self.sheet().abilities[index].rating;
                if !first.is_empty() {
                    if first != ratings {
                        let why = format!("{} is rated twice; the first rating was taken.", excerpt(name));
                        self.reading.guess_rating(index, line, why, vec![first, ratings]);
                    }
                    return Some(named.text.clone());
                }
                // The ability was listed earlier with no rating, so it gets this rating.
                self.sheet().abilities[index].rating = ratings;
                self.reading.sources[index] = line;
                index
            }
        };
        if stated_keyword.is_none()
            && let Some(keyword) = keyword
        {
            let above = &self.reading.copies.sheet.abilities[keyword];
            if !title.is_empty() && folded(&above.section) != folded(title) {
                let why =
                    format!("{} was built on {}, which is under another heading.", excerpt(name), excerpt(&above.name));
                doubt = Some((why, vec![Ratings::default()]));
            }
        }
        if doubt.is_none() && !named.tail.is_empty() && !named.is_sure() {
            let why = format!("Other words follow the rating of {}, so it may be none.", excerpt(name));
            doubt = Some((why, vec![Ratings::default()]));
        }
        if let Some((why, others)) = doubt {
            self.reading.guess_rating(index, line, why, [vec![ratings], others].concat());
        }
        let is_affinity = AFFINITIES.is_in(name) || AFFINITIES.is_in(title);
        let ability = &mut self.sheet().abilities[index];
        ability.nature = if is_affinity { Nature::Magic(name.clone()) } else { Nature::Mundane };
        named.mark(ability);
        if keyword.is_none() {
            self.keyword = if kind == SectionKind::Rated { Some(index) } else { None };
        }
        if let Some(edge) = named.edge {
            self.ranks.push(Ranked::edge(name, edge, line));
        }
        let mut has_leftovers = !named.tail.is_empty();
        for remark in &named.remarks {
            let names_keyword = remark.starts_with("under ") && stated_keyword.is_some();
            let is_used = names_keyword || (keyword.is_none() && self.take_under(index, remark, is_affinity));
            if !is_used {
                has_leftovers = true;
            }
        }
        if has_leftovers { Some(named.text.clone()) } else { None }
    }

    /// Holds back a piece of gear, to be put on the sheet once all the abilities are known.
    fn hold_rank(&mut self, name: &str, rank: i16, heading: &str) {
        self.ranks.push(Ranked::by_name(name, heading, rank, self.number));
    }

    /// Reads a bracket that holds abilities built on a keyword, or an affinity's feats. Returns false if it holds
    /// anything else.
    fn take_under(&mut self, keyword: usize, remark: &str, is_affinity: bool) -> bool {
        let base = self.sheet().abilities[keyword].rating;
        let child = |item: Item| match item {
            Item::Named(named) => match named.found.as_ref().map(|found| found.value) {
                Some(above @ Value::Above(_)) if is_ability_or_rank(&named) => Some((named.name, above.under(base)?)),
                None if is_affinity && is_phrase(&named, 6) && !named.name.starts_with(char::is_lowercase) => {
                    Some((named.name, Ratings::default()))
                }
                _ => None,
            },
            _ => None,
        };
        let children: Option<Vec<_>> = self.reader.list(remark).into_iter().map(child).collect();
        let is_added = |(name, ratings): (String, Ratings)| {
            self.add(&name, ratings, ("", SectionKind::Rated), Some(keyword)).is_some()
        };
        children.is_some_and(|all| all.into_iter().all(is_added))
    }
}
