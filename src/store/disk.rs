//! Reads files within the size limit, and writes them so that a file is never left half written.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::lock::FolderLock;
use super::{Cause, FileError, os, text};
use crate::limits;

/// A hash of a file's contents. Campaigns store these, so no release may change how they are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(pub u64);

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        Self(crate::ids::derived(bytes))
    }
}

/// Whether a write may replace a file that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Never,
    /// Replaces the file only if it still holds what was last read or written there.
    IfUnchanged(Stamp),
    Always,
}

const BYTES_PER_MIB: usize = 1024 * 1024;

/// Reads all of `source`, or refuses if it is larger than `most_mib` mebibytes.
pub fn read_limited(source: impl Read, most_mib: usize) -> Result<Vec<u8>, Cause> {
    read_into(Vec::new(), source, most_mib)
}

fn read_into(mut bytes: Vec<u8>, source: impl Read, most_mib: usize) -> Result<Vec<u8>, Cause> {
    let most_bytes = most_mib * BYTES_PER_MIB;
    // One byte more than the limit is read, to find out whether the source goes past it.
    source.take(most_bytes as u64 + 1).read_to_end(&mut bytes).map_err(Cause::Read)?;
    if bytes.len() > most_bytes { Err(Cause::TooLarge { most_mib }) } else { Ok(bytes) }
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    read_at_most(path, limits::FILE_MIB)
}

pub fn read_at_most(path: &Path, most_mib: usize) -> Result<Vec<u8>, FileError> {
    let read = || {
        // Opening a pipe or a device could wait for ever.
        let metadata = std::fs::metadata(path).map_err(Cause::Read)?;
        if !metadata.is_file() {
            return Err(Cause::Read(io::Error::other("it is not a file")));
        }
        if metadata.len() > (most_mib * BYTES_PER_MIB) as u64 {
            return Err(Cause::TooLarge { most_mib });
        }
        read_into(Vec::with_capacity(metadata.len() as usize + 1), os::open(path).map_err(Cause::Read)?, most_mib)
    };
    read().map_err(|cause| cause.of(path))
}

/// Reads a text file, and parses it.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Cause>) -> Result<(T, Stamp), FileError> {
    let bytes = read(path)?;
    let value = text::decode(&bytes).and_then(|text| parse(&text)).map_err(|cause| cause.of(path))?;
    Ok((value, Stamp::of(&bytes)))
}

/// The paths in a folder, or none if the folder cannot be read.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Whether a file was last written more than `age` ago.
pub(super) fn is_older(path: &Path, age: Duration) -> bool {
    let written = path.metadata().and_then(|metadata| metadata.modified());
    written.is_ok_and(|written| written.elapsed().is_ok_and(|elapsed| elapsed > age))
}

/// Replaces a file: whenever the program stops, `path` holds either all the old bytes or all the new.
pub fn write(path: &Path, bytes: &[u8], overwrite: Overwrite) -> Result<Stamp, FileError> {
    let file = LockedFile::lock(path)?;
    let draft = file.draft(bytes)?;
    if overwrite != Overwrite::Always {
        file.check(overwrite)?;
    }
    draft.commit()
}

/// A file that no other Riposte can replace until this is dropped.
pub(super) struct LockedFile<'a> {
    /// The path as the user gave it, for error messages.
    given_path: &'a Path,
    /// The file that is really replaced. If `given_path` is a link, this is the file that it points to.
    target: PathBuf,
    _lock: FolderLock,
}

impl<'a> LockedFile<'a> {
    pub fn lock(path: &'a Path) -> Result<Self, FileError> {
        let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let lock = FolderLock::take(folder_of(&target)).map_err(|error| Cause::Write(error).of(path))?;
        Ok(Self { given_path: path, target, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.target
    }

    /// Refuses if `overwrite` forbids replacing the file. Otherwise returns the file's present contents, if there are
    /// any.
    pub fn check(&self, overwrite: Overwrite) -> Result<Option<Vec<u8>>, FileError> {
        let refused = match (read(&self.target).map_err(|error| error.cause), overwrite) {
            (Err(Cause::Read(error)), _) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            (_, Overwrite::Never) => Cause::Exists,
            (Err(Cause::Read(error)), _) => Cause::Unchecked(error),
            (Ok(old), Overwrite::IfUnchanged(stamp)) if Stamp::of(&old) == stamp => return Ok(Some(old)),
            (_, Overwrite::IfUnchanged(_)) => Cause::Changed,
            (old, Overwrite::Always) => return Ok(old.ok()),
        };
        Err(refused.of(self.given_path))
    }

    /// Writes `bytes` to a temporary file, which replaces this file when the draft is committed.
    pub fn draft(&self, bytes: &[u8]) -> Result<Draft<'_>, FileError> {
        Draft::write(self.given_path, &self.target, bytes)
    }

    /// Writes another file in the same folder, which the lock covers too.
    pub fn write_beside(&self, path: &Path, bytes: &[u8]) -> Result<(), FileError> {
        Draft::write(self.given_path, path, bytes)?.commit()?;
        Ok(())
    }
}

/// A file's new contents, written and synced to a temporary file beside it. Dropping the draft removes that file.
pub(super) struct Draft<'a> {
    given_path: &'a Path,
    target: &'a Path,
    sibling: tempfile::TempPath,
    stamp: Stamp,
}

const DRAFT_PREFIX: &str = ".riposte-saving-";
/// A draft that is older than this is taken to have been abandoned.
const STALE_DRAFT_AGE: Duration = Duration::from_secs(3600);

impl<'a> Draft<'a> {
    fn write(given_path: &'a Path, target: &'a Path, bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Cause::TooLarge { most_mib: limits::FILE_MIB }.of(given_path));
        }
        let sibling = write_sibling(target, bytes).map_err(|error| Cause::Write(error).of(given_path))?;
        Ok(Self { given_path, target, sibling, stamp: Stamp::of(bytes) })
    }

    /// Renames the draft over the target file.
    pub fn commit(mut self) -> Result<Stamp, FileError> {
        os::rename(&self.sibling, self.target).map_err(|error| Cause::Write(error).of(self.given_path))?;
        self.sibling.disable_cleanup(true);
        // Syncing the folder makes the rename itself durable. Not every system can do that, so a failure is ignored.
        let _ = std::fs::File::open(folder_of(self.target)).and_then(|folder| folder.sync_all());
        Ok(self.stamp)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes and syncs a temporary file in the same folder as `target`, with the same permissions.
fn write_sibling(target: &Path, bytes: &[u8]) -> io::Result<tempfile::TempPath> {
    let old = std::fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    sweep_drafts(folder_of(target));
    // The draft is created like any new file, so that it gets the usual permissions and not a temporary file's.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder_of(target), |path| std::fs::File::create_new(path))?;
    if let Some(old) = old {
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    os::sync(draft.as_file(), target)?;
    Ok(draft.into_temp_path())
}

/// Removes drafts that a killed program left, once they are too old to be another computer's save in progress.
fn sweep_drafts(folder: &Path) {
    let is_draft =
        |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX));
    for stale in files_in(folder).filter(is_draft).filter(|draft| is_older(draft, STALE_DRAFT_AGE)) {
        let _ = std::fs::remove_file(stale);
    }
}
