//! Tune: the settings nearest to the fight that the GM wants.

use egui::{Ui, vec2};

use super::{Key, OddsData, progress_ui, share_bar};
use crate::encounter::{Encounter, Setup};
use crate::gui::action::View;
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::task::KeyedTask;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;
use crate::odds::{self, Odds, Offer, Target};
use crate::report::odds as words;
use crate::rules::fighter::Side;
use crate::words::{percent, plural};

/// The chance in percent, and the rounds; each with whether it is wanted at all.
type Goal = [(bool, i16); 2];

pub struct Tune {
    goal: Goal,
    offers: KeyedTask<Key<Goal>, Vec<Offer>>,
}

impl Default for Tune {
    fn default() -> Self {
        Self { goal: [(true, 75), (true, 5)], offers: KeyedTask::default() }
    }
}

impl Tune {
    pub fn cancel(&mut self) {
        self.offers.cancel();
    }

    pub fn ui(&mut self, ui: &mut Ui, data: OddsData<'_>, out: &mut Commands) {
        let state = data.doc.state();
        let goals = |ui: &mut Ui, tune: &mut Self| {
            let [(wants_chance, chance), (wants_rounds, rounds)] = &mut tune.goal;
            ui.checkbox(wants_chance, format!("A chance for {} of", state.side_in_words(Side(0))));
            *chance = widgets::stepper(ui, "the chance wanted", *chance, 1..=99).unwrap_or(*chance);
            ui.label("%    ");
            ui.checkbox(wants_rounds, "In about");
            *rounds = widgets::stepper(ui, "the length wanted", *rounds, 1..=99).unwrap_or(*rounds);
            ui.label(plural(state.rules.round_word()));
        };
        widgets::left_and_right(ui, self, goals, |ui, tune| progress_ui(ui, "Tune", &mut tune.offers));
        let [chance, rounds] = self.goal.map(|(wanted, value)| wanted.then_some(f64::from(value)));
        if chance.or(rounds).is_none() {
            ui.weak("Tick a chance or a length to aim at.");
            return self.offers.forget();
        }
        let target = Target { side: Side(0), chance: chance.map(|chance| chance / 100.0), rounds };
        self.offers.ask(ui.ctx(), data.key(self.goal), || {
            let (setup, query) = (data.doc.encounter().setup().clone(), data.query());
            move |monitor: &_, post: &dyn Fn(_)| {
                odds::tune(&setup, target, &query, monitor, |offers| post(offers.to_vec())).map(post)
            }
        });
        let Some(offers) = self.offers.answer(&data.key(self.goal)) else { return };
        for offer in offers.iter() {
            alternative_ui(ui, data.doc, &offer.label, &offer.setup, Some(&offer.odds), out);
        }
        if !self.offers.is_working() && offers.iter().all(|offer| offer.miss > 1.0) {
            widgets::caption(
                ui,
                "Nothing comes very near. These are the nearest; try leaving the chance or the length open.",
            );
        }
    }
}

/// Another way to prepare the encounter, with its odds from the start and a button to take it.
pub(super) fn alternative_ui(
    ui: &mut Ui,
    doc: &Document,
    label: &str,
    setup: &Setup,
    odds: Option<&Odds>,
    out: &mut Commands,
) {
    ui.separator();
    let describe = |ui: &mut Ui, _: &mut Commands| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(widgets::strong(label, theme::BODY));
            widgets::caption(ui, odds.map_or("…".into(), |odds| words::basis(doc.state(), odds)));
        });
    };
    widgets::left_and_right(ui, out, describe, |ui, out| {
        let (is_new, begun) = (*setup != **doc.encounter().setup(), doc.encounter().has_begun());
        let text = match (is_new, begun) {
            (false, _) => "In use",
            (true, true) => "Run a copy",
            (true, false) => "Apply",
        };
        let button = ui
            .add_enabled(is_new, egui::Button::new(text).min_size(vec2(96.0, theme::CONTROL_HEIGHT)))
            .accessible_name(format!("{text}: {label}"));
        match button.clicked().then(|| setup.clone()) {
            Some(setup) if begun => {
                out.0.extend(Encounter::new(setup).map(|copy| Command::Begin(Box::new(copy), View::Prepare)))
            }
            Some(setup) => out.send(Command::Prepare(label.into(), Box::new(setup))),
            None => {}
        }
        let Some(odds) = odds else { return };
        let column = |ui: &mut Ui, width: f32, contents: &dyn Fn(&mut Ui)| {
            ui.allocate_ui_with_layout(
                vec2(width, theme::CONTROL_HEIGHT),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    ui.set_width(width);
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    contents(ui);
                },
            );
        };
        let colour = if odds.drags() { palette(ui).bad } else { palette(ui).text };
        column(ui, 140.0, &|ui| drop(ui.colored_label(colour, words::length(&setup.rules, odds))));
        column(ui, (ui.available_width() * 0.25).min(220.0), &|ui| share_bar(ui, odds, 8.0));
        column(ui, 48.0, &|ui| drop(ui.label(widgets::strong(percent(odds.chance(Side(0))), theme::NAME))));
    });
}
