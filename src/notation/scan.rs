//! Splitting a line into words and items, with quotes respected.

use crate::refusal::Result;
use crate::words::excerpt;

/// Longer than any line that a person types, and short enough to search at once.
const LINE_BYTES: usize = 20_000;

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

/// The byte offsets of `separator`, outside quotes and brackets.
fn separators(text: &str, separator: char) -> impl Iterator<Item = usize> {
    let (mut quote, mut depth) = (None, 0u32);
    text.char_indices().filter_map(move |(at, mark)| {
        match (quote, mark) {
            (Some(end), _) => quote = (mark != end).then_some(end),
            (None, '(') => depth += 1,
            (None, ')') => depth = depth.saturating_sub(1),
            (None, _) if mark == separator && depth == 0 => return Some(at),
            (None, _) => quote = closer(mark),
        }
        None
    })
}

/// The parts before and after the first colon.
pub fn at_colon(text: &str) -> Option<(&str, &str)> {
    separators(text, ':').next().map(|at| (text[..at].trim(), text[at + 1..].trim()))
}

/// The non-empty items between commas.
pub fn items(text: &str) -> Vec<&str> {
    let mut start = 0;
    let ends = separators(text, ',').chain([text.len()]);
    let items = ends.map(|end| text[std::mem::replace(&mut start, end + 1)..end].trim());
    items.filter(|item| !item.is_empty()).collect()
}

/// The words of a line. A quotation is one word, without its marks.
pub fn words(line: &str) -> Result<Vec<&str>> {
    let (mut rest, mut words) = (line.trim(), Vec::new());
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

/// A name as it is kept: single spaces, and no quotes around it.
pub fn tidy(name: &str) -> String {
    let name = name.trim();
    let quoted = name.chars().next().and_then(|first| name[first.len_utf8()..].strip_suffix(closer(first)?));
    quoted.unwrap_or(name).split_whitespace().collect::<Vec<_>>().join(" ")
}
