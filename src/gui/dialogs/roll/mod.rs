//! The dialog for a quick roll, which is any roll that is not an exchange in a fight. It first shows the form, and then
//! the result with the ways to change it.

mod form;

use egui::Ui;

use self::form::RollForm;
use super::consequence::ConsequenceForm;
use super::{AppData, Dialog, body, confirm};
use crate::dice::Face;
use crate::encounter::correction::Amendment;
use crate::encounter::{self, Input, Order, State, Step};
use crate::gui::command::Commands;
use crate::gui::{theme, widgets};
use crate::ids::{self, RollId};
use crate::report::log::{self, Audience};
use crate::report::{consequences, quick_rolls};
use crate::rules::event::Event;
use crate::rules::fighter::Id;
use crate::sheet::Consequence;

/// Where a roll is kept.
#[derive(Clone, Copy)]
enum Home {
    /// The roll is a step of the open encounter.
    Encounter,
    /// The roll is made between encounters, and is kept in the campaign's night with this number.
    Night(u32, RollId),
}

/// A roll that has been made.
struct Rolled {
    roll: encounter::QuickRoll,
    faces: Vec<Face>,
    consequence_form: ConsequenceForm,
    /// The benefits and consequences that have been given for it, in words.
    given: Vec<String>,
}

pub struct QuickRoll {
    home: Home,
    /// The state of play before the roll.
    before: State,
    form: RollForm,
    rolled: Option<Rolled>,
}

impl QuickRoll {
    pub fn new(state: &State) -> Self {
        Self { home: Home::Encounter, before: state.clone(), form: RollForm::new(state), rolled: None }
    }

    /// The dialog for a roll that `who` makes in place of their attack.
    pub fn as_action(state: &State, who: Id) -> Self {
        Self { form: RollForm::as_action(state, who), ..Self::new(state) }
    }

    /// The dialog for a roll between a night's encounters. `party` has the heroes who are there.
    pub fn between_encounters(night: u32, party: &State) -> Self {
        Self { home: Home::Night(night, RollId(ids::fresh())), ..Self::new(party) }
    }

    /// Works out the step that a roll would make, without recording it. Returns `None` if the roll would be refused.
    fn play(&self, roll: &encounter::QuickRoll, faces: &[Face]) -> Option<Step> {
        let (mut step, _) = self.before.play(Input::QuickRoll(roll.clone(), faces.into())).ok()?;
        // Only the roll's own event is kept. Between encounters the party has no foes, so the step would also say that
        // it had won.
        step.events.retain(|event| matches!(event, Event::QuickRoll(_)));
        Some(step)
    }

    /// Records a roll in the encounter or the night. If `spender` is given, the roll is recorded already, and that
    /// character has just spent a point on it.
    fn keep(&self, roll: &encounter::QuickRoll, faces: &[Face], spender: Option<Id>, out: &mut Commands) {
        let roll = roll.clone();
        let faces = faces.to_vec();
        match (self.home, spender) {
            (Home::Encounter, None) => out.send(Input::QuickRoll(roll, faces)),
            (Home::Encounter, Some(who)) => out.send(Order::Amend(Amendment::Point(who))),
            (Home::Night(night, id), _) => {
                let party = self.before.clone();
                let label = if spender.is_some() { "a point" } else { "the roll" };
                out.change_campaign_quietly(label, move |campaign| {
                    campaign.enter_roll(night, id, &party, &roll, &faces)
                });
            }
        }
    }

    /// Gives a benefit or a consequence to each of `who`, in the encounter or on their sheets in the campaign.
    fn give(&self, who: &[Id], consequence: Consequence, data: AppData<'_>, out: &mut Commands) {
        let Home::Night(night, _) = self.home else {
            return out.send(Order::Play(data.doc.state().giving(who, &consequence)));
        };
        let characters: Vec<_> = who.iter().filter_map(|&id| self.before.sheet(id).character).collect();
        out.change_campaign_quietly(&consequence.name.clone(), move |campaign| {
            for link in characters {
                campaign.character_mut(link.id)?.edit(night, |sheet| sheet.add_consequence(consequence.clone()))?;
            }
            Ok(())
        });
    }

    fn result_ui(&self, ui: &mut Ui, rolled: &mut Rolled, data: AppData<'_>, out: &mut Commands) {
        let state = &self.before;
        let Some(step) = self.play(&rolled.roll, &rolled.faces) else { return ui.close() };
        let outcome = quick_rolls::outcome(state, &step);
        widgets::announce(&ui.add(egui::Label::new(widgets::strong(&outcome, theme::TITLE)).wrap()));
        let offers = consequences::after_contest(state, &step);
        let line = log::tell(state, &[step.into()], Audience::Gm).line(0..0, 0);
        ui.label(widgets::log_text(ui, &line, theme::BODY, ui.available_width()));
        ui.add_space(theme::GAP_M);
        let mut spent = None;
        // Once a benefit or a consequence has been given for the result, points are no longer offered to change it.
        for (place, roller) in rolled.roll.everyone().enumerate().filter(|_| rolled.given.is_empty()) {
            let with_point = rolled.roll.with_point(place);
            let Some(new_outcome) =
                self.play(&with_point, &rolled.faces).map(|step| quick_rolls::outcome(state, &step))
            else {
                continue;
            };
            ui.horizontal_wrapped(|ui| {
                let point_name = crate::report::phrases::point_name(&state.rules);
                if ui.button(format!("{} spends a {point_name}", state.label(roller.who))).clicked() {
                    self.keep(&with_point, &rolled.faces, Some(roller.who), out);
                    spent = Some(with_point);
                }
                ui.weak(if new_outcome == outcome {
                    "It would not change the outcome.".into()
                } else {
                    format!("Then: {new_outcome}")
                });
            });
        }
        if let Some(roll) = spent {
            rolled.roll = roll;
        }
        if let Some((who, consequence)) = rolled.consequence_form.ui(ui, &offers) {
            let names = crate::words::listed(who.iter().map(|&id| state.label(id)), "and");
            rolled.given.push(format!("{names}: {consequence}."));
            self.give(&who, consequence, data, out);
        }
        for given in &rolled.given {
            ui.label(given);
        }
    }
}

impl Dialog for QuickRoll {
    fn title(&self, _: AppData<'_>) -> String {
        "A quick roll".into()
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn holds_work(&self) -> bool {
        self.rolled.is_none() && self.form.has_dice()
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        if let Some(mut rolled) = self.rolled.take() {
            body(ui, 50.0, |ui| self.result_ui(ui, &mut rolled, data, out));
            self.rolled = Some(rolled);
            confirm(ui, "Done", None);
        } else if let Some((roll, faces)) = self.form.ui(ui, &self.before, matches!(self.home, Home::Encounter)) {
            self.keep(&roll, &faces, None, out);
            self.rolled = Some(Rolled { roll, faces, consequence_form: ConsequenceForm::default(), given: Vec::new() });
            ui.memory_mut(|memory| memory.stop_text_input());
        }
    }
}
