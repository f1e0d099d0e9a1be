//! What the network is told of a position: for each fighter, one feature for each value of each thing that changes.

use crate::encounter::melee::Melee;
use crate::rules::fighter::{Fighter, Id, Presence};
use crate::rules::own_state::Summary;
use crate::rules::system::FightSystem;

pub const MOST_SEATS: usize = 12;
const ROUNDS_AHEAD: u32 = 16;
/// The highest value that each slot can hold; larger values count as this one. A slot at 0 has no feature.
const HIGHEST: [u8; 19] = [3, 12, 8, 12, 4, 7, 7, 8, 8, 3, 6, MOST_SEATS as u8, 2, 1, 4, 1, 48, 16, 6];
/// The slots from this one on describe a store of points, first exactly and then ever more coarsely. Most rules have no
/// such store.
const STORE: usize = 16;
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

/// How a fighter stands among the others. It is worked out only for fights in which someone chooses their targets.
#[derive(Clone, Copy, Default)]
pub struct Links {
    attackers: u8,
    /// Whether the fighter's target targets them back.
    is_mutual: bool,
    /// Whether the fighter is on a side that chooses its targets afresh in each round.
    chooses: bool,
}

impl Links {
    /// Fills `all` with each fighter's links. One who is yet to choose counts as attacking nobody.
    pub fn of_each(melee: &Melee<'_>, all: &mut Vec<Self>) {
        all.clear();
        all.resize(melee.fighters.len(), Self::default());
        let target = |id: Id| {
            melee[id].now.target.filter(|&foe| melee[id].stands() && !melee[id].now.is_free && melee[foe].stands())
        };
        for &id in melee.setup.order.iter().filter(|_| !melee.setup.choosers.is_empty()) {
            all[id.index()].chooses = !melee.has_pairings() && melee.setup.choosers.contains(&melee[id].stats.side);
            if let Some(foe) = target(id) {
                all[foe.index()].attackers += 1;
                all[id.index()].is_mutual = target(foe) == Some(id);
            }
        }
    }
}

/// Numbers the features of a fight. Each fighter who rolls has a seat, and all the members of a group share one.
pub struct Features {
    /// Each fighter's seat, indexed by id.
    seats: Vec<u8>,
    /// The level in the summary of the state that everyone starts with.
    usual_level: u8,
    /// How many features a seat has.
    stride: u16,
    pub count: usize,
}

impl Features {
    pub fn new(melee: &Melee<'_>) -> Self {
        let leader = |id: Id| if let Presence::Following(leader) = melee[id].presence { leader } else { id };
        let leaders: Vec<Id> = melee.setup.order.iter().copied().filter(|&id| leader(id) == id).collect();
        let seat = |&id: &Id| leaders.iter().position(|&one| one == leader(id)).unwrap_or(0) as u8;
        let has_stores = melee.fighters.iter().any(|fighter| fighter.now.own.summary().store > 0);
        let stride = STARTS[if has_stores { HIGHEST.len() } else { STORE }];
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

    pub fn slots(&self, melee: &Melee<'_>, index: usize, links: Links) -> Slots {
        let fighter = &melee.fighters[index];
        let presence = match fighter.presence {
            Presence::Standing => 1,
            Presence::Expected => 2,
            Presence::Down if Melee::may_come_back(fighter) => 3,
            _ => return Slots::default(),
        };
        let Fighter { now, followers, .. } = fighter;
        let small = |count: u16| count.min(255) as u8;
        let [light, hurt, severe] = now.ticked().0;
        let Summary { count: held, level, store } = now.own.summary();
        // No system has both a level and stances, so they share a slot.
        let level = level + now.stance() as u8;
        // A target is of no account if it will be chosen again before it is next attacked.
        let chooses_again = links.chooses && (now.is_free || now.acted) && melee.may_turn(Id(index as u16));
        let target = now.target.filter(|_| !chooses_again);
        Slots::packed([
            presence,
            light,
            hurt.min(2) + 3 * severe.min(2),
            held,
            held / 3,
            if level == self.usual_level { 0 } else { level + 1 },
            u8::from(now.acted) + 2 * u8::from(now.roles.at_range) + 4 * u8::from(now.roles.surprised),
            small(followers.present),
            small(followers.heirs.div_ceil(2)),
            small(followers.benched[0] + followers.benched[1]),
            fighter.points,
            target.map_or(0, |target| self.seats[target.index()] + 1),
            u8::from(fighter.once != 0) + u8::from(fighter.once < 0),
            now.is_free.into(),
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

    /// Gives `each` all the features of a position. `links` is room to work in.
    pub fn all(&self, melee: &Melee<'_>, links: &mut Vec<Links>, mut each: impl FnMut(u16)) {
        Links::of_each(melee, links);
        each(Self::of_round(melee));
        for (index, &links) in links.iter().enumerate() {
            self.each(index, self.slots(melee, index, links), &mut each);
        }
    }

    /// Gives `each` the features of a fighter with these slots.
    pub fn each(&self, fighter: usize, slots: Slots, mut each: impl FnMut(u16)) {
        slots.differences(Slots::default(), |slot, value, _| each(self.feature(fighter, slot, value)));
    }
}
