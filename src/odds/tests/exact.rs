//! What the solver makes of unusual states, and what it keeps between questions.

use super::*;
use crate::encounter::{Encounter, Setup};
use crate::odds::{Cancelled, Effort, End, Method, Reason};
use crate::rules::{Preset, Rules};

#[test]
fn the_distribution_and_the_fates_add_up() {
    let odds = exact(&duel("ride raise=off"));
    assert_near(odds.rounds.iter().sum(), 1.0, 1e-8);
    assert_near(
        odds.rounds.iter().zip(1..).map(|(chance, rounds)| chance * f64::from(rounds)).sum(),
        odds.mean_rounds,
        1e-6,
    );
    assert_near(odds.fates[0].0.iter().sum(), 1.0, 1e-8);
    assert_near(odds.fates[1].down(), odds.win[0], 1e-8);
    assert!(odds.fates[0].chance(End::Severe) > 0.0 && !odds.drags());
    assert!(odds.over_within(0.5) < odds.over_within(0.9));
}

#[test]
fn a_group_fight_that_has_come_to_a_duel_is_solved() {
    let mut brawl = Table::new("chain", &["X: 12", "A: 17", "vs", "Y: 12", "vs", "B: 14"]);
    assert!(!ask(brawl.state(), &Query::quick()).is_exact());
    let left = exact(brawl.play("yield X; flee Y; target A B; target B A"));
    let duel = exact(&Table::new("chain", &["A: 17", "vs", "B: 14"]));
    assert_eq!(left.win, [duel.win[0], 0.0, duel.win[1]]);
    assert_eq!([left.fates[1], left.fates[3]], duel.fates[..]);
    assert_eq!(left.fates[0].chance(End::Left), 1.0);
}

#[test]
fn rounds_spent_waiting_for_an_arrival_count() {
    let [early, late] = ["B: 14", "B: 14, arrives round 4"].map(|foe| Table::new("chain", &["A: 17", "vs", foe]));
    let waited = f64::from(4 - late.state().progress.round);
    assert_near(exact(&late).mean_rounds, exact(&early).mean_rounds + waited, 1e-9);
}

#[test]
fn a_rolled_augment_is_evaluated_before_its_dice() {
    let table = || Table::new("chain", &["A: Sword 17, Strong 10W", "vs", "B: 17"]);
    let chance = |entries| exact(table().play(entries)).win[0];
    let waiting = exact(table().play("augment A Strong +3"));
    assert!(chance("augment A Strong +3; 20 1") < 0.5 && 0.5 < waiting.win[0]);
    assert!(waiting.win[0] < chance("augment A Strong +3; 1 20"));
    assert_near(waiting.win.iter().sum(), 1.0, 1e-9);
    assert_near(waiting.ways[0].iter().sum(), waiting.win[0], 1e-9);
}

#[test]
fn what_may_never_end_is_undecided() {
    let cast = ["A: 17, armour 500", "vs", "B: 17, armour 500"];
    let never = exact(&Table::new("chain", &cast));
    assert_eq!((never.undecided, never.mean_rounds, never.drags()), (1.0, 0.0, true));
    let mut table = Table::new("race margin=1", &["A: 0d", "vs", "B: 0d"]);
    let perhaps = exact(table.play("mod A +1 wind 1 rounds"));
    assert_near(perhaps.win[0], 1.0 / 6.0, 1e-12);
    assert_near(perhaps.undecided, 5.0 / 6.0, 1e-12);
    assert_near(perhaps.mean_rounds, 1.0, 1e-12);
}

#[test]
fn one_who_cannot_lose_still_plays_to_win() {
    // Every choice is as sure to win, but cashing at once would never get through the armour.
    let odds = exact(&Table::new("ride raise=off", &["A: Great, armour 20", "vs", "B: Good, armour 5"]));
    assert_near(odds.win[0], 1.0, 1e-9);
}

#[test]
fn over_budget_it_learns_and_says_so() {
    let odds = ask(duel("ride-classic risk=Poor").state(), &Query::quick());
    assert!(matches!(odds.method, Method::Learned { reason: Reason::OverBudget, effort: Effort::Quick, .. }));
    let [low, high] = odds.method.interval(odds.win[0]);
    assert!(low < odds.win[0] && odds.win[0] < high);
}

#[test]
fn a_kept_solution_gives_the_same_odds_as_a_fresh_one() {
    let mut table = duel("ride risk=Good");
    let mut engine = OddsEngine::default();
    for entry in ["note begins", "raise A 1", "+3 0", "ride", "mod B +1 rage", "-4 +4", "cash", "undo", "yield B"] {
        let kept = engine.odds(table.play(entry).state(), &Query::full(), &Monitor::default()).unwrap();
        let fresh = exact(&table);
        assert_near(kept.win[0], fresh.win[0], 1e-9);
        assert_near(kept.mean_rounds, fresh.mean_rounds, 1e-6);
    }
}

#[test]
fn a_solved_duel_is_looked_up_whatever_the_budget() {
    let mut table = duel("pools cap=9");
    let mut engine = OddsEngine::default();
    assert!(!ask(table.state(), &Query::quick()).is_exact());
    engine.odds(table.state(), &Query::full(), &Monitor::default()).unwrap();
    assert!(engine.odds(table.play("+1 0 take").state(), &Query::quick(), &Monitor::default()).unwrap().is_exact());
}

#[test]
fn cancelling_stops_the_work_and_spoils_nothing() {
    let table = Table::new("chain", &["A: 17", "vs", "B: 14"]);
    let mut engine = OddsEngine::default();
    let endless = Query { simulate: Some(4_000_000_000), ..Query::full() };
    let monitor = Monitor::default();
    std::thread::scope(|scope| {
        let work = scope.spawn(|| engine.odds(table.state(), &endless, &monitor));
        while monitor.progress() == 0.0 {
            std::thread::yield_now();
        }
        monitor.cancel();
        assert_eq!(work.join().unwrap(), Err(Cancelled));
    });
    assert_eq!(engine.odds(table.state(), &Query::full(), &monitor), Err(Cancelled));
    assert_eq!(engine.odds(table.state(), &Query::full(), &Monitor::default()).unwrap().win, exact(&table).win);
}

#[test]
fn an_empty_set_up_gets_empty_answers_and_no_error() {
    for preset in Preset::ALL {
        let setup = Setup::new(Rules::new(preset));
        let monitor = Monitor::default();
        let encounter = Encounter::new(setup.clone()).unwrap();
        let query = Query::quick();
        let mut engine = OddsEngine::default();
        engine.odds(encounter.state(), &query, &monitor).unwrap();
        engine.analyse(&encounter, &query, &monitor, |_| {}).unwrap();
        assert_eq!(engine.choices(encounter.state(), &query, &monitor), Ok(Vec::new()));
        assert_eq!(engine.chart(encounter.state(), &query, &monitor), Ok(Vec::new()));
        assert_eq!(crate::odds::tune(&setup, Default::default(), query.effort, &monitor, |_| {}), Ok(Vec::new()));
        assert_eq!(crate::odds::variants(&setup, &query, &monitor, |_| {}), Ok(Vec::new()));
        assert!(
            crate::odds::grid(&setup, "", &query, &monitor, |_| {}).unwrap().cells.concat().iter().all(Option::is_none)
        );
    }
}
