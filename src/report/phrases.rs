//! The table's words for results, wounds and endings.

use crate::encounter::{Event, Outcome, State};
use crate::rules::Shape;
use crate::rules::exchange::Choice;
use crate::rules::fighter::{Id, Presence};
use crate::rules::vocabulary::Theme;
use crate::sheet::{Severity, Wounds};
use crate::words::{capitalised, counted, listed};

pub fn ending(state: &State, outcome: Outcome) -> String {
    match (outcome, state.rules.shape()) {
        (Outcome::Won(_), Shape::Challenge(_)) => "The challenge is passed.".into(),
        (Outcome::Won(side), _) => format!("Victory for {}.", state.side_in_words(side)),
        (Outcome::Failed, _) => "The challenge fails.".into(),
        (Outcome::Draw, _) => "It ends with no winner.".into(),
    }
}

/// One word for why someone is not in play.
pub fn absence(state: &State, presence: Presence) -> &str {
    match presence {
        Presence::Standing | Presence::Following(_) => "here",
        Presence::Expected => "yet to arrive",
        Presence::Down => state.rules.words().out(),
        Presence::Finished => "out for good",
        Presence::Yielded => "yielded",
        Presence::Fled => "fled",
        Presence::Removed => "removed",
        Presence::Caught => "caught",
        Presence::Escaped => "escaped",
        Presence::Outrun => "outrun",
    }
}

/// What an ordeal's boxes are called, unless the vocabulary's word for a wound stands for them.
fn box_name(state: &State, who: Id) -> Option<String> {
    state.rules.named_boxes()?;
    match state.cast.get(who.index())?.sheet.traits.boxes_name.as_str() {
        "" => (state.rules.theme() == Some(Theme::Fight)).then(|| "box".into()),
        name => Some(format!("{name} box")),
    }
}

/// What a row of `who`'s track is called.
pub fn row_name(state: &State, who: Id, row: Severity) -> String {
    box_name(state, who).unwrap_or_else(|| state.rules.words().wound(row).into())
}

/// "takes 2 Scratches", or "is Hurt".
pub fn wounding(state: &State, who: Id, from: Wounds, to: Wounds) -> String {
    match Severity::ALL.into_iter().rfind(|&row| to[row] > from[row]).unwrap_or(Severity::Light) {
        row @ Severity::Light => {
            let name = row_name(state, who, row);
            let verb = if box_name(state, who).is_some() { "ticks" } else { "takes" };
            format!("{verb} {}", counted(to[row].saturating_sub(from[row]), &name))
        }
        row => format!("is {}{}", row_name(state, who, row), if from[row] > 0 { " again" } else { "" }),
    }
}

/// All of someone's wounds: "Hurt and 2 Scratches", or "unhurt".
pub fn condition(state: &State, who: Id, wounds: Wounds) -> String {
    let part = |row| match (row, wounds[row]) {
        (Severity::Light, count) => counted(count, &row_name(state, who, row)),
        (_, 1) => row_name(state, who, row),
        (_, count) => format!("{} ×{count}", row_name(state, who, row)),
    };
    let parts: Vec<String> = Severity::ALL.into_iter().rev().filter(|&row| wounds[row] > 0).map(part).collect();
    if parts.is_empty() { "unhurt".into() } else { listed(parts, "and") }
}

/// "Round 3", in the rules' own word.
pub fn round_title(state: &State, round: u32) -> String {
    format!("{} {round}", capitalised(state.rules.round_word()))
}

/// The forms of a choice's verb.
pub struct ChoiceWords {
    pub title: &'static str,
    pub present: &'static str,
    pub past: &'static str,
    pub gerund: &'static str,
    /// What it builds up or spends.
    pub held: &'static str,
}

pub fn choice_words(choice: Choice) -> ChoiceWords {
    let [title, present, past, gerund, held] = match choice {
        Choice::Ride => ["Let it ride", "rides", "rode", "riding", "bonus"],
        Choice::Cash => ["Cash in", "cashes", "cashed in", "cashing in", "bonus"],
        Choice::Take => ["Take it", "takes", "took the win", "taking it", "pool"],
        Choice::Strike => ["Strike", "strikes", "struck", "striking", "pool"],
    };
    ChoiceWords { title, present, past, gerund, held }
}

/// The choice that an event tells of.
pub fn choice_made(state: &State, event: &Event) -> Option<Choice> {
    match event {
        Event::Builds { .. } => Some(state.rules.choices()?.build),
        Event::Spends { .. } => Some(state.rules.choices()?.spend),
        _ => None,
    }
}

/// What the rules call what a winner builds up.
pub fn bonus_word(state: &State) -> &'static str {
    state.rules.choices().map_or("bonus", |choices| choice_words(choices.build).held)
}
