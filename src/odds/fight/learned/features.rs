//! The inputs of the network.
//!
//! Each fighter is described by a few small numbers called *slots*, such as their light wounds or their target. A
//! *feature* is an input that is either on or off, and there is one for each value above 0 of each slot of each
//! fighter.

use crate::encounter::melee::Melee;
use crate::rules::fighter::{Fighter, Id, Presence};
use crate::rules::own_state::Summary;
use crate::rules::system::FightSystem;

/// The most rollers that a learned fight can have. [`Features`] says what a seat is.
pub const MOST_SEATS: usize = 12;
/// How many features stand for the number of rounds until the fight's horizon. They come before those of the seats.
const ROUNDS_AHEAD: u32 = 16;
/// The highest value that each slot can hold; larger values count as this one. A slot at 0 has no feature.
const HIGHEST: [u8; 19] = [
    3,                // standing, expected, or down but able to come back
    12,               // light wounds
    8,                // hurt and severe wounds
    12,               // the count in the fighter's `Summary`, such as a bonus
    4,                // the same count, in steps of 3
    7,                // the level in the `Summary`, or the stance
    7,                // three flags: has acted, is at range, is surprised
    8,                // followers who are present
    8,                // heirs, in steps of 2
    3,                // followers who are benched
    6,                // points to spend
    MOST_SEATS as u8, // the target's seat
    2,                // a bonus (1) or a penalty (2) for the next exchange only
    1,                // is yet to choose an action
    4,                // attackers
    1,                // is the target of their own target
    48,               // the store in the `Summary`
    16,               // the same store, in steps of 3
    6,                // the same store, in steps of 8
];
/// The slots from this index on describe [`Summary::store`]. They are left out under rules that have no such store.
const FIRST_STORE_SLOT: usize = 16;
/// Where each slot's features start among those of one seat. The last entry is how many features a seat has.
const STARTS: [u16; HIGHEST.len() + 1] = {
    let mut starts = [0; HIGHEST.len() + 1];
    let mut slot = 0;
    while slot < HIGHEST.len() {
        starts[slot + 1] = starts[slot] + HIGHEST[slot] as u16;
        slot += 1;
    }
    starts
};

/// One fighter's slot values, a byte each. They are packed eight to a word, so that eight are compared at once.
#[derive(Clone, Copy, Default)]
pub struct Slots([u64; 3]);

impl Slots {
    fn packed(values: [u8; HIGHEST.len()]) -> Self {
        let mut words = [0; 3];
        for slot in 0..HIGHEST.len() {
            words[slot / 8] |= u64::from(values[slot].min(HIGHEST[slot])) << (8 * (slot % 8));
        }
        Self(words)
    }

    /// Calls `each` with every slot in which `other` differs: its index, its value here, and its value in `other`.
    pub fn differences(self, other: Self, mut each: impl FnMut(usize, u8, u8)) {
        for (word, (ours, theirs)) in self.0.into_iter().zip(other.0).enumerate() {
            // Each byte of this number that is not 0 is a slot that differs.
            let mut differing = ours ^ theirs;
            while differing != 0 {
                let byte = differing.trailing_zeros() / 8;
                each(8 * word + byte as usize, (ours >> (8 * byte)) as u8, (theirs >> (8 * byte)) as u8);
                differing &= !(0xff << (8 * byte));
            }
        }
    }
}

/// Who attacks a fighter, and how they get their own target. It is worked out only for fights in which some side
/// chooses its targets.
#[derive(Clone, Copy, Default)]
pub struct Links {
    /// How many fighters have this fighter as their target.
    attackers: u8,
    /// Whether the fighter's target targets them back.
    is_mutual: bool,
    /// Whether the fighter is on a side that chooses its targets afresh in each round.
    chooses: bool,
}

impl Links {
    /// Fills `all` with each fighter's links. A fighter who is yet to choose an action counts as attacking nobody.
    pub fn of_each(melee: &Melee<'_>, all: &mut Vec<Self>) {
        all.clear();
        all.resize(melee.fighters.len(), Self::default());
        let target = |id: Id| {
            melee[id]
                .now
                .target
                .filter(|&foe| melee[id].stands() && !melee[id].now.is_yet_to_choose && melee[foe].stands())
        };
        if melee.setup.choosers.is_empty() {
            return;
        }
        for &id in &melee.setup.order {
            all[id.index()].chooses = !melee.has_pairings() && melee.setup.choosers.contains(&melee[id].stats.side);
            if let Some(foe) = target(id) {
                all[foe.index()].attackers += 1;
                all[id.index()].is_mutual = target(foe) == Some(id);
            }
        }
    }
}

/// Numbers the features of a fight. A *seat* is a block of features that describes one roller. All the members of a
/// group share their leader's seat.
pub struct Features {
    /// Each fighter's seat, indexed by id.
    seats: Vec<u8>,
    /// The [`Summary::level`] that fighters start with. It gets no feature, since most fighters stay at it.
    usual_level: u8,
    /// How many features a seat has.
    stride: u16,
    /// How many features there are in all.
    pub count: usize,
}

impl Features {
    pub fn new(melee: &Melee<'_>) -> Self {
        let leader = |id: Id| if let Presence::Following(leader) = melee[id].presence { leader } else { id };
        let leaders: Vec<Id> = melee.setup.order.iter().copied().filter(|&id| leader(id) == id).collect();
        let seat = |&id: &Id| leaders.iter().position(|&other| other == leader(id)).unwrap_or(0) as u8;
        let has_stores = melee.fighters.iter().any(|fighter| fighter.now.own.summary().store > 0);
        let stride = STARTS[if has_stores { HIGHEST.len() } else { FIRST_STORE_SLOT }];
        Self {
            stride,
            seats: melee.setup.order.iter().map(seat).collect(),
            usual_level: melee.rules().opening(&Default::default(), &[]).summary().level,
            count: ROUNDS_AHEAD as usize + leaders.len() * usize::from(stride),
        }
    }

    /// The one feature that every position has: how long until the last arrival or expiry, or the end of a hold.
    pub fn of_round(melee: &Melee<'_>) -> u16 {
        melee.setup.horizon.saturating_sub(melee.round).min(ROUNDS_AHEAD - 1) as u16
    }

    /// The slot values of the fighter at `index`, in the order of [`HIGHEST`]. They are all 0 for a fighter who is out
    /// for good, or who follows a leader.
    pub fn slots(&self, melee: &Melee<'_>, index: usize, links: Links) -> Slots {
        let fighter = &melee.fighters[index];
        let presence = match fighter.presence {
            Presence::Standing => 1,
            Presence::Expected => 2,
            Presence::Down if Melee::may_come_back(fighter) => 3,
            _ => return Slots::default(),
        };
        let Fighter { now, followers, .. } = fighter;
        let as_byte = |count: u16| count.min(255) as u8;
        let [light, hurt, severe] = now.ticked().0;
        let Summary { count: held, level, store } = now.own.summary();
        // No system has both a level and stances, so they share a slot.
        let level = level + now.stance() as u8;
        // A target is of no account if it will be chosen again before it is next attacked.
        let chooses_again = links.chooses && (now.is_yet_to_choose || now.acted) && melee.may_turn(Id(index as u16));
        let target = now.target.filter(|_| !chooses_again);
        Slots::packed([
            presence,
            light,
            hurt.min(2) + 3 * severe.min(2),
            held,
            held / 3,
            if level == self.usual_level { 0 } else { level + 1 },
            u8::from(now.acted) + 2 * u8::from(now.roles.at_range) + 4 * u8::from(now.roles.surprised),
            as_byte(followers.present),
            as_byte(followers.heirs.div_ceil(2)),
            as_byte(followers.benched[0] + followers.benched[1]),
            fighter.points,
            target.map_or(0, |target| self.seats[target.index()] + 1),
            u8::from(fighter.once != 0) + u8::from(fighter.once < 0),
            now.is_yet_to_choose.into(),
            links.attackers,
            links.is_mutual.into(),
            store,
            store.div_ceil(3),
            store.div_ceil(8),
        ])
    }

    /// The number of the feature for `value` in one of this fighter's slots. `value` must not be 0.
    pub fn feature(&self, fighter: usize, slot: usize, value: u8) -> u16 {
        ROUNDS_AHEAD as u16 + u16::from(self.seats[fighter]) * self.stride + STARTS[slot] + u16::from(value) - 1
    }

    /// Calls `each` with every feature that is on in a position. `links` is only a buffer, whose contents are
    /// overwritten.
    pub fn all(&self, melee: &Melee<'_>, links: &mut Vec<Links>, mut each: impl FnMut(u16)) {
        Links::of_each(melee, links);
        each(Self::of_round(melee));
        for (index, &links) in links.iter().enumerate() {
            self.of_fighter(index, self.slots(melee, index, links), &mut each);
        }
    }

    /// Calls `each` with every feature that is on for a fighter with these slots.
    pub fn of_fighter(&self, fighter: usize, slots: Slots, mut each: impl FnMut(u16)) {
        slots.differences(Slots::default(), |slot, value, _| each(self.feature(fighter, slot, value)));
    }
}
