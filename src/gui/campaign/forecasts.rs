//! Works out the odds of a night's encounters: first all of them roughly, and then each in full.

use std::sync::{Arc, Mutex};

use crate::encounter::{Encounter, Setup};
use crate::gui::task::{KeyedTask, lock};
use crate::odds::{Effort, Odds, OddsEngine, Query};

const MOST_KEPT: usize = 64;

#[derive(Clone)]
pub struct Forecast {
    pub odds: Arc<Odds>,
    pub is_rough: bool,
}

type Known = (Arc<Setup>, Forecast);

#[derive(Default)]
pub struct Forecasts {
    task: KeyedTask<Vec<Arc<Setup>>, ()>,
    /// The forecasts found so far, with the latest last. They are kept when the question changes, so that only what has
    /// changed is worked out again.
    known: Arc<Mutex<Vec<Known>>>,
}

fn find(known: &[Known], setup: &Arc<Setup>) -> Option<Forecast> {
    known.iter().rfind(|(one, _)| one == setup).map(|(_, forecast)| forecast.clone())
}

impl Forecasts {
    pub fn follow(&mut self, ctx: &egui::Context, wanted: Vec<Arc<Setup>>) {
        let known = self.known.clone();
        self.task.ask(ctx, wanted.clone(), || {
            move |monitor: &crate::odds::Monitor, post: &dyn Fn(())| {
                let mut engine = OddsEngine::default();
                for (effort, setup) in [Effort::Quick, Effort::Full]
                    .into_iter()
                    .flat_map(|effort| wanted.iter().map(move |setup| (effort, setup)))
                {
                    let is_due =
                        find(&lock(&known), setup).is_none_or(|found| found.is_rough && effort == Effort::Full);
                    let Some(encounter) = is_due.then(|| Encounter::new(Setup::clone(setup)).ok()).flatten() else {
                        continue;
                    };
                    let odds =
                        engine.odds(encounter.state(), &Query { effort, ..Query::full().with_detail() }, monitor)?;
                    let forecast =
                        Forecast { is_rough: effort == Effort::Quick && !odds.is_exact(), odds: odds.into() };
                    let mut known = lock(&known);
                    let spare = known.len().saturating_sub(MOST_KEPT.max(2 * wanted.len()));
                    known.drain(..spare);
                    known.push((setup.clone(), forecast));
                    post(());
                }
                Ok(())
            }
        });
    }

    pub fn of(&self, setup: &Arc<Setup>) -> Option<Forecast> {
        find(&lock(&self.known), setup)
    }

    pub fn cancel(&mut self) {
        self.task.cancel();
    }
}
