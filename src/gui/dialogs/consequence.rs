//! The form in which the GM names a benefit or a consequence that a contest has earned. A benefit is a lasting bonus on
//! a character's sheet, and a consequence is a lasting penalty.

use egui::Ui;

use super::{AppData, Dialog};
use crate::encounter::Order;
use crate::gui::command::Commands;
use crate::gui::widgets::{self, Line};
use crate::report::consequences::Offer;
use crate::rules::fighter::Id;
use crate::sheet::Consequence;

#[derive(Default)]
pub struct ConsequenceForm {
    /// The index of the chosen offer.
    chosen: usize,
    name: Line,
}

impl ConsequenceForm {
    /// Draws the offers and a field for the name. Once the GM confirms, returns the characters and what they are given.
    pub fn ui(&mut self, ui: &mut Ui, offers: &[Offer]) -> Option<(Vec<Id>, Consequence)> {
        if offers.is_empty() {
            return None;
        }
        self.chosen = self.chosen.min(offers.len() - 1);
        let labels: Vec<&str> = offers.iter().map(|offer| offer.label.as_str()).collect();
        let is_given = ui.horizontal(|ui| {
            self.chosen = widgets::dropdown(ui, "Who has it", 290.0, &labels, Some(self.chosen)).unwrap_or(self.chosen);
            let hint = if offers[self.chosen].amount > 0 {
                "Name it: the crowd's favour…"
            } else {
                "Name it: broken arm…"
            };
            let (_, entered) =
                self.name.ui(ui, "The name of the benefit or consequence", hint, ui.available_width() - 64.0);
            let is_named = !self.name.text.trim().is_empty();
            let clicked = ui.add_enabled(is_named, egui::Button::new("Give")).clicked();
            is_named && (entered || clicked)
        });
        if !is_given.inner {
            return None;
        }
        let Offer { who, amount, .. } = offers[self.chosen].clone();
        Some((who, Consequence { name: std::mem::take(&mut self.name.text).trim().to_owned(), amount }))
    }
}

/// A dialog that holds only a [`ConsequenceForm`].
pub struct NameConsequence {
    offers: Vec<Offer>,
    form: ConsequenceForm,
}

impl NameConsequence {
    pub fn new(offers: Vec<Offer>) -> Self {
        Self { offers, form: ConsequenceForm::default() }
    }
}

impl Dialog for NameConsequence {
    fn title(&self, _: AppData<'_>) -> String {
        "A benefit or a consequence".into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        widgets::caption(ui, "It stays on the sheet and counts in their rolls. Each rest takes 5 off it.");
        if let Some((who, consequence)) = self.form.ui(ui, &self.offers) {
            out.send(Order::Play(data.doc.state().giving(&who, &consequence)));
            ui.close();
        }
    }
}
