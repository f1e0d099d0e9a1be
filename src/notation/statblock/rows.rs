//! Turns lines into rows, by stripping their mark-up and giving each heading a row of its own.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::notation::items::lexicon::{self, CASTS, DESCRIPTIONS, FLAWS, FOLLOWERS, NOTES, RATED, THINGS};
use crate::notation::items::values;
use crate::notation::scan;
use crate::sheet::{SectionKind, Wounds};
use crate::words::{folded, half_width};

/// A line with more words than this is taken for prose, even if it is a whole sheet that has lost its line breaks.
const LINE_WORDS: usize = 1_500;
/// A line shorter than this was ended by its writer, not wrapped at a margin.
const WRAPPED_LINE: usize = 36;

/// The part of the sheet that the rows under a heading go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Section(SectionKind),
    Followers,
    Description,
    Notes,
}

impl Place {
    pub const RATED: Self = Self::Section(SectionKind::Rated);

    /// Returns where the rows under a known heading go, such as `Skills`, `Storm Magic` or `Gifts and Faults`.
    pub fn of(heading: &str) -> Option<Self> {
        let places = [
            (THINGS, Self::Section(SectionKind::Things)),
            (FLAWS, Self::Section(SectionKind::Flaws)),
            (FOLLOWERS, Self::Followers),
            (DESCRIPTIONS, Self::Description),
            (NOTES, Self::Notes),
            (RATED, Self::RATED),
        ];
        let is_plain = lexicon::words(heading).count() <= 4
            && !heading.contains(|mark: char| mark.is_ascii_digit() || ":,;\t".contains(mark));
        let (_, by_last_word) = places.into_iter().find(|(words, _)| is_plain && words.ends(heading))?;
        // `Skills and Gear` must keep its ratings, and `Virtues and Flaws` must keep its flaws from being used as
        // abilities.
        let is_pair = heading.contains(" and ") || heading.contains('&');
        Some(match by_last_word {
            _ if is_pair && FLAWS.is_in(heading) && !THINGS.is_in(heading) => Self::Section(SectionKind::Flaws),
            _ if is_pair && RATED.is_in(heading) => Self::RATED,
            place => place,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowKind {
    /// Text that has not been recognised as any other kind yet.
    #[default]
    Text,
    Blank,
    /// Text that is stated to be a name, as in `Name: Hild`.
    Name,
    Heading(Place),
    /// A run-in heading, such as the `Skills:` in `Skills: Ride 17`. It applies only to the rest of its own line.
    RunIn(Place),
    Note,
    /// The wounds that an export has ticked.
    Wounds(Wounds),
}

/// What the GM has said that a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ability,
    Flaw,
    Gear,
    Note,
    /// The line is a name, and a new sheet starts there.
    Name,
    /// The line was read correctly.
    Right,
}

/// The GM's verdicts, keyed by line number.
pub type Verdicts = BTreeMap<usize, Verdict>;

/// A line of the source, or a part of a line, without its mark-up.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The number of the source line, from 1. Several rows may come from one line.
    pub number: usize,
    /// The row's text. In a table, tabs separate the cells.
    pub text: String,
    pub kind: RowKind,
    /// The count of `#` before a Markdown heading.
    pub level: usize,
    /// Whether the line is bulleted or indented.
    pub is_listed: bool,
    /// What the GM has said the row's line is. A row of an export starts as `Right`, since its fields say what it is.
    pub verdict: Option<Verdict>,
}

impl Row {
    pub fn new(number: usize, kind: RowKind, text: impl Into<String>) -> Self {
        Self { number, kind, text: text.into(), ..Self::default() }
    }

    /// The title and the kind of the section that the GM has chosen for this row's items, if any.
    pub fn chosen_section(&self) -> Option<(&'static str, SectionKind)> {
        match self.verdict? {
            Verdict::Ability => Some(("", SectionKind::Rated)),
            Verdict::Flaw => Some(("Flaws", SectionKind::Flaws)),
            Verdict::Gear => Some(("Gear", SectionKind::Things)),
            Verdict::Note | Verdict::Name | Verdict::Right => None,
        }
    }
}

/// Changes the rows of each line to match the GM's verdict on that line.
pub fn apply_verdicts(verdicts: &Verdicts, rows: &mut [Row], lines: &[&str]) {
    for rows in rows.chunk_by_mut(|row, next| row.number == next.number) {
        let Some(&verdict) = verdicts.get(&rows[0].number) else { continue };
        let has_text = rows.iter().any(|row| row.kind == RowKind::Text);
        for (place, row) in rows.iter_mut().enumerate() {
            row.verdict = Some(verdict);
            row.kind = match (verdict, row.kind) {
                (Verdict::Right, kind) => kind,
                (Verdict::Name, _) if place == 0 => RowKind::Name,
                (Verdict::Name, kind) => kind,
                // A note keeps the whole of its line, as it was written, in the line's first row.
                (Verdict::Note, _) if place == 0 => RowKind::Note,
                (Verdict::Note, _) => RowKind::Blank,
                // The other verdicts choose a section for the line's items, so any heading on the line is dropped.
                (_, RowKind::Text | RowKind::Name) => RowKind::Text,
                (_, RowKind::Note) if has_text => RowKind::Note,
                _ if has_text => RowKind::Blank,
                _ => RowKind::Text,
            };
        }
        if verdict == Verdict::Note
            && let Some(line) = lines.get(rows[0].number.wrapping_sub(1))
        {
            rows[0].text = clean(line, 0).text.replace('\t', " ");
        }
    }
}

/// Patterns that remove meaningless mark-up, and rewrite some ways of writing in a plainer form.
static REWRITES: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let rewrites = [
        // Code fences, terminal colours and simple HTML tags are removed.
        (r"^\s*```[a-z]*\s*$|\x1b\[[0-9;]*m|(?i-u:</?(?:b|i|u|p|br|em|strong|span|div|li|ul|h[1-6]) ?/?>)", ""),
        // A forum's BBCode tags are removed, and its bullets become dashes.
        (r"(?i)\[/?(?:b|i|u|list|code|quote|center|size|color)(?:=[^\[\]]*)?\]", ""),
        (r"^\s*\[\*\]", "- "),
        // Markdown links and wiki links keep only their text.
        (r"\[([^\[\]]+)\]\([^()\s]*[/#.][^()\s]*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]", "$1$2"),
        // Three or more spaces separate the cells of a table.
        (r"([^\s|*•.-]) {3,}([^\s|(])", "$1\t$2"),
        // The comma in `1,000` must not split a list.
        (r"([0-9]),([0-9]{3})\b", "$1$2"),
        // The inch mark in `6"` must not open a quotation.
        (r#"([0-9])""#, "$1″"),
        // `Strength: Scale 2, Good` becomes `Strength: Good (Scale 2)`.
        (r"(?i):\s*(scale\s*[+-]?[0-9]+),?\s+(\p{L}[^,;(]*)", ": $2 ($1)"),
    ];
    rewrites.into_iter().filter_map(|(from, to)| Some((Regex::new(from).ok()?, to))).collect()
});

/// Makes a row from the source line with this number, by stripping the line's mark-up.
pub fn clean(source: &str, number: usize) -> Row {
    let plain = |mark: char| match mark {
        '*' | '`' | '\u{feff}' | '\u{ad}' | '\u{200b}' | '\u{2060}' => None,
        '\t' | '|' | '│' => Some('\t'),
        '•' | '、' => Some(';'),
        '−' | '–' | '‐' | '‑' => Some('-'),
        _ if mark.is_whitespace() || mark.is_control() => Some(' '),
        _ => Some(mark),
    };
    // In a line that starts with a quote, a quote after a digit probably closes it, so it is not made an inch mark.
    let is_quoted = source.trim_start().starts_with('"');
    let rewrites = REWRITES.iter().filter(|(_, to)| !(is_quoted && to.ends_with('″')));
    let bare = rewrites.fold(half_width(source), |line, (from, to)| from.replace_all(&line, *to).into());
    let bare = html_escape::decode_html_entities(&bare);
    let line = bare.trim_start_matches(|mark: char| mark.is_whitespace() || matches!(mark, '>' | '\u{feff}'));
    let unhashed = line.trim_start_matches('#');
    let unbulleted = without_bullet(unhashed.trim_start());
    let cells = unbulleted.unwrap_or(unhashed).trim();
    let cells = cells.strip_prefix('|').map_or(cells, |cells| cells.strip_suffix('|').unwrap_or(cells));
    let text =
        cells.chars().filter_map(plain).collect::<String>().split('\t').map(tidy_cell).collect::<Vec<_>>().join("\t");
    // A title may be drawn between rules, as in `=== Skills ===`.
    let is_ruled = text.starts_with(['~', '=', '-', '—']) && text.ends_with(['~', '=', '-', '—']);
    let text =
        if is_ruled { text.trim_matches(['~', '=', '-', '—', ' ']) } else { text.trim_end_matches(['#', ' ']) };
    let kind =
        if text.chars().all(|mark| "-=_~:;,+.—─═# \t".contains(mark)) { RowKind::Blank } else { RowKind::Text };
    let is_listed = unbulleted.is_some() || source.starts_with([' ', '\t']);
    Row { level: line.len() - unhashed.len(), is_listed, ..Row::new(number, kind, text) }
}

/// Tidies a cell so that it has single spaces, and no underscores for emphasis.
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

/// Mends lists that a page's margin has broken, by moving an item that was cut in two down to the next row.
pub fn unwrap_lists(rows: &mut [Row]) {
    let is_rated =
        |piece: &str| piece.rsplit([' ', '(']).next().is_some_and(|last| values::is_value(last.trim_end_matches(')')));
    for index in 1..rows.len() {
        let above = &rows[index - 1];
        let row = &rows[index];
        let Some((list, last_item)) = above.text.rsplit_once(", ").filter(|_| above.text.len() >= WRAPPED_LINE) else {
            continue;
        };
        let is_cut = is_rated(list) && last_item.ends_with(char::is_alphabetic) && !is_rated(last_item);
        let continues_cut_item = row.text.split(',').next().is_some_and(|rest| is_rated(rest) && !rest.contains(':'));
        if is_cut && continues_cut_item && !row.is_listed && row.level == 0 {
            let mended = [format!("{list},"), format!("{last_item} {}", row.text)];
            [rows[index - 1].text, rows[index].text] = mended;
        }
    }
}

fn is_name_label(label: &str) -> bool {
    matches!(folded(label).as_str(), "name" | "character" | "character name" | "hero" | "hero name" | "pc" | "npc")
}

/// Whether `text` is a title over several characters, such as `Villains of the Marsh` or `Station NPCs`.
pub fn heads_a_cast(text: &str) -> bool {
    let is_many = |word: Option<&str>| word.is_some_and(|word| CASTS.has(word) && word.ends_with(['s', 'S']));
    let is_whole = CASTS.covers(text) && text.ends_with(['s', 't', 'y']);
    is_many(lexicon::words(text).next()) || (is_many(lexicon::words(text).last()) && !text.contains(" of ")) || is_whole
}

/// Recognises names and known headings, and splits each into a row apart from the rest of its line.
pub fn split_at_headings(row: Row) -> Vec<Row> {
    if row.kind != RowKind::Text {
        return vec![row];
    }
    if row.text.len() > scan::LINE_BYTES || lexicon::words(&row.text).nth(LINE_WORDS).is_some() {
        return vec![Row { kind: RowKind::Note, ..row }];
    }
    let text = joined(&row.text);
    // A text that has lost its line breaks has headings in the middle of a line.
    let start_of_heading = |colon: usize| {
        let start = text[..colon].rfind(' ')? + 1;
        let word = &text[start..colon];
        let before = text[..start].trim_end();
        let is_heading = (word.ends_with('s') || THINGS.has(word))
            && word.starts_with(char::is_uppercase)
            && Place::of(word).is_some();
        let label = before.rsplit([',', ';', '.']).next().unwrap_or(before);
        (is_heading && (before.contains(':') || label.split(' ').count() > 3) && !is_rated(&text[colon + 1..]))
            .then_some(start)
    };
    let starts: Vec<usize> =
        [0].into_iter().chain(scan::separators(&text, &[':']).filter_map(start_of_heading)).collect();
    let parts = starts.iter().zip(starts.iter().skip(1).copied().chain([text.len()]));
    parts.flat_map(|(&start, end)| split_off_label(&row, text[start..end].trim())).collect()
}

/// Joins tab-separated cells into one line. A tab between a name and a rating becomes a colon, and any other tab
/// separates two items.
fn joined(cells: &str) -> String {
    let mut text = String::new();
    for cell in cells.split('\t').filter(|cell| !cell.is_empty()) {
        let is_rated = text.ends_with(')') || text.rsplit(' ').next().is_some_and(values::is_value);
        text += if text.is_empty() {
            ""
        } else if text.ends_with(':') {
            " "
        } else {
            let is_name_field = is_name_label(&text) && cells.matches('\t').count() == 1;
            let joins_rating = values::is_value(&text) || (!is_rated && values::starts(cell));
            if is_name_field || joins_rating { ": " } else { "; " }
        };
        text += cell;
    }
    text
}

/// Whether the text after a label is a rating, as in `Magic: 17`, in which case the label is not a heading.
fn is_rated(rest: &str) -> bool {
    let first = rest.split([',', ';']).next().unwrap_or(rest).trim();
    values::is_value(first) && !first.rsplit_once(')').is_some_and(|(_, after)| after.contains(char::is_alphabetic))
}

/// Makes the rows for `text`, which is part of `row`. If `text` starts with a known label, such as `Name:` or
/// `Skills:`, the name or the heading gets a row of its own.
fn split_off_label(row: &Row, text: &str) -> Vec<Row> {
    let new_row = |kind, text: &str| Row { kind, text: text.into(), ..row.clone() };
    let (label, rest) = text.split_at(text.find([':', '(']).unwrap_or(text.len()));
    let label = label.trim();
    let listed = rest.trim_start_matches([':', ' ']);
    let (remark, listed) =
        scan::bracket(listed).map_or(("", listed), |(remark, rest)| (remark, rest.trim_start_matches([':', ' '])));
    let after_colon = rest.trim_start_matches(':');
    let (name, others) = after_colon.split_once(';').unwrap_or((after_colon, ""));
    let states_name = is_name_label(label) && rest.starts_with(':') && !name.trim().is_empty() && name.len() <= 120;
    match Place::of(label) {
        _ if states_name => {
            let mut rows = vec![new_row(RowKind::Name, name.trim())];
            if !others.is_empty() {
                rows.push(new_row(RowKind::Text, others));
            }
            rows
        }
        _ if is_rated(listed) || values::is_value(remark) || text.starts_with('"') => {
            vec![new_row(RowKind::Text, text)]
        }
        Some(place) => {
            let kind = if listed.is_empty() { RowKind::Heading(place) } else { RowKind::RunIn(place) };
            let mut rows = vec![new_row(kind, label)];
            if !remark.is_empty() {
                rows.push(new_row(RowKind::Note, &format!("{label} ({remark})")));
            }
            if !listed.is_empty() {
                rows.push(new_row(RowKind::Text, listed));
            }
            rows
        }
        None if rest.is_empty() && (heads_a_cast(label) || folded(label).ends_with(" sheet")) => {
            vec![new_row(RowKind::Note, text)]
        }
        None => vec![new_row(RowKind::Text, text)],
    }
}
