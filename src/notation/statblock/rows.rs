//! Lines without their mark-up: bullets, bold, headings, ruled lines and tables.

use std::sync::LazyLock;

use regex::Regex;

use super::lexicon::{self, CASTS, MEASURES};
use super::numbers;

/// Longer lines are prose, and go to the notes unread.
pub const LINE_BYTES: usize = 20_000;

/// A code fence, a terminal's colour code, or one of the HTML tags that only style text.
static MARK_UP: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"^\s*```[a-z]*\s*$|\x1b\[[0-9;]*m|(?i-u:</?(?:b|i|u|p|br|em|strong|span|div|li|ul|h[1-6]) ?/?>)").ok()
});

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    pub number: usize,
    pub source: &'a str,
    /// With a tab between cells, and no other control character.
    pub text: String,
    /// The count of `#` before a Markdown heading.
    pub level: usize,
    pub bulleted: bool,
    /// Set as a heading is, as in `~Skills~`, or the head of a table.
    pub banner: bool,
    /// A table's row for one character, rewritten as `Name: item, item`.
    pub whole: bool,
}

pub fn read(text: &str) -> Vec<Row<'_>> {
    let lines = text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}']));
    let mut rows: Vec<Row> = lines.zip(1..).map(|(source, number)| clean(source, number)).collect();
    let mut heads: Vec<String> = Vec::new();
    let mut head_row = 0;
    for index in 0..rows.len() {
        let cells: Vec<String> = rows[index].text.split('\t').map(String::from).collect();
        if rows[index].text.is_empty() && !rows[index].source.trim().is_empty() {
            continue;
        }
        if let Some((text, whole)) = under(&heads, &cells) {
            (rows[index].text, rows[index].whole) = (text, whole);
            rows[head_row].banner = true;
        } else {
            let is_head = |cell: &String| cell.len() <= 60 && !numbers::is_rating(cell);
            heads = if cells.len() > 1 && cells.iter().all(is_head) { cells } else { Vec::new() };
            head_row = index;
        }
    }
    for row in &mut rows {
        row.text = row.text.trim().into();
    }
    rows
}

/// A row of a table whose columns are abilities, with each head put beside its cell; and whether it has a name.
fn under(heads: &[String], cells: &[String]) -> Option<(String, bool)> {
    let first = heads.first()?;
    if cells.len() > heads.len()
        || !cells.iter().any(|cell| numbers::is_rating(cell) || cell.contains(char::is_numeric))
    {
        return None;
    }
    let pairs = |from: usize| {
        let filled = heads.iter().zip(cells).skip(from).filter(|(_, cell)| cell.contains(char::is_alphanumeric));
        filled.map(|(head, cell)| format!("{head}: {cell}")).collect::<Vec<_>>().join(", ")
    };
    let lists_abilities = MEASURES.covers(heads.get(1)?);
    if numbers::is_rating(&cells[0]) {
        (!lexicon::is_heading(&heads.join(" "))).then(|| (pairs(0), false))
    } else {
        ((first.is_empty() || CASTS.covers(first)) && !lists_abilities && !cells[0].is_empty())
            .then(|| (format!("{}: {}", cells[0].replace(':', " "), pairs(1)), true))
    }
}

fn clean(source: &str, number: usize) -> Row<'_> {
    let plain = |mark: char| match mark {
        '*' | '`' | '\u{feff}' | '\u{ad}' | '\u{200b}' | '\u{2060}' => None,
        '\t' | '|' | '│' => Some('\t'),
        '−' | '–' | '‐' | '‑' => Some('-'),
        // Full-width forms of the ASCII digits and signs.
        '！'..='＠' => char::from_u32(u32::from(mark) - 0xfee0),
        _ if mark.is_whitespace() || mark.is_control() => Some(' '),
        _ => Some(mark),
    };
    let mut row = Row { number, source, ..Row::default() };
    let bare = MARK_UP.as_ref().map_or(source.into(), |mark_up| mark_up.replace_all(source, ""));
    let bare = html_escape::decode_html_entities(&bare);
    let line = bare.trim_start_matches(|mark: char| mark.is_whitespace() || matches!(mark, '>' | '\u{feff}'));
    let unhashed = line.trim_start_matches('#');
    row.level = line.len() - unhashed.len();
    let unbulleted = without_bullet(unhashed.trim_start());
    row.bulleted = unbulleted.is_some();
    let line = unbulleted.unwrap_or(unhashed).trim();
    let line = line.strip_prefix('|').map_or(line, |cells| cells.strip_suffix('|').unwrap_or(cells));
    let text: String = line.chars().filter_map(plain).collect();
    let cells: Vec<String> = text.split('\t').map(tidy_cell).collect();
    let text = cells.join("\t");
    let bare = text.trim_matches(['~', '=', '-', '#', '—', ' ']);
    row.banner = text.starts_with('~') && text.ends_with('~');
    row.text = match text.chars().next() {
        _ if text.chars().all(|mark| "-=_~:;,+.—─═# \t".contains(mark)) => String::new(),
        Some('~' | '=' | '-' | '—') if text.ends_with(['~', '=', '-', '—']) => bare.into(),
        _ if row.level > 0 => text.trim_end_matches(['#', ' ']).into(),
        _ => text.trim_end_matches([',', ';']).into(),
    };
    row
}

/// Single spaces, and no underscores for emphasis.
fn tidy_cell(cell: &str) -> String {
    let word = |word: &str| match word.contains(char::is_alphanumeric) {
        true => word.trim_matches('_').replace("__", "").replace("_:", ":"),
        false => word.into(),
    };
    cell.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}

fn without_bullet(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|mark: char| mark.is_ascii_digit());
    let numbered = (1..=2).contains(&(line.len() - unnumbered.len()));
    let marked = if numbered { unnumbered.strip_prefix(['.', ')']) } else { line.strip_prefix(['-', '*', '+', '–']) };
    marked.filter(|rest| rest.starts_with(char::is_whitespace)).or_else(|| line.strip_prefix(['•', '·', '◦', '▪', '‣']))
}
