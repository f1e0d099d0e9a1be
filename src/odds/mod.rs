//! Who will win, how long it will take, and what to do now. `docs/odds.md` has the method, the budget and the limits.
//!
//! | to learn | call |
//! |---|---|
//! | the odds from a state | [`OddsEngine::odds`] |
//! | the win chance on each waiting choice | [`OddsEngine::choices`] |
//! | when to cash or strike | [`OddsEngine::chart`] |
//! | the win chance after every step, with luck and costly choices | [`OddsEngine::analyse`] |
//! | win chance and length over skill gap and one option | [`grid`], with [`grid_options`] |
//! | rule variants side by side | [`variants`] |
//! | the settings nearest to a wanted chance and length | [`tune`] |
//!
//! Every call blocks, so a window makes it on a worker. Each takes a [`Monitor`], and gives [`Cancelled`] soon after
//! that is cancelled. Those with a callback report their figures so far through it, on the calling thread. Keep one
//! [`OddsEngine`] between calls: it remembers what it has solved and learned, so later steps are quick.

mod adjustment;
mod advice;
mod analysis;
mod engine;
mod fight;
mod figures;
mod games;
mod monitor;
mod query;
mod question;
mod simulator;
mod solver;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;
mod tune;

pub use adjustment::Locks;
pub use advice::Advice;
pub use analysis::{Account, Analysis, CostlyChoice, Point, Swing};
pub use engine::OddsEngine;
pub use fight::chart::{Chart, ChartCell};
pub use figures::{End, Fate, Method, Odds, Reason, Way, Ways};
pub use monitor::{Cancelled, Monitor};
#[cfg(test)]
pub use query::MOST_ROUNDS;
pub use query::{Effort, Query};
pub use survey::{Grid, Variant, grid, grid_options, variants};
pub use tactics::Tactic;
pub use tune::{Offer, Target, tune};
