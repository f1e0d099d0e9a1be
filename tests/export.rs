//! `riposte export`, as a script uses it.
#![cfg(test)]

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

fn run(folder: &TempDir, arguments: &[&str], input: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
    command.current_dir(folder).env("RIPOSTE_HOME", folder.path().join("data")).args(arguments);
    command.write_stdin(input).assert()
}

fn with_duel(file: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, &["new", file, "--rules", "chain", "Asta: Sword 17", "vs", "Orm: Axe 17"], "").success();
    run(&folder, &["play", file], "2 18\n1 20\n").success();
    folder
}

fn complaint(run: Assert) -> String {
    String::from_utf8_lossy(&run.failure().get_output().stderr).into()
}

#[test]
fn the_ending_picks_the_format() {
    let folder = with_duel("duel.ron");
    for (out, wanted) in [
        ("duel.HTML", "<h2>Turning points</h2>"),
        ("duel.md", "| Asta | 2 | 0 | 0 | 2 | 0 |"),
        ("duel.csv", "\n2,2,Asta,Orm,17,16,1,20,Asta,4,"),
        ("duel.svg", ">if they play well</text>"),
        ("duel.json", "\"measure\": \"win_chance\""),
        ("duel.png", "PNG\r\n"),
    ] {
        run(&folder, &["export", "duel.ron", out], "").success();
        let written = std::fs::read(folder.path().join(out)).unwrap();
        assert!(String::from_utf8_lossy(&written).contains(wanted), "{out}");
    }
    run(&folder, &["export", "duel.ron", "duel.svg", "--no-odds"], "").success();
    assert!(!std::fs::read_to_string(folder.path().join("duel.svg")).unwrap().contains("Chance for"));
}

#[test]
fn an_encounter_is_never_written_over() {
    let folder = with_duel("duel.md");
    let before = std::fs::read(folder.path().join("duel.md")).unwrap();
    assert!(
        complaint(run(&folder, &["export", "duel.md", "./duel.md"], ""))
            .contains("it is an encounter, and an export never replaces one")
    );
    assert_eq!(std::fs::read(folder.path().join("duel.md")).unwrap(), before);
}

#[test]
fn trouble_is_named() {
    let folder = with_duel("duel.ron");
    assert!(complaint(run(&folder, &["export", "duel.ron", "duel.pdf"], "")).contains("must end in .html"));
    assert!(complaint(run(&folder, &["export", "none.ron", "none.md"], "")).contains("none.ron: cannot be read"));
    assert!(complaint(run(&folder, &["export", "duel.ron", "nowhere/duel.md"], "")).contains("cannot be saved"));
}

#[test]
fn a_campaign_is_exported_by_its_folder_and_the_players_get_no_secrets() {
    let folder = with_duel("duel.ron");
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/salt-road");
    let written = |arguments: &[&str]| {
        run(&folder, &[&["export"], arguments].concat(), "").success();
        std::fs::read_to_string(folder.path().join(arguments[1])).unwrap()
    };
    let for_gm = written(&[example, "a.md", "--no-odds"]);
    let for_players = written(&[example, "b.md", "--players"]);
    assert!(
        for_gm.contains("The mother bargains")
            && for_gm.contains("Red Jack")
            && for_players.contains("### The Salt Tax")
    );
    assert!(
        !for_players.contains("mother")
            && !for_players.contains("Red Jack")
            && !for_players.contains("a tenth of the salt")
    );
    assert_eq!(written(&[example, "c.csv", "--night", "2", "--no-odds"]).lines().count(), 4);
    assert!(complaint(run(&folder, &["export", example, "d.md", "--night", "9"], "")).contains("has no night 9"));
    assert!(!written(&["duel.ron", "e.html", "--players"]).contains("Sword"));
}
