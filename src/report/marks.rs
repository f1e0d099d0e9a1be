//! The marks on a plot. A mark says what a step did to someone, in the word or two that a graph has room for.

use super::phrases::{absence, condition, row_name, stance_name};
use crate::encounter::{AbilityRef, Event, Input, Ruling, State, Step};
use crate::report::idiom::Idiom;
use crate::rules::event::StruckFollower;
use crate::rules::fighter::{Id, Presence};
use crate::rules::moves::Declaration;
use crate::sheet::{Severity, Wounds};
use crate::words::{counted, signed};

/// A loss of fewer advantage points than this shows on the plotted line, and needs no mark.
pub const LEAST_MARKED_LOSS: i16 = 5;

/// The kinds of mark. Where labels are crowded, the kind that is listed earlier here keeps its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    /// A character leaves play, for example by falling or fleeing.
    Exit,
    /// A hit, a bane, or a loss of coins.
    Hit,
    /// One of a character's followers takes a hit for them.
    Follower,
    Healing,
    Arrival,
    /// Something that a character chose to do, such as a raise or a stance, or a stage that they passed.
    Move,
    /// A change that the GM made by hand.
    Ruling,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// How many steps had been played once the marked event had happened.
    pub steps: usize,
    pub kind: MarkKind,
    pub who: Id,
    /// The level of a hit, where the system has levels; it is where the mark goes on the graph of risk.
    pub level: Option<i16>,
    pub text: String,
}

/// The marks for one step. `state` is the state after it, `steps` is the count of steps played by then, and
/// `cast_before` is the size of the cast before it.
pub fn of_step(state: &State, step: &Step, cast_before: usize, steps: usize) -> Vec<Mark> {
    let mut marks = Vec::<Mark>::new();
    let mut level = None;
    let mut arrival_word = "comes in";
    for event in &step.events {
        match *event {
            Event::Hit { level: hit, .. } => level = Some(hit),
            Event::Healing { .. } => arrival_word = "gets up",
            Event::RoundBegins(_) => arrival_word = "arrives",
            _ => {}
        }
        let Some((kind, who, text)) = of_event(state, event, arrival_word) else { continue };
        let is_by_the_hit = matches!(kind, MarkKind::Hit | MarkKind::Follower | MarkKind::Exit);
        // Successive events for one character share a mark, such as a wound and the yielding that it brings, or healing
        // and getting up.
        match marks.last_mut().filter(|last| last.who == who) {
            Some(last) => {
                last.kind = last.kind.min(kind);
                last.text = format!("{}, {text}", last.text);
            }
            None => marks.push(Mark { steps, kind, who, level: level.filter(|_| is_by_the_hit), text }),
        }
    }
    let joiners = state.ids().skip(cast_before).filter(|&id| state.stands(id));
    let others = joiners.map(|id| (MarkKind::Arrival, id, "arrives".into())).chain(of_input(state, &step.input));
    for (kind, who, text) in others {
        if marks.iter().all(|mark| mark.who != who) {
            marks.push(Mark { steps, kind, who, level: None, text });
        }
    }
    marks
}

/// The kind, the character and the text of an event's mark, if it has one. `arrival_word` is the text for someone who
/// comes into play.
fn of_event(state: &State, event: &Event, arrival_word: &str) -> Option<(MarkKind, Id, String)> {
    // A member of a group gets a mark of their own, and so is not named here.
    let named = |follower: &StruckFollower| match follower {
        StruckFollower::Named(name) => name.clone(),
        _ => format!("a {}", state.rules.follower_word()),
    };
    Some(match *event {
        Event::Wounded { who, from, to } => (MarkKind::Hit, who, wound(state, who, from, to)),
        Event::FollowerLost { leader, ref follower } => {
            (MarkKind::Follower, leader, format!("loses {}", named(follower)))
        }
        Event::FollowerBenched { leader, ref follower } => {
            (MarkKind::Follower, leader, format!("{} {}", named(follower), Idiom::of(&state.rules).benched))
        }
        Event::Unharmed(who) | Event::Immune(who) => {
            (MarkKind::Hit, who, String::from(Idiom::of(&state.rules).unharmed))
        }
        Event::Spared(who) => (MarkKind::Hit, who, "a setback".into()),
        Event::Shaken(who) => (MarkKind::Hit, who, "shaken".into()),
        Event::Banes { who, count } => (MarkKind::Hit, who, counted(count, "bane")),
        Event::LosesCoins { who, points, .. } => (MarkKind::Hit, who, format!("loses {points}")),
        Event::Defeated { who, defeat } => (MarkKind::Exit, who, defeat.name().into()),
        Event::Healing { patient, mended: Some(left), .. } => {
            (MarkKind::Healing, patient, format!("now {}", worst(state, patient, left)))
        }
        Event::Eased { who, left } => (MarkKind::Healing, who, format!("down to {left}")),
        Event::FollowerTakes { leader, points } => (MarkKind::Follower, leader, format!("a follower takes {points}")),
        Event::Advantage { who, from, to } if from.saturating_sub(to) >= LEAST_MARKED_LOSS => {
            (MarkKind::Hit, who, format!("loses {}", from.abs_diff(to)))
        }
        Event::Finishes { fallen, .. } => (MarkKind::Exit, fallen, "finished".into()),
        Event::TakesOver { heir, .. } => (MarkKind::Arrival, heir, "takes over".into()),
        Event::Becomes(who, Presence::Standing) => (MarkKind::Arrival, who, arrival_word.into()),
        Event::Becomes(who, presence) => (MarkKind::Exit, who, absence(state, presence).into()),
        Event::Passes { ref stage } => (MarkKind::Move, state.challenger()?, format!("{stage} passed")),
        Event::Short(short) => (MarkKind::Hit, state.challenger()?, format!("{short} short")),
        _ => return None,
    })
}

/// The kind, the character and the text of a mark for each character whom an input names.
fn of_input(state: &State, input: &Input) -> Vec<(MarkKind, Id, String)> {
    let (kind, text) = match *input {
        Input::Declare(_, Declaration::Raise(by)) => (MarkKind::Move, format!("raises {by}")),
        Input::Declare(_, Declaration::Push(by)) => (MarkKind::Move, format!("pushes {by}")),
        Input::Declare(_, Declaration::Stance(stance)) => (MarkKind::Move, stance_name(state, stance).into()),
        Input::Declare(_, Declaration::Wager(wager)) => (MarkKind::Move, format!("wagers {wager}")),
        Input::Tick(AbilityRef(_, ref ability)) => (MarkKind::Move, format!("ticks {ability}")),
        Input::Point(_) => (MarkKind::Move, "a hero point".into()),
        Input::Bane(_, ref bane) => (MarkKind::Hit, bane.clone()),
        Input::Set(who, Ruling::Wounds(wounds)) => (MarkKind::Ruling, format!("ruled {}", worst(state, who, wounds))),
        Input::Modify { ref name, amount, .. } => (MarkKind::Ruling, format!("{name} {}", signed(amount))),
        Input::Setback { ref name, .. } => (MarkKind::Ruling, name.clone()),
        Input::Lift(_, ref name) => (MarkKind::Ruling, format!("{name} lifted")),
        Input::Set(..) => (MarkKind::Ruling, "a ruling".into()),
        Input::Edit(..) => (MarkKind::Ruling, "sheet changed".into()),
        _ => return Vec::new(),
    };
    input.names().into_iter().map(|who| (kind, who, text.clone())).collect()
}

/// Words for the wound that took `who` from the wounds `from` to the wounds `to`, such as "Very Hurt" or, under the
/// ordeal rules, "Height 2".
fn wound(state: &State, who: Id, from: Wounds, to: Wounds) -> String {
    match (state.rules.default_box_count(), Severity::ALL.into_iter().rfind(|&row| to[row] > from[row])) {
        _ if from == to => String::from(Idiom::of(&state.rules).wounded),
        (None, Some(row)) => row_name(state, who, row),
        _ => worst(state, who, to),
    }
}

/// Words for the worst of these wounds.
fn worst(state: &State, who: Id, wounds: Wounds) -> String {
    match (wounds.worst(), state.sheet(who).traits.boxes_name.as_str()) {
        (Some(row @ (Severity::Hurt | Severity::Severe)), _) => row_name(state, who, row),
        (Some(row), name) if state.rules.has_named_boxes() && !name.is_empty() => {
            format!("{name} {}", wounds[row])
        }
        _ => condition(state, who, wounds),
    }
}
