//! The tables that the HTML and the Markdown both have, as plain cells.

use super::Review;
use crate::encounter::State;
use crate::notation::cast;
use crate::report::summary;
use crate::report::tally::Record;
use crate::rules::fighter::{Id, Presence, Side};
use crate::sheet::{Ability, Sheet};
use crate::words::{counted, listed};

/// Of a longer sheet, only the ability in use and the pinned are listed.
const SHORT_SHEET: usize = 6;

pub struct Table {
    pub heads: Vec<String>,
    /// Each with whom it is about.
    pub rows: Vec<(Id, Vec<String>)>,
    /// The columns from this one on hold numbers.
    pub numbers_from: usize,
}

/// What `id` has besides abilities, and their place in the encounter.
pub fn traits(state: &State, id: Id) -> Vec<String> {
    let sheet = state.sheet(id);
    let mut items = cast::trait_items(sheet, &state.rules);
    items.extend(
        (state.part(id).arrives > 1)
            .then(|| format!("arrives in {} {}", state.rules.round_word(), state.part(id).arrives)),
    );
    items.extend(sheet.effects.iter().cloned());
    items
}

/// The cast in listed order, with each run of numbered copies that are `alike` together.
pub fn troops(state: &State, alike: impl Fn(Id, Id) -> bool) -> Vec<Vec<Id>> {
    let unnumbered = |id| Sheet { name: state.sheet(id).kind().0.into(), ..state.sheet(id).clone() };
    let place = |id| (state.part(id).side, state.part(id).arrives, state.sheet(id).kind().1.is_some());
    let together = |&one: &Id, &next: &Id| {
        place(one) == place(next) && place(one).2 && unnumbered(one) == unnumbered(next) && alike(one, next)
    };
    state.listed().chunk_by(together).map(<[Id]>::to_vec).collect()
}

/// `Meg`, or `Imp 1–8`.
pub fn copies_name(state: &State, copies: &[Id]) -> String {
    let numbers: Vec<u32> = copies.iter().filter_map(|&id| state.sheet(id).kind().1).collect();
    match (copies, &numbers[..]) {
        ([id, ..], [first, .., last]) if numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1])) => {
            format!("{} {first}–{last}", state.sheet(*id).kind().0)
        }
        _ => listed(copies.iter().map(|&id| state.label(id)), "and"),
    }
}

fn standing(review: &Review, id: Id) -> String {
    let state = review.encounter.state();
    let presence = state.presence(state.leader(id));
    let lost = match state.presence(id) {
        Presence::Standing => state.followers_lost(id).count(),
        _ => 0,
    };
    let mut parts = Vec::new();
    match presence {
        Presence::Standing if state.rules.declaration() == Some(crate::rules::exchange::Declaration::Wager) => {
            let points = state.part(state.leader(id)).condition().system.advantage().points;
            let is_secret = review.is_for_players() && state.part(id).side != Side(0);
            parts.push(if is_secret { "standing".into() } else { format!("{points} AP") })
        }
        Presence::Standing if state.rules.fight().is_some() => {
            parts.push(crate::report::phrases::condition(state, id, state.part(id).condition().wounds))
        }
        Presence::Standing => parts.extend(summary::score(state, id)),
        _ => parts.push(crate::report::phrases::absence(state, presence).into()),
    }
    parts.extend((lost > 0).then(|| format!("{} lost", counted(lost, "follower"))));
    parts.extend(state.sheet(id).banes.iter().map(|bane| format!("bane: {bane}")));
    parts.join(", ")
}

pub fn cast(review: &Review) -> Table {
    let state = review.encounter.state();
    let row = |copies: Vec<Id>| {
        let (id, sheet) = (copies[0], state.sheet(copies[0]));
        let shown = |&(index, one): &(usize, &Ability)| {
            sheet.abilities.len() <= SHORT_SHEET || one.pinned || index == sheet.in_use
        };
        let abilities = sheet
            .abilities
            .iter()
            .enumerate()
            .filter(shown)
            .map(|(_, one)| crate::report::phrases::ability(one, state.rules.scale()));
        let (abilities, side) = (abilities.collect::<Vec<_>>().join(", "), state.side_name(state.part(id).side));
        let [abilities, traits] =
            if review.is_for_players() { Default::default() } else { [abilities, traits(state, id).join(", ")] };
        (id, vec![copies_name(state, &copies), side, abilities, traits, standing(review, id)])
    };
    let troops = troops(state, |one, next| standing(review, one) == standing(review, next));
    let mut table = Table {
        heads: ["Name", "Side", "Abilities", "Traits", if state.is_over() { "At the end" } else { "Now" }]
            .map(String::from)
            .into(),
        rows: troops.into_iter().filter(|copies| review.sees(copies[0])).map(row).collect(),
        numbers_from: usize::MAX,
    };
    table.keep_columns(|table, column| table.rows.iter().any(|(_, cells)| !cells[column].is_empty()));
    table
}

pub fn figures(review: &Review) -> Table {
    let state = review.encounter.state();
    let row = |id| {
        let figures = review.tally.record(id).figures().map(|figure| figure.to_string());
        (id, [state.label(id)].into_iter().chain(figures).collect())
    };
    let mut table = Table {
        heads: ["Name"].into_iter().chain(Record::heads(&state.rules)).map(String::from).collect(),
        rows: review.tally.contestants(state).into_iter().filter(|&id| review.sees(id)).map(row).collect(),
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
