//! What the Fudge fights share: hits, traits, setbacks and fudge points.

use crate::testing::Table;

const PRESETS: [&str; 5] = ["ride", "ride-classic", "ordeal", "pools", "pools-half"];

/// The entry in which Meg wins by the least margin that can hit (1 with pools, otherwise 2), and spends the win on a
/// hit at the bare risk.
fn blow(rules: &str) -> &'static str {
    if rules.starts_with("pools") { "Good Fair strike" } else { "Great Fair cash" }
}

#[test]
fn a_margin_of_six_is_expert() {
    Table::duel("ride", "Fair", "Fair").play("+3 -3").tells("by 6");
    Table::duel("ride", "Fair", "Fair").play("+3 -2").tells("by 5");
}

#[test]
fn the_risk_starts_at_fair_unless_it_is_set() {
    for rules in PRESETS {
        Table::duel(rules, "Fair", "Fair").expect("Meg.risk=0 Orc.risk=0");
        Table::duel(&format!("{rules} risk=Poor"), "Fair", "Fair").expect("Meg.risk=-2 Orc.risk=-2");
    }
}

#[test]
fn a_hit_lands_at_the_targets_risk_with_edge_less_armour() {
    for rules in PRESETS {
        let mut table = Table::duel(rules, "Fair, edge 4, armour 9", "Fair, armour 1, edge 9");
        table.expect("Meg.rating=0 Orc.rating=0").play("set Orc risk Poor").play(blow(rules)).tells("a Good hit");
    }
}

#[test]
fn a_hit_is_capped_at_superb_and_does_nothing_below_terrible() {
    Table::duel("ride-classic", "Fair, edge 9", "Fair")
        .play("+2 0 cash")
        .tells("a Superb hit")
        .wounds("Orc", [0, 0, 1]);
    Table::duel("ride", "Fair", "Fair, armour 3").play("+2 0 cash").expect("Orc.boxes=1");
    Table::duel("ride", "Fair", "Fair, armour 4, 1 follower").play("+3 0 cash").expect("Orc.boxes=0 Orc.rating=1");
}

#[test]
fn every_two_followers_give_one_to_at_most_three() {
    for rules in PRESETS {
        for (count, bonus) in [(0, 0), (1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (9, 3)] {
            Table::duel(rules, &format!("Fair, {count} followers"), "Fair").expect(&format!("Meg.rating={bonus}"));
        }
    }
}

#[test]
fn followers_take_hits_by_their_level() {
    for rules in PRESETS {
        let hit = |risk| {
            let mut table = Table::duel(&format!("{rules} risk={risk}"), "Fair", "Fair, 1 follower");
            table.play(blow(rules));
            table
        };
        hit("Terrible").expect("Orc.followers=1 Orc.rating=0 Orc.boxes=0");
        hit("Poor").expect("Orc.followers=1 Orc.rating=0 Orc.boxes=0");
        hit("Mediocre").expect("Orc.followers=0 Orc.boxes=0");
        hit("Great").expect("Orc.followers=0 Orc.boxes=0");
        assert!(!hit("Superb").expect("Orc.followers=1").last_line().contains("follower"));
    }
    Table::duel("ride risk=Superb", "Fair", "Fair, 1 follower").play("+3 0 cash").expect("Orc.out=true");
}

#[test]
fn regeneration_meets_the_worst_wound_and_clears_one_box_of_it() {
    for (rules, wound, least, left) in [
        ("ride", "set Orc scratches 2", -1, [1, 0, 0]),
        ("ride", "set Orc scratches 2; set Orc hurt", 0, [2, 0, 0]),
        ("ride", "set Orc hurt; set Orc very hurt", 1, [0, 1, 0]),
        ("pools", "set Orc boxes 3", -1, [2, 0, 0]),
        ("pools", "set Orc boxes 4", 0, [3, 0, 0]),
        ("pools", "set Orc boxes 5", 1, [3, 1, 0]),
        ("ordeal", "set Orc boxes 2", 0, [1, 0, 0]),
    ] {
        let mut table = Table::duel(rules, "Fair", "Fair, regenerates Fair");
        table.play(wound).play("mod Orc -1 mud; Poor Poor").awaits("Orc's regeneration");
        table.play(&(least - 1).to_string()).tells("fails").play("undo").play(&least.to_string()).wounds("Orc", left);
    }
}

#[test]
fn the_unwounded_make_no_regeneration_roll() {
    Table::duel("ride", "Fair", "Fair, regenerates Fair").play("0 0").expect("round=2");
}

#[test]
fn a_fallen_regenerator_gets_up_at_great_with_its_boxes_as_they_were() {
    for (rules, wound, left) in [("ride", "hurt", [0, 1, 0]), ("ordeal", "boxes 2", [2, 0, 0])] {
        let cast = ["Meg: Fair", "vs", "Troll: Fair, regenerates Fair", "Orc: Fair"];
        let mut table = Table::new(&format!("{rules} risk=Superb"), &cast);
        table.play(&format!("set Troll {wound}; +4 0 cash; 0 0; +1")).expect("Troll.out=true round=2");
        table.play("0 0; +2").expect("Troll.out=false round=3").wounds("Troll", left);
    }
}

#[test]
fn the_relentless_have_no_wound_penalties() {
    Table::duel("ride", "Fair", "Fair, relentless").play("set Orc very hurt").expect("Orc.rating=0");
    Table::duel("pools", "Fair", "Fair, relentless").play("set Orc boxes 5").expect("Orc.rating=0");
}

#[test]
fn immunity_gives_way_to_an_expert_margin_or_the_right_weapon() {
    for (rules, spend) in [("ride", "cash"), ("pools", "strike")] {
        Table::duel(rules, "Fair", "Fair, immune")
            .play(&format!("+3 -2 {spend}"))
            .expect("Orc.boxes=0")
            .tells("immune");
        Table::duel(rules, "Fair, edge -3", "Fair, immune").play(&format!("+3 -3 {spend}")).tells("Scratch");
        Table::duel(rules, "Fair, right weapon", "Fair, immune").play(blow(rules)).expect("Orc.boxes=3");
    }
}

#[test]
fn partial_immunity_must_beat_the_attackers_bare_ability() {
    for rules in ["ride", "pools"] {
        let mut table = Table::duel(rules, "Good", "Fair, partly immune Great");
        table.play("mod Meg +2 height").play(blow(rules)).awaits("Orc's roll to resist");
        table.play("0 0").expect("Orc.boxes=0").play("undo; -1 0").expect("Orc.boxes=3");
    }
}

#[test]
fn a_hit_meets_armour_then_followers_then_immunity() {
    let mut table = Table::duel("ride", "Fair", "Fair, armour 2, immune, 1 follower");
    table.play("+3 0 cash").tells("is benched").play("+3 0 cash").tells("immune");
}

#[test]
fn a_setback_takes_the_place_of_the_wound() {
    let mut table = Table::duel("ride risk=Good", "Fair", "Fair");
    table.refuses("setback Orc disarmed", "has not been in an exchange").play("+2 0 cash");
    table.refuses("setback Meg disarmed", "took none");
    table.play("setback Orc disarmed").expect("Orc.boxes=0 Orc.rating=0").tells("disarmed");
    table.play("undo; setback Orc lost an arm -2").expect("Orc.boxes=0 Orc.rating=-2");
    table.play("lift Orc lost").expect("Orc.rating=0");
}

#[test]
fn a_fudge_point_lowers_the_hit_one_level_even_after_the_end() {
    let mut table = Table::duel("ride risk=Superb", "Fair, 1 point", "Fair, 2 points");
    table.play("+2 0 cash").expect("over=true").refuses("point Meg", "was not hit");
    table.play("point Orc").expect("over=false round=2 Orc.points=1").wounds("Orc", [0, 0, 1]);
    table.play("point Orc").wounds("Orc", [0, 1, 0]).refuses("point Orc", "no points left");
}

#[test]
fn a_vocabulary_changes_words_and_no_number() {
    for (vocabulary, words) in [("fight", "is Very Hurt"), ("debate", "is Discredited"), ("journey", "is Exhausted")] {
        let mut table = Table::duel(&format!("ride risk=Great vocabulary={vocabulary}"), "Fair", "Fair");
        table.play("+2 0 cash").tells(words).expect("Orc.rating=-2");
    }
    let mut table = Table::duel("chain vocabulary=debate", "10", "10");
    table.play("1 15").tells("Orc is Discredited").play("heal Orc").tells("restoring credit");
    Table::duel("ride words=Nick,Holed,Sinking,Sunk,outsails,volley,repair,pumps risk=Good", "Fair", "Fair")
        .play("+2 0 cash")
        .tells("a Good volley. Orc is Holed");
}
