//! Tests of running a night in a campaign.

use std::path::PathBuf;

use egui::Key;
use tempfile::{TempDir, tempdir};

use super::Window;
use crate::campaign::Campaign;
use crate::gui::action::Action;
use crate::gui::command::LibraryRequest;
use crate::gui::view::View;
use crate::rules::Preset;
use crate::rules::fighter::{Id, Side};
use crate::sheet::{Conflict, Scale};
use crate::store::campaign;
use crate::testing::Table;

fn folder(home: &TempDir) -> PathBuf {
    home.path().join("Salt Road")
}

fn on_disk(home: &TempDir) -> Campaign {
    campaign::read(&folder(home)).unwrap()
}

/// Meg's counts of light, middling and severe wounds, as the campaign's file has them.
fn megs_wounds(home: &TempDir) -> [u8; 3] {
    on_disk(home).characters[0].sheet().harm[Conflict::Fight].0
}

/// Makes a campaign with the hero Meg and two encounters against an orc, and leaves the window on the campaign's page.
fn prepared() -> (TempDir, Window) {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.click("New campaign…").give_path(&folder(&home)).click("Start the campaign");
    window.click("+ Add a hero").enter("Meg: Cutlass Good");
    for title in ["Ford", "Bridge"] {
        window.click("+ Encounter").enter(title).click("Someone new for Foes").enter("Orc: Axe Good").click("Campaign");
    }
    (home, window)
}

/// The file of the encounter at this place in the first night.
fn file(home: &TempDir, place: usize) -> PathBuf {
    let campaign = on_disk(home);
    folder(home).join(campaign.records[&campaign.nights[0].encounters[place]].file.as_str())
}

#[test]
fn the_party_has_the_wounds_as_the_fight_ends_and_undo_takes_them_back() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("set Meg hurt; flee Orc");
    assert_eq!((window.shows("Meg: Hurt."), megs_wounds(&home)), (true, [0, 1, 0]));
    window.ctrl(Key::Z);
    assert_eq!(megs_wounds(&home), [0; 3]);
    window.ctrl(Key::Y).click("Go on to Bridge");
    assert_eq!(window.expect("title=Bridge Meg.rating=0").app().view, View::Prepare);
    window.click("Campaign").until(|window| window.shows("% if rested"));
    assert_eq!(window.click("Recover fully").notice(), "Meg recovered.");
    window.click("Start: Bridge").expect("Meg.rating=1");
}

#[test]
fn a_correction_reaches_the_party_and_a_file_opens_with_its_campaign() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("set Meg hurt; flee Orc");
    drop(window);
    let mut window = Window::open(home.path(), Some(file(&home, 0)));
    window.enter("undo; set Meg unhurt; set Meg very hurt; flee Orc").click("Campaign");
    assert_eq!((megs_wounds(&home), on_disk(&home).characters[0].history().fights().count()), ([0, 0, 1], 1));
    window.click("Rest").click("Start: Bridge").expect("Meg.rating=0");
}

#[test]
fn a_restored_earlier_version_is_the_latest_revision() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("set Meg hurt; flee Orc").command(Action::Versions).click("Restore version 1");
    window.click("Campaign");
    assert_eq!((megs_wounds(&home), window.shows("Start: Ford"), window.shows("older")), ([0; 3], true, false));
}

#[test]
fn starting_while_another_is_unfinished_asks_what_to_do_with_it() {
    for (answer, facts) in [
        ("Count it as it stands: Ford", "title=Bridge Meg.rating=0"),
        ("Skip it: Ford", "title=Bridge Meg.rating=1"),
        ("Leave it for later", "title=Bridge Meg.rating=1"),
        ("Go back and finish it: Ford", "title=Ford steps=1"),
    ] {
        let (_home, mut window) = prepared();
        window.click("Start: Ford").enter("set Meg hurt").click("Campaign").click("Prepare: Bridge").click("Start");
        window.click(answer).expect(facts);
        assert!(!window.enter("note on we go").shows("is unfinished"), "{answer}");
        assert!(window.last_line().contains("on we go"), "{answer}");
    }
}

#[test]
fn a_fight_undone_to_its_start_has_the_party_as_it_stands_and_can_still_be_redone() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("set Meg hurt").ctrl(Key::Z).click("Campaign");
    window
        .click("Meg's sheet")
        .click("Raise rating of ability 1")
        .press(Key::Escape)
        .click("Fight")
        .expect("Meg.rating=2");
    window.command(crate::encounter::Order::Redo).expect("steps=1 Meg.rating=0").enter("flee Orc");
    let meg = on_disk(&home).characters[0].sheet().clone();
    assert_eq!((String::from(meg.abilities[0].rating), megs_wounds(&home)), ("Great".into(), [0, 1, 0]));
}

#[test]
fn the_campaigns_page_neither_plays_the_open_encounter_nor_leads_to_one_from_outside() {
    let (home, mut window) = prepared();
    for action in [Action::Roll, Action::RollRound, Action::Note] {
        assert_eq!(window.command(action).expect("steps=0").app().view, View::Campaign);
    }
    window.begin(Table::duel("ride", "Good", "Good").encounter().clone()).click("Campaign");
    assert!(!window.shows("Review") && !window.shows("Odds"));
    assert_eq!(window.ctrl(Key::Num2).app().view, View::Campaign);
    assert_eq!(on_disk(&home).characters[0].history().fights().count(), 0);
}

#[test]
fn reinforcements_bring_in_a_hero_whose_player_is_late() {
    let (home, mut window) = prepared();
    window.click("+ Add a hero").enter("Dag: Axe Good").click("More for Dag").click("Away this night");
    window.click("Start: Ford").enter("add Dag: Club Poor").command(Action::Reinforce).click("From the campaign: Dag");
    window.enter("set Dag #2 hurt; end");
    assert_eq!(on_disk(&home).characters[1].sheet().harm[Conflict::Fight].0, [0, 1, 0]);
    assert_eq!(window.state().part(Id(3)).side, Side(0));
}

#[test]
fn a_promoted_follower_can_be_kept_as_a_hero_and_a_hero_marked_dead() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("edit Meg: follower Hal; promote Meg Hal; flee Orc");
    window
        .click("More to follow")
        .click_part("Keep as a hero")
        .click("Hal, here")
        .click("Campaign")
        .click("More for Meg")
        .click("Mark as dead");
    let state = window.click("Open Bridge").state();
    assert_eq!(state.ids().map(|id| state.label(id)).collect::<Vec<_>>(), ["Orc", "Hal"]);
    assert_eq!(on_disk(&home).characters[0].sheet().followers, []);
}

#[test]
fn notes_typed_while_the_campaign_cannot_be_saved_stay_and_are_saved_later() {
    let (home, mut window) = prepared();
    let moved = home.path().join("moved");
    std::fs::rename(folder(&home), &moved).unwrap();
    window.fill("Notes on the night", "The troll lies.").until(|window| window.shows("Not saved"));
    assert!(!window.shows("✓ Saved") && window.notice().contains("Your changes are kept"));
    std::fs::rename(&moved, folder(&home)).unwrap();
    window.until(|window| window.shows("✓ Saved"));
    assert_eq!(on_disk(&home).nights[0].notes, "The troll lies.");

    std::fs::rename(folder(&home), &moved).unwrap();
    window.fill("Notes on the night", "So does her son.");
    drop(window);
    let mut window = Window::open(home.path(), Some(moved.clone()));
    assert!(window.click("Compare…").shows("So does her son."));
    window.click("Use the copy");
    assert_eq!(campaign::read(&moved).unwrap().nights[0].notes, "So does her son.");
}

#[test]
fn a_new_campaign_asks_for_its_rules_so_that_a_d20_party_shows_its_ratings() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.click("New campaign…").give_path(&folder(&home)).click("Choose the rules");
    window.click_part(Preset::Chain.title()).click("Start the campaign").click("+ Add a hero").enter("Asta: Sword 10W");
    assert_eq!(on_disk(&home).rules.preset(), Preset::Chain);
    assert_eq!(on_disk(&home).characters[0].sheet().rating(Scale::D20).map(|rating| rating.number()), Some(30));
}

#[test]
fn an_encounter_that_is_opened_without_its_campaign_says_so() {
    let (home, window) = prepared();
    drop(window);
    let alone = home.path().join("alone.ron");
    std::fs::copy(file(&home, 0), &alone).unwrap();
    let mut window = Window::open(home.path(), Some(alone));
    assert!(window.expect("Meg.rating=1").notice().contains("last-known copy of the party"));
}

#[test]
fn the_next_scene_starts_from_what_has_happened_so_far() {
    let (home, mut window) = prepared();
    window.click("Start: Ford").enter("edit Meg: Run 4d; edit Orc: Run 3d; set Meg hurt").command(Action::NextScene);
    window.click("Start it").expect("rules=chase steps=0");
    assert_eq!((megs_wounds(&home), window.state().cast.len(), window.shows("is unfinished")), ([0, 1, 0], 2, false));
}

#[test]
fn an_edit_to_a_hero_in_prepare_is_an_edit_to_the_party() {
    let (home, mut window) = prepared();
    window.click("Prepare: Bridge");
    window.command(crate::gui::command::Command::Sheet(Some(crate::gui::command::Subject::Member(Id(0)))));
    window
        .click("Raise rating of ability 1")
        .click("Raise rating of ability 1")
        .ctrl(Key::Z)
        .click("Campaign")
        .click("Start: Ford")
        .expect("Meg.rating=2");
    assert_eq!(
        on_disk(&home).characters[0].sheet().abilities[0].rating.to_owned(),
        window.state().sheet(Id(0)).abilities[0].rating
    );
}

#[test]
fn awards_and_advances_are_in_the_history_and_the_recap_reads_as_a_story() {
    let (_home, mut window) = prepared();
    window.click("Start: Ford").enter("+4 0 ride; +4 0 cash").click("Campaign");
    window.click("Award experience…").click("Award it").click("Meg's sheet").click("Raise…").click("Raise it");
    assert!(["Ford, won", "+1 experience", "Cutlass Good → Great"].iter().all(|entry| window.shows(entry)));
    window.press(Key::Escape).click("Recap for the players");
    assert!(window.shows("Meg faced Orc.") && window.shows("Meg brought down Orc."));
}

#[test]
fn a_missing_encounter_is_marked_in_its_place() {
    let (home, window) = prepared();
    drop(window);
    std::fs::remove_file(file(&home, 0)).unwrap();
    let window = Window::open(home.path(), Some(folder(&home)));
    assert!(window.shows("Find it…: Ford") && window.shows("is missing") && window.shows("Start: Bridge"));
}

#[test]
fn the_example_campaign_is_ready_for_its_third_night() {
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

#[test]
fn the_players_see_the_party_until_the_next_encounter_is_started() {
    let (_home, mut window) = prepared();
    let scene_text = |window: &Window| format!("{:?}", window.app().players.scene());
    window.command(Action::Players);
    assert!(scene_text(&window).contains("The party") && !scene_text(&window).contains("Ford"));
    // The harness draws the players' window over the GM's, so it is closed while a button is clicked.
    window.command(Action::Players).click("Start: Ford").command(Action::Players);
    assert!(scene_text(&window).contains("Round 1 · Ford") && scene_text(&window).contains("Orc"));
    window.command(Action::Players).enter("set Meg hurt; flee Orc").click("Go on to Bridge").command(Action::Players);
    let between = scene_text(&window);
    assert!(
        between.contains("Meg")
            && between.contains("ticked: 1")
            && !between.contains("Bridge")
            && !between.contains("Orc")
    );
    window.command(Action::Show(View::Fight));
    assert!(scene_text(&window).contains("Round 1 · Bridge"));
}
