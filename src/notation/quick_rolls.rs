//! Reads the `test` and `contest` entries, which make *quick rolls*: rolls that are not part of an exchange.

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

/// The endings which say that the roll takes the place of the roller's attack.
const AS_ACTION: [&str; 5] = ["as action", "as an action", "as her action", "as his action", "as their action"];

/// Someone who is named as making a roll: a member of the cast, or one of their followers.
struct Participant {
    who: Id,
    /// The follower's index on `who`'s sheet, if the follower is the one who rolls.
    follower: Option<usize>,
}

/// Reads a quick roll and its dice from all the words that are left.
pub fn read(words: &mut Words<'_>, kind: RollKind, state: &State, roller: &mut Roller) -> Read<Input> {
    let all = std::mem::take(&mut words.rest);
    let action_start = AS_ACTION.into_iter().find_map(|phrase| {
        let start = all.len().checked_sub(phrase.split(' ').count())?;
        (folded(&all[start..].join(" ")) == phrase).then_some(start)
    });
    let all = &all[..action_start.unwrap_or(all.len())];
    let dice_each = if kind == RollKind::Test { 1 } else { 2 };
    let dice_wanted =
        dice_each * rollers_named(&mut Words::new(state, all), dice_each, state).map_or(1, |who| who.len());
    let dice_like = all.iter().rev().take(dice_wanted).take_while(|word| looks_like_dice(word)).count();
    let is_vs = |word: &&str| matches!(folded(word).as_str(), "vs" | "v" | "vs.");
    let has_every_die =
        dice_like == dice_wanted && all.len() > dice_wanted && !is_vs(&all[all.len() - dice_wanted - 1]);
    // A single `?` at the end asks Riposte to roll every die, unless it is only the last of a full set of dice.
    let rolls_all = all.last() == Some(&"?") && !has_every_die && !all.ends_with(&["?", "?"]);
    if !has_every_die && !rolls_all {
        require!(
            dice_wanted == dice_each,
            "this group roll takes {dice_wanted} dice in listed order, or one ? to roll them all"
        );
        return Err(WordsError::Lack(if dice_wanted == 1 {
            "a name and a die, or ? to roll"
        } else {
            "a name and two dice, or ? to roll"
        }));
    }
    let (names, dice) = all.split_at(all.len() - if rolls_all { 1 } else { dice_wanted });
    let (rolling, opposing) = match (kind, &names.split(is_vs).collect::<Vec<_>>()[..]) {
        (RollKind::Test, &[rolling]) => (rolling, None),
        (RollKind::Contest, &[[first, second]]) => (std::slice::from_ref(first), Some(std::slice::from_ref(second))),
        (_, &[rolling, opposing]) => (rolling, Some(opposing)),
        _ => return Err(WordsError::Lack("vs between the two")),
    };
    let against = match opposing {
        None => Against::Nothing,
        Some(opposing) if kind == RollKind::Test => difficulty(opposing, state)?,
        Some(opposing) => opposition(opposing, state)?,
    };
    let roll = QuickRoll { rollers: rollers(rolling, state)?, against, is_action: action_start.is_some() };
    let dice_for = state.quick_dice(&roll)?;
    let dice = if rolls_all { vec!["?"; dice_for.len()] } else { dice.to_vec() };
    Ok(Input::QuickRoll(roll, read_faces(&dice, state, &dice_for, roller)?))
}

/// Reads the name of whoever rolls. The name may mean one member of the cast, a named follower, some copies or a side.
/// Of copies or a side, only those who are standing roll.
fn rollers_named(words: &mut Words<'_>, spare: usize, state: &State) -> Read<Vec<Participant>> {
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
            let can_roll = |&id: &Id| who.len() == 1 || state.stands(id);
            let participants: Vec<_> =
                who.iter().copied().filter(can_roll).map(|id| Participant { who: id, follower: None }).collect();
            require!(!participants.is_empty(), "none of them is standing");
            Ok(participants)
        }
        (_, Some(place)) => {
            require!(
                names.iter().filter(|other| **other == names[place]).count() == 1,
                "several followers are called {}",
                names[place]
            );
            *words = after_follower;
            let (leader, follower) = followers[place];
            Ok(vec![Participant { who: leader, follower: Some(follower) }])
        }
        (named, None) => named.map(|_| Vec::new()),
    }
}

/// Reads who makes a roll: a name, perhaps followed by an ability and a modifier.
fn rollers(phrase: &[&str], state: &State) -> Read<Vec<QuickRoller>> {
    let mut words = Words::new(state, phrase);
    let who = rollers_named(&mut words, 0, state)?;
    let modifier = limits::within("a modifier", words.take_last(signed_integer).unwrap_or(0), limits::SHIFT)?;
    let is_untrained = words.take_last_if(&["untrained"]);
    let typed = words.text();
    // Lists the names of a participant's abilities, starting with the ability in use.
    let abilities = |&Participant { who, follower }: &Participant| -> Vec<String> {
        let sheet = state.sheet(who);
        match follower {
            Some(place) => follower_abilities(&sheet.followers[place]).map(|(name, _)| name.to_owned()).collect(),
            None => sheet.ability().into_iter().chain(&sheet.abilities).map(|ability| ability.name.clone()).collect(),
        }
    };
    let known: Vec<String> = who.iter().flat_map(abilities).collect();
    // The name is spelt as a sheet spells it, so that those who lack the ability roll under the same name as those who
    // have it.
    let name = match find_name(&known, &typed)? {
        _ if is_untrained && typed.is_empty() => Some("an untrained ability".to_owned()),
        _ if typed.is_empty() => None,
        Some(place) if !is_untrained => Some(known[place].clone()),
        _ => {
            if !is_untrained && let Some(meant) = nearest(&typed, &known) {
                refuse!("nobody rolling has {}; did you mean {meant}? If not, add the word untrained", excerpt(&typed));
            }
            Some(typed)
        }
    };
    let roller = |participant: &Participant| {
        let their_abilities = abilities(participant);
        let ability = match &name {
            Some(name) => their_abilities.iter().find(|theirs| folded(theirs) == folded(name)).unwrap_or(name),
            None => their_abilities.first()?,
        };
        Some(QuickRoller {
            who: participant.who,
            follower: participant.follower,
            ability: ability.clone(),
            modifier,
            points: 0,
        })
    };
    Ok(who.iter().filter_map(roller).collect())
}

/// Reads the difficulty of a Fudge test, which is a level that the roll must reach.
fn difficulty(phrase: &[&str], state: &State) -> Result<Against<QuickRoller>> {
    require!(state.dice_rule()?.has_difficulties(), "only a Fudge test has a difficulty; use contest here");
    // Only one word is accepted, because `Great +1` could mean either a level above Great, or Great and then a die.
    let [level] = phrase else {
        refuse!("a difficulty is one level, such as Great or Superb+1, and then comes the die")
    };
    Ok(Against::Difficulty(Rating::read_on(Scale::Fudge, level)?.number()))
}

/// Reads what a contest is against. That is either a *resistance*, which is a bare rating given by name or by number,
/// or an opponent.
fn opposition(phrase: &[&str], state: &State) -> Read<Against<QuickRoller>> {
    let dice = state.dice_rule()?;
    let is_resistance = |text: &str| dice.resistance_named(text).is_some() || Rating::read(text).is_some();
    let text = match phrase {
        [word, rest @ ..] if folded(word) == "resistance" && is_resistance(&rest.concat()) => rest.concat(),
        // A resistance's name in full is preferred to the start of someone's.
        [only]
            if dice.resistance_named(only).is_some()
                && state.ids().all(|id| folded(&state.label(id)) != folded(only)) =>
        {
            phrase.concat()
        }
        [first, ..] if !Words::new(state, &[]).means_someone(first) && is_resistance(&phrase.concat()) => {
            phrase.concat()
        }
        _ => {
            let [foe] = <[_; 1]>::try_from(rollers(phrase, state)?).map_err(|_| WordsError::Lack("one opponent"))?;
            return Ok(Against::Someone(foe));
        }
    };
    Ok(Against::Resistance(match dice.resistance_named(&text) {
        Some(rating) => rating,
        None if text == "0" => 0,
        None => Rating::read_on(dice.scale(), &text)?.number(),
    }))
}
