//! Small forms for what a GM could also type.

use egui::Ui;

use super::{AppData, Dialog, confirm, confirm_input, pick_member};
use crate::dice::{self, Face};
use crate::encounter::correction::Amendment;
use crate::encounter::{AbilityRef, Input, Lasts, Order, State};
use crate::gui::command::Commands;
use crate::gui::theme;
use crate::gui::widgets::{self, Line, form_row};
use crate::limits;
use crate::report::log::{self, Audience};
use crate::rules::fighter::{Id, Side};

/// A modifier, or a setback in place of a wound.
pub struct Modifier {
    who: Id,
    is_setback: bool,
    name: Line,
    amount: i16,
    lasts: Lasts,
}

impl Modifier {
    pub fn new(who: Id) -> Self {
        Self { who, is_setback: false, name: Line::default(), amount: -1, lasts: Lasts::Fight }
    }

    pub fn setback(who: Id) -> Self {
        Self { is_setback: true, amount: 0, ..Self::new(who) }
    }

    fn word(&self) -> &'static str {
        if self.is_setback { "setback" } else { "modifier" }
    }
}

impl Dialog for Modifier {
    fn title(&self, data: AppData<'_>) -> String {
        format!("A {} for {}", self.word(), data.doc.state().label(self.who))
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let hint = if self.is_setback { "disarmed, knocked down…" } else { "mud, high ground…" };
        let entered = form_row(ui, "Name", |ui| self.name.focused_ui(ui, "Name", hint));
        self.amount = form_row(ui, "To each roll", |ui| widgets::stepper(ui, "the amount", self.amount, limits::SHIFT))
            .unwrap_or(self.amount);
        let name = Some(self.name.text.trim()).filter(|name| !name.is_empty()).unwrap_or(self.word()).to_owned();
        if self.is_setback {
            if confirm(ui, "Swap the wound", None, entered) {
                out.send(Order::Amend(Amendment::Setback { who: self.who, name, amount: self.amount }));
            }
            return;
        }
        form_row(ui, "Lasts", |ui| {
            let kinds = [Lasts::Exchange, Lasts::Rounds(2), Lasts::Fight];
            let now = kinds.iter().position(|kind| std::mem::discriminant(kind) == std::mem::discriminant(&self.lasts));
            self.lasts = widgets::segments(ui, &["One exchange", "Some rounds", "Until lifted"], now)
                .map_or(self.lasts, |index| kinds[index]);
        });
        if let Lasts::Rounds(rounds) = &mut self.lasts {
            *rounds = form_row(ui, "Rounds", |ui| widgets::stepper(ui, "the rounds", *rounds, limits::DELAY))
                .unwrap_or(*rounds);
        }
        let input = Input::Modify { who: vec![self.who], name, amount: self.amount, lasts: self.lasts };
        confirm_input(ui, "Add it", data.doc.state(), input, entered, out);
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Note,
    Bane,
    Effect,
}

/// One line of text: a note, a bane or a lasting effect.
pub struct Phrase {
    kind: Kind,
    who: Id,
    line: Line,
}

impl Phrase {
    pub fn note() -> Self {
        Self { kind: Kind::Note, who: Id(0), line: Line::default() }
    }

    pub fn bane(who: Id) -> Self {
        Self { kind: Kind::Bane, who, ..Self::note() }
    }

    pub fn effect(who: Id) -> Self {
        Self { kind: Kind::Effect, who, ..Self::note() }
    }
}

impl Dialog for Phrase {
    fn title(&self, _: AppData<'_>) -> String {
        ["A note in the log", "A bane", "A lasting effect"][self.kind as usize].into()
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        if !matches!(self.kind, Kind::Note) {
            form_row(ui, "For", |ui| pick_member(ui, "For whom", data.doc.state(), &mut self.who));
        }
        let hint = ["The bridge begins to give way", "cramp, a dropped lantern…", "a limp, sworn to revenge…"]
            [self.kind as usize];
        let entered = form_row(ui, "Text", |ui| self.line.focused_ui(ui, "Text", hint));
        let text = self.line.text.trim().to_owned();
        let input = match self.kind {
            Kind::Note if text.is_empty() => {
                confirm(ui, "Write it", Some("type the note"), false);
                return;
            }
            Kind::Note => Input::Note(text),
            Kind::Bane => Input::Bane(self.who, if text.is_empty() { "a complication".into() } else { text }),
            Kind::Effect => Input::Effect(self.who, text),
        };
        confirm_input(ui, "Write it", data.doc.state(), input, entered, out);
    }
}

/// Picks one of `who`'s abilities, by its place on the sheet.
fn pick_ability(ui: &mut Ui, name: &str, state: &State, who: Id, chosen: &mut usize) -> AbilityRef {
    let abilities = &state.sheet(who).abilities;
    let label = |ability: &crate::sheet::Ability| {
        let rating = ability.rating.on(state.rules.scale()).map(|rating| rating.to_string());
        format!("{} {}", ability.name, rating.unwrap_or_default())
    };
    *chosen = widgets::dropdown(ui, name, 200.0, &abilities.iter().map(label).collect::<Vec<_>>(), Some(*chosen))
        .unwrap_or(*chosen);
    AbilityRef(who, abilities.get(*chosen).map(|ability| ability.name.clone()).unwrap_or_default())
}

/// What the log would say.
fn preview(ui: &mut Ui, state: &State, input: &Input) {
    if let Ok((step, after)) = state.play(input.clone()) {
        let line = log::tell(&after, &[step.into()], Audience::Gm).line(0..0, 0);
        ui.add_space(theme::GAP_S);
        ui.label(widgets::log_text(ui, state, &line, theme::PROSE, ui.available_width()));
    }
}

pub struct Augment {
    who: Id,
    ability: Option<usize>,
    asks: Option<i16>,
    lasts: Lasts,
}

impl Augment {
    pub fn new(who: Id) -> Self {
        Self { who, ability: None, asks: None, lasts: Lasts::Exchange }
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
        let sheet = state.sheet(self.who);
        let ability = self.ability.get_or_insert(usize::from(sheet.in_use == 0).min(sheet.abilities.len() - 1));
        let with = form_row(ui, "With", |ui| pick_ability(ui, "The augmenting ability", state, self.who, ability));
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
        let input = Input::Augment { with, asks: self.asks, lasts: self.lasts };
        preview(ui, state, &input);
        confirm_input(ui, "Augment", state, input, false, out);
    }
}

/// An ability test, or a simple contest: for each roller, their ability and their die.
pub struct QuickRoll(Vec<(Id, usize, Option<Face>)>);

impl QuickRoll {
    pub fn new(state: &State) -> Self {
        Self(state.listed().first().map(|&id| (id, state.sheet(id).in_use, None)).into_iter().collect())
    }
}

impl Dialog for QuickRoll {
    fn title(&self, _: AppData<'_>) -> String {
        "A quick roll".into()
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let state = data.doc.state();
        let Some(die) = state.rules.features().map(|features| features.die) else { return };
        let kind = ui
            .horizontal(|ui| widgets::segments(ui, &["Ability test", "Simple contest"], self.0.len().checked_sub(1)))
            .inner;
        if let (Some(kind), Some(&last)) = (kind, state.listed().last()) {
            self.0.resize(kind + 1, (last, state.sheet(last).in_use, None));
        }
        let mut with = Vec::new();
        for ((who, ability, face), place) in self.0.iter_mut().zip(["first", "second"]) {
            ui.horizontal(|ui| {
                if pick_member(ui, &format!("The {place} roller"), state, who) {
                    *ability = state.sheet(*who).in_use;
                }
                with.push(pick_ability(ui, &format!("The {place} ability"), state, *who, ability));
                *face = widgets::die_field(ui, &format!("The {place} die"), die, *face).or(*face);
            });
        }
        let picked: Option<Vec<Face>> = self.0.iter().map(|(_, _, face)| *face).collect();
        picked
            .iter()
            .for_each(|faces| preview(ui, state, &Input::QuickRoll { with: with.clone(), faces: faces.clone() }));
        let mut roller = dice::roller(None);
        let faces = self.0.iter().map(|(_, _, face)| face.unwrap_or_else(|| die.roll(&mut roller))).collect();
        let label = if picked.is_some() { "Log it" } else { "Roll and log it" };
        confirm_input(ui, label, state, Input::QuickRoll { with, faces }, false, out);
    }
}

pub struct End;

impl Dialog for End {
    fn title(&self, _: AppData<'_>) -> String {
        "End the encounter".into()
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let state = data.doc.state();
        ui.horizontal_wrapped(|ui| {
            for winner in (0..state.sides.len() as u8).map(|side| Some(Side(side))).chain([None]) {
                let victory = winner.map(|side| format!("Victory for {}", state.side_in_words(side)));
                if ui.button(victory.unwrap_or("With no winner".into())).clicked() {
                    out.send(Input::End(winner));
                    ui.close();
                }
            }
        });
    }
}
