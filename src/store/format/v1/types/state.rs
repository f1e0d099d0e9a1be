//! The state that is stored after each step, in format 1.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Defeat, Id, Lasts, Mercy, Outcome, Post, Presence, Sheet, Side, Using, Wounds};
use crate::store::format::notation::RuleOptions;

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Change {
    pub clock: Clock,
    pub sheets: BTreeMap<Id, Box<Sheet>>,
    pub parts: BTreeMap<Id, Box<Part>>,
    pub rules: Option<Box<RuleOptions>>,
}

/// The state of the encounter as a whole.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clock {
    pub round: u32,
    pub outcome: Option<Outcome>,
    /// Whether the GM ended the encounter.
    pub called: bool,
    pub play_on: bool,
    pub pending: Option<Pending>,
    pub augmenting: Option<Augmenting>,
    /// Whether the present stage of a race has been run.
    pub run: bool,
    pub runner: Option<Id>,
    pub progress: Progress,
    pub wager: Wager,
}

/// The choice or roll that the encounter is waiting for.
#[derive(Deserialize, Serialize)]
pub enum Pending {
    Choice(Win),
    Resist(Strike),
    Heal(Mending),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Win {
    pub winner: Id,
    pub loser: Id,
    pub margin: i16,
    #[serde(default)]
    pub mercy: Mercy,
}

/// A hit that its victim has yet to roll to resist.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub attacker: Id,
    pub victim: Id,
    pub blow: Blow,
    #[serde(default)]
    pub spared: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub level: i16,
    /// Whether the blow pierces immunity.
    #[serde(default)]
    pub telling: bool,
}

/// A healing roll that is yet to be made.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Mending {
    pub healer: Option<Id>,
    pub patient: Id,
    pub rating: i16,
}

/// An augment that is yet to be rolled for.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Augmenting {
    pub with: Using,
    pub asks: i16,
    pub lasts: Lasts,
}

/// How far a challenge has come.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    pub passed: u16,
    pub rolls: u16,
    pub boons: u16,
    pub owed: u16,
    pub short: u16,
}

/// The state of a coin contest.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wager {
    pub coins: [i16; 2],
    /// For each side, what its leader and then an ally add to the next toss.
    pub boosts: [[Option<Boost>; 2]; 2],
    pub defeat: Option<(Side, Defeat)>,
    pub coup: Coup,
}

#[derive(Deserialize, Serialize)]
pub enum Boost {
    Marginal,
    Full,
    Point,
}

#[derive(Default, Deserialize, Serialize)]
pub enum Coup {
    #[default]
    Untried,
    Trying,
    Tried,
}

/// All that play changes about one member of the cast.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub side: Side,
    pub arrives: u16,
    pub now: Condition,
    pub left_in: u32,
    pub followers: Vec<Post>,
    /// The fighter's own status as a follower, while they are in someone else's group.
    pub post: Post,
    pub modifiers: Vec<Modifier>,
    /// How many points the fighter has spent.
    pub spent: u8,
    pub boons: i32,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    pub presence: Presence,
    pub target: Option<Id>,
    pub wounds: Wounds,
    pub bonus: u8,
    pub risk: i8,
    pub raised: u8,
    pub pushed: u8,
    pub shaken: u8,
    pub acted: bool,
    /// Whether the fighter has spent this round on an augment.
    pub busy: bool,
    pub regenerated: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub name: String,
    pub amount: i16,
    pub lasts: Lasts,
    pub since: u32,
    #[serde(default)]
    pub augment: bool,
}
