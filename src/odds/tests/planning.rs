//! Tune, the grid and the variants.

use super::*;
use crate::encounter::Encounter;
use crate::odds::{Cancelled, Locks, Method, Offer, Target, Variant, grid, tune, variants};

fn offers(table: &Table, target: Target, locks: Locks) -> Vec<Offer> {
    let mut latest = Vec::new();
    let report = |offers: &[Offer]| latest = offers.to_vec();
    let offers = tune(table.encounter().setup(), (target, locks), Effort::Full, &Monitor::default(), report).unwrap();
    assert_eq!(offers, latest);
    assert!(offers.is_sorted_by(|one, next| one.miss <= next.miss));
    offers
}

fn chance_of(chance: f64) -> Target {
    Target { chance: Some(chance), ..Target::default() }
}

#[test]
fn tune_shortens_a_duel_by_raising_the_risk() {
    let locks = Locks { rating: true, ..Locks::default() };
    let best =
        offers(&duel("ride risk=Poor raise=off"), Target { rounds: Some(5.0), ..Target::default() }, locks).remove(0);
    assert_eq!((best.label.as_str(), best.forecast.is_exact()), ("Risk: Poor → Good", true));
    assert_eq!(best.setup.rules.value("risk").as_deref(), Some("Good"));
    assert_near(best.forecast.rounds(), 5.0, 1.0);
}

#[test]
fn tune_adjusts_what_each_preset_has() {
    for (rules, cast, words) in [
        ("chain", &["A: 10W", "vs", "B: 12"][..], "B"),
        ("stages", &["A: 6d+1"], "Stage 3, Difficulty: "),
        ("chase", &["A: 3d", "vs", "B: 4d"], "B: 4d →"),
        ("race", &["A: 3d", "vs", "B: 4d"], "B: 4d →"),
        ("coins", &["A: Sword 17, 4 points", "vs", "B: Claw 17"], "hero point"),
    ] {
        let best = offers(&Table::new(rules, cast), chance_of(0.75), Locks::default()).remove(0);
        assert!(best.label.contains(words), "{rules}: {}", best.label);
        assert_near(best.forecast.middle(), 0.75, 0.06);
        assert_eq!(forecast_of(&best.setup, Effort::Full), best.forecast);
    }
}

const TROLL_AND_IMPS: [&str; 4] =
    ["2 Hero: 10W, keeps target", "vs", "Troll: 10W, edge 3, regenerates 14", "2 Imp: 17"];

#[test]
fn tune_keeps_what_a_foe_is_and_clones_nobody_with_a_name() {
    let table =
        Table::new("chain", &["Meg: 5W, keeps target", "vs", "Troll: 17, regenerates 14", "Envoy: 10, helpless"]);
    let setup = table.encounter().setup();
    for offer in offers(&table, chance_of(0.3), Locks::default()) {
        assert_eq!((offer.setup.cast.len(), &offer.setup.cast[2]), (3, &setup.cast[2]), "{}", offer.label);
        assert_eq!(offer.setup.cast[1].sheet.traits, setup.cast[1].sheet.traits, "{}", offer.label);
    }
}

#[test]
fn tune_keeps_within_the_limit_and_the_locks() {
    let table = Table::new("chain", &TROLL_AND_IMPS);
    let setup = table.encounter().setup();
    let offers = |aim| tune(setup, aim, Effort::Quick, &Monitor::default(), |_| ()).unwrap();
    let limited = offers((Target { most_chance_of_a_fall: Some(0.2), ..chance_of(0.75) }, Locks::default()));
    assert!(!limited.is_empty() && limited.iter().all(|offer| offer.forecast.any_down() <= Some(0.2)));
    let locked = offers((chance_of(0.75), Locks { number: true, rating: true, nature: false, ..Locks::default() }));
    let ratings = |setup: &crate::encounter::Setup| {
        setup.cast.iter().map(|entrant| entrant.sheet.abilities.clone()).collect::<Vec<_>>()
    };
    assert!(locked.iter().all(|offer| ratings(&offer.setup) == ratings(setup)));
    assert!(locked[0].label.contains(" → ") && locked[0].miss < 1.0, "{}", locked[0].label);
    assert_eq!(forecast_of(&locked[0].setup, Effort::Quick), locked[0].forecast);
}

#[test]
fn tune_can_shorten_a_hold() {
    let mut setup = crate::encounter::Setup::clone(Table::duel("chain", "14", "5W").encounter().setup());
    setup.goals.set(setup.players, crate::rules::goals::Goal { hold: Some(4), break_at: None });
    let table = Table::of(Encounter::new(setup).unwrap());
    let best = offers(&table, chance_of(0.95), Locks { rating: true, ..Locks::default() }).remove(0);
    assert_eq!(best.label, "Rounds to hold: 4 → 2");
}

#[test]
fn tune_can_be_cancelled_from_its_first_figures() {
    let table = Table::new("chain", &["A: 17", "vs", "B: 14"]);
    let monitor = Monitor::default();
    assert_eq!(
        tune(table.encounter().setup(), Default::default(), Effort::Quick, &monitor, |_| monitor.cancel()),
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
    // A fight with thirteen rollers is simulated, at first with only a few runs.
    let table = Table::new("scored", &["A: 20M3", "vs", "12 B: 1, minion"]);
    let mut seen: Vec<(Odds, bool)> = Vec::new();
    let note = |variants: &[Variant]| seen.extend(variants[0].odds.clone().map(|odds| (odds, variants[0].is_settled)));
    let last = variants(table.encounter().setup(), &Query::full(), &Monitor::default(), note).unwrap();
    assert!(last.iter().all(|variant| variant.is_settled));
    assert!(matches!(seen[0], (Odds { method: Method::Simulated { .. }, .. }, false)), "{:?}", seen[0]);
    assert!(seen.iter().all(|(odds, is_settled)| *is_settled == (Some(odds) == last[0].odds.as_ref())));
}
