//! The figures that make up the odds: win chances, lengths and how each fighter ends, with the method that found them.

use super::solver::Value;
use super::{Effort, Tactic};
use crate::encounter::Outcome;
use crate::encounter::melee::Melee;
use crate::rules::fighter::{Fighter, Id, Presence, Side};
use crate::rules::goals::GoalMet;

/// A contest drags if it lasts longer than this on average.
const DRAGGING_ROUNDS: f64 = 10.0;
/// Half of a 95% interval is this many standard errors wide.
pub(super) const CONFIDENCE: f64 = 1.96;

/// Why a contest was not solved exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The query asked for a simulation.
    Asked,
    /// The contest has more than two contestants.
    Crowd,
    /// Solving it would take too many transitions.
    OverBudget,
}

/// How the odds were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Exact,
    Simulated {
        runs: usize,
        reason: Reason,
        /// Whether the `best` tactic played as `casual` does, because the contest was too large for anything better.
        is_best_played_casually: bool,
    },
    /// The win chances come from a learned value. The other figures come from `runs` contests played by that value.
    Learned {
        runs: usize,
        reason: Reason,
        effort: Effort,
    },
}

impl Method {
    /// The range in which a win chance that was found by this method truly lies. That is Wilson's 95% interval for a
    /// simulated chance, and the measured error for a learned chance. An exact chance has a range of no width.
    pub fn interval(self, chance: f64) -> [f64; 2] {
        let runs = match self {
            Self::Exact => return [chance; 2],
            Self::Simulated { runs, .. } => runs,
            Self::Learned { effort, .. } => {
                // The error is largest at 50%, and shrinks towards 0% and 100% as a standard deviation does.
                let half = effort.learned_error() * (4.0 * chance * (1.0 - chance)).clamp(0.1, 1.0).sqrt();
                return [-half, half].map(|half| (chance + half).clamp(0.0, 1.0));
            }
        };
        let spread = CONFIDENCE * CONFIDENCE / runs as f64;
        let half = (spread * (chance * (1.0 - chance)).max(0.0) + spread * spread / 4.0).sqrt();
        [-half, half].map(|half| ((chance + spread / 2.0 + half) / (1.0 + spread)).clamp(0.0, 1.0))
    }

    /// Half the width of [`Method::interval`].
    pub fn margin(self, chance: f64) -> f64 {
        let [low, high] = self.interval(chance);
        (high - low) / 2.0
    }
}

/// How a fighter comes out of a fight. A fighter who is still standing is classed by their worst wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Unhurt,
    Light,
    Hurt,
    Severe,
    /// The fighter yielded, fled or was removed.
    Left,
    Down,
}

impl End {
    pub const ALL: [Self; 6] = [Self::Unhurt, Self::Light, Self::Hurt, Self::Severe, Self::Left, Self::Down];

    /// The fate of a fighter who is sure to end this way, in a fight that ends at all with this `chance`.
    pub(super) fn as_fate(self, chance: f64) -> Fate {
        Fate(Self::ALL.map(|end| if end == self { chance } else { 0.0 }))
    }

    /// Whether ending this way makes `fighter` a loss to their side. A fighter whom the GM removed does not count.
    pub(super) fn is_loss(self, fighter: &Fighter) -> bool {
        matches!(self, Self::Left | Self::Down) && fighter.presence != Presence::Removed
    }

    /// Calls `each` with how each fighter ends. This uses up the groups' counts of heirs, so the melee is of no use
    /// afterwards.
    pub(super) fn of_each(melee: &mut Melee<'_>, mut each: impl FnMut(Id, Self)) {
        for &id in &melee.setup.order {
            let now = melee[id].now;
            let end = match melee[id].presence {
                // A melee only counts a group's losses, so they are assigned to the group's last members.
                Presence::Following(leader) if melee[leader].followers.heirs == 0 => Self::Down,
                Presence::Following(leader) => {
                    melee[leader].followers.heirs -= 1;
                    Self::Unhurt
                }
                Presence::Standing | Presence::Expected => {
                    now.ticked().worst().map_or(Self::Unhurt, |row| Self::ALL[1 + row as usize])
                }
                Presence::Down | Presence::Finished => Self::Down,
                _ => Self::Left,
            };
            each(id, end);
        }
    }
}

/// The chance of each [`End`] for one fighter. They add up to the chance that the fight ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fate(pub [f64; End::ALL.len()]);

impl Fate {
    pub fn chance(&self, end: End) -> f64 {
        self.0[end as usize]
    }

    pub fn down(&self) -> f64 {
        self.chance(End::Down)
    }
}

/// How a side can come to win a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The side held out until the round that its goal names.
    Held,
    /// The foes took as many losses as their goal allows, and ran.
    FoesBroke,
    VitalFoeLost,
    /// The foes have nobody standing who can fight.
    FoesWipedOut,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Held, Self::FoesBroke, Self::VitalFoeLost, Self::FoesWipedOut];

    fn of(decided_by: Option<GoalMet>) -> Self {
        match decided_by {
            Some(GoalMet::Held { .. }) => Self::Held,
            Some(GoalMet::Broke(_)) => Self::FoesBroke,
            Some(GoalMet::VitalLost(_)) => Self::VitalFoeLost,
            Some(GoalMet::OnlyHelpless(_)) | None => Self::FoesWipedOut,
        }
    }
}

/// One side's chance of winning in each [`Way`]. They add up to its win chance.
pub type Ways = [f64; Way::ALL.len()];

/// The layout of a flat list of counts that describe how a fight ended. In order, the list holds each fighter's
/// [`End`], whether each side lost anyone, the points that each side spent, and the [`Way`] in which each side won.
pub(super) struct Endings {
    /// The fighters as they stand in the state that was asked about.
    fighters: Vec<Fighter>,
    sides: usize,
}

impl Endings {
    pub fn of(start: &Melee<'_>) -> Self {
        let sides = start.fighters.iter().map(|fighter| fighter.stats.side.index() + 1).max().unwrap_or(0);
        Self { fighters: start.fighters.clone(), sides }
    }

    pub fn len(&self) -> usize {
        self.fighters.len() * End::ALL.len() + (2 + Way::ALL.len()) * self.sides
    }

    /// Counts the fight that ended as `end`, by calling `add` with each place in the list and the amount to add there.
    /// The melee is of no use afterwards.
    pub fn count(&self, end: &mut Melee<'_>, mut add: impl FnMut(usize, u32)) {
        // The fighters' ends come first in the list. These are the places at which its other three parts start.
        let losses_start = self.fighters.len() * End::ALL.len();
        let points_start = losses_start + self.sides;
        let ways_start = points_start + self.sides;
        let mut has_lost = [false; crate::limits::SIDES];
        let mut is_pool_counted = false;
        for (before, after) in self.fighters.iter().zip(&end.fighters) {
            if after.points >= before.points {
                continue;
            }
            // Everyone who shares the pool has lost the points that were spent from it, which count only once.
            let from_pool = before.pooled - after.pooled;
            let repeated = if is_pool_counted { from_pool } else { 0 };
            is_pool_counted |= from_pool > 0;
            add(points_start + before.stats.side.index(), (before.points - after.points - repeated).into());
        }
        if let Some(Outcome::Won(side)) = end.outcome {
            add(ways_start + side.index() * Way::ALL.len() + Way::of(end.decided_by) as usize, 1);
        }
        End::of_each(end, |id, end| {
            let fighter = &self.fighters[id.index()];
            has_lost[fighter.stats.side.index()] |= end.is_loss(fighter);
            add(id.index() * End::ALL.len() + end as usize, 1);
        });
        for side in (0..self.sides).filter(|&side| has_lost[side]) {
            add(losses_start + side, 1);
        }
    }

    /// Copies the mean of each place in the list into `odds`. Places missing from the end of `means` count as 0.
    pub fn fill(&self, odds: &mut Odds, means: &[f64]) {
        let mut means = means.iter().copied().chain(std::iter::repeat(0.0));
        odds.fates = self.fighters.iter().map(|_| Fate(End::ALL.map(|_| means.next().unwrap_or(0.0)))).collect();
        odds.any_down = means.by_ref().take(self.sides).map(|chance| chance.min(1.0)).collect();
        odds.points_spent = means.by_ref().take(self.sides).collect();
        odds.ways = (0..self.sides).map(|_| Way::ALL.map(|_| means.next().unwrap_or(0.0))).collect();
    }
}

/// The odds of a contest. Every figure counts from the state asked about, and the round under way is the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub method: Method,
    /// Each side's tactic, indexed by side.
    pub tactics: Vec<Tactic>,
    /// Each side's win chance, indexed by side.
    pub win: Vec<f64>,
    /// The chance that the contest ends with no winner: a draw, or a failed challenge.
    pub no_winner: f64,
    /// The chance that the contest never ends or, in a simulation, outlasts 1,000 rounds.
    pub undecided: f64,
    /// The mean length of the contests that end. It is 0 if the contest is already over, or can never end.
    pub mean_rounds: f64,
    /// The mean length with casual play, if `mean_rounds` is longer only because a side with next to no chance plays
    /// for time, which real players do not do. It is worked out only with `Query::detail`.
    pub rounds_without_stalling: Option<f64>,
    /// Half of the 95% interval of `mean_rounds`.
    pub rounds_margin: f64,
    /// The chance of ending in the first round, the second and so on. Empty without `Query::detail`.
    pub rounds: Vec<f64>,
    /// Each fighter's fate, indexed by id. Empty without `Query::detail`, and outside a fight.
    pub fates: Vec<Fate>,
    /// For each side, the chance that at least one of its fighters ends down, yielded or fled. Filled only with
    /// `fates`.
    pub any_down: Vec<f64>,
    /// For each side, the mean number of points that it spends. Filled only with `fates`.
    pub points_spent: Vec<f64>,
    /// For each side, its chance of winning in each way. Filled only with `fates`.
    pub ways: Vec<Ways>,
}

impl Odds {
    /// Exact odds with no chance given to anything yet.
    pub(super) fn blank(tactics: Vec<Tactic>) -> Self {
        Self {
            method: Method::Exact,
            win: vec![0.0; tactics.len()],
            tactics,
            no_winner: 0.0,
            undecided: 0.0,
            mean_rounds: 0.0,
            rounds_without_stalling: None,
            rounds_margin: 0.0,
            rounds: Vec::new(),
            fates: Vec::new(),
            any_down: Vec::new(),
            points_spent: Vec::new(),
            ways: Vec::new(),
        }
    }

    /// Adds `chance` to the chance of `outcome`.
    pub(super) fn credit(&mut self, outcome: Outcome, chance: f64) {
        match outcome {
            Outcome::Won(side) if side.index() < self.win.len() => self.win[side.index()] += chance,
            _ => self.no_winner += chance,
        }
    }

    /// Exact odds from the solver's `value`. `sides` says which side is in each of the solver's two seats.
    pub(super) fn solved(value: Value, sides: [Side; 2], tactics: Vec<Tactic>) -> Self {
        let mut odds = Self::blank(tactics);
        for (side, chance) in sides.into_iter().zip(value.win) {
            odds.credit(Outcome::Won(side), chance.min(1.0));
        }
        odds.no_winner += value.no_winner.min(1.0);
        // A tiny chance of never ending is only rounding error.
        let undecided = 1.0 - value.ends();
        odds.undecided = if undecided > 1e-10 { undecided } else { 0.0 };
        odds.mean_rounds = if value.ends() > 0.0 { value.rounds / value.ends() } else { 0.0 };
        odds
    }

    /// The odds of a contest that is already over. If it was a fight, the fates are read from `melee`.
    pub(super) fn ended(outcome: Outcome, melee: Option<Melee<'_>>, tactics: Vec<Tactic>) -> Self {
        let mut odds = Self::blank(tactics);
        odds.credit(outcome, 1.0);
        if let Some(mut melee) = melee {
            let endings = Endings { sides: odds.win.len(), ..Endings::of(&melee) };
            let mut counts = vec![0.0; endings.len()];
            endings.count(&mut melee, |place, count| counts[place] += f64::from(count));
            endings.fill(&mut odds, &counts);
        }
        odds
    }

    /// The odds before a roll. `results` holds the chance of each result of the roll, and the odds after it.
    pub(super) fn blend(tactics: Vec<Tactic>, results: &[(f64, Self)]) -> Self {
        fn add(sum: &mut [f64], share: f64, part: &[f64]) {
            sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += share * part);
        }
        let mut blend = Self::blank(tactics);
        let ends: f64 = results.iter().map(|(chance, odds)| chance * (1.0 - odds.undecided)).sum();
        for (chance, odds) in results {
            if !odds.is_exact() {
                blend.method = odds.method;
            }
            add(&mut blend.win, *chance, &odds.win);
            blend.no_winner += chance * odds.no_winner;
            blend.undecided += chance * odds.undecided;
            blend.mean_rounds += chance * (1.0 - odds.undecided) * odds.mean_rounds / ends.max(f64::MIN_POSITIVE);
            blend.rounds_margin += chance * odds.rounds_margin;
            blend.rounds.resize(blend.rounds.len().max(odds.rounds.len()), 0.0);
            add(&mut blend.rounds, *chance, &odds.rounds);
            for (sums, figures) in
                [(&mut blend.any_down, &odds.any_down), (&mut blend.points_spent, &odds.points_spent)]
            {
                sums.resize(figures.len(), 0.0);
                add(sums, *chance, figures);
            }
            blend.ways.resize(odds.ways.len(), Ways::default());
            blend.ways.iter_mut().zip(&odds.ways).for_each(|(sum, ways)| add(sum, *chance, ways));
            blend.fates.resize(odds.fates.len(), Fate::default());
            blend.fates.iter_mut().zip(&odds.fates).for_each(|(sum, fate)| add(&mut sum.0, *chance, &fate.0));
        }
        blend
    }

    pub fn is_exact(&self) -> bool {
        self.method == Method::Exact
    }

    pub fn chance(&self, side: Side) -> f64 {
        self.win.get(side.index()).copied().unwrap_or(0.0)
    }

    /// Half the width of the range in which a win chance in these odds truly lies.
    pub fn margin(&self, chance: f64) -> f64 {
        self.method.margin(chance)
    }

    /// Whether `side` has a better chance here than in `other`, by more than the margin of error.
    pub fn is_clearly_better(&self, other: &Self, side: Side) -> bool {
        let chance = self.chance(side);
        chance - other.chance(side) > self.margin(chance).max(1e-9)
    }

    /// The mean length to expect in real play, in which a hopeless side does not play for time.
    pub fn likely_rounds(&self) -> f64 {
        self.rounds_without_stalling.unwrap_or(self.mean_rounds)
    }

    /// The rounds within which `share` of all contests have ended. It needs `Query::detail`.
    pub fn over_within(&self, share: f64) -> Option<usize> {
        let mut ended = 0.0;
        let last = self.rounds.iter().position(|chance| {
            ended += chance;
            ended >= share - 1e-9
        });
        last.map(|index| index + 1)
    }

    /// Whether to warn that the contest will drag: it averages over ten rounds, or one time in a hundred never ends.
    pub fn drags(&self) -> bool {
        self.likely_rounds() > DRAGGING_ROUNDS || self.undecided >= 0.01
    }
}
