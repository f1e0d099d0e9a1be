//! The campaign's own file. Each entry of a history and each encounter has a line, so that a change is small in a diff.

use super::document::{self, LATEST, PREAMBLE, Place, Version, damage_at};
use super::latest::campaign::{read_character, read_record, sheets_in, write_character, write_record};
use super::latest::sheets::Gallery;
use super::latest::types as stored;
use super::notation::RuleOptions;
use super::{convert::each, v2};
use crate::campaign::Campaign;
use crate::ids::CampaignId;
use crate::store::{Cause, FileKind};

pub fn read_campaign(text: &str) -> Result<Campaign, Cause> {
    let Version::TwoOrLater = document::check_header(text, FileKind::Campaign)? else {
        return Err(Cause::at(text, 0, "format 1 has no campaigns"));
    };
    let mut file: stored::CampaignFile = document::parse(text, FileKind::Campaign)?;
    if file.format == 2 {
        v2::campaign(&mut file);
    }
    let stored::CampaignFile { id, title, rules, characters, nights, seen, portraits, .. } = file;
    let gallery = Gallery::read(portraits);
    let records = seen.into_iter().map(read_record).collect();
    let character = |(place, stored_character)| {
        read_character(stored_character, &records, &gallery)
            .map_err(|cause| damage_at(text, Place::Character(place), cause))
    };
    let characters = characters.into_iter().enumerate().map(character).collect::<Result<_, _>>()?;
    let campaign = Campaign { id: CampaignId(id), title, rules: rules.0, characters, nights: each(nights), records };
    campaign.check().map_err(|cause| damage_at(text, Place::Nights, cause))?;
    Ok(campaign)
}

pub fn write_campaign(campaign: &Campaign) -> String {
    // The head is everything but the records.
    let head = stored::CampaignFile {
        format: LATEST,
        kind: stored::FileKind::Campaign,
        id: campaign.id.0,
        title: campaign.title.clone(),
        rules: RuleOptions(campaign.rules.clone()),
        characters: campaign.characters.iter().map(write_character).collect(),
        nights: each(campaign.nights.clone()),
        seen: Vec::new(),
        portraits: Gallery::write(campaign.characters.iter().flat_map(sheets_in)),
    };
    // The records are written by hand, one to a line, in place of the head's closing bracket.
    let mut text = format!("{PREAMBLE}{}    seen: [\n", document::pretty(&head, 4).trim_end_matches(')'));
    let mut records: Vec<_> = campaign.records.iter().collect();
    records.sort_by_key(|(_, record)| &record.file);
    for (&id, record) in records {
        text.push_str("        ");
        document::write_line(&mut text, &write_record(id, record));
    }
    text + "    ],\n)\n"
}
