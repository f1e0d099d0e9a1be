//! What the GM did, in words: the part of the log that no event tells.

use super::log::{Teller, condition};
use crate::encounter::{Input, Lasts, Post, Roll, Ruling, State, Step, Using};
use crate::rules::fighter::Id;
use crate::sheet::Severity;
use crate::sheet::rating::ladder;
use crate::words::{counted, listed, signed};

pub fn lasting(lasts: Lasts) -> String {
    match lasts {
        Lasts::Exchange => "for one exchange".into(),
        Lasts::Rounds(rounds) => format!("for {}", counted(rounds, "round")),
        Lasts::Fight => "until lifted".into(),
        Lasts::Pinned => "in every exchange".into(),
    }
}

fn names<'t, 's>(teller: &'t mut Teller<'s>, who: &[Id]) -> &'t mut Teller<'s> {
    const SHOWN: usize = 4;
    for (place, &id) in who.iter().take(SHOWN).enumerate() {
        teller
            .say(if place == 0 {
                ""
            } else if place + 1 == who.len() {
                " and "
            } else {
                ", "
            })
            .name(id);
    }
    if who.len() > SHOWN { teller.say(format!(" and {} more", who.len() - SHOWN)) } else { teller }
}

pub fn tell(teller: &mut Teller<'_>, input: &Input) {
    let state = teller.state;
    let die = state.rules.fight().map(|fight| fight.die());
    match input {
        Input::Dice { .. }
        | Input::Choose(..)
        | Input::Finish { .. }
        | Input::Leave(..)
        | Input::Return(_)
        | Input::Sell(..)
        | Input::Shortfall { .. } => teller,
        Input::Raise(who, by) => teller.who(*who).say(format!(" raises the risk by {by}")),
        Input::Push(who, by) => teller.who(*who).say(format!(" pushes {}", counted(*by, "point"))),
        Input::Augment { asks: None, lasts: Lasts::Exchange, .. } => teller,
        Input::Augment { with: Using(who, ability), asks, lasts } => {
            let asks = asks.map(|asks| format!(", asking {}", signed(asks))).unwrap_or_default();
            let lasts = if *lasts == Lasts::Fight {
                "for the fight, in place of this round's action".into()
            } else {
                lasting(*lasts)
            };
            teller.who(*who).say(format!(" augments with {ability} {lasts}{asks}"))
        }
        Input::Use(Using(who, ability)) => teller.who(*who).say(format!(" switches to {ability}")),
        Input::Heal { with: Using(who, ability), .. } => {
            teller.who(*who).say(format!(" turns to {} with {ability}", state.rules.words().healing()))
        }
        Input::QuickRoll { with, faces } => {
            teller.flag("Quick roll:");
            for (place, (Using(who, ability), &face)) in with.iter().zip(faces).enumerate() {
                let face = die.map(|die| die.show(face)).unwrap_or_default();
                teller.say(if place > 0 { " against " } else { "" }).name(*who).say(format!("'s {ability} ({face})"));
            }
            teller
        }
        Input::Target { who, foe } => teller.who(*who).say(" turns on ").name(*foe),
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
            teller.begin().say(format!(
                "{newcomers} join{} {side}{}",
                if entrants.len() == 1 { "s" } else { "" },
                later.unwrap_or_default()
            ))
        }
        Input::Regroup { who, sizes } => names(teller.begin(), who).say(match &sizes[..] {
            [_] => " form one group".into(),
            _ if sizes.iter().all(|&size| size == 1) => " spread out".into(),
            _ => format!(" split into groups of {}", listed(sizes.iter().map(u16::to_string), "and")),
        }),
        Input::Promote { leader, .. } => teller.begin().say("One of ").name(*leader).say("'s followers steps up"),
        Input::End(_) => teller.flag("Ruling:").say("the GM calls it"),
        Input::PlayOn => teller.flag("Ruling:").say("play goes on"),
        Input::Modify { who, name, amount, lasts } => {
            names(teller.flag("Ruling:").say(format!("{name} {} on ", signed(*amount))), who)
                .say(format!(" {}", lasting(*lasts)))
        }
        Input::Lift(who, name) => teller.flag("Ruling:").name(*who).say(format!("'s {name} is lifted")),
        Input::Setback { who, name, amount: 0 } => {
            teller.flag("Setback").say("for ").name(*who).say(format!(": {name}"))
        }
        Input::Setback { who, name, amount } => {
            teller.flag("Setback").say("for ").name(*who).say(format!(": {name} {}", signed(*amount)))
        }
        Input::Set(_, Ruling::Down(_)) => teller.flag_next("Ruling:"),
        Input::Set(who, ruling) => teller.flag("Ruling:").name(*who).say(ruled(state, *who, *ruling)),
        Input::Edit(who, _) => teller.flag("Ruling:").name(*who).say("'s sheet is changed"),
        Input::Rules(_) => teller.flag("Ruling:").say("the rule options are changed"),
        Input::Effect(who, effect) => teller.flag("Lasting effect").say("on ").name(*who).say(format!(": {effect}")),
        Input::Note(text) => teller.flag("Note:").say(text),
        Input::Lead(who) => teller.who(*who).say(" takes the lead"),
        Input::Bane(who, name) => teller.who(*who).say(format!(" takes a bane: {name}")),
        Input::Buy(who, name) => {
            teller.who(*who).say(format!(" spends a boon to buy off {}", name.as_deref().unwrap_or("a bane")))
        }
        Input::Tick(Using(who, ability)) => teller.who(*who).say(format!(" ticks {ability}")),
        Input::Point(who) => teller.who(*who).say(" spends a hero point"),
        Input::Coup => teller.flag("Coup de grace:").say("the victor presses on"),
    };
}

fn ruled(state: &State, who: Id, ruling: Ruling) -> String {
    match ruling {
        Ruling::Wounds(wounds) if wounds.worst() == Some(Severity::Light) => {
            format!(" now has {}", condition(state, who, wounds))
        }
        Ruling::Wounds(wounds) => format!(" is now {}", condition(state, who, wounds)),
        Ruling::Down(_) => String::new(),
        Ruling::Bonus(bonus) => format!("'s {} is {bonus}", super::card::bonus_word(state)),
        Ruling::Risk(risk) => format!("'s risk is {}", ladder(risk)),
        Ruling::Points(points) => format!(" has {}", counted(points, "point")),
        Ruling::Follower(_, Post::Present) => " has a follower back".into(),
        Ruling::Follower(_, Post::Benched(_)) => " has a follower benched".into(),
        Ruling::Follower(_, Post::Lost) => " loses a follower".into(),
        Ruling::Boons(boons) => format!(" has {}", counted(boons, "boon")),
        Ruling::Coins(coins) => format!(" has {}", counted(coins, "coin")),
    }
}

/// A few words for what a step was, as undo names it.
pub fn step_title(state: &State, Step { input, .. }: &Step) -> String {
    let what = match input {
        Input::Dice { roll: Roll::Exchange(a, b), .. } => return format!("{} v {}", state.label(*a), state.label(*b)),
        Input::Dice { roll: Roll::Toss, .. } => "the toss",
        Input::Dice { .. } | Input::QuickRoll { .. } => "roll",
        Input::Choose(..) | Input::Shortfall { .. } => "choice",
        Input::Raise(..) => "raise",
        Input::Push(..) => "push",
        Input::Augment { .. } => "augment",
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
        Input::Note(_) => "note",
        Input::Bane(..) | Input::Buy(..) | Input::Sell(..) => "bane",
        Input::Point(_) => "hero point",
        Input::Coup => "the coup",
    };
    input.names().first().map_or(what.into(), |&who| format!("{}'s {what}", state.label(who)))
}
