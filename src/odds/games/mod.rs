//! Challenges, races and coin contests, as the solver and the simulator see them. The rules are those of play.

mod by_round;
pub mod challenge;
pub mod coins;
pub mod race;
