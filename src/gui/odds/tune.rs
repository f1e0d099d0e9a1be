//! The Tune tab, which finds the settings that come nearest to the fight that the GM wants.

use egui::{Ui, vec2};

use super::{Key, OddsData, progress_ui, share_bar};
use crate::encounter::{Encounter, Setup, State};
use crate::gui::command::{Command, Commands};
use crate::gui::document::Document;
use crate::gui::task::KeyedTask;
use crate::gui::theme::{self, palette};
use crate::gui::view::View;
use crate::gui::widgets;
use crate::odds::{self, Locks, Odds, Offer, Target};
use crate::report::odds as words;
use crate::rules::fighter::Side;
use crate::words::{percent_about, plural};

/// A number to aim at, and whether it is wanted at all.
type Wanted = (bool, i16);

#[derive(Clone, Copy, PartialEq)]
struct Goal {
    /// The chance of winning to aim at, in percent.
    chance: Wanted,
    rounds: Wanted,
    /// In percent.
    most_down: Wanted,
    locks: Locks,
}

#[derive(Default)]
pub struct Tune {
    goal: Option<Goal>,
    offers: KeyedTask<Key<Goal>, Vec<Offer>>,
}

impl Goal {
    /// The default goal. It aims at five rounds only in a small fight, because few other contests can be made that
    /// short without becoming a walkover.
    fn usual(state: &State) -> Self {
        let rounds = (state.rules.fight().is_some() && state.cast.len() <= 3, 5);
        Self { chance: (true, 75), rounds, most_down: (false, 50), locks: Locks::default() }
    }

    fn ui(&mut self, ui: &mut Ui, state: &State) {
        let wanted_ui = |ui: &mut Ui, (is_wanted, value): &mut Wanted, [before, name, after]: [&str; 3]| {
            ui.checkbox(is_wanted, before);
            *value = widgets::stepper(ui, name, *value, 1..=99).unwrap_or(*value);
            ui.label(after);
            ui.add_space(theme::GAP_XL);
        };
        ui.horizontal_wrapped(|ui| {
            wanted_ui(
                ui,
                &mut self.chance,
                [&format!("A chance for {} of", state.side_in_words(state.players)), "the chance wanted", "%"],
            );
            wanted_ui(ui, &mut self.rounds, ["In about", "the length wanted", &plural(state.rules.round_word())]);
        });
        ui.horizontal_wrapped(|ui| {
            if state.rules.fight().is_some() {
                wanted_ui(
                    ui,
                    &mut self.most_down,
                    ["A hero falls at most", "the limit on a hero's falling", "% of the time"],
                );
                ui.checkbox(&mut self.locks.number, "Keep the number of foes");
            }
            if state.sides.len() > 1 {
                ui.checkbox(
                    &mut self.locks.rating,
                    if state.rules.coins().is_some() { "Keep their hero points" } else { "Keep their rating" },
                );
            }
            if state.rules.risk().is_some() {
                ui.checkbox(&mut self.locks.risk, "Keep the risk");
            }
        });
    }

    fn target(self, side: Side) -> Target {
        let wanted = |(is_wanted, value): Wanted, unit: f64| is_wanted.then_some(f64::from(value) * unit);
        let chance = wanted(self.chance, 0.01);
        let rounds = wanted(self.rounds, 1.0);
        let most_down = wanted(self.most_down, 0.01);
        Target { side, chance, rounds, most_down, locks: self.locks }
    }
}

impl Tune {
    pub fn cancel(&mut self) {
        self.offers.cancel();
    }

    pub fn ui(&mut self, ui: &mut Ui, data: OddsData<'_>, out: &mut Commands) {
        let goal = self.goal.get_or_insert_with(|| Goal::usual(data.doc.state()));
        goal.ui(ui, data.doc.state());
        let (goal, target) = (*goal, goal.target(data.doc.state().players));
        if data.doc.encounter().has_begun() {
            widgets::caption(ui, "These figures are from the start, for the encounter as it was prepared.");
        }
        if target.chance.or(target.rounds).or(target.most_down).is_none() {
            ui.weak("Tick a chance, a length or a limit to aim at.");
            return self.offers.forget();
        }
        self.offers.ask(ui.ctx(), data.key(goal), || {
            let setup = data.doc.encounter().setup().clone();
            let query = data.query();
            move |monitor: &_, post: &dyn Fn(_)| {
                odds::tune(&setup, target, &query, monitor, |offers| post(offers.to_vec())).map(post)
            }
        });
        let offers = self.offers.answer(&data.key(goal)).unwrap_or_default();
        for offer in offers.iter() {
            alternative_ui(ui, data.doc, &offer.label, &offer.setup, Some((&offer.odds, offer.is_settled)), out);
        }
        progress_ui(ui, "Tune", &mut self.offers);
        if self.offers.is_working() {
            return;
        }
        if offers.iter().any(|offer| offer.is_over_the_limit) {
            widgets::error_label(ui, "Nothing keeps the heroes as safe as that. These come nearest.");
        } else if offers.iter().all(|offer| offer.miss > 1.0) {
            widgets::caption(
                ui,
                "Nothing comes very near. These are the nearest; try leaving something open, or keeping less.",
            );
        }
    }
}

/// Draws another way to prepare the encounter, with a button to take it. `odds` are its odds from the start, and
/// whether they have settled.
pub(super) fn alternative_ui(
    ui: &mut Ui,
    doc: &Document,
    label: &str,
    setup: &Setup,
    odds: Option<(&Odds, bool)>,
    out: &mut Commands,
) {
    ui.separator();
    let describe = |ui: &mut Ui, _: &mut Commands| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(egui::Label::new(widgets::strong(label, theme::BODY)).wrap());
            widgets::caption(
                ui,
                odds.filter(|(_, is_settled)| *is_settled)
                    .map_or("Still settling…".into(), |(odds, _)| words::basis(doc.state(), odds)),
            );
        });
    };
    widgets::left_and_right(ui, out, describe, |ui, out| {
        let is_new = *setup != **doc.encounter().setup();
        let begun = doc.encounter().has_begun();
        let text = match (is_new, begun) {
            (false, true) => "As prepared",
            (false, false) => "In use",
            (true, true) => "Run a copy",
            (true, false) => "Apply",
        };
        let button = ui
            .add_enabled(is_new, egui::Button::new(text).min_size(vec2(104.0, theme::CONTROL_HEIGHT)))
            .accessible_name(format!("{text}: {label}"));
        match button.clicked().then(|| setup.clone()) {
            Some(setup) if begun => {
                out.0.extend(Encounter::new(setup).map(|copy| Command::Begin(Box::new(copy), View::Prepare)))
            }
            Some(setup) => out.send(Command::Prepare(label.into(), Box::new(setup))),
            None => {}
        }
        let Some((odds, is_settled)) = odds else { return };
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
        let colours = palette(ui);
        let about = |chance| percent_about(chance, !is_settled);
        let ink = if is_settled { colours.text } else { colours.quiet };
        if let Some(&down) = odds.any_down.get(setup.players.index()) {
            column(ui, 124.0, &|ui| drop(ui.colored_label(ink, format!("a hero falls {}", about(down)))));
        }
        let length = if odds.drags() && is_settled { colours.bad } else { ink };
        column(ui, 124.0, &|ui| drop(ui.colored_label(length, words::length(&setup.rules, odds))));
        column(ui, (ui.available_width() * 0.2).min(160.0), &|ui| share_bar(ui, odds, 8.0));
        let chance = widgets::strong(about(odds.chance(setup.players)), theme::NAME).color(ink);
        column(ui, 56.0, &|ui| drop(ui.label(chance.clone())));
    });
}
