//! The tables that the HTML and the Markdown both have, as plain cells.

use super::AccountInputs;
use crate::encounter::State;
use crate::report::phrases::sheet_details;
use crate::report::summary;
use crate::report::tally::Record;
use crate::report::tint::Tint;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::{Ability, Sheet};
use crate::words::{counted, listed};

/// A sheet with more abilities than this lists only the ability in use and the pinned ones.
const SHORT_SHEET: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub heads: Vec<String>,
    /// The cells of each row, with the colour of the character that the row is about.
    pub rows: Vec<(Tint, Vec<String>)>,
    /// The columns from this one on hold numbers.
    pub numbers_from: usize,
}

/// Phrases for everything about a character but their abilities: traits, roles, a late arrival and lasting effects.
pub fn traits(state: &State, id: Id) -> Vec<String> {
    let sheet = state.sheet(id);
    let mut items = sheet_details(sheet, &state.rules);
    items.extend(crate::report::goals::roles_of(state, id));
    let arrives = state.part(id).arrives;
    if arrives > 1 {
        items.push(format!("arrives in {} {arrives}", state.rules.round_word()));
    }
    items.extend(sheet.effects.iter().cloned());
    items
}

/// Whether two characters are numbered copies of one name, on the same side.
fn are_copies(state: &State, one: Id, other: Id) -> bool {
    let name_and_side = |id| {
        let name = state.sheet(id).base_name();
        let number = state.sheet(id).copy_number();
        number.map(|_| (name, state.part(id).side))
    };
    name_and_side(one).is_some() && name_and_side(one) == name_and_side(other)
}

/// Whether two characters are copies that have the same sheet and arrive together.
pub fn are_alike(state: &State, one: Id, other: Id) -> bool {
    let unnamed =
        |id| (Sheet { name: String::new(), ..state.sheet(id).clone() }, state.part(id).arrives, state.roles(id));
    are_copies(state, one, other) && unnamed(one) == unnamed(other)
}

/// One name for a run of copies, such as `Imp 1–8`. A lone character keeps their own, such as `Meg`.
pub fn copies_name(state: &State, copies: &[Id]) -> String {
    let numbers: Vec<u32> = copies.iter().filter_map(|&id| state.sheet(id).copy_number()).collect();
    match (copies, &numbers[..]) {
        ([id, ..], [first, .., last]) if numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) => {
            format!("{} {first}–{last}", state.sheet(*id).base_name())
        }
        _ => listed(copies.iter().map(|&id| state.label(id)), "and"),
    }
}

/// A character's present state, for the last column of the cast table, such as "Hurt, 1 follower lost".
fn standing(inputs: &AccountInputs<'_>, id: Id) -> String {
    let state = inputs.state();
    let presence = state.presence(state.leader(id));
    let lost = match state.presence(id) {
        Presence::Standing => state.followers_lost(id).count(),
        _ => 0,
    };
    let mut parts = Vec::new();
    match presence {
        Presence::Standing
            if let Some(fight) = state.rules.fight()
                && let Some(system_words) =
                    crate::report::systems::of_fight(fight).standing(&state.fighter(state.leader(id))) =>
        {
            let is_secret = inputs.is_for_players() && state.part(id).side != state.players;
            parts.push(if is_secret { "standing".into() } else { system_words })
        }
        Presence::Standing
            if state.rules.fight().is_some() && inputs.hides_foes_wounds && state.part(id).side != state.players =>
        {
            parts.push("standing".into())
        }
        Presence::Standing if state.rules.fight().is_some() => {
            parts.push(crate::report::phrases::condition(state, id, state.part(id).condition().ticked()))
        }
        Presence::Standing => parts.extend(summary::score(state, id)),
        _ => parts.push(crate::report::phrases::absence(state, presence).into()),
    }
    if lost > 0 {
        parts.push(format!("{} lost", counted(lost, "follower")));
    }
    parts.extend(state.sheet(id).banes.iter().map(|bane| format!("bane: {bane}")));
    parts.join(", ")
}

/// The table of who took part. Copies of one character share a row if nothing tells them apart.
pub(super) fn cast(inputs: &AccountInputs<'_>) -> Table {
    let state = inputs.state();
    let row = |copies: &[Id]| {
        let id = copies[0];
        let sheet = state.sheet(copies[0]);
        let is_shown = |&(index, ability): &(usize, &Ability)| {
            sheet.abilities.len() <= SHORT_SHEET || ability.pinned || index == sheet.in_use
        };
        let abilities = sheet
            .abilities
            .iter()
            .enumerate()
            .filter(is_shown)
            .map(|(_, ability)| crate::report::phrases::ability(ability, &state.rules));
        let abilities = abilities.collect::<Vec<_>>().join(", ");
        let side = state.side_name(state.part(id).side);
        let [abilities, traits] =
            if inputs.is_for_players() { Default::default() } else { [abilities, traits(state, id).join(", ")] };
        (Tint::of(state, id), vec![copies_name(state, copies), side, abilities, traits, standing(inputs, id)])
    };
    let seen: Vec<Id> = state.listed().into_iter().filter(|&id| inputs.sees(id)).collect();
    let runs_of_copies = seen.chunk_by(|&one, &next| {
        let is_alike = if inputs.is_for_players() { are_copies(state, one, next) } else { are_alike(state, one, next) };
        is_alike && standing(inputs, one) == standing(inputs, next)
    });
    let mut table = Table {
        heads: ["Name", "Side", "Abilities", "Traits", if state.is_over() { "At the end" } else { "Now" }]
            .map(String::from)
            .into(),
        rows: runs_of_copies.map(row).collect(),
        numbers_from: usize::MAX,
    };
    table.keep_columns(|table, column| table.rows.iter().any(|(_, cells)| !cells[column].is_empty()));
    table
}

/// The table of each character's wins, losses and hits.
pub(super) fn figures(inputs: &AccountInputs<'_>) -> Table {
    let state = inputs.state();
    let row = |id| {
        let figures = inputs.tally.record(id).figures().map(|figure| figure.to_string());
        (Tint::of(state, id), [state.label(id)].into_iter().chain(figures).collect())
    };
    let mut table = Table {
        heads: ["Name"].into_iter().chain(Record::heads(&state.rules)).map(String::from).collect(),
        rows: inputs.tally.contestants(state).into_iter().filter(|&id| inputs.sees(id)).map(row).collect(),
        numbers_from: 1,
    };
    table.keep_columns(|table, column| !table.heads[column].is_empty());
    table
}

impl Table {
    fn keep_columns(&mut self, is_wanted: impl Fn(&Self, usize) -> bool) {
        for column in (0..self.heads.len()).rev() {
            if !is_wanted(self, column) {
                self.heads.remove(column);
                for (_, cells) in &mut self.rows {
                    cells.remove(column);
                }
            }
        }
    }
}
