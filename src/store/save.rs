//! Saving Riposte's own files, and keeping what a save replaces.

use std::path::{Path, PathBuf};

use super::disk::{self, LockedFile, Overwrite, Stamp};
use super::{Cause, DataFolder, FileError, format, text, versions};

/// Saves a file of any kind. The file's old contents are kept among its earlier versions in `home`.
pub fn save_text(path: &Path, text: &str, overwrite: Overwrite, home: Option<&DataFolder>) -> Result<Stamp, FileError> {
    replace(&LockedFile::lock(path)?, text, overwrite, home)
}

/// Does the work of [`save_text`], for a file that is already locked.
pub(super) fn replace(
    file: &LockedFile<'_>,
    text: &str,
    overwrite: Overwrite,
    home: Option<&DataFolder>,
) -> Result<Stamp, FileError> {
    let draft = file.draft(text.as_bytes())?;
    let Some(old) = file.check(overwrite)?.filter(|old| old != text.as_bytes()) else { return draft.commit() };
    keep_original(file, &old)?;
    let Some(home) = home else { return draft.commit() };
    // The old contents are kept before the rename, so that killing the program loses neither old nor new. That copy is
    // removed if the rename fails.
    let version = versions::keep(home, file.path(), &old);
    let saved = draft.commit();
    match (&saved, version) {
        (Ok(_), _) => versions::prune(home, file.path()),
        (Err(_), Some(version)) => {
            let _ = std::fs::remove_file(version);
        }
        (Err(_), None) => {}
    }
    saved
}

/// If a file's `old` contents are in an earlier format, keeps them permanently beside the file. For example, `ford.ron`
/// is kept as `ford.ron.format-1`.
pub(super) fn keep_original(file: &LockedFile<'_>, old: &[u8]) -> Result<(), FileError> {
    // The format's number is within this many bytes of the start, unless a comment comes first. Looking there first
    // avoids decoding the whole of a long fight at every save.
    const HEADER_BYTES: usize = 64;
    let number_in = |bytes| text::decode(bytes).ok().and_then(|text| format::number(&text));
    let number = old.get(..HEADER_BYTES).and_then(number_in).or_else(|| number_in(old));
    let Some(number) = number.filter(|&number| number < format::LATEST) else { return Ok(()) };
    let name = |attempt| match attempt {
        1 => file.path().with_added_extension(format!("format-{number}")),
        _ => file.path().with_added_extension(format!("format-{number}.{attempt}")),
    };
    let is_free_or_kept = |path: &PathBuf| !path.exists() || disk::read(path).is_ok_and(|kept| kept == old);
    match (1u32..).map(name).find(is_free_or_kept) {
        Some(path) if !path.exists() => file.write_beside(&path, old),
        _ => Ok(()),
    }
}

/// An update to a file that windows share. The file is read under a lock that is held until the update is dropped, so
/// no other window can change it between the read and the save.
pub(super) struct Update<'a> {
    file: LockedFile<'a>,
    overwrite: Overwrite,
}

impl<'a> Update<'a> {
    /// Locks the file and returns its contents, or the default value if there is no file. The outer error means that
    /// the file could not be locked. The inner error means that it could not be read or parsed, and the caller may
    /// still replace it.
    pub fn begin<T: Default>(
        path: &'a Path,
        parse: impl FnOnce(&str) -> Result<T, Cause>,
    ) -> Result<(Self, Result<T, FileError>), FileError> {
        path.parent().map(std::fs::create_dir_all).transpose().map_err(|error| Cause::Write(error).of(path))?;
        let file = LockedFile::lock(path)?;
        let (contents, overwrite) = match load_or_default(path, parse) {
            Ok((value, stamp)) => (Ok(value), stamp.map_or(Overwrite::Never, Overwrite::IfUnchanged)),
            Err(error) => (Err(error), Overwrite::Always),
        };
        Ok((Self { file, overwrite }, contents))
    }

    /// Replaces the file, even one that did not parse.
    pub fn save(&self, text: &str, versions_in: Option<&DataFolder>) -> Result<(), FileError> {
        replace(&self.file, text, self.overwrite, versions_in)?;
        Ok(())
    }
}

/// Reads a file that need not exist.
pub(super) fn load_or_default<T: Default>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, Cause>,
) -> Result<(T, Option<Stamp>), FileError> {
    match disk::load(path, parse) {
        Ok((value, stamp)) => Ok((value, Some(stamp))),
        Err(error) if error.cause.is_missing() => Ok((T::default(), None)),
        Err(error) => Err(error),
    }
}
