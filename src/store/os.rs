//! Wrappers for the system calls that have their own ways of failing on some platforms. Tests can make each call fail.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

/// A kind of system call, by which a test says which calls are to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Open,
    Lock,
    Sync,
    Rename,
}

/// Windows refuses a file that a virus scanner or a sync client has open, with one of these codes.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
/// The codes by which a network share says that it cannot sync: `EINVAL`, `ENOTTY`, and macOS's `ENOTSUP`.
const CANNOT_SYNC: [i32; 3] = [22, 25, 45];
/// The codes by which a file system says that it cannot lock: `ENOLCK` on Linux and on macOS, and macOS's `ENOTSUP`.
const CANNOT_LOCK: [i32; 3] = [37, 77, 45];

/// Calls `attempt`, and tries again for about a second while another program holds the file.
fn with_retries<T>(call: Call, path: &Path, attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let mut pause = Duration::from_millis(1);
    loop {
        match injected_failure(call, path).and_then(|()| attempt()) {
            Err(error)
                if matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
                    && pause < Duration::from_secs(1) =>
            {
                std::thread::sleep(pause);
                pause *= 2;
            }
            outcome => return outcome,
        }
    }
}

fn is_unsupported(error: &io::Error, unix_codes: [i32; 3]) -> bool {
    error.kind() == ErrorKind::Unsupported
        || (cfg!(unix) && error.raw_os_error().is_some_and(|code| unix_codes.contains(&code)))
}

pub fn open(path: &Path) -> io::Result<File> {
    with_retries(Call::Open, path, || File::open(path))
}

/// Opens or creates a file to be locked. Windows cannot lock one that is open only to append.
pub fn open_to_lock(path: &Path) -> io::Result<File> {
    let open = || File::options().read(true).write(true).create(true).truncate(false).open(path);
    // A lock file that another user left behind can still be locked, if it can be read.
    with_retries(Call::Open, path, open).or_else(|error| File::open(path).map_err(|_| error))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locking {
    Taken,
    HeldByAnother,
    Unsupported,
}

pub fn try_lock(file: &File, path: &Path) -> io::Result<Locking> {
    match injected_failure(Call::Lock, path).map_err(TryLockError::Error).and_then(|()| file.try_lock()) {
        Ok(()) => Ok(Locking::Taken),
        Err(TryLockError::WouldBlock) => Ok(Locking::HeldByAnother),
        Err(TryLockError::Error(error)) if is_unsupported(&error, CANNOT_LOCK) => Ok(Locking::Unsupported),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

pub fn sync(file: &File, path: &Path) -> io::Result<()> {
    match injected_failure(Call::Sync, path).and_then(|()| file.sync_all()) {
        Err(error) if is_unsupported(&error, CANNOT_SYNC) => Ok(()),
        outcome => outcome,
    }
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    with_retries(Call::Rename, to, || std::fs::rename(from, to))
}

/// Outside tests, no failure is ever injected.
#[cfg(not(test))]
fn injected_failure(_: Call, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
use faults::injected_failure;

#[cfg(test)]
pub mod faults {
    use std::io;
    use std::path::{Path, PathBuf};
    use std::sync::Mutex;

    use super::Call;

    /// A failure that a test has asked for.
    struct Fault {
        call: Call,
        path: PathBuf,
        code: i32,
        times_left: usize,
    }

    static FAULTS: Mutex<Vec<Fault>> = Mutex::new(Vec::new());

    /// Makes the next `times` calls of this kind, on `path` or anything under it, fail with the system's error `code`.
    pub fn inject(call: Call, path: &Path, code: i32, times: usize) {
        let mut faults = FAULTS.lock().unwrap();
        faults.retain(|fault| fault.call != call || fault.path.as_path() != path);
        faults.push(Fault { call, path: path.into(), code, times_left: times });
    }

    /// Returns the error that a test has injected for this call, if there is one.
    pub fn injected_failure(call: Call, path: &Path) -> io::Result<()> {
        let mut faults = FAULTS.lock().unwrap();
        // A save resolves its path, which on Windows and macOS changes how even a temporary folder is spelt.
        let is_under =
            |under: &Path| path.starts_with(under) || under.canonicalize().is_ok_and(|under| path.starts_with(under));
        let due = faults.iter_mut().find(|fault| fault.call == call && fault.times_left > 0 && is_under(&fault.path));
        let Some(fault) = due else { return Ok(()) };
        fault.times_left -= 1;
        Err(io::Error::from_raw_os_error(fault.code))
    }
}
