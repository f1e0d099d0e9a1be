mod advice;
mod agreement;
mod brute;
mod exact;
mod planning;
mod review;
mod sense;

use super::{Monitor, Odds, OddsEngine, Query, Tactic};
use crate::encounter::State;
use crate::testing::Table;

const GREAT_AND_GOOD: [&str; 3] = ["A: Fight Great", "vs", "B: Fight Good"];

fn duel(rules: &str) -> Table {
    Table::new(rules, &GREAT_AND_GOOD)
}

fn ask(state: &State, query: &Query) -> Odds {
    OddsEngine::default().odds(state, query, &Monitor::default()).unwrap()
}

#[track_caller]
fn exact(table: &Table) -> Odds {
    let odds = ask(table.state(), &Query::full().with_detail());
    assert!(odds.is_exact(), "{:?}", odds.method);
    odds
}

fn playing(tactics: &[Tactic]) -> Query {
    Query { tactics: tactics.to_vec(), ..Query::full().with_detail() }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, within: f64) {
    assert!((got - wanted).abs() <= within, "{got} is not within {within} of {wanted}");
}
