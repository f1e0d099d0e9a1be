//! The shapes of contest. Any part of the program may tell these apart, but not the systems within a fight.

use super::{challenge, coins, fight, race};

/// Which of the four shapes of contest a set of rules is for, with that shape's options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Fight(fight::Fight),
    Challenge(challenge::Challenge),
    Race(race::Race),
    Coins(coins::Coins),
}
