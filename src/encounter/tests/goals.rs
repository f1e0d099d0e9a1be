//! Goals, roles, and doing something other than attacking.

use crate::encounter::{Encounter, Input, Prompt, Setup};
use crate::notation::{cast, goals};
use crate::report::story::Story;
use crate::report::tally::Tally;
use crate::rules::{Preset, Rules};
use crate::store::format;
use crate::testing::Table;

/// A `chain` fight with these goals. In it, `1 20` is a complete victory for the first, and `7 7` a tie.
fn with_goals(wanted: &[&str], cast: &[&str]) -> Table {
    let mut setup = Setup::clone(Table::new("chain", cast).encounter().setup());
    for goal in wanted {
        goals::add_goal(&mut setup, goal).unwrap();
    }
    Table::of(Encounter::new(setup).unwrap())
}

/// Why a cast cannot be played.
fn objection(cast: &[&str]) -> String {
    let setup = cast::read_sides(cast, Rules::new(Preset::Chain));
    let checked = setup.and_then(|setup| Encounter::new(setup)?.setup().ready());
    checked.unwrap_err().0
}

#[test]
fn nonsense_is_refused_with_its_cause() {
    let guarded_guard = ["Al: 15, guards Bo", "Bo: 15, guards Cy", "Cy: 15", "vs", "Orc: 15"];
    assert!(objection(&guarded_guard).contains("a guard cannot be guarded"));
    assert!(objection(&["Al: 15, helpless", "vs", "Orc: 15"]).contains("helpless"));
    assert!(objection(&["Al: 15, guards Orc", "vs", "Orc: 15"]).contains("only an ally"));
    with_goals(&["1 hold 3"], &["Al: 15, guards Bo", "Bo: 15", "Cy: 15", "vs", "Orc: 15"])
        .refuses("goal Foes hold 2", "only one side")
        .refuses("guard Bo Cy", "a guard cannot be guarded")
        .refuses("edit Al: helpless", "both helpless and a guard")
        .refuses("edit Orc: helpless", "only the helpless")
        .refuses("target Orc Bo", "guarded by Al")
        .refuses("goal Foes break at 0", "breaks");
}

#[test]
fn a_vital_group_is_lost_with_its_last_member_however_it_was_split() {
    with_goals(&[], &["Al: 15", "vs", "2 Elder: 15, as a group, vital", "Orc: 15"])
        .play("split Elders; set Elder 1 out")
        .expect("over=false")
        .play("set Elder 2 out")
        .expect("winner=1 decided_by=vital_lost Orc.out=true")
        .tells("The Elders fall, and the rest run");
}

#[test]
fn a_vital_fighter_who_could_regenerate_is_lost_all_the_same() {
    with_goals(&[], &["Al: 15", "vs", "Chief: 15, vital, regenerates 20", "Orc: 15"])
        .play("1 20")
        .expect("winner=1 decided_by=vital_lost");
}

#[test]
fn one_who_changes_sides_is_no_longer_vital_or_guarded() {
    let mut table = with_goals(&[], &["Al: 15, guards Envoy", "Envoy: 12, vital", "vs", "Orc: 15", "Imp: 12"]);
    table.play("move Envoy to Foes; target Al Envoy; set Envoy out").expect("over=false Al.out=false Orc.out=false");
}

#[test]
fn a_side_that_breaks_leaves_the_other_two_fighting() {
    with_goals(&["2 break at 1"], &["Al: 15", "vs", "2 Orc: 15", "vs", "Wolf: 15"])
        .play("set Orc 1 out")
        .expect("over=false Orc_2.out=true decided_by=null")
        .play("set Wolf out")
        .expect("winner=1 decided_by=null");
}

#[test]
fn a_goal_is_judged_again_after_undo_a_correction_and_reopening() {
    let mut table = with_goals(&["1 hold 2"], &["Al: 15", "vs", "Orc: 15"]);
    table.play("7 7; 7 7").expect("winner=1 round=2 decided_by=held");
    assert!(format::read(&format::write(table.encounter())).unwrap() == *table.encounter());
    let story = Story::of(table.encounter(), &Tally::of(table.encounter()), None);
    assert!(story.outline.starts_with("Heroes have held for 2 rounds."), "{}", story.outline);
    table.play("undo").expect("over=false round=2").play("redo; correct 2 20 1").expect("winner=2 decided_by=null");
    table.play("undo; play on").expect("over=false round=3 goals=[]");
}

#[test]
fn a_lull_in_a_hold_waits_only_for_a_healer_who_has_a_patient() {
    let cast = ["Al: Axe 15, Herbs 17 heals", "vs", "Imp: 12", "Orc: 15, arrives round 4"];
    with_goals(&["1 hold 4"], &cast).play("1 20").expect("round=4").pairs("Al=Orc");
    let mut table = with_goals(&["1 hold 4"], &cast);
    table.play("set Al hurt; 1 20").expect("round=2").awaits("Al has nobody to attack").play("pass Al");
    table.expect("round=3").play("heal Al Al; 2 19").expect("round=4 Al.wound=none");
}

#[test]
fn one_who_passes_or_rolls_as_their_action_is_attacked_one_way() {
    let cast = ["Al: Axe 15, Taunt 17", "vs", "Orc: 15"];
    with_goals(&[], &cast).play("pass Al cuts the rope").tells("cuts the rope").pairs("Orc>Al");
    let mut table = with_goals(&[], &cast);
    table.play("test Al Taunt 3 as action").expect("steps=1").pairs("Orc>Al").refuses("pass Al", "already acted");
}

#[test]
fn a_hero_whose_target_fell_can_still_act_though_the_round_has_ended() {
    let mut table = with_goals(&[], &["Al: 15", "Bo: 15", "vs", "Orc: 15", "Imp: 12"]);
    table.play("target Bo Orc; Imp: 7 7; 1 20").expect("round=2");
    let unspent = table.encounter().unspent_action().unwrap();
    assert!(unspent.is_late() && unspent.state.prompt() == Prompt::Idle(table.id("Bo")));
    let turn = Input::Target { who: table.id("Bo"), foe: table.id("Imp") };
    table.journal.apply(unspent.order(turn)).unwrap();
    table.expect("round=1").pairs("Bo>Imp");
}

#[test]
fn a_shooter_who_loses_loses_nothing_under_any_system() {
    for (rules, dice, fact) in
        [("wagered", "20 15", "Cy.bonus=15"), ("scored", "20 15", "Cy.boxes=0"), ("fudge", "-4 4", "Cy.boxes=0")]
    {
        Table::new(rules, &["Cy: Bow Good/15, at range", "vs", "Orc: Axe Good/15"]).play(dice).expect(fact);
    }
}

#[test]
fn an_ability_marked_as_an_augment_lends_its_bonus_from_the_start() {
    let mut table = with_goals(&[], &["Al: Axe 15, Strong 5W augments", "vs", "Orc: 15"]);
    table
        .expect("steps=0 Al.rating=17")
        .play("7 7")
        .expect("Al.rating=17")
        .play("lift Al Strong")
        .expect("Al.rating=15");
}
