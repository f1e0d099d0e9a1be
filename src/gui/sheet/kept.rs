//! A sheet between encounters: the points and wounds that it carries and, in a campaign, its history.

use crate::report::phrases::point_name;
use crate::report::phrases::points_title;
use crate::rules::Rules;
use crate::words::plural;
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

/// Draws the points and the worst wound that the character carries between encounters. Harm from debates and journeys
/// is shown only if there is some.
pub fn marks_ui(ui: &mut Ui, sheet: &mut Sheet, rules: &Rules) {
    let points =
        form_row(ui, &points_title(rules), |ui| widgets::stepper(ui, "points", sheet.points.into(), limits::TALLY));
    sheet.points = points.map_or(sheet.points, |points| points as u8);
    for (conflict, label) in Conflict::ALL.into_iter().zip(["Wound", "From debates", "From journeys"]) {
        let wound = sheet.harm[conflict].worst().map(|row| row as usize);
        let pick = |ui: &mut Ui| widgets::dropdown(ui, label, 130.0, &["None", "Hurt", "Severe"], wound.or(Some(0)));
        let is_shown = conflict == Conflict::Fight || wound.is_some();
        if is_shown && let Some(index) = form_row(ui, label, pick) {
            // `Wounds` counts the ticked boxes of each severity, from the lightest to the worst.
            sheet.harm[conflict] = [Wounds::NONE, Wounds([0, 1, 0]), Wounds([0, 0, 1])][index];
        }
    }
}

pub fn history_ui(ui: &mut Ui, campaign: &Campaign, character: &Character, out: &mut Commands) {
    let title = |ui: &mut Ui, _: &mut Commands| {
        ui.label(widgets::section_title(ui, "History"));
    };
    widgets::left_and_right(ui, out, title, |ui, out| {
        if ui.button("Raise…").on_hover_text("Raise an ability.").clicked() {
            out.dialog(Advance::new(campaign.tonight(), character.id));
        }
        if ui
            .button("Award…")
            .on_hover_text(format!("Give experience or {}.", plural(point_name(&campaign.rules))))
            .clicked()
        {
            out.dialog(Award::new(campaign.tonight(), vec![character.id]));
        }
    });
    let entries = history::of(campaign, character);
    let id = ui.make_persistent_id("is whole");
    let shows_all = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.spacing_mut().item_spacing.y = theme::GAP_S;
    ui.spacing_mut().interact_size.y = 16.0;
    for (night, text) in entries.iter().take(if shows_all { usize::MAX } else { RECENT }) {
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
    if entries.is_empty() {
        widgets::caption(ui, "Their fights, rests, awards and advances will be listed here.");
    }
    if entries.len() > RECENT && !shows_all && widgets::quiet(ui, &format!("All {}", entries.len())).clicked() {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
}
