//! The degree of a whole sequence, and the benefits and consequences that the GM is offered after a contest.
//!
//! The terms are those of the QuestWorlds rules. A sequence is a fight of several exchanges, and a degree is the size
//! of a victory. A benefit is a lasting bonus for a victor, and a consequence is a lasting penalty for a loser.

use crate::encounter::{Encounter, Event, Input, State, Step};
use crate::rules::fighter::{Id, Presence};
use crate::rules::quick_roll::QuickResult;
use crate::sheet::Consequence;
use crate::words::{listed, signed};

/// A benefit for some victors, or a consequence for some losers, that the GM has yet to name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub who: Vec<Id>,
    pub amount: i16,
    pub label: String,
}

/// The degree of a sequence that has been won, which is the degree by which the best-rated loser was beaten. The degree
/// is 0 if the dice beat none of the losers.
pub fn overall_degree(encounter: &Encounter) -> Option<u8> {
    let state = encounter.state();
    let winner = state.winner().filter(|_| state.rules.has_consequences())?;
    let defeat = |event: &Event| match *event {
        Event::Beaten { who, degree } if state.part(who).side != winner && state.is_out(who) => Some((who, degree)),
        _ => None,
    };
    let defeats = encounter.steps().iter().flat_map(|step| &step.events).filter_map(defeat);
    Some(defeats.max_by_key(|&(who, _)| state.fighter(who).stats.ability).map_or(0, |(_, degree)| degree))
}

/// The offers after a contest of this degree. The players' side comes first, together and then one by one.
fn offers(state: &State, victors: &[Id], losers: &[Id], degree: u8) -> Vec<Offer> {
    let size = Consequence::size_at(degree);
    let mut offers = Vec::new();
    for (all, amount, word) in [(victors, size, "benefit"), (losers, -size, "consequence")] {
        // A side of several gets one offer for all of them together, and then one offer for each.
        let mut recipients = Vec::new();
        if all.len() > 1 {
            recipients.push(all.to_vec());
        }
        recipients.extend(all.iter().map(|&id| vec![id]));
        for who in recipients {
            let names = match who.len() {
                ..=3 => listed(who.iter().map(|&id| state.label(id)), "and"),
                count => format!("all {count} of {}", state.side_in_words(state.part(who[0]).side)),
            };
            offers.push(Offer { label: format!("A {word} of {} for {names}", signed(amount)), who, amount });
        }
    }
    offers.sort_by_key(|offer| state.part(offer.who[0]).side != state.players);
    offers
}

pub fn after_sequence(encounter: &Encounter) -> Vec<Offer> {
    let state = encounter.state();
    let Some(degree) = overall_degree(encounter) else { return Vec::new() };
    let took_part =
        |&id: &Id| !matches!(state.presence(id), Presence::Expected | Presence::Removed | Presence::Following(_));
    let (victors, losers): (Vec<Id>, Vec<Id>) =
        state.listed().into_iter().filter(took_part).partition(|&id| Some(state.part(id).side) == state.winner());
    offers(state, &victors, &losers, degree)
}

/// The offers after a step, if it is a quick contest that somebody won.
pub fn after_contest(state: &State, step: &Step) -> Vec<Offer> {
    let (Input::QuickRoll(roll, faces), Ok(dice)) = (&step.input, state.dice_rule()) else { return Vec::new() };
    let attempts = roll.attempts(faces, &step.events);
    let (lead, degree) = match (dice.group_contest(&attempts), attempts.first().map(|attempt| attempt.result)) {
        (Some([own, theirs]), _) => (own - theirs, (own - theirs).abs()),
        (None, Some(QuickResult::Contest(reading))) => (reading.lead.into(), reading.degree().into()),
        _ => (0, 0),
    };
    if lead == 0 || !state.rules.has_consequences() {
        return Vec::new();
    }
    let rollers: Vec<Id> = roll.rollers.iter().map(|roller| roller.who).collect();
    let foe: Vec<Id> = roll.against.foe().map(|foe| foe.who).into_iter().collect();
    let degree = degree.min(u8::MAX.into()) as u8;
    if lead > 0 { offers(state, &rollers, &foe, degree) } else { offers(state, &foe, &rollers, degree) }
}
