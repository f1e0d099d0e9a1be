//! Playing in a melee, and writing its result back to the state.

use super::Play;
use crate::dice::Face;
use crate::encounter::Event;
use crate::encounter::input::Roll;
use crate::encounter::melee::Melee;
use crate::encounter::numbers::FollowerRef;
use crate::encounter::part::{FollowerStatus, Lasts, ShapePart};
use crate::encounter::progress::Pending;
use crate::encounter::prompt::RollDie;
use crate::refusal::Result;
use crate::rules::event::StruckFollower;
use crate::rules::exchange::Overrides;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Sheet;

impl Play {
    /// Runs `act` on a melee built from the state, writes the changes back to the state, and returns what `act`
    /// returned. Outside a fight, does nothing and returns `None`.
    ///
    /// Of each fighter, only the presence and the condition are copied back. Any other change to a fighter, such as a
    /// modifier, must be logged as an event, for [`Play::record`] to apply.
    pub(super) fn in_melee<T>(&mut self, act: impl FnOnce(&mut Melee<'_>, &mut Vec<Event>) -> T) -> Option<T> {
        let setup = self.state.melee_setup()?;
        let mut melee = self.state.melee(&setup);
        let mut events = Vec::new();
        let answer = act(&mut melee, &mut events);
        for (id, fighter) in self.state.ids().zip(&melee.fighters) {
            if (self.state.presence(id), self.state.part(id).condition()) != (fighter.presence, fighter.now) {
                let part = self.state.part_mut(id);
                part.presence = fighter.presence;
                part.shape = ShapePart::Fighter(fighter.now);
            }
        }
        for event in events {
            self.record(event);
        }
        self.state.progress.change_fight(|fight| {
            fight.pending = melee.pending;
            fight.decided_by = melee.decided_by;
        });
        if !self.state.progress.called {
            self.state.progress.outcome = melee.outcome;
        }
        Some(answer)
    }

    /// Logs one event from a melee, and updates what the melee does not hold, such as modifiers and which follower was
    /// hit.
    fn record(&mut self, mut event: Event) {
        let round = self.state.progress.round;
        match &mut event {
            Event::RoundBegins(round) => self.state.progress.round = *round,
            Event::Exchange { bout, .. } => {
                for id in bout.pair {
                    self.drop_modifiers(id, Lasts::Exchange);
                }
                for place in (0..2).filter(|&place| bout.attacks(place)) {
                    self.reveal(bout.pair[place]);
                }
            }
            Event::Healing { healer: Some(who), .. }
            | Event::Helps { who, .. }
            | Event::Finishes { who, .. }
            | Event::Closes { who, .. } => self.reveal(*who),
            Event::SpendsPoint(id) => self.spend_point(*id),
            Event::FollowerBenched { leader, follower } => {
                *follower = self.set_last_present(*leader, FollowerStatus::Benched(round + 1))
            }
            Event::FollowerLost { leader, follower } => {
                *follower = self.set_last_present(*leader, FollowerStatus::Lost)
            }
            Event::TakesOver { heir, .. } => self.state.part_mut(*heir).in_group = FollowerStatus::Present,
            Event::Becomes(id, presence) => {
                self.state.part_mut(*id).left_in = if *presence == Presence::Standing { 0 } else { round }
            }
            _ => {}
        }
        let new_round = matches!(event, Event::RoundBegins(_));
        self.events.push(event);
        if new_round {
            self.expire();
        }
    }

    /// Shows the players a fighter who has just acted, if that fighter was to be hidden only until they acted. Members
    /// of their group who were hidden in the same way are shown too.
    pub(super) fn reveal(&mut self, leader: Id) {
        let is_due = |sheet: &Sheet| sheet.hidden && sheet.is_revealed_by_acting;
        if is_due(self.state.sheet(leader)) {
            let group: Vec<Id> = self.state.group(leader).filter(|&id| is_due(self.state.sheet(id))).collect();
            for id in group.into_iter().chain([leader]) {
                self.state.sheet_mut(id).hidden = false;
            }
        }
    }

    /// Spends one of a character's own points or, if they have none left, one from the pool. This is the stored record
    /// of it; the odds count points down on their own copies of the fighters, with [`Melee::spend_point`].
    pub(super) fn spend_point(&mut self, id: Id) {
        if self.state.points(id) == 0 && self.state.pooled_points(id) > 0 {
            self.state.progress.change_fight(|fight| fight.story_points -= 1);
            return;
        }
        let part = self.state.part_mut(id);
        part.spent = part.spent.saturating_add(1);
    }

    /// Sets the status of the leader's last present follower, and returns who that was.
    fn set_last_present(&mut self, leader: Id, status: FollowerStatus) -> StruckFollower {
        let Some((follower, _)) =
            self.state.followers_of(leader).rfind(|(_, status)| *status == FollowerStatus::Present)
        else {
            return StruckFollower::Unnamed;
        };
        let round = self.state.progress.round;
        match (follower, status) {
            (FollowerRef::Own(index), _) => self.state.part_mut(leader).set_follower(index, status),
            (FollowerRef::Member(id), FollowerStatus::Lost) => {
                let part = self.state.part_mut(id);
                part.presence = Presence::Finished;
                part.left_in = round;
            }
            (FollowerRef::Member(id), _) => self.state.part_mut(id).in_group = status,
        }
        self.state.struck_follower(leader, follower)
    }

    /// Gives everyone an opening target, and moves on to the first roll.
    pub(super) fn open_fight(&mut self) {
        // A side whose fighters are all yet to arrive has not lost.
        let can_fight =
            |id, side| self.state.stands(id) && self.state.part(id).side == side && !self.state.roles(id).helpless;
        let has_nobody_yet = |side| !self.state.ids().any(|id| can_fight(id, side));
        let play_on = self.state.cast.iter().any(|member| has_nobody_yet(member.part.side));
        self.state.progress.change_fight(|fight| fight.play_on = play_on);
        self.in_melee(|melee, log| {
            melee.pair_off();
            melee.advance(log);
        });
    }

    /// Tidies up after an input, and moves on to the next roll or choice.
    pub(super) fn advance_fight(&mut self) {
        let progress = &self.state.progress;
        // A rolled augment is called off if its giver or its receiver is out, or if what lends it is gone.
        let is_augment_void = progress.augment_roll().is_some_and(|augmenting| {
            ![augmenting.who, augmenting.giver()].iter().all(|&id| self.state.stands(id))
                || self.state.lent_rating(augmenting).is_err()
        });
        if is_augment_void {
            self.state.progress.change_fight(|fight| fight.augment_roll = None);
        }
        let awaits_augment = self.state.progress.augment_roll().is_some();
        self.in_melee(|melee, log| {
            melee.obey_roles();
            melee.rout_the_beaten(log);
            melee.close_ranks(log);
            // A ruling may have taken away someone that a choice or a roll was waiting on.
            melee.pending = melee.pending.filter(|pending| match *pending {
                Pending::Heal(healing) => melee[healing.patient].is_wounded() && melee[pending.names()[0]].stands(),
                _ => pending.names().iter().all(|&id| melee[id].stands()),
            });
            if !awaits_augment {
                melee.advance(log);
            }
        });
    }

    pub(super) fn fight_dice(
        &mut self,
        roll: Roll,
        expected: &[RollDie],
        dice: [Face; 2],
        overrides: Overrides,
    ) -> Result<()> {
        if let Some(augmenting) = self.state.progress.augment_roll().cloned() {
            return self.roll_augment(&augmenting, [expected[0].rating, expected[1].rating], dice);
        }
        self.in_melee(|melee, log| match (roll, melee.pending) {
            (_, Some(pending)) => melee.roll(pending.into(), dice, log),
            (Roll::Regenerate(id), None) => {
                let waiting = melee.regenerations().find(|healing| healing.patient == id);
                if let Some(healing) = waiting {
                    melee.heal(healing, dice, log);
                }
            }
            (_, None) => {
                if let Some(bout) = melee.bout_for(roll) {
                    melee.exchange(bout, dice, overrides, log);
                }
            }
        });
        Ok(())
    }
}
