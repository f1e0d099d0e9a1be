//! Decides what the players may see, and keeps their window up to date.

use super::App;
use crate::campaign::Campaign;
use crate::encounter::Revision;
use crate::gui::view::View;
use crate::report::players::{PlayersView, Scene, Secrecy};
use crate::report::secret_names::SecretNames;

/// Everything that the scene in the players' window was made from, kept to tell when it must be made again.
pub(super) struct SceneKey {
    /// The encounter's revision, once the encounter has been started.
    encounter: Option<Revision>,
    campaign: Option<Campaign>,
    see_ratings: bool,
    hides_wounds: bool,
    /// Whether the ending is kept back, because a player could still spend a point to reverse it.
    holds_the_ending: bool,
}

impl App {
    /// What must be kept from the players, according to the GM's preferences and the open campaign.
    pub(super) fn secrecy(&self) -> Secrecy {
        let secrecy = Secrecy {
            shows_foes_ratings: self.preferences.players_see_ratings,
            hides_foes_wounds: self.preferences.hides_foes_wounds,
            ..Secrecy::default()
        };
        match &self.library.campaign {
            Some(editor) => secrecy.in_campaign(editor.store()),
            None => secrecy,
        }
    }

    /// Any of a campaign's encounters may hold a secret name, so all are read before the players are told anything.
    pub(super) fn read_all_secrets(&mut self) {
        if let Some(editor) = &mut self.library.campaign {
            editor.store_mut().load_all();
        }
    }

    /// The names that are secret in the open encounter, or in the open campaign.
    pub(super) fn secret_names(&self) -> SecretNames {
        self.secrecy().names_across([self.doc.encounter()])
    }

    /// Updates the players' window. Until an encounter is started it shows the party or, with no campaign, the last
    /// result.
    pub(super) fn show_players(&mut self) {
        if !self.players.is_open() {
            return;
        }
        let encounter = self.doc.encounter();
        let campaign = self.library.campaign.as_ref().map(|editor| editor.campaign());
        let has_started = encounter.has_begun() || (self.view == View::Fight && encounter.setup().ready().is_ok());
        let revision = if has_started { Some(self.doc.revision()) } else { None };
        let see_ratings = self.preferences.players_see_ratings;
        let hides_wounds = self.preferences.hides_foes_wounds;
        let holds_the_ending = self.views.fight.holds_the_ending(&self.doc, self.view);
        let is_current = self.scene_key.as_ref().is_some_and(|key| {
            (key.encounter, key.campaign.as_ref(), key.see_ratings, key.hides_wounds, key.holds_the_ending)
                == (revision, campaign, see_ratings, hides_wounds, holds_the_ending)
        });
        if !is_current {
            self.read_all_secrets();
            let encounter = self.doc.encounter();
            let campaign = self.data().campaign();
            let mut scene = match campaign {
                _ if has_started => PlayersView::of(encounter, &self.secrecy(), &[]).scene().clone(),
                Some(campaign) => Scene::of_party(campaign, &self.secrecy()),
                None if self.players.scene().ending.is_some() => self.players.scene().clone(),
                None => Scene::default(),
            };
            if holds_the_ending {
                scene.ending = None;
            }
            self.scene_key = Some(SceneKey {
                encounter: revision,
                campaign: campaign.cloned(),
                see_ratings,
                hides_wounds,
                holds_the_ending,
            });
            self.players.set_scene(&self.ctx, scene);
        }
        self.players.show(&self.ctx);
    }
}
