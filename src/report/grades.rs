//! Words for how a d20 came out, and for the size of a victory with one.

use crate::rules::exchange::Grade;

pub fn grade_word(grade: Grade) -> &'static str {
    ["fumble", "failure", "success", "critical"][grade as usize]
}

/// The names for the size of a victory or a defeat, for leads of 1 to 4.
pub const DEGREES: [&str; 4] = ["marginal", "minor", "major", "complete"];

/// Names a d20 lead from the loser's point of view, as in "a minor defeat".
pub fn defeat_word(size: i16) -> String {
    if size <= 0 { "a tie".into() } else { format!("a {} defeat", DEGREES[size.min(4) as usize - 1]) }
}

/// Names a d20 lead from the first fighter's point of view: a victory, a defeat or a tie.
pub fn degree_from_first(lead: i16) -> String {
    if lead > 0 {
        format!("a {} victory", DEGREES[lead.min(4) as usize - 1])
    } else {
        defeat_word(lead.saturating_abs())
    }
}
