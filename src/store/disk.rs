//! Reading within the limit, and writing so that a file is always whole.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use super::{Cause, FileError, text};
use crate::limits;

/// Tells one content of a file from another, within one run of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

/// What may be at a path for a write to go ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Over {
    Nothing,
    /// What was last read or written there, or nothing.
    Only(Stamp),
    Anything,
}

/// Reads to the end, or refuses at the limit.
pub fn read_limited(source: impl Read) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    source.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Cause::Read)?;
    if bytes.len() > limits::FILE_BYTES { Err(Cause::TooLarge) } else { Ok(bytes) }
}

pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let read = || {
        // Opening a pipe or a device could wait for ever.
        let about = std::fs::metadata(path).map_err(Cause::Read)?;
        if !about.is_file() {
            return Err(Cause::Read(io::Error::other("it is not a file")));
        }
        if about.len() > limits::FILE_BYTES as u64 {
            return Err(Cause::TooLarge);
        }
        read_limited(std::fs::File::open(path).map_err(Cause::Read)?)
    };
    read().map_err(|cause| cause.of(path))
}

/// Reads a text file, and parses it.
pub fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Cause>) -> Result<(T, Stamp), FileError> {
    let bytes = read(path)?;
    let value = text::decode(&bytes).and_then(|text| parse(&text)).map_err(|cause| cause.of(path))?;
    Ok((value, Stamp::of(&bytes)))
}

/// Writes a sibling file, syncs it, and renames it into place: whenever the program stops, `path` holds either
/// all the old bytes or all the new.
pub fn write(path: &Path, bytes: &[u8], over: Over) -> Result<Stamp, FileError> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Cause::TooLarge.of(path));
    }
    // Through a link, the file that it points to is the one replaced.
    let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let failed = |error| Cause::Write(error).of(path);
    let draft = draft(&target, bytes).map_err(failed)?;
    match over {
        Over::Only(stamp) if target.exists() && read(&target).map(|bytes| Stamp::of(&bytes)).ok() != Some(stamp) => {
            return Err(Cause::Changed.of(path));
        }
        Over::Nothing if target.exists() => return Err(Cause::Exists.of(path)),
        _ => drop(draft.persist(&target).map_err(|refused| failed(refused.error))?),
    }
    // Makes the rename itself durable, where a folder can be synced at all.
    let _ = std::fs::File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(Stamp::of(bytes))
}

const DRAFT_PREFIX: &str = ".riposte-saving-";

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft(target: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let old = std::fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    sweep_drafts(folder_of(target));
    // Made as any new file is, so that it gets the usual permissions and not a temporary file's.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder_of(target), |path| std::fs::File::create_new(path))?;
    if let Some(old) = old {
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Removes drafts that a killed program left, once they are too old to be a save in progress.
fn sweep_drafts(folder: &Path) {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && age().is_some_and(|age| age > Duration::from_secs(3600))
        {
            let _ = std::fs::remove_file(entry.path());
        }
    }
}
