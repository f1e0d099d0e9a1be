//! Two grammars that are used to check the guesses of the main reader.
//!
//! The strict grammar accepts only *plain* items, which are names and ratings that can be read in just one way. The
//! loose grammar matches anything that looks at all like a rating.

use std::sync::LazyLock;

use regex::Regex;

use super::rows::Place;
use crate::notation::items::lexicon::{self, FACTS, LINKS, PROSE, TALLIES};
use crate::notation::items::{Manner, traits};
use crate::notation::scan;
use crate::rules::Rules;
use crate::sheet::Scale;

const LEVEL: &str = "Terrible|Poor|Mediocre|Fair|Good|Great|Superb|Legendary";
/// Levels from other Fudge ladders. A line with one of them may hold a rating that was not read.
const OTHER_LEVEL: &str = "Abysmal|Average|Excellent|Wonderful|Fantastic|Awesome|Epic|Superhuman";
const MASTERY: &str = "[0-9]{1,2} ?[WwMmωШш][0-9]?";
const POOL: &str = r"[0-9]{1,2}[Dd](?:\+[0-9])?";

/// A plain name has no more words than this.
const LONGEST_NAME: usize = 7;

/// Compiles a pattern for each scale that has ratings. The result is indexed by [`Scale`].
fn for_each_scale(pattern: impl Fn(Scale) -> String) -> Vec<Regex> {
    [Scale::Fudge, Scale::D20, Scale::Pool].into_iter().filter_map(|scale| Regex::new(&pattern(scale)).ok()).collect()
}

/// The strict grammar: for each scale, the pattern of one plain item.
static ITEMS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    for_each_scale(|scale| {
        let rating = match scale {
            // A bracket after a level holds its number or its cost. A slash is followed by a rating for other rules.
            Scale::Fudge => {
                format!(r"(?i:{LEVEL})(?:[+-][0-9])?(?: ?[(\[][+-]?[0-9]+[)\]]){{0,2}}(?:/[0-9][0-9Wd+]*)*|\+[0-9]")
            }
            Scale::D20 => format!(r"(?:(?:{LEVEL})/)?(?:{MASTERY}|[0-9]{{1,2}})(?:/{POOL})?|\+[0-9]{{1,2}}"),
            _ => POOL.into(),
        };
        let name = r#"(?<name>"[^"]+"|[\p{L}][\p{L}\p{M}'’&/ -]*?(?: ?\([\p{L}'’&/, -]+\))?)"#;
        // After the rating there may be an edge, and then either `(under Keyword)` or a bracket of feats.
        let after =
            r"(?: ?(?:\^|edge )[0-9]+)?(?: \(under [^()]+(?:\([^()]*\))?\)| \((?<feats>\p{Lu}[\p{L}'’, -]*)\))?";
        let leader = r"(?:[ :=.…—-]*[ :=.…—]|--+|\b)";
        format!(r"^{name}{leader}(?:(?<rating>{rating})|\((?:{rating})\)|(?<rank>\^ ?[0-9]+)){after}\.?$")
    })
});

/// The loose grammar: for each scale, a pattern that matches anything that might be a rating.
static LIKE_A_RATING: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    for_each_scale(|scale| {
        let levels = format!("{LEVEL}|{OTHER_LEVEL}");
        let on_this_scale = match scale {
            // A level in lower case is taken for an ordinary word, unless it ends a phrase.
            Scale::Fudge => {
                let word = format!(r"\b(?:{levels}|{})\b|\b(?i:{levels})\s*(?:[,;().]|$)", levels.to_uppercase());
                let number = r"(?:^|[^\w])[+-] ?[0-9]|\p{L}[+-][0-9]|\p{L}[ :=]+[0-9]\s*(?:[,;]|$)";
                format!("{word}|{number}")
            }
            Scale::D20 => r"(?:^|[^0-9.])(?:[5-9]|[1-9][0-9])(?:[^0-9]|$)|\+ ?[0-9]|(?:^|\s)-[0-9]".into(),
            _ => r"\b[0-9]+[Dd]".into(),
        };
        format!(r"{on_this_scale}|\b(?:{MASTERY})\b|: (?:{LEVEL})\b")
    })
});

pub fn has_something_like_a_rating(text: &str, scale: Scale) -> bool {
    // In `Age: 34`, the label shows that the number is not a rating.
    let is_fact = |piece: &str| {
        let (label, number) = piece.split_at(piece.find(|mark: char| mark.is_ascii_digit()).unwrap_or(0));
        FACTS.covers(label) && number.len() <= 12 && !number.contains(['W', 'M'])
    };
    let is_like = |piece: &&str| LIKE_A_RATING.get(scale as usize).is_some_and(|form| form.is_match(piece));
    scan::pieces(text).into_iter().filter(is_like).any(|piece| !is_fact(piece))
}

/// Whether `name` is clearly just a name, with no number, level, heading or part of a sentence mixed into it.
pub fn is_plain_name(name: &str, scale: Scale) -> bool {
    let before_bracket = name.split('(').next().unwrap_or(name);
    let name = name.trim_matches('"');
    let is_verbal = |word: &str| PROSE.has(word) && word.starts_with(char::is_lowercase);
    let is_level = |word: &str| scale == Scale::Fudge && LEVEL.split('|').any(|level| level.eq_ignore_ascii_case(word));
    let has_a_heading =
        before_bracket.split_once(' ').is_some_and(|(first, _)| first.ends_with('s') && Place::of(first).is_some());
    lexicon::words(before_bracket).count() <= LONGEST_NAME
        && !has_a_heading
        && !before_bracket.contains(':')
        && !before_bracket.contains(". ")
        && !name.contains(char::is_numeric)
        && !lexicon::words(name).any(|word| is_verbal(word) || is_level(word))
        && !(LINKS.ends(before_bracket) || TALLIES.ends(before_bracket) || FACTS.covers(before_bracket))
}

/// Whether `text` is a plain name with no rating.
fn is_bare_name(text: &str, scale: Scale) -> bool {
    is_plain_name(text, scale) && !has_something_like_a_rating(text, scale)
}

/// Whether a margin may have cut a line in the middle of an item, which then goes on in the next line.
/// `has_label` says that something such as `Flaws:` came before `text`.
pub fn may_be_cut(text: &str, has_label: bool, scale: Scale) -> bool {
    let pieces = scan::pieces(text);
    let Some((last, before)) = pieces.split_last() else { return false };
    let is_in_a_list = before.last().is_some_and(|before| has_something_like_a_rating(before, scale));
    let breaks_a_word = text.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic));
    let lacks_a_rating = text.ends_with(char::is_alphabetic) && ratings_in_plain_item(last, scale).is_none();
    breaks_a_word || (lacks_a_rating && (is_in_a_list || (has_label && before.is_empty())))
}

/// Counts the ratings in `text`, if all of it is plain items, traits and bare names. Returns `None` otherwise.
pub fn count_ratings(text: &str, rules: &Rules) -> Option<usize> {
    let scale = rules.scale();
    let mut count = 0;
    // `Great (+2): Halberd, Shouting` gives one level to several names.
    if let Some((_, names)) = scan::at_colon(text)
        .filter(|(level, _)| scale == Scale::Fudge && ratings_in_plain_item(&format!("Name {level}"), scale).is_some())
    {
        let names = scan::pieces(names);
        return names.iter().all(|name| is_bare_name(name, scale)).then_some(names.len());
    }
    for piece in scan::pieces(text) {
        if traits::split(piece.trim_end_matches('.'), rules, Manner::Pasted).is_some() {
            continue;
        }
        // `Warrior 5W (Spear +3, Ride +1)` has a list inside it.
        let nested =
            piece.strip_suffix(')').and_then(|piece| piece.split_once(" (")).filter(|(_, list)| list.contains(" +"));
        if let Some((keyword, list)) = nested.filter(|_| scale == Scale::D20) {
            count += ratings_in_plain_item(keyword, scale)?
                + scan::pieces(list)
                    .into_iter()
                    .map(|item| ratings_in_plain_item(item, scale))
                    .sum::<Option<usize>>()?;
        } else if !is_bare_name(piece, scale) {
            count += ratings_in_plain_item(piece, scale)?;
        }
    }
    Some(count)
}

/// Counts the ratings in a plain item: 1 for a name with its rating, and 0 for a name with only a rank. Returns `None`
/// if the item is not plain.
fn ratings_in_plain_item(text: &str, scale: Scale) -> Option<usize> {
    let parts = ITEMS.get(scale as usize)?.captures(text.trim())?;
    let has_plain_feats = parts.name("feats").is_none_or(|feats| !has_something_like_a_rating(feats.as_str(), scale));
    (is_plain_name(&parts["name"], scale) && has_plain_feats).then_some(usize::from(parts.name("rank").is_none()))
}
