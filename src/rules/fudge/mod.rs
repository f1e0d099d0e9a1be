//! The Fudge house rules, in which a winner either builds up a bonus or a pool, or spends the win on a hit whose level
//! starts at the loser's risk.

pub mod basics;
pub mod pools;
pub mod ride;
pub mod track;

use pools::Pools;
use ride::Ride;
use track::Track;

use super::event::{Event, EventLog};
use super::exchange::{
    Blow, Bout, Choice, Choices, Declaration, ExchangeResult, Grade, Harm, HitTarget, Reading, Resolution, Situation,
    Term, Win,
};
use super::fighter::{Fighter, Stake, Stats, SystemState};
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value, rising};
use super::system::{Clash, Features, FightSystem, Layout, PointUse};
use crate::dice::{Die, Face};
use crate::refusal::Result;
use crate::sheet::rating::{SUPERB, TERRIBLE};
use crate::sheet::{Scale, Wounds};

/// Whether wins build a riding bonus or fill a pool, with the options for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stakes {
    Ride(Ride),
    Pools(Pools),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fudge {
    pub risk: i16,
    pub stakes: Stakes,
    pub track: Track,
    pub expert: i16,
    /// How many followers give +1, and the most that they give.
    pub followers: [i16; 2],
    /// The hardest hit that benches a follower, and the hardest that loses one.
    pub follower_hits: [i16; 2],
    /// What regeneration must meet for each row of wounds, and when out.
    pub healing: [i16; 4],
}

/// The parts of a hit's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitSum {
    pub risk: i16,
    /// The levels added by the bonus that was cashed, or by the part of a strike that the loser's pool did not cover.
    pub added: i16,
    pub edge: i16,
    pub armour: i16,
    pub points: i16,
}

impl HitSum {
    #[inline]
    pub fn new(attacker: &Fighter, target: &Fighter, added: i16, points: u8) -> Self {
        let risk = target.now.system.stake().risk.into();
        Self { risk, added, edge: attacker.stats.edge, armour: target.stats.armour, points: points.into() }
    }

    #[inline]
    pub fn uncapped(self) -> i16 {
        self.risk + self.added + self.edge - self.armour
    }

    /// The hit's level, capped at Superb and then lowered by any points spent. A hit below Terrible does nothing.
    #[inline]
    pub fn level(self) -> i16 {
        self.uncapped().min(SUPERB) - self.points
    }
}

impl Fudge {
    pub fn new(stakes: Stakes, track: Track) -> Self {
        let healing = if matches!(track, Track::Ordeal { .. }) { [0, 0, 1, 2] } else { [-1, 0, 1, 2] };
        Self { risk: 0, stakes, track, expert: 6, followers: [2, 3], follower_hits: [-2, 2], healing }
    }

    /// Spends a win by `margin`. Returns the levels that it adds to the hit, or `None` if it makes no hit.
    #[inline(always)]
    pub fn spend(&self, winner: &mut Stake, loser: &mut Stake, margin: i16) -> Option<i16> {
        match &self.stakes {
            Stakes::Ride(_) => Some(std::mem::take(&mut winner.bonus).into()),
            Stakes::Pools(pools) => pools.strike(&mut loser.bonus, margin),
        }
    }
}

impl FightSystem for Fudge {
    #[inline(always)]
    fn features(&self) -> Features {
        let (build, spend, [ceiling, cap], declaration) = match &self.stakes {
            Stakes::Ride(ride) => {
                (Choice::Ride, Choice::Cash, [ride.ceiling(), ride.cap], ride.raise.then_some(Declaration::Raise))
            }
            Stakes::Pools(pools) => {
                (Choice::Take, Choice::Strike, [pools.cap; 2], pools.push.then_some(Declaration::Push))
            }
        };
        Features {
            opening: SystemState::Stake(Stake { risk: self.risk as i8, ..Stake::default() }),
            choices: Some(Choices { build, spend, ceiling, cap }),
            declaration,
            ..Features::plain(Scale::Fudge, Die::Fudge, PointUse::LowersHit)
        }
    }

    #[inline(always)]
    fn terms(&self, fighter: &Fighter, situation: Situation, mut term: impl FnMut(Term, i32)) {
        let (ability, stake, present) = (fighter.stats.ability, fighter.now.system.stake(), fighter.followers.present);
        term(Term::Ability, ability.into());
        term(Term::Wounds, self.weakened(fighter, 0));
        if present > 0 {
            term(Term::Followers, basics::followers_bonus(self.followers, present));
        }
        if let Stakes::Ride(_) = self.stakes {
            term(Term::Riding, stake.bonus.into());
        }
        if situation.mutual {
            term(Term::Raised, -i32::from(stake.raised));
        }
        term(Term::Pushed, stake.pushed.into());
    }

    #[inline(always)]
    fn weakened(&self, fighter: &Fighter, ability: i16) -> i32 {
        let is_unhampered = fighter.now.wounds == Wounds::NONE || fighter.stats.relentless;
        (ability - if is_unhampered { 0 } else { self.track.penalty(fighter.now.wounds) }).into()
    }

    fn test(&self, rating: i32, die: Face) -> (i32, Option<Grade>) {
        (rating + i32::from(die), None)
    }

    #[inline]
    fn contest(&self, ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        basics::contest(ratings, dice)
    }

    #[inline(always)]
    fn read(&self, Clash { ratings, dice, .. }: Clash<'_>) -> ExchangeResult {
        let plain = self.contest(ratings, dice);
        ExchangeResult { plain, armed: None, lead: plain.lead }
    }

    fn least_alike(&self, margin: i16) -> i16 {
        let Stakes::Ride(ride) = &self.stakes else { return margin };
        let thresholds = ride.margins.into_iter().chain([1, ride.cash_margin, self.expert]);
        thresholds.filter(|&least| least <= margin).max().unwrap_or(0)
    }

    #[inline]
    fn most_to_declare(&self, pair: [&Fighter; 2], place: usize, bout: Bout) -> u16 {
        let stake = |place: usize| pair[place].now.system.stake();
        match self.features().declaration {
            Some(Declaration::Raise) if bout.is_mutual() => {
                (SUPERB - i16::from(stake(0).risk.min(stake(1).risk))) as u16
            }
            Some(Declaration::Push) => stake(place).bonus.into(),
            _ => 0,
        }
    }

    #[inline]
    fn declare(&self, declarer: &mut Fighter, foe: &mut Fighter, by: u16) {
        let (own, by) = (&mut declarer.now.system, by as u8);
        match self.stakes {
            Stakes::Ride(_) => {
                own.change_stake(|stake| stake.raised = stake.raised.saturating_add(by));
                for state in [own, &mut foe.now.system] {
                    state.change_stake(|stake| stake.risk = (i16::from(stake.risk) + i16::from(by)).min(SUPERB) as i8);
                }
            }
            Stakes::Pools(_) => own.change_stake(|stake| {
                (stake.bonus, stake.pushed) = (stake.bonus - by, stake.pushed.saturating_add(by))
            }),
        }
    }

    #[inline(always)]
    fn lose(&self, win: Win, loser: &mut Fighter, log: &mut impl EventLog) {
        if let (Stakes::Ride(_), SystemState::Stake(Stake { bonus, .. })) = (&self.stakes, &mut loser.now.system)
            && let was @ 1.. = std::mem::take(bonus)
        {
            log.record(|| Event::LosesBonus { who: win.loser, was });
        }
    }

    #[inline(always)]
    fn resolve(
        &self,
        win: Win,
        choice: Option<Choice>,
        pair: [&mut Fighter; 2],
        log: &mut impl EventLog,
    ) -> Resolution {
        let too_narrow = matches!(&self.stakes, Stakes::Ride(ride) if win.margin < ride.cash_margin);
        if choice.is_none() && !too_narrow {
            return Resolution::NeedsChoice;
        }
        let ([winner, loser], who) = (pair, win.winner);
        let (SystemState::Stake(own), SystemState::Stake(theirs)) = (&mut winner.now.system, &mut loser.now.system)
        else {
            return Resolution::NoBlow;
        };
        let (held, pool) = (own.bonus, theirs.bonus);
        if !choice.is_some_and(Choice::spends) {
            own.bonus = match &self.stakes {
                Stakes::Ride(ride) => ride.ridden(held, win.margin),
                Stakes::Pools(pools) => pools.taken(held, win.margin),
            };
            log.record(|| Event::Builds { who, from: held, to: own.bonus });
            return Resolution::NoBlow;
        }
        let added = self.spend(own, theirs, win.margin);
        log.record(|| match self.stakes {
            Stakes::Ride(_) => Event::Spends { who, was: held, left: 0 },
            Stakes::Pools(_) => Event::Spends { who, was: pool, left: theirs.bonus },
        });
        let Some(added) = added else { return Resolution::NoBlow };
        let level = HitSum::new(winner, loser, added, win.mitigation.points).level();
        (0..win.mitigation.points).for_each(|_| log.record(|| Event::SpendsPoint(win.loser)));
        log.record(|| Event::Hit { on: win.loser, level });
        if level < TERRIBLE {
            log.record(|| Event::Unharmed(win.loser));
            return Resolution::NoBlow;
        }
        Resolution::Blow(Blow { level, pierces_immunity: win.margin >= self.expert })
    }

    fn hit_target(&self, blow: Blow) -> HitTarget {
        match blow.level {
            level if level <= self.follower_hits[0] => HitTarget::BenchesFollower,
            level if level <= self.follower_hits[1] => HitTarget::LosesFollower,
            _ => HitTarget::Leader,
        }
    }

    #[inline]
    fn wound(&self, attacker: &mut Fighter, victim: &mut Fighter, blow: Blow) -> Harm {
        let harm = self.track.wound(&victim.stats, &mut victim.now.wounds, blow.level);
        if harm != Harm::Nothing && matches!(&self.stakes, Stakes::Ride(ride) if ride.risk_resets) {
            for fighter in [attacker, victim] {
                fighter.now.system.change_stake(|stake| stake.risk = self.risk as i8);
            }
        }
        harm
    }

    #[inline]
    fn layout(&self, _: &Stats) -> Layout {
        match self.track {
            Track::Rows { .. } => Layout::Rows,
            Track::Line { .. } => Layout::Line,
            Track::Ordeal { .. } => Layout::Named,
        }
    }

    fn boxes(&self, fighter: &Fighter) -> Wounds {
        self.track.boxes(&fighter.stats)
    }

    fn fit(&self, stats: &Stats, wounds: Wounds) -> Wounds {
        self.track.fit(stats, wounds)
    }

    fn resistance(&self, patient: &Fighter) -> i16 {
        basics::resistance(self.healing, patient)
    }

    /// A success clears a box of the worst wound. A patient who is down keeps their boxes ticked, except in an ordeal.
    fn heal(&self, patient: &mut Fighter, rating: i16, dice: [Face; 2]) -> (Reading, bool) {
        let keeps_boxes = patient.is_down() && !matches!(self.track, Track::Ordeal { .. });
        basics::heal(self.healing, patient, rating, dice[0], keeps_boxes)
    }

    fn options(&mut self) -> Vec<RuleOption<'_>> {
        let mut options = vec![
            Source
                .option("risk", "Risk", Value::Level(&mut self.risk))
                .help("The level at which a hit starts. Higher makes for a shorter, chancier fight."),
        ];
        options.extend(match &mut self.stakes {
            Stakes::Ride(ride) => ride.options(),
            Stakes::Pools(pools) => pools.options(),
        });
        let healing = match (&self.track, &mut self.healing) {
            (Track::Ordeal { .. }, levels) => Value::Levels(levels, &["A box", "Hurt", "Very Hurt", "Out"]),
            (Track::Line { .. }, levels) => Value::Levels(levels, &["Scratch", "First injury", "Second injury", "Out"]),
            (Track::Rows { .. }, levels) => Value::Levels(levels, &["Scratch", "Hurt", "Very Hurt", "Out"]),
        };
        options.extend(self.track.options());
        options.extend([
            basics::expert_option(&mut self.expert),
            basics::followers_option(&mut self.followers),
            Ours.option(
                "follower-hits",
                "Followers take hits",
                Value::Levels(&mut self.follower_hits, &["Benched up to", "Lost up to"]),
            )
            .help("A harder hit than these reaches the leader."),
            basics::healing_option(healing),
        ]);
        options
    }

    fn check(&self) -> Result<()> {
        if let Stakes::Ride(ride) = &self.stakes {
            ride.check()?;
        }
        rising("follower-hits", &self.follower_hits, "a harder hit would do less")?;
        self.track.check()
    }
}
