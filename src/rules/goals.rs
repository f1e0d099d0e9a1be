//! What each side of a fight is fighting for, and the ways in which that can decide the fight.

use super::fighter::{Id, Side};
use crate::limits;
use crate::refusal::Result;

/// One side's goal. If neither field is set, the side fights until it, or every other side, has nobody standing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    /// The side wins by holding out to the end of the round with this number.
    pub hold: Option<u16>,
    /// The side is beaten when this many of its members are out.
    pub break_at: Option<u16>,
}

/// Every side's goal, indexed by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goals(pub [Goal; limits::SIDES]);

impl Goals {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn of(&self, side: Side) -> Goal {
        self.0.get(side.index()).copied().unwrap_or_default()
    }

    pub fn set(&mut self, side: Side, to: Goal) {
        if let Some(goal) = self.0.get_mut(side.index()) {
            *goal = to;
        }
    }

    /// The sides that have a goal, each with its goal.
    pub fn iter(&self) -> impl Iterator<Item = (Side, Goal)> {
        (0..).map(Side).zip(self.0).filter(|(_, goal)| *goal != Goal::default())
    }

    /// The side that wins by holding out, if there is one, and the last round that it must survive.
    pub fn hold(&self) -> Option<(Side, u32)> {
        self.iter().find_map(|(side, goal)| Some((side, goal.hold?.into())))
    }

    /// Refuses goals that make no sense for a fight of this many sides.
    pub fn check(&self, sides: usize) -> Result<()> {
        for (side, Goal { hold, break_at }) in self.iter() {
            require!(side.index() < sides, "there is no side {} to have a goal", side.0 + 1);
            limits::within("the rounds to hold", hold.unwrap_or(1), limits::DELAY)?;
            limits::within("the number at which a side breaks", break_at.unwrap_or(1), 1..=limits::FIGHTERS as i16)?;
        }
        let holders = self.iter().filter(|(_, goal)| goal.hold.is_some()).count();
        require!(holders <= 1, "only one side can win by holding, since both would win at once");
        Ok(())
    }
}

/// Why a side has won or is beaten, other than by having nobody standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GoalMet {
    /// The side has held out for as many rounds as its goal asks.
    Held { side: Side, rounds: u32 },
    /// The side's losses have reached its [`Goal::break_at`], so the rest of it flee.
    Broke(Side),
    /// This vital fighter, or the vital group that they were in, is out.
    VitalLost(Id),
    /// The side has nobody standing but the helpless.
    OnlyHelpless(Side),
}
