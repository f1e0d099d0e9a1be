//! The start page: unsaved work, recent encounters, the examples, and New.

use egui::Ui;

use super::action::{Action, View};
use super::command::{Command, Out};
use super::files::Errand;
use super::room::Room;
use super::shelf::{Listing, ago};
use super::theme::palette;
use super::{icon, widgets};
use crate::report::summary;

pub fn ui(ui: &mut Ui, room: Room<'_>, out: &mut Out) {
    egui::ScrollArea::vertical().id_salt("start").auto_shrink(false).show(ui, |ui| {
        let margin = ((ui.available_width() - 1120.0) / 2.0).clamp(8.0, 400.0);
        ui.horizontal(|ui| {
            ui.add_space(margin);
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - margin);
                masthead(ui, room, out);
                lists(ui, room, out);
            });
        });
    });
}

fn masthead(ui: &mut Ui, Room { desk, .. }: Room<'_>, out: &mut Out) {
    ui.add_space(18.0);
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(egui::vec2(60.0, 60.0), egui::Sense::hover());
        icon::paint(ui, rect);
        ui.add_space(6.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(widgets::strong("Riposte", 30.0));
            ui.weak("Prepare a fight, run it with the table's own dice, and know the odds.");
        });
    });
    ui.add_space(10.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = egui::vec2(16.0, 8.0);
        out.on(&widgets::primary(ui, Action::New.label()), Action::New);
        out.on(&ui.button(Action::Open.label()), Action::Open);
        out.on(&ui.button("List a folder…"), Command::Ask(Errand::ListFolder));
        if !desk.is_blank() {
            out.on(
                &ui.button(format!("Back to {}", summary::title(desk.encounter()))),
                Action::Show(View::of(desk.encounter())),
            );
        }
    });
    ui.add_space(6.0);
}

fn lists(ui: &mut Ui, Room { shelf, .. }: Room<'_>, out: &mut Out) {
    let stock = &shelf.stock;
    if !stock.orphans.is_empty() {
        widgets::section(ui, "Unsaved work, exactly as you left it");
        widgets::columns(ui, 330.0, stock.orphans.len().max(3), |ui, index| {
            let Some((orphan, listing)) = stock.orphans.get(index) else { return };
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let note = format!("{} · kept {}", listing.note, ago(orphan.written));
                let tile = widgets::tile(ui, ui.available_width() - 28.0, &listing.title, &note, &listing.status);
                out.on(&tile.accessible_name(format!("Recover {}", listing.title)), Command::Recover(orphan.clone()));
                out.on(
                    &widgets::icon(ui, "×", &format!("Discard the unsaved {}", listing.title)),
                    Command::Discard(orphan.clone()),
                );
            });
        });
    }
    if let Some((folder, listings)) = &stock.folder {
        files(
            ui,
            &format!("In the folder {}", folder.file_name().unwrap_or(folder.as_os_str()).display()),
            "There is no encounter in this folder.",
            listings,
            out,
        );
    }
    files(
        ui,
        "Recent",
        "Encounters that you save or open are listed here. To begin, try an example.",
        &stock.recent,
        out,
    );
    widgets::section(ui, "Examples");
    widgets::columns(ui, 330.0, shelf.examples.len(), |ui, index| {
        let setup = shelf.examples[index].setup();
        let tile = widgets::tile(
            ui,
            ui.available_width(),
            &setup.title,
            setup.notes.lines().next().unwrap_or_default(),
            setup.rules.preset().title(),
        );
        out.on(&tile, Command::Example(index));
    });
}

fn files(ui: &mut Ui, title: &str, if_none: &str, listings: &[Listing], out: &mut Out) {
    widgets::section(ui, title);
    if listings.is_empty() {
        ui.colored_label(palette(ui).quiet, if_none);
    }
    ui.push_id(title, |ui| {
        widgets::columns(ui, 330.0, if listings.is_empty() { 0 } else { listings.len().max(3) }, |ui, index| {
            let Some(listing) = listings.get(index) else { return };
            let name = listing.path.file_name().unwrap_or_default().display();
            let note =
                format!("{} · {name} · {}", listing.note, listing.path.parent().unwrap_or(&listing.path).display());
            let tile = widgets::tile(ui, ui.available_width(), &listing.title, &note, &listing.status);
            out.on(
                &tile.accessible_name(format!("Open {}", listing.title)),
                Command::File(Errand::Open, listing.path.clone(), false),
            );
        });
    });
}
