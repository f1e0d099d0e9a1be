//! How far an encounter has come: all that play changes and that belongs to no one character.

use super::input::Augment;
use crate::limits;
use crate::refusal::Result;
use crate::rules::challenge::StageProgress;
use crate::rules::coins::CoinContest;
use crate::rules::event::Outcome;
use crate::rules::exchange::{HelpRoll, Hit, Win};
use crate::rules::fighter::Id;
use crate::rules::goals::{GoalMet, Goals};
use crate::rules::{Rules, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The round under way, or the last played.
    pub round: u32,
    pub outcome: Option<Outcome>,
    /// Whether the GM ended the encounter, in which case no rule reopens it.
    pub called: bool,
    pub shape: ShapeProgress,
}

/// The progress that only one shape of contest keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShapeProgress {
    Fight(FightProgress),
    Challenge {
        /// The character who rolls. With `None`, the first who is standing does.
        runner: Option<Id>,
        stages: StageProgress,
    },
    Race {
        /// Whether the current stage has been run. This stays true only if that stage ended the race.
        is_run: bool,
    },
    Coins(CoinContest),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FightProgress {
    /// Whether the fight goes on while a side with nobody standing may yet regenerate or arrive.
    pub play_on: bool,
    pub goals: Goals,
    /// What is left of the pool of story points that the players' side shares.
    pub story_points: u8,
    /// The goal that ended the fight, if one did.
    pub decided_by: Option<GoalMet>,
    pub pending: Option<Pending>,
    /// A rolled augment that waits for its dice.
    pub augment_roll: Option<Box<Augment>>,
}

/// An accessor for one shape of contest returns `None` or a default under any other shape.
impl Progress {
    pub fn start(rules: &Rules, goals: Goals, story_points: u8) -> Self {
        let shape = match rules.shape() {
            Shape::Fight(_) => ShapeProgress::Fight(FightProgress { goals, story_points, ..FightProgress::default() }),
            Shape::Challenge(_) => ShapeProgress::Challenge { runner: None, stages: StageProgress::default() },
            Shape::Race(_) => ShapeProgress::Race { is_run: false },
            Shape::Coins(_) => ShapeProgress::Coins(CoinContest::default()),
        };
        Self { round: 1, outcome: None, called: false, shape }
    }

    pub fn fight(&self) -> Option<&FightProgress> {
        if let ShapeProgress::Fight(fight) = &self.shape { Some(fight) } else { None }
    }

    pub fn goals(&self) -> Goals {
        self.fight().map(|fight| fight.goals).unwrap_or_default()
    }

    pub fn story_points(&self) -> u8 {
        self.fight().map_or(0, |fight| fight.story_points)
    }

    /// The goal that ended the fight, unless the fight goes on or the GM called it.
    pub fn decided_by(&self) -> Option<GoalMet> {
        self.fight()?.decided_by.filter(|_| self.outcome.is_some() && !self.called)
    }

    pub fn pending(&self) -> Option<Pending> {
        self.fight()?.pending
    }

    pub fn augment_roll(&self) -> Option<&Augment> {
        self.fight()?.augment_roll.as_deref()
    }

    pub fn runner(&self) -> Option<Id> {
        if let ShapeProgress::Challenge { runner, .. } = self.shape { runner } else { None }
    }

    pub fn stages(&self) -> StageProgress {
        if let ShapeProgress::Challenge { stages, .. } = self.shape { stages } else { StageProgress::default() }
    }

    pub fn coins(&self) -> CoinContest {
        if let ShapeProgress::Coins(coins) = self.shape { coins } else { CoinContest::default() }
    }

    pub fn change_fight(&mut self, change: impl FnOnce(&mut FightProgress)) {
        if let ShapeProgress::Fight(fight) = &mut self.shape {
            change(fight);
        }
    }

    /// Changes the progress of a challenge, and returns what `change` returns. Call it only in a challenge.
    pub(super) fn change_stages<T>(&mut self, change: impl FnOnce(&mut StageProgress) -> T) -> T {
        let mut stages = self.stages();
        let answer = change(&mut stages);
        self.shape = ShapeProgress::Challenge { runner: self.runner(), stages };
        answer
    }

    /// Changes the state of a coin contest, and returns what `change` returns. Call it only in a coin contest.
    pub(super) fn change_coins<T>(&mut self, change: impl FnOnce(&mut CoinContest) -> T) -> T {
        let mut coins = self.coins();
        let answer = change(&mut coins);
        self.shape = ShapeProgress::Coins(coins);
        answer
    }
}

/// A regeneration roll or, if there is a healer, a roll to heal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HealingRoll {
    pub healer: Option<Id>,
    pub patient: Id,
    pub rating: i16,
}

/// A choice or a roll that is already under way, and must be answered before any other roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pending {
    Choice(Win),
    Resist(Hit),
    Heal(HealingRoll),
    Help(HelpRoll),
}

impl Pending {
    /// The two fighters concerned, starting with the one who must choose or roll. A regenerator is named twice.
    pub fn names(self) -> [Id; 2] {
        match self {
            Self::Choice(win) => [win.winner, win.loser],
            Self::Resist(hit) => [hit.victim, hit.attacker],
            Self::Heal(healing) => [healing.healer.unwrap_or(healing.patient), healing.patient],
            Self::Help(roll) => [roll.helper, roll.ally],
        }
    }

    /// Refuses a pending choice or roll that these rules could not have produced.
    pub fn check(self, rules: &Rules) -> Result<()> {
        let [first, second] = self.names();
        let fits = match self {
            Self::Choice(_) => first != second && rules.choices().is_some(),
            Self::Resist(_) => first != second,
            Self::Heal(_) => true,
            Self::Help(roll) => first != second && roll.resistance >= 0,
        };
        require!(fits, "what is pending cannot happen under these rules");
        match self {
            Self::Choice(win) => limits::within("a margin", win.margin(), 1..=10_000),
            Self::Resist(hit) => limits::within("a hit", hit.blow.level, -3..=5),
            Self::Heal(HealingRoll { rating, .. }) | Self::Help(HelpRoll { rating, .. }) => {
                limits::within("a healer's rating", rating, -10_000..=10_000)
            }
        }?;
        Ok(())
    }
}
