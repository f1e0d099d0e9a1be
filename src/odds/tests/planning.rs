//! Tune, the grid and the variants.

use super::*;
use crate::encounter::Encounter;
use crate::odds::{Cancelled, Locks, Method, Offer, Target, Variant, grid, tune, variants};

fn offers(table: &Table, target: Target) -> Vec<Offer> {
    let mut latest = Vec::new();
    let report = |offers: &[Offer]| latest = offers.to_vec();
    let offers = tune(table.encounter().setup(), target, &Query::full(), &Monitor::default(), report).unwrap();
    assert_eq!(offers, latest);
    offers
}

#[test]
fn tune_finds_fair_risk_for_five_rounds() {
    // More foes would each have to be learned, which takes long in a build for tests.
    let target = Target {
        chance: None,
        rounds: Some(5.0),
        locks: Locks { number: true, ..Locks::default() },
        ..Target::default()
    };
    let best = offers(&duel("ride risk=Poor raise=off"), target).remove(0);
    assert_eq!((best.label.as_str(), best.odds.is_exact()), ("Risk: Poor → Fair", true));
    assert_eq!(best.setup.rules.value("risk").as_deref(), Some("Fair"));
    assert_near(best.odds.mean_rounds, 5.1014, 0.01);
}

#[test]
fn tune_turns_what_each_preset_has() {
    for (rules, cast, words) in [
        ("chain", &["A: 10W", "vs", "B: 12"][..], "B"),
        ("stages", &["A: 6d+1"], "Stage 3, Difficulty: "),
        ("chase", &["A: 3d", "vs", "B: 4d"], "B: 4d →"),
        ("race", &["A: 3d", "vs", "B: 4d"], "B: 4d →"),
        ("coins", &["A: Sword 17, 4 points", "vs", "B: Claw 17"], "hero point"),
    ] {
        let best = offers(&Table::new(rules, cast), Target { chance: Some(0.75), rounds: None, ..Target::default() })
            .remove(0);
        assert!(best.label.contains(words), "{rules}: {}", best.label);
        assert_near(best.odds.win[0], 0.75, 0.06);
        assert_eq!(ask(Encounter::new(best.setup).unwrap().state(), &Query::full().with_detail()), best.odds);
    }
}

#[test]
fn tune_keeps_within_the_limit_and_the_locks() {
    let table = Table::new("chain", &["2 Hero: 10W", "vs", "Troll: 10W, edge 3, regenerates 14", "2 Imp: 17"]);
    let setup = table.encounter().setup();
    let locks = Locks { number: true, rating: true, risk: false };
    let offers = |target| tune(setup, target, &Query::quick(), &Monitor::default(), |_| ()).unwrap();
    let limited = offers(Target { chance: Some(0.75), most_down: Some(0.2), ..Target::default() });
    assert!(!limited.is_empty() && limited.iter().all(|offer| offer.odds.any_down[0] <= 0.2));
    let locked = offers(Target { chance: Some(0.75), locks, ..Target::default() });
    let ratings =
        |setup: &crate::encounter::Setup| setup.cast.iter().map(|one| one.sheet.abilities.clone()).collect::<Vec<_>>();
    assert!(locked.iter().all(|offer| ratings(&offer.setup) == ratings(setup)));
    assert!(locked[0].label.contains(" → ") && locked[0].miss < 1.0, "{}", locked[0].label);
    let applied = ask(Encounter::new(locked[0].setup.clone()).unwrap().state(), &Query::quick());
    assert_eq!(applied.win, locked[0].odds.win);
}

#[test]
fn tune_can_be_cancelled_from_its_first_figures() {
    let table = Table::new("chain", &["A: 17", "vs", "B: 14"]);
    let monitor = Monitor::default();
    assert_eq!(
        tune(table.encounter().setup(), Target::default(), &Query::quick(), &monitor, |_| monitor.cancel()),
        Err(Cancelled)
    );
}

#[test]
fn the_grid_holds_the_present_set_up_and_rises_with_skill() {
    let table = Table::new("chase", &["A: 4d", "vs", "B: 3d"]);
    let grid = grid(table.encounter().setup(), "gap", &Query::full(), &Monitor::default(), |_| {}).unwrap();
    let (row, column) = grid.present;
    assert_eq!((grid.down, grid.rows[row].as_str(), grid.columns[column].as_str()), ("Head start", "3", "+1"));
    assert_eq!(grid.cells[row][column], Some(ask(table.state(), &Query::full().with_detail())));
    assert!(grid.cells[row].iter().flatten().map(|odds| odds.win[0]).is_sorted());
    // A head start of 6 is already an escape.
    assert!(grid.cells[5].iter().all(Option::is_none));
}

#[test]
fn variants_keep_the_risk_and_the_cast() {
    let table = duel("ride risk=Great");
    let query = Query { tactics: vec![Tactic::CashAt(1)], ..Query::quick() };
    let variants = variants(table.encounter().setup(), &query, &Monitor::default(), |_| {}).unwrap();
    let labels: Vec<_> = variants.iter().map(|variant| variant.label.as_str()).collect();
    assert_eq!(labels[..4], ["Let it ride, as set", "Let it ride, classic", "Ordeal", "Point pools"]);
    assert!(labels.contains(&"Raising the risk: off") && !labels.contains(&"Raising the risk: on"));
    let others = variants.iter().filter(|variant| variant.setup.rules.value("risk").as_deref() != Some("Great"));
    assert_eq!(others.map(|variant| &variant.label).collect::<Vec<_>>(), ["Fudge combat"], "it alone has no risk");
    assert_eq!(variants[0].odds, Some(ask(table.state(), &query.with_detail())));
    assert_eq!(variants[3].odds.as_ref().unwrap().tactics, [Tactic::Best; 2]);
}

#[test]
fn a_variant_is_settled_only_by_its_last_figure() {
    // Thirteen who roll are simulated, first with few runs.
    let table = Table::new("scored", &["A: 20M3", "vs", "12 B: 1, minion"]);
    let mut seen: Vec<(Odds, bool)> = Vec::new();
    let note = |variants: &[Variant]| seen.extend(variants[0].odds.clone().map(|odds| (odds, variants[0].is_settled)));
    let last = variants(table.encounter().setup(), &Query::full(), &Monitor::default(), note).unwrap();
    assert!(last.iter().all(|variant| variant.is_settled));
    assert!(matches!(seen[0], (Odds { method: Method::Simulated { .. }, .. }, false)), "{:?}", seen[0]);
    assert!(seen.iter().all(|(odds, is_settled)| *is_settled == (Some(odds) == last[0].odds.as_ref())));
}
