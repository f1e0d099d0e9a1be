//! Locks between processes. The operating system releases a lock when the process that holds it dies.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::os::{self, Locking};

/// A lock on a file. The file stays on disk when the lock is dropped.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    file: File,
    /// A local file that is locked instead, if `path`'s file system has no locks.
    local_fallback: Option<File>,
}

impl Lock {
    /// Locks the file, creating it if need be. Returns `None` if someone else still holds the lock after `patience`.
    pub fn take(path: &Path, patience: Duration) -> io::Result<Option<Self>> {
        let began = Instant::now();
        loop {
            match Self::try_take(path)? {
                None if began.elapsed() <= patience => std::thread::sleep(Duration::from_millis(2)),
                lock => return Ok(lock),
            }
        }
    }

    fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let file = os::open_to_lock(path)?;
        let local_fallback = match os::try_lock(&file, path)? {
            Locking::Taken => None,
            Locking::HeldByAnother => return Ok(None),
            // A lock in the temporary folder still keeps this computer's windows and commands apart.
            Locking::Unsupported => {
                let local = std::env::temp_dir().join(format!("riposte-{}.lock", path_hash(path)));
                let local_fallback = os::open_to_lock(&local)?;
                match os::try_lock(&local_fallback, &local)? {
                    Locking::Taken => Some(local_fallback),
                    Locking::HeldByAnother => return Ok(None),
                    Locking::Unsupported => return Err(io::Error::other("files cannot be locked here")),
                }
            }
        };
        // The last holder may have removed the file between our opening it and locking it.
        let opened = Handle::from_file(file.try_clone()?)?;
        let is_current = Handle::from_path(path).is_ok_and(|current| current == opened);
        let lock = Self { path: path.into(), file, local_fallback };
        Ok(if is_current { Some(lock) } else { None })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Removes the file, which is safe only while the lock is held.
    pub fn remove_file(&self) {
        let _ = std::fs::remove_file(&self.path);
    }
}

impl Drop for Lock {
    /// Unlocks the file. Closing it is not enough, since a child process that is starting shares the file for a moment.
    fn drop(&mut self) {
        let _ = self.local_fallback.as_ref().unwrap_or(&self.file).unlock();
    }
}

/// The sole right to replace files in a folder. Its lock file is removed when it is dropped.
pub struct FolderLock(Lock);

impl FolderLock {
    pub const FILE: &str = ".riposte-lock";
    /// How long to wait for the lock. This is far longer than any save takes.
    const PATIENCE: Duration = Duration::from_secs(20);

    pub fn take(folder: &Path) -> io::Result<Self> {
        let lock = Lock::take(&folder.join(Self::FILE), Self::PATIENCE)?;
        lock.map(Self).ok_or_else(|| io::Error::other("another Riposte is saving in that folder, and has not finished"))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        self.0.remove_file();
    }
}

/// The FNV-1a hash of a file's full path. Folders in users' data are named by it, so no release may change it.
pub fn path_hash(file: &Path) -> String {
    const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x0100_0000_01b3;
    let file = std::fs::canonicalize(file).unwrap_or_else(|_| file.into());
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
    format!("{:016x}", file.to_string_lossy().as_bytes().iter().fold(FNV_OFFSET_BASIS, mix))
}
