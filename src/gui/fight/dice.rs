//! Dice boxes, for a GM who clicks.

use egui::{Rect, Ui};

use crate::dice::{self, Face};
use crate::encounter::{Input, Revision, Roll, RollDie, State};
use crate::gui::command::Commands;
use crate::gui::widgets;

/// The dice clicked so far for a roll that needs more.
#[derive(Default)]
pub struct PickedDice {
    revision: Option<Revision>,
    roll: Option<Roll>,
    faces: Vec<Option<Face>>,
}

impl PickedDice {
    pub fn follow(&mut self, revision: Revision) {
        if self.revision.replace(revision) != self.revision {
            self.roll = None;
        }
    }

    /// The box for the die at `place` in `roll`. The roll is played once all its dice are picked.
    pub fn ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        state: &State,
        (roll, place): (Roll, usize),
        name: &str,
        out: &mut Commands,
    ) {
        let picked = self.faces.get(place).copied().flatten().filter(|_| self.roll == Some(roll));
        let button = widgets::hotspot(ui, rect, ("die", roll, place), || name.into());
        let hand = |place: usize| state.dice_for(roll)?.get(place).copied();
        let text = picked.and_then(|face| Some(hand(place)?.die.show(face)));
        widgets::paint_die(ui, rect, text.as_deref().unwrap_or(""), button.hovered());
        let mut clicked = None;
        egui::Popup::menu(&button).show(|ui| match hand(place) {
            Some(hand) => clicked = widgets::faces_ui(ui, hand.die),
            None => drop(ui.label(crate::words::capitalised(&state.awaited()))),
        });
        if let (Some(face), Some(hands)) = (clicked, clicked.and_then(|_| state.dice_for(roll))) {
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
    pub fn roll_the_rest(&self, state: &State, roll: Roll, out: &mut Commands) {
        let mut roller = dice::roller(None);
        let face = |(place, hand): (usize, &RollDie)| {
            let picked = self.faces.get(place).copied().flatten().filter(|_| self.roll == Some(roll));
            picked.unwrap_or_else(|| hand.die.roll(&mut roller))
        };
        out.send(Input::dice(roll, state.dice_for(roll).unwrap_or_default().iter().enumerate().map(face).collect()));
    }
}
