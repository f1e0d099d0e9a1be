//! Files of format 3, as release 0.3 writes them. Every later release must open them whole.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::fixtures::keeps;
use crate::report::{self, json, summary};
use crate::store::campaign::CampaignFolder;
use crate::store::{disk, format};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-3")
}

fn text(name: &str) -> String {
    std::fs::read_to_string(folder().join(name)).unwrap()
}

#[test]
fn each_encounter_shows_and_tells_what_it_did() {
    let files = disk::files_in(&folder()).filter(|file| file.extension().is_some_and(|ending| ending == "json"));
    let mut names: Vec<String> = files.map(|file| file.file_stem().unwrap().to_string_lossy().into()).collect();
    names.retain(|name| name != "campaign");
    assert_eq!(names.len(), 14);
    for name in names {
        let known: Value = serde_json::from_str(&text(&format!("{name}.json"))).unwrap();
        let encounter = format::read(&text(&format!("{name}.ron"))).unwrap();
        assert!(keeps(&known["show"], &json::show(&encounter)), "{name}");
        assert_eq!(format!("{}\n{}\n", summary::story(&encounter), summary::table(&encounter)), known["log"], "{name}");
    }
    assert_eq!(format::read(&text("ford.ron")).unwrap().setup().recap, "The caravan got across.");
}

#[test]
fn a_campaign_of_four_nights_has_its_party_and_its_history() {
    let mut campaign = CampaignFolder::open(&folder().join("campaign"), None).unwrap();
    campaign.load_all();
    // Both go through text, since reading a number from text may change its last digit.
    let [known, shown] = [text("campaign.json"), report::campaign::json(&campaign).to_string()]
        .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert_eq!(known["encounters"].as_array().unwrap().len(), 12);
    assert!(keeps(&known, &shown), "{shown:#}");
}

#[test]
fn a_roster_and_house_rules_lose_nothing() {
    let [roster, rules] = ["roster.ron", "house-rules.ron"].map(text);
    let (entries, parties) = format::read_roster(&roster).unwrap();
    assert_eq!(format::write_roster(&entries, &parties), roster);
    assert_eq!(format::write_house_rules(&format::read_house_rules(&rules).unwrap()), rules);
}
