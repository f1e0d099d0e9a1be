//! Offers hints and completions for a line that is being typed.

use super::names::Words;
use super::verbs::{self, VERBS, Verb};
use crate::encounter::State;
use crate::rules::exchange::Choice;
use crate::sheet::Scale;
use crate::words::{folded, unaccented};

const MOST_COMPLETIONS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The suggested word or name, as it is shown.
    pub word: String,
    /// The whole line, with its last word finished.
    pub line: String,
}

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The kind of entry that the line's first word begins, if any.
    pub form: Option<&'static Verb>,
    pub completions: Vec<Completion>,
}

/// Whether `letters` are the start of a verb, of a choice or of someone's name.
pub fn may_start_an_entry(letters: &str, state: &State) -> bool {
    let mut words = VERBS.iter().map(Verb::word).chain(Choice::ALL.map(Choice::word));
    words.any(|word| word.starts_with(&folded(letters))) || Words::new(state, &[]).means_someone(letters)
}

/// Suggests how to finish `line`. For the first word it offers entries and names; for a later word, names and the
/// abilities of anyone already named.
pub fn after(line: &str, state: &State) -> Hints {
    let (head, partial) = line.split_at(line.rfind(' ').map_or(0, |space| space + 1));
    let form = head.split_whitespace().next().and_then(verbs::find);
    let partial = folded(partial.trim_start_matches('"'));
    let is_first_word = head.trim().is_empty();
    if !partial.starts_with(char::is_alphabetic) || (!is_first_word && form.is_none_or(|verb| verb.word() == "note")) {
        return Hints { form, completions: Vec::new() };
    }
    let before = folded(head);
    let named = state.ids().filter(|&id| !is_first_word && before.contains(&folded(&state.sheet(id).name)));
    let abilities = named.flat_map(|id| state.sheet(id).abilities.iter().map(|ability| ability.name.clone()));
    let entries =
        VERBS.iter().filter(|verb| is_first_word && verb.suits(&state.rules)).map(|verb| verb.word().to_owned());
    // The typed letters may start any word of a name, or the whole name without its spaces.
    let completes_partial = |word: &String| {
        let is_match = |word: String| {
            word.split(' ').chain([word.replace(' ', "").as_str()]).any(|part| part.starts_with(&partial))
        };
        is_match(folded(word)) || is_match(unaccented(word))
    };
    let mut names: Vec<_> = state.ids().filter(|&id| completes_partial(&state.sheet(id).name)).collect();
    names.sort_by_key(|&id| !state.stands(id));
    let names = names.into_iter().map(|id| (state.label(id), if is_first_word { ":" } else { "" }));
    let finish = |(word, colon): (String, &str)| {
        let quote = if word.contains(' ') { "\"" } else { "" };
        Completion { line: format!("{head}{quote}{word}{quote}{colon} "), word }
    };
    let words = entries.chain(abilities).filter(completes_partial).map(|word| (word, ""));
    Hints { form, completions: words.chain(names).take(MOST_COMPLETIONS).map(finish).collect() }
}

/// An example of how to type abilities on `scale`, for the hint in an empty field.
pub fn example_abilities(scale: Scale) -> &'static str {
    match scale {
        Scale::Fudge => "Dodge Good, Haggle Fair",
        Scale::D20 => "Warrior 5W, Greatsword +7",
        Scale::Pool => "Climb 4d",
        Scale::Unrated => "Charm social",
    }
}

/// An example of how to type a follower on `scale`.
pub fn example_follower(scale: Scale) -> &'static str {
    match scale {
        Scale::Fudge => "Gus: Club Fair, Cook Good",
        Scale::D20 => "Gus: Club 14, Cook 17",
        Scale::Pool | Scale::Unrated => "Gus",
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Table;

    #[test]
    fn entries_names_and_abilities_are_completed() {
        let table = Table::new("chain", &["Asta: Sword 10W, Strong 17", "vs", "Bridge Troll: Maul 15W"]);
        let first =
            |line| super::after(line, table.state()).completions.first().map(|completion| completion.line.clone());
        assert_eq!(first("aug").as_deref(), Some("augment "));
        assert_eq!(first("as").as_deref(), Some("Asta: "));
        assert_eq!(first("augment Asta st").as_deref(), Some("augment Asta Strong "));
        assert_eq!(first("target Asta tro").as_deref(), Some("target Asta \"Bridge Troll\" "));
        assert_eq!([first("rais"), first("7 1"), first("note As")], [None, None, None]);
    }
}
