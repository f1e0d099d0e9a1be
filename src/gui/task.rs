//! Runs slow work on other threads, so that the window stays responsive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::odds::{Cancelled, Monitor};

/// Wakes the GM's window from a worker. A plain `request_repaint` would wake the players' window instead, if that were
/// being drawn at the time.
pub fn wake(ctx: &egui::Context) {
    ctx.request_repaint_of(egui::ViewportId::ROOT);
}

/// Does some work, and returns `None` if it panics. The panic is still reported on standard error.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Work on a thread of its own, which wakes the window when it has something to show.
pub struct Task<T>(Receiver<Option<T>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (answer, answers) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            if answer.send(catch_panic(work)).is_ok() {
                wake(&ctx);
            }
        });
        Self(answers)
    }

    /// Takes the answer of the task in `slot`, once there is one. A task that has panicked leaves its slot empty too.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let answer = slot.as_ref()?.0.try_recv().ok()?;
        *slot = None;
        answer
    }

    /// Waits for the task in `slot`, if there is one.
    pub fn wait(slot: &mut Option<Self>) -> Option<T> {
        slot.take()?.0.recv().ok()?
    }
}

/// Work on a thread of its own that answers a question, which is identified by a key. The worker may answer many times,
/// each better than the last. Asking with another key cancels the work, and an answer is only ever returned for the key
/// that it was asked with.
pub struct KeyedTask<K, T> {
    key: Option<K>,
    /// The handle by which the worker is told to stop.
    monitor: Monitor,
    progress: Arc<Mutex<Progress<T>>>,
}

struct Progress<T> {
    answer: Option<Arc<T>>,
    working: bool,
}

impl<K, T> Default for KeyedTask<K, T> {
    fn default() -> Self {
        Self {
            key: None,
            monitor: Monitor::default(),
            progress: Arc::new(Mutex::new(Progress { answer: None, working: false })),
        }
    }
}

/// Locks a mutex even if it is poisoned. A worker that panicked leaves only an older answer behind, which is still
/// sound.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: PartialEq, T: Send + Sync + 'static> KeyedTask<K, T> {
    /// Starts the work that `prepare` returns, unless `key` is already the current question. The work is given a
    /// monitor that says when to stop, and a function to call with each answer.
    pub fn ask<W>(&mut self, ctx: &egui::Context, key: K, prepare: impl FnOnce() -> W)
    where
        W: FnOnce(&Monitor, &dyn Fn(T)) -> Result<(), Cancelled> + Send + 'static,
    {
        if self.key.as_ref() == Some(&key) {
            return;
        }
        *self = Self::default();
        self.key = Some(key);
        lock(&self.progress).working = true;
        let work = prepare();
        let monitor = self.monitor.clone();
        let progress = self.progress.clone();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let post = |answer| {
                lock(&progress).answer = Some(Arc::new(answer));
                wake(&ctx);
            };
            catch_panic(|| work(&monitor, &post));
            lock(&progress).working = false;
            if !monitor.is_cancelled() {
                wake(&ctx);
            }
        });
    }

    /// The latest answer, if there is one and `key` is the current question.
    pub fn answer(&self, key: &K) -> Option<Arc<T>> {
        lock(&self.progress).answer.clone().filter(|_| self.key.as_ref() == Some(key))
    }

    pub fn is_working(&self) -> bool {
        lock(&self.progress).working && !self.monitor.is_cancelled()
    }

    /// Stops the work and keeps what it has found. The same question is not asked again until [`KeyedTask::forget`].
    pub fn stop(&self) {
        self.monitor.cancel();
    }

    pub fn is_stopped(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// Stops the work, and drops the question and its answer.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Forgets the question if it is still being worked on, but keeps a finished answer. This is for when the view that
    /// asked is no longer shown.
    pub fn cancel(&mut self) {
        if self.is_working() {
            self.forget();
        }
    }
}

impl<K, T> Drop for KeyedTask<K, T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_that_has_panicked_is_no_longer_busy() {
        let ctx = egui::Context::default();
        let mut slot = Some(Task::<()>::start(&ctx, || panic!("a fault")));
        let mut keyed = KeyedTask::<u8, ()>::default();
        keyed.ask(&ctx, 1, || |_: &Monitor, _: &dyn Fn(())| panic!("a fault"));
        for _ in 0..3000 {
            assert_eq!(Task::finish(&mut slot), None);
            if slot.is_none() && !keyed.is_working() {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("a worker still counts as busy");
    }
}
