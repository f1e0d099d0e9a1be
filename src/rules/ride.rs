//! Let it ride: a win builds a bonus, or cashes it in as a hit.

use super::options::{Knob, Mark, Value, knob, rising};
use crate::refusal::Result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ride {
    /// The least margin that earns each of `gains`.
    pub margins: [i16; 4],
    pub gains: [i16; 4],
    /// A gain adds to the bonus held, where otherwise the higher is kept.
    pub adds: bool,
    pub cap: i16,
    pub cash_margin: i16,
    pub raise: bool,
    pub risk_resets: bool,
}

const BANDS: [&str; 4] = ["Narrow", "Clear", "Wide", "Expert"];

impl Ride {
    pub const USUAL: Self = Self {
        margins: [1, 2, 4, 6],
        gains: [1, 2, 3, 4],
        adds: false,
        cap: 12,
        cash_margin: 2,
        raise: true,
        risk_resets: false,
    };
    pub const CLASSIC: Self = Self { gains: [0, 1, 2, 3], adds: true, ..Self::USUAL };

    /// The bonus after riding a win by `margin`.
    #[inline]
    pub fn ridden(&self, held: u8, margin: i16) -> u8 {
        let band = self.margins.iter().filter(|&&least| margin >= least).count();
        let gain = band.checked_sub(1).map_or(0, |band| self.gains[band]);
        let built = if self.adds { i16::from(held) + gain } else { gain };
        held.max(built.min(self.cap) as u8)
    }

    /// The most that riding can build.
    #[inline]
    pub fn ceiling(&self) -> i16 {
        if self.adds { self.cap } else { self.gains[3].min(self.cap) }
    }

    pub fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![
            knob(
                "raise",
                "Raising the risk",
                Mark::Source,
                "Before a mutual exchange, either may raise both risks by N, at −N to their own roll.",
                Value::Switch(&mut self.raise),
            ),
            knob(
                "risk-resets",
                "A wound resets the risk",
                Mark::Source,
                "After a wound, both fighters go back to the encounter's risk.",
                Value::Switch(&mut self.risk_resets),
            ),
            knob(
                "margins",
                "Winning margins",
                Mark::Source,
                "The least margin of each kind of win.",
                Value::Numbers(&mut self.margins, &BANDS, 1..=30),
            ),
            knob(
                "gains",
                "Bonus for riding",
                Mark::Source,
                "What each kind of win gains when it is let ride.",
                Value::Numbers(&mut self.gains, &BANDS, 0..=30),
            ),
            knob(
                "adds",
                "Gains add up",
                Mark::Source,
                "On: a gain adds to the bonus held. Off: the higher of the two is kept.",
                Value::Switch(&mut self.adds),
            ),
            knob(
                "cap",
                "Highest bonus",
                Mark::Ours,
                "Riding never builds a bonus past this.",
                Value::Number(&mut self.cap, 1..=99),
            ),
            knob(
                "cash-margin",
                "Margin to cash in",
                Mark::Rebuilt,
                "A narrower win rides without asking.",
                Value::Number(&mut self.cash_margin, 1..=30),
            ),
        ]
    }

    pub fn check(&self) -> Result<()> {
        rising("margins", &self.margins, "a wider win would count as a narrower one")?;
        rising("gains", &self.gains, "a wider win would gain less")
    }
}
