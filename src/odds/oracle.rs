//! The odds from any state: solved where that can be done, and otherwise simulated.

use std::collections::BTreeMap;

use super::games::challenge::Climb;
use super::games::coins::Contest;
use super::games::fray::{self, Thumb};
use super::games::pairing::Pairing;
use super::games::race::{Course, Match};
use super::shelf::{Shelf, Solved};
use super::simulator::Simulation;
use super::solver::{Game, Halt, Solution, Worth};
use super::{Cancelled, End, Fate, Odds, Query, Reason, Tactic, Watch};
use crate::encounter::melee::Melee;
use crate::encounter::{Input, Outcome, Prompt, State};
use crate::rules::System;
use crate::rules::fighter::Side;

/// Answers questions about states, and remembers the duels that it has solved.
#[derive(Default)]
pub struct Oracle {
    pub(super) shelf: Shelf,
}

/// One question, with what every way of answering it needs.
pub(super) struct Asking<'a> {
    pub state: &'a State,
    pub query: &'a Query,
    /// By side.
    pub tactics: Vec<Tactic>,
    pub budget: usize,
    pub watch: &'a Watch,
}

pub(super) const TWO_SIDES: [Side; 2] = [Side(0), Side(1)];

/// `None` for a game that was over budget.
pub(super) fn within_budget<T>(solved: Result<T, Halt>) -> Result<Option<T>, Cancelled> {
    match solved {
        Ok(solved) => Ok(Some(solved)),
        Err(Halt::OverBudget) => Ok(None),
        Err(Halt::Cancelled) => Err(Cancelled),
    }
}

impl<'a> Asking<'a> {
    pub fn new(state: &'a State, query: &'a Query, watch: &'a Watch) -> Self {
        Self { state, query, tactics: query.tactics_for(state.sides.len()), budget: query.effort.budget(), watch }
    }

    /// The same question of another state.
    pub fn about<'b>(&'b self, state: &'b State) -> Asking<'b> {
        Asking { state, tactics: self.tactics.clone(), ..*self }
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
            watch: self.watch,
        }
    }

    fn over_budget(&self) -> Simulation<'_> {
        self.simulation(Reason::OverBudget(self.budget))
    }

    /// `sides` says which side each seat is.
    fn exact(&self, worth: Worth, sides: [Side; 2]) -> Odds {
        let mut odds = Odds::blank(self.tactics.clone());
        sides.into_iter().zip(worth.win).for_each(|(side, chance)| odds.credit(Outcome::Won(side), chance.min(1.0)));
        odds.no_winner += worth.no_winner.min(1.0);
        odds.undecided = Some(1.0 - worth.ends()).filter(|&chance| chance > 1e-10).unwrap_or(0.0);
        odds.mean_rounds = if worth.ends() > 0.0 { worth.rounds / worth.ends() } else { 0.0 };
        odds
    }

    /// The odds at a position within the round under way, whose worth leaves that round out.
    pub fn midway(&self, worth: Worth, sides: [Side; 2]) -> Odds {
        self.exact(Worth { rounds: worth.rounds + worth.ends(), ..worth }, sides)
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
        let Some(worth) = within_budget(solution.solve(start, self.budget, self.watch))? else { return Ok(None) };
        let rounds = if self.query.detail { solution.forecast(start, self.watch)?.rounds } else { Vec::new() };
        Ok(Some(Odds { rounds, ..self.exact(worth, sides) }))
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
        let mut odds = self.exact(solved.worth, pairing.sides);
        if self.query.detail {
            let forecast = solved.solution.forecast(solved.start, self.watch)?;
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
        let duel = fray::simulate(&pairing.melee(), solved.solution, false, &simulation)?;
        let mut win = vec![0.0; self.tactics.len()];
        pairing.sides.iter().zip(&duel.win).for_each(|(side, chance)| win[side.index()] = *chance);
        let fates = self.widened(pairing, &duel.fates, 1.0 - duel.undecided);
        Ok(Odds { tactics: self.tactics.clone(), win, fates, ..duel })
    }
}

impl Oracle {
    /// The odds from `state` on. One against one is exact within the effort's budget; anything else is simulated.
    pub fn odds(&mut self, state: &State, query: &Query, watch: &Watch) -> Result<Odds, Cancelled> {
        let odds = self.answer(&Asking::new(state, query, watch))?;
        watch.report(1, 1);
        Ok(if query.detail { odds } else { Odds { rounds: Vec::new(), fates: Vec::new(), ..odds } })
    }

    pub(super) fn answer(&mut self, asking: &Asking<'_>) -> Result<Odds, Cancelled> {
        asking.watch.check()?;
        let state = asking.state;
        if let Prompt::Over(outcome) = state.prompt() {
            return Ok(asking.ended(outcome));
        }
        match state.rules.system() {
            System::Fight(_) => match (augment_results(state), state.field()) {
                (None, Some(field)) => self.fight(&state.melee(&field), asking),
                (results, _) => {
                    let answer = |(chance, state)| Ok((chance, self.answer(&asking.about(&state))?));
                    let answers: Result<Vec<_>, _> = results.into_iter().flatten().map(answer).collect();
                    Ok(Odds::blend(asking.tactics.clone(), &answers?))
                }
            },
            System::Challenge(rules) => {
                let mut climb = Solution::new(Climb::new(rules, state));
                let start = climb.game.start;
                let exact = asking.solve(&mut climb, start, TWO_SIDES)?;
                exact.map_or_else(|| climb.game.simulate(&asking.over_budget()), Ok)
            }
            System::Race(rules) => {
                let course = Course::new(rules, state);
                let Some(two) = Match::new(rules, state) else {
                    return course.simulate(&asking.simulation(Reason::Crowd));
                };
                let (start, sides) = (two.start, two.sides);
                let exact = asking.solve(&mut Solution::new(two), start, sides)?;
                exact.map_or_else(|| course.simulate(&asking.over_budget()), Ok)
            }
            System::Coins(rules) => {
                let mut contest = Solution::new(Contest::new(rules, state));
                let start = contest.game.start;
                if let Some(exact) = asking.solve(&mut contest, start, TWO_SIDES)? {
                    return Ok(exact);
                }
                let solved = asking.query.simulate.is_some()
                    && within_budget(contest.solve(start, asking.budget, asking.watch))?.is_some();
                contest.game.simulate(solved.then_some(&contest), &asking.over_budget())
            }
        }
    }

    fn fight(&mut self, melee: &Melee<'_>, asking: &Asking<'_>) -> Result<Odds, Cancelled> {
        let (asked, judged) = (asking.query.simulate.is_some(), fray::needs_judgement(melee, &asking.tactics));
        let Some(pairing) = Pairing::left_in(melee).filter(|_| judged || !asked) else {
            return fray::simulate(melee, &Thumb, judged, &asking.simulation(Reason::Crowd));
        };
        let solved =
            self.shelf.solve(&pairing, pairing.melee(), asking.tactics_of(&pairing), asking.budget, asking.watch);
        match within_budget(solved)? {
            Some(solved) if asked => asking.simulated_duel(&pairing, &solved),
            Some(solved) => asking.solved_duel(&pairing, &solved),
            None => fray::simulate(melee, &Thumb, judged, &asking.over_budget()),
        }
    }
}

/// If a rolled augment is waiting: each state that it can leave, with its chance.
fn augment_results(state: &State) -> Option<Vec<(f64, State)>> {
    let Prompt::Roll(roll) = state.clock.augmenting.is_some().then(|| state.prompt())? else { return None };
    let (rules, hands) = (state.rules.fight()?, state.hands(roll)?);
    let ratings = [hands.first()?.rating, hands.get(1)?.rating];
    let mut leads = BTreeMap::new();
    for &(dice, chance) in rules.throws() {
        leads.entry(rules.contest(ratings, dice).lead).or_insert((dice, 0.0)).1 += chance;
    }
    let played = |(dice, chance): ([_; 2], f64)| Some((chance, state.play(Input::dice(roll, dice.into())).ok()?.1));
    leads.into_values().map(played).collect()
}
