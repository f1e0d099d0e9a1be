//! Small forms for rulings that the GM could also type in the entry line.

use egui::Ui;

use super::{AppData, Dialog, confirm, confirm_input_or_enter, confirm_or_enter, pick_member};
use crate::encounter::correction::Amendment;
use crate::encounter::{Input, Lasts, Order};
use crate::gui::command::Commands;

use crate::gui::widgets::{self, Line, form_row};
use crate::limits;

use crate::rules::fighter::{Id, Side};

/// The dialog for a modifier, which is a named bonus or penalty to rolls. It also serves for a setback, which is a
/// modifier that a fighter takes in place of a wound.
pub struct Modifier {
    who: Id,
    /// Everyone who gets the modifier. That is `who` alone, or `who` and the other copies of their sheet.
    all: Vec<Id>,
    is_setback: bool,
    name: Line,
    amount: i16,
    lasts: Lasts,
}

impl Modifier {
    pub fn new(who: Id) -> Self {
        Self::for_all(who, &[who])
    }

    pub fn for_all(who: Id, all: &[Id]) -> Self {
        Self { who, all: all.into(), is_setback: false, name: Line::default(), amount: -1, lasts: Lasts::Fight }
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
        let whom =
            if self.all.len() > 1 { format!("all {}", self.all.len()) } else { data.doc.state().label(self.who) };
        format!("A {} for {whom}", self.word())
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        let hint = if self.is_setback { "disarmed, knocked down…" } else { "mud, high ground…" };
        let entered = form_row(ui, "Name", |ui| self.name.focused_ui(ui, "Name", hint));
        self.amount = form_row(ui, "To each roll", |ui| widgets::stepper(ui, "the amount", self.amount, limits::SHIFT))
            .unwrap_or(self.amount);
        let name = Some(self.name.text.trim()).filter(|name| !name.is_empty()).unwrap_or(self.word()).to_owned();
        if self.is_setback {
            if confirm_or_enter(ui, "Take the setback", None, entered) {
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
        let input = Input::Modify { who: self.all.clone(), name, amount: self.amount, lasts: self.lasts };
        let obstacle = data.doc.state().play(input.clone()).err();
        if confirm_or_enter(ui, "Add it", obstacle.as_ref().map(|cause| cause.0.as_str()), entered) {
            out.send(Order::Arrange(vec![input]));
        }
    }
}

#[derive(Clone, Copy)]
enum PhraseKind {
    Note,
    Bane,
    Effect,
}

/// A dialog for one line of text: a note, a bane or a lasting effect.
pub struct Phrase {
    kind: PhraseKind,
    /// The character who gets the bane or the effect. A note does not use this.
    who: Id,
    line: Line,
}

impl Phrase {
    pub fn note() -> Self {
        Self { kind: PhraseKind::Note, who: Id(0), line: Line::default() }
    }

    pub fn bane(who: Id) -> Self {
        Self { kind: PhraseKind::Bane, who, ..Self::note() }
    }

    pub fn effect(who: Id) -> Self {
        Self { kind: PhraseKind::Effect, who, ..Self::note() }
    }
}

impl Dialog for Phrase {
    fn title(&self, _: AppData<'_>) -> String {
        match self.kind {
            PhraseKind::Note => "A note in the log".into(),
            PhraseKind::Bane => "A bane".into(),
            PhraseKind::Effect => "A lasting effect".into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, data: AppData<'_>, out: &mut Commands) {
        if !matches!(self.kind, PhraseKind::Note) {
            form_row(ui, "For", |ui| pick_member(ui, "For whom", data.doc.state(), &mut self.who));
        }
        let hint = match self.kind {
            PhraseKind::Note => "The bridge begins to give way",
            PhraseKind::Bane => "cramp, a dropped lantern…",
            PhraseKind::Effect => "a limp, sworn to revenge…",
        };
        let entered = form_row(ui, "Text", |ui| self.line.focused_ui(ui, "Text", hint));
        let text = self.line.text.trim().to_owned();
        let input = match self.kind {
            PhraseKind::Note if text.is_empty() => {
                confirm(ui, "Write it", Some("type the note"));
                return;
            }
            PhraseKind::Note => Input::Note(text),
            PhraseKind::Bane => Input::Bane(self.who, if text.is_empty() { "a complication".into() } else { text }),
            PhraseKind::Effect => Input::Effect(self.who, text),
        };
        confirm_input_or_enter(ui, "Write it", data.doc.state(), input, entered, out);
    }
}

/// The dialog in which the GM ends the encounter early, and names its winner.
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
