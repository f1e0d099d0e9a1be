//! A move as data: one thing that a character can decide to do. Cards, menus and the odds all deal in these.

use crate::rules::coins::Boost;
use crate::rules::exchange::Choice;
use crate::rules::fighter::Id;
use crate::rules::moves::{Declaration, Help, MoveKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Does this with a win.
    Choice(Choice),
    Declare(Declaration),
    /// Turns to this foe.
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
    /// What the leader and an ally add to a toss, beyond what they have.
    Add([Option<Boost>; 2]),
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
            _ => None,
        }
    }

    /// Whether the move uses up the fighter's attack for the round.
    pub fn takes_the_action(self) -> bool {
        matches!(self, Self::Heal { .. } | Self::Help(..) | Self::Finish(_) | Self::Pass)
    }
}

/// Why a fighter cannot make a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    NotInTheRules,
    Over,
    /// A choice or a roll is under way, and must be answered first.
    MidRoll,
    NoChoiceWaiting,
    /// The choice that is waiting is this fighter's.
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
    HangsBack(Id),
    /// There is no exchange to come that the declaration could be for.
    NoExchange,
    HasStance,
    /// The amount must be from 1 to this.
    Amount {
        most: u16,
    },
    NotWounded(Id),
    NotDown(Id),
    NotAFoe(Id),
    NotAnAlly,
}
