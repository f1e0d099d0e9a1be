//! The analysis of a played encounter.

use super::*;
use crate::odds::{Analysis, Move};
use crate::rules::exchange::Choice;
use crate::rules::fighter::{Id, Side};

fn analyse(table: &Table, report: impl FnMut(&Analysis)) -> Analysis {
    let query = Query { simulate: (table.state().cast.len() > 2).then_some(300), ..Query::quick() };
    OddsEngine::default().analyse(table.encounter(), &query, &Monitor::default(), report).unwrap()
}

#[test]
fn luck_and_choices_account_for_the_whole_of_a_duel() {
    let mut table = duel("ride risk=Good");
    table.play("+3 0 cash; raise B 1; -4 +4 ride; 0 +1 cash");
    let analysis = analyse(&table, |_| {});
    assert!(analysis.is_whole && table.state().is_over());
    assert_eq!(analysis.points.len(), table.encounter().steps().len() + 1);
    let [first, last] = [0, usize::MAX].map(|steps| analysis.at(steps).unwrap().win[1]);
    assert_near(last - first, analysis.luck[1] - analysis.given_up[1] + analysis.given_up[0], 1e-7);
    assert_near(analysis.luck[0], -analysis.luck[1], 1e-9);
    let turn = &analysis.turning_points[0];
    assert_eq!((turn.steps.clone(), turn.side), (3..5, Side(0)));
}

#[test]
fn the_costliest_choice_comes_first() {
    // Holding +3, A rides when cashing would have ended it.
    let mut table = duel("ride raise=off");
    let analysis = analyse(table.play("+3 0 ride; 0 0 ride"), |_| {});
    let mistake = &analysis.costly_choices[0];
    assert_eq!(
        (mistake.step, mistake.who, mistake.passed, mistake.best),
        (3, Id(0), false, Move::Choice(Choice::Cash))
    );
    assert_near(mistake.cost, 1.0 - exact(&table).win[0], 1e-9);
}

#[test]
fn points_come_from_far_apart_to_close_together() {
    let mut table = Table::new("chain", &["A: 17", "B: 17", "vs", "2 Imp: 14"]);
    (0..9).for_each(|_| _ = table.play("5 5"));
    let mut seen = Vec::new();
    analyse(&table, |so_far| seen.push(so_far.points.iter().map(|point| point.steps).collect::<Vec<_>>()));
    assert_eq!((&seen[1][..], &seen[3][..]), (&[0, 9][..], &[0, 4, 8, 9][..]));
    assert_eq!(seen.last(), Some(&(0..=9).collect()));
}

#[test]
fn a_very_long_fight_is_thinned() {
    let mut table = Table::new("chain", &["A: 17", "vs", "B: 14"]);
    (0..1_001).for_each(|_| _ = table.play("5 5"));
    let analysis = analyse(table.play("1 20"), |_| {});
    assert_eq!((analysis.stride, analysis.points.len()), (3, 335));
    assert_eq!(analysis.turning_points[0].steps, 999..1_002);
}
