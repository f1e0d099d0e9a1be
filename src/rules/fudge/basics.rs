//! What every Fudge fight has: contests, followers' bonus, expert margins and healing.

use crate::dice::Face;
use crate::rules::exchange::Reading;
use crate::rules::fighter::Fighter;
use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::options::{RuleOption, Value};

#[inline]
pub fn contest(ratings: [i32; 2], dice: [Face; 2]) -> Reading {
    let lead = ratings[0] + i32::from(dice[0]) - ratings[1] - i32::from(dice[1]);
    Reading { ratings, grades: None, lead: lead.clamp(-10_000, 10_000) as i16 }
}

#[inline(always)]
pub fn followers_bonus([each, most]: [i16; 2], present: u16) -> i32 {
    present.div_ceil(each as u16).min(most as u16).into()
}

/// The level that a healing roll must meet. `levels` has one for each row of wounds, and one for being out.
pub fn resistance(levels: [i16; 4], patient: &Fighter) -> i16 {
    levels[if patient.is_down() { 3 } else { patient.now.wounds.worst().map_or(0, |row| row as usize) }]
}

/// Reads a healing roll. A success clears a box of the worst wound, unless `keeps_boxes` is set.
pub fn heal(levels: [i16; 4], patient: &mut Fighter, rating: i16, die: Face, keeps_boxes: bool) -> (Reading, bool) {
    let reading = contest([rating.into(), resistance(levels, patient).into()], [die, 0]);
    if let Some(worst) = patient.now.wounds.worst().filter(|_| reading.lead >= 0 && !keeps_boxes) {
        patient.now.wounds[worst] -= 1;
    }
    (reading, reading.lead >= 0)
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
