//! Finds who or what a GM means by the start of a name.

use crate::encounter::{AbilityRef, State};
use crate::refusal::{Refusal, Result};
use crate::rules::fighter::{Id, Presence, Side};
use crate::words::{excerpt, folded, integer, is_plural_of, listed, nearest, plural, squashed, unaccented};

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

pub type Read<T> = Result<T, WordsError>;

/// Fails, saying that `what` is missing, unless `there` is true.
pub fn needs(there: bool, what: &'static str) -> Read<()> {
    if there { Ok(()) } else { Err(WordsError::Lack(what)) }
}

/// Finds the indices of the names that `text` could mean: names that it spells in full, else names that start with it,
/// else names with a word that starts with it. Accents are ignored only if nothing matches with them.
fn candidates(names: &[String], text: &str) -> Vec<usize> {
    let found = [folded, unaccented].into_iter().map(|fold| matches(names, text, fold));
    found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

fn matches(names: &[String], text: &str, fold: fn(&str) -> String) -> Vec<usize> {
    let wanted = fold(text).replace(' ', "");
    let names: Vec<String> = names.iter().map(|name| fold(name)).collect();
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name.replace(' ', "") == wanted, &|name| name.replace(' ', "").starts_with(&wanted), &|name| {
            name.match_indices(' ').any(|(at, _)| name[at..].replace(' ', "").starts_with(&wanted))
        }];
    let passing =
        |test: &dyn Fn(&str) -> bool| (0..names.len()).filter(|&index| test(&names[index])).collect::<Vec<_>>();
    tests.into_iter().map(passing).find(|found| !found.is_empty() && !wanted.is_empty()).unwrap_or_default()
}

/// Finds the index of the name that `text` means. If there is no such name, `none` gives the refusal's message.
pub fn choose(names: &[String], text: &str, none: impl FnOnce() -> String) -> Result<usize> {
    find_name(names, text)?.ok_or_else(|| refusal!("{}", none()))
}

/// Finds the index of the name that `text` means, if any. Refuses text that could mean several different names.
pub fn find_name(names: &[String], text: &str) -> Result<Option<usize>> {
    match candidates(names, text)[..] {
        [] => Ok(None),
        [first, ref rest @ ..] if rest.iter().all(|&other| names[other] == names[first]) => Ok(Some(first)),
        ref many => {
            let shown =
                many.iter().take(4).map(|&index| names[index].clone()).chain((many.len() > 4).then(|| "others".into()));
            refuse!("{} could be {}", excerpt(text), listed(shown, "or"))
        }
    }
}

/// The numbered copies of the same sheet as `id`, on their side and still in the encounter.
pub fn kin(state: &State, id: Id) -> Vec<Id> {
    let kind = state.sheet(id).kind().0;
    let side = state.part(id).side;
    let is_kin = |&other: &Id| state.sheet(other).kind().0 == kind && state.part(other).side == side;
    state.ids().filter(is_kin).filter(|&other| state.presence(other) != Presence::Removed).collect()
}

/// The words of an entry that are yet to be read.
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
        let most = self.rest.len().saturating_sub(spare).min(12);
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
                let (kind, number) = self.state.sheet(id).kind();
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

    fn find(&self, text: &str) -> Result<Id> {
        let labels = self.labels();
        // Names that differ only in case or spacing are told apart by typing them exactly.
        if let Some(index) = labels.iter().position(|label| label == text) {
            return Ok(Id(index as u16));
        }
        let spelt = labels.iter().any(|label| squashed(label) == squashed(text));
        let mut among = if spelt { Vec::new() } else { self.copies(text) };
        if among.is_empty() {
            among = candidates(&labels, text).into_iter().map(|index| Id(index as u16)).collect();
        }
        // A name that covers one group, and nobody else who is in play, means its leader.
        let mut leaders: Vec<Id> =
            among.iter().filter(|&&id| !self.state.is_out(id)).map(|&id| self.state.leader(id)).collect();
        leaders.dedup();
        let alike =
            among.windows(2).all(|pair| self.state.sheet(pair[0]).kind().0 == self.state.sheet(pair[1]).kind().0);
        match (&among[..], &leaders[..]) {
            ([only], _) => Ok(*only),
            (_, [leader]) if alike => Ok(*leader),
            ([], _) => {
                let guess = nearest(text, &labels).map(|name| format!("; did you mean {name}?")).unwrap_or_default();
                refuse!("nobody here is called {}{guess}", excerpt(text))
            }
            _ => {
                let names = among
                    .iter()
                    .take(4)
                    .map(|&id| self.state.label(id))
                    .chain((among.len() > 4).then(|| "others".into()));
                refuse!("{} could be {}", excerpt(text), listed(names, "or"))
            }
        }
    }

    /// Reads the name of one of the cast, leaving at least `spare` words for what follows.
    pub fn one(&mut self, spare: usize) -> Read<Id> {
        let name = self.name(&self.labels(), spare)?;
        Ok(self.find(&name)?)
    }

    /// Reads the name of a fighter. Naming any member of a group gives the group's leader.
    pub fn fighter(&mut self, spare: usize) -> Read<Id> {
        self.one(spare).map(|id| self.state.leader(id))
    }

    /// Reads a name that means one of the cast, all the copies of one sheet, or a whole side.
    pub fn several(&mut self, spare: usize) -> Read<Vec<Id>> {
        let state = self.state;
        let labels = self.labels();
        let plurals = state.ids().map(|id| plural(state.sheet(id).kind().0));
        let names: Vec<String> = labels.iter().cloned().chain(plurals).chain(state.sides.iter().cloned()).collect();
        let name = self.name(&names, spare)?;
        let spelt = |names: &[String]| names.iter().position(|one| squashed(one) == squashed(&name));
        let whole = |side: usize| state.ids().filter(|&id| state.part(id).side.index() == side).collect();
        let copies = self.copies(&name);
        match (spelt(&labels), spelt(&state.sides)) {
            (None, _) if !copies.is_empty() => Ok(copies),
            (None, Some(side)) => Ok(whole(side)),
            _ => self.find(&name).map(|id| vec![id]).or_else(|cause| {
                let started = candidates(&labels, &name).is_empty().then(|| choose(&state.sides, &name, String::new));
                started.and_then(Result::ok).map(whole).ok_or(cause.into())
            }),
        }
    }

    /// Reads a name as [`Words::one`] does if it can. Otherwise reads it as [`Words::several`] does, leaving out anyone
    /// who has been removed.
    pub fn one_or_all(&mut self, spare: usize) -> Read<Vec<Id>> {
        let before = *self;
        self.one(spare).map(|id| vec![id]).or_else(|_| {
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

    pub fn number(&mut self, what: &'static str, range: std::ops::RangeInclusive<i16>) -> Read<i16> {
        let (word, rest) = self.rest.split_first().ok_or(WordsError::Lack(what))?;
        self.rest = rest;
        let number = integer(word).ok_or_else(|| refusal!("{what} must be a number, not {}", excerpt(word)))?;
        Ok(crate::limits::within(what, number, range)?)
    }

    /// Takes the last word, if `read` makes something of it.
    pub fn last<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let (last, rest) = self.rest.split_last()?;
        let value = read(&folded(last))?;
        self.rest = rest;
        Some(value)
    }

    /// Takes all the words that are left.
    pub fn text(&mut self) -> String {
        std::mem::take(&mut self.rest).join(" ")
    }
}
