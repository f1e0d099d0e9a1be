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
                Some(wait @ Wait::Exchange(_)) => {
                    self.share_tallies();
                    return wait;
                }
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

    /// The first fighter who has nobody to attack, but whom the round must wait for. The round waits for:
    ///
    /// - a fighter whom the GM has asked it to wait for;
    /// - a fighter who could heal someone, while a side is holding out and no foe is present;
    /// - a fighter who hangs back, and could assist a wounded ally.
    fn next_idle(&self) -> Option<Id> {
        let could_heal = |id: Id| {
            self[id].stats.heals.is_some()
                && self[id].now.target.is_none()
                && self.setup.goals.hold().is_some()
                && self.moves(id, MoveKind::Heal).next().is_some()
        };
        let could_assist = |id: Id| {
            let is_in_need = |assist: Move| assist.object().is_some_and(|ally| self[ally].is_wounded());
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
        // A mutual exchange is both fighters' attack, so it is listed only for the first of its pair.
        let bout_to_list = |&id: &Id| self.attack_of(id).filter(|bout| !bout.is_mutual() || bout.pair[0] == id);
        let mut bouts: Vec<Bout> = self.setup.order.iter().filter_map(bout_to_list).collect();
        bouts.sort_by_key(|bout| !bout.is_mutual());
        bouts
    }

    /// The regeneration rolls that are still to be made at the end of this round.
    pub fn regenerations(&self) -> impl Iterator<Item = HealingRoll> {
        self.setup.order.iter().filter_map(|&patient| {
            let fighter = &self[patient];
            let rating = fighter.stats.regenerates.filter(|_| fighter.is_wounded() && !fighter.now.regenerated)?;
            if self.has_given_up(fighter.stats.side) {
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
        for scheduled in setup.schedule.iter().filter(|scheduled| scheduled.round == round) {
            match scheduled.due {
                Due::Expiry(amount) => self[scheduled.who].modifier -= amount,
                Due::Arrival if self[scheduled.who].presence == Presence::Expected => {
                    self[scheduled.who].presence = Presence::Standing;
                    log.record(|| Event::Becomes(scheduled.who, Presence::Standing));
                }
                Due::Arrival => {}
            }
        }
    }

    /// Takes a fighter out of the fight. If they lead a group, its next member takes over, unless the whole group goes
    /// down together.
    pub fn put_out(&mut self, id: Id, presence: Presence, log: &mut impl EventLog) {
        let before = std::mem::replace(&mut self[id].presence, presence);
        self[id].now.drop_declaration(|declared| declared.kind() != MoveKind::Wager);
        log.record(|| Event::Becomes(id, presence));
        if self[id].followers.heirs > 0 && !(presence == Presence::Down && self[id].now.own.is_shared_by_group()) {
            self.hand_over(id, before, log);
        }
        self.judge();
    }

    /// Makes the next member of `old_leader`'s group its leader. The heir is unhurt, takes `presence` (the old leader's
    /// presence before they went out), and inherits the target, the roles and the rest of the group.
    fn hand_over(&mut self, old_leader: Id, presence: Presence, log: &mut impl EventLog) {
        let follows = Presence::Following(old_leader);
        let Some(&heir) = self.setup.order.iter().find(|&&id| self[id].presence == follows) else { return };
        let FollowerCounts { benched_heirs, heirs, .. } = self[old_leader].followers;
        let own_followers = self[old_leader].followers.not_lost() - heirs;
        self[old_leader].followers = FollowerCounts { present: own_followers, ..FollowerCounts::default() };
        let other_heirs = heirs - 1;
        let Condition { target, acted, roles, .. } = self[old_leader].now;
        let back_next_round = u16::from(benched_heirs[1]).min(other_heirs);
        let back_this_round = u16::from(benched_heirs[0]).min(other_heirs - back_next_round);
        let state_holder = if self[old_leader].now.own.is_shared_by_group() { old_leader } else { heir };
        let Condition { own, declared, .. } = self[state_holder].now;
        let new_leader = &mut self[heir];
        new_leader.followers.present += other_heirs - back_this_round - back_next_round;
        new_leader.followers.benched =
            [new_leader.followers.benched[0] + back_this_round, new_leader.followers.benched[1] + back_next_round];
        new_leader.followers.heirs = other_heirs;
        new_leader.followers.benched_heirs = [back_this_round as u8, back_next_round as u8];
        new_leader.presence = presence;
        let roles = new_leader.now.roles.following(roles);
        new_leader.now = Condition { target, acted, own, declared, roles, ..new_leader.now };
        new_leader.now.set_ticked(Wounds::NONE);
        for fighter in &mut self.fighters {
            if fighter.presence == follows {
                fighter.presence = Presence::Following(heir);
            }
            if fighter.now.target == Some(old_leader) {
                fighter.now.target = Some(heir);
            }
            if fighter.now.roles.guards == Some(old_leader) {
                fighter.now.roles.guards = Some(heir);
            }
        }
        log.record(|| Event::TakesOver { heir, from: old_leader });
    }
}
