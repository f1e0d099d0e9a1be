//! The odds from any state, and of each choice that is waiting in it.

use std::collections::BTreeMap;

use super::advice::{Advice, ChoiceOdds, Plan};
use super::fight::FightCache;
use super::fight::chart::Chart;
use super::games::challenge::ChallengeGame;
use super::games::coins::CoinGame;
use super::games::race::{RaceGame, RaceSimulation};
use super::question::{Question, within_budget};
use super::solver::{Game, Solution, Value};
use super::{Cancelled, Effort, Monitor, Odds, Query, Reason, Tactic};
use crate::encounter::Move;
use crate::encounter::{Input, Prompt, Roll, State};
use crate::rules::Shape;
use crate::rules::coins::Coins;
use crate::rules::fighter::Side;

const TWO_SIDES: [Side; 2] = [Side(0), Side(1)];
/// A side with less than this chance is hopeless. It is taken to be playing for time if the fight is then longer than
/// with casual play by the factor [`STALLING`].
const HOPELESS: f64 = 0.1;
const STALLING: f64 = 1.25;

/// Answers questions about states, and remembers what it has solved and learned of fights.
#[derive(Default)]
pub struct OddsEngine {
    fights: FightCache,
    /// Fights in which nobody weighs a choice. They are kept apart, so that they never push out a costly solution.
    fights_by_habit: FightCache,
}

/// Exact odds, unless a simulation was asked for or the game is over budget.
fn solve<G: Game>(
    question: &Question<'_>,
    solution: &mut Solution<G>,
    start: G::Position,
    sides: [Side; 2],
) -> Result<Option<Odds>, Cancelled> {
    if question.query.simulate.is_some() {
        return Ok(None);
    }
    let Some(value) = within_budget(solution.solve(start, question.budget, question.monitor))? else { return Ok(None) };
    let rounds = if question.query.detail { solution.forecast(start, question.monitor)?.rounds } else { Vec::new() };
    Ok(Some(Odds { rounds, ..Odds::solved(value, sides, question.tactics.clone()) }))
}

impl OddsEngine {
    /// The odds from `state` on.
    pub fn odds(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Odds, Cancelled> {
        self.odds_for(&Question::new(state, query, monitor))
    }

    pub(super) fn odds_for(&mut self, question: &Question<'_>) -> Result<Odds, Cancelled> {
        let Question { state, query, monitor, .. } = *question;
        let mut odds = self.answer(question)?;
        if query.detail && state.rules.fight().is_some() {
            odds.rounds_without_stalling = self.rounds_without_stalling(question, &odds)?;
        }
        monitor.report(1, 1);
        Ok(if query.detail { odds } else { Odds { rounds: Vec::new(), ..odds } })
    }

    fn rounds_without_stalling(&mut self, question: &Question<'_>, odds: &Odds) -> Result<Option<f64>, Cancelled> {
        let is_hopeless = |(tactic, &chance): (&Tactic, &f64)| tactic.takes_judgement() && chance < HOPELESS;
        if !odds.tactics.iter().zip(&odds.win).any(is_hopeless) {
            return Ok(None);
        }
        let tactics = odds.tactics.iter().map(|tactic| tactic.without_judgement()).collect();
        let query = Query { tactics, seed: question.query.seed, ..Query::quick() };
        let casual = self.answer(&Question::new(question.state, &query, &question.monitor.part()))?;
        Ok(Some(casual.mean_rounds).filter(|&rounds| rounds > 0.0 && rounds * STALLING < odds.mean_rounds))
    }

    /// The best plan for the round of each side that plays `best`, where that differs from what is arranged. There are
    /// none once the round has begun.
    pub fn plans(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Vec<Plan>, Cancelled> {
        self.plans_for(&Question::new(state, query, monitor))
    }

    pub(super) fn plans_for(&mut self, question: &Question<'_>) -> Result<Vec<Plan>, Cancelled> {
        let state = question.state;
        let is_asked = question.tactics.contains(&Tactic::Best) && state.progress.augment_roll().is_none();
        let Some(setup) = state.melee_setup().filter(|_| is_asked && !state.is_over()) else { return Ok(Vec::new()) };
        self.fights.plans(&state.melee(&setup), question)
    }

    fn cache(&mut self, question: &Question<'_>) -> &mut FightCache {
        if question.takes_judgement() { &mut self.fights } else { &mut self.fights_by_habit }
    }

    /// The choices that are open in `state`, in the order they are made; each supposes that those before it were
    /// passed up. Raises, pushes and additions to a toss are left out where `best` has to play casually.
    pub fn choices(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Vec<Advice>, Cancelled> {
        let query = Query { detail: false, ..query.clone() };
        let decisions = self.decisions(&Question::new(state, &query, monitor), None)?;
        Ok(decisions.into_iter().map(|(advice, _)| advice).collect())
    }

    /// Charts of when to spend a win, one for each of the two fighters in the waiting exchange or choice.
    pub fn chart(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Vec<Chart>, Cancelled> {
        let Some(setup) = state.melee_setup().filter(|_| !state.is_over()) else { return Ok(Vec::new()) };
        self.fights.charts(&state.melee(&setup), &Question::new(state, query, monitor))
    }

    pub(super) fn answer(&mut self, question: &Question<'_>) -> Result<Odds, Cancelled> {
        question.monitor.check()?;
        let state = question.state;
        let setup = question.state.melee_setup();
        let melee = setup.as_ref().map(|setup| state.melee(setup));
        let over_budget = question.simulation(Reason::OverBudget);
        if let Prompt::Over(outcome) = state.prompt() {
            return Ok(Odds::ended(outcome, melee.filter(|_| question.query.detail), question.tactics.clone()));
        }
        match state.rules.shape() {
            Shape::Fight(_) => match (augment_results(state), melee) {
                (None, Some(melee)) => self.cache(question).odds(&melee, question),
                (results, _) => {
                    // Each result of the augment is another fight to learn, so each gets only a quick effort.
                    let query = &Query { effort: Effort::Quick, ..question.query.clone() };
                    let answer =
                        |(chance, state)| Ok((chance, self.answer(&Question { query, ..question.about(&state) })?));
                    let answers: Result<Vec<_>, _> = results.into_iter().flatten().map(answer).collect();
                    Ok(Odds::blend(question.tactics.clone(), &answers?))
                }
            },
            Shape::Challenge(rules) => {
                let mut challenge = Solution::new(ChallengeGame::new(rules, state));
                let start = challenge.game.start;
                solve(question, &mut challenge, start, TWO_SIDES)?
                    .map_or_else(|| challenge.game.simulate(&over_budget), Ok)
            }
            Shape::Race(rules) => {
                let course = RaceSimulation::new(rules, state);
                let Some(two) = RaceGame::new(rules, state) else {
                    return course.simulate(&question.simulation(Reason::Crowd));
                };
                let start = two.start;
                let sides = two.sides;
                solve(question, &mut Solution::new(two), start, sides)?
                    .map_or_else(|| course.simulate(&over_budget), Ok)
            }
            Shape::Coins(rules) => {
                let mut contest = Solution::new(CoinGame::new(rules, state));
                let start = contest.game.start;
                if !question.takes_judgement() {
                    return contest.game.simulate(None, &question.simulation(Reason::Asked));
                }
                if let Some(exact) = solve(question, &mut contest, start, TWO_SIDES)? {
                    return Ok(exact);
                }
                let solved = question.query.simulate.is_some()
                    && within_budget(contest.solve(start, question.budget, question.monitor))?.is_some();
                contest.game.simulate(solved.then_some(&contest), &over_budget)
            }
        }
    }

    /// The choices that `input` makes or passes up or, with none, all that are open. Each comes with the option taken,
    /// unless that is known only by the state that it led to.
    pub(super) fn decisions(
        &mut self,
        question: &Question<'_>,
        input: Option<&Input>,
    ) -> Result<Vec<(Advice, Option<usize>)>, Cancelled> {
        let state = question.state;
        match (state.prompt(), state.melee_setup(), state.rules.coins()) {
            (Prompt::Choice(_) | Prompt::Roll(Roll::Exchange { .. }), Some(setup), _) => {
                let made = self.cache(question).decisions(&state.melee(&setup), question, input)?;
                Ok(made.into_iter().map(|(advice, option)| (advice, Some(option))).collect())
            }
            // Banes cost nothing that the odds can see, so no way of paying is held against anyone.
            (Prompt::Shortfall, ..) if input.is_none() => {
                Ok(self.shortfall(question)?.into_iter().map(|advice| (advice, None)).collect())
            }
            (Prompt::Roll(Roll::Toss), _, Some(coins)) => {
                let maker = match input {
                    Some(input @ (Input::Tick(_) | Input::Point(_))) => {
                        input.names().first().map(|&who| state.part(who).side)
                    }
                    Some(Input::Dice { .. }) | None => None,
                    Some(_) => return Ok(Vec::new()),
                };
                let open = additions(coins, question)?
                    .into_iter()
                    .filter(|advice| maker.is_none_or(|side| advice.side <= side));
                Ok(open
                    .map(|advice| ((maker != Some(advice.side)).then_some(0), advice))
                    .map(|(option, advice)| (advice, option))
                    .collect())
            }
            _ => Ok(Vec::new()),
        }
    }

    fn shortfall(&mut self, question: &Question<'_>) -> Result<Option<Advice>, Cancelled> {
        let mut options = Vec::new();
        for in_banes in [false, true] {
            let Ok((_, after)) = question.state.play(Input::Shortfall { in_banes }) else { return Ok(None) };
            options
                .push(ChoiceOdds { choice: Move::Shortfall { in_banes }, odds: self.answer(&question.about(&after))? });
        }
        let best = (options[1].odds.chance(Side(0)) > options[0].odds.chance(Side(0)) + 1e-9).into();
        Ok(question.state.challenger().map(|who| Advice { who, side: Side(0), options, best, expected: best }))
    }
}

fn additions(coins: &Coins, question: &Question<'_>) -> Result<Vec<Advice>, Cancelled> {
    let mut contest = Solution::new(CoinGame::new(coins, question.state));
    let mut position = contest.game.start;
    let mut advice = Vec::new();
    if within_budget(contest.solve(position, question.budget, question.monitor))?.is_none() {
        return Ok(advice);
    }
    // The value of a position within a round leaves that round out.
    let midway = |value: Value| {
        Odds::solved(Value { rounds: value.rounds + value.ends(), ..value }, TWO_SIDES, question.tactics.clone())
    };
    while let Some(seat) = position.declarer() {
        let next = contest.options(position);
        let side = TWO_SIDES[seat];
        let choice_odds = |(&(_, value), boosts)| ChoiceOdds { choice: Move::Add(boosts), odds: midway(value) };
        let options = next.iter().zip(contest.game.options(position, seat)).map(choice_odds).collect();
        if let Some(who) = question.state.side_leader(side).filter(|_| next.len() > 1) {
            let best = contest.pick(position).unwrap_or(0);
            advice.push(Advice { who, side, options, best, expected: best });
        }
        position = next[0].0;
    }
    Ok(advice)
}

/// If an augment is waiting for its roll, returns each state that the roll can lead to, with its chance.
fn augment_results(state: &State) -> Option<Vec<(f64, State)>> {
    let Prompt::Roll(roll) = state.progress.augment_roll().is_some().then(|| state.prompt())? else { return None };
    let rule = state.rules.facts()?.dice;
    let dice_for = state.dice_for(roll)?;
    let ratings = [dice_for.first()?.rating, dice_for.get(1)?.rating];
    let mut leads = BTreeMap::new();
    for &(dice, chance) in rule.throws() {
        leads.entry(rule.contest(ratings, dice).lead).or_insert((dice, 0.0)).1 += chance;
    }
    let played = |(dice, chance): ([_; 2], f64)| Some((chance, state.play(Input::dice(roll, dice.into())).ok()?.1));
    leads.into_values().map(played).collect()
}
