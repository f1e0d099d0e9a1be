//! When to cash or strike: the best use of a win, by what the winner holds and by the margin.

use super::engine::{Question, within_budget};
use super::games::pairing::Pairing;
use super::{Cancelled, Monitor, OddsEngine, Query, Tactic, tactics};
use crate::encounter::melee::Melee;
use crate::encounter::{Pending, State};
use crate::rules::exchange::{Attack, Bout, Choice, Overrides};
use crate::rules::fighter::{Condition, Id};

const MOST_HELD: i16 = 12;
const MOST_MARGIN: i16 = 8;

/// The best use of one win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartCell {
    pub best: Choice,
    /// The win chance that it has over the other use. `None` at the cap, where `best` always spends, and by rule
    /// of thumb.
    pub gain: Option<f64>,
}

/// For one fighter against one foe, both otherwise as they stand.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub who: Id,
    pub foe: Id,
    /// False if their duel is over budget, so that the calls are by rule of thumb.
    pub exact: bool,
    /// By the bonus or pool held, from 0, and then by the margin, from 1. `None` where a win gives no choice.
    pub calls: Vec<Vec<Option<ChartCell>>>,
}

impl OddsEngine {
    /// A chart for each of the two in the waiting exchange or choice, as if they fought on alone and both played
    /// their best. None unless a fight with a choice after a win is under way.
    pub fn chart(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Vec<Chart>, Cancelled> {
        let Some(setup) = state.melee_setup().filter(|_| !state.is_over()) else { return Ok(Vec::new()) };
        let whole = state.melee(&setup);
        let pairing = facing(&whole).and_then(|pair| Pairing::of(&whole, pair));
        let (Some(choices), Some(pairing)) = (state.rules.choices(), pairing) else { return Ok(Vec::new()) };
        let bout = Bout { pair: [Id(0), Id(pairing.split() as u16)], attack: Attack::Mutual };
        let mut squared_up = Melee { pending: None, ..pairing.melee() };
        for (id, foe) in [(bout.pair[0], bout.pair[1]), (bout.pair[1], bout.pair[0])] {
            squared_up[id].now = Condition { target: Some(foe), busy: false, ..squared_up[id].now };
        }
        let part = monitor.part();
        let question = Question::new(state, query, &part);
        let (most_held, mut exact) = (choices.ceiling.min(MOST_HELD), true);
        let mut charts = Vec::new();
        for (place, sign) in [(0, 1), (1, -1)] {
            let mut calls = Vec::new();
            for held in 0..=most_held as u8 {
                let call = |margin| {
                    let mut melee = squared_up.clone();
                    melee[bout.pair[place]].now.system.change_stake(|stake| stake.bonus = held);
                    melee.settle(bout, sign * margin, Overrides::default(), &mut ());
                    self.call(&pairing, melee, &question, &mut exact)
                };
                calls.push((1..=MOST_MARGIN).map(call).collect::<Result<_, _>>()?);
                monitor.report(place * (most_held as usize + 1) + calls.len(), 2 * (most_held as usize + 1));
            }
            let [who, foe] = [place, 1 - place].map(|place| pairing.ids[bout.pair[place].index()]);
            charts.push(Chart { who, foe, exact, calls });
        }
        Ok(charts)
    }

    /// Clears `exact` when the duel proves too large, and from then on does not try to solve it.
    fn call(
        &mut self,
        pairing: &Pairing,
        melee: Melee<'_>,
        question: &Question<'_>,
        exact: &mut bool,
    ) -> Result<Option<ChartCell>, Cancelled> {
        let Some(Pending::Choice(win)) = melee.pending else { return Ok(None) };
        if let Some(best) = Tactic::Best.dictates(&melee, win) {
            return Ok(Some(ChartCell { best, gain: None }));
        }
        let (by_thumb, seat) = (tactics::rule_of_thumb(&melee, win), melee[win.winner].stats.side.index());
        if *exact
            && let Some(solved) =
                within_budget(self.cache.solve(pairing, melee, [Tactic::Best; 2], question.budget, question.monitor))?
            && let [(_, one), (_, other)] = solved.solution.options(solved.start)[..]
        {
            let gain = (one.win[seat] - other.win[seat]).abs();
            return Ok(solved.solution.choice(solved.start).map(|best| ChartCell { best, gain: Some(gain) }));
        }
        *exact = false;
        Ok(by_thumb.map(|best| ChartCell { best, gain: None }))
    }
}

/// The two in the waiting choice or exchange or, between exchanges, the first who has a target with that target.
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
