//! An exchange from its dice to its wound, and the rolls that resist a hit, heal a wound or help an ally.

use super::{Melee, Wait};
use crate::dice::Face;
use crate::encounter::progress::{HealingRoll, Pending};
use crate::rules::common::CommonRules;
use crate::rules::event::{Event, EventLog};
use crate::rules::exchange::{
    Bout, Choice, Clash, Damage, ExchangeResult, FollowUp, HelpRoll, Hit, Overrides, Reading, Verdict, Victory,
};
use crate::rules::fighter::Presence;
use crate::rules::system::FightSystem;

impl Melee<'_> {
    /// Gathers what the fight system needs to read an exchange with these dice and these points spent.
    pub fn clash(&self, bout: Bout, dice: [Face; 2], points: [u8; 2]) -> Clash<'_> {
        Clash { bout, pair: [&self[bout.pair[0]], &self[bout.pair[1]]], ratings: self.ratings(bout), dice, points }
    }

    /// Plays an exchange. If it needs a choice or a roll to resist, that is left pending.
    pub fn exchange(&mut self, bout: Bout, dice: [Face; 2], overrides: Overrides, log: &mut impl EventLog) {
        let points = overrides.mitigation.map(|claimed| claimed.points);
        let ExchangeResult { victory, plain, armed, damage } = self.rules().read(self.clash(bout, dice, points));
        log.record(|| Event::Exchange { bout, dice, plain, armed, victory });
        if !overrides.waived
            && let Some(Damage { on, factor, stances, level }) = damage
        {
            log.record(|| Event::Damage { on, factor, stances, level });
        }
        if self.facts().dice.point_improves_roll() {
            for place in (0..2).filter(|&place| points[place] > 0) {
                log.record(|| Event::SpendsPoint(bout.pair[place]));
            }
        }
        self.settle(bout, victory, overrides, log);
    }

    /// Plays an exchange whose dice have been read.
    pub fn settle(&mut self, bout: Bout, victory: Option<Victory>, overrides: Overrides, log: &mut impl EventLog) {
        let follow_up = if overrides.waived {
            log.record(|| Event::Waived);
            FollowUp::Nothing
        } else {
            let verdict = Verdict { bout, victory, mitigation: overrides.mitigation, choice: None };
            self.rules().apply(verdict, &mut self.fighters, log)
        };
        for place in 0..2 {
            let fighter = &mut self[bout.pair[place]];
            fighter.once = 0;
            fighter.now.acted |= bout.attacks(place);
            fighter.now.drop_declaration(|declared| bout.uses_up(declared, place));
        }
        if let Some(Victory { winner, .. }) = victory {
            let loser = if bout.pair[0] == winner { bout.pair[1] } else { bout.pair[0] };
            self.spread_tally(loser, winner, log);
        }
        self.follow_up(follow_up, log);
    }

    /// Plays the choice that a win was waiting for.
    pub(super) fn choose(&mut self, choice: Choice, log: &mut impl EventLog) {
        if let Some(Pending::Choice(win)) = self.pending.take() {
            let follow_up = self.rules().apply(win.with(choice), &mut self.fighters, log);
            self.follow_up(follow_up, log);
        }
    }

    /// Does what a result left for the round to do, and then deals with any side or pairing that it has decided.
    fn follow_up(&mut self, follow_up: FollowUp, log: &mut impl EventLog) {
        match follow_up {
            FollowUp::Nothing => {}
            FollowUp::Choice(win) => self.pending = Some(Pending::Choice(win)),
            FollowUp::Resist(hit) => self.pending = Some(Pending::Resist(hit)),
            FollowUp::Out(who, presence) => self.put_out(who, presence, log),
            FollowUp::BothOut(both) => {
                for (who, presence) in both {
                    self.put_out(who, presence, log);
                }
            }
        }
        self.rout_the_beaten(log);
        self.close_ranks(log);
    }

    /// The two ratings in a roll to resist: the partial immunity, and the attacker's bare ability.
    pub fn resisting(&self, hit: Hit) -> [i32; 2] {
        [self[hit.victim].stats.resists.unwrap_or(0).into(), self[hit.attacker].stats.ability.into()]
    }

    /// Plays a roll to resist with a partial immunity. The victim's die comes first.
    pub fn resist(&mut self, hit: Hit, dice: [Face; 2], log: &mut impl EventLog) {
        self.pending = None;
        let reading = self.facts().dice.contest(self.resisting(hit), dice);
        log.record(|| Event::Resists { who: hit.victim, dice, reading });
        if reading.lead <= 0 {
            let follow_up = self.rules().take_hit(hit, &mut self.fighters, log);
            self.follow_up(follow_up, log);
        }
    }

    /// The two ratings in a roll to regenerate or heal: the roller's, and the resistance of the patient's harm.
    pub fn healing_ratings(&self, roll: HealingRoll) -> [i32; 2] {
        [roll.rating.into(), self.rules().track(&self[roll.patient]).resistance.into()]
    }

    pub fn read_healing(&self, roll: HealingRoll, dice: [Face; 2]) -> Reading {
        self.facts().dice.against_resistance(self.healing_ratings(roll), dice)
    }

    /// Plays a roll to regenerate or heal. The roller's die comes first.
    pub fn heal(&mut self, roll: HealingRoll, dice: [Face; 2], log: &mut impl EventLog) {
        self.pending = None;
        let HealingRoll { healer, patient, .. } = roll;
        let rules = self.rules();
        let reading = self.read_healing(roll, dice);
        let fighter = &mut self[patient];
        fighter.now.regenerated |= healer.is_none();
        let is_mended = rules.mend(fighter, reading);
        log.record(|| Event::Healing {
            healer,
            patient,
            dice,
            reading,
            mended: is_mended.then(|| fighter.now.ticked()),
        });
        self.spread_tally(patient, patient, log);
        let fighter = &mut self[patient];
        if is_mended && fighter.is_down() {
            fighter.presence = Presence::Standing;
            fighter.now.own.get_up();
            // Getting up is all that the patient does this round.
            fighter.now.acted = true;
            log.record(|| Event::Becomes(patient, Presence::Standing));
            self.obey_roles();
            self.judge();
        }
    }

    /// Plays a roll to assist or lend. The helper's die comes first.
    pub fn help(&mut self, roll: HelpRoll, dice: [Face; 2], log: &mut impl EventLog) {
        self.pending = None;
        let reading = self.facts().dice.against_resistance(roll.ratings(), dice);
        log.record(|| Event::Helps { who: roll.helper, ally: roll.ally, dice, reading });
        let follow_up = self.rules().help(roll, reading, &mut self.fighters, log);
        self.spread_tally(roll.ally, roll.ally, log);
        self.follow_up(follow_up, log);
    }

    /// Plays the dice of the roll that `wait` is for, with no points spent and no overrides.
    pub fn roll(&mut self, wait: Wait, dice: [Face; 2], log: &mut impl EventLog) {
        match wait {
            Wait::Exchange(bout) => self.exchange(bout, dice, Overrides::default(), log),
            Wait::Resist(hit) => self.resist(hit, dice, log),
            Wait::Heal(roll) => self.heal(roll, dice, log),
            Wait::Help(roll) => self.help(roll, dice, log),
            Wait::Choice(_) | Wait::Idle(_) | Wait::Over(_) => {}
        }
    }
}
