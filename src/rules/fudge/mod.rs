//! The Fudge house rules. The winner of an exchange either builds up a bonus or a pool, or spends the win on a hit.
//! Each fighter has a *risk*, which is the level on the Fudge ladder at which a hit on them starts.

pub mod basics;
pub mod pools;
pub mod ride;
pub mod track;

use pools::Pools;
use ride::Ride;
use track::WoundTrack;

use super::common::CommonRules;
use super::dice_rule::DiceRule;
use super::event::{Event, EventLog};
use super::exchange::{
    Blow, Bout, Choice, Choices, Clash, ExchangeResult, FollowUp, Harm, Hit, HitTarget, Reading, Situation, Term,
    Verdict, Win, WonBy,
};
use super::fighter::{Fighter, Presence, Stats};
use super::moves::{Declaration, Declarations, MoveKind};
use super::options::HasOptions;
use super::options::Provenance::{Ours, Source};
use super::options::{RuleOption, Value, rising};
use super::own_state::{OwnState, Stake};
use super::system::{Facts, FightSystem, Layout, Track};
use crate::refusal::Result;
use crate::sheet::Wounds;
use crate::sheet::rating::{SUPERB, TERRIBLE};

pub fn stake(fighter: &Fighter) -> Stake {
    if let OwnState::Stake(stake) = fighter.now.own { stake } else { Stake::default() }
}

/// Whether wins build a riding bonus or fill a pool, with the options for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stakes {
    Ride(Ride),
    Pools(Pools),
}

/// The options of the presets that use the Fudge house rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fudge {
    /// The risk that every fighter starts with.
    pub risk: i16,
    pub stakes: Stakes,
    pub track: WoundTrack,
    /// The least margin that gets through immunity.
    pub expert: i16,
    /// How many followers are needed for each +1, and the highest bonus that followers can give.
    pub followers: [i16; 2],
    /// The hardest hit that benches a follower, and the hardest that loses one.
    pub follower_hits: [i16; 2],
    /// The level that a healing roll must meet for each of the three rows of wounds, and for a patient who is down.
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
    /// The fudge points that the victim spent to lower the hit.
    pub points: i16,
}

impl HitSum {
    pub fn new(attacker: &Fighter, target: &Fighter, added: i16, points: u8) -> Self {
        let risk = stake(target).risk.into();
        Self { risk, added, edge: attacker.stats.edge, armour: target.stats.armour, points: points.into() }
    }

    pub fn uncapped(self) -> i16 {
        self.risk + self.added + self.edge - self.armour
    }

    /// The hit's level, capped at Superb and then lowered by any points spent. A hit below Terrible does nothing.
    pub fn level(self) -> i16 {
        self.uncapped().min(SUPERB) - self.points
    }
}

impl Fudge {
    pub fn new(stakes: Stakes, track: WoundTrack) -> Self {
        let healing = if matches!(track, WoundTrack::Ordeal { .. }) { [0, 0, 1, 2] } else { [-1, 0, 1, 2] };
        Self { risk: 0, stakes, track, expert: 6, followers: [2, 3], follower_hits: [-2, 2], healing }
    }

    /// Spends a win by `margin`. Returns the levels that it adds to the hit, or `None` if it makes no hit.
    pub fn spend(&self, winner: &mut Stake, loser: &mut Stake, margin: i16) -> Option<i16> {
        match &self.stakes {
            Stakes::Ride(_) => Some(std::mem::take(&mut winner.bonus).into()),
            Stakes::Pools(pools) => pools.strike(&mut loser.bonus, margin),
        }
    }

    /// Lets a win ride, or takes it into the winner's pool.
    fn build(&self, win: Win, winner: &mut Fighter, log: &mut impl EventLog) {
        let from = stake(winner).bonus;
        let to = match &self.stakes {
            Stakes::Ride(ride) => ride.ridden(from, win.margin()),
            Stakes::Pools(pools) => pools.taken(from, win.margin()),
        };
        winner.now.own.set_held(to.into());
        log.record(|| Event::Builds { who: win.winner, from, to });
    }

    /// Cashes in a riding bonus, or strikes at the loser's pool, and plays any hit that comes of it.
    fn cash_or_strike(&self, win: Win, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let before = [win.winner, win.loser].map(|id| stake(&fighters[id]));
        let [mut winner_stake, mut loser_stake] = before;
        let added = self.spend(&mut winner_stake, &mut loser_stake, win.margin());
        fighters[win.winner].now.own = OwnState::Stake(winner_stake);
        fighters[win.loser].now.own = OwnState::Stake(loser_stake);
        log.record(|| match self.stakes {
            Stakes::Ride(_) => Event::Spends { who: win.winner, was: before[0].bonus, left: 0 },
            Stakes::Pools(_) => Event::Spends { who: win.winner, was: before[1].bonus, left: loser_stake.bonus },
        });
        let Some(added) = added else { return FollowUp::Nothing };

        let level = HitSum::new(&fighters[win.winner], &fighters[win.loser], added, win.mitigation.points).level();
        for _ in 0..win.mitigation.points {
            log.record(|| Event::SpendsPoint(win.loser));
        }
        log.record(|| Event::Hit { on: win.loser, level });
        if level < TERRIBLE {
            log.record(|| Event::Unharmed(win.loser));
            return FollowUp::Nothing;
        }
        let [benches_up_to, loses_up_to] = self.follower_hits;
        let target = match level {
            _ if level <= benches_up_to => HitTarget::BenchesFollower,
            _ if level <= loses_up_to => HitTarget::LosesFollower,
            _ => HitTarget::Leader,
        };
        self.strike(win.hit(Blow { level, pierces_immunity: win.margin() >= self.expert }), target, fighters, log)
    }
}

impl FightSystem for Fudge {
    fn facts(&self) -> Facts {
        let (choices, declaration) = match &self.stakes {
            Stakes::Ride(ride) => {
                let [narrow, clear, wide, expert] = ride.margins;
                let thresholds = Some([1, narrow, clear, wide, expert, ride.cash_margin, self.expert]);
                let choices = Choices {
                    build: Choice::Ride,
                    spend: Choice::Cash,
                    ceiling: ride.ceiling(),
                    cap: ride.cap,
                    thresholds,
                };
                (choices, ride.raise.then_some(MoveKind::Raise))
            }
            Stakes::Pools(Pools { cap, push, .. }) => {
                let choices =
                    Choices { build: Choice::Take, spend: Choice::Strike, ceiling: *cap, cap: *cap, thresholds: None };
                (choices, push.then_some(MoveKind::Push))
            }
        };
        Facts { choices: Some(choices), declaration, ..Facts::plain(DiceRule::Added) }
    }

    fn opening(&self, _: &Stats, _: &[i16]) -> OwnState {
        OwnState::Stake(Stake { bonus: 0, risk: self.risk as i8 })
    }

    fn terms(&self, fighter: &Fighter, situation: Situation<'_>, mut term: impl FnMut(Term, i32)) {
        let Fighter { stats, now, followers, .. } = fighter;
        term(Term::Ability, stats.ability.into());
        if now.wounds != Wounds::NONE && !stats.relentless {
            term(Term::Wounds, -i32::from(self.track.penalty(now.wounds)));
        }
        if followers.present > 0 {
            term(Term::Followers, basics::followers_bonus(self.followers, followers.present));
        }
        if let Stakes::Ride(_) = self.stakes {
            term(Term::Riding, stake(fighter).bonus.into());
        }
        match now.declared {
            Some(Declaration::Raise(by)) if situation.mutual => term(Term::Raised, -i32::from(by)),
            Some(Declaration::Push(by)) => term(Term::Pushed, by.into()),
            _ => {}
        }
    }

    fn declarations(&self, bout: Bout, place: usize, fighters: &[Fighter]) -> Option<Declarations> {
        let stakes = bout.pair.map(|id| stake(&fighters[id]));
        match &self.stakes {
            Stakes::Ride(ride) if ride.raise && bout.is_mutual() => {
                Some(Declarations::Raises { most: (SUPERB - i16::from(stakes[0].risk.min(stakes[1].risk))) as u16 })
            }
            Stakes::Pools(pools) if pools.push => Some(Declarations::Pushes { most: stakes[place].bonus.into() }),
            _ => None,
        }
    }

    fn read(&self, clash: Clash<'_>) -> ExchangeResult {
        let plain = DiceRule::Added.contest(clash.ratings, clash.dice);
        ExchangeResult::new(plain, clash.victory(plain.lead, |_| WonBy::Lead(plain.lead.abs())))
    }

    /// Plays a win in up to two calls. The first has no choice in its verdict, and usually asks the winner for one. The
    /// second plays that choice.
    fn apply(&self, verdict: Verdict, fighters: &mut [Fighter], log: &mut impl EventLog) -> FollowUp {
        let Some(win) = verdict.win() else { return FollowUp::Nothing };
        match verdict.choice {
            Some(choice) if choice.spends() => return self.cash_or_strike(win, fighters, log),
            Some(_) => {}
            None => {
                // A riding bonus is lost with the exchange, even if the winner can do no harm.
                if let (Stakes::Ride(_), was @ 1..) = (&self.stakes, stake(&fighters[win.loser]).bonus) {
                    fighters[win.loser].now.own.set_held(0);
                    log.record(|| Event::LosesBonus { who: win.loser, was });
                }
                if self.usable_win(verdict, fighters, log).is_none() {
                    return FollowUp::Nothing;
                }
                let is_too_narrow_to_cash =
                    matches!(&self.stakes, Stakes::Ride(ride) if win.margin() < ride.cash_margin);
                if !is_too_narrow_to_cash {
                    return FollowUp::Choice(win);
                }
            }
        }
        self.build(win, &mut fighters[win.winner], log);
        FollowUp::Nothing
    }

    fn harm(&self, hit: Hit, fighters: &mut [Fighter], log: &mut impl EventLog) -> Option<Presence> {
        let mut harm = Harm::Nothing;
        let out = self.wound(hit, &mut fighters[hit.victim], log, |victim| {
            harm = self.track.wound(&victim.stats, &mut victim.now.wounds, hit.blow.level);
            harm
        });
        if harm != Harm::Nothing && matches!(&self.stakes, Stakes::Ride(ride) if ride.risk_resets) {
            for id in [hit.attacker, hit.victim] {
                fighters[id].now.own.set_risk(self.risk as i8);
            }
        }
        out
    }

    fn track(&self, fighter: &Fighter) -> Track {
        let layout = match self.track {
            WoundTrack::Rows { .. } => Layout::Rows,
            WoundTrack::Line { .. } => Layout::Line,
            WoundTrack::Ordeal { .. } => Layout::Named,
        };
        Track { layout, boxes: self.track.boxes(&fighter.stats), resistance: basics::resistance(self.healing, fighter) }
    }

    fn fit(&self, stats: &Stats, ticked: Wounds) -> Wounds {
        self.track.fit(stats, ticked)
    }

    fn is_spent(&self, fighter: &Fighter) -> bool {
        matches!(self.track, WoundTrack::Ordeal { .. }) && fighter.now.wounds == self.track.boxes(&fighter.stats)
    }

    /// A success clears a box of the worst wound. A patient who is down keeps their boxes ticked, except in an ordeal.
    fn mend(&self, patient: &mut Fighter, reading: Reading) -> bool {
        if reading.lead >= 0 && (!patient.is_down() || matches!(self.track, WoundTrack::Ordeal { .. })) {
            basics::clear_worst_box(patient);
        }
        reading.lead >= 0
    }
}

impl HasOptions for Fudge {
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
            (WoundTrack::Ordeal { .. }, levels) => Value::Levels(levels, &["A box", "Hurt", "Very Hurt", "Out"]),
            (WoundTrack::Line { .. }, levels) => {
                Value::Levels(levels, &["Scratch", "First injury", "Second injury", "Out"])
            }
            (WoundTrack::Rows { .. }, levels) => Value::Levels(levels, &["Scratch", "Hurt", "Very Hurt", "Out"]),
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
