//! A coin contest as a game to solve. Abilities that give the same [`Boost`] are counted together, and no tactic tries
//! a coup de grace.

use arrayvec::ArrayVec;

use super::by_round::ByRound;
use crate::dice::{Die, Face, Roller};
use crate::encounter::{Outcome, State};
use crate::odds::query::MOST_ROUNDS;
use crate::odds::simulator::{Simulation, Tally};
use crate::odds::solver::{Game, Solution, Turn};
use crate::odds::{Cancelled, Odds};
use crate::rules::coins::{Boost, CoinContest, Coins};
use crate::rules::fighter::Side;

/// What a side adds to a toss. Slot 0 is what its leader adds, and slot 1 is what an ally adds.
pub type Boosts = [Option<Boost>; 2];

/// Counts of boosts, indexed by side, then by slot (the leader or the allies), and then by [`Boost`].
type Counts<Number> = [[[Number; Boost::ALL.len()]; 2]; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    contest: CoinContest,
    /// The boosts that have been used since the start position.
    spent: Counts<u8>,
    /// The rounds played since the start. The count stops at the last arrival.
    rounds: u16,
    /// How many sides have said what they add.
    declared: u8,
    /// Whether a round begins here.
    opens: bool,
}

impl Position {
    /// The side that must now say what it adds. It is `None` once both sides have said, and when the contest is over.
    pub fn declarer(self) -> Option<usize> {
        (self.declared < 2 && self.contest.outcome().is_none()).then_some(self.declared.into())
    }
}

pub struct CoinGame<'a> {
    rules: &'a Coins,
    round: u32,
    /// The boosts that are available, before any in [`Position::spent`] are taken off.
    reserves: ByRound<Counts<u16>>,
    pub start: Position,
}

impl<'a> CoinGame<'a> {
    pub fn new(rules: &'a Coins, state: &State) -> Self {
        let contest = state.progress.coins();
        // Sides add in listed order, so once the second side has added something, the first has missed its turn.
        let has_second_side_added = contest.boosts[1] != [None; 2];
        let declared = u8::from(has_second_side_added);
        Self {
            rules,
            round: state.progress.round,
            reserves: ByRound::new(state, |state| [0, 1].map(|side| state.reserves(rules, Side(side)))),
            start: Position { contest, spent: Counts::default(), rounds: 0, declared, opens: true },
        }
    }

    /// Everything that `side` can still add to this toss. The first option is to add nothing.
    pub fn options(&self, position: Position, side: usize) -> ArrayVec<Boosts, 16> {
        let reserves = self.reserves.in_round(self.round + u32::from(position.rounds))[side];
        let options_for = |slot: usize| {
            let is_left = move |&boost: &Boost| {
                let spent = position.spent[side][slot][boost as usize];
                let has_one = spent < u8::MAX && u16::from(spent) < reserves[slot][boost as usize];
                has_one && position.contest.may_add(side, slot, boost)
            };
            [None].into_iter().chain(Boost::ALL.into_iter().filter(is_left).map(Some))
        };
        let go_together = |boosts: &Boosts| {
            let mut contest = position.contest;
            (0..2).all(|slot| boosts[slot].is_none_or(|boost| contest.add(side, slot, boost).is_ok()))
        };
        options_for(1).flat_map(|ally| options_for(0).map(move |leader| [leader, ally])).filter(go_together).collect()
    }

    fn declare(mut position: Position, side: usize, boosts: Boosts) -> Position {
        for (slot, boost) in boosts.into_iter().enumerate() {
            if let Some(boost) = boost
                && position.contest.add(side, slot, boost).is_ok()
            {
                position.spent[side][slot][boost as usize] += 1;
            }
        }
        Position { declared: position.declared + 1, opens: false, ..position }
    }

    fn toss(&self, mut position: Position, coins: [Face; 2]) -> Position {
        position.contest.toss(self.rules, coins);
        if position.contest.outcome().is_some() {
            // Everything but the contest is reset, so that endings that differ in nothing else are one position.
            return Position { contest: position.contest, opens: false, ..self.start };
        }
        let rounds = (position.rounds + 1).min((self.reserves.horizon() - self.round) as u16);
        Position { rounds, declared: 0, opens: true, ..position }
    }

    /// Simulates the contest. With no solution to follow, each side adds the most that it can to every toss.
    pub fn simulate(&self, solved: Option<&Solution<Self>>, simulation: &Simulation<'_>) -> Result<Odds, Cancelled> {
        let choose = |position, side| {
            let options = self.options(position, side);
            let most = || options.iter().rev().copied().max_by_key(|&boosts| self.rules.score(0, boosts));
            solved.and_then(|solved| solved.pick(position)).map(|pick| options[pick]).or_else(most).unwrap_or_default()
        };
        let is_best_played_casually =
            solved.is_none() && simulation.tactics.iter().any(|tactic| tactic.takes_judgement());
        Simulation { is_best_played_casually, ..*simulation }.run(|| {
            |roller: &mut Roller, tally: &mut Tally| {
                let mut position = self.start;
                for rounds in 1..=MOST_ROUNDS {
                    while let Some(side) = position.declarer() {
                        position = Self::declare(position, side, choose(position, side));
                    }
                    position = self.toss(position, [Die::Coin.roll(roller), Die::Coin.roll(roller)]);
                    if let Some(outcome) = position.contest.outcome() {
                        return tally.ended(outcome, rounds);
                    }
                }
            }
        })
    }
}

impl Game for CoinGame<'_> {
    type Position = Position;

    fn opens_round(position: Position) -> bool {
        position.opens
    }

    fn turn(&mut self, position: Position, next: &mut Vec<(Position, f64)>) -> Turn {
        if let Some(outcome) = position.contest.outcome() {
            return Turn::Over(if let Outcome::Won(winner) = outcome { Some(winner.0) } else { None });
        }
        if let Some(side) = position.declarer() {
            let options = self.options(position, side);
            next.extend(options.into_iter().map(|boosts| (Self::declare(position, side, boosts), 1.0)));
            return Turn::Choice(side as u8);
        }
        next.extend([[0, 0], [0, 1], [1, 0], [1, 1]].map(|coins| (self.toss(position, coins), 0.25)));
        Turn::Chance
    }
}
