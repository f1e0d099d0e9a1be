//! Tests that the command line sees and changes a campaign as the window does. `RIPOSTE_TRIALS` sets how many times the
//! program is killed during a save.
#![cfg(test)]

#[expect(dead_code, reason = "these tests name their own files")]
mod common;

use std::fs;
use std::io::Write;
use std::process::Stdio;

use assert_cmd::assert::Assert;
use common::Desk;
use serde_json::{Value, json};

const FERRY: &str = "camp/003-trouble-at-the-ferry.ron";
const TROLL: &str = "camp/004-the-trolls-mother.ron";

/// A campaign before its second night, on which Dag is away.
fn example() -> Desk {
    let desk = Desk::empty();
    fs::create_dir(desk.path("camp")).unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/salt-road")).unwrap().flatten() {
        fs::write(desk.path("camp").join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    desk
}

/// What `show --json` prints for a path.
fn shown(desk: &Desk, path: &str) -> Value {
    serde_json::from_slice(&desk.run(&["show", path, "--json"], "").success().get_output().stdout).unwrap()
}

/// What a successful run wrote to standard error.
fn warned(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stderr.clone()).unwrap()
}

/// The value of `key` in each object of a JSON list.
fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn a_fight_that_ends_reaches_the_party_and_the_next_encounter() {
    let desk = example();
    let entries =
        "set Meg very hurt\nset Meg followers 0\nedit Meg: weapon Pistol edge 2 with Cutlass\neffect Meg a limp\nend";
    assert_eq!(warned(desk.run(&["play", FERRY], entries)), "");
    let campaign = shown(&desk, "camp");
    let meg = json!({
        "name": "Meg", "state": "active", "points": 2, "experience": 2, "worst_wound": 3,
        "followers": [{ "name": "Hal", "down": true }],
        "abilities": ["Cutlass", "Run", "Nerve"], "weapons": ["Pistol"], "effects": ["a limp"], "consequences": [],
    });
    assert_eq!((&campaign["party"][0], &campaign["warnings"]), (&meg, &json!([])));
    assert_eq!(column(&campaign["party"], "state"), json!(["active", "active", "active", "away"]));
    assert_eq!(column(&campaign["encounters"], "status"), json!(["won", "escaped", "drawn", "prepared", "prepared"]));
    assert_eq!(column(&campaign["encounters"][3]["heroes"], "name"), json!(["Meg", "Bran", "Cyra"]));
    let next = &shown(&desk, TROLL)["cast"][0];
    assert_eq!((&next["rating"], &next["followers"]), (&json!(0), &json!(0)));
    let text = String::from_utf8(desk.run(&["show", "camp"], "").get_output().stdout.clone()).unwrap();
    assert!(text.contains("with Cutlass, 2 points, Very Hurt, Hal down, +2 experience, lasting: a limp"), "{text}");

    fs::copy(desk.path(TROLL), desk.path("alone.ron")).unwrap();
    assert!(warned(desk.run(&["show", "alone.ron"], "")).contains("last-known copy of the party"));
    assert_eq!(shown(&desk, "alone.ron")["cast"][0]["followers"], 1);
}

#[test]
fn starting_one_while_another_is_unfinished_warns_and_add_brings_in_a_late_hero() {
    let desk = example();
    desk.run(&["play", FERRY], "set Meg hurt").success();
    assert!(
        warned(desk.run(&["play", TROLL], "add Dag\nset Dag hurt\nend")).contains("Trouble at the Ferry is unfinished")
    );
    let party = &shown(&desk, "camp")["party"];
    assert_eq!(
        (&party[0]["worst_wound"], &party[3]["worst_wound"], &party[3]["state"]),
        (&json!(0), &json!(2), &json!("active"))
    );
}

#[test]
fn new_lists_an_encounter_tonight_with_the_party_or_with_the_heroes_that_it_names() {
    let desk = example();
    desk.run(&["new", "camp/all.ron", "vs", "Orc: Axe Good"], "").success();
    desk.run(&["new", "camp/duel.ron", "Bran", "vs", "Meg: Axe Good"], "").success();
    assert_eq!(column(&shown(&desk, "camp/all.ron")["cast"], "name"), json!(["Meg", "Bran", "Cyra", "Orc"]));
    desk.run(&["play", "camp/duel.ron"], "set Bran hurt\nset Meg out").success();
    let campaign = shown(&desk, "camp");
    assert_eq!(column(&campaign["party"], "worst_wound"), json!([0, 2, 0, 0]));
    assert_eq!(column(&campaign["encounters"], "night"), json!([1, 1, 2, 2, 2, 2, 2]));
}

#[test]
fn an_older_copy_is_warned_of_and_playing_it_changes_nothing() {
    let desk = example();
    desk.run(&["play", FERRY], "set Meg hurt").success();
    let older = fs::read(desk.path(FERRY)).unwrap();
    desk.run(&["play", FERRY], "end").success();
    fs::write(desk.path(FERRY), older).unwrap();
    assert!(shown(&desk, "camp")["warnings"][0].as_str().unwrap().contains("is older than the campaign knows it"));
    assert!(warned(desk.run(&["play", FERRY], "set Meg very hurt\nend")).contains("nothing in it reaches the party"));
    let campaign = shown(&desk, "camp");
    assert!(campaign["warnings"][0].as_str().unwrap().contains("conflicting copy"));
    assert_eq!(campaign["party"][0]["worst_wound"], 2);
}

/// The drafts in the campaign's folder. A draft is the temporary file of a save that is under way, or was cut short.
fn drafts(desk: &Desk) -> Vec<fs::DirEntry> {
    let files = fs::read_dir(desk.path("camp")).unwrap().flatten();
    files.filter(|file| file.file_name().to_string_lossy().starts_with(".riposte-saving-")).collect()
}

/// Each play corrects the fight so that Meg has another number of points. Wherever it is killed, she has what the
/// encounter's file says, which is either the old number or the new.
#[test]
fn a_kill_during_either_save_loses_nothing_and_counts_nothing_twice() {
    let desk = example();
    desk.run(&["play", FERRY], "set Meg points 3\nend").success();
    let wanted: usize = std::env::var("RIPOSTE_TRIALS").map_or(20, |trials| trials.parse().unwrap());
    // These are the indexes in `kills`, which counts the kills that fell within each of the two saves.
    const ENCOUNTERS_SAVE: usize = 0;
    const CAMPAIGNS_SAVE: usize = 1;
    let mut kills = [0; 2];
    let mut points = 3;
    let mut tries = 0;
    while kills[ENCOUNTERS_SAVE] + kills[CAMPAIGNS_SAVE] < wanted {
        tries += 1;
        assert!(tries <= 50 * wanted, "only {kills:?} kills fell within a save");
        let next = (points + 1) % 50;
        let mut child =
            desk.riposte().args(["play", FERRY]).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(format!("correct 1 set Meg points {next}").as_bytes()).unwrap();
        // The first draft to be seen is the encounter's, and the second the campaign's.
        let mut drafts_to_see = 1 + tries % 2;
        let mut was_saving = false;
        while drafts_to_see > 0 && child.try_wait().unwrap().is_none() {
            let is_saving = !drafts(&desk).is_empty();
            if is_saving && !was_saving {
                drafts_to_see -= 1;
            }
            was_saving = is_saving;
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let in_file = shown(&desk, FERRY)["cast"][0]["points"].as_u64().unwrap();
        let campaign = shown(&desk, "camp");
        assert!(in_file == points || in_file == next);
        assert_eq!((&campaign["party"][0]["points"], &campaign["warnings"]), (&json!(in_file), &json!([])));
        // A draft that is left behind proves that the kill fell within a save.
        let left_behind = drafts(&desk);
        for draft in &left_behind {
            fs::remove_file(draft.path()).unwrap();
        }
        if !left_behind.is_empty() {
            let which_save = if in_file == next { CAMPAIGNS_SAVE } else { ENCOUNTERS_SAVE };
            kills[which_save] += 1;
        }
        points = in_file;
    }
    println!(
        "of {tries} kills, {} fell within the encounter's save and {} within the campaign's",
        kills[ENCOUNTERS_SAVE], kills[CAMPAIGNS_SAVE]
    );
}

#[test]
fn the_odds_of_a_folder_are_those_of_its_night() {
    let desk = example();
    let odds: Value =
        serde_json::from_slice(&desk.run(&["odds", "camp", "--json"], "").success().get_output().stdout).unwrap();
    let figures = |key| {
        column(&odds["encounters"], key)
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item.as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(odds["encounters"][0]["title"], "Trouble at the Ferry");
    let product: f64 = figures("win").into_iter().product();
    assert!(figures("win").len() == 3 && (product - figures("through")[2]).abs() < 1e-9, "{odds}");
    desk.run(&["odds", "camp", "--night", "9"], "").failure();
}
