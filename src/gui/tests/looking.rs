//! What the views show: Review, the players' window, and every screen under every preset.

use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::tempdir;

use super::{GROUP, Window, series};
use crate::gui::action::Action;
use crate::gui::command::{Command, Subject};
use crate::gui::view::View;
use crate::rules::fighter::Id;
use crate::testing::Table;

#[test]
fn every_view_and_dialog_draws_every_example() {
    let home = tempdir().unwrap();
    let mut window = Window::built(Harness::builder().with_size([911.0, 512.0]), home.path(), None);
    for example in 0..window.app().library.examples.len() {
        window.command(Command::Example(example)).ctrl(Key::Num1).command(Command::Sheet(Some(Subject::Member(Id(0)))));
        assert!(window.shows("Name on the sheet"));
        window.ctrl(Key::Num2).ctrl(Key::R);
        let example = &window.app().library.examples[example];
        assert_eq!(window.encounter().steps().len(), example.steps().len().max(1));
        for action in
            [Action::Help, Action::Shortcuts, Action::RuleOptions, Action::NextScene, Action::Reinforce, Action::About]
        {
            assert!(window.command(action).shows("Close the dialog"), "{action:?}");
            assert!(!window.press(Key::Escape).shows("Close the dialog"), "{action:?}");
        }
        assert!(window.ctrl(Key::Num3).shows("Graph: Chance"));
        // The roll above is random, and may have ended the contest.
        assert_eq!(window.ctrl(Key::Num4).shows("WHO WINS"), !window.state().is_over());
    }
}

#[test]
fn nine_rows_and_a_choice_fit_without_scrolling() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["9 Hero: Great", "vs", "9 Foe: Good"]);
    window.enter("+2 0");
    let entry = window.0.get_by_label("Entry line").rect();
    let [first, last] =
        ["Hero 1's sheet", "Foe 9's die against Hero 9"].map(|label| window.0.get_by_label(label).rect());
    assert!(first.top() > 80.0 && last.bottom() < entry.top() - 20.0, "{first:?} {last:?} {entry:?}");
}

#[test]
fn the_plot_has_one_home_for_every_contest_and_grows_with_the_window() {
    let place = |size: [f32; 2], rules, cast: &[&str], entries| {
        let home = tempdir().unwrap();
        let mut window = Window::built(Harness::builder().with_size(size), home.path(), None);
        window.begin(Table::new(rules, cast).play(entries).encounter().clone()).ctrl(Key::Num2);
        window.0.get_by_label("The key and the rounds").rect().x_range()
    };
    let widths = [[800.0, 600.0], [1366.0, 768.0], [1920.0, 1080.0]].map(|size| {
        let duel = place(size, "ride", &["Meg: Great", "vs", "Orc: Good"], "0 0");
        assert_eq!(place(size, "ride", &GROUP, "flee Foes"), duel);
        assert_eq!(place(size, "stages", &["Meg: 4d"], "3"), duel);
        duel.span()
    });
    assert!(widths[0] < widths[1] && widths[1] < widths[2] && widths[1] > 500.0, "{widths:?}");
}

#[test]
fn only_the_rows_in_view_are_drawn_and_an_idle_window_rests() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["100 Hero: Great", "vs", "100 Foe: Good"]);
    window.enter("+2 0 ride");
    assert!(window.shows("Hero 5's sheet") && !window.shows("Hero 50's sheet"));
    // `run` draws frames until one does not ask for a repaint, and returns how many it drew.
    window.0.run();
    assert_eq!(window.0.run(), 1);
}

#[test]
fn a_finished_contest_keeps_the_losers_line_and_tells_its_ending_in_place_of_odds() {
    let home = tempdir().unwrap();
    let file = home.path().join("audience.ron");
    std::fs::write(&file, include_str!("../../../tests/fixtures/format-1/coins.ron")).unwrap();
    let mut window = Window::open(home.path(), Some(file));
    window.ctrl(Key::Num2);
    let duke = window.state().label(Id(2));
    let live = window.app().views.fight.plot.figure();
    assert!(window.state().is_out(Id(2)) && series(live, &duke, "Coins left").last() <= Some(&0.0));
    assert!(window.ctrl(Key::Num1).shows("Victory for Heroes.") && !window.shows("100%"));
    assert!(window.ctrl(Key::Num4).shows("Victory for Heroes.") && !window.shows("HOW LONG IT TAKES"));
}

#[test]
fn review_scrubs_and_plays_on_in_a_copy() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride raise=off", &["Meg: Great", "vs", "Corin: Good"]);
    window.against_sharp_foes().enter("+1 0 ride; 0 0 cash; 0 +4 ride").ctrl(Key::Num3);
    window.until(|window| window.shows("Turning point 1, Round 1, 83% → "));
    let figure = window.app().views.review.plot.figure();
    assert_eq!(series(figure, "Meg", "Bonus"), [0.0, 2.0, 0.0]);
    assert_eq!(figure.rows[2].note, "Very Hurt");
    let chances = series(figure, "Chance for Heroes", "Heroes");
    assert!(chances.len() == 4 && (chances[0] - 0.833_296_7).abs() < 1e-6, "{chances:?}");
    assert!(window.click_part("Turning point 1").shows("Step 2 of 5"));

    window.click("The table then").press(Key::Home).press(Key::ArrowRight);
    assert!(window.shows("Step 2 of 5") && window.shows("rides: +2") && !window.shows("cashes in"));
    window.click("What if…").expect("steps=2 Meg.bonus=2");
    assert_eq!(window.app().view, View::Fight);
    window.enter("0 0").click("Back to what happened").expect("steps=5");
    assert_eq!(window.app().view, View::Review);
    assert!(window.ctrl(Key::W).shows("Recover what if"));
}

#[test]
fn review_opens_a_folded_lane_zooms_and_tells_what_is_pointed_at() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Great", "vs", "3 Imp: Poor"]);
    window.enter("0 0 ride; 0 +1; 0 +1; 0 0 cash; 0 0; 0 0").ctrl(Key::Num3);
    assert!(window.shows("Graph: Meg, Imps") && !window.shows("Imps, Imp 1"));
    assert!(window.click("Open the lanes of Imps").shows("Graph: Meg, Imps, Imp 1, Imp 2, Imp 3"));
    let lanes = window.0.get_by_label_contains("Graph: Meg").rect();
    window.0.hover_at(lanes.lerp_inside([0.3, 0.1]));
    window.until(|window| window.shows("Meg · Round 1 · step"));
    assert!(window.shows("Bonus: +3"));
    let span = |window: &Window| window.app().views.review.plot.figure().span.clone();
    assert_eq!(span(window.press(Key::Home).click("Zoom in on the rounds")), 0.0..=1.5);
    assert_eq!(span(window.click("To the end").click("Zoom out of the rounds")), 0.0..=3.0);
}

#[test]
fn reviews_controls_keep_clear_of_each_other_at_any_width() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    window.enter("+2 0 ride").ctrl(Key::Num3);
    for width in (780..1700).step_by(40) {
        window.0.set_size(egui::vec2(width as f32, 768.0));
        window.settle();
        let names = ["To the end", "Zoom out of the rounds", "Export…"];
        let places = names.map(|name| window.0.get_by_label(name).rect());
        for (index, one) in places.iter().enumerate() {
            assert!(places[..index].iter().all(|other| !one.intersects(*other)), "at {width}: {places:?}");
        }
    }
}

#[test]
fn win_chances_stand_on_each_choice_and_can_be_switched_off() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride raise=off", &["Meg: Great", "vs", "Corin: Good"]);
    window
        .against_sharp_foes()
        .command(Action::WinChances)
        .enter("+3 0")
        .until(|window| window.shows("Exact; good play"));
    let offers = crate::report::board::offers(window.state());
    let choices = window.app().worker.choices(window.app().doc.revision(), &offers).unwrap();
    // Riding at +3 makes the next hit a knock-out, and cashing now gives only Scratches.
    assert_eq!(
        (offers[0].word, choices.win.map(crate::words::percent), choices.best),
        ("ride", ["99%", "84%"].map(String::from), Some(0))
    );
    assert!(window.shows("Chance for Heroes") && !window.command(Action::WinChances).shows("Chance for"));
}

#[test]
fn the_players_see_no_secrets() {
    let home = tempdir().unwrap();
    let mut window =
        Window::fighting(home.path(), "ride", &[GROUP[0], GROUP[1], "vs", GROUP[3], "Lurker: Superb, hidden"]);
    window.enter("0 0; Bran: 0 0 ride; note The ferryman is a spy");
    window.enter("0 0 ride; -2 +2 ride; note He has the brooch");
    window.command(Action::Players);
    let guarded = format!("{:?}", window.app().players.scene());
    let open = format!("{:?}", window.command(Action::PlayersSeeRatings).app().players.scene());
    assert!(window.app().players.scene().last.line.text().contains("Someone unseen beats Bran"));
    assert!(guarded.contains("Troll"), "{guarded}");
    for secret in ["Lurker", "spy", "brooch", "armour", "Club", "Great"] {
        assert!(!guarded.contains(secret), "{secret} in {guarded}");
    }
    assert!(open.contains("Great") && !open.contains("Lurker"));
    assert!(window.shows("Round 3 · Untitled encounter"));
}

#[test]
fn any_name_is_shown_and_can_be_typed() {
    let home = tempdir().unwrap();
    // The real window takes Chinese glyphs from the system's fonts, which the harness does not have.
    let mut window =
        Window::built(Harness::builder().with_size([1366.0, 768.0]).allow_missing_glyphs(), home.path(), None);
    let cast = [
        "K'rana: Good",
        "Þórdís: Good",
        "Smith, Jr.: Good",
        "vs",
        "Тролль: Good",
        "巨魔: Good",
        "<Uz>: Good",
        "A/B: Good",
    ];
    window.begin(Table::new("ride", &cast).encounter().clone()).enter("巨魔: 0 +1");
    assert!(window.shows("巨魔 (Great) beats Þórdís (Good) by 1"));
    assert!(
        ["K'rana", "Smith, Jr.", "Тролль", "<Uz>", "A/B"].iter().all(|name| window.shows(&format!("{name}'s sheet")))
    );
}

#[test]
fn the_players_keep_the_last_result_while_the_next_encounter_is_prepared() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &["Meg: Good", "vs", "Orc: Good"]);
    window.enter("flee Orc").command(Action::Players).command(Action::New).command(Action::Players);
    window.click("Someone new for Foes").enter("Dragon: Superb").command(Action::Players);
    assert_eq!(window.app().players.scene().ending.as_deref(), Some("Victory for Heroes."));
    window.command(Action::Players).click("More for the side Foes").click("Make this the players' side");
    assert_eq!(window.app().doc.state().players, crate::rules::fighter::Side(1));
}
