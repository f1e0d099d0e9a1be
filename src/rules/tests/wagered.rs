//! The wagered sequence of QuestWorlds.

use crate::testing::Table;

#[test]
fn only_the_first_side_may_wager_more_than_it_holds() {
    let mut table = Table::duel("wagered", "14", "14");
    table.play("wager Meg 8; 5 5").expect("Meg.bonus=10 Orc.bonus=10").refuses("wager Orc 11", "10");
    table.play("5 5").refuses("wager Meg 15", "14").play("wager Meg 14; 3 20").expect("Orc.bonus=-6 winner=1");
}

#[test]
fn a_tie_that_leaves_nobody_standing_is_a_draw() {
    Table::duel("wagered", "2", "2").play("5 5; 5 5").expect("over=true winner=null");
}

#[test]
fn a_group_pools_its_points_and_a_split_shares_them() {
    let mut table = Table::new("wagered", &["Meg: 10W", "vs", "3 Imp: 7, as a group"]);
    table.expect("Imp_1.bonus=21").play("wager Meg 2; 15 20").expect("Imp_1.bonus=19");
    table.play("split Imps 2 1").expect("Imp_1.bonus=13 Imp_3.bonus=7").play("undo; 5 20; wager Meg 30; 3 20");
    table.expect("over=true winner=1 Imp_3.out=true");
}

#[test]
fn lent_points_are_gone_whether_or_not_they_arrive() {
    let table = || Table::new("wagered", &["Meg: 14", "Bran: 12", "vs", "Orc: 14"]);
    table().play("lend Bran Meg 5; 9 20").expect("Bran.bonus=7 Meg.bonus=19");
    table().play("lend Bran Meg 5; 20 3").expect("Bran.bonus=7 Meg.bonus=14");
    table().refuses("lend Bran Meg 13", "12");
}

#[test]
fn the_traits_change_who_is_out() {
    let blow = "wager Meg 14; 3 20";
    Table::duel("wagered", "14", "10, relentless").play(blow).expect("Orc.bonus=-4 Orc.out=false");
    Table::duel("wagered", "14", "10W, minion").play("14 20").expect("Orc.bonus=27 Orc.out=true");
    Table::duel("wagered", "14", "10, immune").play(blow).expect("Orc.bonus=10");
    Table::duel("wagered", "14, handicap 5", "10").play(blow).expect("Orc.bonus=1");
}

#[test]
fn a_promoted_follower_takes_their_share_of_the_points_with_them() {
    let table = || Table::duel("wagered", "18, follower Gus 12", "15");
    table().expect("Meg.bonus=30").play("promote Meg Gus").expect("Meg.bonus=18 Gus.bonus=12");
    table().play("set Meg bonus 15; promote Meg Gus").expect("Meg.bonus=9 Gus.bonus=6");
}

#[test]
fn one_who_yields_at_hurt_gives_in_with_half_their_points_gone() {
    let table = || Table::duel("wagered", "15", "16, yields at hurt");
    table().play("wager Meg 7; 3 19").expect("Orc.bonus=9 over=false");
    table().play("wager Meg 8; 3 19").expect("Orc.bonus=8 over=true").tells("Orc yields");
}
