//! A fighter's actions. Each is checked and played in a melee, and its result is written back to the state.

use super::Play;
use crate::dice::Face;
use crate::encounter::Event;
use crate::encounter::input::{AbilityRef, Roll};
use crate::encounter::melee::Melee;
use crate::encounter::numbers::FollowerRef;
use crate::encounter::part::{FollowerStatus, Lasts, ShapePart};
use crate::encounter::progress::{HealingRoll, Pending};
use crate::encounter::prompt::{Prompt, RollDie};
use crate::limits;
use crate::refusal::Result;
use crate::rules::exchange::{Attack, Bout, Choice, Declaration, Overrides};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Id, Presence, Stance};
use crate::rules::system::{FightSystem, Help};
use crate::sheet::Sheet;
use crate::words::counted;

impl Play {
    /// Runs `act` on a melee built from the state, and writes what it did back to the state. Does nothing outside a
    /// fight.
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

    /// Logs one event from a melee, and updates what the melee does not hold, such as modifiers and which follower was
    /// hit.
    fn follow(&mut self, mut event: Event) {
        let round = self.state.progress.round;
        match &mut event {
            Event::RoundBegins(round) => self.state.progress.round = *round,
            Event::Exchange { bout, .. } => {
                bout.pair.into_iter().for_each(|id| self.drop_modifiers(id, Lasts::Exchange));
                (0..2).filter(|&place| bout.attacks(place)).for_each(|place| self.reveal(bout.pair[place]));
            }
            Event::Healing { healer: Some(who), .. } | Event::Helps { who, .. } | Event::Finishes { who, .. } => {
                self.reveal(*who)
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

    /// Reveals to the players a fighter who has just acted, with their group, if they were hidden only until they
    /// acted.
    fn reveal(&mut self, leader: Id) {
        let is_due = |sheet: &Sheet| sheet.hidden && sheet.is_revealed_by_acting;
        if is_due(self.state.sheet(leader)) {
            let group: Vec<Id> = self.state.group(leader).filter(|&id| is_due(self.state.sheet(id))).collect();
            group.into_iter().chain([leader]).for_each(|id| self.state.sheet_mut(id).hidden = false);
        }
    }

    pub(super) fn spend_point(&mut self, id: Id) {
        let part = self.state.part_mut(id);
        part.spent = part.spent.saturating_add(1);
    }

    /// Sets the status of the leader's last present follower, and returns that follower's name.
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
        // A side whose fighters are all yet to arrive has not lost.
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
            ![augmenting.who, augmenting.giver()].iter().all(|&id| self.state.stands(id))
                || self.state.lent_rating(augmenting).is_err()
        });
        if moot {
            self.state.progress.change_fight(|fight| fight.augment_roll = None);
        }
        let holds_round = self.state.progress.augment_roll().is_some();
        self.in_melee(|melee, log| {
            // A ruling may have taken away someone that a choice or a roll was waiting on.
            melee.pending = melee.pending.filter(|pending| match *pending {
                Pending::Heal(healing) if healing.against.is_none() => {
                    melee[healing.patient].is_wounded() && melee[pending.names()[0]].stands()
                }
                _ => pending.names().iter().all(|&id| melee[id].stands()),
            });
            if !holds_round {
                melee.advance(log);
            }
        });
    }

    pub(super) fn fight(&self, what: &str) -> Result<Fight> {
        self.state.rules.fight().cloned().ok_or_else(|| self.not_in_these_rules(what))
    }

    pub(super) fn fight_dice(
        &mut self,
        roll: Roll,
        expected: &[RollDie],
        dice: [Face; 2],
        overrides: Overrides,
    ) -> Result<()> {
        if let Some(augmenting) = self.state.progress.augment_roll().cloned() {
            return self.roll_augment(&augmenting, [expected[0].rating, expected[1].rating], dice);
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

    pub(super) fn declare(&mut self, who: Id, declaration: Declaration, amount: u16) -> Result<()> {
        let (noun, activity) = match declaration {
            Declaration::Raise => ("raising the risk", "raising of the risk"),
            Declaration::Push => ("pushing", "pushing"),
            Declaration::Stance => ("stance", "stances"),
            Declaration::Wager => ("wager", "wagers"),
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
                require!(amount <= pool.into(), "{name} has only {} to push with", counted(pool, "point"));
                bouts.next().ok_or_else(|| refusal!("{name} has no exchange left this round"))?
            }
            Declaration::Stance => {
                require!(Stance::of(amount) != Stance::None, "there is no such stance");
                require!(
                    self.state.part(who).condition().system.stance() == Stance::None,
                    "{name} has a stance already; undo it first"
                );
                bouts
                    .find(|bout| bout.is_mutual())
                    .ok_or_else(|| refusal!("{name} has no mutual exchange waiting, so takes no stance"))?
            }
            Declaration::Wager => {
                let foe =
                    self.state.part(who).condition().target.ok_or_else(|| refusal!("{name} has nobody to attack"))?;
                let (bout, pair) = (
                    Bout { pair: [who, foe], attack: Attack::LedByFirst },
                    [who, foe].map(|id| self.state.fighter(id)),
                );
                let limit = self.fight(noun)?.most_to_declare(pair.each_ref(), 0, bout);
                require!((1..=limit).contains(&amount), "{name} can wager from 1 to {limit}");
                bout
            }
        };
        self.in_melee(|melee, _| melee.declare(bout, usize::from(bout.pair[1] == who), amount));
        Ok(())
    }

    pub(super) fn before_exchange(&self, who: Id) -> Result<()> {
        self.under_way()?;
        require!(!self.state.is_mid_roll(), "{}", self.state.awaited());
        self.standing(who)
    }

    /// Checks that `who` still has this round's attack to give up.
    pub(super) fn require_unused_action(&self, who: Id) -> Result<()> {
        self.before_exchange(who)?;
        let now = self.state.part(who).condition();
        require!(!now.acted && !now.busy, "{} has already acted this round", self.name(who));
        Ok(())
    }

    pub(super) fn heal(&mut self, with: &AbilityRef, patient: Id) -> Result<()> {
        if self.fight("healing")?.features().help != Help::Healing {
            return Err(self.not_in_these_rules("healing"));
        }
        self.require_unused_action(with.0)?;
        require!(self.state.fighter(patient).is_wounded(), "{} has no harm that healing can mend", self.name(patient));
        let rating = self.state.rating_of(with)?;
        self.state.part_mut(with.0).change_condition(|now| now.acted = true);
        let roll = HealingRoll { healer: Some(with.0), patient, rating, against: None };
        self.state.progress.change_fight(|fight| fight.pending = Some(Pending::Heal(roll)));
        Ok(())
    }

    pub(super) fn help(&mut self, who: Id, ally: Id, amount: i16) -> Result<()> {
        let (wanted, noun) = if amount == 0 { (Help::Assist, "assisting") } else { (Help::Lending, "lending") };
        if self.fight(noun)?.features().help != wanted {
            return Err(self.not_in_these_rules(noun));
        }
        self.require_unused_action(who).and(self.standing(ally))?;
        let (name, helper) = (self.name(who), self.state.fighter(who));
        require!(who != ally && helper.stats.side == self.state.part(ally).side, "{name} can only help an ally");
        let held = helper.now.system.advantage().points.max(0);
        require!(wanted == Help::Assist || (1..=held).contains(&amount), "{name} has {held} to lend");
        self.in_melee(|melee, _| {
            let against = Some(melee.rules().begin_help(&mut melee[ally], amount));
            let rating = (helper.stats.ability + helper.modifier).clamp(-10_000, 10_000);
            melee[who].now.acted = true;
            melee.pending = Some(Pending::Heal(HealingRoll { healer: Some(who), patient: ally, rating, against }));
        });
        Ok(())
    }

    pub(super) fn finish(&mut self, who: Id, fallen: Id) -> Result<()> {
        self.fight("finishing")?;
        self.require_unused_action(who)?;
        require!(self.state.presence(fallen) == Presence::Down, "{} is not down", self.name(fallen));
        require!(
            !self.state.fighter(fallen).stats.stays_down,
            "in these rules nobody gets up, so nobody needs finishing"
        );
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
}
