//! The tables that the HTML and the Markdown both have, as plain cells.

use super::AccountInputs;
use crate::encounter::State;
use crate::notation::cast;
use crate::report::summary;
use crate::report::tally::Record;
use crate::report::tint::Tint;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::{Ability, Sheet};
use crate::words::{counted, listed};

/// Of a longer sheet, only the ability in use and the pinned are listed.
const SHORT_SHEET: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    pub heads: Vec<String>,
    /// The cells of each row, with the colour of the character that the row is about.
    pub rows: Vec<(Tint, Vec<String>)>,
    /// The columns from this one on hold numbers.
    pub numbers_from: usize,
}

/// What `id` has besides abilities, and their place in the encounter.
pub fn traits(state: &State, id: Id) -> Vec<String> {
    let sheet = state.sheet(id);
    let mut items = cast::trait_items(sheet, &state.rules);
    items.extend(crate::report::goals::roles_of(state, id));
    items.extend(
        (state.part(id).arrives > 1)
            .then(|| format!("arrives in {} {}", state.rules.round_word(), state.part(id).arrives)),
    );
    items.extend(sheet.effects.iter().cloned());
    items
}

/// Whether two characters are numbered copies of one name, on the same side.
fn are_copies(state: &State, one: Id, other: Id) -> bool {
    let kind = |id| state.sheet(id).kind().1.map(|_| (state.sheet(id).kind().0, state.part(id).side));
    kind(one).is_some() && kind(one) == kind(other)
}

/// Whether two characters are copies that have the same sheet and arrive together.
pub fn are_alike(state: &State, one: Id, other: Id) -> bool {
    let unnamed =
        |id| (Sheet { name: String::new(), ..state.sheet(id).clone() }, state.part(id).arrives, state.roles(id));
    are_copies(state, one, other) && unnamed(one) == unnamed(other)
}

/// One name for a run of copies, such as `Imp 1–8`. A lone character keeps their own, such as `Meg`.
pub fn copies_name(state: &State, copies: &[Id]) -> String {
    let numbers: Vec<u32> = copies.iter().filter_map(|&id| state.sheet(id).kind().1).collect();
    match (copies, &numbers[..]) {
        ([id, ..], [first, .., last]) if numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) => {
            format!("{} {first}–{last}", state.sheet(*id).kind().0)
        }
        _ => listed(copies.iter().map(|&id| state.label(id)), "and"),
    }
}

fn standing(telling: &AccountInputs<'_>, id: Id) -> String {
    let state = telling.state();
    let presence = state.presence(state.leader(id));
    let lost = match state.presence(id) {
        Presence::Standing => state.followers_lost(id).count(),
        _ => 0,
    };
    let mut parts = Vec::new();
    match presence {
        Presence::Standing
            if let Some(fight) = state.rules.fight()
                && let Some(own) =
                    crate::report::systems::of_fight(fight).standing(&state.fighter(state.leader(id))) =>
        {
            let is_secret = telling.is_for_players() && state.part(id).side != state.players;
            parts.push(if is_secret { "standing".into() } else { own })
        }
        Presence::Standing
            if state.rules.fight().is_some() && telling.hides_foes_wounds && state.part(id).side != state.players =>
        {
            parts.push("standing".into())
        }
        Presence::Standing if state.rules.fight().is_some() => {
            parts.push(crate::report::phrases::condition(state, id, state.part(id).condition().ticked()))
        }
        Presence::Standing => parts.extend(summary::score(state, id)),
        _ => parts.push(crate::report::phrases::absence(state, presence).into()),
    }
    parts.extend((lost > 0).then(|| format!("{} lost", counted(lost, "follower"))));
    parts.extend(state.sheet(id).banes.iter().map(|bane| format!("bane: {bane}")));
    parts.join(", ")
}

pub(super) fn cast(telling: &AccountInputs<'_>) -> Table {
    let state = telling.state();
    let row = |copies: &[Id]| {
        let id = copies[0];
        let sheet = state.sheet(copies[0]);
        let shown = |&(index, one): &(usize, &Ability)| {
            sheet.abilities.len() <= SHORT_SHEET || one.pinned || index == sheet.in_use
        };
        let abilities = sheet
            .abilities
            .iter()
            .enumerate()
            .filter(shown)
            .map(|(_, one)| crate::report::phrases::ability(one, &state.rules));
        let abilities = abilities.collect::<Vec<_>>().join(", ");
        let side = state.side_name(state.part(id).side);
        let [abilities, traits] =
            if telling.is_for_players() { Default::default() } else { [abilities, traits(state, id).join(", ")] };
        (Tint::of(state, id), vec![copies_name(state, copies), side, abilities, traits, standing(telling, id)])
    };
    let seen: Vec<Id> = state.listed().into_iter().filter(|&id| telling.sees(id)).collect();
    let troops = seen.chunk_by(|&one, &next| {
        let is_alike =
            if telling.is_for_players() { are_copies(state, one, next) } else { are_alike(state, one, next) };
        is_alike && standing(telling, one) == standing(telling, next)
    });
    let mut table = Table {
        heads: ["Name", "Side", "Abilities", "Traits", if state.is_over() { "At the end" } else { "Now" }]
            .map(String::from)
            .into(),
        rows: troops.map(row).collect(),
        numbers_from: usize::MAX,
    };
    table.keep_columns(|table, column| table.rows.iter().any(|(_, cells)| !cells[column].is_empty()));
    table
}

pub(super) fn figures(telling: &AccountInputs<'_>) -> Table {
    let state = telling.state();
    let row = |id| {
        let figures = telling.tally.record(id).figures().map(|figure| figure.to_string());
        (Tint::of(state, id), [state.label(id)].into_iter().chain(figures).collect())
    };
    let mut table = Table {
        heads: ["Name"].into_iter().chain(Record::heads(&state.rules)).map(String::from).collect(),
        rows: telling.tally.contestants(state).into_iter().filter(|&id| telling.sees(id)).map(row).collect(),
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
                self.rows.iter_mut().for_each(|(_, cells)| drop(cells.remove(column)));
            }
        }
    }
}
