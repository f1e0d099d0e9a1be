//! Who will win, how long it will take, and what to do now. `docs/odds.md` has the method, the budget and the limits.
//!
//! | to learn | call |
//! |---|---|
//! | the odds from a state | [`OddsEngine::odds`] |
//! | the range from casual play to good play | [`OddsEngine::forecast`] |
//! | whom to attack or heal this round | [`OddsEngine::plans`] |
//! | the win chance on each waiting choice | [`OddsEngine::choices`] |
//! | when to cash or strike | [`OddsEngine::chart`] |
//! | the win chance after every step, with luck and costly choices | [`OddsEngine::analyse`] |
//! | win chance and length over skill gap and one option | [`grid`], with [`grid_options`] |
//! | rule variants side by side | [`variants`] |
//! | the settings nearest to a wanted chance and length | [`tune`] |
//! | foes for a wanted danger and length | [`Suggester`] |
//! | the chance through a whole night | [`through_the_night`] |
//!
//! Every call blocks, so a window makes it on a worker. Each takes a [`Monitor`], and gives [`Cancelled`] soon after
//! that is cancelled. Those with a callback report their figures so far through it, on the calling thread. Keep one
//! [`OddsEngine`] between calls: it remembers what it has solved and learned, so later steps are quick.
//!
//! Words that are used throughout this module:
//!
//! - A *position* is a state of a contest, together with how far the exchange under way has come.
//! - A *transition* leads from one position to the next, by one option of a choice or one result of a roll. The work
//!   of solving a contest exactly is counted in transitions, and its *budget* is the most that it may take.
//! - A *learned value* is a small neural network that estimates each side's win chance in the positions of one fight.
//! - A *run* is one simulated contest.
//! - A tactic *takes judgement* if it weighs each option by its win chance. Otherwise it plays by *habit*, which means
//!   by a fixed rule.
//! - A *roller* is a fighter who rolls dice. A whole group has only one roller, its leader.

mod adjustment;
mod advice;
mod analysis;
mod costly;
mod design;
mod engine;
mod fight;
mod figures;
mod forecast;
mod games;
mod monitor;
mod night;
mod query;
mod question;
mod simulator;
mod solver;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Plan};
pub use analysis::{Account, Analysis, Point, Swing};
pub use costly::{Better, CostlyChoice};
pub use design::{Locks, Offer, Suggester, Suggestion, Target, Wish, tune};
pub use engine::OddsEngine;
pub use fight::chart::{Chart, ChartCell};
pub use figures::{End, Fate, Method, Odds, Reason, Way, Ways};
pub use forecast::{Danger, Forecast};
pub use monitor::{Cancelled, Monitor};
pub use night::{PlannedEncounter, PlannedOdds, through_the_night};
#[cfg(test)]
pub use query::MOST_ROUNDS;
pub use query::{Effort, Query};
pub use survey::{Grid, Variant, grid, grid_options, variants};
pub use tactics::Tactic;
