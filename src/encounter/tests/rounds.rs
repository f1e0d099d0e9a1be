//! Targets, rounds, regeneration, leaving, and the GM's word.

use crate::testing::Table;

fn brawl() -> Table {
    Table::new("ride", &["Meg: Fair", "Bran: Fair", "Cy: Fair", "vs", "Orc: Fair", "Rat: Fair"])
}

fn troll_and_orc() -> Table {
    Table::new("ride", &["Meg: Fair", "Bran: Fair", "vs", "Troll: Fair, regenerates Fair", "Orc: Fair"])
}

#[test]
fn sides_pair_off_and_the_rest_are_dealt_round_from_the_top() {
    brawl().pairs("Meg=Orc Bran=Rat Cy>Orc");
    Table::new("ride", &["Meg: Fair", "Bran: Fair", "vs", "5 Imp: Fair"])
        .pairs("Meg=Imp_1 Bran=Imp_2 Imp_3>Meg Imp_4>Bran Imp_5>Meg");
}

#[test]
fn each_of_three_sides_opens_against_the_next_and_one_must_be_left() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "Orc: Fair", "vs", "Wolf: Fair"]);
    table.pairs("Meg>Orc Orc>Wolf Wolf>Meg").play("flee Meg").expect("over=false").play("yield Orc").expect("winner=3");
}

#[test]
fn mutual_exchanges_come_first_in_the_earlier_sides_order() {
    brawl().play("target Orc Cy").pairs("Bran=Rat Cy=Orc Meg>Orc");
}

#[test]
fn the_earlier_sides_die_comes_first_even_when_it_defends() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "Orc: Fair", "Rat: Fair"]);
    table.play("0 0; 0 +3 ride").expect("Rat.bonus=2");
}

#[test]
fn a_defender_who_wins_gains_nothing_but_the_loser_loses_their_bonus() {
    brawl().play("set Cy bonus 1; Cy: -4 +4").expect("Orc.bonus=0 Cy.boxes=0 Cy.bonus=0").pairs("Meg=Orc Bran=Rat");
    brawl().play("set Orc bonus 1; Cy: +2 0").expect("Orc.bonus=0 Cy.bonus=1");
    Table::new("chain", &["Meg: 10", "vs", "Orc: 10", "Rat: 10"]).play("Rat: 1 20").expect("Rat.wound=none");
}

#[test]
fn results_apply_at_once_and_an_exchange_with_someone_out_is_dropped() {
    brawl().play("set Orc risk Superb; +2 0 cash").pairs("Bran=Rat").play("0 0").expect("round=2");
    brawl().play("set Orc risk Good; +2 0 cash; Cy: 0 +1").tells("ties");
}

#[test]
fn those_without_a_target_turn_on_an_attacker_else_the_least_attacked() {
    let mut table = Table::new("ride", &["Meg: Fair", "Bran: Fair", "vs", "4 Imp: Fair"]);
    table.play("flee Imp 2; 0 0; 0 0; 0 0").pairs("Meg=Imp_1 Bran=Imp_4 Imp_3>Meg");
    let mut table = Table::new("ride", &["4 Elf: Fair", "vs", "3 Imp: Fair"]);
    table.play("flee Imp 1; 0 0; 0 0").pairs("Elf_2=Imp_2 Elf_3=Imp_3 Elf_1>Imp_2 Elf_4>Imp_3");
}

#[test]
fn retargeting_pairs_again_and_nobody_attacks_twice() {
    let mut table = brawl();
    table.play("0 0; target Orc Cy; target Meg Rat").pairs("Bran=Rat Cy>Orc").play("0 0; 0 0");
    table.pairs("Bran=Rat Cy=Orc Meg>Rat").refuses("target Meg Bran", "same side");
    table.play("flee Rat").refuses("target Meg Rat", "Rat is out");
}

#[test]
fn regeneration_comes_after_the_exchanges_in_listed_order_and_then_effects_expire() {
    let mut table = Table::duel("ride", "Fair, regenerates Fair", "Fair, regenerates Fair");
    table.play("set Orc scratch; set Meg scratch; mod Meg +1 luck 1 round; 0 +1").awaits("Meg's regeneration");
    table
        .play("0")
        .awaits("Orc's regeneration")
        .expect("Meg.rating=1 round=1")
        .play("0")
        .expect("Meg.rating=0 round=2");
}

#[test]
fn the_ability_in_use_can_be_switched() {
    let mut table = Table::duel("ride", "Cutlass Great, Dodge Poor, Run 4d", "Fair");
    table.expect("Meg.rating=2").play("use Meg dod").expect("Meg.rating=-2");
    table.refuses("use Meg Swim", "no ability “Swim”").refuses("use Meg Run", "needs a Fudge rating");
}

#[test]
fn a_fallen_regenerator_rolls_on_until_it_is_finished() {
    let mut table = troll_and_orc();
    table
        .refuses("finish Meg Troll", "not down")
        .play("set Troll out; 0 0; 0; 0 0")
        .refuses("finish Bran Troll", "already acted");
    table.refuses("finish Orc Troll", "already acted").play("finish Meg Troll").expect("round=3 Troll.out=true");
    table.refuses("heal Orc Troll", "no harm that healing can mend");
    troll_and_orc().play("set Troll out").refuses("finish Orc Troll", "not a foe");
}

#[test]
fn a_regenerator_who_falls_last_ends_the_fight_unless_the_gm_plays_on() {
    let mut table = Table::duel("ride", "Fair", "Fair, regenerates Fair");
    table.refuses("play on", "not over").play("set Orc out").expect("winner=1").play("play on").awaits("regeneration");
    table.play("0").expect("over=false round=2").play("+2").expect("Orc.out=false").pairs("Meg=Orc");
    table.play("undo; finish Meg Orc").expect("winner=1").refuses("play on", "nobody is left");
}

#[test]
fn healing_is_a_regeneration_roll_with_any_ability_in_place_of_an_attack() {
    let mut table = Table::new("ride", &["Meg: Fair", "Bran: Axe Poor, Herbs Great", "vs", "Orc: Fair", "Rat: Fair"]);
    table
        .refuses("heal Bran Meg", "no harm that healing can mend")
        .play("set Meg very hurt; heal Bran Meg Herbs")
        .awaits("Bran's healing");
    table.play("-2").expect("Meg.boxes=1").play("undo; -1").expect("Meg.boxes=0").pairs("Meg=Orc Rat>Bran");
    table.play("set Bran hurt").refuses("heal Bran", "already acted");
    Table::duel("chain", "17", "10").play("set Meg hurt; heal Meg; 16 15").expect("Meg.wound=none").pairs("Orc>Meg");
}

#[test]
fn a_fighter_or_a_side_may_yield_flee_and_return() {
    let mut table = brawl();
    table.play("yield Rat").expect("Rat.out=true").pairs("Meg=Orc Cy>Orc").refuses("flee Rat", "out already");
    table
        .play("flee Foes")
        .expect("winner=1")
        .play("return Foes")
        .expect("over=false")
        .pairs("Meg=Orc Bran=Rat Cy>Orc");
    table.refuses("return Rat", "has not left").play("set Rat out").refuses("return Rat", "set them up");
}

#[test]
fn reinforcements_join_at_once_or_in_their_round() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "Orc: Fair", "Wolf: Fair, arrives round 3"]);
    table.play("0 0").pairs("Meg=Orc").expect("Wolf.out=false").refuses("target Meg Wolf", "not arrived");
    table.play("0 0").tells("Wolf arrives").pairs("Meg=Orc Wolf>Meg");
    table.play("add Bran: Good to Heroes").pairs("Meg=Orc Bran>Wolf Wolf>Meg");
}

#[test]
fn a_side_that_is_all_yet_to_arrive_has_not_lost() {
    Table::duel("ride", "Fair", "Fair, arrives round 4").expect("round=4 over=false").pairs("Meg=Orc");
}

#[test]
fn a_sheet_may_say_at_which_wound_its_owner_yields() {
    let mut table = Table::duel("ride", "Fair", "Fair, yields at Hurt");
    table.play("+2 0 cash").expect("over=false").play("+2 0 cash").tells("Orc yields").expect("winner=1");
    Table::duel("chain", "10", "10, yields at Injured").play("5 19").expect("over=false").play("5 19").tells("yields");
}

#[test]
fn the_gm_ends_it_with_a_winner_or_without() {
    brawl().play("end").expect("over=true winner=null").refuses("0 0", "is over").refuses("end", "over already");
    brawl()
        .play("end Orc")
        .expect("winner=2")
        .play("end 1")
        .expect("winner=1")
        .play("play on; 0 0")
        .expect("over=false");
    brawl().refuses("end 3", "from 1 to 2").refuses("end Elves", "no side");
}

#[test]
fn a_modifier_lasts_an_exchange_some_rounds_or_the_fight() {
    let mut table = Table::new("ride", &["Meg: Fair", "vs", "Orc: Fair", "Rat: Fair"]);
    table.play("mod Meg -1 slip exchange; mod Meg -2 mud 2 rounds; mod Meg +4 blessing").tells("Ruling:");
    table
        .expect("Meg.rating=1")
        .play("Fair Fair")
        .expect("Meg.rating=2")
        .play("Fair Fair; Fair Fair")
        .expect("Meg.rating=2");
    table.play("Fair Fair").tells("Meg's mud wears off").expect("Meg.rating=4 round=3");
    table.play("lift Meg bless").expect("Meg.rating=0").refuses("lift Meg mud", "no modifier");
}

#[test]
fn the_gm_sets_any_number_and_each_is_logged_as_a_ruling() {
    for (entry, fact) in [
        ("set Meg bonus 3", "Meg.bonus=3"),
        ("set Meg risk Poor", "Meg.risk=-2"),
        ("set Meg scratches 2", "Meg.boxes=2"),
        ("set Meg very hurt", "Meg.rating=-2"),
        ("set Meg hurt; set Meg unhurt", "Meg.boxes=0"),
        ("set Meg points 4", "Meg.points=4"),
        ("set Meg out", "Meg.out=true"),
        ("set Meg out; set Meg up", "Meg.out=false"),
        ("edit Meg: 3 followers; set Meg followers 1", "Meg.followers=1"),
        ("edit Meg: Superb", "Meg.rating=3"),
        ("set Orc risk Poor; rule risk=Good", "Meg.risk=1 Orc.risk=-2"),
    ] {
        brawl().play(entry).expect(fact).tells("Ruling:");
    }
}

#[test]
fn a_waived_exchange_has_no_result_and_is_not_rolled_again() {
    let mut table = brawl();
    table.refuses("waive", "no result to waive").play("set Orc bonus 1; +4 0 cash");
    assert_eq!(table.enter("waive"), Ok(vec![]));
    table.tells("Ruling:").expect("Orc.boxes=0 Orc.bonus=1").pairs("Bran=Rat Cy>Orc").refuses("waive", "is waived");
}

#[test]
fn a_ruling_that_takes_someone_away_drops_the_choice_that_waited_on_them() {
    brawl().play("+4 0; flee Orc").awaits("Bran and Rat");
}

#[test]
fn quick_rolls_are_logged_and_change_nothing() {
    let mut table = Table::duel("ride", "Cutlass Great, Swim Poor", "Fair");
    let before = table.play("+3 0").state().clone();
    table
        .play("test Meg Swim +3")
        .tells("Meg rolls +3 for Swim (from Poor): Good")
        .play("contest Meg Orc -1 +3")
        .tells("Meg loses by 2");
    assert_eq!(*table.state(), before);
    let mut table = Table::duel("chain", "Sword 10W, Swim 6", "10");
    table.play("test Meg 15").tells("success").play("contest Meg Swim vs Orc 7 1").tells("a major defeat");
}
