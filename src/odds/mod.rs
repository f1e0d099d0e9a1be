//! Who will win, how long it will take, and what to do now. `docs/odds.md` has the method, the budget and the limits.
//!
//! | to learn | call |
//! |---|---|
//! | the odds from a state | [`Oracle::odds`] |
//! | the win chance on each waiting choice | [`Oracle::choices`] |
//! | when to cash or strike | [`Oracle::chart`] |
//! | the win chance after every step, with luck and costly choices | [`Oracle::analyse`] |
//! | win chance and length over skill gap and one option | [`grid`], with [`grid_options`] |
//! | rule variants side by side | [`variants`] |
//! | the settings nearest to a wanted chance and length | [`tune`] |
//!
//! Every call blocks, so a window makes it on a worker. Each takes a [`Watch`], and gives [`Cancelled`] soon after
//! that is cancelled. Those with a callback report their figures so far through it, on the calling thread. Keep one
//! [`Oracle`] between calls: it remembers solved duels, which makes each later step of one a look-up.

mod advice;
mod analysis;
mod chart;
mod dials;
mod figures;
mod games;
mod oracle;
mod query;
mod shelf;
mod simulator;
mod solver;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;
mod tune;
mod watch;

pub use advice::{Advice, Move};
pub use analysis::{Analysis, Point, Slip, Swing};
pub use chart::Chart;
pub use figures::{End, Fate, Method, Odds, Reason};
pub use oracle::Oracle;
pub use query::{Effort, Query};
pub use survey::{Grid, Variant, grid, grid_options, variants};
pub use tactics::Tactic;
pub use tune::{Offer, Target, tune};
pub use watch::{Cancelled, Watch};
