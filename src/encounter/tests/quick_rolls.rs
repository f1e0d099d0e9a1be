//! Rolls outside exchanges. Each expected result is worked out from the manual's rules, in the comment beside it.

use crate::encounter::Encounter;
use crate::testing::Table;

#[test]
fn a_point_goes_to_the_latest_roll_and_leaves_the_exchange_before_it_alone() {
    let mut table = Table::duel("scored", "15, 2 points", "15");
    table.play("3 9").expect("Meg.boxes=1");
    // One success each, and the resistance has the higher die.
    table.play("contest Meg vs Base 4 8").tells("Meg loses");
    table.play("point Meg").tells("Meg wins").expect("Meg.boxes=1 Orc.boxes=0 Meg.points=1");
    table.refuses("point Meg", "");
}

#[test]
fn a_roll_counts_standing_modifiers() {
    let mut table = Table::duel("scored", "15", "15");
    table.play("mod Meg -10 broken arm; contest Meg vs Base 12 4").tells("(target 5): 0 successes").tells("Meg loses");
}

#[test]
fn a_fudge_test_succeeds_on_meeting_its_difficulty_and_each_point_adds_one() {
    let mut table = Table::new("fudge", &["Meg: Climb Good, 2 points", "vs", "Orc: Fair"]);
    table.play("test Meg Climb vs Great +1").tells("succeeds, against Great");
    table.play("test Meg Climb vs Great -1").tells("fails, against Great");
    table.play("point Meg; point Meg").tells("spends 2 points: Great").expect("Meg.points=0");
}

#[test]
fn an_ability_that_is_not_on_the_sheet_is_rolled_untrained() {
    for (rules, rating, entry, told) in [
        ("fudge", "Good", "test Meg Juggling 0", "(from Poor)"),
        ("chain", "17", "test Meg Juggling 9", "(target 6)"),
        ("scored", "17", "test Meg Juggling 9", "(target 5)"),
    ] {
        Table::duel(rules, rating, rating).play(entry).tells(told);
    }
}

#[test]
fn a_misspelt_ability_is_not_taken_for_an_untrained_one() {
    let mut table = Table::new("fudge", &["Meg: Notice Great", "vs", "Orc: Fair"]);
    table.refuses("test Meg Notise 0", "did you mean Notice");
    table.play("test Meg Notise untrained 0").tells("(from Poor)");
}

#[test]
fn a_named_follower_rolls_and_stays_a_follower() {
    let mut table = Table::new("chain", &["Meg: Sword 17, follower Gus 12", "vs", "Orc: 14"]);
    table.play("test Gus 9").tells("Gus rolls 9").tells("(target 12)").expect("Meg.followers=1");
}

#[test]
fn a_group_contest_adds_up_the_successes_of_each_side() {
    let cast = ["Meg: Sail 15", "Bran: Sail 5W", "Cyra: Sail 10", "vs", "Orc: 14"];
    // The heroes have 2 + 2 + 0 successes, and the resistance has 1 + 0 + 1.
    Table::new("scored", &cast).play("contest Heroes Sail vs Base 15 3 2 19 11 9").tells("degree 2");
    // Here each side has 2.
    Table::new("scored", &cast).play("contest Heroes Sail vs Base 3 3 19 19 11 9").tells("stalemate");
    Table::new("scored", &cast).refuses("contest Heroes Sail vs Base 3 3", "6 dice");
}

#[test]
fn a_consequence_bears_on_later_rolls_and_stays_on_the_sheet() {
    let mut table = Table::duel("scored", "15", "15");
    table.play("consequence Meg sprained ankle 10").expect("Meg.rating=5");
    table.play("contest Meg vs Routine 7 20").tells("(target 5)");
    table.play("benefit Meg inspired 5").expect("Meg.rating=10");
    table.play("lift Meg sprained ankle").expect("Meg.rating=20");
    assert_eq!(table.encounter().sheet_after(table.id("Meg")).consequences.len(), 2);
}

#[test]
fn starting_advantage_points_count_modifiers() {
    let mut table = Table::duel("wagered", "15", "15");
    table.play("mod Meg -5 weary; augment Orc +10").expect("Meg.bonus=10 Orc.bonus=25");
    // Meg loses twice the wager of 3. A later modifier leaves her AP alone.
    table.play("5 5; mod Meg -5 mud").expect("Meg.bonus=4");
}

#[test]
fn the_pool_of_story_points_is_spent_after_the_sheet_and_by_any_hero() {
    let table = Table::new("scored", &["Meg: 15, 1 point", "Bran: 15", "vs", "Orc: 15"]);
    let mut setup = crate::encounter::Setup::clone(table.encounter().setup());
    setup.party = Some(crate::encounter::PartyRecord { story_points: 1, ..Default::default() });
    let mut table = Table::of(Encounter::new(setup).unwrap());
    table.play("contest Meg vs Base 4 8; point Meg").expect("Meg.points=0 story_points=1");
    table.play("contest Orc vs Base 4 8").refuses("point Orc", "");
    table.play("contest Bran vs Base 4 8; point Bran").tells("Bran wins").expect("story_points=0");
    table.play("contest Meg vs Base 4 8").refuses("point Meg", "");
}

#[test]
fn a_feat_is_rolled_at_its_affinitys_rating() {
    let block = "Meg\nSword 17\nAffinities: Storm 5W (Leap the Gorge, Call Lightning)\n";
    let rules = crate::rules::Rules::new(crate::rules::Preset::Chain);
    let sheet = crate::notation::statblock::read(block, &rules).unwrap().remove(0).copies.sheet;
    let mut setup = crate::encounter::Setup::clone(Table::duel("chain", "17", "17").encounter().setup());
    setup.cast[0].sheet = sheet.into();
    Table::of(Encounter::new(setup).unwrap()).play("test Meg Leap the Gorge 9").tells("(target 5W)");
}
