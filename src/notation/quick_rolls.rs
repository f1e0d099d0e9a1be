//! Reads the `test` and `contest` entries.

use super::dice::{looks_like_dice, read_faces};
use super::names::{Read, Words, WordsError, find_name};
use crate::dice::Roller;
use crate::encounter::{Input, QuickRoll, QuickRoller, State, follower_abilities};
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::Id;
use crate::rules::quick_roll::Against;
use crate::sheet::{Rating, Scale};
use crate::words::{excerpt, folded, nearest, signed_integer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RollKind {
    Test,
    Contest,
}

const AS_ACTION: [&str; 5] = ["as action", "as an action", "as her action", "as his action", "as their action"];

/// Reads a quick roll and its dice from all the words that are left.
pub fn read(words: &mut Words<'_>, kind: RollKind, state: &State, roller: &mut Roller) -> Read<Input> {
    let all = std::mem::take(&mut words.rest);
    let ending = AS_ACTION.into_iter().find_map(|ending| {
        let start = all.len().checked_sub(ending.split(' ').count())?;
        (folded(&all[start..].join(" ")) == ending).then_some(start)
    });
    let all = &all[..ending.unwrap_or(all.len())];
    let dice_each = if kind == RollKind::Test { 1 } else { 2 };
    let wanted = dice_each * rollers_named(&mut Words::new(state, all), dice_each, state).map_or(1, |who| who.len());
    let dice_like = all.iter().rev().take(wanted).take_while(|word| looks_like_dice(word)).count();
    // One ? rolls every die, unless there is a die for each in the usual way.
    let is_vs = |word: &&str| matches!(folded(word).as_str(), "vs" | "v" | "vs.");
    let has_each = dice_like == wanted && all.len() > wanted && !is_vs(&all[all.len() - wanted - 1]);
    let rolls_all = all.last() == Some(&"?") && !has_each && !all.ends_with(&["?", "?"]);
    if !has_each && !rolls_all {
        require!(wanted == dice_each, "this group roll takes {wanted} dice in listed order, or one ? to roll them all");
        return Err(WordsError::Lack(if wanted == 1 {
            "a name and a die, or ? to roll"
        } else {
            "a name and two dice, or ? to roll"
        }));
    }
    let (names, dice) = all.split_at(all.len() - if rolls_all { 1 } else { wanted });
    let (own, other) = match (kind, &names.split(is_vs).collect::<Vec<_>>()[..]) {
        (RollKind::Test, &[own]) => (own, None),
        (RollKind::Contest, &[[first, second]]) => (std::slice::from_ref(first), Some(std::slice::from_ref(second))),
        (_, &[own, other]) => (own, Some(other)),
        _ => return Err(WordsError::Lack("vs between the two")),
    };
    let against = match other {
        None => Against::Nothing,
        Some(other) if kind == RollKind::Test => difficulty(other, state)?,
        Some(other) => opposition(other, state)?,
    };
    let roll = QuickRoll { rollers: rollers(own, state)?, against, is_action: ending.is_some() };
    let dice_for = state.quick_dice(&roll)?;
    let dice = if rolls_all { vec!["?"; dice_for.len()] } else { dice.to_vec() };
    Ok(Input::QuickRoll(roll, read_faces(&dice, state, &dice_for, roller)?))
}

/// Reads a name that means one of the cast, a named follower, or all who are standing of some copies or of a side.
fn rollers_named(words: &mut Words<'_>, spare: usize, state: &State) -> Read<Vec<(Id, Option<usize>)>> {
    let start = *words;
    let followers: Vec<(Id, usize)> =
        state.ids().flat_map(|id| (0..state.sheet(id).followers.len()).map(move |place| (id, place))).collect();
    let names: Vec<String> =
        followers.iter().map(|&(id, place)| state.sheet(id).followers[place].name.clone()).collect();
    let mut after_follower = start;
    let name = after_follower.name(&names, spare)?;
    let follower = find_name(&names, &name).ok().flatten();
    // A follower's name in full is preferred to the start of someone else's.
    let is_spelt = |other: &String| folded(other) == folded(&name);
    let is_follower =
        follower.is_some_and(|place| is_spelt(&names[place])) && !state.ids().any(|id| is_spelt(&state.label(id)));
    match (words.one_or_all(spare), follower) {
        (Ok(who), _) if !is_follower => {
            let is_there = |&id: &Id| who.len() == 1 || state.stands(id);
            let there: Vec<_> = who.iter().copied().filter(is_there).map(|id| (id, None)).collect();
            require!(!there.is_empty(), "none of them is standing");
            Ok(there)
        }
        (_, Some(place)) => {
            require!(
                names.iter().filter(|other| **other == names[place]).count() == 1,
                "several followers are called {}",
                names[place]
            );
            *words = after_follower;
            Ok(vec![(followers[place].0, Some(followers[place].1))])
        }
        (named, None) => named.map(|_| Vec::new()),
    }
}

/// Reads who makes a roll: a name, perhaps followed by an ability and a modifier.
fn rollers(party: &[&str], state: &State) -> Read<Vec<QuickRoller>> {
    let mut words = Words::new(state, party);
    let who = rollers_named(&mut words, 0, state)?;
    let modifier = limits::within("a modifier", words.last(signed_integer).unwrap_or(0), limits::SHIFT)?;
    let is_untrained = words.last(|word| (word == "untrained").then_some(())).is_some();
    let typed = words.text();
    let abilities = |&(who, follower): &(Id, Option<usize>)| -> Vec<String> {
        let sheet = state.sheet(who);
        match follower {
            Some(place) => follower_abilities(&sheet.followers[place]).map(|(name, _)| name.to_owned()).collect(),
            None => sheet.ability().into_iter().chain(&sheet.abilities).map(|one| one.name.clone()).collect(),
        }
    };
    let known: Vec<String> = who.iter().flat_map(abilities).collect();
    // The name as a sheet spells it, so that those who lack the ability roll for the same thing as those who have it.
    let name = match find_name(&known, &typed)? {
        _ if is_untrained && typed.is_empty() => Some("an untrained ability".to_owned()),
        _ if typed.is_empty() => None,
        Some(place) if !is_untrained => Some(known[place].clone()),
        _ => {
            if let Some(meant) = nearest(&typed, &known).filter(|_| !is_untrained) {
                refuse!("nobody rolling has {}; did you mean {meant}? If not, add the word untrained", excerpt(&typed));
            }
            Some(typed)
        }
    };
    let roller = |one: &(Id, Option<usize>)| {
        let own = abilities(one);
        let ability = match &name {
            Some(name) => own.iter().find(|own| folded(own) == folded(name)).unwrap_or(name),
            None => own.first()?,
        };
        Some(QuickRoller { who: one.0, follower: one.1, ability: ability.clone(), modifier, points: 0 })
    };
    Ok(who.iter().filter_map(roller).collect())
}

fn difficulty(party: &[&str], state: &State) -> Result<Against<QuickRoller>> {
    require!(state.dice_rule()?.has_difficulties(), "only a Fudge test has a difficulty; use contest here");
    // `Great +1` could be a level above Great, or Great and a die.
    let [level] = party else {
        refuse!("a difficulty is one level, such as Great or Superb+1, and then comes the die")
    };
    Ok(Against::Difficulty(Rating::read_on(Scale::Fudge, level)?.number()))
}

/// Reads what a contest is against: a resistance, by its name or its rating, or else someone.
fn opposition(party: &[&str], state: &State) -> Read<Against<QuickRoller>> {
    let dice = state.dice_rule()?;
    let is_resistance = |text: &str| dice.resistance_named(text).is_some() || Rating::read(text).is_some();
    let text = match party {
        [word, rest @ ..] if folded(word) == "resistance" && is_resistance(&rest.concat()) => rest.concat(),
        // A resistance's name in full is preferred to the start of someone's.
        [only]
            if dice.resistance_named(only).is_some()
                && state.ids().all(|id| folded(&state.label(id)) != folded(only)) =>
        {
            party.concat()
        }
        [first, ..] if !Words::new(state, &[]).means_someone(first) && is_resistance(&party.concat()) => party.concat(),
        _ => {
            let [foe] = <[_; 1]>::try_from(rollers(party, state)?).map_err(|_| WordsError::Lack("one opponent"))?;
            return Ok(Against::Someone(foe));
        }
    };
    Ok(Against::Resistance(match dice.resistance_named(&text) {
        Some(rating) => rating,
        None if text == "0" => 0,
        None => Rating::read_on(dice.scale(), &text)?.number(),
    }))
}
