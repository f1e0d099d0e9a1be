//! The kinds of move that rules can have, and the moves that carry an amount.
//!
//! `encounter::melee::legal` decides which moves a fighter can make at a given moment.

/// A kind of move that only some rules have. [`Rules::has`](super::Rules::has) says which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// The winner of an exchange chooses what to do with the win.
    Choose,
    Raise,
    Push,
    Stance,
    Wager,
    Target,
    Heal,
    Assist,
    Lend,
    /// A fighter puts a fallen foe out for good.
    Finish,
    /// A fighter gives up their attack.
    Pass,
    /// The GM gives a side a goal, or a fighter a role.
    SetGoal,
    /// One ability lends a bonus to another.
    Augment,
    QuickRoll,
    /// The GM gives someone a benefit or a consequence.
    Consequence,
    /// The GM waives an exchange, or swaps its harm for a setback.
    Overrule,
    SpendPoint,
    /// The GM gives someone a bonus or a penalty.
    Modify,
    ChangeSides,
    /// The runner of a challenge pays for the boons that a stage lacked.
    Shortfall,
    /// The GM chooses who rolls in a challenge.
    Lead,
    /// A runner takes a bane, buys one off, or accepts one in return for a boon.
    Bane,
    /// In a coin contest, a character uses up an ability to add to a toss.
    Tick,
    /// The victor of a coin contest risks one more toss to make the defeat complete.
    Coup,
}

impl MoveKind {
    /// What this kind of move is called, as in "there is no raising the risk in pools".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Choose => "choice after a win",
            Self::Raise => "raising the risk",
            Self::Push => "pushing",
            Self::Stance => "stance",
            Self::Wager => "wager",
            Self::Target => "targeting",
            Self::Heal => "healing",
            Self::Assist => "assisting",
            Self::Lend => "lending",
            Self::Finish => "finishing",
            Self::Pass => "passing",
            Self::SetGoal => "goal or role",
            Self::Augment => "augmenting",
            Self::QuickRoll => "quick roll",
            Self::Consequence => "benefit or consequence",
            Self::Overrule => "exchange to read again",
            Self::SpendPoint => "point to spend",
            Self::Modify => "rating to modify",
            Self::ChangeSides => "changing sides",
            Self::Shortfall => "shortfall",
            Self::Lead => "runner to choose",
            Self::Bane => "bane",
            Self::Tick => "ticking",
            Self::Coup => "coup de grace",
        }
    }
}

/// How a fighter goes into one mutual exchange.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stance {
    #[default]
    None,
    /// An all-out attack, or a gambit.
    Attack,
    Defence,
}

/// What a fighter declares before the dice. A raise or a push of 0, like [`Stance::None`], declares nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Declaration {
    /// Raises both fighters' risk by this many levels, and takes the same number from the declarer's roll.
    Raise(u16),
    /// Spends this many points from the pool, for +1 each to the roll.
    Push(u16),
    Stance(Stance),
    /// Stakes this many advantage points on the fighter's next attack.
    Wager(u16),
}

impl Declaration {
    pub fn kind(self) -> MoveKind {
        match self {
            Self::Raise(_) => MoveKind::Raise,
            Self::Push(_) => MoveKind::Push,
            Self::Stance(_) => MoveKind::Stance,
            Self::Wager(_) => MoveKind::Wager,
        }
    }

    pub fn is_nothing(self) -> bool {
        matches!(self, Self::Raise(0) | Self::Push(0) | Self::Stance(Stance::None) | Self::Wager(0))
    }

    /// The declaration that is in force when this one follows an `earlier` one. Raises add up, and so do pushes. Any
    /// other declaration replaces the earlier one.
    pub fn after(self, earlier: Option<Self>) -> Option<Self> {
        let sum = match (earlier, self) {
            (Some(Self::Raise(before)), Self::Raise(more)) => Self::Raise(before.saturating_add(more)),
            (Some(Self::Push(before)), Self::Push(more)) => Self::Push(before.saturating_add(more)),
            _ => self,
        };
        if sum.is_nothing() { None } else { Some(sum) }
    }

    /// If both fighters raise, or both push, subtracts the smaller amount from both. Only the difference between the
    /// two rolls counts, so the winner and the margin stay the same.
    pub fn cancel(pair: [Option<Self>; 2]) -> [Option<Self>; 2] {
        let remainders = |first: u16, second: u16| [first.saturating_sub(second), second.saturating_sub(first)];
        match pair {
            [Some(Self::Raise(first)), Some(Self::Raise(second))] => {
                remainders(first, second).map(|by| Self::Raise(by).after(None))
            }
            [Some(Self::Push(first)), Some(Self::Push(second))] => {
                remainders(first, second).map(|by| Self::Push(by).after(None))
            }
            _ => pair,
        }
    }
}

/// The different declarations that a fighter can make before one exchange, from the least to the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declarations {
    /// A raise of more than `most` is allowed, but costs more without raising the risk any further.
    Raises {
        most: u16,
    },
    Pushes {
        most: u16,
    },
    Stances,
    /// `usual` is the stake of a fighter who names no wager.
    Wagers {
        most: u16,
        usual: u16,
    },
}

impl Declarations {
    pub fn count(self) -> u16 {
        match self {
            Self::Raises { most } | Self::Pushes { most } => most + 1,
            Self::Stances => 3,
            Self::Wagers { most, .. } => most,
        }
    }

    /// The declaration at `index`. An index from [`Declarations::count`] on gives a larger amount, which may not be
    /// legal.
    pub fn get(self, index: u16) -> Declaration {
        match (self, index) {
            (Self::Raises { .. }, _) => Declaration::Raise(index),
            (Self::Pushes { .. }, _) => Declaration::Push(index),
            (Self::Stances, 0) => Declaration::Stance(Stance::None),
            (Self::Stances, 1) => Declaration::Stance(Stance::Attack),
            (Self::Stances, _) => Declaration::Stance(Stance::Defence),
            (Self::Wagers { .. }, _) => Declaration::Wager(index + 1),
        }
    }

    /// The index of the declaration that has the same effect as declaring nothing.
    pub fn usual(self) -> u16 {
        match self {
            Self::Wagers { most, usual } => usual.min(most).saturating_sub(1),
            _ => 0,
        }
    }
}

/// What a fighter can do for an ally in place of an attack, under rules that have no healing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Help {
    /// Tries to take resolution points off the ally.
    Assist,
    /// Tries to give this many of the helper's advantage points to the ally.
    Lend(i16),
}

impl Help {
    pub fn kind(self) -> MoveKind {
        match self {
            Self::Assist => MoveKind::Assist,
            Self::Lend(_) => MoveKind::Lend,
        }
    }
}
