//! Reads entries. An entry is one typed line that says what happens at the table.

use super::cast::Lookup;
use super::dice::{looks_like_dice, read_faces};
use super::names::{Words, WordsError};
use super::{rulings, sayings, scan, verbs};
use crate::dice::{Die, Roller};
use crate::encounter::correction::Correction;
use crate::encounter::{Encounter, Input, Order, Prompt, Roll, RollDie, State};
use crate::refusal::Result;
use crate::rules::Shape;
use crate::rules::exchange::Choice;
use crate::rules::fighter::Id;
use crate::sheet::Sheet;
use crate::words::{excerpt, folded, half_width, integer};

/// Reads entries, and holds what they may need besides the encounter itself.
pub struct Reader<'a> {
    /// Rolls dice, but only when the entry asks for a roll.
    pub roller: &'a mut Roller,
    /// Finds the sheets, besides those of the cast, that `add` can name.
    pub roster: Lookup<'a>,
    /// The characters of the encounter's campaign who are not in it, each of whom `add` can bring in.
    pub absent: Vec<Sheet>,
    /// Whether the players' dice may be typed alone, in which case the program rolls the rest.
    pub rolls_for_foes: bool,
}

impl<'a> Reader<'a> {
    pub fn new(roller: &'a mut Roller, roster: Lookup<'a>) -> Self {
        Self { roller, roster, absent: Vec::new(), rolls_for_foes: false }
    }
}

impl Reader<'_> {
    /// Reads a line as the next entry of the encounter, or as a correction to one of its past steps.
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

    /// Reads the entry that is to replace step `at`. Dice typed on their own are for the same roll as the old step.
    pub fn replacement(&mut self, line: &str, encounter: &Encounter, at: usize) -> Result<Vec<Input>> {
        let state = encounter.state_after(at);
        let words = scan::words(line)?;
        let order = match encounter.steps().get(at).map(|step| &step.input) {
            Some(&Input::Dice { roll, overrides, .. }) if words.first().is_some_and(|word| looks_like_dice(word)) => {
                let mut order = self.dice(&words, roll, &state)?;
                let dice = match &mut order {
                    Order::Play(inputs) => inputs.first_mut(),
                    Order::DiceThen(dice, _) => Some(dice),
                    _ => None,
                };
                if let Some(Input::Dice { overrides: new_overrides, .. }) = dice {
                    *new_overrides = overrides;
                }
                order
            }
            _ => self.entry(line, &state)?,
        };
        let inputs = order.inputs(&state)?;
        require!(!inputs.is_empty(), "that entry cannot stand in for a step");
        Ok(inputs)
    }

    /// Reads a line as an entry that is made in `state`. If the line cannot be read as it is, it is tried as a saying,
    /// with the name first, such as `Imp 3 flees`.
    pub fn entry(&mut self, line: &str, state: &State) -> Result<Order> {
        self.verb_first(line, state).or_else(|cause| {
            scan::check_length(line)?;
            match sayings::reword(line, state) {
                Some(reworded) => self.verb_first(&reworded?, state),
                None => Err(cause),
            }
        })
    }

    /// Reads a line in one of the standard forms: dice, `NAME: DICE`, a choice, or a verb and its words.
    fn verb_first(&mut self, line: &str, state: &State) -> Result<Order> {
        let (verb, rest) = first_word(line);
        if verb == "note" {
            require!(!rest.is_empty(), "a note needs some text");
            return Ok(Input::Note(rest.into()).into());
        }
        scan::check_length(line)?;
        let line = &half_width(line);
        let rest = first_word(line).1;
        require!(!verb.is_empty(), "type the dice, or an entry such as undo");
        // A fighter may be called Add or Roll, so the form `NAME: DICE` is tried before the verbs.
        let named = scan::at_colon(line).filter(|(_, dice)| {
            let first = first_word(dice).0;
            looks_like_dice(&first) || first == "roll"
        });
        let known_verb = verbs::find(&verb);
        if let Some((name, dice)) = named {
            let name = scan::tidy(name);
            match Words::new(state, &[&name]).fighter(0) {
                Ok(who) => return self.dice(&scan::words(dice)?, roll_of(state, who)?, state),
                Err(cause) if known_verb.is_none() => return Err(cause.into()),
                Err(_) => {}
            }
        }
        match (verb.as_str(), state.prompt()) {
            ("roll", _) if matches!(folded(rest).as_str(), "round" | "the round" | "rest" | "the rest") => {
                return state.rest_of_the_round(self.roller).map(Order::Play);
            }
            ("add", _) => return self.add(rest, state),
            ("edit", _) => return rulings::edit(rest, state),
            ("rule", _) => return rulings::rule(rest, state),
            ("c" | "b", Prompt::Shortfall) if rest.is_empty() => {
                return Ok(Input::Shortfall { in_banes: verb == "b" }.into());
            }
            _ => {}
        }
        let words = scan::words(line)?;
        if let Some(choice) = choice(&verb, state)?.filter(|_| rest.is_empty()) {
            let Prompt::Choice(win) = state.prompt() else { refuse!("no choice is waiting: {}", state.awaited()) };
            return Ok(Input::Choose(win.winner, choice).into());
        }
        if verb == "roll" || looks_like_dice(&verb) {
            let Prompt::Roll(roll) = state.prompt() else { refuse!("no dice are waiting: {}", state.awaited()) };
            return self.dice(&words, roll, state);
        }
        let Some(known_verb) = known_verb else {
            refuse!(
                "{} is neither dice nor an entry that Riposte knows{}",
                excerpt(&verb),
                sayings::suggestion(&words, state)
            )
        };
        let mut words = Words::new(state, words.get(1..).unwrap_or_default());
        let lack = match self.command(&verb, &mut words, state) {
            Ok(order) if words.rest.is_empty() => return Ok(order),
            Ok(_) => format!("nothing after that, but has {}", excerpt(&words.text())),
            Err(WordsError::Lack(what)) => what.into(),
            Err(WordsError::Refused(cause)) => return Err(cause),
        };
        refuse!("{verb} needs {lack}: {}", known_verb.form)
    }

    /// Reads the dice for `roll`. A last word may also give the winner's choice, or say how a challenge's shortfall is
    /// paid.
    fn dice(&mut self, mut words: &[&str], roll: Roll, state: &State) -> Result<Order> {
        let dice_for = state.dice_for(roll).ok_or_else(|| refusal!("{}", state.awaited()))?;
        let mut then_choose = None;
        let mut in_banes = None;
        if let [dice @ .., last] = words
            && !dice.is_empty()
            && dice_for.iter().all(|roll_die| roll_die.die != Die::Coin)
        {
            then_choose = choice(&folded(last), state)?;
            in_banes = pays_in_banes(&folded(last), state);
            if then_choose.is_some() || in_banes.is_some() {
                words = dice;
            }
        }
        let rolls_all = matches!(words, [only] if only.eq_ignore_ascii_case("roll") || *only == "?");
        let is_typed = |die: &RollDie| !rolls_all && state.is_players_die(die);
        let has_only_players_dice =
            self.rolls_for_foes && words.len() == dice_for.iter().filter(|die| is_typed(die)).count();
        let mut typed = words.iter().copied();
        // This has a `?` for each die that Riposte is to roll.
        let filled: Vec<&str> =
            dice_for.iter().map(|die| if is_typed(die) { typed.next().unwrap_or("?") } else { "?" }).collect();
        let words = if rolls_all || has_only_players_dice { &filled } else { words };
        let input = Input::dice(roll, read_faces(words, state, &dice_for, self.roller)?);
        Ok(match (then_choose, in_banes) {
            (Some(choice), _) => Order::DiceThen(input, choice),
            (_, Some(in_banes)) if state.play(input.clone())?.1.prompt() == Prompt::Shortfall => {
                Order::Play(vec![input, Input::Shortfall { in_banes }])
            }
            _ => input.into(),
        })
    }
}

/// Splits a line into its first word, folded for comparison, and the rest as it was typed.
fn first_word(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (folded(word), rest.trim())
}

/// Reads a word, or its first letter, as one of the two choices that the winner of an exchange has, such as ride or
/// cash. A choice that belongs to another rule system is refused.
fn choice(word: &str, state: &State) -> Result<Option<Choice>> {
    let Some(offered) = state.rules.choices().map(|choices| choices.both()) else { return Ok(None) };
    let named = offered.into_iter().find(|choice| word == choice.word() || word == &choice.word()[..1]);
    let is_from_other_rules = named.is_none() && Choice::ALL.iter().any(|choice| word == choice.word());
    require!(!is_from_other_rules, "in these rules the choice is {} or {}", offered[0].word(), offered[1].word());
    Ok(named)
}

/// Reads a word that says how to pay a *shortfall*, which is the boons that a roll in a challenge lacked. Returns true
/// for `banes`, false for `carry`, and `None` for any other word or outside a challenge. A first letter is enough.
fn pays_in_banes(word: &str, state: &State) -> Option<bool> {
    let in_banes = matches!(word, "banes" | "b");
    let is_payment = in_banes || matches!(word, "carry" | "c");
    (is_payment && matches!(state.rules.shape(), Shape::Challenge(_))).then_some(in_banes)
}

/// Finds the roll that is waiting for `who`: their own attack, else an attack on them, else any other roll of theirs.
fn roll_of(state: &State, who: Id) -> Result<Roll> {
    let Prompt::Roll(waiting) = state.prompt() else { refuse!("{}", state.awaited()) };
    let mut bouts = state.bouts();
    bouts.retain(|bout| bout.pair.contains(&who));
    bouts.sort_by_key(|bout| bout.place_of(who).is_some_and(|place| !bout.attacks(place)));
    let rolls = bouts.into_iter().map(|bout| bout.roll()).chain([Roll::Regenerate(who), waiting]);
    let mut theirs = rolls.filter(|&roll| {
        state.dice_for(roll).is_some_and(|dice_for| dice_for.iter().any(|roll_die| roll_die.roller == Some(who)))
    });
    theirs.next().ok_or_else(|| refusal!("{} has nothing to roll now: {}", state.label(who), state.awaited()))
}
