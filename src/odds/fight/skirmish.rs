//! The fighters who can still take part in a fight, copied out of it as a melee of their own.

use crate::encounter::melee::{Melee, MeleeSetup};
use crate::encounter::schedule::{Due, Scheduled, horizon};
use crate::encounter::{HealingRoll, Pending};
use crate::odds::{End, Odds, Tactic, Ways};
use crate::rules::exchange::{HelpRoll, Hit, Mitigation, Win};
use crate::rules::fighter::{Fighter, Id, Presence, Roles, Side};
use crate::rules::goals::{Goal, Goals};

/// Part of a fight, as a fight of its own. Its fighters are in listed order, and they and their sides are renumbered.
#[derive(Clone)]
pub struct Skirmish {
    pub setup: MeleeSetup,
    pub fighters: Vec<Fighter>,
    round: u32,
    pending: Option<Pending>,
    /// Each fighter's id in the whole fight.
    pub ids: Vec<Id>,
    /// Each side's number in the whole fight.
    pub sides: Vec<Side>,
}

/// The fighters who are standing, may come back or will arrive by `last_round`, with their groups, in listed order.
pub fn taking_part(whole: &Melee<'_>, last_round: u32) -> Vec<Id> {
    let is_too_late = |id| {
        whole.setup.schedule.iter().any(|item| item.who == id && item.due == Due::Arrival && item.round > last_round)
    };
    let is_in_pending_roll = |id| whole.pending.is_some_and(|pending| pending.names().contains(&id));
    let takes_part = |&id: &Id| {
        let leader = if let Presence::Following(leader) = whole[id].presence { leader } else { id };
        let may_join = Melee::may_come_back(&whole[leader]) && !whole.has_given_up(whole[id].stats.side);
        // A vital fighter who is far off still keeps their vital group in the fight.
        whole[leader].stands()
            || (may_join && (!is_too_late(leader) || whole[id].now.roles.vital))
            || is_in_pending_roll(id)
    };
    whole.setup.order.iter().copied().filter(takes_part).collect()
}

impl Skirmish {
    /// Makes a skirmish of the fighters `ids`, which must be in listed order. `tactics` are those of the whole fight.
    pub fn of(whole: &Melee<'_>, ids: Vec<Id>, tactics: &[Tactic]) -> Self {
        let mut sides: Vec<Side> = ids.iter().map(|&id| whole[id].stats.side).collect();
        sides.dedup();
        let mut new_ids = vec![None; whole.fighters.len()];
        for (id, place) in ids.iter().zip(0..) {
            new_ids[id.index()] = Some(Id(place));
        }
        let new_id = |id: Id| new_ids[id.index()];
        let renumbered_fighter = |&id: &Id| {
            let mut fighter = whole[id];
            fighter.stats.side = Side(sides.partition_point(|&side| side < fighter.stats.side) as u8);
            fighter.now.target = fighter.now.target.and_then(new_id);
            fighter.now.roles.guards = fighter.now.roles.guards.and_then(new_id);
            if let Presence::Following(leader) = fighter.presence {
                fighter.presence = new_id(leader).map_or(Presence::Removed, Presence::Following);
            }
            fighter
        };
        let schedule: Vec<Scheduled> = whole
            .setup
            .schedule
            .iter()
            .filter_map(|item| Some(Scheduled { who: new_id(item.who)?, ..*item }))
            .collect();
        let goals = goals_within(whole, &ids, &sides);
        let mut choosers = Vec::new();
        for (place, side) in sides.iter().enumerate() {
            if tactics.get(side.index()) == Some(&Tactic::Best) {
                choosers.push(Side(place as u8));
            }
        }
        let setup = MeleeSetup {
            rules: whole.setup.rules.clone(),
            facts: whole.setup.facts,
            awaits_augment: false,
            choosers,
            order: (0..ids.len() as u16).map(Id).collect(),
            horizon: horizon(&schedule, &goals),
            goals,
            has_goals_or_roles: whole.setup.has_goals_or_roles,
            schedule,
            hordes: ids.iter().filter_map(|id| whole.setup.hordes.get(id.index()).cloned()).collect(),
            play_on: whole.setup.play_on,
        };
        let pending = whole.pending.and_then(|pending| renumber_pending(pending, new_id));
        Self { setup, fighters: ids.iter().map(renumbered_fighter).collect(), round: whole.round, pending, ids, sides }
    }

    /// Returns `whole` as a later state of this same skirmish, if it is one. Every fighter in `needed` must be in the
    /// skirmish.
    pub fn later(&self, whole: &Melee<'_>, needed: &[Id]) -> Option<Self> {
        let is_there = |id: &Id| id.index() < whole.fighters.len();
        if !self.ids.iter().all(is_there) || !needed.iter().all(|id| self.ids.contains(id)) {
            return None;
        }
        let later = Self::of(whole, self.ids.clone(), &[]);
        let old = &self.setup;
        let new = &later.setup;
        let is_unchanged = |id: &Id| {
            (self.fighters[id.index()].stats, self.lasting_modifier(*id))
                == (later.fighters[id.index()].stats, later.lasting_modifier(*id))
                && self.lasting_roles(*id) == later.lasting_roles(*id)
        };
        let is_same_fight = (&old.rules, old.play_on, old.goals, &self.sides)
            == (&new.rules, new.play_on, new.goals, &later.sides)
            && (old.has_goals_or_roles || !new.has_goals_or_roles)
            && old.schedule.iter().filter(|item| item.round > whole.round).eq(&new.schedule)
            && old.hordes.iter().zip(&new.hordes).all(|(old, new)| old.starts_with(new))
            && old.order.iter().all(is_unchanged);
        if is_same_fight { Some(Self { setup: self.setup.clone(), ..later }) } else { None }
    }

    /// A fighter's roles, without those that wear off during the fight.
    fn lasting_roles(&self, id: Id) -> Roles {
        Roles { surprised: false, at_range: false, hangs_back: false, ..self.fighters[id.index()].now.roles }
    }

    /// The sum of a fighter's modifiers that are not due to expire in a later round.
    fn lasting_modifier(&self, id: Id) -> i16 {
        let expiring = |item: &Scheduled| if let Due::Expiry(amount) = item.due { amount } else { 0 };
        let due = self.setup.schedule.iter().filter(|item| item.who == id && item.round > self.round);
        self.fighters[id.index()].modifier - due.map(expiring).sum::<i16>()
    }

    /// The melee from which the odds are worked out. At the start of a round, its actions are yet to be chosen.
    pub fn melee(&self) -> Melee<'_> {
        let mut melee = self.melee_as_arranged();
        melee.reopen_choices();
        melee
    }

    /// The melee in which everyone keeps, for this round, the target that they have.
    pub fn melee_as_arranged(&self) -> Melee<'_> {
        Melee {
            setup: &self.setup,
            fighters: self.fighters.clone(),
            round: self.round,
            pending: self.pending,
            outcome: None,
            decided_by: None,
        }
    }

    /// How many fighters roll dice, now or later. A group counts as one.
    pub fn rollers(&self) -> usize {
        self.fighters.iter().filter(|fighter| fighter.stands() || Melee::may_come_back(fighter)).count()
    }

    /// Picks the tactics of this skirmish's sides out of those of the whole fight.
    pub fn tactics(&self, whole: &[Tactic]) -> Vec<Tactic> {
        self.sides.iter().map(|side| whole[side.index()]).collect()
    }

    /// Converts this skirmish's odds into odds for the `whole` fight, in which everyone else stays as they are.
    pub fn odds_for_whole_fight(&self, odds: Odds, whole: &Melee<'_>, tactics: &[Tactic]) -> Odds {
        let for_all_sides = |figures: &[f64]| {
            let mut all = vec![0.0; if figures.is_empty() { 0 } else { tactics.len() }];
            for (side, figure) in self.sides.iter().zip(figures) {
                all[side.index()] = *figure;
            }
            all
        };
        let win = for_all_sides(&odds.win);
        let points_spent = for_all_sides(&odds.points_spent);
        let mut any_down = for_all_sides(&odds.any_down);
        let chance_of_ending = 1.0 - odds.undecided;
        let mut fates = Vec::new();
        if !odds.fates.is_empty() {
            fates.resize(whole.fighters.len(), Default::default());
            End::of_each(&mut whole.clone(), |id, end| {
                fates[id.index()] = match self.ids.iter().position(|&member| member == id) {
                    Some(place) => odds.fates[place],
                    None => end.as_fate(chance_of_ending),
                };
                if end.is_loss(&whole[id]) && !self.ids.contains(&id) {
                    any_down[whole[id].stats.side.index()] = chance_of_ending;
                }
            });
        }
        let mut ways = vec![Ways::default(); if odds.ways.is_empty() { 0 } else { tactics.len() }];
        for (side, side_ways) in self.sides.iter().zip(&odds.ways) {
            ways[side.index()] = *side_ways;
        }
        Odds { tactics: tactics.into(), ways, win, fates, any_down, points_spent, ..odds }
    }
}

/// The goals of `sides`, renumbered. Fighters who are out and not among `ids` still count as losses, so each side's
/// `break_at` is lowered by that number.
fn goals_within(whole: &Melee<'_>, ids: &[Id], sides: &[Side]) -> Goals {
    let mut goals = Goals::default();
    if whole.setup.goals.is_empty() {
        return goals;
    }
    let mut within = whole.clone();
    for id in whole.setup.order.iter().filter(|id| !ids.contains(id)) {
        within[*id].presence = Presence::Removed;
    }
    for (&side, new_side) in sides.iter().zip((0..).map(Side)) {
        let goal = whole.setup.goals.of(side);
        let lost_already = whole.losses(side).saturating_sub(within.losses(side));
        goals.set(new_side, Goal { break_at: goal.break_at.map(|limit| limit.saturating_sub(lost_already)), ..goal });
    }
    goals
}

/// Renumbers the fighters in a pending choice or roll. Points that were claimed against a win before the winner chose
/// are dropped, because the odds let the loser decide on those afresh.
fn renumber_pending(pending: Pending, new_id: impl Fn(Id) -> Option<Id>) -> Option<Pending> {
    let [first, second] = pending.names().map(new_id);
    let first = first?;
    let second = second?;
    Some(match pending {
        Pending::Choice(win) => Pending::Choice(Win {
            winner: first,
            loser: second,
            mitigation: Mitigation { points: 0, ..win.mitigation },
            ..win
        }),
        Pending::Resist(hit) => Pending::Resist(Hit { victim: first, attacker: second, ..hit }),
        Pending::Help(roll) => Pending::Help(HelpRoll { helper: first, ally: second, ..roll }),
        Pending::Heal(heal) => {
            Pending::Heal(HealingRoll { healer: heal.healer.and(Some(first)), patient: second, ..heal })
        }
    })
}
