//! Works out the odds of played encounters, the latest first: all of them roughly, and then each in full.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::encounter::Encounter;
use crate::gui::task::{KeyedTask, lock};
use crate::ids::EncounterId;
use crate::odds::{Effort, Monitor};
use crate::report::past::EncounterOdds;

/// An encounter's id, with the digest of the revision that its odds are for.
pub type Key = (EncounterId, Option<u64>);

#[derive(Default)]
pub struct PastOdds {
    /// The worker that fills `known`. It posts no answer of its own.
    task: KeyedTask<Vec<Key>, ()>,
    /// The odds found so far. They are kept when the wanted encounters change, so that only new ones are worked out.
    known: Arc<Mutex<HashMap<Key, Arc<EncounterOdds>>>>,
}

impl PastOdds {
    /// Starts work on the odds of any of `wanted` that are not known yet. It is called in every frame.
    pub fn follow(&mut self, ctx: &egui::Context, wanted: &[(Key, Encounter)]) {
        let known = self.known.clone();
        self.task.ask(ctx, wanted.iter().map(|(key, _)| *key).collect(), || {
            let wanted = wanted.to_vec();
            move |monitor: &Monitor, post: &dyn Fn(())| {
                for effort in [Effort::Quick, Effort::Full] {
                    for (key, encounter) in wanted.iter().rev() {
                        if lock(&known).get(key).is_none_or(|found| found.is_rough && effort == Effort::Full) {
                            let foreseen = EncounterOdds::work_out(encounter, effort, monitor)?;
                            lock(&known).insert(*key, foreseen.into());
                            post(());
                        }
                    }
                }
                Ok(())
            }
        });
    }

    pub fn of(&self, key: Key) -> Option<Arc<EncounterOdds>> {
        lock(&self.known).get(&key).cloned()
    }

    pub fn cancel(&mut self) {
        self.task.cancel();
    }
}
