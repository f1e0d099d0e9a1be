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

    /// If the open encounter is listed, which means that it is a member of the open campaign, returns that campaign and
    /// the encounter's id.
    pub fn listed(self) -> Option<(&'a Campaign, EncounterId)> {
        match self.campaign() {
            Some(campaign) if self.doc.listed.is_some() => Some((campaign, self.doc.id())),
            _ => None,
        }
    }

    /// The sheets of the campaign's characters who could still be brought into the open encounter.
    pub fn absent(self) -> Vec<crate::sheet::Sheet> {
        self.listed().map(|(campaign, id)| campaign.absent_from(id, self.doc.encounter())).unwrap_or_default()
    }

    /// Whether the campaign's page is in view while the open encounter is not a member of that campaign.
    pub fn is_on_unrelated_campaign_page(self) -> bool {
        self.view == View::Campaign && self.listed().is_none()
    }

    /// The rules to show: the campaign's on the campaign's page, and otherwise the encounter's.
    pub fn rules(self) -> &'a Rules {
        match self.campaign() {
            Some(campaign) if self.view == View::Campaign => &campaign.rules,
            _ => &self.doc.state().rules,
        }
    }
}
