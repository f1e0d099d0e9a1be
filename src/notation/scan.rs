//! Splits a line into words and items, keeping quoted text together.

use crate::refusal::Result;
use crate::words::excerpt;

/// The most bytes in a line. This is longer than anything that a person types, yet short enough to search quickly.
pub const LINE_BYTES: usize = 20_000;

pub fn check_length(line: &str) -> Result<()> {
    require!(line.len() <= LINE_BYTES, "a line can have at most {LINE_BYTES} bytes");
    Ok(())
}

/// The mark that closes a quotation opened by `mark`. An apostrophe never quotes: it belongs to names.
fn closer(mark: char) -> Option<char> {
    match mark {
        '"' => Some('"'),
        '“' => Some('”'),
        _ => None,
    }
}

/// The length of the quotation or the bracket that `text` starts with. One that is never closed runs to the end.
pub fn enclosure(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if let Some(end) = closer(first) {
        let close = text[first.len_utf8()..].find(end);
        return Some(close.map_or(text.len(), |close| first.len_utf8() + close + end.len_utf8()));
    }
    let mut depth = 0;
    let is_close = |mark| {
        depth += i32::from(matches!(mark, '(' | '[')) - i32::from(matches!(mark, ')' | ']'));
        depth == 0
    };
    matches!(first, '(' | '[').then(|| text.find(is_close).map_or(text.len(), |close| close + 1))
}

/// If `text` starts with a bracket, returns what is inside the bracket and what follows it.
pub fn bracket(text: &str) -> Option<(&str, &str)> {
    let (whole, rest) = text.split_at(enclosure(text).filter(|_| text.starts_with(['(', '[']))?);
    Some((whole[1..].strip_suffix([')', ']']).unwrap_or(&whole[1..]).trim(), rest))
}

/// The byte offsets of `marks`, which are ASCII, outside quotes and brackets.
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

/// The parts before and after the first colon.
pub fn at_colon(text: &str) -> Option<(&str, &str)> {
    separators(text, &[':']).next().map(|at| (text[..at].trim(), text[at + 1..].trim()))
}

/// The non-empty parts between commas and semicolons.
pub fn pieces(text: &str) -> Vec<&str> {
    let mut start = 0;
    let ends = separators(text, &[',', ';']).chain([text.len()]);
    let pieces = ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim());
    pieces.filter(|piece| !piece.is_empty()).collect()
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
