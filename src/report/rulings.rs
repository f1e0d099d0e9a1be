//! The GM's rulings in words: what changed, from what to what.

use super::goals;
use super::inputs::{lasting, names};
use super::phrases::{bonus_word, condition};
use super::prose::Prose;
use crate::encounter::{FollowerStatus, Input, Lender, Ruling, State};
use crate::notation::cast::trait_items;
use crate::report::idiom::Idiom;
use crate::rules::fighter::{Id, Presence};
use crate::rules::options::ValueKind;
use crate::rules::{Rules, Shape};
use crate::sheet::Sheet;
use crate::sheet::rating::ladder;
use crate::words::{counted, signed};

pub fn is_ruling(input: &Input) -> bool {
    matches!(
        input,
        Input::Modify { .. }
            | Input::Lift(..)
            | Input::Set(..)
            | Input::Edit(..)
            | Input::Rules(_)
            | Input::Goal(..)
            | Input::Roles(..)
    )
}

/// Puts a ruling into words, and ignores any other input. If the state `before` the ruling is not given, the prose's
/// own state is used.
pub fn tell(prose: &mut Prose<'_>, input: &Input, before: Option<&State>) {
    let before = before.unwrap_or(prose.state);
    if !is_ruling(input) || !input.names().into_iter().all(|id| before.has(id)) {
        return;
    }
    // This gives the amount of each modifier of that name that a character had before the ruling.
    let amounts_named = |who: Id, name: &str| -> Vec<i32> {
        before
            .part(who)
            .modifiers
            .iter()
            .filter(|modifier| modifier.name == name)
            .map(|modifier| modifier.amount.into())
            .collect()
    };
    match input {
        Input::Modify { who, name, amount, lasts } => {
            names(prose.flag("Ruling:").say(format!("{name} {} on ", signed(*amount))), who);
            prose.say(format!(" {}", lasting(*lasts)));
            if let Some((&id, had)) =
                who.iter().map(|id| (id, amounts_named(*id, name))).find(|(_, had)| !had.is_empty())
            {
                let total = signed(had.iter().sum::<i32>() + i32::from(*amount));
                prose.who(id).say(format!(" had {name} already, and they add up to {total}"));
            }
            prose
        }
        Input::Lift(who, name) => {
            let had = amounts_named(*who, name);
            let amount = had.first().filter(|&&amount| amount != 0).map(|&amount| format!(" {}", signed(amount)));
            prose.flag("Ruling:").name(*who).say(format!("'s {name}{} is lifted", amount.unwrap_or_default()));
            match &had[..] {
                [_, rest @ ..] if !rest.is_empty() => {
                    prose.say(format!("; {name} {} remains", signed(rest.iter().sum::<i32>())))
                }
                _ => prose,
            }
        }
        Input::Set(_, Ruling::Out | Ruling::Up) => prose.flag_next("Ruling:"),
        Input::Set(who, ruling) => prose.flag("Ruling:").name(*who).say(value_change(before, *who, *ruling)),
        Input::Edit(who, sheet) => {
            let changes = edits(before.sheet(*who), sheet, &before.rules);
            let changes = if changes.is_empty() { " is changed".into() } else { format!(": {}", changes.join("; ")) };
            prose.flag("Ruling:").name(*who).say(format!("'s sheet{changes}"))
        }
        Input::Goal(side, goal) => {
            prose.flag("Ruling:").say(format!("{} now {}", before.side_in_words(*side), goals::goal(*goal)))
        }
        Input::Roles(who, roles) => {
            let side = before.part(*who).side;
            let [was, is] = [before.roles(*who), *roles].map(|roles| goals::roles(before, side, roles));
            let dropped = was.iter().filter(|role| !is.contains(role)).map(|role| format!("no longer {role}"));
            let changes: Vec<String> = is.iter().filter(|role| !was.contains(role)).cloned().chain(dropped).collect();
            let changes = if changes.is_empty() { "as it was".into() } else { changes.join("; ") };
            prose.flag("Ruling:").name(*who).say(format!("'s role: {changes}"))
        }
        Input::Rules(rules) => prose.flag("Ruling:").say(option_changes(&before.rules, rules)),
        _ => prose,
    };
}

/// The words that follow a name when the GM sets one of that character's values, as in "'s risk goes from Fair to
/// Good".
fn value_change(state: &State, who: Id, ruling: Ruling) -> String {
    let part = state.part(who);
    let now = state.part(who).condition();
    let (what, [from, to]) = match ruling {
        Ruling::Wounds(to) => (String::new(), [now.ticked(), to].map(|wounds| condition(state, who, wounds))),
        Ruling::Out | Ruling::Up => return String::new(),
        Ruling::Bonus(to) => {
            (format!("'s {}", bonus_word(state)), [now.own.held().unwrap_or(0), to].map(|held| held.to_string()))
        }
        Ruling::Risk(to) => ("'s risk".into(), [now.own.risk().unwrap_or(0), to].map(ladder)),
        Ruling::Points(to) => {
            (String::new(), [state.points(who), to].map(|points| super::phrases::points(&state.rules, points)))
        }
        Ruling::Follower(index, to) => {
            let status = |status| match status {
                FollowerStatus::Present => "present".into(),
                FollowerStatus::Benched(_) => String::from(Idiom::of(&state.rules).benched),
                FollowerStatus::Lost => "lost".into(),
            };
            let name = state.lender_name(who, &Lender::Follower(index));
            (format!("'s {name}"), [part.follower(index, state.progress.round), to].map(status))
        }
        Ruling::Boons(to) => {
            let is_shared = matches!(state.rules.shape(), Shape::Challenge(_));
            let from = if is_shared { state.progress.stages().boons.into() } else { part.boons() };
            (String::new(), [from, to.into()].map(|boons| counted(boons, "boon")))
        }
        Ruling::Coins(to) => {
            (String::new(), [state.progress.coins().left(part.side), to].map(|coins| counted(coins, "coin")))
        }
    };
    let is_left_down = matches!(ruling, Ruling::Wounds(_)) && state.presence(who) == Presence::Down;
    match from == to {
        true if is_left_down => "'s wounds are unchanged, and they are still down".into(),
        true => format!("{what} stays at {to}"),
        false => format!("{what} goes from {from} to {to}"),
    }
}

/// Phrases for those changes to a sheet that affect play. The GM's notes are private, and are not repeated.
fn edits(old: &Sheet, new: &Sheet, rules: &Rules) -> Vec<String> {
    const MOST_LISTED: usize = 6;
    let items = |sheet: &Sheet| -> Vec<String> {
        let rated = |ability| super::phrases::ability(ability, rules);
        sheet
            .abilities
            .iter()
            .map(rated)
            .chain(trait_items(sheet, rules))
            .chain(sheet.effects.clone())
            .chain(sheet.consequences.iter().map(ToString::to_string))
            .chain(sheet.banes.clone())
            .collect()
    };
    let was = items(old);
    let is = items(new);
    let only_in = |one: &[String], other: &[String]| {
        one.iter().filter(|item| !other.contains(item)).take(MOST_LISTED).cloned().collect::<Vec<_>>().join(", ")
    };
    let mut changes = Vec::new();
    if old.name != new.name {
        changes.push(format!("{} → {}", old.name, new.name));
    }
    changes.extend(match [only_in(&was, &is), only_in(&is, &was)] {
        [gone, gained] if gone.is_empty() && gained.is_empty() => None,
        [gone, gained] if gone.is_empty() => Some(format!("gains {gained}")),
        [gone, gained] if gained.is_empty() => Some(format!("loses {gone}")),
        [gone, gained] => Some(format!("{gone} → {gained}")),
    });
    if old.in_use != new.in_use
        && let Some(ability) = new.ability()
    {
        changes.push(format!("now uses {}", ability.name));
    }
    changes
}

fn option_changes(old: &Rules, new: &Rules) -> String {
    let changes = new.changes_from(old).into_iter().map(|setting| match setting.kind {
        ValueKind::Words(_) => match new.shipped_words() {
            Some(conflict) => format!("the words are now those of a {}", conflict.name()),
            None => "the words are changed".into(),
        },
        _ => format!("{}: {} → {}", setting.label, old.value(setting.key).unwrap_or_default(), setting.value),
    });
    let text = changes.collect::<Vec<_>>().join("; ");
    if text.is_empty() { "the rule options are changed".into() } else { text }
}
