//! Files that Riposte 0.1 wrote: every later release must open them to the same state and log.
//!
//! Never regenerate a fixture. A `.txt` file beside a fixture has what `riposte show FILE --log` prints, and may be
//! updated when the wording changes. A `.json` file has what Riposte 0.1 printed, and the entries that made the
//! fixture. `reworded.tsv` lists the lines whose wording has changed since, in three columns: the file's name, the old
//! line and the new line.

use super::wording::assert_told_as;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{longer, reopened};
use crate::notation::Reader;
use crate::report::json;
use crate::rules::Preset;
use crate::store::disk::{self, Overwrite};
use crate::store::recovery::{self, Autosave};
use crate::store::roster::{Roster, RosterFile};
use crate::store::{self, DataFolder, format, lists, text};
use crate::testing::Table;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

pub fn text(name: &str) -> String {
    text::decode(&fs::read(path(name)).unwrap()).unwrap()
}

/// The names of the fixtures with this ending.
pub fn names(ending: &str) -> Vec<String> {
    let files = disk::files_in(&path("")).filter(|file| file.extension().is_some_and(|extension| extension == ending));
    files.map(|file| file.file_name().unwrap().to_string_lossy().into()).collect()
}

/// What a preset's fixture must show, in the form that `Table::expect` takes. It is `None` for a preset that format 1
/// did not have.
fn facts(preset: Preset) -> Option<&'static str> {
    Some(match preset {
        Preset::Ride => {
            "round=4 Meg.rating=1 Meg.points=0 Bran.bonus=2 Bran.followers=0 Troll.rating=0 Wolf_1.out=true"
        }
        Preset::RideClassic => "winner=1 round=2 Þórdís.boxes=2 Þórdís.rating=0 Meg.risk=1 Wolf_1.followers=2",
        Preset::Ordeal => "round=8 over=false Ana.followers=0 Ana.risk=2 Ana.boxes=0 Mountain.boxes=3",
        Preset::Pools => "round=5 Meg.boxes=1 Meg.points=1 Corin.boxes=2 Corin.rating=1",
        Preset::PoolsHalf => "winner=1 round=3 Meg.out=true Wight.boxes=5 Rat.out=true Meg's_follower.followers=1",
        Preset::Chain => "round=3 Asta.rating=33 Dag.rating=16 Troll.wound=dying Imp_2.out=false Wight.rating=28",
        Preset::Stages => "winner=1 round=4 Ana.banes=0 Bo.banes=2 Bo.rating=5",
        Preset::Retry => "over=true winner=null round=4 Ana.boons=3 Ana.banes=3",
        Preset::Race => "winner=2 round=4 Ana.boons=4 Bo.boons=5 Cy.out=true",
        Preset::Chase => "over=true winner=null round=4 Thief_1.out=true Hound.gap=6",
        Preset::Coins => "winner=1 round=4 Meg.coins=1 Meg.points=0 Duke.out=true",
        Preset::Fudge | Preset::Scored | Preset::Wagered => return None,
    })
}

#[test]
fn each_presets_file_opens_to_its_known_state_and_log() {
    for (preset, facts) in Preset::ALL.into_iter().filter_map(|preset| Some((preset, facts(preset)?))) {
        let encounter = format::read(&text(&format!("{}.ron", preset.key()))).unwrap();
        let known = text(&format!("{}.txt", preset.key()));
        assert_told_as(&encounter, &known, preset.key(), "");
        assert!(reopened(&encounter) == encounter);
        Table::of(encounter).expect(&format!("rules={} {facts}", preset.key())).play("undo; redo; note more");
    }
}

/// Whether every key of `old` has kept its value. Keys may be added.
pub fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(old, new))),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn each_file_shows_what_its_release_showed_and_its_entries_play_the_same() {
    assert!(names("json").len() >= 20);
    let reworded = text("reworded.tsv");
    let converted = regex::Regex::new(", masteries_as_(boxes|abilities): [0-9]+").unwrap();
    for name in names("json") {
        let known: Value = serde_json::from_str(&text(&name)).unwrap();
        let encounter = format::read(&text(&name.replace(".json", ".ron"))).unwrap();
        assert!(keeps(&known["show"], &json::show(&encounter)), "{name}");
        assert_told_as(&encounter, known["log"].as_str().unwrap(), &name, &reworded);
        let Some(entries) = known["entries"].as_array() else { continue };
        let mut table = Table::of(crate::encounter::Encounter::new((**encounter.setup()).clone()).unwrap());
        for entry in entries {
            let roster = |name: &str| Roster::default().sheet(name, encounter.state().rules.scale());
            let order =
                Reader::new(&mut table.roller, &roster).order(entry.as_str().unwrap(), table.journal.encounter());
            table.journal.apply(order.unwrap()).unwrap();
        }
        // Format 1 had no place for how many masteries were converted.
        let replayed = format::write(table.encounter());
        assert_eq!(converted.replace_all(&replayed, ""), format::write(&encounter), "{name}");
    }
}

#[test]
fn each_file_plays_on_and_saves_and_its_original_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    for name in names("ron") {
        let file = folder.path().join(&name);
        let original = folder.path().join(format!("{name}.format-1"));
        fs::write(&file, text(&name)).unwrap();
        for _ in 0..2 {
            let (encounter, stamp) = store::open(&file).unwrap();
            let mut table = Table::of(encounter);
            for entry in ["ride", "take", "carry", "roll", "note and so on"] {
                let _ = table.enter(entry);
            }
            table.tells("and so on");
            store::save(&file, table.encounter(), Overwrite::IfUnchanged(stamp), None).unwrap();
            assert!(store::open(&file).unwrap().0 == *table.encounter(), "{name}");
            assert_eq!(format::number(&fs::read_to_string(&file).unwrap()), Some(format::LATEST));
            assert_eq!(fs::read_to_string(&original).unwrap(), text(&name));
        }
    }
    assert_eq!(disk::files_in(folder.path()).count(), 2 * names("ron").len());
}

#[test]
fn one_original_never_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.ron");
    for name in ["ride.ron", "race.ron", "ride.ron"] {
        fs::write(&file, text(name)).unwrap();
        store::save(&file, &super::fight(), Overwrite::Always, None).unwrap();
    }
    let kept = ["a.ron.format-1", "a.ron.format-1.2"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!((kept, disk::files_in(folder.path()).count()), (["ride.ron", "race.ron"].map(text), 3));
}

#[test]
fn a_data_folder_opens_whole_and_its_originals_are_kept() {
    const COPY: &str = "recovery/5a1f03c2b7d94e60.ron";
    let folder = tempfile::tempdir().unwrap();
    let home = DataFolder::at(folder.path());
    fs::create_dir(home.join("recovery")).unwrap();
    let files = ["roster.ron", "house-rules.ron", "recent.ron", COPY];
    for name in files.into_iter().chain([COPY.replace(".ron", ".from").as_str()]) {
        fs::write(home.join(name), text(&format!("home/{name}"))).unwrap();
    }

    let mut roster = RosterFile::open(Some(home.clone()));
    let old = roster.roster().clone();
    let party: Vec<_> = old.members(&old.parties()[0]).map(|entry| (&*entry.sheet.name, entry.edition)).collect();
    assert_eq!(party, [("Asta", 2), ("Bran", 3), ("Cyra", 3), ("Dag Ironhand", 1)]);
    assert_eq!(old.find("dag").unwrap().unwrap().sheet.ability().unwrap().name, "Hammer");
    let (_, undo) = roster.change(|roster| roster.duplicate(1)).unwrap();
    roster.undo(&undo).unwrap();
    assert_eq!(*RosterFile::open(Some(home.clone())).roster(), old);

    let old = lists::house_rules(&home).unwrap();
    assert_eq!((&*old[0].name, old[0].rules.value("adds").as_deref()), ("Mill rules", Some("on")));
    lists::set_house_rules(&home, "Other", Some(Default::default())).unwrap();
    assert_eq!(lists::house_rules(&home).unwrap()[0], old[0]);

    lists::note_recent(&home, "ford.ron".as_ref());
    assert_eq!(lists::recent(&home), ["ford.ron", "/games/mill.ron"].map(PathBuf::from));

    let claim = recovery::orphans(&home)[0].claim().unwrap();
    assert_eq!(claim.from.as_deref(), Some("/games/mill.ron".as_ref()));
    let later = longer(&store::open(&claim.copy).unwrap().0, "note and so on");
    Autosave::start(&home, Some(claim), || ()).keep(&later, &crate::ids::Identity::fresh(), None);
    assert!(store::open(&home.join(COPY)).unwrap().0 == later);

    for name in files {
        assert_eq!(fs::read_to_string(home.join(&format!("{name}.format-1"))).unwrap(), text(&format!("home/{name}")));
    }
}
