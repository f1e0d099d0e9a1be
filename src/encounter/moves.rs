//! A move as data: one thing that a character can decide to do. The window's cards and menus use these, as do the odds.

use crate::rules::coins::Boost;
use crate::rules::exchange::Choice;
use crate::rules::fighter::Id;
use crate::rules::moves::{Declaration, Help, MoveKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Chooses what to do with a win.
    Choice(Choice),
    Declare(Declaration),
    /// Takes this foe as a target.
    Target(Id),
    /// Heals the patient, with an ability of this rating, in place of an attack.
    Heal {
        patient: Id,
        rating: i16,
    },
    /// Helps this ally, in place of an attack.
    Help(Id, Help),
    /// Puts this fallen foe out for good, in place of an attack.
    Finish(Id),
    /// Gives up this round's attack.
    Pass,
    /// Spends this many points, on the dice or against a hit.
    Points(u8),
    /// In a coin contest, the boosts that a side's leader and an ally add to the toss, besides any already added.
    Add([Option<Boost>; 2]),
    /// Pays for a challenge's missing boons, either in banes or in Difficulty added to the next stage.
    Shortfall {
        in_banes: bool,
    },
}

impl Move {
    pub fn kind(self) -> MoveKind {
        match self {
            Self::Choice(_) => MoveKind::Choose,
            Self::Declare(declaration) => declaration.kind(),
            Self::Target(_) => MoveKind::Target,
            Self::Heal { .. } => MoveKind::Heal,
            Self::Help(_, help) => help.kind(),
            Self::Finish(_) => MoveKind::Finish,
            Self::Pass => MoveKind::Pass,
            Self::Points(_) => MoveKind::SpendPoint,
            Self::Add(_) => MoveKind::Tick,
            Self::Shortfall { .. } => MoveKind::Shortfall,
        }
    }

    /// The foe or the ally that the move is made on, if there is one.
    pub fn object(self) -> Option<Id> {
        match self {
            Self::Target(other) | Self::Heal { patient: other, .. } | Self::Help(other, _) | Self::Finish(other) => {
                Some(other)
            }
            Self::Choice(_)
            | Self::Declare(_)
            | Self::Pass
            | Self::Points(_)
            | Self::Add(_)
            | Self::Shortfall { .. } => None,
        }
    }

    /// Whether the move uses up the fighter's attack for the round.
    pub fn takes_the_action(self) -> bool {
        match self {
            Self::Heal { .. } | Self::Help(..) | Self::Finish(_) | Self::Pass => true,
            Self::Choice(_)
            | Self::Declare(_)
            | Self::Target(_)
            | Self::Points(_)
            | Self::Add(_)
            | Self::Shortfall { .. } => false,
        }
    }
}

/// How an exchange stands for a fighter who would spend a point on it.
#[derive(Clone, Copy, Debug)]
pub struct PointUse {
    /// How many points the fighter has spent on this exchange so far.
    pub spent_already: u8,
    pub is_hit: bool,
}

impl PointUse {
    /// The fighter's first point on an exchange that hits them, or may yet.
    pub const FIRST: Self = Self { spent_already: 0, is_hit: true };
}

/// Why a fighter cannot make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NotInTheRules,
    /// The encounter is over.
    Over,
    /// A choice or a roll is under way, and must be answered first.
    MidRoll,
    NoChoiceWaiting,
    /// The choice that is waiting belongs to another fighter, who is named here.
    OthersChoice(Id),
    NotStanding(Id),
    HasActed,
    Helpless,
    Surprised,
    /// The foe cannot be targeted while this guard is standing.
    Guarded {
        foe: Id,
        guard: Id,
    },
    /// This foe is staying out of the fighting, and so cannot be targeted.
    HangsBack(Id),
    /// There is no exchange to come that the declaration could be for.
    NoExchange,
    HasStance,
    /// The amount must be from 1 to `most`.
    Amount {
        most: u16,
    },
    NotWounded(Id),
    NotDown(Id),
    NotAFoe(Id),
    NotAnAlly(Id),
    NoPoints,
    HasSpentPoint,
    /// A point would lower a hit, and the fighter was not hit.
    NotHit,
}
