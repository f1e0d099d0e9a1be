//! The state of an encounter at one moment, and the stored change from one moment to the next.

use std::sync::Arc;

use super::part::Part;
use super::progress::Progress;
use super::setup::Setup;
use crate::limits;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::event::Outcome;
use crate::rules::fighter::{Id, Presence, Roles, Side};
use crate::sheet::Sheet;

/// One character in the cast: their sheet, and their part in this encounter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub sheet: Arc<Sheet>,
    pub part: Arc<Part>,
}

/// An encounter at one moment. It is cheap to clone, because sheets and parts are shared until they are changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub rules: Arc<Rules>,
    pub sides: Arc<[String]>,
    /// The side that the players are on.
    pub players: Side,
    /// Every character in the encounter, indexed by id.
    pub cast: Vec<Member>,
    pub progress: Progress,
}

/// The changes that a step made to the state. Applying them runs no rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub progress: Progress,
    /// The sheets that changed. A sheet under the next free id belongs to a newcomer.
    pub sheets: Vec<(Id, Arc<Sheet>)>,
    pub parts: Vec<(Id, Arc<Part>)>,
    pub rules: Option<Arc<Rules>>,
}

impl State {
    /// The prepared cast, all standing and unharmed, before the rules have given them their opening state.
    pub(super) fn bare(setup: &Setup) -> Self {
        let member = |entrant: &super::Entrant| Member {
            sheet: entrant.sheet.clone(),
            part: Arc::new(Part::new(&setup.rules, entrant.side)),
        };
        Self {
            rules: setup.rules.clone(),
            sides: setup.sides.as_slice().into(),
            players: setup.players,
            cast: setup.cast.iter().map(member).collect(),
            progress: Progress::start(&setup.rules, setup.goals, setup.story_points()),
        }
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + Clone + use<> {
        (0..self.cast.len() as u16).map(Id)
    }

    /// The cast in listed order: one side after another, and within a side in the order that they joined.
    pub fn listed(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.ids().collect();
        ids.sort_by_key(|&id| self.part(id).side);
        ids
    }

    pub fn has(&self, id: Id) -> bool {
        id.index() < self.cast.len()
    }

    /// A character's sheet. This panics unless `id` is in the cast, as every id in a checked state or step is.
    pub fn sheet(&self, id: Id) -> &Sheet {
        &self.cast[id.index()].sheet
    }

    pub fn part(&self, id: Id) -> &Part {
        &self.cast[id.index()].part
    }

    pub(super) fn sheet_mut(&mut self, id: Id) -> &mut Sheet {
        Arc::make_mut(&mut self.cast[id.index()].sheet)
    }

    pub(super) fn part_mut(&mut self, id: Id) -> &mut Part {
        Arc::make_mut(&mut self.cast[id.index()].part)
    }

    pub fn presence(&self, id: Id) -> Presence {
        self.part(id).presence
    }

    pub fn stands(&self, id: Id) -> bool {
        self.presence(id) == Presence::Standing
    }

    /// The leader of the group that `id` is in, or `id` itself if they follow nobody.
    pub fn leader(&self, id: Id) -> Id {
        if let Presence::Following(leader) = self.presence(id) { leader } else { id }
    }

    /// Whether a character, or the leader of their group, is down or has left. Someone who is yet to arrive is not out.
    pub fn is_out(&self, id: Id) -> bool {
        !matches!(self.presence(self.leader(id)), Presence::Standing | Presence::Expected)
    }

    /// The others in the group that `leader` leads.
    pub fn group(&self, leader: Id) -> impl DoubleEndedIterator<Item = Id> {
        self.ids().filter(move |&id| self.presence(id) == Presence::Following(leader))
    }

    /// The roles that a character has. A member of a group has the leader's roles, except that `vital` is their own.
    pub fn roles(&self, id: Id) -> Roles {
        self.part(id).condition().roles.following(self.part(self.leader(id)).condition().roles)
    }

    /// How many of their own hero or fudge points a character has left.
    pub fn points(&self, id: Id) -> u8 {
        self.sheet(id).points.saturating_sub(self.part(id).spent)
    }

    /// The points in the shared pool, if `id` may spend from it.
    pub fn pooled_points(&self, id: Id) -> u8 {
        if self.part(id).side == self.players { self.progress.story_points() } else { 0 }
    }

    /// A character's own points, and any that they may take from the pool.
    pub fn points_to_spend(&self, id: Id) -> u8 {
        self.points(id).saturating_add(self.pooled_points(id))
    }

    pub fn is_over(&self) -> bool {
        self.progress.outcome.is_some()
    }

    pub fn winner(&self) -> Option<Side> {
        if let Some(Outcome::Won(side)) = self.progress.outcome { Some(side) } else { None }
    }

    /// Where newcomers usually go: the last side that is not the players', if there is one.
    pub fn foes_side(&self) -> Side {
        (0..self.sides.len() as u8).map(Side).rfind(|&side| side != self.players).unwrap_or(self.players)
    }

    pub fn side_name(&self, side: Side) -> String {
        let named = self.sides.get(side.index()).filter(|name| !name.is_empty());
        named.cloned().unwrap_or_else(|| format!("Side {}", side.index() + 1))
    }

    /// A side's name as it is written in the middle of a sentence.
    pub fn side_in_words(&self, side: Side) -> String {
        crate::words::mid_sentence(&self.side_name(side))
    }

    /// A name that is unique in the cast. For example, the second Meg is `Meg #2`.
    pub fn label(&self, id: Id) -> String {
        let Some(Member { sheet, .. }) = self.cast.get(id.index()) else { return "someone".into() };
        match self.cast[..id.index()].iter().filter(|earlier| earlier.sheet.name == sheet.name).count() {
            0 => sheet.name.clone(),
            namesakes => format!("{} #{}", sheet.name, namesakes + 1),
        }
    }

    /// The change that turns `before` into this state.
    pub(super) fn change_from(&self, before: &Self) -> Change {
        let mut change = Change { progress: self.progress.clone(), sheets: Vec::new(), parts: Vec::new(), rules: None };
        for (id, Member { sheet, part }) in self.ids().zip(&self.cast) {
            let old = before.cast.get(id.index());
            if old.is_none_or(|old| old.sheet != *sheet) {
                change.sheets.push((id, sheet.clone()));
            }
            if old.is_none_or(|old| old.part != *part) {
                change.parts.push((id, part.clone()));
            }
        }
        if self.rules != before.rules {
            change.rules = Some(self.rules.clone());
        }
        change
    }

    /// Applies a change that has been checked against this state.
    pub fn apply(&mut self, change: &Change) {
        for (id, sheet) in &change.sheets {
            match self.cast.get_mut(id.index()) {
                Some(member) => member.sheet = sheet.clone(),
                None => {
                    self.cast.push(Member { sheet: sheet.clone(), part: Arc::new(Part::new(&self.rules, Side(0))) })
                }
            }
        }
        for (id, part) in &change.parts {
            if let Some(member) = self.cast.get_mut(id.index()) {
                member.part = part.clone();
            }
        }
        if let Some(rules) = &change.rules {
            self.rules = rules.clone();
        }
        self.progress.clone_from(&change.progress);
    }

    /// Refuses a change, just applied, that names someone who is not in the cast or is past the limits. Both played
    /// steps and steps read from a file are checked here.
    pub(super) fn check(&self, change: &Change) -> Result<()> {
        limits::at_most("fighters", self.cast.len(), limits::FIGHTERS)?;
        let check_id = |id: Id| -> Result<()> {
            require!(self.has(id), "there is no fighter {} in the cast", id.0);
            Ok(())
        };
        let check_side = |side: Side| -> Result<()> {
            require!(side.index() < self.sides.len(), "there is no side {}", side.0);
            Ok(())
        };
        for (id, sheet) in &change.sheets {
            check_id(*id)?;
            sheet.check(self.rules.scale())?;
        }
        for (id, part) in &change.parts {
            check_id(*id)?;
            check_side(part.side)?;
            part.check()?;
            if let Some(ward) = part.condition().roles.guards {
                check_id(ward)?;
            }
            if let Some(vital_group) = part.condition().vital_group {
                check_id(vital_group)?;
            }
            if let Some(target) = part.condition().target {
                check_id(target)?;
                require!(self.part(target).side != part.side, "{}'s target is not a foe", self.label(*id));
            }
            if let Presence::Following(leader) = part.presence {
                check_id(leader)?;
                require!(self.leader(leader) == leader && leader != *id, "{}'s leader leads no group", self.label(*id));
            }
        }
        let progress = &self.progress;
        progress.goals().check(self.sides.len())?;
        limits::within("the story points in the pool", progress.story_points(), limits::TALLY)?;
        require!((1..=limits::ROUNDS).contains(&progress.round), "the round must be from 1 to {}", limits::ROUNDS);
        if let Some(winner) = self.winner() {
            check_side(winner)?;
        }
        if let Some((loser, _)) = progress.coins().defeat {
            check_side(loser)?;
        }
        require!(progress.coins().defeat.is_none_or(|(side, _)| side.0 < 2), "a coin contest has two sides");
        for coins in progress.coins().coins {
            limits::within("coins", coins, -99..=99)?;
        }
        limits::within("stages passed", progress.stages().passed, limits::TALLY)?;
        if let Some(runner) = progress.runner() {
            check_id(runner)?;
        }
        if let Some(augmenting) = progress.augment_roll() {
            check_id(augmenting.who)?;
            check_id(augmenting.giver())?;
            limits::within("the bonus asked", augmenting.asks.unwrap_or(0), 1..=50)?;
        }
        if let Some(pending) = progress.pending() {
            pending.names().into_iter().try_for_each(check_id)?;
            pending.check(&self.rules)?;
        }
        Ok(())
    }
}
