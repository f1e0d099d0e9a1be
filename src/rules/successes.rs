//! The d20 as QuestWorlds reads it: each roll counts successes, and their difference is the degree of the win.

use super::exchange::{Grade, Reading};
use crate::dice::Face;
use crate::sheet::rating::target_and_masteries;

/// Higher degrees count as this one, so that every lead is a small number.
const MOST_DEGREE: i32 = 29;
/// The highest degree of an outcome.
pub const WORST_OUTCOME: i16 = 4;

/// The successes of a die and its masteries, and the die's own grade: a big success is a critical.
pub fn count(rating: i32, die: Face) -> (i32, Grade) {
    let (target, masteries) = target_and_masteries(rating);
    match i32::from(die) {
        die if rating < 1 || die > target => (masteries, Grade::Failure),
        die if die == target => (masteries + 2, Grade::Critical),
        _ => (masteries + 1, Grade::Success),
    }
}

/// Reads a simple contest. Spending a story point gives one more success.
pub fn contest(ratings: [i32; 2], dice: [Face; 2], points: [u8; 2]) -> Reading {
    let [(first, first_grade), (second, second_grade)] = [count(ratings[0], dice[0]), count(ratings[1], dice[1])];
    let apart =
        (first + i32::from(points[0] > 0) - second - i32::from(points[1] > 0)).clamp(-MOST_DEGREE, MOST_DEGREE) as i16;
    let lead = if apart == 0 { (dice[0] - dice[1]).signum() } else { apart + apart.signum() };
    Reading { ratings, grades: Some([first_grade, second_grade]), lead }
}
