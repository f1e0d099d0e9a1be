//! The GM's rulings: modifiers, numbers set outright, and changes to sheets and rules.

use std::sync::Arc;

use super::Play;
use crate::encounter::input::{AbilityRef, Ruling};
use crate::encounter::part::{FollowerStatus, Lasts, Modifier};
use crate::limits;
use crate::refusal::Result;
use crate::rules::common::CommonRules;
use crate::rules::fighter::{Id, Presence};
use crate::rules::system::FightSystem;
use crate::rules::{Rules, Shape};
use crate::sheet::{Scale, Sheet};
use crate::words::excerpt;

impl Play {
    pub(super) fn switch_ability(&mut self, with: &AbilityRef) -> Result<()> {
        if self.state.rules.scale() != Scale::Unrated {
            self.state.rating_of(with)?;
        }
        self.state.sheet_mut(with.0).in_use = self.state.ability_index(with)?;
        Ok(())
    }

    pub(super) fn modify(&mut self, who: &[Id], name: &str, amount: i16, lasts: Lasts) -> Result<()> {
        require!(lasts != Lasts::Pinned, "only an augment can be pinned");
        let modifier = Modifier { name: name.into(), amount, lasts, since: self.state.progress.round, augment: false };
        for &id in who {
            let total = self.modifier_total(id);
            self.state.part_mut(id).modifiers.push(modifier.clone());
            self.count_on_entering(id, total);
            self.state.part(id).check()?;
        }
        Ok(())
    }

    pub(super) fn lift(&mut self, who: Id, name: &str) -> Result<()> {
        let found = self.state.part(who).modifiers.iter().position(|modifier| modifier.name == name);
        let index = found.ok_or_else(|| refusal!("{} has no modifier {}", self.name(who), excerpt(name)))?;
        let total = self.modifier_total(who);
        self.state.part_mut(who).modifiers.remove(index);
        self.count_on_entering(who, total);
        Ok(())
    }

    /// Records a setback as a modifier, even if its amount is 0. It lasts until the GM removes it.
    pub(super) fn setback(&mut self, who: Id, name: &str, amount: i16) -> Result<()> {
        require!(!name.is_empty(), "a setback needs a name, such as disarmed");
        self.modify(&[who], name, amount, Lasts::Fight)
    }

    pub(super) fn set(&mut self, who: Id, ruling: Ruling) -> Result<()> {
        let rules = self.state.rules.clone();
        let has_risk = rules.risk().is_some();
        let part = self.state.part_mut(who);
        match (ruling, rules.shape()) {
            (Ruling::Wounds(wounds), Shape::Fight(fight)) => {
                part.change_condition(|now| now.set_ticked(wounds));
                self.refit(who);
                self.in_melee(|melee, log| melee.spread_tally(who, who, log));
                if self.state.stands(who) && fight.is_out_by_harm(&self.state.fighter(who)) {
                    self.step_out(who, Presence::Down);
                }
            }
            (Ruling::Out, Shape::Fight(_)) => {
                require!(!self.state.is_out(who), "{} is out already", self.name(who));
                self.step_out(who, Presence::Down);
            }
            (Ruling::Up, Shape::Fight(_)) => {
                require!(
                    matches!(self.state.presence(who), Presence::Down | Presence::Finished),
                    "{} is not down",
                    self.name(who)
                );
                self.state.part_mut(who).change_condition(|now| now.own.get_up());
                self.set_presence(who, Presence::Standing);
            }
            (Ruling::Bonus(to), Shape::Fight(fight)) if part.condition().own.held().is_some() => {
                let to = limits::within("a bonus or pool", to, part.condition().own.held_range())?;
                part.change_condition(|now| now.own.set_held(to));
                if self.state.stands(who) && fight.is_spent(&self.state.fighter(who)) {
                    self.step_out(who, Presence::Down);
                }
            }
            (Ruling::Risk(risk), _) if has_risk => part.change_condition(|now| now.own.set_risk(risk)),
            (Ruling::Points(points), _) => {
                limits::within("points", points, limits::TALLY)?;
                let on_sheet = self.state.sheet(who).points.max(points);
                self.state.sheet_mut(who).points = on_sheet;
                self.state.part_mut(who).spent = on_sheet - points;
            }
            (Ruling::Follower(index, status), _) => {
                require!(index < self.state.sheet(who).followers.len(), "{} has no such follower", self.name(who));
                self.state.part_mut(who).set_follower(index, status);
            }
            (Ruling::Boons(boons), Shape::Challenge(challenge)) => {
                self.bank(challenge, limits::within("boons", boons, limits::BOONS)? as u16);
            }
            (Ruling::Boons(boons), Shape::Race(_)) => part.set_boons(boons.into()),
            (Ruling::Coins(coins), Shape::Coins(_)) => {
                self.require_under_way()?;
                let side = self.state.part(who).side.index().min(1);
                let coins = limits::within("coins", coins, 1..=99)?;
                self.state.progress.change_coins(|contest| contest.coins[side] = coins);
            }
            _ => return Err(self.state.not_in_these_rules("such number")),
        }
        self.state.part(who).check()
    }

    pub(super) fn edit(&mut self, who: Id, sheet: &Arc<Sheet>) -> Result<()> {
        sheet.check(self.state.rules.scale())?;
        let old = std::mem::replace(&mut self.state.cast[who.index()].sheet, sheet.clone());
        let before = &old.followers;
        let after = &sheet.followers;
        // When one follower is struck from the list, the others keep their statuses.
        let struck = (0..after.len())
            .find(|&index| before.get(index) != after.get(index))
            .filter(|_| after.len() + 1 == before.len());
        let part = self.state.part_mut(who);
        if let Some(index) = struck.filter(|&index| index < part.followers.len()) {
            part.followers.remove(index);
        }
        part.followers.truncate(after.len());
        while part.followers.last() == Some(&FollowerStatus::Present) {
            part.followers.pop();
        }
        self.refit(who);
        self.pin_marked_augments(who, &old);
        let total = self.modifier_total(who);
        self.apply_consequences(who, &old);
        self.count_on_entering(who, total);
        Ok(())
    }

    /// Adjusts a fighter's ticked boxes to fit their track, which may just have changed.
    fn refit(&mut self, who: Id) {
        let fighter = self.state.fighter(who);
        if let Some(wounds) = self.state.rules.fight().map(|fight| fight.fit(&fighter.stats, fighter.now.ticked())) {
            self.state.part_mut(who).change_condition(|now| now.set_ticked(wounds));
        }
    }

    /// Changes the rules during play. Fighters who are still at the encounter's old risk move to its new one.
    pub(super) fn change_rules(&mut self, rules: &Arc<Rules>) -> Result<()> {
        require!(
            rules.preset() == self.state.rules.preset(),
            "play has begun; for other rules, start the next scene with this cast"
        );
        // The wounds so far belong to the present kind of conflict, so a new vocabulary changes only the words.
        let rules = Arc::new(rules.for_conflict(self.state.rules.conflict()));
        let old = std::mem::replace(&mut self.state.rules, rules.clone());
        for id in self.state.ids() {
            let fighters_risk = self.state.part(id).condition().own.risk();
            if old.risk() == fighters_risk
                && let Some(risk) = rules.risk()
            {
                self.state.part_mut(id).change_condition(|now| now.own.set_risk(risk));
            }
            self.refit(id);
        }
        Ok(())
    }

    pub(super) fn note_effect(&mut self, who: Id, effect: &str) -> Result<()> {
        require!(!effect.is_empty(), "say what the lasting effect is");
        self.state.sheet_mut(who).effects.push(effect.into());
        Ok(())
    }
}
