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
    let is_plural_in_s = name.ends_with('s') && singular(name) != name;
    if is_plural_in_s { format!("{name}'") } else { format!("{name}'s") }
}

pub fn singular(noun: &str) -> String {
    inflected(noun, 1)
}

/// The singular of `name`, if `name` is a plural: "Guards of the Gate" gives "Guard of the Gate".
pub fn singular_if_plural(name: &str) -> Option<String> {
    let (head, rest) =
        name.split_at([" of ", "-at-"].into_iter().find_map(|link| name.find(link)).unwrap_or(name.len()));
    let singular_head = singular(head);
    // Many names end like plurals and are not: Mantis, Magus, Cyclops and Chaos.
    let only_looks_plural = ["is", "us", "clops", "chaos"].into_iter().any(|ending| folded(head).ends_with(ending));
    if plural(&singular_head) == head && !only_looks_plural { Some(singular_head + rest) } else { None }
}

/// The form of `noun` that goes with `count`: singular for 1, and otherwise plural.
fn inflected(noun: &str, count: isize) -> String {
    static EXCEPTIONS: Once = Once::new();
    EXCEPTIONS.call_once(|| {
        // The `pluralizer` crate would treat these words like "man", and end their plurals in "men".
        if let Ok(rule) = regex::Regex::new("(?i)(shaman|talisman)$") {
            pluralizer::add_plural_rule(rule, "$1s".into());
        }
    });
    pluralizer::pluralize(noun, count, false)
}

/// Whether `typed` is a plural of `noun`, whatever its case and spacing.
pub fn is_plural_of(typed: &str, noun: &str) -> bool {
    let typed_singular = singular(typed);
    // The second test is for a noun that has two plurals, as "dwarf" has.
    squashed(&plural(noun)) == squashed(typed)
        || (typed_singular != typed && squashed(&typed_singular) == squashed(noun))
}

/// Returns a name [`folded`] and without its spaces. Names are matched in this form, so that `imp3` means Imp 3.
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

/// Writes a chance as a whole percentage. A chance that would round to 0% or 100%, but is not certain, is written as
/// `<1%` or `>99%`.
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
    /// How far each full-width character is above its ASCII counterpart in Unicode.
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    let to_ascii = |mark: char| match mark {
        '！'..='＠' => char::from_u32(u32::from(mark) - FULL_WIDTH_OFFSET).unwrap_or(mark),
        _ => mark,
    };
    text.chars().map(to_ascii).collect()
}

/// The number from two to twenty that a word spells.
pub fn spelt_number(word: &str) -> Option<i64> {
    const NUMBERS: &str = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
        sixteen seventeen eighteen nineteen twenty";
    NUMBERS.split(' ').zip(2..).find_map(|(spelling, number)| word.eq_ignore_ascii_case(spelling).then_some(number))
}

/// Returns text in the form in which it is compared: in lower case, with single spaces, and with ASCII digits, minus
/// signs and apostrophes. Text in this form is called *folded*.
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
    let typos = |candidate: &T| strsim::osa_distance(&typed, &unaccented(candidate.as_ref()));
    // About one letter in four may be mistyped.
    let most_typos = (typed.len() + 1) / 4;
    known.into_iter().filter(|candidate| typos(candidate) <= most_typos).min_by_key(typos)
}

/// Puts `text` in quotation marks for a message, cut short if it has more than 40 characters.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}

/// Reads a whole number as people type it: `3`, `+3` or `−3`.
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

/// Reads a whole number, but only if it was typed with a sign.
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
    fn the_possessive_of_a_plural_in_s_adds_only_an_apostrophe() {
        assert_eq!(["Meg", "Boss", "Imps", "Watchmen"].map(possessive), ["Meg's", "Boss's", "Imps'", "Watchmen's"]);
    }

    #[test]
    fn an_uncertain_chance_is_never_shown_as_0_or_100_percent() {
        assert_eq!([0.0, 0.001, 0.834, 0.999, 1.0].map(percent), ["0%", "<1%", "83%", ">99%", "100%"]);
    }
}
