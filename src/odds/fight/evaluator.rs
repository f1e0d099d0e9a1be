//! Choosing how a fight's odds are found, and finding them for any position near the one asked about.

use super::cache::FightCache;
use super::exact::FightGame;
use super::habits::{self, Habits};
use super::learned::{Learner, MOST_SEATS, MOST_SIDES};
use super::simulate::{Judgement, no_judgement, simulate};
use super::skirmish::{Skirmish, taking_part};
use super::throws;
use super::turns::{self, Decision, Phase};
use crate::encounter::Move;
use crate::encounter::melee::{Action, Melee, Wait};
use crate::encounter::schedule::{Due, Scheduled};
use crate::odds::Plan;
use crate::odds::question::{Question, within_budget};
use crate::odds::simulator::Simulation;
use crate::odds::solver::Solution;
use crate::odds::{Cancelled, Effort, Method, Odds, Reason};
use crate::rules::fighter::{Id, Side};

/// A fight is never solved exactly if it has more fighters than this, counting every member of a group.
const MOST_SOLVED: usize = 32;
/// If an arrival is due at least this many rounds from now, a short simulation first checks whether the fight can last
/// so long.
const FAR_OFF_ROUNDS: u32 = 8;

/// Where an evaluator's odds come from.
enum Source<'a> {
    Solved(&'a mut Solution<FightGame>),
    Learned(&'a mut Learner),
    /// The odds come from simulation. If the `best` tactic was asked for and has anything to decide, it plays as
    /// `casual`.
    Simulated,
}

/// Gives the odds of a fight's positions, by whichever method suits that fight.
pub struct Evaluator<'a> {
    source: Source<'a>,
    pub habits: Habits,
    question: &'a Question<'a>,
    /// How many fighters roll dice, now or later.
    rollers: usize,
}

/// The last round that the fight has any real chance of reaching, or `u32::MAX` for no limit. It allows one and a half
/// times as many rounds as the longest of a few hundred casual fights.
fn last_round(whole: &Melee<'_>, question: &Question<'_>) -> Result<u32, Cancelled> {
    let is_far_off =
        |scheduled: &Scheduled| scheduled.due == Due::Arrival && scheduled.round >= whole.round + FAR_OFF_ROUNDS;
    if !whole.setup.schedule.iter().any(is_far_off) {
        return Ok(u32::MAX);
    }
    let habits = Habits::new(&whole.fighters, question.tactics.clone()).casual();
    let simulation = Simulation { runs: 300, seed: 0, detail: false, ..question.simulation(Reason::Crowd) };
    let odds = simulate((whole, Phase::START), &habits, &no_judgement, &simulation)?;
    Ok(if odds.undecided > 0.0 {
        u32::MAX
    } else {
        whole.round + (odds.rounds.len() as u32 * 3 / 2).max(FAR_OFF_ROUNDS)
    })
}

/// How many transitions are worth spending on an exact solution. Each extra fighter who rolls multiplies the positions,
/// and by far more where each has a bonus, a pool or something to declare.
fn budget(remaining: &Skirmish, habits: &Habits, question: &Question<'_>) -> usize {
    let melee = remaining.melee();
    let facts = melee.facts();
    // Fighters in a pairing share one tally, so rules with pairings have few positions despite their choices.
    let has_much_to_decide = (facts.choices.is_some() || facts.declaration.is_some()) && !melee.has_pairings();
    // This is the most rollers with which the fight is likely to be solved. One more gets a quick attempt.
    let most_rollers = if has_much_to_decide { 3 } else { 5 - usize::from(habits.chooses_actions(&melee)) };
    match remaining.rollers() {
        _ if remaining.sides.len() != 2 || remaining.fighters.len() > MOST_SOLVED => 0,
        ..=2 => question.budget,
        rollers if rollers <= most_rollers => question.group_budget,
        rollers if rollers == most_rollers + 1 => Effort::Quick.budget(),
        _ => 0,
    }
}

impl<'a> Evaluator<'a> {
    /// Makes an evaluator for `whole`, and returns it with the skirmish whose melees it can evaluate.
    pub fn new(
        cache: &'a mut FightCache,
        whole: &Melee<'_>,
        question: &'a Question<'a>,
    ) -> Result<(Self, Skirmish), Cancelled> {
        let last_round = last_round(whole, question)?;
        let remaining = Skirmish::of(whole, taking_part(whole, last_round), &question.tactics);
        let habits = |skirmish: &Skirmish| Habits::new(&skirmish.fighters, skirmish.tactics(&question.tactics));
        let takes_judgement = habits(&remaining).takes_judgement(&remaining.melee());
        let budget = budget(&remaining, &habits(&remaining), question);
        let rollers = remaining.rollers();
        let may_solve = takes_judgement || question.query.simulate.is_none();
        let solved =
            if may_solve { cache.solve(whole, &remaining, &question.tactics, budget, question.monitor)? } else { None };
        let may_learn = takes_judgement && rollers <= MOST_SEATS && (2..=MOST_SIDES).contains(&remaining.sides.len());
        let (source, skirmish) = match solved {
            Some(skirmish) => (cache.solution().map_or(Source::Simulated, Source::Solved), skirmish),
            None if may_learn => {
                let (skirmish, learner) =
                    cache.learn(whole, &remaining, question, |later| taking_part(later, last_round))?;
                (Source::Learned(learner), skirmish)
            }
            None => (Source::Simulated, remaining),
        };
        Ok((Self { source, habits: habits(&skirmish), question, rollers }, skirmish))
    }

    /// Whether the evaluator can tell what a raise, a push or a point is worth.
    pub fn can_weigh_choices(&self) -> bool {
        !matches!(self.source, Source::Simulated)
    }

    /// The odds at the position asked about. If a choice is waiting, they are the odds after its better option.
    pub fn headline(&mut self, melee: &Melee<'_>) -> Result<Odds, Cancelled> {
        let mut melee = melee.clone();
        let mut phase = Phase::START;
        let decision = melee.pending.and_then(|pending| turns::decision(&melee, pending.into(), phase));
        // A simulation would make the waiting choice casually, so the better option is found and taken first.
        if let Some(decision) = decision
            && !self.can_weigh_choices()
            && self.habits.dictate(&melee, decision).is_none()
            && let Some((_, best)) = self.options(&melee, phase, decision)?
        {
            phase = turns::decide(&mut melee, decision, best);
        }
        let question = self.question;
        let odds = self.odds(&melee, phase, question.query.detail, question.query.simulate)?;
        Ok(odds.unwrap_or_else(|| Odds::blank(self.habits.tactics.clone())))
    }

    /// The odds from this position, with no detail and with no simulation unless one is needed.
    fn brief_odds(&mut self, melee: &Melee<'_>, phase: Phase) -> Result<Option<Odds>, Cancelled> {
        let detail = false;
        self.odds(melee, phase, detail, None)
    }

    /// The odds from this position. If `runs` is given, that many fights are simulated. Returns `None` if an exact
    /// solution cannot reach the position within the budget.
    fn odds(
        &mut self,
        melee: &Melee<'_>,
        phase: Phase,
        detail: bool,
        runs: Option<usize>,
    ) -> Result<Option<Odds>, Cancelled> {
        let question = self.question;
        let start = (melee, phase);
        let reason = if self.rollers > 2 { Reason::Crowd } else { Reason::OverBudget };
        let simulation = Simulation { detail, tactics: &self.habits.tactics, ..question.simulation(reason) };
        Ok(Some(match (&mut self.source, runs) {
            (Source::Solved(solution), None) => {
                return within_budget(solution.odds(melee, phase, question.budget, detail, question.monitor));
            }
            (Source::Solved(solution), Some(_)) => {
                let solution = &**solution;
                let judgement =
                    || -> Judgement<'_> { Box::new(|melee, _, phase, _| solution.best_option(melee, phase)) };
                simulate(start, &self.habits, &judgement, &simulation)?
            }
            (Source::Learned(learner), _) if runs.is_some() || learner.is_endless => {
                let simulation = Simulation { runs: runs.unwrap_or(learner.runs(question.query.effort)), ..simulation };
                simulate(start, &self.habits, &|| learner.judgement(melee.round), &simulation)?
            }
            (Source::Learned(learner), _) => {
                let chances = learner.chances(melee.clone(), phase).map(f64::from);
                let total: f64 = chances.iter().sum();
                let win: Vec<f64> = chances[..self.habits.tactics.len()].iter().map(|chance| chance / total).collect();
                let runs = learner.runs(question.query.effort);
                let effort = question.query.effort;
                let mut odds = Odds::blank(self.habits.tactics.clone());
                if detail {
                    odds = simulate(
                        start,
                        &self.habits,
                        &|| learner.judgement(melee.round),
                        &Simulation { runs, known_win: Some(&win), ..simulation },
                    )?;
                }
                Odds { method: Method::Learned { runs, reason, effort }, win, ..odds }
            }
            (Source::Simulated, _) => {
                let is_best_played_casually = self.habits.takes_judgement(melee);
                simulate(
                    start,
                    &self.habits.casual(),
                    &no_judgement,
                    &Simulation { is_best_played_casually, ..simulation },
                )?
            }
        }))
    }

    /// The best plan for each side that has actions to choose. `open` is the melee before anyone has chosen, and
    /// `arranged` is the same melee with everyone keeping their target. Each plan supposes that the sides before it
    /// keep their targets.
    pub fn plans(&mut self, open: &Melee<'_>, arranged: &Melee<'_>) -> Result<Vec<Plan>, Cancelled> {
        let mut plans = Vec::new();
        let mut melee = open.clone();
        while let Some(side) = melee.chooser().map(|who| melee[who].stats.side).filter(|_| self.can_weigh_choices()) {
            let planned = self.brief_odds(&melee, Phase::START)?;
            let moves = self.best_moves(melee.clone(), side, arranged);
            while let Some(who) = melee.chooser().filter(|&who| melee[who].stats.side == side) {
                melee.take_action(who, arranged[who].now.target.map_or(Action::KeepTarget, Action::attack), &mut ());
            }
            let kept = self.brief_odds(&melee, Phase::START)?;
            if let (Some(planned), Some(kept)) = (planned, kept)
                && !moves.is_empty()
            {
                plans.push(Plan { side, moves, kept, planned });
            }
        }
        Ok(plans)
    }

    /// The best moves for the fighters of `side`, where they differ from what those fighters do in `arranged`. Those
    /// who choose after a healer suppose that the healing has its likeliest result.
    fn best_moves(&self, mut melee: Melee<'_>, side: Side, arranged: &Melee<'_>) -> Vec<(Id, Move)> {
        let mut judge: Judgement<'_> = match &self.source {
            Source::Solved(solution) => Box::new(|melee, _, phase, _| solution.best_option(melee, phase)),
            Source::Learned(learner) => learner.judgement(melee.round),
            Source::Simulated => no_judgement(),
        };
        let mut moves = Vec::new();
        while let Some(who) = melee.chooser().filter(|&who| melee[who].stats.side == side) {
            let wait = Wait::Idle(who);
            let Some(decision) = turns::decision(&melee, wait, Phase::START) else { break };
            let option = judge(&mut melee, wait, Phase::START, decision);
            let action = match decision.action(&melee, option) {
                Action::KeepTarget => melee[who].now.target.map_or(Action::KeepTarget, Action::attack),
                action => action,
            };
            if let Some(wanted) = arranged.move_for(who, action) {
                moves.push((who, wanted));
            }
            turns::decide(&mut melee, decision, option);
            if let Some(pending) = melee.pending {
                throws::play_likeliest(&mut melee, pending.into());
            }
        }
        moves
    }

    /// The odds after each option of a decision, without detail, and the number of the best option. Returns `None` if
    /// an exact solution cannot reach them all within the budget.
    pub fn options(
        &mut self,
        melee: &Melee<'_>,
        phase: Phase,
        decision: Decision,
    ) -> Result<Option<(Vec<Odds>, u8)>, Cancelled> {
        let mut options = Vec::new();
        for option in 0..decision.options {
            let mut after = melee.clone();
            let phase = turns::decide(&mut after, decision, option);
            let Some(odds) = self.brief_odds(&after, phase)? else { return Ok(None) };
            options.push(odds);
        }
        let side = melee[decision.who].stats.side;
        let halves_draws = melee.facts().halves_draws;
        let chance = |option: u8| {
            let odds = &options[usize::from(option)];
            odds.chance(side) + if halves_draws { (odds.no_winner + odds.undecided) / 2.0 } else { 0.0 }
        };
        let highest = (1..decision.options)
            .fold(0, |best, option| if chance(option) > chance(best) + 1e-9 { option } else { best });
        let best = match (self.habits.dictate(melee, decision), &mut self.source) {
            // A tactic that weighs its choices has a fixed rule here, such as spending a win at the cap.
            (Some(option_at_the_cap), _) if self.habits.of(melee, decision.who).takes_judgement() => {
                return Ok(Some((options, option_at_the_cap)));
            }
            (Some(_), _) => highest,
            (None, Source::Solved(solution)) => solution.best_option(melee, phase),
            (None, Source::Learned(learner)) if !learner.is_endless => learner.best(melee, decision).1,
            (None, _) => {
                // The casual option always brings a fight to its end, so it is kept unless another is better by more
                // than the simulation's noise. Building that gains nothing needs a larger lead.
                let habit = habits::casual(melee, decision);
                let builds_for_nothing = highest == Decision::BUILD && decision.has_nothing_to_build(melee);
                let margins_needed = if builds_for_nothing { 1.5 } else { 0.7 };
                let noise = options[0].margin(chance(habit)) * margins_needed;
                if chance(highest) > chance(habit) + noise { highest } else { habit }
            }
        };
        // An option that is ahead by too little to be trusted is given as level with the one that is taken.
        let taken = options[usize::from(best)].clone();
        let is_ahead = (0..decision.options).map(|option| chance(option) > chance(best) + 1e-9).collect::<Vec<_>>();
        for (odds, is_ahead) in options.iter_mut().zip(is_ahead) {
            if is_ahead {
                odds.win.clone_from(&taken.win);
            }
        }
        Ok(Some((options, best)))
    }
}
