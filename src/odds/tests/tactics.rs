//! Choosing targets and healing, and the forecast's range. The figures are from the solver of `tests/tactics.tsv`.

use super::*;
use crate::encounter::{FoesPlay, Order, Setup};
use crate::odds::{Better, Danger, Method, Plan};
use crate::report::plans;

const WITCH: [&str; 4] = ["Meg: Great", "vs", "Brute: Great", "Witch: Fair, vital"];

fn witch() -> Table {
    Table::new("ride raise=off risk=Good", &WITCH)
}

fn query(table: &Table) -> Query {
    Query::for_table(table.encounter().setup(), Effort::Full)
}

fn plan(table: &Table) -> Option<Plan> {
    OddsEngine::default().plans(table.state(), &query(table), &Monitor::default()).unwrap().pop()
}

#[test]
fn the_forecast_runs_from_casual_play_to_good_play_against_the_same_foes() {
    let forecast = forecast_of(witch().encounter().setup(), Effort::Full);
    assert_near(forecast.range()[0], 0.3359, 1e-4);
    assert_near(forecast.range()[1], 0.8433, 1e-4);
    assert_eq!((forecast.danger(), forecast.easier(), forecast.harder()), (Danger::Deadly, Some(Danger::Hard), None));
    let sharper = Setup { foes_play: FoesPlay::Well, ..Setup::clone(witch().encounter().setup()) };
    assert_near(forecast_of(&sharper, Effort::Full).range()[1], 0.8364, 1e-4);
}

#[test]
fn a_plan_is_named_and_following_it_gives_its_chance() {
    let mut table = witch();
    let best = plan(&table).unwrap();
    assert_eq!(plans::words(table.state(), &best.moves), "Meg on Witch");
    assert!(best.is_worth_showing());
    assert_near(best.planned.win[0], 0.8433, 1e-4);
    table.journal.apply(Order::Play(table.state().following(&best.moves))).unwrap();
    assert_eq!(plan(&table), None);
    assert_near(ask(table.state(), &query(&table)).win[0], 0.8433, 1e-4);
}

#[test]
fn a_healer_is_told_to_heal() {
    let mut table =
        Table::new("chain", &["Asta: Spear 10W", "Bran: Staff 12, Herbs 10W heals", "vs", "Troll: Maul 15W"]);
    assert_near(ask(table.state(), &query(&table)).win[0], 0.6848, 1e-4);
    let best = plan(table.play("set Asta injured")).unwrap();
    assert_eq!(plans::words(table.state(), &best.moves), "Bran heals Asta");
}

#[test]
fn review_counts_a_missed_plan_and_not_as_luck() {
    let mut table = witch();
    let cost = plan(&table).unwrap().gain();
    table.play("0 0");
    let analysis =
        OddsEngine::default().analyse(table.encounter(), &query(&table), &Monitor::default(), |_| ()).unwrap();
    assert!(matches!(analysis.costly_choices[0].best, Better::Plan(_)));
    assert_near(analysis.costly_choices[0].cost, cost, 1e-9);
    assert_near(analysis.account.unwrap().choices[0], -cost, 1e-9);
}

#[test]
fn the_victor_of_a_pairing_is_still_free_to_choose_when_the_file_is_opened_again() {
    let mut table =
        Table::new("scored", &["Meg: 10W", "Bran: 5W", "Cyra: 12", "vs", "Imp: 5, minion", "Orc: 14", "Troll: 5W"]);
    table.play("10 20; 20 14; 20 3").expect("round=2 Imp.out=true");
    let reopened = crate::store::format::read(&crate::store::format::write(table.encounter())).unwrap();
    let query = Query::for_table(reopened.setup(), Effort::Full);
    let either = ["Orc", "Troll"].map(|foe| {
        let mut turned = Table::of(reopened.clone());
        ask(turned.play(&format!("Meg attacks {foe}")).state(), &query).win[0]
    });
    assert_near(ask(reopened.state(), &query).win[0], either[0].max(either[1]), 0.02);
}

#[test]
fn a_learned_value_finds_what_choosing_targets_is_worth() {
    let table = Table::new("ride raise=off risk=Good", &["Meg: Great", "Bran: Fair", "vs", "2 Orc: Good"]);
    let odds = ask(table.state(), &Query::for_table(table.encounter().setup(), Effort::Quick));
    assert!(matches!(odds.method, Method::Learned { .. }));
    // Casual play has 67%. This is only the first figure, and the benchmark measures the final one.
    assert_near(odds.win[0], 0.8038, 0.04);
}

#[test]
fn a_hopeless_side_that_stalls_does_not_make_the_fight_long() {
    let table = Table::duel("scored", "10", "10W");
    let odds = exact(&table);
    assert!(odds.mean_rounds > 10.0 && odds.likely_rounds() < 3.5 && !odds.drags(), "{odds:?}");
    assert!(forecast_of(table.encounter().setup(), Effort::Full).rounds() < 3.5);
}

#[test]
fn a_fight_that_hardly_ends_gets_fewer_runs_and_says_so() {
    let cast = ["7 Troll: Good, armour 20, regenerates Great", "vs", "7 Ogre: Good, armour 20, regenerates Great"];
    let odds = ask(Table::new("ride", &cast).state(), &Query { tactics: vec![Tactic::Casual], ..Query::quick() });
    assert!(matches!(odds.method, Method::Simulated { runs: ..=100, .. }) && odds.drags(), "{odds:?}");
}
