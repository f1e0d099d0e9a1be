//! Dice and their exact weights.

use rand::{Rng, RngExt, SeedableRng};

use crate::limits;
use crate::refusal::Result;
use crate::words::signed;

/// The random number generator. A specific algorithm is named, so that a seed gives the same dice in every release.
pub type Roller = rand::rngs::Xoshiro256PlusPlus;

/// Makes a random number generator. Without a seed, its dice are different on every run.
pub fn roller(seed: Option<u64>) -> Roller {
    Roller::seed_from_u64(seed.unwrap_or_else(rand::random))
}

/// What a die shows: a 4dF total, a d20's number, 1 for heads or 0 for tails, or a count of boons.
pub type Face = i16;

/// For each total from −4 to +4, how many of the 81 ways that 4dF can fall give that total. "4dF" is four Fudge dice,
/// each of which shows −1, 0 or +1.
pub const FUDGE_WAYS: [u32; 9] = [1, 4, 10, 16, 19, 16, 10, 4, 1];

/// The total of each of the 81 ways that four Fudge dice can fall.
const FUDGE_TOTALS: [i8; 81] = {
    let mut totals = [0; 81];
    let mut way = 0;
    while way < 81 {
        // Each base-3 digit of `way` is one die, with 0 to 2 standing for −1 to +1.
        totals[way] = (way % 3 + way / 3 % 3 + way / 9 % 3 + way / 27) as i8 - 4;
        way += 1;
    }
    totals
};

/// A handful of six-sided dice, with `plus` added to each. Every die that comes to 6 or more is a success, which is
/// called a *boon*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pool {
    pub dice: i16,
    pub plus: i16,
}

impl Pool {
    /// Whether a die of this pool that shows `pips` is a boon.
    pub fn is_boon(self, pips: i16) -> bool {
        pips + self.plus >= 6
    }

    fn boon_chance(self) -> f64 {
        (1..=6).filter(|&pips| self.is_boon(pips)).count() as f64 / 6.0
    }
}

impl std::fmt::Display for Pool {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.plus {
            0 => write!(f, "{}d", self.dice),
            plus => write!(f, "{}d{plus:+}", self.dice),
        }
    }
}

/// What is thrown to get one [`Face`]. Four Fudge dice, or a whole pool, count as a single `Die`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Fudge,
    D20,
    Coin,
    Boons(Pool),
}

impl Die {
    /// Returns `face` if this die can show it, and refuses it otherwise.
    pub fn check(self, face: i64) -> Result<Face> {
        match self {
            Self::Fudge => {
                require!((-4..=4).contains(&face), "Fudge dice total −4 to +4, so {} is not a roll", signed(face));
                Ok(face as Face)
            }
            Self::D20 => limits::within("a d20", face, 1..=20),
            Self::Coin => limits::within("a coin (1 for heads, 0 for tails)", face, 0..=1),
            Self::Boons(pool) => limits::within(&format!("the boons from {pool}"), face, 0..=pool.dice),
        }
    }

    pub fn roll(self, roller: &mut impl Rng) -> Face {
        match self {
            Self::Fudge => FUDGE_TOTALS[roller.random_range(0..81u32) as usize].into(),
            Self::D20 => roller.random_range(1..=20),
            Self::Coin => roller.random_range(0..=1),
            Self::Boons(pool) => (0..pool.dice).filter(|_| pool.is_boon(roller.random_range(1..=6))).count() as Face,
        }
    }

    /// Every face that can come up, in rising order, with its chance.
    pub fn chances(self) -> Vec<(Face, f64)> {
        match self {
            Self::Fudge => (-4..=4).zip(FUDGE_WAYS.map(|ways| f64::from(ways) / 81.0)).collect(),
            Self::D20 => (1..=20).map(|face| (face, 0.05)).collect(),
            Self::Coin => vec![(0, 0.5), (1, 0.5)],
            Self::Boons(pool) => {
                // `chances[count]` is the chance of exactly `count` boons. It is built up by adding one die at a time.
                let boon = pool.boon_chance();
                let mut chances = vec![0.0; pool.dice as usize + 1];
                chances[0] = 1.0;
                for _ in 0..pool.dice {
                    for count in (0..chances.len()).rev() {
                        let one_fewer = if count > 0 { chances[count - 1] } else { 0.0 };
                        chances[count] = chances[count] * (1.0 - boon) + one_fewer * boon;
                    }
                }
                (0..).zip(chances).filter(|&(_, chance)| chance > 0.0).collect()
            }
        }
    }

    /// A face as it is shown and typed.
    pub fn show(self, face: Face) -> String {
        match self {
            Self::Fudge => signed(face),
            Self::Coin => if face == 1 { "H" } else { "T" }.into(),
            Self::D20 | Self::Boons(_) => face.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rolled_table_has_the_exact_weights() {
        let ways: Vec<u32> =
            (-4..=4).map(|total| FUDGE_TOTALS.iter().filter(|&&rolled| rolled == total).count() as u32).collect();
        assert_eq!(ways, FUDGE_WAYS);
    }

    /// Naming the generator is not enough: `rand` has also changed how it seeds one, and how it draws from a range.
    #[test]
    fn a_seed_gives_the_same_dice_in_every_release() {
        let rolls = |die: Die| {
            let mut roller = roller(Some(7));
            [(); 10].map(|()| die.roll(&mut roller))
        };
        assert_eq!(rolls(Die::Fudge), [-2, -1, 0, 0, 2, -1, 0, 2, 3, -1]);
        assert_eq!(rolls(Die::D20), [2, 4, 15, 9, 20, 10, 15, 7, 20, 2]);
        assert_eq!(rolls(Die::Coin), [0, 0, 1, 0, 1, 0, 1, 0, 1, 0]);
        assert_eq!(rolls(Die::Boons(Pool { dice: 5, plus: 1 })), [2, 2, 1, 1, 3, 0, 2, 2, 1, 1]);
    }

    #[test]
    fn boons_are_binomial() {
        let chances = Die::Boons(Pool { dice: 2, plus: 1 }).chances();
        for (got, want) in chances.iter().zip([4.0 / 9.0, 4.0 / 9.0, 1.0 / 9.0]) {
            assert!((got.1 - want).abs() < 1e-12);
        }
        assert_eq!(Die::Boons(Pool { dice: 3, plus: 5 }).chances(), [(3, 1.0)]);
    }
}
