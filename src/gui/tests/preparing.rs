//! Prepare, the rules editor and the roster.

use egui::{Event, Key};
use tempfile::tempdir;

use super::{GROUP, Window};
use crate::gui::action::Action;
use crate::gui::view::View;
use crate::rules::fighter::Id;

#[test]
fn a_side_with_nobody_on_it_is_named_and_deletions_are_undone() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.ctrl(Key::Num1).click("More for Troll").click("Duplicate").expect("Troll_2.rating=2");
    window.click("More for Bran").click_part("Target").click("Troll");
    assert_eq!(window.state().part(Id(1)).condition().target, Some(Id(2)));
    window.click("More for Troll").click("Remove").click("More for Troll 2").click("Remove").ctrl(Key::Num2);
    assert!(window.shows("Side 2 (Foes) has nobody on it"));
    window.ctrl(Key::Z).ctrl(Key::Z).expect("Troll.rating=2 Troll_2.rating=2");
    window.ctrl(Key::Num1).fill("Someone new for Foes", "Ogre: Club Grate").press(Key::Enter);
    assert!(window.shows("Club Grate") && window.state().cast.len() == 4);
}

#[test]
fn a_rating_is_changed_from_its_row_for_every_copy() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Good", "vs", "3 Imp: Fair"]);
    window.ctrl(Key::Num1).click("The rating of Imps").click("Superb").expect("Imp_1.rating=3 Imp_3.rating=3 steps=0");
}

#[test]
fn a_table_that_makes_no_sense_is_refused_and_house_rules_are_kept() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.command(Action::RuleOptions).click("Raise Bonus for riding: Narrow").click("Raise Bonus for riding: Narrow");
    assert!(window.shows("a wider win would gain less"));
    assert_eq!(window.state().rules.value("gains").unwrap(), "2,2,3,4");
    window.fill("Name for these house rules", "Generous").press(Key::Enter).click("Reset to the preset");
    assert_eq!(window.state().rules.value("gains").unwrap(), "1,2,3,4");

    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).click("Choose the rules").click("Generous");
    assert_eq!(window.state().rules.value("gains").unwrap(), "2,2,3,4");
}

#[test]
fn the_next_encounter_starts_with_the_wounds_of_the_last() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).click("Paste a stat block…");
    window.0.event(Event::Paste("Sly Wen\nKnife: Fair to Great\n".into()));
    window.settle().click("Great").click("Add 1 sheet").expect("Sly_Wen.rating=2");
    window.click("More for the side Heroes").click("Keep in the roster as a party");
    window.fill("Someone new for Foes", "2 imps").press(Key::Enter).click("Start");
    window.enter("set Wen hurt 1; flee Imps").expect("over=true");
    assert_eq!(window.app().library.roster().find("Sly Wen").unwrap().unwrap().sheet.harm.0[0].total(), 0);
    window.click("More to follow").click("Carry back to the roster…").click("Carry it back");
    window
        .ctrl(Key::N)
        .fill("Someone new for Heroes", "Heroes")
        .press(Key::Enter)
        .expect("Sly_Wen.boxes=1 Sly_Wen.rating=1");

    window.click("Add Heroes, and more").click("Rest").click("Bring up to date").expect("Sly_Wen.boxes=0");
}

#[test]
fn a_dialog_keeps_its_menus_in_front_and_its_text_through_a_stray_click() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).click("Paste a stat block…");
    window.0.event(Event::Paste("Wen\nSkills\nKnife: Good\n\nOld Tam\nStaff: Fair".into()));
    window.settle().click("Line 5").click("Start a sheet: line 5");
    for side in ["Join Foes", "Join Heroes", "Join Foes"] {
        window.click("The side that they join").click(side);
    }
    window.click("File").click("Add 2 sheets").expect("Wen.rating=1 Old_Tam.rating=0");
    assert_eq!(window.state().part(Id(1)).side.0, 1);
}

#[test]
fn running_an_encounter_does_not_use_it_up() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    let prepared = window.encounter().clone();
    window.enter("0 -2 ride; add Troll").command(Action::RunAgain);
    assert_eq!((window.encounter(), window.app().view), (&prepared, View::Prepare));
}

#[test]
fn tune_is_applied_in_one_click_and_old_odds_are_never_shown() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride risk=Poor raise=off", &["A: Great", "vs", "B: Good"]);
    window.ctrl(Key::Num1).until(|window| window.shows("% to win") && !window.app().worker.is_working());
    assert!(window.shows("This will drag") && window.shows("if the players play casually"));
    let old = window.app().doc.revision();
    window.click("Tune").click("% for the players").click("Rounds");
    window.until(|window| window.shows("Apply: Risk: Poor → Good") && !window.shows("Stop Tune"));
    window.click("Apply: Risk: Poor → Good");
    assert_eq!(window.state().rules.value("risk").unwrap(), "Good");
    assert!(window.app().worker.live_odds(old).is_none());
    window.click("Roster").until(|window| window.shows("% to win") && !window.shows("This will drag"));
}

#[test]
fn a_foe_is_added_by_a_name_a_count_and_a_strength_and_made_easier_in_a_click() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "chain", &["Meg: 5W, edge 4, keeps target", "vs", "Orc: 19"]);
    window.ctrl(Key::Num1).fill("Someone new for Foes", "Gnolls").click("How many for Foes").click("× 2");
    window.click("Rating for Foes").click("weak: 20").click("Add to Foes").expect("Gnoll_2.rating=20");
    assert_eq!(window.state().fighter(Id(2)).stats.edge, 4);
    window.until(|window| window.shows("Deadly")).click("Easier");
    let before = window.app().doc.revision();
    window.until(|window| window.app().doc.revision() != before);
    window.until(|window| window.app().worker.live_odds(window.app().doc.revision()).is_some());
    let live = window.app().worker.live_odds(window.app().doc.revision()).unwrap();
    assert!((live.forecast.middle() - 0.5).abs() < 0.07, "{}", live.forecast.middle());
}

#[test]
fn the_form_adds_the_rating_that_it_shows() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).type_text("Alda").click("Add to Heroes").expect("Alda.rating=1");
    window.fill("Someone new for Foes", "Goblin").click("Rating for Foes").click("Poor").click("Add to Foes");
    assert!(window.expect("Goblin.rating=-2").state().sheet(Id(1)).traits.minion);
    window.fill("Someone new for Foes", "Troll").click("Add to Foes");
    assert_eq!(
        window.state().sheet(Id(2)).abilities,
        window.app().library.roster().find("Troll").unwrap().unwrap().sheet.abilities
    );
}

#[test]
fn the_best_plan_is_followed_in_a_click() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "chain", &["Meg: 5W", "vs", "Brute: 5W", "Witch: 10, vital"]);
    window.command(Action::WinChances).until(|window| window.shows("★ Meg on Witch")).click_part("★ Meg on Witch");
    assert_eq!(window.state().part(Id(0)).condition().target, Some(Id(2)));
}

#[test]
fn a_plan_that_is_passed_up_is_marked_on_the_live_plot_until_that_is_undone() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "chain", &["Meg: 5W", "vs", "Brute: 5W", "Witch: 10, vital"]);
    window.command(Action::WinChances).until(|window| window.shows("★ Meg on Witch")).enter("10 10");
    let marks = |window: &Window| window.app().worker.chances().costly_choices.clone();
    window.until(|window| !marks(window).is_empty());
    assert_eq!(marks(&window), [(1, "missed: Meg on Witch".to_string())]);
    assert!(marks(window.ctrl(Key::Z)).is_empty());
}

#[test]
fn a_pasted_line_is_settled_by_a_click_or_edited_in_place() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).click("Paste a stat block…");
    window.0.event(Event::Paste("Wen\nKnife: Excellent\nOffence: -6 (sting)\nSing: Fair".into()));
    window.settle().click("Note: line 3").fill("Line 2", "Knife: Superb").click("Add 1 sheet").expect("Wen.rating=3");
    let sheet = window.state().sheet(Id(0));
    assert_eq!((sheet.abilities.len(), &*sheet.notes), (2, "Offence: -6 (sting)"));
}
