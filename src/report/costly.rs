//! Puts a costly choice into words: a sentence for Review, and a label for the plot. A choice is costly if another
//! option would have given a clearly better win chance.

use super::odds::boost_words;
use super::phrases::{choice_words, point_name, points, stance_name};
use super::plans;
use crate::encounter::{Encounter, Move, State};
use crate::odds::{Better, CostlyChoice};
use crate::rules::moves::{Declaration, Stance};
use crate::words::{listed, plural};

/// What was done and what would have been better. `cost` is the win chance that was given up, in words.
pub fn sentence(encounter: &Encounter, mistake: &CostlyChoice, cost: &str) -> String {
    let better = better_course(encounter, mistake);
    let who = encounter.state().label(mistake.who);
    match (&mistake.best, mistake.made) {
        (Better::Plan(_), _) => format!("A better plan, by {cost}: {better}."),
        (_, Some(Move::Choice(made))) => format!("{who} {}; {better} was better by {cost}.", choice_words(made).past),
        _ => format!("{who} would have done better by {better}, which was worth {cost}."),
    }
}

/// What would have been better, as in "missed: all on Troll".
pub fn label(encounter: &Encounter, mistake: &CostlyChoice) -> String {
    let better = better_course(encounter, mistake);
    match mistake.best {
        Better::Plan(_) => format!("missed: {better}"),
        Better::Move(_) => format!("missed: {} {better}", encounter.state().label(mistake.who)),
    }
}

/// Words for the move or the plan that would have been better.
fn better_course(encounter: &Encounter, mistake: &CostlyChoice) -> String {
    match &mistake.best {
        Better::Move(best) => move_as_gerund(encounter.state(), *best),
        Better::Plan(moves) => plans::words(&encounter.state_after(mistake.step), moves),
    }
}

/// Words a move in its "-ing" form, as in "raising by 2".
fn move_as_gerund(state: &State, made: Move) -> String {
    match made {
        Move::Choice(choice) => choice_words(choice).gerund.into(),
        Move::Declare(Declaration::Raise(0)) => "not raising".into(),
        Move::Declare(Declaration::Raise(by)) => format!("raising by {by}"),
        Move::Declare(Declaration::Push(0)) => "not pushing".into(),
        Move::Declare(Declaration::Push(by)) => format!("pushing {by}"),
        Move::Declare(Declaration::Stance(Stance::None)) => "taking no stance".into(),
        Move::Declare(Declaration::Stance(stance)) => {
            format!("choosing the {}", stance_name(state, stance))
        }
        Move::Declare(Declaration::Wager(wager)) => format!("wagering {wager}"),
        Move::Target(foe) => format!("turning on {}", state.label(foe)),
        Move::Heal { patient: ally, .. } | Move::Help(ally, _) => format!("helping {}", state.label(ally)),
        Move::Finish(fallen) => format!("finishing {}", state.label(fallen)),
        Move::Pass => "passing".into(),
        Move::Points(0) => format!("keeping their {}", plural(point_name(&state.rules))),
        Move::Points(count) => format!("spending {}", points(&state.rules, count)),
        Move::Add([None, None]) => "holding back".into(),
        Move::Add(boosts) => format!("adding {}", listed(boosts.into_iter().flatten().map(boost_words), "and")),
        Move::Shortfall { in_banes } => if in_banes { "taking banes" } else { "carrying the shortfall" }.into(),
    }
}
