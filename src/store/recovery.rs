//! Recovery copies: every unsaved encounter, kept in the data folder by a worker.
//!
//! A copy is `recovery/NAME.ron`, an ordinary encounter file. Beside it, `NAME.from` holds the path of the GM's
//! own file, if there is one, and is locked for as long as a window has the encounter open.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::SystemTime;

use super::disk::{self, Over};
use super::format::Writer;
use super::{Cause, FileError, Home};
use crate::encounter::Encounter;

/// A copy that no window has open.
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
pub fn orphans(home: &Home) -> Vec<Orphan> {
    let orphan = |copy: PathBuf| {
        let note = File::open(note_of(&copy)).ok();
        let in_use =
            note.as_ref().is_some_and(|note| matches!(note.try_lock_shared(), Err(std::fs::TryLockError::WouldBlock)));
        let from = note.and_then(|note| std::io::read_to_string(note).ok()).filter(|path| !path.is_empty());
        let written = copy.metadata().ok()?.modified().ok()?;
        (!in_use).then(|| Orphan { copy, from: from.map(PathBuf::from), written })
    };
    let files = std::fs::read_dir(home.join("recovery")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut orphans: Vec<Orphan> =
        files.filter(|path| path.extension().is_some_and(|end| end == "ron")).filter_map(orphan).collect();
    orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.written));
    orphans
}

/// Moves a copy to `recovery/discarded`, and gives its place there. The next discard clears that folder.
pub fn discard(orphan: &Orphan) -> std::io::Result<PathBuf> {
    let bin = orphan.copy.with_file_name("discarded");
    let _ = std::fs::remove_dir_all(&bin);
    std::fs::create_dir_all(&bin)?;
    let binned = bin.join(orphan.copy.file_name().unwrap_or_default());
    shift(&orphan.copy, &binned).map(|()| binned)
}

/// Takes back a [`discard`].
pub fn undiscard(orphan: &Orphan, binned: &Path) -> std::io::Result<()> {
    shift(binned, &orphan.copy)
}

fn shift(from: &Path, to: &Path) -> std::io::Result<()> {
    std::fs::rename(from, to)?;
    let _ = std::fs::rename(note_of(from), note_of(to));
    Ok(())
}

fn fresh_path(home: &Home) -> PathBuf {
    home.join("recovery").join(format!("{:016x}.ron", rand::random::<u64>()))
}

/// Leaves an orphan of work that could not be saved to `from`, and gives its path.
pub fn rescue(home: &Home, encounter: &Encounter, from: &Path) -> Result<PathBuf, FileError> {
    let mut copy = Copy::at(fresh_path(home));
    copy.keep(encounter, Some(std::path::absolute(from).unwrap_or_else(|_| from.into()))).map(|()| copy.path)
}

enum Job {
    Keep(Box<Encounter>, Option<PathBuf>),
    Clear,
}

/// Keeps one encounter's copy up to date. Dropping it finishes the last write and leaves the copy for next time.
pub struct Keeper {
    jobs: Option<Sender<Job>>,
    reports: Receiver<Result<(), FileError>>,
    worker: Option<JoinHandle<()>>,
}

impl Keeper {
    /// Starts a new copy, or takes over an orphan's. `wake` is called when writing starts or stops failing.
    pub fn start(home: &Home, adopt: Option<&Orphan>, wake: impl Fn() + Send + 'static) -> Self {
        let mut copy = Copy::at(adopt.map_or_else(|| fresh_path(home), |orphan| orphan.copy.clone()));
        // An adopted copy is claimed at once, so that no other window offers it meanwhile.
        if let Some(orphan) = adopt {
            copy.note = copy.write_note(orphan.from.as_deref()).ok().map(|note| (note, orphan.from.clone()));
        }
        let ((jobs, inbox), (report, reports)) = (channel(), channel());
        let worker = std::thread::spawn(move || {
            let mut failing = false;
            while let Ok(first) = inbox.recv() {
                // Only the latest matters, so a slow disk never builds a queue.
                let outcome = match inbox.try_iter().last().unwrap_or(first) {
                    Job::Keep(encounter, from) => copy.keep(&encounter, from),
                    Job::Clear => {
                        copy.clear();
                        Ok(())
                    }
                };
                if std::mem::replace(&mut failing, outcome.is_err()) != outcome.is_err() && report.send(outcome).is_ok()
                {
                    wake();
                }
            }
        });
        Self { jobs: Some(jobs), reports, worker: Some(worker) }
    }

    /// Returns at once; the worker writes.
    pub fn keep(&self, encounter: &Encounter, from: Option<&Path>) {
        self.send(Job::Keep(Box::new(encounter.clone()), from.map(Into::into)));
    }

    /// The GM's own file has everything, so no copy is needed.
    pub fn clear(&self) {
        self.send(Job::Clear);
    }

    fn send(&self, job: Job) {
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job));
    }

    /// News since the last call: that writing failed, or works again.
    pub fn news(&self) -> Option<Result<(), FileError>> {
        self.reports.try_iter().last()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.worker.take().map(JoinHandle::join);
    }
}

struct Copy {
    path: PathBuf,
    /// The locked note, and the path that it holds.
    note: Option<(File, Option<PathBuf>)>,
    writer: Writer,
}

impl Copy {
    fn at(path: PathBuf) -> Self {
        Self { path, note: None, writer: Writer::default() }
    }

    fn keep(&mut self, encounter: &Encounter, from: Option<PathBuf>) -> Result<(), FileError> {
        if self.note.as_ref().is_none_or(|(_, noted)| *noted != from) {
            self.note = None;
            self.note =
                Some((self.write_note(from.as_deref()).map_err(|error| Cause::Write(error).of(&self.path))?, from));
        }
        disk::write(&self.path, self.writer.write(encounter).as_bytes(), Over::Anything).map(drop)
    }

    fn write_note(&self, from: Option<&Path>) -> std::io::Result<File> {
        self.path.parent().map(std::fs::create_dir_all).transpose()?;
        let mut note = File::create(note_of(&self.path))?;
        note.write_all(from.map(|path| path.to_string_lossy()).unwrap_or_default().as_bytes())?;
        // Without locks, another window merely offers a copy that is still in use.
        let _ = note.try_lock();
        Ok(note)
    }

    fn clear(&mut self) {
        let _ = std::fs::remove_file(&self.path);
        self.note = None;
        let _ = std::fs::remove_file(note_of(&self.path));
    }
}
