//! Many foes at once, and what a newcomer can do with the mouse alone.

use egui::Key;
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use super::Window;
use crate::encounter::Prompt;
use crate::gui::action::Action;
use crate::gui::command::Command;

const FOUR_AGAINST_TEN: [&str; 3] = ["4 Hero: Great, 2 followers, 1 point", "vs", "10 Bandit: Fair"];

impl Window {
    /// Enters the hero's and the foe's dice for one exchange, by clicks.
    fn roll(&mut self, [hero, foe]: [&str; 2], dice: [&str; 2]) -> &mut Self {
        self.click(&format!("{hero}'s die against {foe}")).click(&format!("Face {}", dice[0]));
        self.click(&format!("{foe}'s die against {hero}")).click(&format!("Face {}", dice[1]))
    }
}

#[test]
fn a_round_of_four_against_ten_fits_the_screen_and_takes_at_most_forty_keys() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &FOUR_AGAINST_TEN);
    window.click("More to do").click(Action::RollForFoes.label());
    let mut keys = 0;
    while window.state().progress.round == 1 {
        let floor = window.0.get_by_label("Entry line").rect().top();
        assert!((1..=10).all(|foe| window.0.get_by_label(&format!("Bandit {foe}'s sheet")).rect().bottom() < floor));
        if matches!(window.state().prompt(), Prompt::Choice(_)) {
            window.type_text("r");
            keys += 1;
        } else {
            // A roll takes at most three keys: a sign, a digit and Enter.
            window.enter("+1");
            keys += 3;
        }
        assert_eq!(window.app().views.fight.entry.line.error, None);
    }
    assert!(keys <= 40, "{keys}");
}

#[test]
fn a_boss_with_a_mob_is_beaten_by_mouse_with_a_point_a_healing_and_a_finishing_blow() {
    let home = tempdir().unwrap();
    let cast = [
        "Meg: Great, 1 point",
        "Bran: Good, Salve Great",
        "vs",
        "Troll: Great, regenerates Poor",
        "2 Imp: Fair, minion",
    ];
    let mut window = Window::fighting(home.path(), "ride risk=Great", &cast);
    window.roll(["Meg", "Troll"], ["−2", "+1"]).click_part("Cash in").expect("Meg.rating=0");
    assert!(window.shows("Meg takes a setback"));
    window.click("Meg spends a fudge point: Then: Meg is Hurt").expect("Meg.rating=1 Meg.points=0");
    window.click("Heal: Meg").click("By Bran, with Salve Great").click("Healing by Bran: die 1").click("Face +1");
    window.expect("Meg.rating=2").roll(["Bran", "Imp 1"], ["0", "+1"]).roll(["Meg", "Imp 2"], ["0", "+2"]);
    // A new round has begun, and the last roll of the old one is still in sight.
    assert!(window.expect("round=2").shows("Meg (Great) ties with Imp 2 (Great)"));
    window
        .click("Raise: Meg")
        .click("Risk to Superb, at −1 to the roll")
        .roll(["Meg", "Troll"], ["+4", "0"])
        .click_part("Cash in");
    window.expect("Troll.out=true");
    window.click("Finish: Troll").click("By Bran");
    window.click("Imp 1: minion 1").click("Imp 2: minion 1").expect("over=true winner=1");
    assert!(!window.state().may_play_on());
}

#[test]
fn a_point_that_would_change_nothing_is_not_offered_and_a_roll_is_corrected_by_a_click() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "chain", &["Asta: 17, 1 point", "vs", "2 Imp: 17"]);
    assert!(!window.enter("1 1").shows("Asta spends a hero point"));
    window
        .click("Edit the roll of Asta v Imp 1")
        .type_text("5 19")
        .click("Corrected die 2")
        .click("Face 20")
        .click("Change it");
    assert!(window.last_line().starts_with("Asta (5 on 17, success) beats Imp 1 (20"), "{}", window.last_line());
}

#[test]
fn chips_act_when_clicked() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Great, follower Hal", "vs", "Orc: Good, hidden"]);
    window.enter("mod Meg -1 mud").click("Meg: mud −1").click("Lift it").click("Meg: 1 follower").click("Lose Hal");
    window.expect("Meg.rating=2 Meg.followers=0").click("Orc: hidden").click("Show to the players");
    assert!(!window.state().cast[1].sheet.hidden);
}

#[test]
fn a_choice_typed_by_habit_does_not_spoil_the_next_line() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Good", "vs", "Orc: Good"]);
    window.enter("+1 0; r0 +1; c").expect("steps=2");
    // A letter that begins a word is never a choice, so this line is refused.
    window.enter("rraise Meg 1").expect("steps=2 Orc.risk=0").press(Key::Escape);
    window.enter("r raise Meg 1; ride -1 -2").expect("steps=4 Orc.risk=1");
    assert_eq!(window.app().views.fight.entry.line.text, "");
}

#[test]
fn copies_are_one_card_in_prepare() {
    let home = tempdir().unwrap();
    let mut window =
        Window::fighting(home.path(), "ride", &["Dag: Fair", "Meg: Superb", "vs", "Troll: Superb", "3 Imp: Fair"]);
    window.ctrl(Key::Num1).fill("the number of Imps", "12").click("More for Imps").click("Imps as minions");
    window.click("Imps' sheet").fill("Name on the sheet", "Rat").click("Close the sheet");
    let rats = |window: &Window| {
        window
            .state()
            .cast
            .iter()
            .filter(|member| member.sheet.base_name() == "Rat" && member.sheet.traits.minion)
            .count()
    };
    assert_eq!(rats(&window), 12);
    window.click("More for Rats").click("Rats as one group").expect("Rat_1.followers=11");
    window.click("More for the side Foes").click(Action::Pair.label());
    crate::testing::Table::of(window.encounter().clone()).pairs("Dag=Rat_1 Meg=Troll").expect("steps=0");
}

#[test]
fn the_first_example_teaches_as_it_is_played() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    assert!(window.command(Command::Example(0)).shows("Click each empty box"));
    assert!(window.roll(["Meg", "Corin"], ["+2", "0"]).shows("Meg won, and chooses"));
    assert!(window.click_part("Let it ride:").shows("Meg now rides +2"));
    assert!(!window.click("Stop the tips").shows("Meg now rides"));
}

#[test]
fn the_players_know_a_foe_by_its_other_name_alone() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(
        home.path(),
        "ride",
        &["Meg: Great", "vs", "3 Cultist: Fair, as a group, known as Hooded figure"],
    );
    window.enter("+4 0 cash");
    let view = window.command(Action::Players).command(Action::PlayersSeeRatings).app().players.scene();
    let seen = format!("{:?} {:?} {:?}", view.stage, view.last, view.figure);
    assert!(seen.contains("Hooded figures") && !seen.contains("Cultist") && !seen.contains("risk Fair"), "{seen}");
    assert_eq!(view.last.dice, [("+4".into(), true), ("0".into(), false)]);
}
