//! Small pieces of English that every layer needs.

/// `+2`, `0` or `−2`, with a true minus.
pub fn signed(number: impl Into<i64>) -> String {
    match number.into() {
        0 => "0".into(),
        n if n > 0 => format!("+{n}"),
        n => format!("−{}", n.unsigned_abs()),
    }
}

/// "1 boon", "2 boons".
pub fn counted(count: impl TryInto<i64>, noun: &str) -> String {
    match count.try_into().unwrap_or(i64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {}", plural(noun)),
    }
}

pub fn plural(noun: &str) -> String {
    const ENDINGS: [(&str, &str); 7] = [
        ("lf", "lves"),
        ("arf", "arves"),
        ("thief", "thieves"),
        ("Thief", "Thieves"),
        ("man", "men"),
        ("ry", "ries"),
        ("py", "pies"),
    ];
    let regular = noun.to_lowercase().ends_with("human") || noun.to_lowercase().ends_with("shaman");
    for (one, many) in ENDINGS {
        if let Some(stem) = noun.strip_suffix(one).filter(|_| !regular) {
            return format!("{stem}{many}");
        }
    }
    if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) {
        format!("{noun}es")
    } else if noun.ends_with(|last: char| last.is_ascii_alphabetic()) {
        format!("{noun}s")
    } else {
        noun.into()
    }
}

/// "a, b and c", with `last` in place of "and".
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
        p if p > 1e-7 && p < 0.5 => "<1%".into(),
        p if (99.5..100.0 - 1e-7).contains(&p) => ">99%".into(),
        p => format!("{:.0}%", p.max(0.0)),
    }
}

/// Text as it is compared: lower case, single spaces, plain minus signs and apostrophes.
pub fn folded(text: &str) -> String {
    let text = text.to_lowercase().replace(['−', '–'], "-").replace('’', "'");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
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
    // Too many digits is still a number, which a range check then refuses by name.
    Some(text.parse().unwrap_or(if text.starts_with('-') { -i64::MAX } else { i64::MAX }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plurals() {
        let plurals = ["Imp", "Wolf", "Watchman", "Human", "Harpy", "Witch", "巨魔"].map(plural);
        assert_eq!(plurals, ["Imps", "Wolves", "Watchmen", "Humans", "Harpies", "Witches", "巨魔"]);
    }

    #[test]
    fn a_doubt_is_never_rounded_away() {
        assert_eq!([0.0, 0.001, 0.834, 0.999, 1.0].map(percent), ["0%", "<1%", "83%", ">99%", "100%"]);
    }
}
