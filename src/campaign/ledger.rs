//! Carrying what an encounter did to the party.
//!
//! Each character's history holds the toll that each encounter took. Carrying puts the encounter's present toll in the
//! place of that one, so it can be done any number of times and in any order, and a correction is only another carry.

use super::{Campaign, Care, Character, Deed, FileName, Role, Status};
use crate::encounter::{Encounter, changes_in_words};
use crate::refusal::Result;
use crate::rules::fighter::{Id, Presence};
use crate::sheet::{Severity, Toll};
use crate::words::{capitalised, plural};

impl Campaign {
    /// Notes what is in an encounter's file, which has `bytes`. If it has been carried, the party follows it.
    pub fn note(&mut self, file: &FileName, encounter: &Encounter, bytes: u64) {
        let status = Status::of(encounter, self.party_side(file, encounter.setup()));
        let record = self.records.entry(file.clone()).or_default();
        (record.title, record.status, record.bytes) = (encounter.setup().title.clone(), status, bytes);
        if let Ok(slot) = self.slot_mut(file)
            && slot.is_carried
        {
            slot.is_carried = encounter.has_begun();
            self.bear(file, Some(encounter));
        }
    }

    /// The encounters that are over, and whose toll has not gone to the party.
    pub fn uncarried(&self) -> impl Iterator<Item = &FileName> {
        let waiting = self.slots().filter(|slot| !slot.is_carried && !slot.is_skipped);
        waiting.map(|slot| &slot.file).filter(|file| self.status(file).is_over())
    }

    pub fn carry(&mut self, file: &FileName, encounter: &Encounter) -> Result<()> {
        let slot = self.slot_mut(file)?;
        (slot.is_carried, slot.is_skipped) = (true, false);
        self.bear(file, Some(encounter));
        Ok(())
    }

    /// Skipping one that has been carried takes its toll back.
    pub fn set_skipped(&mut self, file: &FileName, is_skipped: bool) -> Result<()> {
        let slot = self.slot_mut(file)?;
        slot.is_skipped = is_skipped;
        if is_skipped {
            slot.is_carried = false;
            self.bear(file, None);
        }
        Ok(())
    }

    /// Those who have taken part, with their tolls.
    fn tolls(&self, file: &FileName, encounter: &Encounter) -> Vec<(&Character, Toll)> {
        let took_part = |id: Id| encounter.has_begun() && encounter.state().presence(id) != Presence::Expected;
        let cast = self.cast_in(file, encounter.state()).into_iter().filter(|&(_, id)| took_part(id));
        cast.map(|(one, id)| (one, encounter.toll(id))).collect()
    }

    fn bear(&mut self, file: &FileName, encounter: Option<&Encounter>) {
        let tolls = encounter.map(|encounter| self.tolls(file, encounter)).unwrap_or_default();
        let tolls: Vec<(u64, Toll)> = tolls.into_iter().map(|(one, toll)| (one.id, toll)).collect();
        for one in &mut self.characters {
            one.bear(file, tolls.iter().find(|(id, _)| *id == one.id).map(|(_, toll)| toll.clone()));
        }
    }

    /// A line for each character whom the encounter has changed: "Meg: Hurt, Hal lost".
    pub fn tolls_in_words(&self, file: &FileName, encounter: &Encounter) -> Vec<String> {
        let line = |(one, toll): (&Character, Toll)| {
            let changes = changes_in_words(&toll.before, &toll.after, &encounter.state().rules);
            let mut since = one.history.iter().skip_while(|deed| deed.file() != Some(file));
            let has_rested =
                toll.before.harm != toll.after.harm && since.any(|deed| matches!(deed, Deed::Tended { .. }));
            let rest = if has_rested { " (before a rest)" } else { "" };
            (!changes.is_empty()).then(|| format!("{}: {}{rest}", one.sheet.name, changes.join(", ")))
        };
        self.tolls(file, encounter).into_iter().filter_map(line).collect()
    }

    /// All that carrying it does, in sentences.
    pub fn carry_in_words(&self, file: &FileName, encounter: &Encounter) -> String {
        let (state, mut told) = (encounter.state(), self.tolls_in_words(file, encounter));
        told.extend(told.is_empty().then(|| "The party is none the worse".into()));
        let is_scratched = |&(_, id): &(_, Id)| state.part(id).condition().wounds[Severity::Light] > 0;
        if self.cast_in(file, state).iter().any(is_scratched) {
            told.push(capitalised(&plural(state.rules.words().wound(Severity::Light))) + " do not last");
        }
        told.join(". ") + "."
    }

    /// Writes an encounter into the history of a character whose sheet shows its toll already.
    pub fn backdate(&mut self, id: u64, file: &FileName, encounter: &Encounter) -> Result<()> {
        let one = self.character_mut(id)?;
        let sheet = one.sheet.clone();
        // A foe is looked for by name only where they have fought.
        one.history.extend((!one.has_fought(file)).then(|| Deed::Fought { file: file.clone(), toll: None }));
        let toll = self.tolls(file, encounter).into_iter().find(|(one, _)| one.id == id).map(|(_, toll)| toll);
        let one = self.character_mut(id)?;
        one.bear(file, toll);
        one.sheet = sheet;
        Ok(())
    }

    /// Adds a hero as they now are. What was carried before they joined is history, and does not reach their sheet.
    pub fn recruit(&mut self, sheet: &crate::sheet::Sheet, carried: &[(FileName, Encounter)]) -> Result<u64> {
        let id = self.enlist(Role::Hero, sheet)?;
        carried.iter().try_for_each(|(file, encounter)| self.backdate(id, file, encounter)).map(|()| id)
    }

    /// Keeps one of an encounter's cast, as it leaves them. A foe whom the players never saw stays hidden.
    pub fn keep(&mut self, file: &FileName, encounter: &Encounter, who: Id) -> Result<u64> {
        let state = encounter.state();
        let is_ally = state.part(who).side == self.party_side(file, encounter.setup());
        let id = self.enlist(if is_ally { Role::Hero } else { Role::Foe }, &state.sheet_after(who))?;
        self.character_mut(id)?.sheet.hidden = !is_ally && state.sheet(who).hidden;
        self.backdate(id, file, encounter).map(|()| id)
    }

    /// Cares for the whole party, and gives the names of those whom it mended.
    pub fn tend(&mut self, night: u32, care: Care) -> Vec<String> {
        let heroes = self.characters.iter_mut().filter(|one| one.role == Role::Hero);
        heroes.filter_map(|hero| hero.tend(night, care).then(|| hero.sheet.name.clone())).collect()
    }

    /// Has the campaign know an encounter by another file's name.
    pub fn rename_file(&mut self, old: &FileName, new: &FileName) -> Result<()> {
        self.slot_mut(old)?.file = new.clone();
        let record = self.records.remove(old).unwrap_or_default();
        self.records.insert(new.clone(), record);
        for deed in self.characters.iter_mut().flat_map(|one| &mut one.history) {
            if let Deed::Fought { file, .. } = deed
                && file == old
            {
                *file = new.clone();
            }
        }
        Ok(())
    }
}
