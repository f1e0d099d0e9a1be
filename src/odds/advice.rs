//! What to do now: the win chance on each option of the choices that are waiting.

use super::engine::{Question, TWO_SIDES, within_budget};
use super::games::coins::CoinGame;
use super::games::pairing::Pairing;
use super::solver::Solution;
use super::{Cancelled, Monitor, Odds, OddsEngine, Query, Tactic};
use crate::encounter::{Input, Prompt, Roll, State};
use crate::rules::coins::{Boost, Coins};
use crate::rules::exchange::{Choice, Declaration};
use crate::rules::fighter::{Id, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Choice(Choice),
    /// By this much; 0 is not to.
    Declare(Declaration, u8),
    /// What the leader and an ally add to a toss, beyond what they have.
    Add([Option<Boost>; 2]),
    Shortfall {
        in_banes: bool,
    },
}

impl Move {
    /// Whether `input` gives this answer to a waiting choice.
    pub fn is(self, input: &Input) -> bool {
        match *input {
            Input::Choose(_, choice) => self == Self::Choice(choice),
            Input::Shortfall { in_banes } => self == Self::Shortfall { in_banes },
            _ => false,
        }
    }
}

/// One option, and the odds after it. They have no detail.
#[derive(Clone, Debug, PartialEq)]
pub struct ChoiceOdds {
    pub choice: Move,
    pub odds: Odds,
}

/// One choice that is waiting.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub who: Id,
    pub side: Side,
    /// Of a raise, a push or an addition, the first is to do nothing.
    pub options: Vec<ChoiceOdds>,
    /// The place in `options` of the best.
    pub best: usize,
}

impl Advice {
    pub fn best(&self) -> &ChoiceOdds {
        &self.options[self.best]
    }
}

impl OddsEngine {
    /// The choices that are open in `state`, in the order they are made; each supposes that those before it were
    /// passed up. Raises, pushes and additions to a toss are evaluated only where the contest can be solved.
    pub fn choices(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Vec<Advice>, Cancelled> {
        self.advise(&Question::new(state, &Query { detail: false, ..query.clone() }, monitor))
    }

    pub(super) fn advise(&mut self, question: &Question<'_>) -> Result<Vec<Advice>, Cancelled> {
        let state = question.state;
        match (state.prompt(), state.rules.coins(), state.challenger()) {
            (Prompt::Choice(win), ..) => {
                let option = |choice| (Move::Choice(choice), Input::Choose(win.winner, choice));
                let Some(choices) = state.rules.choices() else { return Ok(Vec::new()) };
                let mut advice = self.compare(question, win.winner, [choices.spend, choices.build].map(option))?;
                if let (Some(advice), Some(choice)) = (advice.first_mut(), self.solved_choice(question)?) {
                    advice.best = usize::from(!choice.spends());
                }
                Ok(advice)
            }
            (Prompt::Shortfall, _, Some(who)) => {
                let option = |in_banes| (Move::Shortfall { in_banes }, Input::Shortfall { in_banes });
                self.compare(question, who, [false, true].map(option))
            }
            (Prompt::Roll(Roll::Exchange(..)), ..) => self.declarations(question),
            (Prompt::Roll(Roll::Toss), Some(coins), _) => additions(coins, question),
            _ => Ok(Vec::new()),
        }
    }

    /// Plays both options. Of equals, the first is the best.
    fn compare(
        &mut self,
        question: &Question<'_>,
        who: Id,
        moves: [(Move, Input); 2],
    ) -> Result<Vec<Advice>, Cancelled> {
        let mut options = Vec::new();
        for (choice, input) in moves {
            let Ok((_, after)) = question.state.play(input) else { return Ok(Vec::new()) };
            let odds = self.answer(&question.about(&after))?;
            options.push(ChoiceOdds { choice, odds: Odds { rounds: Vec::new(), fates: Vec::new(), ..odds } });
        }
        let side = question.state.part(who).side;
        let best = (options[1].odds.chance(side) > options[0].odds.chance(side) + 1e-9).into();
        Ok(vec![Advice { who, side, options, best }])
    }

    /// What `best` does with the waiting win in a solved duel. It can differ from the higher chance at the cap, and
    /// where the chances are equal but only building leads anywhere.
    fn solved_choice(&mut self, question: &Question<'_>) -> Result<Option<Choice>, Cancelled> {
        let (Prompt::Choice(win), Some(setup)) = (question.state.prompt(), question.state.melee_setup()) else {
            return Ok(None);
        };
        let melee = question.state.melee(&setup);
        let plays_best = question.tactics[melee[win.winner].stats.side.index()] == Tactic::Best;
        let Some(pairing) = Pairing::left_in(&melee).filter(|_| plays_best) else { return Ok(None) };
        if let Some(choice) = Tactic::Best.dictates(&melee, win) {
            return Ok(Some(choice));
        }
        let solved = self.solve_duel(&pairing, question);
        Ok(within_budget(solved)?.and_then(|solved| solved.solution.choice(solved.start)))
    }

    fn declarations(&mut self, question: &Question<'_>) -> Result<Vec<Advice>, Cancelled> {
        let Some(setup) = question.state.melee_setup() else { return Ok(Vec::new()) };
        let kind = question.state.rules.features().and_then(|features| features.declaration);
        let (Some(kind), Some(pairing)) = (kind, Pairing::left_in(&question.state.melee(&setup))) else {
            return Ok(Vec::new());
        };
        let solved = self.solve_duel(&pairing, question);
        let Some(solved) = within_budget(solved)? else { return Ok(Vec::new()) };
        let (mut position, mut advice) = (solved.start, Vec::new());
        while let Some(declaration) = solved.solution.game.declaration(position) {
            let next = solved.solution.options(position);
            let choice_odds = |(&(_, value), size)| ChoiceOdds {
                choice: Move::Declare(kind, size),
                odds: question.midway(value, pairing.sides),
            };
            advice.push(Advice {
                who: pairing.ids[declaration.bout.pair[declaration.place].index()],
                side: pairing.sides[declaration.place],
                options: next.iter().zip(0..=u8::MAX).map(choice_odds).collect(),
                best: solved.solution.pick(position).unwrap_or(0),
            });
            position = next[0].0;
        }
        Ok(advice)
    }
}

fn additions(coins: &Coins, question: &Question<'_>) -> Result<Vec<Advice>, Cancelled> {
    let mut contest = Solution::new(CoinGame::new(coins, question.state));
    let (mut position, mut advice) = (contest.game.start, Vec::new());
    if within_budget(contest.solve(position, question.budget, question.monitor))?.is_none() {
        return Ok(advice);
    }
    while let Some(seat) = position.declarer() {
        let (next, side) = (contest.options(position), TWO_SIDES[seat]);
        let choice_odds =
            |(&(_, value), boosts)| ChoiceOdds { choice: Move::Add(boosts), odds: question.midway(value, TWO_SIDES) };
        let options = next.iter().zip(contest.game.options(position, seat)).map(choice_odds).collect();
        if let Some(who) = question.state.side_leader(side).filter(|_| next.len() > 1) {
            advice.push(Advice { who, side, options, best: contest.pick(position).unwrap_or(0) });
        }
        position = next[0].0;
    }
    Ok(advice)
}
