//! Making a folder a campaign.

use std::path::Path;

use super::{files_in, metadata, within};
use crate::campaign::{Campaign, FileName, Night, date};
use crate::encounter::Encounter;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::rules::fighter::{Presence, Side};
use crate::sheet::Sheet;
use crate::store::disk::Overwrite;
use crate::store::{self, Cause, format};

/// Writes a campaign's file in `folder`, and changes no other. The encounters that are there make its nights: those
/// that have been played by the day on which each was saved, and the rest tonight. Unless a `party` is given, it is the
/// first side of the encounter that was played last, as that left them.
pub fn found(folder: &Path, title: &str, rules: Rules, party: &[Sheet]) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|error| Cause::Write(error).of(folder))?;
    let read = |file: FileName| {
        let (encounter, _) = store::open(&within(folder, file.as_str()).ok()?).ok()?;
        Some((metadata(folder, &file)?, file, encounter))
    };
    let (mut played, prepared): (Vec<_>, Vec<_>) =
        files_in(folder).into_iter().filter_map(read).partition(|(.., encounter)| encounter.has_begun());
    played.sort_by_key(|((_, written), ..)| *written);
    let fights = || played.iter().rev().chain(&prepared).map(|(.., encounter)| encounter);
    let model = fights().find(|encounter| encounter.state().rules.fight().is_some()).or(fights().next());
    let rules = model.map_or(rules, |model| Rules::clone(&model.setup().rules));
    let title = title.chars().filter(|mark| !mark.is_control()).take(crate::limits::NAME_CHARS).collect();
    let mut campaign = Campaign { title, rules, nights: Vec::new(), ..Campaign::default() };
    let over: Vec<_> = played
        .iter()
        .filter(|(.., one)| one.state().is_over())
        .map(|(_, file, one)| (file.clone(), one.clone()))
        .collect();
    let heroes = if party.is_empty() { model.map(first_side).unwrap_or_default() } else { party.to_vec() };
    // Of namesakes, the first stands for all.
    heroes.iter().for_each(|hero| drop(campaign.recruit(hero, &over)));
    for ((bytes, written), file, encounter) in played.iter().chain(&prepared) {
        let day = written.filter(|_| encounter.has_begun()).and_then(date::of).unwrap_or_else(date::today);
        let night = campaign.nights.last().filter(|night| night.date == Some(day)).map(|night| night.number);
        let night = night.unwrap_or_else(|| campaign.add_night(Some(day)));
        campaign.list(file, night, usize::MAX)?;
        // One with none of the party in it is taken to be about others.
        if campaign.cast_in(file, encounter.state()).is_empty()
            && encounter.setup().cast.iter().any(|one| one.side == Side(0))
        {
            campaign.leave_out_the_missing(file, encounter.setup());
        }
        if encounter.state().is_over() {
            campaign.carry(file, encounter)?;
        }
        campaign.note(file, encounter, *bytes);
    }
    if campaign.nights.is_empty() {
        campaign.nights.push(Night { number: 1, date: Some(date::today()), ..Night::default() });
    }
    campaign.check()?;
    store::save_text(&within(folder, FileName::CAMPAIGN)?, &format::write_campaign(&campaign), Overwrite::Never, None)?;
    Ok(())
}

/// As the encounter left them if it is over. One that is under way has yet to be carried, so they are as it found them.
fn first_side(encounter: &Encounter) -> Vec<Sheet> {
    let start = encounter.state_after(0);
    let state = if encounter.state().is_over() { encounter.state() } else { &start };
    let is_hero =
        |&id: &_| state.part(id).side == Side(0) && state.presence(id) != Presence::Removed && state.leader(id) == id;
    state.ids().filter(is_hero).map(|id| state.sheet_after(id)).collect()
}
