//! Two small lists in the data folder: the GM's house rules, and the files opened lately.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, Over};
use super::document::{self, FORMAT, PREAMBLE};
use super::{Cause, FileError, Home};
use crate::rules::Rules;

const HOUSE_RULES: &str = "house-rules.ron";
const RECENT: &str = "recent.ron";
const MOST_RECENT: usize = 12;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<T> {
    format: u64,
    list: Vec<T>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HouseRules {
    pub name: String,
    pub rules: Rules,
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<(Vec<T>, Over), FileError> {
    if !path.exists() {
        return Ok((Vec::new(), Over::Nothing));
    }
    disk::load(path, |text| document::parse::<File<T>>(text)).map(|(file, stamp)| (file.list, Over::Only(stamp)))
}

/// Reads afresh, so that another window's change is kept, and never writes over a file that it could not read.
fn update<T: Serialize + DeserializeOwned>(path: &Path, change: impl FnOnce(&mut Vec<T>)) -> Result<Vec<T>, FileError> {
    let (mut list, over) = read(path)?;
    change(&mut list);
    path.parent().map(std::fs::create_dir_all).transpose().map_err(|error| Cause::Write(error).of(path))?;
    let file = File { format: FORMAT, list };
    disk::write(path, format!("{PREAMBLE}{}\n", document::pretty(&file, 4)).as_bytes(), over).map(|_| file.list)
}

pub fn house_rules(home: &Home) -> Result<Vec<HouseRules>, FileError> {
    read(&home.join(HOUSE_RULES)).map(|(list, _)| list)
}

/// Keeps `rules` under `name`, or with `None` forgets that name. Gives the list as it now is.
pub fn set_house_rules(home: &Home, name: &str, rules: Option<Rules>) -> Result<Vec<HouseRules>, FileError> {
    update(&home.join(HOUSE_RULES), |list: &mut Vec<HouseRules>| {
        list.retain(|kept| kept.name != name);
        list.extend(rules.map(|rules| HouseRules { name: name.into(), rules }));
        list.sort_by_key(|kept| kept.name.to_lowercase());
    })
}

/// The latest first.
pub fn recent(home: &Home) -> Vec<PathBuf> {
    read::<String>(&home.join(RECENT))
        .map(|(list, _)| list.into_iter().map(PathBuf::from).collect())
        .unwrap_or_default()
}

/// A convenience only, so a failure is not reported.
pub fn note_recent(home: &Home, file: &Path) {
    let Some(file) = file.to_str() else { return };
    let _ = update(&home.join(RECENT), |list: &mut Vec<String>| {
        list.retain(|other| other != file);
        list.insert(0, file.into());
        list.truncate(MOST_RECENT);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn house_rules_are_kept_and_a_damaged_list_is_never_written_over() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let gritty = Rules::default().with([("risk", "Great"), ("vocabulary", "debate")]).unwrap();
        set_house_rules(&home, "Gritty", Some(gritty.clone())).unwrap();
        assert_eq!(house_rules(&home).unwrap(), [HouseRules { name: "Gritty".into(), rules: gritty }]);
        assert_eq!(set_house_rules(&home, "Gritty", None).unwrap(), []);

        std::fs::write(home.join(HOUSE_RULES), "(format: 1, list: [(nmae").unwrap();
        assert!(set_house_rules(&home, "Other", Some(Rules::default())).is_err());
        assert_eq!(std::fs::read_to_string(home.join(HOUSE_RULES)).unwrap(), "(format: 1, list: [(nmae");
    }
}
