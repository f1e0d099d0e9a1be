//! When steps were played, and how long an encounter took at the table.

use super::Encounter;

/// A pause longer than this many seconds is a break, and does not count as play.
const LONGEST_PAUSE: i64 = 10 * 60;

/// A moment, in seconds since the start of 1970 (UTC).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn now() -> Self {
        Self(chrono::Utc::now().timestamp())
    }
}

impl Encounter {
    /// The minutes from the first step to the last, less any breaks. Returns `None` if a roll or a choice has no time,
    /// or if every pause was a break.
    pub fn minutes(&self) -> Option<f64> {
        let is_timed = self.steps().iter().all(|step| step.played_at.is_some() || !step.input.is_answer());
        let times: Vec<i64> = self.steps().iter().filter_map(|step| Some(step.played_at?.0)).collect();
        // A pause is negative if the computer's clock was put back.
        let pauses = || times.windows(2).map(|pair| pair[1].saturating_sub(pair[0]));
        let seconds: i64 = pauses().filter(|pause| (0..=LONGEST_PAUSE).contains(pause)).sum();
        let is_all_breaks = seconds == 0 && pauses().any(|pause| pause != 0);
        if is_timed && !times.is_empty() && !is_all_breaks { Some(seconds as f64 / 60.0) } else { None }
    }
}
