//! The GM's word as it is typed: modifiers, numbers set outright, and changes to sheets and rules.

use std::sync::Arc;

use super::names::{Read, Words, needs};
use super::{cast, scan};
use crate::encounter::{Copies, FollowerStatus, Input, Lasts, Order, Ruling, State};
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::{Id, Presence};
use crate::rules::options::{read_level, read_number};
use crate::rules::system::{FightSystem, Layout};
use crate::sheet::{Severity, Wounds};
use crate::words::{counted, folded, integer};

pub fn edit(line: &str, state: &State) -> Result<Order> {
    let (name, items) =
        scan::at_colon(line).ok_or_else(|| refusal!("edit needs a name and a colon, as in edit Meg: edge 2"))?;
    require!(!items.is_empty(), "edit needs something to change, as in edit Meg: edge 2");
    let mut inputs = Vec::new();
    for who in Words::new(state, &[&scan::tidy(name)]).several(0)? {
        let mut copies = Copies::one(state.sheet(who).clone());
        cast::amend(&mut copies, items, &state.rules)?;
        require!(
            (copies.groups, copies.arrives) == (0, 0),
            "groups and arrivals are not on a sheet; use split, merge or return"
        );
        inputs.push(Input::Edit(who, Arc::new(copies.sheet)));
    }
    Ok(Order::Play(inputs))
}

pub fn rule(line: &str, state: &State) -> Result<Order> {
    let option = line.split_once('=').or_else(|| line.split_once(' '));
    let option = option.ok_or_else(|| refusal!("rule needs an option and a value, as in rule risk=Good"))?;
    Ok(Input::Rules(Arc::new(state.rules.with([option])?)).into())
}

pub fn modifier(words: &mut Words<'_>, state: &State) -> Read<Input> {
    let mut who = words.several(1)?;
    if who.len() > 1 {
        who.retain(|&id| state.presence(id) != Presence::Removed);
    }
    let amount = words.number("the amount", limits::SHIFT)?;
    let lower: Vec<String> = words.rest.iter().rev().take(2).map(|word| folded(word)).collect();
    let count = lower.get(1).and_then(|count| integer(count));
    let (lasts, length) = match (lower.first().map(String::as_str), count) {
        (Some("round" | "rounds"), Some(rounds)) => {
            (Lasts::Rounds(limits::within("the rounds", rounds, limits::DELAY)?), 2)
        }
        (Some("exchange"), Some(1)) => (Lasts::Exchange, 2),
        (Some("exchange" | "exchanges"), Some(_)) => {
            refuse!("a modifier lasts for one exchange, some rounds or the fight")
        }
        (Some("exchange" | "once"), _) => (Lasts::Exchange, 1),
        (Some("fight"), _) => (Lasts::Fight, 1),
        _ => (Lasts::Fight, 0),
    };
    words.rest = &words.rest[..words.rest.len() - length];
    while length > 0 && words.last(|word| matches!(word, "for" | "the" | "one" | "this").then_some(())).is_some() {}
    let name = Some(words.text()).filter(|name| !name.is_empty()).unwrap_or_else(|| "modifier".into());
    Ok(Input::Modify { who, name, amount, lasts })
}

pub fn set(who: Id, words: &mut Words<'_>, state: &State) -> Read<Vec<Input>> {
    let text = folded(&words.text());
    needs(!text.is_empty(), "something to set")?;
    let (what, value) = text.rsplit_once(' ').unwrap_or((&text, ""));
    let number = |range| read_number(value, range).map_err(|cause| refusal!("for {what}, {cause}"));
    let ruling = match what {
        "out" | "down" | "dying" if value.is_empty() => Ruling::Down(true),
        "up" if value.is_empty() => Ruling::Down(false),
        "unhurt" if value.is_empty() => Ruling::Wounds(Wounds::NONE),
        "bonus" | "pool" => Ruling::Bonus(number(limits::TALLY)? as u8),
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
            let (row, count) =
                if integer(value).is_some() { (what, number(limits::TALLY)? as u8) } else { (text.as_str(), 1) };
            Ruling::Wounds(wounds(who, row, count, state)?)
        }
    };
    Ok(vec![Input::Set(who, ruling)])
}

/// `who`'s wounds with `count` boxes ticked in the row that `word` names. `boxes` counts along the whole track.
fn wounds(who: Id, word: &str, count: u8, state: &State) -> Result<Wounds> {
    let fight = state.rules.fight().ok_or_else(|| refusal!("there are no wounds in {}", state.rules.preset().key()))?;
    let (row, fighter) = (cast::severity(word, &state.rules)?, state.fighter(who));
    let mut wounds = fighter.now.wounds;
    let layout = fight.layout(&fighter.stats);
    let boxes = if layout == Layout::Counts { Wounds([0, u8::MAX, u8::MAX]) } else { fight.boxes(&fighter) };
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
    // On a line, a lesser wound takes the place of a worse.
    if layout == Layout::Line {
        Severity::ALL.into_iter().filter(|&worse| worse > row).for_each(|worse| wounds[worse] = 0);
    }
    wounds[row] = count;
    Ok(wounds)
}
