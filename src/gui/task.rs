//! Slow work, off the window's thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::odds::{Cancelled, Monitor};

/// Wakes the GM's window from a worker. `request_repaint` would wake the players', if that one were being drawn.
pub fn wake(ctx: &egui::Context) {
    ctx.request_repaint_of(egui::ViewportId::ROOT);
}

/// Does some work, and returns `None` if it panics. The panic is still reported on standard error.
pub fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Work on a thread of its own, which wakes the window when it has something to show.
pub struct Task<T>(Receiver<Option<T>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (answer, answers) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            if answer.send(survive(work)).is_ok() {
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

/// A question put to a worker, which may answer many times, each better than the last. Asking another question cancels
/// this one, and answers are only ever returned for the key that they were asked with.
pub struct KeyedTask<K, T> {
    key: Option<K>,
    monitor: Monitor,
    board: Arc<Mutex<Progress<T>>>,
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
            board: Arc::new(Mutex::new(Progress { answer: None, working: false })),
        }
    }
}

/// Locks a mutex even if it is poisoned. A worker that panicked leaves only an older answer behind, which is still
/// sound.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: PartialEq, T: Send + Sync + 'static> KeyedTask<K, T> {
    /// Starts the work that `prepare` returns, unless `key` is already the current question. The work posts its
    /// answers.
    pub fn ask<W>(&mut self, ctx: &egui::Context, key: K, prepare: impl FnOnce() -> W)
    where
        W: FnOnce(&Monitor, &dyn Fn(T)) -> Result<(), Cancelled> + Send + 'static,
    {
        if self.key.as_ref() == Some(&key) {
            return;
        }
        *self = Self::default();
        self.key = Some(key);
        lock(&self.board).working = true;
        let work = prepare();
        let monitor = self.monitor.clone();
        let board = self.board.clone();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let post = |answer| {
                lock(&board).answer = Some(Arc::new(answer));
                wake(&ctx);
            };
            survive(|| work(&monitor, &post));
            lock(&board).working = false;
            if !monitor.is_cancelled() {
                wake(&ctx);
            }
        });
    }

    pub fn answer(&self, key: &K) -> Option<Arc<T>> {
        lock(&self.board).answer.clone().filter(|_| self.key.as_ref() == Some(key))
    }

    pub fn is_working(&self) -> bool {
        lock(&self.board).working && !self.monitor.is_cancelled()
    }

    /// Stops the work and keeps what it has found. The same question is not asked again until [`KeyedTask::forget`].
    pub fn stop(&self) {
        self.monitor.cancel();
    }

    pub fn is_stopped(&self) -> bool {
        self.monitor.is_cancelled()
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Forgets a question that is still being worked on, since nobody is looking any more.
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
        let (mut slot, mut keyed) =
            (Some(Task::<()>::start(&ctx, || panic!("a fault"))), KeyedTask::<u8, ()>::default());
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
