//! Reads the `test` and `contest` entries.

use super::dice::{looks_like_dice, read_faces};
use super::names::{Read, Words, needs};
use crate::dice::Roller;
use crate::encounter::{AbilityRef, Input, QuickRoll, State};
use crate::limits;
use crate::sheet::Rating;
use crate::words::{folded, signed_integer};

/// Reads a roll of `count` dice from all the words that are left.
pub fn read(words: &mut Words<'_>, count: usize, state: &State, roller: &mut Roller) -> Read<Input> {
    let mut all = std::mem::take(&mut words.rest);
    let ending = ["as action", "as an action", "as her action", "as his action", "as their action"]
        .into_iter()
        .find_map(|ending| {
            let start = all.len().checked_sub(ending.split(' ').count())?;
            (folded(&all[start..].join(" ")) == ending).then_some(start)
        });
    all = &all[..ending.unwrap_or(all.len())];
    let typed = all.iter().rev().take(count).take_while(|word| looks_like_dice(word)).count();
    let what = if count == 1 { "a name and a die, or ? to roll" } else { "a name and two dice, or ? to roll" };
    needs(typed == count && all.len() > count, what)?;
    let (names, dice) = all.split_at(all.len() - count);
    let mut parties: Vec<&[&str]> = names.split(|word| matches!(folded(word).as_str(), "vs" | "v" | "vs.")).collect();
    if let (2, [[first, second]]) = (count, &parties[..]) {
        parties = vec![std::slice::from_ref(first), std::slice::from_ref(second)];
    }
    needs(parties.len() == count, if count == 1 { "one name" } else { "vs between the two" })?;
    let resistance = parties.get(1).map(|party| resistance(party, state)).transpose()?.flatten();
    parties.truncate(count - usize::from(resistance.is_some()));
    let roll = QuickRoll {
        with: parties.into_iter().map(|party| roller_of(party, state)).collect::<Read<_>>()?,
        resistance,
        is_action: ending.is_some(),
    };
    let faces = read_faces(dice, state, &state.quick_dice(&roll)?, roller)?;
    Ok(Input::QuickRoll(roll, faces))
}

/// Reads who makes a roll: a name, perhaps followed by an ability and a modifier.
fn roller_of(party: &[&str], state: &State) -> Read<(AbilityRef, i16)> {
    let mut words = Words::new(state, party);
    let who = words.one(0)?;
    let modifier = limits::within("a modifier", words.last(signed_integer).unwrap_or(0), limits::SHIFT)?;
    Ok((words.ability(who)?, modifier))
}

/// Reads the rating of a fixed resistance. Returns `None` if the words are not one, as when they name one of the cast.
fn resistance(party: &[&str], state: &State) -> Read<Option<i16>> {
    let text = match party {
        [word, rating @ ..] if folded(word) == "resistance" && Rating::read(&rating.concat()).is_some() => {
            rating.concat()
        }
        [first, ..] if !Words::new(state, &[]).means_someone(first) && Rating::read(&party.concat()).is_some() => {
            party.concat()
        }
        _ => return Ok(None),
    };
    Ok(Some(Rating::read_on(state.rules.scale(), &text)?.number()))
}
