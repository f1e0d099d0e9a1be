//! What every Fudge fight has: followers' bonus, expert margins and healing.

use crate::rules::fighter::Fighter;
use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::options::{RuleOption, Value};

/// The bonus for having `present` followers: +1 for every `per_point` of them, rounded up, to at most `most`.
pub fn followers_bonus([per_point, most]: [i16; 2], present: u16) -> i32 {
    present.div_ceil(per_point as u16).min(most as u16).into()
}

/// The level that a healing roll must meet. `levels` holds a level for each of the three rows of wounds, and then the
/// level for a patient who is down.
pub fn resistance(levels: [i16; 4], patient: &Fighter) -> i16 {
    levels[if patient.is_down() { 3 } else { patient.now.wounds.worst().map_or(0, |row| row as usize) }]
}

pub fn clear_worst_box(patient: &mut Fighter) {
    if let Some(worst) = patient.now.wounds.worst() {
        patient.now.wounds[worst] -= 1;
    }
}

pub fn expert_option(margin: &mut i16) -> RuleOption<'_> {
    Source
        .option("expert", "Expert margin", Value::Number(margin, 1..=30))
        .help("A win by this much is expert, and gets through immunity.")
}

pub fn followers_option(bonus: &mut [i16; 2]) -> RuleOption<'_> {
    Ours.option("followers", "Followers' bonus", Value::Numbers(bonus, &["Followers for +1", "Highest bonus"], 1..=20))
        .help("+1 for every so many present, rounded up, to a most.")
}

pub fn healing_option(levels: Value<'_>) -> RuleOption<'_> {
    Ours.option("mending", "Regeneration and healing", levels).help("What the roll must meet to mend the worst wound.")
}
