//! Changes to the cast or the rules, which can be made both before and during play.

use std::sync::Arc;

use crate::encounter::{Exit, Input, Journal, Order, Ruling, Troop};
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::fighter::{Id, Side};
use crate::sheet::Sheet;

/// A change to the cast or the rules: to the set-up before play begins, and a step after.
#[derive(Clone, Debug)]
pub enum Change {
    Add(Side, Vec<Troop>),
    Duplicate(Id),
    Remove(Vec<Id>),
    Target(Id, Id),
    Regroup(Vec<Id>, Vec<u16>),
    Sheet(Id, Box<Sheet>),
    Set(Id, Ruling),
    Rules(Box<Rules>),
}

impl Change {
    pub fn make(self, journal: &mut Journal) -> Result<()> {
        if journal.encounter().has_begun() { self.play(journal) } else { self.prepare(journal) }
    }

    fn play(self, journal: &mut Journal) -> Result<()> {
        let state = journal.state();
        let input = match self {
            Self::Add(side, troops) => {
                // Each troop is numbered on from those before it.
                let mut sheets: Vec<Arc<Sheet>> = state.cast.iter().map(|member| member.sheet.clone()).collect();
                let join = |troop: &Troop| {
                    let entrants = troop.muster(side, sheets.iter().map(|sheet| &**sheet));
                    sheets.extend(entrants.iter().map(|entrant| entrant.sheet.clone()));
                    Input::Join(entrants)
                };
                return journal.obey(Order::Play(troops.iter().map(join).collect())).map(drop);
            }
            Self::Duplicate(id) => {
                let sheet = Sheet { name: state.sheet(id).kind().0.into(), ..state.sheet(id).clone() };
                return Self::Add(state.part(id).side, vec![Troop { count: Some(1), ..Troop::one(sheet) }])
                    .play(journal);
            }
            Self::Remove(who) => Input::Leave(who, Exit::Remove),
            Self::Target(who, foe) => Input::Target { who, foe },
            Self::Regroup(who, sizes) => Input::Regroup { who, sizes },
            Self::Sheet(id, sheet) if *sheet == *state.sheet(id) => return Ok(()),
            Self::Sheet(id, sheet) => Input::Edit(id, sheet.into()),
            Self::Set(id, ruling) => Input::Set(id, ruling),
            Self::Rules(rules) if *rules == *state.rules => return Ok(()),
            Self::Rules(rules) => Input::Rules(rules.into()),
        };
        journal.obey(input.into()).map(drop)
    }

    fn prepare(self, journal: &mut Journal) -> Result<()> {
        let state = journal.state().clone();
        let edited = |id, sheet| Self::Sheet(id, Box::new(sheet));
        match self {
            Self::Add(side, troops) => {
                let label = troops.first().map(|troop| format!("adding {}", troop.sheet.name)).unwrap_or_default();
                crate::limits::at_most("fighters", troops.len(), crate::limits::FIGHTERS)?;
                journal.prepare(label, |setup| troops.iter().for_each(|troop| setup.add(side, troop)))
            }
            Self::Duplicate(id) => journal.prepare(format!("copying {}", state.label(id)), |setup| setup.duplicate(id)),
            Self::Remove(who) => {
                let label = who.first().map(|&id| format!("removing {}", state.label(id))).unwrap_or_default();
                journal.prepare(label, |setup| setup.remove(&who))
            }
            Self::Target(who, foe) => journal
                .prepare(format!("{}'s target", state.label(who)), |setup| setup.cast[who.index()].target = Some(foe)),
            Self::Regroup(who, sizes) => journal.prepare("regrouping", |setup| setup.regroup(&who, &sizes)),
            Self::Sheet(id, sheet) => journal
                .prepare(format!("{}'s sheet", state.label(id)), |setup| setup.cast[id.index()].sheet = sheet.into()),
            Self::Set(id, Ruling::Wounds(wounds)) => {
                edited(id, Sheet { wounds, ..state.sheet(id).clone() }).prepare(journal)
            }
            Self::Set(id, Ruling::Points(points)) => {
                edited(id, Sheet { points, ..state.sheet(id).clone() }).prepare(journal)
            }
            Self::Set(..) => self.play(journal),
            Self::Rules(rules) => journal.prepare("the rules", |setup| setup.set_rules(*rules)),
        }
    }
}
