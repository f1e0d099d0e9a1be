mod advice;
mod agreement;
mod brute;
mod exact;
mod night;
mod planning;
mod review;
mod sense;
mod tactics;

use super::{Effort, Forecast, Monitor, Odds, OddsEngine, Query, Tactic};
use crate::encounter::State;
use crate::testing::Table;

const GREAT_AND_GOOD: [&str; 3] = ["A: Fight Great", "vs", "B: Fight Good"];

fn duel(rules: &str) -> Table {
    Table::new(rules, &GREAT_AND_GOOD)
}

fn ask(state: &State, query: &Query) -> Odds {
    OddsEngine::default().odds(state, query, &Monitor::default()).unwrap()
}

/// The odds with best play, which must be exact.
#[track_caller]
fn exact(table: &Table) -> Odds {
    let odds = ask(table.state(), &Query::full().with_detail());
    assert!(odds.is_exact(), "{:?}", odds.method);
    odds
}

/// The forecast that Prepare gives.
fn forecast_of(setup: &crate::encounter::Setup, effort: Effort) -> Forecast {
    let encounter = crate::encounter::Encounter::new(setup.clone()).unwrap();
    OddsEngine::default().forecast(encounter.state(), &Query::for_table(setup, effort), &Monitor::default()).unwrap()
}

/// A query in which every side plays `steady`: it weighs its choices within exchanges, but never changes target.
fn steadily(effort: Effort) -> Query {
    Query { tactics: vec![Tactic::Steady], effort, ..Query::default() }
}

fn playing(tactics: &[Tactic]) -> Query {
    Query { tactics: tactics.to_vec(), ..Query::full().with_detail() }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, within: f64) {
    assert!((got - wanted).abs() <= within, "{got} is not within {within} of {wanted}");
}
