//! What to do now: the win chance on each option of the choices that are waiting.

use super::Odds;
use crate::encounter::Move;
use crate::rules::fighter::{Id, Side};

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
