//! A fighter's actions: each is checked, played in a melee, and written back with its names.

use super::Play;
use crate::dice::Face;
use crate::encounter::event::Event;
use crate::encounter::input::{Roll, Using};
use crate::encounter::melee::{Melee, Mending, Pending, Twist};
use crate::encounter::numbers::Retainer;
use crate::encounter::part::{Lasts, Modifier, Post};
use crate::encounter::prompt::{Hand, Prompt};
use crate::encounter::state::Augmenting;
use crate::limits;
use crate::refusal::Result;
use crate::rules::d20;
use crate::rules::exchange::{Reading, Spoils};
use crate::rules::fight::Fight;
use crate::rules::fighter::{Id, Presence, STANDING_AUGMENTS};
use crate::words::counted;

impl Play {
    /// Runs `act` on the numbers, and writes what it did back to the state. Does nothing outside a fight.
    pub(super) fn in_melee<T>(&mut self, act: impl FnOnce(&mut Melee<'_>, &mut Vec<Event>) -> T) -> Option<T> {
        let field = self.state.field()?;
        let mut melee = self.state.melee(&field);
        let mut events = Vec::new();
        let answer = act(&mut melee, &mut events);
        for (id, fighter) in self.state.ids().zip(&melee.fighters) {
            if self.state.part(id).now != fighter.now {
                self.state.part_mut(id).now = fighter.now;
            }
        }
        for event in events {
            self.follow(event);
        }
        self.state.clock.pending = melee.pending;
        if !self.state.clock.called {
            self.state.clock.outcome = melee.outcome;
        }
        Some(answer)
    }

    /// Brings the named things into line with one event.
    fn follow(&mut self, mut event: Event) {
        let round = self.state.clock.round;
        match &mut event {
            Event::RoundBegins(round) => self.state.clock.round = *round,
            Event::Exchange { bout, .. } => {
                bout.pair.into_iter().for_each(|id| self.drop_modifiers(id, Lasts::Exchange))
            }
            Event::SpendsPoint(id) => self.spend_point(*id),
            Event::FollowerBenched { leader, name } => {
                *name = self.post_last_present(*leader, Post::Benched(round + 1))
            }
            Event::FollowerLost { leader, name } => *name = self.post_last_present(*leader, Post::Lost),
            Event::TakesOver { heir, .. } => self.state.part_mut(*heir).post = Post::Present,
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
    fn post_last_present(&mut self, leader: Id, post: Post) -> String {
        let Some((retainer, _)) = self.state.retainers(leader).rfind(|(_, post)| *post == Post::Present) else {
            return String::new();
        };
        let round = self.state.clock.round;
        match (retainer, post) {
            (Retainer::Own(index), _) => self.state.part_mut(leader).set_follower(index, post),
            (Retainer::Member(id), Post::Lost) => {
                let part = self.state.part_mut(id);
                (part.now.presence, part.left_in) = (Presence::Finished, round);
            }
            (Retainer::Member(id), _) => self.state.part_mut(id).post = post,
        }
        self.state.retainer_name(leader, retainer)
    }

    pub(super) fn open_fight(&mut self) {
        // A side that is all yet to arrive has not lost.
        let waits = |side| self.state.captain(side).is_none();
        self.state.clock.play_on =
            self.state.rules.fight().is_some() && self.state.cast.iter().any(|one| waits(one.part.side));
        self.in_melee(|melee, log| {
            melee.pair_off();
            melee.advance(log);
        });
    }

    pub(super) fn advance_fight(&mut self) {
        let clock = &self.state.clock;
        let moot = clock.augmenting.as_ref().is_some_and(|augmenting| {
            !self.state.stands(augmenting.with.0) || self.state.rating_of(&augmenting.with).is_err()
        });
        if moot {
            self.state.clock.augmenting = None;
        }
        let holds_round = self.state.clock.augmenting.is_some();
        self.in_melee(|melee, log| {
            // A ruling may have taken away someone that a choice or a roll was waiting on.
            melee.pending = melee.pending.filter(|pending| match *pending {
                Pending::Heal(mending) => melee[mending.patient].is_wounded() && melee[pending.names()[0]].stands(),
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

    pub(super) fn fight_dice(&mut self, roll: Roll, hands: &[Hand], dice: [Face; 2], twist: Twist) -> Result<()> {
        if let Some(augmenting) = self.state.clock.augmenting.take() {
            let chain =
                self.state.rules.fight().and_then(Fight::chain).ok_or_else(|| self.not_in_these_rules("augmenting"))?;
            let reading = d20::contest([hands[0].rating, hands[1].rating], dice, [false; 2]);
            let bonus = chain.rolled_augment(augmenting.asks, reading.lead);
            return self.lend(&augmenting.with, bonus, augmenting.lasts, Some(reading));
        }
        self.in_melee(|melee, log| match (roll, melee.pending) {
            (_, Some(Pending::Resist(strike))) => melee.resist(strike, dice, log),
            (_, Some(Pending::Heal(mending))) => melee.mend(mending, dice, log),
            (Roll::Regenerate(id), _) => {
                let waiting = melee.regenerations().find(|mending| mending.patient == id);
                waiting.into_iter().for_each(|mending| melee.mend(mending, dice, log));
            }
            _ => {
                let waiting = melee.bouts().into_iter().find(|bout| bout.roll() == roll);
                waiting.into_iter().for_each(|bout| melee.exchange(bout, dice, twist, log));
            }
        });
        Ok(())
    }

    pub(super) fn choose(&mut self, who: Id, spoils: Spoils) -> Result<()> {
        let Prompt::Choice(win) = self.state.prompt() else {
            refuse!("no choice is waiting: {}", self.state.awaited())
        };
        require!(win.winner == who, "the choice is {}'s", self.name(win.winner));
        self.in_melee(|melee, log| melee.choose(win, spoils, log));
        Ok(())
    }

    pub(super) fn raise(&mut self, who: Id, by: u8) -> Result<()> {
        let fight = self.fight("raising the risk")?;
        require!(fight.fudge().is_some_and(|fudge| fudge.may_raise()), "these rules have no raising of the risk");
        self.before_exchange(who)?;
        limits::within("a raise", by, 1..=20)?;
        let raised = self.in_melee(|melee, _| {
            let bout = melee.attack_of(who).filter(|bout| bout.is_mutual())?;
            melee.raise(bout, bout.place_of(who)?, by);
            Some(())
        });
        raised
            .flatten()
            .ok_or_else(|| refusal!("{} has no mutual exchange waiting, so cannot raise the risk", self.name(who)))
    }

    pub(super) fn push(&mut self, who: Id, by: u8) -> Result<()> {
        require!(self.fight("pushing")?.fudge().is_some_and(|fudge| fudge.may_push()), "these rules have no pushing");
        self.before_exchange(who)?;
        let pool = self.state.part(who).now.bonus;
        require!(by > 0, "a push is at least 1");
        require!(by <= pool, "{} has only {} to push with", self.name(who), counted(pool, "point"));
        require!(
            self.state.bouts().iter().any(|bout| bout.pair.contains(&who)),
            "{} has no exchange left this round",
            self.name(who)
        );
        self.in_melee(|melee, _| melee.push(who, by));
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
        let now = self.state.part(who).now;
        require!(!now.acted && !now.busy, "{} has already acted this round", self.name(who));
        Ok(())
    }

    pub(super) fn heal(&mut self, with: &Using, patient: Id) -> Result<()> {
        self.fight("healing")?;
        self.with_action(with.0)?;
        require!(self.state.fighter(patient).is_wounded(), "{} has no wound that healing can mend", self.name(patient));
        let rating = self.state.rating_of(with)?;
        self.state.part_mut(with.0).now.acted = true;
        self.state.clock.pending = Some(Pending::Heal(Mending { healer: Some(with.0), patient, rating }));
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
        self.state.part_mut(who).now.target = Some(foe);
        Ok(())
    }

    pub(super) fn augment(&mut self, with: &Using, asks: Option<i16>, lasts: Lasts) -> Result<()> {
        let fight = self.fight("augmenting")?;
        let chain = fight.chain().ok_or_else(|| self.not_in_these_rules("augmenting"))?;
        let Using(who, name) = with;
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
                self.state.part_mut(*who).now.busy = true;
            }
        }
        if let Some(asks) = asks {
            self.state.clock.augmenting = Some(Box::new(Augmenting { with: with.clone(), asks, lasts }));
            return Ok(());
        }
        require!(chain.unrolled_augments, "these rules forbid unrolled augments; name a bonus to roll for, such as +3");
        self.lend(with, chain.unrolled_augment(&self.state.fighter(*who), ability), lasts, None)
    }

    fn lend(&mut self, with: &Using, bonus: i16, lasts: Lasts, reading: Option<Reading>) -> Result<()> {
        let Using(who, name) = with.clone();
        let abilities = &self.state.sheet(who).abilities;
        let nature = |name: &str| abilities.iter().find(|ability| ability.name == name).map(|ability| &ability.nature);
        let overreaches =
            self.state.part(who).modifiers.iter().any(|one| one.augment && nature(&one.name) == nature(&name));
        self.events.push(Event::Augments { who, ability: name.clone(), bonus, reading });
        self.events.extend(overreaches.then_some(Event::Overreaches(who)));
        let since = self.state.clock.round;
        self.state.part_mut(who).modifiers.push(Modifier { name, amount: bonus, lasts, since, augment: true });
        Ok(())
    }

    pub(super) fn quick_roll(&mut self, with: &[Using], faces: &[Face]) -> Result<()> {
        let fight = self.fight("quick roll")?;
        let ratings = self.state.quick_hands(with)?.iter().map(|hand| hand.rating).collect::<Vec<_>>();
        faces.iter().try_for_each(|&face| fight.die().check(face.into()).map(drop))?;
        self.events.push(match (&ratings[..], faces) {
            (&[total], &[face]) if fight.chain().is_some() => {
                Event::Tested { total, grade: Some(d20::test(total, face)) }
            }
            (&[rating], &[face]) => Event::Tested { total: rating + i32::from(face), grade: None },
            (&[a, b], &[first, second]) => Event::Contested(fight.contest([a, b], [first, second])),
            _ => refuse!("a test takes one die, and a contest two"),
        });
        Ok(())
    }
}

impl crate::encounter::State {
    /// The dice of a quick roll with these abilities, each after wounds.
    pub fn quick_hands(&self, with: &[Using]) -> Result<Vec<Hand>> {
        let fight =
            self.rules.fight().ok_or_else(|| refusal!("there is no quick roll in {}", self.rules.preset().key()))?;
        let hand = |using: &Using| {
            let rating = fight.weakened(&self.fighter(using.0), self.rating_of(using)?);
            Ok(Hand { die: fight.die(), roller: Some(using.0), rating })
        };
        with.iter().map(hand).collect()
    }
}
