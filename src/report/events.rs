//! Puts the steps of an encounter into sentences. An event that belongs to one rule system is worded by that system's
//! module in `systems`.

use crate::sheet::Conflict;
use std::sync::Arc;

use super::phrases::{absence, condition, ending_among, wounding};
use super::prose::{Audience, Prose};
use super::{inputs, quick_rolls, rulings, systems};
use crate::encounter::{Event, Input, Ruling, State, Step};
use crate::report::idiom::Idiom;
use crate::rules::event::StruckFollower;
use crate::rules::fighter::{Id, Presence};
use crate::words::{capitalised, counted};

/// In a step with more runners than this, the runners share one sentence.
const MOST_SEPARATE_RUNNERS: usize = 3;

/// Puts steps into words, with the names, rules and vocabulary of `state`.
pub fn tell<'a>(state: &'a State, steps: &[Arc<Step>], audience: Audience) -> Prose<'a> {
    tell_after(None, state, steps, audience)
}

/// Puts steps into words. If the state `before` the steps is given, a ruling also says what it changed from.
pub fn tell_after<'a>(before: Option<&State>, state: &'a State, steps: &[Arc<Step>], audience: Audience) -> Prose<'a> {
    let mut prose = Prose::new(state, audience);
    for step in steps {
        if audience != Audience::Players {
            inputs::tell(&mut prose, &step.input);
            rulings::tell(&mut prose, &step.input, before);
        }
        quick_rolls::tell_step(&mut prose, step);
        let runners = step.events.iter().filter(|event| matches!(event, Event::Runs { .. })).count();
        prose.shares_sentences = runners > MOST_SEPARATE_RUNNERS;
        tell_events(&mut prose, step);
    }
    prose.stop();
    prose
}

fn tell_events(prose: &mut Prose<'_>, step: &Step) {
    let state = prose.state;
    let words = prose.state.rules.words();
    let is_ahead_of_schedule =
        || step.after.parts.iter().all(|(_, part)| u32::from(part.arrives) > step.after.progress.round);
    // The verb for the next character who comes into play.
    let mut entrance = match step.input {
        Input::Return(_) if !is_ahead_of_schedule() => "returns",
        Input::Set(_, Ruling::Up) => "gets up",
        _ => "arrives",
    };
    // The two results of a roll against a resistance would give a rating away.
    let fight = state.rules.fight().filter(|_| prose.audience != Audience::Players).map(systems::of_fight);
    let rolls = |reading, dice| fight.map(|fight| format!(" ({})", fight.results(reading, dice))).unwrap_or_default();
    let wave = wave_in(state, step);
    let audience = prose.audience;
    for (place, event) in step.events.iter().enumerate() {
        let prose = &mut *prose;
        match *event {
            Event::SpendsPoint(_) if step.events[..place].ends_with(std::slice::from_ref(event)) => {
                prose.say(", and another")
            }
            Event::RoundBegins(_) => {
                entrance = "arrives";
                continue;
            }
            Event::Ends(outcome) => {
                let run =
                    |event: &Event| if let Event::Runs { who, total, .. } = *event { Some((who, total)) } else { None };
                let runners: Vec<_> =
                    step.events.iter().filter_map(run).filter(|&(who, _)| !prose.is_secret(who)).collect();
                let is_all_seen = runners.len() == step.events.iter().filter_map(run).count();
                prose.headline(ending_among(state, outcome, runners.into_iter().filter(|_| is_all_seen)))
            }
            // The sentence on the defeat has already said that they are out.
            Event::Becomes(who, Presence::Down)
                if step
                    .events
                    .iter()
                    .any(|event| matches!(event, Event::Beaten { who: beaten, .. } if *beaten == who)) =>
            {
                prose
            }
            Event::GoalMet(met) => prose.begin().say(super::goals::reason(state, met)),
            // The sentence on the beaten side has already covered everyone who flees with it.
            Event::Becomes(_, Presence::Fled)
                if step.events[..place].iter().any(|event| matches!(event, Event::GoalMet(_))) =>
            {
                prose
            }
            Event::Closes { who, shooter } => prose.who(who).say(" closes with ").name(shooter),
            // Characters who arrive together are announced in one sentence, at the event for the first of them.
            Event::Becomes(who, Presence::Standing)
                if wave.len() > 1 && wave.contains(&who) && entrance == "arrives" =>
            {
                if who != wave[0] {
                    continue;
                }
                prose.begin().say(format!("{} arrive", capitalised(&audience.names(state, &wave))))
            }
            Event::Becomes(who, Presence::Standing) => prose.who(who).say(format!(" {entrance}")),
            Event::Becomes(who, presence) => prose.who(who).say(format!(" {}", leaving_words(state, presence))),
            Event::Expires { who, ref name } => prose.who(who).say(format!("'s {name} wears off")),
            Event::Waived => prose.flag("Ruling:").say("the result is waived"),
            Event::Exchange { bout, dice, plain, victory: Some(victory), .. }
                if step.events.contains(&Event::Holds(victory.winner)) =>
            {
                let first = usize::from(bout.pair[1] == victory.winner);
                let verb = if state.rules.conflict() == Conflict::Fight { " blocks " } else { " fends off " };
                prose.who(victory.winner).say(verb).name(bout.pair[1 - first]);
                let (reading, dice) = if first == 0 { (plain, dice) } else { (plain.swapped(), [dice[1], dice[0]]) };
                let results = fight.filter(|_| audience == Audience::Gm).map(|fight| fight.results(reading, dice));
                prose.say(results.map(|results| format!(", {results}")).unwrap_or_default())
            }
            // The sentence on the exchange has already said that the winner blocks.
            Event::Holds(_) => continue,
            Event::FollowerBenched { leader, ref follower } => {
                begin_with_follower(prose, leader, follower).say(format!(" is {}", Idiom::of(&state.rules).benched))
            }
            Event::FollowerLost { leader, ref follower } => {
                begin_with_follower(prose, leader, follower).say(" is lost")
            }
            Event::Immune(who) => prose.who(who).say(" is immune"),
            Event::Resists { who, dice, reading } => prose
                .who(who)
                .say(if reading.lead > 0 { " resists it" } else { " fails to resist" })
                .say(rolls(reading, dice)),
            Event::Spared(who) => {
                prose.who(who).say(format!(" takes a setback in place of the {}", Idiom::of(&state.rules).wound))
            }
            Event::Unharmed(who) => prose.who(who).say(format!(" is {}", Idiom::of(&state.rules).unharmed)),
            Event::Wounded { who, from, to } => prose.who(who).say(format!(" {}", wounding(state, who, from, to))),
            Event::TakesOver { heir, .. } => prose.who(heir).say(" takes over"),
            Event::Healing { healer, patient, dice, reading, mended } => {
                entrance = "gets up";
                let what = if healer.is_some() { words.healing() } else { words.regeneration() };
                prose.who(healer.unwrap_or(patient)).say(format!("'s {what}"));
                if healer.is_some_and(|healer| healer != patient) {
                    prose.say(" for ").name(patient);
                }
                prose.say(rolls(reading, dice));
                prose.say(
                    mended.map_or(" fails".into(), |left| format!(" works: now {}", condition(state, patient, left))),
                )
            }
            Event::Finishes { who, fallen } => prose.who(who).say(" finishes ").name(fallen),
            Event::AugmentsTwiceAlike(who) => {
                prose.flag("Warning:").name(who).say(" has more than one augment of that kind")
            }
            Event::Banes { who, count } if matches!(step.input, Input::Sell(..)) => {
                let [boons, banes] = ["boon", "bane"].map(|noun| counted(count, noun));
                prose.begin().say("The GM sells ").name(who).say(format!(" {boons} for {banes}"))
            }
            Event::Banes { who, count } => prose.who(who).say(format!(" takes {}", counted(count, "bane"))),
            _ => {
                systems::of(&state.rules).tell(prose, event);
                prose
            }
        };
    }
}

/// Everyone who arrives as the step's last new round begins.
fn wave_in(state: &State, step: &Step) -> Vec<Id> {
    let mut wave = Vec::new();
    for event in step.events.iter().rev().take_while(|event| !matches!(event, Event::RoundBegins(_))) {
        if let Event::Becomes(who, Presence::Standing) = *event {
            wave.insert(0, who);
        }
    }
    let begins_round = step.events.iter().any(|event| matches!(event, Event::RoundBegins(_)));
    wave.retain(|&id| begins_round && state.has(id));
    wave
}

fn begin_with_follower<'p, 's>(prose: &'p mut Prose<'s>, leader: Id, follower: &StruckFollower) -> &'p mut Prose<'s> {
    match prose.audience.follower_name(prose.state, leader, follower) {
        Some(name) => prose.begin().say(name),
        None => prose.begin().say("One of ").name(leader).say("'s followers"),
    }
}

/// The words that follow a name when that character leaves play, such as "flees".
fn leaving_words(state: &State, presence: Presence) -> String {
    match presence {
        Presence::Yielded => "yields".into(),
        Presence::Fled => "flees".into(),
        Presence::Escaped => "escapes".into(),
        _ => format!("is {}", absence(state, presence)),
    }
}
