//! One character's part in an encounter: everything about them that play changes, including named modifiers and each
//! follower's status.

use crate::limits;
use crate::refusal::Result;
use crate::rules::fighter::{Condition, Presence, Side};
use crate::rules::moves::Declaration;
use crate::rules::system::FightSystem;
use crate::rules::{Rules, Shape};
use crate::sheet::Severity;

/// Where one follower is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FollowerStatus {
    #[default]
    Present,
    /// The follower is out until the end of the round with this number.
    Benched(u32),
    Lost,
}

impl FollowerStatus {
    /// The status as it is in `round`: a follower whose time on the bench has run out is present again.
    pub fn in_round(self, round: u32) -> Self {
        match self {
            Self::Benched(until) if until < round => Self::Present,
            status => status,
        }
    }
}

/// How long a modifier lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasts {
    /// Until the end of its owner's next exchange or, outside a fight, of the round.
    Exchange,
    /// This many rounds, counting the one in which it began.
    Rounds(i16),
    Fight,
    /// The modifier is an unrolled augment that applies to every exchange. Its bonus is worked out afresh each time.
    Pinned,
}

/// A named bonus or penalty to a character's rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifier {
    pub name: String,
    pub amount: i16,
    pub lasts: Lasts,
    /// The round in which the modifier began.
    pub since: u32,
    /// Whether the modifier is an augment, in which case `name` is the ability that lends it.
    pub augment: bool,
}

impl Modifier {
    /// The first round without this modifier, if it lasts for a number of rounds.
    pub fn expires_in(&self) -> Option<u32> {
        if let Lasts::Rounds(rounds) = self.lasts { Some(self.since + rounds as u32) } else { None }
    }
}

/// What one shape of contest keeps for a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShapePart {
    #[default]
    None,
    Fighter(Condition),
    /// The boons that the runner has gained in a race or a chase.
    Runner(i32),
}

/// One character's state in an encounter, apart from their sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    pub side: Side,
    /// The round in which a latecomer is due to arrive, or 0 for anyone else.
    pub arrives: u16,
    pub presence: Presence,
    /// The round in which the character went out or left, or 0 if they have not.
    pub left_in: u32,
    /// The status of each follower on the sheet, in order. Any followers past the end of this list are present.
    pub followers: Vec<FollowerStatus>,
    /// This character's own status as a follower, while they are in someone else's group.
    pub in_group: FollowerStatus,
    pub modifiers: Vec<Modifier>,
    /// How many of the hero or fudge points on the sheet have been spent.
    pub spent: u8,
    pub shape: ShapePart,
}

impl Part {
    /// The part of a standing character, in the state in which these rules start everyone.
    pub fn new(rules: &Rules, side: Side) -> Self {
        let shape = match rules.shape() {
            Shape::Fight(fight) => {
                ShapePart::Fighter(Condition { own: fight.opening(&Default::default(), &[]), ..Condition::default() })
            }
            Shape::Race(_) => ShapePart::Runner(0),
            Shape::Challenge(_) | Shape::Coins(_) => ShapePart::None,
        };
        Self { side, shape, ..Self::default() }
    }

    /// The character's condition in a fight, or the default condition outside one.
    pub fn condition(&self) -> Condition {
        if let ShapePart::Fighter(condition) = self.shape { condition } else { Condition::default() }
    }

    /// The character's boons in a race or a chase, or 0 outside one.
    pub fn boons(&self) -> i32 {
        if let ShapePart::Runner(boons) = self.shape { boons } else { 0 }
    }

    /// Changes the character's condition in a fight. Does nothing outside a fight.
    pub(super) fn change_condition(&mut self, change: impl FnOnce(&mut Condition)) {
        if let ShapePart::Fighter(condition) = &mut self.shape {
            change(condition);
        }
    }

    /// Sets the character's boons in a race or a chase. Does nothing in any other contest.
    pub(super) fn set_boons(&mut self, to: i32) {
        if let ShapePart::Runner(boons) = &mut self.shape {
            *boons = to;
        }
    }

    /// The status in `round` of the follower at `index` on the sheet.
    pub fn follower(&self, index: usize, round: u32) -> FollowerStatus {
        self.followers.get(index).copied().unwrap_or_default().in_round(round)
    }

    pub fn set_follower(&mut self, index: usize, status: FollowerStatus) {
        if self.followers.len() <= index {
            self.followers.resize(index + 1, FollowerStatus::Present);
        }
        self.followers[index] = status;
    }

    /// Refuses numbers that are past the limits.
    pub(super) fn check(&self) -> Result<()> {
        limits::within("ticked boxes", self.condition().ticked()[Severity::Light], limits::TALLY)?;
        self.condition().own.check()?;
        match self.condition().declared {
            Some(Declaration::Raise(by)) => limits::within("a raise", by, limits::TALLY)?,
            Some(Declaration::Push(by)) => limits::within("a push", by, limits::TALLY)?,
            Some(Declaration::Wager(points)) => limits::within("a wager", points, limits::ADVANTAGE)?,
            Some(Declaration::Stance(_)) | None => 0,
        };
        limits::within("the round of an arrival", self.arrives, 0..=*limits::DELAY.end())?;
        require!(
            self.boons().unsigned_abs() <= limits::RACE_BOONS,
            "{} boons are more than can be run up",
            self.boons()
        );
        limits::at_most("followers", self.followers.len(), limits::LIST)?;
        check_modifiers(&self.modifiers)
    }
}

pub(super) fn check_modifiers(modifiers: &[Modifier]) -> Result<()> {
    limits::at_most("modifiers on one fighter", modifiers.len(), limits::MODIFIERS)?;
    for modifier in modifiers {
        limits::name("a modifier's name", &modifier.name)?;
        limits::within("a modifier", modifier.amount, limits::SHIFT)?;
        require!(modifier.since <= limits::ROUNDS, "a modifier begins after the last possible round");
        if let Lasts::Rounds(rounds) = modifier.lasts {
            limits::within("the rounds that a modifier lasts", rounds, limits::DELAY)?;
        }
    }
    Ok(())
}
