//! Reads what a GM types. The window and the command line both use this code.

pub mod amend;
mod augments;
pub mod cast;
mod commands;
pub mod dice;
mod entry;
pub mod goals;
pub mod hints;
pub mod items;
mod names;
mod quick_rolls;
mod rulings;
mod sayings;
mod scan;
pub mod statblock;
pub mod strength;
#[cfg(test)]
mod tests;
pub mod verbs;

pub use entry::Reader;
pub use names::{find_name, kin};
