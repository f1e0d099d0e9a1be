//! Tests of filling in and printing a character's sheet.

use egui::Key;
use tempfile::tempdir;

use super::Window;
use crate::gui::command::Command;
use crate::gui::files::FileJob;
use crate::rules::fighter::Id;
use crate::sheet::Scale;

impl Window {
    /// Clicks the sheet's button "Add `what`", and enters each of the lines.
    fn add(&mut self, what: &str, lines: &[&str]) -> &mut Self {
        self.click(&format!("Add {what}"));
        for line in lines {
            self.type_text(line).press(Key::Enter);
        }
        assert!(self.shows(&format!("New: {what}")), "the line for {what} stays open");
        self.press(Key::Escape)
    }
}

#[test]
fn a_bare_name_opens_a_sheet_that_is_filled_in_and_printed() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::N).type_text("Meg <b>Farrow").press(Key::Enter);
    window.add("to Skills", &["Cutlass Great", "Pistol Good"]).add("to Faults", &["Owes the Guild 12"]);
    assert!(!window.shows("WEAPONS") && !window.shows("FOLLOWERS") && !window.shows("TRAITS"));
    for part in ["Weapons and armour", "Followers", "Handicap"] {
        window.click("Add to the sheet").click(part);
    }
    window
        .add("a weapon or armour", &["Cutlass 1", "Pistol edge 2", "Leather coat 1"])
        .add("a follower", &["Gus: Club Fair, Cook Good"]);
    assert_eq!(window.state().sheet(Id(0)).edge(Scale::Fudge), 1);
    window.click("Draw Pistol").click("Raise handicap").fill("Notes on the sheet", "A spy.");
    let meg = window.state().sheet(Id(0)).clone();
    assert_eq!((meg.ability().unwrap().name.as_str(), meg.edge(Scale::Fudge)), ("Pistol", 1));
    assert_eq!((meg.abilities[2].section.as_str(), meg.armour.len(), meg.followers[0].others.len()), ("Faults", 1, 1));
    window.ctrl(Key::Z).ctrl(Key::Z);
    assert_eq!(window.state().sheet(Id(0)).edge(Scale::Fudge), 2);
    window.ctrl(Key::Y).ctrl(Key::Y);
    for with_notes in [false, true] {
        let path = home.path().join(format!("{with_notes}.html"));
        window.command(Command::File(FileJob::PrintSheet { with_notes }, path.clone()));
        let page = std::fs::read_to_string(path).unwrap();
        assert!(
            ["Meg &lt;b&gt;Farrow", "Owes the Guild 12", "edge 2", "Cook", "Handicap 1"]
                .iter()
                .all(|part| page.contains(part))
        );
        assert_eq!(page.contains("A spy."), with_notes);
    }
}

#[test]
fn a_modifier_and_a_portrait_are_prepared_without_starting_the_fight() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Great", "vs", "Voss: Good"]);
    let picture = home.path().join("meg.png");
    std::fs::write(&picture, crate::testing::picture(50, 50)).unwrap();
    window.click("Meg's sheet").click("Full sheet").click("+ Add a modifier").type_text("mud").click("Add it");
    window.command(Command::File(FileJob::ReadPortrait, picture)).settle().click("Use this");
    assert!(!window.encounter().has_begun() && window.state().sheet(Id(0)).portrait.is_some());
    assert_eq!(window.state().fighter(Id(0)).modifier, -1);
    window.click("Close the sheet").enter("0 0");
    assert_eq!(window.state().part(Id(0)).modifiers[0].name, "mud");
    let has_portrait = |window: &Window| format!("{:?}", window.app().players.scene()).contains("portrait: Some");
    assert!(has_portrait(window.command(crate::gui::action::Action::Players)));
    window.enter("edit Meg: known as Stranger");
    assert!(!has_portrait(&window));
}
