//! Read-only access to the app's data.

use super::campaign_editor::CampaignEditor;
use super::document::Document;
use super::library::Library;
use super::view::View;
use crate::campaign::{Campaign, FileName};
use crate::rules::Rules;

/// What a view or a dialog can see.
#[derive(Clone, Copy)]
pub struct AppData<'a> {
    pub doc: &'a Document,
    pub library: &'a Library,
    pub view: View,
}

impl<'a> AppData<'a> {
    pub fn campaign(self) -> Option<&'a Campaign> {
        self.library.campaign.as_ref().map(CampaignEditor::campaign)
    }

    /// The campaign that the open encounter is in, and its name there.
    pub fn listed(self) -> Option<(&'a Campaign, &'a FileName)> {
        self.campaign().zip(self.doc.listed.as_ref().map(|listed| &listed.file))
    }

    /// The campaign's on its page, and otherwise the encounter's.
    pub fn rules(self) -> &'a Rules {
        self.campaign()
            .filter(|_| self.view == View::Campaign)
            .map_or(&self.doc.state().rules, |campaign| &campaign.rules)
    }
}
