//! The three ways of reading dice against a rating. Each fight system uses one of them.

use std::sync::LazyLock;

use super::exchange::{Grade, Reading};
use super::{d20, successes};
use crate::dice::{Die, Face};
use crate::sheet::Scale;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceRule {
    /// Four Fudge dice are added to the rating.
    Added,
    /// A d20 is rolled under the rating, and masteries bump its grade.
    Bumped,
    /// A d20 is rolled under the rating, and it and the masteries count successes.
    Counted,
}

/// A pair of faces, with its chance.
pub type Throw = ([Face; 2], f64);

impl DiceRule {
    pub fn scale(self) -> Scale {
        if self == Self::Added { Scale::Fudge } else { Scale::D20 }
    }

    pub fn die(self) -> Die {
        if self == Self::Added { Die::Fudge } else { Die::D20 }
    }

    /// No sum of modifiers takes a rating below this.
    pub fn least_rating(self) -> i32 {
        if self == Self::Bumped { 1 } else { i32::MIN }
    }

    /// Whether a point improves its owner's roll. Otherwise it lowers the harm that its owner takes.
    pub fn point_improves_roll(self) -> bool {
        self != Self::Added
    }

    /// The usual resistances for a quick roll.
    pub fn resistances(self) -> &'static [i16] {
        if self == Self::Counted { &[5, 10, 15, 20, 25, 30] } else { &[] }
    }

    /// The usual augments, where an augment is only a modifier.
    pub fn plain_augments(self) -> &'static [i16] {
        if self == Self::Counted { &[5, 10] } else { &[] }
    }

    /// An ability test: its total, and its grade if the dice have grades.
    pub fn test(self, rating: i32, die: Face) -> (i32, Option<Grade>) {
        match self {
            Self::Added => (rating + i32::from(die), None),
            Self::Bumped => (rating, Some(d20::test(rating, die))),
            Self::Counted => {
                let (count, grade) = successes::count(rating, die);
                (count, Some(grade))
            }
        }
    }

    /// A simple contest: two ratings, two dice and nothing else.
    pub fn contest(self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        match self {
            Self::Added => {
                let lead = ratings[0] + i32::from(dice[0]) - ratings[1] - i32::from(dice[1]);
                Reading { ratings, grades: None, lead: lead.clamp(-10_000, 10_000) as i16 }
            }
            Self::Bumped => d20::contest(ratings, dice, [false; 2]),
            Self::Counted => successes::contest(ratings, dice, [0; 2]),
        }
    }

    /// How many dice a roll against a resistance takes. With Fudge dice, the resistance does not roll.
    pub fn dice_against_resistance(self) -> usize {
        if self == Self::Added { 1 } else { 2 }
    }

    /// Reads a roll against a resistance, whose rating is the second.
    pub fn against_resistance(self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        self.contest(ratings, if self.dice_against_resistance() == 1 { [dice[0], 0] } else { dice })
    }

    /// Every pair of faces, with its chance.
    pub fn throws(self) -> &'static [Throw] {
        fn all(die: Die) -> Vec<Throw> {
            let faces = die.chances();
            faces.iter().flat_map(|&(a, p)| faces.iter().map(move |&(b, q)| ([a, b], p * q))).collect()
        }
        static FUDGE: LazyLock<Vec<Throw>> = LazyLock::new(|| {
            // Throws with the same difference mostly come to the same, so they are kept together.
            let mut throws = all(Die::Fudge);
            throws.sort_by_key(|([first, second], _)| first - second);
            throws
        });
        static D20: LazyLock<Vec<Throw>> = LazyLock::new(|| all(Die::D20));
        if self == Self::Added { &FUDGE } else { &D20 }
    }
}
