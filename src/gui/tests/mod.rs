//! Tests that drive the real app by the accessible labels of its controls. The harness also fails on a control with no
//! name, and on a missing glyph.

mod campaigns;
mod fighting;
mod keeping;
mod looking;
mod mobs;
mod platforms;
mod preparing;
mod published;
mod results;
mod sheets;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};

use super::command::{Command, Commands};
use super::view::View;
use super::{App, Host};
use crate::encounter::{Encounter, State};
use crate::report::log;
use crate::store::DataFolder;
use crate::testing::Table;

/// The cast lines of a small group fight.
const GROUP: [&str; 4] =
    ["Meg: Cutlass Great, 2 followers", "Bran: Spear Good", "vs", "Troll: Club Great, armour 1, regenerates Fair"];

/// The app in a test harness. Most methods return the window, so that the steps of a test can be chained.
struct Window(Harness<'static, App>);

impl Window {
    fn open(home: &Path, file: Option<PathBuf>) -> Self {
        Self::built(Harness::builder().with_size([1366.0, 768.0]), home, file)
    }

    fn built(builder: HarnessBuilder<App>, home: &Path, file: Option<PathBuf>) -> Self {
        let host = Host { home: Some(DataFolder::at(home)), has_file_dialogs: false };
        let mut window = Self(builder.build_eframe(|creation| App::new(&creation.egui_ctx, None, host, file)));
        window.0.state_mut().preferences.hides_win_chances = true;
        window.settle();
        window
    }

    /// A window with this encounter under way.
    fn fighting(home: &Path, rules: &str, cast: &[&str]) -> Self {
        let mut window = Self::open(home, None);
        window.begin(Table::new(rules, cast).encounter().clone());
        window
    }

    fn begin(&mut self, encounter: Encounter) -> &mut Self {
        self.command(Command::Begin(Box::new(encounter), View::Fight))
    }

    /// Sets the foes to play to win, which is what the known odds of a duel assume.
    fn against_sharp_foes(&mut self) -> &mut Self {
        self.ctrl(Key::Num1).until(|window| window.shows("How the foes play"));
        self.click("How the foes play").click("play to win").ctrl(Key::Num2)
    }

    fn command(&mut self, command: impl Into<Command>) -> &mut Self {
        self.0.state_mut().execute_all(Commands(vec![command.into()]));
        self.settle()
    }

    fn app(&self) -> &App {
        self.0.state()
    }

    fn encounter(&self) -> &Encounter {
        self.app().doc.encounter()
    }

    fn state(&self) -> &State {
        self.encounter().state()
    }

    /// Runs frames until no file is being read or written.
    fn settle(&mut self) -> &mut Self {
        self.0.run_steps(2);
        self.until(|window| !window.app().is_busy())
    }

    /// Runs frames until `done` is true. The limit on frames only stops a broken test from hanging.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..12_000 {
            if done(self) {
                self.0.run_steps(2);
                return self;
            }
            std::thread::sleep(Duration::from_millis(10));
            self.0.step();
        }
        panic!("it never happened");
    }

    /// Scrolls to the last control that has exactly this label, and clicks it.
    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        self.0
            .query_all_by_label(label)
            .last()
            .unwrap_or_else(|| panic!("nothing is labelled “{label}”"))
            .scroll_to_me();
        self.0.run_steps(3);
        self.0.get_all_by_label(label).last().unwrap().click();
        self.settle()
    }

    /// Clicks the first control whose label contains `part`.
    #[track_caller]
    fn click_part(&mut self, part: &str) -> &mut Self {
        self.0.get_all_by_label_contains(part).next().unwrap().click();
        self.settle()
    }

    /// Whether any label contains `part`.
    fn shows(&self, part: &str) -> bool {
        self.0.query_all_by_label_contains(part).next().is_some()
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.keys(Modifiers::NONE, key)
    }

    fn ctrl(&mut self, key: Key) -> &mut Self {
        self.keys(Modifiers::COMMAND, key)
    }

    /// Types into whatever has the focus, a key at a time.
    fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|letter| self.0.event(Event::Text(letter.into())));
        self.settle()
    }

    /// Types each of the lines, which are separated by `;`, and presses Enter after it.
    fn enter(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            self.type_text(line.trim()).press(Key::Enter);
        }
        self
    }

    /// Presses Tab until the control with this label has the focus.
    #[track_caller]
    fn tab_to(&mut self, label: &str) -> &mut Self {
        for _ in 0..400 {
            if self.0.query_all_by_label(label).any(|node| node.is_focused()) {
                return self;
            }
            self.0.key_press(Key::Tab);
            self.0.run_steps(1);
        }
        panic!("Tab never reaches “{label}”");
    }

    /// Replaces the text of a field.
    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.click(label).ctrl(Key::A).type_text(text)
    }

    /// Answers the typed-path dialog.
    fn give_path(&mut self, path: &Path) -> &mut Self {
        self.ctrl(Key::A);
        self.0.event(Event::Text(path.display().to_string()));
        self.settle().press(Key::Enter)
    }

    /// Asserts facts about the open encounter, such as `round=2 Meg.bonus=1`, as [`Table::expect`] does.
    #[track_caller]
    fn expect(&mut self, facts: &str) -> &mut Self {
        Table::of(self.encounter().clone()).expect(facts);
        self
    }

    /// The text of the last line of the log.
    fn last_line(&self) -> String {
        log::lines(self.encounter()).last().map(log::Line::text).unwrap_or_default()
    }

    fn notice(&self) -> &str {
        self.app().notice.as_ref().map_or("", |notice| &notice.text)
    }
}

/// The values of one series of a figure, as they change.
fn series(figure: &crate::report::plot::Figure, row: &str, name: &str) -> Vec<f64> {
    let row = figure.rows.iter().find(|plotted| plotted.title == row).unwrap_or_else(|| panic!("{row} is not plotted"));
    row.series.iter().find(|series| series.name == name).unwrap().values().collect()
}
