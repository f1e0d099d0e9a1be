//! Joining, leaving, regrouping and ending.

use std::sync::Arc;

use super::Play;
use crate::encounter::entrant::{Entrant, grouped};
use crate::encounter::input::Exit;
use crate::encounter::part::{FollowerStatus, Modifier, Part};
use crate::encounter::setup::check_entrants;
use crate::encounter::state::{Member, State};
use crate::limits;
use crate::refusal::Result;
use crate::rules::event::Outcome;
use crate::rules::fighter::{Id, Presence, Roles, Side};
use crate::rules::own_state::{GroupShare, OwnState};
use crate::rules::system::FightSystem;
use crate::sheet::{Ability, Follower, Scale, Sheet};

impl Play {
    /// Sets up the part of an entrant who is already in the cast as `id`. `first` is the id of the first entrant who
    /// came with them, and the entrant's `leader` is an offset from it.
    pub(super) fn place_entrant(&mut self, id: Id, entrant: &Entrant, first: Id) {
        let late = u32::from(entrant.arrives) > self.state.progress.round;
        let presence = match entrant.leader {
            Some(leader) => Presence::Following(Id(first.0 + leader.0)),
            None if late => Presence::Expected,
            None => Presence::Standing,
        };
        let arrives = if late { entrant.arrives } else { 0 };
        let mut part = Part { arrives, presence, ..Part::new(&self.state.rules, entrant.side) };
        if self.state.rules.coins().is_none() {
            let since = self.state.progress.round.max(arrives.into());
            part.modifiers = entrant.modifiers.iter().map(|modifier| Modifier { since, ..modifier.clone() }).collect();
        }
        let conflict = self.state.rules.conflict();
        let sheet = &entrant.sheet;
        for (place, _) in sheet.followers.iter().enumerate().filter(|(_, follower)| follower.is_down_in(conflict)) {
            part.set_follower(place, FollowerStatus::Lost);
        }
        if let Some(fight) = self.state.rules.fight() {
            let facts = fight.facts();
            let stats = fight.stats(sheet, conflict);
            let rating =
                |follower: &Follower| follower.rating.number(facts.dice.scale()).unwrap_or(facts.unrated_follower);
            let followers: Vec<i16> = sheet.followers_in(conflict).map(rating).collect();
            part.change_condition(|now| {
                // An entrant's target and ward are ids in the prepared cast, so those of a later entrant are ignored.
                let is_prepared = first == Id(0);
                now.target = if is_prepared { entrant.target } else { None };
                now.roles = Roles { guards: if is_prepared { entrant.roles.guards } else { None }, ..entrant.roles };
                now.vital_group =
                    entrant.roles.vital.then_some(entrant.leader.map_or(id, |leader| Id(first.0 + leader.0)));
                now.own = fight.opening(&stats, &followers);
                now.set_ticked(fight.fit(&stats, sheet.harm[conflict]));
            });
        }
        *self.state.part_mut(id) = part;
        self.pin_marked_augments(id, &Sheet::default());
        self.apply_consequences(id, &Sheet::default());
        let modifiers = self.modifier_total(id);
        self.state.part_mut(id).change_condition(|now| now.own.shift_opening(modifiers));
    }

    /// Under rules in which a group shares one state (its advantage points), works out that state for each leader among
    /// `who`. `before` is the state before a regrouping. If it is `None`, the members have just entered, each with
    /// their own points.
    pub(super) fn pool_groups(&mut self, who: &[Id], before: Option<&State>) {
        let entered = self.state.clone();
        let shares_state =
            |&&id: &&Id| entered.leader(id) == id && entered.part(id).condition().own.is_shared_by_group();
        for &leader in who.iter().filter(shares_state) {
            // Each member's share comes from the state of whoever led them before.
            let members = entered.group(leader).chain([leader]);
            let mut sources: Vec<Id> = members.map(|id| before.map_or(id, |before| before.leader(id))).collect();
            sources.sort_unstable();
            let share = |same_source: &[Id]| GroupShare {
                state: before.unwrap_or(&entered).part(same_source[0]).condition().own,
                taken: same_source.len() as u16,
                out_of: 1 + before.map_or(0, |before| before.group(same_source[0]).count() as u16),
            };
            let shares: Vec<GroupShare> = sources.chunk_by(|source, next| source == next).map(share).collect();
            self.state.part_mut(leader).change_condition(|now| {
                now.own = OwnState::pooled(&shares);
                now.declared = None;
            });
        }
    }

    pub(super) fn join(&mut self, entrants: &[Entrant]) -> Result<()> {
        require!(!entrants.is_empty(), "name someone to add");
        limits::at_most("fighters", self.state.cast.len() + entrants.len(), limits::FIGHTERS)?;
        check_entrants(entrants, self.state.sides.len(), self.state.rules.scale())?;
        let first = Id(self.state.cast.len() as u16);
        let newcomers: Vec<Id> = (first.0..).map(Id).take(entrants.len()).collect();
        for (&id, entrant) in newcomers.iter().zip(entrants) {
            self.state.cast.push(Member { sheet: entrant.sheet.clone(), part: Arc::default() });
            self.place_entrant(id, entrant, first);
            self.catch_up(id);
        }
        self.pool_groups(&newcomers, None);
        self.share_roles(&newcomers);
        self.find_targets(&newcomers);
        Ok(())
    }

    /// Gives a target to each of `who` who needs one.
    pub(super) fn find_targets(&mut self, who: &[Id]) {
        self.in_melee(|melee, _| {
            for &id in who {
                if melee.lacks_target(id) {
                    melee.choose_target(id);
                }
            }
            melee.share_tallies();
        });
    }

    pub(super) fn regroup(&mut self, who: &[Id], sizes: &[u16]) -> Result<()> {
        let state = &self.state;
        let Some(&first) = who.first() else { refuse!("name those to regroup") };
        let dealt: usize = sizes.iter().map(|&size| usize::from(size)).sum();
        require!(
            dealt == who.len() && !sizes.contains(&0),
            "the groups must add up to {}, with nobody left over",
            who.len()
        );
        for (place, &id) in who.iter().enumerate() {
            self.require_standing(state.leader(id))?;
            require!(!who[..place].contains(&id), "{} is named twice", self.name(id));
            require!(state.part(id).side == state.part(first).side, "a group is all on one side");
            require!(
                state.group(id).all(|member| who.contains(&member)),
                "{}'s whole group must be named",
                self.name(id)
            );
        }
        let before = state.clone();
        let places = grouped(who, sizes);
        for &(id, leader) in &places {
            let old_leader = before.part(before.leader(id));
            let part = self.state.part_mut(id);
            part.presence = leader.map_or(Presence::Standing, Presence::Following);
            // Nobody attacks twice in a round, so a group has acted if its leader's old group had.
            let old_condition = old_leader.condition();
            part.change_condition(|now| {
                now.target = old_condition.target;
                now.acted = old_condition.acted;
                now.roles = now.roles.following(old_condition.roles);
            });
            part.set_boons(old_leader.boons());
        }
        self.pool_groups(who, Some(&before));
        self.share_roles(who);
        // Anyone whose target is now a member of a group targets that group's leader instead.
        for id in self.state.ids() {
            if let Some(target) =
                self.state.part(id).condition().target.filter(|&target| self.state.leader(target) != target)
            {
                let leader = self.state.leader(target);
                self.state.part_mut(id).change_condition(|now| now.target = Some(leader));
            }
        }
        Ok(())
    }

    /// Keeps hidden anyone who was in a hidden leader's group `before` the step, and has now left that group.
    pub(super) fn keep_hidden(&mut self, before: &State) {
        for id in before.ids() {
            let leader = before.leader(id);
            if leader != id && self.state.leader(id) != leader && self.state.sheet(leader).hidden {
                let leader = self.state.cast[leader.index()].sheet.clone();
                self.state.sheet_mut(id).hide_like(&leader);
            }
        }
    }

    /// Makes a follower a fighter. If their leader is out, the other followers go with them.
    pub(super) fn promote(&mut self, leader: Id, follower: usize) -> Result<()> {
        let leaders_sheet = self.state.sheet(leader);
        let part = self.state.part(leader);
        let round = self.state.progress.round;
        let remains = |index: &usize| part.follower(*index, round) != FollowerStatus::Lost;
        require!(
            self.state.presence(self.state.leader(leader)) != Presence::Expected,
            "{} has not arrived yet",
            self.name(leader)
        );
        let chosen = leaders_sheet.followers.get(follower).filter(|_| remains(&follower));
        let chosen = chosen.ok_or_else(|| refusal!("{} has no such follower left", self.name(leader)))?;
        let companions = (0..leaders_sheet.followers.len())
            .filter(remains)
            .filter(|&index| index != follower && self.state.is_out(leader));
        let companions: Vec<usize> = companions.collect();
        let mut rating = chosen.rating;
        let unrated = match self.state.rules.facts() {
            Some(facts) => facts.dice.scale().rating(facts.unrated_follower),
            None => Scale::Pool.ordinary(),
        };
        if let Some(unrated) = unrated.filter(|unrated| chosen.rating.on(unrated.scale()).is_none()) {
            rating.set(unrated);
        }
        let leaders_ability = leaders_sheet.ability().map_or("Fight", |ability| &ability.name);
        let main_ability =
            Ability::new(if chosen.ability.is_empty() { leaders_ability } else { &chosen.ability }, rating);
        let mut sheet = Sheet {
            name: if chosen.name.is_empty() {
                format!("{}'s follower", leaders_sheet.name)
            } else {
                chosen.name.clone()
            },
            abilities: std::iter::once(main_ability)
                .chain(chosen.others.iter().take(limits::LIST - 1).cloned())
                .collect(),
            followers: companions
                .iter()
                .map(|&index| Follower { lost_in: None, ..leaders_sheet.followers[index].clone() })
                .collect(),
            ..Sheet::default()
        };
        sheet.hide_like(leaders_sheet);
        sheet.hide_like(self.state.sheet(self.state.leader(leader)));
        let entrant = Entrant::new(part.side, sheet);
        let boons = part.boons();
        let promoted = Id(self.state.cast.len() as u16);
        for index in companions.into_iter().chain([follower]) {
            self.state.part_mut(leader).set_follower(index, FollowerStatus::Lost);
        }
        self.join(&[entrant])?;
        self.state.part_mut(promoted).set_boons(boons);
        // Where a group shares one state, the follower takes their part of it with them.
        let holder = self.state.leader(leader);
        if self.state.stands(holder) {
            let [mut kept, mut taken] = [holder, promoted].map(|id| self.state.part(id).condition().own);
            kept.split_off(&mut taken);
            self.state.part_mut(holder).change_condition(|now| now.own = kept);
            self.state.part_mut(promoted).change_condition(|now| now.own = taken);
        }
        Ok(())
    }

    /// Moves fighters to another side. They, and anyone who was targeting them, look for a new foe.
    pub(super) fn change_sides(&mut self, who: &[Id], side: Side) -> Result<()> {
        require!(side.index() < self.state.sides.len(), "there is no side {}", side.index() + 1);
        let Some(&first) = who.first() else { refuse!("name those who change sides") };
        require!(!self.state.is_mid_roll(), "{}", self.state.awaited());
        require!(
            who.iter().any(|&id| self.state.part(id).side != side),
            "{} is on that side already",
            self.name(first)
        );
        let is_parted_from_leader = |&id: &Id| who.contains(&id) != who.contains(&self.state.leader(id));
        if let Some(member) = self.state.ids().find(is_parted_from_leader) {
            refuse!("{}'s group changes sides together; split it first", self.name(self.state.leader(member)));
        }
        let is_moved = |id: Option<Id>| id.is_some_and(|id| who.contains(&id));
        let is_affected = |&id: &Id| is_moved(Some(id)) || is_moved(self.state.part(id).condition().target);
        let affected: Vec<Id> = self.state.ids().filter(is_affected).collect();
        for &id in who {
            self.state.part_mut(id).side = side;
        }
        for &id in &affected {
            self.state.part_mut(id).change_condition(|now| now.target = None);
        }
        for id in self.state.ids() {
            let now = self.state.part(id).condition();
            // Nobody guards a foe, and a fighter who goes over to another side is no longer vital.
            let guards_a_foe =
                now.roles.guards.is_some_and(|ward| self.state.part(ward).side != self.state.part(id).side);
            if guards_a_foe {
                self.state.part_mut(id).change_condition(|now| now.roles.guards = None);
            }
            if now.roles.vital && who.contains(&id) {
                self.state.part_mut(id).change_condition(|now| {
                    now.roles.vital = false;
                    now.vital_group = None;
                });
            }
        }
        self.find_targets(&affected);
        Ok(())
    }

    pub(super) fn leave(&mut self, who: &[Id], exit: Exit) -> Result<()> {
        let presence = match exit {
            Exit::Yield => Presence::Yielded,
            Exit::Flee => Presence::Fled,
            Exit::Remove => Presence::Removed,
        };
        let can_go =
            |&id: &Id| if exit == Exit::Remove { self.state.presence(id) != presence } else { !self.state.is_out(id) };
        let going: Vec<Id> = who.iter().copied().filter(can_go).collect();
        require!(
            !going.is_empty(),
            "{} is out already",
            who.first().map_or("everyone named".into(), |&id| self.name(id))
        );
        // A group that yields or flees as a whole stays a group, so only its leader's presence changes.
        let takes_whole_group =
            |&leader: &Id| exit != Exit::Remove && self.state.group(leader).all(|id| going.contains(&id));
        let leaders_of_whole_groups: Vec<Id> =
            going.iter().copied().filter(|&id| self.state.leader(id) == id).filter(takes_whole_group).collect();
        // Followers go first, so that nobody who is leaving is made a leader.
        let mut alone: Vec<Id> =
            going.iter().copied().filter(|&id| !leaders_of_whole_groups.contains(&self.state.leader(id))).collect();
        alone.sort_by_key(|&id| self.state.leader(id) == id);
        for id in alone {
            self.step_out(id, presence);
        }
        for id in leaders_of_whole_groups {
            self.set_presence(id, presence);
        }
        Ok(())
    }

    /// Takes one character out. If they lead a group, its next member takes over.
    pub(super) fn step_out(&mut self, id: Id, presence: Presence) {
        if self.in_melee(|melee, log| melee.put_out(id, presence, log)).is_none() {
            // This is not a fight, so there is no melee to hand the group over.
            let group = self.state.group(id).collect::<Vec<_>>();
            let old_part = self.state.part(id).clone();
            self.set_presence(id, presence);
            for (member, leader) in grouped(&group, &[group.len() as u16]) {
                let part = self.state.part_mut(member);
                part.presence = leader.map_or(old_part.presence, Presence::Following);
                part.set_boons(old_part.boons());
            }
        }
    }

    pub(super) fn come_back(&mut self, who: &[Id]) -> Result<()> {
        use Presence::{Caught, Escaped, Expected, Fled, Removed, Yielded};
        // A character whom the GM removed comes back only if they alone are named.
        let may_return = |id| who.len() == 1 || self.state.presence(id) != Removed;
        let is_away = |&id: &Id| {
            may_return(id) && matches!(self.state.presence(id), Yielded | Fled | Removed | Expected | Caught | Escaped)
        };
        let returning: Vec<Id> = who.iter().copied().filter(is_away).collect();
        if returning.is_empty() {
            let Some(&first) = who.first() else { refuse!("name those who return") };
            require!(!self.state.is_out(first), "{} has not left, but is out; set them up instead", self.name(first));
            refuse!("{} has not left", self.name(first));
        }
        let setup = self.state.melee_setup();
        let beaten: Vec<Side> = returning
            .iter()
            .map(|&id| self.state.part(id).side)
            .filter(|&side| setup.as_ref().is_some_and(|setup| self.state.melee(setup).has_given_up(side)))
            .collect();
        for &id in &returning {
            if self.state.presence(id) == Expected {
                self.catch_up(id);
            }
            self.set_presence(id, Presence::Standing);
        }
        for side in beaten {
            self.rally(side);
        }
        self.find_targets(&returning);
        Ok(())
    }

    /// Ends the encounter by the GM's ruling. An encounter that is already over can only be given a different winner.
    pub(super) fn end(&mut self, winner: Option<Side>) -> Result<()> {
        let outcome = Some(winner.map_or(Outcome::Draw, Outcome::Won));
        let progress = &mut self.state.progress;
        require!(
            progress.outcome.is_none() || (winner.is_some() && progress.outcome != outcome),
            "the encounter is over already"
        );
        progress.outcome = outcome;
        progress.called = true;
        Ok(())
    }

    pub(super) fn play_on(&mut self) -> Result<()> {
        require!(self.state.is_over(), "the encounter is not over");
        require!(self.state.may_play_on(), "nobody is left to go on; add or return someone instead");
        let was_wiped_out = !self.state.progress.called && self.state.progress.decided_by().is_none();
        self.drop_completed_hold();
        let progress = &mut self.state.progress;
        progress.change_fight(|fight| fight.play_on |= was_wiped_out);
        progress.outcome = None;
        progress.called = false;
        Ok(())
    }
}
