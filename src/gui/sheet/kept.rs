//! A sheet between encounters: the points and wounds that it carries and, in a campaign, its history.

use egui::{RichText, Ui};

use crate::campaign::{Campaign, Character};
use crate::gui::command::Commands;
use crate::gui::dialogs::{Advance, Award};
use crate::gui::theme::{self, palette};
use crate::gui::widgets::{self, form_row};
use crate::limits;
use crate::report::history;
use crate::sheet::{Conflict, Sheet, Wounds};

/// How many entries of a history are shown before the rest are folded away.
const RECENT: usize = 8;

pub fn marks_ui(ui: &mut Ui, sheet: &mut Sheet) {
    let points = form_row(ui, "Points", |ui| widgets::stepper(ui, "points", sheet.points.into(), limits::TALLY));
    sheet.points = points.map_or(sheet.points, |points| points as u8);
    for (conflict, label) in Conflict::ALL.into_iter().zip(["Wound", "From debates", "From journeys"]) {
        let wound = sheet.harm[conflict].worst().map(|row| row as usize);
        let pick = |ui: &mut Ui| widgets::dropdown(ui, label, 130.0, &["None", "Hurt", "Severe"], wound.or(Some(0)));
        if let Some(index) =
            (conflict == Conflict::Fight || wound.is_some()).then(|| form_row(ui, label, pick)).flatten()
        {
            sheet.harm[conflict] = [Wounds::NONE, Wounds([0, 1, 0]), Wounds([0, 0, 1])][index];
        }
    }
}

pub fn history_ui(ui: &mut Ui, campaign: &Campaign, one: &Character, out: &mut Commands) {
    let title = |ui: &mut Ui, _: &mut Commands| drop(ui.label(widgets::section_title(ui, "History")));
    widgets::left_and_right(ui, out, title, |ui, out| {
        if ui.button("Raise…").on_hover_text("Raise an ability.").clicked() {
            out.dialog(Advance::new(campaign.tonight(), one.id));
        }
        if ui.button("Award…").on_hover_text("Give experience or points.").clicked() {
            out.dialog(Award::new(campaign.tonight(), vec![one.id]));
        }
    });
    let deeds = history::of(campaign, one);
    let id = ui.make_persistent_id("is whole");
    let is_whole = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.spacing_mut().item_spacing.y = theme::GAP_S;
    ui.spacing_mut().interact_size.y = 16.0;
    for (night, text) in deeds.iter().take(if is_whole { usize::MAX } else { RECENT }) {
        ui.horizontal_top(|ui| {
            let night =
                RichText::new(night.map(|night| format!("Night {night}")).unwrap_or_default()).color(palette(ui).quiet);
            ui.vertical(|ui| {
                ui.set_width(56.0);
                ui.label(night.size(theme::DENSE));
            });
            ui.add(egui::Label::new(RichText::new(text).size(theme::DENSE)).wrap());
        });
    }
    if deeds.is_empty() {
        widgets::caption(ui, "Their fights, rests, awards and advances will be listed here.");
    }
    if deeds.len() > RECENT && !is_whole && widgets::quiet(ui, &format!("All {}", deeds.len())).clicked() {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
}
