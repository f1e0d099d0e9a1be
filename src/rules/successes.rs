//! The d20 as QuestWorlds reads it: each roll counts successes, and their difference is the degree of the win.

use super::exchange::{Grade, Reading};
use crate::dice::Face;
use crate::sheet::rating::target_and_masteries;

/// Any higher degree is lowered to this, so that every lead is a small number.
const MOST_DEGREE: i32 = 29;
/// The highest degree by which a whole sequence of exchanges can be lost.
pub const WORST_OUTCOME: i16 = 4;

/// Counts the successes of one roll, and grades its die. A die under the target is one success. A die exactly on the
/// target is a big success, which counts as two and is graded as a critical. Each mastery adds one success.
pub fn count(rating: i32, die: Face) -> (i32, Grade) {
    let (target, masteries) = target_and_masteries(rating);
    match i32::from(die) {
        die if rating < 1 || die > target => (masteries, Grade::Failure),
        die if die == target => (masteries + 2, Grade::Critical),
        _ => (masteries + 1, Grade::Success),
    }
}

/// Reads a simple contest. Spending a story point gives one more success. If the successes are equal, the higher die
/// wins at degree 0.
pub fn contest(ratings: [i32; 2], dice: [Face; 2], points: [u8; 2]) -> Reading {
    let (first_successes, first_grade) = count(ratings[0], dice[0]);
    let (second_successes, second_grade) = count(ratings[1], dice[1]);
    let first_total = first_successes + i32::from(points[0] > 0);
    let second_total = second_successes + i32::from(points[1] > 0);
    let apart = (first_total - second_total).clamp(-MOST_DEGREE, MOST_DEGREE) as i16;
    // The size of the lead is one more than the degree, so that a win at degree 0 differs from a tie.
    let lead = if apart == 0 { (dice[0] - dice[1]).signum() } else { apart + apart.signum() };
    Reading { ratings, grades: Some([first_grade, second_grade]), lead }
}
