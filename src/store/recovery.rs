//! Recovery copies: every unsaved encounter, kept in the data folder by a worker.
//!
//! A copy is `recovery/NAME.ron`, an ordinary encounter file. Beside it, `NAME.from` holds the path of the GM's own
//! file, if there is one. Only the holder of a lock on that note may write, move or remove the copy.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use super::disk::{self, LockedFile, Overwrite};
use super::format::Writer;
use super::lock::Lock;
use super::{Cause, DataFolder, FileError, os, save};
use crate::encounter::Encounter;

/// A window that is only listing copies holds each lock for far less than this.
const PATIENCE: Duration = Duration::from_millis(300);
/// How often a copy that failed is tried again, and one that was written is looked for.
const CHECK_EVERY: Duration = Duration::from_millis(if cfg!(test) { 50 } else { 2000 });
const DISCARDED_ARE_KEPT: Duration = Duration::from_secs(7 * 24 * 3600);

/// A copy that no window had open when it was listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orphan {
    pub copy: PathBuf,
    /// The GM's own file, which the copy is newer than.
    pub from: Option<PathBuf>,
    pub written: SystemTime,
}

fn note_of(copy: &Path) -> PathBuf {
    copy.with_extension("from")
}

/// The copies left behind, the latest first.
pub fn orphans(home: &DataFolder) -> Vec<Orphan> {
    let orphan = |copy: PathBuf| {
        let from = match Claim::take(&copy, Duration::from_millis(10)) {
            Ok(claim) => claim.from,
            Err(FileError { cause: Cause::Taken, .. }) => return None,
            // Still listed, so that trying to recover it says what is wrong.
            Err(_) => None,
        };
        Some(Orphan { written: copy.metadata().ok()?.modified().ok()?, copy, from })
    };
    let mut orphans: Vec<Orphan> = copies_in(&home.join("recovery")).filter_map(orphan).collect();
    orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
    orphans
}

fn copies_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    disk::files_in(folder).filter(|path| path.extension().is_some_and(|ending| ending == "ron"))
}

impl Orphan {
    /// Takes it for this window, unless another has done so since it was listed.
    pub fn claim(&self) -> Result<Claim, FileError> {
        Claim::take(&self.copy, PATIENCE)
    }

    /// Moves it to `recovery/discarded`, where it stays for a week.
    pub fn discard(&self) -> Result<(), FileError> {
        let (claim, discarded) = (self.claim()?, self.discarded());
        let bin = discarded.parent().unwrap_or(&discarded);
        std::fs::create_dir_all(bin).map_err(|error| Cause::Write(error).of(bin))?;
        for old in copies_in(bin).filter(|old| disk::is_older(&note_of(old), DISCARDED_ARE_KEPT)) {
            Claim::take(&old, Duration::ZERO).into_iter().for_each(Claim::remove);
        }
        claim.move_to(&discarded)
    }

    /// Takes back [`Orphan::discard`].
    pub fn undiscard(&self) -> Result<(), FileError> {
        Claim::take(&self.discarded(), PATIENCE)?.move_to(&self.copy)
    }

    fn discarded(&self) -> PathBuf {
        self.copy.with_file_name("discarded").join(self.copy.file_name().unwrap_or_default())
    }
}

/// The sole right to one copy.
#[derive(Debug)]
pub struct Claim {
    pub copy: PathBuf,
    /// The GM's own file, as the note has it.
    pub from: Option<PathBuf>,
    note: Lock,
}

impl Claim {
    /// Claims the name of a copy, which need not exist.
    fn reserve(copy: &Path, patience: Duration) -> Result<Self, FileError> {
        let failed = |error| Cause::Write(error).of(copy);
        let note = Lock::take(&note_of(copy), patience).map_err(failed)?.ok_or_else(|| Cause::Taken.of(copy))?;
        let mut from = Vec::new();
        note.file().read_to_end(&mut from).map_err(failed)?;
        let from = String::from_utf8(from).ok().filter(|path| !path.is_empty()).map(PathBuf::from);
        Ok(Self { copy: copy.into(), from, note })
    }

    fn take(copy: &Path, patience: Duration) -> Result<Self, FileError> {
        let claim = Self::reserve(copy, patience)?;
        if copy.exists() {
            return Ok(claim);
        }
        claim.remove();
        Err(Cause::Taken.of(copy))
    }

    fn fresh(home: &DataFolder) -> Result<Self, FileError> {
        let folder = home.join("recovery");
        std::fs::create_dir_all(&folder).map_err(|error| Cause::Write(error).of(&folder))?;
        let copy = folder.join(format!("{:016x}.ron", rand::random::<u64>()));
        Self::reserve(&copy, PATIENCE).inspect_err(|_| drop(std::fs::remove_file(note_of(&copy))))
    }

    fn set_from(&mut self, from: Option<&Path>) -> Result<(), FileError> {
        let write = |mut note: &std::fs::File| -> io::Result<()> {
            note.set_len(0)?;
            note.rewind()?;
            note.write_all(from.map(Path::to_string_lossy).unwrap_or_default().as_bytes())
        };
        write(self.note.file()).map_err(|error| Cause::Write(error).of(&self.copy))?;
        self.from = from.map(Into::into);
        Ok(())
    }

    fn write(&mut self, text: &str, from: Option<&Path>) -> Result<(), FileError> {
        if self.from.as_deref() != from {
            self.set_from(from)?;
        }
        disk::write(&self.copy, text.as_bytes(), Overwrite::Always).map(drop)
    }

    /// Keeps a copy that an earlier release wrote, before it is first overwritten.
    fn keep_original(&self) -> Result<(), FileError> {
        let file = LockedFile::lock(&self.copy)?;
        file.check(Overwrite::Always)?.map_or(Ok(()), |old| save::keep_original(&file, &old))
    }

    fn is_on_disk(&self) -> bool {
        self.copy.exists() && note_of(&self.copy).exists()
    }

    fn move_to(self, to: &Path) -> Result<(), FileError> {
        Self::reserve(to, PATIENCE)?.set_from(self.from.as_deref())?;
        os::rename(&self.copy, to).map_err(|error| Cause::Write(error).of(&self.copy))?;
        self.note.remove_file();
        Ok(())
    }

    fn remove(self) {
        let _ = std::fs::remove_file(&self.copy);
        self.note.remove_file();
    }
}

/// Leaves an orphan of work that could not be saved to `from`, and gives its path.
pub fn rescue(home: &DataFolder, encounter: &Encounter, from: &Path) -> Result<PathBuf, FileError> {
    let mut claim = Claim::fresh(home)?;
    let from = std::path::absolute(from).unwrap_or_else(|_| from.into());
    claim.write(&super::format::write(encounter), Some(&from)).map(|()| claim.copy)
}

/// An encounter that needs a copy, and the GM's own file.
type Unsaved = (Encounter, Option<PathBuf>);

/// Keeps one encounter's copy up to date. Dropping it finishes the last write and leaves the copy for next time.
pub struct Autosave {
    /// `None` asks for no copy.
    jobs: Option<Sender<Option<Unsaved>>>,
    reports: Receiver<Result<(), FileError>>,
    worker: Option<JoinHandle<()>>,
}

impl Autosave {
    /// Starts a new copy, or takes over a claimed one. `wake` is called when writing starts or stops failing.
    pub fn start(home: &DataFolder, adopt: Option<Claim>, wake: impl Fn() + Send + 'static) -> Self {
        let ((jobs, inbox), (report, reports)) = (channel(), channel());
        let mut worker =
            Worker { home: home.clone(), is_adopted: adopt.is_some(), claim: adopt, writer: Writer::default() };
        let worker = std::thread::spawn(move || {
            worker.run(&inbox, &|outcome| report.send(outcome).into_iter().for_each(|()| wake()));
        });
        Self { jobs: Some(jobs), reports, worker: Some(worker) }
    }

    /// Returns at once; the worker writes.
    pub fn keep(&self, encounter: &Encounter, from: Option<&Path>) {
        self.send(Some((encounter.clone(), from.map(Into::into))));
    }

    /// The GM's own file has everything, so no copy is needed.
    pub fn clear(&self) {
        self.send(None);
    }

    fn send(&self, job: Option<Unsaved>) {
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job).is_ok());
    }

    /// Whether writing has failed, or works again, since the last call.
    pub fn report(&self) -> Option<Result<(), FileError>> {
        self.reports.try_iter().last()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.worker.take().map(JoinHandle::join);
    }
}

struct Worker {
    home: DataFolder,
    claim: Option<Claim>,
    /// The copy is still as another run of Riposte left it.
    is_adopted: bool,
    writer: Writer,
}

impl Worker {
    fn run(&mut self, inbox: &Receiver<Option<Unsaved>>, report: &dyn Fn(Result<(), FileError>)) {
        let (mut unsaved, mut is_failing, mut is_closing) = (None, false, false);
        while !is_closing {
            match inbox.recv_timeout(if unsaved.is_some() { CHECK_EVERY } else { Duration::MAX }) {
                // Only the latest matters, so a slow disk never builds a queue.
                Ok(first) => unsaved = inbox.try_iter().last().unwrap_or(first),
                Err(waited) => {
                    is_closing = waited == RecvTimeoutError::Disconnected;
                    if unsaved.is_none() || (!is_failing && self.claim.as_ref().is_some_and(Claim::is_on_disk)) {
                        continue;
                    }
                }
            }
            let outcome = match &unsaved {
                Some((encounter, from)) => self.write(encounter, from.as_deref()),
                None => {
                    self.claim.take().into_iter().for_each(Claim::remove);
                    Ok(())
                }
            };
            if std::mem::replace(&mut is_failing, outcome.is_err()) != outcome.is_err() {
                report(outcome);
            }
        }
    }

    fn write(&mut self, encounter: &Encounter, from: Option<&Path>) -> Result<(), FileError> {
        // With its note gone, a copy is anyone's to take, so another is started.
        let claim = match self.claim.take().filter(|claim| note_of(&claim.copy).exists()) {
            Some(claim) => self.claim.insert(claim),
            None => self.claim.insert(Claim::fresh(&self.home)?),
        };
        if self.is_adopted {
            claim.keep_original()?;
            self.is_adopted = false;
        }
        claim.write(&self.writer.write(encounter), from)
    }
}
