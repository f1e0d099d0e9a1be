//! The answer: chances, lengths and fates, with how they were found.

use super::Tactic;
use crate::encounter::melee::Melee;
use crate::encounter::{Outcome, State};
use crate::rules::fighter::{Id, Presence, Side};

/// A simulated contest that outlasts this is undecided, and a distribution of rounds stops here.
pub const MOST_ROUNDS: u32 = 1_000;
/// A contest drags if it lasts longer than this on average.
const DRAGGING_ROUNDS: f64 = 10.0;
/// The standard errors in half of a 95% interval.
pub(super) const CONFIDENCE: f64 = 1.96;

/// Why a contest was simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Asked,
    /// More than one against one.
    Crowd,
    /// Solving it would take more transitions than this.
    OverBudget(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Exact,
    Simulated {
        runs: usize,
        reason: Reason,
        /// `best` was played by rule of thumb, there being no solution to follow.
        by_thumb: bool,
    },
}

/// How a fighter comes out of a fight: standing, by their worst wound, or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Unhurt,
    Light,
    Hurt,
    Severe,
    /// Yielded, fled or removed.
    Left,
    Down,
}

impl End {
    pub const ALL: [Self; 6] = [Self::Unhurt, Self::Light, Self::Hurt, Self::Severe, Self::Left, Self::Down];

    /// Tells how each of the cast stands. It counts off the heirs, so the melee is of no use afterwards.
    pub(super) fn of_each(melee: &mut Melee<'_>, mut tell: impl FnMut(Id, Self)) {
        for &id in &melee.setup.order {
            let now = melee[id].now;
            let end = match melee[id].presence {
                // A melee only counts a group's losses, which fall on the last of it.
                Presence::Following(leader) if melee[leader].followers.heirs == 0 => Self::Down,
                Presence::Following(leader) => {
                    melee[leader].followers.heirs -= 1;
                    Self::Unhurt
                }
                Presence::Standing | Presence::Expected => {
                    now.wounds.worst().map_or(Self::Unhurt, |row| Self::ALL[1 + row as usize])
                }
                Presence::Down | Presence::Finished => Self::Down,
                _ => Self::Left,
            };
            tell(id, end);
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

/// Everything counts from the state asked about, and the round under way is the first.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub method: Method,
    /// By side.
    pub tactics: Vec<Tactic>,
    /// By side.
    pub win: Vec<f64>,
    /// It ends with no winner: a draw, or a failed challenge.
    pub no_winner: f64,
    /// It never ends or, in a simulation, outlasts 1,000 rounds.
    pub undecided: f64,
    /// Of the contests that end; 0 if it is over, or none does.
    pub mean_rounds: f64,
    /// Half of the 95% interval of `mean_rounds`.
    pub rounds_margin: f64,
    /// The chance of ending in the first round, the second and so on. Empty without `Query::detail`.
    pub rounds: Vec<f64>,
    /// By id. Empty without `Query::detail`, and outside a fight.
    pub fates: Vec<Fate>,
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
            rounds_margin: 0.0,
            rounds: Vec::new(),
            fates: Vec::new(),
        }
    }

    pub(super) fn credit(&mut self, outcome: Outcome, chance: f64) {
        match outcome {
            Outcome::Won(side) if side.index() < self.win.len() => self.win[side.index()] += chance,
            _ => self.no_winner += chance,
        }
    }

    /// Each fighter's fate if nothing more happened to them, with `chance` in all.
    pub(super) fn present_fates(state: &State, chance: f64) -> Vec<Fate> {
        let Some(setup) = state.melee_setup() else { return Vec::new() };
        let mut fates = vec![Fate::default(); state.cast.len()];
        End::of_each(&mut state.melee(&setup), |id, end| fates[id.index()].0[end as usize] = chance);
        fates
    }

    /// The odds before a roll, from those after each of its results.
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

    /// The 95% interval (Wilson's) of any chance in these odds. It has no width if they are exact.
    pub fn interval(&self, chance: f64) -> [f64; 2] {
        let Method::Simulated { runs, .. } = self.method else { return [chance; 2] };
        let spread = CONFIDENCE * CONFIDENCE / runs as f64;
        let half = (spread * (chance * (1.0 - chance)).max(0.0) + spread * spread / 4.0).sqrt();
        [-half, half].map(|half| ((chance + spread / 2.0 + half) / (1.0 + spread)).clamp(0.0, 1.0))
    }

    /// Half the width of [`Odds::interval`].
    pub fn margin(&self, chance: f64) -> f64 {
        let [low, high] = self.interval(chance);
        (high - low) / 2.0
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

    /// Whether to warn that it will drag: it averages over ten rounds, or one time in a hundred never ends.
    pub fn drags(&self) -> bool {
        self.mean_rounds > DRAGGING_ROUNDS || self.undecided >= 0.01
    }
}
