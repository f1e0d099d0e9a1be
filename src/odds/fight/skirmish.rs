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
    let is_too_late =
        |id| whole.setup.schedule.iter().any(|one| one.who == id && one.due == Due::Arrival && one.round > last_round);
    let is_named = |id| whole.pending.is_some_and(|pending| pending.names().contains(&id));
    let takes_part = |&id: &Id| {
        let leader = if let Presence::Following(leader) = whole[id].presence { leader } else { id };
        let may_join = Melee::may_come_back(&whole[leader]) && !whole.has_given_up(whole[id].stats.side);
        // A vital fighter who is far off still keeps their vital group in the fight.
        whole[leader].stands() || (may_join && (!is_too_late(leader) || whole[id].now.roles.vital)) || is_named(id)
    };
    whole.setup.order.iter().copied().filter(takes_part).collect()
}

impl Skirmish {
    /// Makes a skirmish of the fighters `ids`, which must be in listed order. `tactics` are those of the whole fight.
    pub fn of(whole: &Melee<'_>, ids: Vec<Id>, tactics: &[Tactic]) -> Self {
        let mut sides: Vec<Side> = ids.iter().map(|&id| whole[id].stats.side).collect();
        sides.dedup();
        let mut places = vec![None; whole.fighters.len()];
        ids.iter().zip(0..).for_each(|(id, place)| places[id.index()] = Some(Id(place)));
        let renamed = |id: Id| places[id.index()];
        let lifted = |&id: &Id| {
            let mut fighter = whole[id];
            fighter.stats.side = Side(sides.partition_point(|&side| side < fighter.stats.side) as u8);
            fighter.now.target = fighter.now.target.and_then(renamed);
            fighter.now.roles.guards = fighter.now.roles.guards.and_then(renamed);
            if let Presence::Following(leader) = fighter.presence {
                fighter.presence = renamed(leader).map_or(Presence::Removed, Presence::Following);
            }
            fighter
        };
        let schedule: Vec<Scheduled> =
            whole.setup.schedule.iter().filter_map(|one| Some(Scheduled { who: renamed(one.who)?, ..*one })).collect();
        let goals = goals_within(whole, &ids, &sides);
        let chooses = |side: &Side| tactics.get(side.index()) == Some(&Tactic::Best);
        let setup = MeleeSetup {
            rules: whole.setup.rules.clone(),
            facts: whole.setup.facts,
            awaits_augment: false,
            choosers: (0..).map(Side).zip(&sides).filter(|(_, side)| chooses(side)).map(|(own, _)| own).collect(),
            order: (0..ids.len() as u16).map(Id).collect(),
            horizon: horizon(&schedule, &goals),
            goals,
            has_goals_or_roles: whole.setup.has_goals_or_roles,
            schedule,
            hordes: ids.iter().filter_map(|id| whole.setup.hordes.get(id.index()).cloned()).collect(),
            play_on: whole.setup.play_on,
        };
        let pending = whole.pending.and_then(|pending| rename(pending, renamed));
        Self { setup, fighters: ids.iter().map(lifted).collect(), round: whole.round, pending, ids, sides }
    }

    /// Returns `whole` as a later state of this same skirmish, if it is one. Every fighter in `needed` must be in the
    /// skirmish.
    pub fn later(&self, whole: &Melee<'_>, needed: &[Id]) -> Option<Self> {
        let is_there = |id: &Id| id.index() < whole.fighters.len();
        if !self.ids.iter().all(is_there) || !needed.iter().all(|id| self.ids.contains(id)) {
            return None;
        }
        let later = Self::of(whole, self.ids.clone(), &[]);
        let was = &self.setup;
        let is = &later.setup;
        let is_same = |id: &Id| {
            (self.fighters[id.index()].stats, self.lasting_modifier(*id))
                == (later.fighters[id.index()].stats, later.lasting_modifier(*id))
                && self.lasting_roles(*id) == later.lasting_roles(*id)
        };
        let fits = (&was.rules, was.play_on, was.goals, &self.sides) == (&is.rules, is.play_on, is.goals, &later.sides)
            && (was.has_goals_or_roles || !is.has_goals_or_roles)
            && was.schedule.iter().filter(|one| one.round > whole.round).eq(&is.schedule)
            && was.hordes.iter().zip(&is.hordes).all(|(was, is)| was.starts_with(is))
            && was.order.iter().all(is_same);
        fits.then(|| Self { setup: self.setup.clone(), ..later })
    }

    /// A fighter's roles, without those that play takes away.
    fn lasting_roles(&self, id: Id) -> Roles {
        Roles { surprised: false, at_range: false, hangs_back: false, ..self.fighters[id.index()].now.roles }
    }

    /// The sum of a fighter's modifiers that are not due to expire in a later round.
    fn lasting_modifier(&self, id: Id) -> i16 {
        let expiring = |one: &Scheduled| if let Due::Expiry(amount) = one.due { amount } else { 0 };
        let due = self.setup.schedule.iter().filter(|one| one.who == id && one.round > self.round);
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
        self.fighters.iter().filter(|one| one.stands() || Melee::may_come_back(one)).count()
    }

    /// Picks the tactics of this skirmish's sides out of those of the whole fight.
    pub fn tactics(&self, whole: &[Tactic]) -> Vec<Tactic> {
        self.sides.iter().map(|side| whole[side.index()]).collect()
    }

    /// Converts this skirmish's odds into odds for the `whole` fight, in which everyone else stays as they are.
    pub fn odds_for_whole_fight(&self, odds: Odds, whole: &Melee<'_>, tactics: &[Tactic]) -> Odds {
        let by_side = |figures: &[f64]| {
            let mut all = vec![0.0; if figures.is_empty() { 0 } else { tactics.len() }];
            self.sides.iter().zip(figures).for_each(|(side, figure)| all[side.index()] = *figure);
            all
        };
        let win = by_side(&odds.win);
        let points_spent = by_side(&odds.points_spent);
        let mut any_down = by_side(&odds.any_down);
        let ends = 1.0 - odds.undecided;
        let mut fates = Vec::new();
        if !odds.fates.is_empty() {
            fates.resize(whole.fighters.len(), Default::default());
            End::of_each(&mut whole.clone(), |id, end| {
                fates[id.index()] =
                    self.ids.iter().position(|&one| one == id).map_or(end.with(ends), |place| odds.fates[place]);
                if end.is_loss(&whole[id]) && !self.ids.contains(&id) {
                    any_down[whole[id].stats.side.index()] = ends;
                }
            });
        }
        let mut ways = vec![Ways::default(); if odds.ways.is_empty() { 0 } else { tactics.len() }];
        for (side, own) in self.sides.iter().zip(&odds.ways) {
            ways[side.index()] = *own;
        }
        Odds { tactics: tactics.into(), ways, win, fates, any_down, points_spent, ..odds }
    }
}

/// The goals of `sides`, renumbered. A side breaks sooner by as many of it as are out and are not among `ids`.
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

/// Renumbers the fighters in a pending choice or roll. Points that were claimed against a win before its choice are
/// left out, since they are the loser's to decide on.
fn rename(pending: Pending, renamed: impl Fn(Id) -> Option<Id>) -> Option<Pending> {
    let [one, other] = pending.names().map(renamed);
    let one = one?;
    let other = other?;
    Some(match pending {
        Pending::Choice(win) => Pending::Choice(Win {
            winner: one,
            loser: other,
            mitigation: Mitigation { points: 0, ..win.mitigation },
            ..win
        }),
        Pending::Resist(hit) => Pending::Resist(Hit { victim: one, attacker: other, ..hit }),
        Pending::Help(roll) => Pending::Help(HelpRoll { helper: one, ally: other, ..roll }),
        Pending::Heal(heal) => {
            Pending::Heal(HealingRoll { healer: heal.healer.and(Some(one)), patient: other, ..heal })
        }
    })
}
