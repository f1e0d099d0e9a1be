//! The d20 roll and the simple contest of Hero Wars.
//!
//! A rating is split into a *target* from 1 to 20, which the die must not exceed, and a *mastery* for each full 20
//! above that. Each mastery *bumps* the roll, which improves it by one [`Grade`].

use super::exchange::{Grade, Reading};
use crate::dice::Face;
use crate::sheet::rating::target_and_masteries;

/// The lead of the narrowest win.
pub const MARGINAL: i16 = 1;
/// The lead of the greatest win.
pub const COMPLETE: i16 = 4;

const GRADES: [Grade; 4] = [Grade::Fumble, Grade::Failure, Grade::Success, Grade::Critical];
const CRITICAL: i32 = Grade::Critical as i32;

/// The grade of a die before any bumps, as an index into [`GRADES`].
fn grade(target: i32, die: Face) -> i32 {
    (match i32::from(die) {
        1 if target > 1 => Grade::Critical,
        20 if target == 20 => Grade::Failure,
        20 => Grade::Fumble,
        die if die <= target => Grade::Success,
        _ => Grade::Failure,
    }) as i32
}

/// For each side, its target and the bumps that it has left once the masteries that both sides have are cancelled.
pub fn needs(ratings: [i32; 2]) -> [(i32, i32); 2] {
    let [(first_target, first_masteries), (second_target, second_masteries)] = ratings.map(target_and_masteries);
    let shared = first_masteries.min(second_masteries);
    [(first_target, first_masteries - shared), (second_target, second_masteries - shared)]
}

/// An ability test: one roll, bumped by all its masteries.
pub fn test(rating: i32, die: Face) -> Grade {
    let (target, masteries) = target_and_masteries(rating);
    GRADES[(grade(target, die) + masteries).min(CRITICAL) as usize]
}

/// Reads a simple contest. `points` says whether each side spent a hero point, which bumps its owner's roll after the
/// masteries are counted.
pub fn contest(ratings: [i32; 2], dice: [Face; 2], points: [bool; 2]) -> Reading {
    let needs = needs(ratings);
    let bumped = [0, 1].map(|place| {
        let (target, bumps) = needs[place];
        grade(target, dice[place]) + bumps
    });
    let levels = [0, 1].map(|place| {
        // The opponent's bumps beyond a critical lower this side's grade instead.
        let pushed_down = (bumped[1 - place] - CRITICAL).max(0);
        ((bumped[place].min(CRITICAL) - pushed_down).max(0) + i32::from(points[place])).min(CRITICAL)
    });
    let apart = (levels[0] - levels[1]) as i16;
    let lead = match (apart, levels[0]) {
        // Two fumbles are a tie.
        (0, 0) => 0,
        // At any other equal grade, the lower die wins marginally.
        (0, _) => (dice[1] - dice[0]).signum(),
        _ => apart + apart.signum(),
    };
    Reading { ratings, grades: Some(levels.map(|level| GRADES[level as usize])), lead }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINOR: i16 = 2;
    const MAJOR: i16 = 3;

    fn lead(ratings: [i32; 2], dice: [Face; 2]) -> i16 {
        contest(ratings, dice, [false; 2]).lead
    }

    #[test]
    fn one_and_twenty_are_plain_at_the_ends_of_the_range() {
        assert_eq!([test(10, 1), test(1, 1)], [Grade::Critical, Grade::Success]);
        assert_eq!([test(10, 20), test(20, 20)], [Grade::Fumble, Grade::Failure]);
        assert_eq!([test(10, 10), test(10, 11), test(30, 11)], [Grade::Success, Grade::Failure, Grade::Success]);
    }

    #[test]
    fn levels_apart_give_the_defeat() {
        assert_eq!(
            [[5, 6], [5, 15], [1, 15], [1, 20]].map(|dice| lead([10, 10], dice)),
            [MARGINAL, MINOR, MAJOR, COMPLETE]
        );
        assert_eq!(lead([10, 10], [16, 15]), -MARGINAL);
    }

    #[test]
    fn equal_dice_and_two_fumbles_tie() {
        assert_eq!([lead([10, 12], [5, 5]), lead([10, 12], [20, 20])], [0, 0]);
        // Both fumble, but the first side's hero point lifts it to a failure.
        assert_eq!(contest([10, 10], [20, 20], [true, false]).lead, MINOR);
    }

    #[test]
    fn shared_masteries_cancel_and_spare_bumps_push_the_opponent_down() {
        assert_eq!(needs([50, 35]), [(10, 1), (15, 0)]);
        assert_eq!(contest([50, 10], [5, 5], [false; 2]).grades, Some([Grade::Critical, Grade::Failure]));
    }
}
