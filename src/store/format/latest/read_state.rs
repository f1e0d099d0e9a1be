//! Converts the state that is stored after each step to the engine's types.

use std::sync::Arc;

use super::goals;
use super::keys::Keys;
use super::sheets::Gallery;
use super::sides::side;
use super::types::{self as stored, Key};
use crate::encounter::{
    AbilityRef, Augment, Change, FightProgress, HealingRoll, Lender, Outcome, Part, Pending, Progress, ShapePart,
};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::challenge::StageProgress;
use crate::rules::coins::CoinContest;
use crate::rules::exchange::{Blow, HelpRoll, Hit, Mitigation, Win, WonBy};
use crate::rules::fighter::{Condition, Id, Presence, Side};
use crate::rules::moves::Declaration;
use crate::rules::own_state::{Advantage, OwnState, Score, Stake};
use crate::sheet::rating::read_ladder;
use crate::store::format::convert::{each, shape_progress};
use crate::words::excerpt;

pub fn change(change: stored::Change, rules: &Rules, keys: &Keys, gallery: &Gallery) -> Result<Change> {
    let stored::Challenge { runner, stages_passed, rolls, boons, owed, short } = change.challenge;
    let augmenting = |stored| augment(stored, keys).map(Box::new);
    let fight = FightProgress {
        play_on: change.play_on,
        story_points: change.story_points,
        goals: goals::read_goals(change.goals)?,
        decided_by: change.decided_by.map(|met| goals::read_met(met, keys)).transpose()?,
        pending: change.waiting.map(|waiting| pending(waiting, keys)).transpose()?,
        augment_roll: change.augment_roll.map(augmenting).transpose()?,
    };
    let challenge = (optional_id(runner, keys)?, StageProgress { passed: stages_passed, rolls, boons, owed, short });
    let progress = Progress {
        round: change.round,
        outcome: change.outcome.map(outcome).transpose()?,
        called: change.ended_by_gm,
        shape: shape_progress(rules, fight, challenge, change.stage_is_run, coins(change.coins)?),
    };
    // The lists are allocated at their exact size, since every step keeps its own.
    let mut sheets = Vec::with_capacity(change.sheets.len());
    let mut parts = Vec::with_capacity(change.cast.len());
    for (key, sheet) in change.sheets {
        sheets.push((keys.id(&key)?, Arc::new(gallery.sheet(sheet)?)));
    }
    for stored_status in change.cast {
        parts.push((keys.id(&stored_status.who)?, Arc::new(status(stored_status, rules, keys)?)));
    }
    Ok(Change { progress, sheets, parts, rules: change.rules.map(|rules| Arc::new(rules.0)) })
}

fn pending(waiting: stored::Waiting, keys: &Keys) -> Result<Pending> {
    Ok(match waiting {
        stored::Waiting::Choice { winner, loser, margin, losers_points, setback } => Pending::Choice(Win {
            winner: keys.id(&winner)?,
            loser: keys.id(&loser)?,
            by: WonBy::Lead(margin),
            mitigation: Mitigation { points: losers_points, spared: setback },
        }),
        stored::Waiting::ResistRoll { who, attacker, hit, pierces_immunity, setback } => Pending::Resist(Hit {
            attacker: keys.id(&attacker)?,
            victim: keys.id(&who)?,
            blow: Blow { level: hit, pierces_immunity },
            spared: setback,
        }),
        stored::Waiting::HealingRoll { healer: Some(helper), patient, rating, against: Some(resistance) } => {
            Pending::Help(HelpRoll { helper: keys.id(&helper)?, ally: keys.id(&patient)?, rating, resistance })
        }
        stored::Waiting::HealingRoll { healer, patient, rating, .. } => {
            Pending::Heal(HealingRoll { healer: optional_id(healer, keys)?, patient: keys.id(&patient)?, rating })
        }
    })
}

fn coins(stored::Coins { left, added, defeated, coup }: stored::Coins) -> Result<CoinContest> {
    let mut boosts = [[None; 2]; 2];
    for boost in added {
        let of_side =
            boosts.get_mut(side(boost.side)?.index()).ok_or_else(|| refusal!("a coin contest has two sides"))?;
        // Each side has the leader's boost first, and then an ally's.
        of_side[usize::from(boost.by_ally)] = Some(boost.adds.into());
    }
    let defeat = defeated.map(|loser| side(loser.side).map(|side| (side, loser.defeat.into()))).transpose()?;
    Ok(CoinContest { coins: left, boosts, defeat, coup: coup.into() })
}

fn status(status: stored::Status, rules: &Rules, keys: &Keys) -> Result<Part> {
    // A file may hold the fields of any kind of contest. Only those that these rules use are kept.
    let shape = match Part::new(rules, Side(0)).shape {
        ShapePart::None => ShapePart::None,
        ShapePart::Runner(_) => ShapePart::Runner(status.boons),
        ShapePart::Fighter(opening) => ShapePart::Fighter(condition(&status, opening.own, keys)?),
    };
    Ok(Part {
        side: side(status.side)?,
        arrives: status.arrives,
        presence: presence(status.is, keys)?,
        left_in: status.left_in_round,
        followers: each(status.followers),
        in_group: status.in_group.into(),
        modifiers: each(status.modifiers),
        spent: status.points_spent,
        shape,
    })
}

/// Converts a fighter's condition. `opening` is the state in which the rules start every fighter. Only its variant is
/// used, to tell which of the stored fields belong to these rules.
fn condition(status: &stored::Status, opening: OwnState, keys: &Keys) -> Result<Condition> {
    let stance = Declaration::Stance(status.stance.into());
    let (own, declarations) = match opening {
        OwnState::None => (opening, vec![]),
        OwnState::Stake(_) => (
            OwnState::Stake(Stake { bonus: status.bonus, risk: status.risk.as_deref().map_or(Ok(0), level)? }),
            vec![Declaration::Raise(status.raised), Declaration::Push(status.pushed)],
        ),
        OwnState::Shaken(_) => (OwnState::Shaken(status.shaken_rounds), vec![]),
        OwnState::NearDeath(_) => (OwnState::NearDeath(status.near_death), vec![stance]),
        OwnState::Score(_) => (
            OwnState::Score(Score { points: 0, follower_points: status.follower_points, assists: status.assists }),
            vec![stance],
        ),
        OwnState::Advantage(_) => (
            OwnState::Advantage(Advantage { points: status.advantage, starting: status.starting_advantage }),
            vec![Declaration::Wager(status.wager)],
        ),
    };
    let mut condition = Condition {
        target: status.target.as_ref().map(|key| keys.id(key)).transpose()?,
        own,
        declared: declarations.into_iter().find(|declaration| !declaration.is_nothing()),
        acted: status.acted,
        busy: status.augmenting,
        regenerated: status.regenerated,
        is_awaited: status.awaited,
        gave_up_attack: status.gave_up_attack,
        is_newly_paired: status.newly_paired,
        roles: goals::read_roles(&status.roles, keys)?,
        vital_group: status.vital_with.as_ref().map(|key| keys.id(key)).transpose()?,
        ..Condition::default()
    };
    condition.set_ticked(status.wounds.into());
    Ok(condition)
}

pub(super) fn augment(
    stored::Augment { who, ability, ally, follower, asks, lasts }: stored::Augment,
    keys: &Keys,
) -> Result<Augment> {
    let giver = keys.id(ally.as_ref().unwrap_or(&who))?;
    let who = keys.id(&who)?;
    let from = follower.map_or(Lender::Ability(AbilityRef(giver, ability)), Lender::Follower);
    Ok(Augment { who, from, asks, lasts: lasts.into() })
}

/// Reads a word of the Fudge ladder, such as `Good`, as a number.
pub(super) fn level<T: TryFrom<i64>>(text: &str) -> Result<T> {
    let level = read_ladder(text).and_then(|level| level.try_into().ok());
    level.ok_or_else(|| refusal!("{} is not a level such as Good", excerpt(text)))
}

pub(super) fn optional_id(key: Option<Key>, keys: &Keys) -> Result<Option<Id>> {
    key.map(|key| keys.id(&key)).transpose()
}

pub(super) fn outcome(outcome: stored::Outcome) -> Result<Outcome> {
    Ok(match outcome {
        stored::Outcome::Won { side: number } => Outcome::Won(side(number)?),
        stored::Outcome::Draw => Outcome::Draw,
        stored::Outcome::Failed => Outcome::Failed,
    })
}

pub(super) fn presence(presence: stored::Presence, keys: &Keys) -> Result<Presence> {
    Ok(match presence {
        stored::Presence::Standing => Presence::Standing,
        stored::Presence::Expected => Presence::Expected,
        stored::Presence::Following(leader) => Presence::Following(keys.id(&leader)?),
        stored::Presence::Down => Presence::Down,
        stored::Presence::Finished => Presence::Finished,
        stored::Presence::Yielded => Presence::Yielded,
        stored::Presence::Fled => Presence::Fled,
        stored::Presence::Removed => Presence::Removed,
        stored::Presence::Caught => Presence::Caught,
        stored::Presence::Escaped => Presence::Escaped,
        stored::Presence::Outrun => Presence::Outrun,
    })
}
