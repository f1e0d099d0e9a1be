//! The small parts of a sheet: its name, its lasting effects, its notes, and how the character appears to the players.

use egui::{Sense, Stroke, Ui, vec2};

use super::editor::Editor;
use crate::gui::app_data::AppData;
use crate::gui::command::{Commands, LibraryRequest};
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::limits;
use crate::rules::fighter::Id;
use crate::sheet::{Category, Sheet};

pub fn name_ui(ui: &mut Ui, sheet: &mut Sheet, size: f32) {
    widgets::in_place(ui);
    ui.style_mut().override_font_id = Some(theme::bold(size));
    let read = |text: &str| {
        require!(!text.trim().is_empty(), "a sheet needs a name");
        limits::name("a name", text).map(|()| text.trim().to_owned())
    };
    if let Some(name) = widgets::parsed(ui, "Name on the sheet", "Name", ui.available_width(), &sheet.name, read) {
        sheet.name = name;
    }
}

/// Draws what earlier contests have left on the sheet: banes, lasting effects and downgrades.
pub fn effects_ui(ui: &mut Ui, editor: &mut Editor<'_>) {
    if editor.rules.has_boons() || !editor.sheet.banes.is_empty() {
        editor.phrases(ui, "Banes", "bane", |sheet| &mut sheet.banes);
        ui.add_space(theme::GAP_L);
    }
    consequences_ui(ui, editor.sheet);
    editor.phrases(ui, "Lasting effects", "lasting effect", |sheet| &mut sheet.effects);
    let is_clicked =
        |category: &Category| ui.button(format!("{} is downgraded: undo the harm", category.name())).clicked();
    if let Some(index) = editor.sheet.downgraded.iter().position(is_clicked) {
        editor.sheet.downgraded.remove(index);
    }
}

fn consequences_ui(ui: &mut Ui, sheet: &mut Sheet) {
    if sheet.consequences.is_empty() {
        return;
    }
    ui.label(widgets::section_title(ui, "Benefits and consequences"));
    sheet.consequences.retain_mut(|consequence| {
        let mut is_kept = true;
        let name = consequence.name.clone();
        let label = |ui: &mut Ui, _: &mut ()| {
            ui.label(&name);
        };
        widgets::left_and_right(ui, &mut (), label, |ui, _| {
            is_kept = !widgets::icon(ui, "×", &format!("Remove {name}")).clicked();
            consequence.amount =
                widgets::stepper(ui, &format!("the size of {name}"), consequence.amount, limits::SHIFT)
                    .unwrap_or(consequence.amount);
        });
        is_kept
    });
    ui.add_space(theme::GAP_L);
}

pub fn notes_ui(ui: &mut Ui, sheet: &mut Sheet) {
    ui.label(widgets::section_title(ui, "GM's notes"));
    if let Some(notes) = widgets::notes(ui, "Notes on the sheet", "Only the GM sees these.", &sheet.notes) {
        sheet.notes = notes;
    }
}

/// Draws how the character appears in play: their colour, the name that the players see, and whether they are hidden.
/// `member` is their id in the encounter, if the sheet is in one.
pub fn table_ui(ui: &mut Ui, editor: &mut Editor<'_>, member: Option<Id>) {
    let sheet = &mut *editor.sheet;
    ui.label(widgets::section_title(ui, "At the table"));
    colours_ui(ui, sheet);
    let alias =
        |ui: &mut Ui| widgets::field(ui, "Name for the players", "Hooded figure…", ui.available_width(), &sheet.alias);
    if let Some(alias) = widgets::form_row(ui, "Players call it", alias) {
        sheet.alias = alias;
    }
    if member.is_none() {
        return;
    }
    sheet.hidden = widgets::toggle(ui, "Hidden from the players", sheet.hidden).unwrap_or(sheet.hidden);
    if sheet.hidden && editor.rules.fight().is_some() {
        let revealed = widgets::toggle(ui, "Revealed when it first acts", sheet.is_revealed_by_acting);
        sheet.is_revealed_by_acting = revealed.unwrap_or(sheet.is_revealed_by_acting);
    }
}

/// Draws the menu of what can be added to the sheet and, for a member of an encounter, the buttons that save the sheet
/// to the roster.
pub fn buttons_ui(ui: &mut Ui, editor: &mut Editor<'_>, data: AppData<'_>, member: Option<Id>, out: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        editor.more_parts_ui(ui);
        let Some(who) = member else { return };
        let is_linked = data.library.roster().source(editor.sheet).is_some();
        if is_linked {
            out.on(&widgets::quiet(ui, "Update the roster"), LibraryRequest::Keep { who, update: true });
        }
        let label = if is_linked { "Save as a new entry" } else { "Save to the roster" };
        out.on(&widgets::quiet(ui, label), LibraryRequest::Keep { who, update: false });
    });
}

fn colours_ui(ui: &mut Ui, sheet: &mut Sheet) {
    let colours = palette(ui);
    widgets::form_row(ui, "Colour", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let swatches = theme::SWATCH_NAMES
            .iter()
            .enumerate()
            .map(|(index, name)| (*name, Some(theme::swatch(index)), colours.sides[index]));
        for (name, colour, shade) in [("The side's colour", None, colours.panel)].into_iter().chain(swatches) {
            let (rect, _) = ui.allocate_exact_size(vec2(21.0, 22.0), Sense::hover());
            let edge = if colour.is_none() { colours.quiet } else { shade };
            ui.painter().circle(rect.center(), 7.0, shade, Stroke::new(theme::THIN, edge));
            if sheet.colour == colour {
                ui.painter().circle_stroke(rect.center(), 10.0, Stroke::new(theme::MEDIUM, colours.text));
            }
            if widgets::hotspot(ui, rect, name, || name.into()).on_hover_text(name).clicked() {
                sheet.colour = colour;
            }
        }
    });
}
