//! The most that an encounter may hold. Entries and files are held to the same limits, so whatever can be
//! played can be saved and opened, and no sum of these numbers overflows.

use std::ops::RangeInclusive;

use crate::refusal::Result;

pub const FIGHTERS: usize = 500;
pub const SIDES: usize = 20;
/// The most game nights in one campaign.
pub const NIGHTS: usize = 5_000;
pub const STEPS: usize = 100_000;
pub const ROUNDS: u32 = 1_000_000;
pub const FILE_MIB: usize = 256;
pub const FILE_BYTES: usize = FILE_MIB << 20;
/// How deeply the values in a file may be nested.
pub const NESTING: usize = 48;
pub const NAME_CHARS: usize = 200;
pub const TEXT_CHARS: usize = 100_000;
/// The most abilities, followers, banes, tags or lasting effects on one sheet.
pub const LIST: usize = 500;
pub const SECTIONS: usize = 100;
/// The most text of stat blocks that is read at one time. It leaves room for a whole bestiary.
pub const PASTE_MIB: usize = 1;
pub const PASTE_LINES: usize = 25_000;
/// The largest picture that is accepted, before it is scaled down to a portrait.
pub const PICTURE_MIB: usize = 80;
/// The most pixels along either side of a picture.
pub const PICTURE_PIXELS: u32 = 10_000;
pub const EXPERIENCE: RangeInclusive<i16> = 0..=9_999;
/// The range of a fighter's advantage points, or of a group's together.
pub const ADVANTAGE: RangeInclusive<i16> = -30_000..=30_000;
/// The most modifiers on one fighter.
pub const MODIFIERS: usize = 30;
/// The most abilities on one sheet that can be marked as augmenting every exchange.
pub const MARKED_AUGMENTS: usize = 5;
/// The most benefits and consequences on one sheet.
pub const CONSEQUENCES: usize = 12;
/// The range of a Fudge rating, in which Fair is 0.
pub const FUDGE: RangeInclusive<i16> = -50..=50;
/// The range of a d20 rating, in which each mastery counts as 20.
pub const D20: RangeInclusive<i16> = 1..=2000;
/// The range of a modifier, an edge or an armour.
pub const SHIFT: RangeInclusive<i16> = -500..=500;
pub const POOL_DICE: RangeInclusive<i16> = 0..=100;
/// The range of the number that is added to each die of a pool.
pub const POOL_PLUS: RangeInclusive<i16> = -5..=5;
pub const BOONS: RangeInclusive<i16> = 0..=1000;
/// The range of a small count: points, boxes, a bonus or a pool.
pub const TALLY: RangeInclusive<i16> = 0..=99;
/// The range of an arrival's round, or of the number of rounds that a modifier lasts.
pub const DELAY: RangeInclusive<i16> = 1..=999;

/// Returns `value` if it is in `range`, and refuses it otherwise. `what` is the value's name in the refusal.
pub fn within(what: &str, value: impl Into<i64>, range: RangeInclusive<i16>) -> Result<i16> {
    let value = value.into();
    i16::try_from(value)
        .ok()
        .filter(|value| range.contains(value))
        .ok_or_else(|| refusal!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
}

/// Refuses a list of more than `most` things.
pub fn at_most(what: &str, count: usize, most: usize) -> Result<()> {
    require!(count <= most, "there can be at most {most} {what}, not {count}");
    Ok(())
}

/// Refuses a name that is too long or not on one line.
pub fn name(what: &str, name: &str) -> Result<()> {
    require!(name.chars().count() <= NAME_CHARS, "{what} can have at most {NAME_CHARS} characters");
    require!(!name.chars().any(char::is_control), "{what} must be one line of plain text");
    Ok(())
}

/// Refuses a text, such as a sheet's notes, that is too long.
pub fn text(what: &str, text: &str) -> Result<()> {
    require!(text.chars().count() <= TEXT_CHARS, "{what} can have at most {TEXT_CHARS} characters");
    Ok(())
}
/// The most boons, or the greatest debt of them, that a runner can have. No race of a legal length comes near it.
pub const RACE_BOONS: u32 = 200_000_000;
