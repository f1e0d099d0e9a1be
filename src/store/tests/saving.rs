//! A save replaces the whole file or none of it.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::{fight, longer};
use crate::rules::{HouseRules, Rules};
use crate::store::disk::{Overwrite, Stamp};
use crate::store::os::Call;
use crate::store::os::faults::inject;
use crate::store::{self, Cause, DataFolder, lists, versions};

/// A folder with [`fight`] saved in it.
fn saved() -> (TempDir, PathBuf, Stamp) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Þórdís at the ford.ron");
    let stamp = store::save(&path, &fight(), Overwrite::Never, None).unwrap().stamp.unwrap();
    (folder, path, stamp)
}

fn files_in(folder: &TempDir) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

#[test]
fn a_save_replaces_the_file_and_leaves_nothing_beside_it() {
    let (folder, path, stamp) = saved();
    assert_eq!(store::open(&path).unwrap(), (fight(), stamp));
    let later = longer(&fight(), "cash");
    let stamp = store::save(&path, &later, Overwrite::IfUnchanged(stamp), None).unwrap().stamp.unwrap();
    assert_eq!(store::open(&path).unwrap(), (later, stamp));
    assert_eq!(files_in(&folder), 1);
}

#[test]
fn a_file_changed_by_another_program_is_overwritten_only_when_asked() {
    let (folder, path, stamp) = saved();
    let theirs = fs::read_to_string(&path).unwrap().replace("mud", "ice");
    fs::write(&path, &theirs).unwrap();
    assert!(matches!(
        store::save(&path, &fight(), Overwrite::IfUnchanged(stamp), None).unwrap_err().cause,
        Cause::Changed
    ));
    assert_eq!((fs::read_to_string(&path).unwrap(), files_in(&folder)), (theirs, 1));
    store::save(&path, &fight(), Overwrite::Always, None).unwrap();
    assert_eq!(store::open(&path).unwrap().0, fight());
}

#[test]
fn a_file_that_was_deleted_is_written_again() {
    let (_folder, path, stamp) = saved();
    fs::remove_file(&path).unwrap();
    store::save(&path, &fight(), Overwrite::IfUnchanged(stamp), None).unwrap();
    assert_eq!(store::open(&path).unwrap().0, fight());
}

#[test]
fn a_file_that_failed_to_open_is_not_written_over() {
    let (_folder, path, stamp) = saved();
    fs::write(&path, "(format: 9)").unwrap();
    assert!(store::open(&path).unwrap_err().to_string().contains("ford.ron: is in format 9"));
    for over in [Overwrite::Never, Overwrite::IfUnchanged(stamp)] {
        assert!(store::save(&path, &fight(), over, None).is_err());
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "(format: 9)");
}

#[test]
fn a_failed_save_says_so_and_leaves_the_old_file() {
    let (folder, path, _) = saved();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for target in
        [path.clone(), path.join("inside.ron"), folder.path().join("missing drive/a.ron"), folder.path().into()]
    {
        let error = store::save(&target, &longer(&fight(), "cash"), Overwrite::Always, None).unwrap_err();
        assert!(error.to_string().contains("cannot be saved, and is as it was"), "{error}");
    }
    assert_eq!((store::open(&path).unwrap().0, files_in(&folder)), (fight(), 1));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_a_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path, stamp) = saved();
    let link = folder.path().join("link.ron");
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let later = longer(&fight(), "cash");
    store::save(&link, &later, Overwrite::IfUnchanged(stamp), None).unwrap();
    assert!(link.is_symlink());
    assert_eq!((store::open(&path).unwrap().0, path.metadata().unwrap().permissions().mode() & 0o777), (later, 0o640));
}

#[test]
fn old_drafts_are_swept_away_and_fresh_ones_left() {
    let (folder, path, _) = saved();
    let [old, fresh, other] =
        [".riposte-saving-old", ".riposte-saving-new", "notes.txt"].map(|name| folder.path().join(name));
    for (file, age) in [(&old, 7200), (&fresh, 0), (&other, 7200)] {
        fs::File::create(file).unwrap().set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
    }
    store::save(&path, &fight(), Overwrite::Always, None).unwrap();
    assert_eq!([old, fresh, other].map(|file| file.exists()), [false, true, true]);
}

#[test]
fn the_last_five_versions_are_kept_for_each_file() {
    let (folder, path, _) = saved();
    let home = DataFolder::at(&folder.path().join("home"));
    let mut saves = vec![fight()];
    let (_, mut file) = store::EncounterFile::open(&path).unwrap();
    for count in 1..=7 {
        saves.push(longer(&saves[count - 1], "note again"));
        // Saving the same thing twice uses up no version.
        for _ in 0..2 {
            file.save(&saves[count], Some(&home)).unwrap();
        }
    }
    let kept: Vec<_> =
        versions::list(&home, &path).iter().map(|version| store::open(&version.copy).unwrap().0).collect();
    assert!(kept.iter().eq(saves[2..7].iter().rev()));
    assert_eq!(versions::list(&home, &folder.path().join("other.ron")), []);
}

#[test]
fn a_data_folder_that_cannot_be_written_does_not_stop_a_save() {
    let (_folder, path, stamp) = saved();
    let later = longer(&fight(), "cash");
    store::save(&path, &later, Overwrite::IfUnchanged(stamp), Some(&DataFolder::at(&path))).unwrap();
    assert_eq!(store::open(&path).unwrap().0, later);
}

#[test]
fn a_save_that_is_refused_or_fails_uses_up_no_version() {
    let (folder, path, first) = saved();
    let home = DataFolder::at(&folder.path().join("home"));
    let mut latest = fight();
    for _ in 0..versions::KEPT {
        latest = longer(&latest, "note again");
        store::save(&path, &latest, Overwrite::Always, Some(&home)).unwrap();
    }
    let before = versions::list(&home, &path);
    assert_eq!(before.len(), versions::KEPT);
    for over in [Overwrite::IfUnchanged(first), Overwrite::Never] {
        assert!(store::save(&path, &fight(), over, Some(&home)).is_err());
    }
    inject(Call::Rename, &path, NO_SPACE, 1);
    assert!(store::save(&path, &fight(), Overwrite::Always, Some(&home)).is_err());
    assert_eq!(versions::list(&home, &path), before);
}

/// Starts `count` threads at the same moment, and returns their results.
fn race<T: Send>(count: usize, run: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let start = &std::sync::Barrier::new(count);
    let run = &run;
    std::thread::scope(|scope| {
        let racer = |index| {
            scope.spawn(move || {
                start.wait();
                run(index)
            })
        };
        (0..count).map(racer).collect::<Vec<_>>().into_iter().map(|racer| racer.join().unwrap()).collect()
    })
}

#[test]
fn of_writers_who_race_one_saves_and_the_rest_are_refused() {
    let (folder, path, _) = saved();
    for round in 0..40 {
        // The second half of the rounds simulate a file system that has no locks.
        inject(Call::Lock, folder.path(), NO_LOCKS, if cfg!(unix) && round >= 20 { usize::MAX } else { 0 });
        let (base, stamp) = store::open(&path).unwrap();
        let edits = [0, 1, 2].map(|writer| longer(&base, &format!("note {writer}")));
        let outcomes = race(3, |writer| store::save(&path, &edits[writer], Overwrite::IfUnchanged(stamp), None));
        let refused =
            outcomes.iter().filter(|outcome| matches!(outcome, Err(error) if matches!(error.cause, Cause::Changed)));
        assert_eq!(refused.count(), 2, "{outcomes:?}");
        assert_eq!(store::open(&path).unwrap().0, edits[outcomes.iter().position(Result::is_ok).unwrap()]);

        let new = folder.path().join(format!("{round}.ron"));
        let made = race(3, |writer| store::save(&new, &edits[writer], Overwrite::Never, None).is_ok());
        assert_eq!(made.into_iter().filter(|&made| made).count(), 1);
    }
}

#[test]
fn windows_that_share_the_lists_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let home = DataFolder::at(folder.path());
    race(4, |window| {
        for turn in 0..3 {
            let name = format!("{window}-{turn}");
            lists::set_house_rules(&home, &name, Some(Rules::default())).unwrap();
            lists::note_recent(&home, name.as_ref());
        }
    });
    assert_eq!((lists::house_rules(&home).unwrap().len(), lists::recent(&home).len()), (12, 12));
}

#[test]
fn house_rules_are_kept_and_a_damaged_list_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let home = DataFolder::at(folder.path());
    let path = folder.path().join("house-rules.ron");
    let gritty = Rules::default().with([("risk", "Great"), ("vocabulary", "debate")]).unwrap();
    assert_eq!(lists::set_house_rules(&home, "Gritty", Some(gritty.clone())).unwrap(), None);
    assert_eq!(lists::house_rules(&home).unwrap(), [HouseRules { name: "Gritty".into(), rules: gritty.clone() }]);
    assert_eq!(lists::set_house_rules(&home, "Gritty", None).unwrap(), Some(gritty));
    assert_eq!(lists::house_rules(&home).unwrap(), []);

    fs::write(&path, "(format: 1, list: [(nmae").unwrap();
    assert!(lists::set_house_rules(&home, "Other", Some(Rules::default())).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "(format: 1, list: [(nmae");
}

#[test]
fn a_damaged_list_of_recent_files_mends_itself_and_a_newer_one_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let home = DataFolder::at(folder.path());
    let path = folder.path().join("recent.ron");
    for damaged in [&b"(format: 2, kind: RecentFiles, list: [\"a"[..], b"", b"\0\xff"] {
        fs::write(&path, damaged).unwrap();
        lists::note_recent(&home, "ford.ron".as_ref());
        assert_eq!(lists::recent(&home), [PathBuf::from("ford.ron")]);
    }
    fs::write(&path, "(format: 9)").unwrap();
    lists::note_recent(&home, "ford.ron".as_ref());
    assert_eq!(fs::read_to_string(&path).unwrap(), "(format: 9)");
}

// Linux's error codes `ENOSPC`, `ENOLCK` and `ETIMEDOUT`.
const NO_SPACE: i32 = 28;
const NO_LOCKS: i32 = 37;
const TIMED_OUT: i32 = 110;

/// Saves a longer fight while `call` fails, and checks that the file is then all new or all old.
fn save_while(call: Call, code: i32, times: usize) -> Result<(), String> {
    let (folder, path, stamp) = saved();
    let later = longer(&fight(), "cash");
    let failing = if call == Call::Lock { folder.path() } else { &path };
    inject(call, failing, code, times);
    let outcome = store::save(&path, &later, Overwrite::IfUnchanged(stamp), None);
    inject(call, failing, code, 0);
    assert_eq!(store::open(&path).unwrap().0, if outcome.is_ok() { later } else { fight() });
    assert!(call == Call::Lock || files_in(&folder) == 1);
    outcome.map(drop).map_err(|error| error.to_string())
}

#[test]
fn a_file_that_a_virus_scanner_holds_is_waited_for_but_not_for_ever() {
    // These are Windows's codes for "access denied" and "sharing violation".
    for code in [5, 32] {
        assert_eq!(save_while(Call::Rename, code, 4), Ok(()));
        assert_eq!(save_while(Call::Open, code, 4), Ok(()));
    }
    assert!(save_while(Call::Rename, 32, usize::MAX).unwrap_err().contains("cannot be saved"));
    assert!(save_while(Call::Rename, NO_SPACE, 1).unwrap_err().contains("cannot be saved"));
}

#[cfg(unix)]
#[test]
fn a_share_that_cannot_sync_is_saved_to_but_a_failed_sync_is_a_failure() {
    // These are macOS's `ENOTSUP`, then `EINVAL` and `ENOTTY`.
    for code in [45, 22, 25] {
        assert_eq!(save_while(Call::Sync, code, 1), Ok(()));
    }
    assert!(save_while(Call::Sync, NO_SPACE, 1).unwrap_err().contains("cannot be saved"));
}

#[test]
fn a_file_that_cannot_be_read_is_not_called_changed() {
    let error = save_while(Call::Open, TIMED_OUT, 1).unwrap_err();
    assert!(error.contains("cannot be read") && error.contains("os error 110"), "{error}");
}

#[test]
fn a_lock_that_fails_stops_the_save() {
    assert!(save_while(Call::Lock, TIMED_OUT, 1).unwrap_err().contains("os error 110"));
}

#[test]
fn every_save_is_a_revision_that_knows_its_forebears_and_a_copy_is_another_encounter() {
    let (folder, path, _) = saved();
    let [(_, mut one), (_, mut other)] = [(); 2].map(|()| store::EncounterFile::open(&path).unwrap());
    let first = one.identity.clone();
    one.save(&longer(&fight(), "cash"), None).unwrap();
    let second = one.identity.clone();
    // An undo gives the first revision's content again, and is still a later revision.
    one.save(&fight(), None).unwrap();
    let third = store::EncounterFile::open(&path).unwrap().1.identity;
    assert_eq!((third.id, &third), (first.id, &one.identity));
    assert!(third.lineage.descends_from(&second.lineage) && second.lineage.descends_from(&first.lineage));
    assert!(!second.lineage.descends_from(&third.lineage));

    other.path = folder.path().join("laptop.ron");
    other.save(&longer(&fight(), "ride"), None).unwrap();
    let [own, theirs] = [&third, &other.identity].map(|identity| identity.lineage.clone());
    assert!(!own.descends_from(&theirs) && !theirs.descends_from(&own));
    other.path = path;
    other.overwrite(&fight(), None).unwrap();
    assert!(other.identity.lineage.descends_from(&own));
    assert_ne!(
        store::save(&folder.path().join("copy.ron"), &fight(), Overwrite::Never, None).unwrap().identity.id,
        first.id
    );
}
