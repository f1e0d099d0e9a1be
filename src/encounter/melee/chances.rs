//! Looking ahead: the chances of an exchange, and the danger that a fighter is in.

use super::Melee;
use crate::dice::Face;
use crate::encounter::progress::Pending;
use crate::rules::exchange::{Bout, Clash, Hit, Overrides, Victory};
use crate::rules::fighter::Id;
use crate::rules::system::FightSystem;
use crate::sheet::Wounds;

/// Adds up the chances of equal results. This is quickest when equal results are next to each other.
pub fn sum_alike<T: PartialEq>(results: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut sums = Vec::<(T, f64)>::new();
    for (result, chance) in results {
        match sums.iter_mut().rfind(|(known, _)| *known == result) {
            Some((_, sum)) => *sum += chance,
            None => sums.push((result, chance)),
        }
    }
    sums
}

impl Melee<'_> {
    /// Each way that an exchange can be won or tied, with its chance.
    fn victories(&self, bout: Bout) -> Vec<(Option<Victory>, f64)> {
        let clash = self.clash(bout, [0; 2], [0; 2]);
        let throws = self.facts().dice.throws().iter();
        sum_alike(throws.map(|&(dice, chance)| (self.rules().read(Clash { dice, ..clash }).victory, chance)))
    }

    /// The two results of a roll to resist `hit`: first that it fails, and then that it succeeds. Each has an example
    /// of dice that give it, and its chance.
    pub fn resist_chances(&self, hit: Hit) -> [([Face; 2], f64); 2] {
        let mut results = [([0; 2], 0.0); 2];
        for &(dice, chance) in self.facts().dice.throws() {
            let is_resisted = self.facts().dice.contest(self.resisting(hit), dice).lead > 0;
            let (example, total) = &mut results[usize::from(is_resisted)];
            *example = dice;
            *total += chance;
        }
        results
    }

    /// Calls `each` with every melee that an exchange can lead to, and its chance. This is for rules in which a win
    /// does its harm without a choice.
    pub fn outcomes(&self, bout: Bout, mut each: impl FnMut(&Self, f64)) {
        let mut after = self.clone();
        for (victory, mut chance) in self.victories(bout) {
            after.clone_from(self);
            after.pending = None;
            after.settle(bout, victory, Overrides::default(), &mut ());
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
        let earlier = &self[id];
        let later = &after[id];
        let is_wounded = later.now.ticked() != earlier.now.ticked() && later.now.ticked() != Wounds::NONE;
        !later.stands() || is_wounded || later.followers.not_lost() < earlier.followers.not_lost()
    }

    /// The exact chance that the next attack on `id` leaves a melee for which `is_counted` returns true. If several
    /// attacks are possible, an exchange with `id`'s own target is taken to be the next.
    pub fn risk(&self, id: Id, is_counted: impl Fn(&Self) -> bool) -> f64 {
        // Each exchange is weighed as if neither fighter had acted yet this round.
        let may_answer = true;
        let own_attack = match self[id].now.target {
            // In a pairing, a fighter's own attack can harm them too.
            Some(foe) if self.has_pairings() => self.bout_between(id, foe, may_answer),
            _ => None,
        };
        let attacks = self.attackers(id).filter_map(|attacker| self.bout_between(attacker, id, may_answer));
        let leaves_out_target = |bout: &Bout| self[id].now.target.is_none_or(|foe| bout.place_of(foe).is_none());
        let Some(bout) = attacks.chain(own_attack).min_by_key(leaves_out_target) else { return 0.0 };
        let mut total = 0.0;
        self.outcomes(bout, |after, chance| total += if is_counted(after) { chance } else { 0.0 });
        total
    }

    /// The chance that the next attack on `id` wounds them, puts them out or costs them a follower.
    pub fn harm_chance(&self, id: Id) -> f64 {
        self.risk(id, |after| self.is_harmed_in(after, id))
    }
}
