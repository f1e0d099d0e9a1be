//! The short texts that the Fight view shows above and beside its rows, such as how far the round has come.

use super::board::Row;
use super::systems;
use crate::encounter::{Encounter, Roll, State};
use crate::rules::system::FightSystem;
use crate::words::{capitalised, counted, signed};

/// The most characters that are named as having a regeneration roll to come.
const MOST_REGENERATORS: usize = 6;

/// How far the round has come, and the terms that it is played on.
pub fn progress(encounter: &Encounter, rows: &[Row]) -> String {
    let state = encounter.state();
    let done = rows.iter().filter(|row| row.played.is_some()).count();
    let is_fight = state.rules.fight().is_some();
    if is_fight && state.is_over() {
        return String::new();
    }
    let mut parts = Vec::new();
    if is_fight {
        parts.push(format!("{done} of {}", counted(rows.len(), "exchange")));
    }
    parts.extend(systems::of(&state.rules).terms(state));
    parts.join(" · ")
}

/// The title of a waiting roll that is not an exchange, and its two ratings, as in "Good against Fair".
pub fn waiting_roll_heading(state: &State, roll: Roll) -> (String, String) {
    let words = state.rules.words();
    let dice_for = state.dice_for(roll).unwrap_or_default();
    let patient =
        state.progress.pending().map(|pending| pending.names()[1]).or(dice_for.first().and_then(|die| die.roller));
    let resistance = || Some(state.rules.fight()?.track(&state.fighter(patient?)).resistance.into());
    let against = dice_for.get(1).map(|die| die.rating).or_else(resistance);
    let [rating, against] = [dice_for.first().map(|die| die.rating), against]
        .map(|rating| rating.map(|rating| state.rules.show(rating)).unwrap_or_default());
    let title = match (roll, state.progress.augment_roll()) {
        (_, Some(augmenting)) => format!(
            "{} for {}",
            state.lender_name(augmenting.who, &augmenting.from),
            signed(augmenting.asks.unwrap_or(0))
        ),
        (Roll::Aid(healer), _) => {
            format!("{} by {}", capitalised(state.help_word(words.healing())), state.label(healer))
        }
        (Roll::Resist(_), _) => "Partial immunity".into(),
        _ => capitalised(words.regeneration()),
    };
    (title, format!("{rating} against {against}"))
}

/// Who has a regeneration roll coming at the round's end; empty if nobody has.
pub fn regenerating(state: &State) -> String {
    let Some(setup) = state.melee_setup() else { return String::new() };
    let names: Vec<String> =
        state.melee(&setup).regenerations().take(MOST_REGENERATORS).map(|roll| state.label(roll.patient)).collect();
    if names.is_empty() {
        String::new()
    } else {
        format!("At the round's end: {} for {}", state.rules.words().regeneration(), crate::words::listed(names, "and"))
    }
}

/// What is left of the pool of story points, if anything is.
pub fn story_points(state: &State) -> Option<String> {
    let left = state.progress.story_points();
    (left > 0).then(|| format!("{} to share", crate::words::counted(left, "story point")))
}
