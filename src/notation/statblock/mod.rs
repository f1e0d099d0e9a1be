//! Stat blocks, as people type them on their own sites and in their notes.
//!
//! The text is cleaned into [`rows`], the rows are dealt into [`blocks`], and the [`items`] on a block's rows make
//! a [`draft`] of its sheet. Nothing is dropped: what is not understood goes into the notes.

mod blocks;
mod draft;
mod guess;
mod items;
mod lexicon;
mod numbers;
mod rows;
#[cfg(test)]
mod tests;

pub use guess::{Choice, Guess, Role, Subject, Value};

use crate::encounter::Copies;
use crate::limits;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::{Scale, Sheet};

/// Room for a whole bestiary.
const TEXT_BYTES: usize = 1 << 20;

/// One stat block, read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Passes `Sheet::check(Scale::Unrated)`.
    pub sheet: Sheet,
    /// The kind of rating that the block is written in, which need not be the one that the rules read.
    pub scale: Scale,
    /// Every line of the text is in exactly one reading, in order.
    pub lines: Vec<Line>,
    pub guesses: Vec<Guess>,
    /// The count, groups and round of arrival that a cast line gave.
    copies: (Option<u16>, u16, u16),
}

impl Reading {
    /// The sheet, in as many copies as the text asked for.
    pub fn copies(&self) -> Copies {
        let (count, groups, arrives) = self.copies;
        Copies { sheet: self.sheet.clone(), count, groups: groups.min(count.unwrap_or(1)), arrives }
    }
}

/// A line of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1, in the whole text.
    pub number: usize,
    pub text: String,
    pub taken: Taken,
    /// What it gave the sheet, such as `Creep 18` or `relentless`.
    pub gave: Vec<String>,
}

impl Line {
    /// Whether it went to the notes, and might have been the name of another sheet.
    pub fn may_be_a_name(&self) -> bool {
        let text = self.text.trim();
        self.taken == Taken::Note
            && text.starts_with(char::is_alphabetic)
            && !text.contains([':', ','])
            && blocks::is_name(text)
            && blocks::is_capitalised(text)
    }
}

/// `text`, with the line of this number labelled as a name, so that a block starts there.
pub fn with_name_at(text: &str, number: usize) -> String {
    let labelled = |row: &rows::Row| {
        if row.number == number { format!("Name: {}\n", row.source.trim()) } else { format!("{}\n", row.source) }
    };
    rows::read(text).iter().map(labelled).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// Empty, or only a ruled line.
    Blank,
    Name,
    Heading,
    Read,
    /// Read, with something left over for the notes.
    Partly,
    Note,
}

impl Taken {
    pub fn name(self) -> &'static str {
        ["", "name", "heading", "read", "read, the rest in the notes", "in the notes"][self as usize]
    }
}

/// Reads every stat block in `text`. Refuses a text with no ability in it, or one past the limits.
pub fn read(text: &str, rules: &Rules) -> Result<Vec<Reading>> {
    require!(text.len() <= TEXT_BYTES, "stat blocks can be at most 1 MiB of text at a time");
    let rows = rows::read(text);
    require!(rows.iter().any(|row| !row.text.is_empty()), "there is no text to read");
    let blocks = blocks::split(&rows, rules);
    limits::at_most("stat blocks", blocks.len(), limits::FIGHTERS)?;
    blocks.iter().map(|block| draft::read(block, rules)).collect()
}
