//! The d20 roll and the simple contest, with masteries and bumps.

use super::exchange::{Grade, Reading};
use crate::dice::Face;
use crate::sheet::rating::target_and_masteries;

pub const MARGINAL: i16 = 1;
pub const COMPLETE: i16 = 4;

const GRADES: [Grade; 4] = [Grade::Fumble, Grade::Failure, Grade::Success, Grade::Critical];
const CRITICAL: i32 = Grade::Critical as i32;

fn grade(target: i32, die: Face) -> i32 {
    (match i32::from(die) {
        1 if target > 1 => Grade::Critical,
        20 if target == 20 => Grade::Failure,
        20 => Grade::Fumble,
        die if die <= target => Grade::Success,
        _ => Grade::Failure,
    }) as i32
}

/// Each side's target, and the bumps left to it once shared masteries cancel.
pub fn needs(ratings: [i32; 2]) -> [(i32, i32); 2] {
    let [first, second] = ratings.map(target_and_masteries);
    let shared = first.1.min(second.1);
    [(first.0, first.1 - shared), (second.0, second.1 - shared)]
}

/// An ability test: one roll, bumped by all its masteries.
pub fn test(rating: i32, die: Face) -> Grade {
    let (target, masteries) = target_and_masteries(rating);
    GRADES[(grade(target, die) + masteries).min(CRITICAL) as usize]
}

/// A simple contest. A hero point bumps its owner after the masteries have.
pub fn contest(ratings: [i32; 2], dice: [Face; 2], points: [bool; 2]) -> Reading {
    let needs = needs(ratings);
    let bumped = [0, 1].map(|i| grade(needs[i].0, dice[i]) + needs[i].1);
    let levels = [0, 1].map(|i| {
        let pushed_down = (bumped[1 - i] - CRITICAL).max(0);
        ((bumped[i].min(CRITICAL) - pushed_down).max(0) + i32::from(points[i])).min(CRITICAL)
    });
    let apart = (levels[0] - levels[1]) as i16;
    let lead = match (apart, levels[0]) {
        (0, 0) => 0,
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
        // The second is bumped down to a fumble, and the first's point is all that is left between them.
        assert_eq!(contest([10, 10], [20, 20], [true, false]).lead, MINOR);
    }

    #[test]
    fn shared_masteries_cancel_and_spare_bumps_push_the_opponent_down() {
        assert_eq!(needs([50, 35]), [(10, 1), (15, 0)]);
        assert_eq!(contest([50, 10], [5, 5], [false; 2]).grades, Some([Grade::Critical, Grade::Failure]));
    }
}
