//! The rules that are the same under every fight system: how a rating adds up, and what can stop a win from becoming a
//! wound. A hit goes through `strike` (followers), `land` (immunity) and `take_hit` (a setback), in that order.

use super::event::{Event, EventLog, StruckFollower};
use super::exchange::{FollowUp, Harm, Hit, HitTarget, Situation, Term, Verdict, Win};
use super::fighter::{Fighter, Presence, Stats};
use super::system::{FightSystem, Layout};
use crate::sheet::Wounds;

impl<S: FightSystem> CommonRules for S {}

/// The rules that every fight system shares. No system can override them.
pub trait CommonRules: FightSystem {
    /// The rating that the fighter rolls with: the system's terms, plus the fighter's modifiers.
    fn rating(&self, fighter: &Fighter, situation: Situation<'_>) -> i32 {
        let mut sum = i32::from(fighter.modifier) + i32::from(fighter.once);
        self.terms(fighter, situation, |_, amount| sum += amount);
        sum.max(self.facts().dice.least_rating())
    }

    /// The rating `ability` after the fighter's wound penalties, as an augment uses it.
    fn weakened(&self, fighter: &Fighter, ability: i16) -> i32 {
        let with_that_ability = Fighter { stats: Stats { ability, ..fighter.stats }, ..*fighter };
        let mut sum = 0;
        self.terms(&with_that_ability, Situation::default(), |term, amount| {
            if matches!(term, Term::Ability | Term::Wounds) {
                sum += amount;
            }
        });
        sum.max(self.facts().dice.least_rating())
    }

    /// The win that a verdict gives, if its winner can do anything with it. A winner who was only defending, or who has
    /// spent the round on an augment, cannot.
    fn usable_win(&self, verdict: Verdict, fighters: &[Fighter], log: &mut impl EventLog) -> Option<Win> {
        let win = verdict.win()?;
        let was_defending = verdict.bout.is_one_way() && !verdict.bout.attacks(verdict.bout.place_of(win.winner)?);
        if !was_defending && !fighters[win.winner].now.busy {
            return Some(win);
        }
        log.record(|| Event::Holds(win.winner));
        None
    }

    /// Plays a hit. If the victim has followers present, `target` says whether one of them takes it in the victim's
    /// place.
    fn strike(&self, hit: Hit, target: HitTarget, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let leader = hit.victim;
        let followers = &mut fighters[leader].followers;
        match target {
            HitTarget::BenchesFollower if followers.present > 0 => {
                followers.bench_one();
                log.record(|| Event::FollowerBenched { leader, follower: StruckFollower::Unnamed });
            }
            HitTarget::LosesFollower if followers.present > 0 => {
                followers.lose_one();
                log.record(|| Event::FollowerLost { leader, follower: StruckFollower::Unnamed });
            }
            _ => return self.land(hit, fighters, log),
        }
        FollowUp::Nothing
    }

    /// Plays a hit that has got past the followers. It meets immunity first, and then any roll to resist.
    fn land(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let victim = &fighters[hit.victim].stats;
        if victim.immune && !hit.blow.pierces_immunity && !fighters[hit.attacker].stats.right_weapon {
            log.record(|| Event::Immune(hit.victim));
            FollowUp::Nothing
        } else if victim.resists.is_some() {
            FollowUp::Resist(hit)
        } else {
            self.take_hit(hit, fighters, log)
        }
    }

    /// Plays a hit that was not resisted. It does its harm, unless the victim takes a setback instead.
    fn take_hit(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        if hit.spared {
            log.record(|| Event::Spared(hit.victim));
            return FollowUp::Nothing;
        }
        self.harm(hit, fighters, log).map_or(FollowUp::Nothing, |presence| FollowUp::Out(hit.victim, presence))
    }

    /// Calls `wound` to change the wounds of a hit's victim, and logs what that did. If the victim goes down or yields,
    /// returns their new presence.
    fn wound(
        &self,
        hit: Hit,
        victim: &mut Fighter,
        log: &mut impl EventLog,
        wound: impl FnOnce(&mut Fighter) -> Harm,
    ) -> Option<Presence> {
        let who = hit.victim;
        let from = victim.now.wounds;
        match wound(victim) {
            Harm::Nothing => log.record(|| Event::Unharmed(who)),
            Harm::Shaken => log.record(|| Event::Shaken(who)),
            Harm::Wounded if !self.is_out_by_harm(victim) => {
                log.record(|| Event::Wounded { who, from, to: victim.now.wounds });
                return self.yields_to_wounds(victim).then_some(Presence::Yielded);
            }
            Harm::Wounded | Harm::Out => return Some(Presence::Down),
        }
        None
    }

    /// Whether the fighter's wounds have reached the point at which their sheet says that they give up.
    fn yields_to_wounds(&self, fighter: &Fighter) -> bool {
        let Some(limit) = fighter.stats.yields_at else { return false };
        let track = self.track(fighter);
        let wounds = fighter.now.wounds;
        match track.layout {
            Layout::Named => fighter.stats.yields_after(wounds.total().into(), track.boxes.total().into()),
            _ => wounds.worst() >= Some(limit),
        }
    }

    /// Whether the harm taken so far puts the fighter out. It does if the system says that they are spent, or if they
    /// are a minion with any box ticked.
    fn is_out_by_harm(&self, fighter: &Fighter) -> bool {
        self.is_spent(fighter) || (fighter.stats.minion && fighter.now.ticked() != Wounds::NONE)
    }
}
