//! Reads a side's goal, and a fighter's roles.

use super::names::{Read, Words, WordsError};
use super::scan;
use crate::encounter::{Copies, Input, Setup, State};
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::{Id, Roles, Side};
use crate::rules::goals::Goal;
use crate::sheet::Rating;
use crate::words::{excerpt, folded, integer, spelt_number};

/// Reads `SIDE hold N`, `SIDE break at N` or `SIDE none`. A side keeps whichever part of its goal is not named.
pub fn goal(words: &mut Words<'_>, state: &State) -> Read<(Side, Goal)> {
    let all = std::mem::take(&mut words.rest);
    let is_goal = |word: &&str| matches!(folded(word).as_str(), "hold" | "holds" | "break" | "breaks" | "none");
    let at = all
        .iter()
        .rposition(is_goal)
        .filter(|&at| at > 0)
        .ok_or(WordsError::Lack("a side, and then hold, break at or none"))?;
    let side = Words::new(state, &all[..at]).side()?;
    let mut rest: Vec<String> = all[at..].iter().map(|word| folded(word)).collect();
    rest.retain(|word| !matches!(word.as_str(), "for" | "at" | "round" | "rounds" | "out"));
    let number = |what, text: &str, most: i16| -> Read<Option<u16>> {
        let number = integer(text)
            .or(spelt_number(text))
            .ok_or_else(|| refusal!("{what} must be a number, not {}", excerpt(text)))?;
        Ok(Some(limits::within(what, number, 1..=most)? as u16))
    };
    let old = state.progress.goals().of(side);
    let goal = match rest.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["none"] => Goal::default(),
        ["hold" | "holds", rounds] => Goal { hold: number("the rounds to hold", rounds, *limits::DELAY.end())?, ..old },
        ["break" | "breaks", out] => {
            Goal { break_at: number("the number at which a side breaks", out, limits::FIGHTERS as i16)?, ..old }
        }
        _ => return Err(WordsError::Lack("one number after hold or break at")),
    };
    Ok((side, goal))
}

/// Reads a side and its goal from `text`, such as `1 hold 5`, and adds the goal to a set-up.
pub fn add_goal(setup: &mut Setup, text: &str) -> Result<()> {
    require!(setup.rules.fight().is_some(), "there is no goal in {}", setup.rules.preset().key());
    let state = State::opening(setup);
    match goal(&mut Words::new(&state, &scan::words(text)?), &state) {
        Ok((side, goal)) => setup.goals.set(side, goal),
        Err(WordsError::Lack(what)) => refuse!("the goal {} needs {what}, as in \"1 hold 5\"", excerpt(text)),
        Err(WordsError::Refused(cause)) => return Err(cause),
    }
    setup.goals.check(setup.sides.len())
}

/// Applies one item of a cast line if it is a role, and returns whether it was.
pub fn role(copies: &mut Copies, item: &str) -> bool {
    // A name in quotes is an ability, even if it looks like a role.
    if item.trim_start().starts_with(['"', '“']) {
        return false;
    }
    let Ok(typed) = scan::words(item) else { return false };
    let lower: Vec<String> = typed.iter().map(|word| folded(word)).collect();
    let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
    let roles = &mut copies.roles;
    let (is_on, name) = match lower[..] {
        ["not" | "no", ref name @ ..] => (false, name),
        ref name => (true, name),
    };
    match name {
        ["vital"] | ["must", "live" | "survive"] => roles.vital = is_on,
        ["helpless"] => roles.helpless = is_on,
        ["surprised" | "surprized"] => roles.surprised = is_on,
        ["hangs" | "hanging" | "hang", "back"] => roles.hangs_back = is_on,
        ["at", "range"] => roles.at_range = is_on,
        ["keeps" | "keeping", "target"] | ["keeps", "its" | "his" | "her" | "their", "target"] => {
            roles.keeps_target = is_on
        }
        ["guards" | "guarding" | "guard"] if !is_on => roles.guards = None,
        ["guards", "nobody"] => roles.guards = None,
        // `Guards Good` and `Guards Drill 15` are abilities, but `guards Imp 2` is not.
        ["guards", .., last] if Rating::read(last).is_some() && (name.len() == 2 || typed[0] == "Guards") => {
            return false;
        }
        ["guards", _, ..] if is_on => copies.ward = Some(typed[1..].join(" ")),
        _ => return false,
    }
    true
}

/// Finds the *ward* of `copies`, if their line named one, and stores the ward in their roles. A ward is the ally whom a
/// guard protects.
pub fn find_ward(copies: &mut Copies, state: &State) -> Result<()> {
    if let Some(name) = copies.ward.take() {
        let name = name.strip_prefix("the ").unwrap_or(&name);
        let ward = Words::new(state, &[name]).fighter(0).map_err(crate::refusal::Refusal::from);
        copies.roles.guards = Some(ward.map_err(|cause| refusal!("{} cannot guard them: {cause}", copies.sheet.name))?);
    }
    Ok(())
}

/// Reads `GUARD ALLY`, or `GUARD nobody`.
pub fn guard(words: &mut Words<'_>, state: &State) -> Read<Input> {
    let who: Id = words.fighter(1)?;
    let is_nobody = words.take_last_if(&["nobody", "none"]);
    let guards = if is_nobody { None } else { Some(words.fighter(0)?) };
    Ok(Input::Roles(who, Roles { guards, ..state.roles(who) }))
}
