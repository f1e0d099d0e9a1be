//! The changes that an encounter has made to the sheets of its cast. A campaign, the roster and the next scene all get
//! those changes from this module.

use super::{Encounter, FollowerStatus, Input, State};
use crate::ids::FollowerId;
use crate::rules::fighter::Fighter;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::Wounds;
use crate::sheet::{Severity, Sheet, SheetChanges};

/// A follower who was made a fighter.
struct Promotion {
    leader: Id,
    fighter: Id,
    /// The follower who became that fighter.
    follower: Option<FollowerId>,
    /// The leader's other followers who went with them, in their order on the fighter's sheet.
    companions: Vec<Option<FollowerId>>,
}

fn is_down(presence: Presence) -> bool {
    matches!(presence, Presence::Down | Presence::Finished)
}

impl State {
    /// A sheet with the results of play written on it: wounds other than scratches, spent points, and lost followers,
    /// who are marked as down. A fighter who was put down is left with at least a severe wound.
    pub fn marked_sheet(&self, id: Id) -> Sheet {
        let mut sheet = self.sheet(id).clone();
        let part = self.part(id);
        let conflict = self.rules.conflict();
        self.mark_wounds(&mut sheet, part.condition().wounds, part.presence);
        sheet.identify_followers();
        for (place, follower) in sheet.followers.iter_mut().enumerate() {
            let is_lost = part.follower(place, self.progress.round) == FollowerStatus::Lost;
            if is_lost != follower.is_down_in(conflict) {
                follower.lost_in = is_lost.then_some(conflict);
            }
        }
        sheet.points = self.points(id);
        sheet
    }

    fn mark_wounds(&self, sheet: &mut Sheet, wounds: Wounds, presence: Presence) {
        if self.rules.has_lasting_wounds() {
            let kept = &mut sheet.harm[self.rules.conflict()];
            *kept = wounds.after_scene();
            if is_down(presence) {
                kept[Severity::Severe] = kept[Severity::Severe].max(1);
            }
        }
    }

    /// Works like [`State::marked_sheet`], for a melee that began from this state and left the fighter as `end`.
    pub fn sheet_after_melee(&self, id: Id, end: &Fighter) -> Sheet {
        let mut sheet = self.sheet(id).clone();
        let conflict = self.rules.conflict();
        self.mark_wounds(&mut sheet, end.now.wounds, end.presence);
        // The last listed are the first to be lost.
        let kept = end.followers.not_lost().saturating_sub(end.followers.heirs);
        for follower in sheet.followers.iter_mut().filter(|follower| !follower.is_down_in(conflict)).skip(kept.into()) {
            follower.lost_in = Some(conflict);
        }
        sheet.points = end.points - end.pooled;
        sheet
    }

    /// The places of the followers on someone's sheet who were lost in this encounter, and not before it.
    pub fn followers_lost(&self, id: Id) -> impl Iterator<Item = usize> {
        (0..self.sheet(id).followers.len()).filter(move |&place| {
            self.part(id).follower(place, self.progress.round) == FollowerStatus::Lost
                && !self.sheet(id).followers[place].is_down_in(self.rules.conflict())
        })
    }
}

impl Encounter {
    /// How many steps had been played by the time that `who` was in the cast. This is 0 for the prepared cast.
    fn joined_after(&self, who: Id) -> usize {
        let brings = |step: &std::sync::Arc<super::Step>| step.after.sheets.iter().any(|(id, _)| *id == who);
        if who.index() < self.setup.cast.len() { 0 } else { self.steps.iter().position(brings).map_or(0, |at| at + 1) }
    }

    /// A sheet as it came into the encounter.
    pub fn sheet_before(&self, who: Id) -> Sheet {
        let mut sheet = self.state_after(self.joined_after(who)).sheet(who).clone();
        sheet.identify_followers();
        self.remove_old_leaders_followers(who, &mut sheet);
        sheet
    }

    /// A sheet as the encounter leaves it. A promoted follower is listed as a follower again, and is down only if they
    /// fell.
    pub fn sheet_after(&self, who: Id) -> Sheet {
        let mut sheet = self.with_followers_back(who);
        self.remove_old_leaders_followers(who, &mut sheet);
        sheet
    }

    /// Everything that the encounter has changed on a sheet, except for what matters only within the encounter, such as
    /// the ability in use.
    pub fn changes_to(&self, who: Id) -> SheetChanges {
        let before = self.sheet_before(who);
        let mut after = self.sheet_after(who);
        let conflict = self.state.rules.conflict();
        let touched_track = self.has_touched_wounds(who).then_some(conflict);
        if touched_track.is_none() && self.state.rules.has_lasting_wounds() {
            // The rules fit wounds to their own track. A change that came only from that fitting is not kept.
            after.harm[conflict] = before.harm[conflict];
        }
        SheetChanges::in_encounter(touched_track, &before, after)
    }

    /// Whether someone's lasting wounds changed at any time, or they were put out.
    fn has_touched_wounds(&self, who: Id) -> bool {
        let joined = self.joined_after(who);
        let brought = self.state_after(joined).part(who).condition().wounds.after_scene();
        let mut parts = self.steps[joined..].iter().flat_map(|step| &step.after.parts).filter(|(id, _)| *id == who);
        self.state.rules.has_lasting_wounds()
            && parts.any(|(_, part)| is_down(part.presence) || part.condition().wounds.after_scene() != brought)
    }

    /// If `who` is a promoted follower, their old leader and their id on that leader's sheet.
    pub fn promoted_from(&self, who: Id) -> Option<(Id, FollowerId)> {
        let promotion = self.promotions().find(|promotion| promotion.fighter == who)?;
        Some((promotion.leader, promotion.follower?))
    }

    fn promotions(&self) -> impl Iterator<Item = Promotion> {
        self.steps.iter().enumerate().filter_map(|(index, step)| {
            let Input::Promote { leader, follower } = step.input else { return None };
            let [before, after] = [index, index + 1].map(|steps| self.state_after(steps));
            if !before.has(leader) {
                return None;
            }
            let followers = before.marked_sheet(leader).followers;
            let has_left = |&place: &usize| {
                let old_status = before.part(leader).follower(place, before.progress.round);
                let new_status = after.part(leader).follower(place, after.progress.round);
                place != follower && old_status != FollowerStatus::Lost && new_status == FollowerStatus::Lost
            };
            Some(Promotion {
                leader,
                fighter: Id(before.cast.len() as u16),
                follower: followers.get(follower)?.id,
                companions: (0..followers.len()).filter(has_left).map(|place| followers[place].id).collect(),
            })
        })
    }

    /// The leader's [marked sheet](State::marked_sheet), corrected for promotions. A promoted follower, and the
    /// companions who went with them, count as lost to the leader during play. Here they are down only if they really
    /// fell.
    fn with_followers_back(&self, leader: Id) -> Sheet {
        let mut sheet = self.state.marked_sheet(leader);
        let conflict = self.state.rules.conflict();
        let unmarked = &self.state.sheet(leader).followers;
        for promotion in self.promotions().filter(|promotion| promotion.leader == leader) {
            let Promotion { fighter, follower, companions, .. } = promotion;
            // If the GM renamed the promoted fighter, the follower keeps the new name.
            let name = &self.state.sheet(fighter).name;
            if self.sheet_before(fighter).name != *name
                && let Some(renamed) = sheet.followers.iter_mut().find(|listed| listed.id == follower)
            {
                renamed.name.clone_from(name);
            }

            // The companions have other ids on the fighter's sheet, where they are in the same order.
            let new_ids = self.companions_ids(fighter);
            let fighters_followers = self.with_followers_back(fighter).followers;
            let is_lost = |id| fighters_followers.iter().any(|listed| listed.id == id && listed.is_down_in(conflict));
            let companion_fates = companions.into_iter().zip(new_ids.into_iter().map(is_lost));
            let promoted_fate = (follower, is_down(self.state.presence(fighter)));
            for (id, has_fallen) in companion_fates.chain([promoted_fate]) {
                if !has_fallen && let Some(place) = sheet.followers.iter().position(|listed| listed.id == id) {
                    // A follower who was lost in another kind of conflict stays lost in that kind.
                    let original = &unmarked[place];
                    sheet.followers[place].lost_in =
                        if original.is_down_in(conflict) { None } else { original.lost_in };
                }
            }
        }
        sheet
    }

    /// The ids of the followers that a promoted fighter came with, as their own sheet has them.
    fn companions_ids(&self, fighter: Id) -> Vec<Option<FollowerId>> {
        let followers = self.state_after(self.joined_after(fighter)).marked_sheet(fighter).followers;
        followers.into_iter().map(|follower| follower.id).collect()
    }

    /// Takes off a promoted fighter's sheet the followers who came with them, because those still belong to the old
    /// leader.
    fn remove_old_leaders_followers(&self, who: Id, sheet: &mut Sheet) {
        if self.promoted_from(who).is_some() {
            let companions = self.companions_ids(who);
            sheet.followers.retain(|follower| !companions.contains(&follower.id));
        }
    }
}
