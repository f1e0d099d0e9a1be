//! An exchange's victory as a file holds it: one signed number, which is above 0 if the first fighter won.
//!
//! A lead is stored as it is. A blow or a degree is stored as twice its size plus one, and one more if the blow pierces
//! immunity or the die was a big success.

use crate::rules::Rules;
use crate::rules::exchange::{Blow, Bout, Victory, WonBy};
use crate::rules::fight::Fight;

pub fn to_number(bout: Bout, victory: Option<Victory>) -> i16 {
    let Some(Victory { winner, by }) = victory else { return 0 };
    let size = match by {
        WonBy::Lead(lead) => lead,
        WonBy::Blow(Blow { level: size, pierces_immunity: is_more })
        | WonBy::Degree { degree: size, is_big: is_more } => 2 * size + 1 + i16::from(is_more),
    };
    if winner == bout.pair[0] { size } else { -size }
}

pub fn from_number(bout: Bout, number: i16, rules: &Rules) -> Option<Victory> {
    let whole = number.saturating_abs();
    let size = (whole - 1) / 2;
    let is_more = whole % 2 == 0;
    let by = match rules.fight() {
        Some(Fight::Combat(_) | Fight::Scored(_)) => WonBy::Blow(Blow { level: size, pierces_immunity: is_more }),
        Some(Fight::Wagered(_)) => WonBy::Degree { degree: size, is_big: is_more },
        Some(Fight::Fudge(_) | Fight::Chain(_)) | None => WonBy::Lead(whole),
    };
    (number != 0).then_some(Victory { winner: bout.pair[usize::from(number < 0)], by })
}
