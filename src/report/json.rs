//! The state of an encounter for scripts. These keys are promised to stay.

use serde_json::{Map, Value, json};

use super::card::next_footing;
use crate::encounter::melee::Melee;
use crate::encounter::{Encounter, State};
use crate::rules::System;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Severity;

pub fn show(encounter: &Encounter) -> Value {
    let state = encounter.state();
    let field = state.field();
    let melee = field.as_ref().map(|field| state.melee(field));
    json!({
        "title": encounter.setup().title,
        "rules": state.rules.preset().key(),
        "round": state.clock.round,
        "over": state.is_over(),
        "winner": state.winner().map(|side| side.index() + 1),
        "steps": encounter.steps().len(),
        "cast": state.listed().into_iter().map(|id| member(state, melee.as_ref(), id)).collect::<Vec<_>>(),
    })
}

fn member(state: &State, melee: Option<&Melee<'_>>, id: Id) -> Value {
    let (sheet, part) = (state.sheet(id), state.part(id));
    let mut keys = Map::new();
    let mut put = |key: &str, value: Value| keys.insert(key.into(), value);
    put("name", json!(sheet.name));
    put("side", json!(part.side.index() + 1));
    put("out", json!(state.is_out(id)));
    put("points", json!(state.points(id)));
    if let Some(melee) = melee {
        let (fighter, now) = (&melee[id], part.now);
        put("rating", json!(melee.rules().rating(fighter, next_footing(melee, id))));
        put("followers", json!(fighter.retinue.not_lost()));
        if melee.rules().fudge().is_some() {
            put("bonus", json!(now.bonus));
            put("risk", json!(now.risk));
            put("boxes", json!(now.wounds.total()));
        } else {
            put(
                "wound",
                json!(match (now.presence, now.wounds.worst()) {
                    (Presence::Down | Presence::Finished, _) => "dying",
                    (_, Some(Severity::Severe)) => "injured",
                    (_, Some(_)) => "hurt",
                    (_, None) => "none",
                }),
            );
        }
    }
    match state.rules.system() {
        System::Fight(_) => {}
        System::Coins(_) => {
            let captain =
                state.captain(part.side).or_else(|| state.ids().find(|&other| state.part(other).side == part.side));
            if captain == Some(id) || state.presence(id) == Presence::Finished {
                put("coins", json!(state.clock.wager.coins[part.side.index().min(1)].max(0)));
            }
        }
        system => {
            put("rating", json!(state.pool(id).dice));
            put("banes", json!(sheet.banes.len()));
            put(
                "boons",
                if let System::Race(_) = system { json!(part.boons) } else { json!(state.clock.progress.boons) },
            );
            if let System::Race(race) = system
                && race.is_chase()
            {
                let runners = state.runners();
                put("gap", json!(race.gap(&runners, &runners[id.index()])));
            }
        }
    }
    Value::Object(keys)
}
