//! The state of an encounter as JSON. Users' scripts rely on the keys, so they must not change.

use serde_json::{Value, json};

use super::systems;
use crate::encounter::melee::Melee;
use crate::encounter::{Encounter, State};
use crate::rules::common::CommonRules;
use crate::rules::exchange::Situation;
use crate::rules::fighter::{Id, Roles, Side};
use crate::rules::goals::{Goal, GoalMet};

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
        "decided_by": state.progress.decided_by().map(decided_by),
        "goals": state.progress.goals().iter().map(goal).collect::<Vec<_>>(),
        "story_points": state.progress.story_points(),
        "degree": super::consequences::overall_degree(encounter),
        "steps": encounter.steps().len(),
        "cast": state.listed().into_iter().map(|id| member(state, melee.as_ref(), id)).collect::<Vec<_>>(),
    })
}

fn goal((side, Goal { hold, break_at }): (Side, Goal)) -> Value {
    json!({ "side": side.index() + 1, "hold": hold, "break_at": break_at })
}

fn decided_by(met: GoalMet) -> &'static str {
    match met {
        GoalMet::Held { .. } => "held",
        GoalMet::Broke(_) => "broke",
        GoalMet::VitalLost(_) => "vital_lost",
        GoalMet::OnlyHelpless(_) => "only_helpless",
    }
}

fn roles(state: &State, id: Id) -> Value {
    let Roles { vital, helpless, surprised, at_range, keeps_target, hangs_back, guards } = state.roles(id);
    json!({
        "vital": vital, "helpless": helpless, "surprised": surprised, "at_range": at_range,
        "keeps_target": keeps_target, "hangs_back": hangs_back, "guards": guards.map(|ward| &state.sheet(ward).name),
    })
}

fn member(state: &State, melee: Option<&Melee<'_>>, id: Id) -> Value {
    let mut keys = match melee {
        Some(melee) => {
            let mut keys = systems::of_fight(melee.rules()).json(&melee[id]);
            keys["rating"] =
                json!(melee.rules().rating(&melee[id], Situation { opponent: None, ..melee.next_situation(id) }));
            if state.roles(id) != Roles::default() {
                keys["roles"] = roles(state, id);
            }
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
