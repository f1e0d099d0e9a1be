//! When a side is beaten, and when the fight is over.

use super::Melee;
use crate::encounter::schedule::Due;
use crate::rules::event::{Event, EventLog, Outcome};
use crate::rules::fighter::{Fighter, Id, Presence, Side};
use crate::rules::goals::GoalMet;

fn is_here_or_coming(fighter: &Fighter) -> bool {
    matches!(fighter.presence, Presence::Standing | Presence::Expected)
}

impl Melee<'_> {
    /// Whether a fighter who is not standing might still arrive or regenerate, if the GM played on.
    pub fn may_come_back(fighter: &Fighter) -> bool {
        fighter.presence == Presence::Expected
            || (fighter.is_down() && fighter.stats.regenerates.is_some() && !fighter.stats.stays_down)
    }

    /// Works out whether the fight is over. It is over when a side has held out, or when at most one side is left.
    pub fn judge(&mut self) {
        if let Some(GoalMet::Held { side, .. }) = self.decided_by {
            self.outcome = Some(Outcome::Won(side));
            return;
        }
        let keeps_side_in = |&&id: &&Id| self[id].stands() || self.is_waited_for(id);
        let mut sides = self.setup.order.iter().filter(keeps_side_in).map(|&id| self[id].stats.side);
        self.outcome = match sides.next() {
            None => Some(Outcome::Draw),
            Some(first) => sides.all(|side| side == first).then_some(Outcome::Won(first)),
        };
        if self.outcome.is_none() {
            self.decided_by = None;
        }
    }

    /// Whether a fighter who is not standing keeps their side in the fight. They do if the GM plays on and they may
    /// come back, or if they are due before a foe's hold is over.
    fn is_waited_for(&self, id: Id) -> bool {
        let side = self[id].stats.side;
        let is_due = |(holder, last_round)| {
            let arrivals =
                self.setup.schedule.iter().filter(|scheduled| scheduled.who == id && scheduled.due == Due::Arrival);
            holder != side
                && arrivals.map(|scheduled| scheduled.round).any(|round| round <= last_round)
                && self.has_standing(holder)
        };
        (self.setup.play_on && Self::may_come_back(&self[id]) && !self.has_given_up(side))
            || (self[id].presence == Presence::Expected && self.setup.goals.hold().is_some_and(is_due))
    }

    fn on_side(&self, side: Side) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().filter(move |fighter| fighter.stats.side == side)
    }

    pub(super) fn has_standing(&self, side: Side) -> bool {
        self.on_side(side).any(Fighter::stands)
    }

    /// How many of a side's members are out, for comparing with its breaking point. The helpless do not count, nor do
    /// those whom the GM removed.
    pub fn losses(&self, side: Side) -> u16 {
        let mut losses = 0;
        for fighter in self.on_side(side).filter(|fighter| !fighter.now.roles.helpless) {
            // Every member of a group counts as 1 here, and a leader who is still in subtracts those who are not lost.
            losses += match fighter.presence {
                Presence::Standing | Presence::Expected => -i32::from(fighter.followers.heirs),
                Presence::Removed => 0,
                _ => 1,
            };
        }
        losses.max(0) as u16
    }

    /// Whether a fighter is standing or yet to arrive, alone or in a group.
    fn is_in_the_fight(&self, id: Id) -> bool {
        let Presence::Following(leader) = self[id].presence else { return is_here_or_coming(&self[id]) };
        // A melee only counts a group's losses. The lost are its last members, so the first `heirs` are still in.
        let earlier_members =
            self.fighters[..id.index()].iter().filter(|other| other.presence == self[id].presence).count();
        is_here_or_coming(&self[leader]) && earlier_members < self[leader].followers.heirs.into()
    }

    /// Whether a fighter is vital and is out, as is everyone who was made vital in one group with them.
    pub fn has_lost_vital_group(&self, id: Id) -> bool {
        let Some(group) = self[id].now.vital_group else { return false };
        let fights_on = |&other: &Id| self[other].now.vital_group == Some(group) && self.is_in_the_fight(other);
        self[id].presence != Presence::Removed && !self.setup.order.iter().any(fights_on)
    }

    fn lost_vital(&self, side: Side) -> Option<Id> {
        self.setup.order.iter().copied().find(|&id| self[id].stats.side == side && self.has_lost_vital_group(id))
    }

    /// Why a side has given up, if it has: someone vital is out, or its losses have reached its breaking point.
    fn why_it_gave_up(&self, side: Side) -> Option<GoalMet> {
        if let Some(vital) = self.lost_vital(side) {
            return Some(GoalMet::VitalLost(vital));
        }
        let has_broken = self.setup.goals.of(side).break_at.is_some_and(|limit| self.losses(side) >= limit);
        if has_broken { Some(GoalMet::Broke(side)) } else { None }
    }

    /// Whether a side has given up because someone vital is out, or because its losses have reached its breaking point.
    pub fn has_given_up(&self, side: Side) -> bool {
        self.setup.has_goals_or_roles && self.why_it_gave_up(side).is_some()
    }

    /// Why a side that still has someone standing or expected is beaten, if it is.
    fn why_beaten(&self, side: Side) -> Option<GoalMet> {
        if !self.on_side(side).any(is_here_or_coming) {
            return None;
        }
        let can_fight = |&id: &Id| {
            let fighter = &self[id];
            fighter.stats.side == side && !fighter.now.roles.helpless && (fighter.stands() || self.is_waited_for(id))
        };
        if let Some(reason) = self.why_it_gave_up(side) {
            return Some(reason);
        }
        let is_helpless = self.has_standing(side) && !self.setup.order.iter().any(can_fight);
        if is_helpless { Some(GoalMet::OnlyHelpless(side)) } else { None }
    }

    /// Makes every beaten side leave the fight. All its members who are standing or yet to arrive flee.
    pub fn rout_the_beaten(&mut self, log: &mut impl EventLog) {
        if !self.setup.has_goals_or_roles || matches!(self.decided_by, Some(GoalMet::Held { .. })) {
            return;
        }
        let last_side = self.setup.order.last().map_or(0, |&id| self[id].stats.side.0);
        // Two sides that are beaten by one result both leave, so all are judged before any flees.
        let mut reasons = [None; crate::limits::SIDES];
        for side in (0..=last_side).map(Side) {
            reasons[side.index()] = self.why_beaten(side);
        }
        for (side, reason) in (0..).map(Side).zip(reasons) {
            let Some(reason) = reason else { continue };
            log.record(|| Event::GoalMet(reason));
            for &id in &self.setup.order {
                if self[id].stats.side == side && is_here_or_coming(&self[id]) {
                    self[id].presence = Presence::Fled;
                    log.record(|| Event::Becomes(id, Presence::Fled));
                }
            }
            self.decided_by = Some(reason);
            self.judge();
        }
    }

    /// At the end of a round, gives the fight to a side that has now held for long enough.
    pub(super) fn complete_hold(&mut self, log: &mut impl EventLog) {
        let Some((side, rounds)) = self.setup.goals.hold() else { return };
        if self.round >= rounds && self.has_standing(side) {
            let reason = GoalMet::Held { side, rounds };
            log.record(|| Event::GoalMet(reason));
            self.decided_by = Some(reason);
            self.judge();
        }
    }
}
