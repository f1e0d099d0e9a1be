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
    /// The entries that have every word of `query` in their name, tags, kind, abilities or notes. A word such as
    /// `#marsh` is looked for only in the tags. Entries with the words in their name come first, and the GM's own come
    /// before the ready-made ones. If nothing is found, the search is tried again with accents ignored.
    pub fn search(&self, query: &str) -> Vec<&Entry> {
        let found = self.matching(query, folded);
        if found.is_empty() { self.matching(query, unaccented) } else { found }
    }

    /// Does the work of [`Roster::search`]. `fold` puts both the query and the entries into a form that can be
    /// compared.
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
                && tags
                    .iter()
                    .all(|tag| entry.tags.iter().any(|its_tag| its_tag.replace(' ', "-").starts_with(&tag[1..])))
        };
        let mut found: Vec<&Entry> = self.entries().filter(matches).collect();
        found.sort_by_cached_key(|entry| {
            let name = fold(&entry.sheet.name);
            (!words.iter().all(|word| name.contains(word)), entry.is_ready_made(), entry.kind, name)
        });
        found
    }

    /// The creatures that have all of `tags`, each as a sheet that is rated on `scale`, and with its tags. Creatures
    /// that are meant for debates are left out, unless `tags` asks for them.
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
        let is_on_a_creature = |tag: &&str| {
            self.entries()
                .any(|entry| entry.kind == EntryKind::Creature && entry.tags.iter().any(|its_tag| its_tag == tag))
        };
        self.tags().into_iter().filter(is_on_a_creature).collect()
    }

    /// Every tag in use, in order.
    pub fn tags(&self) -> Vec<&str> {
        let mut tags: Vec<&str> = self.entries().flat_map(|entry| &entry.tags).map(String::as_str).collect();
        tags.sort_unstable();
        tags.dedup();
        tags
    }

    /// Finds an entry by its name, the plural of its name, or the start of its name if that is unique. If several
    /// entries have the same name, the one that the GM added last is chosen.
    pub fn find(&self, typed: &str) -> Result<Option<&Entry>> {
        let entries: Vec<&Entry> = self.own.iter().rev().chain(super::text::ready_made()).collect();
        let names: Vec<String> = entries.iter().map(|entry| entry.sheet.name.clone()).collect();
        let wanted = folded(typed);
        let full_names = || names.iter().map(String::as_str);
        let last_words = full_names().filter_map(|name| name.rsplit(' ').next());
        let singular = full_names().find(|name| folded(name) == wanted);
        let singular = singular.or_else(|| full_names().chain(last_words).find(|name| is_plural_of(typed, name)));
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
        let counted_line = cast::with_count_rolled(line, &mut crate::dice::roller(None)).ok()?;
        let copies = cast::bare_name(&counted_line, rules.scale())?;
        let is_new_name = self.party_place(line).is_err() && matches!(self.find(&copies.sheet.name), Ok(None));
        if is_new_name { Some(copies) } else { None }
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
        let counted_line = cast::with_count_rolled(line, &mut crate::dice::roller(None))?;
        let copies = cast::read(&counted_line, rules, &|name| self.sheet(name, scale))?;
        Ok(vec![copies])
    }
}
