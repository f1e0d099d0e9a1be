//! The scored sequence of QuestWorlds.

use crate::testing::Table;

#[test]
fn a_story_point_is_one_more_success_once_an_exchange() {
    let mut table = Table::duel("scored", "14, 2 points", "14");
    table.play("3 9").expect("Meg.boxes=1 Orc.boxes=0").play("point Meg").expect("Meg.boxes=0 Orc.boxes=2");
    table.refuses("point Meg", "").expect("Meg.points=1");
}

#[test]
fn the_degree_of_the_outcome_comes_from_both_tallies() {
    Table::duel("scored", "10W", "14").play("10 20; 10 20").expect("Orc.boxes=8 winner=1").tells("degree 3");
    Table::duel("scored", "10W", "14").play("15 14; 10 20; 3 20").expect("Meg.boxes=2 Orc.boxes=7").tells("degree 2");
}

#[test]
fn the_sheet_and_the_traits_move_the_limit() {
    for (orc, is_out) in
        [("14", false), ("14, 4 boxes", true), ("14, 4 boxes, relentless", false), ("14, minion", true)]
    {
        Table::duel("scored", "10W", orc).play("10 20").expect(&format!("Orc.out={is_out}"));
    }
}

#[test]
fn the_immune_take_points_only_at_degree_two_or_from_the_right_weapon() {
    Table::duel("scored", "14", "14, immune").play("3 20").expect("Orc.boxes=0").play("14 20").expect("Orc.boxes=3");
    Table::duel("scored", "14, right weapon", "14, immune").play("3 20").expect("Orc.boxes=2");
}

#[test]
fn a_failed_assist_can_put_the_ally_out() {
    let mut table = Table::new("scored", &["Meg: 14", "Bran: 12", "vs", "Orc: 14"]);
    table.play("20 14; 5 5; assist Bran Meg; 20 10").expect("Meg.boxes=6 Meg.out=true").tells("degree 0");
}

#[test]
fn wounds_from_other_rules_cost_nothing_and_stay_on_the_sheet() {
    let mut setup = crate::encounter::Setup::clone(Table::duel("scored", "14", "14").encounter().setup());
    let harm = &mut std::sync::Arc::make_mut(&mut setup.cast[0].sheet).harm;
    harm[crate::sheet::Conflict::Fight].0 = [0, 1, 1];
    let brought = *harm;
    let mut table = Table::of(crate::encounter::Encounter::new(setup).unwrap());
    table.expect("Meg.rating=14 Meg.boxes=0").play("20 14; 20 14").expect("Meg.out=true");
    assert_eq!(table.encounter().sheet_after(table.id("Meg")).harm, brought);
}

#[test]
fn an_augment_is_five_or_ten_for_the_whole_sequence() {
    let mut table = Table::duel("scored", "14", "14");
    table.play("augment Meg Strong").expect("Meg.rating=19").play("5 5").expect("Meg.rating=19");
    table.play("lift Meg Strong; augment Meg +10 fight; 5 5").expect("Meg.rating=24");
    assert!(!crate::testing::random_gm::logs(table.encounter())[0].concat().contains("+10 fight"));
    table.refuses("augment Orc +3", "+5 or +10");
}

#[test]
fn the_victors_of_a_pairing_start_the_next_from_nothing() {
    let mut table = Table::new("scored", &["Meg: 10W", "Bran: 14", "vs", "Orc: 14", "Imp: 14"]);
    table.play("15 14; 20 3").expect("Meg.boxes=2 Bran.boxes=2 Orc.boxes=0");
    table.play("10 20; 5 5; 10 20").expect("Orc.out=true Meg.boxes=0 Bran.boxes=2");
    // Meg joins Bran, and takes on his tally. Together they have the numbers.
    table.play("5 5").expect("round=4 Meg.boxes=2 Meg.rating=35 Bran.rating=19 Imp.rating=14");
}

#[test]
fn one_who_hangs_back_is_in_no_pairing_and_may_assist() {
    let mut table = Table::new("scored", &["Meg: 14", "Bran: 6, hangs back", "vs", "Orc: 14"]);
    table.expect("Meg.rating=14").play("20 3").expect("Meg.boxes=2 Bran.boxes=0");
    table.play("assist Bran Meg; 3 20").expect("Meg.boxes=0");
}

#[test]
fn one_who_yields_at_a_wound_gives_in_at_that_share_of_their_tally() {
    for (wound, wins) in [("scratch", 1), ("hurt", 3), ("very hurt", 4)] {
        let mut table = Table::duel("scored", "15", &format!("15, yields at {wound}"));
        for _ in 0..wins {
            table.expect("over=false").play("9 3");
        }
        table.expect("over=true").tells("Orc yields");
    }
}
