//! The form for an augment, which is a bonus to a roll that is lent by another ability, a follower or an ally.

use egui::Ui;

use super::{AppData, Dialog, confirm, confirm_input};
use crate::encounter::{self, Input, Lasts, State};
use crate::gui::command::Commands;
use crate::gui::theme;
use crate::gui::widgets::{self, form_row};
use crate::report::log::{self, Audience};
use crate::rules::fighter::Id;
use crate::words::capitalised;

/// The bonus that the form first asks for when the GM chooses to roll for the augment.
const USUAL_BONUS_ASKED: i16 = 3;

/// Shows what the log would say if `input` were played.
fn preview(ui: &mut Ui, state: &State, input: &Input) {
    if let Ok((step, after)) = state.play(input.clone()) {
        let line = log::tell(&after, &[step.into()], Audience::Gm).line(0..0, 0);
        ui.add_space(theme::GAP_S);
        ui.label(widgets::log_text(ui, &line, theme::PROSE, ui.available_width()));
    }
}

pub struct Augment {
    who: Id,
    /// The index of the chosen lender, in the list that [`State::lenders`] gives.
    lender: usize,
    /// The bonus that is rolled for, or `None` for an augment that needs no roll.
    asks: Option<i16>,
    lasts: Lasts,
}

impl Augment {
    pub fn new(who: Id) -> Self {
        Self { who, lender: 0, asks: None, lasts: Lasts::Exchange }
    }
}

impl Dialog for Augment {
    fn title(&self, data: AppData<'_>) -> String {
        format!("An augment for {}", data.doc.state().label(self.who))
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let state = data.doc.state();
        widgets::caption(ui, "A bonus lent by another of their abilities, a follower, or an ally's ability.");
        let augment = |from| encounter::Augment { who: self.who, from, asks: self.asks, lasts: self.lasts };
        let all: Vec<_> = state.lenders(self.who).into_iter().map(augment).collect();
        let label = |candidate: &encounter::Augment| {
            let rating = state.lent_rating(candidate).map(|rating| state.rules.show(rating)).unwrap_or_default();
            format!("{} {rating}", capitalised(&state.lender_name(candidate.who, &candidate.from)))
        };
        let labels: Vec<String> = all.iter().map(label).collect();
        let Some(augment) = all.into_iter().nth(self.lender) else {
            confirm(ui, "Augment", Some("they have no other ability, no follower and no ally"));
            return;
        };
        self.lender = form_row(ui, "From", |ui| {
            widgets::dropdown(ui, "What lends the augment", 260.0, &labels, Some(self.lender))
        })
        .unwrap_or(self.lender);
        form_row(ui, "How", |ui| {
            if let Some(index) = widgets::segments(ui, &["Unrolled", "Rolled for"], Some(self.asks.is_some().into())) {
                self.asks = if index == 1 { Some(USUAL_BONUS_ASKED) } else { None };
            }
            self.asks = self.asks.map(|asks| widgets::stepper(ui, "the bonus asked", asks, 1..=50).unwrap_or(asks));
        });
        form_row(ui, "Lasts", |ui| {
            let kinds = [Lasts::Exchange, Lasts::Pinned, Lasts::Fight];
            let now = kinds.iter().position(|&kind| kind == self.lasts);
            self.lasts = widgets::segments(ui, &["One exchange", "Pinned to repeat", "The fight"], now)
                .map_or(self.lasts, |index| kinds[index]);
        });
        let input = Input::Augment(augment);
        preview(ui, state, &input);
        confirm_input(ui, "Augment", state, input, out);
    }
}
