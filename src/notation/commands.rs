//! Reads the entries that start with a word: actions, and who fights whom.

use std::sync::Arc;

use super::entry::Reader;
use super::items::lexicon::HEALING;
use super::names::{Read, Words, WordsError, choose, needs};
use super::quick_rolls::RollKind;
use super::strength::Party;
use super::{augments, cast, goals, quick_rolls, rulings, scan, verbs};
use crate::encounter::correction::Amendment;
use crate::encounter::melee::MOST_RAISE;
use crate::encounter::{AbilityRef, Exit, FollowerStatus, Input, Order, State};
use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::{Id, Side};
use crate::rules::moves::{Declaration, Help, MoveKind, Stance};
use crate::rules::options::pick;
use crate::sheet::{Ability, Conversion, Rating, SectionKind, Sheet};
use crate::words::{excerpt, folded, integer, is_plural_of, signed_integer};

impl Reader<'_> {
    pub(super) fn command(&mut self, verb: &str, words: &mut Words<'_>, state: &State) -> Read<Order> {
        let some_text = |words: &mut Words<'_>| Some(words.text()).filter(|text| !text.is_empty());
        let input = match verb {
            "undo" => return Ok(Order::Undo),
            "redo" => return Ok(Order::Redo),
            "waive" => return Ok(Order::Amend(Amendment::Waive)),
            "point" if state.rules.coins().is_some() => Input::Point(words.one(0)?),
            "point" => return Ok(Order::Amend(Amendment::Point(words.fighter(0)?))),
            "setback" => {
                let who = words.fighter(1)?;

                let before =
                    words.rest.first().and_then(|word| signed_integer(word)).inspect(|_| words.rest = &words.rest[1..]);
                let amount = limits::within(
                    "a modifier",
                    before.or_else(|| words.last(signed_integer)).unwrap_or(0),
                    limits::SHIFT,
                )?;
                let name = some_text(words).ok_or(WordsError::Lack("a name for the setback"))?;
                return Ok(Order::Amend(Amendment::Setback { who, name, amount }));
            }
            "raise" => Input::Declare(
                words.fighter(1)?,
                Declaration::Raise(words.number("the amount", 1..=MOST_RAISE as i16)? as u16),
            ),
            "push" => Input::Declare(words.fighter(1)?, Declaration::Push(words.number("the amount", 1..=99)? as u16)),
            "allout" | "gambit" | "defend" => {
                let has_other = state.rules.has(MoveKind::Stance)
                    && !verbs::find(verb).is_some_and(|verb| verb.suits(&state.rules));
                require!(
                    !has_other,
                    "in these rules the attacking stance is {}",
                    if verb == "gambit" { "allout" } else { "gambit" }
                );
                let stance = if verb == "defend" { Stance::Defence } else { Stance::Attack };
                Input::Declare(words.fighter(0)?, Declaration::Stance(stance))
            }
            "wager" => Input::Declare(
                words.fighter(1)?,
                Declaration::Wager(words.number("the wager", 1..=*limits::ADVANTAGE.end())? as u16),
            ),
            "assist" => Input::Help { who: words.fighter(1)?, ally: words.fighter(0)?, help: Help::Assist },
            "lend" => Input::Help {
                who: words.fighter(2)?,
                ally: words.fighter(1)?,
                help: Help::Lend(words.number("the amount", 1..=*limits::ADVANTAGE.end())?),
            },
            "augment" => augments::read(words, state)?,
            "use" | "tick" => {
                let who = words.one(1)?;
                needs(!words.rest.is_empty(), "an ability")?;
                if verb == "use" { Input::Use(words.ability(who)?) } else { Input::Tick(words.ability(who)?) }
            }
            "heal" => {
                let who = words.fighter(0)?;
                let patient = if words.rest.is_empty() { who } else { words.fighter(0)? };
                let usual = healing_ability(state, who).filter(|_| words.rest.is_empty());
                Input::Heal { with: usual.map_or_else(|| words.ability(who), Ok)?, patient }
            }
            "pass" => Input::Pass(words.fighter(0)?, words.text()),
            "goal" => {
                return goals::goal(words, state).map(|(side, goal)| Order::Arrange(vec![Input::Goal(side, goal)]));
            }
            "guard" => return goals::guard(words, state).map(|input| Order::Arrange(vec![input])),
            "finish" => Input::Finish { who: words.fighter(1)?, fallen: words.one(0)? },
            "target" => Input::Target { who: words.fighter(1)?, foe: words.fighter(0)? },
            "test" => quick_rolls::read(words, RollKind::Test, state, self.roller)?,
            "contest" => quick_rolls::read(words, RollKind::Contest, state, self.roller)?,
            "benefit" => return rulings::consequence(words, 1, state).map(Order::Arrange),
            "consequence" => return rulings::consequence(words, -1, state).map(Order::Arrange),
            "move" => change_sides(words, state)?,
            "pair" => {
                let targets = state.pairing_by_strength();
                require!(!targets.is_empty(), "there is nobody to pair otherwise");
                return Ok(Order::Play(targets));
            }
            "split" | "merge" => regroup(words, verb == "split", state)?,
            "promote" => {
                let leader = words.one(0)?;
                let names: Vec<String> =
                    state.sheet(leader).followers.iter().map(|follower| follower.name.clone()).collect();
                let first = (0..names.len())
                    .find(|&index| state.part(leader).follower(index, state.progress.round) != FollowerStatus::Lost);
                let named = some_text(words)
                    .map(|name| choose(&names, &name, || format!("no follower is called {}", excerpt(&name))));
                Input::Promote { leader, follower: named.transpose()?.or(first).unwrap_or(0) }
            }
            "yield" => Input::Leave(words.several(0)?, Exit::Yield),
            "flee" => Input::Leave(words.several(0)?, Exit::Flee),
            "remove" => Input::Leave(words.several(0)?, Exit::Remove),
            "return" => Input::Return(words.several(0)?),
            "end" if words.rest.is_empty() || words.last(|word| (word == "draw").then_some(())).is_some() => {
                Input::End(None)
            }
            "end" => Input::End(Some(words.side()?)),
            "play" => {
                words.last(|word| (word == "on").then_some(Input::PlayOn)).ok_or(WordsError::Lack("the word on"))?
            }
            "mod" => rulings::modifier(words, state)?,
            "lift" => return rulings::lift(words, state).map(Order::Play),
            "set" => return rulings::set(words, state).map(Order::Play),
            "rename" => return rulings::rename(words, state).map(Order::Play),
            "convert" => {
                let who = words.one(1)?;
                let conversion = pick(
                    &words.text(),
                    &["boxes", "abilities"],
                    &[Conversion::ExtraBoxes, Conversion::RelatedAbilities],
                )?;
                let mut sheet = state.sheet(who).clone();
                (0..sheet.abilities.len()).for_each(|index| sheet.convert_masteries(index, conversion));
                require!(sheet != *state.sheet(who), "{} has no masteries to convert", sheet.name);
                Input::Edit(who, Arc::new(sheet))
            }
            "effect" => Input::Effect(words.one(1)?, words.text()),
            "carry" | "banes" => Input::Shortfall { in_banes: verb == "banes" },
            "lead" => Input::Lead(words.fighter(0)?),
            "bane" => Input::Bane(words.fighter(1)?, words.text()),
            "sell" => Input::Sell(words.fighter(0)?, some_text(words)),
            "buy" => {
                let who = words.fighter(0)?;
                let banes = &state.sheet(who).banes;
                let named = some_text(words).map(|name| {
                    choose(banes, &name, || format!("{} has no bane {}", state.label(who), excerpt(&name)))
                });
                Input::Buy(who, named.transpose()?.map(|index| banes[index].clone()))
            }
            "coup" => Input::Coup,
            _ => refuse!("{verb} cannot be used here"),
        };
        Ok(input.into())
    }

    pub(super) fn add(&mut self, line: &str, state: &State) -> Result<Order> {
        let to_side = line
            .to_ascii_lowercase()
            .rfind(" to ")
            .and_then(|at| Some((&line[..at], Words::new(state, &[&scan::tidy(&line[at + 4..])]).side().ok()?)));
        let line = to_side.map_or(line, |(line, _)| line);
        require!(!line.is_empty(), "add needs a name, as in add 2 Imp");
        let kinds: Vec<String> = state.ids().map(|id| state.sheet(id).kind().0.into()).collect();
        // A newcomer copied from one of the cast starts fresh, without the harm and effects that the original has
        // taken.
        let copy = |index: usize| {
            let mut sheet =
                Sheet { name: kinds[index].clone(), character: None, ..state.sheet(Id(index as u16)).clone() };
            sheet.recover();
            sheet.effects.clear();
            sheet
        };
        let absent: Vec<String> = self.absent.iter().map(|sheet| sheet.name.clone()).collect();
        // A name spelt in full is preferred to the start of a longer name. Among full names, the campaign's absent
        // characters come first, then the cast, and then the roster.
        let known = |name: &str| {
            let spells = |kind: &str| folded(kind) == folded(name) || is_plural_of(name, kind);
            if let Some(index) = absent.iter().position(|one| folded(one) == folded(name)) {
                return Ok(Some(self.absent[index].clone()));
            }
            if let Some(index) = kinds.iter().position(|kind| spells(kind)) {
                return Ok(Some(copy(index)));
            }
            match (self.roster)(name) {
                Ok(Some(sheet)) if spells(&sheet.name) => Ok(Some(sheet)),
                _ if let Ok(index) = choose(&absent, name, String::new) => Ok(Some(self.absent[index].clone())),
                started => choose(&kinds, name, String::new).map_or(started, |index| Ok(Some(copy(index)))),
            }
        };
        let line = &Party::in_play(state).write_out_strength(line)?;
        let mut copies = cast::read(&cast::with_count_rolled(line, self.roller)?, &state.rules, &known)?;
        let character = copies.sheet.character.filter(|_| copies.count.is_none());
        let namesake = state.ids().find(|&id| folded(state.sheet(id).kind().0) == folded(&copies.sheet.name));
        let namesake = namesake.filter(|_| character.is_none());
        let hero = namesake.filter(|&id| state.sheet(id).character.is_some_and(|link| link.is_hero));
        if let Some(hero) =
            hero.filter(|_| copies.count.is_none() && to_side.is_none() && scan::at_colon(line).is_none())
        {
            let name = state.label(hero);
            refuse!(
                "{name} is in this encounter already. Type set {name} up to bring them back, or add 1 {name} for a double"
            );
        }
        if namesake.is_some_and(|id| state.sheet(id).kind().1.is_some() || scan::at_colon(line).is_none()) {
            copies.count = copies.count.or(Some(1));
        }
        let usual = match character {
            Some(link) if link.is_hero => state.players,
            _ => namesake.map_or(state.foes_side(), |id| state.part(id).side),
        };
        let side = to_side.map_or(usual, |(_, side)| side);
        goals::find_ward(&mut copies, state)?;
        Ok(Order::Play(state.joining(side, &[copies])))
    }
}

/// Finds the ability that `who`'s sheet marks as one that heals, or else their best whose name suggests healing.
fn healing_ability(state: &State, who: Id) -> Option<AbilityRef> {
    let sheet = state.sheet(who);
    let scale = state.rules.scale();
    let heals = |(one, _): &(&Ability, Rating)| HEALING.is_in(&one.name) && sheet.kind_of(one) != SectionKind::Flaws;
    let by_name = || sheet.rollable(scale).rev().filter(heals).max_by_key(|(_, rating)| rating.number());
    let (best, _) = sheet.healing_ability(scale).or_else(by_name)?;
    Some(AbilityRef(who, best.name.clone()))
}

fn regroup(words: &mut Words<'_>, split: bool, state: &State) -> Read<Input> {
    // A split has two sizes or more, so a lone number is part of a name.
    let sized = split && words.rest.iter().rev().take_while(|word| integer(word).is_some()).count() > 1;
    let mut named = words.several(if sized { 2 } else { 0 })?;
    while !split && !words.rest.is_empty() {
        named.extend(words.several(0)?);
    }
    let leaders: Vec<Id> = named.into_iter().map(|id| state.leader(id)).filter(|&id| state.stands(id)).collect();
    let who: Vec<Id> = state.ids().filter(|&id| leaders.contains(&state.leader(id))).collect();
    needs(who.len() > 1, "more than one who is standing")?;
    let mut sizes = Vec::new();
    while !words.rest.is_empty() {
        sizes.push(words.number("a group's size", 1..=limits::FIGHTERS as i16)? as u16);
    }
    if sizes.is_empty() {
        sizes = if split { vec![1; who.len()] } else { vec![who.len() as u16] };
    }
    Ok(Input::Regroup { who, sizes })
}

fn change_sides(words: &mut Words<'_>, state: &State) -> Read<Input> {
    let named = words.several(0)?;
    let who: Vec<Id> = state.ids().filter(|&id| named.contains(&id) || named.contains(&state.leader(id))).collect();
    if let [first, rest @ ..] = words.rest
        && !rest.is_empty()
        && folded(first) == "to"
    {
        words.rest = rest;
    }
    if !words.rest.is_empty() {
        return Ok(Input::ChangeSides { who, side: words.side()? });
    }
    let from = who.first().filter(|_| state.sides.len() == 2).ok_or(WordsError::Lack("the side to go to"))?;
    Ok(Input::ChangeSides { side: Side(1 - state.part(*from).side.0), who })
}
