//! Forms for augments and quick rolls.

use egui::Ui;

use super::{AppData, Dialog, confirm, confirm_input, pick_member};
use crate::dice::{self, Face};
use crate::encounter::{self, AbilityRef, Input, Lasts, State};
use crate::gui::command::Commands;
use crate::gui::theme;
use crate::gui::widgets::{self, form_row};
use crate::limits;
use crate::report::log::{self, Audience};
use crate::rules::fighter::Id;
use crate::sheet::{Ability, Rating};
use crate::words::capitalised;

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
    lender: usize,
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
        let label = |one: &encounter::Augment| {
            let rating = state.lent_rating(one).map(|rating| state.rules.scale().show(rating)).unwrap_or_default();
            format!("{} {rating}", capitalised(&state.lender_name(one.who, &one.from)))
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
                self.asks = (index == 1).then_some(3);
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

struct Roller {
    who: Id,
    /// The index of the ability on the sheet.
    ability: usize,
    modifier: i16,
}

impl Roller {
    fn ui(&mut self, ui: &mut Ui, state: &State, place: &str) -> (AbilityRef, i16) {
        if pick_member(ui, &format!("The {place} roller"), state, &mut self.who) {
            self.ability = state.sheet(self.who).in_use;
        }
        let abilities = &state.sheet(self.who).abilities;
        let label = |ability: &Ability| {
            let rating = ability.rating.on(state.rules.scale()).map(|rating| rating.to_string());
            format!("{} {}", ability.name, rating.unwrap_or_default())
        };
        let labels: Vec<String> = abilities.iter().map(label).collect();
        self.ability = widgets::dropdown(ui, &format!("The {place} ability"), 170.0, &labels, Some(self.ability))
            .unwrap_or(self.ability);
        widgets::caption(ui, "modifier");
        self.modifier = widgets::stepper(ui, &format!("the {place} modifier"), self.modifier, limits::SHIFT)
            .unwrap_or(self.modifier);
        (
            AbilityRef(self.who, abilities.get(self.ability).map(|ability| ability.name.clone()).unwrap_or_default()),
            self.modifier,
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Against {
    Resistance,
    Someone,
    Nothing,
}

/// The dialog for a simple contest or an ability test.
pub struct QuickRoll {
    against: Against,
    rollers: [Roller; 2],
    resistance: Option<Rating>,
    faces: [Option<Face>; 2],
    is_action: bool,
}

impl QuickRoll {
    pub fn new(state: &State) -> Self {
        let listed = state.listed();
        let roller = |who: Option<&Id>| {
            let who = who.copied().unwrap_or_default();
            Roller { who, ability: state.sheet(who).in_use, modifier: 0 }
        };
        let rollers = [listed.first(), listed.last()].map(roller);
        let scale = state.rules.scale();
        let base = state.rules.facts().and_then(|facts| facts.dice.resistances().get(1));
        Self {
            against: Against::Resistance,
            rollers,
            resistance: base.map_or(scale.ordinary(), |&base| scale.rating(base)),
            faces: [None; 2],
            is_action: false,
        }
    }

    /// The dialog for a roll that `who` makes in place of their attack.
    pub fn as_action(state: &State, who: Id) -> Self {
        let mut dialog = Self { is_action: true, ..Self::new(state) };
        let opponent = state.part(who).condition().target.unwrap_or(dialog.rollers[1].who);
        dialog.rollers = [who, opponent].map(|who| Roller { who, ability: state.sheet(who).in_use, modifier: 0 });
        dialog
    }
}

impl Dialog for QuickRoll {
    fn title(&self, _: AppData<'_>) -> String {
        "A quick roll".into()
    }

    fn width(&self) -> f32 {
        600.0
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let state = data.doc.state();
        let Some(facts) = state.rules.facts() else { return };
        let labels = ["Against a resistance", "Against someone", "Ability test"];
        let picked = ui.horizontal(|ui| widgets::segments(ui, &labels, Some(self.against as usize))).inner;
        self.against =
            picked.map_or(self.against, |index| [Against::Resistance, Against::Someone, Against::Nothing][index]);
        let mut roll = encounter::QuickRoll::default();
        let count = if self.against == Against::Nothing { 1 } else { 2 };
        for (index, place) in ["first", "second"].into_iter().enumerate().take(count) {
            ui.horizontal(|ui| {
                let face = &mut self.faces[index];
                *face = widgets::die_field(ui, &format!("The {place} die"), facts.dice.die(), *face).or(*face);
                if index == 0 || self.against == Against::Someone {
                    return roll.with.push(self.rollers[index].ui(ui, state, place));
                }
                ui.label("A resistance of");
                self.resistance = widgets::rating(ui, "the resistance", facts.dice.scale(), self.resistance)
                    .flatten()
                    .or(self.resistance);
                roll.resistance = self.resistance.map(Rating::number);
            });
        }
        if self.against == Against::Resistance && !facts.dice.resistances().is_empty() {
            let usual: Vec<Rating> =
                facts.dice.resistances().iter().filter_map(|&number| facts.dice.scale().rating(number)).collect();
            let labels = usual.iter().map(Rating::to_string).collect::<Vec<_>>();
            let chosen = usual.iter().position(|&one| Some(one) == self.resistance);
            let picked = form_row(ui, "The usual ones", |ui| {
                widgets::segments(ui, &labels.iter().map(String::as_str).collect::<Vec<_>>(), chosen)
            });
            self.resistance = picked.map(|place| usual[place]).or(self.resistance);
        }
        ui.checkbox(&mut self.is_action, "In place of their attack");
        roll.is_action = self.is_action;
        let picked: Option<Vec<Face>> = self.faces[..count].iter().copied().collect();
        if let Some(faces) = &picked {
            preview(ui, state, &Input::QuickRoll(roll.clone(), faces.clone()));
        }
        let mut roller = dice::roller(None);
        let faces =
            self.faces[..count].iter().map(|face| face.unwrap_or_else(|| facts.dice.die().roll(&mut roller))).collect();
        let label = if picked.is_some() { "Log it" } else { "Roll and log it" };
        confirm_input(ui, label, state, Input::QuickRoll(roll, faces), out);
    }
}
