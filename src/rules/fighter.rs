//! The numbers that an exchange reads: small copyable values, so that previews, solving and simulation are cheap.

use std::ops::RangeInclusive;

use crate::limits;
use crate::refusal::Result;
use crate::sheet::rating::{SUPERB, TERRIBLE};
use crate::sheet::{Conflict, Scale, Severity, Sheet, Wounds};

/// A combatant's index in the cast. Nobody is taken out of the cast once play has begun, so the index never changes.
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
    /// A member of this leader's group, who is present whenever the leader is.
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
    /// The rating of a partial immunity that is rolled against each hit.
    pub resists: Option<i16>,
    /// The ratings that augment every exchange; 0 where there is none.
    pub augments: [i16; STANDING_AUGMENTS],
    pub relentless: bool,
    pub immune: bool,
    pub right_weapon: bool,
    pub minion: bool,
    pub yields_at: Option<Severity>,
    pub boxes: Option<u8>,
    /// The shield's value, which is taken from the opponent's rating.
    pub shield: i16,
    /// Once this fighter is out, neither regeneration nor healing brings them back.
    pub stays_down: bool,
    /// Whether the fighter is on the players' side.
    pub is_hero: bool,
    /// One bit for each member of this leader's group, in order, filled in only where the rules need it. A bit is set
    /// if the member is a minion and the leader is not, or the other way about. The last bit stands for all the
    /// remaining members.
    pub unlike_heirs: u32,
}

impl Stats {
    /// Whether the member of this leader's group at `place`, counted from 0, is a minion.
    pub fn is_heir_a_minion(&self, place: u32) -> bool {
        let bit = 1 << place.min(u32::BITS - 1);
        let is_unlike_the_leader = self.unlike_heirs & bit != 0;
        self.minion != is_unlike_the_leader
    }

    /// Whether the fighter yields after losing `lost` out of `all`, in a system that counts harm as one number and has
    /// no rows of wounds. The three severities in `yields_at` stand for any loss, a half and three quarters.
    pub fn yields_after(&self, lost: i32, all: i32) -> bool {
        self.yields_at.is_some_and(|wound| lost > 0 && 4 * lost >= [0, 2, 3][wound as usize] * all)
    }

    pub fn of(sheet: &Sheet, scale: Scale, conflict: Conflict) -> Self {
        let traits = &sheet.traits;
        let immunity = traits.partly_immune.number(scale);
        let as_augment = traits.immunity_augments && scale == Scale::D20;
        let mut augments = [0; STANDING_AUGMENTS];
        augments[0] = immunity.filter(|_| as_augment).unwrap_or(0);
        Self {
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
            ..Self::default()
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

/// A fighter's stance, which counts in one mutual exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stance {
    #[default]
    None,
    /// An all-out attack, or a gambit.
    Attack,
    Defence,
}

impl Stance {
    pub fn of(amount: u16) -> Self {
        [Self::None, Self::Attack, Self::Defence].get(usize::from(amount)).copied().unwrap_or_default()
    }
}

/// A fighter's state in a scored sequence. Their own resolution points are not here, but are kept as light wounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Score {
    pub stance: Stance,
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
    /// The wager for the fighter's next attack, or 0 if they have named none.
    pub wager: u16,
}

impl Advantage {
    /// Splits off a follower's `own` starting points, with a matching share of the points that are left. Returns what
    /// the group keeps and then what the follower takes. Each has at least one point.
    pub fn split(self, own: i16) -> [Self; 2] {
        let share = i32::from(self.points) * i32::from(own.min(self.starting)) / i32::from(self.starting.max(1));
        let goes = Self { points: (share as i16).max(1), starting: own, wager: 0 };
        [Self { points: (self.points - goes.points).max(1), starting: (self.starting - own).max(1), ..self }, goes]
    }
}

/// The part of a fighter's state that only their fight system reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SystemState {
    #[default]
    None,
    Stake(Stake),
    /// How many more rounds must end before the penalty for a marginal defeat wears off.
    Shaken(u8),
    Guard {
        stance: Stance,
        is_near_death: bool,
    },
    Score(Score),
    Advantage(Advantage),
}

impl SystemState {
    /// The stake is borrowed, since copying all of it just after a field was written stalls the simulator.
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

    #[inline]
    pub fn stance(self) -> Stance {
        if let Self::Guard { stance, .. } | Self::Score(Score { stance, .. }) = self { stance } else { Stance::None }
    }

    #[inline]
    pub fn set_stance(&mut self, to: Stance) {
        if let Self::Guard { stance, .. } | Self::Score(Score { stance, .. }) = self {
            *stance = to;
        }
    }

    pub fn is_near_death(self) -> bool {
        matches!(self, Self::Guard { is_near_death: true, .. })
    }

    pub fn set_near_death(&mut self, to: bool) {
        if let Self::Guard { is_near_death, .. } = self {
            *is_near_death = to;
        }
    }

    #[inline]
    pub fn score(self) -> Score {
        if let Self::Score(score) = self { score } else { Score::default() }
    }

    #[inline]
    pub fn advantage(self) -> Advantage {
        if let Self::Advantage(advantage) = self { advantage } else { Advantage::default() }
    }

    /// The fighter's riding bonus, pool or advantage points, with the range within which the GM may set that number.
    pub fn held(self) -> Option<(i16, RangeInclusive<i16>)> {
        match self {
            Self::Stake(stake) => Some((stake.bonus.into(), limits::TALLY)),
            Self::Advantage(advantage) => Some((advantage.points, limits::ADVANTAGE)),
            _ => None,
        }
    }

    /// `to` must be within what [`SystemState::held`] gives.
    pub fn set_held(&mut self, to: i16) {
        match self {
            Self::Stake(stake) => stake.bonus = to as u8,
            Self::Advantage(advantage) => advantage.points = to,
            _ => {}
        }
    }

    /// Whether the fighter has declared anything for an exchange. A wager counts only if `attacks` says that the attack
    /// is theirs.
    #[inline]
    pub fn has_declared(self, attacks: bool) -> bool {
        match self {
            Self::Stake(stake) => stake.raised > 0 || stake.pushed > 0,
            Self::Advantage(advantage) => attacks && advantage.wager > 0,
            _ => self.stance() != Stance::None,
        }
    }

    /// Drops what was declared for an exchange. A raise or a stance is kept until the mutual exchange, and a wager
    /// until the fighter's own attack.
    #[inline(always)]
    pub fn end_exchange(&mut self, mutual: bool) {
        match self {
            Self::Stake(stake) => (stake.pushed, stake.raised) = (0, if mutual { 0 } else { stake.raised }),
            _ if mutual => self.set_stance(Stance::None),
            _ => {}
        }
    }

    /// Packs the state into 48 bits. Under one system, two states are the same only if their bits are.
    #[inline]
    pub fn bits(self) -> u64 {
        let word = |bytes| u32::from_le_bytes(bytes).into();
        match self {
            Self::None => 0,
            Self::Stake(Stake { bonus, risk, raised, pushed }) => word([bonus, risk as u8, raised, pushed]),
            Self::Shaken(rounds) => rounds.into(),
            Self::Guard { stance, is_near_death } => word([stance as u8, is_near_death.into(), 0, 0]),
            Self::Score(Score { stance, follower_points, assists }) => {
                word([stance as u8, follower_points, assists, 0])
            }
            Self::Advantage(Advantage { points, starting, wager }) => {
                u64::from(points as u16) | u64::from(wager) << 16 | u64::from(starting as u16) << 32
            }
        }
    }

    /// Sums up the state in three small numbers. The first two describe what lasts from one exchange to the next. The
    /// third is the advantage points left, scaled so that a fighter starts with 32 or fewer.
    #[inline]
    pub fn levels(self) -> [u8; 3] {
        match self {
            Self::None => [0; 3],
            Self::Stake(stake) => [stake.bonus, (i16::from(stake.risk) - TERRIBLE) as u8, 0],
            Self::Shaken(rounds) => [rounds, 0, 0],
            Self::Guard { stance, .. } => [0, stance as u8, 0],
            Self::Score(score) => [score.follower_points, score.stance as u8, 0],
            Self::Advantage(Advantage { points, starting, .. }) => {
                let scaled = (u32::from(points.unsigned_abs()) * 32).div_ceil(starting.max(32) as u32).min(255) as u8;
                if points > 0 { [0, 0, scaled] } else { [scaled / 3 + 1, 0, 0] }
            }
        }
    }

    /// Only the difference of two rolls counts, so this cancels as much of a raise or a push as both fighters have
    /// declared.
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
        let Advantage { points, starting, wager } = self.advantage();
        limits::within("advantage points", points, limits::ADVANTAGE)?;
        limits::within("starting advantage points", starting, limits::ADVANTAGE)?;
        limits::within("a wager", wager, limits::ADVANTAGE)?;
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
    /// The fighter spent the round on an augment, so a win of theirs does nothing.
    pub busy: bool,
    /// Has made this round's regeneration roll.
    pub regenerated: bool,
}

/// A leader's followers and group, as counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FollowerCounts {
    pub present: u16,
    /// How many benched followers return at the end of this round, and how many at the end of the next.
    pub benched: [u16; 2],
    /// How many of the present and benched are heirs: members of the leader's group, who can take over as leader.
    pub heirs: u16,
    /// How many of the benched are heirs.
    pub benched_heirs: [u8; 2],
}

impl FollowerCounts {
    pub fn not_lost(self) -> u16 {
        self.present + self.benched[0] + self.benched[1]
    }

    /// Whether the next hit falls on an heir. Hits fall on the leader's own followers first, while any are present.
    pub fn is_heir_next(self) -> bool {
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
    /// The sum of the modifiers that last only for the next exchange.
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
            SystemState::Stake(stake) => stake.raised = 0,
            SystemState::Shaken(rounds) => *rounds = rounds.saturating_sub(1),
            other => other.set_stance(Stance::None),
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
        (self.is_down() && !self.stats.stays_down) || (self.stands() && self.now.wounds != Wounds::NONE)
    }
}
