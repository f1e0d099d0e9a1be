//! Changes to the cast and the rules. Before play begins they edit the set-up; afterwards they are played as steps.

use std::sync::Arc;

use super::{Copies, Exit, Input, Modifier, Ruling, Setup, State};
use crate::rules::Rules;
use crate::rules::fighter::Side;
use crate::sheet::Sheet;

impl State {
    /// The inputs that add these batches of copies to a side. Each batch's numbering continues from the copies before
    /// it.
    pub fn joining(&self, side: Side, batches: &[Copies]) -> Vec<Input> {
        let mut sheets: Vec<Arc<Sheet>> = self.cast.iter().map(|member| member.sheet.clone()).collect();
        let join = |copies: &Copies| {
            let entrants = copies.entrants(side, sheets.iter().map(|sheet| &**sheet));
            sheets.extend(entrants.iter().map(|entrant| entrant.sheet.clone()));
            Input::Join(entrants)
        };
        batches.iter().map(join).collect()
    }

    /// Whether an edit would leave a sheet, or the rules, as they are.
    pub(super) fn has_already(&self, input: &Input) -> bool {
        match input {
            Input::Edit(who, sheet) => self.cast.get(who.index()).is_some_and(|member| member.sheet == *sheet),
            Input::Rules(rules) => *rules == self.rules,
            _ => false,
        }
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
                return Some(format!("adding {}", entrants.first()?.sheet.kind().0));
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
                who.iter().for_each(|id| self.cast[id.index()].modifiers.push(modifier.clone()));
            }
            Input::Lift(who, name) => {
                let modifiers = &mut self.cast[who.index()].modifiers;
                modifiers.remove(modifiers.iter().position(|modifier| modifier.name == *name)?);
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
            Input::Rules(_) => "the rules".into(),
            _ => format!("{name}'s sheet"),
        })
    }
}
