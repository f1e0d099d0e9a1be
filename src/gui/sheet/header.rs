//! The head of a sheet's page: portrait, name, description, and what can be done with the whole sheet.

use egui::{Color32, Sense, Ui, Vec2};

use super::details;
use crate::gui::command::{Command, Commands};
use crate::gui::files::FileJob;
use crate::gui::theme;
use crate::gui::widgets;
use crate::limits;
use crate::sheet::Sheet;

pub fn ui(ui: &mut Ui, sheet: &mut Sheet, colour: Color32, out: &mut Commands) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(theme::PORTRAIT), Sense::hover());
        widgets::paint_portrait(ui, rect, sheet.portrait.as_ref(), &sheet.name, colour);
        let portrait = widgets::hotspot(ui, rect, "portrait", || "Portrait".into())
            .on_hover_text("Click for a portrait, or drop a picture here.");
        widgets::menu(&portrait, |ui| {
            out.on(&ui.button("Choose a picture…"), Command::AskForPath(FileJob::ReadPortrait));
            if sheet.portrait.is_some() && ui.button("Remove the portrait").clicked() {
                sheet.portrait = None;
            }
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let name = |ui: &mut Ui, _: &mut Commands| {
                ui.visuals_mut().override_text_color = Some(colour);
                details::name_ui(ui, sheet, theme::SHEET_NAME);
            };
            widgets::left_and_right(ui, out, name, |ui, out| {
                out.on(
                    &ui.button("Done").accessible_name("Close the sheet").on_hover_text("Esc"),
                    Command::Sheet(None),
                );
                widgets::menu(&ui.button("Print…"), |ui| {
                    out.on(
                        &ui.button("For the player…"),
                        Command::AskForPath(FileJob::PrintSheet { with_notes: false }),
                    );
                    out.on(
                        &ui.button("With the GM's notes…"),
                        Command::AskForPath(FileJob::PrintSheet { with_notes: true }),
                    );
                });
            });
            ui.scope(|ui| {
                widgets::in_place(ui);
                let hint = "Add a description…";
                if let Some(text) = widgets::paragraphs(ui, "Description", hint, &sheet.description, 1) {
                    sheet.description = text;
                }
            });
            ui.horizontal(|ui| {
                ui.add_space(theme::GAP_L);
                widgets::caption(ui, "Experience");
                widgets::in_place(ui);
                let changed = widgets::stepper(ui, "experience", sheet.experience as i16, limits::EXPERIENCE);
                sheet.experience = changed.map_or(sheet.experience, |experience| experience as u16);
            });
        });
    });
}
