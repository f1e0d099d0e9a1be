//! One honest forecast: a range, from players who play casually to players who play well, against the same foes.

use super::question::Question;
use super::{Cancelled, Effort, Monitor, Odds, OddsEngine, Query, Tactic};
use crate::encounter::State;
use crate::rules::fighter::Side;

/// Good play counts towards a forecast's length only up to this many times the casual length. The best play can be to
/// wait for dozens of rounds, which no table does.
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
    /// The odds that say most about what a table will see: those with casual play, if there are any.
    pub fn plain(&self) -> &Odds {
        self.casual.as_ref().unwrap_or(&self.good)
    }

    /// The players' chance with casual play, and with good play. Good play is never given as the worse of the two, and
    /// a difference that may be only the noise of the casual figure is not given at all.
    pub fn range(&self) -> [f64; 2] {
        let [casual, good] = [self.plain(), &self.good].map(|odds| odds.chance(self.players));
        match self.good.is_exact() && good - casual <= self.plain().margin(casual) {
            true => [good; 2],
            false => [casual, good.max(casual)],
        }
    }

    pub fn middle(&self) -> f64 {
        self.range().iter().sum::<f64>() / 2.0
    }

    pub fn danger(&self) -> Danger {
        Danger::nearest(self.middle())
    }

    /// The next danger down, if there is one. From far worse than deadly, that is deadly itself.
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

    /// The chance that any of the players' side falls or leaves, with casual play. Only a fight has one.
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
        let own = tactics.get_mut(state.players.index()).filter(|_| state.rules.fight().is_some() && !state.is_over());
        let Some(own) = own.filter(|own| own.takes_judgement()) else {
            return Ok(Forecast { players: state.players, good, casual: None });
        };
        *own = Tactic::Casual;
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
