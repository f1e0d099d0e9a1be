//! Challenges, races and coin contests, in the form that the solver and the simulator need. They call the same rules
//! code as real play does.

mod by_round;
pub mod challenge;
pub mod coins;
pub mod race;
