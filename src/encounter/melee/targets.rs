//! Who faces whom, and who can reach whom.

use super::Melee;
use crate::encounter::input::Roll;
use crate::rules::event::{Event, EventLog};
use crate::rules::exchange::{Attack, Bout};
use crate::rules::fighter::{Id, Presence};
use crate::rules::system::RoundOrder;

impl Melee<'_> {
    /// The exchange in which `id` is yet to attack this round.
    pub fn attack_of(&self, id: Id) -> Option<Bout> {
        let attacker = &self[id];
        let target = attacker.now.target.filter(|_| attacker.is_yet_to_act())?;
        self.bout_between(id, target, self[target].is_yet_to_act())
    }

    /// The exchange in which `id` attacks `target`, or `None` if the target is out or cannot be reached. `may_answer`
    /// says whether the target still has an attack of their own to make.
    pub(super) fn bout_between(&self, id: Id, target: Id, may_answer: bool) -> Option<Bout> {
        let attacker = &self[id];
        let foe = &self[target];
        let [by_first, by_second] = match self.facts().round {
            _ if !foe.stands() => return None,
            _ if attacker.now.roles.at_range => [Attack::ShotByFirst, Attack::ShotBySecond],
            _ if foe.now.roles.at_range => return None,
            _ if !foe.now.roles.can_act() || foe.now.gave_up_attack => [Attack::ByFirst, Attack::BySecond],
            RoundOrder::InTurn => [Attack::LedByFirst, Attack::LedBySecond],
            _ if foe.now.target == Some(id) && may_answer => [Attack::Mutual; 2],
            RoundOrder::Pairings => [Attack::LedByFirst, Attack::LedBySecond],
            RoundOrder::MutualFirst => [Attack::ByFirst, Attack::BySecond],
        };
        Some(if attacker.stats.side < foe.stats.side {
            Bout { pair: [id, target], attack: by_first }
        } else {
            Bout { pair: [target, id], attack: by_second }
        })
    }

    /// The waiting exchange that `roll` is for. Under rules with pairings, two fighters have only one exchange between
    /// them, so the roll's `second_attacks` is ignored unless the attack is a shot.
    pub fn bout_for(&self, roll: Roll) -> Option<Bout> {
        let Roll::Exchange { pair, .. } = roll else { return None };
        let attacks =
            pair.into_iter().filter(|id| id.index() < self.fighters.len()).filter_map(|id| self.attack_of(id));
        attacks
            .filter(|bout| bout.pair == pair)
            .find(|bout| bout.roll() == roll || (self.has_pairings() && !bout.is_shot()))
    }

    /// The standing fighters who target `id`, in listed order.
    pub fn attackers(&self, id: Id) -> impl Iterator<Item = Id> {
        self.setup
            .order
            .iter()
            .copied()
            .filter(move |&other| self[other].stands() && self[other].now.target == Some(id))
    }

    /// Whether `id` will spend this round closing with a target who is at range.
    pub fn is_closing(&self, id: Id) -> bool {
        let fighter = &self[id];
        let is_out_of_reach = |target: Id| self[target].stands() && self[target].now.roles.at_range;
        fighter.is_yet_to_act()
            && !fighter.now.busy
            && !fighter.now.roles.at_range
            && fighter.now.target.is_some_and(is_out_of_reach)
    }

    /// Has everyone whose target is at range close with that target, who is then no longer at range. This uses up the
    /// attack of every fighter who was closing, though only the first is logged.
    pub(super) fn close_in(&mut self, log: &mut impl EventLog) {
        let order = &self.setup.order;
        for &who in order {
            if !self.is_closing(who) {
                continue;
            }
            let Some(shooter) = self[who].now.target else { continue };
            for &other in order {
                if self[other].now.target == Some(shooter) && self.is_closing(other) {
                    self[other].now.acted = true;
                }
            }
            self[shooter].now.roles.at_range = false;
            log.record(|| Event::Closes { who, shooter });
        }
    }

    /// The first standing ally who guards `id`, or a member of the group that `id` leads.
    pub fn guard_of(&self, id: Id) -> Option<Id> {
        if !self.setup.has_goals_or_roles {
            return None;
        }
        let is_ward = |ward: Id| ward == id || self[ward].presence == Presence::Following(id);
        let guards = |&guard: &Id| self[guard].now.roles.guards.is_some_and(is_ward) && self[guard].stands();
        self.setup.order.iter().copied().find(|guard| guards(guard) && *guard != id && self.are_allies(*guard, id))
    }

    /// Whether a foe can choose `id` as their target.
    fn can_be_chosen(&self, id: Id) -> bool {
        self[id].stands() && !self[id].now.roles.hangs_back && self.guard_of(id).is_none()
    }

    /// Brings everyone's target into line with the roles. A fighter whose target is guarded targets the guard instead,
    /// and the helpless have no target. Fighters who hang back neither have a target nor are targeted, and they stop
    /// hanging back when no ally is left to fight.
    pub fn obey_roles(&mut self) {
        if !self.setup.has_goals_or_roles {
            return;
        }
        let order = &self.setup.order;
        for &id in order {
            let fights = |&ally: &Id| {
                let roles = self[ally].now.roles;
                self.are_allies(id, ally) && self[ally].stands() && !roles.helpless && !roles.hangs_back
            };
            if self[id].now.roles.hangs_back && self[id].stands() && !order.iter().any(fights) {
                self[id].now.roles.hangs_back = false;
            }
        }
        for &id in order {
            let target = self[id].now.target.filter(|_| !self[id].now.roles.helpless);
            let guard = target.filter(|&target| self[target].stands()).and_then(|target| self.guard_of(target));
            self[id].now.target = guard.or(target);
            if self[id].now.target.is_some_and(|target| self[target].now.roles.hangs_back) {
                self.choose_target(id);
            }
        }
        for &id in order {
            if self[id].now.roles.hangs_back && self[id].now.target.is_some() {
                self.change_target(id, None);
            }
        }
    }

    /// Whether a fighter ought to have a target, but has none who is standing.
    pub fn lacks_target(&self, id: Id) -> bool {
        let fighter = &self[id];
        fighter.stands()
            && !fighter.now.roles.helpless
            && !fighter.now.roles.hangs_back
            && fighter.now.target.is_none_or(|target| !self[target].stands())
    }

    /// Gives `id` a target: the first foe who targets them or, failing that, the first of the foes with the fewest
    /// attackers.
    pub fn choose_target(&mut self, id: Id) {
        let is_choice = |&foe: &Id| !self.are_allies(id, foe) && self.can_be_chosen(foe);
        let target = self.attackers(id).find(is_choice).or_else(|| {
            let mut attackers = [0u16; crate::limits::FIGHTERS];
            for target in
                self.fighters.iter().filter(|fighter| fighter.stands()).filter_map(|fighter| fighter.now.target)
            {
                attackers[target.index()] += 1;
            }
            self.setup.order.iter().copied().filter(is_choice).min_by_key(|foe| attackers[foe.index()])
        });
        self[id].now.target = target;
    }

    /// Gives an opening target to each fighter who has none. Each side's attackers are matched in order with the foes
    /// on the next side, starting again from the first foe if the foes run out.
    pub fn pair_off(&mut self) {
        self.obey_roles();
        let standing: Vec<Id> = self.setup.order.iter().copied().filter(|&id| self[id].stands()).collect();
        let sides: Vec<&[Id]> = standing.chunk_by(|&a, &b| self.are_allies(a, b)).collect();
        for (index, side) in sides.iter().enumerate().filter(|_| sides.len() > 1) {
            let is_attacker = |&id: &Id| !self[id].now.roles.helpless && !self[id].now.roles.hangs_back;
            let attackers: Vec<Id> = side.iter().copied().filter(is_attacker).collect();
            let foes: Vec<Id> =
                sides[(index + 1) % sides.len()].iter().copied().filter(|&id| self.can_be_chosen(id)).collect();
            for (id, &foe) in attackers.into_iter().zip(foes.iter().cycle()) {
                if self.lacks_target(id) {
                    self[id].now.target = Some(foe);
                }
            }
        }
        self.obey_roles();
    }
}
