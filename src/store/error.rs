//! Why a file could not be read or written.

use std::path::{Path, PathBuf};

use crate::refusal::Refusal;

/// A failure to read or write a file. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: Cause,
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Self {
        refusal!("{error}")
    }
}

/// What went wrong with a file. Each message is written to follow the file's path.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("cannot be read: {0}")]
    Read(std::io::Error),
    #[error("cannot be saved, and is as it was: {0}")]
    Write(std::io::Error),
    #[error("cannot be read to see what saving would replace, so it is as it was: {0}")]
    Unchecked(std::io::Error),
    #[error("is larger than the limit of {most_mib} MiB")]
    TooLarge { most_mib: usize },
    #[error(
        "is in format {found}, from a newer Riposte; this one reads up to format {latest}. Update Riposte to open it"
    )]
    TooNew { found: u64, latest: u64 },
    #[error("is {found}, not {wanted}")]
    WrongKind { found: FileKind, wanted: FileKind },
    #[error("line {line}: {what}")]
    Damaged { line: usize, what: String },
    #[error("was changed by another program since it was opened, so it was not overwritten")]
    Changed,
    #[error("exists already, and was not overwritten")]
    Exists,
    #[error("is a link, and a campaign uses only the files in its own folder")]
    Link,
    #[error("is not a campaign yet: it has no {}", crate::campaign::FileName::CAMPAIGN)]
    NoCampaign,
    /// Another window has claimed this recovery copy.
    #[error("has been taken by another window")]
    Taken,
}

impl Cause {
    /// Makes an error of this cause for the file at `path`.
    pub fn of(self, path: &Path) -> FileError {
        FileError { path: path.into(), cause: self }
    }

    /// Damage at a byte `offset` in `text`.
    pub(super) fn at(text: &str, offset: usize, what: impl ToString) -> Self {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Self::Damaged { line, what: what.to_string() }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Read(error) if error.kind() == std::io::ErrorKind::NotFound)
    }

    /// Whether the fault lies in what the file holds, and not in reading or writing it.
    pub fn is_bad_content(&self) -> bool {
        matches!(self, Self::Damaged { .. } | Self::WrongKind { .. } | Self::TooLarge { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Encounter,
    Campaign,
    Roster,
    HouseRules,
    RecentFiles,
}

impl std::fmt::Display for FileKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Encounter => "an encounter",
            Self::Campaign => "a campaign",
            Self::Roster => "a roster",
            Self::HouseRules => "a list of house rules",
            Self::RecentFiles => "a list of recent files",
        })
    }
}
