//! Point pools.

use crate::sheet::rating::LADDER;
use crate::testing::Table;

fn duel(rules: &str) -> Table {
    Table::duel(rules, "Fair", "Fair")
}

#[test]
fn taking_adds_the_margin_and_gives_no_bonus() {
    duel("pools").play("+3 0 take; +1 0 take").expect("Meg.bonus=4 Meg.rating=0");
    duel("pools-half").play("+3 0 take").expect("Meg.bonus=2").play("+4 0 take").expect("Meg.bonus=4");
}

#[test]
fn a_pool_holds_at_most_twelve() {
    duel("pools").play("+4 -4 take; +4 -4 take").expect("Meg.bonus=12");
}

#[test]
fn any_margin_gives_the_choice_and_the_loser_keeps_their_pool() {
    duel("pools").play("set Orc pool 3; +1 0").awaits("Meg has a choice").play("take").expect("Orc.bonus=3");
}

#[test]
fn a_push_is_spent_on_one_roll() {
    let mut table = duel("pools");
    table.play("set Meg pool 3").refuses("push Meg 4", "only 3 points").refuses("push Meg 0", "from 1");
    table.play("push Meg 2").expect("Meg.bonus=1 Meg.rating=2").play("0 +2").expect("Meg.rating=0 round=2");
    duel("pools push=off").play("set Meg pool 3").refuses("push Meg 1", "no pushing");
    duel("ride").play("set Meg bonus 3").refuses("push Meg 1", "no pushing");
}

#[test]
fn a_defender_may_push_too() {
    let mut table = Table::new("pools", &["Meg: Fair", "Bran: Fair", "vs", "Orc: Fair"]);
    table.play("set Orc pool 2; set Meg pool 1; 0 0").refuses("push Meg 1", "no exchange left");
    table.play("push Orc 2; +2 0").tells("ties");
}

#[test]
fn a_strike_that_the_pool_covers_is_no_hit() {
    duel("pools").play("set Orc pool 5; +3 0 strike").expect("Orc.bonus=2 Orc.boxes=0 Meg.bonus=0");
    duel("pools-half").play("set Orc pool 3; +3 0 strike").expect("Orc.bonus=0 Orc.boxes=0");
}

#[test]
fn every_full_two_points_short_add_a_level() {
    for (short, level) in [(1, "Poor"), (2, "Mediocre"), (3, "Mediocre"), (4, "Fair"), (6, "Good")] {
        let mut table = duel("pools risk=Poor");
        table.play(&format!("set Orc pool 2; {} -4 strike", short - 2));
        table.tells(&format!("a {level} hit")).expect("Orc.bonus=0");
    }
}

#[test]
fn hits_fill_the_track_by_the_table() {
    // The table gives the boxes ticked after a hit, for each level of hit and number ticked before. 6 means out.
    let table = [
        [1, 1, 2, 3, 4, 5, 6],
        [1, 2, 2, 3, 4, 5, 6],
        [2, 3, 3, 3, 4, 5, 6],
        [3, 3, 4, 4, 4, 5, 6],
        [4, 4, 4, 5, 5, 5, 6],
        [5, 5, 5, 5, 6, 6, 6],
    ];
    for (before, row) in table.iter().enumerate() {
        for (level, after) in LADDER.iter().zip(row) {
            let mut table = Table::duel(&format!("pools risk={level}"), "Fair", "Fair, relentless");
            table.play(&format!("set Orc boxes {before}; +1 0 strike"));
            table.expect(&format!("Orc.boxes={} Orc.out={}", after.min(&5), *after == 6));
        }
    }
}

#[test]
fn the_third_scratch_and_each_injury_cost_one() {
    for (boxes, rating) in [(2, 0), (3, -1), (4, -2), (5, -3)] {
        duel("pools").play(&format!("set Orc boxes {boxes}")).expect(&format!("Orc.rating={rating}"));
    }
}
