//! The date of a night, as it is typed and shown.

pub use chrono::NaiveDate as Date;
use chrono::{Datelike, Local};

use crate::refusal::Result;
use crate::words::{excerpt, folded};

pub fn today() -> Date {
    Local::now().date_naive()
}

/// The date of a moment in the local time zone.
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
    // The letters of "1st", "2nd", "3rd" and "4th".
    const ORDINAL_LETTERS: [char; 6] = ['s', 't', 'n', 'd', 'r', 'h'];
    let words: Vec<&str> = lower
        .split([' ', ',', '/', '.', '-'])
        .filter(|word| !word.is_empty())
        .map(|word| if word.starts_with(char::is_numeric) { word.trim_end_matches(ORDINAL_LETTERS) } else { word })
        .collect();
    let plain = words.join(" ");
    let lacks_year = words.len() == 2;
    let with_year = if lacks_year { format!("{plain} {}", today.year()) } else { plain };
    let parse = |form| Date::parse_from_str(&with_year, form).ok().filter(|date| (1000..10_000).contains(&date.year()));
    let mut readings: Vec<Date> =
        ["%Y %m %d", "%d %B %Y", "%B %d %Y", "%d %m %Y", "%m %d %Y"].into_iter().filter_map(parse).collect();
    readings.dedup();
    match readings[..] {
        [date] => Ok(date),
        [first, second, ..] => refuse!("that could be {} or {}; write the month as a word", show(first), show(second)),
        [] => refuse!("{} is not a date such as {}", excerpt(text), show(today)),
    }
}
