//! The part of a fighter's state that belongs to their fight system.
//!
//! Only a system's own modules and the file format match on its variants. Other code uses the methods of [`OwnState`].

use std::ops::RangeInclusive;

use crate::limits;
use crate::refusal::Result;
use crate::sheet::rating::{SUPERB, TERRIBLE};

/// What a fighter has at stake under the Fudge house rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stake {
    /// The riding bonus, or the pool.
    pub bonus: u8,
    /// The level on the Fudge ladder at which a hit on this fighter starts.
    pub risk: i8,
}

/// A fighter's state in a scored sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    /// The resolution points that the fighter has taken.
    pub points: u8,
    /// The resolution points already taken by the follower who is next in line to take any.
    pub follower_points: u8,
    /// How many times anyone has tried to assist this fighter.
    pub assists: u8,
}

/// The advantage points of a fighter, or of a whole group, in a wagered sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Advantage {
    pub points: i16,
    pub starting: i16,
}

impl Advantage {
    /// Brings a number of points within the limits.
    pub fn bounded(points: i32) -> i16 {
        points.clamp((*limits::ADVANTAGE.start()).into(), (*limits::ADVANTAGE.end()).into()) as i16
    }
}

/// A fighter's numbers that only one fight system uses. Each system has its own variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OwnState {
    #[default]
    None,
    Stake(Stake),
    /// How many more rounds must end before the penalty for a marginal defeat wears off.
    Shaken(u8),
    /// Whether the blow that put the fighter down left them Near Death.
    NearDeath(bool),
    Score(Score),
    Advantage(Advantage),
}

/// The part of an earlier group that goes into a new group.
#[derive(Clone, Copy, Debug)]
pub struct GroupShare {
    /// The state that the earlier group shared.
    pub state: OwnState,
    /// How many of the earlier group's members go into the new group.
    pub taken: u16,
    /// How many members the earlier group had.
    pub out_of: u16,
}

/// The highest [`Summary::store`] that a fighter can start with.
const FULL_STORE: u32 = 32;

/// A state as three small numbers, for the network that learns the odds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summary {
    /// A count that is usually 0, such as a bonus.
    pub count: u8,
    /// A level that is seldom changed, such as the risk.
    pub level: u8,
    /// Points that run down during the fight, scaled so that a fighter starts with no more than [`FULL_STORE`].
    pub store: u8,
}

impl OwnState {
    /// The number that the fighter holds, if they hold one: a riding bonus, a pool or advantage points.
    pub fn held(self) -> Option<i16> {
        match self {
            Self::Stake(stake) => Some(stake.bonus.into()),
            Self::Advantage(advantage) => Some(advantage.points),
            _ => None,
        }
    }

    /// The range within which the number held must stay.
    pub fn held_range(self) -> RangeInclusive<i16> {
        if let Self::Advantage(_) = self { limits::ADVANTAGE } else { limits::TALLY }
    }

    /// Sets the number held. `to` must be within [`OwnState::held_range`].
    pub fn set_held(&mut self, to: i16) {
        match self {
            Self::Stake(stake) => stake.bonus = to as u8,
            Self::Advantage(advantage) => advantage.points = to,
            _ => {}
        }
    }

    /// The level at which a hit on the fighter starts, if the system has such a level.
    pub fn risk(self) -> Option<i8> {
        if let Self::Stake(stake) = self { Some(stake.risk) } else { None }
    }

    pub fn set_risk(&mut self, to: i8) {
        if let Self::Stake(stake) = self {
            stake.risk = to;
        }
    }

    /// The harm that the fighter has taken, if the system counts it in points and not in wounds.
    pub fn tally(self) -> Option<u8> {
        if let Self::Score(score) = self { Some(score.points) } else { None }
    }

    pub fn set_tally(&mut self, to: u8) {
        if let Self::Score(score) = self {
            score.points = to;
        }
    }

    /// Adjusts the state as if the fighter had entered the fight with a rating that was higher by `by`. Only advantage
    /// points depend on that rating.
    pub fn shift_opening(&mut self, by: i32) {
        if let Self::Advantage(Advantage { points, starting }) = self {
            *points = Advantage::bounded(i32::from(*points) + by);
            *starting = Advantage::bounded(i32::from(*starting) + by);
        }
    }

    /// Forgets what was true only while the fighter was down.
    pub fn get_up(&mut self) {
        if let Self::NearDeath(is_near_death) = self {
            *is_near_death = false;
        }
    }

    /// Whether all the members of a group share this one state, and so go out together.
    pub fn is_shared_by_group(self) -> bool {
        matches!(self, Self::Advantage(_))
    }

    /// The state that a new group shares. Each earlier group gives points in proportion to the members that it gives,
    /// rounded up.
    pub fn pooled(shares: &[GroupShare]) -> Self {
        let mut points = 0;
        let mut starting = 0;
        for share in shares {
            if let Self::Advantage(advantage) = share.state {
                let part = |all: i16| (f64::from(all) * f64::from(share.taken) / f64::from(share.out_of.max(1))).ceil();
                points += part(advantage.points) as i32;
                starting += part(advantage.starting) as i32;
            }
        }
        Self::Advantage(Advantage { points: Advantage::bounded(points), starting: Advantage::bounded(starting) })
    }

    /// Moves a promoted follower's share out of the state that their leader's group shares, which is `self`. On the way
    /// in, `follower` holds the follower's starting points. On the way out, it holds their share of the points that the
    /// group has left. Both the group and the follower keep at least one point.
    pub fn split_off(&mut self, follower: &mut Self) {
        if let (Self::Advantage(group), Self::Advantage(promoted)) = (self, follower) {
            let brought = i32::from(promoted.starting.min(group.starting));
            let share = i32::from(group.points) * brought / i32::from(group.starting.max(1));
            promoted.points = (share as i16).max(1);
            group.points = (group.points - promoted.points).max(1);
            group.starting = (group.starting - promoted.starting).max(1);
        }
    }

    pub fn summary(self) -> Summary {
        let plain = Summary::default();
        match self {
            Self::None | Self::NearDeath(_) => plain,
            Self::Stake(stake) => {
                Summary { count: stake.bonus, level: (i16::from(stake.risk) - TERRIBLE) as u8, ..plain }
            }
            Self::Shaken(rounds) => Summary { count: rounds, ..plain },
            Self::Score(score) => Summary { count: score.follower_points, ..plain },
            Self::Advantage(Advantage { points, starting }) => {
                let scaled = (u32::from(points.unsigned_abs()) * FULL_STORE)
                    .div_ceil((starting.max(0) as u32).max(FULL_STORE))
                    .min(u8::MAX.into()) as u8;
                // A relentless fighter's points can be 0 or less, which `store` cannot show, so `count` shows them
                // roughly.
                if points > 0 { Summary { store: scaled, ..plain } } else { Summary { count: scaled / 3 + 1, ..plain } }
            }
        }
    }

    /// Refuses numbers that are past the limits.
    pub fn check(self) -> Result<()> {
        match self {
            Self::Stake(Stake { bonus, risk }) => {
                limits::within("a bonus or pool", bonus, limits::TALLY)?;
                limits::within("a risk", risk, TERRIBLE..=SUPERB)?;
            }
            Self::Advantage(Advantage { points, starting }) => {
                limits::within("advantage points", points, limits::ADVANTAGE)?;
                limits::within("starting advantage points", starting, limits::ADVANTAGE)?;
            }
            Self::None | Self::Shaken(_) | Self::NearDeath(_) | Self::Score(_) => {}
        }
        Ok(())
    }
}
