//! From the stored types to the engine's types.

use std::sync::Arc;

use super::goals;
use super::keys::Keys;
use super::read_state::{augment, change, level, optional_id, outcome, presence};
use super::rolls;
use super::sheets::Gallery;
use super::sides::side;
use super::types::{self as stored, Key};
use super::victory;
use crate::encounter::{
    AbilityRef, Entrant, Event, Exit, FollowerStatus, Input, Lasts, Modifier, Roll, Ruling, Step, Timestamp,
};
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::coins::{Boost, Coup, Defeat};
use crate::rules::event::StruckFollower;
use crate::rules::exchange::{Attack, Bout, Choice, Grade, Mitigation, Overrides, Reading};
use crate::rules::fighter::Id;
use crate::rules::moves::{Declaration, Help, Stance};
use crate::rules::quick_roll::QuickResult;
use crate::store::format::convert::{each, same_variants};
use crate::words::excerpt;

same_variants!([stored::Lasts] <=> Lasts: Exchange, Rounds(rounds), Fight, Pinned);
same_variants!([stored::Grade] <=> Grade: Fumble, Failure, Success, Critical);
same_variants!([stored::Defeat] <=> Defeat: Minor, Major, Complete);
same_variants!([stored::Boost] <=> Boost: Marginal, Full, Point);
same_variants!([stored::Stance] <=> Stance: None, Attack, Defence);
same_variants!([stored::Coup] <=> Coup: Untried, Trying, Tried);

/// Converts a follower's number in a file, which counts from 1, to an index.
fn follower_index(number: usize) -> Result<usize> {
    number.checked_sub(1).ok_or_else(|| refusal!("followers are numbered from 1"))
}

impl From<stored::FollowerStatus> for FollowerStatus {
    fn from(status: stored::FollowerStatus) -> Self {
        match status {
            stored::FollowerStatus::Present => Self::Present,
            stored::FollowerStatus::Benched { through_round } => Self::Benched(through_round),
            stored::FollowerStatus::Lost => Self::Lost,
        }
    }
}

impl From<stored::Reading> for Reading {
    fn from(stored::Reading { ratings, grades, lead }: stored::Reading) -> Self {
        Self { ratings, grades: grades.map(|grades| grades.map(Into::into)), lead }
    }
}

impl From<stored::Modifier> for Modifier {
    fn from(stored::Modifier { name, amount, lasts, since_round, augment }: stored::Modifier) -> Self {
        Self { name, amount, lasts: lasts.into(), since: since_round, augment }
    }
}

/// Converts a cast, or a group who join together, and returns their keys too. A refusal comes with the index of the
/// entrant that it is about.
pub fn entrants(list: Vec<stored::Entrant>, gallery: &Gallery) -> Result<(Vec<Entrant>, Keys), (usize, Refusal)> {
    let mut keys = Keys::default();
    for (place, entrant) in list.iter().enumerate() {
        // An entrant with no key gets their name as a key or, if that is taken, their name with a number.
        match entrant.key.clone() {
            None if keys.has(&entrant.sheet.name) && place < crate::limits::FIGHTERS => {
                keys.add_for(&entrant.sheet.name)
            }
            key => keys.add(key.unwrap_or_else(|| entrant.sheet.name.clone())).map_err(|cause| (place, cause))?,
        }
    }
    let convert = |entrant: stored::Entrant| {
        Ok(Entrant {
            side: side(entrant.side)?,
            arrives: entrant.arrives,
            leader: optional_id(entrant.leader, &keys)?,
            target: optional_id(entrant.target, &keys)?,
            modifiers: each(entrant.modifiers),
            roles: goals::read_roles(&entrant.roles, &keys)?,
            sheet: Arc::new(gallery.sheet(entrant.sheet)?),
        })
    };
    let entrants =
        list.into_iter().enumerate().map(|(place, entrant)| convert(entrant).map_err(|cause| (place, cause)));
    Ok((entrants.collect::<Result<_, _>>()?, keys))
}

fn pair([first, second]: &[Key; 2], keys: &Keys) -> Result<[Id; 2]> {
    Ok([keys.id(first)?, keys.id(second)?])
}

/// Finds whether `key` is the first (0) or the second (1) fighter of an exchange.
fn place_in(pair: &[Key; 2], key: &Key) -> Result<usize> {
    pair.iter().position(|other| other == key).ok_or_else(|| refusal!("{} is not in that exchange", excerpt(key)))
}

/// Refuses an opening state that leaves out any of the cast.
pub fn check_opening(opening: &stored::Change, keys: &Keys) -> Result<()> {
    if let Some(key) = keys.all().iter().find(|&key| opening.cast.iter().all(|status| status.who != *key)) {
        refuse!("{} was not in the cast when play began; bring them in with the entry add", excerpt(key));
    }
    Ok(())
}

/// Converts the next step of an encounter, and notes the keys of any who join in it.
pub fn step(step: stored::Step, rules: &Rules, keys: &mut Keys, gallery: &Gallery) -> Result<Step> {
    for (key, _) in &step.after.sheets {
        if !keys.has(key) {
            keys.add(key.clone())?;
        }
    }
    let mut events = Vec::with_capacity(step.events.len());
    for stored_event in step.events {
        events.push(event(stored_event, rules, keys)?);
    }
    Ok(Step {
        input: input(step.input, keys, gallery)?,
        events,
        after: change(step.after, rules, keys, gallery)?,
        joined: step.same_entry,
        played_at: step.at.map(Timestamp),
    })
}

fn input(input: stored::Input, keys: &Keys, gallery: &Gallery) -> Result<Input> {
    use stored::Input as Stored;
    let id = |key: Key| keys.id(&key);
    let ids = |list: Vec<Key>| list.into_iter().map(id).collect::<Result<Vec<_>>>();
    let ability_of = |who, ability| id(who).map(|who| AbilityRef(who, ability));
    Ok(match input {
        Stored::Exchange { between, dice, points_spent_by, setback_for, waived, second_attacks } => {
            let mut mitigation = [Mitigation::default(); 2];
            for key in &points_spent_by {
                let points = &mut mitigation[place_in(&between, key)?].points;
                *points = points.saturating_add(1);
            }
            for key in &setback_for {
                mitigation[place_in(&between, key)?].spared = true;
            }
            let [first, second] = pair(&between, keys)?;
            Input::Dice {
                roll: Roll::Exchange { pair: [first, second], second_attacks },
                faces: dice,
                overrides: Overrides { mitigation, waived },
            }
        }
        Stored::ResistRoll { who, dice } => Input::dice(Roll::Resist(id(who)?), dice),
        Stored::RegenerationRoll { who, dice } => Input::dice(Roll::Regenerate(id(who)?), dice),
        Stored::HealingRoll { who, dice } => Input::dice(Roll::Aid(id(who)?), dice),
        Stored::AugmentRoll { who, dice } => Input::dice(Roll::Augment(id(who)?), dice),
        Stored::Stage { boons } => Input::dice(Roll::Stage, boons),
        Stored::Toss { heads } => Input::dice(Roll::Toss, heads),
        Stored::Ride(who) => Input::Choose(id(who)?, Choice::Ride),
        Stored::Cash(who) => Input::Choose(id(who)?, Choice::Cash),
        Stored::Take(who) => Input::Choose(id(who)?, Choice::Take),
        Stored::Strike(who) => Input::Choose(id(who)?, Choice::Strike),
        Stored::Raise { who, by } => Input::Declare(id(who)?, Declaration::Raise(by)),
        Stored::Push { who, by } => Input::Declare(id(who)?, Declaration::Push(by)),
        Stored::Stance { who, is } => Input::Declare(id(who)?, Declaration::Stance(is.into())),
        Stored::Wager { who, points } => Input::Declare(id(who)?, Declaration::Wager(points)),
        Stored::Assist { who, ally } => Input::Help { who: id(who)?, ally: id(ally)?, help: Help::Assist },
        Stored::Lend { who, ally, points } => Input::Help { who: id(who)?, ally: id(ally)?, help: Help::Lend(points) },
        Stored::Augment(stored) => Input::Augment(augment(stored, keys)?),
        Stored::Use { who, ability } => Input::Use(ability_of(who, ability)?),
        Stored::Heal { who, ability, patient } => {
            Input::Heal { with: ability_of(who, ability)?, patient: id(patient)? }
        }
        Stored::Finish { who, fallen } => Input::Finish { who: id(who)?, fallen: id(fallen)? },
        Stored::Roll { by, against, dice, as_action } => {
            Input::QuickRoll(rolls::read(&by, against, as_action, keys)?, dice)
        }
        Stored::QuickRoll { with, modifiers, resistance, dice } => {
            Input::QuickRoll(rolls::read_older(with, modifiers, resistance, keys)?, dice)
        }
        Stored::Pass { who, words } => Input::Pass(id(who)?, words),
        Stored::Await(who) => Input::Await(id(who)?),
        Stored::Goal(goal) => goals::read_goal(goal).map(|(side, goal)| Input::Goal(side, goal))?,
        Stored::Roles(who, roles) => Input::Roles(id(who)?, goals::read_roles(&roles, keys)?),
        Stored::ChangeSides { who, side: to } => Input::ChangeSides { who: ids(who)?, side: side(to)? },
        Stored::Target { who, foe } => Input::Target { who: id(who)?, foe: id(foe)? },
        Stored::Add(joining) => Input::Join(entrants(joining, gallery).map_err(|(_, cause)| cause)?.0),
        Stored::Regroup { who, sizes } => Input::Regroup { who: ids(who)?, sizes },
        Stored::Promote { leader, follower: number } => {
            Input::Promote { leader: id(leader)?, follower: follower_index(number)? }
        }
        Stored::Yield(who) => Input::Leave(ids(who)?, Exit::Yield),
        Stored::Flee(who) => Input::Leave(ids(who)?, Exit::Flee),
        Stored::Remove(who) => Input::Leave(ids(who)?, Exit::Remove),
        Stored::Return(who) => Input::Return(ids(who)?),
        Stored::End { winning_side } => Input::End(winning_side.map(side).transpose()?),
        Stored::PlayOn => Input::PlayOn,
        Stored::Modifier { on, name, amount, lasts } => {
            Input::Modify { who: ids(on)?, name, amount, lasts: lasts.into() }
        }
        Stored::Lift { who, name } => Input::Lift(id(who)?, name),
        Stored::Setback { who, name, amount } => Input::Setback { who: id(who)?, name, amount },
        Stored::Set(who, set) => Input::Set(id(who)?, ruling(set)?),
        Stored::Edit(who, sheet) => Input::Edit(id(who)?, Arc::new(gallery.sheet(*sheet)?)),
        Stored::Rules(rules) => Input::Rules(Arc::new(rules.0)),
        Stored::Effect(who, effect) => Input::Effect(id(who)?, effect),
        Stored::Note(text) => Input::Note(text),
        Stored::CarryShortfall => Input::Shortfall { in_banes: false },
        Stored::TakeBanes => Input::Shortfall { in_banes: true },
        Stored::Lead(who) => Input::Lead(id(who)?),
        Stored::Bane { who, name } => Input::Bane(id(who)?, name),
        Stored::BuyOff { who, bane } => Input::Buy(id(who)?, bane),
        Stored::Sell { who, bane } => Input::Sell(id(who)?, bane),
        Stored::Tick { who, ability } => Input::Tick(ability_of(who, ability)?),
        Stored::Point(who) => Input::Point(id(who)?),
        Stored::Coup => Input::Coup,
    })
}

fn ruling(ruling: stored::Ruling) -> Result<Ruling> {
    Ok(match ruling {
        stored::Ruling::Wounds(wounds) => Ruling::Wounds(wounds.into()),
        stored::Ruling::Out => Ruling::Out,
        stored::Ruling::Up => Ruling::Up,
        stored::Ruling::Bonus(bonus) => Ruling::Bonus(bonus),
        stored::Ruling::Risk(risk) => Ruling::Risk(level(&risk)?),
        stored::Ruling::Points(points) => Ruling::Points(points),
        stored::Ruling::Follower { number, status } => Ruling::Follower(follower_index(number)?, status.into()),
        stored::Ruling::Boons(boons) => Ruling::Boons(boons),
        stored::Ruling::Coins(coins) => Ruling::Coins(coins),
    })
}

fn event(event: stored::Event, rules: &Rules, keys: &Keys) -> Result<Event> {
    use stored::Event as Stored;
    let id = |key: Key| keys.id(&key);
    Ok(match event {
        Stored::RoundBegins(round) => Event::RoundBegins(round),
        Stored::Ends(ending) => Event::Ends(outcome(ending)?),
        Stored::GoalMet(met) => Event::GoalMet(goals::read_met(met, keys)?),
        Stored::Closes { who, shooter } => Event::Closes { who: id(who)?, shooter: id(shooter)? },
        Stored::Becomes(who, now) => Event::Becomes(id(who)?, presence(now, keys)?),
        Stored::Expires { who, name } => Event::Expires { who: id(who)?, name },
        Stored::Exchange {
            between,
            only_attacker,
            attacker,
            shot,
            dice,
            ratings,
            grades,
            lead,
            with_edge_and_armour,
            final_lead,
        } => {
            let attack = match (only_attacker, attacker) {
                (Some(key), _) if shot => [Attack::ShotByFirst, Attack::ShotBySecond][place_in(&between, &key)?],
                (Some(key), _) => [Attack::ByFirst, Attack::BySecond][place_in(&between, &key)?],
                (_, Some(key)) => [Attack::LedByFirst, Attack::LedBySecond][place_in(&between, &key)?],
                _ => Attack::Mutual,
            };
            let bout = Bout { pair: pair(&between, keys)?, attack };
            Event::Exchange {
                bout,
                dice,
                plain: stored::Reading { ratings, grades, lead }.into(),
                armed: with_edge_and_armour.map(Into::into),
                victory: victory::from_number(bout, final_lead.unwrap_or(lead), rules),
            }
        }
        Stored::Waived => Event::Waived,
        Stored::Holds(who) => Event::Holds(id(who)?),
        Stored::LosesBonus { who, was } => Event::LosesBonus { who: id(who)?, was },
        Stored::Gains { who, from, to } => Event::Builds { who: id(who)?, from, to },
        Stored::Spends { who, was, left } => Event::Spends { who: id(who)?, was, left },
        Stored::Hit { on, level: word } => Event::Hit { on: id(on)?, level: level(&word)? },
        Stored::SpendsPoint(who) => Event::SpendsPoint(id(who)?),
        Stored::FollowerBenched { leader, name, member } => {
            Event::FollowerBenched { leader: id(leader)?, follower: struck_follower(name, optional_id(member, keys)?) }
        }
        Stored::FollowerLost { leader, name, member } => {
            Event::FollowerLost { leader: id(leader)?, follower: struck_follower(name, optional_id(member, keys)?) }
        }
        Stored::Immune(who) => Event::Immune(id(who)?),
        Stored::RollsToResist { who, dice, reading } => Event::Resists { who: id(who)?, dice, reading: reading.into() },
        Stored::TakesSetback(who) => Event::Spared(id(who)?),
        Stored::Unharmed(who) => Event::Unharmed(id(who)?),
        Stored::Shaken(who) => Event::Shaken(id(who)?),
        Stored::Wounded { who, from, to } => Event::Wounded { who: id(who)?, from: from.into(), to: to.into() },
        Stored::TakesOver { who, from } => Event::TakesOver { heir: id(who)?, from: id(from)? },
        Stored::RollsToHeal { healer, patient, dice, reading, wounds_left } => Event::Healing {
            healer: optional_id(healer, keys)?,
            patient: id(patient)?,
            dice,
            reading: reading.into(),
            mended: wounds_left.map(Into::into),
        },
        Stored::Finishes { who, fallen } => Event::Finishes { who: id(who)?, fallen: id(fallen)? },
        Stored::Augments { who, ability, bonus, reading } => {
            Event::Augments { who: id(who)?, ability, bonus, reading: reading.map(Into::into) }
        }
        Stored::AugmentsTwiceAlike(who) => Event::AugmentsTwiceAlike(id(who)?),
        Stored::Tested { total, grade, rating } => {
            Event::QuickRoll(QuickResult::Test { total, grade: grade.map(Into::into), rating })
        }
        Stored::Contested(reading) => Event::QuickRoll(QuickResult::Contest(reading.into())),
        Stored::Damage { on, factor, from_stances, wound_level } => {
            Event::Damage { on: id(on)?, factor, stances: from_stances, level: wound_level }
        }
        Stored::FollowerTakes { leader, points } => Event::FollowerTakes { leader: id(leader)?, points },
        Stored::PointsComeOff { who, left } => Event::Eased { who: id(who)?, left },
        Stored::Advantage { who, from, to } => Event::Advantage { who: id(who)?, from, to },
        Stored::Regains { who, from, to } => Event::Regains { who: id(who)?, from, to },
        Stored::Beaten { who, degree } => Event::Beaten { who: id(who)?, degree },
        Stored::RollsToHelp { who, ally, dice, reading } => {
            Event::Helps { who: id(who)?, ally: id(ally)?, dice, reading: reading.into() }
        }
        Stored::Attempt { who, stage, boons, in_hand, difficulty } => {
            Event::Attempt { who: id(who)?, stage, boons, had: in_hand, difficulty }
        }
        Stored::Passes { stage } => Event::Passes { stage },
        Stored::FallsShort { by } => Event::Short(by),
        Stored::NextIsHarder { by } => Event::Harder(by),
        Stored::TakesBanes { who, count } => Event::Banes { who: id(who)?, count },
        Stored::Runs { who, boons, banes, total } => Event::Runs { who: id(who)?, boons, banes, total },
        Stored::Gap { quarry, gap } => Event::Gap { quarry: id(quarry)?, gap },
        Stored::Toss { between, heads, half_points } => {
            Event::Toss { leaders: pair(&between, keys)?, coins: heads, scores: half_points }
        }
        Stored::LosesCoins { who, points, left } => Event::LosesCoins { who: id(who)?, points, left },
        Stored::Defeated { who, defeat } => Event::Defeated { who: id(who)?, defeat: defeat.into() },
    })
}

fn struck_follower(name: String, member: Option<Id>) -> StruckFollower {
    match member {
        Some(member) => StruckFollower::Member(member),
        None if name.is_empty() => StruckFollower::Unnamed,
        None => StruckFollower::Named(name),
    }
}
