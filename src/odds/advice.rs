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
    /// The index of the option that the odds expect to be taken. A side that plays by habit may not take the best.
    pub expected: usize,
}

impl Advice {
    pub fn best(&self) -> &ChoiceOdds {
        &self.options[self.best]
    }

    /// Whether the best option is ahead of the option at index `other` by more than the figures' margin of error.
    pub fn is_clearly_better_than(&self, other: usize) -> bool {
        self.best().odds.is_clearly_better(&self.options[other].odds, self.side)
    }
}

/// A side's best actions for the round that is starting, where they differ from the targets that its fighters have now.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub side: Side,
    /// The changes of target and the healing, each with who makes it.
    pub moves: Vec<(Id, Move)>,
    /// The odds if everyone keeps their target for this round.
    pub kept: Odds,
    /// The odds if the side makes `moves`.
    pub planned: Odds,
}

impl Plan {
    /// How much win chance the side gains by following the plan.
    pub fn gain(&self) -> f64 {
        self.planned.chance(self.side) - self.kept.chance(self.side)
    }

    /// Whether the plan gains enough to be worth showing: at least one percentage point, and more than the figures'
    /// margin of error.
    pub fn is_worth_showing(&self) -> bool {
        self.gain() >= 0.01 && self.planned.is_clearly_better(&self.kept, self.side)
    }
}
