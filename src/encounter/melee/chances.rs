//! Looking ahead: the chances of an exchange, and the danger that a fighter is in.

use arrayvec::ArrayVec;

use super::Melee;
use crate::dice::Face;
use crate::encounter::progress::Pending;
use crate::rules::exchange::{Attack, Bout, Hit, Overrides};
use crate::rules::fighter::Id;
use crate::rules::system::FightSystem;

impl Melee<'_> {
    /// Each lead that an exchange can be read as, with its chance.
    pub fn leads(&self, bout: Bout) -> ArrayVec<(i16, f64), 17> {
        let (stats, ratings) = (bout.pair.map(|id| &self[id].stats), self.ratings(bout));
        let mut leads = ArrayVec::<(i16, f64), 17>::new();
        for &(dice, chance) in self.rules().throws() {
            let lead = self.rules().read(stats, ratings, dice, [false; 2]).lead;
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

    /// The exact chance that `id`'s next exchange as a target costs a wound or a follower, where a win needs no
    /// choice to land.
    pub fn harm_chance(&self, id: Id) -> f64 {
        let facing = self.attackers(id).find(|&attacker| self[id].now.target == Some(attacker));
        let Some(attacker) = facing.or_else(|| self.attackers(id).next()) else { return 0.0 };
        let bout = Bout { pair: [attacker, id], attack: Attack::ByFirst };
        let harmed = |after: &Self| {
            let (was, is) = (&self[id], &after[id]);
            !is.stands() || is.now.wounds != was.now.wounds || is.followers.not_lost() < was.followers.not_lost()
        };
        let mut after = self.clone();
        let mut total = 0.0;
        for (lead, mut chance) in self.leads(bout).into_iter().filter(|(lead, _)| *lead > 0) {
            after.clone_from(self);
            after.pending = None;
            after.settle(bout, lead, Overrides::default(), &mut ());
            if let Some(Pending::Resist(hit)) = after.pending {
                let [(dice, fails), _] = after.resist_chances(hit);
                after.resist(hit, dice, &mut ());
                chance *= fails;
            }
            total += if harmed(&after) { chance } else { 0.0 };
        }
        total
    }
}
