//! The rolls that are made between encounters, and the pool of story points that a night shares.

use super::{Campaign, HistoryEntry};
use crate::dice::Face;
use crate::encounter::{Encounter, Entrant, Input, PartyRecord, QuickRoll, QuickRoller, Setup, State};
use crate::ids::{CharacterId, EncounterId, RollId};
use crate::limits;
use crate::refusal::Result;
use crate::rules::dice_rule::DiceRule;
use crate::rules::fighter::Side;
use crate::rules::quick_roll::Attempt;

/// A quick roll that was made between encounters, with its results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NightRoll {
    pub id: RollId,
    pub dice: DiceRule,
    pub attempts: Vec<Attempt<NightRoller>>,
    /// How many story points the roll took from the night's pool.
    pub story_points: u8,
}

/// Someone who rolled between encounters. The names are those that they and their ability had at the time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NightRoller {
    pub character: CharacterId,
    /// The character's name, or that of the follower who rolled in their place.
    pub name: String,
    pub ability: String,
}

impl Campaign {
    pub fn has_story_points(&self) -> bool {
        self.rules.has_consequences()
    }

    /// How many story points are left in the pool of the night with this `number`. The pool starts with a point for
    /// each hero who is not away. Points that were spent in the encounter `besides` are not subtracted.
    pub fn story_points(&self, number: u32, besides: Option<EncounterId>) -> u8 {
        let Some(night) = self.night(number) else { return 0 };
        let heroes = self.party().filter(|hero| !night.away.contains(&hero.id)).count();
        let encounters = self.records_of(night).filter(|&(id, record)| Some(id) != besides && !record.is_skipped());
        let spent = encounters
            .map(|(_, record)| record.story_points_spent)
            .chain(night.rolls.iter().map(|roll| roll.story_points));
        heroes.saturating_sub(spent.map(usize::from).sum()).min(*limits::TALLY.end() as usize) as u8
    }

    /// Builds an encounter that holds only the heroes who are there on a night. It is never played or saved, and only
    /// provides a state in which to make rolls between encounters.
    pub fn party_only_encounter(&self, night: u32) -> Result<Encounter> {
        let away = self.night(night).map(|night| night.away.as_slice()).unwrap_or_default();
        let heroes = self.party().filter(|hero| !away.contains(&hero.id));
        let cast = heroes.map(|hero| Entrant::new(Side(0), hero.copy(self.rules.scale()))).collect();
        let party = Some(PartyRecord { story_points: self.story_points(night, None), ..PartyRecord::default() });
        Encounter::new(Setup { cast, party, ..Setup::new(self.rules.clone()) })
    }

    /// Enters a roll in a night and in the rollers' histories, replacing any earlier roll with the same `id`. `party`
    /// is the state from [`Campaign::party_only_encounter`] in which the roll was made.
    pub fn enter_roll(
        &mut self,
        night: u32,
        id: RollId,
        party: &State,
        roll: &QuickRoll,
        faces: &[Face],
    ) -> Result<()> {
        let (step, after) = party.play(Input::QuickRoll(roll.clone(), faces.into()))?;
        let night_roller = |roller: &QuickRoller| -> Result<NightRoller> {
            let sheet = party.sheet(roller.who);
            let link = sheet.character.ok_or_else(|| refusal!("{} is not in the campaign", sheet.name))?;
            let name = roller.follower.map_or(&sheet.name, |place| &sheet.followers[place].name).clone();
            Ok(NightRoller { character: link.id, name, ability: roller.ability.clone() })
        };
        let mut attempts = Vec::new();
        for Attempt { by, against, dice, points, result } in roll.attempts(faces, &step.events) {
            attempts.push(Attempt {
                by: night_roller(&by)?,
                against: against.try_map(night_roller)?,
                dice,
                points,
                result,
            });
        }
        for roller in roll.everyone() {
            let points = party.points(roller.who) - after.points(roller.who);
            self.character_mut(night_roller(roller)?.character)?.revise(|history| {
                history.entries.retain(|entry| !matches!(entry, HistoryEntry::Rolled { roll, .. } if *roll == id));
                history.entries.push(HistoryEntry::Rolled { night, roll: id, points });
            });
        }
        let story_points = party.progress.story_points() - after.progress.story_points();
        let rolls = &mut self.night_mut(night)?.rolls;
        rolls.retain(|old| old.id != id);
        rolls.push(NightRoll { id, dice: party.dice_rule()?, attempts, story_points });
        Ok(())
    }
}
