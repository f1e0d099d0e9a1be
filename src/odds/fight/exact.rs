//! A fight between two sides, as a game to solve.

use super::habits::Habits;
use super::skirmish::Skirmish;
use super::states::{StateId, StateTable};
use super::throws::{self, Rolls};
use super::turns::{self, Phase};
use crate::encounter::Outcome;
use crate::encounter::melee::{Melee, MeleeSetup, Wait};
use crate::odds::figures::Endings;
use crate::odds::solver::{Game, Solution, Turn, Unsolved};
use crate::odds::{Monitor, Odds};
use crate::rules::fighter::{Fighter, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    state: StateId,
    /// The number of rounds that begin at this position. It is more than one while nobody has a foe to face.
    rounds_begun: u16,
}

pub struct FightGame {
    setup: MeleeSetup,
    /// Two lists of fighters that `turn` reuses, so that it need not allocate.
    scratch: [Vec<Fighter>; 2],
    habits: Habits,
    states: StateTable,
    rolls: Rolls,
}

/// Advances to the next roll or open decision, and gives the position there.
fn position(melee: &mut Melee<'_>, mut phase: Phase, habits: &Habits, states: &mut StateTable) -> Position {
    let round = melee.round;
    habits.advance(melee, &mut phase);
    Position { state: states.enter(melee, phase), rounds_begun: (melee.round - round) as u16 }
}

fn blank_melee(setup: &MeleeSetup, fighters: Vec<Fighter>) -> Melee<'_> {
    Melee { setup, fighters, round: 0, pending: None, outcome: None, decided_by: None }
}

impl FightGame {
    pub fn new(skirmish: &Skirmish, habits: Habits) -> Self {
        let first_side_size = skirmish.fighters.partition_point(|fighter| fighter.stats.side == Side(0));
        let scratch = [skirmish.fighters.clone(), skirmish.fighters.clone()];
        Self {
            setup: skirmish.setup.clone(),
            scratch,
            habits,
            states: StateTable::new(first_side_size),
            rolls: Rolls::default(),
        }
    }
}

impl Game for FightGame {
    type Position = Position;

    fn opens_round(position: Position) -> bool {
        position.rounds_begun > 0
    }

    fn halves_draws(&self) -> bool {
        self.setup.facts.halves_draws
    }

    fn turn(&mut self, at: Position, next: &mut Vec<(Position, f64)>) -> Turn {
        let Self { setup, scratch, habits, states, rolls } = self;
        let [mut here, mut after] = std::mem::take(scratch).map(|fighters| blank_melee(setup, fighters));
        let phase = states.restore(at.state, &mut here);
        let turn = match here.waiting() {
            // The solver counts one round at a position, and none at a position that is over. So any further rounds are
            // counted off here, one at a time.
            _ if at.rounds_begun > u16::from(here.outcome.is_none()) => {
                next.push((Position { rounds_begun: at.rounds_begun - 1, ..at }, 1.0));
                Turn::Chance
            }
            Some(Wait::Over(Outcome::Won(side))) => Turn::Over(Some(side.0)),
            Some(Wait::Over(_)) | None => Turn::Over(None),
            Some(wait) if let Some(decision) = turns::decision(&here, wait, phase) => {
                for option in 0..decision.options {
                    after.clone_from(&here);
                    let phase = turns::decide(&mut after, decision, option);
                    next.push((position(&mut after, phase, habits, states), 1.0));
                }
                Turn::Choice(here[decision.who].stats.side.0)
            }
            Some(wait) => {
                for index in rolls.of(&here, wait) {
                    let (throw, chance) = rolls.throws[index];
                    after.clone_from(&here);
                    let phase = throws::play(&mut after, wait, throw);
                    let position = position(&mut after, phase, habits, states);
                    // Throws that lead to the same position are mostly neighbours, so only the last entry is checked.
                    match next.last_mut().filter(|(last, _)| *last == position) {
                        Some((_, sum)) => *sum += chance,
                        None => next.push((position, chance)),
                    }
                }
                Turn::Chance
            }
        };
        *scratch = [here.fighters, after.fighters];
        turn
    }
}

impl Solution<FightGame> {
    /// Solves the game from `melee`, which must have the same fighters. The round under way counts towards the length.
    pub fn odds(
        &mut self,
        melee: &Melee<'_>,
        phase: Phase,
        budget: usize,
        detail: bool,
        monitor: &Monitor,
    ) -> Result<Odds, Unsolved> {
        let start = position(&mut melee.clone(), phase, &self.game.habits, &mut self.game.states);
        let start = Position { rounds_begun: start.rounds_begun + 1, ..start };
        let mut odds =
            Odds::solved(self.solve(start, budget, monitor)?, [Side(0), Side(1)], self.game.habits.tactics.clone());
        if detail {
            let forecast = self.forecast(start, monitor)?;
            let endings = Endings::of(melee);
            let mut sums = vec![0.0; endings.len()];
            let mut end = melee.clone();
            for (position, chance) in forecast.endings {
                self.game.states.restore(position.state, &mut end);
                endings.count(&mut end, |place, count| sums[place] += chance * f64::from(count));
            }
            odds.rounds = forecast.rounds;
            endings.fill(&mut odds, &sums);
        }
        Ok(odds)
    }

    /// The best option of the decision that is open in a solved position. The same state may have been solved both
    /// within a round and at the start of one. The pick within a round is preferred, because play can return there and
    /// the solver has checked that the pick does not loop for ever.
    pub fn best_option(&self, melee: &Melee<'_>, phase: Phase) -> u8 {
        let state = self.game.states.find(melee, phase);
        (0..=1).find_map(|rounds_begun| self.pick(Position { state: state?, rounds_begun })).unwrap_or(0) as u8
    }
}
