//! When to cash or strike: the best use of a win, by what the winner holds and by the margin.

use super::cache::FightCache;
use super::habits::{self, Habits};
use super::skirmish::Skirmish;
use super::turns::{self, Phase};
use crate::encounter::Move;
use crate::encounter::Pending;
use crate::encounter::melee::Melee;
use crate::odds::question::{Question, within_budget};
use crate::odds::{Cancelled, Tactic};
use crate::rules::exchange::{Attack, Bout, Choice, Overrides, Victory, WonBy};
use crate::rules::fighter::{Condition, Id, Presence};

/// The largest bonus or pool that a chart has a row for.
const MOST_HELD: i16 = 12;
/// The largest margin that a chart has a column for.
const MOST_MARGIN: i16 = 8;

/// The best use of one win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartCell {
    pub best: Choice,
    /// How much more win chance the best use gives than the other. It is `None` at the cap, where the win must be
    /// spent, and in a chart of casual play.
    pub gain: Option<f64>,
}

/// The best use of each win by one fighter against one foe, with both otherwise as they stand now.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub who: Id,
    pub foe: Id,
    /// False if their duel is over budget, so that the cells are those of casual play.
    pub exact: bool,
    /// Rows are the bonus or pool held, from 0, and columns the margin, from 1. A cell is `None` where a win gives no
    /// choice.
    pub cells: Vec<Vec<Option<ChartCell>>>,
}

impl FightCache {
    /// Makes a chart for each of the two fighters in the waiting exchange or choice, as if they fought on alone and
    /// both played their best. There are no charts under rules with no choice after a win.
    pub fn charts(&mut self, whole: &Melee<'_>, question: &Question<'_>) -> Result<Vec<Chart>, Cancelled> {
        let (Some(choices), Some(pair)) = (whole.facts().choices, facing(whole)) else {
            return Ok(Vec::new());
        };
        let is_in_duel =
            |&id: &Id| pair.iter().any(|&leader| id == leader || whole[id].presence == Presence::Following(leader));
        let ids: Vec<Id> = whole.setup.order.iter().copied().filter(is_in_duel).collect();
        let mut duel_start = Melee { pending: None, ..whole.clone() };
        for (id, foe) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            duel_start[id].now = Condition { target: Some(foe), busy: false, ..duel_start[id].now };
        }
        // Everyone else is removed, so that they play no part if the duel is looked up in the solution of a larger
        // cast.
        for &id in whole.setup.order.iter().filter(|id| !is_in_duel(id)) {
            duel_start[id].presence = Presence::Removed;
        }
        let most_held = choices.ceiling.min(MOST_HELD);
        let mut exact = true;
        let mut charts = Vec::new();
        for place in 0..2 {
            let mut cells = Vec::new();
            for held in 0..=most_held {
                let cell = |margin| {
                    let mut melee = duel_start.clone();
                    melee[pair[place]].now.own.set_held(held);
                    let victory = Victory { winner: pair[place], by: WonBy::Lead(margin) };
                    melee.settle(Bout { pair, attack: Attack::Mutual }, Some(victory), Overrides::default(), &mut ());
                    self.cell(&melee, &ids, question, &mut exact)
                };
                cells.push((1..=MOST_MARGIN).map(cell).collect::<Result<_, _>>()?);
            }
            charts.push(Chart { who: pair[place], foe: pair[1 - place], exact, cells });
        }
        Ok(charts)
    }

    /// Works out one cell of a chart. It clears `exact` when the duel proves too large, and from then on does not try
    /// to solve it.
    fn cell(
        &mut self,
        whole: &Melee<'_>,
        ids: &[Id],
        question: &Question<'_>,
        exact: &mut bool,
    ) -> Result<Option<ChartCell>, Cancelled> {
        let Some(pending @ Pending::Choice(_)) = whole.pending else { return Ok(None) };
        let Some(decision) = turns::decision(whole, pending.into(), Phase::START) else { return Ok(None) };
        // The chart is for a winner who plays well, against a foe who plays as the question says.
        let mut tactics = question.tactics.clone();
        tactics[whole[decision.who].stats.side.index()] = Tactic::Best;
        let duel = Skirmish::of(whole, ids.into(), &tactics);
        let cell = |option, gain| match decision.get(whole, option) {
            Move::Choice(best) => Ok(Some(ChartCell { best, gain })),
            _ => Ok(None),
        };
        if let Some(option_at_the_cap) = Habits::new(&whole.fighters, tactics.clone()).dictate(whole, decision) {
            return cell(option_at_the_cap, None);
        }
        let solved = if *exact { self.solve(whole, &duel, &tactics, question.budget, question.monitor)? } else { None };
        let (Some(duel), Some(solution)) = (solved, self.solution()) else {
            *exact = false;
            return cell(habits::casual(whole, decision), None);
        };
        let melee = duel.melee();
        let mut chances = [0.0; 2];
        let Some(decision) = melee.pending.and_then(|pending| turns::decision(&melee, pending.into(), Phase::START))
        else {
            return Ok(None);
        };
        for (chance, option) in chances.iter_mut().zip(0..) {
            let mut after = melee.clone();
            let phase = turns::decide(&mut after, decision, option);
            let detail = false;
            let odds = within_budget(solution.odds(&after, phase, question.budget, detail, question.monitor))?;
            *chance = odds.map_or(0.0, |odds| odds.chance(melee[decision.who].stats.side));
        }
        cell(solution.best_option(&melee, Phase::START), Some((chances[0] - chances[1]).abs()))
    }
}

/// The two fighters in the waiting choice or exchange. Between exchanges, they are the first fighter who has a target,
/// and that target.
fn facing(melee: &Melee<'_>) -> Option<[Id; 2]> {
    let with_target =
        |&id: &Id| Some([id, melee[id].now.target?]).filter(|pair| pair.iter().all(|&id| melee[id].stands()));
    let mut pair = match melee.pending {
        Some(pending @ (Pending::Choice(_) | Pending::Resist(_))) => pending.names(),
        _ => melee.bouts().first().map(|bout| bout.pair).or_else(|| melee.setup.order.iter().find_map(with_target))?,
    };
    pair.sort_by_key(|&id| melee[id].stats.side);
    Some(pair)
}
