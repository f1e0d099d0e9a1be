//! `riposte new`, `play` and `show`, as a script uses them.
#![cfg(test)]

mod common;

use std::fs;

use assert_cmd::assert::Assert;
use common::{Desk, FILE};
use serde_json::{Value, json};

fn duel() -> Desk {
    Desk::with(&["Meg: Great", "vs", "Orc: Good"])
}

fn printed(run: Assert) -> String {
    String::from_utf8_lossy(&run.success().get_output().stdout).into()
}

#[track_caller]
fn refused(run: Assert, cause: &str) -> String {
    let complaint = String::from_utf8_lossy(&run.failure().get_output().stderr).into_owned();
    assert!(complaint.contains(cause) && !complaint.contains("panicked"), "{complaint}");
    complaint
}

/// Looks up a path such as `round` or `Meg.bonus` in the output of `show --json`.
fn fact<'a>(shown: &'a Value, path: &str) -> Option<&'a Value> {
    let Some((name, key)) = path.split_once('.') else { return shown.get(path) };
    shown["cast"].as_array()?.iter().find(|member| member["name"] == name)?.get(key)
}

/// Each file in `tests/fights` is a script of entries. Its `#rules`, `#goal` and `#cast` lines prepare the encounter,
/// and each `#then` line holds what `show --json` must give at that point.
#[test]
fn known_fights_come_out_as_they_should() {
    let fights: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fights")).unwrap().collect();
    assert!(fights.len() >= 21);
    for fight in fights {
        let path = fight.unwrap().path();
        let script = fs::read_to_string(&path).unwrap();
        let given = |word| script.lines().filter_map(move |line| line.strip_prefix(word));
        let rules = given("#rules ").flat_map(str::split_whitespace);
        let rules = rules.flat_map(|word| [if word.contains('=') { "--set" } else { "--rules" }, word]);
        let goals = given("#goal ").flat_map(|goal| ["--goal", goal]);
        let desk = Desk::with(&rules.chain(goals).chain(given("#cast ")).collect::<Vec<_>>());
        let mut entries = String::new();
        for (line, number) in script.lines().zip(1..) {
            let Some(facts) = line.strip_prefix("#then ") else {
                entries.extend([line, "\n"]);
                continue;
            };
            desk.play(std::mem::take(&mut entries)).success();
            let shown = desk.shown();
            for (key, wanted) in facts.split_whitespace().map(|fact| fact.split_once('=').unwrap()) {
                let found = fact(&shown, key).map(|value| value.to_string().replace('"', ""));
                assert_eq!(found.as_deref(), Some(wanted), "{key} at {}:{number}", path.display());
            }
        }
        assert_eq!(entries, "", "{} ends unchecked", path.display());
    }
}

#[test]
fn new_overwrites_only_with_force() {
    let desk = duel();
    refused(desk.run(&["new", FILE, "Al: Fair", "vs", "Bo: Fair"], ""), "--force");
    assert_eq!(desk.shown()["cast"][0]["name"], "Meg");
    desk.run(&["new", FILE, "--force", "--title", "The ford", "Al: Fair", "vs", "Bo: Fair"], "").success();
    assert_eq!((&desk.shown()["cast"][0]["name"], &desk.shown()["title"]), (&json!("Al"), &json!("The ford")));
}

#[test]
fn the_help_for_new_lists_every_preset_that_it_takes() {
    let desk = Desk::empty();
    let complaint = refused(desk.run(&["new", FILE, "--rules", "none"], ""), "is not ride");
    let presets = complaint.lines().next().and_then(|line| line.split_once("is not ")).unwrap().1;
    assert!(presets.contains("wagered") && printed(desk.run(&["new", "--help"], "")).contains(presets));
}

#[test]
fn new_writes_nothing_when_it_refuses() {
    let desk = Desk::empty();
    for (arguments, cause) in [
        (&["--rules", "rid", "A: Fair", "vs", "B: Fair"][..], "is not ride, ride-classic"),
        (&["--set", "risk", "A: Fair", "vs", "B: Fair"], "OPTION=VALUE"),
        (&["--set", "risk=Dire", "A: Fair", "vs", "B: Fair"], "not a level"),
        (&["A: Fair", "vs"], "nobody on it"),
        (&["A: Fare", "vs", "B: Fair"], "Fudge rating"),
    ] {
        refused(desk.run(&[&["new", FILE], arguments].concat(), ""), cause);
        assert!(!desk.path(FILE).exists());
    }
}

#[test]
fn play_keeps_what_came_before_a_refusal_and_names_its_line() {
    let desk = duel();
    refused(desk.play("# round one\n\n+1 0 ride\n+5 0\n0 0\n"), "line 4, “+5 0”: Fudge dice total");
    assert_eq!((&desk.shown()["round"], &desk.shown()["cast"][0]["bonus"]), (&json!(2), &json!(2)));
}

#[test]
fn play_tells_what_happens_and_goes_on_from_between_the_dice_and_the_choice() {
    let desk = duel();
    assert_eq!(printed(desk.play("+2 0")), "Meg (Superb+1) beats Orc (Good) by 3.\n");
    assert_eq!(printed(desk.play("cash")), "Meg cashes in: a Fair hit. Orc takes 3 Scratches.\n");
    assert!(printed(desk.play("waive")).contains("the result is waived"));
    desk.play("undo").success();
    assert_eq!(desk.shown()["steps"], 0);
}

#[test]
fn play_adds_from_the_roster() {
    assert_eq!(printed(duel().play("add 2 wolves")), "Wolf 1 and Wolf 2 join Foes.\n");
}

#[test]
fn a_damaged_roster_is_named_when_add_fails() {
    let desk = duel();
    fs::create_dir(desk.path("home")).unwrap();
    fs::write(desk.path("home/roster.ron"), "(format: 1,\nentries: [(id: 1000").unwrap();
    refused(desk.play("add Bran"), "roster.ron: line 2: the file may be cut off");
}

#[test]
fn a_script_may_be_saved_by_any_editor() {
    let script = "\u{feff}# Þórdís\r\n+1 −1 ride\r\n  \r\n0 0 cash";
    for bytes in [script.into(), script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        let desk = duel();
        desk.play(bytes).success();
        assert_eq!(desk.shown()["cast"][1]["rating"], -1);
    }
}

#[test]
fn a_seed_gives_the_same_dice() {
    let rolled = |seed| {
        let desk = Desk::with(&["--rules", "chain", "Meg: 10, immune", "vs", "Orc: 10, immune"]);
        printed(desk.run(&["play", FILE, "--seed", seed], "roll\n7 ?\n"))
    };
    assert_eq!(rolled("1"), rolled("1"));
    assert_ne!(rolled("1"), rolled("2"));
}

#[test]
fn show_gives_each_system_its_keys() {
    let first = |preset, cast: &[&str]| Desk::with(&[&["--rules", preset], cast].concat()).shown()["cast"][0].clone();
    let with = |mut keys: Value| {
        let all = json!({"name": "Meg", "side": 1, "out": false, "points": 0});
        keys.as_object_mut().unwrap().extend(all.as_object().unwrap().clone());
        keys
    };
    let cast = ["Meg: Great/10W/4d, 1 follower", "vs", "Orc: Fair/9/3d"];
    assert_eq!(first("ride", &cast), with(json!({"rating": 3, "bonus": 0, "risk": 0, "boxes": 0, "followers": 1})));
    assert_eq!(first("chain", &cast), with(json!({"rating": 33, "wound": "none", "followers": 1})));
    assert_eq!(first("stages", &cast[..1]), with(json!({"rating": 5, "boons": 0, "banes": 0})));
    assert_eq!(first("chase", &cast), with(json!({"rating": 5, "boons": 0, "banes": 0, "gap": 3})));
    assert_eq!(first("coins", &cast), with(json!({"coins": 2})));
}

#[test]
fn show_prints_the_table_and_the_log() {
    let desk = duel();
    desk.play("+2 0 ride").success();
    let shown = printed(desk.run(&["show", FILE, "--log"], ""));
    for part in
        ["Round 1\n    1  Meg (Superb+1) beats", "fight (ride), in round 2", "Meg: Superb+1 (Fight Great, riding +2)"]
    {
        assert!(shown.contains(part), "{shown}");
    }
}

#[test]
fn a_file_that_does_not_open_is_named_and_left_alone() {
    let desk = duel();
    let damaged = fs::read_to_string(desk.path(FILE)).unwrap().replace("title", "titel");
    fs::write(desk.path(FILE), &damaged).unwrap();
    let line = 1 + damaged.lines().position(|line| line.contains("titel")).unwrap();
    refused(desk.play("0 0"), &format!("fight.ron: line {line}:"));
    assert_eq!(fs::read_to_string(desk.path(FILE)).unwrap(), damaged);
    refused(desk.run(&["show", "missing.ron"], ""), "missing.ron: cannot be read");
    refused(desk.run(&["play", "."], ""), "not a file");
    refused(desk.run(&["odds", "."], ""), "is not a campaign yet");
    refused(desk.run(&["show", "."], ""), "is not a campaign yet");
}

#[test]
fn work_that_cannot_be_saved_is_kept_in_a_recovery_copy() {
    let desk = duel();
    let mut permissions = fs::metadata(desk.path(FILE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(FILE), permissions).unwrap();
    let complaint = refused(desk.play("+1 0 ride"), "read-only");
    let copy = complaint.trim().split_once("is kept in ").unwrap().1;
    assert!(printed(desk.run(&["show", copy], "")).contains("in round 2"));
    assert_eq!(desk.shown()["steps"], 0);
}

/// A limit on the size of files fails a write half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_file_whole() {
    let desk = duel();
    let mut shell = assert_cmd::Command::from_std(desk.command("sh"));
    shell.args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$0\" play \"$1\"", env!("CARGO_BIN_EXE_riposte"), FILE]);
    refused(shell.write_stdin("0 +1\n".repeat(200)).assert(), "cannot be saved, and is as it was");
    assert_eq!(desk.shown()["steps"], 0);
    assert!(
        fs::read_dir(desk.0.path()).unwrap().flatten().all(|entry| entry.file_name() == FILE || entry.path().is_dir())
    );
}
