//! A night in a campaign.

use std::path::PathBuf;

use egui::Key;
use tempfile::{TempDir, tempdir};

use super::Window;
use crate::campaign::Campaign;
use crate::gui::action::Action;
use crate::gui::command::LibraryRequest;
use crate::gui::view::View;
use crate::rules::fighter::Side;
use crate::sheet::Conflict;
use crate::store::campaign;

fn folder(home: &TempDir) -> PathBuf {
    home.path().join("Salt Road")
}

fn on_disk(home: &TempDir) -> Campaign {
    campaign::read(&folder(home)).unwrap()
}

fn megs_wounds(home: &TempDir) -> [u8; 3] {
    on_disk(home).characters[0].sheet.harm[Conflict::Fight].0
}

/// Meg, and two encounters against an orc, on the campaign's page.
fn prepared() -> (TempDir, Window) {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.click("New campaign…").give_path(&folder(&home)).settle();
    window.click("+ Add a hero").enter("Meg: Cutlass Good");
    for title in ["Ford", "Bridge"] {
        window.click("+ Encounter").enter(title).click("Someone new for Foes").enter("Orc: Axe Good").click("Campaign");
    }
    (home, window)
}

#[test]
fn one_click_carries_the_wounds_and_opens_the_next_and_undo_takes_them_back() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("set Meg hurt; flee Orc").click("Carry it, and go on to Bridge");
    assert_eq!((window.notice(), megs_wounds(&home)), ("Carried from Ford. Meg: Hurt.", [0, 1, 0]));
    assert_eq!(window.expect("title=Bridge Meg.rating=0").app().view, View::Prepare);
    window.click("Undo");
    assert_eq!((megs_wounds(&home), window.shows("Carry to the party: Ford")), ([0; 3], true));
    window.until(|window| window.shows("50% to win if rested"));
    window.click("Open Bridge").expect("Meg.rating=0");
    assert_eq!(megs_wounds(&home), [0, 1, 0]);
}

#[test]
fn a_fight_that_was_left_uncarried_is_carried_before_the_next_starts() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("set Meg hurt; flee Orc");
    drop(window);
    let mut window = Window::open(home.path(), Some(folder(&home)));
    window.click("Prepare: Bridge").click("Start").expect("Meg.rating=0");
    assert_eq!(on_disk(&home).characters[0].history.len(), 1);
}

#[test]
fn a_correction_to_a_carried_fight_reaches_the_party_and_a_file_opens_with_its_campaign() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("set Meg hurt; flee Orc").click("Carry it, and go on to Bridge");
    drop(window);
    let first = on_disk(&home).nights[0].slots[0].file.clone();
    let mut window = Window::open(home.path(), Some(folder(&home).join(first.as_str())));
    window.enter("undo; set Meg unhurt; set Meg very hurt; flee Orc").click("Campaign");
    assert_eq!(megs_wounds(&home), [0, 0, 1]);
    window.click("Rest").click("Start: Bridge").expect("Meg.rating=0");
}

#[test]
fn an_edit_to_a_hero_in_prepare_is_an_edit_to_the_party() {
    let (home, mut window) = prepared();
    window.click("Prepare: Bridge");
    window.command(crate::gui::command::Command::Sheet(Some(crate::gui::command::Subject::Member(
        crate::rules::fighter::Id(0),
    ))));
    window.click("Raise rating of ability 1").click("Campaign").click("Start: Ford").expect("Meg.rating=2");
    assert_eq!(
        on_disk(&home).characters[0].sheet.abilities[0].rating.to_owned(),
        window.state().sheet(crate::rules::fighter::Id(0)).abilities[0].rating
    );
}

#[test]
fn awards_and_advances_are_in_the_history_and_the_recap_reads_as_a_story() {
    let (_home, mut window) = prepared();
    window.click("Start: Ford").enter("+4 0 ride; +4 0 cash").click("Campaign").click("Carry to the party: Ford");
    window.click("Award experience…").click("Award it").click("Meg's sheet").click("Raise…").click("Raise it");
    assert!(["Ford, won", "+1 experience", "Cutlass Good → Great"].iter().all(|deed| window.shows(deed)));
    window.press(Key::Escape).click("Recap for the players");
    assert!(window.shows("Meg faced Orc. Early on, Meg brought down Orc."));
}

#[test]
fn a_missing_encounter_is_marked_in_its_place() {
    let (home, window) = prepared();
    drop(window);
    std::fs::remove_file(folder(&home).join(on_disk(&home).nights[0].slots[0].file.as_str())).unwrap();
    let window = Window::open(home.path(), Some(folder(&home)));
    assert!(window.shows("Find it…: Ford") && window.shows("is missing") && window.shows("Start: Bridge"));
}

#[test]
fn the_example_campaign_is_ready_for_its_second_night() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.click("The Salt Road").settle();
    assert!(
        window.shows("Start: Trouble at the Ferry") && window.shows("Recap of Night 1") && !window.shows("Find it")
    );
}

#[test]
fn outside_a_campaign_start_asks_if_the_roster_has_changed() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Cutlass Good", "vs", "Orc: Axe Good"]);
    let prepared = window.command(LibraryRequest::KeepSide(Side(0))).encounter().clone();
    window.enter("set Meg hurt; flee Orc").command(Action::CarryBack).click("Carry it back");
    window.begin(prepared).click("Prepare").click("Start");
    assert_eq!(window.app().view, View::Prepare);
    assert_eq!(window.click("Bring up to date, and start").expect("Meg.rating=0").app().view, View::Fight);
}
