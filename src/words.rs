//! Small pieces of English that every layer needs.

use std::sync::Once;

/// Writes a number with its sign, as `+2`, `0` or `−2`, with a true minus.
pub fn signed(number: impl Into<i64>) -> String {
    match number.into() {
        0 => "0".into(),
        n if n > 0 => format!("+{n}"),
        n => format!("−{}", n.unsigned_abs()),
    }
}

/// Writes a number with its sign and one decimal place, as "+1.5", "−0.4" or "0.0".
pub fn signed_tenths(number: f64) -> String {
    if number.abs() < 0.05 { "0.0".into() } else { format!("{number:+.1}").replace('-', "−") }
}

/// Writes a count with its noun, as "1 boon" or "2 boons".
pub fn counted(count: impl TryInto<i64>, noun: &str) -> String {
    match count.try_into().unwrap_or(i64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {}", plural(noun)),
    }
}

/// The plural of a noun. A noun that is plural already is left alone.
pub fn plural(noun: &str) -> String {
    inflected(noun, 2)
}

/// The possessive of a name, such as "Meg's", "Boss's" or "Imps'".
pub fn possessive(name: &str) -> String {
    format!("{name}'{}", if name.ends_with('s') && singular(name) != name { "" } else { "s" })
}

pub fn singular(noun: &str) -> String {
    inflected(noun, 1)
}

/// The singular of `name`, if `name` is a plural: "Guards of the Gate" gives "Guard of the Gate".
pub fn one_of(name: &str) -> Option<String> {
    let (head, rest) =
        name.split_at([" of ", "-at-"].into_iter().find_map(|link| name.find(link)).unwrap_or(name.len()));
    let one = singular(head);
    // Many names end like plurals and are not: Mantis, Magus, Cyclops and Chaos.
    let only_looks_it = ["is", "us", "clops", "chaos"].into_iter().any(|ending| folded(head).ends_with(ending));
    (plural(&one) == head && !only_looks_it).then(|| one + rest)
}

fn inflected(noun: &str, count: isize) -> String {
    static EXCEPTIONS: Once = Once::new();
    EXCEPTIONS.call_once(|| {
        // The `pluralizer` crate would treat these words like "man", and end their plurals in "men".
        let rules = regex::Regex::new("(?i)(shaman|talisman)$").into_iter();
        rules.for_each(|rule| pluralizer::add_plural_rule(rule, "$1s".into()));
    });
    pluralizer::pluralize(noun, count, false)
}

/// Whether `typed` is a plural of `noun`, whatever its case and spacing.
pub fn is_plural_of(typed: &str, noun: &str) -> bool {
    let one = singular(typed);
    // The second test is for a noun that has two plurals, as "dwarf" has.
    squashed(&plural(noun)) == squashed(typed) || (one != typed && squashed(&one) == squashed(noun))
}

/// A name folded and without its spaces, for matching, so that `imp3` means Imp 3.
pub fn squashed(name: &str) -> String {
    folded(name).replace(' ', "")
}

/// Joins items as in "a, b and c", with `last` in place of "and".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).into(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

/// A name as it reads inside a sentence: "the watch" for "The watch".
pub fn mid_sentence(name: &str) -> String {
    name.strip_prefix("The ").map_or_else(|| name.into(), |rest| format!("the {rest}"))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// A chance as a whole percentage that never rounds a doubt into a certainty.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        p if p > 1e-7 && p <= 0.5 => "<1%".into(),
        p if (99.5..100.0 - 1e-7).contains(&p) => ">99%".into(),
        p => format!("{:.0}%", p.max(0.0)),
    }
}

/// A chance as a percentage, marked as in `≈71%` if it is still a rough estimate.
pub fn percent_about(chance: f64, is_rough: bool) -> String {
    let figure = percent(chance);
    if is_rough && !figure.starts_with(['<', '>']) { format!("≈{figure}") } else { figure }
}

/// Text with plain digits and signs in place of the full-width ones that East Asian keyboards type.
pub fn half_width(text: &str) -> String {
    let plain =
        |mark: char| char::from_u32(u32::from(mark).wrapping_sub(0xfee0)).filter(|_| ('！'..='＠').contains(&mark));
    text.chars().map(|mark| plain(mark).unwrap_or(mark)).collect()
}

/// The number from two to twenty that a word spells.
pub fn spelt_number(word: &str) -> Option<i64> {
    const NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    NUMBERS.split(' ').zip(2..).find_map(|(spelling, number)| word.eq_ignore_ascii_case(spelling).then_some(number))
}

/// Text as it is compared: lower case, single spaces, plain digits, minus signs and apostrophes.
pub fn folded(text: &str) -> String {
    let text = half_width(text).to_lowercase().replace(['−', '–'], "-").replace('’', "'");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Folded text in plain letters, so that `eowyn` can mean Éowyn.
pub fn unaccented(text: &str) -> String {
    folded(&deunicode::deunicode(text))
}

/// The entry of `known` that `typed` is most likely a misspelling of, if any is close enough.
pub fn nearest<T: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = T>) -> Option<T> {
    let typed = unaccented(typed);
    let slips = |one: &T| strsim::osa_distance(&typed, &unaccented(one.as_ref()));
    known.into_iter().filter(|one| slips(one) <= (typed.len() + 1) / 4).min_by_key(slips)
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// A whole number as people type it: `3`, `+3`, `−3`.
pub fn integer(text: &str) -> Option<i64> {
    let text = folded(text);
    let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // A number with too many digits still counts as a number, so that a range check can refuse it and say what it was
    // for.
    Some(text.parse().unwrap_or(if text.starts_with('-') { -i64::MAX } else { i64::MAX }))
}

/// A whole number that was typed with its sign.
pub fn signed_integer(text: &str) -> Option<i64> {
    integer(text).filter(|_| folded(text).starts_with(['+', '-']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals() {
        let plurals = ["Imp", "Wolf", "Watchman", "Human", "Harpy", "Witch", "巨魔"].map(plural);
        assert_eq!(plurals, ["Imps", "Wolves", "Watchmen", "Humans", "Harpies", "Witches", "巨魔"]);
        assert_eq!(
            ["Enemy", "bandits", "Orc Shaman", "Boss"].map(plural),
            ["Enemies", "bandits", "Orc Shamans", "Bosses"]
        );
        assert!(is_plural_of("dwarfs", "Dwarf") && is_plural_of("dwarves", "Dwarf"));
        assert!(!is_plural_of("dwarf", "Dwarf") && !is_plural_of("banditses", "bandits"));
    }

    #[test]
    fn a_plural_owns_with_an_apostrophe_alone() {
        assert_eq!(["Meg", "Boss", "Imps", "Watchmen"].map(possessive), ["Meg's", "Boss's", "Imps'", "Watchmen's"]);
    }

    #[test]
    fn a_doubt_is_never_rounded_away() {
        assert_eq!([0.0, 0.001, 0.834, 0.999, 1.0].map(percent), ["0%", "<1%", "83%", ">99%", "100%"]);
    }
}
