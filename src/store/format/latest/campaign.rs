//! The parts of a campaign, to and from their stored types.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sheets::Gallery;
use super::types as stored;
use crate::campaign::{
    Care, Character, Correction, Cost, Counting, FightResult, History, HistoryEntry, Night, Record, Role, StandIn,
    Standing, Status,
};
use crate::ids::{CharacterId, EncounterId, Lineage, RollId};
use crate::refusal::Result;
use crate::rules::fighter::Id;
use crate::sheet::{Scale, Sheet};
use crate::store::format::convert::{each, same_variants};
use crate::store::format::notation::{DateText, FileNameText, RatingText};

same_variants!([stored::Care] <=> crate::campaign::Care: Rest, Recovery);
same_variants!([stored::Role] <=> Role: Hero, Foe);
same_variants!([stored::Standing] <=> Standing: Active, Dead, Retired);
same_variants!([stored::Counting] <=> Counting: WhenOver, SoFar, Skipped);
same_variants!([stored::Progression] <=> Status: Prepared, UnderWay, Won, Lost, Drawn, Passed, Failed, Escaped, Caught);

/// Converts a stored character. Whether each of their fights counts is not stored, but is worked out from `records`.
pub fn read_character(
    stored: stored::Character,
    records: &BTreeMap<EncounterId, Record>,
    gallery: &Gallery,
) -> Result<Character> {
    require!(stored.sheet.is_none(), "a character has a first_sheet and a history, and no sheet");
    let first_sheet = gallery.sheet(stored.first_sheet)?;
    first_sheet.check(Scale::Unrated)?;
    let entries =
        |list: Vec<_>| list.into_iter().map(|entry| read_entry(entry, records, gallery)).collect::<Result<_>>();
    let history = History { first_sheet, earlier: entries(stored.earlier_history)?, entries: entries(stored.history)? };
    Ok(Character::new(CharacterId(stored.id), stored.role.into(), stored.standing.into(), stored.joined_as, history))
}

pub fn write_character(character: &Character) -> stored::Character {
    let History { first_sheet, earlier, entries } = character.history();
    stored::Character {
        id: character.id.0,
        role: character.role.into(),
        standing: character.standing.into(),
        joined_as: character.joined_as.clone(),
        sheet: None,
        first_sheet: first_sheet.into(),
        earlier_history: each(earlier),
        history: each(entries),
    }
}

/// Every sheet and partial sheet in a character's history. The file must hold the portraits that these refer to.
pub fn sheets_in(character: &Character) -> impl Iterator<Item = &Sheet> {
    let mut all = Vec::new();
    for entry in character.history().all() {
        match entry {
            HistoryEntry::Fought(FightResult { changes, correction, .. }) => {
                all.push(&**changes);
                all.extend(correction.iter().flat_map(|correction| [&correction.shown, &correction.difference]));
            }
            HistoryEntry::Edited { changes, .. } => all.push(changes),
            _ => {}
        }
    }
    all.into_iter().flat_map(|changes| [&changes.before, &changes.after]).chain([&character.history().first_sheet])
}

fn read_entry(
    entry: stored::HistoryEntry,
    records: &BTreeMap<EncounterId, Record>,
    gallery: &Gallery,
) -> Result<HistoryEntry> {
    use stored::HistoryEntry as Stored;
    Ok(match entry {
        Stored::Fought { encounter, before, after, also_sets, provisional, absent, correction, .. } => {
            let encounter = EncounterId(encounter);
            let record = records.get(&encounter).ok_or_else(|| refusal!("no encounter has the id {}", encounter.0))?;
            let read_correction = |stored::Correction { shown, difference }| -> Result<_> {
                Ok(Arc::new(Correction { shown: gallery.changes(shown)?, difference: gallery.changes(difference)? }))
            };
            HistoryEntry::Fought(FightResult {
                encounter,
                changes: gallery.changes(stored::SheetChanges { before, after, also_sets })?.into(),
                counts: record.counts(),
                is_provisional: provisional,
                is_absent: absent,
                correction: correction.map(read_correction).transpose()?,
            })
        }
        Stored::Rested { night } => HistoryEntry::Tended { night, care: Care::Rest },
        Stored::Recovered { night } => HistoryEntry::Tended { night, care: Care::Recovery },
        Stored::Awarded { night, experience, points, reason } => {
            HistoryEntry::Awarded { night, experience, points, reason }
        }
        Stored::Rolled { night, roll, points } => HistoryEntry::Rolled { night, roll: RollId(roll), points },
        Stored::Raised { night, ability, from, to, cost, paid_in_points } => {
            let cost = if paid_in_points { Cost::Points(cost) } else { Cost::Experience(cost) };
            let to = to.0.all().next().ok_or_else(|| refusal!("{ability} is raised to no rating"))?;
            HistoryEntry::Raised { night, ability, from: from.0.on(to.scale()), to, cost }
        }
        Stored::Edited { night, changes } => HistoryEntry::Edited { night, changes: gallery.changes(changes)?.into() },
    })
}

impl From<&HistoryEntry> for stored::HistoryEntry {
    fn from(entry: &HistoryEntry) -> Self {
        match entry.clone() {
            HistoryEntry::Fought(FightResult { encounter, changes, is_provisional, is_absent, correction, .. }) => {
                let stored::SheetChanges { before, after, also_sets } = (&*changes).into();
                let correction = correction.map(|correction| stored::Correction {
                    shown: (&correction.shown).into(),
                    difference: (&correction.difference).into(),
                });
                Self::Fought {
                    encounter: encounter.0,
                    file: None,
                    before,
                    after,
                    also_sets,
                    provisional: is_provisional,
                    absent: is_absent,
                    correction,
                }
            }
            HistoryEntry::Tended { night, care: Care::Rest } => Self::Rested { night },
            HistoryEntry::Tended { night, care: Care::Recovery } => Self::Recovered { night },
            HistoryEntry::Awarded { night, experience, points, reason } => {
                Self::Awarded { night, experience, points, reason }
            }
            HistoryEntry::Raised { night, ability, from, to, cost } => {
                let [from, to] = [from, Some(to)].map(|rating| RatingText(rating.map(Into::into).unwrap_or_default()));
                Self::Raised {
                    night,
                    ability,
                    from,
                    to,
                    cost: cost.amount(),
                    paid_in_points: matches!(cost, Cost::Points(_)),
                }
            }
            HistoryEntry::Rolled { night, roll, points } => Self::Rolled { night, roll: roll.0, points },
            HistoryEntry::Edited { night, changes } => Self::Edited { night, changes: (&*changes).into() },
        }
    }
}

pub fn read_record(stored: stored::Record) -> (EncounterId, Record) {
    let stand_in = |stored::StandIn { character, place, name }| StandIn {
        character: CharacterId(character),
        place: Id(place),
        name,
    };
    let record = Record {
        file: stored.file.0,
        title: stored.title,
        status: stored.status.into(),
        counting: stored.counts.into(),
        lineage: Lineage(stored.revision),
        digest: stored.digest,
        attempt: stored.attempt,
        story_points_spent: stored.story_points_spent,
        planned_care: stored.planned_care.map(Into::into),
        stand_ins: stored.stand_ins.into_iter().map(stand_in).collect(),
        without: stored.without.into_iter().map(CharacterId).collect(),
    };
    (EncounterId(stored.id), record)
}

pub fn write_record(id: EncounterId, record: &Record) -> stored::Record {
    let Record {
        file,
        title,
        status,
        counting,
        lineage,
        digest,
        attempt,
        stand_ins,
        without,
        story_points_spent,
        planned_care,
    } = record.clone();
    let stand_in =
        |StandIn { character, place, name }| stored::StandIn { character: character.0, place: place.0, name };
    stored::Record {
        id: id.0,
        file: FileNameText(file),
        title,
        status: status.into(),
        counts: counting.into(),
        revision: lineage.0,
        digest,
        attempt,
        stand_ins: stand_ins.into_iter().map(stand_in).collect(),
        without: without.into_iter().map(|hero| hero.0).collect(),
        story_points_spent,
        planned_care: planned_care.map(Into::into),
        _bytes: 0,
    }
}

impl From<stored::Night> for Night {
    fn from(stored::Night { number, date, notes, recap, away, encounters, rolls }: stored::Night) -> Self {
        Self {
            number,
            date: date.map(|date| date.0),
            notes,
            recap,
            away: away.into_iter().map(CharacterId).collect(),
            encounters: encounters.into_iter().map(|slot| EncounterId(slot.id)).collect(),
            rolls: each(rolls),
        }
    }
}

impl From<Night> for stored::Night {
    fn from(Night { number, date, notes, recap, away, encounters, rolls }: Night) -> Self {
        Self {
            number,
            date: date.map(DateText),
            notes,
            recap,
            away: away.into_iter().map(|hero| hero.0).collect(),
            encounters: encounters.into_iter().map(|id| stored::Slot { id: id.0, ..Default::default() }).collect(),
            rolls: each(rolls),
        }
    }
}
