//! Lets the first letter of a choice act at once, without Enter. The choice is taken back if the letter turns out to
//! begin a word.

use egui::{Event, Ui};

use super::board::FightData;
use crate::encounter::{Order, Revision};
use crate::gui::command::Commands;
use crate::notation::hints;

/// A letter typed within this many seconds of a choice's letter is part of the same word.
const SAME_WORD: f64 = 0.8;

#[derive(Default)]
pub struct ChoiceKey {
    /// The key press that made the latest choice, for as long as that choice may still be taken back.
    pressed: Option<Pressed>,
}

struct Pressed {
    typed: String,
    /// When the key was pressed, in seconds on egui's clock.
    time: f64,
    /// The encounter's revision before the choice.
    before: Revision,
    /// The encounter's revision after the choice. It is filled in on the next frame.
    after: Option<Revision>,
}

impl ChoiceKey {
    /// Looks at this frame's keys before they are added to `line`. If a choice's letter turns out to begin a word,
    /// undoes the choice and returns the letter, so that it can be put back at the start of the line.
    pub fn read(&mut self, ui: &Ui, data: FightData<'_>, line: &str, out: &mut Commands) -> Option<String> {
        let text = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
        let (typed, now) = ui.input(|input| (input.events.iter().filter_map(text).collect::<String>(), input.time));
        let revision = data.doc.revision();
        // Forget the key press if its choice changed nothing, or if something else has happened since.
        self.pressed.take_if(|pressed| {
            let after_choice = *pressed.after.get_or_insert(revision);
            revision != after_choice || revision == pressed.before
        });
        let Some(pressed) = &self.pressed else {
            let is_lone_letter = line.is_empty() && !typed.chars().nth(1).is_some_and(char::is_alphabetic);
            if is_lone_letter && let Some(typed) = choose(ui, data, out) {
                self.pressed = Some(Pressed { typed, time: now, before: revision, after: None });
            }
            return None;
        };
        let rest: String = line.chars().chain(typed.chars()).take_while(|letter| letter.is_alphabetic()).collect();
        let is_quick = line.is_empty() && now - pressed.time < SAME_WORD;
        let starts_entry = |letters: &str| hints::may_start_an_entry(letters, data.state);
        let only_makes_sense_joined = || starts_entry(&format!("{}{rest}", pressed.typed)) && !starts_entry(&rest);
        if !rest.is_empty() && (is_quick || only_makes_sense_joined()) {
            out.send(Order::Undo);
            return self.pressed.take().map(|pressed| pressed.typed);
        }
        None
    }
}

/// Makes the choice whose letter was typed, and returns what was typed. If that is not ASCII, as on a keyboard for
/// another alphabet, the letter is taken from the key's position instead.
fn choose(ui: &Ui, data: FightData<'_>, out: &mut Commands) -> Option<String> {
    ui.input_mut(|input| {
        let first = input.events.iter().position(|event| matches!(event, Event::Text(_)))?;
        let Event::Text(typed) = input.events[first].clone() else { return None };
        let key = input.events[..first].iter().rev().find_map(|event| match event {
            Event::Key { physical_key, pressed: true, .. } => *physical_key,
            _ => None,
        });
        let letter = match key {
            Some(key) if !typed.is_ascii() => key.name(),
            _ => typed.as_str(),
        };
        let offer = data.board.offers.iter().find(|offer| letter.eq_ignore_ascii_case(&offer.word[..1]))?;
        out.send(offer.input.clone());
        input.events.remove(first);
        Some(typed)
    })
}
