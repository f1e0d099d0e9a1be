//! Saving Riposte's own files, and keeping what a save replaces.

use std::path::{Path, PathBuf};

use super::disk::{self, LockedFile, Overwrite, Stamp};
use super::{Cause, DataFolder, FileError, format, text, versions};

/// Saves a file of any kind. The file's old contents are kept among its earlier versions in `home`.
pub fn save_text(path: &Path, text: &str, over: Overwrite, home: Option<&DataFolder>) -> Result<Stamp, FileError> {
    replace(&LockedFile::lock(path)?, text, over, home)
}

pub(super) fn replace(
    file: &LockedFile<'_>,
    text: &str,
    over: Overwrite,
    home: Option<&DataFolder>,
) -> Result<Stamp, FileError> {
    let draft = file.draft(text.as_bytes())?;
    let Some(old) = file.check(over)?.filter(|old| old != text.as_bytes()) else { return draft.commit() };
    keep_original(file, &old)?;
    let Some(home) = home else { return draft.commit() };
    // The old contents are kept before the rename, so that killing the program loses neither old nor new. That copy is
    // removed if the rename fails.
    let version = versions::keep(home, file.path(), &old);
    let saved = draft.commit();
    match (&saved, version) {
        (Ok(_), _) => versions::prune(home, file.path()),
        (Err(_), Some(version)) => drop(std::fs::remove_file(version)),
        (Err(_), None) => {}
    }
    saved
}

/// Keeps `old` beside its file for good, if it is in an earlier format: `ford.ron` as `ford.ron.format-1`.
pub(super) fn keep_original(file: &LockedFile<'_>, old: &[u8]) -> Result<(), FileError> {
    // The start of the file has the format's number unless it is all comment, and decoding the whole of a long fight
    // would slow every save.
    let number_in = |bytes| text::decode(bytes).ok().and_then(|text| format::number(&text));
    let number = old.get(..64).and_then(number_in).or_else(|| number_in(old));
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
    over: Overwrite,
}

impl<'a> Update<'a> {
    /// Locks the file and returns its contents, or the default value if there is no file.
    pub fn begin<T: Default>(
        path: &'a Path,
        parse: impl FnOnce(&str) -> Result<T, Cause>,
    ) -> Result<(Self, Result<T, FileError>), FileError> {
        path.parent().map(std::fs::create_dir_all).transpose().map_err(|error| Cause::Write(error).of(path))?;
        let file = LockedFile::lock(path)?;
        let (contents, over) = match load_or_default(path, parse) {
            Ok((value, stamp)) => (Ok(value), stamp.map_or(Overwrite::Never, Overwrite::IfUnchanged)),
            Err(error) => (Err(error), Overwrite::Always),
        };
        Ok((Self { file, over }, contents))
    }

    /// Replaces the file, even one that did not parse.
    pub fn save(&self, text: &str, versions_in: Option<&DataFolder>) -> Result<(), FileError> {
        replace(&self.file, text, self.over, versions_in).map(drop)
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
