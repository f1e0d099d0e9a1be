//! Reads stat blocks, which are descriptions of characters as people write them on web pages and in notes, or as other
//! programs export them. There are four stages:
//!
//! 1. The text, whatever its format, is turned into plain [`rows`].
//! 2. The rows are split into [`blocks`], one for each character.
//! 3. The items on a block's rows are gathered into a [`draft`] of the sheet. Any text that is not understood goes
//!    into the sheet's notes, so nothing is lost.
//! 4. Those stages involve guessing, so the [`audit`] *marks* each line that may have been misread, for the GM to
//!    check.

mod audit;
mod blocks;
mod draft;
mod factors;
mod foundry;
mod front_matter;
mod guess;
mod plain;
mod rows;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use guess::{Guess, Subject};
use regex::Regex;
pub use rows::{Verdict, Verdicts};

use crate::encounter::Copies;
use crate::limits::{self, PASTE_MIB};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Ability, Scale, SectionKind};

/// The result of reading one stat block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The character that was read. The sheet passes `Sheet::check(Scale::Unrated)`, but may not suit the rules in
    /// play.
    pub copies: Copies,
    /// The kind of rating that the block is written in, which need not be the one that the rules read.
    pub scale: Scale,
    /// The block's lines that have any text, in order.
    pub lines: Vec<Line>,
    pub guesses: Vec<Guess>,
    /// Whether every usable rating is on a line marked as doubtful, so that the ability in use cannot be trusted.
    pub lacks_an_ability_to_use: bool,
    /// The number of the line that each ability came from, in the sheet's order.
    sources: Vec<usize>,
}

impl Reading {
    /// Whether the line with this number is marked as doubtful.
    pub fn is_marked(&self, line: usize) -> bool {
        self.guesses
            .iter()
            .any(|guess| guess.line == line && matches!(guess.about, Subject::Line | Subject::Ability(_)))
    }

    /// The abilities that a line gave.
    pub fn abilities_from(&self, line: usize) -> impl Iterator<Item = &Ability> {
        self.copies
            .sheet
            .abilities
            .iter()
            .zip(&self.sources)
            .filter(move |&(_, &source)| source == line)
            .map(|(ability, _)| ability)
    }
}

/// A line of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The line's number in the whole text, from 1.
    pub number: usize,
    pub text: String,
    pub taken: Taken,
}

/// What a line of the source was used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    Name,
    Heading,
    /// All of the line went onto the sheet.
    Read,
    /// The line was read, but some of it was left over for the notes.
    Partly,
    /// All of the line went into the notes.
    Note,
}

impl Taken {
    pub fn name(self) -> &'static str {
        ["name", "heading", "read", "partly in the notes", "in the notes"][self as usize]
    }

    /// Combines how one part of a line was taken with how the next part was, to say how the whole line was taken.
    fn with(self, next: Self) -> Self {
        match (self, next) {
            (Self::Heading, next) => next,
            (taken, Self::Heading) | (Self::Name, taken @ Self::Read) => taken,
            _ if self == next => self,
            _ => Self::Partly,
        }
    }
}

/// What a section with this title most likely holds.
pub fn usual_kind(title: &str) -> SectionKind {
    if let Some(rows::Place::Section(kind)) = rows::Place::of(title) { kind } else { SectionKind::Rated }
}

/// Splits `text` at every kind of line break.
fn lines(text: &str) -> Vec<&str> {
    text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}'])).collect()
}

/// Returns `text` with line `number` changed from `old` to `new`. Returns `None` if that line is not `old`, as happens
/// with JSON, which is not read by lines.
pub fn with_line(text: &str, number: usize, old: &str, new: &str) -> Option<String> {
    let mut lines = lines(text);
    let line = lines.get_mut(number.checked_sub(1)?)?;
    if *line != old {
        return None;
    }
    *line = new;
    Some(lines.join("\n"))
}

/// Reads every stat block in `text`. Refuses a text with no ability in it, or one past the limits.
pub fn read(text: &str, rules: &Rules) -> Result<Vec<Reading>> {
    read_with_verdicts(text, rules, &Verdicts::new())
}

/// Works like [`read`], but follows the GM's verdicts on what some of the lines are.
pub fn read_with_verdicts(text: &str, rules: &Rules, verdicts: &Verdicts) -> Result<Vec<Reading>> {
    static HTML: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"(?i)^<(!doctype|\?xml|div|p|h[1-6]|ul|section|article)\b|<(html|body|table|tr)[\s>]").ok()
    });
    static JSON: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"^(\{\s*["}]|\[\s*[{"\[]["\s{]|\[\s*\{)"#).ok());
    require!(text.len() <= PASTE_MIB << 20, "stat blocks can be at most {PASTE_MIB} MiB of text at a time");
    let bare = text.trim_start_matches('\u{feff}').trim().trim_start_matches("```json").trim_matches('`').trim();
    let is_html = HTML.as_ref().is_some_and(|form| form.is_match(bare));
    let is_json = JSON.as_ref().is_some_and(|form| form.is_match(bare));
    require!(!is_html, "this is HTML, which is not read; copy the text from the page as a browser shows it");
    let lines = if is_json { Vec::new() } else { lines(text) };
    limits::at_most(
        "lines in stat blocks",
        lines.iter().filter(|line| !line.trim().is_empty()).count(),
        limits::PASTE_LINES,
    )?;
    let mut rows = if is_json { foundry::read(bare, rules)? } else { plain_rows(text, &lines)? };
    rows::apply_verdicts(verdicts, &mut rows, &lines);
    require!(rows.iter().any(|row| row.kind != rows::RowKind::Blank), "there is no text to read");
    let blocks = blocks::split(&rows, rules);
    limits::at_most("stat blocks", blocks.len(), limits::FIGHTERS)?;
    let mut readings: Vec<Reading> = blocks.iter().map(|block| draft::read(block, rules)).collect::<Result<_>>()?;
    for line in readings.iter_mut().flat_map(|reading| &mut reading.lines) {
        if let Some(source) = lines.get(line.number.wrapping_sub(1)) {
            line.text = source.to_string();
        }
    }
    Ok(readings)
}

/// Turns any text but JSON into rows. `lines` is the same text, split into lines.
fn plain_rows(text: &str, lines: &[&str]) -> Result<Vec<rows::Row>> {
    let (mut rows, front_matter_lines) = front_matter::read(lines)?;
    let mut cleaned: Vec<_> = match tables::csv(text).filter(|_| front_matter_lines == 0) {
        Some(records) => records.iter().map(|(number, record)| rows::clean(record, *number)).collect(),
        None => {
            lines.iter().zip(1..).skip(front_matter_lines).map(|(line, number)| rows::clean(line, number)).collect()
        }
    };
    rows::unwrap_lists(&mut cleaned);
    rows.extend(tables::unfold(cleaned)?.into_iter().flat_map(rows::split_at_headings));
    Ok(rows)
}
