//! The card for one offer, which is a changed encounter that the Tune tab or the Suggest foes tab proposes.

use egui::{Label, RichText, Ui};

use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::odds::Offer;
use crate::report::forecast;
use crate::words::capitalised;

/// Draws an offer, and returns whether its button was clicked. `shape` describes the kind of fight, and may be empty.
/// `verb` labels the button, and is `None` if the encounter already matches the offer.
pub fn ui(ui: &mut Ui, offer: &Offer, shape: &str, verb: Option<&str>) -> bool {
    let colours = palette(ui);
    let rules = &offer.setup.rules;
    let mut is_taken = false;
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = theme::GAP_XS;
        ui.add(Label::new(widgets::strong(&offer.label, theme::BODY)).wrap());
        let cost = forecast::length_and_cost(rules, &offer.forecast);
        let line = if shape.is_empty() { capitalised(&cost) } else { format!("{shape} · {cost}") };
        ui.add(Label::new(RichText::new(line).small().color(colours.quiet)).wrap());
        let chance = |ui: &mut Ui, _: &mut bool| {
            let text = widgets::strong(forecast::chance(rules, &offer.forecast, !offer.is_settled), theme::BODY);
            ui.label(text.color(colours.accent)).on_hover_text(forecast::in_full(&offer.setup, &offer.forecast));
        };
        widgets::left_and_right(ui, &mut is_taken, chance, |ui, is_taken| {
            let text = verb.unwrap_or("In use");
            let button = ui.add_enabled(verb.is_some(), egui::Button::new(text));
            *is_taken = button.accessible_name(format!("{text}: {}", offer.label)).clicked();
        });
    });
    is_taken
}
