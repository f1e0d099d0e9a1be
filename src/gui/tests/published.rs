//! Fudge's own combat and the QuestWorlds sequences, by mouse and by keyboard.

use tempfile::tempdir;

use super::Window;

#[test]
fn a_stance_shows_its_outcome_and_is_taken_by_a_click() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "fudge", &["Meg: Good, odf 3", "vs", "Orc: Good"]);
    // Meg is +1 and harms on any win: 4dF + 1 beats 4dF in 3,834 of 6,561 throws, less a few that fall short of Poor.
    assert!(window.click("Stance: Meg").shows("Harms 58%"));
    window.click_part("All-out attack").enter("+1 0").expect("Orc.boxes=1 Orc.rating=-1");
}

#[test]
fn a_wager_and_an_assist_are_a_click_away() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "wagered", &["Meg: 14", "vs", "Orc: 14"]);
    window.click("Wager: Meg").click_part("Wager 8:").enter("3 20").expect("Orc.bonus=6");
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "scored", &["Meg: 14", "Bran: 14", "vs", "Orc: 14"]);
    window.enter("20 3; 5 5").expect("Meg.boxes=2").click("Assist: Meg").click_part("By Bran");
    window.enter("5 20").expect("Meg.boxes=0");
}
