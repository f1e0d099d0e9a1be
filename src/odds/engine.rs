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
/// A side with less than this win chance is hopeless.
const HOPELESS_CHANCE: f64 = 0.1;
/// A hopeless side is taken to be playing for time if the fight lasts this many times as long as with casual play.
const STALLING_FACTOR: f64 = 1.25;

/// Answers questions about states, and remembers what it has solved and learned of fights.
#[derive(Default)]
pub struct OddsEngine {
    /// The fights in which at least one side weighs its choices.
    fights: FightCache,
    /// Fights in which nobody weighs a choice. They are kept apart, so that they never push out a costly solution.
    fights_by_habit: FightCache,
}

/// Solves `solution` from `start`, and returns the exact odds. Returns `None` if the query asks for a simulation, or if
/// the game is over budget.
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

    /// Works like [`OddsEngine::odds`], for a question whose budgets the caller may have changed.
    pub(super) fn odds_for(&mut self, question: &Question<'_>) -> Result<Odds, Cancelled> {
        let Question { state, query, monitor, .. } = *question;
        let mut odds = self.answer(question)?;
        if query.detail && state.rules.fight().is_some() {
            odds.rounds_without_stalling = self.rounds_without_stalling(question, &odds)?;
        }
        monitor.report(1, 1);
        Ok(if query.detail { odds } else { Odds { rounds: Vec::new(), ..odds } })
    }

    /// The mean length with casual play, if `odds` are much longer only because a hopeless side plays for time.
    fn rounds_without_stalling(&mut self, question: &Question<'_>, odds: &Odds) -> Result<Option<f64>, Cancelled> {
        let is_hopeless = |(tactic, &chance): (&Tactic, &f64)| tactic.takes_judgement() && chance < HOPELESS_CHANCE;
        if !odds.tactics.iter().zip(&odds.win).any(is_hopeless) {
            return Ok(None);
        }
        let tactics = odds.tactics.iter().map(|tactic| tactic.without_judgement()).collect();
        let query = Query { tactics, seed: question.query.seed, ..Query::quick() };
        let casual = self.answer(&Question::new(question.state, &query, &question.monitor.part()))?;
        Ok(Some(casual.mean_rounds).filter(|&rounds| rounds > 0.0 && rounds * STALLING_FACTOR < odds.mean_rounds))
    }

    /// The best plan for the round of each side that plays `best`, where that differs from keeping the present targets.
    /// There are no plans once the round has begun.
    pub fn plans(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Vec<Plan>, Cancelled> {
        self.plans_for(&Question::new(state, query, monitor))
    }

    pub(super) fn plans_for(&mut self, question: &Question<'_>) -> Result<Vec<Plan>, Cancelled> {
        let state = question.state;
        let may_have_plans =
            question.tactics.contains(&Tactic::Best) && state.progress.augment_roll().is_none() && !state.is_over();
        let Some(setup) = state.melee_setup().filter(|_| may_have_plans) else { return Ok(Vec::new()) };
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

    /// Works out the odds by the method that suits the shape of the contest. Unlike [`OddsEngine::odds_for`], it does
    /// not check for stalling.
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
                match solve(question, &mut challenge, start, TWO_SIDES)? {
                    Some(exact) => Ok(exact),
                    None => challenge.game.simulate(&over_budget),
                }
            }
            Shape::Race(rules) => {
                let race = RaceSimulation::new(rules, state);
                let Some(race_of_two) = RaceGame::new(rules, state) else {
                    return race.simulate(&question.simulation(Reason::Crowd));
                };
                let start = race_of_two.start;
                let sides = race_of_two.sides;
                match solve(question, &mut Solution::new(race_of_two), start, sides)? {
                    Some(exact) => Ok(exact),
                    None => race.simulate(&over_budget),
                }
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
                // A simulation that was asked for still makes the best choices, if the game can be solved to find them.
                let is_solved = question.query.simulate.is_some()
                    && within_budget(contest.solve(start, question.budget, question.monitor))?.is_some();
                contest.game.simulate(is_solved.then_some(&contest), &over_budget)
            }
        }
    }

    /// The choices that `input` makes or passes up. With no input, these are all the choices that are open. Each choice
    /// comes with the index of the option taken, or with `None` if the caller must judge that from the next state.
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
            // The odds cannot see what banes cost later, so a shortfall gets advice, but the payment made is never
            // judged.
            (Prompt::Shortfall, ..) if input.is_none() => {
                Ok(self.shortfall_advice(question)?.into_iter().map(|advice| (advice, None)).collect())
            }
            (Prompt::Roll(Roll::Toss), _, Some(coins)) => {
                let adding_side = match input {
                    Some(input @ (Input::Tick(_) | Input::Point(_))) => {
                        input.names().first().map(|&who| state.part(who).side)
                    }
                    Some(Input::Dice { .. }) | None => None,
                    Some(_) => return Ok(Vec::new()),
                };
                // Sides add in listed order. Those before the adding side took option 0, which adds nothing, and
                // those after it have not decided yet.
                let mut decisions = Vec::new();
                for advice in toss_advice(coins, question)? {
                    match adding_side {
                        Some(side) if advice.side > side => {}
                        Some(side) if advice.side == side => decisions.push((advice, None)),
                        _ => decisions.push((advice, Some(0))),
                    }
                }
                Ok(decisions)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The odds after each of the two ways of paying for a shortfall in a challenge.
    fn shortfall_advice(&mut self, question: &Question<'_>) -> Result<Option<Advice>, Cancelled> {
        let mut options = Vec::new();
        for in_banes in [false, true] {
            let Ok((_, after)) = question.state.play(Input::Shortfall { in_banes }) else { return Ok(None) };
            let odds = self.answer(&question.about(&after))?;
            options.push(ChoiceOdds { choice: Move::Shortfall { in_banes }, odds });
        }
        let are_banes_better = options[1].odds.chance(Side(0)) > options[0].odds.chance(Side(0)) + 1e-9;
        let best = usize::from(are_banes_better);
        Ok(question.state.challenger().map(|who| Advice { who, side: Side(0), options, best, expected: best }))
    }
}

/// Advice for each side on what to add to the next toss of a coin contest. There is none if the game is over budget.
fn toss_advice(coins: &Coins, question: &Question<'_>) -> Result<Vec<Advice>, Cancelled> {
    let mut contest = Solution::new(CoinGame::new(coins, question.state));
    let mut position = contest.game.start;
    let mut advice = Vec::new();
    if within_budget(contest.solve(position, question.budget, question.monitor))?.is_none() {
        return Ok(advice);
    }
    // The value of a position within a round does not count the round under way, so that round is added here.
    let odds_within_round = |value: Value| {
        Odds::solved(Value { rounds: value.rounds + value.ends(), ..value }, TWO_SIDES, question.tactics.clone())
    };
    while let Some(seat) = position.declarer() {
        let next = contest.options(position);
        let side = TWO_SIDES[seat];
        let choice_odds =
            |(&(_, value), boosts)| ChoiceOdds { choice: Move::Add(boosts), odds: odds_within_round(value) };
        let options = next.iter().zip(contest.game.options(position, seat)).map(choice_odds).collect();
        if let Some(who) = question.state.side_leader(side).filter(|_| next.len() > 1) {
            let best = contest.pick(position).unwrap_or(0);
            advice.push(Advice { who, side, options, best, expected: best });
        }
        // The next side's advice supposes that this side adds nothing.
        position = next[0].0;
    }
    Ok(advice)
}

/// If an augment is waiting for its roll, returns each state that the roll can lead to, with its chance.
fn augment_results(state: &State) -> Option<Vec<(f64, State)>> {
    state.progress.augment_roll()?;
    let Prompt::Roll(roll) = state.prompt() else { return None };
    let rule = state.rules.facts()?.dice;
    let dice_for = state.dice_for(roll)?;
    let ratings = [dice_for.first()?.rating, dice_for.get(1)?.rating];
    // Only the lead matters, so the first dice that give each lead stand for all the dice that give it.
    let mut dice_by_lead = BTreeMap::new();
    for &(dice, chance) in rule.throws() {
        let (_, total_chance) = dice_by_lead.entry(rule.contest(ratings, dice).lead).or_insert((dice, 0.0));
        *total_chance += chance;
    }
    let played = |(dice, chance): ([_; 2], f64)| {
        let (_, after) = state.play(Input::dice(roll, dice.into())).ok()?;
        Some((chance, after))
    };
    dice_by_lead.into_values().map(played).collect()
}
