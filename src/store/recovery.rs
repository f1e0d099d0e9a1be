//! Recovery copies of unsaved work, which a worker thread keeps in the data folder.
//!
//! A copy is `recovery/NAME.ron`, an ordinary encounter file, or the file of a campaign that could not be saved. Beside
//! it is its *note*, `NAME.from`, which holds the path of the GM's own file or folder, if there is one. Only the holder
//! of a lock on the note may write, move or remove the copy.

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use super::disk::{self, LockedFile, Overwrite};
use super::format::Writer;
use super::lock::Lock;
use super::{Cause, DataFolder, EncounterFile, FileError, os, save};
use crate::encounter::Encounter;
use crate::ids::{CampaignId, Identity};

/// How long to wait for a copy's lock. A window that is only listing copies holds each lock for far less than this.
const PATIENCE: Duration = Duration::from_millis(300);
/// How often the worker retries a copy that it failed to write, or checks that a written copy is still there.
const CHECK_EVERY: Duration = Duration::from_millis(if cfg!(test) { 50 } else { 2000 });
const KEEP_DISCARDED_FOR: Duration = Duration::from_secs(7 * 24 * 3600);

/// A recovery copy that no window had open when it was listed, such as one that a crash left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Orphan {
    pub copy: PathBuf,
    /// The GM's own file, which the copy is newer than.
    pub from: Option<PathBuf>,
    pub written: SystemTime,
}

/// The path of the note that goes with a copy.
fn note_of(copy: &Path) -> PathBuf {
    copy.with_extension("from")
}

/// The copies left behind, the latest first.
pub fn orphans(home: &DataFolder) -> Vec<Orphan> {
    orphans_named(home, "")
}

/// The copies left behind whose names start with `prefix`, the latest first.
pub(super) fn orphans_named(home: &DataFolder, prefix: &str) -> Vec<Orphan> {
    let orphan = |copy: PathBuf| {
        let from = match Claim::take(&copy, Duration::from_millis(10)) {
            Ok(claim) => claim.from,
            Err(FileError { cause: Cause::Taken, .. }) => return None,
            // The copy is still listed, so that an attempt to recover it says what is wrong.
            Err(_) => None,
        };
        Some(Orphan { written: copy.metadata().ok()?.modified().ok()?, copy, from })
    };
    let mut orphans: Vec<Orphan> =
        copies_in(&home.join("recovery")).filter(|copy| name_starts_with(copy, prefix)).filter_map(orphan).collect();
    orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
    orphans
}

fn name_starts_with(copy: &Path, prefix: &str) -> bool {
    copy.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
}

fn copies_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    disk::files_in(folder).filter(|path| path.extension().is_some_and(|ending| ending == "ron"))
}

/// The start of the names of a campaign's copies.
pub(super) fn campaign_prefix(id: CampaignId) -> String {
    format!("{CAMPAIGN_PREFIX}{}-", id.0)
}

const CAMPAIGN_PREFIX: &str = "campaign-";

impl Orphan {
    pub fn is_of_a_campaign(&self) -> bool {
        name_starts_with(&self.copy, CAMPAIGN_PREFIX)
    }

    /// Claims the copy for this window, unless another window has done so since it was listed.
    pub fn claim(&self) -> Result<Claim, FileError> {
        Claim::take(&self.copy, PATIENCE)
    }

    /// Moves the copy to `recovery/discarded`, where it stays for a week.
    pub fn discard(&self) -> Result<(), FileError> {
        let claim = self.claim()?;
        let discarded = self.discarded();
        let bin = discarded.parent().unwrap_or(&discarded);
        std::fs::create_dir_all(bin).map_err(|error| Cause::Write(error).of(bin))?;
        for old in copies_in(bin).filter(|old| disk::is_older(&note_of(old), KEEP_DISCARDED_FOR)) {
            if let Ok(claim) = Claim::take(&old, Duration::ZERO) {
                claim.remove();
            }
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

/// The sole right to write, move or remove one recovery copy.
#[derive(Debug)]
pub struct Claim {
    pub copy: PathBuf,
    /// The path of the GM's own file, as the copy's `.from` note gives it.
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

    /// Claims a copy that exists. If the copy has gone, another window is taken to have dealt with it.
    fn take(copy: &Path, patience: Duration) -> Result<Self, FileError> {
        let claim = Self::reserve(copy, patience)?;
        if copy.exists() {
            return Ok(claim);
        }
        claim.remove();
        Err(Cause::Taken.of(copy))
    }

    /// Claims a new name that starts with `prefix`.
    pub(super) fn fresh(home: &DataFolder, prefix: &str) -> Result<Self, FileError> {
        let folder = home.join("recovery");
        std::fs::create_dir_all(&folder).map_err(|error| Cause::Write(error).of(&folder))?;
        let copy = folder.join(format!("{prefix}{:016x}.ron", rand::random::<u64>()));
        let claim = Self::reserve(&copy, PATIENCE);
        if claim.is_err() {
            let _ = std::fs::remove_file(note_of(&copy));
        }
        claim
    }

    /// Writes the path of the GM's own file into the note.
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

    pub(super) fn write(&mut self, text: &str, from: Option<&Path>) -> Result<(), FileError> {
        if self.from.as_deref() != from {
            self.set_from(from)?;
        }
        disk::write(&self.copy, text.as_bytes(), Overwrite::Always)?;
        Ok(())
    }

    /// If the copy is in an earlier format, keeps a backup of it before it is first overwritten.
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

    pub(super) fn remove(self) {
        let _ = std::fs::remove_file(&self.copy);
        self.note.remove_file();
    }
}

/// Writes a recovery copy of work that could not be saved to `file`, leaves it unclaimed, and returns its path.
pub fn rescue(home: &DataFolder, encounter: &Encounter, file: &EncounterFile) -> Result<PathBuf, FileError> {
    let mut claim = Claim::fresh(home, "")?;
    let from = std::path::absolute(&file.path).unwrap_or_else(|_| file.path.clone());
    claim.write(&Writer::default().write(encounter, Some(&file.identity)), Some(&from))?;
    Ok(claim.copy)
}

/// An encounter that needs a copy.
struct Unsaved {
    encounter: Encounter,
    /// The revision that the work started from.
    identity: Identity,
    /// The GM's own file.
    from: Option<PathBuf>,
}

/// Keeps one encounter's copy up to date. Dropping it finishes the last write and leaves the copy for next time.
pub struct Autosave {
    /// The channel to the worker. Sending `None` says that no copy is needed.
    jobs: Option<Sender<Option<Unsaved>>>,
    reports: Receiver<Result<(), FileError>>,
    worker: Option<JoinHandle<()>>,
}

impl Autosave {
    /// Starts a new copy, or takes over a claimed one. `wake` is called when writing starts or stops failing.
    pub fn start(home: &DataFolder, adopt: Option<Claim>, wake: impl Fn() + Send + 'static) -> Self {
        let (jobs, inbox) = channel();
        let (report, reports) = channel();
        let mut worker =
            Worker { home: home.clone(), is_adopted: adopt.is_some(), claim: adopt, writer: Writer::default() };
        let worker = std::thread::spawn(move || {
            worker.run(&inbox, &|outcome| {
                if report.send(outcome).is_ok() {
                    wake();
                }
            });
        });
        Self { jobs: Some(jobs), reports, worker: Some(worker) }
    }

    /// Asks the worker to write a copy of the encounter, and returns at once.
    pub fn keep(&self, encounter: &Encounter, identity: &Identity, from: Option<&Path>) {
        self.send(Some(Unsaved {
            encounter: encounter.clone(),
            identity: identity.clone(),
            from: from.map(Into::into),
        }));
    }

    /// Asks the worker to remove the copy, which is not needed once the GM's own file has everything.
    pub fn clear(&self) {
        self.send(None);
    }

    fn send(&self, job: Option<Unsaved>) {
        if let Some(jobs) = &self.jobs {
            let _ = jobs.send(job);
        }
    }

    /// The latest news from the worker since the last call: an error if writing has started to fail, `Ok` if it works
    /// again, and `None` if nothing has changed.
    pub fn report(&self) -> Option<Result<(), FileError>> {
        self.reports.try_iter().last()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        // Closing the channel tells the worker to finish.
        self.jobs = None;
        if let Some(worker) = self.worker.take() {
            let _ = worker.join();
        }
    }
}

/// The state of the thread that writes an [`Autosave`]'s copy.
struct Worker {
    home: DataFolder,
    claim: Option<Claim>,
    /// Whether the copy is still as another run of Riposte left it.
    is_adopted: bool,
    writer: Writer,
}

impl Worker {
    fn run(&mut self, inbox: &Receiver<Option<Unsaved>>, report: &dyn Fn(Result<(), FileError>)) {
        let mut unsaved = None;
        let mut is_failing = false;
        let mut is_closing = false;
        while !is_closing {
            match inbox.recv_timeout(if unsaved.is_some() { CHECK_EVERY } else { Duration::MAX }) {
                // Only the latest job matters, so a slow disk never builds a queue.
                Ok(first) => unsaved = inbox.try_iter().last().unwrap_or(first),
                Err(waited) => {
                    is_closing = waited == RecvTimeoutError::Disconnected;
                    let needs_rewriting =
                        unsaved.is_some() && (is_failing || !self.claim.as_ref().is_some_and(Claim::is_on_disk));
                    if !needs_rewriting {
                        continue;
                    }
                }
            }
            let outcome = match &unsaved {
                Some(unsaved) => self.write(unsaved),
                None => {
                    if let Some(claim) = self.claim.take() {
                        claim.remove();
                    }
                    Ok(())
                }
            };
            if is_failing != outcome.is_err() {
                is_failing = outcome.is_err();
                report(outcome);
            }
        }
    }

    fn write(&mut self, Unsaved { encounter, identity, from }: &Unsaved) -> Result<(), FileError> {
        // If a copy's note is gone, any window could take the copy, so a new one is started.
        let claim = match self.claim.take().filter(|claim| note_of(&claim.copy).exists()) {
            Some(claim) => self.claim.insert(claim),
            None => self.claim.insert(Claim::fresh(&self.home, "")?),
        };
        if self.is_adopted {
            claim.keep_original()?;
            self.is_adopted = false;
        }
        claim.write(&self.writer.write(encounter, Some(identity)), from.as_deref())
    }
}
