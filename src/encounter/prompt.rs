//! What an encounter waits for, and which dice that takes.

use super::input::Roll;
use super::melee::Wait;
use super::progress::{HealingRoll, Pending};
use super::state::State;
use crate::dice::Die;
use crate::rules::Shape;
use crate::rules::challenge::Standing;
use crate::rules::coins::{Coup, Defeat};
use crate::rules::event::Outcome;
use crate::rules::exchange::{Bout, Win};
use crate::rules::fighter::{Id, Side};
use crate::rules::goals::GoalMet;

/// What the encounter needs from the GM next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Roll(Roll),
    /// The winner must choose to ride or cash, or to take or strike.
    Choice(Win),
    /// The runner fell short, and must carry the shortfall to the next stage or take banes.
    Shortfall,
    /// This fighter has nobody to attack, and must do something else or pass.
    Idle(Id),
    Over(Outcome),
}

/// One of the dice that a roll takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollDie {
    pub die: Die,
    /// Who rolls the die, or `None` if it is rolled for a resistance.
    pub roller: Option<Id>,
    /// What the die is added to, or read against.
    pub rating: i32,
}

impl HealingRoll {
    pub fn roll(self) -> Roll {
        self.healer.map_or(Roll::Regenerate(self.patient), Roll::Aid)
    }
}

impl State {
    pub fn prompt(&self) -> Prompt {
        if let Some(outcome) = self.progress.outcome {
            return Prompt::Over(outcome);
        }
        if let Some(augmenting) = self.progress.augment_roll() {
            return Prompt::Roll(Roll::Augment(augmenting.giver()));
        }
        match self.rules.shape() {
            Shape::Challenge(challenge) if challenge.standing(&self.progress.stages()) == Standing::Short => {
                Prompt::Shortfall
            }
            Shape::Challenge(_) | Shape::Race(_) => Prompt::Roll(Roll::Stage),
            Shape::Coins(_) => Prompt::Roll(Roll::Toss),
            Shape::Fight(_) => match self.waiting() {
                Some(Wait::Exchange(bout)) => Prompt::Roll(bout.roll()),
                Some(Wait::Choice(win)) => Prompt::Choice(win),
                Some(Wait::Resist(hit)) => Prompt::Roll(Roll::Resist(hit.victim)),
                Some(Wait::Heal(healing)) => Prompt::Roll(healing.roll()),
                Some(Wait::Help(roll)) => Prompt::Roll(Roll::Aid(roll.helper)),
                Some(Wait::Idle(who)) => Prompt::Idle(who),
                Some(Wait::Over(outcome)) => Prompt::Over(outcome),
                None => Prompt::Over(Outcome::Draw),
            },
        }
    }

    /// What an unfinished fight is waiting for. The whole melee is built only when nothing is pending.
    fn waiting(&self) -> Option<Wait> {
        self.progress.pending().map(Wait::from).or_else(|| self.melee(&self.melee_setup()?).waiting())
    }

    /// Whether a choice or a roll is already under way, and must be answered before any other roll.
    pub fn is_mid_roll(&self) -> bool {
        self.progress.pending().is_some() || self.progress.augment_roll().is_some()
    }

    /// The exchanges left in this round, in their usual order.
    pub fn bouts(&self) -> Vec<Bout> {
        self.melee_setup().filter(|_| !self.is_over()).map(|setup| self.melee(&setup).bouts()).unwrap_or_default()
    }

    /// The dice that `roll` takes, in the order they are typed; `None` if it cannot be rolled now.
    pub fn dice_for(&self, roll: Roll) -> Option<Vec<RollDie>> {
        let waiting = match self.prompt() {
            Prompt::Roll(waiting) => waiting,
            _ => return None,
        };
        let runner =
            |id| RollDie { die: Die::Boons(self.pool(id)), roller: Some(id), rating: self.pool(id).dice.into() };
        match self.rules.shape() {
            Shape::Fight(_) => self.fight_dice(roll, waiting),
            _ if roll != waiting => None,
            Shape::Challenge(_) => Some(vec![runner(self.challenger()?)]),
            Shape::Race(_) => Some(self.listed().into_iter().filter(|&id| self.stands(id)).map(runner).collect()),
            Shape::Coins(_) => Some(
                [0, 1].map(|side| RollDie { die: Die::Coin, roller: self.side_leader(Side(side)), rating: 0 }).into(),
            ),
        }
    }

    /// The dice that `roll` takes in a fight. `waiting` is the roll that is next in order, though a round's exchanges,
    /// and its regeneration rolls, may be made in any order.
    fn fight_dice(&self, roll: Roll, waiting: Roll) -> Option<Vec<RollDie>> {
        let setup = self.melee_setup()?;
        let melee = self.melee(&setup);
        let facts = &setup.facts;
        let healing = |roll: HealingRoll| {
            (
                [roll.healer.or(Some(roll.patient)), None],
                melee.healing_ratings(roll),
                facts.dice.dice_against_resistance(),
            )
        };
        let (rollers, ratings, dice_count) = match (roll, self.progress.pending(), self.progress.augment_roll()) {
            (Roll::Exchange { .. }, None, None) => {
                let bout = melee.bout_for(roll)?;
                (bout.pair.map(Some), melee.ratings(bout), 2)
            }
            (Roll::Regenerate(id), None, None) if matches!(waiting, Roll::Regenerate(_)) => {
                healing(melee.regenerations().find(|healing| healing.patient == id)?)
            }
            _ if roll != waiting => return None,
            (_, _, Some(augmenting)) => {
                let resistance = augmenting.asks? * facts.augments?.resistance;
                ([Some(augmenting.giver()), None], [self.lent_rating(augmenting).ok()?, resistance.into()], 2)
            }
            (_, Some(Pending::Resist(hit)), _) => ([Some(hit.victim), Some(hit.attacker)], melee.resisting(hit), 2),
            (_, Some(Pending::Heal(heal)), _) => healing(heal),
            (_, Some(Pending::Help(roll)), _) => ([Some(roll.helper), None], roll.ratings(), 2),
            _ => return None,
        };
        Some(
            (0..dice_count)
                .map(|place| RollDie { die: facts.dice.die(), roller: rollers[place], rating: ratings[place] })
                .collect(),
        )
    }

    /// The side that may try a coup de grace now.
    pub fn coup_offer(&self) -> Option<Side> {
        match (self.progress.coins().defeat, self.progress.coins().coup) {
            (Some((loser, Defeat::Major)), Coup::Untried) if !self.progress.called => Some(Side(1 - loser.0)),
            _ => None,
        }
    }

    /// Whether an ended encounter could go on. It can if the GM ended it, if a side won by holding out, or if someone
    /// on a beaten side may yet regenerate or arrive.
    pub fn may_play_on(&self) -> bool {
        let could_return = |id| {
            let fighter = self.fighter(id);
            self.progress.decided_by().is_none()
                && Some(fighter.stats.side) != self.winner()
                && super::melee::Melee::may_come_back(&fighter)
        };
        let has_held = matches!(self.progress.decided_by(), Some(GoalMet::Held { .. }));
        self.is_over()
            && (self.progress.called || has_held || (self.rules.fight().is_some() && self.ids().any(could_return)))
    }
}
