//! Tests that no work is lost: saving, opening and recovery copies.

use std::path::{Path, PathBuf};

use egui::Key;
use tempfile::tempdir;

use super::{GROUP, Window};
use crate::gui::action::Action;
use crate::gui::command::{Command, LibraryRequest};
use crate::gui::view::View;
use crate::rules::fighter::Side;
use crate::sheet::{Rating, Scale, Sheet};
use crate::store::roster::{EntryKind, RosterFile};
use crate::store::{self, DataFolder, format};

#[test]
fn a_fight_is_saved_by_a_typed_path_and_opens_as_an_argument() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.enter("0 -2 ride; +3 0").ctrl(Key::S);
    assert!(window.shows("No file dialog is available"));
    window.give_path(&home.path().join("ford"));
    assert!(window.shows("✓ Saved"));
    let played = window.encounter().clone();
    drop(window);

    let mut window = Window::open(home.path(), Some(home.path().join("ford.ron")));
    assert_eq!((window.encounter(), window.app().view), (&played, View::Fight));
    window.ctrl(Key::W);
    assert!(window.shows("Open Untitled encounter") && !window.shows("Recover"));
    assert_eq!(window.app().library.listings.recent[0].status, "in round 1");
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_encounter_opens_and_a_dropped_text_is_a_stat_block() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    let mut drop_file = |name: &str, text: &str| {
        std::fs::write(home.path().join(name), text).unwrap();
        window.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(home.path().join(name))));
        window.settle().settle();
    };
    drop_file("a.ron", &format::write(crate::testing::Table::new("ride", &GROUP).encounter()));
    drop_file("b.txt", "Sly Wen\nKnife: Great\n");
    window.click("Add 1 sheet").expect("Troll.rating=2 Sly_Wen.rating=2");
}

#[test]
fn every_unsaved_encounter_is_offered_exactly_where_it_was() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.enter("0 -2");
    let between_dice_and_choice = window.encounter().clone();
    window.ctrl(Key::N).fill("Title", "Half prepared");
    // A second window is not offered what the first has open.
    window.until(|_| {
        std::fs::read_dir(home.path().join("recovery"))
            .unwrap()
            .flatten()
            .filter(|file| file.path().extension().is_some_and(|end| end == "ron"))
            .count()
            == 2
    });
    assert!(!Window::open(home.path(), None).shows("Recover Half prepared"));
    drop(window);

    let mut window = Window::open(home.path(), None);
    window.click("Discard the unsaved Half prepared");
    assert!(!window.shows("Recover Half prepared"));
    window.click("Undo");
    assert!(window.shows("Recover Half prepared"));
    window.click("Recover Untitled encounter");
    assert_eq!(*window.encounter(), between_dice_and_choice);
    window.type_text("r").expect("Meg.bonus=2");
}

#[test]
fn opening_a_file_offers_the_newer_work_on_it() {
    let (home, mut window, path) = saved();
    window.enter("0 -2 ride");
    drop(window);
    let mut window = Window::open(home.path(), Some(path.clone()));
    window.click("Recover it").expect("Meg.bonus=2").ctrl(Key::S);
    assert_eq!(store::open(&path).unwrap().0, *window.encounter());
}

/// A window whose fight has just been saved, with its data folder and the path of the file.
fn saved() -> (tempfile::TempDir, Window, PathBuf) {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    let path = home.path().join("ford.ron");
    window.ctrl(Key::S).give_path(&path);
    (home, window, path)
}

#[test]
fn a_file_changed_elsewhere_is_not_overwritten_unasked_and_can_be_restored() {
    let (_home, mut window, path) = saved();
    let theirs = std::fs::read_to_string(&path).unwrap().replace("Troll", "Ogre");
    std::fs::write(&path, &theirs).unwrap();
    window.enter("0 -2 ride").ctrl(Key::S);
    assert!(window.shows("changed by another program"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), theirs);
    window.click("Overwrite it");
    assert_eq!(store::open(&path).unwrap().0, *window.encounter());
    window.command(Action::Versions).click("Restore version 1").expect("Ogre.rating=2 steps=0");
    assert!(!window.app().doc.is_saved());
}

#[test]
fn a_failed_save_says_so_and_keeps_the_work() {
    let (home, mut window, _) = saved();
    window.enter("0 -2 ride").command(Action::SaveAs).give_path(&home.path().join("no such drive/ford.ron"));
    assert!(window.notice().contains("cannot be saved"), "{}", window.notice());
    assert!(!window.expect("Meg.bonus=2").app().doc.is_saved());
}

#[test]
fn a_file_that_failed_to_open_changes_nothing_and_is_never_written_over() {
    let (home, mut window, _) = saved();
    let path = home.path().join("damaged.ron");
    let damaged = "(\n format: 1,\n titel: \"x\",\n)";
    std::fs::write(&path, damaged).unwrap();
    window.enter("0 -2 ride").ctrl(Key::O).give_path(&path);
    assert!(window.notice().contains("line 3") && window.notice().contains("titel"), "{}", window.notice());
    window.expect("Meg.bonus=2").command(Action::SaveAs).give_path(&path);
    assert!(window.notice().contains("is not written over"), "{}", window.notice());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), damaged);
}

#[test]
fn work_that_cannot_be_kept_is_not_put_away_unasked() {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("recovery"), "a file where the folder should be").unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.until(|window| window.notice().contains("No recovery copy")).enter("0 -2 ride").ctrl(Key::N);
    assert!(window.expect("Meg.bonus=2").shows("not kept anywhere"));
    assert!(window.click("Lose it and go on").state().cast.is_empty());
}

#[test]
fn exports_are_written_from_the_menu() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "chain", &["Asta: 10W", "vs", "Imp: 14"]);
    window
        .enter("1 20")
        .click("File")
        .click("Export…")
        .click("Format")
        .click("Markdown")
        .click("For the GM")
        .give_path(&home.path().join("story"));
    assert!(std::fs::read_to_string(home.path().join("story.md")).unwrap().contains("Victory for Heroes"));
}

#[test]
fn of_two_windows_that_offer_a_copy_the_second_is_told_that_it_is_taken() {
    let home = tempdir().unwrap();
    Window::fighting(home.path(), "ride", &GROUP).enter("0 -2");
    let [mut first, mut second] = [(); 2].map(|()| Window::open(home.path(), None));
    first.click("Recover Untitled encounter").expect("steps=1");
    second.click("Recover Untitled encounter");
    assert!(second.notice().contains("Another window has taken"), "{}", second.notice());
    assert!(second.state().cast.is_empty() && !second.shows("Recover Untitled"));
}

fn own_entries(home: &Path) -> Vec<Sheet> {
    let file = RosterFile::open(Some(DataFolder::at(home)));
    file.roster().entries().filter(|entry| !entry.is_ready_made()).map(|entry| entry.sheet.clone()).collect()
}

#[test]
fn two_windows_edit_one_roster_entry_and_both_edits_stay() {
    let home = tempdir().unwrap();
    let meg = Sheet::plain("Meg", Scale::Fudge);
    RosterFile::open(Some(DataFolder::at(home.path())))
        .change(|roster| roster.add(EntryKind::Character, &[], meg))
        .unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Window::open(home.path(), None));
    for window in [&mut one, &mut other] {
        window.ctrl(Key::N).click("Meg in the roster");
    }
    other.click("Raise rating of ability 1");
    drop(other);
    one.click("Raise points");
    assert!(one.shows("Undo: Meg's roster entry"));
    let kept = || own_entries(home.path()).iter().map(|meg| (meg.rating(Scale::Fudge), meg.points)).next();
    one.until(|_| kept() == Some((Some(Rating::Fudge(2)), 1))).ctrl(Key::Z);
    assert_eq!(kept(), Some((Some(Rating::Fudge(2)), 0)));
}

#[test]
fn all_that_is_typed_into_a_ready_made_entry_goes_to_its_copy() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).click("Bandit in the roster").fill("Name on the sheet", "N").type_text("ight Hound");
    window.until(|_| own_entries(home.path()).first().is_some_and(|entry| entry.name != "Bandit"));
    window.until(|window| !window.app().library.editor.is_saving());
    assert_eq!(own_entries(home.path()).iter().map(|entry| &entry.name).collect::<Vec<_>>(), ["Night Hound"]);
}

#[test]
fn a_roster_edit_that_cannot_be_saved_is_asked_about_and_saved_once_it_can_be() {
    let home = tempdir().unwrap();
    let meg = Sheet::plain("Meg", Scale::Fudge);
    let mut file = RosterFile::open(Some(DataFolder::at(home.path())));
    file.change(|roster| roster.add(EntryKind::Character, &[], meg)).unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).click("Meg in the roster");
    // A file from a later release is never written over.
    let path = file.path().unwrap();
    let sound = std::fs::read(&path).unwrap();
    std::fs::write(&path, "(format: 99)").unwrap();
    window.click("Raise points").until(|window| window.notice().contains("The roster is not saved"));
    assert!(window.ctrl(Key::Z).shows("Undo: Meg's roster entry"));
    assert!(window.command(Action::Quit).shows("Changes to the roster are not kept anywhere"));
    std::fs::write(&path, sound).unwrap();
    window.until(|_| own_entries(home.path())[0].points == 1);
}

#[test]
fn undo_names_and_takes_back_the_latest_thing_done_in_the_encounter_or_the_roster() {
    for entries in ["", "0 -2 ride"] {
        let home = tempdir().unwrap();
        let mut window = Window::fighting(home.path(), "ride", &GROUP);
        let before = window.enter(entries).encounter().clone();
        let keep = || Command::Library(LibraryRequest::KeepSide(Side(0)));
        let kept = window.command(keep()).encounter().clone();
        assert!(window.enter("note hello").shows("Undo: note"));
        assert!(window.ctrl(Key::Z).shows("Undo: the party Heroes"));
        assert_eq!((window.ctrl(Key::Z).encounter(), own_entries(home.path()).len()), (&before, 0));
        assert_eq!((window.ctrl(Key::Y).encounter(), own_entries(home.path()).len()), (&kept, 2));
        window.ctrl(Key::Z).command(keep()).enter("undo").command(keep()).enter("set Meg hurt").command(keep());
        assert_eq!(own_entries(home.path()).len(), 2);
        assert!(window.type_text("+1").shows("Undo: typing"));
    }
}

#[test]
fn a_queued_save_is_of_the_encounter_that_was_open_when_it_was_asked_for() {
    use crate::gui::command::{Command, Commands};
    let home = tempdir().unwrap();
    let saved = |path| crate::store::open(path).unwrap().0.steps().len();
    let path = home.path().join("duel.ron");
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Good", "vs", "Orc: Good"]);
    window.ctrl(Key::S).give_path(&path).enter("0 0");
    window.0.state_mut().execute_all(Commands(vec![Command::Do(Action::Save), Command::Do(Action::New)]));
    assert!(window.settle().app().doc.is_blank() && !window.shows("Overwrite it"));
    assert_eq!(saved(&path), 1);
}
