//! The odds of the open encounter, which a worker thread keeps up to date for the Prepare and Fight views.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, Mutex};

use super::document::Document;
use super::task::{KeyedTask, lock};
use crate::encounter::{Encounter, Input, Revision, Setup, State, Step};
use crate::odds::{
    Advice, Analysis, Cancelled, CostlyChoice, Effort, Forecast, Monitor, OddsEngine, Plan, Point, Query,
};
use crate::report::board::Offer;
use crate::report::odds as words;
use crate::report::plot::Chances;
use crate::rules::fighter::Side;

/// How many of the latest steps have their chances worked out for the live plot, such as after a file is opened.
/// Review, by contrast, analyses every step.
const BACKFILL: usize = 120;
/// How many steps back the worker keeps the chances that it has found.
const KEPT: usize = 400;

/// The odds at the present moment of an encounter. The worker posts a new value whenever it has better figures.
#[derive(Clone)]
pub struct LiveOdds {
    pub forecast: Forecast,
    /// Whether these figures are final, with no better ones coming.
    pub is_settled: bool,
    /// The odds after each option of the choices that are open now.
    pub advice: Vec<Advice>,
    /// The players' best plan for the round, if it is clearly better than what is arranged.
    pub plan: Option<Plan>,
    /// A few words on how the figures were worked out.
    basis: String,
    /// Quick chances at earlier moments.
    past: Vec<Point>,
    /// Final chances at earlier moments, each with the costly choices of the step that followed it.
    weighed: Vec<(Point, Vec<CostlyChoice>)>,
}

/// The chooser's win chance after each of the two answers to a choice, in the order that they are offered.
pub struct Choices {
    /// The side that is choosing.
    pub side: Side,
    pub win: [f64; 2],
    /// The index of the better answer. It is `None` when the two are about equal, or when they are the two ways to pay
    /// for falling short in a challenge.
    pub best: Option<usize>,
    pub is_settled: bool,
    /// A few words on how the figures were worked out.
    pub method: String,
}

#[derive(Default)]
pub struct OddsWorker {
    /// The odds engine. Every view shares it, so that a duel is solved only once.
    pub engine: Arc<Mutex<OddsEngine>>,
    /// The work on the odds of the encounter's latest revision.
    present: KeyedTask<Revision, LiveOdds>,
    /// The chances at past moments. They are valid for as long as `setup` and `steps` match the encounter's.
    history: Vec<Point>,
    /// The costly choices in each step that has been analysed, by the step's index. A choice is costly if another
    /// option would have given a clearly better win chance.
    costly_by_step: BTreeMap<usize, Vec<CostlyChoice>>,
    /// The chances as they are plotted, with their turning points and costly choices.
    plotted: Chances,
    /// The set-up that `history` was worked out for.
    setup: Option<Arc<Setup>>,
    /// The steps that `history` was worked out for.
    steps: Vec<Arc<Step>>,
}

impl OddsWorker {
    /// Starts working out the odds if the state is new, and collects the results found so far.
    pub fn follow(&mut self, ctx: &egui::Context, doc: &Document) {
        let encounter = doc.encounter();
        if doc.not_ready().is_some() {
            *self = Self { engine: self.engine.clone(), ..Self::default() };
            return;
        }
        let mut is_changed = false;
        let history = &mut self.history;
        let costly_by_step = &mut self.costly_by_step;
        let setup = &mut self.setup;
        let steps = &mut self.steps;
        let engine = self.engine.clone();
        self.present.ask(ctx, doc.revision(), || {
            let shared = encounter.shared_steps(steps);
            let old = setup.replace(encounter.setup().clone());
            let is_same_setup = old.as_ref().is_some_and(|old| Arc::ptr_eq(old, encounter.setup()));
            let foes_play_the_same = old.is_some_and(|old| old.foes_play == encounter.setup().foes_play);
            // Past chances still hold for the steps that have not changed, unless the foes now play differently.
            let kept = if (shared > 0 && foes_play_the_same) || is_same_setup {
                steps.len().saturating_sub(KEPT)..shared + 1
            } else {
                0..0
            };
            history.retain(|point| kept.contains(&point.steps));
            costly_by_step.retain(|&step, _| kept.contains(&step) && step < shared);
            is_changed = true;
            steps.truncate(shared);
            steps.extend_from_slice(&encounter.steps()[shared..]);
            let recent = steps.len().saturating_sub(BACKFILL)..steps.len();
            let is_known = |moment: &usize| history.binary_search_by_key(moment, |point| point.steps).is_ok();
            let missing = Missing {
                chances: recent.clone().filter(|moment| !is_known(moment)).collect(),
                costly_choices: recent.filter(|step| !costly_by_step.contains_key(step)).collect(),
            };
            work_out(engine, encounter.clone(), missing)
        });
        if let Some(live_odds) = self.live_odds(doc.revision()) {
            let odds = &live_odds.forecast.good;
            let round = doc.state().progress.round;
            let present = Point { steps: self.steps.len(), round, win: odds.win.clone(), method: odds.method };
            for point in &live_odds.past {
                is_changed |= self.note(point);
            }
            for (point, costly_choices) in &live_odds.weighed {
                if let Entry::Vacant(vacant) = self.costly_by_step.entry(point.steps) {
                    vacant.insert(costly_choices.clone());
                    self.note(point);
                    is_changed = true;
                }
            }
            // The plot ends on the figure that is shown for the present, whatever was known of that moment before.
            if self.history.last() != Some(&present) {
                self.history.retain(|point| point.steps < present.steps);
                self.history.push(present);
                is_changed = true;
            }
        }
        if is_changed {
            let costly_choices = self.costly_by_step.values().flatten().cloned().collect();
            self.plotted = Chances::of(&Analysis::so_far(encounter, self.history.clone(), costly_choices), encounter);
        }
    }

    /// Adds the chance at a past moment, unless one that is as good is known already. Returns whether it was added.
    fn note(&mut self, point: &Point) -> bool {
        match self.history.binary_search_by_key(&point.steps, |known| known.steps) {
            Ok(place) if self.history[place].is_rough() && !point.is_rough() => self.history[place] = point.clone(),
            Ok(_) => return false,
            Err(place) => self.history.insert(place, point.clone()),
        }
        true
    }

    #[cfg(test)]
    pub fn is_working(&self) -> bool {
        self.present.is_working()
    }

    pub fn cancel(&mut self) {
        self.present.cancel();
    }

    /// The odds for exactly this revision, or `None` until there are any.
    pub fn live_odds(&self, revision: Revision) -> Option<Arc<LiveOdds>> {
        self.present.answer(&revision)
    }

    /// A few words on how the odds for this revision were worked out.
    pub fn method(&self, revision: Revision) -> String {
        self.live_odds(revision).map_or("Working out the odds…".into(), |live_odds| live_odds.basis.clone())
    }

    /// The win chances after each of the two `offers`, once they are known for this revision.
    pub fn choices(&self, revision: Revision, offers: &[Offer]) -> Option<Choices> {
        let live_odds = self.live_odds(revision)?;
        let advice = live_odds.advice.first()?;
        let place = |offer: &Offer| advice.options.iter().position(|option| offer.input.gives(option.choice));
        let places = [place(offers.first()?)?, place(offers.get(1)?)?];
        let win = places.map(|place| advice.options[place].odds.chance(advice.side));
        // The odds cannot see what banes (lasting setbacks) will cost later, so neither way to pay for falling short in
        // a challenge is called the better.
        let best = places.iter().position(|&place| place == advice.best).filter(|&best| {
            matches!(offers[0].input, Input::Choose(..)) && advice.is_clearly_better_than(places[1 - best])
        });
        Some(Choices {
            win,
            side: advice.side,
            best,
            is_settled: !live_odds.is_rough(),
            method: live_odds.basis.clone(),
        })
    }

    /// The win chances that are known for the latest steps.
    pub fn chances(&self) -> &Chances {
        &self.plotted
    }
}

impl LiveOdds {
    /// Posts quick figures and then, unless those are final, full ones.
    pub fn work_out(
        engine: &mut OddsEngine,
        state: &State,
        query: &Query,
        monitor: &Monitor,
        post: &dyn Fn(Self),
    ) -> Result<(), Cancelled> {
        let quick = Self::at(Effort::Quick, engine, state, query, monitor)?;
        let is_settled = quick.is_settled;
        post(quick);
        if is_settled { Ok(()) } else { Self::at(Effort::Full, engine, state, query, monitor).map(post) }
    }

    /// Works out the odds of `state` with this much effort.
    fn at(
        effort: Effort,
        engine: &mut OddsEngine,
        state: &State,
        query: &Query,
        monitor: &Monitor,
    ) -> Result<Self, Cancelled> {
        let query = Query { effort, ..query.clone().with_detail() };
        let forecast = engine.forecast(state, &query, monitor)?;
        let is_settled = effort == Effort::Full || forecast.is_exact();
        let is_win_chance_final = is_settled || forecast.good.is_exact();
        let is_for_players = |plan: &Plan| plan.side == state.players && plan.is_worth_showing();
        Ok(Self {
            advice: engine.choices(state, &query, monitor)?,
            plan: engine.plans(state, &query, monitor)?.into_iter().find(is_for_players),
            basis: if is_win_chance_final { words::basis(state, &forecast.good) } else { "Still settling…".into() },
            forecast,
            is_settled,
            past: Vec::new(),
            weighed: Vec::new(),
        })
    }

    pub fn basis(&self) -> &str {
        &self.basis
    }

    /// Whether the win chance may yet move.
    pub fn is_rough(&self) -> bool {
        !self.is_settled && !self.forecast.good.is_exact()
    }
}

/// What the live plot lacks.
struct Missing {
    /// The moments, as counts of steps, that have no win chance.
    chances: Vec<usize>,
    /// The indices of the steps that have not been checked for costly choices.
    costly_choices: Vec<usize>,
}

/// Returns the worker's job. It finds quick odds for the present and the past, and then the present odds in full.
/// Costly choices come last, because only full figures can tell a small mistake from the error of the odds.
fn work_out(
    engine: Arc<Mutex<OddsEngine>>,
    encounter: Encounter,
    missing: Missing,
) -> impl FnOnce(&Monitor, &dyn Fn(LiveOdds)) -> Result<(), Cancelled> {
    move |monitor, post| {
        let mut engine = lock(&engine);
        let query = Query::for_table(encounter.setup(), Effort::Quick);
        let mut latest = LiveOdds::at(Effort::Quick, &mut engine, encounter.state(), &query, monitor)?;
        post(latest.clone());
        engine.chances(&encounter, &missing.chances, &query, monitor, |point| {
            latest.past.push(point);
            post(latest.clone());
        })?;
        if !latest.is_settled {
            let full = LiveOdds::at(Effort::Full, &mut engine, encounter.state(), &query, monitor)?;
            latest = LiveOdds { past: latest.past, ..full };
            post(latest.clone());
        }
        let query = Query { effort: Effort::Full, ..query };
        engine.chances_with_costly_choices(&encounter, &missing.costly_choices, &query, monitor, |point, costly| {
            latest.weighed.push((point, costly));
            post(latest.clone());
        })
    }
}
