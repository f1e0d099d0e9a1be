//! The list of fight systems, and what follows a win under all of them.

use std::sync::LazyLock;

use super::chain::Chain;
use super::combat::Combat;
use super::event::{Event, EventLog};
use super::exchange::{
    Blow, Bout, Choice, ExchangeResult, FollowUp, Grade, Harm, Hit, HitTarget, Overrides, Reading, Resolution,
    Situation, Term, Win,
};
use super::fighter::{Fighter, Id, Presence, Side, Stats, SystemState};
use super::fudge::Fudge;
use super::options::RuleOption;
use super::scored::Scored;
use super::system::{Clash, Features, FightSystem, Layout};
use super::wagered::Wagered;
use crate::dice::{Die, Face};
use crate::refusal::Result;
use crate::sheet::{Conflict, Sheet, Wounds};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fight {
    Fudge(Fudge),
    Chain(Chain),
    Combat(Combat),
    Scored(Scored),
    Wagered(Wagered),
}

/// Evaluates `$body` with `$system` bound to the system inside a [`Fight`]. Nothing else may tell them apart.
macro_rules! with_system {
    ($fight:expr, $system:ident => $body:expr) => {
        match $fight {
            $crate::rules::fight::Fight::Fudge($system) => $body,
            $crate::rules::fight::Fight::Chain($system) => $body,
            $crate::rules::fight::Fight::Combat($system) => $body,
            $crate::rules::fight::Fight::Scored($system) => $body,
            $crate::rules::fight::Fight::Wagered($system) => $body,
        }
    };
}
pub(crate) use with_system;

macro_rules! dispatch {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => { $(
        #[inline(always)]
        fn $name(&self $(, $argument: $type)*) $(-> $result)? {
            with_system!(self, system => system.$name($($argument),*))
        }
    )* };
}

impl FightSystem for Fight {
    fn options(&mut self) -> Vec<RuleOption<'_>> {
        with_system!(self, system => system.options())
    }

    dispatch! {
        fn features(&self) -> Features;
        fn check(&self) -> Result<()>;
        fn terms(&self, fighter: &Fighter, situation: Situation, term: impl FnMut(Term, i32));
        fn weakened(&self, fighter: &Fighter, ability: i16) -> i32;
        fn test(&self, rating: i32, die: Face) -> (i32, Option<Grade>);
        fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading;
        fn read(&self, clash: Clash<'_>) -> ExchangeResult;
        fn account(&self, clash: Clash<'_>, log: &mut impl EventLog);
        fn stats(&self, sheet: &Sheet, conflict: Conflict, side: Side) -> Stats;
        fn opening(&self, stats: &Stats, followers: &[i16]) -> SystemState;
        fn pooled(&self, parts: &[(SystemState, u16, u16)]) -> Option<SystemState>;
        fn trade(&self, bout: Bout, lead: i16, overrides: Overrides, pair: [&mut Fighter; 2], log: &mut impl EventLog) -> [bool; 2];
        fn recover(&self, who: Id, fighter: &mut Fighter, log: &mut impl EventLog);
        fn begin_help(&self, ally: &mut Fighter, amount: i16) -> i16;
        fn help(&self, who: [Id; 2], reading: Reading, pair: [&mut Fighter; 2], log: &mut impl EventLog) -> [bool; 2];
        fn is_spent(&self, fighter: &Fighter) -> bool;
        fn usual_declaration(&self) -> u16;
        fn least_alike(&self, margin: i16) -> i16;
        fn most_to_declare(&self, pair: [&Fighter; 2], place: usize, bout: Bout) -> u16;
        fn declare(&self, declarer: &mut Fighter, foe: &mut Fighter, amount: u16);
        fn lose(&self, win: Win, loser: &mut Fighter, log: &mut impl EventLog);
        fn resolve(&self, win: Win, choice: Option<Choice>, pair: [&mut Fighter; 2], log: &mut impl EventLog) -> Resolution;
        fn hit_target(&self, blow: Blow) -> HitTarget;
        fn wound(&self, attacker: &mut Fighter, victim: &mut Fighter, blow: Blow) -> Harm;
        fn layout(&self, stats: &Stats) -> Layout;
        fn boxes(&self, fighter: &Fighter) -> Wounds;
        fn fit(&self, stats: &Stats, wounds: Wounds) -> Wounds;
        fn resistance(&self, patient: &Fighter) -> i16;
        fn heal(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool);
    }
}

/// Two dice, with the chance of them or of any pair that reads the same.
pub type Throw = ([Face; 2], f64);

/// Every pair of faces, with its chance.
pub fn all_throws(die: Die) -> Vec<Throw> {
    let faces = die.chances();
    faces.iter().flat_map(|&(a, p)| faces.iter().map(move |&(b, q)| ([a, b], p * q))).collect()
}

impl Fight {
    #[inline(always)]
    pub fn rating(&self, fighter: &Fighter, situation: Situation) -> i32 {
        let mut sum = i32::from(fighter.modifier) + i32::from(fighter.once);
        self.terms(fighter, situation, |_, amount| sum += amount);
        sum.max(self.features().least_rating)
    }

    /// Every pair of dice that a contest can tell apart. Of Fudge dice, mostly only the difference counts.
    pub fn throws(&self) -> &'static [Throw] {
        static D20: LazyLock<Vec<Throw>> = LazyLock::new(|| all_throws(Die::D20));
        static FUDGE: LazyLock<Vec<Throw>> = LazyLock::new(|| {
            let mut pairs = all_throws(Die::Fudge);
            pairs.sort_by_key(|([a, b], _)| a - b);
            let alike = pairs.chunk_by(|(x, _), (y, _)| x[0] - x[1] == y[0] - y[1]);
            alike.map(|alike| (alike[0].0, alike.iter().map(|throw| throw.1).sum())).collect()
        });
        static TOTALS: LazyLock<Vec<Throw>> = LazyLock::new(|| all_throws(Die::Fudge));
        match self.features().die {
            Die::Fudge if self.features().reads_totals => &TOTALS,
            Die::Fudge => &FUDGE,
            Die::D20 => &D20,
            Die::Coin | Die::Boons(_) => &[],
        }
    }

    /// Whether a group has one state, and is out as one.
    pub fn pools_groups(&self) -> bool {
        self.pooled(&[]).is_some()
    }

    /// Plays a win on its winner and loser. A blow meets the followers, then immunity, then the wound track.
    #[inline(always)]
    pub fn play_win(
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
    pub fn take_hit(&self, hit: Hit, [attacker, victim]: [&mut Fighter; 2], log: &mut impl EventLog) -> FollowUp {
        let (who, from) = (hit.victim, victim.now.wounds);
        match (!hit.spared).then(|| self.wound(attacker, victim, hit.blow)) {
            None => log.record(|| Event::Spared(who)),
            Some(Harm::Nothing) => log.record(|| Event::Unharmed(who)),
            Some(Harm::Shaken) => log.record(|| Event::Shaken(who)),
            Some(Harm::Wounded) if !self.is_out_by_wounds(victim) => {
                log.record(|| Event::Wounded { who, from, to: victim.now.wounds });
                if victim.stats.yields_at.is_some_and(|limit| victim.now.wounds.worst() >= Some(limit)) {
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

    /// A minion is out at any wound, and anyone with a named row when all of it is ticked.
    #[inline]
    pub fn is_out_by_wounds(&self, fighter: &Fighter) -> bool {
        let is_full = self.layout(&fighter.stats) == Layout::Named && fighter.now.wounds == self.boxes(fighter);
        is_full || self.is_spent(fighter) || (fighter.stats.minion && fighter.now.wounds != Wounds::NONE)
    }
}
