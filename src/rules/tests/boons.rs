//! Challenges, races and chases.

use crate::report::log;
use crate::rules::Shape;
use crate::testing::Table;

fn climb(rules: &str) -> Table {
    Table::new(rules, &["Ana: Climb 6d"])
}

fn run(rules: &str) -> Table {
    Table::new(rules, &["Ana: 6d", "vs", "Bo: 6d"])
}

#[test]
fn every_six_or_more_is_a_boon() {
    Table::new("stages stages=0,9", &["Ana: 4d"]).play("6,5,6,1").expect("Ana.boons=2");
    Table::new("stages stages=0,9", &["Ana: 4d+1"]).play("6,5,4,1").expect("Ana.boons=2");
}

#[test]
fn each_helper_adds_a_die() {
    let mut table = Table::new("stages", &["Ana: 4d, 2 helpers", "Bo: 2d"]);
    table.expect("Ana.rating=7").play("lead Bo").refuses("7", "boons from 5d").play("5").tells("Bo rolls");
    Table::new("race", &["Ana: 4d, 2 helpers", "Bo: 2d"])
        .expect("Ana.rating=6 Bo.rating=2")
        .refuses("lead Bo", "no runner");
}

#[test]
fn a_modifier_adds_dice() {
    climb("stages").play("mod Ana +2 rope exchange").expect("Ana.rating=8").play("2").expect("Ana.rating=6");
}

#[test]
fn a_boon_buys_off_a_bane_and_the_gm_sells_one_for_a_bane() {
    let mut table = climb("stages");
    table.play("bane Ana cramp; bane Ana thirst").refuses("buy Ana", "no boon").play("3; buy Ana cramp");
    assert_eq!(table.expect("Ana.boons=0").sheet("Ana").banes, ["thirst"]);
    table.play("sell Ana torn rope").expect("Ana.boons=1 Ana.banes=2").refuses("buy Ana cramp", "no bane");
    run("race").play("sell Bo; 0 2; buy Bo").expect("Bo.boons=1 Bo.banes=0");
    Table::duel("ride", "Fair", "Fair").refuses("bane Meg cramp", "no bane in ride");
}

#[test]
fn a_challenge_counts_its_time() {
    let table = Table::of(climb("stages").play("rule time=2 hours").encounter().clone());
    let Shape::Challenge(challenge) = table.state().rules.shape() else { panic!("not a challenge") };
    assert_eq!(challenge.pace.spent(3), "6 hours");
}

#[test]
fn spare_boons_carry_and_each_stage_is_rolled_once() {
    let mut table = climb("stages stages=Wall:1,Roof:2,Spire:2");
    table.play("5").tells("Wall is passed").expect("Ana.boons=4 round=2").play("0").expect("Ana.boons=2 over=false");
    table.play("0").expect("over=true winner=1 round=3");
}

#[test]
fn a_shortfall_is_carried_or_becomes_banes() {
    climb("stages")
        .play("0")
        .awaits("carry or banes")
        .refuses("3", "carry or banes")
        .play("carry; 4")
        .awaits("carry or banes");
    climb("stages").play("0; banes").expect("Ana.banes=2 round=2").play("3").expect("round=3");
    climb("stages shortfall=carry").play("0; 5").expect("Ana.banes=0 Ana.boons=0 round=3");
    climb("stages shortfall=banes").play("1").expect("Ana.banes=1 round=2").refuses("carry", "no shortfall");
}

#[test]
fn a_shortfall_at_the_last_stage_fails_unless_the_boons_are_sold() {
    let mut table = climb("stages stages=3 shortfall=carry");
    table.play("1").expect("over=true winner=null").refuses("carry", "no shortfall");
    table.play("sell Ana").expect("winner=1 Ana.banes=2").play("undo; banes").expect("winner=1 Ana.banes=2");
}

#[test]
fn retry_banks_boons_and_passes_whatever_they_cover() {
    let mut table = climb("retry");
    table.play("1").expect("Ana.boons=1").play("5").tells("Stage 1 is passed. Stage 2 is passed").expect("Ana.boons=1");
    table.play("1").expect("winner=1 round=3");
    climb("retry").play("set Ana boons 3").tells("Stage 1 is passed").expect("Ana.boons=1");
}

#[test]
fn a_wasted_attempt_costs_a_bane_a_harder_attempt_or_both() {
    climb("retry setback=bane").play("1").expect("Ana.banes=1").play("1").expect("Ana.boons=0 Ana.banes=1");
    climb("retry setback=both").play("1").expect("Ana.banes=1").play("1").expect("Ana.boons=2 Ana.banes=2");
    let mut table = climb("retry setback=difficulty");
    table.play("1; 1").expect("Ana.boons=2 Ana.banes=0").play("1").expect("Ana.boons=0").play("3").tells("against 3");
}

#[test]
fn retry_fails_after_its_attempts() {
    climb("retry attempts=2").play("2").expect("over=false").play("3").expect("over=true winner=null round=2");
    climb("retry attempts=2").play("2; 5").expect("winner=1");
}

#[test]
fn the_most_boons_after_the_length_win_a_race() {
    run("race").play("6 0; 0 3").expect("over=false").play("0 4").expect("winner=2 round=3 Ana.boons=6 Bo.boons=7");
}

#[test]
fn only_those_tied_run_another_stage() {
    let mut table = Table::new("race length=1", &["Ana: 4d", "vs", "Bo: 4d", "vs", "Cy: 4d"]);
    table.play("1 2 2").expect("over=false Ana.out=true round=2").play("1 1; 0 1").expect("winner=3 round=3");
}

#[test]
fn a_margin_must_be_held_over_all_others() {
    let mut table = Table::new("race margin=2", &["Ana: 4d", "vs", "Bo: 4d", "vs", "Cy: 4d"]);
    table.play("2 1 0; 0 0 0; 0 0 0").expect("over=false Cy.out=false");
    table.play("sell Ana").expect("over=false").play("1 0 0").expect("winner=1 round=4");
}

#[test]
fn a_bane_costs_a_boon_in_every_later_stage_of_a_race() {
    run("race length=9")
        .play("2 0; bane Ana cramp; 2 0; 2 0")
        .expect("Ana.boons=4")
        .play("buy Ana; 2 0")
        .expect("Ana.boons=5");
}

#[test]
fn leaving_a_race_and_returning_skips_no_stage() {
    run("race length=1").play("flee Bo").expect("winner=1").play("return Bo").expect("over=false round=1");
}

#[test]
fn a_chase_moves_both_at_once() {
    run("chase")
        .expect("Ana.gap=3")
        .play("5 3")
        .expect("Ana.gap=1 over=false")
        .play("1 0")
        .expect("winner=1 Bo.out=true");
    run("chase").play("0 2").expect("over=false").play("0 1").expect("winner=2 round=2");
}

#[test]
fn a_bane_is_a_boon_for_the_other_side_of_a_chase() {
    run("chase").play("bane Bo limp; 0 0; 0 0").expect("Ana.gap=1");
    run("chase").play("bane Ana limp; 1 1").expect("Ana.gap=4").play("1 1").expect("Ana.gap=5");
}

#[test]
fn each_quarry_is_caught_or_escapes_alone_by_its_nearest_pursuer() {
    let mut table = Table::new("chase", &["Ana: 6d", "Al: 6d", "vs", "Bo: 6d", "Cy: 6d"]);
    table.play("0 3 0 4").expect("Bo.out=true Cy.out=false Al.gap=4 Ana.gap=7 over=false");
    table.play("0 0 2").expect("over=true winner=null");
    let told = log::lines(table.encounter()).iter().map(log::Line::text).collect::<String>();
    assert!(told.contains("Bo is caught") && told.contains("Cy escapes"), "{told}");
}

#[test]
fn those_who_split_off_or_join_a_chase_start_where_their_side_is() {
    let cast = ["Ana: 6d", "vs", "2 Thief: 4d, as a group, 1 helper", "Fox: 4d, arrives round 3"];
    let mut table = Table::new("chase", &cast);
    table
        .play("5 5; split Thieves; promote Thief 1; add Cur: 4d")
        .expect("Thief_2.gap=3 Cur.gap=3 Thief_1's_follower.gap=3");
    table.play("0 0 0 0 0").expect("Fox.gap=3 Fox.out=false");
}

#[test]
fn a_stage_is_rolled_with_the_ability_that_it_calls_for() {
    let mut table =
        Table::new("stages stages=Wall:1[climb],Lock:1[Pick],1", &["Ana: Run 2d, Climb 4d", "Bo: Run 1d, Pick 6d"]);
    let best = |table: &Table| [0, 1, 2].map(|stage| table.state().best_runner(stage));
    assert_eq!(best(&table), [Some(table.id("Ana")), Some(table.id("Bo")), None]);
    table.expect("Ana.rating=5").play("1").expect("Ana.rating=3").play("lead Bo").expect("Bo.rating=7");
    assert_eq!(table.state().rules.value("stages").unwrap(), "Wall:1[climb],Lock:1[Pick],1");
}

#[test]
fn a_race_names_its_winner() {
    Table::new("race length=1", &["Ana: 3d", "Bo: 3d", "vs", "Cy: 3d"]).play("1 3 2").tells("Bo wins the race.");
}
