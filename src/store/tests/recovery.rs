//! Recovery copies.

use std::fs;
use std::sync::mpsc::channel;
use std::time::Duration;

use tempfile::TempDir;

use super::{fight, longer};
use crate::encounter::Encounter;
use crate::ids::Identity;
use crate::store::os::Call;
use crate::store::os::faults::inject;
use crate::store::recovery::{self, Autosave, orphans};
use crate::store::{self, Cause, DataFolder};

/// A timeout that is reached only by a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(60);

fn home() -> (TempDir, DataFolder) {
    let folder = tempfile::tempdir().unwrap();
    let home = DataFolder::at(&folder.path().join("home"));
    (folder, home)
}

fn left_behind(home: &DataFolder) -> Vec<Encounter> {
    orphans(home).iter().map(|orphan| store::open(&orphan.copy).unwrap().0).collect()
}

fn wait_for_copy(home: &DataFolder, encounter: &Encounter) {
    let copies = || fs::read_dir(home.join("recovery")).into_iter().flatten().flatten().map(|entry| entry.path());
    let copies = || copies().filter(|path| path.extension().is_some_and(|end| end == "ron"));
    for _ in 0..PATIENCE.as_millis() / 5 {
        if copies().any(|copy| store::open(&copy).is_ok_and(|(kept, _)| kept == *encounter)) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("no copy was written");
}

fn unsaved_file(path: &std::path::Path) -> store::EncounterFile {
    store::EncounterFile::at(path, Identity::fresh(), None)
}

#[test]
fn a_copy_is_offered_between_the_dice_and_the_choice_and_the_gms_file_is_untouched() {
    let (folder, home) = home();
    let own = folder.path().join("ford.ron");
    fs::write(&own, "as saved").unwrap();
    Autosave::start(&home, None, || ()).keep(&fight(), &Identity::fresh(), Some(&own));
    assert_eq!(left_behind(&home), [fight()]);
    assert!(fight().state().is_mid_roll());
    assert_eq!(orphans(&home)[0].from.as_ref(), Some(&own));
    assert_eq!(fs::read_to_string(own).unwrap(), "as saved");
}

#[test]
fn the_copy_follows_play_undo_and_correction_while_the_window_is_open() {
    let (_folder, home) = home();
    let autosave = Autosave::start(&home, None, || ());
    let mut encounter = fight();
    for entry in ["cash", "undo", "undo", "correct 1 +1 0", "note done"] {
        encounter = longer(&encounter, entry);
        autosave.keep(&encounter, &Identity::fresh(), None);
        wait_for_copy(&home, &encounter);
        assert_eq!(orphans(&home), []);
    }
    drop(autosave);
    assert_eq!(left_behind(&home), [encounter]);
}

#[test]
fn starting_another_encounter_discards_none() {
    let (_folder, home) = home();
    for encounter in [fight(), Encounter::default()] {
        Autosave::start(&home, None, || ()).keep(&encounter, &Identity::fresh(), None);
    }
    let third = Autosave::start(&home, None, || ());
    third.keep(&longer(&fight(), "ride"), &Identity::fresh(), None);
    third.clear();
    drop(third);
    let left = left_behind(&home);
    assert!(left.len() == 2 && left.contains(&fight()) && left.contains(&Encounter::default()));
}

#[test]
fn an_adopted_copy_is_offered_to_no_other_window_and_goes_once_it_is_saved() {
    let (folder, home) = home();
    let own = folder.path().join("ford.ron");
    recovery::rescue(&home, &fight(), &unsaved_file(&own)).unwrap();
    let autosave = Autosave::start(&home, orphans(&home)[0].claim().ok(), || ());
    assert_eq!(orphans(&home), []);
    drop(autosave);
    assert_eq!(orphans(&home)[0].from, Some(own));
    Autosave::start(&home, orphans(&home)[0].claim().ok(), || ()).clear();
    assert_eq!(fs::read_dir(home.join("recovery")).unwrap().count(), 0);
}

#[test]
fn a_discard_can_be_taken_back() {
    let (folder, home) = home();
    recovery::rescue(&home, &fight(), &unsaved_file(&folder.path().join("ford.ron"))).unwrap();
    let before = orphans(&home);
    before[0].discard().unwrap();
    assert_eq!(orphans(&home), []);
    // Another window's discard leaves this one alone.
    recovery::rescue(&home, &fight(), &unsaved_file(&folder.path().join("mill.ron"))).unwrap();
    orphans(&home)[0].discard().unwrap();
    before[0].undiscard().unwrap();
    assert_eq!(orphans(&home), before);
}

#[test]
fn the_window_hears_when_writing_fails_and_when_it_works_again() {
    let (folder, home) = home();
    let obstacle = folder.path().join("home");
    fs::write(&obstacle, "").unwrap();
    let (wake, woken) = channel();
    let autosave = Autosave::start(&home, None, move || wake.send(()).unwrap());
    autosave.keep(&fight(), &Identity::fresh(), None);
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(autosave.report().unwrap().unwrap_err().to_string().contains("cannot be saved"));
    // The worker tries again by itself, without any further edit.
    fs::remove_file(obstacle).unwrap();
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(matches!((autosave.report(), autosave.report()), (Some(Ok(())), None)));
    wait_for_copy(&home, &fight());
}

#[test]
fn of_two_windows_that_were_offered_a_copy_only_one_gets_it() {
    let (folder, home) = home();
    recovery::rescue(&home, &fight(), &unsaved_file(&folder.path().join("ford.ron"))).unwrap();
    let [first, second] = [(); 2].map(|()| orphans(&home).remove(0));
    let autosave = Autosave::start(&home, Some(first.claim().unwrap()), || ());
    assert!(matches!(second.claim().unwrap_err().cause, Cause::Taken));
    assert!(matches!(second.discard().unwrap_err().cause, Cause::Taken));
    wait_for_copy(&home, &fight());
    autosave.clear();
    drop(autosave);
    assert!(matches!(second.claim().unwrap_err().cause, Cause::Taken));
    assert_eq!(fs::read_dir(home.join("recovery")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_copy_that_is_removed_is_written_again() {
    let (_folder, home) = home();
    let autosave = Autosave::start(&home, None, || ());
    autosave.keep(&fight(), &Identity::fresh(), None);
    wait_for_copy(&home, &fight());
    fs::rename(home.join("recovery"), home.join("elsewhere")).unwrap();
    wait_for_copy(&home, &fight());
    assert_eq!(orphans(&home), []);
}

#[test]
fn a_copy_whose_lock_fails_is_reported_and_tried_again() {
    let (_folder, home) = home();
    inject(Call::Lock, &home.join("recovery"), 110, usize::MAX);
    let (wake, woken) = channel();
    let autosave = Autosave::start(&home, None, move || wake.send(()).unwrap());
    autosave.keep(&fight(), &Identity::fresh(), None);
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(autosave.report().unwrap().unwrap_err().to_string().contains("os error 110"));
    inject(Call::Lock, &home.join("recovery"), 110, 0);
    wait_for_copy(&home, &fight());
    woken.recv_timeout(PATIENCE).unwrap();
    assert_eq!(fs::read_dir(home.join("recovery")).unwrap().count(), 2);
}
