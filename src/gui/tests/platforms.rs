//! Tests of behaviour that differs between operating systems, keyboards and screen readers.

use std::path::Path;
use std::sync::mpsc::channel;

use eframe::App as _;
use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use tempfile::tempdir;

use super::{GROUP, Window};
use crate::gui::files::{FileJob, FileJobResult};
use crate::gui::task::Task;
use crate::gui::view::View;
use crate::store::{self, disk};

/// A window whose fight is unsaved, and has no recovery copy.
fn at_risk(home: &Path) -> Window {
    std::fs::write(home.join("recovery"), "a file where the folder should be").unwrap();
    let mut window = Window::fighting(home, "ride", &GROUP);
    window.until(|window| window.app().doc.is_at_risk()).enter("0 -2 ride");
    window
}

#[test]
fn a_minimised_window_comes_back_to_ask_before_it_closes_on_work_at_risk() {
    let home = tempdir().unwrap();
    let mut window = at_risk(home.path());
    let ctx = window.0.ctx.clone();
    let mut input = egui::RawInput::default();
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    let output = ctx.run_logic(&input, |ctx| window.0.state_mut().logic(ctx, &mut eframe::Frame::_new_kittest()));
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(commands.contains(&ViewportCommand::CancelClose) && commands.contains(&ViewportCommand::Minimized(false)));
    assert!(window.settle().shows("not kept anywhere"));
}

#[test]
fn an_exit_that_cannot_be_refused_rescues_work_at_risk_unless_it_was_given_up() {
    for is_given_up in [false, true] {
        let home = tempdir().unwrap();
        let documents = tempdir().unwrap();
        let mut window = at_risk(home.path());
        window.0.state_mut().preferences.last_folder = Some(documents.path().into());
        if is_given_up {
            window.ctrl(Key::Q).click("Lose it and go on");
        }
        window.0.state_mut().on_exit(None);
        let rescued: Vec<_> = disk::files_in(documents.path()).map(|file| store::open(&file).unwrap().0).collect();
        assert_eq!(rescued, Vec::from_iter((!is_given_up).then(|| window.encounter().clone())));
    }
}

#[test]
fn a_late_answer_from_the_save_dialog_is_only_for_the_encounter_that_asked() {
    for has_moved_on in [false, true] {
        let home = tempdir().unwrap();
        let mut window = Window::fighting(home.path(), "ride", &GROUP);
        let path = home.path().join("ford.ron");
        let (choose, chosen) = channel();
        let answer = move || FileJobResult::Chosen(FileJob::Save, chosen.recv().unwrap(), true);
        let dialog = Task::start(&window.0.ctx, answer);
        window.0.state_mut().await_answer(FileJob::Save, dialog);
        window.enter("0 -2 ride");
        if has_moved_on {
            window.ctrl(Key::N);
        }
        choose.send(path.clone()).unwrap();
        window.until(|window| window.app().doc.file.is_some() || window.notice().contains("no longer open"));
        assert_eq!(path.exists(), !has_moved_on);
    }
}

#[test]
fn ctrl_and_a_digit_is_the_top_row_on_any_layout() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    let mut press = |key, place| {
        let physical_key = Some(place);
        let modifiers = Modifiers::COMMAND;
        for pressed in [true, false] {
            window.0.event(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        }
        (window.settle().app().view, window.0.ctx.zoom_factor())
    };
    // The keypad without Num Lock, then AZERTY's 4, then the Czech 1.
    assert_eq!(press(Key::End, Key::Num1), (View::Fight, 1.0));
    assert_eq!(press(Key::Quote, Key::Num4), (View::Odds, 1.0));
    assert_eq!(press(Key::Plus, Key::Num1), (View::Odds, 1.1));
}

#[test]
fn a_screen_reader_is_given_each_rating_and_told_of_each_result() {
    let home = tempdir().unwrap();
    let mut window = Window::fighting(home.path(), "ride", &GROUP);
    let rating = window.0.get_by_label("Meg's sheet").accesskit_node().description().unwrap().to_string();
    assert!(rating.starts_with("Superb, Cutlass Great"), "{rating}");
    window.enter("2 -2");
    let mut results = window.0.query_all_by_label_contains("beats Troll");
    assert!(results.any(|result| result.accesskit_node().live() == egui::accesskit::Live::Polite));
}
