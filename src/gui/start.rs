//! The start page: unsaved work, recent encounters, the examples, and New.

use crate::encounter::Encounter;
use egui::Ui;

use super::action::Action;
use super::app_data::AppData;
use super::command::{CampaignRequest, Command, Commands};
use super::files::FileJob;
use super::library::{Listing, ago};
use super::theme::{self, palette};
use super::view::View;
use super::{icon, widgets};
use crate::report::summary;

/// How many pieces of unsaved work are shown, latest first. The rest are shown when asked for.
const UNSAVED_SHOWN_AT_FIRST: usize = 6;
/// How many of the example encounters are shown at first.
const EXAMPLES_SHOWN_AT_FIRST: usize = 2;

/// A shorter list is padded with empty cells to this length, so that its tiles do not stretch across the page.
const LEAST_CELLS: usize = 3;

pub fn ui(ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
    widgets::scroll_area("start").show(ui, |ui| {
        let margin = ((ui.available_width() - 1120.0) / 2.0).clamp(8.0, 400.0);
        ui.horizontal(|ui| {
            ui.add_space(margin);
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - margin);
                masthead(ui, data, out);
                lists(ui, data, out);
            });
        });
    });
}

/// Draws the logo, and the buttons that create, open or go back to an encounter or a campaign.
fn masthead(ui: &mut Ui, data @ AppData { doc, .. }: AppData<'_>, out: &mut Commands) {
    ui.add_space(18.0);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(60.0, 60.0), egui::Sense::hover());
        icon::paint(ui, rect);
        ui.add_space(theme::GAP_M);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = theme::GAP_XS;
            ui.label(widgets::strong("Riposte", theme::LOGO));
            ui.weak("Prepare a fight, run it with the table's own dice, and know the odds.");
        });
    });
    ui.add_space(theme::GAP_XL);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(16.0, 8.0);
        out.on(&widgets::primary(ui, Action::New.label()), Action::New);
        out.on(&ui.button(Action::Open.label()), Action::Open);
        for action in [Action::NewCampaign, Action::OpenCampaign] {
            let help = "A campaign is a folder that holds the party and each night's encounters. One with encounters \
                        in it will do.";
            out.on(&ui.button(action.label()).on_hover_text(help), action);
        }
        if let Some(campaign) = data.campaign() {
            out.on(&ui.button(format!("Back to {}", campaign.name())), Action::Show(View::Campaign));
        }
        if !doc.is_blank() {
            let back = ui.button(format!("Back to {}", summary::title(doc.encounter())));
            out.on(&back, Action::Show(View::of(doc.encounter())));
        }
    });
    ui.add_space(theme::GAP_M);
}

fn lists(ui: &mut Ui, AppData { library, .. }: AppData<'_>, out: &mut Commands) {
    let listings = &library.listings;
    if !listings.orphans.is_empty() {
        widgets::section(ui, "Unsaved work, exactly as you left it");
        let id = ui.make_persistent_id("all unsaved work");
        let count = listings.orphans.len();
        let shown =
            if ui.data(|data| data.get_temp(id)) == Some(true) { count } else { count.min(UNSAVED_SHOWN_AT_FIRST) };
        widgets::columns(ui, theme::COLUMN_WIDTH, shown.max(LEAST_CELLS), |ui, index| {
            let Some((orphan, listing)) = listings.orphans.get(index) else { return };
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let note = format!("{} · kept {}", listing.note, ago(orphan.written));
                let tile = widgets::tile(ui, ui.available_width() - 28.0, &listing.title, &note, &listing.status);
                out.on(&tile.accessible_name(format!("Recover {}", listing.title)), Command::Recover(orphan.clone()));
                let discard = widgets::icon(ui, "×", &format!("Discard the unsaved {}", listing.title));
                out.on(&discard, Command::Discard(orphan.clone()));
            });
        });
        if shown < count && widgets::quiet(ui, &format!("Show all {count}")).clicked() {
            ui.data_mut(|data| data.insert_temp(id, true));
        }
    }
    let if_none = "Campaigns and encounters that you save or open are listed here. To begin, try an example.";
    files(ui, "Recent", if_none, &listings.recent, out);
    examples_ui(ui, &library.examples, out);
}

/// Draws the examples. The first three tiles are a duel with tips for a beginner, a finished fight and the example
/// campaign. The other examples are shown when asked for.
fn examples_ui(ui: &mut Ui, examples: &[Encounter], out: &mut Commands) {
    let example_ui = |ui: &mut Ui, index: usize, out: &mut Commands| {
        let Some(example) = examples.get(index) else { return };
        let setup = example.setup();
        let note = setup.notes.lines().next().unwrap_or_default();
        let tag = if example.state().is_over() { "Review" } else { setup.rules.preset().title() };
        out.on(&widgets::tile(ui, ui.available_width(), &setup.title, note, tag), Command::Example(index));
    };
    widgets::section(ui, "Examples");
    widgets::columns(ui, theme::COLUMN_WIDTH, EXAMPLES_SHOWN_AT_FIRST + 1, |ui, index| {
        if index < EXAMPLES_SHOWN_AT_FIRST {
            return example_ui(ui, index, out);
        }
        let note = "A party, its story so far, and encounters for tonight.";
        out.on(&widgets::tile(ui, ui.available_width(), "The Salt Road", note, "Campaign"), CampaignRequest::Example);
    });
    let id = ui.make_persistent_id("all examples");
    if ui.data(|data| data.get_temp(id)) == Some(true) {
        let rest = examples.len().saturating_sub(EXAMPLES_SHOWN_AT_FIRST);
        ui.push_id("more", |ui| {
            widgets::columns(ui, theme::COLUMN_WIDTH, rest, |ui, index| {
                example_ui(ui, EXAMPLES_SHOWN_AT_FIRST + index, out)
            })
        });
    } else if widgets::quiet_menu_button(ui, "More".into()).accessible_name("More examples").clicked() {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
}

/// Draws a section with a tile for each file, or with the text `if_none` if there are no files.
fn files(ui: &mut Ui, title: &str, if_none: &str, listings: &[Listing], out: &mut Commands) {
    widgets::section(ui, title);
    if listings.is_empty() {
        ui.colored_label(palette(ui).quiet, if_none);
    }
    ui.push_id(title, |ui| {
        widgets::columns(
            ui,
            theme::COLUMN_WIDTH,
            if listings.is_empty() { 0 } else { listings.len().max(LEAST_CELLS) },
            |ui, index| {
                let Some(listing) = listings.get(index) else { return };
                let name = listing.path.file_name().unwrap_or_default().display();
                let note =
                    format!("{} · {name} · {}", listing.note, listing.path.parent().unwrap_or(&listing.path).display());
                let tile = widgets::tile(ui, ui.available_width(), &listing.title, &note, &listing.status);
                let open = Command::File(FileJob::Open, listing.path.clone());
                out.on(&tile.accessible_name(format!("Open {}", listing.title)), open);
            },
        );
    });
}
