//! The latest result, and the remedies that can still be claimed against it: spending a point, or taking a setback in
//! place of a wound.

use std::sync::Arc;

use super::log::{self, Audience, Line};
use super::quick_rolls;
use crate::dice::Face;
use crate::encounter::correction::{Amendment, Replay};
use crate::encounter::{Encounter, Event, Input, Part, Roll, State, Step};
use crate::report::idiom::Idiom;
use crate::rules::fighter::{Id, Presence};

/// How many lines of the log the last result may be behind, and still be shown.
const RECENT: usize = 12;
/// After a group roll, a point is offered to no more than this many of the rollers.
const MOST_ROLLERS: usize = 6;

/// The result that the window shows as having just happened.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastResult {
    pub step: usize,
    /// The dice as they are shown, each with whether it won.
    pub dice: Vec<(String, bool)>,
    pub line: Line,
    /// The latest line of the log, if that is later than `line`.
    pub since: Option<Line>,
}

/// Picks a result from the recent lines of the log: the latest exchange, help or quick roll if there is one, or else
/// the latest roll of any kind, or else the latest line.
pub fn last_result(encounter: &Encounter, audience: Audience) -> Option<LastResult> {
    let line = |steps| log::line_without_the_ending(encounter, steps, audience);
    let recent: Vec<_> = log::lines_before(encounter, usize::MAX).take(RECENT).collect();
    let input = |steps: &&std::ops::Range<usize>| &encounter.steps()[steps.start].input;
    let is_action = |input: &Input| {
        matches!(input, Input::Dice { roll: Roll::Exchange { .. } | Roll::Aid(_), .. } | Input::QuickRoll(..))
    };
    let latest_action =
        recent.iter().find(|steps| encounter.steps()[(*steps).clone()].iter().any(|step| is_action(&step.input)));
    let steps = latest_action
        .or_else(|| recent.iter().find(|steps| matches!(input(steps), Input::Dice { .. })))
        .or(recent.first())?;
    let later = recent.iter().take_while(|later| *later != steps);
    let since = later.map(|steps| line(steps.clone())).find(|line| !line.spans.is_empty());
    let step =
        steps.clone().find(|&step| matches!(encounter.steps()[step].input, Input::Dice { .. })).unwrap_or(steps.start);
    Some(LastResult { step, dice: dice(encounter.state(), &encounter.steps()[step]), line: line(steps.clone()), since })
}

/// The dice of a step for [`LastResult::dice`]. A roll of more than two dice shows none.
fn dice(state: &State, step: &Step) -> Vec<(String, bool)> {
    let (Input::Dice { faces, .. } | Input::QuickRoll(_, faces)) = &step.input else { return Vec::new() };
    let winner = match step.events.first() {
        Some(Event::Exchange { bout, victory: Some(victory), .. }) => bout.place_of(victory.winner),
        _ => None,
    };
    let show = |face: Face| match state.rules.facts() {
        Some(facts) => facts.dice.die().show(face),
        None if state.rules.coins().is_some() => crate::dice::Die::Coin.show(face),
        None => face.to_string(),
    };
    if faces.len() > 2 {
        return Vec::new();
    }
    faces.iter().enumerate().map(|(place, &face)| (show(face), winner == Some(place))).collect()
}

/// A point or a setback that someone in the latest exchange or quick roll can claim, with what would come of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    pub who: Id,
    pub is_setback: bool,
    pub changes_something: bool,
    /// Whether the encounter has ended, and the remedy would undo or change that ending.
    pub reverses_the_ending: bool,
    pub title: String,
    pub outcome: String,
}

/// The remedies that can be claimed for the exchange or the quick roll at `step`, which must be the latest of those.
pub fn remedies(encounter: &Encounter, step: usize) -> Vec<Remedy> {
    let point = |who| point(encounter, who).ok().filter(|remedy| remedy.changes_something);
    match encounter.steps()[step].input {
        Input::Dice { roll: Roll::Exchange { pair, .. }, .. } => {
            pair.into_iter().flat_map(|who| point(who).into_iter().chain(setback(encounter, who))).collect()
        }
        Input::QuickRoll(ref roll, _) => {
            roll.everyone().take(MOST_ROLLERS).filter_map(|roller| point(roller.who)).collect()
        }
        _ => Vec::new(),
    }
}

/// The remedy of spending a point on `who`'s latest roll. The error says why no point can be spent.
pub fn point(encounter: &Encounter, who: Id) -> crate::refusal::Result<Remedy> {
    let state = encounter.state();
    let correction = encounter.amend(&Amendment::Point(who))?;
    let replay = encounter.replay(&correction)?;
    let old: Vec<&Event> = encounter.aftermath(correction.at).collect();
    let mut changes_something = !changes_nothing(state, &old, &replay);
    let quick_roll = replay.steps.first().filter(|step| matches!(step.input, Input::QuickRoll(..)));
    let outcome = if let Some(step) = quick_roll {
        let new_outcome = quick_rolls::outcome(state, step);
        changes_something = new_outcome != quick_rolls::outcome(state, &encounter.steps()[correction.at]);
        format!("Then: {}", new_outcome.trim_end_matches('.'))
    } else if changes_something {
        replayed_outcome(&replay)
    } else if is_reread(state) {
        "It would change nothing but how the dice read".into()
    } else {
        "It would change nothing".into()
    };
    Ok(Remedy {
        who,
        is_setback: false,
        changes_something,
        reverses_the_ending: state.is_over() && replay.state.progress.outcome != state.progress.outcome,
        title: format!("{} spends a {}", state.label(who), super::phrases::point_name(&state.rules)),
        outcome,
    })
}

/// The remedy of taking a setback in place of the latest wound, if `who` may. A minion never may.
fn setback(encounter: &Encounter, who: Id) -> Option<Remedy> {
    let state = encounter.state();
    let is_allowed = encounter.amend(&Amendment::Setback { who, name: String::new(), amount: 0 }).is_ok();
    if !is_allowed || state.sheet(who).traits.minion {
        return None;
    }
    let outcome = format!("Something that you name, in place of the {}", Idiom::of(&state.rules).wound);
    Some(Remedy {
        who,
        is_setback: true,
        changes_something: true,
        reverses_the_ending: false,
        title: format!("{} takes a setback…", state.label(who)),
        outcome,
    })
}

/// The steps of the exchange that a replay begins with.
fn aftermath(replay: &Replay) -> &[Arc<Step>] {
    let open = replay.steps.iter().take_while(|step| step.after.progress.pending().is_some()).count();
    &replay.steps[..replay.steps.len().min(open + 1)]
}

/// Whether a replay with a point spent has the same effects as the `old` events, and leaves everyone as they are now.
fn changes_nothing(state: &State, old: &[&Event], replay: &Replay) -> bool {
    let is_effect = |event: &&Event| {
        !matches!(event, Event::Exchange { .. } | Event::Hit { .. } | Event::Damage { .. } | Event::SpendsPoint(_))
    };
    let new = aftermath(replay).iter().flat_map(|step| &step.events);
    let unspent = |state: &State, id| Part { spent: 0, ..state.part(id).clone() };
    new.filter(is_effect).eq(old.iter().copied().filter(is_effect))
        && state.ids().filter(|&id| replay.state.has(id)).all(|id| unspent(state, id) == unspent(&replay.state, id))
}

/// Whether, under these rules, spending a point makes the dice be read again.
fn is_reread(state: &State) -> bool {
    state.rules.facts().is_some_and(|facts| facts.dice.point_improves_roll())
}

/// Says what would happen in the replayed exchange, as in "Then: Orc is Hurt".
fn replayed_outcome(replay: &Replay) -> String {
    let is_worth_showing = |event: &Event| match event {
        Event::Exchange { .. } => is_reread(&replay.state),
        Event::LosesBonus { .. }
        | Event::Spends { .. }
        | Event::Hit { .. }
        | Event::Damage { .. }
        | Event::SpendsPoint(_) => false,
        Event::Expires { .. } | Event::Becomes(_, Presence::Standing) => false,
        _ => true,
    };
    let steps = log::with_only_events(aftermath(replay), is_worth_showing);
    let text = log::tell(&replay.state, &steps, Audience::Reader).line(0..0, 0).text();
    format!("Then: {}", if text.is_empty() { "the hit does nothing" } else { text.trim_end_matches('.') })
}
