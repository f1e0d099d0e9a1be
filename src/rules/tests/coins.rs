//! Coin contests.

use crate::rules::coins::{Boost, Coins, Defeat};
use crate::sheet::Category;
use crate::testing::Table;

const SHEET: &str = "Sword physical, Shove physical marginal, Charm social, Leap physical, 2 points";
/// A sheet whose opening ability is only marginal, so that its side starts with one coin.
const WEAK: &str = "Club physical marginal, Bite physical, Leer social, 1 point";

fn defeat(table: &Table) -> Option<(u8, Defeat)> {
    table.state().progress.coins().defeat.map(|(side, defeat)| (side.0 + 1, defeat))
}

fn contest() -> Table {
    Table::duel("coins", SHEET, WEAK)
}

fn after_a_major_defeat() -> Table {
    let mut table = contest();
    table.play("tick Meg Sword; H T");
    table
}

#[test]
fn a_fully_relevant_opening_ability_gives_a_second_coin() {
    contest().expect("Meg.coins=2 Orc.coins=1");
    Table::duel("coins category=social", SHEET, "Leer social").expect("Meg.coins=1 Orc.coins=2");
}

#[test]
fn the_lower_side_loses_the_difference_rounded_up() {
    contest().play("H H; T T").expect("Meg.coins=2 Orc.coins=1 round=3").play("T H").expect("Meg.coins=1");
    contest().play("tick Orc Club; T T").expect("Meg.coins=1");
    contest().play("tick Meg Shove; T H").expect("Meg.coins=1");
    contest().play("tick Orc Club; T H").expect("Meg.coins=0");
    contest().play("tick Meg Sword; T H; point Meg; T H").expect("Meg.coins=2 Orc.coins=1 Meg.points=1");
}

#[test]
fn a_leader_adds_one_unticked_relevant_ability_or_point() {
    let mut table = contest();
    table.refuses("tick Meg Charm", "irrelevant").play("tick Meg Sword").refuses("point Meg", "already added");
    table.play("T H").refuses("tick Meg Sword", "ticked already");
    table.play("point Orc; H T").refuses("point Orc", "no hero points");
}

#[test]
fn one_ally_may_add_too() {
    let mut table = Table::new("coins", &["Meg: Sword", "Bran: Axe", "Cy: Bow", "vs", "Orc: Club"]);
    table.play("tick Meg Sword; tick Bran Axe").refuses("tick Cy Bow", "an ally has already added");
    table.play("T H").expect("Orc.coins=1");
}

#[test]
fn a_minor_defeat_ticks_the_category() {
    let mut table = contest();
    assert_eq!(defeat(table.play("H T").expect("winner=1 Orc.out=false")), Some((2, Defeat::Minor)));
    assert_eq!(table.sheet("Orc").abilities.iter().map(|ability| ability.ticked).collect::<Vec<_>>(), [1, 1, 0]);
    table.refuses("coup", "only follow a Major Defeat");
}

#[test]
fn a_major_defeat_downgrades_the_category() {
    let table = after_a_major_defeat();
    assert_eq!(defeat(&table), Some((2, Defeat::Major)));
    let orc = table.sheet("Orc");
    assert_eq!(orc.downgraded, [Category::Physical]);
    let counts: Vec<_> = orc.abilities.iter().map(|ability| Boost::of(Coins::USUAL.relevance(orc, ability))).collect();
    assert_eq!(counts, [None, Some(Boost::Marginal), None]);
}

#[test]
fn two_points_past_the_last_coin_are_a_complete_defeat() {
    let mut table = Table::new("coins", &["Meg: Sword", "Bran: Axe", "vs", "Orc: Club marginal"]);
    table.play("tick Meg Sword; tick Bran Axe; H T").expect("Orc.out=true winner=1");
    assert_eq!(defeat(&table), Some((2, Defeat::Complete)));
}

#[test]
fn a_coup_completes_the_defeat_or_rebounds_and_is_final() {
    for (toss, wanted, winner) in
        [("H T", (2, Defeat::Complete), "1"), ("H H", (1, Defeat::Minor), "1"), ("T H", (1, Defeat::Major), "null")]
    {
        let mut table = after_a_major_defeat();
        table
            .play("coup")
            .expect("over=false")
            .play(toss)
            .expect(&format!("over=true winner={winner}"))
            .refuses("coup", "only once");
        assert_eq!(defeat(&table), Some(wanted));
        assert_eq!(table.sheet("Orc").downgraded, [Category::Physical]);
    }
}

#[test]
fn a_coup_takes_only_fully_relevant_abilities_and_points() {
    let mut table = after_a_major_defeat();
    table.play("coup").refuses("tick Meg Shove", "only fully relevant").play("point Meg; tick Orc Bite; H T");
    assert_eq!(defeat(&table), Some((2, Defeat::Complete)));
}

#[test]
fn in_a_coup_an_ally_adds_nothing_to_what_the_leader_has() {
    let mut table = after_a_major_defeat();
    table.play("add Bo: Fist, 1 point to Meg; coup; point Meg").refuses("tick Bo Fist", "and no more");
    table.play("undo; tick Bo Fist").refuses("point Meg", "and no more");
}

#[test]
fn the_chances_of_a_coup_are_known_first() {
    assert_eq!(Coins::USUAL.coup_chances(0, [[None; 2]; 2]), [0.25, 0.5, 0.25]);
    assert_eq!(Coins::USUAL.coup_chances(1, [[None; 2], [Some(Boost::Point), None]]), [0.75, 0.25, 0.0]);
}

#[test]
fn a_d20_sheet_works_as_it_is_and_its_masteries_convert() {
    let mut table = Table::duel("coins", "Sword 10W2, Ride 17", "Club 14");
    table.expect("Meg.coins=2").refuses("convert Orc boxes", "no masteries").play("convert Meg boxes");
    assert_eq!(table.sheet("Meg").abilities.iter().map(|ability| ability.boxes()).collect::<Vec<_>>(), [3, 1]);
    table.play("tick Meg Sword; T H; tick Meg Sword; undo; undo; undo; undo; convert Meg abilities");
    assert_eq!(table.sheet("Meg").abilities.len(), 4);
}
