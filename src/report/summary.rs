//! An encounter in a few lines of plain text.

use super::board::question;
use super::card::{Card, Topic};
use super::phrases::{condition, round_title};
use super::{log, systems};
use crate::encounter::{Encounter, State};
use crate::rules::fighter::{Id, Presence};
use crate::rules::{HouseRules, Rules};
use crate::sheet::Wounds;

/// The encounter's title, or "Untitled encounter" if it has none.
pub fn title(encounter: &Encounter) -> &str {
    Some(encounter.setup().title.as_str()).filter(|title| !title.is_empty()).unwrap_or("Untitled encounter")
}

/// The GM's name for the rules, if they are or began as one of `house_rules`; otherwise the preset's.
pub fn rules_name(encounter: &Encounter, house_rules: &[HouseRules]) -> String {
    let named = |rules: &Rules| house_rules.iter().find(|house| house.rules == *rules);
    let house = named(&encounter.state().rules).or_else(|| named(&encounter.setup().rules));
    house.map_or(encounter.state().rules.preset().title(), |house| &house.name).into()
}

/// How far the encounter has got: "prepared", "in round 4" or "finished".
pub fn status(encounter: &Encounter) -> String {
    let state = encounter.state();
    if !encounter.has_begun() {
        "prepared".into()
    } else if state.is_over() {
        "finished".into()
    } else {
        format!("in {} {}", state.rules.round_word(), state.progress.round)
    }
}

/// Someone's score in a contest that is not a fight: their boons, their gap or their coins.
pub fn score(state: &State, id: Id) -> Option<String> {
    systems::of_contest(&state.rules)?.score(state, state.leader(id))
}

/// The text that `riposte show` prints: each character as they stand, and then what the encounter is waiting for.
pub fn table(encounter: &Encounter) -> String {
    let state = encounter.state();
    let mut lines = vec![format!("{} ({}), {}", title(encounter), state.rules.preset().key(), status(encounter))];
    if !state.is_over() {
        lines.extend(super::goals::standings(state).into_iter().map(|standing| standing + "."));
    }
    let setup = state.melee_setup();
    let mut current_side = None;
    let melee = setup.as_ref().map(|setup| state.melee(setup));
    for id in state.listed().into_iter().filter(|&id| !matches!(state.presence(id), Presence::Following(_))) {
        let side = state.part(id).side;
        if current_side != Some(side) {
            current_side = Some(side);
            lines.push(format!("\n{}", state.side_name(side)));
        }
        let card = melee.as_ref().map_or_else(|| Card::of(state, id), |melee| Card::in_melee(state, melee, id, None));
        let mut parts = vec![if card.sum.len() > 1 && !card.out {
            format!("{} ({})", card.rating, card.sum.join(", "))
        } else {
            card.rating
        }];
        parts.extend(score(state, id));
        let wounds = state.part(id).condition().ticked();
        let is_out_unhurt = card.out && wounds == Wounds::NONE;
        if !card.track.is_empty() && !is_out_unhurt {
            parts.push(condition(state, id, wounds));
        }
        let mut chips: Vec<String> =
            card.chips.into_iter().filter(|chip| chip.topic != Topic::Followers).map(|chip| chip.text).collect();
        if card.is_minion {
            chips.push("minion".to_owned());
        }
        parts.extend(chips.into_iter().filter(|chip| !card.sum.contains(chip)));
        if state.presence(id) == Presence::Expected {
            parts.push(format!("arrives in {} {}", state.rules.round_word(), state.part(id).arrives));
        }
        parts.retain(|part| !part.is_empty());
        lines.push(format!("  {}{}{}", card.name, if parts.is_empty() { "" } else { ": " }, parts.join("; ")));
    }
    let not_ready = encounter.setup().ready().err().filter(|_| !encounter.has_begun());
    lines.push(format!("\n{}", not_ready.map_or_else(|| question(state), |cause| format!("Not ready: {cause}."))));
    lines.join("\n")
}

/// The log under its rounds, each line with the number of its first step.
pub fn story(encounter: &Encounter) -> String {
    let mut text = String::new();
    let mut round = 0;
    for line in log::lines(encounter) {
        if line.round != round {
            round = line.round;
            text += &format!("{}\n", round_title(encounter.state(), round));
        }
        text += &format!("{:>5}  {}\n", line.steps.start + 1, line.text());
    }
    text
}
