//! The three ways of reading dice against a rating. Each fight system uses one of them.

use std::sync::LazyLock;

use super::exchange::{Grade, Reading};
use super::{d20, successes};
use crate::dice::{Die, Face};
use crate::sheet::Scale;
use crate::sheet::rating::MasteryMark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceRule {
    /// Four Fudge dice are added to the rating.
    Added,
    /// A d20 is rolled under the rating, and each mastery (a full 20 of rating) improves the result by one [`Grade`].
    /// This is the rule of Hero Wars.
    Bumped,
    /// A d20 is rolled under the rating for up to two successes, and each mastery adds one more. This is the rule of
    /// QuestWorlds.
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

    pub fn mastery_mark(self) -> MasteryMark {
        if self == Self::Counted { MasteryMark::M } else { MasteryMark::W }
    }

    /// Whether a test may name a difficulty, which is not rolled.
    pub fn has_difficulties(self) -> bool {
        self == Self::Added
    }

    /// The resistances that have names, from the easiest.
    pub fn resistances(self) -> &'static [(&'static str, i16)] {
        const NAMED: [(&str, i16); 7] = [
            ("Routine", 0),
            ("Straightforward", 5),
            ("Base", 10),
            ("Challenging", 15),
            ("Hard", 20),
            ("Punishing", 25),
            ("Exceptional", 30),
        ];
        if self == Self::Counted { &NAMED } else { &[] }
    }

    /// The resistance that a word names, in any letter case.
    pub fn resistance_named(self, word: &str) -> Option<i16> {
        self.resistances().iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, rating)| rating)
    }

    /// The bonuses that an augment usually gives, under rules in which an augment is only a modifier.
    pub fn plain_augments(self) -> &'static [i16] {
        if self == Self::Counted { &[5, 10] } else { &[] }
    }

    /// Reads an ability test on which `points` were spent. Returns its total, and its grade if the dice have grades.
    /// The total is the level reached in Fudge, the rating in Hero Wars, or the number of successes in QuestWorlds.
    pub fn test(self, rating: i32, die: Face, points: u8) -> (i32, Option<Grade>) {
        let points = i32::from(points);
        match self {
            Self::Added => (rating + i32::from(die) + points, None),
            // A point bumps the die as one more mastery would.
            Self::Bumped => (rating, Some(d20::test(rating + 20 * points, die))),
            Self::Counted => {
                let (count, grade) = successes::count(rating, die);
                (count + points, Some(grade))
            }
        }
    }

    /// Works out the rating that gave this total in a [test](Self::test). Returns `None` for a count of successes,
    /// which many ratings could have given.
    pub fn rating_behind(self, total: i32, die: Face, points: u8) -> Option<i32> {
        match self {
            Self::Added => Some(total.saturating_sub(i32::from(die) + i32::from(points))),
            Self::Bumped => Some(total),
            Self::Counted => None,
        }
    }

    /// A simple contest: two ratings, two dice and nothing else.
    pub fn contest(self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        self.contest_with_points(ratings, dice, [0; 2])
    }

    /// A simple contest in which each side may have spent points on their roll.
    pub fn contest_with_points(self, ratings: [i32; 2], dice: [Face; 2], points: [u8; 2]) -> Reading {
        match self {
            Self::Added => {
                let [first, second] = [0, 1].map(|place| self.test(ratings[place], dice[place], points[place]).0);
                Reading { ratings, grades: None, lead: (first - second).clamp(-10_000, 10_000) as i16 }
            }
            Self::Bumped => d20::contest(ratings, dice, points.map(|points| points > 0)),
            Self::Counted => successes::contest(ratings, dice, points),
        }
    }

    /// How many dice a roll against a resistance takes. With Fudge dice, the resistance does not roll.
    pub fn dice_against_resistance(self) -> usize {
        if self == Self::Added { 1 } else { 2 }
    }

    /// Reads a roll against a resistance. `ratings` holds the roller's rating and then the resistance.
    pub fn against_resistance(self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        self.contest(ratings, if self.dice_against_resistance() == 1 { [dice[0], 0] } else { dice })
    }

    /// Every pair of faces, with its chance.
    pub fn throws(self) -> &'static [Throw] {
        fn all(die: Die) -> Vec<Throw> {
            let faces = die.chances();
            let with_second_die = |&(first, first_chance): &(Face, f64)| {
                faces.iter().map(move |&(second, second_chance)| ([first, second], first_chance * second_chance))
            };
            faces.iter().flat_map(with_second_die).collect()
        }
        static FUDGE: LazyLock<Vec<Throw>> = LazyLock::new(|| {
            // Throws with the same difference usually have the same result, which is quicker to sum if they are
            // adjacent.
            let mut throws = all(Die::Fudge);
            throws.sort_by_key(|([first, second], _)| first - second);
            throws
        });
        static D20: LazyLock<Vec<Throw>> = LazyLock::new(|| all(Die::D20));
        if self == Self::Added { &FUDGE } else { &D20 }
    }
}
