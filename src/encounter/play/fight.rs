//! A fighter's actions: each is checked, played in a melee, and written back with its names.

use super::Play;
use crate::dice::Face;
use crate::encounter::Event;
use crate::encounter::input::{AbilityRef, Roll};
use crate::encounter::melee::Melee;
use crate::encounter::numbers::FollowerRef;
use crate::encounter::part::{FollowerStatus, Lasts, Modifier, ShapePart};
use crate::encounter::progress::{AugmentRoll, HealingRoll, Pending};
use crate::encounter::prompt::{Prompt, RollDie};
use crate::limits;
use crate::refusal::Result;
use crate::rules::exchange::{Choice, Declaration, Overrides, Reading};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Id, Presence, STANDING_AUGMENTS};
use crate::rules::system::{Augments, FightSystem};
use crate::words::counted;

impl Play {
    /// Runs `act` on the numbers, and writes what it did back to the state. Does nothing outside a fight.
    pub(super) fn in_melee<T>(&mut self, act: impl FnOnce(&mut Melee<'_>, &mut Vec<Event>) -> T) -> Option<T> {
        let setup = self.state.melee_setup()?;
        let mut melee = self.state.melee(&setup);
        let mut events = Vec::new();
        let answer = act(&mut melee, &mut events);
        for (id, fighter) in self.state.ids().zip(&melee.fighters) {
            if (self.state.presence(id), self.state.part(id).condition()) != (fighter.presence, fighter.now) {
                let part = self.state.part_mut(id);
                (part.presence, part.shape) = (fighter.presence, ShapePart::Fighter(fighter.now));
            }
        }
        for event in events {
            self.follow(event);
        }
        self.state.progress.change_fight(|fight| fight.pending = melee.pending);
        if !self.state.progress.called {
            self.state.progress.outcome = melee.outcome;
        }
        Some(answer)
    }

    /// Brings the named things into line with one event.
    fn follow(&mut self, mut event: Event) {
        let round = self.state.progress.round;
        match &mut event {
            Event::RoundBegins(round) => self.state.progress.round = *round,
            Event::Exchange { bout, .. } => {
                bout.pair.into_iter().for_each(|id| self.drop_modifiers(id, Lasts::Exchange))
            }
            Event::SpendsPoint(id) => self.spend_point(*id),
            Event::FollowerBenched { leader, name } => {
                *name = self.set_last_present(*leader, FollowerStatus::Benched(round + 1))
            }
            Event::FollowerLost { leader, name } => *name = self.set_last_present(*leader, FollowerStatus::Lost),
            Event::TakesOver { heir, .. } => self.state.part_mut(*heir).in_group = FollowerStatus::Present,
            Event::Becomes(id, presence) => {
                self.state.part_mut(*id).left_in = if *presence == Presence::Standing { 0 } else { round }
            }
            _ => {}
        }
        let new_round = matches!(event, Event::RoundBegins(_));
        self.events.push(event);
        if new_round {
            self.expire();
        }
    }

    pub(super) fn spend_point(&mut self, id: Id) {
        let part = self.state.part_mut(id);
        part.spent = part.spent.saturating_add(1);
    }

    /// Gives the follower's name.
    fn set_last_present(&mut self, leader: Id, status: FollowerStatus) -> String {
        let Some((follower, _)) =
            self.state.followers_of(leader).rfind(|(_, status)| *status == FollowerStatus::Present)
        else {
            return String::new();
        };
        let round = self.state.progress.round;
        match (follower, status) {
            (FollowerRef::Own(index), _) => self.state.part_mut(leader).set_follower(index, status),
            (FollowerRef::Member(id), FollowerStatus::Lost) => {
                let part = self.state.part_mut(id);
                (part.presence, part.left_in) = (Presence::Finished, round);
            }
            (FollowerRef::Member(id), _) => self.state.part_mut(id).in_group = status,
        }
        self.state.follower_name(leader, follower)
    }

    pub(super) fn open_fight(&mut self) {
        // A side that is all yet to arrive has not lost.
        let waits = |side| self.state.side_leader(side).is_none();
        let play_on = self.state.cast.iter().any(|one| waits(one.part.side));
        self.state.progress.change_fight(|fight| fight.play_on = play_on);
        self.in_melee(|melee, log| {
            melee.pair_off();
            melee.advance(log);
        });
    }

    pub(super) fn advance_fight(&mut self) {
        let progress = &self.state.progress;
        let moot = progress.augment_roll().is_some_and(|augmenting| {
            !self.state.stands(augmenting.with.0) || self.state.rating_of(&augmenting.with).is_err()
        });
        if moot {
            self.state.progress.change_fight(|fight| fight.augment_roll = None);
        }
        let holds_round = self.state.progress.augment_roll().is_some();
        self.in_melee(|melee, log| {
            // A ruling may have taken away someone that a choice or a roll was waiting on.
            melee.pending = melee.pending.filter(|pending| match *pending {
                Pending::Heal(healing) => melee[healing.patient].is_wounded() && melee[pending.names()[0]].stands(),
                _ => pending.names().iter().all(|&id| melee[id].stands()),
            });
            if !holds_round {
                melee.advance(log);
            }
        });
    }

    fn fight(&self, what: &str) -> Result<Fight> {
        self.state.rules.fight().cloned().ok_or_else(|| self.not_in_these_rules(what))
    }

    fn augments(&self) -> Result<(Fight, Augments)> {
        let fight = self.fight("augmenting")?;
        fight.features().augments.map(|augments| (fight, augments)).ok_or_else(|| self.not_in_these_rules("augmenting"))
    }

    pub(super) fn fight_dice(
        &mut self,
        roll: Roll,
        expected: &[RollDie],
        dice: [Face; 2],
        overrides: Overrides,
    ) -> Result<()> {
        if let Some(augmenting) = self.state.progress.augment_roll().cloned() {
            self.state.progress.change_fight(|fight| fight.augment_roll = None);
            let (fight, augments) = self.augments()?;
            let reading = fight.contest([expected[0].rating, expected[1].rating], dice);
            let bonus = augments.rolled(augmenting.asks, reading.lead);
            return self.lend(&augmenting.with, bonus, augmenting.lasts, Some(reading));
        }
        self.in_melee(|melee, log| match (roll, melee.pending) {
            (_, Some(Pending::Resist(hit))) => melee.resist(hit, dice, log),
            (_, Some(Pending::Heal(healing))) => melee.heal(healing, dice, log),
            (Roll::Regenerate(id), _) => {
                let waiting = melee.regenerations().find(|healing| healing.patient == id);
                waiting.into_iter().for_each(|healing| melee.heal(healing, dice, log));
            }
            _ => {
                let waiting = melee.bouts().into_iter().find(|bout| bout.roll() == roll);
                waiting.into_iter().for_each(|bout| melee.exchange(bout, dice, overrides, log));
            }
        });
        Ok(())
    }

    pub(super) fn choose(&mut self, who: Id, choice: Choice) -> Result<()> {
        let Prompt::Choice(win) = self.state.prompt() else {
            refuse!("no choice is waiting: {}", self.state.awaited())
        };
        require!(win.winner == who, "the choice is {}'s", self.name(win.winner));
        let offered = self.state.rules.choices().is_some_and(|choices| choices.both().contains(&choice));
        require!(offered, "these rules have no {}", choice.word());
        self.in_melee(|melee, log| melee.choose(win, choice, log));
        Ok(())
    }

    pub(super) fn declare(&mut self, who: Id, declaration: Declaration, amount: u8) -> Result<()> {
        let (noun, activity) = match declaration {
            Declaration::Raise => ("raising the risk", "raising of the risk"),
            Declaration::Push => ("pushing", "pushing"),
        };
        require!(self.fight(noun)?.features().declaration == Some(declaration), "these rules have no {activity}");
        self.before_exchange(who)?;
        let (name, mut bouts) =
            (self.name(who), self.state.bouts().into_iter().filter(|bout| bout.pair.contains(&who)));
        let bout = match declaration {
            Declaration::Raise => {
                limits::within("a raise", amount, 1..=20)?;
                let mutual = bouts.find(|bout| bout.is_mutual());
                mutual.ok_or_else(|| refusal!("{name} has no mutual exchange waiting, so cannot raise the risk"))?
            }
            Declaration::Push => {
                let pool = self.state.part(who).condition().system.stake().bonus;
                require!(amount > 0, "a push is at least 1");
                require!(amount <= pool, "{name} has only {} to push with", counted(pool, "point"));
                bouts.next().ok_or_else(|| refusal!("{name} has no exchange left this round"))?
            }
        };
        self.in_melee(|melee, _| melee.declare(bout, usize::from(bout.pair[1] == who), amount));
        Ok(())
    }

    fn before_exchange(&self, who: Id) -> Result<()> {
        self.under_way()?;
        require!(!self.state.is_mid_roll(), "{}", self.state.awaited());
        self.standing(who)
    }

    /// Checks that `who` still has this round's attack to give up.
    fn with_action(&self, who: Id) -> Result<()> {
        self.before_exchange(who)?;
        let now = self.state.part(who).condition();
        require!(!now.acted && !now.busy, "{} has already acted this round", self.name(who));
        Ok(())
    }

    pub(super) fn heal(&mut self, with: &AbilityRef, patient: Id) -> Result<()> {
        self.fight("healing")?;
        self.with_action(with.0)?;
        require!(self.state.fighter(patient).is_wounded(), "{} has no wound that healing can mend", self.name(patient));
        let rating = self.state.rating_of(with)?;
        self.state.part_mut(with.0).change_condition(|now| now.acted = true);
        let roll = HealingRoll { healer: Some(with.0), patient, rating };
        self.state.progress.change_fight(|fight| fight.pending = Some(Pending::Heal(roll)));
        Ok(())
    }

    pub(super) fn finish(&mut self, who: Id, fallen: Id) -> Result<()> {
        self.fight("finishing")?;
        self.with_action(who)?;
        require!(self.state.presence(fallen) == Presence::Down, "{} is not down", self.name(fallen));
        require!(
            self.state.part(who).side != self.state.part(fallen).side,
            "{} is not a foe of {}",
            self.name(fallen),
            self.name(who)
        );
        self.in_melee(|melee, log| melee.finish(who, fallen, log));
        Ok(())
    }

    pub(super) fn target(&mut self, who: Id, foe: Id) -> Result<()> {
        self.fight("targeting")?;
        let (who, foe) = (self.state.leader(who), self.state.leader(foe));
        self.standing(who).and(self.standing(foe))?;
        require!(
            self.state.part(who).side != self.state.part(foe).side,
            "{} and {} are on the same side",
            self.name(who),
            self.name(foe)
        );
        self.state.part_mut(who).change_condition(|now| now.target = Some(foe));
        Ok(())
    }

    pub(super) fn augment(&mut self, with: &AbilityRef, asks: Option<i16>, lasts: Lasts) -> Result<()> {
        let (fight, augments) = self.augments()?;
        let AbilityRef(who, name) = with;
        let ability = self.state.rating_of(with)?;
        self.before_exchange(*who)?;
        require!(
            self.state.ability_index(with)? != self.state.sheet(*who).in_use,
            "{name} is the ability in use; augment with another"
        );
        let modifiers = &self.state.part(*who).modifiers;
        require!(!modifiers.iter().any(|one| one.augment && one.name == *name), "{name} is augmenting already");
        limits::at_most("modifiers on one fighter", modifiers.len() + 1, limits::MODIFIERS)?;
        match lasts {
            Lasts::Exchange => {}
            Lasts::Rounds(_) => refuse!("an augment lasts for an exchange or the fight"),
            Lasts::Pinned => {
                require!(asks.is_none(), "only an unrolled augment can be pinned");
                let pinned = modifiers.iter().filter(|one| one.lasts == Lasts::Pinned).count();
                limits::at_most("pinned augments", pinned + 1, STANDING_AUGMENTS - 1)?;
            }
            Lasts::Fight => {
                self.with_action(*who)?;
                self.state.part_mut(*who).change_condition(|now| now.busy = true);
            }
        }
        if let Some(asks) = asks {
            let roll = Box::new(AugmentRoll { with: with.clone(), asks, lasts });
            self.state.progress.change_fight(|fight| fight.augment_roll = Some(roll));
            return Ok(());
        }
        require!(
            augments.may_be_unrolled,
            "these rules forbid unrolled augments; name a bonus to roll for, such as +3"
        );
        self.lend(with, augments.unrolled(fight.weakened(&self.state.fighter(*who), ability)), lasts, None)
    }

    fn lend(&mut self, with: &AbilityRef, bonus: i16, lasts: Lasts, reading: Option<Reading>) -> Result<()> {
        let AbilityRef(who, name) = with.clone();
        let abilities = &self.state.sheet(who).abilities;
        let nature = |name: &str| abilities.iter().find(|ability| ability.name == name).map(|ability| &ability.nature);
        let overreaches =
            self.state.part(who).modifiers.iter().any(|one| one.augment && nature(&one.name) == nature(&name));
        self.events.push(Event::Augments { who, ability: name.clone(), bonus, reading });
        self.events.extend(overreaches.then_some(Event::Overreaches(who)));
        let since = self.state.progress.round;
        self.state.part_mut(who).modifiers.push(Modifier { name, amount: bonus, lasts, since, augment: true });
        Ok(())
    }

    pub(super) fn quick_roll(&mut self, with: &[AbilityRef], faces: &[Face]) -> Result<()> {
        let fight = self.fight("quick roll")?;
        let ratings = self.state.quick_dice(with)?.iter().map(|hand| hand.rating).collect::<Vec<_>>();
        faces.iter().try_for_each(|&face| fight.features().die.check(face.into()).map(drop))?;
        self.events.push(match (&ratings[..], faces) {
            (&[rating], &[face]) => {
                let (total, grade) = fight.test(rating, face);
                Event::Tested { total, grade }
            }
            (&[a, b], &[first, second]) => Event::Contested(fight.contest([a, b], [first, second])),
            _ => refuse!("a test takes one die, and a contest two"),
        });
        Ok(())
    }
}

impl crate::encounter::State {
    /// The dice of a quick roll with these abilities, each after wounds.
    pub fn quick_dice(&self, with: &[AbilityRef]) -> Result<Vec<RollDie>> {
        let fight =
            self.rules.fight().ok_or_else(|| refusal!("there is no quick roll in {}", self.rules.preset().key()))?;
        let hand = |using: &AbilityRef| {
            let rating = fight.weakened(&self.fighter(using.0), self.rating_of(using)?);
            Ok(RollDie { die: fight.features().die, roller: Some(using.0), rating })
        };
        with.iter().map(hand).collect()
    }
}
