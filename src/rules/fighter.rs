//! The numbers that an exchange reads: small copyable values, so that previews, solving and simulation are cheap.

use super::moves::{Declaration, Stance};
use super::own_state::OwnState;
use crate::sheet::{Conflict, Scale, Severity, Sheet, Wounds};

/// A combatant's index in the cast. Nobody is taken out of the cast once play has begun, so the index never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u16);

impl Id {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A side's place in the list of sides, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Side(pub u8);

impl Side {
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
pub const STANDING_AUGMENTS: usize = crate::limits::MARKED_AUGMENTS + 1;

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
    /// The rating of the fighter's best ability that is marked as one that heals.
    pub heals: Option<i16>,
    pub boxes: Option<u8>,
    /// The shield's value, which is taken from the opponent's rating.
    pub shield: i16,
    /// Once this fighter is out, neither regeneration nor healing brings them back.
    pub stays_down: bool,
    /// Whether the fighter is on the players' side.
    pub is_hero: bool,
}

impl Stats {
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
            heals: sheet.healing_ability(scale).map(|(_, rating)| rating.number()),
            boxes: traits.boxes,
            ..Self::default()
        }
    }
}

/// What a fighter is in one encounter, apart from what is on their sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Roles {
    /// The fighter's side is beaten as soon as they are out.
    pub vital: bool,
    /// The fighter never attacks, and has no target.
    pub helpless: bool,
    /// The fighter does nothing but defend in the round in which they enter.
    pub surprised: bool,
    /// The fighter's attacks are one-way, and a foe must close with them before attacking them.
    pub at_range: bool,
    /// In the odds, the fighter never chooses another target while theirs is standing.
    pub keeps_target: bool,
    /// The fighter stays out of the pairings, to assist, for as long as an ally is left to fight.
    pub hangs_back: bool,
    /// The ally whom no foe can target while this fighter is standing.
    pub guards: Option<Id>,
}

impl Roles {
    /// The roles of a member of a group whose leader has `leaders`. Only being vital is a member's own.
    pub fn following(self, leaders: Self) -> Self {
        Self { vital: self.vital, ..leaders }
    }

    /// Whether the fighter can attack, or do anything in place of that.
    pub fn can_act(self) -> bool {
        !self.helpless && !self.surprised
    }
}

/// What a fight changes about one of the cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Condition {
    pub target: Option<Id>,
    /// The fighter's wounds, under rules that keep them. [`Condition::ticked`] also covers harm of other kinds.
    pub wounds: Wounds,
    pub own: OwnState,
    /// What the fighter has declared for a coming exchange.
    pub declared: Option<Declaration>,
    /// Has made this round's attack, or given it up.
    pub acted: bool,
    /// The fighter spent the round on an augment, so a win of theirs does nothing.
    pub busy: bool,
    /// Has made this round's regeneration roll.
    pub regenerated: bool,
    /// The round does not end until the fighter has acted, even if their target falls.
    pub is_awaited: bool,
    /// The fighter is yet to choose their action for this round.
    pub is_free: bool,
    /// Under rules with pairings: the fighter was in none when this round began, and so was free to choose a target.
    pub is_newly_paired: bool,
    /// Under rules with pairings: the fighter did something in place of their attack, so attacks on them are one-way.
    pub gave_up_attack: bool,
    pub roles: Roles,
    /// For a vital fighter, a mark that they share with those who were made vital as one group with them. The side is
    /// beaten when all with one mark are out, however they have been split up since.
    pub vital_group: Option<Id>,
}

impl Condition {
    /// The boxes that are ticked on the fighter's track. A tally of points is shown as the first row.
    pub fn ticked(&self) -> Wounds {
        self.own.tally().map_or(self.wounds, |points| Wounds([points, 0, 0]))
    }

    pub fn set_ticked(&mut self, ticked: Wounds) {
        match self.own.tally() {
            Some(_) => self.own.set_tally(ticked[Severity::Light]),
            None => self.wounds = ticked,
        }
    }

    pub fn stance(&self) -> Stance {
        if let Some(Declaration::Stance(stance)) = self.declared { stance } else { Stance::None }
    }

    /// Drops whatever the fighter has declared, if `has_lapsed` holds for it.
    pub fn drop_declaration(&mut self, has_lapsed: impl FnOnce(Declaration) -> bool) {
        self.declared.take_if(|declared| has_lapsed(*declared));
    }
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
    /// The points that the fighter could spend, counting those in the pool.
    pub points: u8,
    /// How many of those points are in the pool that the players' side shares.
    pub pooled: u8,
}

impl Fighter {
    /// Readies the fighter for the next round. A push or a wager waits for its exchange, however late that comes.
    pub fn end_round(&mut self) {
        let Self { now, followers, presence, .. } = self;
        // Those who are yet to arrive are surprised when they do.
        now.roles.surprised &= matches!(presence, Presence::Expected | Presence::Following(_));
        now.is_awaited = false;
        now.is_newly_paired = false;
        now.acted = false;
        now.gave_up_attack = false;
        now.busy = false;
        now.regenerated = false;
        now.drop_declaration(|declared| matches!(declared, Declaration::Raise(_) | Declaration::Stance(_)));
        followers.present += followers.benched[0];
        followers.benched = [followers.benched[1], 0];
        followers.benched_heirs = [followers.benched_heirs[1], 0];
    }

    pub fn stands(&self) -> bool {
        self.presence == Presence::Standing
    }

    /// Whether the fighter is standing, and still has this round's attack to make.
    pub fn is_yet_to_act(&self) -> bool {
        self.stands() && !self.now.acted && self.now.roles.can_act()
    }

    pub fn is_down(&self) -> bool {
        self.presence == Presence::Down
    }

    /// Down, or out for good.
    pub fn has_fallen(&self) -> bool {
        matches!(self.presence, Presence::Down | Presence::Finished)
    }

    /// Whether there is anything for regeneration or healing to mend.
    pub fn is_wounded(&self) -> bool {
        (self.is_down() && !self.stats.stays_down) || (self.stands() && self.now.ticked() != Wounds::NONE)
    }
}

/// A list of fighters is indexed by their ids.
impl std::ops::Index<Id> for [Fighter] {
    type Output = Fighter;

    fn index(&self, id: Id) -> &Fighter {
        &self[id.index()]
    }
}

impl std::ops::IndexMut<Id> for [Fighter] {
    fn index_mut(&mut self, id: Id) -> &mut Fighter {
        &mut self[id.index()]
    }
}
