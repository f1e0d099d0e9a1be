//! Quick rolls: the ability tests and simple contests that are not exchanges. They are read in the same way during a
//! fight and between encounters.

use super::dice_rule::DiceRule;
use super::exchange::{Grade, Reading};
use super::successes;
use crate::dice::Face;

/// What a quick roll is made against. `Foe` is the type that describes an opponent, such as their rating.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Against<Foe> {
    /// There is no opposition, so the roll is a plain ability test.
    #[default]
    Nothing,
    /// A fixed level, for which no die is rolled. A result that meets it succeeds.
    Difficulty(i16),
    /// A rating that belongs to no character, for which a second die is rolled.
    Resistance(i16),
    Someone(Foe),
}

impl<Foe> Against<Foe> {
    /// Whether a second die is rolled.
    pub fn is_rolled(&self) -> bool {
        matches!(self, Self::Resistance(_) | Self::Someone(_))
    }

    pub fn foe(&self) -> Option<&Foe> {
        if let Self::Someone(foe) = self { Some(foe) } else { None }
    }

    pub fn try_map<T, E>(&self, convert: impl FnOnce(&Foe) -> Result<T, E>) -> Result<Against<T>, E> {
        Ok(match self {
            Self::Nothing => Against::Nothing,
            Self::Difficulty(level) => Against::Difficulty(*level),
            Self::Resistance(rating) => Against::Resistance(*rating),
            Self::Someone(foe) => Against::Someone(convert(foe)?),
        })
    }

    pub fn map<T>(&self, convert: impl FnOnce(&Foe) -> T) -> Against<T> {
        let Ok(converted) = self.try_map(|foe| Ok::<_, std::convert::Infallible>(convert(foe)));
        converted
    }
}

impl Against<i32> {
    /// The rating of the second die, if there is one.
    pub fn rolled_rating(&self) -> Option<i32> {
        match *self {
            Self::Resistance(rating) => Some(rating.into()),
            Self::Someone(rating) => Some(rating),
            Self::Nothing | Self::Difficulty(_) => None,
        }
    }
}

/// How one roller's quick roll came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuickResult {
    Test {
        /// The level reached in Fudge, the rating in `chain`, or the successes in QuestWorlds.
        total: i32,
        grade: Option<Grade>,
        /// The rating that was rolled against, if it cannot be worked out from the total. Older files lack it.
        rating: Option<i32>,
    },
    Contest(Reading),
}

/// One roller's part in a quick roll, with all that is needed to describe it. `Who` identifies someone who rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt<Who> {
    pub by: Who,
    pub against: Against<Who>,
    /// The roller's die, and the second die if one is rolled.
    pub dice: [Face; 2],
    /// How many points were spent on each of those dice.
    pub points: [u8; 2],
    pub result: QuickResult,
}

impl DiceRule {
    /// The rating of an ability that is not on the sheet.
    pub fn untrained(self) -> i16 {
        match self {
            Self::Added => -2,
            Self::Bumped => 6,
            Self::Counted => 5,
        }
    }

    /// The most points that one roller can spend on one roll.
    pub fn most_points(self) -> u8 {
        if self == Self::Added { u8::MAX } else { 1 }
    }

    /// Reads one roller's dice. `against` gives the rating of anyone who rolls against them.
    pub fn quick_roll(self, rating: i32, against: &Against<i32>, dice: [Face; 2], points: [u8; 2]) -> QuickResult {
        match against.rolled_rating() {
            Some(other) => QuickResult::Contest(self.contest_with_points([rating, other], dice, points)),
            None => {
                let (total, grade) = self.test(rating, dice[0], points[0]);
                QuickResult::Test { total, grade, rating: (self == Self::Counted).then_some(rating) }
            }
        }
    }

    /// Whether a roller succeeded. It is `None` for a Fudge test with no difficulty, which has only a level.
    pub fn succeeds<Foe>(self, result: QuickResult, against: &Against<Foe>) -> Option<bool> {
        match (result, against, self) {
            (QuickResult::Contest(reading), ..) => Some(reading.lead > 0),
            (QuickResult::Test { total, .. }, Against::Difficulty(level), _) => Some(total >= i32::from(*level)),
            (QuickResult::Test { total, .. }, _, Self::Counted) => Some(total > 0),
            (QuickResult::Test { grade, .. }, ..) => {
                grade.map(|grade| matches!(grade, Grade::Success | Grade::Critical))
            }
        }
    }

    /// The chance that a roller succeeds without spending a point.
    pub fn quick_chance(self, rating: i32, against: &Against<i32>) -> Option<f64> {
        let success = |&(dice, chance): &([Face; 2], f64)| {
            self.succeeds(self.quick_roll(rating, against, dice, [0; 2]), against)
                .map(|wins| if wins { chance } else { 0.0 })
        };
        self.throws().iter().map(success).sum()
    }

    /// In a group contest of QuestWorlds, the total successes of the rollers and of their opposition, whoever won each
    /// single roll. Returns `None` if these attempts are not such a contest.
    pub fn group_contest<Who>(self, attempts: &[Attempt<Who>]) -> Option<[i32; 2]> {
        let mut totals = [0; 2];
        for Attempt { dice, points, result, .. } in attempts {
            let QuickResult::Contest(reading) = result else { return None };
            for side in 0..2 {
                totals[side] += successes::count(reading.ratings[side], dice[side]).0 + i32::from(points[side]);
            }
        }
        if self == Self::Counted && attempts.len() > 1 { Some(totals) } else { None }
    }

    /// The chance that a group with these ratings wins a group contest, or `None` if the roll is not such a contest.
    pub fn group_chance(self, ratings: &[i32], against: &Against<i32>) -> Option<f64> {
        if self != Self::Counted || ratings.len() <= 1 {
            return None;
        }
        let opposition = against.rolled_rating()?;
        // This maps each lead in successes that the group could have to its chance. The dice are added one at a time.
        let mut leads = std::collections::BTreeMap::from([(0, 1.0)]);
        for (rating, sign) in ratings.iter().flat_map(|&rating| [(rating, 1), (opposition, -1)]) {
            for (lead, so_far) in std::mem::take(&mut leads) {
                for (face, chance) in self.die().chances() {
                    *leads.entry(lead + sign * successes::count(rating, face).0).or_insert(0.0) += so_far * chance;
                }
            }
        }
        Some(leads.range(1..).map(|(_, chance)| chance).sum())
    }
}
