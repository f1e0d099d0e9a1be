//! Turns a folder into a campaign.

use std::path::Path;
use std::time::SystemTime;

use super::catch_up;
use super::file_cache::{FileCache, within};
use super::survey::Survey;
use crate::campaign::{Campaign, FileName, History, Night, Role, date};
use crate::encounter::Encounter;
use crate::ids::EncounterId;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::fighter::Presence;
use crate::sheet::Sheet;
use crate::store::disk::Overwrite;
use crate::store::{self, Cause, format};

/// An encounter that is in the folder already.
struct Existing {
    id: EncounterId,
    file: FileName,
    encounter: Encounter,
    /// When it was last saved, if it has been played.
    played_at: Option<SystemTime>,
}

/// The encounters in the folder: first those that have been played, in the order in which they were saved, and then the
/// rest.
fn existing(folder: &Path, file_cache: &mut FileCache) -> Vec<Existing> {
    let strangers = Survey::of(&Campaign::new(String::new(), Rules::default()), file_cache).strangers;
    let read = |(id, file): (EncounterId, FileName)| {
        let encounter = file_cache.encounter(&file)?.clone();
        let saved = folder.join(file.as_str()).metadata().and_then(|metadata| metadata.modified());
        Some(Existing { id, played_at: saved.ok().filter(|_| encounter.has_begun()), file, encounter })
    };
    let mut existing: Vec<Existing> = strangers.into_iter().filter_map(read).collect();
    existing.sort_by_key(|candidate| (candidate.played_at.is_none(), candidate.played_at));
    existing
}

/// The encounter that the party and the rules are taken from. A fight is preferred to any other kind of contest. Among
/// those, the one that was played last is preferred, and then the first that is prepared.
fn template(existing: &[Existing]) -> Option<&Encounter> {
    let (played, prepared) = existing.split_at(existing.partition_point(|candidate| candidate.played_at.is_some()));
    let all = || played.iter().rev().chain(prepared).map(|candidate| &candidate.encounter);
    all().find(|encounter| encounter.state().rules.fight().is_some()).or(all().next())
}

/// The rules that the encounters in a folder suggest for a campaign, if it has any.
pub fn usual_rules(folder: &Path) -> Option<Rules> {
    template(&existing(folder, &mut FileCache::of(folder))).map(|template| Rules::clone(&template.setup().rules))
}

/// Writes a campaign's file in `folder`, and changes no other file. The encounters in the folder are sorted into
/// nights: played ones by the day on which each was saved, and the rest into tonight. Unless a `party` is given, the
/// party is the players' side of the fight that was played last, as that fight left them.
pub fn found(folder: &Path, title: &str, rules: Rules, party: &[Sheet]) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| Cause::Write(error).of(folder))?;
    let mut file_cache = FileCache::of(folder);
    let existing = existing(folder, &mut file_cache);
    let title = title.chars().filter(|letter| !letter.is_control()).take(crate::limits::NAME_CHARS).collect();
    let mut campaign = Campaign::new(title, rules);
    let heroes = if party.is_empty() { template(&existing).map(heroes_of).unwrap_or_default() } else { party.to_vec() };
    for hero in &heroes {
        // If several heroes have the same name, only the first joins.
        let Ok(id) = campaign.add_character(Role::Hero, hero) else { continue };
        // If the folder was a campaign before, its encounters know the heroes by the ids that they had then.
        campaign.character_mut(id)?.id = hero.character.map_or(id, |link| link.id);
    }
    campaign.nights.clear();
    for Existing { id, file, encounter, played_at } in &existing {
        let day = played_at.and_then(date::of).unwrap_or_else(date::today);
        let night = campaign.nights.last().filter(|night| night.date == Some(day)).map(|night| night.number);
        let night = night.unwrap_or_else(|| campaign.add_night(Some(day)));
        campaign.list(*id, file, night, Night::LAST_PLACE)?;
        // An encounter that was prepared for other characters does not get the party added to it.
        if !encounter.has_begun() && campaign.is_about_others(encounter.setup()) {
            campaign.record_mut(*id)?.without = campaign.party().map(|hero| hero.id).collect();
        }
    }
    if campaign.nights.is_empty() {
        campaign.add_night(Some(date::today()));
    }
    catch_up(&mut campaign, &mut file_cache);
    // The sheets that the heroes joined with already include the results of those fights.
    for hero in &mut campaign.characters {
        hero.revise(|History { earlier, entries, .. }| earlier.append(entries));
    }
    campaign.check()?;
    store::save_text(&within(folder, FileName::CAMPAIGN)?, &format::write_campaign(&campaign), Overwrite::Never, None)?;
    Ok(())
}

/// The sheets of an encounter's heroes. If the encounter is over, they are as it left them. If not, its result is still
/// to come, so they are as they were at its start.
fn heroes_of(encounter: &Encounter) -> Vec<Sheet> {
    let shown = if encounter.state().is_over() { encounter.clone() } else { encounter.cut(0) };
    let state = shown.state();
    let is_hero = |&id: &_| {
        state.part(id).side == state.players
            && state.presence(id) != Presence::Removed
            && state.leader(id) == id
            && shown.promoted_from(id).is_none()
    };
    state.ids().filter(is_hero).map(|id| shown.sheet_after(id)).collect()
}
