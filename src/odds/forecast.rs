//! A forecast gives the players' chance as a range, from casual play to good play, against the same foes.

use super::question::Question;
use super::{Cancelled, Effort, Monitor, Odds, OddsEngine, Query, Tactic};
use crate::encounter::State;
use crate::rules::fighter::Side;

/// Good play counts towards a forecast's length only up to this many times the casual length. The best play can be to
/// wait for dozens of rounds, which real players do not do.
const MOST_PATIENCE: f64 = 2.0;

/// How dangerous an encounter is, by the middle of its forecast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Danger {
    Easy,
    Medium,
    Hard,
    Deadly,
}

impl Danger {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Deadly];

    /// The players' chance that the word stands for.
    pub fn chance(self) -> f64 {
        [0.95, 0.85, 0.70, 0.50][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["Easy", "Medium", "Hard", "Deadly"][self as usize]
    }

    pub fn nearest(chance: f64) -> Self {
        let distance = |danger: &Self| (danger.chance() - chance).abs();
        Self::ALL.into_iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(Self::Deadly)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    pub players: Side,
    /// The odds with the tactics that were asked for.
    pub good: Odds,
    /// The odds if the players play casually instead. Only a fight that is not over has them.
    pub casual: Option<Odds>,
}

impl Forecast {
    /// The odds that are closest to real play: those with casual play if there are any, and otherwise `good`.
    pub fn plain(&self) -> &Odds {
        self.casual.as_ref().unwrap_or(&self.good)
    }

    /// The players' chance with casual play, and then with good play. The second is never below the first. If the good
    /// figure is exact and the casual figure is within its margin of error of it, or above it, both are the good
    /// figure.
    pub fn range(&self) -> [f64; 2] {
        let [casual, good] = [self.plain(), &self.good].map(|odds| odds.chance(self.players));
        let is_gap_only_noise = self.good.is_exact() && good - casual <= self.plain().margin(casual);
        if is_gap_only_noise { [good; 2] } else { [casual, good.max(casual)] }
    }

    /// The players' chance midway between casual play and good play.
    pub fn middle(&self) -> f64 {
        self.range().iter().sum::<f64>() / 2.0
    }

    pub fn danger(&self) -> Danger {
        Danger::nearest(self.middle())
    }

    /// The next easier danger, if there is one. For an encounter that is far worse than deadly, that is deadly itself.
    pub fn easier(&self) -> Option<Danger> {
        let is_hopeless = self.middle() < Danger::Deadly.chance() - 0.1;
        if is_hopeless { Some(Danger::Deadly) } else { Some(Danger::ALL[(self.danger() as usize).checked_sub(1)?]) }
    }

    pub fn harder(&self) -> Option<Danger> {
        Danger::ALL.get(self.danger() as usize + 1).copied()
    }

    /// The mean length, midway between casual play and good play.
    pub fn rounds(&self) -> f64 {
        let casual = self.plain().likely_rounds();
        (casual + self.good.likely_rounds().min(MOST_PATIENCE * casual)) / 2.0
    }

    /// The chance that any fighter on the players' side falls or leaves, with casual play. It is `None` outside a
    /// fight.
    pub fn any_down(&self) -> Option<f64> {
        self.plain().any_down.get(self.players.index()).copied()
    }

    pub fn is_exact(&self) -> bool {
        self.good.is_exact() && self.plain().is_exact()
    }
}

impl OddsEngine {
    /// The forecast from `state` on. The top of its range is the answer to `query`.
    pub fn forecast(&mut self, state: &State, query: &Query, monitor: &Monitor) -> Result<Forecast, Cancelled> {
        let query = query.clone().with_detail();
        let good = self.odds(state, &query, monitor)?;
        let mut tactics = query.tactics_for(state.sides.len());
        let is_open_fight = state.rules.fight().is_some() && !state.is_over();
        let players_tactic = tactics.get_mut(state.players.index());
        let Some(players_tactic) = players_tactic.filter(|tactic| is_open_fight && tactic.takes_judgement()) else {
            return Ok(Forecast { players: state.players, good, casual: None });
        };
        *players_tactic = Tactic::Casual;
        let query = Query { tactics, ..query };
        let monitor = monitor.part();
        let mut question = Question::new(state, &query, &monitor);
        if !question.takes_judgement() {
            // A simulation of habits is quick and close enough, so little is spent on trying to solve them.
            question.budget = Effort::Quick.budget();
            question.group_budget = Effort::Quick.budget() / 4;
        }
        Ok(Forecast { players: state.players, good, casual: Some(self.odds_for(&question)?) })
    }
}
