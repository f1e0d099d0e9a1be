//! Founding a campaign, and what people, sync tools and full disks do to its files.

use std::fs;

use tempfile::tempdir;

use super::{Gm, PARTY, sheet};
use crate::campaign::{Campaign, Care, Counting, FileName, Role, Standing, Status};
use crate::encounter::Encounter;
use crate::ids::EncounterId;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::sheet::Rating;
use crate::store::campaign::{self, CampaignFolder, Membership, Relation, SET_ASIDE, found};
use crate::store::os::{Call, faults::inject};
use crate::store::{self, DataFolder, EncounterFile, disk, format, recovery};
use crate::testing::{AWKWARD, Table, full_sheet};

const DISK_IS_FULL: i32 = if cfg!(windows) { 112 } else { 28 };

fn duel(entries: &str) -> Encounter {
    let mut table = Table::new("ride", &["Meg: Cutlass Good, 2 points", "vs", "Orc: Axe Good"]);
    for entry in entries.split(';').filter(|entry| !entry.is_empty()) {
        table.play(entry);
    }
    table.encounter().clone()
}

/// A campaign that was founded from three files without ids: a finished fight that left Meg Hurt, and two identical
/// fights that are prepared.
fn founded() -> (Gm, [EncounterId; 3]) {
    let temp_dir = tempdir().unwrap();
    let folder = temp_dir.path().join("camp");
    fs::create_dir(&folder).unwrap();
    for (file, entries) in [("a.ron", "set Meg hurt;set Meg points 1;flee Orc"), ("b.ron", ""), ("c.ron", "")] {
        fs::write(folder.join(file), format::write(&duel(entries))).unwrap();
    }
    found(&folder, "Salt", Rules::default(), &[]).unwrap();
    let gm = Gm::at(temp_dir);
    let ids = gm.campaign().nights[0].encounters.clone().try_into().unwrap();
    (gm, ids)
}

/// A campaign in which the encounter Ford has been played. It left Dag Hurt, and cost Meg a point.
fn after_the_ford() -> (Gm, EncounterId) {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    gm.play(ford, "set Dag hurt; set Meg points 1; end");
    (gm, ford)
}

fn set_aside(gm: &Gm) -> Vec<Vec<u8>> {
    disk::files_in(&gm.path(SET_ASIDE)).map(|path| fs::read(path).unwrap()).collect()
}

fn type_notes(campaign: &mut Campaign) -> Result<()> {
    campaign.nights[0].notes = "Typed".into();
    Ok(())
}

#[test]
fn a_folder_of_encounters_becomes_a_campaign_with_its_party_as_last_left() {
    let (mut gm, [played, next, _]) = founded();
    gm.expect("Meg", "Cutlass Good, 1 point, Hurt").table(next).expect("Meg.rating=0");
    assert_eq!((gm.cast(next), gm.campaign().characters.len()), (vec!["Meg".into(), "Orc".into()], 1));
    assert_eq!([played, next].map(|id| gm.campaign().status(id)), [Status::Won, Status::Prepared]);
    gm.play(played, "correct 2 set Meg points 0").expect("Meg", "Cutlass Good, Hurt");
    assert!(found(gm.folder.path(), "Again", Rules::default(), &[]).unwrap_err().0.contains("exists already"));
}

#[test]
fn a_campaign_that_a_crash_left_behind_its_encounters_catches_up() {
    let (mut gm, ford) = after_the_ford();
    let bridge = gm.prepare("Bridge");
    let behind = fs::read(gm.path(FileName::CAMPAIGN)).unwrap();
    gm.play(bridge, "set Meg hurt; end").play(ford, "correct 1 set Dag very hurt");
    fs::write(gm.path(FileName::CAMPAIGN), behind).unwrap();
    gm.reopen().expect("Dag", "Axe Good, Very Hurt").expect("Meg", "Cutlass Good, 2 followers, 1 point, Hurt");
}

#[test]
fn a_renamed_or_copied_fight_counts_once() {
    let (founded, [played, ..]) = founded();
    for (mut gm, id) in [after_the_ford(), (founded, played)] {
        let party = gm.campaign().characters.clone();
        fs::rename(gm.path_of(id), gm.path("renamed.ron")).unwrap();
        assert_eq!((gm.reopen().warnings(), gm.folder.loose_files().len()), (Vec::new(), 0));
        assert_eq!(gm.path_of(id), gm.path("renamed.ron"));
        fs::copy(gm.path("renamed.ron"), gm.path("the copy.ron")).unwrap();
        let loose: Vec<_> = gm.reopen().folder.loose_files().iter().map(|file| (file.id, file.is_spare)).collect();
        assert_eq!(loose, [(id, true)]);
        let (encounter, file) = EncounterFile::open(&gm.path("the copy.ron")).unwrap();
        assert!(gm.folder.copy_in(&encounter, &file.identity, 1).unwrap_err().0.contains("already"));
        gm.set(|campaign| campaign.unlist(id));
        gm.change(|campaign| campaign.move_to(id, 1, 0));
        assert_eq!(gm.campaign().characters, party);
    }
}

#[test]
fn a_file_that_is_behind_the_campaign_changes_nothing_and_is_named() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    let path = gm.path_of(ford);
    let prepared = fs::read(gm.path_of(ford)).unwrap();
    gm.play(ford, "set Dag very hurt; end");
    let played = fs::read(&path).unwrap();
    fs::write(&path, &prepared).unwrap();
    gm.reopen().expect("Dag", "Axe Good, Very Hurt").give_care(Care::Rest);
    assert!(gm.warnings()[0].starts_with("Ford: its file, 001-ford.ron, is older than the campaign knows it"));
    let (encounter, mut file) = EncounterFile::open(&path).unwrap();
    assert_eq!(gm.folder.admit(&mut file, &encounter), Membership::OtherVersion(Relation::Older));
    fs::write(&path, played).unwrap();
    assert_eq!(gm.warnings(), [""; 0]);
    gm.expect("Dag", "Axe Good, Hurt");

    // If the GM chooses the older file, it becomes the latest revision.
    fs::write(&path, prepared).unwrap();
    gm.folder.settle(ford, &path).unwrap();
    assert_eq!((gm.warnings().len(), gm.campaign().status(ford)), (0, Status::Prepared));
    gm.expect("Dag", "Axe Good");
}

#[test]
fn copies_that_have_diverged_are_a_conflict_and_settling_it_destroys_neither() {
    let (mut gm, ford) = after_the_ford();
    let (encounter, mut laptop) = EncounterFile::open(&gm.path_of(ford)).unwrap();
    gm.play(ford, "correct 1 note he ducked");
    let ours = fs::read(gm.path_of(ford)).unwrap();
    laptop.path = gm.path("001-ford (conflicted copy).ron");
    laptop.save(Table::of(encounter).play("correct 1 set Dag very hurt").encounter(), None).unwrap();
    assert!(gm.warnings()[0].contains("001-ford (conflicted copy).ron is a conflicting copy"));
    assert_eq!(gm.expect("Dag", "Axe Good").folder.versions_of(ford).len(), 2);
    gm.folder.settle(ford, &laptop.path).unwrap();
    gm.folder.save().unwrap();
    gm.expect("Dag", "Axe Good, Very Hurt");
    assert_eq!((gm.warnings().len(), gm.path_of(ford)), (0, gm.path("001-ford.ron")));
    assert!(set_aside(&gm).contains(&ours) && set_aside(&gm).len() == 2);
    // The version that was not chosen may come back from the other computer, and is then only an older copy.
    fs::write(gm.path("again.ron"), ours).unwrap();
    assert_eq!(gm.warnings(), ["again.ron is an older copy of Ford, which the campaign takes from 001-ford.ron."]);
    gm.expect("Dag", "Axe Good, Very Hurt");
}

#[test]
fn a_fight_that_was_played_elsewhere_comes_back_as_itself() {
    let mut gm = Gm::new();
    let ford = gm.prepare("Ford");
    let (encounter, mut laptop) = EncounterFile::open(&gm.path_of(ford)).unwrap();
    let played = Table::of(encounter).play("set Dag hurt; end").encounter().clone();
    laptop.path = gm.temp_dir.path().join("laptop.ron");
    laptop.save(&played, None).unwrap();
    assert_eq!(gm.folder.copy_in(&played, &laptop.identity, 1), Ok(ford));
    assert_eq!(gm.expect("Dag", "Axe Good, Hurt").campaign().nights[0].encounters, [ford]);
}

#[test]
fn a_conflicted_copy_of_the_campaign_is_named_with_what_differs_and_either_can_be_kept() {
    let names =
        ["campaign (Ana's conflicted copy).ron", "campaign.sync-conflict-20260312.ron", "campaign.ron.conflict1"];
    for (name, takes_other) in names.into_iter().zip([true, false, true]) {
        let (mut gm, _) = after_the_ford();
        let shared = fs::read(gm.path(FileName::CAMPAIGN)).unwrap();
        gm.set(|campaign| campaign.nights[0].notes = "The troll lies.".into());
        gm.give_care(Care::Rest);
        let theirs = fs::read(gm.path(FileName::CAMPAIGN)).unwrap();
        fs::write(gm.path(FileName::CAMPAIGN), shared).unwrap();
        gm.change(|campaign| campaign.characters[1].award(1, 3, 0, ""));
        let ours = fs::read(gm.path(FileName::CAMPAIGN)).unwrap();
        fs::write(gm.path(name), &theirs).unwrap();
        let warning = gm.warnings().remove(0);
        for part in [name, "Dag: “+3 experience” here, and “Rested” in the copy.", "“The troll lies.” in the copy"]
        {
            assert!(warning.contains(part), "{warning}");
        }
        gm.folder.settle_campaign(&gm.path(name), takes_other).unwrap();
        gm.expect("Dag", if takes_other { "Axe Good" } else { "Axe Good, Hurt, +3 experience" });
        assert!(gm.warnings().is_empty() && set_aside(&gm).contains(if takes_other { &ours } else { &theirs }));
    }
}

#[test]
fn edits_that_cannot_be_saved_are_kept_and_saved_later_beside_what_others_did() {
    let (mut gm, _) = after_the_ford();
    let home = DataFolder::at(&gm.temp_dir.path().join("home"));
    let path = gm.folder.path().to_owned();
    let moved = gm.temp_dir.path().join("moved");
    fs::rename(&path, &moved).unwrap();
    gm.folder.edit(type_notes).unwrap();
    assert!(!gm.folder.save().unwrap_err().is_at_risk);
    assert_eq!(gm.campaign().nights[0].notes, "Typed");
    let mut other = CampaignFolder::open(&moved, None).unwrap();
    other.edit(|campaign| Ok(campaign.give_care(1, Care::Rest))).unwrap();
    other.save().unwrap();
    fs::rename(&moved, &path).unwrap();
    gm.folder.save().unwrap();
    assert_eq!(gm.reopen().expect("Dag", "Axe Good").campaign().nights[0].notes, "Typed");
    assert_eq!(recovery::orphans(&home), []);
}

#[test]
fn edits_that_were_never_saved_are_offered_when_the_campaign_is_next_opened() {
    let (mut gm, _) = after_the_ford();
    gm.folder.edit(type_notes).unwrap();
    inject(Call::Sync, gm.folder.path(), DISK_IS_FULL, 1);
    assert!(gm.folder.save().unwrap_err().to_string().contains("cannot be saved"));
    assert!(gm.reopen().warnings()[0].contains("A recovery copy has changes"));
    let copy = gm.folder.other_campaigns()[0].path.clone();
    gm.folder.settle_campaign(&copy, true).unwrap();
    assert_eq!((gm.reopen().warnings().len(), &*gm.campaign().nights[0].notes), (0, "Typed"));
}

#[test]
fn missing_damaged_and_newer_encounters_are_marked_and_a_lost_one_can_be_found() {
    let (mut gm, ids) = founded();
    let elsewhere = gm.temp_dir.path().join("elsewhere.ron");
    fs::rename(gm.path("a.ron"), &elsewhere).unwrap();
    fs::write(gm.path("b.ron"), "(format: 2, titel").unwrap();
    fs::write(gm.path("c.ron"), "(format: 99)").unwrap();
    let warnings = gm.reopen().warnings();
    for (warning, cause) in warnings.iter().zip(["is missing", "is damaged at line 1", "from a newer Riposte"]) {
        assert!(warning.contains(cause), "{warning}");
    }
    gm.expect("Meg", "Cutlass Good, 1 point, Hurt").folder.settle(ids[0], &elsewhere).unwrap();
    assert_eq!((warnings.len(), gm.warnings().len(), gm.campaign().status(ids[0])), (3, 2, Status::Won));
    gm.expect("Meg", "Cutlass Good, 1 point, Hurt");
}

#[test]
fn two_windows_keep_each_others_changes() {
    let (mut gm, _) = after_the_ford();
    let mut other = Gm::open(&gm.temp_dir);
    for window in [&mut gm.folder, &mut other] {
        let night = window.edit(|campaign| Ok(campaign.add_night(None))).unwrap();
        window.add(&duel(""), night, 0).unwrap();
    }
    other.edit(|campaign| Ok(campaign.give_care(1, Care::Rest))).unwrap();
    gm.folder.edit(|campaign| campaign.add_character(Role::Hero, &sheet("Ulf: Good"))).unwrap();
    gm.folder.save().unwrap();
    other.save().unwrap();
    let campaign = gm.reopen().expect("Dag", "Axe Good").campaign();
    assert_eq!((campaign.nights[1].encounters.len(), campaign.characters.len()), (2, PARTY.len() + 1));
}

#[test]
fn a_file_cannot_point_outside_its_folder() {
    let (mut gm, [_, linked, _]) = founded();
    let path = gm.path(FileName::CAMPAIGN);
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace("b.ron", "../b.ron")).unwrap();
    let error = campaign::read(gm.folder.path()).unwrap_err().to_string();
    assert!(error.contains("line ") && error.contains("is not the plain name"), "{error}");
    fs::write(&path, text).unwrap();
    if cfg!(unix) {
        let elsewhere = gm.temp_dir.path().join("b.ron");
        fs::rename(gm.path("b.ron"), &elsewhere).unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(&elsewhere, gm.path("b.ron")).unwrap();
        assert!(gm.reopen().folder.load(linked).unwrap_err().0.contains("is a link"));
        assert!(store::open(&elsewhere).is_ok());
    }
}

#[test]
fn all_that_a_campaign_holds_is_stored() {
    let (mut gm, [played, next, last]) = founded();
    gm.play(played, "correct 1 set Meg very hurt").play(next, "set Meg out");
    let mut campaign = gm.campaign().clone();
    let id = campaign.add_character(Role::Foe, &sheet("Ulf: Good")).unwrap();
    let foe = campaign.character_mut(id).unwrap();
    foe.edit(1, |sheet| *sheet = full_sheet()).unwrap();
    foe.award(1, 3, -1, "the ford").unwrap();
    foe.raise(1, "Dodge", Rating::Fudge(3), crate::campaign::Cost::Experience(2)).unwrap();
    foe.give_care(1, Care::Rest);
    foe.give_care(1, Care::Recovery);
    foe.standing = Standing::Retired;
    campaign.nights[0].notes = AWKWARD.into();
    campaign.nights[0].away = vec![id];
    campaign.set_counting(last, Counting::Skipped).unwrap();
    campaign.record_mut(last).unwrap().without = vec![id];
    assert_eq!(format::read_campaign(&format::write_campaign(&campaign)).unwrap(), campaign);
}

#[test]
fn a_fight_from_outside_cannot_be_added_twice() {
    let mut gm = Gm::new();
    let played = duel("set Meg hurt; end");
    let mut file = EncounterFile::at(&gm.temp_dir.path().join("outside.ron"), crate::ids::Identity::fresh(), None);
    file.save(&played, None).unwrap();
    gm.folder.copy_in(&played, &file.identity, 1).unwrap();
    assert!(gm.folder.copy_in(&played, &file.identity, 1).unwrap_err().0.contains("already"));
}

#[test]
fn a_copy_that_is_played_on_is_followed_and_the_file_that_it_leaves_behind_is_named() {
    let (mut gm, ford) = after_the_ford();
    let (encounter, mut copy) = EncounterFile::open(&gm.path_of(ford)).unwrap();
    copy.path = gm.path("rematch.ron");
    copy.stamp = None;
    copy.save(Table::of(encounter).play("undo").encounter(), None).unwrap();
    assert_eq!(gm.warnings(), ["001-ford.ron is an older copy of Ford, which the campaign takes from rematch.ron."]);
}
