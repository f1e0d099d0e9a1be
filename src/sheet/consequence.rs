//! Benefits and consequences: what winning or losing a contest leaves on a sheet, until it wanes.

use super::Sheet;

/// How much a benefit or a consequence grows with each degree of victory, and shrinks with each rest.
const STEP: i16 = 5;
/// The largest benefit or consequence that a contest can give.
const LARGEST: i16 = 20;

/// A named modifier that lasts from one encounter to the next. It is a benefit if its amount is above 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Consequence {
    pub name: String,
    pub amount: i16,
}

impl Consequence {
    /// The size of the victor's benefit, or of the loser's consequence, after a contest of this degree.
    pub fn size_at(degree: u8) -> i16 {
        (STEP * (i16::from(degree) + 1)).min(LARGEST)
    }
}

impl std::fmt::Display for Consequence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, crate::words::signed(self.amount))
    }
}

impl Sheet {
    /// Adds a benefit or a consequence, in place of any that has the same name.
    pub fn add_consequence(&mut self, consequence: Consequence) {
        self.consequences.retain(|old| old.name != consequence.name);
        self.consequences.push(consequence);
    }

    /// Lets every benefit and consequence wane by one step, and drops those that are gone.
    pub(super) fn wane(&mut self) {
        for consequence in &mut self.consequences {
            consequence.amount -= consequence.amount.clamp(-STEP, STEP);
        }
        self.consequences.retain(|consequence| consequence.amount != 0);
    }
}
