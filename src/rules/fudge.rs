//! What the Fudge fights share: ratings, margins, hits and regeneration.

use super::exchange::{Blow, Brunt, Footing, Reading, Spoils, Term};
use super::fighter::Fighter;
use super::options::{Knob, Mark, Value, knob, rising};
use super::pools::Pools;
use super::ride::Ride;
use super::track::Track;
use crate::dice::Face;
use crate::refusal::Result;
use crate::sheet::rating::SUPERB;

/// What a win is worth.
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
    pub mending: [i16; 4],
}

impl Fudge {
    pub fn new(stakes: Stakes, track: Track) -> Self {
        let mending = if matches!(track, Track::Ordeal { .. }) { [0, 0, 1, 2] } else { [-1, 0, 1, 2] };
        Self { risk: 0, stakes, track, expert: 6, followers: [2, 3], follower_hits: [-2, 2], mending }
    }

    #[inline(always)]
    pub fn terms(&self, fighter: &Fighter, footing: Footing, mut term: impl FnMut(Term, i32)) {
        let Fighter { kit, now, retinue, .. } = fighter;
        term(Term::Ability, kit.ability.into());
        if !kit.relentless {
            term(Term::Wounds, (-self.track.penalty(now.wounds)).into());
        }
        if retinue.present > 0 {
            let [each, most] = self.followers;
            term(Term::Followers, retinue.present.div_ceil(each as u16).min(most as u16).into());
        }
        if let Stakes::Ride(_) = self.stakes {
            term(Term::Riding, now.bonus.into());
        }
        if footing.mutual {
            term(Term::Raised, -i32::from(now.raised));
        }
        term(Term::Pushed, now.pushed.into());
    }

    #[inline]
    pub fn read(ratings: [i32; 2], dice: [Face; 2]) -> Reading {
        let lead = ratings[0] + i32::from(dice[0]) - ratings[1] - i32::from(dice[1]);
        Reading { ratings, grades: None, lead: lead.clamp(-10_000, 10_000) as i16 }
    }

    /// Whether a win by `margin` may be spent on a blow; if not, it builds without asking.
    #[inline]
    pub fn may_spend(&self, margin: i16) -> bool {
        match &self.stakes {
            Stakes::Ride(ride) => margin >= ride.cash_margin,
            Stakes::Pools(_) => true,
        }
    }

    /// What losing costs, whatever the winner does.
    #[inline]
    pub fn lose(&self, loser: &mut Fighter) {
        if let Stakes::Ride(_) = self.stakes {
            loser.now.bonus = 0;
        }
    }

    /// Plays the winner's choice. Gives what was cashed or driven home, if it makes a hit.
    #[inline(always)]
    pub fn settle(&self, winner: &mut Fighter, loser: &mut Fighter, margin: i16, spoils: Spoils) -> Option<i16> {
        let bonus = &mut winner.now.bonus;
        match (&self.stakes, spoils) {
            (Stakes::Ride(ride), Spoils::Build) => *bonus = ride.ridden(*bonus, margin),
            (Stakes::Pools(pools), Spoils::Build) => *bonus = pools.taken(*bonus, margin),
            (Stakes::Ride(_), Spoils::Spend) => return Some(std::mem::take(bonus).into()),
            (Stakes::Pools(pools), Spoils::Spend) => return pools.strike(&mut loser.now.bonus, margin),
        }
        None
    }

    /// The level of a hit that adds `added`. It may be below Terrible, where it does nothing.
    #[inline]
    pub fn hit_level(attacker: &Fighter, target: &Fighter, added: i16) -> i16 {
        (i16::from(target.now.risk) + added + attacker.kit.edge - target.kit.armour).min(SUPERB)
    }

    #[inline]
    pub fn blow(&self, attacker: &Fighter, target: &Fighter, added: i16, margin: i16) -> Blow {
        Blow { level: Self::hit_level(attacker, target, added), telling: margin >= self.expert }
    }

    /// The most that building can bring a bonus or a pool to.
    #[inline]
    pub fn ceiling(&self) -> i16 {
        match &self.stakes {
            Stakes::Ride(ride) => ride.ceiling(),
            Stakes::Pools(pools) => pools.cap,
        }
    }

    #[inline]
    pub fn ride(&self) -> Option<&Ride> {
        match &self.stakes {
            Stakes::Ride(ride) => Some(ride),
            Stakes::Pools(_) => None,
        }
    }

    pub fn may_raise(&self) -> bool {
        self.ride().is_some_and(|ride| ride.raise)
    }

    pub fn may_push(&self) -> bool {
        matches!(&self.stakes, Stakes::Pools(pools) if pools.push)
    }

    pub fn brunt(&self, blow: Blow) -> Brunt {
        match blow.level {
            level if level <= self.follower_hits[0] => Brunt::BenchesFollower,
            level if level <= self.follower_hits[1] => Brunt::LosesFollower,
            _ => Brunt::Leader,
        }
    }

    /// The level that a regeneration or healing roll must meet.
    pub fn resistance(&self, patient: &Fighter) -> i16 {
        self.mending[if patient.is_down() { 3 } else { patient.now.wounds.worst().map_or(0, |row| row as usize) }]
    }

    /// Clears a box of the worst wound. One who is down keeps their boxes, except in an ordeal.
    pub fn mend(&self, patient: &mut Fighter) {
        let keeps_boxes = patient.is_down() && !matches!(self.track, Track::Ordeal { .. });
        if let Some(worst) = patient.now.wounds.worst().filter(|_| !keeps_boxes) {
            patient.now.wounds[worst] -= 1;
        }
    }

    pub fn knobs(&mut self) -> Vec<Knob<'_>> {
        let mut knobs = vec![knob(
            "risk",
            "Risk",
            Mark::Source,
            "The level at which a hit starts. Higher makes for a shorter, chancier fight.",
            Value::Level(&mut self.risk),
        )];
        knobs.extend(match &mut self.stakes {
            Stakes::Ride(ride) => ride.knobs(),
            Stakes::Pools(pools) => pools.knobs(),
        });
        let mending = match (&self.track, &mut self.mending) {
            (Track::Ordeal { .. }, levels) => Value::Levels(levels, &["A box", "Hurt", "Very Hurt", "Out"]),
            (Track::Line { .. }, levels) => Value::Levels(levels, &["Scratch", "First injury", "Second injury", "Out"]),
            (Track::Rows { .. }, levels) => Value::Levels(levels, &["Scratch", "Hurt", "Very Hurt", "Out"]),
        };
        knobs.extend(self.track.knobs());
        knobs.extend([
            knob(
                "expert",
                "Expert margin",
                Mark::Source,
                "A win by this much is expert, and gets through immunity.",
                Value::Number(&mut self.expert, 1..=30),
            ),
            knob(
                "followers",
                "Followers' bonus",
                Mark::Ours,
                "+1 for every so many present, rounded up, to a most.",
                Value::Numbers(&mut self.followers, &["Followers for +1", "Highest bonus"], 1..=20),
            ),
            knob(
                "follower-hits",
                "Followers take hits",
                Mark::Ours,
                "A harder hit than these reaches the leader.",
                Value::Levels(&mut self.follower_hits, &["Benched up to", "Lost up to"]),
            ),
            knob(
                "mending",
                "Regeneration and healing",
                Mark::Ours,
                "What the roll must meet to mend the worst wound.",
                mending,
            ),
        ]);
        knobs
    }

    pub fn check(&self) -> Result<()> {
        if let Some(ride) = self.ride() {
            ride.check()?;
        }
        rising("follower-hits", &self.follower_hits, "a harder hit would do less")?;
        self.track.check()
    }
}
