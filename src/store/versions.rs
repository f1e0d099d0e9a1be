//! Earlier versions of saved files, kept in the data folder so that the GM's own folders stay tidy.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::Home;
use super::disk::{self, Over};

pub const KEPT: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub copy: PathBuf,
    /// When a save replaced it.
    pub replaced: SystemTime,
}

/// A folder for each file, named by the FNV-1a hash of its full path, which no release may change.
fn folder(home: &Home, file: &Path) -> PathBuf {
    let file = std::fs::canonicalize(file).unwrap_or_else(|_| file.into());
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = file.to_string_lossy().as_bytes().iter().fold(0xcbf2_9ce4_8422_2325, mix);
    home.join("versions").join(format!("{hash:016x}"))
}

/// The earlier versions of `file`, the latest first.
pub fn list(home: &Home, file: &Path) -> Vec<Version> {
    let version = |copy: PathBuf| {
        let micros = copy.file_stem()?.to_str()?.parse().ok()?;
        Some(Version { replaced: UNIX_EPOCH.checked_add(Duration::from_micros(micros))?, copy })
    };
    let entries = std::fs::read_dir(folder(home, file)).into_iter().flatten().flatten();
    let mut versions: Vec<Version> = entries.filter_map(|entry| version(entry.path())).collect();
    versions.sort_by_key(|version| std::cmp::Reverse(version.replaced));
    versions
}

/// Keeps what `file` holds before it is replaced by `new`. A failure here never stops the save itself.
pub fn keep(home: &Home, file: &Path, new: &[u8]) {
    let Some(old) = disk::read(file).ok().filter(|old| old != new) else { return };
    if list(home, file).first().is_some_and(|latest| disk::read(&latest.copy).is_ok_and(|kept| kept == old)) {
        return;
    }
    let folder = folder(home, file);
    let micros = UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
    if std::fs::create_dir_all(&folder).is_ok()
        && disk::write(&folder.join(format!("{micros}.ron")), &old, Over::Anything).is_ok()
    {
        for stale in list(home, file).into_iter().skip(KEPT) {
            let _ = std::fs::remove_file(stale.copy);
        }
    }
}
