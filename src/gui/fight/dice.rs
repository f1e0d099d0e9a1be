//! Dice boxes, for a GM who clicks.

use egui::{Rect, Ui};

use crate::dice::{self, Face};
use crate::encounter::{Revision, Roll, State};
use crate::gui::command::Commands;
use crate::gui::widgets::{self};

/// The dice clicked so far for a roll that needs more.
#[derive(Default)]
pub struct PickedDice {
    revision: Option<Revision>,
    roll: Option<Roll>,
    faces: Vec<Option<Face>>,
    /// Whether the program rolls for the foes, so that the roll is played once the players' dice are picked.
    rolls_for_foes: bool,
}

impl PickedDice {
    pub fn follow(&mut self, revision: Revision, rolls_for_foes: bool) {
        self.rolls_for_foes = rolls_for_foes;
        if self.revision.replace(revision) != self.revision {
            self.roll = None;
        }
    }

    fn picked(&self, roll: Roll) -> &[Option<Face>] {
        if self.roll == Some(roll) { &self.faces } else { &[] }
    }

    /// The box for the die at `place` in `roll`. The roll is played once all its dice are picked. Returns whether
    /// this die has been picked.
    pub fn ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        state: &State,
        (roll, place): (Roll, usize),
        name: &str,
        out: &mut Commands,
    ) -> bool {
        let picked = self.picked(roll).get(place).copied().flatten();
        let button = widgets::hotspot(ui, rect, ("die", roll, place), || name.into());
        let hand = |place: usize| state.dice_for(roll)?.get(place).copied();
        let text = picked.and_then(|face| Some(hand(place)?.die.show(face)));
        widgets::paint_die(ui, rect, text.as_deref().unwrap_or(""), button.hovered());
        let mut clicked = None;
        egui::Popup::menu(&button).show(|ui| match hand(place) {
            Some(hand) => {
                widgets::caption(ui, name);
                clicked = widgets::faces_ui(ui, hand.die)
            }
            None => drop(ui.label(crate::words::capitalised(&state.awaited()))),
        });
        if let (Some(face), Some(hands)) = (clicked, clicked.and_then(|_| state.dice_for(roll))) {
            if self.roll.replace(roll) != Some(roll) {
                self.faces = vec![None; hands.len()];
            }
            self.faces[place] = Some(face);
            let is_rolled = |hand| self.rolls_for_foes && !state.is_players_die(hand);
            if hands.iter().zip(&self.faces).all(|(hand, face)| face.is_some() || is_rolled(hand)) {
                self.roll_the_rest(state, roll, out);
            }
        }
        picked.is_some()
    }

    /// Has the program roll whichever dice of `roll` are not picked.
    pub fn roll_the_rest(&self, state: &State, roll: Roll, out: &mut Commands) {
        out.send(state.rolled(roll, self.picked(roll), &mut dice::roller(None)));
    }
}
