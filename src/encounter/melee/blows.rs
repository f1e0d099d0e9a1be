//! An exchange from its dice to its wound, and the rolls that mend one.

use super::{Bout, Melee, Mending, Mercy, Pending, Strike, Twist, Win};
use crate::dice::Face;
use crate::encounter::event::{Chronicle, Event};
use crate::rules::chain::Chain;
use crate::rules::exchange::{Blow, Brunt, Harm, Spoils, Verdict};
use crate::rules::fighter::{Id, Presence};
use crate::sheet::rating::{SUPERB, TERRIBLE};

impl Melee<'_> {
    /// Raises the risk of both in a mutual exchange, at a cost to the roll of the one at `place`.
    #[inline]
    pub fn raise(&mut self, bout: Bout, place: usize, by: u8) {
        let raiser = &mut self[bout.pair[place]].now;
        raiser.raised = raiser.raised.saturating_add(by);
        for id in bout.pair {
            self[id].now.risk = (i16::from(self[id].now.risk) + i16::from(by)).min(SUPERB) as i8;
        }
    }

    /// The largest raise that still changes a risk.
    #[inline]
    pub fn most_raise(&self, bout: Bout) -> u8 {
        let allowed = bout.is_mutual() && self.rules().fudge().is_some_and(|fudge| fudge.may_raise());
        let lowest = self[bout.pair[0]].now.risk.min(self[bout.pair[1]].now.risk);
        if allowed { (SUPERB - i16::from(lowest)) as u8 } else { 0 }
    }

    /// Spends `by` points, which the pool must hold, on the next roll.
    #[inline]
    pub fn push(&mut self, id: Id, by: u8) {
        let now = &mut self[id].now;
        now.bonus -= by;
        now.pushed = now.pushed.saturating_add(by);
    }

    #[inline]
    pub fn most_push(&self, id: Id) -> u8 {
        if self.rules().fudge().is_some_and(|fudge| fudge.may_push()) { self[id].now.bonus } else { 0 }
    }

    /// Reads an exchange's dice, changing nothing.
    #[inline(always)]
    pub fn read(&self, bout: Bout, dice: [Face; 2], twist: Twist) -> Verdict {
        let kits = [&self[bout.pair[0]].kit, &self[bout.pair[1]].kit];
        self.rules().read(kits, self.ratings(bout), dice, [twist.mercy[0].points > 0, twist.mercy[1].points > 0])
    }

    /// Plays an exchange, as far as a choice or a roll to resist.
    #[inline(always)]
    pub fn exchange(&mut self, bout: Bout, dice: [Face; 2], twist: Twist, log: &mut impl Chronicle) {
        let Verdict { plain, armed, lead } = self.read(bout, dice, twist);
        log.tell(|| Event::Exchange { bout, dice, plain, armed, lead });
        self.settle(bout, lead, twist, log);
    }

    /// Plays an exchange whose dice were read as `lead`.
    #[inline(always)]
    pub fn settle(&mut self, bout: Bout, lead: i16, twist: Twist, log: &mut impl Chronicle) {
        for (place, id) in bout.pair.into_iter().enumerate() {
            let fighter = &mut self[id];
            (fighter.once, fighter.now.pushed) = (0, 0);
            fighter.now.acted |= bout.attacks(place);
            if bout.is_mutual() {
                fighter.now.raised = 0;
            }
            if twist.mercy[place].points > 0 && self.rules().chain().is_some() {
                log.tell(|| Event::SpendsPoint(id));
            }
        }
        if twist.waived {
            return log.tell(|| Event::Waived);
        }
        if lead == 0 {
            return;
        }
        let place = usize::from(lead < 0);
        let ([first, second], margin) = (bout.pair, lead.abs());
        let win = match place {
            0 => Win { winner: first, loser: second, margin, mercy: twist.mercy[1] },
            _ => Win { winner: second, loser: first, margin, mercy: twist.mercy[0] },
        };
        let fudge = self.rules().fudge();
        if let Some(fudge) = fudge {
            let was = self[win.loser].now.bonus;
            fudge.lose(&mut self[win.loser]);
            if self[win.loser].now.bonus != was {
                log.tell(|| Event::LosesBonus { who: win.loser, was });
            }
        }
        match fudge {
            _ if !bout.attacks(place) || self[win.winner].now.busy => log.tell(|| Event::Holds(win.winner)),
            Some(fudge) if fudge.may_spend(win.margin) => self.pending = Some(Pending::Choice(win)),
            Some(_) => self.choose(win, Spoils::Build, log),
            None => self.land(win, Chain::blow(win.margin), log),
        }
    }

    /// Plays the winner's choice in a Fudge exchange.
    #[inline(always)]
    pub fn choose(&mut self, win: Win, spoils: Spoils, log: &mut impl Chronicle) {
        self.pending = None;
        let Some(fudge) = self.rules().fudge() else { return };
        let Ok([winner, loser]) = self.fighters.get_disjoint_mut([win.winner.index(), win.loser.index()]) else {
            return;
        };
        let (held, pool) = (winner.now.bonus, loser.now.bonus);
        let added = fudge.settle(winner, loser, win.margin, spoils);
        log.tell(|| match spoils {
            Spoils::Build => Event::Builds { who: win.winner, from: held, to: winner.now.bonus },
            Spoils::Spend if fudge.ride().is_some() => Event::Spends { who: win.winner, was: held, left: 0 },
            Spoils::Spend => Event::Spends { who: win.winner, was: pool, left: loser.now.bonus },
        });
        let Some(added) = added else { return };
        let mut blow = fudge.blow(winner, loser, added, win.margin);
        let Mercy { points, .. } = win.mercy;
        for _ in 0..points {
            blow.level -= 1;
            log.tell(|| Event::SpendsPoint(win.loser));
        }
        log.tell(|| Event::Hit { on: win.loser, level: blow.level });
        if blow.level < TERRIBLE {
            log.tell(|| Event::Unharmed(win.loser));
        } else {
            self.land(win, blow, log);
        }
    }

    /// After edge and armour, a blow meets the followers, then immunity, then the wound track.
    #[inline]
    fn land(&mut self, win: Win, blow: Blow, log: &mut impl Chronicle) {
        let Win { winner, loser, mercy, .. } = win;
        let brunt = if self[loser].retinue.present > 0 { self.rules().brunt(blow) } else { Brunt::Leader };
        let strike = Strike { attacker: winner, victim: loser, blow, spared: mercy.spared };
        match brunt {
            Brunt::BenchesFollower => {
                self[loser].retinue.bench_one();
                log.tell(|| Event::FollowerBenched { leader: loser, name: String::new() });
            }
            Brunt::LosesFollower => {
                self[loser].retinue.lose_one();
                log.tell(|| Event::FollowerLost { leader: loser, name: String::new() });
            }
            Brunt::Leader if self.is_immune(win, blow) => log.tell(|| Event::Immune(loser)),
            Brunt::Leader if self[loser].kit.resists.is_some() => self.pending = Some(Pending::Resist(strike)),
            Brunt::Leader => self.wound(strike, log),
        }
    }

    /// Whether the loser's immunity stops this blow.
    #[inline]
    pub fn is_immune(&self, win: Win, blow: Blow) -> bool {
        self[win.loser].kit.immune && !blow.telling && !self[win.winner].kit.right_weapon
    }

    /// The two ratings in a roll to resist: the partial immunity, and the attacker's bare ability.
    pub fn resisting(&self, strike: Strike) -> [i32; 2] {
        [self[strike.victim].kit.resists.unwrap_or(0).into(), self[strike.attacker].kit.ability.into()]
    }

    /// Rolls a partial immunity, its own die first.
    pub fn resist(&mut self, strike: Strike, dice: [Face; 2], log: &mut impl Chronicle) {
        self.pending = None;
        let reading = self.rules().contest(self.resisting(strike), dice);
        log.tell(|| Event::Resists { who: strike.victim, dice, reading });
        if reading.lead <= 0 {
            self.wound(strike, log);
        }
    }

    #[inline]
    fn wound(&mut self, Strike { attacker, victim, blow, spared }: Strike, log: &mut impl Chronicle) {
        if spared {
            return log.tell(|| Event::Spared(victim));
        }
        let rules = self.rules();
        let from = self[victim].now.wounds;
        let harm = rules.wound(&mut self[victim], blow);
        let to = self[victim].now.wounds;
        match harm {
            Harm::Nothing => return log.tell(|| Event::Unharmed(victim)),
            Harm::Shaken => return log.tell(|| Event::Shaken(victim)),
            Harm::Out => self.put_out(victim, Presence::Down, log),
            Harm::Wounded => {
                log.tell(|| Event::Wounded { who: victim, from, to });
                if self[victim].kit.yields_at.is_some_and(|limit| to.worst() >= Some(limit)) {
                    self.put_out(victim, Presence::Yielded, log);
                }
            }
        }
        if rules.fudge().and_then(|fudge| fudge.ride()).is_some_and(|ride| ride.risk_resets) {
            self[attacker].now.risk = rules.risk();
            self[victim].now.risk = rules.risk();
        }
    }

    /// Makes a regeneration or healing roll, the roller's die first.
    pub fn mend(&mut self, Mending { healer, patient, rating }: Mending, dice: [Face; 2], log: &mut impl Chronicle) {
        self.pending = None;
        let rules = self.rules();
        let fighter = &mut self[patient];
        fighter.now.regenerated |= healer.is_none();
        let was_down = fighter.is_down();
        let (reading, mended) = rules.mend(fighter, rating, dice);
        log.tell(|| Event::Mending { healer, patient, dice, reading, mended: mended.then_some(fighter.now.wounds) });
        if was_down && mended {
            // Getting up is all that they do this round.
            fighter.now.acted = true;
            log.tell(|| Event::Becomes(patient, Presence::Standing));
            self.judge();
        }
    }

    /// Puts a fallen foe out for good, in place of an attack.
    pub fn finish(&mut self, who: Id, fallen: Id, log: &mut impl Chronicle) {
        self[who].now.acted = true;
        self[fallen].now.presence = Presence::Finished;
        log.tell(|| Event::Finishes { who, fallen });
        self.judge();
    }
}
