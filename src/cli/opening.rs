//! Opening an encounter together with the campaign whose folder it is in.

use std::path::Path;

use super::warn;
use crate::encounter::Encounter;
use crate::refusal::Result;
use crate::report::conflicts;
use crate::store::campaign::{self, CampaignFolder, Membership};
use crate::store::{DataFolder, EncounterFile};

/// An encounter that has been opened, with its file and its campaign.
pub struct Opened {
    /// If the encounter has not begun, it has the party as it now stands.
    pub encounter: Encounter,
    pub file: EncounterFile,
    /// The campaign that the encounter is a member of.
    pub folder: Option<CampaignFolder>,
}

/// Opens an encounter, and warns if it has heroes but is not going to be played with their campaign.
pub fn open(path: &Path) -> Result<Opened> {
    let (encounter, mut file) = EncounterFile::open(path)?;
    let folder = campaign_around(path);
    let membership = folder.as_ref().map_or(Membership::Outside, |folder| folder.admit(&mut file, &encounter));
    if let Some(remark) = conflicts::remark_on_opening(membership, &encounter) {
        warn(remark);
    }
    let Some(folder) = folder.filter(|_| membership == Membership::Member) else {
        return Ok(Opened { encounter, file, folder: None });
    };
    let id = file.identity.id;
    let campaign = folder.campaign();
    for other in folder.other_campaigns() {
        warn(&format!("{} Settle it in the window.", conflicts::other_version(other)));
    }
    if let Some(trouble) = folder.trouble_with(id) {
        warn(&format!("{}: {trouble}. Settle it in the window.", campaign.title_of(id)));
    }
    Ok(Opened { encounter: campaign.with_current_party(id, encounter)?, file, folder: Some(folder) })
}

/// Opens the campaign whose folder `path` is in. A campaign that does not open gives only a warning.
pub fn campaign_around(path: &Path) -> Option<CampaignFolder> {
    let opened = CampaignFolder::open(&campaign::folder_around(path)?, DataFolder::find());
    opened.inspect_err(|error| warn(&format!("the campaign did not open. {error}"))).ok()
}
