//! An exchange's victory as a file holds it: one signed number. It is positive if the first fighter won, negative if
//! the second did, and 0 if neither did.
//!
//! The magnitude depends on how the rule system measures a win. A lead is stored as it is. A blow or a degree has a
//! size and a flag, and is stored as `2 * size + 1`, plus 1 if the flag is set. The flag says that the blow pierces
//! immunity, or that the die was a big success.

use crate::rules::Rules;
use crate::rules::exchange::{Blow, Bout, Victory, WonBy};
use crate::rules::fight::Fight;

pub fn to_number(bout: Bout, victory: Option<Victory>) -> i16 {
    let Some(Victory { winner, by }) = victory else { return 0 };
    let magnitude = match by {
        WonBy::Lead(lead) => lead,
        WonBy::Blow(Blow { level, pierces_immunity }) => pack(level, pierces_immunity),
        WonBy::Degree { degree, is_big } => pack(degree, is_big),
    };
    if winner == bout.pair[0] { magnitude } else { -magnitude }
}

fn pack(size: i16, flag: bool) -> i16 {
    2 * size + 1 + i16::from(flag)
}

pub fn from_number(bout: Bout, number: i16, rules: &Rules) -> Option<Victory> {
    if number == 0 {
        return None;
    }
    let magnitude = number.saturating_abs();
    let size = (magnitude - 1) / 2;
    let flag = magnitude % 2 == 0;
    let by = match rules.fight() {
        Some(Fight::Combat(_) | Fight::Scored(_)) => WonBy::Blow(Blow { level: size, pierces_immunity: flag }),
        Some(Fight::Wagered(_)) => WonBy::Degree { degree: size, is_big: flag },
        Some(Fight::Fudge(_) | Fight::Chain(_)) | None => WonBy::Lead(magnitude),
    };
    let [first, second] = bout.pair;
    Some(Victory { winner: if number > 0 { first } else { second }, by })
}
