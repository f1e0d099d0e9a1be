//! What the scored and the wagered sequences of QuestWorlds have in common. A sequence is that game's name for a
//! contest of several exchanges.

use super::dice_rule::DiceRule;
use super::fighter::Stats;
use super::system::Facts;
use crate::sheet::{Conflict, Scale, Sheet};

/// The facts that both kinds of sequence start from.
pub const FACTS: Facts = Facts { halves_draws: true, unrated_follower: 12, ..Facts::plain(DiceRule::Counted) };

/// Reads a sheet for a sequence. Neither kind uses a partial immunity, or lets a fallen fighter get up.
pub fn stats(sheet: &Sheet, conflict: Conflict) -> Stats {
    Stats { resists: None, augments: Default::default(), stays_down: true, ..Stats::of(sheet, Scale::D20, conflict) }
}

/// A win of this degree or more harms even the immune.
pub const PIERCING_DEGREE: i16 = 2;
