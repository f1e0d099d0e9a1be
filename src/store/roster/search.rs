//! Finding entries, by searching or by a typed name.

use super::EntryKind;
use super::{Entry, Roster};
use crate::encounter::Copies;
use crate::notation::{cast, find_name};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Scale, Sheet};
use crate::words::{folded, is_plural_of, plural, unaccented};

impl Roster {
    /// The entries that have every word of `query`, in a name, a tag, a kind, an ability or the notes; `#marsh`
    /// means that tag alone. Those with the words in their name come first, and the GM's own before the ready-made.
    /// Accents are ignored only if none is found with them.
    pub fn search(&self, query: &str) -> Vec<&Entry> {
        Some(self.matching(query, folded))
            .filter(|found| !found.is_empty())
            .unwrap_or_else(|| self.matching(query, unaccented))
    }

    fn matching(&self, query: &str, fold: fn(&str) -> String) -> Vec<&Entry> {
        let query = fold(query);
        let (tags, words): (Vec<&str>, Vec<&str>) = query.split_whitespace().partition(|word| word.starts_with('#'));
        let matches = |entry: &&Entry| {
            let sheet = &entry.sheet;
            let abilities = sheet.abilities.iter().map(|ability| &ability.name);
            let parts = [&sheet.name, &sheet.notes].into_iter().chain(&entry.tags).chain(abilities);
            let text = parts
                .fold(format!("{} {}", plural(entry.kind.name()), plural(&sheet.name)), |text, part| text + " " + part);
            let text = fold(&text);
            words.iter().all(|word| text.contains(word))
                && tags.iter().all(|tag| entry.tags.iter().any(|own| own.replace(' ', "-").starts_with(&tag[1..])))
        };
        let mut found: Vec<&Entry> = self.entries().filter(matches).collect();
        found.sort_by_cached_key(|entry| {
            let name = fold(&entry.sheet.name);
            (!words.iter().all(|word| name.contains(word)), entry.is_ready_made(), entry.kind, name)
        });
        found
    }

    /// The creatures that have all of `tags`, as they would join an encounter on `scale`, each with its tags.
    pub fn creatures(&self, tags: &[String], scale: Scale) -> Vec<(Sheet, Vec<String>)> {
        let as_query = |tag: &String| format!("#{} ", tag.trim().trim_start_matches('#').replace(' ', "-"));
        let found = self.search(&tags.iter().map(as_query).collect::<String>());
        let fights = |entry: &&Entry| {
            entry.kind == EntryKind::Creature && !entry.tags.iter().any(|tag| tag == "debate" && !tags.contains(tag))
        };
        found.into_iter().filter(fights).map(|entry| (entry.copy(scale), entry.tags.clone())).collect()
    }

    /// The tags that creatures have, in order.
    pub fn creature_tags(&self) -> Vec<&str> {
        let is_a_creatures = |tag: &&str| {
            self.entries().any(|one| one.kind == EntryKind::Creature && one.tags.iter().any(|own| own == tag))
        };
        self.tags().into_iter().filter(is_a_creatures).collect()
    }

    /// Every tag in use, in order.
    pub fn tags(&self) -> Vec<&str> {
        let mut tags: Vec<&str> = self.entries().flat_map(|entry| &entry.tags).map(String::as_str).collect();
        tags.sort_unstable();
        tags.dedup();
        tags
    }

    /// Finds an entry by its name, the plural of its name, or the start of its name if that is unique. If several
    /// entries have the same name, the GM's latest wins.
    pub fn find(&self, typed: &str) -> Result<Option<&Entry>> {
        let entries: Vec<&Entry> = self.own.iter().rev().chain(super::text::ready_made()).collect();
        let names: Vec<String> = entries.iter().map(|entry| entry.sheet.name.clone()).collect();
        let wanted = folded(typed);
        let whole = || names.iter().map(String::as_str);
        let last_words = whole().filter_map(|name| name.rsplit(' ').next());
        let singular = whole().find(|name| folded(name) == wanted);
        let singular = singular.or_else(|| whole().chain(last_words).find(|name| is_plural_of(typed, name)));
        match (find_name(&names, singular.unwrap_or(typed))?, &self.unopened) {
            (None, Some(error)) => refuse!("{typed} was not found, since your roster did not open. {error}"),
            (place, _) => Ok(place.map(|place| entries[place])),
        }
    }

    /// A copy of the sheet of the entry that `typed` means. Cast lines and typed entries look up names with this.
    pub fn sheet(&self, typed: &str, scale: Scale) -> Result<Option<Sheet>> {
        Ok(self.find(typed)?.map(|entry| entry.copy(scale)))
    }

    /// A new sheet for the GM to fill in, if `line` is only a name and the roster has no entry or party by that name.
    pub fn blank_sheet_for_new_name(&self, line: &str, rules: &Rules) -> Option<Copies> {
        let copies =
            cast::bare_name(&cast::with_count_rolled(line, &mut crate::dice::roller(None)).ok()?, rules.scale())?;
        (self.party_place(line).is_err() && matches!(self.find(&copies.sheet.name), Ok(None))).then_some(copies)
    }

    /// What a typed line brings into an encounter: a party by its name, or a cast line that may name an entry, as
    /// `8 imps` and `Troll: edge 2` do.
    pub fn read_line(&self, line: &str, rules: &Rules) -> Result<Vec<Copies>> {
        let scale = rules.scale();
        if let Ok(place) = self.party_place(line) {
            let party = &self.parties[place];
            require!(!party.members.is_empty(), "{} has nobody in it", party.name);
            return Ok(self.members(party).map(|entry| Copies::one(entry.copy(scale))).collect());
        }
        cast::read(&cast::with_count_rolled(line, &mut crate::dice::roller(None))?, rules, &|name| {
            self.sheet(name, scale)
        })
        .map(|copies| vec![copies])
    }
}
