//! Who faces whom, in what order, and how a round and a fight end.

use super::{Melee, Wait};
use crate::encounter::progress::HealingRoll;
use crate::encounter::schedule::Due;
use crate::rules::event::{Event, EventLog, Outcome};
use crate::rules::exchange::{Attack, Bout};
use crate::rules::fighter::{Condition, Fighter, FollowerCounts, Id, Presence, Side};
use crate::rules::moves::MoveKind;
use crate::rules::system::{FightSystem, RoundOrder};
use crate::sheet::Wounds;

impl Melee<'_> {
    /// Moves on to whatever needs dice or a choice, ending rounds as they run out.
    pub fn advance(&mut self, log: &mut impl EventLog) -> Wait {
        loop {
            if let Some(wait) = self.waiting() {
                return wait;
            }
            self.end_round(log);
        }
    }

    /// What is waiting, or `None` if the round has run out.
    pub fn waiting(&self) -> Option<Wait> {
        if let Some(outcome) = self.outcome {
            return Some(Wait::Over(outcome));
        }
        match self.pending {
            Some(pending) => Some(pending.into()),
            None => self.next_bout().map(Wait::Exchange).or_else(|| self.regenerations().next().map(Wait::Heal)),
        }
    }

    /// The exchange in which `id` is yet to attack this round.
    pub fn attack_of(&self, id: Id) -> Option<Bout> {
        let attacker = &self[id];
        let target = attacker.now.target.filter(|_| attacker.stands() && !attacker.now.acted)?;
        let foe = &self[target];
        if !foe.stands() {
            return None;
        }
        let is_first = attacker.stats.side < foe.stats.side;
        let is_shared = self.facts().round != RoundOrder::InTurn;
        let attack = match (is_shared, is_first) {
            (true, _) if foe.now.target == Some(id) && !foe.now.acted => Attack::Mutual,
            (true, true) => Attack::ByFirst,
            (true, false) => Attack::BySecond,
            (false, true) => Attack::LedByFirst,
            (false, false) => Attack::LedBySecond,
        };
        Some(Bout { pair: if is_first { [id, target] } else { [target, id] }, attack })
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
            Some(HealingRoll { healer: None, patient, rating })
        })
    }

    /// The standing fighters who target `id`, in listed order.
    pub fn attackers(&self, id: Id) -> impl Iterator<Item = Id> {
        self.setup
            .order
            .iter()
            .copied()
            .filter(move |&other| self[other].stands() && self[other].now.target == Some(id))
    }

    fn begin_round(&mut self, log: &mut impl EventLog) {
        self.round += 1;
        log.record(|| Event::RoundBegins(self.round));
        if self.round <= self.setup.horizon {
            self.apply_arrivals_and_expiries(log);
        }
    }

    fn end_round(&mut self, log: &mut impl EventLog) {
        for &id in &self.setup.order {
            self[id].end_round();
            self.rules().end_round(id, &mut self[id], log);
        }
        self.begin_round(log);
        for &id in &self.setup.order {
            if self.lacks_target(id) {
                self.choose_target(id);
            }
        }
        // Call a draw if nothing could ever be rolled again. Only a file edited by hand can come to this.
        if self.setup.play_on && self.round > self.setup.horizon && self.is_idle() {
            self.outcome = Some(Outcome::Draw);
        }
    }

    fn is_idle(&self) -> bool {
        self.waiting().is_none()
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

    pub fn lacks_target(&self, id: Id) -> bool {
        self[id].stands() && self[id].now.target.is_none_or(|target| !self[target].stands())
    }

    /// Targets the first foe who targets `id`, else the first of the foes with the fewest attackers.
    pub fn choose_target(&mut self, id: Id) {
        let side = self[id].stats.side;
        let foes = self.setup.order.iter().copied().filter(|&foe| self[foe].stands() && self[foe].stats.side != side);
        let attacker = self.attackers(id).find(|&foe| self[foe].stats.side != side);
        let target = attacker.or_else(|| {
            let mut attackers = [0u16; crate::limits::FIGHTERS];
            let targets = self.fighters.iter().filter(|one| one.stands()).filter_map(|one| one.now.target);
            targets.for_each(|target| attackers[target.index()] += 1);
            foes.min_by_key(|foe| attackers[foe.index()])
        });
        self[id].now.target = target;
    }

    /// Gives an opening target to each fighter who has none. Each side faces the next in listed order, starting again
    /// from the top of that side when it runs out of foes.
    pub fn pair_off(&mut self) {
        let standing: Vec<Id> = self.setup.order.iter().copied().filter(|&id| self[id].stands()).collect();
        let sides: Vec<&[Id]> = standing.chunk_by(|&a, &b| self[a].stats.side == self[b].stats.side).collect();
        for (index, side) in sides.iter().enumerate().filter(|_| sides.len() > 1) {
            for (&id, &foe) in side.iter().zip(sides[(index + 1) % sides.len()].iter().cycle()) {
                if self.lacks_target(id) {
                    self[id].now.target = Some(foe);
                }
            }
        }
    }

    /// Works out whether the fight is over: it is when at most one side is left in it.
    pub fn judge(&mut self) {
        let in_it = |one: &&Fighter| one.stands() || (self.setup.play_on && Melee::may_come_back(one));
        let mut sides = self.fighters.iter().filter(in_it).map(|one| one.stats.side);
        let first: Option<Side> = sides.next();
        self.outcome = match first {
            None => Some(Outcome::Draw),
            Some(first) => sides.all(|side| side == first).then_some(Outcome::Won(first)),
        };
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
        let Condition { target, acted, .. } = self[old].now;
        let later = u16::from(benched_heirs[1]).min(rest);
        let sooner = u16::from(benched_heirs[0]).min(rest - later);
        let Condition { own, declared, .. } = self[if self[old].now.own.is_shared_by_group() { old } else { heir }].now;
        let next = &mut self[heir];
        next.followers.present += rest - sooner - later;
        next.followers.benched = [next.followers.benched[0] + sooner, next.followers.benched[1] + later];
        next.followers.heirs = rest;
        next.followers.benched_heirs = [sooner as u8, later as u8];
        next.presence = presence;
        next.now = Condition { target, acted, own, declared, ..next.now };
        next.now.set_ticked(Wounds::NONE);
        for fighter in &mut self.fighters {
            if fighter.presence == follows {
                fighter.presence = Presence::Following(heir);
            }
            if fighter.now.target == Some(old) {
                fighter.now.target = Some(heir);
            }
        }
        log.record(|| Event::TakesOver { heir, from: old });
    }

    /// Whether someone not standing would join in if the GM played on.
    pub fn may_come_back(fighter: &Fighter) -> bool {
        fighter.presence == Presence::Expected
            || (fighter.is_down() && fighter.stats.regenerates.is_some() && !fighter.stats.stays_down)
    }
}
