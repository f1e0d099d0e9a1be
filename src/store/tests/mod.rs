//! Tests of reading, saving and recovering files.

mod damage;
mod fixtures;
mod format_2;
mod format_3;
mod limits;
mod reading;
mod recovery;
mod saving;
mod variants;
mod wording;

use super::format;
use crate::encounter::Encounter;
use crate::testing::Table;

/// A short fight that waits for a choice.
fn fight() -> Encounter {
    let mut table = Table::new("ride", &["Þórdís: Axe Great, 1 follower", "vs", "2 Imp: Fair"]);
    table.play("0 0 ride; 0 0; add Imp; mod Imp 1 -1 mud 2 rounds; +3 0").encounter().clone()
}

/// A copy of an encounter with more entries played.
fn longer(encounter: &Encounter, entries: &str) -> Encounter {
    Table::of(encounter.clone()).play(entries).encounter().clone()
}

/// An encounter after it has been written to text and read back.
fn reopened(encounter: &Encounter) -> Encounter {
    format::read(&format::write(encounter)).unwrap()
}
