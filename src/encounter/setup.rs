//! What the GM prepares. It may be unfinished; [`Setup::ready`] says what is missing.

use std::sync::Arc;

use super::entrant::{Copies, Entrant, grouped};
use super::part::{Lasts, Modifier, check_modifiers};
use super::roles::{RoleHolder, check_guards, is_all_helpless};
use crate::ids::CharacterId;
use crate::limits;
use crate::refusal::{Refusal, Result};
use crate::rules::fighter::{Id, Roles, Side};
use crate::rules::goals::{Goal, Goals};
use crate::rules::{Rules, Shape};
use crate::sheet::{Scale, Sheet};
use crate::words::counted;

/// The part of a set-up that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupPlace {
    Title,
    Notes,
    Sides,
    Cast,
    Entrant(usize),
}

impl SetupPlace {
    /// Labels any refusal in `outcome` as being about this part of the set-up.
    fn check(self, outcome: Result<()>) -> Result<(), SetupError> {
        outcome.map_err(|cause| SetupError { place: self, cause })
    }
}

#[derive(Debug)]
pub struct SetupError {
    pub place: SetupPlace,
    pub cause: Refusal,
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        error.cause
    }
}

/// An encounter as it is prepared, before any step is played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub title: String,
    pub notes: String,
    /// The GM's own lines for the recap. Unlike the notes, they are for the players.
    pub recap: String,
    pub rules: Arc<Rules>,
    pub sides: Vec<String>,
    /// The side that the players are on.
    pub players: Side,
    pub foes_play: FoesPlay,
    /// The goals that the sides start with. They count only in a fight, as do the cast's roles.
    pub goals: Goals,
    /// The record of the campaign's party, or `None` until a campaign has put its party in this set-up.
    pub party: Option<PartyRecord>,
    pub cast: Vec<Entrant>,
}

/// How the GM means to play the foes. It matters only to the odds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FoesPlay {
    /// The foes follow simple habits, and do not look ahead.
    #[default]
    Casually,
    /// The foes make the best choices in each exchange, but keep their targets and do not heal.
    Well,
    /// The foes also choose their targets and heal as well as they can.
    ToWin,
}

/// What a set-up remembers of the party that a campaign put in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PartyRecord {
    /// The heroes whom the campaign has added. If one of them is not in the cast, the GM took them out, and they are
    /// not added again.
    pub heroes: Vec<CharacterId>,
    /// A sequence number, one higher than that of any encounter that the campaign had seen begun. The campaign uses it
    /// to order files that arrive late, and to tell a new playing of this encounter from a correction of the last.
    pub attempt: u32,
    /// What is left of the night's pool of story points as the encounter begins.
    pub story_points: u8,
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl Setup {
    /// An empty encounter, with the sides that its rules usually have.
    pub fn new(rules: Rules) -> Self {
        let mut setup = Self {
            title: String::new(),
            notes: String::new(),
            recap: String::new(),
            rules: Arc::new(rules),
            sides: Vec::new(),
            players: Side(0),
            foes_play: FoesPlay::default(),
            goals: Goals::default(),
            party: None,
            cast: Vec::new(),
        };
        setup.fit_sides();
        setup
    }

    /// Changes the rules, and switches each sheet to an ability that is rated for them. Empty sides are added or
    /// removed to suit the new rules.
    pub fn set_rules(&mut self, rules: Rules) {
        let old = std::mem::replace(&mut self.rules, Arc::new(rules));
        for (index, name) in self.sides.iter_mut().enumerate() {
            if *name == usual_side_name(&old, index) {
                *name = usual_side_name(&self.rules, index);
            }
        }
        self.fit_sides();
        for entrant in &mut self.cast {
            Arc::make_mut(&mut entrant.sheet).ensure_rated_ability(self.rules.scale());
        }
    }

    /// Adds sides until there are two, if the rules allow two, and removes empty sides while there are too many.
    fn fit_sides(&mut self) {
        let most = *self.rules.sides().end();
        while self.sides.len() < most.min(2) {
            self.add_side();
        }
        while self.sides.len() > most {
            let Some(empty) = self.empty_sides().last() else { break };
            self.remove_side(empty);
        }
    }

    fn empty_sides(&self) -> impl Iterator<Item = Side> {
        (0..self.sides.len() as u8).map(Side).filter(|&side| self.cast.iter().all(|entrant| entrant.side != side))
    }

    pub fn add_side(&mut self) -> Side {
        self.sides.push(usual_side_name(&self.rules, self.sides.len()));
        Side(self.sides.len() as u8 - 1)
    }

    /// Removes a side, with everyone on it.
    pub fn remove_side(&mut self, side: Side) {
        let kept: Vec<Id> = self.ids().filter(|id| self.cast[id.index()].side != side).collect();
        self.rearrange(&kept);
        self.sides.remove(side.index());
        self.goals.set(side, Goal::default());
        self.goals.0[side.index()..].rotate_left(1);
        if self.players >= side {
            self.players = if self.players == side { Side(0) } else { Side(self.players.0 - 1) };
        }
        for entrant in self.cast.iter_mut().filter(|entrant| entrant.side > side) {
            entrant.side.0 -= 1;
        }
    }

    /// Reverses the order of the sides, so that the pursued become the pursuers.
    pub fn swap_sides(&mut self) {
        let last = self.sides.len().saturating_sub(1);
        let have_usual_names =
            self.sides.iter().enumerate().all(|(index, name)| *name == usual_side_name(&self.rules, index));
        // The names "Pursuers" and "Quarry" describe the positions, so they stay where they are.
        if !(have_usual_names && self.rules.is_chase()) {
            self.sides.reverse();
        }
        self.goals.0[..=last].reverse();
        self.players = Side((last as u8).saturating_sub(self.players.0));
        for entrant in &mut self.cast {
            entrant.side = Side(last as u8 - entrant.side.0);
        }
    }

    /// Puts the players on `side`. Where the sides have their usual names, the heroes' name moves with the players.
    pub fn set_players(&mut self, side: Side) {
        let old = self.players.index();
        let new = side.index();
        let is_usual = |place: usize| {
            (0..self.sides.len()).any(|usual| self.sides.get(place) == Some(&usual_side_name(&self.rules, usual)))
        };
        if is_usual(old) && is_usual(new) && !self.rules.is_chase() {
            self.sides.swap(old, new);
        }
        self.players = side;
    }

    /// The story points that the players' side shares as the encounter begins.
    pub fn story_points(&self) -> u8 {
        self.party.as_ref().filter(|_| self.rules.has_consequences()).map_or(0, |party| party.story_points)
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.cast.len() as u16).map(Id)
    }

    pub fn add(&mut self, side: Side, copies: &Copies) {
        self.join(copies.entrants(side, self.cast.iter().map(|entrant| &*entrant.sheet)));
    }

    /// Adds entrants to the cast. Each entrant's `leader` is an index into `entrants`, and is turned into an id here.
    pub(super) fn join(&mut self, entrants: Vec<Entrant>) {
        let first = self.cast.len() as u16;
        let placed = |entrant: Entrant| Entrant { leader: entrant.leader.map(|id| Id(first + id.0)), ..entrant };
        self.cast.extend(entrants.into_iter().map(placed));
    }

    /// Adds a numbered copy, in the same group if the original is in one.
    pub fn duplicate(&mut self, id: Id) {
        let Some(original) = self.cast.get(id.index()).cloned() else { return };
        let leads = self.cast.iter().any(|entrant| entrant.leader == Some(id));
        let sheet = Sheet { name: original.sheet.base_name().into(), ..Sheet::clone(&original.sheet) };
        self.add(
            original.side,
            &Copies { count: Some(1), arrives: original.arrives, roles: original.roles, ..Copies::one(sheet) },
        );
        if let Some(copy) = self.cast.last_mut() {
            copy.leader = original.leader.or(leads.then_some(id));
            copy.modifiers = original.modifiers;
        }
    }

    /// This entrant, and the numbered copies that differ from them only in their number.
    pub fn copies_of(&self, id: Id) -> Vec<Id> {
        let Some(original) = self.cast.get(id.index()) else { return Vec::new() };
        let is_copy = |other: &Entrant| {
            let other_name = other.sheet.base_name();
            let other_number = other.sheet.copy_number();
            let original_name = original.sheet.base_name();
            let original_number = original.sheet.copy_number();
            other.side == original.side
                && other.arrives.max(1) == original.arrives.max(1)
                && other_name == original_name
                && other.modifiers == original.modifiers
                && other.roles == original.roles
                && other_number.is_some()
                && original_number.is_some()
                && Sheet { name: original.sheet.name.clone(), ..Sheet::clone(&other.sheet) } == *original.sheet
        };
        self.ids().filter(|&other| other == id || is_copy(&self.cast[other.index()])).collect()
    }

    pub fn remove(&mut self, gone: &[Id]) {
        self.rearrange(&self.ids().filter(|id| !gone.contains(id)).collect::<Vec<_>>());
    }

    /// Moves these entrants to another side. A group must be moved whole.
    pub fn move_to(&mut self, who: &[Id], side: Side) {
        for (id, entrant) in self.ids().zip(&mut self.cast) {
            if who.contains(&id) {
                entrant.side = side;
            }
            if who.contains(&id) || entrant.target.is_some_and(|target| who.contains(&target)) {
                entrant.target = None;
            }
            // A guard stops guarding if only one of the guard and the ward is moved.
            entrant.roles.guards.take_if(|ward| who.contains(ward) != who.contains(&id));
        }
    }

    /// Deals these entrants into groups of the given sizes. Anyone who leaves a hidden leader's group stays hidden.
    pub fn regroup(&mut self, who: &[Id], sizes: &[u16]) {
        for (id, leader) in grouped(who, sizes) {
            let Some(entrant) = self.cast.get_mut(id.index()) else { continue };
            let old_leader = std::mem::replace(&mut entrant.leader, leader);
            if old_leader != leader
                && let Some(old_leader) = old_leader.and_then(|old_leader| self.cast.get(old_leader.index()))
                && old_leader.sheet.hidden
            {
                let old_leaders_sheet = old_leader.sheet.clone();
                Arc::make_mut(&mut self.cast[id.index()].sheet).hide_like(&old_leaders_sheet);
            }
        }
    }

    /// Keeps only the entrants in `order`, in that order. If a group's leader is dropped, its next member leads it.
    pub fn rearrange(&mut self, order: &[Id]) {
        let new_id = |old: Id| order.iter().position(|&id| id == old).map(|index| Id(index as u16));
        let heir = |leader: Id| order.iter().copied().find(|id| self.cast[id.index()].leader == Some(leader));
        let entrant = |&id: &Id| {
            let old = &self.cast[id.index()];
            let leader = old
                .leader
                .and_then(|leader| new_id(leader).or_else(|| new_id(heir(leader).filter(|&heir| heir != id)?)));
            let guards = old.roles.guards.and_then(|ward| new_id(ward).or_else(|| new_id(heir(ward)?)));
            Entrant { leader, target: old.target.and_then(new_id), roles: Roles { guards, ..old.roles }, ..old.clone() }
        };
        self.cast = order.iter().map(entrant).collect();
    }

    /// The entrants whose sheets lack the kind of rating that the rules read.
    pub fn unrated(&self) -> Vec<Id> {
        let scale = self.rules.scale();
        self.ids().filter(|id| scale != Scale::Unrated && self.cast[id.index()].sheet.rating(scale).is_none()).collect()
    }

    /// Refuses what is past the limits or contradicts itself.
    pub fn check(&self) -> Result<(), SetupError> {
        SetupPlace::Title.check(limits::name("a title", &self.title))?;
        SetupPlace::Notes.check(limits::text("notes", &self.notes).and(limits::text("the recap", &self.recap)))?;
        SetupPlace::Sides.check(limits::at_most("sides", self.sides.len(), limits::SIDES))?;
        SetupPlace::Sides.check(self.sides.iter().try_for_each(|name| limits::name("a side's name", name)))?;
        if self.players.index() >= self.sides.len().max(1) {
            SetupPlace::Sides.check(Err(refusal!("the players are on a side that does not exist")))?;
        }
        SetupPlace::Cast.check(limits::at_most("fighters", self.cast.len(), limits::FIGHTERS))?;
        SetupPlace::Sides.check(self.goals.check(self.sides.len()))?;
        check_entrants(&self.cast, self.sides.len(), Scale::Unrated)?;
        SetupPlace::Cast.check(check_guards(&self.role_holders()))
    }

    fn role_holders(&self) -> Vec<RoleHolder<'_>> {
        self.cast
            .iter()
            .map(|entrant| RoleHolder { name: &entrant.sheet.name, side: entrant.side, roles: entrant.roles })
            .collect()
    }

    /// Refuses an encounter that cannot start yet, saying what it lacks.
    pub fn ready(&self) -> Result<()> {
        Ok(self.check_start(self.sides.len())?)
    }

    /// Refuses a set-up from which play could not have begun. Unlike [`Setup::ready`], this allows an empty side that
    /// was added for reinforcements.
    pub fn playable(&self) -> Result<(), SetupError> {
        self.check_start(*self.rules.sides().start())
    }

    /// Refuses a set-up that lacks something needed to start. The first `filled_sides` sides must have someone on them.
    fn check_start(&self, filled_sides: usize) -> Result<(), SetupError> {
        SetupPlace::Cast.check(self.check_sides(filled_sides))?;
        let mut cast = self.cast.iter().enumerate();
        cast.try_for_each(|(place, entrant)| SetupPlace::Entrant(place).check(entrant.sheet.check(self.rules.scale())))
    }

    fn check_sides(&self, filled_sides: usize) -> Result<()> {
        let allowed = self.rules.sides();
        let key = self.rules.preset().key();
        let sides = |count: &usize| counted(*count, "side");
        require!(self.sides.len() >= *allowed.start(), "{key} needs at least {}", sides(allowed.start()));
        require!(
            self.sides.len() <= *allowed.end(),
            "{key} is played with {}, not {}",
            sides(allowed.end()),
            self.sides.len()
        );
        if let Some(side) = self.empty_sides().find(|side| side.index() < filled_sides) {
            refuse!("side {} ({}) has nobody on it", side.0 + 1, self.sides[side.index()]);
        }
        let count_at_start = |side: Option<Side>| {
            let on_side = |entrant: &&Entrant| side.is_none_or(|side| entrant.side == side);
            self.cast.iter().filter(on_side).filter(|entrant| entrant.leader.is_none() && entrant.arrives <= 1).count()
        };
        match self.rules.shape() {
            Shape::Fight(_) => {
                let holders = self.role_holders();
                if let Some(side) = (0..self.sides.len()).find(|&side| is_all_helpless(&holders, Side(side as u8))) {
                    refuse!(
                        "side {} ({}) has only the helpless on it, so it could not fight",
                        side + 1,
                        self.sides[side]
                    );
                }
            }
            Shape::Race(race) if !race.is_chase() => {
                require!(count_at_start(None) >= 2, "a race needs two runners at the start")
            }
            _ => require!(
                (0..self.sides.len() as u8).all(|side| count_at_start(Some(Side(side))) > 0),
                "{key} needs someone on each side at the start"
            ),
        }
        Ok(())
    }
}

/// Refuses any entrant whose sheet, modifiers, side, arrival, leader or target is not valid. `sides` is the number of
/// sides.
pub(super) fn check_entrants(cast: &[Entrant], sides: usize, scale: Scale) -> Result<(), SetupError> {
    let check = |entrant: &Entrant| {
        let name = &entrant.sheet.name;
        entrant.sheet.check(scale)?;
        check_modifiers(&entrant.modifiers)?;
        let is_augment = |modifier: &Modifier| modifier.augment || modifier.lasts == Lasts::Pinned;
        require!(!entrant.modifiers.iter().any(is_augment), "{name} cannot start with an augment");
        require!(entrant.side.index() < sides, "{name} is on a side that does not exist");
        limits::within("the round of an arrival", entrant.arrives, 0..=*limits::DELAY.end())?;
        let leads = |leader: &Entrant| leader.side == entrant.side && leader.leader.is_none();
        require!(
            entrant.leader.is_none_or(|id| cast.get(id.index()).is_some_and(leads)),
            "{name}'s leader leads no group on that side"
        );
        let is_foe = |target: &Entrant| target.side != entrant.side;
        require!(
            entrant.target.is_none_or(|id| cast.get(id.index()).is_some_and(is_foe)),
            "{name}'s target is not a foe"
        );
        Ok(())
    };
    cast.iter().enumerate().try_for_each(|(place, entrant)| SetupPlace::Entrant(place).check(check(entrant)))
}

pub fn usual_side_name(rules: &Rules, index: usize) -> String {
    match (rules.shape(), index) {
        (_, 0) if rules.is_chase() => "Pursuers".into(),
        (_, 1) if rules.is_chase() => "Quarry".into(),
        (Shape::Race(_), 1) => "Rivals".into(),
        (_, 0) => "Heroes".into(),
        (_, 1) => "Foes".into(),
        _ => format!("Side {}", index + 1),
    }
}
