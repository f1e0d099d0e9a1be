//! Weapons and armour on a sheet. A weapon's edge makes its hits worse, and armour softens the hits that are taken.

use egui::Ui;

use super::editor::Editor;
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, InPlaceRow, Mark};
use crate::limits;
use crate::notation::items::gear;
use crate::sheet::{Scale, Sheet, edge_in_words};

const WHAT_IS_ADDED: &str = "a weapon or armour";
const NUMBER_WIDTH: f32 = 44.0;

pub fn ui(ui: &mut Ui, editor: &mut Editor<'_>) {
    editor.heading(ui, "Weapons and armour", WHAT_IS_ADDED);
    let sheet = &mut *editor.sheet;
    let scale = editor.rules.scale();
    let mut removed = None;
    for place in 0..sheet.weapons.len() {
        if ui.push_id(("weapon", place), |ui| weapon_ui(ui, sheet, place, scale)).inner {
            removed = Some(place);
        }
    }
    if let Some(place) = removed {
        sheet.weapons.remove(place);
    }
    let mut number = 0;
    sheet.armour.retain_mut(|piece| {
        let mut row = InPlaceRow::new(ui, NUMBER_WIDTH);
        number += 1;
        let what = format!("armour {number}");
        let verb = if piece.is_worn { "Take off" } else { "Wear" };
        if row.mark(ui, &format!("{verb} {}", piece.name), Mark::CheckBox, piece.is_worn) {
            piece.is_worn = !piece.is_worn;
        }
        if let Some(name) = row.name(ui, &format!("Name of {what}"), "Armour", &piece.name) {
            piece.name = name;
        }
        row.remark(ui, if piece.is_worn { "" } else { "not worn" }, palette(ui).quiet);
        *piece.rank.on_mut(scale) = row.number(ui, &what, "armour", piece.rank.on(scale), limits::SHIFT);
        !row.remove(ui, &what)
    });
    if sheet.weapons.len() + sheet.armour.len() > 0 {
        ui.add_space(theme::GAP_M);
        let edge = edge_in_words(sheet.edge(scale));
        let armour = sheet.total_armour(scale, editor.rules.conflict());
        widgets::caption(ui, format!("In all, with traits: {edge}, armour {armour}."));
    }
    editor.add_line(ui, WHAT_IS_ADDED, "Pistol edge 2 with Shoot, or Coat armour 1", |sheet, text| {
        let before = sheet.weapons.clone();
        gear::add(sheet, text, scale).and_then(|()| gear::check(sheet, &before))
    });
}

/// Draws one weapon, and returns whether the GM asked to remove it.
fn weapon_ui(ui: &mut Ui, sheet: &mut Sheet, place: usize, scale: Scale) -> bool {
    let mut row = InPlaceRow::new(ui, NUMBER_WIDTH);
    let what = format!("weapon {}", place + 1);
    if row.mark(ui, &format!("Draw {}", sheet.weapons[place].name), Mark::Radio, sheet.in_hand() == Some(place)) {
        sheet.draw(place, scale);
    }
    let weapon = &mut sheet.weapons[place];
    let colours = palette(ui);
    let mut is_removed = false;
    if let Some(name) = row.name(ui, &format!("Name of {what}"), "Weapon", &weapon.name) {
        weapon.name = name;
    }
    if sheet.abilities.iter().any(|ability| ability.name == weapon.ability) {
        row.remark(ui, &format!("with {}", weapon.ability), colours.quiet);
    } else {
        row.remark(ui, "needs an ability", colours.bad);
    }
    *weapon.edge.on_mut(scale) =
        row.number(ui, &format!("edge of {what}"), "edge", weapon.edge.on(scale), limits::SHIFT);
    row.more(ui, &what, |ui| {
        is_removed = ui.button("Remove it").clicked();
        ui.separator();
        widgets::caption(ui, "It is used with:");
        for ability in sheet.abilities.iter().filter(|ability| ability.suits(scale)) {
            ui.radio_value(&mut weapon.ability, ability.name.clone(), &ability.name);
        }
    });
    is_removed
}
