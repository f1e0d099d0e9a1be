//! Followers, groups, copies and labels.

use crate::testing::Table;

fn imps(items: &str) -> Table {
    Table::new("chain", &["Meg: 10", "vs", &format!("8 Imp: 10, {items}")])
}

#[test]
fn a_benched_follower_steps_out_at_once_and_misses_the_next_round() {
    let mut table = Table::new("chain", &["Meg: 10, 1 follower", "vs", "Orc: 10", "Rat: 10"]);
    table.play("6 5").expect("Meg.rating=10 Meg.followers=1 round=1").play("5 5; 5 5").expect("Meg.rating=10 round=2");
    table.play("5 5").expect("Meg.rating=13 round=3");
}

#[test]
fn with_no_follower_present_the_leader_takes_the_hit() {
    Table::duel("chain", "10, 1 follower", "10").play("6 5; 19 5").expect("Meg.wound=hurt Meg.followers=1");
}

#[test]
fn a_named_follower_is_lost_by_name_and_for_good() {
    let mut table = Table::duel("chain", "10, follower Gus 14, follower Hal 9", "10");
    table.play("19 5").tells("Hal is lost").play("5 5; 5 5; 5 5").expect("Meg.followers=1 Meg.rating=13");
}

#[test]
fn followers_leave_with_their_leader_unless_one_is_promoted() {
    let mut table = Table::duel("chain", "10, 1 follower, follower Gus 14", "10");
    table.play("20 1").expect("winner=2").refuses("promote Meg Hal", "no follower is called");
    table.play("promote Meg Gus").expect("over=false Gus.rating=17 Gus.followers=1 Meg.followers=0");
    table.play("undo; promote Meg").expect("Meg's_follower.rating=15").refuses("promote Meg", "no such follower left");
}

#[test]
fn groups_are_dealt_evenly_and_the_others_count_as_followers() {
    imps("in 3 groups")
        .pairs("Meg=Imp_1 Imp_4>Meg Imp_7>Meg")
        .expect("Imp_1.rating=16 Imp_4.followers=2 Imp_7.rating=13");
    Table::new("ride", &["Meg: Fair", "vs", "4 Wolf: Fair, as a group"]).pairs("Meg=Wolf_1").expect("Wolf_1.rating=2");
}

#[test]
fn a_group_loses_its_members_from_the_last() {
    imps("in 3 groups").play("5 19").tells("Imp 3 is lost").expect("Imp_3.out=true Imp_1.rating=13 Imp_1.wound=none");
}

#[test]
fn the_next_takes_over_unhurt_and_does_not_attack_again() {
    let mut table = imps("in 3 groups");
    table
        .play("set Imp 1 hurt; 1 20")
        .tells("Imp 2 takes over")
        .expect("Imp_1.out=true Imp_2.wound=none Imp_2.rating=13");
    table.pairs("Imp_4>Meg Imp_7>Meg").play("5 5; 5 5").pairs("Meg=Imp_2 Imp_4>Meg Imp_7>Meg");
}

#[test]
fn groups_split_and_merge_in_mid_fight() {
    let mut table = imps("as a group");
    table.refuses("split Imps 3 3", "add up to 8").play("split Imps 3 3 2").pairs("Meg=Imp_1 Imp_4>Meg Imp_7>Meg");
    table.play("split Imp 7").pairs("Meg=Imp_1 Imp_4>Meg Imp_7>Meg Imp_8>Meg");
    table.play("merge Imp 4 Imp 8").expect("Imp_4.followers=3").play("merge Imps").pairs("Meg=Imp_1");
    table.refuses("merge Meg Imps", "one side").refuses("split Meg", "more than one");
}

#[test]
fn splitting_a_group_that_has_attacked_gives_no_second_attack() {
    imps("in 2 groups").play("5 5; split Imp 1").pairs("Imp_5>Meg");
}

#[test]
fn a_group_of_two_words_splits_by_its_plural() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "2 Giant Rat: Fair, as a group"]);
    table.play("split Giant Rats").pairs("Meg=Giant_Rat_1 Giant_Rat_2>Meg");
}

#[test]
fn a_group_flees_and_returns_together() {
    imps("in 2 groups")
        .play("flee Imps")
        .expect("winner=1 Imp_8.out=true")
        .play("return Imps")
        .pairs("Meg=Imp_1 Imp_5>Meg");
    imps("in 2 groups").play("flee Imp 1").pairs("Meg=Imp_2 Imp_5>Meg").expect("Imp_2.followers=2");
}

#[test]
fn a_minion_is_out_at_a_scratch() {
    Table::duel("ride risk=Poor", "Fair", "Fair, minion").play("+2 0 cash").expect("Orc.out=true");
}

#[test]
fn copies_share_no_state() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "2 Imp: Fair, 1 point"]);
    table.play("+2 0 cash; point Imp 1; mod Imp 1 -1 mud; edit Imp 1: Dodge Good; effect Imp 1 lame; add Imp");
    table.expect(
        "Imp_1.boxes=2 Imp_2.boxes=0 Imp_2.points=1 Imp_2.rating=0 Imp_3.boxes=0 Imp_3.points=1 Imp_3.rating=0",
    );
    assert_eq!((table.sheet("Imp 2").abilities.len(), table.sheet("Imp 3").effects.len()), (1, 0));
    Table::new("race", &["Ana: 4d", "vs", "1 Cur: 4d"])
        .play("bane Cur lame; add Cur")
        .expect("Cur_1.banes=1 Cur_2.banes=0");
}

#[test]
fn labels_never_shift_and_are_never_reused() {
    let mut table = imps("minion");
    table.play("flee Imp 2; remove Imp 8; add 2 Imp; return imp2");
    let labels: Vec<String> = table.state().ids().skip(1).map(|id| table.state().label(id)).collect();
    assert_eq!(labels, (1..=10).map(|number| format!("Imp {number}")).collect::<Vec<_>>());
    table.expect("Imp_2.out=false Imp_8.out=true");
}

#[test]
fn two_fighters_may_have_one_name() {
    let mut table = Table::new("ride", &["Meg: Great", "Meg: Poor", "vs", "Meg: Fair"]);
    table.pairs("Meg=Meg_#3 Meg_#2>Meg_#3").play("set Meg #2 hurt; Meg#2: Good Mediocre cash");
    table.wounds("Meg", [0; 3]).wounds("Meg #2", [0, 1, 0]).wounds("Meg #3", [3, 0, 0]);
    table.play("remove Meg").pairs("Meg_#2=Meg_#3");
}
