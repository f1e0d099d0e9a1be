//! Point pools: a win fills the winner's pool, or strikes at the loser's.

use crate::rules::options::Provenance::{Ours, Source};
use crate::rules::options::{RuleOption, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pools {
    /// Whether taking a win adds only half its margin, rounded up, to the pool.
    pub half: bool,
    /// The largest pool.
    pub cap: i16,
    /// Whether a fighter may spend points from their pool before an exchange, for +1 each.
    pub push: bool,
    /// How many points the loser's pool must fall short of a strike to add one level to the hit.
    pub short_per_level: i16,
}

impl Pools {
    pub const USUAL: Self = Self { half: false, cap: 12, push: true, short_per_level: 2 };

    /// The pool after taking a win by `margin`.
    pub fn taken(&self, pool: u8, margin: i16) -> u8 {
        let gain = if self.half { (margin + 1) / 2 } else { margin };
        pool.max(gain.saturating_add(pool.into()).min(self.cap) as u8)
    }

    /// Takes `margin` from `pool`. If the pool cannot cover it, returns the levels that the shortfall adds to the hit.
    pub fn strike(&self, pool: &mut u8, margin: i16) -> Option<i16> {
        let short = margin - i16::from(*pool);
        *pool = (-short).max(0) as u8;
        if short > 0 { Some(short / self.short_per_level) } else { None }
    }

    pub fn options(&mut self) -> Vec<RuleOption<'_>> {
        vec![
            Source
                .option("push", "Pushing", Value::Switch(&mut self.push))
                .help("Before an exchange, either may spend points for +1 each to that roll."),
            Source
                .option("half", "Take half the margin", Value::Switch(&mut self.half))
                .help("Taking adds half the margin, rounded up, not all of it."),
            Ours.option("cap", "Largest pool", Value::Number(&mut self.cap, 1..=99))
                .help("Taking never fills a pool past this."),
            Source
                .option("short", "Points short for each level", Value::Number(&mut self.short_per_level, 1..=9))
                .help("A strike that empties the pool is a hit, one level higher for each this many points short."),
        ]
    }
}
