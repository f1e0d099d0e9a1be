//! Preparing a cast, and taking it from one scene to the next.

use crate::encounter::{Encounter, Setup};
use crate::rules::fighter::{Id, Side};
use crate::rules::{Preset, Rules};
use crate::sheet::Wounds;
use crate::testing::Table;

fn names(setup: &Setup) -> Vec<&str> {
    setup.cast.iter().map(|entrant| entrant.sheet.name.as_str()).collect()
}

fn band() -> Setup {
    Setup::clone(Table::new("ride", &["Meg: Great", "vs", "3 Imp: Fair, as a group"]).encounter().setup())
}

#[test]
fn a_duplicate_is_numbered_on_and_joins_the_group() {
    let mut setup = band();
    setup.duplicate(Id(1));
    setup.duplicate(Id(0));
    assert_eq!(names(&setup), ["Meg", "Imp 1", "Imp 2", "Imp 3", "Imp 4", "Meg 2"]);
    Table::of(Encounter::new(setup).unwrap()).expect("Imp_1.followers=3").pairs("Meg=Imp_1 Meg_2>Imp_1");
}

#[test]
fn removing_a_leader_leaves_the_group_to_the_next() {
    let mut setup = band();
    setup.cast[0].target = Some(Id(1));
    setup.remove(&[Id(1)]);
    Table::of(Encounter::new(setup).unwrap()).pairs("Meg=Imp_2").expect("Imp_2.followers=1");
}

#[test]
fn prepared_targets_stand_in_place_of_the_pairing() {
    let mut setup = band();
    setup.regroup(&[Id(1), Id(2), Id(3)], &[1, 2]);
    setup.cast[0].target = Some(Id(2));
    Table::of(Encounter::new(setup.clone()).unwrap()).pairs("Meg=Imp_2 Imp_1>Meg");
    setup.move_to(&[Id(2), Id(3)], Side(0));
    Table::of(Encounter::new(setup).unwrap()).pairs("Meg=Imp_1 Imp_2>Imp_1");
}

#[test]
fn scratches_clear_after_a_scene_and_each_rest_mends_a_level() {
    let mut table = Table::duel("ride", "Fair, 2 followers, 2 points", "Fair");
    table.play("-4 0 cash; point Meg; set Meg scratches 2; set Meg very hurt; end; effect Meg a limp");
    let mut sheet = table.encounter().sheet_after(Id(0));
    assert_eq!((sheet.harm.0[0], sheet.followers.len(), sheet.points), (Wounds([0, 0, 1]), 2, 1));
    assert_eq!(sheet.followers_in(crate::sheet::Conflict::Fight).count(), 1);
    sheet.rest();
    assert_eq!(sheet.harm.0[0], Wounds([0, 1, 0]));
    sheet.rest();
    assert_eq!((sheet.harm.0[0], &sheet.effects[..]), (Wounds::NONE, &["a limp".to_owned()][..]));
}

#[test]
fn the_next_scene_lacks_only_the_ratings_that_its_rules_read() {
    let mut table = Table::new("ride", &["Meg: Sword Great, Run 5d", "vs", "3 Bandit: Fair"]);
    table.play("set Bandit 1 out; flee Bandits");
    let going: Vec<Id> = table.state().ids().filter(|&id| table.encounter().goes_on(id)).collect();
    let chase = table.encounter().next_scene(Rules::new(Preset::Chase), &going);
    assert_eq!(names(&chase), ["Meg", "Bandit 2", "Bandit 3"]);
    assert_eq!(chase.unrated(), [Id(1), Id(2)]);
    assert!(chase.ready().unwrap_err().0.contains("Bandit 2: the ability in use needs a pool"));
    let climb = table.encounter().next_scene(Rules::new(Preset::Stages), &[Id(0)]);
    Table::of(Encounter::new(climb).unwrap()).expect("Meg.rating=5").play("2");
}

#[test]
fn wounds_are_carried_into_other_rules() {
    let mut table = Table::duel("ride", "Great/10W", "Fair/12");
    let next = table
        .play("set Meg very hurt; set Orc scratch")
        .encounter()
        .next_scene(Rules::new(Preset::Chain), &[Id(0), Id(1)]);
    Table::of(Encounter::new(next).unwrap()).expect("Meg.wound=injured Meg.rating=15 Orc.wound=none");
}

#[test]
fn harm_stays_in_its_kind_of_conflict_unless_the_gm_says_so() {
    let mut debate = Table::duel("chain vocabulary=debate", "17", "17");
    debate.play("set Meg flustered").tells("from unruffled to Flustered");
    let cast = [debate.id("Meg"), debate.id("Orc")];
    let words = Rules::clone(&debate.state().rules);
    let begin = |setup| Table::of(Encounter::new(setup).unwrap());
    let mut setup = debate.encounter().next_scene(Rules::new(words.preset()), &cast);
    let mut fight = begin(setup.clone());
    fight.expect("Meg.wound=none").play("set Meg injured");
    begin(fight.encounter().next_scene(words, &cast)).expect("Meg.wound=hurt");
    setup.carry_harm(crate::sheet::Conflict::Debate);
    begin(setup).expect("Meg.wound=hurt");
}
