//! Looking ahead: the chances of an exchange, and the danger that a fighter is in.

use super::Melee;
use crate::dice::Face;
use crate::encounter::progress::Pending;
use crate::rules::exchange::{Attack, Bout, Hit, Overrides};
use crate::rules::fighter::Id;
use crate::rules::system::{Clash, FightSystem};
use crate::sheet::Wounds;

impl Melee<'_> {
    /// Each lead that an exchange can be read as, with its chance.
    pub fn leads(&self, bout: Bout) -> Vec<(i16, f64)> {
        let (clash, mut leads) = (self.clash(bout, [0; 2], [0; 2]), Vec::<(i16, f64)>::new());
        for &(dice, chance) in self.rules().throws() {
            let lead = self.rules().read(Clash { dice, ..clash }).lead;
            match leads.iter_mut().rfind(|(known, _)| *known == lead) {
                Some((_, sum)) => *sum += chance,
                None => leads.push((lead, chance)),
            }
        }
        leads
    }

    /// Dice with which a roll to resist fails, and dice with which it holds, each with the chance of that result.
    pub fn resist_chances(&self, hit: Hit) -> [([Face; 2], f64); 2] {
        let mut results = [([0; 2], 0.0); 2];
        for &(dice, chance) in self.rules().throws() {
            let result = &mut results[usize::from(self.rules().contest(self.resisting(hit), dice).lead > 0)];
            *result = (dice, result.1 + chance);
        }
        results
    }

    /// Calls `each` with every melee that an exchange can lead to, and its chance. This is for rules in which a win
    /// does its harm without a choice.
    pub fn outcomes(&self, bout: Bout, mut each: impl FnMut(&Self, f64)) {
        let mut after = self.clone();
        for (lead, mut chance) in self.leads(bout) {
            after.clone_from(self);
            after.pending = None;
            after.settle(bout, lead, Overrides::default(), &mut ());
            if let Some(Pending::Resist(hit)) = after.pending {
                let [(dice, fails), _] = after.resist_chances(hit);
                each(&after, chance * (1.0 - fails));
                after.resist(hit, dice, &mut ());
                chance *= fails;
            }
            each(&after, chance);
        }
    }

    /// Whether `id` is out in `after`, or has taken a wound or lost a follower between this melee and that one.
    pub fn is_harmed_in(&self, after: &Self, id: Id) -> bool {
        let (was, is) = (&self[id], &after[id]);
        let is_wounded = is.now.wounds != was.now.wounds && is.now.wounds != Wounds::NONE;
        !is.stands() || is_wounded || is.followers.not_lost() < was.followers.not_lost()
    }

    /// The exact chance that the next exchange in which `id` is the target leaves a melee for which `is_meant` is true.
    pub fn risk(&self, id: Id, is_meant: impl Fn(&Self) -> bool) -> f64 {
        let facing = self.attackers(id).find(|&attacker| self[id].now.target == Some(attacker));
        let Some(attacker) = facing.or_else(|| self.attackers(id).next()) else { return 0.0 };
        let attack = if facing.is_some() { Attack::Mutual } else { Attack::ByFirst };
        let mut total = 0.0;
        self.outcomes(Bout { pair: [attacker, id], attack }, |after, chance| {
            total += if is_meant(after) { chance } else { 0.0 }
        });
        total
    }

    pub fn harm_chance(&self, id: Id) -> f64 {
        self.risk(id, |after| self.is_harmed_in(after, id))
    }
}
