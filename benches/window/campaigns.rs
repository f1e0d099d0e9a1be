//! Compares a long campaign with a short one: the time to open it and draw its page, and the time to draw its history.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use riposte::unstable::campaign::Care;
use riposte::unstable::encounter::{Encounter, Journal};
use riposte::unstable::gui::{App, Host};
use riposte::unstable::notation::Reader;
use riposte::unstable::rules::fighter::Side;
use riposte::unstable::store::campaign::{self, CampaignFolder};
use riposte::unstable::{dice, store};

use crate::common::{Outcome, prepare, show_ratio, show_time};

/// How many times each thing is timed. The shortest time is kept.
const TRIES: usize = 20;
const ENCOUNTERS_IN_A_NIGHT: usize = 4;

/// Four heroes against four foes, played to the end.
fn fight(seed: u64) -> Outcome<Encounter> {
    let heroes = ["Meg", "Bran", "Cyra", "Dag"].map(|name| format!("{name}: Fight Great, Dodge Good, Nerve Fair"));
    let cast: Vec<&str> = heroes.iter().map(String::as_str).chain(["vs", "4 Bandit: Club Good"]).collect();
    let mut journal = Journal::new(prepare("ride", &cast)?);
    let roller = &mut dice::roller(Some(seed));
    let mut reader = Reader::new(roller, &|_| Ok(None));
    while !journal.state().is_over() {
        journal.apply(reader.order("? ? cash", journal.encounter())?)?;
    }
    Ok(journal.encounter().clone())
}

/// Saves a campaign with this many encounters at `path`. Every encounter is played, and the party recovers after each
/// night.
fn make_campaign(path: &Path, encounters: usize) -> Outcome {
    let first = fight(0)?;
    let party =
        first.setup().cast.iter().filter(|entrant| entrant.side == Side(0)).map(|entrant| (*entrant.sheet).clone());
    campaign::found(path, "Long", Default::default(), &party.collect::<Vec<_>>())?;
    let mut folder = CampaignFolder::open(path, None)?;
    for night in 1..=encounters.div_ceil(ENCOUNTERS_IN_A_NIGHT) as u32 {
        // A new campaign already has its first night.
        if night > 1 {
            folder.edit(|campaign| Ok(campaign.add_night(None)))?;
        }
        for place in 0..ENCOUNTERS_IN_A_NIGHT.min(encounters - (night as usize - 1) * ENCOUNTERS_IN_A_NIGHT) {
            folder.add(&fight(u64::from(night) * 10 + place as u64)?, night, place)?;
        }
        folder.edit(|campaign| Ok(campaign.give_care(night, Care::Recovery)))?;
    }
    folder.save()?;
    Ok(())
}

/// A window that has drawn its first frame.
fn window(home: &Path) -> (egui::Context, App) {
    let ctx = egui::Context::default();
    let mut app = App::new(&ctx, None, Host { home: Some(store::DataFolder::at(home)), has_file_dialogs: false }, None);
    frame(&ctx, &mut app);
    (ctx, app)
}

fn frame(ctx: &egui::Context, app: &mut App) {
    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1366.0, 768.0)));
    let mut output = ctx.run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| app.frame(ui));
    output.textures_delta.clear();
    black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
}

pub fn history() -> Outcome {
    println!("The history of a campaign that is open: 10 encounters, against 100");
    let folder = tempfile::tempdir()?;
    let mut least = [[f64::INFINITY; 2]; 2];
    let paths = [10, 100].map(|count| (count, folder.path().join(format!("{count} encounters"))));
    paths.iter().try_for_each(|(count, path)| make_campaign(path, *count))?;
    for _ in 0..TRIES {
        for ((_, path), [shown, whole]) in paths.iter().zip(&mut least) {
            let (ctx, mut app) = window(folder.path());
            app.set_campaign(CampaignFolder::open(path, None)?);
            frame(&ctx, &mut app);
            let began = Instant::now();
            while !app.show_history() {
                frame(&ctx, &mut app);
                *shown = shown.min(began.elapsed().as_secs_f64());
            }
            *whole = whole.min(began.elapsed().as_secs_f64());
        }
    }
    for ((count, _), [shown, whole]) in paths.iter().zip(least) {
        show_time(&format!("{count} encounters, with the columns that are in sight"), shown);
        show_time(&format!("{count} encounters, with the totals"), whole);
    }
    let [[short, _], [long, _]] = least;
    show_ratio("with the columns in sight, long against short", long / short, ..=3.0);
    Ok(())
}

pub fn open() -> Outcome {
    println!("Opening a campaign: 10 nights and 40 encounters, against 100 and 400");
    let folder = tempfile::tempdir()?;
    let mut least = [[f64::INFINITY; 2]; 2];
    let paths = [10, 100].map(|nights| (nights, folder.path().join(format!("{nights} nights"))));
    paths.iter().try_for_each(|(nights, path)| make_campaign(path, nights * ENCOUNTERS_IN_A_NIGHT))?;
    for _ in 0..TRIES {
        for ((_, path), [reading, whole]) in paths.iter().zip(&mut least) {
            let (ctx, mut app) = window(folder.path());
            let began = Instant::now();
            let opened = CampaignFolder::open(path, None)?;
            *reading = reading.min(began.elapsed().as_secs_f64());
            app.set_campaign(opened);
            frame(&ctx, &mut app);
            *whole = whole.min(began.elapsed().as_secs_f64());
        }
    }
    for ((nights, _), [reading, whole]) in paths.iter().zip(least) {
        show_time(&format!("{nights} nights, reading"), reading);
        show_time(&format!("{nights} nights, with the first frame"), whole);
    }
    let [[_, short], [_, long]] = least;
    show_ratio("with the first frame, long against short", long / short, ..=3.0);
    Ok(())
}
