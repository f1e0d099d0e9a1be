//! The odds from any state: solved where that can be done, and otherwise simulated.

use std::collections::BTreeMap;

use super::cache::{SolutionCache, Solved};
use super::games::challenge::ChallengeGame;
use super::games::coins::CoinGame;
use super::games::fight::{self, RuleOfThumb};
use super::games::pairing::Pairing;
use super::games::race::{RaceGame, RaceSimulation};
use super::simulator::Simulation;
use super::solver::{Game, Solution, Unsolved, Value};
use super::{Cancelled, End, Fate, Monitor, Odds, Query, Reason, Tactic};
use crate::encounter::melee::Melee;
use crate::encounter::{Input, Outcome, Prompt, State};
use crate::rules::Shape;
use crate::rules::fighter::Side;
use crate::rules::system::FightSystem;

/// Answers questions about states, and remembers the duels that it has solved.
#[derive(Default)]
pub struct OddsEngine {
    pub(super) cache: SolutionCache,
}

/// One question, with what every way of answering it needs.
pub(super) struct Question<'a> {
    pub state: &'a State,
    pub query: &'a Query,
    /// By side.
    pub tactics: Vec<Tactic>,
    pub budget: usize,
    pub monitor: &'a Monitor,
}

pub(super) const TWO_SIDES: [Side; 2] = [Side(0), Side(1)];

/// `None` for a game that was over budget.
pub(super) fn within_budget<T>(solved: Result<T, Unsolved>) -> Result<Option<T>, Cancelled> {
    match solved {
        Ok(solved) => Ok(Some(solved)),
        Err(Unsolved::OverBudget) => Ok(None),
        Err(Unsolved::Cancelled) => Err(Cancelled),
    }
}

impl<'a> Question<'a> {
    pub fn new(state: &'a State, query: &'a Query, monitor: &'a Monitor) -> Self {
        Self { state, query, tactics: query.tactics_for(state.sides.len()), budget: query.effort.budget(), monitor }
    }

    /// The same question of another state.
    pub fn about<'b>(&'b self, state: &'b State) -> Question<'b> {
        Question { state, tactics: self.tactics.clone(), ..*self }
    }

    pub fn tactics_of(&self, pairing: &Pairing) -> [Tactic; 2] {
        pairing.sides.map(|side| self.tactics[side.index()])
    }

    fn simulation(&self, reason: Reason) -> Simulation<'_> {
        let Query { simulate, seed, effort, .. } = *self.query;
        let leaders = self.state.ids().filter(|&id| self.state.leader(id) == id).count();
        Simulation {
            runs: simulate.unwrap_or(effort.runs(leaders)).max(1),
            seed,
            reason: if simulate.is_some() { Reason::Asked } else { reason },
            tactics: &self.tactics,
            monitor: self.monitor,
        }
    }

    fn over_budget(&self) -> Simulation<'_> {
        self.simulation(Reason::OverBudget(self.budget))
    }

    /// `sides` says which side each seat is.
    fn exact(&self, value: Value, sides: [Side; 2]) -> Odds {
        let mut odds = Odds::blank(self.tactics.clone());
        sides.into_iter().zip(value.win).for_each(|(side, chance)| odds.credit(Outcome::Won(side), chance.min(1.0)));
        odds.no_winner += value.no_winner.min(1.0);
        odds.undecided = Some(1.0 - value.ends()).filter(|&chance| chance > 1e-10).unwrap_or(0.0);
        odds.mean_rounds = if value.ends() > 0.0 { value.rounds / value.ends() } else { 0.0 };
        odds
    }

    /// The odds at a position within the round under way, whose value leaves that round out.
    pub fn midway(&self, value: Value, sides: [Side; 2]) -> Odds {
        self.exact(Value { rounds: value.rounds + value.ends(), ..value }, sides)
    }

    /// Exact odds, unless a simulation was asked for or the game is over budget.
    fn solve<G: Game>(
        &self,
        solution: &mut Solution<G>,
        start: G::Position,
        sides: [Side; 2],
    ) -> Result<Option<Odds>, Cancelled> {
        if self.query.simulate.is_some() {
            return Ok(None);
        }
        let Some(value) = within_budget(solution.solve(start, self.budget, self.monitor))? else { return Ok(None) };
        let rounds = if self.query.detail { solution.forecast(start, self.monitor)?.rounds } else { Vec::new() };
        Ok(Some(Odds { rounds, ..self.exact(value, sides) }))
    }

    fn ended(&self, outcome: Outcome) -> Odds {
        let mut odds = Odds { fates: Odds::present_fates(self.state, 1.0), ..Odds::blank(self.tactics.clone()) };
        odds.credit(outcome, 1.0);
        odds
    }

    /// The fates of the whole cast, from those of a pairing's fighters. Everyone else is out of it already.
    fn widened(&self, pairing: &Pairing, fates: &[Fate], ends: f64) -> Vec<Fate> {
        let mut all = Odds::present_fates(self.state, ends);
        pairing.ids.iter().zip(fates).for_each(|(id, fate)| all[id.index()] = *fate);
        all
    }

    fn solved_duel(&self, pairing: &Pairing, solved: &Solved<'_>) -> Result<Odds, Cancelled> {
        let mut odds = self.exact(solved.value, pairing.sides);
        if self.query.detail {
            let forecast = solved.solution.forecast(solved.start, self.monitor)?;
            let mut fates = vec![Fate::default(); pairing.ids.len()];
            for (ending, chance) in forecast.endings {
                let mut melee = solved.solution.game.melee(ending);
                End::of_each(&mut melee, |id, end| fates[id.index()].0[end as usize] += chance);
            }
            (odds.rounds, odds.fates) = (forecast.rounds, self.widened(pairing, &fates, 1.0 - odds.undecided));
        }
        Ok(odds)
    }

    fn simulated_duel(&self, pairing: &Pairing, solved: &Solved<'_>) -> Result<Odds, Cancelled> {
        let simulation = Simulation { tactics: &self.tactics_of(pairing), ..self.simulation(Reason::Asked) };
        let duel = fight::simulate(&pairing.melee(), solved.solution, false, &simulation)?;
        let mut win = vec![0.0; self.tactics.len()];
        pairing.sides.iter().zip(&duel.win).for_each(|(side, chance)| win[side.index()] = *chance);
        let fates = self.widened(pairing, &duel.fates, 1.0 - duel.undecided);
        Ok(Odds { tactics: self.tactics.clone(), win, fates, ..duel })
    }
}

impl OddsEngine {
    /// The odds from `state` on. One against one is exact within the effort's budget; anything else is simulated.
    pub fn odds(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Odds, Cancelled> {
        let odds = self.answer(&Question::new(state, query, monitor))?;
        monitor.report(1, 1);
        Ok(if query.detail { odds } else { Odds { rounds: Vec::new(), fates: Vec::new(), ..odds } })
    }

    pub(super) fn answer(&mut self, question: &Question<'_>) -> Result<Odds, Cancelled> {
        question.monitor.check()?;
        let state = question.state;
        if let Prompt::Over(outcome) = state.prompt() {
            return Ok(question.ended(outcome));
        }
        match state.rules.shape() {
            Shape::Fight(_) => match (augment_results(state), state.melee_setup()) {
                (None, Some(setup)) => self.fight(&state.melee(&setup), question),
                (results, _) => {
                    let answer = |(chance, state)| Ok((chance, self.answer(&question.about(&state))?));
                    let answers: Result<Vec<_>, _> = results.into_iter().flatten().map(answer).collect();
                    Ok(Odds::blend(question.tactics.clone(), &answers?))
                }
            },
            Shape::Challenge(rules) => {
                let mut challenge = Solution::new(ChallengeGame::new(rules, state));
                let start = challenge.game.start;
                let exact = question.solve(&mut challenge, start, TWO_SIDES)?;
                exact.map_or_else(|| challenge.game.simulate(&question.over_budget()), Ok)
            }
            Shape::Race(rules) => {
                let course = RaceSimulation::new(rules, state);
                let Some(two) = RaceGame::new(rules, state) else {
                    return course.simulate(&question.simulation(Reason::Crowd));
                };
                let (start, sides) = (two.start, two.sides);
                let exact = question.solve(&mut Solution::new(two), start, sides)?;
                exact.map_or_else(|| course.simulate(&question.over_budget()), Ok)
            }
            Shape::Coins(rules) => {
                let mut contest = Solution::new(CoinGame::new(rules, state));
                let start = contest.game.start;
                if let Some(exact) = question.solve(&mut contest, start, TWO_SIDES)? {
                    return Ok(exact);
                }
                let solved = question.query.simulate.is_some()
                    && within_budget(contest.solve(start, question.budget, question.monitor))?.is_some();
                contest.game.simulate(solved.then_some(&contest), &question.over_budget())
            }
        }
    }

    pub(super) fn solve_duel(&mut self, pairing: &Pairing, question: &Question<'_>) -> Result<Solved<'_>, Unsolved> {
        self.cache.solve(pairing, pairing.melee(), question.tactics_of(pairing), question.budget, question.monitor)
    }

    fn fight(&mut self, melee: &Melee<'_>, question: &Question<'_>) -> Result<Odds, Cancelled> {
        let (asked, judged) = (question.query.simulate.is_some(), fight::needs_judgement(melee, &question.tactics));
        let Some(pairing) = Pairing::left_in(melee).filter(|_| judged || !asked) else {
            return fight::simulate(melee, &RuleOfThumb, judged, &question.simulation(Reason::Crowd));
        };
        let solved = self.solve_duel(&pairing, question);
        match within_budget(solved)? {
            Some(solved) if asked => question.simulated_duel(&pairing, &solved),
            Some(solved) => question.solved_duel(&pairing, &solved),
            None => fight::simulate(melee, &RuleOfThumb, judged, &question.over_budget()),
        }
    }
}

/// If a rolled augment is waiting: each state that it can leave, with its chance.
fn augment_results(state: &State) -> Option<Vec<(f64, State)>> {
    let Prompt::Roll(roll) = state.progress.augment_roll().is_some().then(|| state.prompt())? else { return None };
    let (rules, dice_for) = (state.rules.fight()?, state.dice_for(roll)?);
    let ratings = [dice_for.first()?.rating, dice_for.get(1)?.rating];
    let mut leads = BTreeMap::new();
    for &(dice, chance) in rules.throws() {
        leads.entry(rules.contest(ratings, dice).lead).or_insert((dice, 0.0)).1 += chance;
    }
    let played = |(dice, chance): ([_; 2], f64)| Some((chance, state.play(Input::dice(roll, dice.into())).ok()?.1));
    leads.into_values().map(played).collect()
}
