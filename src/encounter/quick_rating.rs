//! The rating of each roller in a quick roll, and what they roll against.

use super::input::AbilityRef;
use super::part::{FollowerStatus, Lasts};
use super::prompt::RollDie;
use super::quick_roll::{QuickRoll, QuickRoller};
use super::state::State;
use crate::limits;
use crate::refusal::Result;
use crate::rules::common::CommonRules;
use crate::rules::dice_rule::DiceRule;
use crate::rules::exchange::{Situation, Term};
use crate::rules::fighter::{Fighter, Id, Stats};
use crate::rules::quick_roll::Against;
use crate::rules::system::FightSystem;
use crate::sheet::{Follower, Ratings};

/// One part of the sum that makes a roller's rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RatingPart {
    Ability,
    /// The rating of an ability that is not on the sheet.
    Untrained,
    Wounds,
    /// A modifier, an augment, a benefit or a consequence that the roller has, by its name.
    Standing(String),
    /// The modifier that was given for this roll alone.
    Own,
}

/// A follower's abilities, starting with the one that they fight with.
pub fn follower_abilities(follower: &Follower) -> impl Iterator<Item = (&str, Ratings)> {
    let others = follower.others.iter().map(|other| (other.name.as_str(), other.rating));
    [(follower.ability.as_str(), follower.rating)].into_iter().chain(others)
}

impl State {
    /// How dice are read against a rating. Only a fight has such rolls.
    pub fn dice_rule(&self) -> Result<DiceRule> {
        let facts =
            self.rules.facts().ok_or_else(|| refusal!("there is no quick roll in {}", self.rules.preset().key()))?;
        Ok(facts.dice)
    }

    /// A roller for the ability that `who` has in use.
    pub fn quick_roller(&self, who: Id) -> QuickRoller {
        let ability = self.sheet(who).ability().map(|ability| ability.name.clone()).unwrap_or_default();
        QuickRoller { who, ability, ..QuickRoller::default() }
    }

    /// The parts of a roller's rating. Followers and a riding bonus add nothing to a quick roll.
    pub fn rating_parts(&self, roller: &QuickRoller) -> Result<Vec<(RatingPart, i32)>> {
        let modifier = limits::within("a modifier", roller.modifier, limits::SHIFT)?;
        let mut parts = match roller.follower {
            Some(follower) => vec![self.followers_ability(roller, follower)?],
            None => self.own_parts(roller)?,
        };
        if modifier != 0 {
            parts.push((RatingPart::Own, modifier.into()));
        }
        Ok(parts)
    }

    /// The only part of the rating of the follower at index `place` on the roller's sheet: their ability.
    fn followers_ability(&self, roller: &QuickRoller, place: usize) -> Result<(RatingPart, i32)> {
        let dice = self.dice_rule()?;
        let follower = self.sheet(roller.who).followers.get(place);
        let follower = follower.ok_or_else(|| refusal!("{} has no such follower", self.label(roller.who)))?;
        let is_lost = self.part(roller.who).follower(place, self.progress.round) == FollowerStatus::Lost;
        require!(!is_lost, "{} is down", follower.name);
        let unrated = self.rules.facts().map_or(0, |facts| facts.unrated_follower);
        Ok(match follower_abilities(follower).find(|(name, _)| *name == roller.ability) {
            Some((_, rating)) => (RatingPart::Ability, rating.number(dice.scale()).unwrap_or(unrated).into()),
            None => (RatingPart::Untrained, dice.untrained().into()),
        })
    }

    /// The parts of the rating of a character who rolls in person, and not through a follower.
    fn own_parts(&self, QuickRoller { who, ability, .. }: &QuickRoller) -> Result<Vec<(RatingPart, i32)>> {
        let dice = self.dice_rule()?;
        let Some(fight) = self.rules.fight() else { return Ok(Vec::new()) };
        let using = AbilityRef(*who, ability.clone());
        let (kind, rating) = match self.ability_index(&using) {
            Ok(_) => (RatingPart::Ability, self.rating_of(&using)?),
            Err(_) => (RatingPart::Untrained, dice.untrained()),
        };
        let fighter = self.fighter(*who);
        let mut weakened = 0;
        let with_that_ability = Fighter { stats: Stats { ability: rating, ..fighter.stats }, ..fighter };
        fight.terms(&with_that_ability, Situation::default(), |term, amount| {
            if matches!(term, Term::Ability | Term::Wounds | Term::Shaken) {
                weakened += amount;
            }
        });
        let mut parts = vec![(kind, rating.into()), (RatingPart::Wounds, weakened - i32::from(rating))];
        for modifier in &self.part(*who).modifiers {
            let amount = match (modifier.lasts, fight.facts().augments) {
                // A modifier for the next exchange does not apply to a quick roll, unless it is an augment.
                (Lasts::Exchange, _) if !modifier.augment => 0,
                // An ability does not augment itself.
                _ if modifier.augment && modifier.name == *ability => 0,
                (Lasts::Pinned, Some(augments)) => {
                    let lent = self.rating_of(&AbilityRef(*who, modifier.name.clone())).unwrap_or(0);
                    augments.unrolled(fight.weakened(&fighter, lent))
                }
                _ => modifier.amount,
            };
            parts.push((RatingPart::Standing(modifier.name.clone()), amount.into()));
        }
        parts.retain(|(part, amount)| *amount != 0 || matches!(part, RatingPart::Ability | RatingPart::Untrained));
        Ok(parts)
    }

    /// The rating that a roller's die is added to, or read against.
    pub fn quick_rating(&self, roller: &QuickRoller) -> Result<i32> {
        let sum: i32 = self.rating_parts(roller)?.iter().map(|(_, amount)| amount).sum();
        Ok(sum.max(self.dice_rule()?.least_rating()))
    }

    /// What a roll is against, with the rating of any opponent.
    pub fn quick_opposition(&self, roll: &QuickRoll) -> Result<Against<i32>> {
        let dice = self.dice_rule()?;
        let is_difficulty = matches!(roll.against, Against::Difficulty(_));
        require!(!is_difficulty || dice.has_difficulties(), "only a Fudge test has a difficulty; use contest here");
        roll.against.try_map(|foe| self.quick_rating(foe))
    }

    /// The dice of a quick roll, in the order that they are typed. Each roller's die is followed by the opposing die,
    /// if there is one.
    pub fn quick_dice(&self, roll: &QuickRoll) -> Result<Vec<RollDie>> {
        let die = self.dice_rule()?.die();
        require!(!roll.rollers.is_empty(), "a quick roll needs someone to make it");
        let foe = roll.against.foe().map(|foe| foe.who);
        let opposing_die =
            self.quick_opposition(roll)?.rolled_rating().map(|rating| RollDie { die, roller: foe, rating });
        let mut dice = Vec::new();
        for roller in &roll.rollers {
            dice.push(RollDie { die, roller: Some(roller.who), rating: self.quick_rating(roller)? });
            if let Some(opposing) = opposing_die {
                dice.push(opposing);
            }
        }
        Ok(dice)
    }
}
