//! The win chance on each choice, and the chart of when to spend.

use super::*;
use crate::encounter::Move;
use crate::odds::Advice;
use crate::rules::coins::Boost;
use crate::rules::exchange::Choice;
use crate::rules::fighter::Id;
use crate::rules::moves::Declaration;

fn choices(table: &Table) -> Vec<Advice> {
    OddsEngine::default().choices(table.state(), &Query::quick(), &Monitor::default()).unwrap()
}

#[test]
fn each_use_of_a_win_has_the_odds_that_follow_it() {
    let mut table = duel("ride raise=off");
    let advice = choices(table.play("+2 0")).remove(0);
    assert_near(advice.best().odds.win[0], exact(&table).win[0], 1e-9);
    for (entry, choice) in [("ride", Choice::Ride), ("cash", Choice::Cash)] {
        assert_near(advice.chance(Move::Choice(choice)).unwrap(), exact(table.play(entry)).win[0], 1e-9);
        table.play("undo");
    }
    assert_eq!((advice.who, advice.best().choice), (Id(0), Move::Choice(Choice::Ride)));
}

#[test]
fn raises_are_evaluated_in_listed_order() {
    let mut table = duel("ride risk=Good");
    let advice = choices(&table);
    assert_eq!(
        advice.iter().map(|advice| (advice.who, advice.options.len())).collect::<Vec<_>>(),
        [(Id(0), 3), (Id(1), 3)]
    );
    assert_near(advice[0].best().odds.mean_rounds, exact(&table).mean_rounds, 1e-9);
    assert_near(
        advice[1].chance(Move::Declare(Declaration::Raise(2))).unwrap(),
        exact(table.play("raise B 2")).win[1],
        1e-9,
    );
    assert_eq!(choices(&table), []);
    assert_near(
        advice[0].chance(Move::Declare(Declaration::Raise(1))).unwrap(),
        exact(table.play("undo; raise A 1")).win[0],
        1e-9,
    );
    assert_eq!(choices(&table)[0].who, Id(1));
}

#[test]
fn in_a_large_fight_a_win_is_evaluated_by_simulation() {
    let mut table = Table::new("ride", &["A: Good, edge 3", "6 B: Good", "vs", "7 Imp: Good"]);
    assert_eq!(choices(&table), []);
    let advice = choices(table.play("+2 0")).remove(0);
    assert_eq!(advice.best().choice, Move::Choice(Choice::Cash));
    assert!(matches!(advice.best().odds.method, crate::odds::Method::Simulated { is_best_played_casually: true, .. }));
}

#[test]
fn a_coin_contest_weighs_what_to_add() {
    let mut table = Table::new("coins", &["A: Sword 17, 1 point", "vs", "B: Claw 17"]);
    let advice = choices(&table).remove(0);
    assert_near(
        advice.chance(Move::Add([Some(Boost::Point), None])).unwrap(),
        exact(table.play("point A")).win[0],
        1e-9,
    );
}

#[test]
fn the_chart_agrees_with_the_choice_at_the_table() {
    let mut table = duel("ride raise=off");
    let charts = OddsEngine::default().chart(table.state(), &Query::full(), &Monitor::default()).unwrap();
    assert_eq!(charts.iter().map(|chart| (chart.who, chart.exact)).collect::<Vec<_>>(), [(Id(0), true), (Id(1), true)]);
    let cells = &charts[0].cells;
    assert!(cells.len() == 5 && cells.iter().all(|held| held[0].is_none()));
    assert_eq!([0, 3, 4].map(|held| cells[held][1].unwrap().best), [Choice::Ride, Choice::Cash, Choice::Cash]);
    let summary = crate::report::odds::chart_summary(table.state(), &charts[0]);
    assert_eq!(
        summary,
        "Holding 0, ride; holding 1, ride on a win by 4 or more, and cash on less; holding 2 or more, cash."
    );
    // Holding +2, A wins by 4.
    let advice = choices(table.play("+1 0 ride; +1 0")).remove(0);
    let cell = cells[2][3].unwrap();
    assert_eq!(advice.best().choice, Move::Choice(cell.best));
    assert_near(cell.gain.unwrap(), (advice.options[0].odds.win[0] - advice.options[1].odds.win[0]).abs(), 1e-9);
}

#[test]
fn in_a_crowd_the_chart_is_for_the_waiting_pair() {
    let table = Table::new("pools push=off cap=3", &["A: Good", "B: Good", "vs", "2 Imp: Fair"]);
    let charts = OddsEngine::default().chart(table.state(), &Query::full(), &Monitor::default()).unwrap();
    assert_eq!((charts[0].who, charts[0].foe, charts[0].exact), (Id(0), Id(2), true));
    assert!(charts[1].cells.concat().iter().all(Option::is_some));
}

impl Advice {
    /// The chooser's win chance after `choice`.
    fn chance(&self, choice: Move) -> Option<f64> {
        self.options.iter().find(|option| option.choice == choice).map(|option| option.odds.chance(self.side))
    }
}
