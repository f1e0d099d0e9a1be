//! One character's part in an encounter: all that play changes, with the named things beside the numbers.

use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::{Condition, Side};
use crate::sheet::Severity;
use crate::sheet::rating::{SUPERB, TERRIBLE};

/// Where one follower is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Post {
    #[default]
    Present,
    /// Out until the end of this round.
    Benched(u32),
    Lost,
}

impl Post {
    /// A benching that has run out is over.
    pub fn in_round(self, round: u32) -> Self {
        match self {
            Self::Benched(until) if until < round => Self::Present,
            post => post,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasts {
    Exchange,
    /// This many rounds, counting the one in which it began.
    Rounds(i16),
    Fight,
    /// An unrolled augment that is made afresh for every exchange.
    Pinned,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifier {
    pub name: String,
    pub amount: i16,
    pub lasts: Lasts,
    /// The round in which it began.
    pub since: u32,
    /// It is an augment, and `name` is the ability that lends it.
    pub augment: bool,
}

impl Modifier {
    pub fn last_round(&self) -> Option<u32> {
        if let Lasts::Rounds(rounds) = self.lasts { Some(self.since + rounds as u32 - 1) } else { None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    pub side: Side,
    /// The round of a prepared arrival.
    pub arrives: u16,
    pub now: Condition,
    /// The round in which they went out or left.
    pub left_in: u32,
    /// For the sheet's followers, in order; any past the end are present.
    pub followers: Vec<Post>,
    /// Their own post, while they follow in a group.
    pub post: Post,
    pub modifiers: Vec<Modifier>,
    /// Points spent, of those on the sheet.
    pub spent: u8,
    /// Run up in a race or a chase.
    pub boons: i32,
}

impl Part {
    pub fn follower(&self, index: usize, round: u32) -> Post {
        self.followers.get(index).copied().unwrap_or_default().in_round(round)
    }

    pub fn set_follower(&mut self, index: usize, post: Post) {
        if self.followers.len() <= index {
            self.followers.resize(index + 1, Post::Present);
        }
        self.followers[index] = post;
    }

    /// Refuses numbers that are past the limits.
    pub(super) fn check(&self) -> Result<()> {
        let now = &self.now;
        limits::within("ticked boxes", now.wounds[Severity::Light], limits::TALLY)?;
        limits::within("a bonus or pool", now.bonus, limits::TALLY)?;
        limits::within("a raise", now.raised, limits::TALLY)?;
        limits::within("a push", now.pushed, limits::TALLY)?;
        limits::within("a risk", now.risk, TERRIBLE..=SUPERB)?;
        limits::within("the round of an arrival", self.arrives, 0..=*limits::DELAY.end())?;
        require!(self.boons.unsigned_abs() <= 200_000_000, "{} boons are more than can be run up", self.boons);
        limits::at_most("followers", self.followers.len(), limits::LIST)?;
        limits::at_most("modifiers on one fighter", self.modifiers.len(), limits::MODIFIERS)?;
        for modifier in &self.modifiers {
            limits::name("a modifier's name", &modifier.name)?;
            limits::within("a modifier", modifier.amount, limits::SHIFT)?;
            require!(modifier.since <= limits::ROUNDS, "a modifier begins after the last possible round");
            if let Lasts::Rounds(rounds) = modifier.lasts {
                limits::within("the rounds that a modifier lasts", rounds, limits::DELAY)?;
            }
        }
        Ok(())
    }
}
