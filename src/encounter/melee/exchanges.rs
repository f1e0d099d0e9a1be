//! An exchange from its dice to its wound, and the rolls that resist or heal one.

use super::Melee;
use crate::dice::Face;
use crate::encounter::progress::{HealingRoll, Pending};
use crate::rules::common::CommonRules;
use crate::rules::event::{Event, EventLog};
use crate::rules::exchange::{Bout, Choice, ExchangeResult, FollowUp, Hit, Overrides, Win};
use crate::rules::fighter::{Id, Presence};
use crate::rules::system::{Clash, FightSystem, PointUse};
use crate::sheet::Wounds;

impl<S: FightSystem> Melee<'_, S> {
    /// The largest amount that the fighter at `place` can declare before `bout` and still change something.
    #[inline]
    pub fn most_to_declare(&self, bout: Bout, place: usize) -> u16 {
        self.rules().most_to_declare([&self[bout.pair[0]], &self[bout.pair[1]]], place, bout)
    }

    #[inline]
    pub fn declare(&mut self, bout: Bout, place: usize, amount: u16) {
        let rules = self.rules();
        if let Some([declarer, foe]) = self.pair_mut(bout.pair[place], bout.pair[1 - place]) {
            rules.declare(declarer, foe, amount);
        }
    }

    #[inline(always)]
    pub fn clash(&self, bout: Bout, dice: [Face; 2], points: [u8; 2]) -> Clash<'_> {
        Clash { bout, pair: [&self[bout.pair[0]], &self[bout.pair[1]]], ratings: self.ratings(bout), dice, points }
    }

    /// Plays an exchange, as far as a choice or a roll to resist.
    #[inline(always)]
    pub fn exchange(&mut self, bout: Bout, dice: [Face; 2], overrides: Overrides, log: &mut impl EventLog) {
        let clash = self.clash(bout, dice, [overrides.mitigation[0].points, overrides.mitigation[1].points]);
        let ExchangeResult { plain, armed, lead } = self.rules().read(clash);
        log.record(|| Event::Exchange { bout, dice, plain, armed, lead });
        if !overrides.waived {
            self.rules().account(clash, log);
        }
        self.settle(bout, lead, overrides, log);
    }

    /// Plays an exchange whose dice were read as `lead`.
    #[inline(always)]
    pub fn settle(&mut self, bout: Bout, lead: i16, overrides: Overrides, log: &mut impl EventLog) {
        let (rules, [one, other], mutual) = (self.rules(), bout.pair, bout.is_mutual());
        let Some([first, second]) = self.pair_mut(one, other) else { return };
        for (place, fighter) in [(0, &mut *first), (1, &mut *second)] {
            fighter.once = 0;
            fighter.now.acted |= bout.attacks(place);
            fighter.now.system.end_exchange(mutual);
            if overrides.mitigation[place].points > 0 && rules.features().point == PointUse::ImprovesRoll {
                log.record(|| Event::SpendsPoint(bout.pair[place]));
            }
        }
        if overrides.waived {
            log.record(|| Event::Waived);
        }
        if !rules.features().shares_exchanges {
            let held = [&*first, &*second].map(|fighter| fighter.now.system.advantage().points);
            let are_out = rules.trade(bout, lead, overrides, [first, second], log);
            self.put_down(bout.pair, are_out, log);
            return self.yield_after_losses(bout.pair, held, log);
        }
        if lead == 0 || overrides.waived {
            return;
        }
        let (place, mut pair) = (usize::from(lead < 0), [first, second]);
        pair.swap(0, place);
        let ([winner, loser], mitigation) = (pair, overrides.mitigation[1 - place]);
        let win = Win { winner: bout.pair[place], loser: bout.pair[1 - place], margin: lead.abs(), mitigation };
        rules.lose(win, loser, log);
        if !bout.attacks(place) || winner.now.busy {
            return log.record(|| Event::Holds(win.winner));
        }
        let follow_up = rules.play_win(win, None, [winner, loser], log);
        self.follow_up(win, follow_up, log);
    }

    /// Plays the choice that a win was waiting for.
    #[inline(always)]
    pub fn choose(&mut self, win: Win, choice: Choice, log: &mut impl EventLog) {
        self.pending = None;
        let rules = self.rules();
        let Some(pair) = self.pair_mut(win.winner, win.loser) else { return };
        let follow_up = rules.play_win(win, Some(choice), pair, log);
        self.follow_up(win, follow_up, log);
    }

    #[inline(always)]
    fn follow_up(&mut self, win: Win, follow_up: FollowUp, log: &mut impl EventLog) {
        match follow_up {
            FollowUp::Nothing => {}
            FollowUp::Choice => self.pending = Some(Pending::Choice(win)),
            FollowUp::Resist(hit) => self.pending = Some(Pending::Resist(hit)),
            FollowUp::Out(presence) => self.defeat(win, presence, log),
        }
    }

    fn defeat(&mut self, Win { winner, loser, .. }: Win, presence: Presence, log: &mut impl EventLog) {
        self.put_out(loser, presence, log);
        let is_free = || self.outcome.is_none() && self.attackers(winner).next().is_none();
        if self.rules().features().victor_recovers && self[winner].is_wounded() && is_free() {
            self[winner].now.wounds = Wounds::NONE;
            log.record(|| Event::Eased { who: winner, left: 0 });
        }
    }

    /// Makes each of the pair yield if they now have fewer advantage points than they `held`, and have lost enough to
    /// give in.
    fn yield_after_losses(&mut self, pair: [Id; 2], held: [i16; 2], log: &mut impl EventLog) {
        for (who, held) in pair.into_iter().zip(held) {
            let (fighter, now) = (&self[who], self[who].now.system.advantage());
            let starting = i32::from(now.starting);
            if now.points < held
                && fighter.stats.yields_after(starting - i32::from(now.points), starting)
                && fighter.stands()
            {
                self.put_out(who, Presence::Yielded, log);
            }
        }
    }

    fn put_down(&mut self, pair: [Id; 2], are_out: [bool; 2], log: &mut impl EventLog) {
        (0..2).filter(|&place| are_out[place]).for_each(|place| self.put_out(pair[place], Presence::Down, log));
    }

    /// The two ratings in a roll to resist: the partial immunity, and the attacker's bare ability.
    pub fn resisting(&self, hit: Hit) -> [i32; 2] {
        [self[hit.victim].stats.resists.unwrap_or(0).into(), self[hit.attacker].stats.ability.into()]
    }

    /// Plays a roll to resist with a partial immunity. The victim's die comes first.
    pub fn resist(&mut self, hit: Hit, dice: [Face; 2], log: &mut impl EventLog) {
        self.pending = None;
        let (rules, reading) = (self.rules(), self.rules().contest(self.resisting(hit), dice));
        log.record(|| Event::Resists { who: hit.victim, dice, reading });
        if let Some(pair) = self.pair_mut(hit.attacker, hit.victim).filter(|_| reading.lead <= 0)
            && let FollowUp::Out(presence) = rules.take_hit(hit, pair, log)
        {
            self.put_out(hit.victim, presence, log);
        }
    }

    pub fn healing_ratings(&self, roll: HealingRoll) -> [i32; 2] {
        [roll.rating, roll.against.unwrap_or_else(|| self.rules().resistance(&self[roll.patient]))].map(i32::from)
    }

    /// Makes a roll to regenerate, heal, assist or lend, the roller's die first.
    pub fn heal(
        &mut self,
        roll @ HealingRoll { healer, patient, rating, against }: HealingRoll,
        dice: [Face; 2],
        log: &mut impl EventLog,
    ) {
        self.pending = None;
        if let Some(who) = healer.filter(|_| against.is_some()) {
            let (rules, reading) = (self.rules(), self.rules().contest(self.healing_ratings(roll), dice));
            log.record(|| Event::Helps { who, ally: patient, dice, reading });
            let are_out = self.pair_mut(who, patient).map(|pair| rules.help([who, patient], reading, pair, log));
            return self.put_down([who, patient], are_out.unwrap_or_default(), log);
        }
        let (rules, fighter) = (self.rules(), &mut self[patient]);
        fighter.now.regenerated |= healer.is_none();
        let (reading, mended) = rules.heal(fighter, rating, dice);
        log.record(|| Event::Healing { healer, patient, dice, reading, mended: mended.then_some(fighter.now.wounds) });
        if mended && fighter.is_down() {
            // Getting up is all that the patient does this round.
            (fighter.presence, fighter.now.acted) = (Presence::Standing, true);
            log.record(|| Event::Becomes(patient, Presence::Standing));
            self.judge();
        }
    }

    /// Puts a fallen foe out for good, in place of an attack.
    pub fn finish(&mut self, who: Id, fallen: Id, log: &mut impl EventLog) {
        self[who].now.acted = true;
        self[fallen].presence = Presence::Finished;
        log.record(|| Event::Finishes { who, fallen });
        self.judge();
    }
}
