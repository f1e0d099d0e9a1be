//! A side's plan for a round, in words and as JSON.

use serde_json::{Value, json};

use crate::encounter::{Move, State};
use crate::odds::Plan;
use crate::rules::fighter::Id;
use crate::words::{listed, percent};

/// A plan in a few words: "all on Troll", or "Meg on Imp 2 and Bran heals Meg".
pub fn words(state: &State, moves: &[(Id, Move)]) -> String {
    let Some(&(first, _)) = moves.first() else { return String::new() };
    let move_of = |who: Id| moves.iter().find(|(id, _)| *id == who).map(|&(_, planned_move)| planned_move);
    let will_attack = |who: Id| match move_of(who) {
        Some(Move::Target(foe)) => Some(foe),
        Some(_) => None,
        None => state.part(who).condition().target,
    };
    let allies = state.ids().filter(|&id| state.stands(id) && state.part(id).side == state.part(first).side);
    let targets: Vec<Id> = allies.filter_map(will_attack).collect();
    let changes_targets = moves.iter().any(|(_, planned_move)| matches!(planned_move, Move::Target(_)));
    let common_target =
        targets.first().filter(|&foe| changes_targets && targets.len() > 1 && targets.iter().all(|other| other == foe));
    let move_in_words = |&(who, planned_move): &(Id, Move)| match planned_move {
        Move::Target(foe) if common_target.is_none() => Some(format!("{} on {}", state.label(who), state.label(foe))),
        Move::Heal { patient, .. } if patient == who => Some(format!("{} heals themselves", state.label(who))),
        Move::Heal { patient, .. } => Some(format!("{} heals {}", state.label(who), state.label(patient))),
        _ => None,
    };
    let all_on = common_target.map(|&foe| format!("all on {}", state.label(foe)));
    listed(all_on.into_iter().chain(moves.iter().filter_map(move_in_words)), "and")
}

/// A plan in words, followed by the side's win chance without the plan and with it: "all on Troll: 71% → 84%".
pub fn with_gain(state: &State, plan: &Plan) -> String {
    let [kept, planned] = [&plan.kept, &plan.planned].map(|odds| percent(odds.chance(plan.side)));
    format!("{}: {kept} → {planned}", words(state, &plan.moves))
}

pub fn json(state: &State, plan: &Plan) -> Value {
    let action = |&(who, planned_move): &(Id, Move)| {
        let verb = if matches!(planned_move, Move::Heal { .. }) { "heals" } else { "attacks" };
        json!({ "name": state.sheet(who).name, verb: planned_move.object().map(|other| &state.sheet(other).name) })
    };
    json!({
        "side": plan.side.0 + 1,
        "actions": plan.moves.iter().map(action).collect::<Vec<_>>(),
        "win_as_arranged": plan.kept.chance(plan.side),
        "win": plan.planned.chance(plan.side),
    })
}
