//! Entries: one line of what happens at the table.

use std::sync::Arc;

use super::dice::{looks_like_dice, read_faces};
use super::names::{Words, choose};
use super::{cast, scan, verbs};
use crate::dice::{Die, Roller};
use crate::encounter::correction::{Afterthought, Correction};
use crate::encounter::{Encounter, Exit, Input, Lasts, Order, Post, Prompt, Roll, Ruling, State, Troop};
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::coins::{self, Conversion};
use crate::rules::exchange::Spoils;
use crate::rules::fighter::{Id, Presence, Side};
use crate::rules::options::{pick, read_level, read_number};
use crate::sheet::{Sheet, Wounds};
use crate::words::{excerpt, folded, integer, plural};

/// The words for building and for spending a win, where the rules have that choice.
pub fn choice_words(rules: &Rules) -> Option<[&'static str; 2]> {
    rules.fight()?.fudge().map(|fudge| if fudge.ride().is_some() { ["ride", "cash"] } else { ["take", "strike"] })
}

/// What reading an entry may draw on.
pub struct Reader<'a> {
    /// Used only where the entry asks for a roll.
    pub roller: &'a mut Roller,
    /// Sheets that `add` can name besides the cast's.
    pub roster: &'a dyn Fn(&str) -> Option<Sheet>,
}

impl Reader<'_> {
    /// Reads a line against the encounter as it stands.
    pub fn order(&mut self, line: &str, encounter: &Encounter) -> Result<Order> {
        let (verb, rest) = first_word(line);
        if verb != "correct" {
            return self.entry(line, encounter.state());
        }
        let (step, entry) = first_word(rest);
        let at = integer(&step)
            .and_then(|step| usize::try_from(step).ok()?.checked_sub(1))
            .filter(|&at| at < encounter.steps().len());
        let at =
            at.ok_or_else(|| refusal!("correct needs the number of a step, from 1 to {}", encounter.steps().len()))?;
        Ok(Order::Correct(Correction { at, with: self.replacement(entry, encounter, at)?, ..Correction::default() }))
    }

    /// Reads what is to stand in place of step `at`. Bare dice are for the roll that the step was.
    pub fn replacement(&mut self, line: &str, encounter: &Encounter, at: usize) -> Result<Vec<Input>> {
        let state = encounter.state_after(at);
        let words = scan::words(line)?;
        let order = match encounter.steps().get(at).map(|step| &step.input) {
            Some(&Input::Dice { roll, twist, .. }) if words.first().is_some_and(|word| looks_like_dice(word)) => {
                let mut inputs = self.dice(&words, roll, &state)?.inputs(&state)?;
                if let [Input::Dice { twist: kept, .. }] = &mut inputs[..] {
                    *kept = twist;
                }
                Order::Play(inputs)
            }
            _ => self.entry(line, &state)?,
        };
        let inputs = order.inputs(&state)?;
        require!(!inputs.is_empty(), "that entry cannot stand in for a step");
        Ok(inputs)
    }

    /// Reads a line against one state.
    pub fn entry(&mut self, line: &str, state: &State) -> Result<Order> {
        let (verb, rest) = first_word(line);
        if verb == "note" {
            require!(!rest.is_empty(), "a note needs some text");
            return Ok(Input::Note(rest.into()).into());
        }
        scan::check_length(line)?;
        require!(!verb.is_empty(), "type the dice, or an entry such as undo");
        // A fighter may be called Add or Roll, so a name before a colon comes first.
        let named = scan::at_colon(line).filter(|(_, dice)| {
            let first = first_word(dice).0;
            looks_like_dice(&first) || first == "roll"
        });
        let known = verbs::find(&verb);
        if let Some((name, dice)) = named {
            let name = scan::tidy(name);
            match Words::new(state, &[&name]).fighter(0) {
                Ok(who) => return self.dice(&scan::words(dice)?, roll_of(state, who)?, state),
                Err(cause) if known.is_none() => return Err(cause),
                Err(_) => {}
            }
        }
        match (verb.as_str(), state.prompt()) {
            ("add", _) => return self.add(rest, state),
            ("edit", _) => return edit(rest, state),
            ("rule", _) => return rule(rest, state),
            ("c" | "b", Prompt::Shortfall) if rest.is_empty() => {
                return Ok(Input::Shortfall { in_banes: verb == "b" }.into());
            }
            _ => {}
        }
        let words = scan::words(line)?;
        if let Some(spoils) = spoils(&verb, state)?.filter(|_| rest.is_empty()) {
            let Prompt::Choice(win) = state.prompt() else { refuse!("no choice is waiting: {}", state.awaited()) };
            return Ok(Input::Choose(win.winner, spoils).into());
        }
        if verb == "roll" || looks_like_dice(&verb) {
            let Prompt::Roll(roll) = state.prompt() else { refuse!("no dice are waiting: {}", state.awaited()) };
            return self.dice(&words, roll, state);
        }
        let known =
            known.ok_or_else(|| refusal!("{} is neither dice nor an entry that Riposte knows", excerpt(&verb)))?;
        let mut words = Words::new(state, words.get(1..).unwrap_or_default());
        let order = self.command(&verb, &mut words, state).and_then(|order| {
            require!(words.rest.is_empty(), "it needs nothing after that, but has {}", excerpt(&words.text()));
            Ok(order)
        });
        order.map_err(|Refusal(cause)| match cause.strip_prefix("it needs") {
            Some(lack) => refusal!("{verb} needs{lack}: {}", known.form),
            None => Refusal(cause),
        })
    }

    fn dice(&mut self, mut words: &[&str], roll: Roll, state: &State) -> Result<Order> {
        let hands = state.hands(roll).ok_or_else(|| refusal!("{}", state.awaited()))?;
        let mut then = None;
        if let [dice @ .., last] = words
            && !dice.is_empty()
            && hands.iter().all(|hand| hand.die != Die::Coin)
        {
            then = spoils(&folded(last), state)?;
            words = if then.is_some() { dice } else { words };
        }
        let all = vec!["?"; hands.len()];
        let rolls_all = matches!(words, [only] if only.eq_ignore_ascii_case("roll") || *only == "?");
        let input = Input::dice(roll, read_faces(if rolls_all { &all } else { words }, &hands, self.roller)?);
        Ok(match then {
            Some(spoils) => Order::DiceThen(input, spoils),
            None => input.into(),
        })
    }

    fn command(&mut self, verb: &str, words: &mut Words<'_>, state: &State) -> Result<Order> {
        let some_text = |words: &mut Words<'_>| Some(words.text()).filter(|text| !text.is_empty());
        let input = match verb {
            "undo" => return Ok(Order::Undo),
            "redo" => return Ok(Order::Redo),
            "waive" => return Ok(Order::Amend(Afterthought::Waive)),
            "point" if state.rules.coins().is_some() => Input::Point(words.one(0)?),
            "point" => return Ok(Order::Amend(Afterthought::Point(words.fighter(0)?))),
            "setback" => {
                let who = words.fighter(1)?;
                let signed = |word: &str| integer(word).filter(|_| word.starts_with(['+', '-', '−']));
                let before =
                    words.rest.first().and_then(|word| signed(word)).inspect(|_| words.rest = &words.rest[1..]);
                let amount =
                    limits::within("a modifier", before.or_else(|| words.last(signed)).unwrap_or(0), limits::SHIFT)?;
                let name = some_text(words).ok_or_else(|| refusal!("it needs a name for the setback"))?;
                return Ok(Order::Amend(Afterthought::Setback { who, name, amount }));
            }
            "raise" => Input::Raise(words.fighter(1)?, words.number("the amount", 1..=20)? as u8),
            "push" => Input::Push(words.fighter(1)?, words.number("the amount", 1..=99)? as u8),
            "augment" => {
                let who = words.fighter(1)?;
                let lasts = words.last(|word| {
                    pick(word, &["fight", "pin", "pinned"], &[Lasts::Fight, Lasts::Pinned, Lasts::Pinned]).ok()
                });
                let asks =
                    words.last(integer).map(|asks| limits::within("the bonus asked", asks, 1..=50)).transpose()?;
                require!(!words.rest.is_empty(), "it needs an ability");
                Input::Augment { with: words.ability(who)?, asks, lasts: lasts.unwrap_or(Lasts::Exchange) }
            }
            "use" | "tick" => {
                let who = words.one(1)?;
                require!(!words.rest.is_empty(), "it needs an ability");
                if verb == "use" { Input::Use(words.ability(who)?) } else { Input::Tick(words.ability(who)?) }
            }
            "heal" => {
                let who = words.fighter(0)?;
                let patient = if words.rest.is_empty() { who } else { words.fighter(0)? };
                Input::Heal { with: words.ability(who)?, patient }
            }
            "finish" => Input::Finish { who: words.fighter(1)?, fallen: words.one(0)? },
            "target" => Input::Target { who: words.fighter(1)?, foe: words.fighter(0)? },
            "test" | "contest" => self.quick_roll(words, if verb == "test" { 1 } else { 2 }, state)?,
            "split" | "merge" => regroup(words, verb == "split", state)?,
            "promote" => {
                let leader = words.one(0)?;
                let names: Vec<String> =
                    state.sheet(leader).followers.iter().map(|follower| follower.name.clone()).collect();
                let first =
                    (0..names.len()).find(|&index| state.part(leader).follower(index, state.clock.round) != Post::Lost);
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
            "play" => words
                .last(|word| (word == "on").then_some(Input::PlayOn))
                .ok_or_else(|| refusal!("it needs the word on"))?,
            "mod" => modifier(words, state)?,
            "lift" => {
                let who = words.one(1)?;
                let names: Vec<String> =
                    state.part(who).modifiers.iter().map(|modifier| modifier.name.clone()).collect();
                let name = some_text(words).ok_or_else(|| refusal!("it needs the modifier's name"))?;
                Input::Lift(
                    who,
                    names
                        [choose(&names, &name, || format!("{} has no modifier {}", state.label(who), excerpt(&name)))?]
                    .clone(),
                )
            }
            "set" => return set(words.one(1)?, words, state).map(Order::Play),
            "rename" => {
                let who = words.one(1)?;
                Input::Edit(who, Arc::new(Sheet { name: words.text(), ..state.sheet(who).clone() }))
            }
            "convert" => {
                let who = words.one(1)?;
                let conversion = pick(
                    &words.text(),
                    &["boxes", "abilities"],
                    &[Conversion::ExtraBoxes, Conversion::RelatedAbilities],
                )?;
                let mut sheet = state.sheet(who).clone();
                (0..sheet.abilities.len()).for_each(|index| coins::convert(&mut sheet, index, conversion));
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

    fn quick_roll(&mut self, words: &mut Words<'_>, count: usize, state: &State) -> Result<Input> {
        let all = std::mem::take(&mut words.rest);
        let typed = all.iter().rev().take(count).take_while(|word| looks_like_dice(word)).count();
        require!(
            typed == count && all.len() > count,
            "it needs a name and {}, or ? to roll",
            if count == 1 { "a die" } else { "two dice" }
        );
        let (names, dice) = all.split_at(all.len() - count);
        let mut parties: Vec<&[&str]> = names.split(|word| matches!(folded(word).as_str(), "vs" | "v")).collect();
        if let (2, [[first, second]]) = (count, &parties[..]) {
            parties = vec![std::slice::from_ref(first), std::slice::from_ref(second)];
        }
        require!(parties.len() == count, "it needs {}", if count == 1 { "one name" } else { "vs between the two" });
        let using = |party| {
            let mut words = Words::new(state, party);
            words.one(0).and_then(|who| words.ability(who))
        };
        let with = parties.into_iter().map(using).collect::<Result<Vec<_>>>()?;
        Ok(Input::QuickRoll { faces: read_faces(dice, &state.quick_hands(&with)?, self.roller)?, with })
    }

    fn add(&mut self, line: &str, state: &State) -> Result<Order> {
        let to_side = line
            .rmatch_indices(" to ")
            .next()
            .and_then(|(at, _)| Some((&line[..at], Words::new(state, &[&scan::tidy(&line[at + 4..])]).side().ok()?)));
        let line = to_side.map_or(line, |(line, _)| line);
        require!(!line.is_empty(), "add needs a name or a cast line, as in add 2 Imp");
        let model = |name: &str| {
            let kinds: Vec<String> = state.ids().map(|id| state.sheet(id).kind().0.into()).collect();
            let in_plural = kinds.iter().position(|kind| folded(&plural(kind)) == folded(name));
            in_plural.or_else(|| choose(&kinds, name, String::new).ok()).map(|index| Id(index as u16))
        };
        let known = |name: &str| {
            let fresh =
                |id| Sheet { name: state.sheet(id).kind().0.into(), wounds: Wounds::NONE, ..state.sheet(id).clone() };
            model(name).map(fresh).or_else(|| (self.roster)(name))
        };
        let mut troop = cast::read(line, &state.rules, &known)?;
        let namesake = state.ids().find(|&id| folded(state.sheet(id).kind().0) == folded(&troop.sheet.name));
        if namesake.is_some_and(|id| state.sheet(id).kind().1.is_some() || scan::at_colon(line).is_none()) {
            troop.count = troop.count.or(Some(1));
        }
        let last = Side(state.sides.len().saturating_sub(1) as u8);
        let side = to_side.map(|(_, side)| side).or(namesake.map(|id| state.part(id).side)).unwrap_or(last);
        Ok(Input::Join(troop.muster(side, state.cast.iter().map(|member| &*member.sheet))).into())
    }
}

/// The first word, folded, and the rest as typed.
fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (folded(word), rest.trim())
}

/// The choice that a word or its first letter names. Another system's word is refused.
fn spoils(word: &str, state: &State) -> Result<Option<Spoils>> {
    let Some(words) = choice_words(&state.rules) else { return Ok(None) };
    let place = words.iter().position(|choice| word == *choice || word == &choice[..1]);
    let foreign = place.is_none() && ["ride", "cash", "take", "strike"].contains(&word);
    require!(!foreign, "in these rules the choice is {} or {}", words[0], words[1]);
    Ok(place.map(|place| [Spoils::Build, Spoils::Spend][place]))
}

/// The roll that `who` has waiting: their attack, else one on them, else whatever else they roll.
fn roll_of(state: &State, who: Id) -> Result<Roll> {
    let Prompt::Roll(waiting) = state.prompt() else { refuse!("{}", state.awaited()) };
    let mut bouts = state.bouts();
    bouts.retain(|bout| bout.pair.contains(&who));
    bouts.sort_by_key(|bout| bout.place_of(who).is_some_and(|place| !bout.attacks(place)));
    let rolls = bouts.into_iter().map(|bout| bout.roll()).chain([Roll::Regenerate(who), waiting]);
    let mut theirs =
        rolls.filter(|&roll| state.hands(roll).is_some_and(|hands| hands.iter().any(|hand| hand.roller == Some(who))));
    theirs.next().ok_or_else(|| refusal!("{} has nothing to roll now: {}", state.label(who), state.awaited()))
}

fn edit(line: &str, state: &State) -> Result<Order> {
    let (name, items) =
        scan::at_colon(line).ok_or_else(|| refusal!("edit needs a name and a colon, as in edit Meg: edge 2"))?;
    let mut inputs = Vec::new();
    for who in Words::new(state, &[&scan::tidy(name)]).several(0)? {
        let mut troop = Troop::one(state.sheet(who).clone());
        cast::amend(&mut troop, items, &state.rules)?;
        require!(
            (troop.groups, troop.arrives) == (0, 0),
            "groups and arrivals are not on a sheet; use split, merge or return"
        );
        inputs.push(Input::Edit(who, Arc::new(troop.sheet)));
    }
    Ok(Order::Play(inputs))
}

fn rule(line: &str, state: &State) -> Result<Order> {
    let option = line.split_once('=').or_else(|| line.split_once(' '));
    let option = option.ok_or_else(|| refusal!("rule needs an option and a value, as in rule risk=Good"))?;
    Ok(Input::Rules(Arc::new(state.rules.with([option])?)).into())
}

fn regroup(words: &mut Words<'_>, split: bool, state: &State) -> Result<Input> {
    let mut named = words.several(if split { words.rest.len().saturating_sub(1).min(2) } else { 0 })?;
    while !split && !words.rest.is_empty() {
        named.extend(words.several(0)?);
    }
    let leaders: Vec<Id> = named.into_iter().map(|id| state.leader(id)).filter(|&id| state.stands(id)).collect();
    let who: Vec<Id> = state.ids().filter(|&id| leaders.contains(&state.leader(id))).collect();
    require!(who.len() > 1, "it needs more than one who is standing");
    let mut sizes = Vec::new();
    while !words.rest.is_empty() {
        sizes.push(words.number("a group's size", 1..=limits::FIGHTERS as i16)? as u16);
    }
    if sizes.is_empty() {
        sizes = if split { vec![1; who.len()] } else { vec![who.len() as u16] };
    }
    Ok(Input::Regroup { who, sizes })
}

fn modifier(words: &mut Words<'_>, state: &State) -> Result<Input> {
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

fn set(who: Id, words: &mut Words<'_>, state: &State) -> Result<Vec<Input>> {
    let text = folded(&words.text());
    require!(!text.is_empty(), "it needs something to set");
    let (what, value) = text.rsplit_once(' ').unwrap_or((&text, ""));
    let number = |range| read_number(value, range).map_err(|cause| refusal!("for {what}, {cause}"));
    let mut wounds = state.part(who).now.wounds;
    let ruling = match what {
        "out" | "down" | "dying" => Ruling::Down(true),
        "up" => Ruling::Down(false),
        "unhurt" => Ruling::Wounds(Wounds::NONE),
        "bonus" | "pool" => Ruling::Bonus(number(limits::TALLY)? as u8),
        "risk" => Ruling::Risk(read_level(value)? as i8),
        "points" => Ruling::Points(number(limits::TALLY)? as u8),
        "boons" => Ruling::Boons(number(-1000..=1000)?),
        "coins" => Ruling::Coins(number(1..=99)?),
        "followers" => {
            let all = state.sheet(who).followers.len();
            let left = number(0..=all as i16)? as usize;
            let posts = (0..all).map(|index| (index, if index < left { Post::Present } else { Post::Lost }));
            let changed = posts.filter(|&(index, post)| state.part(who).follower(index, state.clock.round) != post);
            return Ok(changed.map(|(index, post)| Input::Set(who, Ruling::Follower(index, post))).collect());
        }
        _ => {
            let (row, count) =
                if integer(value).is_some() { (what, number(limits::TALLY)? as u8) } else { (text.as_str(), 1) };
            let row = cast::severity(row, &state.rules)?;
            wounds[row] = count;
            Ruling::Wounds(wounds)
        }
    };
    Ok(vec![Input::Set(who, ruling)])
}
