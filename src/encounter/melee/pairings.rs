//! Rounds under rules in which each pairing is a contest of its own. All of a side in one pairing share one *tally*,
//! which is their count of resolution points. Allies who share a tally are *partners*.
//!
//! Under any other rules, there are no partners and no tallies to share.

use super::Melee;
use crate::rules::event::{Event, EventLog};
use crate::rules::exchange::{Blow, Hit};
use crate::rules::fighter::{Id, Presence};
use crate::rules::pairings::{link, members, pairing_of};
use crate::rules::system::{FightSystem, RoundOrder};

impl Melee<'_> {
    pub fn has_pairings(&self) -> bool {
        self.facts().round == RoundOrder::Pairings
    }

    fn tally(&self, id: Id) -> u8 {
        self[id].now.own.tally().unwrap_or(0)
    }

    /// The allies who share a tally with `id`.
    pub fn partners(&self, id: Id) -> Vec<Id> {
        if !self.has_pairings() {
            return Vec::new();
        }
        // This does not filter `members`, because the odds call it so often that it pays to rule out the foes before
        // working out anyone's pairing.
        let pairing = pairing_of(&self.fighters, id);
        let is_partner = |&other: &Id| {
            other != id
                && self.are_allies(id, other)
                && self[other].stands()
                && pairing_of(&self.fighters, other) == pairing
        };
        (0..self.fighters.len() as u16).map(Id).filter(is_partner).collect()
    }

    /// Whether `id` is in a pairing, and so may not choose another target until it is decided.
    pub fn is_paired(&self, id: Id) -> bool {
        self.has_pairings() && members(&self.fighters, id).nth(1).is_some()
    }

    /// Gives everyone the highest tally that their side has in their pairing. This never puts anyone out.
    pub fn share_tallies(&mut self) {
        if !self.has_pairings() {
            return;
        }
        let order = &self.setup.order;
        for &id in order {
            let tally = self.tally(id);
            if tally > 0 && self[id].stands() {
                let pairing = pairing_of(&self.fighters, id);
                for &other in order {
                    let is_behind = self.are_allies(id, other) && self[other].stands() && self.tally(other) < tally;
                    if is_behind && pairing_of(&self.fighters, other) == pairing {
                        self[other].now.own.set_tally(tally);
                    }
                }
            }
        }
    }

    /// Passes a change in `id`'s tally on to their partners. A partner goes out if the new tally reaches their own
    /// limit, and the degree of that defeat is measured against the tally of `victor`.
    pub fn spread_tally(&mut self, id: Id, victor: Id, log: &mut impl EventLog) {
        let tally = self.tally(id);
        for partner in self.partners(id) {
            let more = i16::from(tally) - i16::from(self.tally(partner));
            if more > 0 {
                let blow = Blow { level: more, pierces_immunity: true };
                let hit = Hit { attacker: victor, victim: partner, blow, spared: false };
                if let Some(presence) = self.rules().harm(hit, &mut self.fighters, log) {
                    self.put_out_with_group(partner, presence, log);
                }
            } else if more < 0 {
                self[partner].now.own.set_tally(tally);
                log.record(|| Event::Eased { who: partner, left: tally });
            }
        }
    }

    /// Takes out a fighter whose limit their side's tally has reached. Their group shares that tally, so nobody takes
    /// over from them.
    fn put_out_with_group(&mut self, id: Id, presence: Presence, log: &mut impl EventLog) {
        self[id].presence = presence;
        self[id].now.declared = None;
        log.record(|| Event::Becomes(id, presence));
        self.judge();
    }

    /// Deals with fighters whose target has just gone out. If their pairing still has a standing foe, they target the
    /// first such foe, and lose this round's attack. Otherwise they are left with no target, and their tally is
    /// cleared.
    pub fn close_ranks(&mut self, log: &mut impl EventLog) {
        let has_lost_target = |melee: &Self, id: Id| {
            melee[id].stands() && link(&melee.fighters, id).is_some_and(|foe| !melee[foe].stands())
        };
        let order = &self.setup.order;
        if !self.has_pairings() || self.outcome.is_some() || !order.iter().any(|&id| has_lost_target(self, id)) {
            return;
        }
        // The pairings are judged as they were before anyone's target went out.
        let mut before = self.fighters.clone();
        for foe in order.iter().filter(|&&id| self[id].stands()).filter_map(|&id| link(&self.fighters, id)) {
            before[foe.index()].presence = Presence::Standing;
        }
        for &id in order {
            if !has_lost_target(self, id) {
                continue;
            }
            let is_foe = |&other: &Id| self[other].stands() && !self.are_allies(id, other);
            let foe = members(&before, id).filter(is_foe).min_by_key(|&foe| self[foe].stats.side);
            self[id].now.target = foe.map(|foe| self.guard_of(foe).unwrap_or(foe));
            if foe.is_some() {
                self[id].now.acted = true;
            } else if self.tally(id) > 0 {
                self[id].now.own.set_tally(0);
                log.record(|| Event::Eased { who: id, left: 0 });
            }
        }
    }

    /// Gives `id` another target, or none. If that separates them from their partners, the tally stays with those
    /// partners, and `id` takes on the tally of any pairing that they join.
    pub(super) fn change_target(&mut self, id: Id, target: Option<Id>) {
        let old_partners = self.partners(id);
        self[id].now.target = target;
        let has_left = !old_partners.is_empty() && self.partners(id).iter().all(|new| !old_partners.contains(new));
        if has_left && self.attackers(id).next().is_none() {
            self[id].now.own.set_tally(0);
        }
        self.share_tallies();
    }

    /// If `id` targets a foe who is still free to choose, makes that foe target `id` in return, and ends the foe's
    /// choice.
    pub(super) fn make_free_foe_target_back(&mut self, id: Id) {
        if let Some(foe) = link(&self.fighters, id).filter(|&foe| self.has_pairings() && self[foe].now.is_yet_to_choose)
        {
            self[foe].now.target = Some(self.guard_of(id).unwrap_or(id));
            self[foe].now.is_yet_to_choose = false;
        }
    }
}
