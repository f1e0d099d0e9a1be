//! What an encounter waits for, and which dice that takes.

use super::input::Roll;
use super::melee::{Bout, Mending, Pending, Wait, Win};
use super::state::{Coup, Outcome, State};
use crate::dice::Die;
use crate::rules::System;
use crate::rules::challenge::Standing;
use crate::rules::coins::Defeat;
use crate::rules::fighter::{Id, Side};

/// A contest is always at a roll, at a choice, or over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Roll(Roll),
    /// Ride or cash; take or strike.
    Choice(Win),
    /// Carry it, or take banes.
    Shortfall,
    Over(Outcome),
}

/// One of the dice that a roll takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    pub die: Die,
    /// `None` for a resistance.
    pub roller: Option<Id>,
    /// What the die is added to, or read against.
    pub rating: i32,
}

impl Mending {
    pub fn roll(self) -> Roll {
        self.healer.map_or(Roll::Regenerate(self.patient), Roll::Heal)
    }
}

impl State {
    pub fn prompt(&self) -> Prompt {
        if let Some(outcome) = self.clock.outcome {
            return Prompt::Over(outcome);
        }
        if let Some(augmenting) = &self.clock.augmenting {
            return Prompt::Roll(Roll::Augment(augmenting.with.0));
        }
        match self.rules.system() {
            System::Challenge(challenge) if challenge.standing(&self.clock.progress) == Standing::Short => {
                Prompt::Shortfall
            }
            System::Challenge(_) | System::Race(_) => Prompt::Roll(Roll::Stage),
            System::Coins(_) => Prompt::Roll(Roll::Toss),
            System::Fight(_) => match self.waiting() {
                Some(Wait::Exchange(bout)) => Prompt::Roll(bout.roll()),
                Some(Wait::Choice(win)) => Prompt::Choice(win),
                Some(Wait::Resist(strike)) => Prompt::Roll(Roll::Resist(strike.victim)),
                Some(Wait::Mend(mending)) => Prompt::Roll(mending.roll()),
                Some(Wait::Over(outcome)) => Prompt::Over(outcome),
                None => Prompt::Over(Outcome::Draw),
            },
        }
    }

    /// What a fight that is not over waits for. Only the next roll takes setting out the whole melee.
    fn waiting(&self) -> Option<Wait> {
        self.clock.pending.map(Wait::from).or_else(|| self.melee(&self.field()?).waiting())
    }

    /// Whether something begun must be answered before any other roll.
    pub fn is_mid_roll(&self) -> bool {
        self.clock.pending.is_some() || self.clock.augmenting.is_some()
    }

    /// The exchanges left in this round, in their usual order.
    pub fn bouts(&self) -> Vec<Bout> {
        self.field().filter(|_| !self.is_over()).map(|field| self.melee(&field).bouts()).unwrap_or_default()
    }

    /// The dice that `roll` takes, in the order they are typed; `None` if it cannot be rolled now.
    pub fn hands(&self, roll: Roll) -> Option<Vec<Hand>> {
        let waiting = match self.prompt() {
            Prompt::Roll(waiting) => waiting,
            _ => return None,
        };
        let runner = |id| Hand { die: Die::Boons(self.pool(id)), roller: Some(id), rating: self.pool(id).dice.into() };
        match self.rules.system() {
            System::Fight(_) => self.fight_hands(roll, waiting),
            _ if roll != waiting => None,
            System::Challenge(_) => Some(vec![runner(self.challenger()?)]),
            System::Race(_) => Some(self.listed().into_iter().filter(|&id| self.stands(id)).map(runner).collect()),
            System::Coins(_) => {
                Some([0, 1].map(|side| Hand { die: Die::Coin, roller: self.captain(Side(side)), rating: 0 }).into())
            }
        }
    }

    fn fight_hands(&self, roll: Roll, waiting: Roll) -> Option<Vec<Hand>> {
        let field = self.field()?;
        let (melee, rules) = (self.melee(&field), &field.rules);
        let mending = |Mending { healer, patient, rating }: Mending| {
            let ratings = [rating.into(), rules.resistance(&melee[patient]).into()];
            ([healer.or(Some(patient)), None], ratings, rules.mending_dice())
        };
        let (rollers, ratings, count) = match (roll, self.clock.pending, &self.clock.augmenting) {
            (Roll::Exchange(a, b), None, None) => {
                let bout = [a, b]
                    .into_iter()
                    .filter(|&id| self.has(id))
                    .find_map(|id| melee.attack_of(id).filter(|bout| bout.pair == [a, b]))?;
                (bout.pair.map(Some), melee.ratings(bout), 2)
            }
            (Roll::Regenerate(id), None, None) if matches!(waiting, Roll::Regenerate(_)) => {
                mending(melee.regenerations().find(|mending| mending.patient == id)?)
            }
            _ if roll != waiting => return None,
            (_, _, Some(augmenting)) => {
                let (who, chain) = (augmenting.with.0, rules.chain()?);
                let ability = rules.weakened(&melee[who], self.rating_of(&augmenting.with).ok()?);
                ([Some(who), None], [ability, (augmenting.asks * chain.augment_resistance).into()], 2)
            }
            (_, Some(Pending::Resist(strike)), _) => {
                ([Some(strike.victim), Some(strike.attacker)], melee.resisting(strike), 2)
            }
            (_, Some(Pending::Heal(heal)), _) => mending(heal),
            _ => return None,
        };
        Some(
            (0..count).map(|place| Hand { die: rules.die(), roller: rollers[place], rating: ratings[place] }).collect(),
        )
    }

    /// The side that may try a coup de grace now.
    pub fn coup_offer(&self) -> Option<Side> {
        match (self.clock.wager.defeat, self.clock.wager.coup) {
            (Some((loser, Defeat::Major)), Coup::Untried) if !self.clock.called => Some(Side(1 - loser.0)),
            _ => None,
        }
    }

    /// Whether an ended encounter could go on: the GM called it, or a beaten side may regenerate or arrive.
    pub fn may_play_on(&self) -> bool {
        let could_return = |id| {
            let fighter = self.fighter(id);
            Some(fighter.kit.side) != self.winner() && super::melee::Melee::may_come_back(&fighter)
        };
        self.is_over() && (self.clock.called || (self.rules.fight().is_some() && self.ids().any(could_return)))
    }
}
