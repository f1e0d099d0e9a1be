//! Let it ride: the winner either lets a win ride, which builds a bonus to later rolls, or cashes the bonus in as a
//! hit.

use crate::refusal::Result;
use crate::rules::options::Provenance::{Ours, Rebuilt, Source};
use crate::rules::options::{RuleOption, Value, rising};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ride {
    /// The least margin that earns each of `gains`.
    pub margins: [i16; 4],
    /// The bonus for riding a win in each of the [`BANDS`].
    pub gains: [i16; 4],
    /// Whether a gain is added to the bonus already held. Otherwise the higher of the two is kept.
    pub adds: bool,
    /// The highest bonus.
    pub cap: i16,
    /// The least margin with which a winner may cash in. A narrower win always rides.
    pub cash_margin: i16,
    /// Whether fighters may raise the risk before a mutual exchange.
    pub raise: bool,
    /// Whether a wound puts both fighters back to the risk that they started with.
    pub risk_resets: bool,
}

/// The names of the four sizes of win.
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

    /// The bonus of a fighter who had `held`, after they let a win by `margin` ride.
    pub fn ridden(&self, held: u8, margin: i16) -> u8 {
        let band = self.margins.iter().filter(|&&least| margin >= least).count();
        let gain = band.checked_sub(1).map_or(0, |band| self.gains[band]);
        let built = if self.adds { i16::from(held) + gain } else { gain };
        held.max(built.min(self.cap) as u8)
    }

    /// The highest bonus that riding can build.
    pub fn ceiling(&self) -> i16 {
        if self.adds { self.cap } else { self.gains[3].min(self.cap) }
    }

    pub fn options(&mut self) -> Vec<RuleOption<'_>> {
        vec![
            Source
                .option("raise", "Raising the risk", Value::Switch(&mut self.raise))
                .help("Before a mutual exchange, either may raise both risks by N, at −N to their own roll."),
            Source
                .option("risk-resets", "A wound resets the risk", Value::Switch(&mut self.risk_resets))
                .help("After a wound, both fighters go back to the encounter's risk."),
            Source
                .option("margins", "Winning margins", Value::Numbers(&mut self.margins, &BANDS, 1..=30))
                .help("The least margin of each kind of win."),
            Source
                .option("gains", "Bonus for riding", Value::Numbers(&mut self.gains, &BANDS, 0..=30))
                .help("What each kind of win gains when it is let ride."),
            Source
                .option("adds", "Gains add up", Value::Switch(&mut self.adds))
                .help("On: a gain adds to the bonus held. Off: the higher of the two is kept."),
            Ours.option("cap", "Highest bonus", Value::Number(&mut self.cap, 1..=99))
                .help("Riding never builds a bonus past this."),
            Rebuilt
                .option("cash-margin", "Margin to cash in", Value::Number(&mut self.cash_margin, 1..=30))
                .help("A narrower win rides without asking."),
        ]
    }

    pub fn check(&self) -> Result<()> {
        rising("margins", &self.margins, "a wider win would count as a narrower one")?;
        rising("gains", &self.gains, "a wider win would gain less")
    }
}
