//! Races and chases: simulated for any number of runners, and a game to solve for two.

use super::by_round::ByRound;
use crate::dice::{Die, Face, Roller};
use crate::encounter::{Outcome, State};
use crate::odds::query::MOST_ROUNDS;
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::solver::{Game, Turn};
use crate::odds::{Cancelled, Odds};
use crate::rules::fighter::{Presence, Side};
use crate::rules::race::{Goal, Race, Runner};

/// A runner's boons cannot fall below 0, so where there are banes, the totals matter as well as the lead. A runner
/// further than this from 0 is treated as being this far, which keeps the number of positions finite.
const CLEAR_OF_ZERO: i32 = 200;

pub struct RaceSimulation<'a> {
    rules: &'a Race,
    runners: Vec<Runner>,
    round: u32,
    /// Each runner's dice, and whether they have arrived, indexed by id.
    dice: ByRound<Vec<(Die, bool)>>,
}

impl<'a> RaceSimulation<'a> {
    pub fn new(rules: &'a Race, state: &State) -> Self {
        let dice = |state: &State| state.ids().map(|id| (Die::Boons(state.pool(id)), state.stands(id))).collect();
        Self { rules, runners: state.runners(), round: state.progress.round, dice: ByRound::new(state, dice) }
    }

    pub fn simulate(&self, simulation: &Simulation<'_>) -> Result<Odds, Cancelled> {
        simulation.run(|| {
            let mut runners = self.runners.clone();
            move |roller: &mut Roller, tally: &mut Tally| {
                runners.clone_from(&self.runners);
                for stage in self.round..self.round + MOST_ROUNDS {
                    let dice = self.dice.in_round(stage);
                    if let Some(outcome) =
                        self.rules.play_stage(&mut runners, stage, |index| dice[index].0.roll(roller))
                    {
                        return tally.ended(outcome, stage - self.round + 1);
                    }
                    // A runner who has just arrived may be caught, or may escape, before running at all.
                    if self.admit(&mut runners, stage + 1)
                        && let Some(outcome) = self.rules.judge(&mut runners, None)
                    {
                        return tally.ended(outcome, stage - self.round + 2);
                    }
                    if simulation.monitor.is_cancelled() {
                        return;
                    }
                }
            }
        })
    }

    /// Lets in the runners who arrive for `stage`, and returns whether there were any.
    fn admit(&self, runners: &mut [Runner], stage: u32) -> bool {
        let mut any = false;
        for (index, &(_, arrived)) in self.dice.in_round(stage).iter().enumerate() {
            if arrived && runners[index].presence == Presence::Expected {
                self.rules.admit(runners, index);
                any = true;
            }
        }
        any
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// The race is under way. `next` is 0 if the first runner is to roll, and 1 if the second is.
    Running { boons: [i32; 2], stage: u32, next: u8 },
    /// The race is over. The value is the seat of the winner, if there is one.
    Over(Option<u8>),
}

/// A race or a chase with two runners left in it.
pub struct RaceGame<'a> {
    rules: &'a Race,
    runners: Vec<Runner>,
    /// A copy of `runners` that is reused for judging each stage.
    scratch: Vec<Runner>,
    /// The indices in `runners` of the two who are left.
    pair: [usize; 2],
    /// For each of the two runners, the chance of each number of boons that they can roll.
    chances: ByRound<[Vec<(Face, f64)>; 2]>,
    /// From this stage on, every stage is played alike.
    horizon: u32,
    /// The most boons that the trailing runner is counted as having. Any more are taken off both runners, which keeps
    /// the lead the same.
    floor: i32,
    pub sides: [Side; 2],
    pub start: Position,
}

impl<'a> RaceGame<'a> {
    /// Returns `None` unless exactly two runners are in the race, and nobody else is due to arrive.
    pub fn new(rules: &'a Race, state: &State) -> Option<Self> {
        let ids: Vec<_> = state.listed().into_iter().filter(|&id| state.stands(id)).collect();
        let ids = <[_; 2]>::try_from(ids).ok()?;
        if state.ids().any(|id| state.presence(id) == Presence::Expected) {
            return None;
        }
        let runners = state.runners();
        let pair = ids.map(|id| id.index());
        let chances = ByRound::new(state, |state| ids.map(|id| Die::Boons(state.pool(id)).chances()));
        let length = if let Goal::Race { length, margin: 0 } = rules.goal { length as u32 } else { 0 };
        let boons = pair.map(|index| runners[index].boons);
        let may_fall = !rules.is_chase() && pair.iter().any(|&index| runners[index].banes > 0);
        Some(Self {
            rules,
            scratch: runners.clone(),
            pair,
            horizon: chances.horizon().max(length),
            chances,
            floor: if may_fall { CLEAR_OF_ZERO.max(boons[0].min(boons[1])) } else { 0 },
            sides: pair.map(|index| runners[index].side),
            start: Position::Running { boons, stage: state.progress.round, next: 0 },
            runners,
        })
    }

    /// The position after a stage that leaves the two runners with these `boons`.
    fn stage_ends(&mut self, boons: [i32; 2], stage: u32) -> Position {
        self.scratch.clone_from(&self.runners);
        for (index, boons) in self.pair.into_iter().zip(boons) {
            self.scratch[index].boons = boons;
        }
        match self.rules.judge(&mut self.scratch, Some(stage)) {
            Some(Outcome::Won(side)) => Position::Over(Some(if side == self.sides[0] { 0 } else { 1 })),
            Some(_) => Position::Over(None),
            None => {
                let behind = boons[0].min(boons[1]);
                let spare = if self.floor == 0 { behind } else { (behind - self.floor).max(0) };
                let stage = (stage + 1).min(self.horizon);
                Position::Running { boons: boons.map(|boons| boons - spare), stage, next: 0 }
            }
        }
    }
}

impl Game for RaceGame<'_> {
    type Position = Position;

    fn opens_round(position: Position) -> bool {
        matches!(position, Position::Running { next: 0, .. })
    }

    fn turn(&mut self, position: Position, next: &mut Vec<(Position, f64)>) -> Turn {
        let (before, stage, place) = match position {
            Position::Over(winner) => return Turn::Over(winner),
            Position::Running { boons, stage, next } => (boons, stage, usize::from(next)),
        };
        for index in 0..self.chances.in_round(stage)[place].len() {
            let (rolled, chance) = self.chances.in_round(stage)[place][index];
            let mut runner = Runner { boons: before[place], ..self.runners[self.pair[place]] };
            self.rules.run(&mut runner, rolled);
            let mut boons = before;
            boons[place] = runner.boons;
            let after =
                if place == 0 { Position::Running { boons, stage, next: 1 } } else { self.stage_ends(boons, stage) };
            next.push((after, chance));
        }
        Turn::Chance
    }
}
