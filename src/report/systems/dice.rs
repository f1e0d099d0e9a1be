//! How each kind of dice is told in a roll that is not an exchange.

use crate::report::grades::{degree_from_first, grade_word};
use crate::rules::dice_rule::DiceRule;
use crate::rules::exchange::{Grade, Reading};
use crate::sheet::rating::ladder;
use crate::words::counted;

/// The word that goes before the rating that a die is read against.
pub fn rating_word(dice: DiceRule) -> &'static str {
    if dice == DiceRule::Added { "from" } else { "target" }
}

/// What one die came to, in words. A Fudge result is given only if the rating is told too, since the result and the die
/// together would give the rating away.
pub fn result(dice: DiceRule, total: i32, grade: Option<Grade>, is_rating_told: bool) -> Option<String> {
    match (dice, grade) {
        (DiceRule::Counted, _) => Some(counted(total, "success")),
        (_, Some(grade)) => Some(format!("a {}", grade_word(grade))),
        _ => is_rating_told.then(|| ladder(total)),
    }
}

/// How a contest went for its first roller, as words that follow their name.
pub fn verdict(dice: DiceRule, reading: Reading) -> String {
    let verb = if reading.lead > 0 { "wins" } else { "loses" };
    match dice {
        _ if reading.lead == 0 => "ties".into(),
        DiceRule::Added => format!("{verb} by {}", reading.lead.unsigned_abs()),
        DiceRule::Bumped => format!("has {}", degree_from_first(reading.lead)),
        DiceRule::Counted => format!("{verb}, at degree {}", reading.degree()),
    }
}
