//! Fudge's own combat.

use crate::testing::Table;

#[test]
fn the_margin_and_the_factor_make_the_wound() {
    let cases = [
        ("odf 0", "ddf 1", "+1 0", [0, 0, 0]),
        ("odf 4", "ddf 0", "+1 0", [1, 0, 0]),
        ("odf 5", "ddf 0", "+1 0", [0, 1, 0]),
        ("odf 0", "ddf 2", "+2 0", [0, 0, 0]),
        ("odf 2", "ddf 2", "+2 0", [1, 0, 0]),
        ("odf 3", "ddf 2", "+2 0", [0, 1, 0]),
        ("odf 1, scale 3", "ddf 2, scale -1", "+2 0", [0, 0, 1]),
        ("weapon Fight edge 3", "wears Mail armour 2", "+2 0", [0, 1, 0]),
        ("odf 0", "wears Round shield armour 1", "+3 0", [1, 0, 0]),
    ];
    for (meg, orc, dice, wounds) in cases {
        Table::duel("fudge", &format!("Good, {meg}"), &format!("Good, {orc}")).play(dice).wounds("Orc", wounds);
    }
}

#[test]
fn past_very_hurt_is_incapacitated_or_near_death() {
    Table::duel("fudge", "Good, odf 5", "Good").play("+2 0").tells("Orc is Incapacitated").expect("winner=1");
    Table::duel("fudge", "Good, odf 7", "Good").play("+2 0").tells("Orc is Near Death").expect("winner=1");
}

#[test]
fn two_all_out_attacks_stand_off_in_a_tie_and_add_three_to_a_win() {
    let mut table = Table::duel("fudge", "Good", "Good");
    table.play("allout Meg; allout Orc; 0 0").wounds("Meg", [0; 3]).wounds("Orc", [0; 3]);
    table.play("allout Meg; allout Orc; +1 0").wounds("Orc", [0, 1, 0]);
    Table::duel("fudge stances=off", "Good", "Good").refuses("allout Meg", "");
}

#[test]
fn each_point_lowers_the_wound_a_level() {
    let mut table = Table::duel("fudge", "Good, 3 points", "Good, odf 3");
    table.play("0 +2").wounds("Meg", [0, 0, 1]).play("point Meg").wounds("Meg", [0, 1, 0]);
    table.play("point Meg; point Meg").wounds("Meg", [0; 3]).expect("Meg.points=0");
}

#[test]
fn followers_take_all_but_the_worst_blows() {
    let table = || Table::duel("fudge", "Good, 2 followers", "Good, odf 2");
    table().play("0 +2").expect("Meg.followers=2 Meg.rating=2 Meg.boxes=0").tells("benched");
    table().play("0 +3").expect("Meg.followers=1 Meg.boxes=0");
    table().play("-2 +4").expect("Meg.out=true");
}

#[test]
fn a_regenerator_mends_at_the_end_of_the_round() {
    let mut table = Table::duel("fudge", "Good, odf 1", "Good, regenerates Fair");
    table.play("+2 0").wounds("Orc", [0, 1, 0]).play("0").wounds("Orc", [0; 3]).expect("round=2");
}

#[test]
fn factors_are_traits_only_under_these_rules() {
    assert_eq!(Table::duel("fudge", "Good, shield 1", "Good").sheet("Meg").traits.factors.shield, 1);
    assert_eq!(Table::duel("scored", "Spear 17, Shield 15", "14").sheet("Meg").abilities[1].name, "Shield");
}

#[test]
fn renaming_the_wounds_changes_no_damage_even_when_the_file_is_opened_again() {
    use crate::store::format;
    for words in ["words=Nick,Weary,Exhausted,Dead,bests,blow,mending,regrowth", "vocabulary=journey"] {
        let mut table = Table::duel("fudge", "Good, odf 6", "Good");
        table.play(&format!("rule {words}"));
        let reopened = format::read(&format::write(table.encounter())).unwrap();
        Table::of(reopened).play("+2 0").expect("Orc.out=true");
    }
}

#[test]
fn a_new_vocabulary_in_mid_fight_leaves_each_wound_on_one_track() {
    let mut table = Table::duel("fudge", "Good", "Good");
    let harm =
        table.play("set Meg hurt; rule vocabulary=debate").encounter().sheet_after(crate::rules::fighter::Id(0)).harm;
    assert_eq!(harm.0.map(|wounds| wounds.total()), [1, 0, 0]);
}
