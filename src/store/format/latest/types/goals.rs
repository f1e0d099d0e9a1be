//! The goals of a fight's sides, and the roles of its cast.

use serde::{Deserialize, Serialize};

use super::{Key, SideNumber};
use crate::store::format::convert::is_default;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub side: SideNumber,
    /// The side wins at the end of this round, if it is not beaten.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<u16>,
    /// The side is beaten once this many of its fighters are out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub break_at: Option<u16>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum GoalMet {
    Held { side: SideNumber, rounds: u32 },
    Broke { side: SideNumber },
    VitalLost(Key),
    OnlyHelpless { side: SideNumber },
}

/// The stored form of [`crate::rules::fighter::Roles`], which explains the fields.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Roles {
    #[serde(skip_serializing_if = "is_default")]
    pub vital: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub helpless: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub surprised: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub at_range: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_target: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hangs_back: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guards: Option<Key>,
}
