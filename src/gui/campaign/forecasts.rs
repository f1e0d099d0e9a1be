//! Works out the odds of a night's encounters: first all of them roughly, and then each in full.

use std::sync::{Arc, Mutex};

use crate::encounter::{Encounter, Setup};
use crate::gui::task::{KeyedTask, lock};
use crate::odds::{Effort, Forecast, OddsEngine, Query, Stop, StopOdds, through_the_night};

const MOST_KEPT: usize = 64;

#[derive(Clone)]
pub struct Found {
    pub forecast: Arc<Forecast>,
    pub is_rough: bool,
}

type Known = (Arc<Setup>, Found);

#[derive(Default)]
pub struct Forecasts {
    task: KeyedTask<Vec<Arc<Setup>>, ()>,
    /// The forecasts found so far, with the latest last. They are kept when the question changes, so that only what has
    /// changed is worked out again.
    known: Arc<Mutex<Vec<Known>>>,
    night: KeyedTask<Vec<Stop>, Vec<StopOdds>>,
    /// The party's chance through the night's encounters in order, once it is known.
    pub through: Option<Arc<Vec<StopOdds>>>,
}

fn find(known: &[Known], setup: &Arc<Setup>) -> Option<Found> {
    known.iter().rfind(|(one, _)| one == setup).map(|(_, forecast)| forecast.clone())
}

impl Forecasts {
    pub fn follow(&mut self, ctx: &egui::Context, wanted: Vec<Arc<Setup>>, stops: &[Stop]) {
        let stops = if stops.len() > 1 { stops.to_vec() } else { Vec::new() };
        self.night.ask(ctx, stops.clone(), || {
            let stops = stops.clone();
            move |monitor: &_, post: &dyn Fn(_)| through_the_night(&stops, 0, monitor).map(post)
        });
        self.through = self.night.answer(&stops);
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
                    let forecast = engine.forecast(encounter.state(), &Query::for_table(setup, effort), monitor)?;
                    let forecast =
                        Found { is_rough: effort == Effort::Quick && !forecast.is_exact(), forecast: forecast.into() };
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

    pub fn of(&self, setup: &Arc<Setup>) -> Option<Found> {
        find(&lock(&self.known), setup)
    }

    pub fn cancel(&mut self) {
        self.task.cancel();
        self.night.cancel();
    }
}
