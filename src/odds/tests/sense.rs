//! Checks that the odds of group fights make sense, whichever method finds them.

use super::*;
use crate::encounter::Move;
use crate::encounter::{Input, Prompt};
use crate::odds::{Cancelled, Effort, End, Method};
use crate::rules::fighter::Side;

/// A cast that is too large to solve exactly.
const BRAWL: [&str; 5] = ["Meg: Great, 1 point", "Bran: Good", "vs", "Jack: Great", "2 Imp: Fair, minion"];

fn chance(rules: &str, cast: &[&str]) -> Odds {
    ask(Table::new(rules, cast).state(), &steadily(Effort::Quick))
}

/// The expected chances come from a separate minimax solver.
#[test]
fn points_are_spent_and_small_groups_are_solved() {
    let fights: [(&str, &[&str], f64); 4] = [
        ("chain", &["A: 17, 1 point", "vs", "B: 17"], 0.7221),
        ("chain", &["2 Hero: 5W, 2 points", "vs", "Troll: 15W, edge 3, regenerates 14"], 0.7906),
        ("chain", &["Ysolde: 8W, 2 followers, 1 point", "Pell: 19", "vs", "Garrow: 12W, 1 follower, edge 2"], 0.8482),
        ("ride raise=off", &["2 Hero: Good", "vs", "Ogre: Superb"], 0.0919),
    ];
    for (rules, cast, win) in fights {
        let odds = ask(Table::new(rules, cast).state(), &steadily(Effort::Full));
        assert!(odds.is_exact());
        assert_near(odds.win[0], win, 1e-4);
    }
}

/// The expected chances come from a separate minimax solver. The benchmark runs every fight in the table. This test
/// runs a dozen learned ones, from those that were kept aside from tuning or that have minions.
#[test]
fn even_a_rough_learned_chance_is_near_the_truth() {
    let references = include_str!("../../../benches/odds/references.tsv").lines();
    let mut learned = 0;
    for row in references
        .filter(|row| row.contains("\taside\tsteady") || (row.contains("\tsteady\t") && row.contains("minion")))
    {
        let [win, _, _, rules, cast @ ..] = &row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let win = win.parse::<f64>().unwrap();
        let odds = chance(rules, cast);
        let allowed = if odds.is_exact() { 1e-4 } else { odds.margin(win).min(0.04) };
        assert!((odds.win[0] - win).abs() <= allowed, "{} for {row}", odds.win[0]);
        learned += usize::from(matches!(odds.method, Method::Learned { effort: Effort::Quick, .. }));
        if learned == 12 {
            return;
        }
    }
    panic!("only {learned} were learned");
}

#[test]
fn a_bystander_who_never_arrives_changes_nothing() {
    let duel = ["Meg: Great, 1 point", "vs", "Voss: Good, armour 1"];
    for (rules, cast) in [("ride risk=Good", &duel[..]), ("ride risk=Good", &BRAWL)] {
        let watched = [cast, &["Crow: Fair, arrives round 900"]].concat();
        assert_eq!(chance(rules, &watched).win, chance(rules, cast).win);
    }
}

#[test]
fn against_a_lone_foe_an_ally_an_edge_or_a_point_never_hurts() {
    for (rules, hero, ally, foe) in
        [("chain", "A: 17", "B: 6", "C: 5W"), ("ride risk=Great", "A: Good", "B: Poor", "C: Great")]
    {
        let alone = chance(rules, &[hero, "vs", foe]).win[0];
        let [with_edge, with_point] = ["edge 1", "1 point"].map(|more| format!("{hero}, {more}"));
        for cast in [&[hero, ally, "vs", foe][..], &[&with_edge, "vs", foe], &[&with_point, "vs", foe]] {
            let odds = chance(rules, cast);
            assert!(odds.win[0] + odds.margin(odds.win[0]) >= alone - 1e-9, "{cast:?}");
        }
    }
}

#[test]
fn the_headline_is_the_better_answer_to_the_waiting_choice() {
    let large = ["Meg: Great", "6 Guard: Good", "vs", "7 Imp: Good"];
    for cast in [&BRAWL[..], &large] {
        let mut table = Table::new("ride risk=Good", cast);
        let mut engine = OddsEngine::default();
        let state = table.play("+3 0").state();
        let query = steadily(Effort::Quick);
        let monitor = Monitor::default();
        let headline = engine.odds(state, &query, &monitor).unwrap().win[0];
        let advice = engine.choices(state, &query, &monitor).unwrap().remove(0);
        assert_eq!(headline, advice.best().odds.win[0]);
        // The advice shows options that are within the noise as equal, so each is played here and asked about afresh.
        for choice in ["ride", "cash"] {
            let after = engine.odds(table.play(choice).state(), &query, &monitor).unwrap();
            assert!(after.win[0] <= headline + after.margin(after.win[0]), "{choice}: {} > {headline}", after.win[0]);
            table.play("undo");
        }
    }
}

#[test]
fn a_fight_that_follows_the_advice_ends() {
    let mut table = Table::new("ride risk=Good raise=off", &BRAWL);
    let mut engine = OddsEngine::default();
    while !table.state().is_over() {
        assert!(table.state().progress.round < 30);
        let Prompt::Choice(win) = table.state().prompt() else {
            table.play("roll");
            continue;
        };
        let advice = engine.choices(table.state(), &steadily(Effort::Quick), &Monitor::default()).unwrap().remove(0);
        let Move::Choice(choice) = advice.best().choice else { panic!("{advice:?}") };
        table.journal.apply(Input::Choose(win.winner, choice).into()).unwrap();
    }
}

#[test]
fn any_down_lies_between_the_likeliest_fall_and_the_sum_of_them() {
    let odds = exact(&Table::new("chain", &["A: 5W, 1 point", "B: 17", "vs", "Troll: 10W"]));
    let falls = [0, 1].map(|hero| odds.fates[hero].down() + odds.fates[hero].chance(End::Left));
    // Both heroes fall exactly when their side loses.
    assert_near(odds.any_down[0], falls[0] + falls[1] - odds.chance(Side(1)), 1e-7);
    assert_near(odds.any_down[1], odds.win[0], 1e-7);
    assert!(0.0 < odds.points_spent[0] && odds.points_spent[0] <= 1.0 && odds.points_spent[1] == 0.0);
}

#[test]
fn a_large_fight_is_played_casually_and_says_so() {
    let table = Table::new("ride", &["7 Guard: Good", "vs", "7 Imp: Good"]);
    let [best, casual] = [Tactic::Best, Tactic::Casual]
        .map(|tactic| ask(table.state(), &Query { tactics: vec![tactic], ..Query::quick() }));
    assert!(matches!(best.method, Method::Simulated { is_best_played_casually: true, .. }));
    assert!(matches!(casual.method, Method::Simulated { is_best_played_casually: false, .. }));
    assert_eq!(best.win, casual.win);
}

#[test]
fn work_that_was_cancelled_changes_no_figure() {
    let table = Table::new("ride risk=Great", &BRAWL);
    let mut engine = OddsEngine::default();
    let monitor = Monitor::default();
    std::thread::scope(|scope| {
        let worker = scope.spawn(|| engine.odds(table.state(), &steadily(Effort::Quick), &monitor));
        while monitor.progress() == 0.0 && !worker.is_finished() {
            std::thread::yield_now();
        }
        monitor.cancel();
        assert_eq!(worker.join().unwrap(), Err(Cancelled));
    });
    let odds = engine.odds(table.state(), &steadily(Effort::Quick), &Monitor::default()).unwrap();
    assert_eq!(odds.win, ask(table.state(), &steadily(Effort::Quick)).win);
}
