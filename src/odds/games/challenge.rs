//! A challenge as a game to solve. No tactic takes a bane by choice, so a shortfall is always added to the next stage's
//! Difficulty. A stage that calls for an ability is rolled by whoever is best at that ability.

use super::by_round::ByRound;
use crate::dice::{Die, Face, Roller};
use crate::encounter::{Outcome, State};
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::solver::{Game, Turn};
use crate::odds::{Cancelled, Odds};
use crate::rules::challenge::{Challenge, StageProgress, Standing};
use crate::rules::fighter::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    progress: StageProgress,
    round: u32,
    /// Whether the challenge goes on, so that a round begins here.
    is_rolling: bool,
}

/// A pool of dice, and the chance of each number of boons that it can roll.
type Dice = (Die, Vec<(Face, f64)>);

pub struct ChallengeGame<'a> {
    rules: &'a Challenge,
    /// The dice that are rolled at each stage, indexed by stage.
    dice: ByRound<Vec<Dice>>,
    pub start: Position,
}

impl<'a> ChallengeGame<'a> {
    pub fn new(rules: &'a Challenge, state: &State) -> Self {
        let dice = ByRound::new(state, |state| {
            let at = |stage| {
                let runner = state.best_runner(stage).or(state.challenger());
                let die = Die::Boons(runner.map(|id| state.pool_at(id, stage)).unwrap_or_default());
                (die, die.chances())
            };
            (0..=rules.stages.len() as u16).map(at).collect()
        });
        Self {
            rules,
            dice,
            start: Position { progress: state.progress.stages(), round: state.progress.round, is_rolling: true },
        }
    }

    /// The position after a round in which `boons` are rolled. If a shortfall was waiting, the round only pays for it,
    /// and the roll is ignored.
    fn after(&self, Position { mut progress, round, .. }: Position, boons: Face) -> Position {
        if self.rules.standing(&progress) == Standing::Rolling {
            self.rules.roll(&mut progress, boons);
        }
        if self.rules.standing(&progress) == Standing::Short {
            let in_banes = false;
            Challenge::pay(&mut progress, in_banes);
        }
        let is_rolling = self.rules.standing(&progress) == Standing::Rolling;
        Position { progress, round: (round + 1).min(self.dice.horizon()), is_rolling }
    }

    fn dice_at(&self, position: Position) -> &Dice {
        &self.dice.in_round(position.round)[usize::from(position.progress.passed).min(self.rules.stages.len())]
    }

    fn is_passed(&self, position: Position) -> bool {
        self.rules.standing(&position.progress) == Standing::Passed
    }

    pub fn simulate(&self, simulation: &Simulation<'_>) -> Result<Odds, Cancelled> {
        simulation.run(|| {
            |roller: &mut Roller, tally: &mut Tally| {
                let mut position = self.start;
                let mut rounds = 0;
                while position.is_rolling {
                    let (die, _) = self.dice_at(position);
                    position = self.after(position, die.roll(roller));
                    rounds += 1;
                }
                tally.ended(if self.is_passed(position) { Outcome::Won(Side(0)) } else { Outcome::Failed }, rounds);
            }
        })
    }
}

impl Game for ChallengeGame<'_> {
    type Position = Position;

    fn opens_round(position: Position) -> bool {
        position.is_rolling
    }

    fn turn(&mut self, position: Position, next: &mut Vec<(Position, f64)>) -> Turn {
        if !position.is_rolling {
            return Turn::Over(if self.is_passed(position) { Some(0) } else { None });
        }
        let (_, chances) = self.dice_at(position);
        next.extend(chances.iter().map(|&(boons, chance)| (self.after(position, boons), chance)));
        Turn::Chance
    }
}
