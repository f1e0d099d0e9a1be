//! Works out the odds of a night's encounters: first all of them roughly, and then each in full.

use std::sync::{Arc, Mutex};

use crate::encounter::{Encounter, Setup};
use crate::gui::task::{KeyedTask, lock};
use crate::odds::{Effort, Forecast, OddsEngine, PlannedEncounter, PlannedOdds, Query, through_the_night};

/// The oldest forecasts are dropped once there are more than this, unless the night itself needs more.
const MOST_KEPT: usize = 64;

#[derive(Clone)]
pub struct FoundForecast {
    pub forecast: Arc<Forecast>,
    /// Whether this is a quick estimate, which a full forecast will replace.
    pub is_rough: bool,
}

/// A set-up, with the forecast that was found for it.
type Known = (Arc<Setup>, FoundForecast);

#[derive(Default)]
pub struct Forecasts {
    /// The worker that fills `known`. It posts no answer of its own.
    task: KeyedTask<Vec<Arc<Setup>>, ()>,
    /// The forecasts found so far, with the latest last. They are kept when the wanted set-ups change, so that only the
    /// changed set-ups are worked out again.
    known: Arc<Mutex<Vec<Known>>>,
    /// The worker that finds `through`.
    night: KeyedTask<Vec<PlannedEncounter>, Vec<PlannedOdds>>,
    /// The party's chances if it plays the night's remaining encounters in order, once they are known.
    pub through: Option<Arc<Vec<PlannedOdds>>>,
}

fn find(known: &[Known], setup: &Arc<Setup>) -> Option<FoundForecast> {
    known.iter().rfind(|(known_setup, _)| known_setup == setup).map(|(_, forecast)| forecast.clone())
}

impl Forecasts {
    /// Starts work on whatever is not known yet. It is called in every frame. `wanted` has the set-ups to forecast
    /// separately, and `planned_encounters` has the night's unplayed encounters, to be forecast as a sequence.
    pub fn follow(&mut self, ctx: &egui::Context, wanted: Vec<Arc<Setup>>, stops: &[PlannedEncounter]) {
        let stops = if stops.len() > 1 { stops.to_vec() } else { Vec::new() };
        self.night.ask(ctx, stops.clone(), || {
            let seed = 0;
            let stops = stops.clone();
            move |monitor: &_, post: &dyn Fn(_)| through_the_night(&stops, seed, monitor).map(post)
        });
        self.through = self.night.answer(&stops);
        let known = self.known.clone();
        self.task.ask(ctx, wanted.clone(), || {
            move |monitor: &crate::odds::Monitor, post: &dyn Fn(())| {
                let mut engine = OddsEngine::default();
                for effort in [Effort::Quick, Effort::Full] {
                    for setup in &wanted {
                        let is_needed =
                            find(&lock(&known), setup).is_none_or(|found| found.is_rough && effort == Effort::Full);
                        if !is_needed {
                            continue;
                        }
                        let Ok(encounter) = Encounter::new(Setup::clone(setup)) else { continue };
                        let forecast = engine.forecast(encounter.state(), &Query::for_table(setup, effort), monitor)?;
                        let is_rough = effort == Effort::Quick && !forecast.is_exact();
                        let found = FoundForecast { is_rough, forecast: forecast.into() };
                        let mut known = lock(&known);
                        let excess = known.len().saturating_sub(MOST_KEPT.max(2 * wanted.len()));
                        known.drain(..excess);
                        known.push((setup.clone(), found));
                        post(());
                    }
                }
                Ok(())
            }
        });
    }

    pub fn of(&self, setup: &Arc<Setup>) -> Option<FoundForecast> {
        find(&lock(&self.known), setup)
    }

    pub fn cancel(&mut self) {
        self.task.cancel();
        self.night.cancel();
    }
}
