//! Changes to the cast and the rules. Before play begins they edit the set-up; afterwards they are played as steps.

use std::sync::Arc;

use super::input::AbilityRef;
use super::moves::Move;
use super::{Copies, Entrant, Exit, Input, Modifier, Ruling, Setup, State};
use crate::rules::Rules;
use crate::rules::fighter::{Id, Side};
use crate::sheet::{Consequence, Sheet};

impl State {
    /// The inputs that carry out a plan for the round. Nothing else can be done while a healing roll waits, so only the
    /// plan's first healing is included, and it comes last.
    pub fn following(&self, plan: &[(Id, Move)]) -> Vec<Input> {
        let as_targeting = |&(who, wanted): &(Id, Move)| match wanted {
            Move::Target(foe) => Some(Input::Target { who, foe }),
            _ => None,
        };
        let as_healing = |&(who, wanted): &(Id, Move)| {
            let Move::Heal { patient, .. } = wanted else { return None };
            let (ability, _) = self.sheet(who).healing_ability(self.rules.scale())?;
            Some(Input::Heal { with: AbilityRef(who, ability.name.clone()), patient })
        };
        plan.iter().filter_map(as_targeting).chain(plan.iter().find_map(as_healing)).collect()
    }

    /// The inputs that add these batches of copies to a side. Each batch's numbering continues from the copies before
    /// it.
    pub fn joining(&self, side: Side, batches: &[Copies]) -> Vec<Input> {
        let mut sheets: Vec<Arc<Sheet>> = self.cast.iter().map(|member| member.sheet.clone()).collect();
        let mut inputs = Vec::new();
        for copies in batches {
            let first = sheets.len() as u16;
            let entrants = copies.entrants(side, sheets.iter().map(|sheet| &**sheet));
            sheets.extend(entrants.iter().map(|entrant| entrant.sheet.clone()));
            inputs.extend(Input::joining(entrants, Id(first)));
        }
        inputs
    }

    /// The inputs that put a benefit or a consequence on each of these sheets.
    pub fn giving(&self, who: &[Id], consequence: &Consequence) -> Vec<Input> {
        let edit = |&id: &Id| {
            let mut sheet = self.sheet(id).clone();
            sheet.add_consequence(consequence.clone());
            Input::Edit(id, sheet.into())
        };
        who.iter().map(edit).collect()
    }

    /// Whether `input` is an edit that would leave a sheet, or the rules, as they already are.
    pub(super) fn has_already(&self, input: &Input) -> bool {
        match input {
            Input::Edit(who, sheet) => self.cast.get(who.index()).is_some_and(|member| member.sheet == *sheet),
            Input::Rules(rules) => *rules == self.rules,
            _ => false,
        }
    }
}

impl Input {
    /// The inputs that add these entrants, the first of whom gets the id `first`. [`Input::Join`] cannot refer to
    /// anyone who is already in the cast, so each guard gets their ward from a later [`Input::Roles`].
    pub fn joining(mut entrants: Vec<Entrant>, first: Id) -> Vec<Self> {
        let mut guards = Vec::new();
        for (id, entrant) in (first.0..).map(Id).zip(&mut entrants) {
            if entrant.roles.guards.is_some() && entrant.leader.is_none() {
                guards.push(Self::Roles(id, entrant.roles));
            }
            entrant.roles.guards = None;
        }
        [Self::Join(entrants)].into_iter().chain(guards).collect()
    }
}

impl Setup {
    /// Makes the change that `input` stands for, and returns its label for undo. Returns `None` if the input can only
    /// be played as a step.
    pub(super) fn arrange(&mut self, input: &Input, state: &State) -> Option<String> {
        if !input.names().iter().all(|id| id.index() < self.cast.len()) {
            return None;
        }
        let name = input.names().first().map(|&who| state.label(who)).unwrap_or_default();
        match input {
            Input::Join(entrants) => {
                self.join(entrants.clone());
                return Some(format!("adding {}", entrants.first()?.sheet.base_name()));
            }
            Input::Leave(who, Exit::Remove) => self.remove(who),
            Input::Target { who, foe } => self.cast[who.index()].target = Some(*foe),
            Input::ChangeSides { who, side } => self.move_to(who, *side),
            Input::Regroup { who, sizes } => self.regroup(who, sizes),
            Input::Edit(who, sheet) => self.cast[who.index()].sheet = sheet.clone(),
            Input::Set(who, Ruling::Wounds(wounds)) => {
                Arc::make_mut(&mut self.cast[who.index()].sheet).harm[self.rules.conflict()] = *wounds
            }
            Input::Set(who, Ruling::Points(points)) => {
                Arc::make_mut(&mut self.cast[who.index()].sheet).points = *points
            }
            Input::Modify { who, name, amount, lasts } => {
                let modifier =
                    Modifier { name: name.clone(), amount: *amount, lasts: *lasts, since: 0, augment: false };
                for id in who {
                    self.cast[id.index()].modifiers.push(modifier.clone());
                }
            }
            Input::Lift(who, name) => {
                let modifiers = &mut self.cast[who.index()].modifiers;
                modifiers.remove(modifiers.iter().position(|modifier| modifier.name == *name)?);
            }
            Input::Goal(side, goal) if self.rules.fight().is_some() => self.goals.set(*side, *goal),
            Input::Roles(who, roles) if self.rules.fight().is_some() => {
                for (id, entrant) in self.ids().zip(&mut self.cast) {
                    if id == *who || entrant.leader == Some(*who) {
                        entrant.roles = *roles;
                    }
                }
            }
            Input::Rules(rules) => self.set_rules(Rules::clone(rules)),
            _ => return None,
        }
        Some(match input {
            Input::Leave(..) => format!("removing {name}"),
            Input::Target { .. } => format!("{name}'s target"),
            Input::ChangeSides { .. } => "changing sides".into(),
            Input::Modify { .. } | Input::Lift(..) => format!("{name}'s modifiers"),
            Input::Regroup { .. } => "regrouping".into(),
            Input::Goal(..) => "a goal".into(),
            Input::Roles(..) => format!("{name}'s role"),
            Input::Rules(_) => "the rules".into(),
            _ => format!("{name}'s sheet"),
        })
    }
}
