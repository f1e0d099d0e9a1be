//! Reads what a GM types. The window and the command line both use this code.
//!
//! - An *entry* is a line that says what happens in play, such as `+1 -2` or `flee Imps`. [`Reader`] reads entries.
//! - A *cast line* describes a character, as in `Meg: Cutlass Great, 2 followers`. The *cast* is everyone in an
//!   encounter, and each part after the line's colon is an *item*. See [`cast`] and [`items`].
//! - A *stat block* is a character's description that was pasted from elsewhere. See [`statblock`].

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
pub use names::{copies_on_side, find_name};
