//! Someone's dice, compared with what was to be expected of them.

use crate::dice::{Die, Face};
use crate::words::{counted, signed_tenths};

/// Luck is ordinary within this many standard deviations. Fair dice fall outside that about one time in eighty, so even
/// a table of six seldom has one player called lucky or unlucky for no reason.
pub const ORDINARY: f64 = 2.5;

/// Dice whose faces can be averaged together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DiceKind {
    Fudge,
    D20,
    Boons,
    Coins,
}

/// The totals of one or more rolls of one kind of dice, with what fair dice would give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Luck {
    pub kind: DiceKind,
    pub rolls: u32,
    /// The sum of the faces rolled: 4dF totals, d20 numbers, boons or heads.
    total: f64,
    expected: f64,
    variance: f64,
}

impl Luck {
    pub fn of_roll(die: Die, face: Face) -> Self {
        let chances = die.chances();
        let moment = |power| chances.iter().map(|&(face, chance)| f64::from(face).powi(power) * chance).sum::<f64>();
        let kind = match die {
            Die::Fudge => DiceKind::Fudge,
            Die::D20 => DiceKind::D20,
            Die::Boons(_) => DiceKind::Boons,
            Die::Coin => DiceKind::Coins,
        };
        Self { kind, rolls: 1, total: face.into(), expected: moment(1), variance: moment(2) - moment(1).powi(2) }
    }

    /// Adds these rolls to those of the same kind in `all`, which is kept in order of kind.
    pub fn add_to(self, all: &mut Vec<Self>) {
        match all.binary_search_by_key(&self.kind, |luck| luck.kind) {
            Ok(place) => {
                let sum = &mut all[place];
                sum.rolls += self.rolls;
                sum.total += self.total;
                sum.expected += self.expected;
                sum.variance += self.variance;
            }
            Err(place) => all.insert(place, self),
        }
    }

    /// How much better than expected the mean roll was. A low d20 is a good one.
    pub fn per_roll(&self) -> f64 {
        let beyond = (self.total - self.expected) / f64::from(self.rolls);
        if self.kind == DiceKind::D20 { -beyond } else { beyond }
    }

    /// How much better than expected the rolls were, in standard deviations of their total.
    pub fn deviations(&self) -> f64 {
        if self.variance > 1e-9 { self.per_roll() * f64::from(self.rolls) / self.variance.sqrt() } else { 0.0 }
    }

    pub fn is_ordinary(&self) -> bool {
        self.deviations().abs() < ORDINARY
    }

    pub fn verdict(&self) -> &'static str {
        match self.deviations() {
            _ if self.is_ordinary() => "Average luck",
            0.0.. => "Lucky",
            _ => "Unlucky",
        }
    }

    /// The dice in a few words, such as "−0.2 a roll" or "7 boons, 5.3 expected".
    pub fn words(&self) -> String {
        let mean = self.total / f64::from(self.rolls);
        let count = |noun| format!("{}, {:.1} expected", counted(self.total as i64, noun), self.expected);
        match self.kind {
            DiceKind::Fudge => format!("{} a roll", signed_tenths(mean)),
            DiceKind::D20 => format!("{mean:.1} a roll on a d20"),
            DiceKind::Boons => count("boon"),
            DiceKind::Coins => count("head"),
        }
    }

    /// The verdict with its figures, such as "Average luck (−0.2 a roll)".
    pub fn in_full(&self) -> String {
        format!("{} ({})", self.verdict(), self.words())
    }
}
