//! What is asked of the odds.

use super::Tactic;
use crate::encounter::{FoesPlay, Setup};

/// How much work one answer may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// Little enough work for the figures to keep up with the GM's typing.
    Quick,
    #[default]
    Full,
}

/// A simulated contest that outlasts this is undecided, and a distribution of rounds stops here.
pub const MOST_ROUNDS: u32 = 1_000;
/// A cast larger than this is simulated proportionally fewer times.
const FULL_CAST: usize = 24;

impl Effort {
    /// The transitions that the solver may explore before it gives up.
    pub fn budget(self) -> usize {
        match self {
            Self::Quick => 400_000,
            Self::Full => 5_000_000,
        }
    }

    /// The most by which a learned win chance near 50% may be wrong, as measured by the `accuracy` benchmark.
    pub fn learned_error(self) -> f64 {
        match self {
            Self::Quick => 0.12,
            Self::Full => 0.03,
        }
    }

    /// How many contests to simulate for a cast of this size.
    pub fn runs(self, cast: usize) -> usize {
        let usual = match self {
            Self::Quick => 2_000,
            Self::Full => 20_000,
        };
        usual * FULL_CAST / cast.max(FULL_CAST)
    }
}

/// The caller's settings for working out odds: how each side plays, and how thorough the answer must be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Each side's tactic. The last one also serves all later sides, and if the list is empty every side plays its
    /// best.
    pub tactics: Vec<Tactic>,
    /// If this is set, this many contests are simulated, even when the contest could be solved exactly.
    pub simulate: Option<usize>,
    /// A simulated fight that lasts more rounds than this counts as undecided. The default is [`MOST_ROUNDS`].
    pub most_rounds: Option<u32>,
    pub seed: u64,
    pub effort: Effort,
    /// Whether to work out [`Odds::rounds`](super::Odds::rounds) and [`Odds::fates`](super::Odds::fates) too.
    pub detail: bool,
}

impl Query {
    pub fn quick() -> Self {
        Self { effort: Effort::Quick, ..Self::default() }
    }

    pub fn full() -> Self {
        Self::default()
    }

    /// The question that the window and the exports ask: the players play well, and in a fight the foes play as the
    /// encounter says.
    pub fn for_table(setup: &Setup, effort: Effort) -> Self {
        let foes = match setup.foes_play {
            FoesPlay::Casually if setup.rules.fight().is_some() => Tactic::Casual,
            FoesPlay::Well if setup.rules.fight().is_some() => Tactic::Steady,
            _ => Tactic::Best,
        };
        // The last tactic serves any sides that join later, so it must be the foes'.
        let of_side = |side| if side == setup.players.index() { Tactic::Best } else { foes };
        Self { tactics: (0..=setup.sides.len()).map(of_side).collect(), effort, ..Self::default() }
    }

    pub fn with_detail(self) -> Self {
        Self { detail: true, ..self }
    }

    /// One tactic for each of `sides` sides.
    pub fn tactics_for(&self, sides: usize) -> Vec<Tactic> {
        (0..sides).map(|side| self.tactics.get(side).or(self.tactics.last()).copied().unwrap_or_default()).collect()
    }
}
