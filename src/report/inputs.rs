//! Words for the GM's inputs, such as a declaration or a change of target. The log needs these where an input leaves no
//! event to describe it.

use super::phrases::stance_name;
use super::prose::Prose;
use crate::encounter::{AbilityRef, Augment, Input, Lasts, Roll, State, Step};
use crate::rules::fighter::Id;
use crate::rules::moves::Declaration;
use crate::rules::moves::Help;

use crate::words::{counted, listed, signed};

/// How long a modifier lasts, as in "for 2 rounds".
pub fn lasting(lasts: Lasts) -> String {
    match lasts {
        Lasts::Exchange => "for one exchange".into(),
        Lasts::Rounds(rounds) => format!("for {}", counted(rounds, "round")),
        Lasts::Fight => "until lifted".into(),
        Lasts::Pinned => "in every exchange".into(),
    }
}

/// Adds a list of names to the open sentence. A long list ends with a count, as in "and 3 more".
pub fn names<'t, 's>(prose: &'t mut Prose<'s>, who: &[Id]) -> &'t mut Prose<'s> {
    const SHOWN: usize = 4;
    for (place, &id) in who.iter().take(SHOWN).enumerate() {
        let separator = match place {
            0 => "",
            _ if place + 1 == who.len() => " and ",
            _ => ", ",
        };
        prose.say(separator).name(id);
    }
    if who.len() > SHOWN { prose.say(format!(" and {} more", who.len() - SHOWN)) } else { prose }
}

/// Adds the sentence for an input, if it has one of its own.
pub fn tell(prose: &mut Prose<'_>, input: &Input) {
    let state = prose.state;
    match input {
        // The events that come of these inputs say all that is needed.
        Input::Dice { .. }
        | Input::Choose(..)
        | Input::Finish { .. }
        | Input::Leave(..)
        | Input::Return(_)
        | Input::Sell(..)
        | Input::Await(_)
        | Input::QuickRoll(..)
        | Input::Shortfall { .. } => prose,
        // These inputs are rulings, which the `rulings` module puts into words.
        Input::Modify { .. }
        | Input::Lift(..)
        | Input::Set(..)
        | Input::Edit(..)
        | Input::Rules(_)
        | Input::Goal(..)
        | Input::Roles(..) => prose,
        Input::Declare(who, Declaration::Raise(by)) => prose.who(*who).say(format!(" raises the risk by {by}")),
        Input::Declare(who, Declaration::Push(by)) => prose.who(*who).say(format!(" pushes {by}")),
        Input::Declare(who, Declaration::Stance(stance)) => {
            prose.who(*who).say(format!(" takes a stance: {}", stance_name(state, *stance)))
        }
        Input::Declare(who, Declaration::Wager(wager)) => prose.who(*who).say(format!(" wagers {wager}")),
        Input::Help { who, ally, help: Help::Assist } => prose.who(*who).say(" turns to assist ").name(*ally),
        Input::Help { who, ally, help: Help::Lend(amount) } => {
            prose.who(*who).say(format!(" offers {amount} AP to ")).name(*ally)
        }
        Input::Augment(Augment { asks: None, lasts: Lasts::Exchange, .. }) => prose,
        Input::Augment(Augment { who, from, asks, lasts }) => {
            let asks = asks.map(|asks| format!(", asking {}", signed(asks))).unwrap_or_default();
            let lasts = if *lasts == Lasts::Fight {
                "for the fight, in place of this round's action".into()
            } else {
                lasting(*lasts)
            };
            prose.who(*who).say(format!(" augments with {} {lasts}{asks}", state.lender_name(*who, from)))
        }
        Input::Pass(who, text) if text.is_empty() => prose.who(*who).say(" passes"),
        Input::Pass(who, text) => prose.who(*who).say(format!(" passes: {text}")),
        Input::Use(AbilityRef(who, ability)) => prose.who(*who).say(format!(" switches to {ability}")),
        Input::Heal { with: AbilityRef(who, ability), .. } => {
            prose.who(*who).say(format!(" turns to {} with {ability}", state.rules.words().healing()))
        }
        Input::ChangeSides { who, side } => names(prose.begin(), who).say(format!(
            " {} over to {}",
            if who.len() == 1 { "goes" } else { "go" },
            state.side_in_words(*side)
        )),
        Input::Target { who, foe } => prose.who(*who).say(" turns on ").name(*foe),
        Input::Join(entrants) => {
            let newcomers = match &entrants[..] {
                [first, .., last] if entrants.len() > 3 => format!("{} to {}", first.sheet.name, last.sheet.name),
                few => listed(few.iter().map(|entrant| &entrant.sheet.name), "and"),
            };
            let side = entrants.first().map(|entrant| state.side_in_words(entrant.side)).unwrap_or_default();
            let later = entrants
                .first()
                .filter(|entrant| entrant.arrives > 1)
                .map(|entrant| format!(", from {} {}", state.rules.round_word(), entrant.arrives));
            prose.begin().say(format!(
                "{newcomers} join{} {side}{}",
                if entrants.len() == 1 { "s" } else { "" },
                later.unwrap_or_default()
            ))
        }
        Input::Regroup { who, sizes } => names(prose.begin(), who).say(match &sizes[..] {
            [_] => " form one group".into(),
            _ if sizes.iter().all(|&size| size == 1) => " spread out".into(),
            _ => format!(" split into groups of {}", listed(sizes.iter().map(u16::to_string), "and")),
        }),
        Input::Promote { leader, .. } => prose.begin().say("One of ").name(*leader).say("'s followers steps up"),
        Input::End(_) => prose.flag("Ruling:").say("the GM calls it"),
        Input::PlayOn => prose.flag("Ruling:").say("play goes on"),
        Input::Setback { who, name, amount: 0 } => {
            prose.flag("Setback").say("for ").name(*who).say(format!(": {name}"))
        }
        Input::Setback { who, name, amount } => {
            prose.flag("Setback").say("for ").name(*who).say(format!(": {name} {}", signed(*amount)))
        }
        Input::Effect(who, effect) => prose.flag("Lasting effect").say("on ").name(*who).say(format!(": {effect}")),
        Input::Note(text) => prose.flag("Note:").say(text),
        Input::Lead(who) => prose.who(*who).say(" takes the lead"),
        Input::Bane(who, name) => prose.who(*who).say(format!(" takes a bane: {name}")),
        Input::Buy(who, name) => {
            prose.who(*who).say(format!(" spends a boon to buy off {}", name.as_deref().unwrap_or("a bane")))
        }
        Input::Tick(AbilityRef(who, ability)) => prose.who(*who).say(format!(" ticks {ability}")),
        Input::Point(who) => prose.who(*who).say(" spends a hero point"),
        Input::Coup => prose.flag("Coup de grace:").say("the victor presses on"),
    };
}

/// A few words for what a step was, as undo names it.
pub fn step_title(state: &State, Step { input, .. }: &Step) -> String {
    let what = match input {
        Input::Dice { roll: Roll::Exchange { pair: [a, b], .. }, .. } => {
            return format!("{} v {}", state.label(*a), state.label(*b));
        }
        Input::Dice { roll: Roll::Toss, .. } => "the toss",
        Input::Dice { .. } | Input::QuickRoll(..) => "roll",
        Input::Choose(..) | Input::Shortfall { .. } => "choice",
        Input::Declare(_, Declaration::Raise(_)) => "raise",
        Input::Declare(_, Declaration::Push(_)) => "push",
        Input::Declare(_, Declaration::Stance(_)) => "stance",
        Input::Declare(_, Declaration::Wager(_)) => "wager",
        Input::Help { .. } => state.help_word("help"),
        Input::Augment(_) => "augment",
        Input::ChangeSides { .. } => "change of sides",
        Input::Use(_) | Input::Tick(_) => "ability",
        Input::Heal { .. } => "healing",
        Input::Finish { .. } => "finishing blow",
        Input::Target { .. } => "target",
        Input::Join(_) => "reinforcements",
        Input::Promote { .. } => "promoted follower",
        Input::Regroup { .. } => "regrouping",
        Input::Leave(who, _) if who.len() > 1 => return "their leaving".into(),
        Input::Leave(..) => "leaving",
        Input::Return(_) => "return",
        Input::End(_) => "the ending",
        Input::PlayOn => "playing on",
        Input::Modify { .. } | Input::Lift(..) | Input::Setback { .. } => "modifier",
        Input::Set(..) | Input::Lead(_) => "ruling",
        Input::Edit(..) | Input::Effect(..) => "sheet",
        Input::Rules(_) => "rule change",
        Input::Pass(..) => "pass",
        Input::Await(_) => "action",
        Input::Goal(..) => "the goal",
        Input::Roles(..) => "role",
        Input::Note(_) => "note",
        Input::Bane(..) | Input::Buy(..) | Input::Sell(..) => "bane",
        Input::Point(_) => "hero point",
        Input::Coup => "the coup",
    };
    input.names().first().map_or(what.into(), |&who| format!("{}'s {what}", state.label(who)))
}
