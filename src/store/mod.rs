//! Files: the format, safe saving, and what is kept in the user's data folder.

pub mod disk;
pub mod document;
pub mod format;
mod home;
pub mod lists;
pub mod recovery;
pub mod roster;
#[cfg(test)]
mod tests;
pub mod text;
pub mod versions;

use std::path::{Path, PathBuf};

pub use home::Home;

/// Why a file could not be read or written. The file is as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("cannot be read: {0}")]
    Read(std::io::Error),
    #[error("cannot be saved, and is as it was: {0}")]
    Write(std::io::Error),
    #[error("is larger than the limit of 64 MiB")]
    TooLarge,
    #[error("is in format {0}, from a newer Riposte; this one reads format {current}. Update Riposte to open it", current = document::FORMAT)]
    TooNew(u64),
    #[error("line {line}: {what}")]
    Damaged { line: usize, what: String },
    #[error("was changed by another program since it was opened, so it was not overwritten")]
    Changed,
    #[error("exists already, and was not overwritten")]
    Exists,
}

impl Cause {
    pub fn of(self, path: &Path) -> FileError {
        FileError { path: path.into(), cause: self }
    }

    /// Damage at a byte `offset` in `text`.
    fn at(text: &str, offset: usize, what: impl ToString) -> Self {
        Self::Damaged {
            line: text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1,
            what: what.to_string(),
        }
    }
}
