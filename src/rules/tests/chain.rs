//! Chained contests. Between two ratings of 10, `5 6` is a marginal win, `5 19` a minor, `1 19` a major and `1 20`
//! a complete one.

use crate::testing::Table;

fn against(orc: &str) -> Table {
    Table::duel("chain", "10", orc)
}

#[test]
fn each_defeat_has_its_result() {
    against("10").play("5 6").expect("Orc.wound=none Orc.rating=7");
    against("10").play("5 19").expect("Orc.wound=hurt Orc.rating=9");
    against("11").play("1 19").expect("Orc.wound=injured Orc.rating=6");
    against("10").play("1 20").expect("Orc.wound=dying Orc.out=true winner=1");
    against("10").play("5 5; 20 20").expect("Meg.rating=10 Orc.rating=10 round=3");
}

#[test]
fn wounds_escalate() {
    against("10").play("5 19; 5 19").expect("Orc.wound=injured Orc.rating=5").play("5 19").expect("Orc.wound=dying");
    against("10").play("5 19; 1 19").expect("Orc.wound=injured").play("1 19").expect("Orc.wound=dying");
}

#[test]
fn a_marginal_defeat_lasts_through_the_next_round_and_does_not_stack() {
    against("10").play("5 6").expect("Orc.rating=7").play("5 5").expect("Orc.rating=10");
    against("10").play("5 6; 5 6").expect("Orc.rating=7").play("5 5").expect("Orc.rating=10");
}

#[test]
fn the_effective_rating_is_at_least_one_and_gives_the_masteries() {
    against("10").play("mod Orc -30 curse").expect("Orc.rating=1");
    Table::duel("chain", "19", "10").play("mod Meg +11 height; 5 5").expect("Orc.wound=hurt");
    Table::duel("chain", "1W", "10").play("mod Meg -1 mud; 5 5").tells("ties");
}

#[test]
fn shared_masteries_cancel_and_spare_ones_bump() {
    Table::duel("chain", "10W", "10M").play("5 5").tells("ties");
    Table::duel("chain", "10W2", "10").play("5 5").expect("Orc.wound=injured");
    Table::duel("chain", "10W3", "10").play("5 5").expect("Orc.wound=dying");
}

#[test]
fn a_hero_point_bumps_once_an_exchange_after_the_dice() {
    let mut table = against("10, 2 points");
    table
        .play("1 20")
        .expect("over=true")
        .play("point Orc")
        .expect("over=false Orc.wound=injured Orc.points=1 round=2");
    table.refuses("point Orc", "already spent").refuses("point Meg", "no points left");
    against("10, 1 point").play("5 5; point Orc").expect("Meg.wound=hurt");
}

#[test]
fn followers_give_three_each_and_take_all_but_a_complete_defeat() {
    against("10, 2 followers").expect("Orc.rating=16").play("5 6").expect("Orc.rating=13 Orc.followers=2");
    against("10, 2 followers").play("5 19").expect("Orc.followers=1 Orc.wound=none Orc.rating=13");
    against("10, 2 followers").play("1 19").expect("Orc.followers=1 Orc.wound=none");
    against("10, 2 followers").play("1 20").expect("Orc.wound=dying");
}

#[test]
fn hordes_sum_their_members_for_both_or_neither() {
    let mut table = Table::duel("chain hordes=on", "10, follower Gus 15, 1 follower", "8, 1 follower 6");
    table.expect("Meg.rating=37 Orc.rating=14").play("5 19").expect("Orc.followers=0 Meg.rating=16 Orc.rating=8");
    Table::new("chain hordes=on", &["2 Elf: 9, as a group", "vs", "3 Imp: 5, as a group"])
        .expect("Elf_1.rating=18 Imp_1.rating=15");
}

#[test]
fn an_edge_reads_the_dice_again_and_keeps_the_better_reading() {
    let mut table = Table::duel("chain", "10, edge 5", "10, armour 2");
    table
        .play("13 19")
        .expect("Orc.wound=hurt")
        .tells("a marginal defeat; with edge 3 (13 on 13, success), a minor defeat");
    Table::duel("chain", "10, edge 5", "10, armour 3").play("13 19").expect("Orc.wound=none");
    // An edge is no help to the loser.
    Table::duel("chain", "10, edge 9", "10").play("13 5").expect("Meg.wound=hurt");
    // The edge turns 20 into 1W, which is a worse reading of a 1.
    Table::duel("chain", "20, edge 1", "10W").play("1 19").tells("a minor defeat").expect("Orc.wound=hurt");
}

#[test]
fn armour_reads_the_dice_again_and_at_best_makes_a_tie() {
    against("10, armour 5").play("5 14").expect("Orc.wound=none Orc.rating=7").tells("with handicap 5");
    against("10, armour 5").play("13 14").expect("Orc.rating=10 Meg.rating=10 Meg.wound=none");
}

#[test]
fn an_unrolled_augment_gives_one_for_each_ten_for_one_exchange() {
    let mut table = Table::duel("chain", "Sword 10, Strong 19W", "10");
    table.play("augment Meg Strong").expect("Meg.rating=13").refuses("augment Meg Strong", "augmenting already");
    table.refuses("augment Meg Sword", "ability in use").play("5 5").expect("Meg.rating=10");
}

#[test]
fn a_rolled_augment_follows_its_table() {
    let results = [
        ("1 20", 6),
        ("1 19", 3),
        ("5 19", 3),
        ("5 6", 2),
        ("5 5", 0),
        ("6 5", -2),
        ("19 15", -2),
        ("19 1", -3),
        ("20 1", -3),
    ];
    for (dice, bonus) in results {
        let mut table = Table::duel("chain", "Sword 10, Strong 10", "10");
        table.play("augment Meg Strong +3").awaits("augment roll").play(dice);
        table.expect(&format!("Meg.rating={}", 10 + bonus));
    }
    // 16 fails against 5 × 3, so the two failures are told apart by their dice.
    Table::duel("chain", "Sword 10, Strong 10", "10").play("augment Meg Strong +3; 19 16").tells("a marginal defeat");
}

#[test]
fn wounds_weaken_an_augment_and_a_pinned_one_repeats() {
    let mut table = Table::duel("chain", "Sword 10, Strong 20W", "10");
    table.play("augment Meg Strong pin; 5 5").expect("Meg.rating=14").play("set Meg injured").expect("Meg.rating=7");
    table.play("lift Meg Strong").refuses("augment Meg Strong +2 pin", "only an unrolled");
    table.play("augment Meg Strong").expect("Meg.rating=7").play("undo; augment Meg Strong +4; 1 1").tells("a tie");
}

#[test]
fn an_option_forbids_unrolled_augments() {
    let mut table = Table::duel("chain unrolled-augments=off", "Sword 10, Strong 20", "10");
    table.refuses("augment Meg Strong", "forbid").play("augment Meg Strong +2; 5 19").expect("Meg.rating=12");
    Table::duel("ride", "Sword Fair, Strong Good", "Fair").refuses("augment Meg Strong", "no augmenting in ride");
}

#[test]
fn an_augment_for_the_fight_takes_the_rounds_action() {
    let mut table = Table::duel("chain", "Sword 10, Strong 20, Brave 20 trait", "10");
    table.play("augment Meg Strong fight").refuses("augment Meg Brave fight", "already acted");
    table.play("1 20").expect("Orc.wound=none Meg.rating=12 round=2");
    table.play("undo; 19 5").expect("Meg.wound=hurt").play("1 20").expect("Orc.wound=dying");
}

#[test]
fn a_second_augment_of_one_nature_is_warned_of_and_allowed() {
    let meg = "Sword 10, Strong 10, Brave 10 trait, Fire 10 magic, Storm 10 magic, Quick 10";
    let mut table = Table::duel("chain", meg, "10");
    for ability in ["Strong", "Brave", "Fire", "Storm"] {
        assert!(!table.play(&format!("augment Meg {ability}")).last_line().contains("Warning"));
    }
    table.play("augment Meg Quick").tells("Warning").expect("Meg.rating=15");
}

#[test]
fn regeneration_is_a_contest_against_the_wound_and_mends_one_level() {
    let mut table = Table::new("chain", &["Meg: 10", "vs", "Troll: 10, regenerates 20", "Orc: 10"]);
    table.play("1 20; 5 5; 1 19").tells("19 on 20W").expect("Troll.wound=injured Troll.out=false");
    table.play("5 5; 5 5; 1 19").tells("19 on 5W").expect("Troll.wound=hurt");
    table.play("5 5; 5 5; 5 5").tells("5 on 20, success; against 5 on 14").expect("Troll.wound=hurt");
    table.play("undo; 5 6").expect("Troll.wound=none");
}

#[test]
fn relentless_wounds_are_counted_and_neither_penalise_nor_escalate() {
    let mut table = against("10, relentless");
    table.play("1 19; 1 19; 5 19").wounds("Orc", [0, 1, 2]).expect("Orc.rating=10 Orc.out=false");
    table.play("5 6").expect("Orc.rating=7").play("5 19").expect("Orc.wound=dying");
    against("10, relentless").play("1 20").expect("Orc.wound=dying");
}

#[test]
fn the_relentless_regenerate_one_wound_at_a_time() {
    let cast = ["Meg: 10", "vs", "Ghoul: 10, relentless, regenerates 20", "Orc: 10"];
    let mut table = Table::new("chain", &cast);
    table.play("set Ghoul hurt 2; set Ghoul injured; 1 20; 5 5; 1 19").tells("on 5W");
    table.expect("Ghoul.out=false").wounds("Ghoul", [0, 2, 0]);
    table.play("5 5; 5 5; 1 19").tells("on 14").wounds("Ghoul", [0, 1, 0]);
}

#[test]
fn the_immune_ignore_all_but_a_complete_defeat_or_the_right_weapon() {
    against("10, immune")
        .play("5 6; 1 19")
        .expect("Orc.wound=none Orc.rating=10")
        .play("1 20")
        .expect("Orc.wound=dying");
    Table::duel("chain", "10, right weapon", "10, immune").play("5 19").expect("Orc.wound=hurt");
}

#[test]
fn partial_immunity_is_rolled_or_augments() {
    let mut table = against("10, partly immune 15");
    table.play("1 19").awaits("roll to resist").play("12 12").expect("Orc.wound=none");
    table.play("undo; 5 5").expect("Orc.wound=injured");
    against("10, partly immune 10W as an augment").expect("Orc.rating=13").play("5 19").expect("Orc.wound=hurt");
}

#[test]
fn a_minion_is_out_at_any_wound_but_not_when_shaken() {
    against("10, minion").play("5 6").expect("Orc.out=false").play("5 19").expect("Orc.out=true");
}

#[test]
fn the_gm_can_set_a_lesser_wound() {
    against("10").play("set Orc injured; set Orc hurt").expect("Orc.wound=hurt").refuses("set Orc scratch", "0 boxes");
}

#[test]
fn a_quick_contest_may_be_against_a_bare_resistance_and_take_a_modifier() {
    let mut table = Table::new("chain", &["Meg: Sword 17, Climb 10", "vs", "Imp 14: 5"]);
    // 12 fails against 10, and succeeds against 13.
    table.play("contest Meg Climb vs resistance 14 12 15").tells("Meg has a marginal victory");
    table.play("contest Meg Climb +3 vs resistance 14 12 15").tells(
        "for Climb (target 13): a success. The resistance rolls 15 (target 14): a failure. Meg has a minor victory",
    );
    table
        .play("contest Meg vs 14 7 12")
        .tells("Imp 14 rolls 12")
        .play("contest Meg vs 5W 7 12")
        .tells("The resistance rolls 12 (target 5W)");
    Table::duel("ride", "Great", "Fair")
        .play("contest Meg -1 vs Good 1 0")
        .tells("Meg wins by 1")
        .play("test Meg +1 0")
        .tells(": Superb");
}

#[test]
fn a_horde_needs_its_size_on_both_sides() {
    let mut table = Table::duel("chain hordes=on horde-size=3", "10, 3 followers", "10, 2 followers");
    table.expect("Meg.rating=19 Orc.rating=16").play("rule horde-size=2").expect("Meg.rating=46 Orc.rating=34");
    let usual = crate::rules::Rules::new(table.state().rules.preset());
    let sizes = [usual.with([("hordes", "on")]), usual.with_suggested("hordes", "on")]
        .map(|rules| rules.unwrap().value("horde-size").unwrap());
    assert_eq!(sizes, ["1", "4"]);
}

#[test]
fn allies_and_followers_lend_augments() {
    let cast = ["Meg: Sword 10, follower Hal 5W, 1 follower", "Bran: Spear 12, Shout 10W", "vs", "Orc: 14"];
    let mut table = Table::new("chain", &cast);
    table
        .expect("Meg.rating=16")
        .play("augment Meg from Hal")
        .tells("Meg gets +2 from Hal")
        .refuses("augment Meg follower", "Hal is augmenting already");
    table.play("augment Meg follower 2").expect("Meg.rating=19").refuses("augment Meg from Orc", "not an ally");
    // Bran's wound weakens the augment, and lending it takes his action.
    table
        .play("set Bran hurt; augment Meg with Bran's Shout fight")
        .expect("Meg.rating=21")
        .refuses("heal Bran Bran", "already acted");
    table
        .refuses("augment Meg Bran Spear pin", "own ability")
        .play("augment Meg Bran Spear +2")
        .awaits("Bran's augment roll");
    let reopened = crate::store::format::read(&crate::store::format::write(table.encounter())).unwrap();
    assert_eq!(reopened, *table.encounter());
    table.play("5 15").expect("Meg.rating=23");
}
