//! How a preset describes its options. `--set`, the rules editor, the help page and the file all use this description.

use std::ops::RangeInclusive;

use crate::limits;
use crate::refusal::Result;
use crate::sheet::rating::{SUPERB, TERRIBLE, ladder, read_ladder};
use crate::words::{excerpt, folded, integer, listed};

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// The rule is as its author published it.
    Source,
    /// The published text is incomplete, so the rule was worked out from examples and later editions.
    Rebuilt,
    /// The rule is Riposte's own.
    Ours,
    /// The GM has changed the rule from the preset's value.
    Yours,
}

impl Provenance {
    /// Makes an option of this provenance. The caller adds its help text with [`RuleOption::help`].
    pub fn option<'a>(self, key: &'static str, label: &'static str, value: Value<'a>) -> RuleOption<'a> {
        RuleOption { key, label, provenance: self, help: "", value }
    }

    pub fn name(self) -> &'static str {
        ["source", "rebuilt", "ours", "yours"][self as usize]
    }

    pub fn meaning(self) -> &'static str {
        [
            "As its author published it.",
            "The published text is incomplete; this comes from its worked examples and later editions.",
            "Riposte's own ruling.",
            "Changed from the preset.",
        ][self as usize]
    }
}

/// An option's value that is neither a number nor a switch.
pub trait TextValue {
    fn write(&self) -> String;
    fn read(&mut self, text: &str) -> Result<()>;
}

impl TextValue for String {
    fn write(&self) -> String {
        self.clone()
    }

    fn read(&mut self, text: &str) -> Result<()> {
        limits::name("a word", text)?;
        require!(!text.trim().is_empty(), "a word cannot be empty");
        *self = text.trim().into();
        Ok(())
    }
}

/// Finds `text` among `names`, ignoring case, and returns the item at the same index in `values`.
pub fn pick<T: Copy>(text: &str, names: &[&str], values: &[T]) -> Result<T> {
    let found = names.iter().zip(values).find(|(name, _)| folded(name) == folded(text));
    found.map(|(_, value)| *value).ok_or_else(|| refusal!("{} is not {}", excerpt(text), listed(names, "or")))
}

/// What kind of value an option takes; an editor picks its control by this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Switch,
    Number(RangeInclusive<i16>),
    /// A level on the Fudge ladder, from Terrible to Superb.
    Level,
    OneOf(&'static [&'static str]),
    /// A table with one cell of the inner kind under each heading, written with commas between.
    Table(&'static [&'static str], Box<ValueKind>),
    /// A vocabulary: a word under each heading, with commas between.
    Words(&'static [&'static str]),
    /// A challenge's list of stages.
    Stages,
    Text,
}

/// A mutable borrow of an option's value, with what is needed to read a new value from text.
pub enum Value<'a> {
    Switch(&'a mut bool),
    Number(&'a mut i16, RangeInclusive<i16>),
    /// A level on the Fudge ladder.
    Level(&'a mut i16),
    /// A row of numbers, the heading of each, and the range that all must be in.
    Numbers(&'a mut [i16], &'static [&'static str], RangeInclusive<i16>),
    /// A row of levels on the Fudge ladder, and the heading of each.
    Levels(&'a mut [i16], &'static [&'static str]),
    Text(&'a mut dyn TextValue, ValueKind),
}

/// An option, with a mutable borrow of its value.
pub struct RuleOption<'a> {
    pub key: &'static str,
    pub label: &'static str,
    pub provenance: Provenance,
    pub help: &'static str,
    pub value: Value<'a>,
}

/// A snapshot of an option, with its current value as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub provenance: Provenance,
    pub help: &'static str,
    pub kind: ValueKind,
    pub value: String,
}

impl RuleOption<'_> {
    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub fn setting(&self) -> Setting {
        let row =
            |cells: &[i16], show: fn(i16) -> String| cells.iter().map(|&cell| show(cell)).collect::<Vec<_>>().join(",");
        let (kind, value) = match &self.value {
            Value::Switch(on) => (ValueKind::Switch, write_switch(**on).into()),
            Value::Number(number, range) => (ValueKind::Number(range.clone()), number.to_string()),
            Value::Level(level) => (ValueKind::Level, ladder(**level)),
            Value::Numbers(cells, heads, range) => (
                ValueKind::Table(heads, Box::new(ValueKind::Number(range.clone()))),
                row(cells, |cell| cell.to_string()),
            ),
            Value::Levels(cells, heads) => (ValueKind::Table(heads, Box::new(ValueKind::Level)), row(cells, ladder)),
            Value::Text(value, kind) => (kind.clone(), value.write()),
        };
        Setting { key: self.key, label: self.label, provenance: self.provenance, help: self.help, kind, value }
    }

    /// Reads a new value from `text`. A refusal may leave a table half written, so callers work on a copy of the rules.
    pub fn set(self, text: &str) -> Result<()> {
        match self.value {
            Value::Switch(on) => *on = read_switch(text)?,
            Value::Number(number, range) => *number = read_number(text, range)?,
            Value::Level(level) => *level = read_level(text)?,
            Value::Numbers(cells, heads, range) => {
                read_row(text, heads, cells, |cell| read_number(cell, range.clone()))?
            }
            Value::Levels(cells, heads) => read_row(text, heads, cells, read_level)?,
            Value::Text(value, _) => value.read(text)?,
        }
        Ok(())
    }
}

pub fn write_switch(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

pub fn read_switch(text: &str) -> Result<bool> {
    match folded(text).as_str() {
        "on" | "true" | "yes" => Ok(true),
        "off" | "false" | "no" => Ok(false),
        _ => refuse!("{} is not on or off", excerpt(text)),
    }
}

pub fn read_number(text: &str, range: RangeInclusive<i16>) -> Result<i16> {
    limits::within(
        "it",
        integer(text).ok_or_else(|| refusal!("{} is not a whole number", excerpt(text.trim())))?,
        range,
    )
}

pub fn read_level(text: &str) -> Result<i16> {
    read_ladder(text)
        .or_else(|| integer(text))
        .and_then(|level| limits::within("", level, TERRIBLE..=SUPERB).ok())
        .ok_or_else(|| refusal!("{} is not a level from Terrible to Superb", excerpt(text.trim())))
}

/// Reads a comma-separated row into `cells`, calling `read` on each part. `heads` names the cells in a refusal.
pub fn read_row<T>(text: &str, heads: &[&str], cells: &mut [T], read: impl Fn(&str) -> Result<T>) -> Result<()> {
    let parts: Vec<&str> = text.split(',').collect();
    require!(
        parts.len() == cells.len(),
        "it needs {} values with commas between, for {}",
        cells.len(),
        listed(heads, "and")
    );
    for ((cell, part), head) in cells.iter_mut().zip(parts).zip(heads) {
        *cell = read(part).map_err(|cause| refusal!("under {head}, {cause}"))?;
    }
    Ok(())
}

/// Refuses a table whose values fall from left to right. `reason` tells the GM what would go wrong if they did.
pub fn rising<T: PartialOrd>(key: &str, cells: &[T], reason: &str) -> Result<()> {
    require!(cells.is_sorted(), "{key}: the values must not fall from left to right, or {reason}");
    Ok(())
}

/// Rules that the GM can adjust.
pub trait HasOptions {
    fn options(&mut self) -> Vec<RuleOption<'_>>;

    /// Refuses options that contradict each other.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}
