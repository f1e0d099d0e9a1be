//! Goals and roles in words: what they are, how they stand, and how they ended the fight.

use crate::encounter::State;
use crate::odds::{Odds, Way};
use crate::rules::fighter::{Id, Presence, Roles, Side};
use crate::rules::goals::{Goal, GoalMet};
use crate::words::{capitalised, counted, listed, plural};

/// The foes count as nearly beaten when the players' chance of beating them is at least this.
const ALL_BUT_WON: f64 = 0.95;
/// A fight that is all but won drags if it will last this many more rounds, counting the one under way.
const DRAGGING_ROUNDS: f64 = 2.5;

fn are_out(count: u16) -> String {
    format!("{count} {} out", if count == 1 { "is" } else { "are" })
}

/// A side's goal as it is set, such as "hold for 5 rounds" or "run when 3 are out".
pub fn goal(Goal { hold, break_at }: Goal) -> String {
    let hold = hold.map(|rounds| format!("hold for {}", counted(rounds, "round")));
    let parts: Vec<String> =
        hold.into_iter().chain(break_at.map(|count| format!("run when {}", are_out(count)))).collect();
    if parts.is_empty() { "fight to the last".into() } else { parts.join(", but ") }
}

/// A few words for each of a fighter's roles. `side` is the side that the fighter is on.
pub fn roles(state: &State, side: Side, roles: Roles) -> Vec<String> {
    let Roles { vital, helpless, surprised, at_range, keeps_target, hangs_back, guards } = roles;
    let flags = [
        (vital, if side == state.players { "must live" } else { "vital" }),
        (helpless, "helpless"),
        (surprised, "surprised"),
        (at_range, "at range"),
        (keeps_target, "keeps target"),
        (hangs_back, "hangs back"),
    ];
    let guards = guards.filter(|&ward| state.has(ward)).map(|ward| format!("guards {}", state.label(ward)));
    flags.into_iter().filter(|(has, _)| *has).map(|(_, words)| words.to_owned()).chain(guards).collect()
}

/// The roles that one of the cast has now.
pub fn roles_of(state: &State, id: Id) -> Vec<String> {
    roles(state, state.part(id).side, state.roles(id))
}

/// The name of a vital fighter, whose fall beats their side. For a group that is vital as a whole, the name is a
/// plural. The second value says whether it is a plural.
fn vital_name(state: &State, id: Id) -> (String, bool) {
    let group = state.part(id).condition().vital_group;
    let is_one_of_several =
        group.is_some() && state.ids().any(|other| other != id && state.part(other).condition().vital_group == group);
    if is_one_of_several {
        (format!("the {}", plural(state.sheet(id).base_name())), true)
    } else {
        (state.label(id), false)
    }
}

/// A side's vital fighters, with each vital group given once.
fn vital_fighters(state: &State, side: Side) -> Vec<Id> {
    let mut groups = Vec::new();
    let mut fighters = Vec::new();
    for id in state.ids() {
        let part = state.part(id);
        let Some(group) = part.condition().vital_group else { continue };
        if part.side == side && part.presence != Presence::Removed && !groups.contains(&group) {
            groups.push(group);
            fighters.push(id);
        }
    }
    fighters
}

/// How each goal stands, as in "Envoy must live" or "Foes run when 2 more are out".
pub fn standings(state: &State) -> Vec<String> {
    let Some(setup) = state.melee_setup().filter(|setup| setup.has_goals_or_roles) else { return Vec::new() };
    let melee = state.melee(&setup);
    let mut lines = Vec::new();
    for side in (0..state.sides.len() as u8).map(Side) {
        let name = state.side_name(side);
        let Goal { hold, break_at } = setup.goals.of(side);
        lines.extend(hold.map(|round| format!("{name} hold to the end of round {round}")));
        let vital: Vec<(String, bool)> =
            vital_fighters(state, side).into_iter().map(|id| vital_name(state, id)).collect();
        let names = || vital.iter().map(|(name, _)| name);
        match vital.last() {
            None => {}
            Some(_) if side == state.players => {
                lines.push(capitalised(&format!("{} must live", listed(names(), "and"))))
            }
            Some((_, is_plural)) => lines.push(format!(
                "{name} run if {} {}",
                listed(names(), "or"),
                if *is_plural { "fall" } else { "falls" }
            )),
        }
        lines.extend(break_at.map(|limit| match melee.losses(side) {
            0 => format!("{name} run when {}", are_out(limit)),
            out => {
                let more = limit.saturating_sub(out).max(1);
                format!("{name} run when {more} more {} out", if more == 1 { "is" } else { "are" })
            }
        }));
    }
    lines
}

/// A sentence, without its full stop, on why a side has won or is beaten.
pub fn reason(state: &State, met: GoalMet) -> String {
    capitalised(&match met {
        GoalMet::Held { side, rounds } => {
            format!("{} have held for {}", state.side_in_words(side), counted(rounds, "round"))
        }
        GoalMet::Broke(side) => format!("{} have lost too many, and the rest run", state.side_in_words(side)),
        GoalMet::VitalLost(who) if state.has(who) => {
            let (name, is_plural) = vital_name(state, who);
            let has_fallen = !matches!(state.presence(state.leader(who)), Presence::Yielded | Presence::Fled);
            let verb = match (has_fallen, is_plural) {
                (true, false) => "falls",
                (true, true) => "fall",
                (false, false) => "is gone",
                (false, true) => "are gone",
            };
            format!("{name} {verb}, and the rest run")
        }
        GoalMet::VitalLost(_) => "someone vital falls, and the rest run".into(),
        GoalMet::OnlyHelpless(side) => {
            format!("{} have only the helpless left, and they run", state.side_in_words(side))
        }
    })
}

/// Each way in which the fight may end, with its winner and its chance. The players' wins come first. The list is empty
/// for a fight that can only end with a side wiped out.
pub fn likely_endings(state: &State, odds: &Odds) -> Vec<(Side, String, f64)> {
    let has_other_ways =
        odds.ways.iter().any(|ways| ways[..Way::FoesWipedOut as usize].iter().any(|&chance| chance > 0.0));
    if !has_other_ways {
        return Vec::new();
    }
    let mut endings = Vec::new();
    for (winner, ways) in (0..).map(Side).zip(&odds.ways) {
        let loser = (state.sides.len() == 2).then(|| Side(1 - winner.0));
        let losers = loser.map_or(format!("The foes of {}", state.side_in_words(winner)), |side| state.side_name(side));
        for (way, &chance) in Way::ALL.into_iter().zip(ways).filter(|(_, chance)| **chance > 0.0) {
            let words = match (way, loser.map(|side| vital_fighters(state, side)).as_deref()) {
                (Way::Held, _) => format!("{} hold", state.side_name(winner)),
                (Way::FoesBroke, _) => format!("{losers} run"),
                (Way::VitalFoeLost, Some(&[only])) => format!("{} lost", capitalised(&vital_name(state, only).0)),
                (Way::VitalFoeLost, _) => format!("{losers} lose someone vital"),
                (Way::FoesWipedOut, _) => format!("{losers} wiped out"),
            };
            endings.push((winner, words, chance));
        }
    }
    endings.sort_by_key(|(winner, ..)| *winner != state.players);
    endings
}

/// The foes who could be made to run, if they have been hurt, are all but beaten, and would still take a while to
/// finish.
pub fn foes_who_might_run(state: &State, odds: &Odds) -> Option<Vec<Id>> {
    let foes = || state.ids().filter(|&id| state.part(id).side != state.players);
    let has_suffered = |id| {
        let fighter = state.fighter(id);
        fighter.has_fallen()
            || fighter.is_wounded()
            || state.followers_lost(id).next().is_some()
            || fighter.now.own.is_shared_by_group()
    };
    // A win by holding out does not beat the foes, so its chance is not counted.
    let by_holding = odds.ways.get(state.players.index()).map_or(0.0, |ways| ways[Way::Held as usize]);
    let is_foregone = odds.chance(state.players) - by_holding >= ALL_BUT_WON && odds.mean_rounds >= DRAGGING_ROUNDS;
    let is_due = is_foregone
        && state.rules.fight().is_some()
        && !state.is_over()
        && state.progress.round > 1
        && foes().any(has_suffered);
    is_due.then(|| foes().filter(|&id| !state.is_out(id)).collect())
}

/// Says what a fighter's roles mean.
pub fn explain(state: &State, id: Id) -> String {
    let Roles { vital, helpless, surprised, at_range, keeps_target, hangs_back, guards } = state.roles(id);
    let guard = guards.map(|ward| format!("While they stand, no foe can target {}.", state.label(ward)));
    let flags = [
        (vital, VITAL),
        (helpless, HELPLESS),
        (surprised, SURPRISED),
        (at_range, AT_RANGE),
        (keeps_target, KEEPS_TARGET),
        (hangs_back, HANGS_BACK),
    ];
    flags
        .into_iter()
        .filter(|(has, _)| *has)
        .map(|(_, help)| help.to_owned())
        .chain(guard)
        .collect::<Vec<_>>()
        .join(" ")
}

// The tooltips for the roles.
pub const VITAL: &str = "If they are out, their side is beaten and the rest of it run.";
pub const HELPLESS: &str = "They never attack, and only defend themselves.";
pub const SURPRISED: &str = "In the round in which they enter, they only defend themselves.";
pub const AT_RANGE: &str = "They shoot without risk, until a foe spends an attack on closing with them.";
pub const KEEPS_TARGET: &str = "The odds never have them turn to another foe while theirs is standing.";
pub const HANGS_BACK: &str = "They stay out of the pairings and are free to assist, while an ally is left to fight.";
