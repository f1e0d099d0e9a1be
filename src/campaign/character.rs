//! One of a campaign's characters.

use super::{Care, Cost, History, HistoryEntry};
use crate::ids::CharacterId;
use crate::refusal::Result;
use crate::sheet::{CharacterLink, Rating, Scale, Sheet, SheetChanges};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A member of the party, who is in every encounter unless away or taken out.
    #[default]
    Hero,
    /// A foe who is kept for another day, and is only in the encounters that the GM puts them in.
    Foe,
}

/// A hero who is dead or retired keeps their sheet and their history, and is in no more encounters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Active,
    Dead,
    Retired,
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Dead => "dead",
            Self::Retired => "retired",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub id: CharacterId,
    pub role: Role,
    pub standing: Standing,
    /// The name that the character joined the campaign with. An encounter that was made without the campaign may have
    /// them under this name.
    pub joined_as: String,
    history: History,
    /// The sheet that results from the history. [`Character::revise`] is the only way to change either.
    sheet: Sheet,
}

impl Character {
    pub fn new(id: CharacterId, role: Role, standing: Standing, joined_as: String, history: History) -> Self {
        Self { id, role, standing, joined_as, sheet: history.fold(), history }
    }

    /// A character who is new to the campaign, and whose history starts from `sheet`.
    pub(super) fn joining(id: CharacterId, role: Role, sheet: Sheet) -> Self {
        Self::new(id, role, Standing::Active, sheet.name.clone(), History::starting_from(sheet))
    }

    /// Their sheet as it stands.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_in_party(&self) -> bool {
        self.role == Role::Hero && self.standing == Standing::Active
    }

    /// Changes the character's history, and works their sheet out again from it.
    pub fn revise(&mut self, change: impl FnOnce(&mut History)) {
        change(&mut self.history);
        self.sheet = self.history.fold();
    }

    /// A copy of the character's sheet, linked to the character, for an encounter whose rules use ratings on `scale`.
    pub fn copy(&self, scale: Scale) -> Sheet {
        let mut sheet = Sheet { character: Some(self.link()), ..self.sheet.clone() };
        sheet.ensure_rated_ability(scale);
        sheet
    }

    /// The mark by which a sheet in an encounter says that it belongs to this character.
    pub fn link(&self) -> CharacterLink {
        CharacterLink { id: self.id, is_hero: self.role == Role::Hero }
    }

    /// Gives the character a rest or a recovery, and returns whether that changed their sheet.
    ///
    /// Care that changes nothing is still entered in the history, because an earlier fight may later be corrected to
    /// leave a wound. It is left out only if the history is empty or already ends in a recovery.
    pub fn give_care(&mut self, night: u32, care: Care) -> bool {
        let mut tended = self.sheet.clone();
        care.apply(&mut tended);
        let has_mended = tended != self.sheet;
        let is_already_recovered =
            matches!(self.history.all().next_back(), Some(HistoryEntry::Tended { care: Care::Recovery, .. }) | None);
        if has_mended || !is_already_recovered {
            self.revise(|history| history.entries.push(HistoryEntry::Tended { night, care }));
        }
        has_mended
    }

    /// Gives the character experience and points. A negative amount takes them away.
    pub fn award(&mut self, night: u32, experience: i16, points: i16, reason: &str) -> Result<()> {
        crate::limits::name("a reason", reason)?;
        let award = HistoryEntry::Awarded { night, experience, points, reason: reason.into() };
        self.revise(|history| history.entries.push(award));
        Ok(())
    }

    /// Gives the named ability a new rating, for `cost`. The abilities under it rise by the same amount.
    pub fn raise(&mut self, night: u32, ability: &str, to: Rating, cost: Cost) -> Result<()> {
        let name = self.name();
        let available = match cost {
            Cost::Points(_) => u16::from(self.sheet.points),
            Cost::Experience(_) => self.sheet.experience,
        };
        let raised = self.sheet.abilities.iter().find(|candidate| candidate.name == ability);
        let from = raised.ok_or_else(|| refusal!("{name} has no ability called {ability}"))?.rating.on(to.scale());
        require!(cost.amount() <= available, "that costs {cost}, and {name} has {available}");
        require!(from != Some(to), "{ability} is {to} already");
        let advance = HistoryEntry::Raised { night, ability: ability.into(), from, to, cost };
        self.revise(|history| history.entries.push(advance));
        Ok(())
    }

    /// Enters in the history an edit that the GM made by hand. Consecutive edits on the same night are merged into a
    /// single entry.
    pub fn edit(&mut self, night: u32, edit: impl FnOnce(&mut Sheet)) -> Result<()> {
        let mut edited = self.sheet.clone();
        edit(&mut edited);
        if edited == self.sheet {
            return Ok(());
        }
        edited.check(Scale::Unrated)?;
        let current = self.sheet.clone();
        self.revise(|history| {
            let mut start = current;
            let last = history
                .entries
                .pop_if(|last| matches!(last, HistoryEntry::Edited { night: edit_night, .. } if *edit_night == night));
            if let Some(HistoryEntry::Edited { changes, .. }) = last {
                // The last edit is merged with this edit only if comparing the sheets before and after it still gives
                // the changes that it recorded. That may not be so if an earlier fight has been corrected since.
                let before_last_edit = history.fold();
                if SheetChanges::between(&before_last_edit, &start) == *changes {
                    start = before_last_edit;
                } else {
                    history.entries.push(HistoryEntry::Edited { night, changes });
                }
            }
            let changes = SheetChanges::between(&start, &edited);
            if !changes.is_empty() {
                history.entries.push(HistoryEntry::Edited { night, changes: changes.into() });
            }
        });
        Ok(())
    }
}
