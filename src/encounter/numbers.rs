//! The small numbers that the rules read, drawn from the named things in a [`State`].

use super::melee::{Expiry, Field, Melee};
use super::part::{Lasts, Post};
use super::state::State;
use crate::dice::Pool;
use crate::limits;
use crate::rules::coins::{Boost, Coins};
use crate::rules::fighter::{Fighter, Id, Kit, Presence, Retinue, Side};
use crate::rules::race::Runner;
use crate::sheet::{Rating, Scale};

/// One who counts as a follower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retainer {
    /// Another of the leader's group.
    Member(Id),
    /// One of the followers on the leader's sheet.
    Own(usize),
}

impl State {
    /// Everyone who follows `leader`, with their posts. Hits fall on the last who is present.
    pub fn retainers(&self, leader: Id) -> impl DoubleEndedIterator<Item = (Retainer, Post)> {
        let round = self.clock.round;
        let members = self.group(leader).map(move |id| (Retainer::Member(id), self.part(id).post.in_round(round)));
        members.chain(self.own_followers(leader))
    }

    fn own_followers(&self, leader: Id) -> impl DoubleEndedIterator<Item = (Retainer, Post)> {
        let post = move |index| (Retainer::Own(index), self.part(leader).follower(index, self.clock.round));
        (0..self.sheet(leader).followers.len()).map(post)
    }

    /// Empty for a follower with no name.
    pub fn retainer_name(&self, leader: Id, retainer: Retainer) -> String {
        match retainer {
            Retainer::Member(id) => self.label(id),
            Retainer::Own(index) => {
                self.sheet(leader).followers.get(index).map(|one| one.name.clone()).unwrap_or_default()
            }
        }
    }

    fn count(&self, retinue: &mut Retinue, (retainer, post): (Retainer, Post)) {
        match post {
            Post::Present => retinue.present += 1,
            Post::Benched(until) => retinue.benched[usize::from(until > self.clock.round)] += 1,
            Post::Lost => return,
        }
        retinue.heirs += u16::from(matches!(retainer, Retainer::Member(_)));
    }

    pub fn retinue(&self, leader: Id) -> Retinue {
        let mut retinue = Retinue::default();
        self.retainers(leader).for_each(|retainer| self.count(&mut retinue, retainer));
        retinue
    }

    pub fn fighter(&self, id: Id) -> Fighter {
        Fighter { retinue: self.retinue(id), ..self.fighter_alone(id) }
    }

    fn fighter_alone(&self, id: Id) -> Fighter {
        let (sheet, part, scale) = (self.sheet(id), self.part(id), self.rules.scale());
        let kit = Kit { side: part.side, arrives: part.arrives, ..Kit::of(sheet, scale) };
        let mut fighter = Fighter { kit, now: part.now, ..Fighter::default() };
        let mut slots = fighter.kit.augments.iter_mut().skip(1);
        for modifier in &part.modifiers {
            match modifier.lasts {
                Lasts::Exchange => fighter.once += modifier.amount,
                Lasts::Rounds(_) | Lasts::Fight => fighter.modifier += modifier.amount,
                Lasts::Pinned => {
                    let ability = sheet.abilities.iter().find(|ability| ability.name == modifier.name);
                    if let (Some(slot), Some(ability)) = (slots.next(), ability) {
                        *slot = ability.rating.number(scale).unwrap_or(0);
                    }
                }
            }
        }
        fighter
    }

    /// The rating of each follower who is not lost, as a horde sums them: those present come first.
    pub fn horde(&self, leader: Id, unrated: i16) -> Vec<i16> {
        let mut band: Vec<_> = self.retainers(leader).filter(|(_, post)| *post != Post::Lost).collect();
        band.sort_by_key(|(_, post)| *post != Post::Present);
        let rating = |retainer| match retainer {
            Retainer::Member(id) => self.sheet(id).rating(Scale::D20),
            Retainer::Own(index) => self.sheet(leader).followers[index].rating.on(Scale::D20),
        };
        band.into_iter().map(|(retainer, _)| rating(retainer).map_or(unrated, Rating::number)).collect()
    }

    /// What a melee from here is played on; `None` unless this is a fight.
    pub fn field(&self) -> Option<Field> {
        let rules = self.rules.fight()?.clone();
        let (mut expiries, mut horizon) = (Vec::new(), 0);
        for who in self.ids() {
            let part = self.part(who);
            for (modifier, round) in
                part.modifiers.iter().filter_map(|modifier| Some((modifier, modifier.last_round()?)))
            {
                expiries.push(Expiry { round, who, amount: modifier.amount });
                horizon = horizon.max(round + 1);
            }
            if part.now.presence == Presence::Expected {
                horizon = horizon.max(part.arrives.into()).max(self.clock.round + 1);
            }
        }
        let hordes = rules.chain().filter(|chain| chain.hordes);
        let hordes = hordes.map(|chain| self.ids().map(|id| self.horde(id, chain.unrated_follower)).collect());
        Some(Field {
            order: self.listed(),
            expiries,
            hordes: hordes.unwrap_or_default(),
            horizon,
            play_on: self.clock.play_on,
            rules,
        })
    }

    pub fn melee<'a>(&self, field: &'a Field) -> Melee<'a> {
        let mut fighters: Vec<Fighter> = self.ids().map(|id| self.fighter_alone(id)).collect();
        for id in self.ids() {
            self.own_followers(id).for_each(|follower| self.count(&mut fighters[id.index()].retinue, follower));
            if let Presence::Following(leader) = self.presence(id) {
                let post = self.part(id).post.in_round(self.clock.round);
                self.count(&mut fighters[leader.index()].retinue, (Retainer::Member(id), post));
            }
        }
        let mut melee = Melee {
            field,
            fighters,
            round: self.clock.round,
            pending: self.clock.pending,
            outcome: self.clock.outcome,
        };
        if !self.clock.called {
            melee.judge();
        }
        melee
    }

    /// The first who stands on `side`: the leader in a coin contest.
    pub fn captain(&self, side: Side) -> Option<Id> {
        self.ids().find(|&id| self.stands(id) && self.part(id).side == side)
    }

    /// Who rolls in a challenge.
    pub fn challenger(&self) -> Option<Id> {
        self.clock.runner.filter(|&id| self.stands(id)).or_else(|| self.captain(Side(0)))
    }

    /// A runner's followers and group and, in a challenge, everyone else who is there.
    pub fn helpers(&self, runner: Id) -> u16 {
        let is_challenge = matches!(self.rules.system(), crate::rules::System::Challenge(_));
        let others = self.ids().filter(|&id| is_challenge && id != runner && self.stands(id));
        others.fold(self.retinue(runner).present, |helpers, id| helpers.saturating_add(1 + self.retinue(id).present))
    }

    /// The dice that a runner rolls: their own, one for each helper, and any modifiers.
    pub fn pool(&self, runner: Id) -> Pool {
        let Some(Rating::Pool(own)) = self.sheet(runner).rating(Scale::Pool) else { return Pool::default() };
        let modifiers: i32 = self.part(runner).modifiers.iter().map(|modifier| i32::from(modifier.amount)).sum();
        let dice = i32::from(own.dice) + i32::from(self.helpers(runner)) + modifiers;
        Pool { dice: dice.clamp(0, (*limits::BOONS.end()).into()) as i16, ..own }
    }

    /// By id.
    pub fn runners(&self) -> Vec<Runner> {
        let runner = |id| {
            let part = self.part(id);
            Runner {
                side: part.side,
                presence: part.now.presence,
                boons: part.boons,
                banes: self.sheet(id).banes.len() as u16,
            }
        };
        self.ids().map(runner).collect()
    }

    /// How many of each [`Boost`] a side has left: its leader's, and its allies' together.
    pub fn reserves(&self, coins: &Coins, side: Side) -> [[u16; Boost::ALL.len()]; 2] {
        let leader = self.captain(side);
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
