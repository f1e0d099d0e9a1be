//! Looking ahead: the chances of an exchange, and the danger that a fighter is in.

use arrayvec::ArrayVec;

use super::{Attack, Bout, Melee, Pending, Strike, Twist};
use crate::dice::Face;
use crate::rules::fighter::{Fighter, Id};
use crate::rules::fudge::Fudge;

impl Melee<'_> {
    /// Each lead that an exchange can be read as, with its chance.
    pub fn leads(&self, bout: Bout) -> ArrayVec<(i16, f64), 17> {
        let (kits, ratings) = (bout.pair.map(|id| &self[id].kit), self.ratings(bout));
        let mut leads = ArrayVec::<(i16, f64), 17>::new();
        for &(dice, chance) in self.rules().throws() {
            let lead = self.rules().read(kits, ratings, dice, [false; 2]).lead;
            match leads.iter_mut().rfind(|(known, _)| *known == lead) {
                Some((_, sum)) => *sum += chance,
                None => leads.push((lead, chance)),
            }
        }
        leads
    }

    /// Dice with which a roll to resist fails, and dice with which it holds, each with the chance of that result.
    pub fn resist_chances(&self, strike: Strike) -> [([Face; 2], f64); 2] {
        let mut results = [([0; 2], 0.0); 2];
        for &(dice, chance) in self.rules().throws() {
            let result = &mut results[usize::from(self.rules().contest(self.resisting(strike), dice).lead > 0)];
            *result = (dice, result.1 + chance);
        }
        results
    }

    /// The level of the worst Fudge hit that an attacker could land on `id` now: cashing a riding bonus, or
    /// against an empty pool. With no attacker, that of a newcomer's hit.
    pub fn worst_hit(&self, id: Id, fudge: &Fudge) -> i16 {
        let hit = |attacker: &Fighter| {
            let cashed = if fudge.ride().is_some() { attacker.now.bonus.into() } else { 0 };
            Fudge::hit_level(attacker, &self[id], cashed)
        };
        self.attackers(id).map(|attacker| hit(&self[attacker])).max().unwrap_or_else(|| hit(&Fighter::default()))
    }

    /// The exact chance that `id`'s next exchange as a target costs a wound or a follower, where a win needs no
    /// choice to land.
    pub fn peril(&self, id: Id) -> f64 {
        let facing = self.attackers(id).find(|&attacker| self[id].now.target == Some(attacker));
        let Some(attacker) = facing.or_else(|| self.attackers(id).next()) else { return 0.0 };
        let bout = Bout { pair: [attacker, id], attack: Attack::ByFirst };
        let harmed = |after: &Self| {
            let (was, is) = (&self[id], &after[id]);
            !is.stands() || is.now.wounds != was.now.wounds || is.retinue.not_lost() < was.retinue.not_lost()
        };
        let mut after = self.clone();
        let mut peril = 0.0;
        for (lead, mut chance) in self.leads(bout).into_iter().filter(|(lead, _)| *lead > 0) {
            after.clone_from(self);
            after.pending = None;
            after.settle(bout, lead, Twist::default(), &mut ());
            if let Some(Pending::Resist(strike)) = after.pending {
                let [(dice, fails), _] = after.resist_chances(strike);
                after.resist(strike, dice, &mut ());
                chance *= fails;
            }
            peril += if harmed(&after) { chance } else { 0.0 };
        }
        peril
    }
}
