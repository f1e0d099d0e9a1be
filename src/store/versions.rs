//! Earlier versions of saved files, kept in the data folder so that the GM's own folders stay tidy.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::disk::{self, Overwrite};
use super::{DataFolder, lock};

/// How many earlier versions of each file are kept.
pub const KEPT: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub copy: PathBuf,
    /// When a save replaced this version.
    pub replaced: SystemTime,
}

fn folder(home: &DataFolder, file: &Path) -> PathBuf {
    home.join("versions").join(lock::path_hash(file))
}

/// The earlier versions of `file`, the latest first.
pub fn list(home: &DataFolder, file: &Path) -> Vec<Version> {
    let version = |copy: PathBuf| {
        let micros = copy.file_stem()?.to_str()?.parse().ok()?;
        Some(Version { replaced: UNIX_EPOCH.checked_add(Duration::from_micros(micros))?, copy })
    };
    let mut versions: Vec<Version> = disk::files_in(&folder(home, file)).filter_map(version).collect();
    versions.sort_by_key(|version| std::cmp::Reverse(version.replaced));
    versions
}

/// Keeps `old` as the latest version of `file`, and returns the new copy's path. Returns `None` if the latest version
/// already holds `old`, or if the copy cannot be written, since that must not stop the save itself.
pub(super) fn keep(home: &DataFolder, file: &Path, old: &[u8]) -> Option<PathBuf> {
    let latest = list(home, file).into_iter().next();
    if latest.as_ref().is_some_and(|latest| holds(&latest.copy, old)) {
        return None;
    }
    // The new version gets the latest time of all, even if the clock has been put back.
    let after_latest = latest.and_then(|latest| latest.replaced.checked_add(Duration::from_micros(1)));
    let replaced = SystemTime::now().max(after_latest.unwrap_or(UNIX_EPOCH));
    let folder = folder(home, file);
    let copy = folder.join(format!("{}.ron", replaced.duration_since(UNIX_EPOCH).ok()?.as_micros()));
    std::fs::create_dir_all(&folder).ok()?;
    disk::write(&copy, old, Overwrite::Never).ok()?;
    Some(copy)
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() == bytes.len() as u64)
        && disk::read(path).is_ok_and(|kept| kept == bytes)
}

/// Removes all but the latest [`KEPT`] versions of `file`.
pub(super) fn prune(home: &DataFolder, file: &Path) {
    for stale in list(home, file).into_iter().skip(KEPT) {
        let _ = std::fs::remove_file(stale.copy);
    }
}
