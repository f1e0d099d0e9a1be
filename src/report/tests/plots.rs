//! The series of bonus and risk under each system.

use crate::report::gauges::{Gauge, Unit};
use crate::report::idiom::Idiom;
use crate::report::marks::MarkKind;
use crate::report::timeline::Timeline;
use crate::report::{log, systems};
use crate::testing::Table;

/// A gauge's value at the start and after each line of the log, to four decimal places.
fn heights(table: &Table, who: &str, gauge: Gauge) -> Vec<f64> {
    let timeline = Timeline::of(table.encounter());
    let moments = [0].into_iter().chain(log::lines(table.encounter()).into_iter().map(|line| line.steps.end));
    moments.map(|steps| (timeline.value(table.id(who), gauge, steps).unwrap() * 1e4).round() / 1e4).collect()
}

/// Each mark on the plot, as its count of steps, its kind, its level and its text.
fn marks(table: &Table) -> Vec<(usize, MarkKind, Option<i16>, String)> {
    let timeline = Timeline::of(table.encounter());
    timeline
        .marks(&(0..=usize::MAX))
        .iter()
        .map(|mark| (mark.steps, mark.kind, mark.level, mark.text.clone()))
        .collect()
}

#[test]
fn a_ride_plots_the_bonus_and_the_worst_hit_that_could_be_cashed() {
    let mut table = Table::duel("ride risk=Poor", "Great", "Good");
    table.play("Superb Fair ride; Superb+4 Mediocre ride; Superb+4 Good cash; Good Mediocre ride");
    assert_eq!(heights(&table, "Meg", Gauge::Bonus), [0.0, 2.0, 4.0, 0.0, 2.0]);
    assert_eq!(heights(&table, "Orc", Gauge::Risk), [-2.0, 0.0, 2.0, -2.0, 0.0]);
    assert_eq!(heights(&table, "Meg", Gauge::Risk), [-2.0; 5]);
    assert_eq!(marks(&table), [(6, MarkKind::Hit, Some(2), "Very Hurt".into())]);
    assert_eq!(systems::of(&table.state().rules).graphs(Idiom::of(&table.state().rules))[1].unit.show(2.0), "Great");
}

#[test]
fn the_risk_is_the_worst_of_all_attackers_with_edge_and_armour() {
    let mut table = Table::new("ordeal", &["Meg: Fair, armour 2", "vs", "Orc: Fair", "Rat: Fair, edge 1"]);
    table.play("0 +2 ride; 0 +4 ride; raise Meg 2");
    assert_eq!(heights(&table, "Meg", Gauge::Risk), [-1.0, 0.0, 2.0, 3.0]);
}

#[test]
fn pools_plot_the_pool_and_an_unsoaked_hit_with_hits_marked() {
    let mut table = Table::duel("pools risk=Poor", "Fair, edge 1", "Fair");
    table.play("0 +3 take; +2 0 strike; +4 0 strike");
    assert_eq!(heights(&table, "Orc", Gauge::Bonus), [0.0, 3.0, 1.0, 0.0]);
    assert_eq!(heights(&table, "Orc", Gauge::Risk), [-1.0; 4]);
    assert_eq!(heights(&table, "Orc", Gauge::Wounds), [0.0, 0.0, 0.0, 3.0]);
    let levels: Vec<_> = marks(&table).into_iter().map(|mark| mark.2).collect();
    assert_eq!(levels, [Some(0)]);
}

#[test]
fn a_chain_plots_the_rating_over_the_ability_with_the_followers_share() {
    let mut table = Table::duel("chain", "Sword 10, Strong 20, 2 followers", "10");
    table.play("augment Meg Strong pin; 6 5; 20 15; 5 5");
    assert_eq!(heights(&table, "Meg", Gauge::Bonus), [6.0, 8.0, 5.0, 5.0, 5.0]);
    assert_eq!(heights(&table, "Meg", Gauge::FollowersShare), [6.0, 6.0, 3.0, 3.0, 3.0]);
}

#[test]
fn a_chain_plots_the_exact_chance_of_a_wound() {
    let risk = |meg, orc| heights(&Table::duel("chain", meg, orc), "Meg", Gauge::Risk);
    // Each has 1 critical, 9 successes, 9 failures and 1 fumble; a wound needs a lower level: 19 + 90 + 9 in 400.
    assert_eq!(risk("10", "10"), [0.295]);
    assert_eq!(risk("7, 1 follower", "10"), [0.295]);
    assert_eq!(risk("10, immune", "10"), [0.0025]);
    // A roll to resist between equals is won 190 times in 400.
    assert_eq!(risk("10, partly immune 10", "10"), [0.1549]);
}

#[test]
fn losing_a_member_of_a_group_lowers_the_risk_of_its_target() {
    let mut table = Table::new("chain", &["Meg: 10", "Bran: 10", "Cy: 10", "vs", "2 Imp: 7, as a group"]);
    let risks = heights(table.play("Bran: 5 19"), "Meg", Gauge::Risk);
    assert!(risks.len() == 2 && risks[0] == 0.295 && risks[1] < risks[0], "{risks:?}");
}

#[test]
fn a_challenge_plots_boons_and_the_difficulty_still_owed_with_banes() {
    let mut table = Table::new("stages stages=2,3,2,1", &["Ana: 5d"]);
    table.play("3; 1 carry; 1 banes; 1");
    assert_eq!(heights(&table, "Ana", Gauge::Bonus), [0.0, 1.0, 0.0, 0.0, 0.0]);
    assert_eq!(heights(&table, "Ana", Gauge::Risk), [8.0, 6.0, 4.0, 1.0, 0.0]);
    assert_eq!(heights(&table, "Ana", Gauge::Banes), [0.0, 0.0, 0.0, 2.0, 2.0]);
    let mut table = Table::new("retry setback=both", &["Ana: 5d"]);
    assert_eq!(heights(table.play("1; 4"), "Ana", Gauge::Bonus), [0.0, 1.0, 2.0]);
    assert_eq!(heights(&table, "Ana", Gauge::Risk), [7.0, 8.0, 5.0]);
}

#[test]
fn a_race_plots_boons_and_a_chase_the_gap_between_its_lines() {
    let mut table = Table::new("race", &["Ana: 4d", "vs", "Bo: 4d"]);
    table.play("2 1; bane Ana cramp; 3 1");
    assert_eq!(heights(&table, "Ana", Gauge::Bonus), [0.0, 2.0, 2.0, 4.0]);
    assert_eq!(heights(&table, "Ana", Gauge::Risk), [0.0, 0.0, 1.0, 1.0]);
    let mut table = Table::new("chase", &["Ana: 4d", "vs", "Bo: 4d"]);
    assert_eq!(heights(table.play("0 2; 3 1; 3 0"), "Bo", Gauge::Bonus), [3.0, 5.0, 3.0, 0.0]);
    assert_eq!(
        systems::of(&table.state().rules).graphs(Idiom::of(&table.state().rules))[0].title,
        "Gap: caught at 0, and away at 6"
    );
}

#[test]
fn coins_plot_what_is_left_to_tick_and_points_lost_against_coins() {
    let mut table = Table::duel("coins", "Sword, Shove marginal, Charm social, 1 point", "Club");
    table.play("T H; point Meg; T H; H H");
    assert_eq!(heights(&table, "Meg", Gauge::Bonus), [3.0, 3.0, 2.0, 2.0, 2.0]);
    assert_eq!(heights(&table, "Meg", Gauge::Risk), [0.0, 1.0, 1.0, 1.0, 1.0]);
    assert_eq!(heights(&table, "Meg", Gauge::Coins), [2.0, 1.0, 1.0, 1.0, 1.0]);
}

#[test]
fn what_is_done_before_the_dice_overwrites_nothing() {
    let mut table = Table::new("pools", &["Meg: Great", "vs", "Voss: Good"]);
    table.play("Good Superb+1 t; push Voss 2; 0 0 t; 0 2 t; push Voss 1; 0 0");
    assert_eq!(heights(&table, "Voss", Gauge::Bonus), [0.0, 3.0, 1.0, 2.0, 3.0, 2.0, 2.0]);
}

#[test]
fn one_who_is_put_out_by_a_single_blow_shows_it() {
    for (rules, rating, blow, wounds) in [("ride risk=Superb", "Fair", "+2 0 cash", 6.0), ("chain", "10", "1 20", 3.0)]
    {
        let mut table = Table::duel(rules, rating, rating);
        assert_eq!(heights(table.play(blow), "Orc", Gauge::Wounds), [0.0, wounds]);
        assert_eq!(heights(&table, "Orc", Gauge::WorstWound), [0.0, 4.0]);
    }
}

#[test]
fn any_number_of_rulings_have_places_of_their_own_within_the_round() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    table.play(&["set Meg bonus 1; set Meg bonus 2"; 300].join(";")).play("0 +2");
    let timeline = Timeline::of(table.encounter());
    let places: Vec<f64> = (0..=601).map(|steps| timeline.x(steps)).collect();
    assert!(places.windows(2).all(|pair| pair[1] - pair[0] > 1e-6) && places[601] < 1.0);
    assert!((0..=601).all(|steps| timeline.steps_at(places[steps]) == steps));
}

#[test]
fn each_axis_writes_its_own_values() {
    let shown = [Unit::Count.show(-2.0), Unit::Signed.show(2.0), Unit::Ladder.show(-4.0), Unit::Chance.show(0.3)];
    assert_eq!(shown, ["−2", "+2", "Terrible-1", "30%"]);
}
