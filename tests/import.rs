//! `riposte import`, as a script uses it.
#![cfg(test)]

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use serde_json::{Value, json};

fn import(bytes: &[u8], arguments: &[&str]) -> Assert {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("block.txt"), bytes).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
    command.current_dir(&folder).env("RIPOSTE_HOME", folder.path()).arg("import").args(arguments);
    command.write_stdin(bytes).assert()
}

fn sheets(run: Assert) -> Value {
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

fn complaint(run: Assert) -> String {
    String::from_utf8_lossy(&run.get_output().stderr).into()
}

const REEVE: &str = "Reeve Åsa\nBorn 1602\nAxe ..... 9W\nAxe ^3\nRow 16\n";

#[test]
fn json_has_names_abilities_and_notes() {
    let sheets = sheets(import(REEVE.as_bytes(), &["block.txt", "--rules", "chain", "--json"]));
    assert_eq!(sheets[0]["name"], "Reeve Åsa");
    assert_eq!(sheets[0]["abilities"], json!([{"name": "Axe", "rating": 29}, {"name": "Row", "rating": 16}]));
    assert_eq!(sheets[0]["notes"], "Born 1602");
    assert_eq!(sheets[0]["weapons"], json!([{"name": "Axe", "edge": 3, "ability": "Axe"}]));
    assert_eq!((&sheets[0]["edge"], &sheets[0]["guesses"][0]["taken"]), (&json!(3), &json!("weapon")));
}

#[test]
fn standard_input_and_windows_text_read_the_same() {
    let arguments = ["-", "--rules", "chain", "--json"];
    let windows = format!("\u{feff}{}", REEVE.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(sheets(import(&wide, &arguments)), sheets(import(REEVE.as_bytes(), &arguments)));
}

#[test]
fn plain_output_shows_the_guesses() {
    let run = import(b"Wyrm\nMelee: Fair to Great", &["block.txt", "--rules", "ride"]).success();
    let shown = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(shown.starts_with("Wyrm\n  Melee Fair\n  guess, line 2:"), "{shown}");
    assert!(shown.contains("none is in use yet"), "{shown}");
}

#[test]
fn trouble_is_named() {
    assert!(complaint(import(b"", &["missing.txt"]).failure()).contains("missing.txt: cannot be read"));
    assert!(complaint(import(b"Only words.", &["block.txt"]).failure()).contains("line 1: no ability"));
    assert!(complaint(import(b"Tam\nCaf\xe9 Good", &["-"]).failure()).contains("line 2: this is not UTF-8"));
    assert!(complaint(import(REEVE.as_bytes(), &["-", "--rules", "ride"]).success()).contains("other rules"));
}

#[test]
fn sheets_can_be_added_to_the_roster() {
    let home = tempfile::tempdir().unwrap();
    let riposte = |arguments: &[&str], input: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_riposte"));
        command
            .current_dir(&home)
            .env("RIPOSTE_HOME", home.path())
            .args(arguments)
            .write_stdin(input)
            .assert()
            .success()
    };
    riposte(&["import", "-", "--rules", "chain"], REEVE);
    assert!(!home.path().join("roster.ron").exists());
    assert!(
        complaint(riposte(&["import", "--roster=creature", "-", "--rules", "chain"], REEVE))
            .contains("Added 1 creature")
    );
    let roster = std::fs::read_to_string(home.path().join("roster.ron")).unwrap();
    assert!(roster.contains("Reeve Åsa") && roster.contains("Creature"));
}
