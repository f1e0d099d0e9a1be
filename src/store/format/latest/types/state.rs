//! The state that is stored after each step.

use serde::{Deserialize, Serialize};

use super::{
    Defeat, FollowerStatus, Goal, GoalMet, Key, Lasts, Level, Outcome, Presence, Roles, Sheet, SideNumber, Stance,
    Wounds,
};
use crate::store::format::convert::is_default;
use crate::store::format::notation::RuleOptions;

/// The encounter after a step. It holds all the state of the encounter as a whole, but only those members of the cast
/// who changed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    pub round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub ended_by_gm: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub play_on: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub story_points: u8,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<GoalMet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Waiting>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub augment_roll: Option<Augment>,
    #[serde(skip_serializing_if = "is_default")]
    pub stage_is_run: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub challenge: Challenge,
    #[serde(skip_serializing_if = "is_default")]
    pub coins: Coins,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cast: Vec<Status>,
    /// The sheets that changed. A key that has not appeared before belongs to a newcomer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<(Key, Sheet)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Box<RuleOptions>>,
}

/// The choice or roll that the encounter is waiting for.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Waiting {
    Choice {
        winner: Key,
        loser: Key,
        margin: i16,
        #[serde(default, skip_serializing_if = "is_default")]
        losers_points: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        setback: bool,
    },
    ResistRoll {
        who: Key,
        attacker: Key,
        hit: i16,
        #[serde(default, skip_serializing_if = "is_default")]
        pierces_immunity: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        setback: bool,
    },
    /// A roll to heal. A roll to assist an ally, or to lend them points, is stored as this too.
    HealingRoll {
        healer: Option<Key>,
        patient: Key,
        rating: i16,
        /// The resistance to a roll to assist or to lend. A roll to heal has none.
        #[serde(skip_serializing_if = "Option::is_none")]
        against: Option<i16>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Augment {
    pub who: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: String,
    /// The ally whose ability is used, if it is not one of `who`'s own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ally: Option<Key>,
    /// The follower who is used in place of an ability.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follower: Option<usize>,
    /// The bonus that a rolled augment asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asks: Option<i16>,
    pub lasts: Lasts,
}

/// How far a challenge has come. [`crate::rules::challenge::StageProgress`] explains the fields.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Challenge {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runner: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub stages_passed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub rolls: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub boons: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub owed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub short: u16,
}

/// The state of a coin contest.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Coins {
    /// How many coins each side has left.
    pub left: [i16; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Added>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defeated: Option<Defeated>,
    #[serde(skip_serializing_if = "is_default")]
    pub coup: Coup,
}

/// What a side's leader, or an ally, has added to the next toss.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Added {
    pub side: SideNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_ally: bool,
    pub adds: Boost,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defeated {
    pub side: SideNumber,
    pub defeat: Defeat,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Boost {
    Marginal,
    Full,
    Point,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Coup {
    #[default]
    Untried,
    Trying,
    Tried,
}

/// All that play changes about one member of the cast. Each rule system uses only some of the fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    pub who: Key,
    pub side: SideNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is: Presence,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_in_round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: Wounds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Level>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub raised: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pushed: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shaken_rounds: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stance: Stance,
    #[serde(default, skip_serializing_if = "is_default")]
    pub near_death: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub follower_points: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub assists: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub advantage: i16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub starting_advantage: i16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wager: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub acted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub augmenting: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub regenerated: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub awaited: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gave_up_attack: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub newly_paired: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roles: Roles,
    /// The leader of the group with which the fighter was made vital.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vital_with: Option<Key>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub followers: Vec<FollowerStatus>,
    /// The fighter's own status as a follower, while they are in someone else's group.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_group: FollowerStatus,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modifiers: Vec<Modifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub points_spent: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boons: i32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: String,
    pub amount: i16,
    pub lasts: Lasts,
    #[serde(default)]
    pub since_round: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub augment: bool,
}
