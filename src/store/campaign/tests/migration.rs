//! Campaigns that Riposte 0.2 played. Beside each fixture is its party, as that release printed it.

use std::fs;
use std::path::{Path, PathBuf};

use super::Gm;
use crate::campaign::{Care, FileName};
use crate::ids::EncounterId;
use crate::report::campaign::sheet_in_words;
use crate::report::history;
use crate::store::disk;

const PLAYED: &str = "campaign-played";
const RESTED: &str = "campaign-rested-portrait";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2").join(name)
}

/// Opens a copy of a fixture. `prepare` can change the copy's files first.
fn opened(name: &str, prepare: impl FnOnce(&Path)) -> Gm {
    let temp_dir = tempfile::tempdir().unwrap();
    let folder = temp_dir.path().join("camp");
    fs::create_dir(&folder).unwrap();
    for file in disk::files_in(&fixture(name)) {
        fs::write(folder.join(file.file_name().unwrap()), fs::read(&file).unwrap()).unwrap();
    }
    prepare(&folder);
    Gm::at(temp_dir)
}

fn rewrite(path: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from), "{from}");
    fs::write(path, text.replace(from, to)).unwrap();
}

fn party(gm: &Gm) -> String {
    let campaign = gm.campaign();
    campaign.party().map(|hero| format!("{}: {}\n", hero.name(), sheet_in_words(hero, None, &campaign.rules))).collect()
}

/// The fixture's party, as Riposte 0.2 printed it.
fn printed(name: &str) -> String {
    fs::read_to_string(fixture(&format!("{name}.party.txt"))).unwrap()
}

/// The encounter at this place in the second night.
fn second_night(gm: &Gm, place: usize) -> EncounterId {
    gm.campaign().nights[1].encounters[place]
}

#[test]
fn each_opens_with_the_party_that_its_release_printed_and_keeps_its_original_when_saved() {
    for name in [PLAYED, RESTED] {
        let mut gm = opened(name, |_| ());
        assert_eq!((party(&gm), gm.warnings(), gm.folder.loose_files().len()), (printed(name), Vec::new(), 0));
        gm.change(|campaign| Ok(campaign.add_night(None)));
        assert_eq!(party(gm.reopen()), printed(name));
        let kept = fs::read(gm.path("campaign.ron.format-2")).unwrap();
        assert_eq!(kept, fs::read(fixture(name).join(FileName::CAMPAIGN)).unwrap());
        for (id, _) in gm.campaign().clone().listed().filter(|(_, record)| record.status.is_over()) {
            gm.play(id, "note once more");
            assert!(gm.path_of(id).with_added_extension("format-2").exists());
        }
        assert_eq!((party(gm.reopen()), gm.warnings()), (printed(name), Vec::new()));
    }
    assert!(opened(RESTED, |_| ()).character("Margit").sheet().portrait.is_some());
}

#[test]
fn two_computers_give_the_same_ids_even_if_one_has_other_line_endings() {
    let windows = |folder: &Path| disk::files_in(folder).for_each(|file| rewrite(&file, "\n", "\r\n"));
    let [first, second] = [opened(PLAYED, |_| ()), opened(PLAYED, windows)].map(|gm| {
        let campaign = gm.campaign().clone();
        let revisions: Vec<_> = campaign.records.into_iter().map(|(id, record)| (id, record.lineage)).collect();
        (campaign.id, revisions, campaign.characters)
    });
    assert_eq!(first, second);
}

#[test]
fn older_history_is_shown_and_correcting_it_applies_only_what_the_correction_changes() {
    let mut gm = opened(PLAYED, |_| ());
    let entries: Vec<String> =
        history::of(gm.campaign(), gm.character("Meg")).into_iter().map(|(_, text)| text).collect();
    assert_eq!(
        (entries.len(), &*entries[1], &*entries[6]),
        (7, "Trouble at the Ferry, won: Very Hurt", "The Salt Tax, won: Wick down")
    );
    let [ferry, troll] = [0, 1].map(|place| second_night(&gm, place));
    // Meg was put out in a later fight, so she stays Very Hurt when this fight is corrected.
    gm.play(ferry, "correct 1 set Meg points 1");
    gm.expect("Meg", "Cutlass Great, 1 follower, 1 point, Very Hurt, +2 experience");
    gm.play(ferry, "correct 1 set Meg very hurt");
    assert_eq!(party(&gm), printed(PLAYED));
    gm.play(troll, "undo").expect("Bran", "Spear Great, armour 1, 1 point, +2 experience");
    gm.play(troll, "end").expect("Bran", "Spear Great, armour 1, 1 point, Very Hurt, +2 experience");
    gm.give_care(Care::Rest);
    gm.expect("Meg", "Cutlass Great, 1 follower, 2 points, Hurt, +2 experience");
    // The party recovered after the first night, so a wound that is added to that night has already healed.
    let tax = gm.campaign().nights[0].encounters[0];
    gm.play(tax, "set Cyra very hurt").expect("Cyra", "Knife Good, edge 1, +2 experience");
}

#[test]
fn a_finished_fight_that_was_not_carried_is_applied_once() {
    let mark_as_not_carried = |folder: &Path| {
        let path = folder.join(FileName::CAMPAIGN);
        rewrite(&path, "\"004-the-trolls-mother.ron\", carried: true", "\"004-the-trolls-mother.ron\"");
        rewrite(&path, "edge: (fudge: 1)),", "edge: (fudge: 1)), points: 2,");
        let text = fs::read_to_string(&path).unwrap();
        fs::write(
            &path,
            text.lines().filter(|line| !line.contains("Fought(file: \"004")).collect::<Vec<_>>().join("\n"),
        )
        .unwrap();
    };
    let mut gm = opened(PLAYED, mark_as_not_carried);
    for _ in 0..2 {
        gm.expect("Cyra", "Knife Good, edge 1, 1 point, +2 experience").change(|campaign| Ok(campaign.add_night(None)));
        gm.reopen();
    }
}

#[test]
fn a_correction_that_the_old_release_missed_is_applied() {
    let corrected = |folder: &Path| rewrite(&folder.join("004-the-trolls-mother.ron"), "severe: 1", "hurt:   1");
    opened(PLAYED, corrected).expect("Bran", "Spear Great, armour 1, 1 point, Hurt, +2 experience");
}

#[test]
fn a_fight_that_was_carried_unfinished_still_counts() {
    let carried = |folder: &Path| {
        rewrite(&folder.join(FileName::CAMPAIGN), "Ferry\",\n            status: Won", "Ferry\", status: UnderWay");
        rewrite(&folder.join("003-trouble-at-the-ferry.ron"), "(input: End(", "// (input: End(");
    };
    assert_eq!(party(&opened(PLAYED, carried)), printed(PLAYED));
}

#[test]
fn old_files_that_were_renamed_or_are_late_change_nothing() {
    let disturb = |folder: &Path| {
        fs::rename(folder.join("003-trouble-at-the-ferry.ron"), folder.join("ferry.ron")).unwrap();
        let troll = folder.join("004-the-trolls-mother.ron");
        let text = fs::read_to_string(&troll).unwrap();
        fs::write(&troll, format!("{})", text.split_once("    opening").unwrap().0)).unwrap();
    };
    let mut gm = opened(PLAYED, disturb);
    assert_eq!((party(&gm), gm.folder.loose_files().len()), (printed(PLAYED), 0));
    assert!(matches!(&gm.warnings()[..], [late] if late.contains("004-the-trolls-mother.ron, is older")));
}

#[test]
fn a_follower_who_fell_in_a_correction_that_was_never_carried_is_down() {
    let mut gm = opened(PLAYED, |_| ());
    let troll = second_night(&gm, 1);
    gm.play(troll, "set Meg followers 0");
    std::fs::copy(fixture(PLAYED).join(FileName::CAMPAIGN), gm.path(FileName::CAMPAIGN)).unwrap();
    gm.reopen().expect("Meg", "Cutlass Great, 2 points, Very Hurt, Hal down, +2 experience");
}
