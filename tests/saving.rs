//! Tests that no step is lost when a save is cut short, or when two programs save at once. `RIPOSTE_TRIALS` sets how
//! many times each is tried.
#![cfg(test)]

mod common;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;

use common::{Desk, FILE};

fn trials(usual: usize) -> usize {
    std::env::var("RIPOSTE_TRIALS").map_or(usual, |trials| trials.parse().unwrap())
}

/// The sibling file that exists from the start of a save until its rename.
fn draft(desk: &Desk) -> Option<PathBuf> {
    let mut entries = fs::read_dir(desk.0.path()).unwrap().flatten();
    entries.find(|entry| entry.file_name().to_string_lossy().starts_with(".riposte-saving-")).map(|entry| entry.path())
}

/// Plays an entry of two steps, and kills the program once its draft has been seen `sightings` times.
fn play_and_kill(desk: &Desk, mut sightings: usize) {
    let mut command = desk.riposte();
    let mut child = command.args(["play", FILE]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"+4 -4 ride\n").unwrap();
    while sightings > 0 && child.try_wait().unwrap().is_none() {
        if draft(desk).is_some() {
            sightings -= 1;
        }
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
    let wanted = trials(200);
    let mut kills = 0;
    let mut tries = 0;
    while kills < wanted {
        tries += 1;
        assert!(tries <= 50 * wanted, "only {kills} kills fell within a save");
        fs::write(desk.path(FILE), &old).unwrap();
        // The wait doubles from one try to the next, so that the kills fall at different stages of the save.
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

#[test]
fn of_two_who_play_at_once_each_entry_is_in_the_file_or_in_the_copy_that_its_refusal_names() {
    let desk = Desk::with(&["Meg: Great", "vs", "Orc: Good"]);
    let start = fs::read(desk.path(FILE)).unwrap();
    let mut clashes = 0;
    for _ in 0..trials(50) {
        fs::write(desk.path(FILE), &start).unwrap();
        let mut players = ["note first", "note second"].map(|entry| {
            let mut command = desk.riposte();
            command.args(["play", FILE]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
            (entry, command.spawn().unwrap())
        });
        let pipes = players.each_mut().map(|(entry, child)| {
            child.stdin.as_ref().unwrap().write_all(entry.as_bytes()).unwrap();
            child.stdin.take()
        });
        // Closing both inputs together makes the two programs save at nearly the same time.
        drop(pipes);
        for (entry, output) in players.map(|(entry, child)| (entry, child.wait_with_output().unwrap())) {
            let complaint = String::from_utf8(output.stderr).unwrap();
            let kept_in =
                if output.status.success() { FILE } else { complaint.trim().split_once("is kept in ").unwrap().1 };
            assert!(
                fs::read_to_string(desk.path(kept_in)).unwrap().contains(&entry["note ".len()..]),
                "{entry}: {complaint}"
            );
            clashes += usize::from(!output.status.success());
        }
    }
    println!("{clashes} of {} races clashed", trials(50));
}
