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
pub struct ChoiceKey(Option<Pressed>);

struct Pressed {
    typed: String,
    time: f64,
    /// The encounter's revision before the choice. `after` is the revision after it, once that has been seen.
    before: Revision,
    after: Option<Revision>,
}

impl ChoiceKey {
    /// Looks at this frame's keys before they are added to `line`. If a choice's letter turns out to begin a word,
    /// returns it so that it can be put back at the start of the line.
    pub fn read(&mut self, ui: &Ui, data: FightData<'_>, line: &str, out: &mut Commands) -> Option<String> {
        let text = |event: &Event| if let Event::Text(text) = event { Some(text.clone()) } else { None };
        let (typed, now) = ui.input(|input| (input.events.iter().filter_map(text).collect::<String>(), input.time));
        let revision = data.doc.revision();
        self.0.take_if(|pressed| *pressed.after.get_or_insert(revision) != revision || revision == pressed.before);
        let Some(pressed) = &self.0 else {
            let is_lone_letter = line.is_empty() && !typed.chars().nth(1).is_some_and(char::is_alphabetic);
            self.0 = is_lone_letter.then(|| choose(ui, data, out)).flatten().map(|typed| Pressed {
                typed,
                time: now,
                before: revision,
                after: None,
            });
            return None;
        };
        let rest: String = line.chars().chain(typed.chars()).take_while(|mark| mark.is_alphabetic()).collect();
        let is_quick = line.is_empty() && now - pressed.time < SAME_WORD;
        let starts = |letters: &str| hints::may_start_an_entry(letters, data.state);
        if !rest.is_empty() && (is_quick || (starts(&format!("{}{rest}", pressed.typed)) && !starts(&rest))) {
            out.send(Order::Undo);
            return self.0.take().map(|pressed| pressed.typed);
        }
        None
    }
}

/// Makes the choice whose letter was typed, and returns what was typed. On a keyboard for another alphabet, it goes by
/// the position of the key.
fn choose(ui: &Ui, data: FightData<'_>, out: &mut Commands) -> Option<String> {
    ui.input_mut(|input| {
        let first = input.events.iter().position(|event| matches!(event, Event::Text(_)))?;
        let Event::Text(typed) = input.events[first].clone() else { return None };
        let key = input.events[..first].iter().rev().find_map(|event| match event {
            Event::Key { physical_key, pressed: true, .. } => *physical_key,
            _ => None,
        });
        let letter = key.filter(|_| !typed.is_ascii()).map_or(typed.as_str(), |key| key.name());
        let offer = data.board.offers.iter().find(|offer| letter.eq_ignore_ascii_case(&offer.word[..1]))?;
        out.send(offer.input.clone());
        input.events.remove(first);
        Some(typed)
    })
}
