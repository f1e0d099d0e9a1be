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

/// Whether a character is taking part in the encounter and, if not, why.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Presence {
    #[default]
    Standing,
    /// Due to arrive in a later round.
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
    /// Caught by the pursuers in a chase.
    Caught,
    /// Got away from the pursuers in a chase.
    Escaped,
    /// Fell behind in a race, and so is left out of the extra stage that breaks a tie between the leaders.
    Outrun,
}

/// How many augments can apply to every exchange of one fighter: the pinned augments, and one for a partial immunity.
pub const STANDING_AUGMENTS: usize = crate::limits::MARKED_AUGMENTS + 1;

/// What the sheet and the set-up give a fighter. No rule changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub side: Side,
    pub ability: i16,
    /// What the fighter's weapon or other advantage adds to their hits. The victim's `armour` is set against it.
    pub edge: i16,
    pub armour: i16,
    /// The rating with which the fighter mends their own harm at the end of each round, if they can.
    pub regenerates: Option<i16>,
    /// The rating of a partial immunity that is rolled against each hit.
    pub resists: Option<i16>,
    /// The ratings that augment every exchange, with 0 in each unused slot. The first slot is for a partial immunity.
    pub augments: [i16; STANDING_AUGMENTS],
    /// The fighter takes no penalty from wounds or, under rules that count points, lasts longer.
    pub relentless: bool,
    /// Only a very large win, or an attacker with the `right_weapon`, can harm the fighter.
    pub immune: bool,
    /// The fighter's hits get through immunity.
    pub right_weapon: bool,
    /// Any harm puts the fighter out.
    pub minion: bool,
    /// The wound at which the fighter gives up, if they ever do.
    pub yields_at: Option<Severity>,
    /// The rating of the fighter's best ability that is marked as one that heals.
    pub heals: Option<i16>,
    /// The length of the fighter's track, if their sheet sets it and the track is a single row.
    pub boxes: Option<u8>,
    /// The shield's value, which is taken from the opponent's rating.
    pub shield: i16,
    /// Once this fighter is out, neither regeneration nor healing brings them back.
    pub stays_down: bool,
    /// Whether the fighter is on the players' side.
    pub is_hero: bool,
}

impl Stats {
    /// Whether the fighter yields after losing `lost` points out of `all`, in a system that counts harm as one number.
    /// The three severities that `yields_at` can have stand for any loss, half of `all`, and three quarters of it.
    pub fn yields_after(&self, lost: i32, all: i32) -> bool {
        let Some(wound) = self.yields_at else { return false };
        let quarters = match wound {
            Severity::Light => 0,
            Severity::Hurt => 2,
            Severity::Severe => 3,
        };
        lost > 0 && 4 * lost >= quarters * all
    }

    /// Reads the stats from a sheet. The caller sets `side` and `is_hero`, which a sheet does not have.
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

/// The special parts that the GM gives a fighter in one encounter. They are not kept on the sheet.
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
    /// The odds never have the fighter choose another target while the present target is standing.
    pub keeps_target: bool,
    /// The fighter stays out of the pairings, to assist, for as long as an ally is left to fight.
    pub hangs_back: bool,
    /// The ally whom no foe can target while this fighter is standing.
    pub guards: Option<Id>,
}

impl Roles {
    /// The roles of a group's member, given the roles of the group's leader. The member keeps their own `vital`, and
    /// takes every other role from the leader.
    pub fn following(self, leader_roles: Self) -> Self {
        Self { vital: self.vital, ..leader_roles }
    }

    /// Whether the fighter can attack, or do anything in place of that.
    pub fn can_act(self) -> bool {
        !self.helpless && !self.surprised
    }
}

/// The part of a fighter's state that changes during a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Condition {
    pub target: Option<Id>,
    /// The fighter's wounds, under rules that keep them. [`Condition::ticked`] also covers harm of other kinds.
    pub wounds: Wounds,
    /// The numbers that only the fight system understands, such as a riding bonus or advantage points.
    pub own: OwnState,
    /// What the fighter has declared for a coming exchange.
    pub declared: Option<Declaration>,
    /// The fighter has made this round's attack, or has given it up.
    pub acted: bool,
    /// The fighter spent this round on an augment, so winning an exchange does nothing for them.
    pub busy: bool,
    /// The fighter has made this round's regeneration roll.
    pub regenerated: bool,
    /// The round does not end until the fighter has acted, even if their target falls.
    pub is_awaited: bool,
    /// The fighter is yet to choose their action for this round.
    pub is_yet_to_choose: bool,
    /// Under rules with pairings: the fighter began this round in no pairing, and so was free to choose a target.
    pub is_newly_paired: bool,
    /// Under rules with pairings: the fighter did something in place of their attack, so attacks on them are one-way.
    pub gave_up_attack: bool,
    pub roles: Roles,
    /// For a vital fighter, the leader of the group in which they were made vital. The side is beaten when all who have
    /// the same `vital_group` are out, even if the group has been split since.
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

    /// Drops the fighter's declaration, if `has_lapsed` returns true for it.
    pub fn drop_declaration(&mut self, has_lapsed: impl FnOnce(Declaration) -> bool) {
        self.declared.take_if(|declared| has_lapsed(*declared));
    }
}

/// Counts of a leader's followers, including the other members of their group. A follower is present, benched (away
/// until the end of the round after a light hit) or lost for good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FollowerCounts {
    pub present: u16,
    /// How many benched followers return at the end of this round, and how many at the end of the next.
    pub benched: [u16; 2],
    /// How many of the present and benched are heirs: members of the leader's group, who can take over as leader.
    pub heirs: u16,
    /// How many of each count in `benched` are heirs.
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

    /// Benches the follower who is next to be hit, until the end of the next round.
    pub fn bench_one(&mut self) {
        self.benched_heirs[1] = self.benched_heirs[1].saturating_add(self.is_heir_next().into());
        self.present -= 1;
        self.benched[1] += 1;
    }

    /// Removes the follower who is next to be hit, for good.
    pub fn lose_one(&mut self) {
        self.heirs -= u16::from(self.is_heir_next());
        self.present -= 1;
    }
}

/// Everything that the rules need to know about one combatant.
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
    /// The hero, fudge or story points that the fighter could spend, including those in their side's shared pool.
    pub points: u8,
    /// How many of `points` are in the pool that the players' side shares.
    pub pooled: u8,
}

impl Fighter {
    /// Readies the fighter for the next round. A push or a wager waits for its exchange, however late that comes.
    pub fn end_round(&mut self) {
        let Self { now, followers, presence, .. } = self;
        // Surprise wears off, except for a fighter who is yet to arrive or who takes their roles from a leader.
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

    /// Whether the fighter is down, or out for good.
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
