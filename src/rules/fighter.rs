//! The numbers that an exchange reads: small copyable values, so that previews, solving and simulation are cheap.

use crate::limits;
use crate::refusal::Result;
use crate::sheet::rating::{SUPERB, TERRIBLE};
use crate::sheet::{Conflict, Scale, Severity, Sheet, Wounds};

/// A place in the cast. Nobody is taken out of the cast once play has begun, so it never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u16);

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A side's place in the list of sides, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(pub u8);

impl Side {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Presence {
    #[default]
    Standing,
    /// Prepared to arrive in a later round.
    Expected,
    /// In the group of this leader, and here whenever the leader is.
    Following(Id),
    /// Out by wounds; may regenerate or be healed.
    Down,
    /// Out for good.
    Finished,
    Yielded,
    Fled,
    /// Struck from the encounter by the GM.
    Removed,
    Caught,
    Escaped,
    /// Left out of a race's run-off.
    Outrun,
}

/// How many unrolled augments can stand at once, a partial immunity among them.
pub const STANDING_AUGMENTS: usize = 6;

/// What the sheet and the set-up give a fighter. No rule changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub side: Side,
    pub ability: i16,
    pub edge: i16,
    pub armour: i16,
    pub regenerates: Option<i16>,
    /// A partial immunity that is rolled.
    pub resists: Option<i16>,
    /// The ratings that augment every exchange; 0 where there is none.
    pub augments: [i16; STANDING_AUGMENTS],
    pub relentless: bool,
    pub immune: bool,
    pub right_weapon: bool,
    pub minion: bool,
    pub yields_at: Option<Severity>,
    pub boxes: Option<u8>,
}

impl Stats {
    pub fn of(sheet: &Sheet, scale: Scale, conflict: Conflict) -> Self {
        let traits = &sheet.traits;
        let immunity = traits.partly_immune.number(scale);
        let as_augment = traits.immunity_augments && scale == Scale::D20;
        let mut augments = [0; STANDING_AUGMENTS];
        augments[0] = immunity.filter(|_| as_augment).unwrap_or(0);
        Self {
            side: Side(0),
            ability: sheet.rating(scale).map_or(0, |rating| rating.number()),
            edge: sheet.edge(scale),
            armour: sheet.total_armour(scale, conflict),
            regenerates: traits.regenerates.number(scale),
            resists: immunity.filter(|_| !as_augment),
            augments,
            relentless: traits.relentless,
            immune: traits.immune,
            right_weapon: traits.right_weapon,
            minion: traits.minion,
            yields_at: traits.yields_at,
            boxes: traits.boxes,
        }
    }
}

/// What a Fudge fighter has at stake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stake {
    /// The riding bonus, or the pool.
    pub bonus: u8,
    pub risk: i8,
    /// How far they raised the risk for this round's mutual exchange.
    pub raised: u8,
    /// Points pushed into their next roll.
    pub pushed: u8,
}

/// The numbers of a fighter that only their fight system reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SystemState {
    #[default]
    None,
    Stake(Stake),
    /// Round ends until a marginal defeat wears off.
    Shaken(u8),
}

impl SystemState {
    /// Borrowed, since copying all of it just after a field was written stalls the simulator.
    #[inline]
    pub fn stake(&self) -> &Stake {
        if let Self::Stake(stake) = self { stake } else { &Stake { bonus: 0, risk: 0, raised: 0, pushed: 0 } }
    }

    /// Does nothing under a system with no stakes.
    #[inline]
    pub fn change_stake(&mut self, change: impl FnOnce(&mut Stake)) {
        if let Self::Stake(stake) = self {
            change(stake);
        }
    }

    #[inline]
    pub fn shaken(self) -> u8 {
        if let Self::Shaken(rounds) = self { rounds } else { 0 }
    }

    /// Whether something has been declared for the next exchange.
    #[inline]
    pub fn has_declared(self) -> bool {
        self.stake().raised > 0 || self.stake().pushed > 0
    }

    /// Drops what was declared for an exchange. A raise waits for the mutual one.
    #[inline]
    pub fn end_exchange(&mut self, mutual: bool) {
        self.change_stake(|stake| (stake.pushed, stake.raised) = (0, if mutual { 0 } else { stake.raised }));
    }

    /// Under one system, two states are the same only if this is.
    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Stake(Stake { bonus, risk, raised, pushed }) => {
                u32::from_le_bytes([bonus, risk as u8, raised, pushed])
            }
            Self::Shaken(rounds) => rounds.into(),
        }
    }

    /// What lasts from one exchange to the next, as two small numbers.
    #[inline]
    pub fn levels(self) -> [u8; 2] {
        match self {
            Self::None => [0; 2],
            Self::Stake(stake) => [stake.bonus, (i16::from(stake.risk) - TERRIBLE) as u8],
            Self::Shaken(rounds) => [rounds, 0],
        }
    }

    /// Only the difference of two rolls counts, so this drops what both have declared alike.
    pub fn cancel_declarations(pair: [&mut Self; 2]) {
        let [first, second] = pair.each_ref().map(|state| *state.stake());
        for state in pair {
            state.change_stake(|stake| {
                stake.raised -= first.raised.min(second.raised);
                stake.pushed -= first.pushed.min(second.pushed);
            });
        }
    }

    pub fn check(self) -> Result<()> {
        let Stake { bonus, risk, raised, pushed } = *self.stake();
        limits::within("a bonus or pool", bonus, limits::TALLY)?;
        limits::within("a raise", raised, limits::TALLY)?;
        limits::within("a push", pushed, limits::TALLY)?;
        limits::within("a risk", risk, TERRIBLE..=SUPERB).map(drop)
    }
}

/// What a fight changes about one of the cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Condition {
    pub target: Option<Id>,
    pub wounds: Wounds,
    pub system: SystemState,
    /// Has made this round's attack, or given it up.
    pub acted: bool,
    /// Spent the round on an augment, so a win does nothing.
    pub busy: bool,
    /// Has made this round's regeneration roll.
    pub regenerated: bool,
}

/// A leader's followers and group, as counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FollowerCounts {
    pub present: u16,
    /// Those who are back after this round, and after the next.
    pub benched: [u16; 2],
    /// How many of all these are of the leader's group, and so can take over.
    pub heirs: u16,
    /// How many of the benched are heirs.
    pub benched_heirs: [u8; 2],
}

impl FollowerCounts {
    pub fn not_lost(self) -> u16 {
        self.present + self.benched[0] + self.benched[1]
    }

    /// A hit falls on the leader's own followers while any are present.
    fn is_heir_next(self) -> bool {
        self.present + u16::from(self.benched_heirs[0]) + u16::from(self.benched_heirs[1]) <= self.heirs
    }

    pub fn bench_one(&mut self) {
        self.benched_heirs[1] = self.benched_heirs[1].saturating_add(self.is_heir_next().into());
        self.present -= 1;
        self.benched[1] += 1;
    }

    pub fn lose_one(&mut self) {
        self.heirs -= u16::from(self.is_heir_next());
        self.present -= 1;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub stats: Stats,
    pub presence: Presence,
    pub now: Condition,
    pub followers: FollowerCounts,
    /// The sum of the modifiers that last beyond one exchange.
    pub modifier: i16,
    /// The sum of those that last for the next exchange.
    pub once: i16,
    /// Hero or fudge points left.
    pub points: u8,
}

impl Fighter {
    #[inline]
    pub fn end_round(&mut self) {
        let Self { now, followers, .. } = self;
        (now.acted, now.busy, now.regenerated) = (false, false, false);
        match &mut now.system {
            SystemState::None => {}
            SystemState::Stake(stake) => stake.raised = 0,
            SystemState::Shaken(rounds) => *rounds = rounds.saturating_sub(1),
        }
        if followers.benched != [0; 2] {
            followers.present += followers.benched[0];
            (followers.benched, followers.benched_heirs) = ([followers.benched[1], 0], [followers.benched_heirs[1], 0]);
        }
    }

    #[inline]
    pub fn stands(&self) -> bool {
        self.presence == Presence::Standing
    }

    #[inline]
    pub fn is_down(&self) -> bool {
        self.presence == Presence::Down
    }

    /// Down, or out for good.
    pub fn has_fallen(&self) -> bool {
        matches!(self.presence, Presence::Down | Presence::Finished)
    }

    /// Whether there is anything for regeneration or healing to mend.
    #[inline]
    pub fn is_wounded(&self) -> bool {
        self.is_down() || (self.stands() && self.now.wounds != Wounds::NONE)
    }
}
