//! Asks for the ratings that a cast lacks under new rules.

use egui::Ui;

use super::widgets;
use crate::encounter::Setup;
use crate::rules::fighter::Id;
use crate::sheet::{Ability, Scale, Sheet};

/// Draws a rating field for each of `asked`, who had no rating under these rules. All the copies of a sheet share one
/// field. Returns the sheets that were changed in this frame.
pub fn ui(ui: &mut Ui, setup: &Setup, asked: &[Id]) -> Vec<(Id, Sheet)> {
    let scale = setup.rules.scale();
    let sheet = |id: Id| &setup.cast[id.index()].sheet;
    // This holds the first of each run of copies.
    let mut originals: Vec<Id> = asked.to_vec();
    originals.dedup_by_key(|id| sheet(*id).base_name());
    if originals.is_empty() {
        return Vec::new();
    }
    let Some(ordinary) = scale.ordinary() else { return Vec::new() };
    let mut given = Vec::new();
    let lacking = originals.iter().copied().filter(|&id| sheet(id).rating(scale).is_none());
    let explain = |ui: &mut Ui, _: &mut _| {
        ui.label(format!("These rules need {} for:", scale.hint()));
    };
    widgets::left_and_right(ui, &mut given, explain, |ui, given| {
        let button = egui::Button::new(format!("Give the rest {ordinary}"));
        if ui.add_enabled(lacking.clone().next().is_some(), button).clicked() {
            given.extend(lacking.map(|id| (id, ordinary)));
        }
    });
    widgets::columns(ui, 260.0, originals.len(), |ui, index| {
        let id = originals[index];
        let name = sheet(id).base_name();
        let rating = widgets::form_row(ui, name, |ui| {
            widgets::rating(ui, &format!("{name}'s rating"), scale, sheet(id).rating(scale))
        });
        if let Some(Some(rating)) = rating {
            given.push((id, rating));
        }
    });
    let copies = |(model, rating): (Id, _)| {
        asked.iter().filter(move |&&id| sheet(id).base_name() == sheet(model).base_name()).map(move |&id| (id, rating))
    };
    let rated = |(id, rating)| {
        let mut sheet = Sheet::clone(sheet(id));
        // Dice pools rate skills such as running, and the other scales rate fighting. So a pool is not added to an
        // ability that was rated for fighting, nor the reverse: the rating goes on a new ability instead.
        let is_other_kind_of_ability = (scale == Scale::Pool) != sheet.rating(Scale::Pool).is_some();
        if is_other_kind_of_ability && sheet.rating(scale).is_none() {
            sheet.in_use = sheet.abilities.len();
            sheet.abilities.push(Ability::new(scale.usual_ability(), rating));
        }
        sheet.rate(sheet.in_use, rating);
        (id, sheet)
    };
    given.into_iter().flat_map(copies).map(rated).collect()
}
