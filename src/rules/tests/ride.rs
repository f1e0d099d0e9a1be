//! Let it ride, and ordeals.

use crate::sheet::rating::LADDER;
use crate::testing::Table;

fn duel(rules: &str) -> Table {
    Table::duel(rules, "Fair", "Fair")
}

/// Plays a hit of `level` by Meg, who cashes in a win with no riding bonus.
fn hit<'a>(table: &'a mut Table, level: &str) -> &'a mut Table {
    table.play(&format!("set Orc risk {level}; +4 0 cash"))
}

#[test]
fn riding_gains_by_the_table() {
    for (rules, gains) in [
        ("ride", [1, 2, 2, 3, 3, 4, 4, 4]),
        ("ordeal", [1, 2, 2, 3, 3, 4, 4, 4]),
        ("ride-classic", [0, 1, 1, 2, 2, 3, 3, 3]),
    ] {
        for (margin, gain) in (1..).zip(gains) {
            duel(rules).play(&format!("{} -4 ride", margin - 4)).expect(&format!("Meg.bonus={gain} Meg.rating={gain}"));
        }
    }
}

#[test]
fn the_higher_of_held_and_gained_is_kept() {
    duel("ride").play("+4 0 ride; -1 0 ride").expect("Meg.bonus=3").play("+3 0 ride").expect("Meg.bonus=4");
}

#[test]
fn classic_bonuses_add_up_to_twelve() {
    let mut table = duel("ride-classic");
    table.play("+4 0 ride; 0 0 ride").expect("Meg.bonus=3");
    table.play("+4 -4 ride; +4 -4 ride; +4 -4 ride").expect("Meg.bonus=12").play("+4 -4 ride").expect("Meg.bonus=12");
}

#[test]
fn a_win_by_one_rides_without_asking() {
    duel("ride").play("+1 0").expect("Meg.bonus=1 round=2").refuses("cash", "no choice is waiting");
    duel("ride").play("+1 0 cash").expect("Meg.bonus=1 Orc.boxes=0");
    duel("ride").play("+2 0").awaits("Meg has a choice").expect("round=1");
}

#[test]
fn a_tie_changes_nothing() {
    duel("ride").play("set Meg bonus 2; set Orc bonus 1; 0 +1").expect("Meg.bonus=2 Orc.bonus=1 round=2");
}

#[test]
fn the_loser_loses_their_bonus_whatever_the_margin() {
    duel("ride").play("set Meg bonus 3; -2 +2").expect("Meg.bonus=0 Orc.bonus=1");
}

#[test]
fn cashing_adds_the_bonus_held_before_and_spends_it() {
    duel("ride").play("set Meg bonus 1; +4 0 cash").wounds("Orc", [0, 1, 0]).expect("Meg.bonus=0");
}

#[test]
fn each_level_of_hit_ticks_its_wounds() {
    let scratches = [[1, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]];
    for (rules, wounds) in [("ride", &[[0, 1, 0], [0, 0, 1]][..]), ("ride-classic", &[[0, 1, 0], [0, 2, 0], [0, 0, 1]])]
    {
        for (level, &wounds) in LADDER.iter().zip(scratches.iter().chain(wounds)) {
            hit(&mut duel(rules), level).wounds("Orc", wounds).expect("Orc.out=false");
        }
    }
    hit(&mut duel("ride"), "Superb").expect("Orc.out=true over=true winner=1 round=1");
}

#[test]
fn a_terrible_hit_scratches_only_the_unscratched() {
    hit(hit(&mut duel("ride"), "Terrible"), "Terrible").wounds("Orc", [1, 0, 0]);
}

#[test]
fn a_hit_drops_what_does_not_fit_in_its_row() {
    hit(hit(&mut duel("ride"), "Mediocre"), "Fair").wounds("Orc", [3, 0, 0]);
    hit(hit(&mut duel("ride-classic"), "Good"), "Great").wounds("Orc", [0, 2, 0]);
}

#[test]
fn a_hit_on_a_full_row_ticks_one_box_in_the_next_with_room() {
    let mut table = duel("ride");
    hit(hit(&mut table, "Fair"), "Fair").wounds("Orc", [3, 1, 0]);
    hit(&mut table, "Poor").wounds("Orc", [3, 1, 1]).expect("Orc.out=false");
    hit(&mut table, "Poor").expect("Orc.out=true");
    hit(hit(&mut duel("ride"), "Great"), "Great").expect("Orc.out=true");
    hit(hit(&mut duel("ride-classic"), "Fair"), "Fair").wounds("Orc", [3, 1, 0]);
}

#[test]
fn classic_has_two_boxes_of_very_hurt() {
    let mut table = duel("ride-classic");
    hit(hit(&mut table, "Superb"), "Superb").wounds("Orc", [0, 0, 2]).expect("Orc.rating=-2 Orc.out=false");
    hit(&mut table, "Superb").expect("Orc.out=true");
}

#[test]
fn only_the_worse_penalty_counts() {
    let mut table = duel("ride");
    hit(&mut table, "Fair").expect("Orc.rating=0");
    hit(&mut table, "Good").expect("Orc.rating=-1");
    hit(&mut table, "Great").expect("Orc.rating=-2");
}

#[test]
fn a_raise_costs_one_roll_and_stays_on_both_risks() {
    let mut table = duel("ride risk=Poor");
    table.play("set Orc risk Great; raise Meg 2").expect("Meg.rating=-2 Orc.rating=0 Meg.risk=0 Orc.risk=3");
    table.play("+2 0").expect("Meg.rating=0 Meg.bonus=0 Meg.risk=0 Orc.risk=3 round=2");
}

#[test]
fn a_raise_needs_a_mutual_exchange_that_is_yet_to_be_rolled() {
    let mut table = Table::new("ride", &["Meg: Fair", "Bran: Fair", "vs", "Orc: Fair"]);
    table.refuses("raise Bran 1", "no mutual exchange").play("+3 0").refuses("raise Meg 1", "choice to make");
    table.play("ride").refuses("raise Meg 1", "no mutual exchange");
    duel("ride raise=off").refuses("raise Meg 1", "no raising");
    duel("pools").refuses("raise Meg 1", "no raising");
}

#[test]
fn an_option_resets_the_risk_after_a_wound() {
    duel("ride risk-resets=on").play("raise Meg 1; +4 0 cash").wounds("Orc", [0, 1, 0]).expect("Meg.risk=0 Orc.risk=0");
    duel("ride").play("raise Meg 1; +4 0 cash").expect("Meg.risk=1 Orc.risk=1");
}

#[test]
fn an_ordeal_ticks_one_box_at_good_or_better_with_no_penalty() {
    let mut table = duel("ordeal");
    hit(&mut table, "Fair").expect("Orc.boxes=0");
    hit(&mut table, "Good").expect("Orc.boxes=1");
    hit(&mut table, "Superb").expect("Orc.boxes=2 Orc.rating=0 Orc.out=false");
    hit(&mut table, "Good").expect("Orc.boxes=3 Orc.out=true winner=1");
}

#[test]
fn a_contestant_may_have_its_own_named_boxes() {
    let mut table = Table::duel("ordeal risk=Good", "Fair", "Fair, 2 boxes Height");
    table.play("+4 0 cash").tells("ticks 1 Height box").play("+4 0 cash").expect("Orc.out=true");
}

#[test]
fn ticking_the_last_box_of_an_ordeal_by_ruling_puts_its_owner_out() {
    duel("ordeal").play("set Orc boxes 2").expect("Orc.out=false").play("set Orc boxes 3").expect("Orc.out=true");
}
