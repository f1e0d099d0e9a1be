//! What to do now: the win chance on each option of the choices that are waiting.

use super::Odds;
use crate::encounter::Input;
use crate::rules::coins::Boost;
use crate::rules::exchange::{Choice, Declaration};
use crate::rules::fighter::{Id, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Choice(Choice),
    /// Declares this amount, such as the size of a raise. An amount of 0 declares nothing.
    Declare(Declaration, u16),
    /// Spends this many points, on the dice or against a hit.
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

/// One option of a choice, and the odds after taking it. These odds leave out the detail of rounds and fates.
#[derive(Clone, Debug, PartialEq)]
pub struct ChoiceOdds {
    pub choice: Move,
    pub odds: Odds,
}

/// The odds of each option of one waiting choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub who: Id,
    pub side: Side,
    /// For a raise, a push, points or an addition to a toss, the first option is to do nothing.
    pub options: Vec<ChoiceOdds>,
    /// The index in `options` of the best option.
    pub best: usize,
}

impl Advice {
    pub fn best(&self) -> &ChoiceOdds {
        &self.options[self.best]
    }
}
