//! Augments: a bonus lent by another ability, an ally or a follower.

use super::Play;
use crate::dice::Face;
use crate::encounter::Event;
use crate::encounter::input::{AbilityRef, Augment, Lender};
use crate::encounter::part::{FollowerStatus, Lasts, Modifier};
use crate::encounter::state::State;
use crate::limits;
use crate::refusal::Result;
use crate::rules::common::CommonRules;
use crate::rules::exchange::Reading;
use crate::rules::fighter::Id;
use crate::rules::moves::MoveKind;
use crate::rules::system::{Augments, FightSystem};
use crate::sheet::Sheet;

impl State {
    /// Everything that could lend an augment to `who`: their other abilities, their followers, and then their allies'
    /// abilities.
    pub fn lenders(&self, who: Id) -> Vec<Lender> {
        let abilities = |id: Id| {
            let rated = self.sheet(id).rollable(self.rules.scale()).map(|(ability, _)| ability);
            let spare = rated.filter(move |&one| id != who || Some(one) != self.sheet(id).ability());
            spare.map(move |ability| Lender::Ability(AbilityRef(id, ability.name.clone())))
        };
        let is_present =
            |&index: &usize| self.part(who).follower(index, self.progress.round) == FollowerStatus::Present;
        let followers = (0..self.sheet(who).followers.len()).filter(is_present).map(Lender::Follower);
        let allies = self.ids().filter(|&id| id != who && self.stands(id) && self.part(id).side == self.part(who).side);
        abilities(who).chain(followers).chain(allies.flat_map(abilities)).collect()
    }

    /// The name of the bonus on `who`'s sheet: "Strong", "Bran's Strong", or a follower's name.
    pub fn lender_name(&self, who: Id, from: &Lender) -> String {
        let name = match from {
            Lender::Ability(AbilityRef(giver, name)) if *giver == who => name.clone(),
            Lender::Ability(AbilityRef(giver, name)) => format!("{}'s {name}", self.label(*giver)),
            Lender::Follower(index) => {
                let named = self.sheet(who).followers.get(*index).filter(|follower| !follower.name.is_empty());
                named.map_or_else(|| format!("follower {}", index.saturating_add(1)), |follower| follower.name.clone())
            }
        };
        name.chars().take(limits::NAME_CHARS).collect()
    }

    /// The lender's rating, after wounds.
    pub fn lent_rating(&self, Augment { who, from, .. }: &Augment) -> Result<i32> {
        let fight = self.rules.fight().ok_or_else(|| refusal!("only a fight has augments"))?;
        match from {
            Lender::Ability(with) => Ok(fight.weakened(&self.fighter(with.0), self.rating_of(with)?)),
            Lender::Follower(index) => {
                let is_present = self.part(*who).follower(*index, self.progress.round) == FollowerStatus::Present;
                let follower = self.sheet(*who).followers.get(*index).filter(|_| is_present);
                let follower = follower.ok_or_else(|| refusal!("{} has no such follower present", self.label(*who)))?;
                Ok(follower.rating.number(self.rules.scale()).unwrap_or(fight.facts().unrated_follower).into())
            }
        }
    }
}

impl Play {
    fn augments(&self) -> Result<Augments> {
        self.state
            .rules
            .facts()
            .and_then(|facts| facts.augments)
            .ok_or_else(|| self.not_in_these_rules(MoveKind::Augment.noun()))
    }

    pub(super) fn augment(&mut self, augment @ Augment { who, from, asks, lasts }: &Augment) -> Result<()> {
        let augments = self.augments()?;
        let rating = self.state.lent_rating(augment)?;
        let giver = augment.giver();
        self.require(*who, MoveKind::Augment, |melee| {
            melee.check_between_rolls(*who).and(melee.check_standing(giver))
        })?;
        let name = self.state.lender_name(*who, from);
        require!(self.state.part(giver).side == self.state.part(*who).side, "{} is not an ally", self.name(giver));
        require!(self.state.lenders(*who).contains(from), "{name} is the ability in use; augment with another");
        let modifiers = &self.state.part(*who).modifiers;
        require!(!modifiers.iter().any(|one| one.augment && one.name == name), "{name} is augmenting already");
        limits::at_most("modifiers on one fighter", modifiers.len() + 1, limits::MODIFIERS)?;
        match lasts {
            Lasts::Exchange => {}
            Lasts::Rounds(_) => refuse!("an augment lasts for an exchange or the fight"),
            Lasts::Pinned => {
                require!(asks.is_none(), "only an unrolled augment can be pinned");
                let is_own = giver == *who && matches!(from, Lender::Ability(_));
                require!(is_own, "only a fighter's own ability can be pinned");
                let pinned = modifiers.iter().filter(|one| one.lasts == Lasts::Pinned).count();
                limits::at_most("pinned augments", pinned + 1, limits::MARKED_AUGMENTS)?;
            }
            Lasts::Fight => {
                self.require(giver, MoveKind::Augment, |melee| melee.check_has_action(giver))?;
                self.state.part_mut(giver).change_condition(|now| now.busy = true);
            }
        }
        if asks.is_some() {
            self.state.progress.change_fight(|fight| fight.augment_roll = Some(Box::new(augment.clone())));
            return Ok(());
        }
        require!(
            augments.may_be_unrolled,
            "these rules forbid unrolled augments; name a bonus to roll for, such as +3"
        );
        self.lend(augment, augments.unrolled(rating), None);
        Ok(())
    }

    /// Pins the augments that a fighter's sheet marks and their `earlier` sheet did not, and unpins those that it no
    /// longer marks.
    pub(super) fn pin_marked_augments(&mut self, who: Id, earlier: &Sheet) {
        let Some(augments) = self.augments().ok().filter(|augments| augments.may_be_unrolled) else { return };
        let marked = |sheet: &Sheet| -> Vec<String> {
            sheet.abilities.iter().filter(|ability| ability.augments).map(|ability| ability.name.clone()).collect()
        };
        let (was, is) = (marked(earlier), marked(self.state.sheet(who)));
        if was == is {
            return;
        }
        let is_pin = |modifier: &Modifier| modifier.lasts == Lasts::Pinned;
        let modifiers = &mut self.state.part_mut(who).modifiers;
        modifiers.retain(|one| !(is_pin(one) && was.contains(&one.name) && !is.contains(&one.name)));
        for name in is.into_iter().filter(|name| !was.contains(name)) {
            let pins: Vec<&Modifier> = self.state.part(who).modifiers.iter().filter(|one| is_pin(one)).collect();
            let has_room = pins.len() < limits::MARKED_AUGMENTS && pins.iter().all(|pin| pin.name != name);
            let augment =
                Augment { who, from: Lender::Ability(AbilityRef(who, name.clone())), asks: None, lasts: Lasts::Pinned };
            if let Some(rating) = self.state.lent_rating(&augment).ok().filter(|_| has_room) {
                let since = self.state.progress.round;
                let pin =
                    Modifier { name, amount: augments.unrolled(rating), lasts: Lasts::Pinned, since, augment: true };
                self.state.part_mut(who).modifiers.push(pin);
            }
        }
    }

    /// `ratings` are the lender's and the resistance's.
    pub(super) fn roll_augment(&mut self, augment: &Augment, ratings: [i32; 2], dice: [Face; 2]) -> Result<()> {
        self.state.progress.change_fight(|fight| fight.augment_roll = None);
        let reading = self.state.dice_rule()?.contest(ratings, dice);
        self.lend(augment, self.augments()?.rolled(augment.asks.unwrap_or(0), reading.lead), Some(reading));
        Ok(())
    }

    fn lend(&mut self, &Augment { who, ref from, lasts, .. }: &Augment, bonus: i16, reading: Option<Reading>) {
        let name = self.state.lender_name(who, from);
        let abilities = &self.state.sheet(who).abilities;
        let nature = |name: &str| abilities.iter().find(|ability| ability.name == name).map(|ability| &ability.nature);
        let is_alike = |one: &Modifier| one.augment && nature(&name).is_some() && nature(&one.name) == nature(&name);
        let overreaches = self.state.part(who).modifiers.iter().any(is_alike);
        self.events.push(Event::Augments { who, ability: name.clone(), bonus, reading });
        self.events.extend(overreaches.then_some(Event::Overreaches(who)));
        let since = self.state.progress.round;
        self.state.part_mut(who).modifiers.push(Modifier { name, amount: bonus, lasts, since, augment: true });
    }
}
