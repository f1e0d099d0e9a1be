//! The example encounters and the example campaign, built into the program.

use std::path::PathBuf;

use crate::encounter::Encounter;
use crate::refusal::Result;
use crate::store::disk::Overwrite;
use crate::store::{self, Cause, DataFolder, campaign, format};

macro_rules! examples {
    ($($name:literal),*) => { [$(include_str!(concat!("../../assets/examples/", $name, ".ron"))),*] };
}

const FILES: [&str; 16] = examples!(
    "duel", "toll", "ford", "troll", "gate", "oath", "barrow", "debate", "pools", "mountain", "heist", "vault",
    "regatta", "rooftops", "envoy", "classic"
);

macro_rules! campaign_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../assets/campaign/", $name)))),*] };
}

/// The name and text of each file in the example campaign. `campaign.ron` is written last, so a folder that has it has
/// all the others too.
const CAMPAIGN: [(&str, &str); 10] = campaign_files!(
    "001-the-salt-tax.ron",
    "002-out-of-the-port.ron",
    "003-trouble-at-the-ferry.ron",
    "004-the-trolls-mother.ron",
    "005-across-the-marsh.ron",
    "006-wolves-on-the-flats.ron",
    "007-the-salt-wight.ron",
    "008-the-reavers-camp.ron",
    "009-hold-the-landing.ron",
    "campaign.ron"
);

/// The GM's own copy of the example campaign, which is made in the data folder if it is not there.
pub fn campaign(home: &DataFolder) -> Result<PathBuf> {
    let folder = home.join("The Salt Road");
    if !campaign::is_campaign(&folder) {
        std::fs::create_dir_all(&folder).map_err(|error| Cause::Write(error).of(&folder))?;
        for (name, text) in CAMPAIGN.into_iter().filter(|(name, _)| !folder.join(name).exists()) {
            store::save_text(&folder.join(name), text, Overwrite::Never, None)?;
        }
    }
    Ok(folder)
}

pub fn all() -> Vec<Encounter> {
    FILES.iter().filter_map(|text| format::read(text).ok()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_example_opens_ready_to_play() {
        for text in super::FILES {
            let encounter = crate::store::format::read(text).unwrap();
            assert_eq!(encounter.setup().ready(), Ok(()));
            assert!(!encounter.setup().notes.is_empty());
        }
    }
}
