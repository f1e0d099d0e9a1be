//! Each shape of contest as the solver and the simulator see it. The rules themselves are those of play.

mod by_round;
pub mod challenge;
pub mod coins;
pub mod duel;
pub mod fight;
pub mod pairing;
pub mod race;
mod states;
