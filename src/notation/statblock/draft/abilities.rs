//! Puts one named item on the sheet, under its keyword and in its section, and records any doubt about its rating.

use super::{Draft, is_phrase};
use crate::limits;
use crate::notation::items::lexicon::AFFINITIES;
use crate::notation::items::values::Value;
use crate::notation::items::{Item, Named};
use crate::notation::statblock::blocks::counts;
use crate::notation::statblock::guess::Ranked;
use crate::sheet::{Ability, Nature, Ratings, SectionKind};
use crate::words::{capitalised, excerpt, folded};

impl Draft<'_> {
    /// Adds an ability and returns its index. Returns `None` if the sheet has it already or is full, or the name is not
    /// valid.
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
        let title = if title.contains(char::is_lowercase) { title.into() } else { capitalised(&title.to_lowercase()) };
        let section = if title.is_empty() || keyword.is_some() { String::new() } else { sheet.section(&title, kind) };
        let index = sheet.add_ability(Ability { section, ..Ability::new(name, ratings) }, keyword);
        self.reading.make_room_at(index, self.number);
        Some(index)
    }

    /// Puts an ability or a rank on the sheet, and returns any text that is left over for the notes.
    pub(super) fn take(&mut self, named: &Named, section: (&str, SectionKind)) -> Option<String> {
        let found = named.found.as_ref()?;
        let name = &named.name;
        let number = self.number;
        let under = named
            .remarks
            .iter()
            .find_map(|remark| self.reading.copies.sheet.find_ability(remark.strip_prefix("under ")?));
        let keyword = match found.value {
            Value::Rank(rank) => return self.rank(name, rank, section.0),
            _ if let Some(rank) = found.bonus().filter(|_| section.1 == SectionKind::Things) => {
                return self.rank(name, rank, section.0);
            }
            Value::Above(_) => under.or(self.keyword),
            Value::Rated(_) => under,
        };
        let base = keyword.map(|index| self.sheet().abilities[index].rating).unwrap_or_default();
        let Some(ratings) = found.value.under(base) else { return Some(named.text.clone()) };
        let section = if named.is_flaw() { ("Flaws", SectionKind::Flaws) } else { section };
        let mut doubt = found.doubt.clone();
        let index = match self.add(name, ratings, section, keyword).ok_or_else(|| self.sheet().find_ability(name)) {
            Ok(index) => index,
            Err(Some(index)) if self.sheet().abilities[index].rating.is_empty() => {
                self.sheet().abilities[index].rating = ratings;
                self.reading.sources[index] = number;
                index
            }
            Err(known) => {
                let first = known
                    .map(|index| (index, self.sheet().abilities[index].rating))
                    .filter(|(_, first)| *first != ratings);
                let why = format!("{} is rated twice; the first rating was taken.", excerpt(name));
                first
                    .into_iter()
                    .for_each(|(index, first)| self.reading.doubt(index, number, why.clone(), vec![first, ratings]));
                return Some(named.text.clone());
            }
        };
        let above = keyword.filter(|_| under.is_none()).map(|index| &self.reading.copies.sheet.abilities[index]);
        if let Some(above) = above.filter(|above| !section.0.is_empty() && folded(&above.section) != folded(section.0))
        {
            let why =
                format!("{} was built on {}, which is under another heading.", excerpt(name), excerpt(&above.name));
            doubt = Some((why, vec![Ratings::default()]));
        }
        if !named.tail.is_empty() && !named.is_sure() {
            doubt = doubt.or(Some((
                format!("Other words follow the rating of {}, so it may be none.", excerpt(name)),
                vec![Ratings::default()],
            )));
        }
        doubt
            .into_iter()
            .for_each(|(why, others)| self.reading.doubt(index, number, why, [vec![ratings], others].concat()));
        let is_affinity = AFFINITIES.is_in(name) || AFFINITIES.is_in(section.0);
        let ability = &mut self.sheet().abilities[index];
        ability.nature = if is_affinity { Nature::Magic(name.clone()) } else { Nature::Mundane };
        named.mark(ability);
        if keyword.is_none() {
            self.keyword = (section.1 == SectionKind::Rated).then_some(index);
        }
        if let Some(edge) = named.edge {
            self.ranks.push(Ranked::edge(name, edge, number));
        }
        let is_taken = |remark: &&String| {
            remark.starts_with("under ") && under.is_some()
                || (keyword.is_none() && self.take_under(index, remark, is_affinity))
        };
        let taken = named.remarks.iter().filter(is_taken).count();
        (taken < named.remarks.len() || !named.tail.is_empty()).then(|| named.text.clone())
    }

    pub(super) fn rank(&mut self, name: &str, rank: i16, heading: &str) -> Option<String> {
        self.ranks.push(Ranked::by_name(name, heading, rank, self.number));
        None
    }

    /// Reads a bracket that holds abilities built on a keyword, or an affinity's feats. Returns false if it holds
    /// anything else.
    fn take_under(&mut self, keyword: usize, remark: &str, is_affinity: bool) -> bool {
        let base = self.sheet().abilities[keyword].rating;
        let child = |item: Item| match item {
            Item::Named(named) => match named.found.as_ref().map(|found| found.value) {
                Some(above @ Value::Above(_)) if counts(&named) => Some((named.name, above.under(base)?)),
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
