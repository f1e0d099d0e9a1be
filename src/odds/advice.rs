//! What to do now: the win chance on each option of the choices that are waiting.

use super::Odds;
use crate::encounter::Input;
use crate::rules::coins::Boost;
use crate::rules::exchange::{Choice, Declaration};
use crate::rules::fighter::{Id, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Choice(Choice),
    /// By this much; 0 is not to.
    Declare(Declaration, u16),
    /// How many to spend, on the dice or against a hit.
    Points(u8),
    /// What the leader and an ally add to a toss, beyond what they have.
    Add([Option<Boost>; 2]),
    Shortfall {
        in_banes: bool,
    },
}

impl Move {
    /// Whether `input` gives this answer to a waiting choice.
    pub fn is(self, input: &Input) -> bool {
        match *input {
            Input::Choose(_, choice) => self == Self::Choice(choice),
            Input::Shortfall { in_banes } => self == Self::Shortfall { in_banes },
            _ => false,
        }
    }
}

/// One option, and the odds after it. They have no detail.
#[derive(Clone, Debug, PartialEq)]
pub struct ChoiceOdds {
    pub choice: Move,
    pub odds: Odds,
}

/// One choice that is waiting.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub who: Id,
    pub side: Side,
    /// Of a raise, a push, points or an addition, the first is to do nothing.
    pub options: Vec<ChoiceOdds>,
    /// The place in `options` of the best.
    pub best: usize,
}

impl Advice {
    pub fn best(&self) -> &ChoiceOdds {
        &self.options[self.best]
    }
}
