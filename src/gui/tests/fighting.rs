//! Running encounters, by keys and by clicks.

use egui::Key;
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use super::{GROUP, Window, series};
use crate::gui::action::Action;
use crate::gui::command::Command;
use crate::rules::fighter::Id;

/// Checks what the plot shows after two rounds of the group fight.
fn check_the_plots(window: &mut Window) {
    window.expect("round=3 Meg.followers=1 Meg.bonus=0 Troll.boxes=1");
    let plotted = |window: &Window| window.app().views.fight.plot.figure().clone();
    assert!(window.shows("Graph: Meg, Bran, Troll"));
    assert_eq!(series(&plotted(window), "Meg", "Bonus"), [0.0, 2.0, 0.0]);
    assert_eq!(series(&plotted(window), "Troll", "What a hit would do"), [-1.0, 1.0, -1.0]);
    let troll = plotted(window).rows.pop().unwrap();
    assert_eq!(troll.note, "1 Scratch");
    assert!(troll.pins.iter().any(|pin| format!("{:?}", pin.symbol) == "Mark(Hit)"));
}

#[test]
fn a_group_fight_by_keyboard_alone() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).enter(GROUP[0]).enter(GROUP[1]);
    window.tab_to("Someone new for Foes").enter(GROUP[3]).ctrl(Key::Num2);
    // The dice need Enter, but a choice is made by its letter alone.
    window.enter("+0 -2").type_text("r").expect("Meg.bonus=2");
    window.enter("+3 0").type_text("c").enter("0; -4 +2 cash; -2 +3; -3");
    check_the_plots(&mut window);
    window.enter("+4 -4 ride; +4 -4 ride; -4; +4 -4 cash; +4 -4 cash").expect("over=true winner=1");
    assert!(window.shows("Victory for Heroes"));
}

#[test]
fn tab_goes_all_the_way_round_long_lists() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["14 Hero: Great", "vs", "14 Foe: Good"]);
    window
        .tab_to("Hero 14's sheet")
        .ctrl(Key::Num1)
        .click("More for Heroes")
        .click_part("Show each")
        .tab_to("More for Hero 14")
        .tab_to("Someone new for Heroes");
}

#[test]
fn a_group_fight_by_clicks_alone() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    let exchange = |window: &mut Window, hero: &str, dice: [&str; 2], choice: &str| {
        window.click(&format!("{hero}'s die against Troll")).click(&format!("Face {}", dice[0]));
        window.click(&format!("Troll's die against {hero}")).click(&format!("Face {}", dice[1]));
        if !choice.is_empty() {
            window.click_part(choice);
        }
    };
    exchange(&mut window, "Meg", ["0", "−2"], "Let it ride: Bonus 0 → +2");
    exchange(&mut window, "Bran", ["+3", "0"], "Cash in: Fair − armour 1 = Mediocre: Troll takes 2 Scratches");
    window.click("Regeneration: die 1").click("Face 0");
    exchange(&mut window, "Meg", ["−4", "+2"], "Cash in");
    exchange(&mut window, "Bran", ["−2", "+3"], "");
    window.click("Regeneration: die 1").click("Face −3");
    check_the_plots(&mut window);
    window.click("What Troll can do").click_part("Flee").click("Troll").expect("over=true winner=1 Troll.out=true");
}

#[test]
fn a_refused_entry_says_why_and_keeps_its_text() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.enter("+5 0");
    assert!(window.shows("so +5 is not a roll"));
    assert_eq!(window.app().views.fight.entry.line.text, "+5 0");
    window.enter("target Zed Troll");
    assert!(window.shows("Nobody here is called “Zed”"));
    assert!(!window.encounter().has_begun());
}

#[test]
fn a_choice_can_be_typed_out_and_names_are_completed() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.enter("0 -2; ride").expect("Meg.bonus=2 steps=2");
    assert_eq!(window.app().views.fight.entry.line.error, None);
    window.type_text("mod Tr").press(Key::Tab).enter("-1 mud").expect("Troll.rating=1");
}

#[test]
fn a_sheet_is_edited_in_mid_fight_and_one_edit_is_one_undo() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.enter("0 -2").click("Troll's sheet").fill("Notes on the sheet", "rc cash ride");
    // The letters typed into the notes were not taken as the choice to ride or cash in.
    assert_eq!((window.state().sheet(Id(2)).notes.as_str(), window.encounter().steps().len()), ("rc cash ride", 2));
    window
        .fill("rating of ability 1", "Superb+1")
        .click("Troll: Hurt 1")
        .expect("Troll.rating=3 Troll.boxes=1 steps=4");
    window.ctrl(Key::Z).ctrl(Key::Z).expect("Troll.rating=2 Troll.boxes=0").ctrl(Key::Z);
    assert_eq!(window.state().sheet(Id(2)).notes, "");
    window.ctrl(Key::Y);
    assert_eq!(window.state().sheet(Id(2)).notes, "rc cash ride");
}

#[test]
fn a_past_roll_is_corrected_from_the_log_as_one_step_of_undo() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Great", "vs", "Corin: Great"]);
    window.enter("+1 0; +1 +1").expect("Meg.bonus=1 round=3");
    let before = window.encounter().clone();
    window.click("Meg beats Corin by 1 and rides: +1.").click_part("Edit step 1").type_text("+4 0");
    // A win by 4 needs a choice that was never made.
    assert!(window.shows("Meg: ride or cash?") && window.0.query_by_label("Change it").is_none());
    window.click("Let it ride");
    assert!(window.shows("Meg (Superb+3) beats Corin (Superb) by 3"));
    // The next roll now needs a choice too. It is the last step, so that choice is made in play, not in the dialog.
    window.click("Change it").expect("Meg.bonus=3 round=2 steps=3");
    assert!(window.shows("Cash in"));
    window.ctrl(Key::Z);
    assert_eq!(*window.encounter(), before);
}

#[test]
fn augments_points_and_reinforcements_are_in_the_menus() {
    let home = tempdir().unwrap();
    let mut window =
        Window::fighting(home.path(), "chain", &["Asta: Sword 10W, Strong 5W, 1 point", "vs", "2 Imp: 10W"]);
    window.click("What Asta can do").click("Augment…").click("Augment").expect("Asta.rating=32");
    window.enter("15 5").expect("Asta.wound=hurt");
    window
        .click("What Asta can do")
        .click("Spend a hero point on their last roll")
        .expect("Asta.wound=none Asta.points=0");
    window.click("More to do").click("Reinforcements…").click("More of the same: Imp").expect("Imp_3.out=false");
    window
        .click("Quick roll")
        .click("What it is against")
        .click("Nothing")
        .click("Asta's die")
        .click("Face 1")
        .click("Read the dice");
    assert!(window.last_line().contains("critical"), "{}", window.last_line());
}

#[test]
fn challenges_chases_and_coins_are_played_by_clicks() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "stages stages=2,1", &["Ana: Climb 4d"]);
    window.click("Ana's boons").click("Face 1").click_part("Take banes").click("Ana's boons").click("Face 0");
    window.expect("over=true winner=null").click("Sell the missing boons for banes").expect("winner=1 Ana.banes=2");

    let mut window = Window::fighting(home.path(), "chase", &["Watch: Run 4d", "vs", "Thief: Run 3d"]);
    window.click("Watch's boons").click("Face 2").click("Thief's boons").click("Face 0").expect("Watch.gap=1");

    let mut window = Window::fighting(home.path(), "coins", &["Meg: Charm, Wit", "vs", "Rue: Poise marginal"]);
    window.click("Tick Meg's Charm").click("Heroes: the coin").click("Face H").click("Foes: the coin").click("Face T");
    assert!(window.shows("Coup de grace for Heroes?") && window.shows("75%"));
    window.click("Try the coup").click("Tick Meg's Wit").enter("T T").expect("winner=1 Rue.out=true");
}

#[test]
fn one_scene_leads_to_the_next() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Cutlass Great, Run 5d", "vs", "2 Bandit: Axe Fair"]);
    window.enter("flee Bandits").click("Next scene with this cast…");
    assert!(window.0.query_by_label("Bandit's rating").is_some() && window.0.query_by_label("Meg's rating").is_none());
    window
        .fill("Bandit's rating", "3d")
        .click("Start it")
        .expect("rules=chase Meg.rating=5 Bandit_2.rating=3 Meg.gap=3");
}

#[test]
fn the_palette_finds_commands_and_entries() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.ctrl(Key::K).enter("raise").enter("Meg 1").expect("Troll.risk=1");
    window.command(Command::Do(Action::Palette)).enter("light theme");
    assert_eq!(window.0.ctx.theme(), egui::Theme::Light);
}

#[test]
fn a_letter_that_begins_a_word_is_never_a_choice() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "pools", &["Meg: Good", "vs", "Orc: Good"]);
    window.enter("tend Meg").expect("steps=0 over=false").press(Key::Escape);
    window.enter("+2 0; tend Meg").expect("steps=1 over=false").press(Key::Escape);
    window.enter("take; t0 0").expect("steps=3 Meg.bonus=2");
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Good", "vs", "Orc: Good"]);
    window.enter("+2 0; correct 1 0 +2").expect("steps=1").type_text("r").expect("Orc.bonus=2");
    // After a pause, a lone letter is taken as a choice. That is undone only if what is typed next makes no entry
    // without the letter.
    window.enter("0 0");
    for (rest, facts) in [("orrect 3 0 +1", "steps=3"), ("flee Orc", "steps=5 over=true")] {
        window.type_text("c").0.run_steps(120);
        window.enter(rest).expect(facts);
    }
}

#[test]
fn a_choice_is_made_by_its_key_on_a_russian_keyboard() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Good", "vs", "Orc: Good"]);
    let key = egui::Event::Key {
        key: Key::R,
        physical_key: Some(Key::R),
        pressed: true,
        repeat: false,
        modifiers: egui::Modifiers::NONE,
    };
    window.enter("+2 0").0.input_mut().events.extend([key, egui::Event::Text("к".into())]);
    window.settle().expect("Meg.bonus=2");
}
