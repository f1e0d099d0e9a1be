//! The decisions that one step made or passed up, and which of them gave up win chance.

use super::question::Question;
use super::{Advice, Cancelled, OddsEngine, Plan, Tactic};
use crate::encounter::{Input, Move};
use crate::rules::fighter::{Id, Side};
use crate::rules::moves::MoveKind;

/// A choice that cost less win chance than this is not reported.
const LEAST_COST: f64 = 0.005;
const MOST_REPORTED: usize = 5;

/// A choice that gave up some of its maker's win chance.
#[derive(Clone, Debug, PartialEq)]
pub struct CostlyChoice {
    /// The index in [`Encounter::steps`](crate::encounter::Encounter::steps) of the step that made the choice. For a
    /// choice that was passed up, it is the step after which the choice was no longer open.
    pub step: usize,
    pub who: Id,
    pub side: Side,
    /// The move that was made, where that is known.
    pub made: Option<Move>,
    pub best: Better,
    /// How much win chance the choice gave up.
    pub cost: f64,
}

/// What would have been better than a costly choice.
#[derive(Clone, Debug, PartialEq)]
pub enum Better {
    Move(Move),
    /// A plan for the whole side, at the start of a round.
    Plan(Vec<(Id, Move)>),
}

/// Keeps the few choices that cost the most, the costliest first.
pub fn costliest(mut choices: Vec<CostlyChoice>) -> Vec<CostlyChoice> {
    choices.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    choices.truncate(MOST_REPORTED);
    choices
}

/// What one step decided or passed up.
pub struct Decisions {
    /// The plans for the round that this step made it too late to follow.
    pub missed_plans: Vec<Plan>,
    /// Each choice, with the index of the option that was taken, where that is known.
    pub choices: Vec<(Advice, Option<usize>)>,
}

impl Decisions {
    /// Weighs what `input` decides in the state that `question` is about.
    pub fn of(engine: &mut OddsEngine, question: &Question<'_>, input: &Input) -> Result<Self, Cancelled> {
        // It is too late to follow a plan once dice are rolled, or once anything but a wager is declared.
        let closes_the_plan = match input {
            Input::Dice { .. } => true,
            Input::Declare(_, declared) => declared.kind() != MoveKind::Wager,
            _ => false,
        };
        let missed_plans = if closes_the_plan { engine.plans_for(question)? } else { Vec::new() };
        Ok(Self { missed_plans, choices: engine.decisions(question, Some(input))? })
    }

    /// The costly ones among these decisions, which were made by the step at index `step`. Where it is not known which
    /// option was taken, the choice is judged by `win_after`, each side's chance after the step, if that is given.
    pub fn costly(&self, step: usize, tactics: &[Tactic], win_after: Option<&[f64]>) -> Vec<CostlyChoice> {
        let mut costly = Vec::new();
        for plan in self.missed_plans.iter().filter(|plan| plan.is_worth_showing()) {
            let Some(&(who, _)) = plan.moves.first() else { continue };
            let best = Better::Plan(plan.moves.clone());
            costly.push(CostlyChoice { step, who, side: plan.side, made: None, best, cost: plan.gain() });
        }
        for (advice, option) in &self.choices {
            let Advice { who, side, .. } = *advice;
            let best = advice.best();
            let made = option.map(|option| &advice.options[option]);
            let Some(win) = made.map(|made| made.odds.win.as_slice()).or(win_after) else { continue };
            let cost = best.odds.chance(side) - win[side.index()];
            let margin_of_error = best.odds.margin(win[side.index()]);
            // Only a side that is trying to choose well can be said to have chosen badly.
            if cost >= LEAST_COST.max(margin_of_error) && tactics[side.index()] != Tactic::Casual {
                let made = made.map(|made| made.choice);
                costly.push(CostlyChoice { step, who, side, made, best: Better::Move(best.choice), cost });
            }
        }
        costly
    }
}
