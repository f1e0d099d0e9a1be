//! Reads the `augment` entry. An *augment* is a bonus that a fighter gets from another ability, an ally or a follower.

use super::names::{Read, Words, choose, needs};
use crate::encounter::{Augment, Input, Lasts, Lender, State};
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::Id;
use crate::words::{excerpt, folded, integer, listed, signed, signed_integer};

pub fn read(words: &mut Words<'_>, state: &State) -> Read<Input> {
    let who = words.fighter(1)?;
    if let Some(amounts @ [usual, ..]) = state.rules.facts().map(|facts| facts.dice.plain_augments()) {
        return plain(words, who, amounts, *usual);
    }
    // If only one word is left, it names the ability, even if that word is "fight".
    let can_have_duration = words.rest.len() > 1;
    let lasts = words.take_last(|word| match word {
        "fight" if can_have_duration => Some(Lasts::Fight),
        "pin" | "pinned" if can_have_duration => Some(Lasts::Pinned),
        _ => None,
    });
    // In `follower 2`, the 2 says which follower is meant, so it is not read as a bonus.
    let ends_in_follower_number = words.rest.iter().rev().nth(1).is_some_and(|word| folded(word) == "follower");
    let asks = words.take_last(if ends_in_follower_number { signed_integer } else { integer });
    let asks = asks.map(|asks| limits::within("the bonus asked", asks, 1..=50)).transpose()?;
    needs(!words.rest.is_empty(), "an ability")?;
    let from = lender(std::mem::take(&mut words.rest), who, state)?;
    Ok(Input::Augment(Augment { who, from, asks, lasts: lasts.unwrap_or(Lasts::Exchange) }))
}

/// Reads an augment under rules in which it is only a modifier. The words give one of `amounts` and a name, in either
/// order. It lasts for the whole fight, which those rules call a sequence, unless the words give a duration.
fn plain(words: &mut Words<'_>, who: Id, amounts: &[i16], usual: i16) -> Read<Input> {
    let last_amount = words.take_last(integer);
    words.take_last_if(&["sequence"]);
    let lasts = super::rulings::duration(words)?.unwrap_or(Lasts::Fight);
    let (numbers, name): (Vec<&str>, Vec<&str>) =
        std::mem::take(&mut words.rest).iter().partition(|word| integer(word).is_some());
    let numbers: Vec<i64> = numbers.into_iter().filter_map(integer).chain(last_amount).collect();
    let amount = match numbers[..] {
        [] => Some(usual),
        [typed] => amounts.iter().copied().find(|&amount| typed == i64::from(amount)),
        _ => None,
    };
    let known = || listed(amounts.iter().map(|&amount| signed(amount)), "or");
    let amount = amount.ok_or_else(|| refusal!("an augment is {} here; for any other amount, use mod", known()))?;
    let is_filler = |word: &&str| matches!(folded(word).as_str(), "with" | "for" | "the");
    let name = if name.iter().all(is_filler) { "augment".into() } else { name.join(" ") };
    Ok(Input::Modify { who: vec![who], name, amount, lasts })
}

/// Reads where an augment comes from: one of `who`'s abilities, a follower, or an ally and one of the ally's abilities.
/// The words may start with `from`, `with` or `by`.
fn lender(words: &[&str], who: Id, state: &State) -> Result<Lender> {
    let own_ability = |words| Words::new(state, words).ability(who).map(Lender::Ability);
    let rest = match words {
        [first, rest @ ..] if matches!(folded(first).as_str(), "from" | "with" | "by") && !rest.is_empty() => rest,
        _ => words,
    };
    let no_ability = match own_ability(words).or_else(|_| own_ability(rest)) {
        Ok(ability) => return Ok(ability),
        Err(cause) => cause,
    };
    let mut followers = state.lenders(who);
    followers.retain(|lender| matches!(lender, Lender::Follower(_)));
    let names: Vec<String> = followers.iter().map(|follower| state.lender_name(who, follower)).collect();
    let text = rest.join(" ");
    let place = if matches!(folded(&text).as_str(), "follower" | "a follower") {
        Some(0)
    } else {
        choose(&names, &text, String::new).ok()
    };
    if let Some(follower) = place.and_then(|place| followers.get(place)) {
        return Ok(follower.clone());
    }
    let without_possessives: Vec<&str> =
        rest.iter().map(|word| word.strip_suffix("'s").or(word.strip_suffix("’s")).unwrap_or(word)).collect();
    let mut words = Words::new(state, &without_possessives);
    match words.fighter(0) {
        Ok(ally) => words.ability(ally).map(Lender::Ability),
        Err(_) if rest.len() > 1 || !names.is_empty() => {
            refuse!("{} has no ability, follower or ally {}", state.label(who), excerpt(&text))
        }
        Err(_) => Err(no_ability),
    }
}
