//! The numbers that an exchange reads: small copyable values, so that previews, solving and simulation are cheap.

use crate::sheet::{Scale, Severity, Sheet, Wounds};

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
pub struct Kit {
    pub side: Side,
    pub arrives: u16,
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

impl Kit {
    pub fn of(sheet: &Sheet, scale: Scale) -> Self {
        let traits = &sheet.traits;
        let immunity = traits.partly_immune.number(scale);
        let as_augment = traits.immunity_augments && scale == Scale::D20;
        let mut augments = [0; STANDING_AUGMENTS];
        augments[0] = immunity.filter(|_| as_augment).unwrap_or(0);
        Self {
            side: Side(0),
            arrives: 0,
            ability: sheet.rating(scale).map_or(0, |rating| rating.number()),
            edge: traits.edge.on(scale),
            armour: traits.armour.on(scale),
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

/// What play changes about one of the cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Condition {
    pub presence: Presence,
    pub target: Option<Id>,
    pub wounds: Wounds,
    /// The riding bonus, or the pool.
    pub bonus: u8,
    pub risk: i8,
    /// How far they raised the risk for this round's mutual exchange.
    pub raised: u8,
    /// Points pushed into their next roll.
    pub pushed: u8,
    /// Round ends until a marginal defeat wears off.
    pub shaken: u8,
    /// Has made this round's attack, or given it up.
    pub acted: bool,
    /// Spent the round on an augment, so a win does nothing.
    pub busy: bool,
    /// Has made this round's regeneration roll.
    pub regenerated: bool,
}

/// A leader's followers and group, as counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Retinue {
    pub present: u16,
    /// Those who are back after this round, and after the next.
    pub benched: [u16; 2],
    /// How many of all these are of the leader's group, and so can take over.
    pub heirs: u16,
}

impl Retinue {
    pub fn not_lost(self) -> u16 {
        self.present + self.benched[0] + self.benched[1]
    }

    pub fn bench_one(&mut self) {
        self.present -= 1;
        self.benched[1] += 1;
    }

    pub fn lose_one(&mut self) {
        self.present -= 1;
        self.heirs = self.heirs.min(self.not_lost());
    }

    #[inline]
    pub fn end_round(&mut self) {
        self.present += self.benched[0];
        self.benched = [self.benched[1], 0];
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub kit: Kit,
    pub now: Condition,
    pub retinue: Retinue,
    /// The sum of the modifiers that last beyond one exchange.
    pub modifier: i16,
    /// The sum of those that last for the next exchange.
    pub once: i16,
}

impl Fighter {
    #[inline]
    pub fn stands(&self) -> bool {
        self.now.presence == Presence::Standing
    }

    #[inline]
    pub fn is_down(&self) -> bool {
        self.now.presence == Presence::Down
    }

    /// Whether there is anything for regeneration or healing to mend.
    #[inline]
    pub fn is_wounded(&self) -> bool {
        self.is_down() || (self.stands() && self.now.wounds != Wounds::NONE)
    }
}
