//! The odds of the encounter on the desk, kept up by a worker for Prepare and Fight.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use super::desk::Desk;
use super::task::{Inquiry, lock};
use crate::encounter::{Encounter, Input, Revision, Setup, Step};
use crate::odds::{Advice, Odds, Oracle, Query};
use crate::report::board::Offer;
use crate::report::odds as words;
use crate::rules::fighter::Side;

/// How far back the live plot is filled in after a file is opened; Review weighs every step.
const BACKFILL: usize = 120;

#[derive(Clone)]
pub struct Outlook {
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
pub struct Seer {
    /// Shared by every view, so that a duel is solved once.
    pub oracle: Arc<Mutex<Oracle>>,
    present: Inquiry<Revision, Outlook>,
    /// The chances at past moments, good for as long as `setup` and `steps` are the encounter's.
    trail: BTreeMap<usize, Vec<f64>>,
    setup: Option<Arc<Setup>>,
    steps: Vec<Arc<Step>>,
}

impl Seer {
    /// Asks about the present state if it is new, and takes in what has been found.
    pub fn follow(&mut self, ctx: &egui::Context, desk: &Desk) {
        let encounter = desk.encounter();
        if !encounter.has_begun() && encounter.setup().ready().is_err() {
            return self.present.forget();
        }
        let (trail, setup, steps, oracle) = (&mut self.trail, &mut self.setup, &mut self.steps, self.oracle.clone());
        self.present.ask(ctx, desk.revision(), || {
            let shared = encounter.shared_steps(steps);
            let same_start =
                setup.replace(encounter.setup().clone()).is_some_and(|old| Arc::ptr_eq(&old, encounter.setup()));
            trail.split_off(&if shared > 0 || same_start { shared + 1 } else { 0 });
            steps.truncate(shared);
            steps.extend_from_slice(&encounter.steps()[shared..]);
            let missing = (steps.len().saturating_sub(BACKFILL)..steps.len())
                .rev()
                .filter(|moment| !trail.contains_key(moment))
                .collect();
            weigh(oracle, encounter.clone(), missing)
        });
        if let Some(outlook) = self.outlook(desk.revision()) {
            self.trail.insert(self.steps.len(), outlook.odds.win.clone());
            for (moment, win) in &outlook.past {
                self.trail.entry(*moment).or_insert_with(|| win.clone());
            }
        }
    }

    pub fn look_away(&mut self) {
        self.present.look_away();
    }

    /// `None` until there are figures for this very revision.
    pub fn outlook(&self, revision: Revision) -> Option<Arc<Outlook>> {
        self.present.answer(&revision)
    }

    pub fn method(&self, revision: Revision) -> String {
        self.outlook(revision).map_or("Working out the odds…".into(), |outlook| outlook.basis.clone())
    }

    pub fn choices(&self, revision: Revision, offers: &[Offer]) -> Option<Choices> {
        let outlook = self.outlook(revision)?;
        let advice = outlook.advice.first()?;
        let place = |offer: &Offer| advice.options.iter().position(|option| option.choice.is(&offer.input));
        let places = [place(offers.first()?)?, place(offers.get(1)?)?];
        let win = places.map(|place| advice.options[place].odds.chance(advice.side));
        // Banes cost nothing that the odds can see, so neither way to pay a shortfall is called the better.
        let best = places
            .iter()
            .position(|&place| place == advice.best)
            .filter(|_| matches!(offers[0].input, Input::Choose(..)));
        let is_clear = (win[0] - win[1]).abs() > (advice.best().odds.margin(win[0]) / 2.0).max(1e-9);
        Some(Choices { win, side: advice.side, best: best.filter(|_| is_clear), method: outlook.basis.clone() })
    }

    /// The chances known over `span` of the round axis.
    pub fn chances(&self, desk: &Desk, span: RangeInclusive<f64>) -> Vec<(usize, Vec<f64>)> {
        let known =
            self.trail.range(..=desk.encounter().shared_steps(&self.steps)).rev().take(super::plots::MOST_POINTS);
        let mut chances: Vec<_> = known
            .take_while(|(moment, _)| desk.timeline.x(**moment) >= *span.start())
            .map(|(moment, win)| (*moment, win.clone()))
            .collect();
        chances.reverse();
        chances
    }
}

type Answered = Result<(), crate::odds::Cancelled>;

/// Quick figures first, then full ones, then the moments in `missing`.
fn weigh(
    oracle: Arc<Mutex<Oracle>>,
    encounter: Encounter,
    missing: Vec<usize>,
) -> impl FnOnce(&crate::odds::Watch, &dyn Fn(Outlook)) -> Answered {
    move |watch, post| {
        let (mut oracle, state) = (lock(&oracle), encounter.state());
        let mut outlook = |query: Query| {
            let odds = oracle.odds(state, &query.clone().with_detail(), watch)?;
            Ok(Outlook {
                advice: oracle.choices(state, &query, watch)?,
                basis: words::basis(state, &odds),
                odds,
                past: Vec::new(),
            })
        };
        let mut latest = outlook(Query::quick())?;
        if !latest.odds.is_exact() {
            post(latest);
            latest = outlook(Query::full())?;
        }
        post(latest.clone());
        let query = if latest.odds.is_exact() { Query::full() } else { Query::quick() };
        for moments in missing.chunks(4) {
            for &moment in moments {
                latest.past.push((moment, oracle.odds(&encounter.state_after(moment), &query, watch)?.win));
            }
            post(latest.clone());
        }
        Ok(())
    }
}
