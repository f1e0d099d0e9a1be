//! Ability tests and simple contests, which are logged and change nothing.

use super::Play;
use crate::dice::Face;
use crate::encounter::Event;
use crate::encounter::input::{AbilityRef, QuickRoll};
use crate::encounter::moves::Move;
use crate::encounter::prompt::RollDie;
use crate::encounter::state::State;
use crate::limits;
use crate::refusal::Result;
use crate::rules::common::CommonRules;
use crate::rules::dice_rule::DiceRule;
use crate::rules::system::FightSystem;

impl State {
    /// How dice are read against a rating. Only a fight has such rolls.
    pub(super) fn dice_rule(&self) -> Result<DiceRule> {
        let facts = self.rules.facts().ok_or_else(|| refusal!("only a fight has such rolls"))?;
        Ok(facts.dice)
    }

    /// The dice of a quick roll. Each rating is the ability after wound penalties, plus its modifier.
    pub fn quick_dice(&self, roll: &QuickRoll) -> Result<Vec<RollDie>> {
        let fight =
            self.rules.fight().ok_or_else(|| refusal!("there is no quick roll in {}", self.rules.preset().key()))?;
        let dice = fight.facts().dice;
        let die = |roller, rating: i32| RollDie { die: dice.die(), roller, rating: rating.max(dice.least_rating()) };
        let own = |(using, modifier): &(AbilityRef, i16)| {
            let modifier = limits::within("a modifier", *modifier, limits::SHIFT)?;
            Ok(die(Some(using.0), fight.weakened(&self.fighter(using.0), self.rating_of(using)?) + i32::from(modifier)))
        };
        require!(!roll.with.is_empty(), "a quick roll needs someone to make it");
        roll.with.iter().map(own).chain(roll.resistance.map(|resistance| Ok(die(None, resistance.into())))).collect()
    }
}

impl Play {
    pub(super) fn quick_roll(&mut self, roll: &QuickRoll, faces: &[Face]) -> Result<()> {
        let dice = self.state.dice_rule()?;
        let ratings = self.state.quick_dice(roll)?.iter().map(|hand| hand.rating).collect::<Vec<_>>();
        faces.iter().try_for_each(|&face| dice.die().check(face.into()).map(drop))?;
        if let Some(&(AbilityRef(who, _), _)) = roll.with.first().filter(|_| roll.is_action) {
            self.make(who, Move::Pass)?;
            self.reveal(who);
        }
        self.events.push(match (&ratings[..], faces) {
            (&[rating], &[face]) => {
                let (total, grade) = dice.test(rating, face);
                Event::Tested { total, grade }
            }
            (&[a, b], &[first, second]) => Event::Contested(dice.contest([a, b], [first, second])),
            _ => refuse!("a test takes one die, and a contest two"),
        });
        Ok(())
    }
}
