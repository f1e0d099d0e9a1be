//! Files: their formats, safe saving, and what is kept in the user's data folder.

pub mod campaign;
mod data_folder;
pub mod disk;
mod encounter_file;
mod error;
pub mod format;
pub mod lists;
mod lock;
mod os;
pub mod recovery;
pub mod roster;
mod roster_entry;
mod save;
#[cfg(test)]
mod tests;
pub mod text;
pub mod versions;

pub use data_folder::DataFolder;
pub use encounter_file::{EncounterFile, open, save};
pub use error::{Cause, FileError, FileKind};
pub use save::save_text;
