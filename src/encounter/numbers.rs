//! Turns the sheets, modifiers and followers of a [`State`] into the small numbers that the rules read.

use super::melee::{Melee, MeleeSetup};
use super::part::{FollowerStatus, Lasts};
use super::schedule::horizon;
use super::state::State;
use crate::dice::Pool;
use crate::limits;
use crate::rules::Shape;
use crate::rules::coins::{Boost, Coins};
use crate::rules::event::StruckFollower;
use crate::rules::fighter::Roles;
use crate::rules::fighter::{Fighter, FollowerCounts, Id, Presence, Side, Stats};
use crate::rules::race::Runner;
use crate::rules::system::FightSystem;
use crate::sheet::{Ability, Rating, Scale};
use crate::words::folded;

/// Someone who counts as a leader's follower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FollowerRef {
    /// Another member of the leader's group.
    Member(Id),
    /// One of the followers on the leader's sheet, by index.
    Own(usize),
}

impl State {
    /// Everyone who follows `leader`, with their statuses. Hits fall on the last who is present.
    pub fn followers_of(&self, leader: Id) -> impl DoubleEndedIterator<Item = (FollowerRef, FollowerStatus)> {
        let round = self.progress.round;
        let members =
            self.group(leader).map(move |id| (FollowerRef::Member(id), self.part(id).in_group.in_round(round)));
        members.chain(self.own_followers(leader))
    }

    fn own_followers(&self, leader: Id) -> impl DoubleEndedIterator<Item = (FollowerRef, FollowerStatus)> {
        let status = move |index| (FollowerRef::Own(index), self.part(leader).follower(index, self.progress.round));
        (0..self.sheet(leader).followers.len()).map(status)
    }

    /// One of a leader's followers, as an event names them.
    pub fn struck_follower(&self, leader: Id, follower: FollowerRef) -> StruckFollower {
        match follower {
            FollowerRef::Member(id) => StruckFollower::Member(id),
            FollowerRef::Own(index) => match self.sheet(leader).followers.get(index) {
                Some(own) if !own.name.is_empty() => StruckFollower::Named(own.name.clone()),
                _ => StruckFollower::Unnamed,
            },
        }
    }

    /// Adds one follower to the counts in `followers`.
    fn count_follower(&self, followers: &mut FollowerCounts, (follower, status): (FollowerRef, FollowerStatus)) {
        let is_heir = matches!(follower, FollowerRef::Member(_));
        match status {
            FollowerStatus::Present => followers.present += 1,
            FollowerStatus::Benched(until) => {
                let rounds_to_wait = usize::from(until > self.progress.round);
                followers.benched[rounds_to_wait] += 1;
                followers.benched_heirs[rounds_to_wait] =
                    followers.benched_heirs[rounds_to_wait].saturating_add(is_heir.into());
            }
            FollowerStatus::Lost => return,
        }
        followers.heirs += u16::from(is_heir);
    }

    pub fn followers(&self, leader: Id) -> FollowerCounts {
        let mut followers = FollowerCounts::default();
        for follower in self.followers_of(leader) {
            self.count_follower(&mut followers, follower);
        }
        followers
    }

    pub fn fighter(&self, id: Id) -> Fighter {
        Fighter { followers: self.followers(id), ..self.fighter_alone(id) }
    }

    /// The same as [`State::fighter`], but with the followers left uncounted.
    fn fighter_alone(&self, id: Id) -> Fighter {
        let sheet = self.sheet(id);
        let part = self.part(id);
        let scale = self.rules.scale();
        let conflict = self.rules.conflict();
        let mut stats = match self.rules.fight() {
            Some(fight) => fight.stats(sheet, conflict),
            None => Stats::of(sheet, scale, conflict),
        };
        stats.side = part.side;
        stats.is_hero = part.side == self.players;
        let mut fighter = Fighter {
            stats,
            presence: part.presence,
            now: part.condition(),
            points: self.points_to_spend(id),
            pooled: self.pooled_points(id),
            ..Fighter::default()
        };
        // The first slot is kept for a partial immunity.
        let mut slots = fighter.stats.augments.iter_mut().skip(1);
        for modifier in &part.modifiers {
            match modifier.lasts {
                Lasts::Exchange => fighter.once += modifier.amount,
                Lasts::Rounds(_) | Lasts::Fight => fighter.modifier += modifier.amount,
                Lasts::Pinned => {
                    let ability = sheet.rollable(scale).find(|(ability, _)| ability.name == modifier.name);
                    // An ability does not augment itself while it is in use.
                    let ability = ability.filter(|&(ability, _)| sheet.ability() != Some(ability));
                    if let (Some(slot), Some((_, rating))) = (slots.next(), ability) {
                        *slot = rating.number();
                    }
                }
            }
        }
        fighter
    }

    /// The ratings of a leader's followers who are not lost, with those who are present first. A follower who has no
    /// rating counts as `unrated`.
    pub fn horde(&self, leader: Id, unrated: i16) -> Vec<i16> {
        let mut followers: Vec<_> =
            self.followers_of(leader).filter(|(_, status)| *status != FollowerStatus::Lost).collect();
        followers.sort_by_key(|(_, status)| *status != FollowerStatus::Present);
        let scale = self.rules.scale();
        let rating = |follower| match follower {
            FollowerRef::Member(id) => self.sheet(id).rating(scale),
            FollowerRef::Own(index) => self.sheet(leader).followers[index].rating.on(scale),
        };
        followers.into_iter().map(|(follower, _)| rating(follower).map_or(unrated, Rating::number)).collect()
    }

    /// The set-up for a melee that starts from this state, or `None` if this is not a fight.
    pub fn melee_setup(&self) -> Option<MeleeSetup> {
        let rules = self.rules.fight()?.clone();
        let facts = rules.facts();
        let goals = self.progress.goals();
        let mut schedule = self.schedule();
        // Fighters who arrive together are announced in listed order.
        schedule.sort_by_key(|scheduled| self.part(scheduled.who).side);
        let hordes = match facts.horde_size {
            Some(_) => self.ids().map(|id| self.horde(id, facts.unrated_follower)).collect(),
            None => Vec::new(),
        };
        Some(MeleeSetup {
            order: self.listed(),
            horizon: horizon(&schedule, &goals),
            goals,
            has_goals_or_roles: !goals.is_empty()
                || self.ids().any(|id| self.part(id).condition().roles != Roles::default()),
            schedule,
            hordes,
            play_on: self.progress.fight()?.play_on,
            awaits_augment: self.progress.augment_roll().is_some(),
            choosers: Vec::new(),
            rules,
            facts,
        })
    }

    /// The fight as it stands in this state, in the small form that the rules are run on.
    pub fn melee<'a>(&self, setup: &'a MeleeSetup) -> Melee<'a> {
        let mut fighters: Vec<Fighter> = self.ids().map(|id| self.fighter_alone(id)).collect();
        for id in self.ids() {
            for follower in self.own_followers(id) {
                self.count_follower(&mut fighters[id.index()].followers, follower);
            }
            if let Presence::Following(leader) = self.presence(id) {
                let status = self.part(id).in_group.in_round(self.progress.round);
                self.count_follower(&mut fighters[leader.index()].followers, (FollowerRef::Member(id), status));
            }
        }
        let mut melee = Melee {
            setup,
            fighters,
            round: self.progress.round,
            pending: self.progress.pending(),
            outcome: self.progress.outcome,
            decided_by: self.progress.decided_by(),
        };
        if !self.progress.called {
            melee.judge();
        }
        melee
    }

    /// The first standing character on `side`, who is its leader in a coin contest.
    pub fn side_leader(&self, side: Side) -> Option<Id> {
        self.ids().find(|&id| self.stands(id) && self.part(id).side == side)
    }

    /// Who rolls in a challenge.
    pub fn challenger(&self) -> Option<Id> {
        self.progress.runner().filter(|&id| self.stands(id)).or_else(|| self.side_leader(Side(0)))
    }

    /// How many helpers a runner has: their followers and group and, in a challenge, everyone else who is there.
    pub fn helpers(&self, runner: Id) -> u16 {
        let is_challenge = matches!(self.rules.shape(), Shape::Challenge(_));
        let others = self.ids().filter(|&id| is_challenge && id != runner && self.stands(id));
        others
            .fold(self.followers(runner).present, |helpers, id| helpers.saturating_add(1 + self.followers(id).present))
    }

    /// The runner's ability that a challenge's `stage` calls for, if the stage names one that the runner has.
    fn called_for(&self, runner: Id, stage: u16) -> Option<&Ability> {
        let Shape::Challenge(challenge) = self.rules.shape() else { return None };
        let wanted = folded(&challenge.stages.get(usize::from(stage))?.ability);
        let suits = |ability: &&Ability| folded(&ability.name) == wanted && ability.rating.on(Scale::Pool).is_some();
        self.sheet(runner).abilities.iter().find(suits).filter(|_| !wanted.is_empty())
    }

    /// The ability that a character would roll now: the one that the stage calls for, or else the one in use.
    pub fn ability_now(&self, id: Id) -> Option<&Ability> {
        self.called_for(id, self.progress.stages().passed).or(self.sheet(id).ability())
    }

    /// The dice that a runner rolls: their own, one for each helper, and any modifiers.
    pub fn pool(&self, runner: Id) -> Pool {
        self.pool_at(runner, self.progress.stages().passed)
    }

    /// The dice that a runner would roll at a challenge's `stage`.
    pub fn pool_at(&self, runner: Id, stage: u16) -> Pool {
        let ability = self.called_for(runner, stage).or(self.sheet(runner).ability());
        let Some(Rating::Pool(own_pool)) = ability.and_then(|ability| ability.rating.on(Scale::Pool)) else {
            return Pool::default();
        };
        let modifiers: i32 = self.part(runner).modifiers.iter().map(|modifier| i32::from(modifier.amount)).sum();
        let dice = i32::from(own_pool.dice) + i32::from(self.helpers(runner)) + modifiers;
        Pool { dice: dice.clamp(0, (*limits::BOONS.end()).into()) as i16, ..own_pool }
    }

    /// The runner who can expect the most boons from the ability that `stage` calls for. The current challenger wins a
    /// tie.
    pub fn best_runner(&self, stage: u16) -> Option<Id> {
        // `max_by_key` returns the last of equals, so this order favours the challenger and then the earliest in the
        // cast.
        let candidates = self
            .ids()
            .rev()
            .chain(self.challenger())
            .filter(|&id| self.stands(id) && self.called_for(id, stage).is_some());
        let expected = |id| {
            let pool = self.pool_at(id, stage);
            pool.dice * (1..=6).filter(|&pips| pool.is_boon(pips)).count() as i16
        };
        candidates.max_by_key(|&id| expected(id))
    }

    /// The whole cast as runners, indexed by id.
    pub fn runners(&self) -> Vec<Runner> {
        let runner = |id| {
            let part = self.part(id);
            Runner {
                side: part.side,
                presence: part.presence,
                boons: part.boons(),
                banes: self.sheet(id).banes.len() as u16,
            }
        };
        self.ids().map(runner).collect()
    }

    /// How many of each [`Boost`] a side has left. The first array is the leader's, and the second is the sum of their
    /// allies'.
    pub fn reserves(&self, coins: &Coins, side: Side) -> [[u16; Boost::ALL.len()]; 2] {
        let leader = self.side_leader(side);
        let mut reserves = [[0u16; 3]; 2];
        for id in self.ids().filter(|&id| self.part(id).side == side && self.stands(self.leader(id))) {
            let totals = &mut reserves[usize::from(Some(id) != leader)];
            for (total, more) in totals.iter_mut().zip(coins.reserves(self.sheet(id), self.points(id))) {
                *total = total.saturating_add(more);
            }
        }
        reserves
    }
}
