//! What the Fight view says about the moment, over and beside the rows.

use super::board::Row;
use crate::encounter::{Coup, Encounter, Roll, State};
use crate::rules::System;
use crate::rules::challenge::Attempts;
use crate::rules::coins::{Boost, Coins};
use crate::rules::fighter::Side;
use crate::rules::race::Goal;
use crate::sheet::rating::ladder;
use crate::words::{capitalised, counted, signed};

/// How far the round has come, and the terms that it is played on.
pub fn progress(encounter: &Encounter, rows: &[Row]) -> String {
    let state = encounter.state();
    let run = state.clock.round - u32::from(!state.is_over());
    let parts = match state.rules.system() {
        System::Fight(_) if state.is_over() => Vec::new(),
        System::Fight(fight) => {
            let done = rows.iter().filter(|row| row.played.is_some()).count();
            let risk = fight.fudge().map(|fudge| format!("risk {}", ladder(fudge.risk)));
            [format!("{done} of {} done", counted(rows.len(), "exchange"))].into_iter().chain(risk).collect()
        }
        System::Challenge(challenge) => {
            let of = if let Attempts::Retry { attempts, .. } = challenge.attempts {
                attempts as usize
            } else {
                challenge.stages.len()
            };
            vec![format!("of {of}"), format!("{} spent", challenge.pace.spent(state.clock.progress.rolls.into()))]
        }
        System::Race(race) => {
            let goal = match race.goal {
                Goal::Race { length, margin: 0 } if state.clock.round > length as u32 => {
                    "a run-off between those tied".into()
                }
                Goal::Race { length, margin: 0 } => format!("of {length}"),
                Goal::Race { margin, .. } => format!("a lead of {margin} wins"),
                Goal::Chase { margin, .. } => format!("caught at a gap of 0, away at {margin}"),
            };
            vec![goal, format!("{} spent", race.pace.spent(run))]
        }
        System::Coins(coins) => vec![format!("a {} contest", coins.category.name())],
    };
    parts.join(" · ")
}

/// The name and the terms of a waiting roll that is not an exchange.
pub fn side_roll(state: &State, roll: Roll) -> (String, String) {
    let (words, scale) = (state.rules.words(), state.rules.scale());
    let hands = state.hands(roll).unwrap_or_default();
    let patient = state.clock.pending.map(|pending| pending.names()[1]).or(hands.first().and_then(|hand| hand.roller));
    let resistance = || Some(state.rules.fight()?.resistance(&state.fighter(patient?)).into());
    let against = hands.get(1).map(|hand| hand.rating).or_else(resistance);
    let [own, against] = [hands.first().map(|hand| hand.rating), against]
        .map(|rating| rating.map(|rating| scale.show(rating)).unwrap_or_default());
    let title = match (roll, &state.clock.augmenting) {
        (_, Some(augmenting)) => format!("{} for {}", augmenting.with.1, signed(augmenting.asks)),
        (Roll::Heal(healer), _) => format!("{} by {}", capitalised(words.healing()), state.label(healer)),
        (Roll::Resist(_), _) => "Partial immunity".into(),
        _ => capitalised(words.regeneration()),
    };
    (title, format!("{own} against {against}"))
}

/// The side that may try a coup, or is trying one, with its chances of a win, a draw and a loss. Before it is
/// tried, they suppose that both sides add the most that they can.
pub fn coup_chances(state: &State, rules: &Coins) -> Option<(Side, [f64; 3])> {
    let wager = state.clock.wager;
    if let (Coup::Trying, Some((beaten, _)), false) = (wager.coup, wager.defeat, state.is_over()) {
        return Some((Side(1 - beaten.0), rules.coup_chances(1 - beaten.index(), wager.boosts)));
    }
    let victor = state.coup_offer()?;
    let (_, trying) = state.play(crate::encounter::Input::Coup).ok()?;
    let best = |reserves: [u16; 3]| {
        let usable = Boost::ALL.into_iter().filter(|&boost| boost.counts_in_coup() && reserves[boost as usize] > 0);
        usable.max_by_key(|&boost| rules.score(0, [Some(boost), None]))
    };
    Some((victor, rules.coup_chances(victor.index(), [0, 1].map(|side| trying.reserves(rules, Side(side)).map(best)))))
}

/// Who has a regeneration roll coming at the round's end; empty if nobody has.
pub fn regenerating(state: &State) -> String {
    let Some(field) = state.field() else { return String::new() };
    let names: Vec<String> =
        state.melee(&field).regenerations().take(6).map(|roll| state.label(roll.patient)).collect();
    if names.is_empty() {
        String::new()
    } else {
        format!("At the round's end: {} for {}", state.rules.words().regeneration(), crate::words::listed(names, "and"))
    }
}
