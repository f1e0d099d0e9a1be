//! Checks that the simulator agrees with the solver.

use super::*;
use crate::odds::{End, Method, Reason};
use crate::rules::Preset;

const RUNS: usize = 6_000;

/// Every figure must be within four standard errors. The seed is fixed, so this cannot fail by luck alone.
#[track_caller]
fn assert_agree(solved: &Odds, simulated: &Odds) {
    let chance = |exact: f64, seen: f64| assert_near(seen, exact, 2.0 * simulated.margin(exact));
    solved.win.iter().zip(&simulated.win).for_each(|(&exact, &seen)| chance(exact, seen));
    chance(solved.no_winner, simulated.no_winner);
    assert_near(simulated.mean_rounds, solved.mean_rounds, 2.0 * simulated.rounds_margin + 1e-9);
    solved.rounds.iter().zip(&simulated.rounds).take(6).for_each(|(&exact, &seen)| chance(exact, seen));
    assert_eq!(solved.fates.len(), simulated.fates.len());
    solved.any_down.iter().zip(&simulated.any_down).for_each(|(&exact, &seen)| chance(exact, seen));
    solved.points_spent.iter().zip(&simulated.points_spent).for_each(|(&exact, &seen)| assert_near(seen, exact, 0.06));
    for (exact, seen) in solved.fates.iter().zip(&simulated.fates) {
        End::ALL.into_iter().for_each(|end| chance(exact.chance(end), seen.chance(end)));
    }
}

#[track_caller]
fn check(table: &Table, tactics: &[Tactic]) {
    let mut engine = OddsEngine::default();
    let query = playing(tactics);
    let solved = engine.odds(table.state(), &query, &Monitor::default()).unwrap();
    let simulated = engine.odds(table.state(), &Query { simulate: Some(RUNS), ..query }, &Monitor::default()).unwrap();
    assert_eq!(solved.method, Method::Exact);
    assert_eq!(
        simulated.method,
        Method::Simulated { runs: RUNS, reason: Reason::Asked, is_best_played_casually: false }
    );
    assert_agree(&solved, &simulated);
}

#[test]
fn on_every_preset() {
    for preset in Preset::ALL {
        let (options, cast): (_, &[_]) = match preset {
            Preset::Ride | Preset::Ordeal => ("risk=Good", &GREAT_AND_GOOD),
            Preset::RideClassic => ("risk=Good cap=4", &GREAT_AND_GOOD),
            Preset::Pools | Preset::PoolsHalf => ("cap=4", &GREAT_AND_GOOD),
            Preset::Chain => ("", &["A: 10W, 1 follower, edge 3", "vs", "B: 12W, armour 2, regenerates 17"]),
            Preset::Stages | Preset::Retry => ("", &["A: 5d+1"]),
            Preset::Race | Preset::Chase => ("", &["A: 4d", "vs", "B: 2d+1"]),
            Preset::Fudge => ("", &["A: Great, odf 3, 1 point", "vs", "B: Good, odf 4, shield 1, 1 follower"]),
            Preset::Scored => ("", &["A: 17, 1 point", "vs", "B: 15, 1 follower"]),
            Preset::Wagered => ("", &["A: 8, edge 1", "vs", "B: 9, 1 point"]),
            Preset::Coins => ("", &["A: Sword 17, Shield 14, 1 point", "vs", "B: Claw 17, 3 points"]),
        };
        check(&Table::new(&format!("{} {options}", preset.key()), cast), &[]);
    }
}

#[test]
fn with_a_tactic_for_each_side() {
    check(&duel("ride risk=Good"), &[Tactic::Best, Tactic::CashAt(3)]);
    check(&duel("pools cap=5"), &[Tactic::StrikeAt(3), Tactic::StrikeAt(1)]);
}

#[test]
fn with_groups_and_traits() {
    let wolves = ["A: 10W, yields at Injured", "vs", "3 Wolf: 17, as a group, partly immune 10"];
    check(&Table::new("chain", &wolves), &[]);
    check(&Table::new("chain hordes=on", &["A: 17, 2 followers", "vs", "3 Imp: 14, minion, as a group"]), &[]);
    let ghoul = ["A: Great, 1 follower", "vs", "B: Fair, relentless, immune, regenerates Poor"];
    check(&Table::new("ride raise=off", &ghoul), &[]);
}

#[test]
fn with_modifiers_that_lapse_and_a_late_arrival() {
    check(duel("ride raise=off").play("mod A -3 mud 2 rounds; +2 -2"), &[]);
    check(&Table::new("chain", &["A: 17", "vs", "B: 14, arrives round 3"]), &[]);
    check(Table::new("race margin=3", &["A: 5d", "vs", "B: 3d"]).play("bane A cramp; mod B +4 wind 2 rounds"), &[]);
}

#[test]
fn threads_make_no_difference() {
    let table = Table::new("pools", &["A: Great", "B: Good", "vs", "3 Imp: Fair", "vs", "Troll: Superb"]);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| ask(table.state(), &Query::quick().with_detail()))
    };
    let alone = on(1);
    assert_eq!(on(7), alone);
    assert_near(alone.win.iter().sum(), 1.0, 1e-12);
}

#[test]
fn a_fallen_regenerator_is_finished_by_whoever_has_no_attacker() {
    // The Troll would be up again at the end of any round in which it was not finished.
    let cast =
        ["A: Superb+20, edge 9", "B: Superb+20, armour 30", "vs", "Troll: Fair, regenerates Superb+9", "Imp: Fair"];
    let mut table = Table::new("ride raise=off", &cast);
    let odds = ask(table.play("0 0 cash").state(), &Query { simulate: Some(50), ..playing(&[Tactic::CashAt(0)]) });
    assert_eq!((odds.win[0], odds.fates[2].down()), (1.0, 1.0));
}

#[test]
fn casual_play_is_near_best_play_where_there_is_only_a_win_to_spend() {
    for rules in ["ride raise=off", "ride raise=off risk=Poor", "ordeal raise=off", "pools push=off cap=6"] {
        let table = duel(rules);
        let casual = ask(table.state(), &playing(&[Tactic::Casual]));
        let best = exact(&table);
        assert_near(casual.win[0], best.win[0], 0.03);
        assert_near(casual.mean_rounds, best.mean_rounds, 0.15 * best.mean_rounds);
    }
}

#[test]
fn with_points_and_in_small_groups() {
    let heroes = ["A: 5W, 1 follower, 2 points", "B: 17, 1 point", "vs", "Troll: 10W, edge 3, 1 point"];
    for tactic in [Tactic::Best, Tactic::Casual] {
        check(&Table::new("chain", &heroes), &[tactic]);
        check(&Table::new("ride risk=Great raise=off", &["A: Good, 1 point", "B: Good", "vs", "C: Great"]), &[tactic]);
    }
}
