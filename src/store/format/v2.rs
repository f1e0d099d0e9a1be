//! Migrates files from format 2 to format 3. The two formats share their types, so a file is changed in place.

use std::collections::HashMap;

use super::latest::types::{self as stored, Counting, HistoryEntry, Key, Progression, SideNumber};
use super::notation::{FileNameText, RuleOptions};
use crate::ids;
use crate::rules::fighter::Side;

/// Migrates an encounter, by linking its sheets to their campaign's characters and finding the players' side.
///
/// Format 2 marks a campaign's character as a roster entry that has no edition, and does not say which characters are
/// heroes. The side with the most characters is taken to be the players', and the characters on it to be the heroes.
pub fn encounter(file: &mut stored::EncounterFile) {
    let sides: Vec<SideNumber> =
        file.cast.iter().filter(|entrant| character_of(&entrant.sheet).is_some()).map(|entrant| entrant.side).collect();
    // `max_by_key` takes the last of equal items, so reversing the list makes the earliest side win a tie.
    let players = sides.iter().rev().copied().max_by_key(|side| sides.iter().filter(|other| *other == side).count());
    // If the cast has no characters, the players' side is the one that has the default name for it.
    let side_named_heroes = file.sides.iter().flatten().position(|name| name == "Heroes");
    file.players = players.or(side_named_heroes.map(|place| super::latest::sides::number(Side(place as u8))));
    let mut foes = Vec::new();
    for entrant in file.cast.iter().filter(|entrant| Some(entrant.side) != players) {
        foes.extend(character_of(&entrant.sheet));
    }
    let link = |sheet: &mut stored::Sheet| {
        if let Some(id) = character_of(sheet) {
            sheet.origin = None;
            if foes.contains(&id) {
                sheet.kept_foe = Some(id);
            } else {
                sheet.hero = Some(id);
            }
        }
    };
    file.cast.iter_mut().for_each(|entrant| link(&mut entrant.sheet));
    turn_off_numbers_option(file);
    for step in &mut file.steps {
        step.after.sheets.iter_mut().for_each(|(_, sheet)| link(sheet));
        match &mut step.input {
            stored::Input::Add(entrants) => entrants.iter_mut().for_each(|entrant| link(&mut entrant.sheet)),
            stored::Input::Edit(_, sheet) => link(sheet),
            _ => {}
        }
    }
}

/// The `scored` rules have an option called `numbers`, a modifier for outnumbering the foe, which format 2 did not
/// have. This sets it to 0 in an encounter that has begun, so that play goes on under the same rules. Other rules
/// refuse the option, and are left as they are.
fn turn_off_numbers_option(file: &mut stored::EncounterFile) {
    let without_numbers = |rules: &mut RuleOptions| {
        if let Ok(changed) = rules.0.with([("numbers", "0")]) {
            rules.0 = changed;
        }
    };
    if !file.steps.is_empty() {
        without_numbers(&mut file.rules);
    }
    for step in &mut file.steps {
        if let stored::Input::Rules(rules) = &mut step.input {
            without_numbers(rules);
        }
        if let Some(rules) = &mut step.after.rules {
            without_numbers(rules);
        }
    }
}

/// Fills in the key of the group member in each event that benches or loses one. Formats 1 and 2 give only a name.
///
/// The member is found among those whose status the step changes. The name in the event may have a number added, as in
/// `Imp #2`. Members who have the same name are struck from the last to the first.
pub fn identify_struck_members(file: &mut stored::EncounterFile) {
    let key_of = |entrant: &stored::Entrant| entrant.key.clone().unwrap_or_else(|| entrant.sheet.name.clone());
    let mut names: HashMap<Key, String> =
        file.cast.iter().map(|entrant| (key_of(entrant), entrant.sheet.name.clone())).collect();
    for step in &mut file.steps {
        let mut struck = Vec::new();
        for event in &mut step.events {
            let (stored::Event::FollowerBenched { name, member, .. }
            | stored::Event::FollowerLost { name, member, .. }) = event
            else {
                continue;
            };
            let bare_name = name.rsplit_once(" #").map_or(name.as_str(), |(bare, _)| bare);
            let is_struck = |status: &&stored::Status| {
                (status.is == stored::Presence::Finished || status.in_group != stored::FollowerStatus::Present)
                    && names.get(&status.who).is_some_and(|known_name| known_name == name || known_name == bare_name)
                    && !struck.contains(&status.who)
            };
            *member = step.after.cast.iter().rfind(is_struck).map(|status| status.who.clone());
            if let Some(key) = member {
                struck.push(key.clone());
            }
        }
        names.extend(step.after.sheets.iter().map(|(key, sheet)| (key.clone(), sheet.name.clone())));
    }
}

/// The id of the campaign's character whose sheet this is, if format 2 marked it as one.
fn character_of(sheet: &stored::Sheet) -> Option<u64> {
    let origin = sheet.origin.as_ref()?;
    let is_character = origin.edition == 0 && origin.entry >= ids::FIRST_FRESH;
    if is_character { Some(origin.entry) } else { None }
}

/// Migrates a campaign.
///
/// Format 2 stores each character's current sheet, so that sheet becomes the start of their history. The format has no
/// ids for the campaign or its encounters, so they are derived from the file, and come out the same on every computer.
pub fn campaign(file: &mut stored::CampaignFile) {
    let seed = file.characters.first().map_or_else(|| file.title.clone(), |first| first.id.to_string());
    file.id = ids::derived(seed);
    let campaign = file.id;
    let id_of = |name: &FileNameText| ids::derived(format!("{campaign} {}", name.0));
    for record in &mut file.seen {
        record.id = id_of(&record.file);
        record.attempt = if record.status == Progression::Prepared { None } else { Some(0) };
    }
    for slot in file.nights.iter_mut().flat_map(|night| &mut night.encounters) {
        let Some(name) = slot.file.take() else { continue };
        slot.id = id_of(&name);
        let record = record_of(&mut file.seen, slot.id, name);
        if slot.skipped {
            record.counts = Counting::Skipped;
        } else if slot.carried && record.status == Progression::UnderWay {
            record.counts = Counting::SoFar;
        }
    }
    for character in &mut file.characters {
        character.first_sheet = character.sheet.take().unwrap_or_default();
        character.earlier_history = std::mem::take(&mut character.history);
        for entry in &mut character.earlier_history {
            if let HistoryEntry::Fought { encounter, file: Some(name), .. } = entry {
                *encounter = id_of(name);
                // The sheet already includes this fight's result, so the fight counts, even if it was never finished.
                let record = record_of(&mut file.seen, *encounter, name.clone());
                if matches!(record.status, Progression::Prepared | Progression::UnderWay) {
                    record.status = Progression::UnderWay;
                    record.counts = Counting::SoFar;
                }
            }
        }
    }
}

/// The record with this id, which is added if the file has none.
fn record_of(seen: &mut Vec<stored::Record>, id: u64, file: FileNameText) -> &mut stored::Record {
    let place = seen.iter().position(|record| record.id == id).unwrap_or_else(|| {
        seen.push(super::latest::campaign::write_record(
            ids::EncounterId(id),
            &crate::campaign::Record::of_file(file.0),
        ));
        seen.len() - 1
    });
    &mut seen[place]
}
