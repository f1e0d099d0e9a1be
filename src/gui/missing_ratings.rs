//! Asks for the ratings that a cast lacks under new rules.

use egui::Ui;

use super::widgets;
use crate::encounter::Setup;
use crate::rules::fighter::Id;
use crate::sheet::{Ability, Scale, Sheet};

/// Asks for the rating that each of `asked` lacked under these rules, once for all the copies of a sheet.
/// Gives the sheets that were changed.
pub fn ui(ui: &mut Ui, setup: &Setup, asked: &[Id]) -> Vec<(Id, Sheet)> {
    let scale = setup.rules.scale();
    let sheet = |id: Id| &setup.cast[id.index()].sheet;
    let mut kinds: Vec<Id> = asked.to_vec();
    kinds.dedup_by_key(|id| sheet(*id).base_name());
    let Some(ordinary) = scale.ordinary().filter(|_| !kinds.is_empty()) else { return Vec::new() };
    let mut given = Vec::new();
    let lacking = kinds.iter().copied().filter(|&id| sheet(id).rating(scale).is_none());
    let explain = |ui: &mut Ui, _: &mut _| drop(ui.label(format!("These rules need {} for:", scale.hint())));
    widgets::left_and_right(ui, &mut given, explain, |ui, given| {
        let button = egui::Button::new(format!("Give the rest {ordinary}"));
        if ui.add_enabled(lacking.clone().next().is_some(), button).clicked() {
            given.extend(lacking.map(|id| (id, ordinary)));
        }
    });
    widgets::columns(ui, 260.0, kinds.len(), |ui, index| {
        let id = kinds[index];
        let name = sheet(kinds[index]).base_name();
        let rating = widgets::form_row(ui, name, |ui| {
            widgets::rating(ui, &format!("{name}'s rating"), scale, sheet(id).rating(scale))
        });
        given.extend(rating.flatten().map(|rating| (id, rating)));
    });
    let copies = |(model, rating): (Id, _)| {
        asked.iter().filter(move |&&id| sheet(id).base_name() == sheet(model).base_name()).map(move |&id| (id, rating))
    };
    let rated = |(id, rating)| {
        let mut sheet = Sheet::clone(sheet(id));
        // Nobody runs with a cutlass, so a pool goes on an ability of its own.
        if (scale == Scale::Pool) != sheet.rating(Scale::Pool).is_some() && sheet.rating(scale).is_none() {
            sheet.in_use = sheet.abilities.len();
            sheet.abilities.push(Ability::new(scale.usual_ability(), rating));
        }
        sheet.rate(sheet.in_use, rating);
        (id, sheet)
    };
    given.into_iter().flat_map(copies).map(rated).collect()
}
