//! The analysis of a played encounter.

use super::*;
use crate::encounter::Move;
use crate::odds::Analysis;
use crate::rules::exchange::Choice;
use crate::rules::fighter::{Id, Side};

fn analyse(table: &Table, report: impl FnMut(&Analysis)) -> Analysis {
    let query = Query { simulate: (table.state().cast.len() > 2).then_some(300), ..steadily(Effort::Quick) };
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
    let account = analysis.account.as_ref().unwrap();
    assert_near(first - last, account.luck + account.choices[0] + account.choices[1], 1e-7);
    assert!(account.choices[0] <= 0.0 && account.choices[1] >= 0.0 && account.rulings == 0.0);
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
        (mistake.step, mistake.who, mistake.made, mistake.best.clone()),
        (3, Id(0), Some(Move::Choice(Choice::Ride)), crate::odds::Better::Move(Move::Choice(Choice::Cash)))
    );
    assert_near(mistake.cost, 1.0 - exact(&table).win[0], 1e-9);
}

#[test]
fn points_are_reported_as_they_come() {
    let mut table = Table::new("chain", &["A: 17", "B: 17", "vs", "2 Imp: 14"]);
    for _ in 0..9 {
        table.play("5 5");
    }
    let mut seen = Vec::new();
    analyse(&table, |so_far| seen.push((so_far.points.len(), so_far.is_whole)));
    assert_eq!((seen[0], seen[9], seen[10]), ((1, false), (10, false), (10, true)));
}

#[test]
fn each_part_of_the_account_comes_from_its_own_steps() {
    let mut table = Table::new("ride risk=Great raise=off", &["A: Great", "B: Good", "vs", "Ogre: Superb"]);
    let mut engine = OddsEngine::default();
    let monitor = Monitor::default();
    let mut chance = |table: &Table| engine.odds(table.state(), &steadily(Effort::Full), &monitor).unwrap().win[0];
    let mut before = chance(&table);
    let mut parts = [0.0; 4];
    let [luck, heroes, foes, rulings] = [0, 1, 2, 3];
    let entries = [
        ("set A bonus 3", rulings),
        ("+1 -2", luck),
        ("ride", heroes),
        ("set Ogre bonus 4", rulings),
        ("-2 +2; -4 +4", luck),
        ("ride", foes),
    ];
    for (entry, part) in entries {
        let after = chance(table.play(entry));
        parts[part] += after - std::mem::replace(&mut before, after);
    }
    let analysis = OddsEngine::default().analyse(table.encounter(), &steadily(Effort::Full), &monitor, |_| ()).unwrap();
    let account = analysis.account.unwrap();
    assert!(parts.iter().all(|part| part.abs() > 1e-4), "{parts:?}");
    for (got, wanted) in [account.luck, account.choices[0], account.choices[1], account.rulings].into_iter().zip(parts)
    {
        assert_near(got, wanted, 1e-7);
    }
    assert_near(account.start + parts.iter().sum::<f64>(), account.end, 1e-7);
}

#[test]
fn a_loan_is_the_lenders_choice_and_no_ruling() {
    let mut table = Table::new("wagered", &["Meg: 17", "Bran: 17", "vs", "Orc: 19"]);
    table.play("lend Bran Meg 16");
    let query = Query { simulate: Some(500), ..steadily(Effort::Quick) };
    let analysis = OddsEngine::default().analyse(table.encounter(), &query, &Monitor::default(), |_| ()).unwrap();
    let account = analysis.account.unwrap();
    assert!(account.choices[0] < 0.0 && account.rulings == 0.0, "{account:?}");
}

#[test]
fn a_very_long_fight_is_thinned() {
    let mut table = Table::new("chain", &["A: 17", "vs", "B: 14"]);
    for _ in 0..1_001 {
        table.play("5 5");
    }
    let analysis = analyse(table.play("1 20"), |_| {});
    assert_eq!((analysis.stride, analysis.points.len()), (3, 335));
    assert_eq!(analysis.turning_points[0].steps, 999..1_002);
}

#[test]
fn the_work_for_the_first_moment_shows_as_half_of_the_progress() {
    let mut table = duel("ride");
    let monitor = Monitor::default();
    let mut seen = Vec::new();
    table.play("0 +1; 0 +1; 0 +1");
    let query = Query { simulate: Some(16), ..Query::quick() };
    OddsEngine::default().analyse(table.encounter(), &query, &monitor, |_| seen.push(monitor.progress())).unwrap();
    assert_eq!(seen, [0.5, 0.625, 0.75, 0.875, 1.0]);
}

#[test]
fn a_fight_that_hardly_ends_is_analysed_at_a_few_of_its_steps() {
    let mut table = Table::new("ride", &["7 Troll: Good, armour 6", "vs", "7 Ogre: Good, armour 6"]);
    for _ in 0..60 {
        table.play("0 0");
    }
    let query = Query { simulate: Some(16), most_rounds: Some(40), ..Query::quick() };
    let analysis = OddsEngine::default().analyse(table.encounter(), &query, &Monitor::default(), |_| ()).unwrap();
    let steps: Vec<usize> = analysis.points.iter().map(|point| point.steps).collect();
    assert_eq!((analysis.stride, steps), (4, (0..=60).step_by(4).collect()));
    assert!(analysis.account.is_none() && analysis.costly_choices.is_empty());
}
