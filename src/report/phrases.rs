//! The table's words for results, wounds and endings.

use crate::encounter::{Outcome, State};
use crate::rules::coins::Defeat;
use crate::rules::exchange::Grade;
use crate::rules::fighter::{Id, Presence};
use crate::rules::{Preset, System};
use crate::sheet::{Severity, Wounds};
use crate::words::{capitalised, counted, listed};

pub fn grade_word(grade: Grade) -> &'static str {
    ["fumble", "failure", "success", "critical"][grade as usize]
}

const DEGREES: [&str; 4] = ["marginal", "minor", "major", "complete"];

/// The size of a d20 lead, as the loser feels it.
pub fn defeat_word(size: i16) -> String {
    if size <= 0 { "a tie".into() } else { format!("a {} defeat", DEGREES[size.min(4) as usize - 1]) }
}

/// A d20 lead, as the first of the two feels it.
pub(super) fn degree_from_first(lead: i16) -> String {
    if lead > 0 {
        format!("a {} victory", DEGREES[lead.min(4) as usize - 1])
    } else {
        defeat_word(lead.saturating_abs())
    }
}

/// Half points as `1½`.
pub fn halves(score: i16) -> String {
    match (score / 2, score % 2) {
        (0, 1) => "½".into(),
        (whole, 1) => format!("{whole}½"),
        (whole, _) => whole.to_string(),
    }
}

pub fn consequence(defeat: Defeat) -> &'static str {
    ["every ability of this kind is ticked", "abilities of this kind are downgraded", "out of the game"]
        [defeat as usize]
}

pub fn ending(state: &State, outcome: Outcome) -> String {
    match (outcome, state.rules.system()) {
        (Outcome::Won(_), System::Challenge(_)) => "The challenge is passed.".into(),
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

/// What a row of `who`'s track is called.
pub fn row_name(state: &State, who: Id, row: Severity) -> String {
    match state.cast.get(who.index()).map(|member| member.sheet.traits.boxes_name.as_str()) {
        Some("") if state.rules.preset() == Preset::Ordeal && state.rules.vocabulary() == Some("fight") => "box".into(),
        Some(name) if state.rules.preset() == Preset::Ordeal && !name.is_empty() => format!("{name} box"),
        _ => state.rules.words().wound(row).into(),
    }
}

/// "takes 2 Scratches", or "is Hurt".
pub fn wounding(state: &State, who: Id, from: Wounds, to: Wounds) -> String {
    match Severity::ALL.into_iter().rfind(|&row| to[row] > from[row]).unwrap_or(Severity::Light) {
        row @ Severity::Light => {
            let name = row_name(state, who, row);
            let verb = if name.ends_with("box") { "ticks" } else { "takes" };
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
