//! The date of a night, as it is typed and shown.

pub use chrono::NaiveDate as Date;
use chrono::{Datelike, Local};

use crate::refusal::Result;
use crate::words::{excerpt, folded};

pub fn today() -> Date {
    Local::now().date_naive()
}

pub fn of(time: std::time::SystemTime) -> Option<Date> {
    let seconds = time.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs().try_into().ok()?;
    Some(chrono::DateTime::from_timestamp(seconds, 0)?.with_timezone(&Local).date_naive())
}

/// Writes a date in the form "12 March 2026".
pub fn show(date: Date) -> String {
    date.format("%-d %B %Y").to_string()
}

/// Reads `2026-03-12`, `12 March 2026`, `Mar 12th`, or `13/3/2026`. A date without a year takes the year of `today`.
pub fn read(text: &str, today: Date) -> Result<Date> {
    let lower = folded(text);
    if lower == "today" {
        return Ok(today);
    }
    let words = lower.split([' ', ',', '/', '.', '-']).filter(|word| !word.is_empty()).map(|word| {
        if word.starts_with(char::is_numeric) { word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']) } else { word }
    });
    let plain = words.collect::<Vec<_>>().join(" ");
    let dated = if plain.matches(' ').count() == 1 { format!("{plain} {}", today.year()) } else { plain };
    let parse = |form| Date::parse_from_str(&dated, form).ok().filter(|date| (1000..10_000).contains(&date.year()));
    let mut readings: Vec<Date> =
        ["%Y %m %d", "%d %B %Y", "%B %d %Y", "%d %m %Y", "%m %d %Y"].into_iter().filter_map(parse).collect();
    readings.dedup();
    match readings[..] {
        [date] => Ok(date),
        [one, other, ..] => refuse!("that could be {} or {}; write the month as a word", show(one), show(other)),
        [] => refuse!("{} is not a date such as {}", excerpt(text), show(today)),
    }
}
