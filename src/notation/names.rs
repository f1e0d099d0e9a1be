//! Finds who or what a GM means by the start of a name.

use crate::encounter::{AbilityRef, State};
use crate::refusal::{Refusal, Result};
use crate::rules::fighter::{Id, Presence, Side};
use crate::words::{excerpt, folded, integer, is_plural_of, listed, nearest, plural, squashed, unaccented};

/// The most words that a name in an entry can have.
pub const MOST_NAME_WORDS: usize = 12;

/// Why an entry's words could not be read.
#[derive(Debug)]
pub enum WordsError {
    /// The words lack the part named here. The entry's form would show where that part goes.
    Lack(&'static str),
    Refused(Refusal),
}

impl From<Refusal> for WordsError {
    fn from(cause: Refusal) -> Self {
        Self::Refused(cause)
    }
}

impl From<WordsError> for Refusal {
    fn from(error: WordsError) -> Self {
        match error {
            WordsError::Lack(what) => refusal!("it needs {what}"),
            WordsError::Refused(cause) => cause,
        }
    }
}

/// The result of reading part of an entry.
pub type Read<T> = Result<T, WordsError>;

/// Fails with a message that `what` is missing, unless `is_present` is true.
pub fn needs(is_present: bool, what: &'static str) -> Read<()> {
    if is_present { Ok(()) } else { Err(WordsError::Lack(what)) }
}

/// Finds the indices of the names that `text` could mean: names that it spells in full, else names that start with it,
/// else names with a word that starts with it. Accents are ignored only if nothing matches with them.
fn candidates(names: &[String], text: &str) -> Vec<usize> {
    let found = [folded, unaccented].into_iter().map(|fold| matches(names, text, fold));
    found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// Does the search that [`candidates`] describes, comparing names after `fold` has been applied to them.
fn matches(names: &[String], text: &str, fold: fn(&str) -> String) -> Vec<usize> {
    let wanted = fold(text).replace(' ', "");
    let names: Vec<String> = names.iter().map(|name| fold(name)).collect();
    let is_whole_name = |name: &str| name.replace(' ', "") == wanted;
    let starts_name = |name: &str| name.replace(' ', "").starts_with(&wanted);
    let starts_later_word =
        |name: &str| name.match_indices(' ').any(|(at, _)| name[at..].replace(' ', "").starts_with(&wanted));
    let tests: [&dyn Fn(&str) -> bool; 3] = [&is_whole_name, &starts_name, &starts_later_word];
    let passing =
        |test: &dyn Fn(&str) -> bool| (0..names.len()).filter(|&index| test(&names[index])).collect::<Vec<_>>();
    tests.into_iter().map(passing).find(|found| !found.is_empty() && !wanted.is_empty()).unwrap_or_default()
}

/// Finds the index of the name that `text` means. If there is no such name, `if_missing` gives the refusal's message.
pub fn choose(names: &[String], text: &str, if_missing: impl FnOnce() -> String) -> Result<usize> {
    find_name(names, text)?.ok_or_else(|| refusal!("{}", if_missing()))
}

/// Finds the index of the name that `text` means, if any. Refuses text that could mean several different names.
pub fn find_name(names: &[String], text: &str) -> Result<Option<usize>> {
    match candidates(names, text)[..] {
        [] => Ok(None),
        [first, ref rest @ ..] if rest.iter().all(|&other| names[other] == names[first]) => Ok(Some(first)),
        ref many => Err(ambiguous(text, many.iter().map(|&index| names[index].clone()).collect())),
    }
}

/// The refusal for a `text` that could mean any of `names`. It lists only the first few of them.
fn ambiguous(text: &str, mut names: Vec<String>) -> Refusal {
    const MOST_LISTED: usize = 4;
    if names.len() > MOST_LISTED {
        names.truncate(MOST_LISTED);
        names.push("others".into());
    }
    refusal!("{} could be {}", excerpt(text), listed(names, "or"))
}

/// Finds the numbered copies of the same sheet as `id`, including `id` itself, that are on the same side and have not
/// been removed from the encounter.
pub fn copies_on_side(state: &State, id: Id) -> Vec<Id> {
    let kind = state.sheet(id).base_name();
    let side = state.part(id).side;
    let is_kin = |&other: &Id| state.sheet(other).base_name() == kind && state.part(other).side == side;
    state.ids().filter(is_kin).filter(|&other| state.presence(other) != Presence::Removed).collect()
}

/// The words of an entry that are yet to be read. Each method that reads something takes its words out of `rest`.
///
/// A name may have several words, so the methods that read a name take `spare`: the number of words that the rest of
/// the entry needs. A name of several words never takes those. For example, `raise Imp 2` raises by 2, because `raise`
/// needs one word after the name.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    state: &'a State,
    pub rest: &'a [&'a str],
}

impl<'a> Words<'a> {
    pub fn new(state: &'a State, words: &'a [&'a str]) -> Self {
        Self { state, rest: words }
    }

    fn labels(&self) -> Vec<String> {
        self.state.ids().map(|id| self.state.label(id)).collect()
    }

    /// Takes the words of one name: the longest run that spells one of `names` and leaves `spare` words over, or else a
    /// single word.
    pub(super) fn name(&mut self, names: &[String], spare: usize) -> Read<String> {
        needs(!self.rest.is_empty(), "a name")?;
        let most = self.rest.len().saturating_sub(spare).min(MOST_NAME_WORDS);
        let longest = |fold: fn(&str) -> String| {
            let spelt: Vec<String> = names.iter().map(|name| fold(name).replace(' ', "")).collect();
            (2..=most).rfind(|&length| spelt.contains(&fold(&self.rest[..length].concat()).replace(' ', "")))
        };
        let length = longest(folded).or_else(|| longest(unaccented)).unwrap_or(1);
        let (name, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(name.join(" "))
    }

    /// All the copies that a plural such as `Imps` stands for.
    fn copies(&self, text: &str) -> Vec<Id> {
        let copies = |fold: fn(&str) -> String| -> Vec<Id> {
            let is_copy = |&id: &Id| {
                let kind = self.state.sheet(id).base_name();
                let number = self.state.sheet(id).copy_number();
                let [text, kind] = [text, kind].map(fold);
                is_plural_of(&text, &kind) || (number.is_some() && squashed(&kind) == squashed(&text))
            };
            self.state.ids().filter(is_copy).collect()
        };
        let as_typed = copies(str::to_owned);
        if as_typed.is_empty() && matches(&self.labels(), text, folded).is_empty() {
            copies(unaccented)
        } else {
            as_typed
        }
    }

    /// Whether `text` could mean any of the cast.
    pub fn means_someone(&self, text: &str) -> bool {
        !candidates(&self.labels(), text).is_empty() || !self.copies(text).is_empty()
    }

    /// Finds the one member of the cast whom `text` means. It refuses if `text` means nobody, or could mean several.
    fn find(&self, text: &str) -> Result<Id> {
        let labels = self.labels();
        // Names that differ only in case or spacing are told apart by typing them exactly.
        if let Some(index) = labels.iter().position(|label| label == text) {
            return Ok(Id(index as u16));
        }
        let is_full_name = labels.iter().any(|label| squashed(label) == squashed(text));
        let mut meant = if is_full_name { Vec::new() } else { self.copies(text) };
        if meant.is_empty() {
            meant = candidates(&labels, text).into_iter().map(|index| Id(index as u16)).collect();
        }
        // A name that covers one group, and nobody else who is in play, means its leader.
        let mut leaders: Vec<Id> =
            meant.iter().filter(|&&id| !self.state.is_out(id)).map(|&id| self.state.leader(id)).collect();
        leaders.dedup();
        let are_all_copies =
            meant.windows(2).all(|pair| self.state.sheet(pair[0]).base_name() == self.state.sheet(pair[1]).base_name());
        match (&meant[..], &leaders[..]) {
            ([only], _) => Ok(*only),
            (_, [leader]) if are_all_copies => Ok(*leader),
            ([], _) => {
                let guess = nearest(text, &labels).map(|name| format!("; did you mean {name}?")).unwrap_or_default();
                refuse!("nobody here is called {}{guess}", excerpt(text))
            }
            _ => Err(ambiguous(text, meant.iter().map(|&id| self.state.label(id)).collect())),
        }
    }

    /// Reads the name of one member of the cast, who may be part of a group.
    pub fn cast_member(&mut self, spare: usize) -> Read<Id> {
        let name = self.name(&self.labels(), spare)?;
        Ok(self.find(&name)?)
    }

    /// Reads the name of a fighter. Naming any member of a group gives the group's leader.
    pub fn fighter(&mut self, spare: usize) -> Read<Id> {
        self.cast_member(spare).map(|id| self.state.leader(id))
    }

    /// Reads a name that means one of the cast, all the copies of one sheet, or a whole side.
    pub fn several(&mut self, spare: usize) -> Read<Vec<Id>> {
        let state = self.state;
        let labels = self.labels();
        let plurals = state.ids().map(|id| plural(state.sheet(id).base_name()));
        let names: Vec<String> = labels.iter().cloned().chain(plurals).chain(state.sides.iter().cloned()).collect();
        let name = self.name(&names, spare)?;
        let position_in = |names: &[String]| names.iter().position(|other| squashed(other) == squashed(&name));
        let whole_side =
            |side: usize| -> Vec<Id> { state.ids().filter(|&id| state.part(id).side.index() == side).collect() };
        let copies = self.copies(&name);
        match (position_in(&labels), position_in(&state.sides)) {
            (None, _) if !copies.is_empty() => Ok(copies),
            (None, Some(side)) => Ok(whole_side(side)),
            _ => match self.find(&name) {
                Ok(id) => Ok(vec![id]),
                Err(cause) => {
                    // The start of a side's name counts only if it is not also the start of anyone's name.
                    if candidates(&labels, &name).is_empty()
                        && let Ok(side) = choose(&state.sides, &name, String::new)
                    {
                        return Ok(whole_side(side));
                    }
                    Err(cause.into())
                }
            },
        }
    }

    /// Reads a name as [`Words::cast_member`] does if it can. Otherwise reads it as [`Words::several`] does, leaving
    /// out anyone who has been removed.
    pub fn one_or_all(&mut self, spare: usize) -> Read<Vec<Id>> {
        let before = *self;
        self.cast_member(spare).map(|id| vec![id]).or_else(|_| {
            *self = before;
            let mut all = self.several(spare)?;
            all.retain(|&id| self.state.presence(id) != Presence::Removed);
            Ok(all)
        })
    }

    /// Reads all the remaining words as a side: its name, its number, or the name of anyone on it.
    pub fn side(&mut self) -> Result<Side> {
        let name = self.text();
        if let Some(number) = integer(name.to_lowercase().trim_start_matches("side ")) {
            return Ok(Side(
                crate::limits::within("a side's number", number, 1..=self.state.sides.len() as i16)? as u8 - 1,
            ));
        }
        let named = choose(&self.state.sides, &name, String::new).map(|index| Side(index as u8));
        named
            .or_else(|_| self.find(&name).map(|id| self.state.part(id).side))
            .map_err(|_| refusal!("there is no side {}", excerpt(&name)))
    }

    /// Reads all the remaining words as one of `who`'s abilities. With no words left, it gives the ability in use.
    pub fn ability(&mut self, who: Id) -> Result<AbilityRef> {
        let sheet = self.state.sheet(who);
        let names: Vec<String> = sheet.abilities.iter().map(|ability| ability.name.clone()).collect();
        let index = match self.text() {
            text if text.is_empty() => sheet.in_use,
            text => choose(&names, &text, || format!("{} has no ability {}", self.state.label(who), excerpt(&text)))?,
        };
        Ok(AbilityRef(who, names.get(index).cloned().unwrap_or_default()))
    }

    /// Reads the next word as a number in `range`. `what` is the number's name in any error.
    pub fn number(&mut self, what: &'static str, range: std::ops::RangeInclusive<i16>) -> Read<i16> {
        let (word, rest) = self.rest.split_first().ok_or(WordsError::Lack(what))?;
        self.rest = rest;
        let number = integer(word).ok_or_else(|| refusal!("{what} must be a number, not {}", excerpt(word)))?;
        Ok(crate::limits::within(what, number, range)?)
    }

    /// Passes the last word, folded, to `read`. If `read` returns a value, the word is taken and that value is
    /// returned.
    pub fn take_last<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let (last, rest) = self.rest.split_last()?;
        let value = read(&folded(last))?;
        self.rest = rest;
        Some(value)
    }

    /// Takes the last word if it is one of `wanted`, and returns whether it was.
    pub fn take_last_if(&mut self, wanted: &[&str]) -> bool {
        self.take_last(|word| wanted.contains(&word).then_some(())).is_some()
    }

    /// Takes all the words that are left.
    pub fn text(&mut self) -> String {
        std::mem::take(&mut self.rest).join(" ")
    }
}
