//! A side's plan for a round, in words and as JSON.

use serde_json::{Value, json};

use crate::encounter::{Move, State};
use crate::odds::Plan;
use crate::rules::fighter::Id;
use crate::words::{listed, percent};

/// A plan in a few words: "all on Troll", or "Meg on Imp 2 and Bran heals Meg".
pub fn words(state: &State, moves: &[(Id, Move)]) -> String {
    let Some(&(first, _)) = moves.first() else { return String::new() };
    let move_of = |who: Id| moves.iter().find(|(id, _)| *id == who).map(|&(_, wanted)| wanted);
    let will_attack = |who: Id| match move_of(who) {
        Some(Move::Target(foe)) => Some(foe),
        Some(_) => None,
        None => state.part(who).condition().target,
    };
    let allies = state.ids().filter(|&id| state.stands(id) && state.part(id).side == state.part(first).side);
    let targets: Vec<Id> = allies.filter_map(will_attack).collect();
    let turns = moves.iter().any(|(_, wanted)| matches!(wanted, Move::Target(_)));
    let shared = targets.first().filter(|&foe| turns && targets.len() > 1 && targets.iter().all(|other| other == foe));
    let own = |&(who, wanted): &(Id, Move)| match wanted {
        Move::Target(foe) if shared.is_none() => Some(format!("{} on {}", state.label(who), state.label(foe))),
        Move::Heal { patient, .. } if patient == who => Some(format!("{} heals themselves", state.label(who))),
        Move::Heal { patient, .. } => Some(format!("{} heals {}", state.label(who), state.label(patient))),
        _ => None,
    };
    let all_on = shared.map(|&foe| format!("all on {}", state.label(foe)));
    listed(all_on.into_iter().chain(moves.iter().filter_map(own)), "and")
}

/// A plan with the side's chance without it and with it: "all on Troll: 71% → 84%".
pub fn with_gain(state: &State, plan: &Plan) -> String {
    let [kept, planned] = [&plan.kept, &plan.planned].map(|odds| percent(odds.chance(plan.side)));
    format!("{}: {kept} → {planned}", words(state, &plan.moves))
}

pub fn json(state: &State, plan: &Plan) -> Value {
    let action = |&(who, wanted): &(Id, Move)| {
        let verb = if matches!(wanted, Move::Heal { .. }) { "heals" } else { "attacks" };
        json!({ "name": state.sheet(who).name, verb: wanted.object().map(|other| &state.sheet(other).name) })
    };
    json!({
        "side": plan.side.0 + 1,
        "actions": plan.moves.iter().map(action).collect::<Vec<_>>(),
        "win_as_arranged": plan.kept.chance(plan.side),
        "win": plan.planned.chance(plan.side),
    })
}
