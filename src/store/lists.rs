//! Two small lists in the data folder: the GM's house rules, and the files opened lately.

use std::path::{Path, PathBuf};

use super::save::{Update, load_or_default};
use super::{DataFolder, FileError, format};
use crate::rules::{HouseRules, Rules};

const HOUSE_RULES: &str = "house-rules.ron";
const RECENT: &str = "recent.ron";
const RECENT_FILES_KEPT: usize = 12;

pub fn house_rules(home: &DataFolder) -> Result<Vec<HouseRules>, FileError> {
    load_or_default(&home.join(HOUSE_RULES), format::read_house_rules).map(|(list, _)| list)
}

/// Stores `rules` under `name`, or with `None` removes that name. Returns the rules that had the name before. A list
/// that does not open is never written over.
pub fn set_house_rules(home: &DataFolder, name: &str, rules: Option<Rules>) -> Result<Option<Rules>, FileError> {
    let path = home.join(HOUSE_RULES);
    let (update, list) = Update::begin(&path, format::read_house_rules)?;
    let mut list = list?;
    let old = list.extract_if(.., |kept| kept.name == name).last();
    if let Some(rules) = rules {
        list.push(HouseRules { name: name.into(), rules });
    }
    list.sort_by_key(|kept| kept.name.to_lowercase());
    update.save(&format::write_house_rules(&list), Some(home))?;
    Ok(old.map(|old| old.rules))
}

/// The files that were opened lately, the latest first.
pub fn recent(home: &DataFolder) -> Vec<PathBuf> {
    let list = load_or_default(&home.join(RECENT), format::read_recent).map(|(list, _)| list);
    list.unwrap_or_default().into_iter().map(PathBuf::from).collect()
}

/// Puts `file` at the top of the recent files. The list is only a convenience, so a failure is not reported, and a
/// damaged list is started afresh.
pub fn note_recent(home: &DataFolder, file: &Path) {
    let path = home.join(RECENT);
    let (Some(file), Ok((update, list))) = (file.to_str(), Update::begin(&path, format::read_recent)) else { return };
    let mut list = match list {
        Ok(list) => list,
        Err(error) if error.cause.is_bad_content() => Vec::new(),
        Err(_) => return,
    };
    list.retain(|other| other != file);
    list.insert(0, file.into());
    list.truncate(RECENT_FILES_KEPT);
    let _ = update.save(&format::write_recent(list), None);
}
