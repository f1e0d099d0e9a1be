//! Files: their formats, safe saving, and what is kept in the user's data folder.

pub mod disk;
mod error;
pub mod format;
mod home;
pub mod lists;
mod lock;
mod os;
pub mod recovery;
pub mod roster;
mod save;
#[cfg(test)]
mod tests;
pub mod text;
pub mod versions;

pub use error::{Cause, FileError, FileKind};
pub use home::Home;
pub use save::{open, save, save_text};
