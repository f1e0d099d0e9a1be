//! What the players may know. Their window, exports, recap and printed sheets are drawn from this module alone.
//!
//! The players' view is made in two steps. Each copies in only what is allowed, so anything new in an encounter stays
//! out until it is named here. First `retelling` makes a private copy of the encounter that has no secret words, and no
//! trace of characters whom the players have never met. That copy still has the ratings, from which the plots are
//! worked out. The copy is then put into words and figures, and only those are kept, in a [`PlayersView`].

mod acquaintance;
mod retelling;
mod scene;
mod sheet;
#[cfg(test)]
mod tests;

pub use scene::{Pairing, Scene, Seat, Stage};
pub use sheet::PlayersSheet;

use self::acquaintance::Acquaintance;
use self::retelling::Retelling;
use super::account::Account;
use super::log::Audience;
use super::plot::Source;
use super::quick_rolls::Targets;
use super::secret_names::SecretNames;
use super::summary;
use crate::encounter::Encounter;
use crate::rules::HouseRules;
use crate::store::campaign::CampaignFolder;

/// What is kept from the players, beyond what an encounter itself says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Secrecy {
    /// Whether the players' window shows the foes' ratings. An export for the players never has ratings.
    pub shows_foes_ratings: bool,
    pub hides_foes_wounds: bool,
    /// The secret names of the campaign.
    pub names: SecretNames,
}

impl Secrecy {
    /// Whose target numbers the players' window shows.
    fn targets(&self) -> Targets {
        if self.shows_foes_ratings { Targets::All } else { Targets::Players }
    }

    /// Sets the secret names to those of a campaign: its characters' secret names, and the disguises in each encounter
    /// that has been read.
    pub fn in_campaign(mut self, folder: &CampaignFolder) -> Self {
        self.names = SecretNames::of_campaign(folder.campaign());
        self.keep_disguises(folder.campaign().listed().filter_map(|(id, _)| folder.encounter(id)));
        self
    }

    /// Adds to the secret names those of the characters who go under a false name, or are hidden, in these encounters.
    fn keep_disguises<'a>(&mut self, encounters: impl IntoIterator<Item = &'a Encounter>) {
        let mut names = SecretNames::default();
        for encounter in encounters {
            let state = encounter.state();
            for sheet in state.ids().map(|id| state.sheet(id)) {
                if sheet.hidden || !sheet.alias.is_empty() {
                    names.keep_secret(sheet.base_name(), None);
                } else if encounter.has_begun() {
                    names.note_seen(sheet);
                }
            }
        }
        self.names.add_secrets_of(&names);
    }

    /// The secret names held here, together with those of each of these encounters.
    pub fn names_across<'a>(&self, encounters: impl IntoIterator<Item = &'a Encounter>) -> SecretNames {
        let mut names = self.names.clone();
        for encounter in encounters {
            acquaintance::add_names(encounter, &Acquaintance::of_cast(encounter), &mut names);
        }
        names
    }
}

/// An encounter as the players know it. It holds no encounter, sheet or state.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayersView {
    scene: Scene,
    account: Account,
}

impl PlayersView {
    pub fn of(encounter: &Encounter, secrecy: &Secrecy, house_rules: &[HouseRules]) -> Self {
        let retelling = Retelling::of(encounter, secrecy);
        let (retold, timeline) = retelling.encounter_and_timeline();
        let source = Source { encounter: &retold, timeline: &timeline, chances: None, audience: Audience::Players };
        let rules_name = retelling.names.cover(&summary::rules_name(encounter, house_rules));
        let rules_name = rules_name.as_deref().unwrap_or(retold.state().rules.preset().title());
        Self {
            scene: Scene::of(source, secrecy),
            account: Account::of(source, None, rules_name, secrecy.hides_foes_wounds),
        }
    }

    /// How the encounter stands now, for the players' window.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Everything that has happened, for the players' exports and the recap.
    pub fn account(&self) -> &Account {
        &self.account
    }
}
