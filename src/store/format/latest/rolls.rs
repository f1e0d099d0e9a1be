//! Quick rolls, to and from their stored types.

use super::keys::Keys;
use super::types::{self as stored, Key};
use crate::campaign::{NightRoll, NightRoller};
use crate::encounter::{QuickRoll, QuickRoller};
use crate::ids::{CharacterId, RollId};
use crate::refusal::Result;
use crate::rules::dice_rule::DiceRule;
use crate::rules::quick_roll::{Against, Attempt, QuickResult};
use crate::store::format::convert::{each, same_variants};

same_variants!([stored::DiceRule] <=> DiceRule: Added, Bumped, Counted);

fn read_against<Foe>(against: stored::Against<Foe>) -> Against<Foe> {
    match against {
        stored::Against::Nothing => Against::Nothing,
        stored::Against::Difficulty(level) => Against::Difficulty(level),
        stored::Against::Resistance(rating) => Against::Resistance(rating),
        stored::Against::Someone(foe) => Against::Someone(foe),
    }
}

fn write_against<Foe>(against: Against<Foe>) -> stored::Against<Foe> {
    match against {
        Against::Nothing => stored::Against::Nothing,
        Against::Difficulty(level) => stored::Against::Difficulty(level),
        Against::Resistance(rating) => stored::Against::Resistance(rating),
        Against::Someone(foe) => stored::Against::Someone(foe),
    }
}

pub fn read(
    by: &[stored::Roller],
    against: stored::Against<stored::Roller>,
    is_action: bool,
    keys: &Keys,
) -> Result<QuickRoll> {
    let roller = |&stored::Roller { ref who, follower, ref ability, modifier, points }: &stored::Roller| {
        require!(follower != Some(0), "followers are numbered from 1");
        let follower = follower.map(|number| number - 1);
        Ok(QuickRoller { who: keys.id(who)?, follower, ability: ability.clone(), modifier, points })
    };
    Ok(QuickRoll {
        rollers: by.iter().map(roller).collect::<Result<_>>()?,
        against: read_against(against).try_map(roller)?,
        is_action,
    })
}

/// Reads a quick roll as formats 1 and 2 have it, where a second roller is the first one's opponent.
pub fn read_older(
    with: Vec<(Key, String)>,
    modifiers: [i16; 2],
    resistance: Option<i16>,
    keys: &Keys,
) -> Result<QuickRoll> {
    require!(with.len() <= modifiers.len(), "a quick roll is made by one or two");
    let roller = |((who, ability), modifier)| stored::Roller { who, follower: None, ability, modifier, points: 0 };
    let mut by: Vec<stored::Roller> = with.into_iter().zip(modifiers).map(roller).collect();
    let foe = if by.len() == 2 { by.pop() } else { None };
    let against = match (foe, resistance) {
        (Some(foe), _) => stored::Against::Someone(foe),
        (None, Some(resistance)) => stored::Against::Resistance(resistance),
        (None, None) => stored::Against::Nothing,
    };
    // In those formats, a quick roll never took the roller's action.
    let is_action = false;
    read(&by, against, is_action, keys)
}

pub fn write(roll: &QuickRoll, dice: Vec<i16>, keys: &Keys) -> stored::Input {
    let roller = |&QuickRoller { who, follower, ref ability, modifier, points }: &QuickRoller| stored::Roller {
        who: keys.key(who),
        follower: follower.map(|place| place.saturating_add(1)),
        ability: ability.clone(),
        modifier,
        points,
    };
    let against = write_against(roll.against.map(roller));
    stored::Input::Roll { by: roll.rollers.iter().map(roller).collect(), against, dice, as_action: roll.is_action }
}

impl From<stored::NightRoll> for NightRoll {
    fn from(stored::NightRoll { id, dice, attempts, story_points }: stored::NightRoll) -> Self {
        Self { id: RollId(id), dice: dice.into(), attempts: each(attempts), story_points }
    }
}

impl From<NightRoll> for stored::NightRoll {
    fn from(NightRoll { id, dice, attempts, story_points }: NightRoll) -> Self {
        Self { id: id.0, dice: dice.into(), attempts: each(attempts), story_points }
    }
}

impl From<stored::Attempt> for Attempt<NightRoller> {
    fn from(stored::Attempt { by, against, dice, points, result }: stored::Attempt) -> Self {
        let roller = |stored::NightRoller { character, name, ability }: &stored::NightRoller| NightRoller {
            character: CharacterId(*character),
            name: name.clone(),
            ability: ability.clone(),
        };
        let result = match result {
            stored::QuickResult::Tested { total, grade, rating } => {
                QuickResult::Test { total, grade: grade.map(Into::into), rating }
            }
            stored::QuickResult::Contested(reading) => QuickResult::Contest(reading.into()),
        };
        Self { by: roller(&by), against: read_against(against).map(roller), dice, points, result }
    }
}

impl From<Attempt<NightRoller>> for stored::Attempt {
    fn from(Attempt { by, against, dice, points, result }: Attempt<NightRoller>) -> Self {
        let roller = |NightRoller { character, name, ability }: &NightRoller| stored::NightRoller {
            character: character.0,
            name: name.clone(),
            ability: ability.clone(),
        };
        let result = match result {
            QuickResult::Test { total, grade, rating } => {
                stored::QuickResult::Tested { total, grade: grade.map(Into::into), rating }
            }
            QuickResult::Contest(reading) => stored::QuickResult::Contested(reading.into()),
        };
        Self { by: roller(&by), against: write_against(against.map(roller)), dice, points, result }
    }
}
