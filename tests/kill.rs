//! However a save is cut short, the file opens at a whole step.
#![cfg(test)]

mod common;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use common::{Desk, FILE};

const KILLS: usize = 200;

/// The sibling file that exists from the start of a save until its rename.
fn draft(desk: &Desk) -> Option<PathBuf> {
    let mut entries = fs::read_dir(desk.0.path()).unwrap().flatten();
    entries.find(|entry| entry.file_name().to_string_lossy().starts_with(".riposte-saving-")).map(|entry| entry.path())
}

/// Plays an entry of two steps, and kills the program once `looks` looks have found its draft.
fn play_and_kill(desk: &Desk, mut looks: usize) {
    let mut command = desk.riposte();
    let mut child = command.args(["play", FILE]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"+4 -4 ride\n").unwrap();
    while looks > 0 && child.try_wait().unwrap().is_none() {
        looks -= usize::from(draft(desk).is_some());
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_file_always_opens_at_a_whole_step() {
    let desk = Desk::with(&["Meg: Great", "vs", "Orc: Good"]);
    desk.play("+4 -4 ride\n".repeat(5)).success();
    // A long comment makes the file slow to compare and costs little to read, which draws the save out.
    let old = fs::read_to_string(desk.path(FILE)).unwrap() + "// " + &"x".repeat(1 << 20) + "\n";
    let (mut kills, mut tries) = (0, 0);
    while kills < KILLS {
        tries += 1;
        assert!(tries <= 50 * KILLS, "only {kills} kills fell within a save");
        fs::write(desk.path(FILE), &old).unwrap();
        play_and_kill(&desk, 1 << (tries % 12));
        let steps = desk.shown()["steps"].as_u64().unwrap();
        // Only a draft left behind proves that the kill fell within the save.
        match draft(&desk) {
            Some(draft) => {
                assert!(steps == 10 && fs::read_to_string(desk.path(FILE)).unwrap() == old);
                fs::remove_file(draft).unwrap();
                kills += 1;
            }
            None => assert_eq!(steps, 12),
        }
    }
    println!("{kills} of {tries} kills fell within a save");
    desk.play("+4 -4 ride\n").success();
    assert_eq!(desk.shown()["steps"], 12);
}
