//! How far an encounter has got, and how it went for the party.

use crate::encounter::{Encounter, Outcome};
use crate::rules::Shape;
use crate::rules::fighter::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Prepared,
    UnderWay,
    Won,
    Lost,
    Drawn,
    Passed,
    Failed,
    Escaped,
    Caught,
}

impl Status {
    /// The encounter's status from the point of view of the `party` side.
    pub fn of(encounter: &Encounter, party: Side) -> Self {
        let rules = &encounter.state().rules;
        // In a chase, the second side is the one that is pursued.
        let is_quarry = rules.is_chase() && party == Side(1);
        match encounter.state().progress.outcome {
            _ if !encounter.has_begun() => Self::Prepared,
            None => Self::UnderWay,
            Some(Outcome::Won(_)) if matches!(rules.shape(), Shape::Challenge(_)) => Self::Passed,
            Some(Outcome::Won(side)) if is_quarry => {
                if side == party {
                    Self::Escaped
                } else {
                    Self::Caught
                }
            }
            Some(Outcome::Won(side)) => {
                if side == party {
                    Self::Won
                } else {
                    Self::Lost
                }
            }
            Some(Outcome::Failed) => Self::Failed,
            Some(Outcome::Draw) => Self::Drawn,
        }
    }

    pub fn is_over(self) -> bool {
        !matches!(self, Self::Prepared | Self::UnderWay)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Prepared => "prepared",
            Self::UnderWay => "under way",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Escaped => "escaped",
            Self::Caught => "caught",
        }
    }
}
