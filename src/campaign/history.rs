//! What has happened to a character, in order, and the sheet that results from it.

use std::sync::Arc;

use crate::ids::{EncounterId, RollId};
use crate::sheet::{Conflict, Rating, Sheet, SheetChanges};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// The sheet that `entries` start from.
    pub first_sheet: Sheet,
    /// The entries that the first sheet already includes: all that happened before the campaign was founded or
    /// migrated. They are never applied again. If one of these fights is corrected, only the difference is applied.
    pub earlier: Vec<HistoryEntry>,
    /// The entries that are applied to the first sheet, the oldest first.
    pub entries: Vec<HistoryEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HistoryEntry {
    Fought(FightResult),
    /// The character had a rest or a recovery.
    Tended {
        night: u32,
        care: Care,
    },
    Awarded {
        night: u32,
        experience: i16,
        points: i16,
        reason: String,
    },
    /// An ability was given a new rating.
    Raised {
        night: u32,
        ability: String,
        from: Option<Rating>,
        to: Rating,
        cost: Cost,
    },
    /// The character took part in one of a night's rolls between encounters, and spent this many of their own points.
    Rolled {
        night: u32,
        roll: RollId,
        points: u8,
    },
    /// The GM changed the sheet by hand.
    Edited {
        night: u32,
        changes: Arc<SheetChanges>,
    },
}

/// What is paid to raise an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Experience(u16),
    Points(u16),
}

impl Cost {
    pub fn amount(self) -> u16 {
        let (Self::Experience(amount) | Self::Points(amount)) = self;
        amount
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Experience(amount) => write!(f, "{amount} experience"),
            Self::Points(amount) => f.write_str(&crate::words::counted(amount, "point")),
        }
    }
}

/// What one encounter did to one character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FightResult {
    pub encounter: EncounterId,
    pub changes: Arc<SheetChanges>,
    /// Whether the encounter counts for the party. It does not while it is skipped, or undone to before its end. The
    /// result then keeps its place in the history, but has no effect.
    pub counts: bool,
    /// Whether the encounter has never yet counted. Until it does, the result moves to the end of the history whenever
    /// it changes.
    pub is_provisional: bool,
    /// Whether a correction has left the character out of the encounter. The result keeps its place, in case that
    /// correction is undone.
    pub is_absent: bool,
    /// Only a fight in `History::earlier` has a correction, and only while its changes differ from those that the first
    /// sheet includes.
    pub correction: Option<Arc<Correction>>,
}

/// How to bring the first sheet up to date when a fight that it already includes has been corrected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    /// The fight's changes as the first sheet includes them.
    pub shown: SheetChanges,
    /// The changes that the first sheet still needs in order to match the corrected fight.
    pub difference: SheetChanges,
}

/// A way for a character to heal between encounters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// Mends one level of wound.
    Rest,
    /// Heals fully, and brings back lost followers.
    Recovery,
}

impl Care {
    pub fn apply(self, sheet: &mut Sheet) {
        match self {
            Self::Rest => sheet.rest(),
            Self::Recovery => sheet.recover(),
        }
    }
}

impl HistoryEntry {
    pub fn fight(&self) -> Option<&FightResult> {
        if let Self::Fought(fight) = self { Some(fight) } else { None }
    }

    /// Whether this entry is the result of `encounter`.
    pub(super) fn is_of(&self, encounter: EncounterId) -> bool {
        self.fight().is_some_and(|fight| fight.encounter == encounter)
    }

    fn apply(&self, sheet: &mut Sheet) {
        match self {
            Self::Fought(fight) if fight.applies() => fight.changes.apply(sheet),
            Self::Fought(_) => {}
            Self::Tended { care, .. } => care.apply(sheet),
            Self::Awarded { experience, points, .. } => sheet.gain((*experience).into(), (*points).into()),
            Self::Raised { ability, to, cost, .. } => {
                if let Some(place) = sheet.abilities.iter().position(|candidate| candidate.name == *ability) {
                    sheet.rate(place, *to);
                }
                match *cost {
                    Cost::Experience(amount) => sheet.gain(-i32::from(amount), 0),
                    Cost::Points(amount) => sheet.gain(0, -i32::from(amount)),
                }
            }
            Self::Rolled { points, .. } => sheet.gain(0, -i32::from(*points)),
            Self::Edited { changes, .. } => changes.apply(sheet),
        }
    }
}

impl FightResult {
    /// Whether this result has an effect on the character's sheet.
    pub fn applies(&self) -> bool {
        self.counts && !self.is_absent
    }

    /// The changes that the first sheet already includes, if this fight is in `History::earlier`.
    pub(super) fn shown(&self) -> &SheetChanges {
        self.correction.as_ref().map_or(&self.changes, |correction| &correction.shown)
    }
}

impl History {
    pub fn starting_from(first_sheet: Sheet) -> Self {
        Self { first_sheet, earlier: Vec::new(), entries: Vec::new() }
    }

    /// Every entry, the oldest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &HistoryEntry> {
        self.earlier.iter().chain(&self.entries)
    }

    pub fn fights(&self) -> impl Iterator<Item = &FightResult> {
        self.all().filter_map(HistoryEntry::fight)
    }

    pub fn result_of(&self, encounter: EncounterId) -> Option<&FightResult> {
        self.all().rfind(|entry| entry.is_of(encounter))?.fight()
    }

    pub(super) fn result_mut(&mut self, encounter: EncounterId) -> Option<&mut FightResult> {
        match self.earlier.iter_mut().chain(&mut self.entries).rfind(|entry| entry.is_of(encounter))? {
            HistoryEntry::Fought(fight) => Some(fight),
            _ => None,
        }
    }

    /// Whether the encounter's result is among the entries that the first sheet already includes.
    pub(super) fn is_earlier(&self, encounter: EncounterId) -> bool {
        self.earlier.iter().any(|entry| entry.is_of(encounter))
    }

    /// Works out the character's current sheet by applying the history to the first sheet.
    pub fn fold(&self) -> Sheet {
        let mut sheet = self.first_sheet.clone();
        sheet.identify_followers();
        for correction in (0..self.earlier.len()).filter_map(|place| self.correction_at(place)) {
            correction.apply(&mut sheet);
        }
        for entry in &self.entries {
            entry.apply(&mut sheet);
        }
        sheet
    }

    /// The changes that the first sheet needs if the entry at `place` in `earlier` is a fight that has since changed.
    /// Whatever a later rest has mended, or a later fight has set, is left out.
    fn correction_at(&self, place: usize) -> Option<SheetChanges> {
        let fight = self.earlier[place].fight()?;
        let mut needed = if fight.applies() {
            fight.correction.as_ref()?.difference.clone()
        } else {
            // The fight no longer applies, so all that it did to the first sheet is taken back.
            fight.shown().reversed()
        };
        for later in &self.earlier[place + 1..] {
            match later {
                HistoryEntry::Tended { care, .. } => {
                    // Format 2 took a lost follower off the sheet, so a first sheet from then may lack them. Applying
                    // changes adds a missing follower only if they are lost in `before` and not lost in `after`. So a
                    // recovery must bring followers back in `after` alone.
                    let followers = needed.before.followers.clone();
                    care.apply(&mut needed.before);
                    care.apply(&mut needed.after);
                    needed.before.followers = followers;
                }
                HistoryEntry::Fought(later) if later.applies() => {
                    for conflict in Conflict::ALL.into_iter().filter(|&conflict| later.changes.sets(conflict)) {
                        needed.after.harm[conflict] = needed.before.harm[conflict];
                    }
                }
                _ => {}
            }
        }
        Some(needed)
    }

    /// Takes an encounter out of the history, as if the character had never been in it.
    pub(super) fn forget(&mut self, encounter: EncounterId) {
        if let Some(place) = self.earlier.iter().position(|entry| entry.is_of(encounter)) {
            if let Some(fight) = self.result_mut(encounter) {
                fight.counts = false;
            }
            if let Some(correction) = self.correction_at(place) {
                correction.apply(&mut self.first_sheet);
            }
            self.earlier.remove(place);
        }
        self.entries.retain(|entry| !entry.is_of(encounter));
    }
}
