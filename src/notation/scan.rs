//! Splits a line into words and items, keeping quoted text together.

use crate::refusal::Result;
use crate::words::excerpt;

/// The most bytes in a line. This is longer than anything that a person types, yet short enough to search quickly.
pub const LINE_BYTES: usize = 20_000;

pub fn check_length(line: &str) -> Result<()> {
    require!(line.len() <= LINE_BYTES, "a line can have at most {LINE_BYTES} bytes");
    Ok(())
}

/// The character that closes a quotation opened by `mark`. Apostrophes are not quotation marks here, because names
/// contain them.
fn closer(mark: char) -> Option<char> {
    match mark {
        '"' => Some('"'),
        '“' => Some('”'),
        _ => None,
    }
}

/// If `text` starts with a quotation or a bracket, returns its length in bytes. If it is never closed, it runs to the
/// end of the text.
pub fn enclosure(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if let Some(end) = closer(first) {
        let close = text[first.len_utf8()..].find(end);
        return Some(close.map_or(text.len(), |close| first.len_utf8() + close + end.len_utf8()));
    }
    if !matches!(first, '(' | '[') {
        return None;
    }
    let mut depth = 0;
    for (at, mark) in text.char_indices() {
        match mark {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return Some(at + 1);
        }
    }
    Some(text.len())
}

/// If `text` starts with a bracket, returns what is inside the bracket and what follows it.
pub fn bracket(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(['(', '[']) {
        return None;
    }
    let (whole, rest) = text.split_at(enclosure(text)?);
    Some((whole[1..].strip_suffix([')', ']']).unwrap_or(&whole[1..]).trim(), rest))
}

/// The byte offsets at which any of `marks` occurs outside quotes and brackets. The marks must be ASCII.
pub fn separators<'a>(text: &'a str, marks: &'a [char]) -> impl Iterator<Item = usize> + 'a {
    let mut open_until = 0;
    text.char_indices().filter_map(move |(at, mark)| {
        if at < open_until {
            return None;
        }
        open_until = enclosure(&text[at..]).map_or(0, |length| at + length);
        marks.contains(&mark).then_some(at)
    })
}

/// Splits `text` at its first colon outside quotes and brackets, and trims both parts.
pub fn at_colon(text: &str) -> Option<(&str, &str)> {
    separators(text, &[':']).next().map(|at| (text[..at].trim(), text[at + 1..].trim()))
}

/// Splits `text` into *pieces* at the commas and semicolons outside quotes and brackets. Empty pieces are left out.
pub fn pieces(text: &str) -> Vec<&str> {
    let mut start = 0;
    let mut pieces = Vec::new();
    for end in separators(text, &[',', ';']).chain([text.len()]) {
        let piece = text[start..end].trim();
        if !piece.is_empty() {
            pieces.push(piece);
        }
        start = end + 1;
    }
    pieces
}

/// The words of a line. A quotation is one word, without its marks.
pub fn words(line: &str) -> Result<Vec<&str>> {
    let mut rest = line.trim();
    let mut words = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (word, after) = match closer(first) {
            Some(end) => rest[first.len_utf8()..]
                .split_once(end)
                .ok_or_else(|| refusal!("{} lacks its closing quote", excerpt(rest)))?,
            None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        words.push(word);
        rest = after.trim_start();
    }
    Ok(words)
}

/// Tidies a name into the form that is stored: single spaces, and no quotes around it.
pub fn tidy(name: &str) -> String {
    let name = name.trim();
    let quoted = name.chars().next().and_then(|first| name[first.len_utf8()..].strip_suffix(closer(first)?));
    quoted.unwrap_or(name).split_whitespace().collect::<Vec<_>>().join(" ")
}
