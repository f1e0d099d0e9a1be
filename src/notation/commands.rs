//! Reads the entries that start with a verb, such as `heal Meg` or `add 2 Imp`.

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
    /// Reads the `words` that follow `verb`. Any words that the entry does not use are left in `words`.
    pub(super) fn command(&mut self, verb: &str, words: &mut Words<'_>, state: &State) -> Read<Order> {
        let optional_text = |words: &mut Words<'_>| Some(words.text()).filter(|text| !text.is_empty());
        let input = match verb {
            "undo" => return Ok(Order::Undo),
            "redo" => return Ok(Order::Redo),
            "waive" => return Ok(Order::Amend(Amendment::Waive)),
            "point" if state.rules.coins().is_some() => Input::Point(words.cast_member(0)?),
            "point" => return Ok(Order::Amend(Amendment::Point(words.fighter(0)?))),
            "setback" => {
                let who = words.fighter(1)?;
                // The amount may come before or after the setback's name.
                let amount = match words.rest.first().and_then(|word| signed_integer(word)) {
                    Some(amount) => {
                        words.rest = &words.rest[1..];
                        amount
                    }
                    None => words.take_last(signed_integer).unwrap_or(0),
                };
                let amount = limits::within("a modifier", amount, limits::SHIFT)?;
                let name = optional_text(words).ok_or(WordsError::Lack("a name for the setback"))?;
                return Ok(Order::Amend(Amendment::Setback { who, name, amount }));
            }
            "raise" => Input::Declare(
                words.fighter(1)?,
                Declaration::Raise(words.number("the amount", 1..=MOST_RAISE as i16)? as u16),
            ),
            "push" => Input::Declare(words.fighter(1)?, Declaration::Push(words.number("the amount", 1..=99)? as u16)),
            "allout" | "gambit" | "defend" => {
                let stance_has_another_verb = state.rules.has(MoveKind::Stance)
                    && !verbs::find(verb).is_some_and(|verb| verb.suits(&state.rules));
                require!(
                    !stance_has_another_verb,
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
                let who = words.cast_member(1)?;
                needs(!words.rest.is_empty(), "an ability")?;
                if verb == "use" { Input::Use(words.ability(who)?) } else { Input::Tick(words.ability(who)?) }
            }
            "heal" => {
                let who = words.fighter(0)?;
                let patient = if words.rest.is_empty() { who } else { words.fighter(0)? };
                let with = match healing_ability(state, who) {
                    Some(usual) if words.rest.is_empty() => usual,
                    _ => words.ability(who)?,
                };
                Input::Heal { with, patient }
            }
            "pass" => Input::Pass(words.fighter(0)?, words.text()),
            "goal" => {
                return goals::goal(words, state).map(|(side, goal)| Order::Arrange(vec![Input::Goal(side, goal)]));
            }
            "guard" => return goals::guard(words, state).map(|input| Order::Arrange(vec![input])),
            "finish" => Input::Finish { who: words.fighter(1)?, fallen: words.cast_member(0)? },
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
                let leader = words.cast_member(0)?;
                let names: Vec<String> =
                    state.sheet(leader).followers.iter().map(|follower| follower.name.clone()).collect();
                let first_not_lost = (0..names.len())
                    .find(|&index| state.part(leader).follower(index, state.progress.round) != FollowerStatus::Lost);
                let named = optional_text(words)
                    .map(|name| choose(&names, &name, || format!("no follower is called {}", excerpt(&name))));
                Input::Promote { leader, follower: named.transpose()?.or(first_not_lost).unwrap_or(0) }
            }
            "yield" => Input::Leave(words.several(0)?, Exit::Yield),
            "flee" => Input::Leave(words.several(0)?, Exit::Flee),
            "remove" => Input::Leave(words.several(0)?, Exit::Remove),
            "return" => Input::Return(words.several(0)?),
            "end" if words.rest.is_empty() || words.take_last_if(&["draw"]) => Input::End(None),
            "end" => Input::End(Some(words.side()?)),
            "play" => {
                needs(words.take_last_if(&["on"]), "the word on")?;
                Input::PlayOn
            }
            "mod" => rulings::modifier(words, state)?,
            "lift" => return rulings::lift(words, state).map(Order::Play),
            "set" => return rulings::set(words, state).map(Order::Play),
            "rename" => return rulings::rename(words, state).map(Order::Play),
            "convert" => {
                let who = words.cast_member(1)?;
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
            "effect" => Input::Effect(words.cast_member(1)?, words.text()),
            "carry" | "banes" => Input::Shortfall { in_banes: verb == "banes" },
            "lead" => Input::Lead(words.fighter(0)?),
            "bane" => Input::Bane(words.fighter(1)?, words.text()),
            "sell" => Input::Sell(words.fighter(0)?, optional_text(words)),
            "buy" => {
                let who = words.fighter(0)?;
                let banes = &state.sheet(who).banes;
                let named = optional_text(words).map(|name| {
                    choose(banes, &name, || format!("{} has no bane {}", state.label(who), excerpt(&name)))
                });
                Input::Buy(who, named.transpose()?.map(|index| banes[index].clone()))
            }
            "coup" => Input::Coup,
            _ => refuse!("{verb} cannot be used here"),
        };
        Ok(input.into())
    }

    /// Reads what follows the verb `add`: a cast line or a known name, perhaps ending in `to SIDE`.
    pub(super) fn add(&mut self, line: &str, state: &State) -> Result<Order> {
        let (line, named_side) = split_off_side(line, state);
        require!(!line.is_empty(), "add needs a name, as in add 2 Imp");
        let kinds: Vec<String> = state.ids().map(|id| state.sheet(id).base_name().into()).collect();
        // A newcomer copied from one of the cast starts fresh, without the harm and effects that the original has
        // taken.
        let fresh_copy = |index: usize| {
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
            if let Some(index) = absent.iter().position(|other| folded(other) == folded(name)) {
                return Ok(Some(self.absent[index].clone()));
            }
            if let Some(index) = kinds.iter().position(|kind| spells(kind)) {
                return Ok(Some(fresh_copy(index)));
            }
            match (self.roster)(name) {
                Ok(Some(sheet)) if spells(&sheet.name) => Ok(Some(sheet)),
                _ if let Ok(index) = choose(&absent, name, String::new) => Ok(Some(self.absent[index].clone())),
                from_roster => {
                    choose(&kinds, name, String::new).map_or(from_roster, |index| Ok(Some(fresh_copy(index))))
                }
            }
        };
        let line = &Party::in_play(state).write_out_strength(line)?;
        let mut copies = cast::read(&cast::with_count_rolled(line, self.roller)?, &state.rules, &known)?;
        // With a count, the newcomers are copies of a campaign's character, and not the character in person.
        let character = if copies.count.is_none() { copies.sheet.character } else { None };
        let namesake = match character {
            Some(_) => None,
            None => state.ids().find(|&id| folded(state.sheet(id).base_name()) == folded(&copies.sheet.name)),
        };
        let has_items = scan::at_colon(line).is_some();
        let is_only_a_name = copies.count.is_none() && named_side.is_none() && !has_items;
        let hero = namesake.filter(|&id| state.sheet(id).character.is_some_and(|link| link.is_hero));
        if is_only_a_name && let Some(hero) = hero {
            let name = state.label(hero);
            refuse!(
                "{name} is in this encounter already. Type set {name} up to bring them back, or add 1 {name} for \
                 a double"
            );
        }
        // Giving the newcomer a count gives them a copy number, which tells them apart from their namesake.
        let is_numbered = |id: Id| state.sheet(id).copy_number().is_some();
        if namesake.is_some_and(|id| is_numbered(id) || !has_items) {
            copies.count = copies.count.or(Some(1));
        }
        let usual_side = match character {
            Some(link) if link.is_hero => state.players,
            _ => namesake.map_or(state.foes_side(), |id| state.part(id).side),
        };
        let side = named_side.unwrap_or(usual_side);
        goals::find_ward(&mut copies, state)?;
        Ok(Order::Play(state.joining(side, &[copies])))
    }
}

/// If `line` ends in `to SIDE`, returns the rest of the line and that side. Otherwise returns the whole line.
fn split_off_side<'a>(line: &'a str, state: &State) -> (&'a str, Option<Side>) {
    const TO: &str = " to ";
    let Some(at) = line.to_ascii_lowercase().rfind(TO) else { return (line, None) };
    let name = scan::tidy(&line[at + TO.len()..]);
    let side = Words::new(state, &[&name]).side().ok();
    if side.is_some() { (&line[..at], side) } else { (line, None) }
}

/// Finds the ability that `who`'s sheet marks as healing, or else their best ability whose name suggests healing.
fn healing_ability(state: &State, who: Id) -> Option<AbilityRef> {
    let sheet = state.sheet(who);
    let scale = state.rules.scale();
    let heals = |(ability, _): &(&Ability, Rating)| {
        HEALING.is_in(&ability.name) && sheet.kind_of(ability) != SectionKind::Flaws
    };
    let by_name = || sheet.rollable(scale).rev().filter(heals).max_by_key(|(_, rating)| rating.number());
    let (best, _) = sheet.healing_ability(scale).or_else(by_name)?;
    Some(AbilityRef(who, best.name.clone()))
}

/// Reads the rest of a `split` entry if `is_split` is true, and otherwise the rest of a `merge` entry.
fn regroup(words: &mut Words<'_>, is_split: bool, state: &State) -> Read<Input> {
    // A split has two sizes or more, so a lone number is part of a name.
    let has_sizes = is_split && words.rest.iter().rev().take_while(|word| integer(word).is_some()).count() > 1;
    let mut named = words.several(if has_sizes { 2 } else { 0 })?;
    while !is_split && !words.rest.is_empty() {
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
        sizes = if is_split { vec![1; who.len()] } else { vec![who.len() as u16] };
    }
    Ok(Input::Regroup { who, sizes })
}

/// Reads the rest of a `move` entry. If there are only two sides, the side to go to need not be named.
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
