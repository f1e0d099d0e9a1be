//! Files that Riposte 0.2 wrote: every later release must open them whole. Never regenerate these fixtures.
//!
//! Each preset has a fight of random entries, and beside it what `riposte show FILE --json` printed.

use super::wording::assert_told_as;
use std::path::{Path, PathBuf};

use super::fixtures::keeps;
use crate::report::json;
use crate::rules::Preset;
use crate::store::roster::Roster;
use crate::store::{disk, format};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2")
}

fn text(name: &str) -> String {
    std::fs::read_to_string(folder().join(name)).unwrap()
}

/// Changes a file's format number to the latest. Whatever format 2 could hold is otherwise written the same way now.
fn in_latest(text: &str) -> String {
    text.replacen("format: 2,", &format!("format: {},", format::LATEST), 1)
}

/// Rewrites format 2's quick rolls in the form that the latest format uses.
fn with_todays_quick_rolls(text: &str) -> String {
    let roller = r#"\(("[^"]*"), ("[^"]*")\)"#;
    let forms = [
        (format!(r"\[{roller}\]"), "[(who: $1, ability: $2)], against: Nothing"),
        (format!(r"\[{roller}, {roller}\]"), "[(who: $1, ability: $2)], against: Someone((who: $3, ability: $4))"),
        (
            format!(r"\[{roller}\], modifiers: \((\d), 0\), resistance: (\d+)"),
            "[(who: $1, ability: $2, modifier: $3)], against: Resistance($4)",
        ),
    ];
    forms.into_iter().fold(text.to_owned(), |text, (old, new)| {
        let old = regex::Regex::new(&format!(r"QuickRoll\(with: {old}, dice")).unwrap();
        old.replace_all(&text, format!("Roll(by: {new}, dice")).into_owned()
    })
}

#[test]
fn each_encounter_shows_what_its_release_showed_and_is_written_as_it_was() {
    let files = disk::files_in(&folder()).filter(|file| file.extension().is_some_and(|ending| ending == "json"));
    let names: Vec<String> = files.map(|file| file.file_stem().unwrap().to_string_lossy().into()).collect();
    assert_eq!(names.len(), 14);
    let member = regex::Regex::new(r#"(leader: "[^"]*"), name: "(?:Imp|Goblin) (\d)"\)"#).unwrap();
    let no_numbers = regex::Regex::new(r#"(\n {8})?"numbers": ?"0",( ?)"#).unwrap();
    for name in names {
        let stored = text(&format!("{name}.ron"));
        let shown = text(&format!("{name}.json"));
        let encounter = format::read(&stored).unwrap();
        assert_eq!(name.parse::<Preset>(), Ok(encounter.state().rules.preset()));
        assert!(keeps(&serde_json::from_str(&shown).unwrap(), &json::show(&encounter)), "{name}");
        // A group's member who is struck was given by name, and is now given by key. The Imps were renamed Goblins.
        let stored = member.replace_all(&stored, r#"$1, member: "Imp $2")"#);
        let stored = stored.replace(r#""Wolf 1", name: "Wolf 2")"#, r#""Wolf 1", member: "Wolf 2")"#);
        let stored = with_todays_quick_rolls(&stored);
        // A scored sequence that was begun without a modifier for numbers goes on without one.
        let written = format::write(&encounter);
        assert_eq!(no_numbers.is_match(&written), name == "scored");
        assert_eq!(no_numbers.replace_all(&written, ""), in_latest(&stored), "{name}");
    }
}

#[test]
fn each_file_that_was_played_with_the_release_shows_and_tells_what_it_did() {
    let files =
        disk::files_in(&folder().join("played")).filter(|file| file.extension().is_some_and(|ending| ending == "json"));
    let files: Vec<PathBuf> = files.collect();
    assert_eq!(files.len(), 14);
    for file in files {
        let known: serde_json::Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        let (encounter, _) = crate::store::open(&file.with_extension("ron")).unwrap();
        assert!(keeps(&known["show"], &json::show(&encounter)), "{file:?}");
        let name = file.file_name().unwrap().to_string_lossy();
        assert_told_as(&encounter, known["log"].as_str().unwrap(), &name, &text("reworded.tsv"));
    }
}

#[test]
fn a_campaign_a_roster_and_house_rules_lose_nothing() {
    let [campaign, roster, rules] = ["campaign.ron", "roster.ron", "house-rules.ron"].map(text);
    let migrated = format::read_campaign(&campaign).unwrap();
    let written = format::write_campaign(&migrated);
    assert_eq!(format::read_campaign(&written).unwrap(), migrated);
    // Every line of the old file must be in the new one, except those that have a field which the migration changes.
    let lines: Vec<&str> = written.lines().map(str::trim).collect();
    let is_reworded = |line: &&str| {
        ["format:", "file:", "bytes:", "sheet: (", "history: [", "title:", "status:"]
            .iter()
            .any(|key| line.contains(key))
    };
    let lost: Vec<&str> =
        campaign.lines().map(str::trim).filter(|line| !is_reworded(line) && !lines.contains(line)).collect();
    assert_eq!(lost, [""; 0]);
    assert_eq!(Roster::read(&roster).unwrap().write(), in_latest(&roster));
    assert_eq!(format::write_house_rules(&format::read_house_rules(&rules).unwrap()), in_latest(&rules));
}
