//! Undo, redo and corrections.

use std::sync::Arc;

use crate::encounter::correction::Correction;
use crate::encounter::{EditLabel, Input, Order, Prompt, Roll};
use crate::rules::exchange::Choice;
use crate::rules::fighter::Id;
use crate::store::format;
use crate::testing::Table;

const MEG: Id = Id(0);
const ORC: Id = Id(1);

fn duel() -> Table {
    Table::duel("ride", "Fair", "Fair")
}

fn dice_at(at: usize, faces: [i16; 2]) -> Correction {
    Correction {
        at,
        with: vec![Input::dice(Roll::Exchange { pair: [MEG, ORC], second_attacks: false }, faces.into())],
        ..Correction::default()
    }
}

#[test]
fn undo_restores_timers_benched_followers_and_the_removed_and_stops_at_the_start() {
    let mut table = Table::new("chain", &["Meg: 10, 1 follower", "vs", "Orc: 10", "Rat: 10"]);
    let mut history = Vec::new();
    for entry in ["mod Orc -2 mud 2 rounds", "6 5", "remove Rat", "5 5", "add 2 Orc", "edit Meg: edge 2", "end"] {
        history.push(table.encounter().clone());
        table.play(entry);
    }
    let last = table.expect("round=3 Meg.rating=13 Orc.rating=10").encounter().clone();
    for earlier in history.iter().rev() {
        assert_eq!(table.play("undo").encounter(), earlier);
    }
    table.refuses("undo", "nothing to undo").play(&["redo"; 7].join(";")).refuses("redo", "nothing to redo");
    assert_eq!(*table.encounter(), last);
}

#[test]
fn one_line_is_one_step_of_undo_even_in_a_file_just_opened() {
    let mut table = duel();
    table.play("+2 0 ride; +1 0 cash");
    let mut table = Table::of(format::read(&format::write(table.encounter())).unwrap());
    table
        .play("undo")
        .expect("steps=2 Meg.bonus=2")
        .play("undo")
        .expect("steps=0")
        .play("redo; redo")
        .expect("steps=4");
}

#[test]
fn a_new_entry_ends_redo() {
    duel().play("0 0; undo; +1 0").refuses("redo", "nothing to redo");
}

#[test]
fn undo_brings_a_revision_back() {
    let mut table = duel();
    let saved = table.play("0 0").journal.revision();
    assert_ne!(table.play("0 0").journal.revision(), saved);
    assert_eq!(table.play("undo").journal.revision(), saved);
}

#[test]
fn changes_to_the_set_up_are_undone_like_any_other() {
    let mut table = duel();
    let before = table.encounter().clone();
    table.journal.prepare("removing Orc", |setup| setup.remove(&[ORC])).unwrap();
    assert!(matches!(table.journal.undoable(), Some(EditLabel::Named("removing Orc"))));
    table.refuses("note hello", "side 2 (Foes) has nobody on it").play("undo");
    assert_eq!(*table.encounter(), before);
}

#[test]
fn once_play_has_begun_only_words_and_new_sides_can_be_prepared() {
    let mut table = duel();
    table.play("0 0");
    assert!(table.journal.prepare("", |setup| setup.remove(&[ORC])).unwrap_err().0.contains("play has begun"));
    table.journal.prepare("a side", |setup| setup.sides.push("Wolves".into())).unwrap();
    table.play("add Wolf: Good to Wolves").expect("Wolf.side=3");
    assert_eq!(format::read(&format::write(table.encounter())).unwrap(), *table.encounter());

    let mut table = Table::new("chase", &["Ana: 4d", "vs", "Bo: 4d"]);
    let refusal = table.play("0 0").journal.prepare("a side", |setup| setup.sides.push("Wolves".into())).unwrap_err();
    assert!(refusal.0.contains("2 sides"));
}

#[test]
fn a_correction_keeps_later_dice_and_is_one_step_of_undo() {
    let mut table = duel();
    let before = table.play("+2 0 ride; +2 0 cash; note later").wounds("Orc", [0, 0, 1]).encounter().clone();
    table.play("correct 1 +4 0").expect("winner=1 steps=5").tells("later").play("undo");
    assert_eq!(*table.encounter(), before);
    table.play("correct 2 cash").wounds("Orc", [3, 1, 0]).refuses("correct 6 0 0", "from 1 to 5");
    table.refuses("correct 1 +5 0", "not a roll").refuses("correct 1 undo", "cannot stand in");
}

#[test]
fn a_correction_with_its_own_choice_replaces_the_old_choice_and_keeps_a_point() {
    let mut table = Table::duel("ride", "Fair", "Fair, 1 point");
    table.play("+2 0 cash; point Orc");
    assert_eq!(table.enter("correct 1 +3 0 cash"), Ok(vec![]));
    table.expect("Orc.boxes=2 Orc.points=0 steps=2");
}

#[test]
fn a_correction_says_which_later_steps_no_longer_apply() {
    let mut table = duel();
    table.play("+2 0 ride; +2 0 cash; 0 +2; note end");
    let replay = table.encounter().replay(&dice_at(0, [4, 0])).unwrap();
    assert_eq!(replay.dropped.iter().map(|(step, _)| *step).collect::<Vec<_>>(), [4]);
    assert_eq!(replay.origins, [0, 1, 2, 3, 5].map(Some));
    let warnings = table.enter("correct 1 +4 0").unwrap();
    assert!(warnings[0].starts_with("step 5 no longer applies") && warnings[0].contains("is over"), "{warnings:?}");
}

#[test]
fn a_correction_stops_for_a_choice_that_was_never_made() {
    let mut table = duel();
    table.play("0 0; 0 0").refuses("correct 1 +3 0", "Meg has a choice to make");
    let mut correction = dice_at(0, [3, 0]);
    let stopped = table.encounter().replay(&correction).unwrap().stopped_at.unwrap();
    assert!(matches!(stopped.prompt(), Prompt::Choice(win) if win.winner == MEG));
    correction.answers.push(Input::Choose(MEG, Choice::Cash));
    table.journal.apply(Order::Correct(correction)).unwrap();
    table.expect("Orc.boxes=3 round=3");
}

#[test]
fn a_correction_stops_for_a_regeneration_roll_that_it_brings_about() {
    let mut table = Table::duel("chain", "10", "10, regenerates 20");
    table.play("5 5; 5 5").refuses("correct 1 5 19", "regeneration roll is waiting");
}

#[test]
fn striking_out_a_newcomer_drops_what_concerned_them() {
    let mut table = duel();
    table.play("add Rat: Fair; add Wolf: Good; set Rat hurt; set Orc hurt");
    let replay = table.encounter().replay(&Correction { at: 0, ..Correction::default() }).unwrap();
    assert_eq!(replay.dropped.len(), 1);
    table.journal.correct("striking out".into(), replay).unwrap();
    table.expect("Wolf.boxes=0 Orc.boxes=1 steps=2");
}

#[test]
fn a_point_reaches_back_past_other_exchanges() {
    let mut table = Table::new("chain", &["Meg: 10, 1 point", "Bran: 10", "vs", "Orc: 10", "Rat: 10"]);
    table.play("19 5; 5 19; point Meg").expect("Meg.wound=none Meg.rating=7 Rat.wound=hurt round=2");
    table.play("undo").expect("Meg.wound=hurt Meg.points=1");
}

#[test]
fn any_earlier_state_can_be_had_and_steps_before_a_correction_are_shared() {
    let mut table = duel();
    let states: Vec<_> = (0..150).map(|_| table.play("0 0").state().clone()).collect();
    for (steps, state) in (1..).zip(&states) {
        assert_eq!(table.encounter().state_after(steps), *state);
    }
    assert_eq!(*table.encounter().cut(64).state(), states[63]);
    let seen: Vec<Arc<_>> = table.encounter().steps().to_vec();
    assert_eq!(table.play("correct 70 +1 +1").encounter().shared_steps(&seen), 69);
}

#[test]
fn a_note_or_a_new_name_leaves_a_result_that_other_rules_gave() {
    use crate::encounter::{Change, Outcome, Progress, Step};
    for (rules, entries) in [("coins", "set Orc coins 1; H T"), ("ride", "set Orc out")] {
        let played = Table::new(rules, &["Meg: Wit Good", "vs", "Orc: Wit Good"]).play(entries).encounter().clone();
        let last = played.steps().last().unwrap();
        let mut stored = played.cut(played.steps().len() - 1);
        assert!(played.state().winner().is_some());
        let progress = Progress { outcome: Some(Outcome::Draw), ..last.after.progress.clone() };
        stored.restore(Step { after: Change { progress, ..last.after.clone() }, ..Step::clone(last) }).unwrap();
        let mut table = Table::of(stored);
        table.play("note It was close; rename Meg Megan; effect Orc a scar");
        assert_eq!(table.state().progress.outcome, Some(Outcome::Draw));
    }
}
