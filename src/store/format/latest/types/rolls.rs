//! The stored form of quick rolls, whether they are made in an encounter or between encounters.

use serde::{Deserialize, Serialize};

use super::{Grade, Key, Reading};
use crate::store::format::convert::is_default;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roller {
    pub who: Key,
    /// The number of the follower who rolls in their place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follower: Option<usize>,
    pub ability: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifier: i16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u8,
}

#[derive(Serialize, Deserialize)]
pub enum Against<Foe> {
    Nothing,
    Difficulty(i16),
    Resistance(i16),
    Someone(Foe),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightRoll {
    pub id: u64,
    pub dice: DiceRule,
    pub attempts: Vec<Attempt>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub story_points: u8,
}

#[derive(Serialize, Deserialize)]
pub enum DiceRule {
    Added,
    Bumped,
    Counted,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    pub by: NightRoller,
    pub against: Against<NightRoller>,
    pub dice: [i16; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: [u8; 2],
    pub result: QuickResult,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightRoller {
    pub character: u64,
    pub name: String,
    pub ability: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum QuickResult {
    Tested {
        total: i32,
        #[serde(skip_serializing_if = "Option::is_none")]
        grade: Option<Grade>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rating: Option<i32>,
    },
    Contested(Reading),
}
