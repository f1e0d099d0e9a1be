//! What a GM types. The window and the command line read it with this same code.

pub mod cast;
mod dice;
mod entry;
pub mod hints;
mod names;
mod scan;
pub mod statblock;
pub mod verbs;

pub use entry::{Reader, choice_words};
pub use names::{choose, kin};
