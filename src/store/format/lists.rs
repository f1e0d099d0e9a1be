//! The files that are lists: a roster, house rules, and recent files.

use super::convert::each;
use super::document::{self, LATEST, PREAMBLE, Place, Version, damage_at};
use super::notation::RuleOptions;
use super::v1::types as v1;
use super::v2::sheets::Gallery;
use super::v2::types as v2;
use crate::rules::HouseRules;
use crate::store::roster_entry::{Entry, Party};
use crate::store::{Cause, FileKind};

pub fn read_roster(text: &str) -> Result<(Vec<Entry>, Vec<Party>), Cause> {
    match document::check_header(text, FileKind::Roster)? {
        Version::One => {
            let v1::RosterFile { entries, parties, .. } = document::parse(text, FileKind::Roster)?;
            Ok((each(entries), each(parties)))
        }
        Version::Two => {
            let v2::RosterFile { entries, parties, portraits, .. } = document::parse(text, FileKind::Roster)?;
            let gallery = Gallery::read(portraits);
            let entry =
                |(place, entry)| gallery.entry(entry).map_err(|cause| damage_at(text, Place::Entry(place), cause));
            Ok((entries.into_iter().enumerate().map(entry).collect::<Result<_, _>>()?, each(parties)))
        }
    }
}

pub fn write_roster(entries: &[Entry], parties: &[Party]) -> String {
    let file = v2::RosterFile {
        format: LATEST,
        kind: v2::FileKind::Roster,
        entries: each(entries),
        parties: each(parties.to_vec()),
        portraits: Gallery::write(entries.iter().map(|entry| &entry.sheet)),
    };
    format!("{PREAMBLE}{}\n", document::pretty(&file, 5))
}

pub fn read_house_rules(text: &str) -> Result<Vec<HouseRules>, Cause> {
    Ok(match document::check_header(text, FileKind::HouseRules)? {
        Version::One => {
            let file: v1::ListFile<v1::HouseRules> = document::parse(text, FileKind::HouseRules)?;
            file.list.into_iter().map(|house| HouseRules { name: house.name, rules: house.rules.0 }).collect()
        }
        Version::Two => {
            let file: v2::ListFile<v2::HouseRules> = document::parse(text, FileKind::HouseRules)?;
            file.list.into_iter().map(|house| HouseRules { name: house.name, rules: house.rules.0 }).collect()
        }
    })
}

pub fn write_house_rules(list: &[HouseRules]) -> String {
    let stored = |HouseRules { name, rules }| v2::HouseRules { name, rules: RuleOptions(rules) };
    write_list(v2::FileKind::HouseRules, list.iter().cloned().map(stored).collect())
}

pub fn read_recent(text: &str) -> Result<Vec<String>, Cause> {
    Ok(match document::check_header(text, FileKind::RecentFiles)? {
        Version::One => document::parse::<v1::ListFile<String>>(text, FileKind::RecentFiles)?.list,
        Version::Two => document::parse::<v2::ListFile<String>>(text, FileKind::RecentFiles)?.list,
    })
}

pub fn write_recent(list: Vec<String>) -> String {
    write_list(v2::FileKind::RecentFiles, list)
}

fn write_list<T: serde::Serialize>(kind: v2::FileKind, list: Vec<T>) -> String {
    format!("{PREAMBLE}{}\n", document::pretty(&v2::ListFile { format: LATEST, kind, list }, 4))
}
