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
            let spare = rated.filter(move |&ability| id != who || Some(ability) != self.sheet(id).ability());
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
    /// The rules for augments, or a refusal if these rules have none.
    fn augments(&self) -> Result<Augments> {
        self.state
            .rules
            .facts()
            .and_then(|facts| facts.augments)
            .ok_or_else(|| self.state.not_in_these_rules(MoveKind::Augment.noun()))
    }

    pub(super) fn augment(&mut self, augment @ Augment { who, from, asks, lasts }: &Augment) -> Result<()> {
        let augments = self.augments()?;
        let rating = self.state.lent_rating(augment)?;
        let giver = augment.giver();
        self.state.require_legal(giver, MoveKind::Augment, |melee| melee.check_augment(*who, giver, *lasts))?;
        let name = self.state.lender_name(*who, from);
        require!(self.state.lenders(*who).contains(from), "{name} is the ability in use; augment with another");
        let modifiers = &self.state.part(*who).modifiers;
        require!(
            !modifiers.iter().any(|modifier| modifier.augment && modifier.name == name),
            "{name} is augmenting already"
        );
        limits::at_most("modifiers on one fighter", modifiers.len() + 1, limits::MODIFIERS)?;
        match lasts {
            Lasts::Exchange => {}
            Lasts::Rounds(_) => refuse!("an augment lasts for an exchange or the fight"),
            Lasts::Pinned => {
                require!(asks.is_none(), "only an unrolled augment can be pinned");
                let is_own = giver == *who && matches!(from, Lender::Ability(_));
                require!(is_own, "only a fighter's own ability can be pinned");
                let pinned = modifiers.iter().filter(|modifier| modifier.lasts == Lasts::Pinned).count();
                limits::at_most("pinned augments", pinned + 1, limits::MARKED_AUGMENTS)?;
            }
            Lasts::Fight => self.state.part_mut(giver).change_condition(|now| now.busy = true),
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

    /// Brings a fighter's pinned augments (those that apply to every exchange) into line with the abilities that their
    /// sheet marks as augments. Only marks that differ from the `earlier` sheet are acted on.
    pub(super) fn pin_marked_augments(&mut self, who: Id, earlier: &Sheet) {
        let Some(augments) = self.augments().ok().filter(|augments| augments.may_be_unrolled) else { return };
        let marked = |sheet: &Sheet| -> Vec<String> {
            sheet.abilities.iter().filter(|ability| ability.augments).map(|ability| ability.name.clone()).collect()
        };
        let marked_before = marked(earlier);
        let marked_now = marked(self.state.sheet(who));
        if marked_before == marked_now {
            return;
        }
        let is_pin = |modifier: &Modifier| modifier.lasts == Lasts::Pinned;
        let modifiers = &mut self.state.part_mut(who).modifiers;
        modifiers.retain(|modifier| {
            !(is_pin(modifier) && marked_before.contains(&modifier.name) && !marked_now.contains(&modifier.name))
        });
        for name in marked_now.into_iter().filter(|name| !marked_before.contains(name)) {
            let pins: Vec<&Modifier> =
                self.state.part(who).modifiers.iter().filter(|modifier| is_pin(modifier)).collect();
            let has_room = pins.len() < limits::MARKED_AUGMENTS && pins.iter().all(|pin| pin.name != name);
            let augment =
                Augment { who, from: Lender::Ability(AbilityRef(who, name.clone())), asks: None, lasts: Lasts::Pinned };
            if has_room && let Ok(rating) = self.state.lent_rating(&augment) {
                let since = self.state.progress.round;
                let pin =
                    Modifier { name, amount: augments.unrolled(rating), lasts: Lasts::Pinned, since, augment: true };
                self.state.part_mut(who).modifiers.push(pin);
            }
        }
    }

    /// Plays the dice of a rolled augment. `ratings` holds the lender's rating and then the resistance.
    pub(super) fn roll_augment(&mut self, augment: &Augment, ratings: [i32; 2], dice: [Face; 2]) -> Result<()> {
        self.state.progress.change_fight(|fight| fight.augment_roll = None);
        let reading = self.state.dice_rule()?.contest(ratings, dice);
        self.lend(augment, self.augments()?.rolled(augment.asks.unwrap_or(0), reading.lead), Some(reading));
        Ok(())
    }

    /// Gives an augment's bonus as a modifier, and logs it. `reading` is the augment's roll, if it had one.
    fn lend(&mut self, &Augment { who, ref from, lasts, .. }: &Augment, bonus: i16, reading: Option<Reading>) {
        let name = self.state.lender_name(who, from);
        let abilities = &self.state.sheet(who).abilities;
        let nature = |name: &str| abilities.iter().find(|ability| ability.name == name).map(|ability| &ability.nature);
        let is_alike = |modifier: &Modifier| {
            modifier.augment && nature(&name).is_some() && nature(&modifier.name) == nature(&name)
        };
        let overreaches = self.state.part(who).modifiers.iter().any(is_alike);
        self.events.push(Event::Augments { who, ability: name.clone(), bonus, reading });
        if overreaches {
            self.events.push(Event::AugmentsTwiceAlike(who));
        }
        let since = self.state.progress.round;
        self.state.part_mut(who).modifiers.push(Modifier { name, amount: bonus, lasts, since, augment: true });
    }
}
