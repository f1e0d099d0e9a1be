//! Looking ahead: the chances of an exchange, and the danger that a fighter is in.

use super::Melee;
use crate::dice::Face;
use crate::encounter::progress::Pending;
use crate::rules::exchange::{Bout, Clash, Hit, Overrides, Victory};
use crate::rules::fighter::Id;
use crate::rules::system::FightSystem;
use crate::sheet::Wounds;

/// Adds up the chances of results that are the same. Alike results are quickest to find when they are neighbours.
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

    /// Dice with which a roll to resist fails, and dice with which it holds, each with the chance of that result.
    pub fn resist_chances(&self, hit: Hit) -> [([Face; 2], f64); 2] {
        let mut results = [([0; 2], 0.0); 2];
        for &(dice, chance) in self.facts().dice.throws() {
            let result = &mut results[usize::from(self.facts().dice.contest(self.resisting(hit), dice).lead > 0)];
            *result = (dice, result.1 + chance);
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
        let was = &self[id];
        let is = &after[id];
        let is_wounded = is.now.ticked() != was.now.ticked() && is.now.ticked() != Wounds::NONE;
        !is.stands() || is_wounded || is.followers.not_lost() < was.followers.not_lost()
    }

    /// The exact chance that the next exchange in which `id` is the target leaves a melee for which `is_meant` is true.
    pub fn risk(&self, id: Id, is_meant: impl Fn(&Self) -> bool) -> f64 {
        // In a pairing, a fighter's own attack can harm them too.
        let own = self[id].now.target.filter(|_| self.has_pairings()).and_then(|foe| self.bout_between(id, foe, true));
        let bouts = self.attackers(id).filter_map(|attacker| self.bout_between(attacker, id, true)).chain(own);
        let Some(bout) = bouts.min_by_key(|bout| self[id].now.target.is_none_or(|foe| bout.place_of(foe).is_none()))
        else {
            return 0.0;
        };
        let mut total = 0.0;
        self.outcomes(bout, |after, chance| total += if is_meant(after) { chance } else { 0.0 });
        total
    }

    pub fn harm_chance(&self, id: Id) -> f64 {
        self.risk(id, |after| self.is_harmed_in(after, id))
    }
}
