//! The files that are lists: a roster, house rules, and recent files.

use super::convert::each;
use super::document::{self, LATEST, PREAMBLE, Place, Version, damage_at};
use super::latest::sheets::Gallery;
use super::latest::types as stored;
use super::notation::RuleOptions;
use super::v1::{migrate, types as v1};
use crate::rules::HouseRules;
use crate::store::roster_entry::{Entry, Party};
use crate::store::{Cause, FileKind};

pub fn read_roster(text: &str) -> Result<(Vec<Entry>, Vec<Party>), Cause> {
    let stored::RosterFile { entries, parties, portraits, .. } = match document::check_header(text, FileKind::Roster)? {
        Version::One => migrate::roster(document::parse(text, FileKind::Roster)?),
        Version::TwoOrLater => document::parse(text, FileKind::Roster)?,
    };
    let gallery = Gallery::read(portraits);
    let entry = |(place, entry)| gallery.entry(entry).map_err(|cause| damage_at(text, Place::Entry(place), cause));
    Ok((entries.into_iter().enumerate().map(entry).collect::<Result<_, _>>()?, each(parties)))
}

pub fn write_roster(entries: &[Entry], parties: &[Party]) -> String {
    let file = stored::RosterFile {
        format: LATEST,
        kind: stored::FileKind::Roster,
        entries: each(entries),
        parties: each(parties.to_vec()),
        portraits: Gallery::write(entries.iter().flat_map(Entry::sheets)),
    };
    format!("{PREAMBLE}{}\n", document::pretty(&file, 5))
}

pub fn read_house_rules(text: &str) -> Result<Vec<HouseRules>, Cause> {
    let kind = FileKind::HouseRules;
    let list: Vec<stored::HouseRules> = match document::check_header(text, kind)? {
        Version::One => each(document::parse::<v1::ListFile<v1::HouseRules>>(text, kind)?.list),
        Version::TwoOrLater => document::parse::<stored::ListFile<_>>(text, kind)?.list,
    };
    Ok(list.into_iter().map(|house| HouseRules { name: house.name, rules: house.rules.0 }).collect())
}

pub fn write_house_rules(list: &[HouseRules]) -> String {
    let stored = |HouseRules { name, rules }| stored::HouseRules { name, rules: RuleOptions(rules) };
    write_list(stored::FileKind::HouseRules, list.iter().cloned().map(stored).collect())
}

pub fn read_recent(text: &str) -> Result<Vec<String>, Cause> {
    Ok(match document::check_header(text, FileKind::RecentFiles)? {
        Version::One => document::parse::<v1::ListFile<String>>(text, FileKind::RecentFiles)?.list,
        Version::TwoOrLater => document::parse::<stored::ListFile<String>>(text, FileKind::RecentFiles)?.list,
    })
}

pub fn write_recent(list: Vec<String>) -> String {
    write_list(stored::FileKind::RecentFiles, list)
}

fn write_list<T: serde::Serialize>(kind: stored::FileKind, list: Vec<T>) -> String {
    format!("{PREAMBLE}{}\n", document::pretty(&stored::ListFile { format: LATEST, kind, list }, 4))
}
