//! Reads the GM's rulings: modifiers, numbers set outright, and changes to sheets and rules.

use std::sync::Arc;

use super::names::{Read, Words, choose, needs};
use super::scan;
use crate::encounter::{Copies, FollowerStatus, Input, Lasts, Order, Ruling, State};
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::{Id, Presence};
use crate::rules::options::{read_level, read_number};
use crate::rules::system::{FightSystem, Layout, Track};
use crate::sheet::{Consequence, Severity, Sheet, Wounds};
use crate::words::{counted, excerpt, folded, integer, singular_if_plural, spelt_number};

/// Reads the rest of an `edit` entry: `NAME: ITEMS`.
pub fn edit(line: &str, state: &State) -> Result<Order> {
    let (name, items) =
        scan::at_colon(line).ok_or_else(|| refusal!("edit needs a name and a colon, as in edit Meg: edge 2"))?;
    require!(!items.is_empty(), "edit needs something to change, as in edit Meg: edge 2");
    let mut inputs = Vec::new();
    for who in Words::new(state, &[&scan::tidy(name)]).several(0)? {
        let mut copies = Copies { roles: state.roles(who), ..Copies::one(state.sheet(who).clone()) };
        super::amend::amend(&mut copies, items, &state.rules)?;
        require!(
            (copies.groups, copies.arrives) == (0, 0),
            "groups and arrivals are not on a sheet; use split, merge or return"
        );
        super::goals::find_ward(&mut copies, state)?;
        let changes_roles = copies.roles != state.roles(who);
        if !changes_roles || copies.sheet != *state.sheet(who) {
            inputs.push(Input::Edit(who, Arc::new(copies.sheet)));
        }
        // A group has one set of roles, which is given once.
        let roles = Input::Roles(state.leader(who), copies.roles);
        if changes_roles && !inputs.contains(&roles) {
            inputs.push(roles);
        }
    }
    Ok(Order::Play(inputs))
}

/// Reads the rest of a `rule` entry: `OPTION=VALUE`.
pub fn rule(line: &str, state: &State) -> Result<Order> {
    let option = line.split_once('=').or_else(|| line.split_once(' '));
    let option = option.ok_or_else(|| refusal!("rule needs an option and a value, as in rule risk=Good"))?;
    Ok(Input::Rules(Arc::new(state.rules.with([option])?)).into())
}

/// Reads the rest of a `mod` entry: who gets the modifier, its amount, and perhaps its name and how long it lasts.
pub fn modifier(words: &mut Words<'_>, state: &State) -> Read<Input> {
    let mut who = words.several(1)?;
    if who.len() > 1 {
        who.retain(|&id| state.presence(id) != Presence::Removed);
    }
    let amount = words.number("the amount", limits::SHIFT)?;
    let lasts = duration(words)?;
    let name = words.text();
    let name = if lasts.is_some() { name.trim_end_matches([',', ' ']) } else { &name };
    let name = if name.is_empty() { "modifier" } else { name }.into();
    Ok(Input::Modify { who, name, amount, lasts: lasts.unwrap_or(Lasts::Fight) })
}

/// Reads a benefit if `sign` is 1, or a consequence if it is −1. The words say who gets it, and then its name and its
/// size in either order.
pub fn consequence(words: &mut Words<'_>, sign: i16, state: &State) -> Read<Vec<Input>> {
    require!(
        state.rules.has_consequences(),
        "there is no such thing in {}; use effect or mod",
        state.rules.preset().key()
    );
    let who = words.one_or_all(2)?;
    let size = match words.take_last(integer) {
        Some(size) => limits::within("its size", size, limits::SHIFT)?,
        None => words.number("its size", limits::SHIFT)?,
    };
    require!(size != 0 && (sign < 0 || size > 0), "its size must be above 0");
    let name = words.text();
    needs(!name.is_empty(), "a name for it")?;
    Ok(state.giving(&who, &Consequence { name, amount: sign * size.abs() }))
}

/// Takes a duration, such as `for 2 rounds` or `(once)`, from the end of the words. Returns `None` if there is none.
pub(super) fn duration(words: &mut Words<'_>) -> Read<Option<Lasts>> {
    let bare = |word: &str| folded(word.trim_matches(['(', ')', '[', ']', '.']));
    let from_end = |back: usize| words.rest.iter().rev().nth(back).map(|word| bare(word)).unwrap_or_default();
    let unit = from_end(0);
    let count = from_end(1);
    let number = integer(&count).or(spelt_number(&count)).or((count == "one").then_some(1));
    let (lasts, words_used) = match (unit.as_str(), number, count.as_str()) {
        ("round" | "rounds", Some(rounds), _) => {
            (Lasts::Rounds(limits::within("the rounds", rounds, limits::DELAY)?), 2)
        }
        ("round", _, "this" | "a" | "the" | "of") => (Lasts::Rounds(1), 1),
        ("round", _, "next") => refuse!("say how many rounds it lasts, counting this one, as in 2 rounds"),
        ("exchange", Some(1), _) => (Lasts::Exchange, 2),
        ("exchange" | "exchanges", Some(_), _) => {
            refuse!("a modifier lasts for one exchange, some rounds or the fight")
        }
        ("exchange" | "once", ..) => (Lasts::Exchange, 1),
        ("fight", ..) => (Lasts::Fight, 1),
        _ => return Ok(None),
    };
    words.rest = &words.rest[..words.rest.len() - words_used];
    // Drop the filler words before the duration, working backwards. "End" and "rest" are filler only before "of": in
    // "until the end of the round", but not in "dead end".
    let mut is_before_of = false;
    while let Some((last, rest)) = words.rest.split_last() {
        let word = bare(&folded(last));
        let is_filler = match word.as_str() {
            "end" | "rest" => is_before_of,
            other => matches!(other, "for" | "the" | "one" | "this" | "a" | "an" | "next" | "until" | "of"),
        };
        if !is_filler {
            break;
        }
        is_before_of = word == "of";
        words.rest = rest;
    }
    Ok(Some(lasts))
}

/// Reads an entry that lifts a modifier from one fighter or, if several are named, from each of them who has it.
pub fn lift(words: &mut Words<'_>, state: &State) -> Read<Vec<Input>> {
    let who = words.one_or_all(1)?;
    let name = words.text();
    needs(!name.is_empty(), "the modifier's name")?;
    let lift = |&who: &Id| {
        let names: Vec<String> = state.part(who).modifiers.iter().map(|modifier| modifier.name.clone()).collect();
        let place = choose(&names, &name, || format!("{} has no modifier {}", state.label(who), excerpt(&name)))?;
        Ok(Input::Lift(who, names[place].clone()))
    };
    let lifts: Vec<Result<Input>> = who.iter().map(lift).collect();
    // Those who lack the modifier are skipped. The entry is refused only if nobody has it.
    let has_any = lifts.iter().any(Result::is_ok);
    Ok(lifts.into_iter().filter(|lift| lift.is_ok() || !has_any).collect::<Result<_>>()?)
}

/// Reads an entry that renames one of the cast, or several copies. Copies keep their numbers.
pub fn rename(words: &mut Words<'_>, state: &State) -> Read<Vec<Input>> {
    let who = words.one_or_all(1)?;
    if let [first, rest @ ..] = words.rest
        && !rest.is_empty()
        && matches!(folded(first).as_str(), "to" | "as")
    {
        words.rest = rest;
    }
    let name = words.text();
    let sheets = || who.iter().map(|&id| state.sheet(id));
    needs(!name.is_empty(), "the new name")?;
    require!(
        sheets().zip(sheets().skip(1)).all(|(sheet, next)| sheet.base_name() == next.base_name()),
        "only copies can be renamed together"
    );
    let kind = singular_if_plural(&name).unwrap_or_else(|| name.clone());
    let renamed = |sheet: &Sheet| Sheet {
        name: if who.len() > 1 { sheet.numbered(&kind) } else { name.clone() },
        ..sheet.clone()
    };
    Ok(who.iter().zip(sheets()).map(|(&id, sheet)| Input::Edit(id, Arc::new(renamed(sheet)))).collect())
}

/// Reads a `set` entry. If several fighters are named, `up` applies only to those who are out, and anything else only
/// to those who are not.
pub fn set(words: &mut Words<'_>, state: &State) -> Read<Vec<Input>> {
    let who = words.one_or_all(1)?;
    let mut inputs = Vec::new();
    let text = folded(&words.text());
    for &id in &who {
        let is_skipped = |input: &Input| {
            let stands_up = matches!(input, Input::Set(_, Ruling::Up));
            who.len() > 1 && state.is_out(id) != stands_up
        };
        inputs.extend(rulings(id, &text, state)?.into_iter().filter(|input| !is_skipped(input)));
    }
    require!(who.len() == 1 || !inputs.is_empty(), "that changes nothing for any of them");
    Ok(inputs)
}

/// Reads what a `set` entry sets for one fighter, such as `bonus 2` or `very hurt`.
fn rulings(who: Id, text: &str, state: &State) -> Read<Vec<Input>> {
    needs(!text.is_empty(), "something to set")?;
    let (what, value) = text.rsplit_once(' ').unwrap_or((text, ""));
    let number = |range| read_number(value, range).map_err(|cause| refusal!("for {what}, {cause}"));
    let ruling = match what {
        "out" | "down" | "dying" if value.is_empty() => Ruling::Out,
        "up" if value.is_empty() => Ruling::Up,
        "unhurt" if value.is_empty() => Ruling::Wounds(Wounds::NONE),
        "bonus" | "pool" | "ap" | "advantage" => Ruling::Bonus(number(state.part(who).condition().own.held_range())?),
        "risk" => Ruling::Risk(read_level(value)? as i8),
        "points" => Ruling::Points(number(limits::TALLY)? as u8),
        "boons" => Ruling::Boons(number(-1000..=1000)?),
        "coins" => Ruling::Coins(number(1..=99)?),
        "followers" => {
            let all = state.sheet(who).followers.len();
            let left = number(0..=all as i16)? as usize;
            let statuses = (0..all)
                .map(|index| (index, if index < left { FollowerStatus::Present } else { FollowerStatus::Lost }));
            let changed =
                statuses.filter(|&(index, status)| state.part(who).follower(index, state.progress.round) != status);
            return Ok(changed.map(|(index, status)| Input::Set(who, Ruling::Follower(index, status))).collect());
        }
        _ => {
            let (row, count) = if integer(value).is_some() { (what, number(limits::TALLY)? as u8) } else { (text, 1) };
            Ruling::Wounds(wounds(who, row, count, state)?)
        }
    };
    Ok(vec![Input::Set(who, ruling)])
}

/// Returns `who`'s wounds with `count` boxes ticked in the row that `word` names. If the word is `boxes`, they are
/// counted along the whole track.
fn wounds(who: Id, word: &str, count: u8, state: &State) -> Result<Wounds> {
    let fight = state.rules.fight().ok_or_else(|| refusal!("there are no wounds in {}", state.rules.preset().key()))?;
    let row = super::items::traits::severity(word, &state.rules)?;
    let fighter = state.fighter(who);
    let mut wounds = fighter.now.ticked();
    let Track { layout, boxes, .. } = fight.track(&fighter);
    // A track that only counts wounds has no light wounds, and no limit on the others.
    let boxes = if layout == Layout::Counts { Wounds([0, u8::MAX, u8::MAX]) } else { boxes };
    if matches!(word, "box" | "boxes") {
        require!(boxes.total() >= count.into(), "{} has only {}", state.label(who), counted(boxes.total(), "box"));
        let mut left = count;
        for row in Severity::ALL {
            wounds[row] = left.min(boxes[row]);
            left -= wounds[row];
        }
        return Ok(wounds);
    }
    let name = state.rules.words().wound(row);
    require!(count <= boxes[row], "{} has {} for {name}", state.label(who), counted(boxes[row], "box"));
    // When the wound track is a single line, setting a lesser wound clears any worse ones.
    if layout == Layout::Line {
        for worse in Severity::ALL.into_iter().filter(|&worse| worse > row) {
            wounds[worse] = 0;
        }
    }
    wounds[row] = count;
    Ok(wounds)
}
