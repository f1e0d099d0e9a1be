//! What to do now: the win chance on each option of the choices that are waiting.

use super::games::coins::Contest;
use super::games::pairing::Pairing;
use super::oracle::{Asking, TWO_SIDES, within_budget};
use super::solver::Solution;
use super::{Cancelled, Odds, Oracle, Query, Tactic, Watch};
use crate::encounter::{Input, Prompt, Roll, State};
use crate::rules::coins::{Boost, Coins};
use crate::rules::exchange::Spoils;
use crate::rules::fighter::{Id, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Spoils(Spoils),
    /// By this much; 0 is not to.
    Raise(u8),
    Push(u8),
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
            Input::Choose(_, spoils) => self == Self::Spoils(spoils),
            Input::Shortfall { in_banes } => self == Self::Shortfall { in_banes },
            _ => false,
        }
    }
}

/// One option, and the odds after it. They have no detail.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub choice: Move,
    pub odds: Odds,
}

/// One choice that is waiting.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub who: Id,
    pub side: Side,
    /// Of a raise, a push or an addition, the first is to do nothing.
    pub options: Vec<Prospect>,
    /// The place in `options` of the best.
    pub best: usize,
}

impl Advice {
    pub fn best(&self) -> &Prospect {
        &self.options[self.best]
    }
}

impl Oracle {
    /// The choices that are open in `state`, in the order they are made; each supposes that those before it were
    /// passed up. Raises, pushes and additions to a toss are weighed only where the contest can be solved.
    pub fn choices(&mut self, state: &State, query: &Query, watch: &Watch) -> Result<Vec<Advice>, Cancelled> {
        self.advise(&Asking::new(state, &Query { detail: false, ..query.clone() }, watch))
    }

    pub(super) fn advise(&mut self, asking: &Asking<'_>) -> Result<Vec<Advice>, Cancelled> {
        let state = asking.state;
        match (state.prompt(), state.rules.coins(), state.challenger()) {
            (Prompt::Choice(win), ..) => {
                let option = |spoils| (Move::Spoils(spoils), Input::Choose(win.winner, spoils));
                let mut advice = self.compare(asking, win.winner, [Spoils::Spend, Spoils::Build].map(option))?;
                if let (Some(advice), Some(spoils)) = (advice.first_mut(), self.solved_spoils(asking)?) {
                    advice.best = usize::from(spoils == Spoils::Build);
                }
                Ok(advice)
            }
            (Prompt::Shortfall, _, Some(who)) => {
                let option = |in_banes| (Move::Shortfall { in_banes }, Input::Shortfall { in_banes });
                self.compare(asking, who, [false, true].map(option))
            }
            (Prompt::Roll(Roll::Exchange(..)), ..) => self.declarations(asking),
            (Prompt::Roll(Roll::Toss), Some(coins), _) => additions(coins, asking),
            _ => Ok(Vec::new()),
        }
    }

    /// Plays both options. Of equals, the first is the best.
    fn compare(&mut self, asking: &Asking<'_>, who: Id, moves: [(Move, Input); 2]) -> Result<Vec<Advice>, Cancelled> {
        let mut options = Vec::new();
        for (choice, input) in moves {
            let Ok((_, after)) = asking.state.play(input) else { return Ok(Vec::new()) };
            let odds = self.answer(&asking.about(&after))?;
            options.push(Prospect { choice, odds: Odds { rounds: Vec::new(), fates: Vec::new(), ..odds } });
        }
        let side = asking.state.part(who).side;
        let best = (options[1].odds.chance(side) > options[0].odds.chance(side) + 1e-9).into();
        Ok(vec![Advice { who, side, options, best }])
    }

    /// What `best` does with the waiting win in a solved duel. It can differ from the higher chance at the cap, and
    /// where the chances are equal but only building leads anywhere.
    fn solved_spoils(&mut self, asking: &Asking<'_>) -> Result<Option<Spoils>, Cancelled> {
        let (Prompt::Choice(win), Some(field)) = (asking.state.prompt(), asking.state.field()) else { return Ok(None) };
        let melee = asking.state.melee(&field);
        let plays_best = asking.tactics[melee[win.winner].kit.side.index()] == Tactic::Best;
        let Some(pairing) = Pairing::left_in(&melee).filter(|_| plays_best) else { return Ok(None) };
        if let Some(spoils) = Tactic::Best.dictates(&melee, win) {
            return Ok(Some(spoils));
        }
        let solved =
            self.shelf.solve(&pairing, pairing.melee(), asking.tactics_of(&pairing), asking.budget, asking.watch);
        Ok(within_budget(solved)?.map(|solved| solved.solution.spoils(solved.start)))
    }

    fn declarations(&mut self, asking: &Asking<'_>) -> Result<Vec<Advice>, Cancelled> {
        let Some(field) = asking.state.field() else { return Ok(Vec::new()) };
        let fudge = field.rules.fudge().filter(|fudge| fudge.may_raise() || fudge.may_push());
        let (Some(fudge), Some(pairing)) = (fudge, Pairing::left_in(&asking.state.melee(&field))) else {
            return Ok(Vec::new());
        };
        let solved =
            self.shelf.solve(&pairing, pairing.melee(), asking.tactics_of(&pairing), asking.budget, asking.watch);
        let Some(solved) = within_budget(solved)? else { return Ok(Vec::new()) };
        let by = if fudge.may_raise() { Move::Raise } else { Move::Push };
        let (mut position, mut advice) = (solved.start, Vec::new());
        while let Some(declaration) = solved.solution.game.declaration(position) {
            let next = solved.solution.options(position);
            let prospect =
                |(&(_, worth), size)| Prospect { choice: by(size), odds: asking.midway(worth, pairing.sides) };
            advice.push(Advice {
                who: pairing.ids[declaration.bout.pair[declaration.place].index()],
                side: pairing.sides[declaration.place],
                options: next.iter().zip(0..=u8::MAX).map(prospect).collect(),
                best: solved.solution.pick(position).unwrap_or(0),
            });
            position = next[0].0;
        }
        Ok(advice)
    }
}

fn additions(coins: &Coins, asking: &Asking<'_>) -> Result<Vec<Advice>, Cancelled> {
    let mut contest = Solution::new(Contest::new(coins, asking.state));
    let (mut position, mut advice) = (contest.game.start, Vec::new());
    if within_budget(contest.solve(position, asking.budget, asking.watch))?.is_none() {
        return Ok(advice);
    }
    while let Some(seat) = position.declarer() {
        let (next, side) = (contest.options(position), TWO_SIDES[seat]);
        let prospect =
            |(&(_, worth), boosts)| Prospect { choice: Move::Add(boosts), odds: asking.midway(worth, TWO_SIDES) };
        let options = next.iter().zip(contest.game.options(position, seat)).map(prospect).collect();
        if let Some(who) = asking.state.captain(side).filter(|_| next.len() > 1) {
            advice.push(Advice { who, side, options, best: contest.pick(position).unwrap_or(0) });
        }
        position = next[0].0;
    }
    Ok(advice)
}
