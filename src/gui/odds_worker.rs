//! The odds of the open encounter, kept up by a worker for Prepare and Fight.

use std::sync::{Arc, Mutex};

use super::document::Document;
use super::task::{KeyedTask, lock};
use crate::encounter::{Encounter, Input, Revision, Setup, Step};
use crate::odds::{Advice, Odds, OddsEngine, Query};
use crate::report::board::Offer;
use crate::report::odds as words;
use crate::report::plot::Chances;
use crate::rules::fighter::Side;

/// How far back the live plot is filled in after a file is opened; Review analyses every step.
const BACKFILL: usize = 120;
/// How far back it keeps what it has found.
const KEPT: usize = 400;

#[derive(Clone)]
pub struct LiveOdds {
    pub odds: Odds,
    pub advice: Vec<Advice>,
    basis: String,
    /// Each side's chance at earlier moments, by their count of steps.
    past: Vec<(usize, Vec<f64>)>,
}

/// The chooser's win chance after each of the two answers to a choice, in the order that they are offered.
pub struct Choices {
    pub side: Side,
    pub win: [f64; 2],
    /// `None` where the two cannot be told apart.
    pub best: Option<usize>,
    pub method: String,
}

#[derive(Default)]
pub struct OddsWorker {
    /// Shared by every view, so that a duel is solved once.
    pub engine: Arc<Mutex<OddsEngine>>,
    present: KeyedTask<Revision, LiveOdds>,
    /// The chances at past moments, good for as long as `setup` and `steps` are the encounter's.
    history: Chances,
    setup: Option<Arc<Setup>>,
    steps: Vec<Arc<Step>>,
}

impl OddsWorker {
    /// Asks about the present state if it is new, and takes in what has been found.
    pub fn follow(&mut self, ctx: &egui::Context, doc: &Document) {
        let encounter = doc.encounter();
        if doc.not_ready().is_some() {
            *self = Self { engine: self.engine.clone(), ..Self::default() };
            return;
        }
        let (history, setup, steps, engine) =
            (&mut self.history, &mut self.setup, &mut self.steps, self.engine.clone());
        self.present.ask(ctx, doc.revision(), || {
            let shared = encounter.shared_steps(steps);
            let same_start =
                setup.replace(encounter.setup().clone()).is_some_and(|old| Arc::ptr_eq(&old, encounter.setup()));
            let kept = if shared > 0 || same_start { steps.len().saturating_sub(KEPT)..shared + 1 } else { 0..0 };
            history.points.retain(|(moment, _)| kept.contains(moment));
            steps.truncate(shared);
            steps.extend_from_slice(&encounter.steps()[shared..]);
            let missing = (steps.len().saturating_sub(BACKFILL)..steps.len())
                .rev()
                .filter(|moment| history.points.binary_search_by_key(moment, |point| point.0).is_err())
                .collect();
            work_out(engine, encounter.clone(), missing)
        });
        if let Some(live_odds) = self.live_odds(doc.revision()) {
            let present = (self.steps.len(), live_odds.odds.win.clone());
            for (moment, win) in live_odds.past.iter().chain([&present]) {
                match self.history.points.binary_search_by_key(moment, |point| point.0) {
                    Ok(place) => self.history.points[place].1.clone_from(win),
                    Err(place) => self.history.points.insert(place, (*moment, win.clone())),
                }
            }
        }
    }

    pub fn cancel(&mut self) {
        self.present.cancel();
    }

    /// `None` until there are figures for this very revision.
    pub fn live_odds(&self, revision: Revision) -> Option<Arc<LiveOdds>> {
        self.present.answer(&revision)
    }

    pub fn method(&self, revision: Revision) -> String {
        self.live_odds(revision).map_or("Working out the odds…".into(), |live_odds| live_odds.basis.clone())
    }

    pub fn choices(&self, revision: Revision, offers: &[Offer]) -> Option<Choices> {
        let live_odds = self.live_odds(revision)?;
        let advice = live_odds.advice.first()?;
        let place = |offer: &Offer| advice.options.iter().position(|option| option.choice.is(&offer.input));
        let places = [place(offers.first()?)?, place(offers.get(1)?)?];
        let win = places.map(|place| advice.options[place].odds.chance(advice.side));
        // Banes cost nothing that the odds can see, so neither way to pay a shortfall is called the better.
        let best = places
            .iter()
            .position(|&place| place == advice.best)
            .filter(|_| matches!(offers[0].input, Input::Choose(..)));
        let is_clear = (win[0] - win[1]).abs() > (advice.best().odds.margin(win[0]) / 2.0).max(1e-9);
        Some(Choices { win, side: advice.side, best: best.filter(|_| is_clear), method: live_odds.basis.clone() })
    }

    /// Those of the latest steps that are known.
    pub fn chances(&self) -> &Chances {
        &self.history
    }
}

type Answered = Result<(), crate::odds::Cancelled>;

/// Quick figures first, then full ones, then the moments in `missing`.
fn work_out(
    engine: Arc<Mutex<OddsEngine>>,
    encounter: Encounter,
    missing: Vec<usize>,
) -> impl FnOnce(&crate::odds::Monitor, &dyn Fn(LiveOdds)) -> Answered {
    move |monitor, post| {
        let (mut engine, state) = (lock(&engine), encounter.state());
        let mut live_odds = |query: Query| {
            let odds = engine.odds(state, &query.clone().with_detail(), monitor)?;
            Ok(LiveOdds {
                advice: engine.choices(state, &query, monitor)?,
                basis: words::basis(state, &odds),
                odds,
                past: Vec::new(),
            })
        };
        let mut latest = live_odds(Query::quick())?;
        if !latest.odds.is_exact() {
            post(latest);
            latest = live_odds(Query::full())?;
        }
        post(latest.clone());
        let query = if latest.odds.is_exact() { Query::full() } else { Query::quick() };
        for moments in missing.chunks(4) {
            for &moment in moments {
                latest.past.push((moment, engine.odds(&encounter.state_after(moment), &query, monitor)?.win));
            }
            post(latest.clone());
        }
        Ok(())
    }
}
