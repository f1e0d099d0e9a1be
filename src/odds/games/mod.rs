//! Each shape of contest as the solver and the simulator see it. The rules themselves are those of play.

pub mod challenge;
pub mod coins;
pub mod duel;
pub mod fray;
mod ledger;
pub mod pairing;
pub mod race;
mod timetable;
