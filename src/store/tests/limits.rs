//! What is past a limit is refused at once, and what is within them can be saved and opened.

use std::sync::Arc;

use super::{fight, reopened};
use crate::encounter::{Input, Step};
use crate::limits;
use crate::store::disk::{self, Overwrite};
use crate::store::{self, Cause, format};
use crate::testing::Table;

#[test]
fn five_hundred_fighters_play_and_open_and_one_more_is_refused() {
    let mut table = Table::new("ride", &["250 Elf: Fair", "vs", "250 Imp: Fair"]);
    table.play("+3 0 cash; Elf 250: 0 0").refuses("add Imp", "at most 500 fighters");
    assert!(reopened(table.encounter()) == *table.encounter());
    let one = "(sheet: (name: \"Imp\", abilities: [()])),";
    let cause = format::read(&format!("(format: 1, cast: [{}])", one.repeat(501))).unwrap_err();
    assert!(cause.to_string().contains("at most 500 fighters"), "{cause}");
}

#[test]
fn a_hundred_thousand_steps_open_and_one_more_is_refused() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    let written = format::write(table.play("note x").encounter());
    let step = written.lines().find(|line| line.contains("Note")).unwrap();
    let full = format::read(&written.replace(step, &format!("{step}\n").repeat(limits::STEPS))).unwrap();
    let last = Step::clone(&full.steps()[0]);
    assert!(full.clone().restore(last).unwrap_err().0.contains("at most 100000 steps"));
    let mut table = Table::of(full);
    assert!(table.enter("0 0").unwrap_err().0.contains("at most 100000 steps"));
    table.play("undo; 0 0").expect("steps=100000 round=2");
}

#[test]
fn a_file_past_the_limit_is_neither_read_nor_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.ron");
    let too_large = |cause| matches!(cause, Cause::TooLarge { most_mib: crate::limits::FILE_MIB });
    assert!(too_large(disk::write(&path, &vec![0; limits::FILE_BYTES + 1], Overwrite::Never).unwrap_err().cause));
    assert!(!path.exists());
    std::fs::File::create(&path).unwrap().set_len(limits::FILE_BYTES as u64 + 1).unwrap();
    assert!(too_large(store::open(&path).unwrap_err().cause));
    assert!(too_large(disk::read_limited(std::io::repeat(b' '), crate::limits::FILE_MIB).unwrap_err()));
}

#[test]
fn deep_nesting_is_refused() {
    for open in ["(", "[", "{", "Some(", "/*"] {
        for field in ["cast: ", "cast: [", "cast: [], sides: ", "cast: [], steps: [(input: ", "unknown: "] {
            let text = format!("(format: 1, {field}{}", open.repeat(100_000));
            assert!(matches!(format::read(&text), Err(Cause::Damaged { line: 1, .. })), "{field}{open}");
        }
    }
}

#[test]
fn the_largest_numbers_add_up_without_overflow() {
    let giant = "Sword 20W99, Strong 20W99, edge 500, armour -500, 500 followers 20W99";
    let mut table = Table::duel("chain hordes=on augment-step=4", giant, "1, 1 follower 1, edge -500, armour 500");
    table.play(&["mod Meg 500 luck; mod Orc -500 curse"; 29].join(";")).play("augment Meg Strong");
    table.expect("Meg.rating=1017000 Orc.rating=1").play("20 1").expect("winner=1");
    let mut table = Table::duel("pools", "Superb+47, edge 500", "Terrible-47, armour -500");
    table
        .play(&["mod Meg 500 luck; mod Orc -500 curse"; 30].join(";"))
        .play("+4 -4 take; +4 -4 strike")
        .expect("winner=1");
}

#[test]
fn what_could_not_be_opened_is_never_taken() {
    let mut table = Table::of(fight());
    let mut sheet = table.sheet("Imp 1").clone();
    sheet.traits.edge.fudge = i16::MAX;
    assert!(table.journal.apply(Input::Edit(table.id("Imp 1"), Arc::new(sheet)).into()).is_err());
    assert!(table.journal.prepare("", |setup| setup.title = "two\nlines".into()).is_err());
    assert_eq!(*table.encounter(), fight());
}

#[test]
fn a_fight_long_enough_to_be_written_on_several_threads_keeps_its_newcomers() {
    let mut table = Table::duel("ride", "Fair", "Fair");
    let notes = ["note x"; 1_100].join(";");
    table.play(&format!("add Imp: Fair; {notes}; add Rat: Fair; flee Imp; {notes}; flee Rat"));
    assert!(reopened(table.encounter()) == *table.encounter());
}
