//! The state of an encounter for scripts. These keys are promised to stay.

use serde_json::{Value, json};

use super::systems;
use crate::encounter::melee::Melee;
use crate::encounter::{Encounter, State};
use crate::rules::common::CommonRules;
use crate::rules::exchange::Situation;
use crate::rules::fighter::Id;

pub fn show(encounter: &Encounter) -> Value {
    let state = encounter.state();
    let setup = state.melee_setup();
    let melee = setup.as_ref().map(|setup| state.melee(setup));
    json!({
        "title": encounter.setup().title,
        "rules": state.rules.preset().key(),
        "round": state.progress.round,
        "over": state.is_over(),
        "winner": state.winner().map(|side| side.index() + 1),
        "steps": encounter.steps().len(),
        "cast": state.listed().into_iter().map(|id| member(state, melee.as_ref(), id)).collect::<Vec<_>>(),
    })
}

fn member(state: &State, melee: Option<&Melee<'_>>, id: Id) -> Value {
    let mut keys = match melee {
        Some(melee) => {
            let mut keys = systems::of_fight(melee.rules()).json(&melee[id]);
            keys["rating"] =
                json!(melee.rules().rating(&melee[id], Situation { opponent: None, ..melee.next_situation(id) }));
            keys["followers"] = json!(melee[id].followers.not_lost());
            keys
        }
        None => systems::of_contest(&state.rules).map(|contest| contest.json(state, id)).unwrap_or_default(),
    };
    keys["name"] = json!(state.sheet(id).name);
    keys["side"] = json!(state.part(id).side.index() + 1);
    keys["out"] = json!(state.is_out(id));
    keys["points"] = json!(state.points(id));
    keys
}
