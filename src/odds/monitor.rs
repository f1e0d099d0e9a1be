//! Stopping slow work from another thread, and seeing how far it has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the odds were cancelled")]
pub struct Cancelled;

/// A handle for cancelling work and reading its progress. Clones share the same cancellation flag and the same
/// progress.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    cancelled: Arc<AtomicBool>,
    /// The bits of an `f32` from 0 to 1, since there is no atomic float.
    progress: Arc<AtomicU32>,
    /// The share of the progress bar that is still left for later work once this work is done.
    reserved: f32,
}

impl Monitor {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The progress so far, from 0 to 1. It starts again when a simulation follows an attempt to solve.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }

    pub(super) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// Records that `done` units of work are finished, out of `total`.
    pub(super) fn report(&self, done: usize, total: usize) {
        let share = (done as f32 / total.max(1) as f32).min(1.0);
        self.progress.store((share * (1.0 - self.reserved)).to_bits(), Relaxed);
    }

    /// A monitor for work that fills only the first half of this monitor's progress bar.
    pub(super) fn first_half(&self) -> Self {
        Self { reserved: self.reserved.midpoint(1.0), ..self.clone() }
    }

    /// A monitor for one part of a larger job. It is cancelled with the job, but has progress of its own.
    pub(super) fn part(&self) -> Self {
        Self { cancelled: self.cancelled.clone(), ..Self::default() }
    }
}
