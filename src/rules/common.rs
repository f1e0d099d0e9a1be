//! What holds under every fight system: how a rating adds up, and what follows a win.

use super::event::{Event, EventLog};
use super::exchange::{Choice, FollowUp, Harm, Hit, HitTarget, Resolution, Situation, Win};
use super::fighter::{Fighter, Presence};
use super::system::{FightSystem, Layout};
use crate::sheet::Wounds;

impl<S: FightSystem> CommonRules for S {}

/// The rules that every fight system shares. No system can override them.
pub trait CommonRules: FightSystem {
    #[inline(always)]
    fn rating(&self, fighter: &Fighter, situation: Situation) -> i32 {
        let mut sum = i32::from(fighter.modifier) + i32::from(fighter.once);
        self.terms(fighter, situation, |_, amount| sum += amount);
        sum.max(self.features().least_rating)
    }

    /// Whether the members of a group share one state, and so all go out together.
    fn pools_groups(&self) -> bool {
        self.pooled(&[]).is_some()
    }

    /// Plays a win on its winner and loser. A blow meets the followers, then immunity, then the wound track.
    #[inline(always)]
    fn play_win(
        &self,
        win: Win,
        choice: Option<Choice>,
        [winner, loser]: [&mut Fighter; 2],
        log: &mut impl EventLog,
    ) -> FollowUp {
        let blow = match self.resolve(win, choice, [winner, loser], log) {
            Resolution::NeedsChoice => return FollowUp::Choice,
            Resolution::NoBlow => return FollowUp::Nothing,
            Resolution::Out(presence) => return FollowUp::Out(presence),
            Resolution::Blow(blow) => blow,
        };
        let hit = Hit { attacker: win.winner, victim: win.loser, blow, spared: win.mitigation.spared };
        let is_immune = loser.stats.immune && !blow.pierces_immunity && !winner.stats.right_weapon;
        match if loser.followers.present > 0 { self.hit_target(blow) } else { HitTarget::Leader } {
            HitTarget::BenchesFollower => {
                loser.followers.bench_one();
                log.record(|| Event::FollowerBenched { leader: win.loser, name: String::new() });
            }
            HitTarget::LosesFollower => {
                loser.followers.lose_one();
                log.record(|| Event::FollowerLost { leader: win.loser, name: String::new() });
            }
            HitTarget::Leader if is_immune => log.record(|| Event::Immune(win.loser)),
            HitTarget::Leader if loser.stats.resists.is_some() => return FollowUp::Resist(hit),
            HitTarget::Leader => return self.take_hit(hit, [winner, loser], log),
        }
        FollowUp::Nothing
    }

    /// Plays a hit that nothing has stopped.
    #[inline]
    fn take_hit(&self, hit: Hit, [attacker, victim]: [&mut Fighter; 2], log: &mut impl EventLog) -> FollowUp {
        let (who, from) = (hit.victim, victim.now.wounds);
        match (!hit.spared).then(|| self.wound(attacker, victim, hit.blow)) {
            None => log.record(|| Event::Spared(who)),
            Some(Harm::Nothing) => log.record(|| Event::Unharmed(who)),
            Some(Harm::Shaken) => log.record(|| Event::Shaken(who)),
            Some(Harm::Wounded) if !self.is_out_by_wounds(victim) => {
                log.record(|| Event::Wounded { who, from, to: victim.now.wounds });
                let yields = victim.stats.yields_at.is_some_and(|limit| match self.layout(&victim.stats) {
                    Layout::Named => {
                        victim.stats.yields_after(victim.now.wounds.total().into(), self.boxes(victim).total().into())
                    }
                    _ => victim.now.wounds.worst() >= Some(limit),
                });
                if yields {
                    return FollowUp::Out(Presence::Yielded);
                }
            }
            Some(Harm::Wounded | Harm::Out) => {
                if victim.now.system.is_near_death() {
                    log.record(|| Event::Beaten { who, degree: 1 });
                }
                return FollowUp::Out(Presence::Down);
            }
        }
        FollowUp::Nothing
    }

    /// A minion is out at any wound. Anyone is out when all of their named row is ticked, or when the system says that
    /// they are spent.
    #[inline]
    fn is_out_by_wounds(&self, fighter: &Fighter) -> bool {
        let is_full = self.layout(&fighter.stats) == Layout::Named && fighter.now.wounds == self.boxes(fighter);
        is_full || self.is_spent(fighter) || (fighter.stats.minion && fighter.now.wounds != Wounds::NONE)
    }
}
