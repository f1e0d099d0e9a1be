//! The order of a round's exchanges, how one round leads to the next, and who takes over a group.

use super::{Melee, Wait};
use crate::encounter::moves::Move;
use crate::encounter::progress::HealingRoll;
use crate::encounter::schedule::Due;
use crate::rules::event::{Event, EventLog, Outcome};
use crate::rules::exchange::Bout;
use crate::rules::fighter::{Condition, FollowerCounts, Id, Presence};
use crate::rules::moves::MoveKind;
use crate::rules::system::FightSystem;
use crate::sheet::Wounds;

impl Melee<'_> {
    /// Moves on to whatever needs dice or a choice, ending rounds as they run out.
    pub fn advance(&mut self, log: &mut impl EventLog) -> Wait {
        loop {
            let wait = self.waiting();
            let are_attacks_over = self.pending.is_none() && matches!(wait, None | Some(Wait::Heal(_)));
            if are_attacks_over && self.setup.has_goals_or_roles {
                self.close_in(log);
            }
            match wait {
                Some(wait) => return wait,
                None => self.end_round(log),
            }
        }
    }

    /// What is waiting, or `None` if the round has run out.
    pub fn waiting(&self) -> Option<Wait> {
        if let Some(outcome) = self.outcome {
            return Some(Wait::Over(outcome));
        }
        match self.pending {
            Some(pending) => Some(pending.into()),
            None => (self.chooser().map(Wait::Idle))
                .or_else(|| self.next_bout().map(Wait::Exchange))
                .or_else(|| self.next_idle().map(Wait::Idle))
                .or_else(|| self.regenerations().next().map(Wait::Heal)),
        }
    }

    /// The first fighter with nobody to attack whom the round waits for. It waits for one whom the GM has asked it to,
    /// for one who could heal someone while a side holds and no foe is there, and for one who hangs back to assist.
    fn next_idle(&self) -> Option<Id> {
        let could_heal = |id: Id| {
            self[id].stats.heals.is_some()
                && self[id].now.target.is_none()
                && self.setup.goals.hold().is_some()
                && self.moves(id, MoveKind::Heal).next().is_some()
        };
        let could_assist = |id: Id| {
            let is_in_need = |one: Move| one.object().is_some_and(|ally| self[ally].is_wounded());
            self[id].now.roles.hangs_back && self.moves(id, MoveKind::Assist).any(is_in_need)
        };
        let is_idle = |&id: &Id| {
            let is_wanted = ((self[id].now.is_awaited || could_heal(id)) && self.lacks_target(id)) || could_assist(id);
            is_wanted && self[id].is_yet_to_act() && !self[id].now.busy
        };
        self.setup.order.iter().copied().find(is_idle)
    }

    /// The first of [`Melee::bouts`].
    fn next_bout(&self) -> Option<Bout> {
        let mut one_way = None;
        for &id in &self.setup.order {
            match self.attack_of(id) {
                Some(bout) if bout.is_mutual() => return Some(bout),
                bout => one_way = one_way.or(bout),
            }
        }
        one_way
    }

    /// The exchanges left in this round: the mutual ones, then the one-way attacks.
    pub fn bouts(&self) -> Vec<Bout> {
        let once = |&id: &Id| self.attack_of(id).filter(|bout| !bout.is_mutual() || bout.pair[0] == id);
        let mut bouts: Vec<Bout> = self.setup.order.iter().filter_map(once).collect();
        bouts.sort_by_key(|bout| !bout.is_mutual());
        bouts
    }

    /// The regeneration rolls that this round's end still owes.
    pub fn regenerations(&self) -> impl Iterator<Item = HealingRoll> {
        self.setup.order.iter().filter_map(|&patient| {
            let fighter = &self[patient];
            let rating = fighter.stats.regenerates.filter(|_| fighter.is_wounded() && !fighter.now.regenerated)?;
            if self.has_lost_heart(fighter.stats.side) {
                return None;
            }
            Some(HealingRoll { healer: None, patient, rating })
        })
    }

    fn begin_round(&mut self, log: &mut impl EventLog) {
        self.round += 1;
        log.record(|| Event::RoundBegins(self.round));
        if self.round <= self.setup.horizon {
            self.apply_arrivals_and_expiries(log);
        }
    }

    fn end_round(&mut self, log: &mut impl EventLog) {
        self.complete_hold(log);
        if self.outcome.is_some() {
            return;
        }
        for &id in &self.setup.order {
            self[id].end_round();
            self.rules().end_round(id, &mut self[id], log);
        }
        self.begin_round(log);
        self.obey_roles();
        self.open_choices(|melee, id| !melee.is_paired(id));
        // Call a draw if nothing could ever be rolled again. Only a file edited by hand can come to this.
        if self.setup.play_on
            && self.round > self.setup.horizon
            && self.setup.goals.hold().is_none()
            && self.waiting().is_none()
        {
            self.outcome = Some(Outcome::Draw);
        }
    }

    fn apply_arrivals_and_expiries(&mut self, log: &mut impl EventLog) {
        let setup = self.setup;
        let round = self.round;
        for one in setup.schedule.iter().filter(|one| one.round == round) {
            match one.due {
                Due::Expiry(amount) => self[one.who].modifier -= amount,
                Due::Arrival if self[one.who].presence == Presence::Expected => {
                    self[one.who].presence = Presence::Standing;
                    log.record(|| Event::Becomes(one.who, Presence::Standing));
                }
                Due::Arrival => {}
            }
        }
    }

    /// Takes a fighter out of the fight. The next of their group, if any, takes over, unless the whole group goes down
    /// together.
    pub fn put_out(&mut self, id: Id, presence: Presence, log: &mut impl EventLog) {
        let before = std::mem::replace(&mut self[id].presence, presence);
        self[id].now.drop_declaration(|declared| declared.kind() != MoveKind::Wager);
        log.record(|| Event::Becomes(id, presence));
        if self[id].followers.heirs > 0 && !(presence == Presence::Down && self[id].now.own.is_shared_by_group()) {
            self.hand_over(id, before, log);
        }
        self.judge();
    }

    fn hand_over(&mut self, old: Id, presence: Presence, log: &mut impl EventLog) {
        let follows = Presence::Following(old);
        let Some(&heir) = self.setup.order.iter().find(|&&id| self[id].presence == follows) else { return };
        let FollowerCounts { benched_heirs, heirs, .. } = self[old].followers;
        let own_followers = self[old].followers.not_lost() - heirs;
        self[old].followers = FollowerCounts { present: own_followers, ..FollowerCounts::default() };
        let rest = heirs - 1;
        let Condition { target, acted, roles, .. } = self[old].now;
        let later = u16::from(benched_heirs[1]).min(rest);
        let sooner = u16::from(benched_heirs[0]).min(rest - later);
        let Condition { own, declared, .. } = self[if self[old].now.own.is_shared_by_group() { old } else { heir }].now;
        let next = &mut self[heir];
        next.followers.present += rest - sooner - later;
        next.followers.benched = [next.followers.benched[0] + sooner, next.followers.benched[1] + later];
        next.followers.heirs = rest;
        next.followers.benched_heirs = [sooner as u8, later as u8];
        next.presence = presence;
        let roles = next.now.roles.following(roles);
        next.now = Condition { target, acted, own, declared, roles, ..next.now };
        next.now.set_ticked(Wounds::NONE);
        for fighter in &mut self.fighters {
            if fighter.presence == follows {
                fighter.presence = Presence::Following(heir);
            }
            if fighter.now.target == Some(old) {
                fighter.now.target = Some(heir);
            }
            if fighter.now.roles.guards == Some(old) {
                fighter.now.roles.guards = Some(heir);
            }
        }
        log.record(|| Event::TakesOver { heir, from: old });
    }
}
