//! Read-only access to the app's data.

use super::document::Document;
use super::editor::CampaignEditor;
use super::library::Library;
use super::view::View;
use crate::campaign::Campaign;
use crate::ids::EncounterId;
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

    /// The campaign that the open encounter is a member of, and that encounter's id.
    pub fn listed(self) -> Option<(&'a Campaign, EncounterId)> {
        self.campaign().zip(self.doc.listed.as_ref().map(|_| self.doc.id()))
    }

    /// The sheets of the campaign's characters who could still be brought into the open encounter.
    pub fn absent(self) -> Vec<crate::sheet::Sheet> {
        self.listed().map(|(campaign, id)| campaign.absent_from(id, self.doc.encounter())).unwrap_or_default()
    }

    /// Whether the campaign's page is in view while the open encounter is not a member of that campaign.
    pub fn is_beside_campaign(self) -> bool {
        self.view == View::Campaign && self.listed().is_none()
    }

    /// The rules to show: the campaign's on the campaign's page, and otherwise the encounter's.
    pub fn rules(self) -> &'a Rules {
        self.campaign()
            .filter(|_| self.view == View::Campaign)
            .map_or(&self.doc.state().rules, |campaign| &campaign.rules)
    }
}
