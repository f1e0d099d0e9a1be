//! The boxes in which the GM picks the faces of dice with the mouse, instead of typing them.

use egui::{Rect, Ui};

use crate::dice::{self, Face};
use crate::encounter::{Revision, Roll, State};
use crate::gui::command::Commands;
use crate::gui::widgets;

/// The faces picked so far for a roll that has several dice.
#[derive(Default)]
pub struct PickedDice {
    revision: Option<Revision>,
    /// The roll that `faces` belong to.
    roll: Option<Roll>,
    faces: Vec<Option<Face>>,
    /// Whether the program rolls for the foes, so that the roll is played once the players' dice are picked.
    rolls_for_foes: bool,
}

impl PickedDice {
    /// Forgets the picked faces if the encounter has changed. It is called in every frame.
    pub fn follow(&mut self, revision: Revision, rolls_for_foes: bool) {
        self.rolls_for_foes = rolls_for_foes;
        if self.revision != Some(revision) {
            self.revision = Some(revision);
            self.roll = None;
        }
    }

    fn picked(&self, roll: Roll) -> &[Option<Face>] {
        if self.roll == Some(roll) { &self.faces } else { &[] }
    }

    /// Draws the box for the die at index `place` in `roll`. The roll is played once all its dice are picked. Returns
    /// whether this die has been picked.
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
        let roll_die = |place: usize| state.dice_for(roll)?.get(place).copied();
        let text = picked.and_then(|face| Some(roll_die(place)?.die.show(face)));
        widgets::paint_die(ui, rect, text.as_deref().unwrap_or(""), button.hovered());
        let mut clicked = None;
        egui::Popup::menu(&button).show(|ui| match roll_die(place) {
            Some(roll_die) => {
                widgets::caption(ui, name);
                clicked = widgets::faces_ui(ui, roll_die.die)
            }
            None => {
                ui.label(crate::words::capitalised(&state.awaited()));
            }
        });
        if let Some(face) = clicked
            && let Some(roll_dice) = state.dice_for(roll)
        {
            if self.roll != Some(roll) {
                self.roll = Some(roll);
                self.faces = vec![None; roll_dice.len()];
            }
            self.faces[place] = Some(face);
            let is_left_to_program = |roll_die| self.rolls_for_foes && !state.is_players_die(roll_die);
            if roll_dice.iter().zip(&self.faces).all(|(roll_die, face)| face.is_some() || is_left_to_program(roll_die))
            {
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
