//! Dice boxes, for a GM who clicks.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, vec2};

use crate::dice::{self, Die, Face};
use crate::encounter::{Hand, Input, Revision, Roll, State};
use crate::gui::command::Out;
use crate::gui::theme::{self, palette};
use crate::gui::widgets;

/// The dice clicked so far for a roll that needs more.
#[derive(Default)]
pub struct Picks {
    revision: Option<Revision>,
    roll: Option<Roll>,
    faces: Vec<Option<Face>>,
}

impl Picks {
    pub fn follow(&mut self, revision: Revision) {
        if self.revision.replace(revision) != self.revision {
            self.roll = None;
        }
    }

    /// The box for the die at `place` in `roll`. The roll is played once all its dice are picked.
    pub fn ui(&mut self, ui: &Ui, rect: Rect, state: &State, (roll, place): (Roll, usize), name: &str, out: &mut Out) {
        let picked = self.faces.get(place).copied().flatten().filter(|_| self.roll == Some(roll));
        let button = widgets::hotspot(ui, rect, ("die", roll, place), || name.into());
        let hand = |place: usize| state.hands(roll)?.get(place).copied();
        let text = picked.and_then(|face| Some(hand(place)?.die.show(face)));
        paint(ui, rect, text.as_deref().unwrap_or(""), button.hovered());
        let mut clicked = None;
        egui::Popup::menu(&button).show(|ui| match hand(place) {
            Some(hand) => clicked = faces_ui(ui, hand.die),
            None => drop(ui.label(crate::words::capitalised(&state.awaited()))),
        });
        if let (Some(face), Some(hands)) = (clicked, clicked.and_then(|_| state.hands(roll))) {
            if self.roll.replace(roll) != Some(roll) {
                self.faces = vec![None; hands.len()];
            }
            self.faces[place] = Some(face);
            if let Some(faces) = self.faces.iter().copied().collect() {
                out.send(Input::dice(roll, faces));
            }
        }
    }

    /// Has the program roll whichever dice of `roll` are not picked.
    pub fn roll_the_rest(&self, state: &State, roll: Roll, out: &mut Out) {
        let mut roller = dice::roller(None);
        let face = |(place, hand): (usize, &Hand)| {
            let picked = self.faces.get(place).copied().flatten().filter(|_| self.roll == Some(roll));
            picked.unwrap_or_else(|| hand.die.roll(&mut roller))
        };
        out.send(Input::dice(roll, state.hands(roll).unwrap_or_default().iter().enumerate().map(face).collect()));
    }
}

/// A box is `lit` under the pointer, and when its die won.
pub fn paint(ui: &Ui, rect: Rect, text: &str, lit: bool) {
    let colours = palette(ui);
    ui.painter().rect(
        rect,
        6,
        colours.well,
        Stroke::new(1.0, if lit { colours.accent } else { colours.line }),
        StrokeKind::Inside,
    );
    if !text.is_empty() {
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            text,
            theme::bold((rect.height() * 0.55).min(17.0)),
            colours.text,
        );
    }
}

/// A button for each face of a die, and one to roll it. Gives the face clicked.
pub fn faces_ui(ui: &mut Ui, die: Die) -> Option<Face> {
    let faces: Vec<Face> = match die {
        Die::Boons(pool) => (0..=pool.dice.min(59)).collect(),
        Die::Coin => vec![1, 0],
        _ => die.chances().into_iter().map(|(face, _)| face).collect(),
    };
    let mut clicked = None;
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    for row in faces.chunks(10) {
        ui.horizontal(|ui| {
            for &face in row {
                let button = egui::Button::new(widgets::strong(die.show(face), 14.0)).fill(palette(ui).button);
                if ui.add_sized([34.0, 32.0], button).accessible_name(format!("Face {}", die.show(face))).clicked() {
                    clicked = Some(face);
                }
            }
        });
    }
    let rolled = ui.button("Roll this one for me").clicked().then(|| die.roll(&mut dice::roller(None)));
    clicked.or(rolled)
}

/// A die box in a form. Gives the face clicked.
pub fn field(ui: &mut Ui, name: &str, die: Die, face: Option<Face>) -> Option<Face> {
    let (rect, _) = ui.allocate_exact_size(vec2(42.0, 32.0), egui::Sense::hover());
    let button = widgets::hotspot(ui, rect, name, || name.into());
    paint(ui, rect, &face.map(|face| die.show(face)).unwrap_or_default(), button.hovered());
    egui::Popup::menu(&button).show(|ui| faces_ui(ui, die)).and_then(|shown| shown.inner)
}
