//! The log's wording. Whole logs are kept with the files in `tests/fixtures`.

use crate::report::log::{self, Audience, Span};
use crate::report::recap;
use crate::report::tint::Tint;
use crate::testing::{Table, random_gm};

fn gms_log(table: &Table) -> Vec<String> {
    random_gm::logs(table.encounter())[0].clone()
}

#[test]
fn a_roll_shares_its_line_with_its_choice_and_all_that_came_of_them() {
    let mut table = Table::duel("ride", "Fair", "Fair, partly immune Fair");
    table.play("0 +2; ride; +4 -1; cash; 0 0");
    let wanted = [
        "Orc (Great) beats Meg (Fair) by 2 and rides: +2.",
        "Meg (Superb+1) beats Orc (Good) by 3 (Orc's +2 is lost) and cashes in: a Fair hit. \
         Orc fails to resist (Fair against Fair). Orc takes 3 Scratches.",
    ];
    assert_eq!(gms_log(&table), wanted);
    let lines = log::lines(table.encounter());
    assert_eq!((lines[1].steps.clone(), lines[1].round), (2..5, 2));
    assert_eq!(lines[1].spans[0], Span::Name(Tint::of(table.state(), table.id("Meg")), "Meg".into()));
}

#[test]
fn many_runners_share_a_sentence() {
    let mut table = Table::new("chase", &["Ana: 4d", "Bo: 4d", "vs", "Cy: 4d", "Di: 4d"]);
    table.refuses("1 0 5 1", "Cy: the boons from 4d").play("1 0 2 1");
    assert_eq!(gms_log(&table), ["Ana makes 1 boon, Bo makes 0, Cy makes 2, Di makes 1. Cy leads by 4, Di by 3."]);
}

#[test]
fn each_way_of_coming_in_has_its_own_word() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "Orc: Fair", "Rat: Fair", "Wolf: Fair, arrives round 5"]);
    table.play("flee Rat; return Rat; return Wolf; set Rat out; set Rat up; add 2 Rat");
    let wanted = [
        "Rat flees.",
        "Rat returns.",
        "Wolf arrives.",
        "Ruling: Rat is out.",
        "Ruling: Rat gets up.",
        "Rat 2 and Rat 3 join Foes.",
    ];
    assert_eq!(gms_log(&table), wanted);
}

#[test]
fn the_players_hear_no_hidden_names_ratings_or_notes() {
    let mut table = Table::new("chain", &["Meg: 10", "vs", "Orc: 7", "Shade: 10, hidden"]);
    table.play("note a trap; Shade: 19 5; merge Orc Shade; 5 19");
    let wanted = [
        "Someone unseen beats Meg: a minor victory. Meg is Hurt.",
        "Meg beats Orc: a minor victory. One of Orc's followers is lost.",
    ];
    assert_eq!(random_gm::logs(table.encounter())[1], wanted);
}

#[test]
fn a_step_is_told_under_the_rules_that_it_was_played_by() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    table.play(&format!("+3 0 ride; rule expert=3; {}; rule vocabulary=debate; 0 0", ["0 0 ride"; 40].join(";")));
    let lines: Vec<String> = crate::report::log::lines(table.encounter()).iter().map(|line| line.text()).collect();
    assert_eq!(lines[0], "Meg (Superb) beats Orc (Fair) by 3 and rides: +2.");
    assert!(lines[41].contains("beats") && table.play("ride; +1 0").last_line().contains("out-argues Orc (Fair) by 3"));
}

#[test]
fn advantage_points_that_come_back_say_why() {
    let mut table = Table::duel("wagered", "14", "14, regenerates 10");
    assert!(table.play("5 20; 5 20").last_line().ends_with("Orc's regeneration gives back 1 AP, making 9."));
}

#[test]
fn a_recap_names_a_fallen_member_of_a_group_and_says_that_each_hero_lost_a_follower() {
    let cast = ["Meg: 10, 1 follower", "Bran: 10, 1 follower", "vs", "3 Imp: 7, minion, as a group", "Orc: 10"];
    let mut table = Table::new("chain", &cast);
    let recap = recap::Recap::of(table.play("Meg: 5 19; Bran: 19 5; Meg: 19 5").encounter(), Audience::Players).lines();
    assert!(recap[1].starts_with("Round 1: Meg brought down one Imp."), "{recap:?}");
    assert_eq!(recap[3], "It is in round 2. Meg and Bran each lost 1 follower.");
}
