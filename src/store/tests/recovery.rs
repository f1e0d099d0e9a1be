//! Recovery copies.

use std::fs;
use std::sync::mpsc::channel;
use std::time::Duration;

use tempfile::TempDir;

use super::{fight, longer};
use crate::encounter::Encounter;
use crate::store::recovery::{self, Keeper, orphans};
use crate::store::{Home, format};

/// Only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(60);

fn home() -> (TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(&folder.path().join("home"));
    (folder, home)
}

fn left_behind(home: &Home) -> Vec<Encounter> {
    orphans(home).iter().map(|orphan| format::open(&orphan.copy).unwrap().0).collect()
}

fn wait_for_copy(home: &Home, encounter: &Encounter) {
    let copies = || fs::read_dir(home.join("recovery")).into_iter().flatten().flatten().map(|entry| entry.path());
    let copies = || copies().filter(|path| path.extension().is_some_and(|end| end == "ron"));
    for _ in 0..PATIENCE.as_millis() / 5 {
        if copies().any(|copy| format::open(&copy).is_ok_and(|(kept, _)| kept == *encounter)) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("no copy was written");
}

#[test]
fn a_copy_is_offered_between_the_dice_and_the_choice_and_the_gms_file_is_untouched() {
    let (folder, home) = home();
    let own = folder.path().join("ford.ron");
    fs::write(&own, "as saved").unwrap();
    Keeper::start(&home, None, || ()).keep(&fight(), Some(&own));
    assert_eq!(left_behind(&home), [fight()]);
    assert!(fight().state().is_mid_roll());
    assert_eq!(orphans(&home)[0].from.as_ref(), Some(&own));
    assert_eq!(fs::read_to_string(own).unwrap(), "as saved");
}

#[test]
fn the_copy_follows_play_undo_and_correction_while_the_window_is_open() {
    let (_folder, home) = home();
    let keeper = Keeper::start(&home, None, || ());
    let mut encounter = fight();
    for entry in ["cash", "undo", "undo", "correct 1 +1 0", "note done"] {
        encounter = longer(&encounter, entry);
        keeper.keep(&encounter, None);
        wait_for_copy(&home, &encounter);
        assert_eq!(orphans(&home), []);
    }
    drop(keeper);
    assert_eq!(left_behind(&home), [encounter]);
}

#[test]
fn starting_another_encounter_discards_none() {
    let (_folder, home) = home();
    for encounter in [fight(), Encounter::default()] {
        Keeper::start(&home, None, || ()).keep(&encounter, None);
    }
    let third = Keeper::start(&home, None, || ());
    third.keep(&longer(&fight(), "ride"), None);
    third.clear();
    drop(third);
    let left = left_behind(&home);
    assert!(left.len() == 2 && left.contains(&fight()) && left.contains(&Encounter::default()));
}

#[test]
fn an_adopted_copy_is_offered_to_no_other_window_and_goes_once_it_is_saved() {
    let (folder, home) = home();
    let own = folder.path().join("ford.ron");
    recovery::rescue(&home, &fight(), &own).unwrap();
    let keeper = Keeper::start(&home, orphans(&home).first(), || ());
    assert_eq!(orphans(&home), []);
    drop(keeper);
    assert_eq!(orphans(&home)[0].from, Some(own));
    Keeper::start(&home, orphans(&home).first(), || ()).clear();
    assert_eq!(fs::read_dir(home.join("recovery")).unwrap().count(), 0);
}

#[test]
fn a_discard_can_be_taken_back() {
    let (folder, home) = home();
    recovery::rescue(&home, &fight(), &folder.path().join("ford.ron")).unwrap();
    let before = orphans(&home);
    let binned = recovery::discard(&before[0]).unwrap();
    assert_eq!(orphans(&home), []);
    recovery::undiscard(&before[0], &binned).unwrap();
    assert_eq!(orphans(&home), before);
}

#[test]
fn the_window_hears_when_writing_fails_and_when_it_works_again() {
    let (folder, home) = home();
    let obstacle = folder.path().join("home");
    fs::write(&obstacle, "").unwrap();
    let (wake, woken) = channel();
    let keeper = Keeper::start(&home, None, move || wake.send(()).unwrap());
    keeper.keep(&fight(), None);
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(keeper.news().unwrap().unwrap_err().to_string().contains("cannot be saved"));
    fs::remove_file(obstacle).unwrap();
    keeper.keep(&fight(), None);
    woken.recv_timeout(PATIENCE).unwrap();
    assert!(matches!((keeper.news(), keeper.news()), (Some(Ok(())), None)));
}
