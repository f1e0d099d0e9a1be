//! The names that the players must not learn, and how text that contains one is made safe for them.
//!
//! To *cover* a text is to replace each secret name in it with that character's false name, or alias. A text that
//! mentions a secret name with no alias cannot be covered, and is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::campaign::{Campaign, Role};
use crate::sheet::Sheet;
use crate::words::{capitalised, plural, unaccented};

/// These words, and any of fewer than three letters, give nothing away when they are only part of a name.
const SMALL_WORDS: &str =
    "and for the old young big little great black white grey red green blue dark wild giant first last";

/// A secret word with at least this many letters is also found at the start of a longer word, as in "Dragonfire".
const LEAST_STEM: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SecretNames {
    /// The words of each secret name, and the false name that may stand for it.
    secret: BTreeMap<Vec<Word>, Option<String>>,
    /// The words of each name that the players know.
    known: BTreeSet<Vec<String>>,
}

/// A word as it is compared, in plain lower-case letters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Word {
    plain: String,
    plurals: Vec<String>,
    /// Whether the word's script has no capitals. Such a script may well have no spaces between words either.
    is_caseless: bool,
}

impl Word {
    fn new(word: &str) -> Self {
        let plain = unaccented(word);
        Self {
            // A GM may give an invented name a regular ending where English would not.
            plurals: vec![plural(&plain), format!("{plain}s"), format!("{plain}es")],
            is_caseless: word.to_lowercase() == word.to_uppercase(),
            plain,
        }
    }

    /// Whether `other` is this word or one of its plurals.
    fn matches(&self, other: &str) -> bool {
        self.plain == other || self.plurals.iter().any(|plural| plural == other)
    }

    /// Whether `other` is a longer word that has this one in it, as "dragonfire" has "dragon".
    fn is_inside(&self, other: &str) -> bool {
        if self.is_caseless {
            other.contains(&self.plain)
        } else {
            self.plain.len() >= LEAST_STEM && other.starts_with(&self.plain)
        }
    }

    fn is_small(&self) -> bool {
        (self.plain.len() < 3 && !self.is_caseless) || SMALL_WORDS.split(' ').any(|small| small == self.plain)
    }
}

fn words(text: &str) -> Vec<regex::Match<'_>> {
    static WORD: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"[\p{L}\p{M}]+").ok());
    WORD.iter().flat_map(|word| word.find_iter(text)).collect()
}

/// A name without the name of its owner: both "Vex's hound" and "hound of Vex" give "hound".
fn own_part(name: &str) -> &str {
    let owned =
        ["'s ", "’s ", "' ", "’ "].into_iter().fold(name, |name, mark| name.rsplit(mark).next().unwrap_or(name));
    owned.split(" of ").next().unwrap_or(owned)
}

impl SecretNames {
    /// The secret names of a campaign's characters. A hero's false name may stand for their true one. A foe's may not,
    /// since the players may have met that foe under both names without knowing it.
    pub fn of_campaign(campaign: &Campaign) -> Self {
        let mut names = Self::default();
        for character in &campaign.characters {
            let sheet = character.sheet();
            if character.role == Role::Hero {
                names.note_seen(sheet);
            } else if !sheet.alias.is_empty() || character.history().first_sheet.hidden {
                names.keep_secret(sheet.base_name(), None);
            }
        }
        names
    }

    /// Notes someone whom the players see, under their false name if they have one.
    pub fn note_seen(&mut self, sheet: &Sheet) {
        let plain = |name: &str| words(name).iter().map(|word| unaccented(word.as_str())).collect();
        if sheet.alias.is_empty() {
            self.known.insert(plain(own_part(sheet.base_name())));
        } else {
            self.known.insert(plain(&sheet.alias));
            self.keep_secret(sheet.base_name(), Some(&sheet.alias));
        }
    }

    /// Keeps a name secret. If no false name stands for it, any text that contains the name is left out.
    pub fn keep_secret(&mut self, name: &str, alias: Option<&str>) {
        let words: Vec<Word> = words(name).iter().map(|word| Word::new(word.as_str())).collect();
        if !words.is_empty() {
            let old = self.secret.entry(words).or_default();
            *old = alias.map(String::from).or(old.take());
        }
    }

    /// The name by which the players know someone whom they see.
    pub fn name_of(&self, sheet: &Sheet) -> String {
        if sheet.alias.is_empty() { self.cover_name(&sheet.name) } else { sheet.numbered(&sheet.alias) }
    }

    /// Takes in the secret names of other encounters. Their false names are not copied, since using one here would
    /// reveal whose it is.
    pub fn add_secrets_of(&mut self, others: &Self) {
        for name in others.secret.keys() {
            self.secret.entry(name.clone()).or_default();
        }
        self.known.extend(others.known.iter().cloned());
    }

    /// A safe name for a fighter, a follower or a thing. If the name mentions an owner who must stay secret, the owner
    /// is left out.
    pub fn cover_name(&self, name: &str) -> String {
        let last_word = own_part(name).rsplit(' ').find(|word| word.contains(char::is_alphabetic)).unwrap_or_default();
        let unowned = || self.cover(own_part(name)).or_else(|| self.cover(last_word)).map(|own| capitalised(&own));
        self.cover(name).or_else(unowned).unwrap_or_else(|| "Something".into())
    }

    /// Returns `text` with a false name in the place of each secret one, or `None` if the text has a secret name that
    /// no false name stands for.
    pub fn cover(&self, text: &str) -> Option<String> {
        let found = words(text);
        let plain: Vec<String> = found.iter().map(|word| unaccented(word.as_str())).collect();
        let mut covered = String::new();
        // `copied` counts the bytes of `text` that have been dealt with, and `place` is the index of the next word.
        let mut copied = 0;
        let mut place = 0;
        while place < found.len() {
            let mentions = self
                .secret
                .iter()
                .filter_map(|(name, alias)| Some((self.mention(name, &plain[place..])?, name, alias)));
            // The longest mention wins. Between two of one length, a name with no alias wins, which is the safer.
            let Some((length, name, alias)) = mentions.max_by_key(|&(length, _, alias)| (length, alias.is_none()))
            else {
                // No name starts here, but a secret word may still be hidden inside this word.
                let hides_here = |name: &Vec<Word>| {
                    name.iter().any(|word| word.is_inside(&plain[place]) && self.gives_away(word, name))
                };
                let is_known_word = || self.known.iter().flatten().any(|known| *known == plain[place]);
                if self.secret.keys().any(hides_here) && !is_known_word() {
                    return None;
                }
                place += 1;
                continue;
            };
            let alias = alias.as_ref()?;
            let last = place + length - 1;
            let is_plural = name.iter().all(|word| word.plain != plain[last]);
            covered += &text[copied..found[place].start()];
            covered += &if is_plural { plural(alias) } else { alias.clone() };
            copied = found[last].end();
            place = last + 1;
        }
        Some(covered + &text[copied..])
    }

    /// If `text` starts with all of `name`, or with enough of it to give it away, returns how many words that takes.
    fn mention(&self, name: &[Word], text: &[String]) -> Option<usize> {
        let spells = |text: &[String]| {
            text.len() == name.len() && name.iter().zip(text).all(|(word, other)| word.matches(other))
        };
        let starts_with_whole_name = text.get(..name.len()).is_some_and(spells);
        if starts_with_whole_name && name.len() > 1 && !self.known.iter().any(|known| spells(known)) {
            return Some(name.len());
        }
        let mut run: Vec<&Word> =
            text.iter().take(name.len()).map_while(|other| name.iter().find(|word| word.matches(other))).collect();
        // Part of a longer name is a mention only without small words at its ends.
        while name.len() > 1 && run.last().is_some_and(|last| last.is_small()) {
            run.pop();
        }
        let starts_well = run.first().is_some_and(|first| !first.is_small() || name.len() == 1);
        (starts_well && run.iter().any(|word| self.gives_away(word, name))).then_some(run.len())
    }

    /// Whether a word of a secret name gives the name away. "Goblin" in "Goblin chief" does not, if the players can see
    /// a goblin. A name of one word does, unless it is the last word of a name that they know: Vex is still a secret
    /// beside a "Vex cultist".
    fn gives_away(&self, word: &Word, name: &[Word]) -> bool {
        match name {
            [only] => !self.known.iter().filter_map(|known| known.last()).any(|known| only.matches(known)),
            _ => !word.is_small() && !self.known.iter().flatten().any(|known| word.matches(known)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_name_becomes_the_false_one_or_takes_its_text_with_it() {
        let mut names = SecretNames::default();
        for (name, alias) in
            [("Baron Vex", "Hooded figure"), ("Cultist 2", "Stranger"), ("Goblin 1", ""), ("Vex's hound", "")]
        {
            names.note_seen(&Sheet { name: name.into(), alias: alias.into(), ..Sheet::default() });
        }
        ["Red Dragon", "Goblin", "Goblin chief", "Éowyn the Bold", "Bo", "巨魔"]
            .into_iter()
            .for_each(|name| names.keep_secret(name, None));
        for (text, covered) in [
            ("Vex the Unkillable", Some("Hooded figure the Unkillable")),
            ("The fall of BARON  VEX!", Some("The fall of Hooded figure!")),
            ("Three cultists, and Vex’s hound", Some("Three Strangers, and Hooded figure’s hound")),
            ("The goblins at the border", Some("The goblins at the border")),
            ("The goblin chief", None),
            ("The Red Mill", Some("The Red Mill")),
            ("Here be dragons", None),
            ("Dragonfire", None),
            ("eowyn's stand", None),
            ("Bo returns", None),
            ("巨魔之战", None),
        ] {
            assert_eq!(names.cover(text).as_deref(), covered, "{text}");
        }
        assert_eq!(
            ["Red Dragon's follower", "Priest of Bo"].map(|name| names.cover_name(name)),
            ["Follower", "Priest"]
        );
    }
}
