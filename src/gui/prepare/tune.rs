//! The Tune tab, which finds the settings that come nearest to the encounter that the GM wants.

use egui::Ui;

use super::offer;
use crate::encounter::{Revision, State};
use crate::gui::command::Commands;
use crate::gui::document::Document;
use crate::gui::odds::progress_ui;
use crate::gui::task::KeyedTask;
use crate::gui::widgets;
use crate::odds::{self, Effort, Locks, Offer, Target};
use crate::words::{capitalised, plural};

/// A number to aim at, and whether it is wanted at all.
#[derive(Clone, Copy, PartialEq)]
struct Wanted {
    is_on: bool,
    value: i16,
}

/// What the GM wants of the encounter, as it is set in the form.
#[derive(Clone, Copy, PartialEq)]
struct Aim {
    /// The players' chance of winning, in percent, taken halfway between casual play and good play.
    chance: Wanted,
    rounds: Wanted,
    /// The highest acceptable chance that a hero falls, in percent.
    most_chance_of_a_fall: Wanted,
    /// What Tune may not change.
    locks: Locks,
}

impl Default for Aim {
    fn default() -> Self {
        Self {
            chance: Wanted { is_on: true, value: 70 },
            rounds: Wanted { is_on: false, value: 5 },
            most_chance_of_a_fall: Wanted { is_on: false, value: 50 },
            locks: Locks::default(),
        }
    }
}

#[derive(Default)]
pub struct Tune {
    aim: Aim,
    offers: KeyedTask<(Revision, Aim), Vec<Offer>>,
}

impl Wanted {
    fn ui(&mut self, ui: &mut Ui, label: &str, name: &str) {
        ui.horizontal(|ui| {
            let stepper = widgets::stepper(ui, name, self.value, 1..=99);
            if let Some(value) = stepper {
                self.is_on = true;
                self.value = value;
            }
            ui.checkbox(&mut self.is_on, label);
        });
    }

    /// The value multiplied by `unit`, or `None` if it is not wanted.
    fn times(self, unit: f64) -> Option<f64> {
        self.is_on.then_some(f64::from(self.value) * unit)
    }
}

impl Aim {
    fn ui(&mut self, ui: &mut Ui, state: &State) {
        let is_a_fight = state.rules.fight().is_some();
        self.chance.ui(ui, "% for the players", "the chance wanted");
        self.rounds.ui(ui, &capitalised(&plural(state.rules.round_word())), "the length wanted");
        if is_a_fight {
            self.most_chance_of_a_fall.ui(ui, "% at most that a hero falls", "the limit on a hero's falling");
        }
        let Locks { number, rating, risk, goals, nature } = &mut self.locks;
        // Each lock is listed with whether it applies to this encounter, and with its label.
        let locks = [
            (
                state.sides.len() > 1,
                if state.rules.coins().is_some() { "Their hero points" } else { "Their ratings" },
                rating,
            ),
            (is_a_fight, "The number of copies", number),
            (state.rules.risk().is_some(), "The risk", risk),
            (!state.progress.goals().is_empty(), "The numbers in the goals", goals),
            (is_a_fight, "What they are: arms, followers, regeneration", nature),
        ];
        if locks.iter().any(|(applies, ..)| *applies) {
            widgets::menu(&widgets::quiet_menu_button(ui, "What Tune may change".into()), |ui| {
                for (_, label, is_locked) in locks.into_iter().filter(|(applies, ..)| *applies) {
                    if let Some(may_change) = widgets::toggle(ui, label, !*is_locked) {
                        *is_locked = !may_change;
                    }
                }
            });
        }
    }

    fn target(self) -> Target {
        Target {
            chance: self.chance.times(0.01),
            rounds: self.rounds.times(1.0),
            most_chance_of_a_fall: self.most_chance_of_a_fall.times(0.01),
        }
    }
}

/// An offer whose `miss` is no more than this counts as near to the target.
const NEAR_MISS: f64 = 1.0;

impl Tune {
    pub fn cancel(&mut self) {
        self.offers.cancel();
    }

    pub fn ui(&mut self, ui: &mut Ui, doc: &Document, out: &mut Commands) {
        if let Some(cause) = doc.not_ready() {
            ui.weak(format!("There is nothing to tune yet: {cause}."));
            return;
        }
        self.aim.ui(ui, doc.state());
        let aim = self.aim;
        if aim.target() == Target::default() {
            ui.weak("Tick a chance, a length or a limit to aim at.");
            return self.offers.forget();
        }
        let key = (doc.revision(), aim);
        let present = doc.encounter().setup_with_present_rules();
        self.offers.ask(ui.ctx(), key, || {
            let setup = present.clone();
            move |monitor: &_, post: &dyn Fn(_)| {
                odds::tune(&setup, (aim.target(), aim.locks), Effort::Full, monitor, |offers| post(offers.to_vec()))
                    .map(post)
            }
        });
        let offers = self.offers.answer(&key).unwrap_or_default();
        for found in offers.iter() {
            let verb = if doc.encounter().has_begun() { "Run a copy" } else { "Apply" };
            if offer::ui(ui, found, "", (found.setup != present).then_some(verb)) {
                out.take_setup(doc.encounter(), &found.label, found.setup.clone());
            }
        }
        progress_ui(ui, "Tune", &mut self.offers);
        if self.offers.is_working() {
            return;
        }
        if offers.iter().any(|offer| offer.is_over_the_limit) {
            widgets::error_label(ui, "Nothing keeps the heroes as safe as that. These come nearest.");
        } else if offers.iter().all(|offer| offer.miss > NEAR_MISS) {
            ui.weak("Nothing comes very near. Try leaving something open, or letting Tune change more.");
        }
    }
}
