//! Point pools: a win fills the winner's pool, or strikes at the loser's.

use super::options::{Knob, Mark, Value, knob};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pools {
    pub half: bool,
    pub cap: i16,
    pub push: bool,
    /// The points short that add one level to a hit.
    pub short_per_level: i16,
}

impl Pools {
    pub const USUAL: Self = Self { half: false, cap: 12, push: true, short_per_level: 2 };

    /// The pool after taking a win by `margin`.
    #[inline]
    pub fn taken(&self, pool: u8, margin: i16) -> u8 {
        let gain = if self.half { (margin + 1) / 2 } else { margin };
        pool.max(gain.saturating_add(pool.into()).min(self.cap) as u8)
    }

    /// Strikes `margin` from `pool`. If it is short, gives what the hit adds.
    #[inline]
    pub fn strike(&self, pool: &mut u8, margin: i16) -> Option<i16> {
        let short = margin - i16::from(*pool);
        *pool = (-short).max(0) as u8;
        (short > 0).then(|| short / self.short_per_level)
    }

    pub fn knobs(&mut self) -> Vec<Knob<'_>> {
        vec![
            knob(
                "push",
                "Pushing",
                Mark::Source,
                "Before an exchange, either may spend points for +1 each to that roll.",
                Value::Switch(&mut self.push),
            ),
            knob(
                "half",
                "Take half the margin",
                Mark::Source,
                "Taking adds half the margin, rounded up, not all of it.",
                Value::Switch(&mut self.half),
            ),
            knob(
                "cap",
                "Largest pool",
                Mark::Ours,
                "Taking never fills a pool past this.",
                Value::Number(&mut self.cap, 1..=99),
            ),
            knob(
                "short",
                "Points short for each level",
                Mark::Source,
                "A strike that empties the pool is a hit, one level higher for each this many points short.",
                Value::Number(&mut self.short_per_level, 1..=9),
            ),
        ]
    }
}
