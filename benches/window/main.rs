//! Measures how the window's costs grow with the size of a fight. Each result is a ratio of two costs that are measured
//! in the same run. `docs/speed.md` has the method.
//!
//!     cargo bench --features unstable --bench window [-- frames|opening|recovery|exports|campaigns|history]

mod campaigns;
#[path = "../common/mod.rs"]
mod common;
mod exports;

use std::hint::black_box;
use std::time::{Duration, Instant};

use common::{Outcome, prepare, show_ratio, show_time};
use cpu_time::ThreadTime;
use riposte::unstable::dice;
use riposte::unstable::encounter::{Encounter, Journal, Prompt, State};
use riposte::unstable::gui::{App, Host};
use riposte::unstable::notation::Reader;
use riposte::unstable::report::timeline::Timeline;
use riposte::unstable::store::disk::Overwrite;
use riposte::unstable::store::recovery::Autosave;
use riposte::unstable::store::{self, DataFolder};

/// How many times each thing is timed. The shortest time is kept.
const TRIES: usize = 20;
/// How many steps are timed. This is enough for the large fight to finish a round, which is its slowest step.
const STEPS_TIMED: usize = 200;

fn main() -> Outcome {
    common::run(&[
        ("frames", frames),
        ("opening", opening),
        ("recovery", recovery),
        ("exports", exports::with_odds),
        ("campaigns", campaigns::open),
        ("history", campaigns::history),
    ])
}

/// What the GM types next. Everyone is immune, and no expert win is cashed, so the fight never ends.
fn next_entry(state: &State) -> &'static str {
    match state.prompt() {
        Prompt::Choice(win) if win.margin() < 6 && state.fighter(win.winner).now.own.held() > Some(0) => "cash",
        Prompt::Choice(_) => "ride",
        _ => "roll",
    }
}

/// A fight of `rows` heroes against as many foes, played for `steps` steps.
fn fight(rows: usize, steps: usize) -> Outcome<Encounter> {
    let [heroes, foes] = ["Hero", "Foe"].map(|name| format!("{rows} {name}: Fight Good, immune"));
    let mut journal = Journal::new(prepare("ride", &[&heroes, "vs", &foes])?);
    let roller = &mut dice::roller(Some(1));
    let mut reader = Reader::new(roller, &|_| Ok(None));
    while journal.encounter().steps().len() < steps {
        journal.apply(reader.order(next_entry(journal.state()), journal.encounter())?)?;
    }
    Ok(journal.encounter().clone())
}

/// The real app, with no screen: a frame is laid out and turned into triangles, and not painted.
struct Window {
    app: App,
    ctx: egui::Context,
    _home: tempfile::TempDir,
}

impl Window {
    fn showing(encounter: &Encounter) -> Outcome<Self> {
        let ctx = egui::Context::default();
        let home = tempfile::tempdir()?;
        let mut app =
            App::new(&ctx, None, Host { home: Some(DataFolder::at(home.path())), has_file_dialogs: false }, None);
        app.fight(encounter.clone());
        let mut window = Self { app, ctx, _home: home };
        (0..5).for_each(|_| window.frame());
        Ok(window)
    }

    fn frame(&mut self) {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1366.0, 768.0)));
        let mut output = self.ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    fn step(&mut self) {
        self.app.enter(next_entry(self.app.state()));
        self.frame();
    }
}

/// Calls `work` `count` times, and returns the mean processor seconds that this thread spent on a call.
fn mean_seconds(count: usize, mut work: impl FnMut()) -> f64 {
    let began = ThreadTime::now();
    (0..count).for_each(|_| work());
    began.elapsed().as_secs_f64() / count as f64
}

fn frames() -> Outcome {
    println!("The Fight view: five rows and 100 steps, against 200 fighters and 10,000 steps");
    // Half of the timed steps come before the stated length, and half after it.
    let fights = [fight(5, 100 - STEPS_TIMED / 2)?, fight(100, 10_000 - STEPS_TIMED / 2)?];
    let mut least = [[f64::INFINITY; 2]; 2];
    for _ in 0..TRIES {
        for (encounter, [frame, step]) in fights.iter().zip(&mut least) {
            let mut window = Window::showing(encounter)?;
            let first_half = mean_seconds(STEPS_TIMED / 2, || window.step());
            *frame = frame.min(mean_seconds(200, || window.frame()));
            *step = step.min(f64::midpoint(first_half, mean_seconds(STEPS_TIMED / 2, || window.step())));
        }
    }
    for (index, (what, aim)) in [("a frame", 1.5), ("a step with its frame", 2.0)].into_iter().enumerate() {
        let [small, large] = least.map(|times| times[index]);
        show_time(&format!("{what}, small"), small);
        show_time(&format!("{what}, large"), large);
        show_ratio(&format!("{what}, large against small"), large / small, ..=aim);
    }
    Ok(())
}

fn opening() -> Outcome {
    let folder = tempfile::tempdir()?;
    for (rows, steps) in [(100, 1_000), (5, 10_000)] {
        println!("Opening a fight of {} fighters: {steps} steps, against {}", 2 * rows, 10 * steps);
        let mut least = [[f64::INFINITY; 2]; 2];
        for (steps, [seconds, bytes]) in [steps, 10 * steps].into_iter().zip(&mut least) {
            let path = folder.path().join("fight.ron");
            store::save(&path, &fight(rows, steps)?, Overwrite::Always, None)?;
            let open = || {
                let opened =
                    store::open(&path).map(|(encounter, _)| (Timeline::of(&encounter), Journal::new(encounter)));
                assert!(black_box(opened).is_ok());
            };
            for _ in 0..TRIES {
                *seconds = seconds.min(mean_seconds(1, open));
            }
            *bytes = allocation_counter::measure(open).bytes_max as f64;
            show_time(&format!("{steps} steps, at most {:.1} MB", *bytes / 1e6), *seconds);
        }
        let [[shorter_seconds, shorter_bytes], [longer_seconds, longer_bytes]] = least;
        show_ratio("time, longer against shorter", longer_seconds / shorter_seconds, ..=12.0);
        show_ratio("memory, longer against shorter", longer_bytes / shorter_bytes, ..=12.0);
    }
    Ok(())
}

fn recovery() -> Outcome {
    println!("The recovery copy of 200 fighters and 10,000 steps");
    let folder = tempfile::tempdir()?;
    let whole = fight(100, 10_001)?;
    let autosave = Autosave::start(&DataFolder::at(folder.path()), None, || ());
    let size = || {
        let files = std::fs::read_dir(folder.path().join("recovery")).into_iter().flatten().flatten();
        let mut copies = files.filter(|file| file.path().extension().is_some_and(|ending| ending == "ron"));
        copies.next().and_then(|file| Some(file.metadata().ok()?.len()))
    };
    for (what, encounter) in [("the first is on the disk after", whole.cut(10_000)), ("one more step, after", whole)] {
        let before = size();
        let began = Instant::now();
        autosave.keep(&encounter, &riposte::unstable::ids::Identity::fresh(), None);
        while size() == before {
            autosave.report().transpose()?;
            std::thread::sleep(Duration::from_millis(1));
        }
        show_time(what, began.elapsed().as_secs_f64());
    }
    Ok(())
}
