//! Files that Riposte 0.2 wrote: every later release must open them whole. Never write one again.
//!
//! Each preset has a fight of random entries, and beside it what `riposte show FILE --json` printed.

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

#[test]
fn each_encounter_shows_what_its_release_showed_and_is_written_as_it_was() {
    let files = disk::files_in(&folder()).filter(|file| file.extension().is_some_and(|ending| ending == "json"));
    let names: Vec<String> = files.map(|file| file.file_stem().unwrap().to_string_lossy().into()).collect();
    assert_eq!(names.len(), 14);
    for name in names {
        let (stored, shown) = (text(&format!("{name}.ron")), text(&format!("{name}.json")));
        let encounter = format::read(&stored).unwrap();
        assert_eq!(name.parse::<Preset>(), Ok(encounter.state().rules.preset()));
        assert!(keeps(&serde_json::from_str(&shown).unwrap(), &json::show(&encounter)), "{name}");
        assert_eq!(format::write(&encounter), stored, "{name}");
    }
}

#[test]
fn a_campaign_a_roster_and_house_rules_lose_nothing() {
    let [campaign, roster, rules] = ["campaign.ron", "roster.ron", "house-rules.ron"].map(text);
    assert_eq!(format::write_campaign(&format::read_campaign(&campaign).unwrap()), campaign);
    assert_eq!(Roster::read(&roster).unwrap().write(), roster);
    assert_eq!(format::write_house_rules(&format::read_house_rules(&rules).unwrap()), rules);
}
