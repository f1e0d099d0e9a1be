//! Tests of where a result is shown, and that the layout stays still as play goes on.

use egui::Key;
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use super::{GROUP, Window};
use crate::gui::action::Action;
use crate::gui::command::Command;
use crate::gui::view::View;
use crate::report::players::Stage;

impl Window {
    fn place_of(&self, label: &str) -> egui::Rect {
        self.0.get_all_by_label_contains(label).next().unwrap().rect()
    }
}

#[test]
fn a_result_is_told_once_in_the_card_of_its_exchange() {
    let home = tempdir().unwrap();
    let mut window =
        Window::fighting(home.path(), "ride", &["Meg: Good", "Bran: Good", "vs", "Orc: Good", "Imp: Good"]);
    window.enter("+3 0");
    assert_eq!(window.0.query_all_by_label_contains("beats Orc").count(), 1);
    let from_the_top = ["Meg's sheet", "Meg (Superb+1) beats Orc (Good) by 3", "Cash in", "Bran's sheet"];
    assert!(from_the_top.map(|label| window.place_of(label).top()).is_sorted());
}

#[test]
fn cards_keep_their_order_and_dice_their_column_as_foes_fall() {
    let home = tempdir().unwrap();
    let cast = ["Meg: Good", "Bran: Good", "Cyra: Good", "vs", "Troll: Good", "Imp: Good"];
    let mut window = Window::fighting(home.path(), "ride", &cast);
    let order = |window: &Window| window.place_of("Meg's sheet").top() < window.place_of("Bran's sheet").top();
    let column = window.place_of("Meg's die against Troll").x_range();
    assert!(order(&window));
    assert_eq!(window.place_of("Bran's die against Imp").x_range(), column);
    window.enter("0 0; flee Cyra");
    assert!(order(&window));
    assert_eq!(window.place_of("Bran's die against Imp").x_range(), column);
}

#[test]
fn a_point_that_could_reverse_a_defeat_is_offered_before_the_victory_is_announced() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride risk=Superb", &["Meg: Good, 1 point", "vs", "Orc: Good"]);
    let is_announced = |window: &Window| [window.shows("Victory for"), window.app().players.scene().ending.is_some()];
    window.command(Action::Players).enter("0 +3 cash").expect("over=true");
    assert_eq!(is_announced(&window), [false; 2]);
    // The harness draws the players' window over the GM's.
    window.command(Action::Players).click_part("Meg spends a fudge point").expect("over=false Meg.points=0");

    window.ctrl(Key::Z).command(Action::Players).press(Key::Enter);
    assert_eq!(is_announced(&window), [true; 2]);
    let over = window.encounter().clone();
    assert_eq!(is_announced(window.begin(over)), [true; 2]);
}

#[test]
fn a_notice_moves_nothing() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    let places = |window: &Window| ["Entry line", "Meg's sheet", "Graph: Meg"].map(|label| window.place_of(label));
    let before = places(&window);
    assert!(window.command(Command::Copy("Some text".into())).shows("It is on the clipboard."));
    assert_eq!(places(&window), before);
}

#[test]
fn the_players_see_each_fighter_once_with_their_own_points_and_target_numbers() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "chain", &["Asta: 17, 1 point", "vs", "3 Imp: 12, 1 point"]);
    let Stage::Pairings(pairings) = &window.command(Action::Players).app().players.scene().stage else { panic!() };
    let seats = pairings.iter().flat_map(|pairing| pairing.seats.iter().flatten().flatten());
    let shown: Vec<_> = seats
        .map(|seat| {
            (seat.card.name.as_str(), seat.card.chips.len(), seat.card.needs.as_ref().map(|needs| needs.target))
        })
        .collect();
    assert_eq!(shown, [("Asta", 1, Some(17)), ("Imp 1", 0, None), ("Imp 2", 0, None), ("Imp 3", 0, None)]);
}

#[test]
fn the_palette_finds_every_command_and_says_which_cannot_be_done_now() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.ctrl(Key::K).type_text("night");
    assert!(window.shows("Open a campaign…") && window.shows("Print the night"));
    window.press(Key::Escape).click("The Salt Road").until(|window| window.app().view == View::Campaign);
    let nights = |window: &Window| window.app().library.campaign.as_ref().unwrap().campaign().nights.len();
    let before = nights(&window);
    assert_eq!(nights(window.ctrl(Key::K).enter("add a night")), before + 1);
}

#[test]
fn the_start_page_leads_with_a_finished_fight_whose_recap_takes_the_gms_own_lines() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    assert!(!window.shows("Hold the Ford") && window.click("More examples").shows("Hold the Ford"));
    assert_eq!(window.click("The Toll Bridge").app().view, View::Review);
    window.click("Recap").fill("Your own lines", "The bridge is ours.");
    let text = crate::store::format::write(window.encounter());
    let recap = crate::report::recap::Recap::of(
        &crate::store::format::read(&text).unwrap(),
        crate::report::log::Audience::Players,
    );
    assert_eq!(recap.lines().last().unwrap(), "The bridge is ours.");
    assert_eq!(window.press(Key::Escape).command(Action::RunAgain).encounter().setup().recap, "");
}

#[test]
fn the_history_is_narrowed_to_a_night_and_opens_an_encounter_in_review() {
    let home = tempdir().unwrap();
    let mut window = Window::open(home.path(), None);
    window.click("The Salt Road").click("History").until(|window| window.shows("LEAST TO DO"));
    assert!(window.shows("6 encounters in 2 nights"));
    window.click("The last night shown").click("night 1");
    assert!(window.shows("2 encounters in 1 night") && !window.shows("of night 2"));
    assert_eq!(window.click_part("Review The Salt Tax").app().view, View::Review);
    assert!(window.shows("ROLLS MADE IN EACH ROUND") && window.shows("5 rolls. Average luck"));
}

#[test]
fn the_window_notes_when_each_step_is_played_and_the_players_are_not_told() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Good", "vs", "Orc: Good"]);
    let timed = window.enter("0 0; +1 0").encounter().clone();
    assert!(timed.minutes().is_some());
    let mut untimed = crate::testing::Table::new("ride", &["Meg: Good", "vs", "Orc: Good"]);
    let view = |encounter| crate::report::players::PlayersView::of(encounter, &Default::default(), &[]);
    assert!(view(&timed) == view(untimed.play("0 0; +1 0").encounter()));
}
